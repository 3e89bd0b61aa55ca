"""Harm that the GM has to name, such as a new phobia."""

from bot.rules.character import Character
from bot.rules.condition import Condition


class UnnamedHarm(Condition):
    """It stays on /status until the GM has settled it and removes it."""

    name = "lasting harm"
    addable = False
    gm_only = True
    stacks = True

    what: str = "a new quirk"

    @property
    def title(self) -> str:
        return self.what

    def describe(self, who: Character) -> str:
        return "the GM sets its terms"
