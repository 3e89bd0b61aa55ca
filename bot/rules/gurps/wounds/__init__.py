"""Damage, injury and what follows from them (B377-B381, B419-B423)."""
