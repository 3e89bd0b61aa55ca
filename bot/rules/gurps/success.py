"""Success rolls (B343-B348).

Conditions and traits pick the rolls that they alter by tag:

- A roll that a character chooses to make has "action", its attribute ("st", "dx", "iq" or "ht"; Will and Per have
  "will" or "per" and also "iq"), and for a skill "skill" and its folded name, such as "stealth".
- A forced roll has "resist" and, say, "resist ht", but not "ht": lowered attributes spare such rolls (B421).
  It adds what is resisted: "death", "consciousness", "knockdown", "poison", "disease", "fright" and so on.
- An active defence has "defense" and "dodge", "parry" or "block"; a self-control roll has "self-control"; a sense
  roll has the tags of Per, "sense" and its folded name; and an attack has those of a DX-based skill and "attack".
- A bare HT or Will roll has the tags of both kinds, since it may be either, and needs no power to act.
"""

from collections.abc import Iterable, Set
from functools import cache

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.condition import ACTING, Signal
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Outcome, Secrecy, SuccessRolled
from bot.rules.gurps.stats import stat
from bot.rules.gurps.traits import trait_modifiers
from bot.rules.scene import Scene

LOWEST_ATTEMPT = 3
ATTRIBUTE_LABELS = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}


class Skill(Struct, frozen=True):
    """Anything that can be rolled against: a skill, attribute, sense, attack or defence."""

    name: str
    level: int
    tags: frozenset[str] = frozenset()
    default: tuple[Modifier, ...] = ()
    """How the level was reached from an attribute or another skill. Empty for a skill that is on the sheet."""
    damage: tuple[str, ...] = ()
    """What a hit can do, one entry for each mode of attack."""


class Attempting(Signal):
    """A character is about to roll to act, in the open."""

    tags: frozenset[str]


class Attempted(Signal):
    """A character has rolled to act, in the open."""

    tags: frozenset[str]


@cache
def judge(total: int, target: int) -> tuple[Outcome, int]:
    """The outcome and margin (B347-B348). A success never has a negative margin, and a failure always has."""
    margin = target - total
    if total <= 4 or (total <= 6 and margin >= 10):
        return Outcome.CRITICAL_SUCCESS, max(0, margin)
    if total == 18 or (total == 17 and target <= 15) or margin <= -10:
        return Outcome.CRITICAL_FAILURE, min(-1, margin)
    if total == 17 or margin < 0:
        return Outcome.FAILURE, min(-1, margin)
    return Outcome.SUCCESS, margin


def modifiers_for(who: Character | None, tags: Set[str], given: Iterable[Modifier] = ()) -> list[Modifier]:
    """The situation's modifiers, then those of the character's traits and conditions."""
    found = [modifier for modifier in given if modifier.value]
    if who is not None:
        found += trait_modifiers(who.sheet, tags)
        found += who.modifiers(tags)
    return found


def roll_against(
    scene: Scene, who: Character | None, label: str, level: int, modifiers: list[Modifier], page: str = "B343"
) -> SuccessRolled:
    """Roll 3d with exactly these modifiers, and report it."""
    target = level
    for modifier in modifiers:
        target += modifier.value
    faces = scene.roll(3)
    outcome, margin = judge(sum(faces), target)
    return scene.emit(who, SuccessRolled(label, level, modifiers, faces, target, outcome, margin, page=page))


@cache
def _resisting(attribute: str, against: tuple[str, ...]) -> frozenset[str]:
    return frozenset({"resist", f"resist {attribute}", *against})


def resist(
    scene: Scene,
    who: Character,
    attribute: str,
    reason: str,
    *given: Modifier,
    against: tuple[str, ...] = (),
    level: int | None = None,
    page: str = "",
) -> SuccessRolled:
    """A forced roll, made at any target. `reason` follows the attribute, as in "HT" "against cold"."""
    modifiers = modifiers_for(who, _resisting(attribute, against), given)
    level = stat(who.sheet, attribute) if level is None else level
    return roll_against(scene, who, f"{ATTRIBUTE_LABELS[attribute]} {reason}", level, modifiers, page)


def attempt(
    scene: Scene, who: Character | None, skill: Skill, *given: Modifier, page: str = "B343"
) -> SuccessRolled | None:
    """A roll that a character chooses to make. None means that they collapsed in the attempt."""
    acts = who is not None and "action" in skill.tags and not scene.hidden
    if who is not None and acts:
        if blocker := who.blocker(ACTING):
            raise Refusal(f"{who.name} can't act" + ("." if blocker.secret else f": {blocker.title}."))
        scene.signal(who, Attempting(skill.tags))
        if who.blocker(ACTING):
            return None
    modifiers = modifiers_for(who, skill.tags, given)
    known = skill.level + sum(modifier.value for modifier in modifiers if modifier.secrecy is not Secrecy.WHOLE)
    if known < LOWEST_ATTEMPT and "defense" not in skill.tags:
        raise Refusal(f"An effective skill below {LOWEST_ATTEMPT} allows no attempt (B345).")
    rolled = roll_against(scene, who, skill.name, skill.level, modifiers, page)
    if who is not None and acts:
        scene.signal(who, Attempted(skill.tags))
    return rolled
