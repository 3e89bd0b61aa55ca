"""Success rolls, and the commands that make them (B343-B359)."""
