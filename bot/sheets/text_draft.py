"""A sheet while it is read from text, where a word may be misspelt and a figure may hold only sometimes."""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from msgspec import Struct

from bot.rules.errors import Refusal
from bot.rules.sheet import Armour, Sheet
from bot.sheets.draft import Draft
from bot.sheets.reading import Doubt, Meaning

TYPED = "stat line"
"""The source of a draft that the user typed, and so can correct at once."""
EXAMPLES = {
    "gurps": "Mara: ST 11, HT 12, HP 14, DR 3, Stealth 14, High Pain Threshold",
    "alien": "Reyes: Strength 4, Agility 3, Stamina 1",
}
QUALIFIER = re.compile(
    r"(?:vs\.?|versus|against|when|while|if|unless|in|on|at|for|from|to|with|without|during|under|after|only)(?= )",
    re.IGNORECASE,
)
"""A word that, after a figure, says that it holds only sometimes."""
_QUOTED = 60


class Layer(Struct):
    """One figure of DR, as it was written."""

    text: str
    armour: Armour
    places: list[str]
    kinds: tuple[str, ...] = ()
    """The only damage types that it is against."""
    adds: bool = False
    sure: bool = True


@dataclass(slots=True)
class TextDraft(Draft):
    before: Sheet | None = None
    """The sheet that the text changes, if it is an amendment."""
    owned: Set[str] = frozenset()
    """The stems of the names of that character's items."""
    answers: Mapping[str, Meaning] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    new_skills: list[str] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    """The text of each signature attack."""
    provisional: dict[str, float] = field(default_factory=dict)
    """Figures and skills that came with a remark, and give way to one that comes without."""
    restates_load: bool = False
    """It gives the whole load or the encumbrance, and not a change to them."""

    @property
    def typed(self) -> bool:
        return self.source == TYPED

    def pass_over(self, text: str) -> None:
        self.unread.append(f"“{text[:_QUOTED]}…”" if len(text) > _QUOTED else f"“{text}”")

    def cannot_read(self, entry: str, advice: str = "") -> None:
        """A typed line is refused, and a stat block is read without the entry."""
        if self.typed:
            raise Refusal(f"I can't read “{entry[:200]}”. {advice or f'Write it as in {EXAMPLES[self.game]}.'}")
        self.pass_over(entry)

    def give(self, key: str, value: float, shown: str, *, sure: bool = True, is_change: bool = False) -> None:
        self.restates_load |= key in ("load", "encumbrance") and not is_change
        if key not in self.attributes or (sure and key in self.provisional):
            self.attributes[key] = value
            self.provisional.pop(key, None)
            if not sure:
                self.provisional[key] = value
        elif sure:
            self.check_same(shown, self.attributes[key], value)

    def check_same(self, shown: str, first: float, value: float) -> None:
        if first != value:
            if self.typed:
                raise Refusal(f"That gives {shown} twice, as {first:g} and {value:g}. Which is it?")
            self.unread.append(f"{shown} {value:g}, given after {shown} {first:g}")

    def give_pool(self, key: str, current: int, maximum: str | None, shown: str) -> None:
        self.check_same(shown, self.pools.setdefault(key, current), current)
        if maximum:
            if current > int(maximum):
                raise Refusal(f"{shown} {current}/{maximum} is above its maximum. The current value comes first.")
            self.give(key, int(maximum), shown)
