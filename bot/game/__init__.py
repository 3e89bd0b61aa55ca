"""A table: who may do what, and how one call becomes one transaction."""
