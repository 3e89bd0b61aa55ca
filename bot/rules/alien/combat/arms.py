"""A fighter's weapons: which is in hand, and which are empty, flat or dropped (pp. 94-97, 118-127)."""

from msgspec.structs import replace

from bot.rules.alien.combat.ranges import Passing
from bot.rules.alien.combat.stance import RANGED, Aiming, Overwatch, drop_all
from bot.rules.alien.effort import RanDry
from bot.rules.alien.pools import count_ones
from bot.rules.alien.stats import MOST_SUPPLY_DICE
from bot.rules.alien_arms import RELOAD_WEIGHT, AlienWeapon
from bot.rules.belongings import change_item, item_named, store_item
from bot.rules.character import Character
from bot.rules.common.quiet import attach_quietly, forget
from bot.rules.condition import Condition, Listener
from bot.rules.items import Item
from bot.rules.scene import Scene
from bot.rules.turns import FightEnded, in_fight

PAGE = "pp. 118-127"
UNARMED = AlienWeapon("Unarmed", damage=1, armour_doubled=True)
_STARTING_RELOADS = 2


class Armed(Condition):
    """What a fighter used last, and on whom."""

    name = "armed"
    shown = False
    ties = ("target", "met")

    in_hand: str | None = None
    """While it is None, any weapon may be."""
    weapon: str = ""
    target: int | None = None
    next_face: int = 0
    """The row that a creature's last signature attack has forced."""
    grip: int = 0
    """The dice with which a creature holds its victim."""
    met: list[int] = []
    """Those whom a creature has attacked."""

    def notice(self, scene: Scene, who: Character, signal: FightEnded) -> None:
        self.in_hand, self.target, self.next_face = None, None, 0


_NOTHING_YET = Armed()


def armed(who: Character) -> Armed:
    """To read. To change it, use `scene.ensure`."""
    return who.find(Armed) or _NOTHING_YET


class Empty(Condition):
    name = "empty"
    page = RANGED
    addable = False
    stacks = True

    weapon: str = "weapon"

    @property
    def title(self) -> str:
        return f"{self.weapon} empty"

    def describe(self, who: Character) -> str:
        return "/maneuver reload"


class Dropped(Passing):
    name = "dropped"
    stacks = True

    weapon: str = "weapon"

    @property
    def title(self) -> str:
        return f"{self.weapon} dropped"

    def describe(self, who: Character) -> str:
        return "/maneuver pick up"


def weapon_named(who: Character, name: str) -> AlienWeapon:
    for weapon in who.sheet.weapons:
        if weapon.name == name:
            return weapon
    return UNARMED


def is_empty(who: Character, weapon: AlienWeapon) -> bool:
    return who.find(Empty) is not None and any(each.weapon == weapon.name for each in who.every(Empty))


def is_dropped(who: Character, weapon: AlienWeapon) -> bool:
    return who.find(Dropped) is not None and any(each.weapon == weapon.name for each in who.every(Dropped))


def _power(who: Character, weapon: AlienWeapon) -> Item | None:
    if not weapon.power or who.state.npc:
        return None
    name = f"{weapon.name} Power"
    return item_named(who, name) or Item(name, weapon.power)


def _reloads(who: Character, weapon: AlienWeapon) -> Item | None:
    """None for an NPC whose reloads nobody counts."""
    counted = item_named(who, weapon.reloads) or item_named(who, "reloads")
    return counted or (None if who.state.npc else Item(weapon.reloads, _STARTING_RELOADS, RELOAD_WEIGHT))


def has_reload(who: Character, weapon: AlienWeapon) -> bool:
    reloads = _reloads(who, weapon)
    return reloads is None or (reloads.carried and reloads.quantity >= 1)


def why_useless(who: Character, weapon: AlienWeapon) -> str:
    """Why a weapon can't be used, nor made ready by an action, as a phrase."""
    item = item_named(who, weapon.name) if weapon is not UNARMED else None
    if item and not item.quantity:
        return f"has no {weapon.name} left"
    if item and not item.carried:
        return f"is not carrying {weapon.name}"
    if (power := _power(who, weapon)) and not power.quantity:
        return f"has no Power in {weapon.name}. To charge it: /item {power.name} {weapon.power}"
    if is_empty(who, weapon) and not has_reload(who, weapon):
        return f"has an empty {weapon.name}, and no reloads left"
    return ""


