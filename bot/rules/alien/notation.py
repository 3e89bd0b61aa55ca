"""One side of a typed roll: `Stamina-1 +2 help`, `Wits`, `6` or `5s2`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bot.rules import limits
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.pools import Pool
from bot.rules.alien.skills import attribute_pool, skill_pool
from bot.rules.alien.stats import ATTRIBUTES, SKILLS
from bot.rules.alien.stress import stress
from bot.rules.character import Character
from bot.rules.dice import bounded
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Modifier
from bot.rules.notation import read_attempt
from bot.rules.scene import Scene
from bot.rules.text import choose, fold, matches

TYPED_POOL = re.compile(r"(?:^| )(\d+) ?s ?(\d+)(?=$|[ +/-])", re.IGNORECASE)
ROLLABLE = (*SKILLS, *(attribute.capitalize() for attribute in ATTRIBUTES))
_EXACT = {fold(name): name for name in ROLLABLE}
_MOST_HELP = 3


class Side(Struct):
    who: Character | None
    pool: Pool
    loose: bool = False
    """Its dice were all typed, so it touches no sheet."""


def read_side(who: Character | None, text: str, extra: Sequence[Modifier] = ()) -> Side:
    typed = TYPED_POOL.search(text)
    attempt = read_attempt(TYPED_POOL.sub(" ", text, count=1).strip())
    given = [*attempt.modifiers, *extra]
    if sum(modifier.value for modifier in given if fold(modifier.source).startswith("help")) > _MOST_HELP:
        raise Refusal(f"Help adds at most +{_MOST_HELP} (pp. 58-64).")
    size = bounded(typed[1]) if typed else attempt.level
    name = _EXACT.get(fold(attempt.name), attempt.name or "Roll")
    if size is None:
        if not attempt.name:
            raise Refusal("Say what to roll, as in Stamina-1 or 5s2.")
        name = name if name in ROLLABLE else choose(name, ROLLABLE, "skill or attribute")
        if who is None:
            raise NeedsCharacter
        side = Side(who, skill_pool(who, name, given) if name in SKILLS else attribute_pool(who, name.lower(), given))
    elif who is not None and (typed is None or bounded(typed[2]) == stress(who)):
        side = Side(who, skill_pool(who, name, given, size))
    else:
        pushes = int(who is None or feels_stress(who))
        side = Side(who, Pool(name, size, bounded(typed[2]) if typed else 0, given, pushes_allowed=pushes), loose=True)
    if sum(side.pool.dice) > limits.DICE:
        raise Refusal(f"That is past the limit of {limits.DICE:,} dice.")
    return side


def read_opponent(scene: Scene, text: str, skill: str) -> Side:
    """The passive side: `8`, `Guard: Observation`, or a name alone for the same skill."""
    name, colon, rest = text.partition(":")
    if colon:
        return read_side(scene.caller.named(name), rest.strip() or skill)
    attempt = read_attempt(text)
    if TYPED_POOL.search(text) or text[:1].isdecimal():
        return read_side(None, text)
    if fold(attempt.name) in _EXACT and attempt.level is None:
        raise Refusal(f"Whose {_EXACT[fold(attempt.name)]}? Name them, as in Okafor: {text}, or give their dice.")
    whole_name = attempt.name if attempt.level is None else f"{attempt.name} {attempt.level}"
    if attempt.level is not None and not matches(whole_name, known_names(scene)):
        return read_side(None, text)
    opponent = scene.caller.named(whole_name)
    if skill not in ROLLABLE:
        raise Refusal(f"Say what {opponent.name} rolls, as in {opponent.name}: Close Combat.")
    return read_side(opponent, skill, attempt.modifiers)


def known_names(scene: Scene) -> list[str]:
    return [who.name for who in scene.characters.values() if scene.caller.is_gm or not who.state.unrevealed]
