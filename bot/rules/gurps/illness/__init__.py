"""Poison, drink, drugs, disease and age (B437-B444)."""
