"""Things that a character owns and counts."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.text import clean, fold
from bot.rules.units import amount
from bot.rules.weapons import Count, Measure

QUARTS = {"qt": 1, "gal": 4, "pint": 0.5, "l": 1.056688}
"""The units that an item may be counted in."""
_STONE = re.compile(r"power ?stones?(?![a-z])", re.IGNORECASE)
_CAPACITY = re.compile(r"(?<![\d.$])(\d{1,4})(?:[ -]?(?:p(?:oin)?ts?|energy|fp)\b|\)?$)", re.IGNORECASE)
_ENDING = re.compile(r"(?<=\w\w)(?:ies|ie|y|ves|ve|fe|f|(?<=[hosxz])es?|(?<!s)s)\b")


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    quantity: int | float = 1
    weight: Measure = 0
    """Of one, without its contents. It is in pounds in GURPS, and in regular items in ALIEN."""
    carried: bool = True
    unit: str = ""
    """One of `QUARTS`, if `quantity` does not count whole things."""
    uses: Count = 0
    """Charges left, which for a Powerstone are its energy."""
    max_uses: Count = 0
    powerstone: bool = False

    @property
    def charges(self) -> str:
        return "energy" if self.powerstone else "uses"

    def remarks(self, weight_unit: str) -> str:
        remarks = (
            f"{amount(self.weight, weight_unit)}{' each' if self.quantity != 1 else ''}" if self.weight else "",
            f"{self.uses}/{self.max_uses} {self.charges}" if self.max_uses else "",
            "" if self.carried else "not carried",
        )
        return ", ".join(filter(None, remarks))

    def shown(self, weight_unit: str) -> str:
        said = self.remarks(weight_unit)
        return f"{self.name} {amount(self.quantity, self.unit)}{f' ({said})' if said else ''}"


def carried_weight(items: Iterable[Item]) -> float:
    return round(sum([item.quantity * item.weight for item in items if item.weight and item.carried]), 4)


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """A folded name that is the same in the singular and the plural."""
    return _ENDING.sub(lambda ending: "f" if ending[0][0] in "fv" else "y" if ending[0][0] in "iy" else "", fold(name))


def converted(quantity: float, unit: str, into: str) -> float:
    """A quantity in another unit. With no unit on either side it stays as it is."""
    return quantity * QUARTS[unit] / QUARTS[into] if unit != into and {unit, into} <= QUARTS.keys() else quantity


def tidy(quantity: float) -> int | float:
    """Without float noise, and whole if it can be."""
    rounded = round(quantity, 4)
    return rounded if rounded % 1 else int(rounded)


def numbered_apart(name: str) -> Iterator[str]:
    """A name, and then those for unlike items that share it."""
    yield name
    yield from (f"{name[: limits.ITEM_NAME - 5]} #{number}" for number in count(2))


def checked(item: Item) -> Item:
    """The item as it may be stored, or a refusal. A Powerstone's name may give its capacity."""
    # A colon would be taken for the end of a character's name.
    name = clean(item.name.replace(":", " "))[: limits.ITEM_NAME].strip() or "Unnamed"
    if not all(0 <= figure <= limits.QUANTITY for figure in (item.quantity, item.weight)):
        raise Refusal(f"The quantity and weight of {name} must be from 0 to {limits.QUANTITY:,}.")
    if not all(0 <= figure <= limits.NUMBER for figure in (item.uses, item.max_uses)):
        raise Refusal(f"The uses of {name} must be from 0 to {limits.NUMBER:,}.")
    if item.unit and item.unit not in QUARTS:
        raise Refusal(f"{name} can be counted in {', '.join(QUARTS)} or no unit.")
    if _STONE.search(name):
        named = _CAPACITY.search(name)
        if not item.max_uses and named:
            item = replace(item, uses=int(named[1]), max_uses=int(named[1]))
        item = replace(item, powerstone=item.max_uses > 0)
    return replace(
        item,
        name=name,
        quantity=tidy(item.quantity),
        weight=round(float(item.weight), 6) or 0,
        max_uses=max(item.uses, item.max_uses),
    )
