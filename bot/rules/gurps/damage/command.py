"""/damage in GURPS, and its notation: `2d+1 imp (2) to left arm // spear`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.rules.character import Character
from bot.rules.dice import split_dice
from bot.rules.errors import Refusal
from bot.rules.gurps.body import AREA, PLACES, SIDED
from bot.rules.gurps.damage.blow import RANDOM, Blow
from bot.rules.gurps.damage.wounding import PIERCING
from bot.rules.gurps.wounds.injury import kill_outright
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import fold, matches, nearest
from bot.rules.units import number

_TYPES = {kind: kind for kind in ("cr", "cut", "imp", *PIERCING, "burn", "cor", "tox", "fat")} | {
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "piercing": "pi",
    "burning": "burn",
    "fire": "burn",
    "corrosion": "cor",
    "corr": "cor",
    "toxic": "tox",
    "fatigue": "fat",
    "slashing": "cut",
    "bludgeoning": "cr",
}
_PLACES = PLACES | {"area": AREA, RANDOM: RANDOM, "?": RANDOM}
_SIDES = ("left", "right")
_FLAGS = ("beam", "nodr", "nkb", "dkb", "female")
_IDLE = {"to", "the", "in", "on", "at", "a", "of", "damage", "location", "male", "ex", "exp", "inc", "sur"}
_IDLE |= {"point", "points", "pts", "dmg", "his", "her", "their", "its"}
_KILLING_BLOWS = ("killing blow", "coup de grace", "instant death")
_PHRASES = {
    r"small piercing": "pi-",
    r"large piercing": "pi+",
    r"huge piercing": "pi++",
    r"large[ -]area": "area",
    r"tight[ -]beam|tbb": "beam",
    r"(?:ignor(?:es?|ing)|no) (?:dr|armou?r)": "nodr",
    r"no knockback": "nkb",
    r"double knockback": "dkb",
    r"l(?=\.? \w)": "left",
    r"r(?=\.? \w)": "right",
    r"fp": "fat nodr",
}
_DIVISOR = re.compile(r"\( ?([\d.,/]+|∞) ?\)")
_SMALLEST_DIVISOR = 0.01


def _meaning(word: str) -> str:
    if word in _TYPES or word in _PLACES or word in _SIDES or word in _FLAGS:
        return word
    if word == "head":
        raise Refusal("Is that the skull or the face?")
    if word in ("hp", "injury"):
        raise Refusal("For injury that skips armour and wounding, use /hp with a minus sign.")
    names = [name for name in (*_TYPES, *_PLACES) if name.isalpha()]
    found = matches(word, names) if word.isalpha() and len(word) > 2 else []
    if len({_TYPES.get(name) or _PLACES[name] for name in found}) != 1:
        raise Refusal(f"I know no damage type or hit location called “{word}”.{nearest(word, names)}")
    return found[0]


def _only(found: list[str], kind: str) -> str | None:
    if len(set(found)) > 1:
        raise Refusal(f"One hit has one {kind}, and that names {' and '.join(dict.fromkeys(found))}.")
    return found[0] if found else None


def _divisor(written: list[str]) -> float | None:
    text = _only(written, "armour divisor") or "1"
    if text == "∞":
        return None
    if (divisor := number(text)) < _SMALLEST_DIVISOR:
        raise Refusal(f"An armour divisor is at least {_SMALLEST_DIVISOR}, as in (0.5) or (2).")
    return divisor


@lru_cache(maxsize=256)
def read_blow(text: str) -> Blow:
    typed = split_roll(text)
    body = typed.body.lower()
    dice, rest = split_dice(_DIVISOR.sub(" ", body))
    if dice is None or typed.versus:
        raise Refusal("Begin with the damage, as a number or dice: 9 cut, or 2d+1 imp to arm.")
    if not dice.terms and dice.adds < 0:
        raise Refusal("Damage can't be negative. To heal, use /hp with a plus sign.")
    for phrase, word in _PHRASES.items():
        rest = re.sub(rf"\b(?:{phrase})\b", word, rest)
    words = [_meaning(word) for word in re.findall(r"[^\s,;.@]+", rest) if word not in _IDLE]
    damage_type = _only([_TYPES[word] for word in words if word in _TYPES], "damage type")
    if damage_type is None:
        raise Refusal(f"What type of damage? Say {dice} cr, cut, imp, pi or burn, or use /hp to skip armour.")
    location = _only([_PLACES[word] for word in words if word in _PLACES], "location") or "torso"
    if side := _only([word for word in words if word in _SIDES], "side"):
        if location not in SIDED:
            raise Refusal(f"The {side} what? Only an eye, arm, hand, leg or foot has a side.")
        location = f"{side} {location}"
    divisor = _divisor(_DIVISOR.findall(body))
    return Blow(
        dice,
        damage_type,
        location,
        divisor=None if "nodr" in words else divisor,
        knockback=0 if "nkb" in words else 2 if "dkb" in words else 1,
        tight_beam="beam" in words,
        female="female" in words,
        cause=typed.comment,
    )


class ApplyDamage(Procedure):
    command = "damage"
    takes_no_label = True

    what: str

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if fold(split_roll(self.what).body) in _KILLING_BLOWS:
            self._finish_off(scene, party)
            return
        blow = read_blow(self.what)
        for who in party:
            blow.land(scene, who)

    def _finish_off(self, scene: Scene, party: Sequence[Character]) -> None:
        if not scene.caller.is_gm:
            raise Refusal("Only the GM can rule that someone is helpless against a killing blow.")
        for who in party:
            kill_outright(scene, who, "killing blow")
