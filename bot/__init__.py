"""Ordeal: GURPS 4e and ALIEN RPG tables on a game clock, for Discord."""
