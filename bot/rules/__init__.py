"""The rules core. It knows nothing of Discord, the database or the wall clock."""
