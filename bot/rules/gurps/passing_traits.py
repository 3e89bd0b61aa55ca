"""Traits that a condition gives or takes away for a time, as a painkiller or a hangover does."""

from collections.abc import Mapping, Set
from typing import ClassVar

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition

HIGH_PAIN_THRESHOLD = "high pain threshold"
LOW_PAIN_THRESHOLD = "low pain threshold"
_OPPOSITES = {HIGH_PAIN_THRESHOLD: LOW_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD: HIGH_PAIN_THRESHOLD}


class Altering(Condition):
    """A condition that grants traits. If it is secret, it grants none before its first symptom."""

    grants: ClassVar[Set[str]] = frozenset()
    """By folded name."""

    def granted(self, who: Character) -> Set[str]:
        return self.grants

    def urges(self) -> Mapping[str, int]:
        """The disadvantages that it gives, with their self-control numbers."""
        return {}


def passing_urges(who: Character) -> dict[str, int]:
    return {name: number for each in who.every(Altering, Seen.FELT) for name, number in each.urges().items()}


def _holds(who: Character, name: str) -> bool:
    return who.sheet.trait(name) is not None or any(
        name in each.granted(who) for each in who.every(Altering, Seen.FELT)
    )


def has_trait(who: Character, name: str) -> bool:
    """Whether the sheet or a condition gives this trait just now. High and Low Pain Threshold cancel out."""
    return _holds(who, name) and not (name in _OPPOSITES and _holds(who, _OPPOSITES[name]))
