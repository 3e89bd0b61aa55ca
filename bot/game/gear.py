"""What a file or a typed line does to the items and pools that a character has at the table."""

from msgspec.structs import replace

from bot.rules.belongings import item_named, store_item
from bot.rules.character import Character
from bot.rules.gurps.fatigue.reserve import RESERVE
from bot.rules.items import converted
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


def update_gear(scene: Scene, who: Character, reading: Reading) -> list[str]:
    """Follow a newer file in what gear there is, but not in how much is left. Returns the changes in words.

    Call it while the character still has the old sheet.
    """
    before, now = {*map(fold, who.sheet.listed_items)}, {fold(item.name) for item in reading.items}
    gone = [item for item in who.state.items if fold(item.name) in before - now]
    who.state.items = [item for item in who.state.items if fold(item.name) not in before - now]
    changes = [f"no item {item.name}" for item in gone]
    for item in reading.items:
        own = item_named(who, item.name)
        if own and (fold(own.name) == fold(item.name) or fold(own.name) not in now):
            weight = item.weight * converted(1, own.unit, item.unit) or own.weight
            most = item.max_uses or own.max_uses
            uses = min(own.uses, most) if own.max_uses else item.uses
            store_item(scene, who, replace(own, weight=weight, uses=uses, max_uses=most))
        elif fold(item.name) not in before:
            # Any other was in the last file too, and has been removed at the table.
            store_item(scene, who, item)
            changes.append(f"new item {item.name}")
    return changes
