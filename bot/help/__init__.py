"""/help, and the pages of the manual that are generated from the same sources."""
