"""One side of a typed roll: `Stamina-1 +2 help`, `Wits`, `6` or `5s2`."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct

from bot.rules import limits
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.pools import DicePool
from bot.rules.alien.skills import attribute_pool, skill_pool, weapon_pool
from bot.rules.alien.stats import ATTRIBUTES, SKILLS, SUPPLIES
from bot.rules.alien.talents import KNACK_DICE, LONG_HAUL, SITUATIONS, Situation, require_talent
from bot.rules.character import Character
from bot.rules.common.visibility import known_characters
from bot.rules.dice import Dice, bounded
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Modifier
from bot.rules.notation import Typed, plain_dice, read_attempt, take_known
from bot.rules.reader import Words
from bot.rules.scene import Scene
from bot.rules.text import choose, fold, matches

TYPED_POOL = re.compile(
    r"(?:^| )(\d+)(?: ?(?:d6?|b|base))?(?: ?s(?:tress)? ?(\d+)|(?:(?<=[a-z])|[ ,+]+)(\d+) ?s(?:tress)?)(?=$|[ +/-])",
    re.IGNORECASE,
)
"""Base and Stress dice: 5s2, and also 5d s2, 5b2s or 5 base, 2 stress."""
_TWO_NUMBERS = re.compile(r"^(\d+),? (\d+)(?=$| ?[+-])")
ROLLABLE = (*SKILLS, *(attribute.capitalize() for attribute in ATTRIBUTES))
_EXACT = {fold(name): name for name in ROLLABLE} | {
    fold(f"{attribute} + {skill}"): skill for skill, attribute in SKILLS.items()
}
_ELSEWHERE = {
    **dict.fromkeys(("panic", "panic roll"), "/panic makes a Panic Roll"),
    **dict.fromkeys((*SUPPLIES, "supply", "supply roll"), "/supply makes a supply roll, as in /supply air"),
    **dict.fromkeys(("armour", "armor"), "/damage rolls the armour by itself"),
    **dict.fromkeys(("death", "death roll"), "A Death Roll comes by itself, with /clock advance or /fight next"),
    **dict.fromkeys(("sickness", "sickness roll"), "/afflict disease makes the Sickness Rolls"),
    **dict.fromkeys(("crit", "critical injury"), "Roll D66, and apply it with /damage what: 0 and the option injury"),
    "initiative": "/fight start draws the initiative cards",
}
MOST_HELP = 3


class Side(Struct):
    who: Character | None
    pool: DicePool
    loose: bool = False
    """Its dice were all typed, for nobody who has a stress level, so it touches no sheet."""


def is_d66(typed: Typed) -> bool:
    return fold(typed.body) in ("d66", "1d66")


def dice_in(typed: Typed) -> tuple[Dice, str] | None:
    """Plain dice and their label, if the roll is no pool."""
    dice = None if TYPED_POOL.search(typed.body) else plain_dice(typed.body or "3d")
    if dice and typed.versus:
        raise Refusal("An opposed roll sets pool against pool, as in Manipulation vs 8.")
    return dice


def check_help(given: Sequence[Modifier]) -> None:
    if sum(modifier.value for modifier in given if fold(modifier.source).startswith("help")) > MOST_HELP:
        raise Refusal(f"Help adds at most +{MOST_HELP} (pp. 58-64).")


def _take_situations(who: Character | None, text: str, weapons: Container[str]) -> tuple[str, list[Situation]]:
    """The words that bring a talent to bear on a named roll, and the text without them."""
    if who is None or not SITUATIONS.pattern.search(text):
        return text, []
    words, situations = Words(text), []
    if not (take_known(words, weapons) or take_known(words, _EXACT)):
        return text, []
    text = words.typed
    for found in reversed(list(SITUATIONS.pattern.finditer(words.left))):
        situation, before = SITUATIONS.meaning(found), text[: found.start()]
        if situation is Situation.LONG_HAUL:
            require_talent(who, LONG_HAUL)
        if not words.in_reason(found.start()):
            text = before + text[found.end() :]
        # In "+2 stealthy" the dice have been added by hand.
        if not before.rstrip().endswith(f"+{KNACK_DICE}"):
            situations.append(situation)
    return text, situations


def read_side(who: Character | None, text: str, extra: Sequence[Modifier] = ()) -> Side:
    weapons = {fold(weapon.name): weapon for weapon in who.sheet.weapons} if who else {}
    text, situations = _take_situations(who, _TWO_NUMBERS.sub(r"\1s\2", text), weapons)
    typed = TYPED_POOL.search(text)
    attempt = read_attempt(TYPED_POOL.sub(" ", text, count=1).strip(), _EXACT.keys() | weapons.keys())
    if typed and attempt.level is not None:
        raise Refusal(f"“{text}” gives the Base dice twice.")
    given = [*attempt.modifiers, *extra]
    check_help(given)
    size = bounded(typed[1]) if typed else attempt.level
    stress_dice = bounded(typed[2] or typed[3]) if typed else None
    name = _EXACT.get(fold(attempt.name), attempt.name or "Roll")
    if who is not None and size is None and fold(name) in weapons:
        side = Side(who, weapon_pool(who, weapons[fold(name)], given, situations))
    elif size is None:
        if not attempt.name:
            raise Refusal("Say what to roll, as in Stamina-1 or 5s2.")
        if fold(name) in _ELSEWHERE:
            raise Refusal(f"{_ELSEWHERE[fold(name)]}.")
        name = name if name in ROLLABLE else choose(name, ROLLABLE, "skill or attribute")
        if who is None:
            raise NeedsCharacter
        is_skill = name in SKILLS
        pool = (
            skill_pool(who, name, given, situations=situations)
            if is_skill
            else attribute_pool(who, name.lower(), given)
        )
        side = Side(who, pool)
    elif who is not None and (not stress_dice or feels_stress(who)):
        side = Side(who, skill_pool(who, name, given, size, stress_dice, situations=situations))
    else:
        side = Side(who, DicePool(name, size, stress_dice or 0, given, pushes_allowed=int(who is None)), loose=True)
    if situations:
        side.pool.label += f" ({', '.join(situations)})"
    if sum(side.pool.dice) > limits.DICE:
        raise Refusal(f"That is past the limit of {limits.DICE:,} dice.")
    return side


def read_opponent(scene: Scene, roller: Character | None, text: str, skill: str) -> Side:
    """The passive side: `8`, `Guard: Observation`, or a name alone for the same skill."""
    name, colon, rest = text.partition(":")
    if colon:
        return read_side(scene.caller.named(name), rest.strip() or skill)
    attempt = read_attempt(text)
    if TYPED_POOL.search(text) or text[:1].isdecimal():
        return read_side(None, text)
    if fold(attempt.name) in _EXACT and attempt.level is None:
        others = [each.name for each in known_characters(scene) if each is not roller and each.is_present]
        naming = f"Name them, as in {others[-1]}: {text}, or give their dice" if others else "Give their dice, as in 6"
        raise Refusal(f"Whose {_EXACT[fold(attempt.name)]}? {naming}.")
    whole_name = attempt.name if attempt.level is None else f"{attempt.name} {attempt.level}"
    if attempt.level is not None and not matches(whole_name, known_names(scene)):
        return read_side(None, text)
    opponent = scene.caller.named(whole_name)
    if skill not in ROLLABLE:
        raise Refusal(f"Say what {opponent.name} rolls, as in {opponent.name}: Close Combat.")
    return read_side(opponent, skill, attempt.modifiers)


def known_names(scene: Scene) -> list[str]:
    return [who.name for who in known_characters(scene)]
