"""Brings what an older release stored up to date. It works on plain JSON, so it depends on no other package."""
