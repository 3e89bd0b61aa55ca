"""Fright Checks and their results (B360-B361)."""
