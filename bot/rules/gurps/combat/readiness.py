"""The state of a fighter's weapons: which is in hand, and which are empty, unready, dropped or broken."""

import math
from typing import Literal

from msgspec import Struct

from bot.rules.belongings import change_item, find_item, item_named
from bot.rules.character import Character, Seen
from bot.rules.common.quiet import forget
from bot.rules.common.together import Unable
from bot.rules.condition import Condition, Listener
from bot.rules.gurps.combat.arms import Conjured, Flight, Mode, by_promise, modes
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.rolls.success import roll_skill
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import Dropped
from bot.rules.items import Item
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import counted, fold
from bot.rules.turns import FightEnded, in_fight

Trouble = Literal["unready", "dropped", "thrown", "broken"]
SHIELD = "shield"
_TIRING_FIGHT = 10
_USUAL_RELOAD = 3
_MISSILES = {
    "crossbow": ("bolts", "quarrels"),
    "bow": ("arrows",),
    "sling": ("stones", "bullets"),
    "blowpipe": ("darts",),
}
_CARTRIDGES = ("ammunition", "ammo", "rounds", "cartridges", "bullets", "shells")


class Coat(Struct, frozen=True):
    """Poison on a weapon."""

    poison: str
    turned: int = 0
    """Parries and blocks, which rub it off."""


class Grasp(Listener):
    def notice(self, scene: Scene, who: Character, signal: Dropped) -> None:
        # Only a fight keeps track of who holds what.
        if not in_fight(scene, who) or who.state.dead:
            return
        held = held_weapons(who)
        if signal.location and present_mode(who).two_handed:
            held = []
        elif signal.location:
            held = held[1:] if signal.location.startswith("left") else held[:1]
        for weapon in held:
            spoil(scene, who, weapon, "dropped")


class Armed(Condition):
    """What a fighter used last, and how full each weapon is."""

    name = "armed"
    shown = False
    ties = ("target",)

    in_hand: list[str] = []
    """Weapons. While it is empty, any may be."""
    mode: str = ""
    target: int | None = None
    yards: int | float | None = None
    fired: dict[str, int] = {}
    """Shots gone from each weapon since it was full."""
    reloading: int = 0
    """Seconds spent towards the next reload."""
    coats: dict[str, Coat] = {}
    """By weapon."""
    overtaxed: bool = False

    def notice(self, scene: Scene, who: Character, signal: FightEnded) -> None:
        if self.overtaxed and signal.seconds > _TIRING_FIGHT:
            tire(scene, who, 1, "too heavy a weapon", "B270")
        self.overtaxed, self.target, self.yards, self.in_hand = False, None, None, []


_NOTHING_YET = Armed()


def armed(who: Character) -> Armed:
    """To read. To change it, use `scene.ensure`."""
    return who.find(Armed) or _NOTHING_YET


class NotReady(Condition):
    name = "weapon not ready"
    page = "B382"
    addable = False
    stacks = True

    weapon: str = "weapon"
    trouble: Trouble = "unready"

    @property
    def title(self) -> str:
        return f"{self.weapon} {self.trouble}"

    def describe(self, who: Character) -> str:
        return "/condition remove once it is mended" if self.trouble == "broken" else "/maneuver ready to use it again"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return self.weapon == SHIELD and what in (Tag.BLOCK, Tag.SHIELD)


def trouble_with(who: Character, weapon: str) -> NotReady | None:
    for each in who.every(NotReady, Seen.ALL):
        if each.weapon == weapon:
            return each
    return None


def spoil(scene: Scene, who: Character, weapon: str, trouble: Trouble) -> None:
    older = trouble_with(who, weapon)
    if older is not None and older.trouble in (trouble, "broken"):
        return
    with scene.openly():
        if older is not None:
            forget(scene, who, older)
        scene.attach(who, NotReady(weapon=weapon, trouble=trouble))
    if trouble != "unready" and (state := who.find(Armed)):
        state.in_hand = [each for each in state.in_hand if each != weapon]


def shots_left(who: Character, mode: Mode) -> int | None:
    """In the weapon. None where nobody is counting."""
    shots = mode.stats.shots
    if shots is None or shots.thrown:
        return None
    return max(0, shots.capacity + shots.chambered - armed(who).fired.get(mode.weapon, 0))


def ammunition_for(who: Character, mode: Mode) -> Item | None:
    """The item that counts all of a weapon's shots, those in it included."""
    if not mode.ranged or mode.conjured or not who.state.items:
        return None
    if mode.flight is Flight.THROWN:
        return find_item(who, mode.weapon)
    short, _, calibre = (part.strip() for part in mode.weapon.partition(","))
    own = [f"{name} {noun}" for name in (mode.weapon, short, calibre) if name for noun in _CARTRIDGES]
    named = (item_named(who, name) for name in (*own, calibre) if name)
    kind = next((kind for kind in _MISSILES if kind in fold(f"{mode.weapon} {mode.kin}")), None)
    plain = (find_item(who, *_MISSILES[kind]),) if kind else (item_named(who, noun) for noun in _CARTRIDGES)
    return next(filter(None, named), None) or next(filter(None, plain), None)


