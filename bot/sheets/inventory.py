"""The items of a sheet, gathered under names that differ."""

import re

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.items import Item
from bot.rules.text import fold

ITEMS = 500
"""The most items on one sheet."""
_NAME = 90
_STONE = re.compile(r"power ?stones?(?![a-z])", re.IGNORECASE)
_CAPACITY = re.compile(r"(?<![\d.$])(\d{1,4})(?:[ -]?(?:p(?:oin)?ts?|energy|fp)\b|\)?$)", re.IGNORECASE)


def gathered(items: list[Item]) -> list[Item]:
    """Like items are added up. Unlike ones that share a name are told apart, since a name is an item's key."""
    if len(items) > ITEMS:
        raise Refusal(f"A sheet has at most {ITEMS} items.")
    found: dict[str, Item] = {}
    for item in sorted(map(_checked, items), key=lambda item: not item.carried):
        name, number = item.name, 1
        while (twin := found.get(fold(name))) and not _are_alike(twin, item):
            number += 1
            name = f"{item.name} (stored)" if number == 2 and twin.carried != item.carried else f"{item.name} #{number}"
        if twin:
            found[fold(name)] = replace(twin, quantity=twin.quantity + item.quantity)
        else:
            found[fold(name)] = item if number == 1 else replace(item, name=name)
    return list(found.values())


def _are_alike(one: Item, other: Item) -> bool:
    return not (one.max_uses or other.max_uses) and (one.weight, one.carried, one.unit) == (
        other.weight,
        other.carried,
        other.unit,
    )


def _checked(item: Item) -> Item:
    for figure in (item.quantity, item.weight, item.uses, item.max_uses):
        if not 0 <= figure <= limits.NUMBER * 1000 or max(item.uses, item.max_uses) > limits.NUMBER:
            raise Refusal(f"The quantity, weight or uses of {item.name[:_NAME]} are below 0 or far too large.")
    if _STONE.search(item.name):
        named = _CAPACITY.search(item.name)
        if not item.max_uses and named:
            item = replace(item, uses=int(named[1]), max_uses=int(named[1]))
        item = replace(item, powerstone=item.max_uses > 0)
    return replace(
        item,
        name=item.name[:_NAME].strip(),
        quantity=item.quantity if item.quantity % 1 else int(item.quantity),
        weight=round(item.weight, 6),
        max_uses=max(item.uses, item.max_uses),
    )
