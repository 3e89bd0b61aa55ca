"""Success rolls (B343-B348). Conditions and traits pick the rolls that they alter by tag."""

from collections.abc import Iterable, Set
from functools import cache, lru_cache

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.common.together import Unable as Unable
from bot.rules.common.together import each_able as each_able
from bot.rules.condition import Signal
from bot.rules.events import Modifier, Outcome, Secrecy, SuccessRolled, net_value
from bot.rules.gurps import movement
from bot.rules.gurps.rolls.catalogue import family
from bot.rules.gurps.stats import stat
from bot.rules.gurps.traits import missing_sense, trait_modifiers
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag

LOWEST_ATTEMPT = 3
WORST_ROLL = 18
_BURDENED = {Tag.CLIMBING: 1, Tag.STEALTH: 1, Tag.SWIMMING: 2}
_BODILY = frozenset({Tag.DODGE, Tag.ST, *_BURDENED})
ATTRIBUTE_LABELS = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}


@lru_cache(maxsize=1024)
def _names_of(skill: str) -> frozenset[str]:
    return frozenset({family(skill)})


class Skill(Struct, frozen=True, gc=False):
    """Anything that can be rolled against: a skill, attribute, sense, attack or defence."""

    name: str
    level: int
    tags: frozenset[Tag] = frozenset()
    default: tuple[Modifier, ...] = ()
    """How the level was reached from an attribute or another skill. Empty for a skill that is on the sheet."""
    damage: tuple[str, ...] = ()
    """What a hit can do, one entry for each mode of attack."""

    def context(self, opponent: Character | None = None) -> RollContext:
        return RollContext(self.tags, _names_of(self.name), self.level, opponent)

    @property
    def base(self) -> int:
        """The level before the steps of its default."""
        return self.level - net_value(self.default) if self.default else self.level


class Hopeless(Unable):
    def __init__(self, who: Character | None, skill: Skill) -> None:
        super().__init__(who, f"can't attempt {skill.name}: the effective skill is below {LOWEST_ATTEMPT} (B345)")


class Attempting(Signal):
    """A character is about to roll to act, in the open."""

    routine = True

    tags: frozenset[Tag]


class Attempted(Signal):
    """A character has rolled to act or to defend, in the open."""

    routine = True

    tags: frozenset[Tag]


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


def _bodily_modifiers(who: Character, tags: Set[Tag]) -> list[Modifier]:
    """What load, wounds and tiredness do to Dodge, ST and the skills that feel encumbrance."""
    if Tag.DODGE in tags:
        return movement.dodge_modifiers(who)
    skill = next((tag for tag in _BURDENED if tag in tags), None)
    if skill is None:
        return [] if Tag.SKILL in tags else movement.strength_modifiers(who)
    level, included = movement.encumbrance(who), who.sheet.skill_burdens.get(skill.value.title(), 0)
    return [Modifier(included - level * _BURDENED[skill], f"{movement.ENCUMBRANCE_NAMES[level]} encumbrance")]


def modifiers_for(who: Character | None, roll: RollContext, given: Iterable[Modifier] = ()) -> list[Modifier]:
    """The situation's modifiers, then those of the character's traits and conditions."""
    found = [modifier for modifier in given if modifier.value]
    if who is not None:
        found += trait_modifiers(who, roll)
        found += who.modifiers(roll)
        if Tag.DEFENSE in roll.tags:
            found += movement.shield_bonuses(who.sheet)
        if not _BODILY.isdisjoint(roll.tags):
            found += (modifier for modifier in _bodily_modifiers(who, roll.tags) if modifier.value)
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
    return scene.emit(
        who, SuccessRolled(label, level, tuple(modifiers), tuple(faces), target, outcome, margin, page=page)
    )


@lru_cache(maxsize=1024)
def resisting(attribute: str, against: tuple[Tag, ...] = (), named: str = "") -> RollContext:
    return RollContext(frozenset({Tag.RESIST, Tag(f"resist {attribute}"), *against}), frozenset({named}))


def resist(
    scene: Scene,
    who: Character,
    attribute: str,
    reason: str,
    *given: Modifier,
    against: tuple[Tag, ...] = (),
    named: str = "",
    level: int | None = None,
    page: str = "",
) -> SuccessRolled:
    """A forced roll, made at any target. `reason` follows the attribute, as in "HT" "against cold"."""
    modifiers = modifiers_for(who, resisting(attribute, against, named), given)
    level = stat(who.sheet, attribute) if level is None else level
    return roll_against(scene, who, f"{ATTRIBUTE_LABELS[attribute]} {reason}", level, modifiers, page)


