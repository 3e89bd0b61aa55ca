"""The items of a sheet, gathered under names that differ."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.items import Item, checked
from bot.rules.text import fold


def gathered(items: list[Item]) -> list[Item]:
    """Like items are added up. Unlike ones that share a name are told apart, since a name is an item's key."""
    if len(items) > limits.ITEMS:
        raise Refusal(f"A sheet has at most {limits.ITEMS} items.")
    found: dict[str, Item] = {}
    for item in sorted(map(checked, items), key=lambda item: not item.carried):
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
