"""The ALIEN RPG, first edition."""