def effective(level: int, modifiers: Iterable[Modifier]) -> int:
    """The target as far as a player may know it."""
    for modifier in modifiers:
        if modifier.secrecy is not Secrecy.WHOLE:
            level += modifier.value
    return level


def roll_skill(
    scene: Scene,
    who: Character | None,
    skill: Skill,
    *given: Modifier,
    page: str = "B343",
    opponent: Character | None = None,
) -> SuccessRolled:
    """Roll a skill at any target, whatever state the character is in, as an opponent or the clock does."""
    modifiers = modifiers_for(who, skill.context(opponent), given)
    return roll_against(scene, who, skill.name, skill.base, [*skill.default, *modifiers], page)


def _known_of(scene: Scene) -> bool:
    """A hidden roll changes nothing, unless it is a blind one, which the table is told of."""
    return not scene.hidden or scene.visibility.announced


def _is_action(scene: Scene, skill: Skill) -> bool:
    return _known_of(scene) and Tag.ACTION in skill.tags and Tag.RESIST not in skill.tags


def _is_noticing(skill: Skill) -> bool:
    """A sense or Per roll takes no effort, so the stunned may make it and it risks no collapse."""
    return Tag.PER in skill.tags and Tag.SKILL not in skill.tags


def _hindrance(who: Character, skill: Skill, acts: bool) -> str:
    if (
        acts
        and not (_is_noticing(skill) and who.can(Ability.DEFEND))
        and (why := who.why_not(Ability.ACT, "can't act"))
    ):
        return why
    if Tag.DEFENSE in skill.tags and (why := who.why_not(Ability.DEFEND, "can't defend")):
        return why
    if Tag.RESIST in skill.tags:
        return ""
    for tag in skill.tags:
        if not who.can(tag):
            return who.why_not(tag, f"can't roll {skill.name}")
    lack = missing_sense(who.sheet, skill.tags) if Tag.SENSE in skill.tags else None
    return f"can't roll {skill.name}: {lack.name}" if lack else ""


def require_able(who: Character) -> None:
    """Refuse a deed that needs no roll if the character cannot act."""
    if why := _hindrance(who, Skill("", 0), acts=True):
        raise Unable(who, why)


def too_low(skill: Skill, target: int) -> bool:
    """Whether a target allows no attempt. Defences and forced rolls are made at any (B345)."""
    return target < LOWEST_ATTEMPT and skill.tags.isdisjoint((Tag.DEFENSE, Tag.RESIST, Tag.SELF_CONTROL))


def can_attempt(who: Character | None, skill: Skill, given: Iterable[Modifier]) -> bool:
    return not too_low(skill, effective(skill.level, modifiers_for(who, skill.context(), given)))


def require_attempt(scene: Scene, who: Character | None, skill: Skill, given: Iterable[Modifier] = ()) -> None:
    if who is not None and (why := _hindrance(who, skill, _is_action(scene, skill))):
        raise Unable(who, why)
    if not can_attempt(who, skill, given):
        raise Hopeless(who, skill)


def start(scene: Scene, who: Character | None, skill: Skill, given: Iterable[Modifier] = ()) -> bool:
    """Refuse an attempt that cannot be made, or else begin it. False means that the character collapsed."""
    require_attempt(scene, who, skill, given)
    return who is None or not _is_action(scene, skill) or _is_noticing(skill) or exert(scene, who, skill.tags)


def exert(scene: Scene, who: Character, tags: frozenset[Tag] = frozenset({Tag.ACTION})) -> bool:
    """Make any roll that acting takes at 0 HP or 0 FP. False means that the character collapsed."""
    with scene.openly():
        scene.signal(who, Attempting(tags))
    return who.can(Ability.ACT)


def finish(scene: Scene, who: Character | None, skill: Skill) -> None:
    """The roll that `start` began has been made."""
    if who is not None and (_is_action(scene, skill) or (Tag.DEFENSE in skill.tags and _known_of(scene))):
        with scene.openly():
            scene.signal(who, Attempted(skill.tags))


def attempt(
    scene: Scene, who: Character | None, skill: Skill, *given: Modifier, page: str = "B343"
) -> SuccessRolled | None:
    """A roll that a character chooses to make. None means that they collapsed in the attempt."""
    if not start(scene, who, skill, given):
        return None
    rolled = roll_skill(scene, who, skill, *given, page=page)
    finish(scene, who, skill)
    return rolled
