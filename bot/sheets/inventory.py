"""The items of a sheet, gathered under names that differ."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.items import Item, checked, numbered_apart
from bot.rules.text import fold

_STORED = " (stored)"


def gathered(items: list[Item]) -> list[Item]:
    """Like items are added up. Unlike ones that share a name are told apart, since a name is an item's key."""
    if len(items) > limits.ITEMS:
        raise Refusal(f"A sheet has at most {limits.ITEMS} items.")
    found: dict[str, Item] = {}
    for item in sorted(map(checked, items), key=lambda item: not item.carried):
        for name in _names(item, found.get(fold(item.name))):
            if (twin := found.get(fold(name))) is None:
                found[fold(name)] = replace(item, name=name)
                break
            if _are_alike(twin, item):
                found[fold(name)] = checked(replace(twin, quantity=twin.quantity + item.quantity))
                break
    return list(found.values())


def _names(item: Item, namesake: Item | None) -> Iterator[str]:
    """Those that an item may go by, best first."""
    if namesake and namesake.carried != item.carried:
        yield item.name[: limits.ITEM_NAME - len(_STORED)].rstrip() + _STORED
    yield from numbered_apart(item.name)


def _are_alike(one: Item, other: Item) -> bool:
    is_charged = one.max_uses or other.max_uses
    return not is_charged and (one.weight, one.carried, one.unit) == (other.weight, other.carried, other.unit)
