"""Readers that turn character files and typed stat blocks into sheets."""
