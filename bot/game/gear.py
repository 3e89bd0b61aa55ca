"""What a file or a typed line does to the items and pools that a character has at the table."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.belongings import store_item
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.gurps.fatigue.reserve import RESERVE
from bot.rules.items import Item, checked, converted, stem
from bot.rules.scene import Scene
from bot.rules.text import fold
from bot.sheets.reading import Reading


def take_current_values(scene: Scene, who: Character, reading: Reading) -> None:
    """Set every pool and item that the reading gives."""
    who.state.pools.update(reading.pools)
    if reading.reserve is not None and RESERVE in who.state.pools:
        who.state.pools[RESERVE] = max(0, min(reading.reserve, who.sheet.energy_reserve))
    if who.state.items:
        for item in reading.items:
            store_item(scene, who, item)
    else:
        who.state.items = list(reading.items)
    scene.stir(who)


def update_gear(who: Character, reading: Reading) -> list[str]:
    """Follow a newer file in what gear there is, but not in how much is left. Returns the changes in words.

    Call it while the character still has the old sheet.
    """
    before, filed = {*map(fold, who.sheet.listed_items)}, {fold(item.name): item for item in reading.items}
    filed_stems = {stem(name): item for name, item in filed.items()}
    items, changes = [], []
    for own in who.state.items:
        if newer := filed.get(fold(own.name)) or filed_stems.get(stem(own.name)):
            items.append(_refreshed(own, newer))
        elif fold(own.name) in before:
            changes.append(f"no item {own.name}")
        else:
            items.append(own)
    # An item that the last file had too, and that the character lacks, was removed at the table.
    owned = {stem(item.name) for item in items}
    added = [item for name, item in filed.items() if name not in before and stem(name) not in owned]
    if len(items) + len(added) > limits.ITEMS:
        raise Refusal(f"With that file's gear, {who.name} would be past the limit of {limits.ITEMS} items.")
    who.state.items = items + added
    return changes + [f"new item {item.name}" for item in added]


def _refreshed(own: Item, newer: Item) -> Item:
    """With the file's weight and capacity."""
    weight, most = newer.weight * converted(1, own.unit, newer.unit) or own.weight, newer.max_uses or own.max_uses
    return checked(replace(own, weight=weight, uses=min(own.uses, most) if own.max_uses else newer.uses, max_uses=most))
