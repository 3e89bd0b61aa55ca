"""The commands that roll a skill, and what follows from the roll."""
