"""Injury, and what follows from it (B419-B423)."""
