"""Conditions and procedures that work alike in every game."""
