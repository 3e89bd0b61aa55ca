"""Which items are food or water, and what they weigh in GURPS."""

import re
from functools import lru_cache

from msgspec.structs import replace

from bot.rules.items import Item, converted, stem

FOOD, WATER = "food", "water"
_POUNDS_A_MEAL, _POUNDS_A_QUART = 0.5, 2
# Holy water is not for drinking, and a waterskin is not water.
_KINDS = re.compile(
    r"(?P<food>(?:.* )?ration|food|meal|provision)|(?P<water>(?:(?:drinking|fresh|clean|bottled) )?water)"
)


@lru_cache(maxsize=4096)
def supply_in(name: str) -> str | None:
    found = _KINDS.fullmatch(stem(re.split(r"[,(#]", name)[0]))
    return found.lastgroup if found else None


def with_usual_weight(item: Item, game: str) -> Item:
    """For a new item whose weight was not given. Water with no unit is in quarts."""
    supply = supply_in(item.name) if game == "gurps" else None
    if supply == WATER:
        unit = item.unit or "qt"
        return replace(item, unit=unit, weight=converted(_POUNDS_A_QUART, unit, "qt"))
    return replace(item, weight=_POUNDS_A_MEAL) if supply == FOOD and not item.unit else item
