"""What any rule needs of a character's items: to find one, to read how many are left, and to change that."""

import re

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Audience, ItemChanged, Pool
from bot.rules.items import Item, checked, converted, stem, tidy
from bot.rules.scene import Scene
from bot.rules.text import fold

_QUALIFIERS = re.compile(r"[,(#].*")


def item_named(who: Character, name: str) -> Item | None:
    """The item of this very name, in the singular or the plural."""
    wanted = stem(name)
    alike = [item for item in who.state.items if stem(item.name) == wanted]
    return max(alike, key=lambda item: fold(item.name) == fold(name), default=None)


def items_like(who: Character, name: str) -> list[Item]:
    """The carried items that are a kind of `name`, as Crossbow Bolts and Bolt (Bodkin) are of bolts, and no case is.

    Those in stock come first, and among them the one of that very name.
    """
    wanted = stem(name)
    kinds = [
        item
        for item in who.state.items
        if item.carried
        and (stem(item.name) == wanted or f" {stem(_QUALIFIERS.sub('', item.name))}".endswith(f" {wanted}"))
    ]
    return sorted(kinds, key=lambda item: (not item.quantity, stem(item.name) != wanted))


def find_item(who: Character, *names: str) -> Item | None:
    """The carried item to draw on, by the first of `names` that is in stock. None means that nobody is counting."""
    found = [item for name in names for item in items_like(who, name)]
    return min(found, key=lambda item: not item.quantity, default=None)


def quantity_of(item: Item, unit: str = "") -> float:
    """How many are left. An item that has no unit of its own is taken to be counted in `unit`."""
    return tidy(converted(item.quantity, item.unit, unit))


def change_item(
    scene: Scene, who: Character, item: Item, change: float, cause: str = "", page: str = "", *, unit: str = ""
) -> float:
    """Add to an item or take from it, never below 0, and report it. Returns the change that was made, in `unit`."""
    item = item_named(who, item.name) or item
    left = tidy(min(max(0, item.quantity + converted(change, unit, item.unit)), limits.QUANTITY))
    if left != item.quantity:
        put_item(scene, who, replace(item, quantity=left), cause, page)
    return tidy(converted(left - item.quantity, item.unit, unit))


def change_uses(scene: Scene, who: Character, item: Item, change: int, cause: str = "", page: str = "") -> int:
    """As `change_item`, for charges or a Powerstone's energy, which never pass their maximum."""
    item = item_named(who, item.name) or item
    left = min(max(0, item.uses + change), item.max_uses)
    if left != item.uses:
        put_item(scene, who, replace(item, uses=left), cause, page)
    return left - item.uses


def put_item(scene: Scene, who: Character, item: Item, cause: str = "", page: str = "") -> None:
    """Store an item in the place of its namesake, or as a new one, and report it."""
    old, item = store_item(scene, who, item)
    before = converted(old.quantity, old.unit, item.unit) if old else 0
    of_uses = old is not None and before == item.quantity and old.uses != item.uses
    change = item.uses - old.uses if old and of_uses else tidy(item.quantity - before)
    # A digest sums changes by the pool's key, and a pool's label is never a user's text.
    pool = Pool(f"{'uses' if of_uses else 'item'} {fold(item.name)}", "gear", int(item.quantity), None)
    with scene.openly():
        event = ItemChanged(pool=pool, change=change, item=item, of_uses=of_uses, cause=cause, page=page)
        event.cause_secret = scene.visibility.masked
        # The very names of an NPC's items are part of the sheet.
        event.audience = Audience.OWNER if who.state.npc else Audience.TABLE
        scene.emit(who, event)


def store_item(scene: Scene, who: Character, item: Item) -> tuple[Item | None, Item]:
    """As `put_item`, with no report. Returns what was there, and what is there now."""
    item, items = checked(item), who.state.items
    scene.stir(who)
    for place, old in enumerate(items):
        if fold(old.name) == fold(item.name):
            items[place] = item
            return old, item
    if len(items) >= limits.ITEMS:
        raise Refusal(f"{who.name} is at the limit of {limits.ITEMS} items.")
    items.append(item)
    return None, item
