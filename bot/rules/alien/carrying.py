"""/item in ALIEN, where a load is counted in regular items."""

import math

from bot.rules.alien.stats import COUNTERS, SUPPLIES, stats
from bot.rules.alien.supplies import check_rating
from bot.rules.character import Character
from bot.rules.common.stock import Stocktaking
from bot.rules.errors import Refusal
from bot.rules.items import Item, carried_weight, stem
from bot.rules.tags import Quantity
from bot.rules.units import amount

_PORTIONS_AN_ITEM = 4


def load(who: Character) -> float:
    """Food and water weigh one item for every four points, rounded up, unless they have a weight of their own."""
    total = carried_weight(who.state.items)
    for item in who.state.items:
        if item.carried and not item.weight and stem(item.name) in ("food", "water"):
            total += math.ceil(item.quantity / _PORTIONS_AN_ITEM)
    return total


def free_load(who: Character) -> int:
    """What can be carried unhindered. Twice as much is the most."""
    strength = max(0, stats(who.sheet)["strength"] + who.adjustment(Quantity.STRENGTH))
    return strength * (4 if who.sheet.trait("pack mule") else 2)


def is_encumbered(who: Character) -> bool:
    """Whether running or crawling in a fight takes a Mobility roll. A creature has no Strength, and never is."""
    return who.sheet.creature is None and load(who) > free_load(who)


def is_overloaded(who: Character) -> bool:
    return who.sheet.creature is None and load(who) > 2 * free_load(who)


def describe_load(who: Character) -> str:
    if who.sheet.creature:
        return f"load {amount(load(who))}"
    figure = f"load {amount(load(who))}/{free_load(who)}"
    if is_overloaded(who):
        return f"{figure}: too much to move with"
    return f"{figure}: Mobility to run or crawl" if is_encumbered(who) else figure


class AlienItems(Stocktaking):
    command = "item"

    def burden(self, who: Character) -> str:
        return describe_load(who)

    def check(self, item: Item) -> None:
        if stem(item.name) in map(stem, COUNTERS.values()):
            raise Refusal(f"{item.name} are not items. Set them with /character set, as in {item.name} 1.")
        if stem(item.name) in SUPPLIES:
            check_rating(item)
