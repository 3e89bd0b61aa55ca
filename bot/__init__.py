"""Ordeal: GURPS 4e and ALIEN RPG tables on a game clock, for Discord."""

__version__ = "0.2.0"
