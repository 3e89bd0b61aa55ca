"""Hit locations, DR and damage as GURPS sheets write them."""

import re
from functools import lru_cache

from bot.rules.gurps.damage.wounding import PIERCING
from bot.rules.sheet import Armour
from bot.rules.text import clean, fold

LOCATIONS = ("skull", "face", "eye", "neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot")
_PLACES = (
    {place: (place,) for place in LOCATIONS}
    | {f"{place}s": (place,) for place in LOCATIONS}
    | {"feet": ("foot",), "brain": ("skull",), "head": ("skull", "face"), "limbs": ("arm", "leg")}
    | {"chest": ("torso",), "body": ("torso", "vitals", "groin"), "foreleg": ("leg",), "hindleg": ("leg",)}
)
DAMAGE_WORDS = {
    "small piercing": "pi-",
    "large piercing": "pi+",
    "huge piercing": "pi++",
    "piercing": "pi",
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "burning": "burn",
    "corrosion": "cor",
    "toxic": "tox",
    "fatigue": "fat",
}
_DAMAGE_WORD = re.compile(rf"\b(?:{'|'.join(DAMAGE_WORDS)})\b", re.IGNORECASE)
_TYPE = re.compile(r"(?<![a-z])(?:pi\+\+|pi[+-]|(?:pi|cr|cut|imp|burn|cor|tox|fat)(?![a-z]))")
_FLEXIBLE = re.compile(r"(?<!not )(?<!non-)\b(?:flexible|tough skin)\b", re.IGNORECASE)
_DR = re.compile(r"(\d{1,7})(?:/(\d{1,7}))?")


def places(text: str) -> list[str]:
    """The hit locations that a text names."""
    return [place for word in fold(text).split() for place in _PLACES.get(word, ())]


def _abbreviated(text: str) -> str:
    return _DAMAGE_WORD.sub(lambda word: DAMAGE_WORDS[word[0].lower()], text)


@lru_cache(maxsize=256)
def damage_types(text: str) -> tuple[str, ...]:
    """The damage types that a text names. Piercing covers every size."""
    found = _TYPE.findall(_abbreviated(text).lower().replace("fire", "burn").replace("heat", "burn"))
    return tuple(kind for word in found for kind in (PIERCING if word == "pi" else (word,)))


@lru_cache(maxsize=1024)
def damage_text(text: str) -> str:
    return re.sub(r"(?<=[\dd]) (?=\([\d.]+\))", "", _abbreviated(clean(text)))


def is_flexible(notes: str) -> bool:
    return _FLEXIBLE.search(notes) is not None


def read_dr(text: str, note: str = "") -> Armour | None:
    """DR such as "4", "12/5*" or the layers "1*+2".

    A split's second figure is against crushing for mail and its like, and against all but piercing and cutting for
    ballistic armour (B282-B284). Where no note says which this is, armour of more than DR 5 is taken as ballistic.
    """
    layers = [(found, "*" in layer) for layer in text.split("+") if (found := _DR.search(layer))]
    if not layers:
        return None
    total = sum(int(found[1]) for found, _ in layers)
    against: dict[str, int] = {}
    for found, _ in layers:
        if found[2] and found[2] != found[1]:
            ballistic = "piercing" in note.lower() if note else int(found[1]) > 5
            for kind in ("cr", "imp", "burn", "cor", "tox", "fat") if ballistic else ("cr",):
                against[kind] = against.get(kind, total) + int(found[2]) - int(found[1])
    return Armour(total, against, flexible=total > 0 and all(soft or found[1] == "0" for found, soft in layers))