def why_unready(who: Character, weapon: AlienWeapon) -> str:
    if is_dropped(who, weapon):
        return f"has dropped {weapon.name}, and must first /maneuver pick up"
    return f"has an empty {weapon.name}, and must first /maneuver reload" if is_empty(who, weapon) else ""


def usable_weapons(who: Character) -> list[AlienWeapon]:
    return [each for each in by_promise(who) if not (why_useless(who, each) or why_unready(who, each))]


def by_promise(who: Character) -> list[AlienWeapon]:
    """Every weapon, and then bare hands. Grenades come last, since nobody throws one unless told to."""
    return best_first(who, [*who.sheet.weapons, UNARMED])


def best_first(who: Character, weapons: list[AlienWeapon]) -> list[AlienWeapon]:
    """The one in hand, the last one used, and then the others from the best down."""
    if len(weapons) < 2:
        return weapons
    state = armed(who)
    return sorted(
        weapons,
        key=lambda each: (
            each.is_grenade,
            each is UNARMED,
            each.name != state.in_hand,
            each.name != state.weapon,
            -each.damage,
            -each.bonus,
        ),
    )


def is_at_hand(scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
    """Whether it needs no drawing. Only a fight keeps track of that."""
    if weapon is UNARMED:
        return True
    return (armed(who).in_hand in (None, weapon.name) or not in_fight(scene, who)) and not is_dropped(who, weapon)


def at_hand(scene: Scene, who: Character) -> list[AlienWeapon]:
    return [each for each in by_promise(who) if is_at_hand(scene, who, each)]


def take_up(scene: Scene, who: Character, weapon: AlienWeapon) -> None:
    if weapon in who.sheet.weapons:
        state = scene.ensure(who, Armed)
        state.weapon, state.in_hand = weapon.name, weapon.name if in_fight(scene, who) else None


def drop_weapon(scene: Scene, who: Character, weapon: AlienWeapon | None = None) -> None:
    """By default the one in hand."""
    if who.state.dead:
        return
    weapon = weapon or at_hand(scene, who)[0]
    if weapon is UNARMED:
        scene.note(who, "has no weapon in hand, and drops anything else")
        return
    attach_quietly(scene, who, Dropped(weapon=weapon.name))
    scene.note(who, f"drops {weapon.name}")
    if armed(who).in_hand in (None, weapon.name):
        scene.ensure(who, Armed).in_hand = ""
        drop_all(scene, who, Aiming, Overwatch)


def run_dry(scene: Scene, who: Character, weapon: AlienWeapon) -> None:
    if not (is_empty(who, weapon) or who.state.dead):
        attach_quietly(scene, who, Empty(weapon=weapon.name))
        scene.note(who, f"has emptied {weapon.name}, and must reload it", RANGED)


def _use_one(scene: Scene, who: Character, item: Item, count: int = 1) -> None:
    # A line about an NPC's gear would go to the GM by DM.
    if who.state.npc:
        store_item(scene, who, replace(item, quantity=max(0, item.quantity - count)))
    else:
        change_item(scene, who, store_item(scene, who, item)[1], -count)


def reload(scene: Scene, who: Character, weapon: AlienWeapon) -> None:
    for empty in who.every(Empty):
        if empty.weapon == weapon.name:
            forget(scene, who, empty)
    scene.note(who, f"reloads {weapon.name}", RANGED)
    if reloads := _reloads(who, weapon):
        _use_one(scene, who, reloads)


def expend(scene: Scene, who: Character, weapon: AlienWeapon) -> None:
    """What one use takes out of a weapon."""
    if weapon.single_shot:
        run_dry(scene, who, weapon)
    if weapon.is_thrown and (item := item_named(who, weapon.name)):
        _use_one(scene, who, item)
    if weapon.is_thrown and in_fight(scene, who):
        scene.ensure(who, Armed).in_hand = ""
    if (power := _power(who, weapon)) and (dice := min(int(power.quantity), MOST_SUPPLY_DICE)):
        _use_one(scene, who, power, count_ones(scene, who, f"{power.name} {power.quantity}", dice, PAGE))


class Magazines(Listener):
    def notice(self, scene: Scene, who: Character, signal: RanDry) -> None:
        run_dry(scene, who, weapon_named(who, signal.gun))