def why_unusable(who: Character, mode: Mode) -> str:
    """As a phrase, if it can't attack now."""
    if trouble := trouble_with(who, SHIELD if Tag.SHIELD in mode.skill.tags else mode.weapon):
        return f"can't use {mode.weapon}, which is {trouble.trouble}"
    if (item := ammunition_for(who, mode)) and item.quantity < 1:
        return f"has no {item.name} left"
    return f"must reload {mode.weapon} first" if shots_left(who, mode) == 0 else ""


def best_mode(who: Character, among: list[Mode] | None = None) -> Mode:
    """The most promising, and by preference one that is ready."""
    ranked = by_promise(among or modes(who.sheet))
    for mode in ranked:
        if not why_unusable(who, mode):
            return mode
    return ranked[0]


def present_mode(who: Character) -> Mode:
    """Anything conjured, or the one used last, or else the best."""
    if held := who.find(Conjured):
        return held.mode(who)
    last = armed(who).mode
    return next((mode for mode in modes(who.sheet) if mode.name == last), None) or best_mode(who)


def held_weapons(who: Character) -> list[str]:
    if held := armed(who).in_hand:
        return held
    ready = [mode for mode in modes(who.sheet) if not mode.natural and not trouble_with(who, mode.weapon)]
    # Someone who has lost one weapon has not yet drawn another.
    return [best_mode(who, ready).weapon] if ready and not who.find(NotReady) else []


def take_up(scene: Scene, who: Character, *used: Mode) -> Armed:
    state = scene.ensure(who, Armed)
    if used[0].conjured:
        return state
    state.mode = used[0].name
    if weapons := [mode.weapon for mode in used if not mode.natural and Tag.SHIELD not in mode.skill.tags]:
        if weapons != state.in_hand:
            state.reloading = 0
        state.in_hand = weapons
    return state


def drop_held(scene: Scene, who: Character) -> None:
    for weapon in held_weapons(who):
        spoil(scene, who, weapon, "dropped")


def spend_shots(scene: Scene, who: Character, mode: Mode, count: int) -> None:
    item = ammunition_for(who, mode)
    if item is not None:
        change_item(scene, who, item, -count, mode.weapon)
    if mode.conjured and (held := who.find(Conjured)):
        forget(scene, who, held)
    elif mode.flight is Flight.THROWN:
        if item is None:
            spoil(scene, who, mode.weapon, "thrown")
    elif (left := shots_left(who, mode)) is not None and mode.stats.shots:
        state = scene.ensure(who, Armed)
        state.fired = state.fired | {mode.weapon: state.fired.get(mode.weapon, 0) + count}
        if mode.stats.shots.capacity > 1:
            scene.note(who, f"{'fires' if left > count else 'empties'} {mode.weapon}", detail=f"{left - count} left")


def reload(scene: Scene, who: Character, mode: Mode) -> None:
    """One second of reloading. Outside a fight, all of it."""
    shots, state = mode.stats.shots, take_up(scene, who, mode)
    gone = state.fired.get(mode.weapon, 0)
    if shots is None or shots.thrown:
        raise Unable(who, f"has no count of shots for {mode.weapon}, so it needs no reloading")
    # An empty weapon takes a full magazine, but has nothing in the chamber.
    spare = shots.chambered if gone >= shots.capacity + shots.chambered and not shots.one_by_one else 0
    if not gone:
        raise Unable(who, f"has {mode.weapon} loaded already")
    if (item := ammunition_for(who, mode)) and item.quantity <= (shots_left(who, mode) or 0):
        raise Unable(who, f"has no more {item.name} to load")
    needed = shots.reload or _USUAL_RELOAD
    if in_fight(scene, who):
        state.reloading += 1 + (not state.reloading and needed > 1 and _draws_fast(scene, who, mode))
        if state.reloading < needed:
            scene.note(who, f"is reloading {mode.weapon}", "B373", f"{counted(needed - state.reloading, 'turn')} more")
            return
    state.reloading = 0
    state.fired = state.fired | {mode.weapon: gone - 1 if shots.one_by_one and in_fight(scene, who) else spare}
    scene.note(who, f"has loaded {mode.weapon}", "B373", counted(shots_left(who, mode) or 0, "shot"))


def _draws_fast(scene: Scene, who: Character, mode: Mode) -> bool:
    skill = trained(who.sheet, f"Fast-Draw ({'Arrow' if mode.flight is Flight.ARROW else 'Ammo'})")
    return skill is not None and roll_skill(scene, who, skill, page="B194").success


def unready_after_attack(who: Character, mode: Mode) -> bool:
    least = mode.stats.strength
    return least is not None and least.unready and not mode.ranged and stat(who.sheet, "st") < math.ceil(1.5 * least.st)
