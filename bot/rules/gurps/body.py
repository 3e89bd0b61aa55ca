"""Hit locations, and the traits that change how a body takes harm (B398-B400)."""

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.gametime import HOUR
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.text import fold

PARTS = ("torso", "skull", "face", "eye", "neck", "vitals", "groin", "arm", "hand", "leg", "foot")
SIDED = ("eye", "arm", "hand", "leg", "foot")
SKULL_DR = 2
AREA = "large area"
PLACES = (
    {part: part for part in PARTS}
    | {f"{part}s": part for part in ("eye", "arm", "hand", "leg")}
    | dict.fromkeys(("chest", "body", "back", "stomach", "belly", "gut", "abdomen"), "torso")
    | dict.fromkeys(("knee", "thigh", "shin"), "leg")
    | dict.fromkeys(("elbow", "forearm", "shoulder"), "arm")
    | {"feet": "foot", "brain": "skull", "throat": "neck", "heart": "vitals", "jaw": "face", "nose": "face"}
)
"""The part that each word means."""
TO_HIT = dict(zip(PARTS, (0, -7, -5, -9, -5, -3, -3, -2, -4, -2, -4), strict=True))
_RANDOM = dict(
    enumerate(
        (
            *("skull", "skull", "face", "right leg", "right leg", "right arm", "torso", "torso", "groin"),
            *("left arm", "left leg", "left leg", "hand", "foot", "neck", "neck"),
        ),
        start=3,
    )
)
_TOLERANCES = {
    "unliving": (),
    "homogenous": ("no brain", "no vitals"),
    "diffuse": ("no brain", "no vitals", "no blood"),
    "no head": ("no brain",),
    **dict.fromkeys(("no blood", "no brain", "no eyes", "no neck", "no vitals"), ()),
}
_STANDS_IN = {
    "no eyes": {"eye": "face"},
    "no head": {"skull": "torso", "face": "torso"},
    "no neck": {"neck": "torso"},
    "no vitals": {"vitals": "torso", "groin": "torso"},
}
_MOST_SLEEP_LEVELS = 4


def full_hp(who: Character) -> int:
    return max(1, stat(who.sheet, "hp"))


def missing_hp(who: Character) -> int:
    return max(0, stat(who.sheet, "hp") - who.state.pools["hp"])


def hp_scale(who: Character) -> int:
    """What multiplies healing and divides shock, from 20 HP up (B419, B424)."""
    return max(1, full_hp(who) // 10)


def sleep_period(who: Character) -> int:
    level = who.sheet.level
    return (8 + min(_MOST_SLEEP_LEVELS, level("extra sleep")) - min(_MOST_SLEEP_LEVELS, level("less sleep"))) * HOUR


@per_sheet
def tolerances(sheet: Sheet) -> frozenset[str]:
    """The kinds of Injury Tolerance, with those that they include (B60)."""
    details = " ".join(fold(trait.detail) for trait in sheet.traits if fold(trait.name) == "injury tolerance")
    return frozenset(each for kind, more in _TOLERANCES.items() if kind in details for each in (kind, *more))


def part_of(location: str) -> str:
    """The kind of part, whatever its side."""
    return "torso" if location == AREA else location.rpartition(" ")[2]


def part_struck(who: Character, location: str) -> str:
    """The part whose rules apply, since a body may lack the one aimed at."""
    part = part_of(location)
    for kind, instead in _STANDS_IN.items():
        if kind in tolerances(who.sheet):
            part = instead.get(part, part)
    return part


def count_of(who: Character, part: str) -> int:
    """How many the body has of a paired part."""
    if part == "eye":
        return 1 if who.sheet.trait("one eye") else 2
    return 2 + who.sheet.level("extra arms" if part in ("arm", "hand") else "extra legs")


def crippling_injury(who: Character, part: str) -> int | None:
    """The least injury that cripples a part, if any can (B420-B421)."""
    if part == "eye":
        return full_hp(who) // 10 + 1
    if part in ("arm", "leg"):
        return full_hp(who) // count_of(who, part) + 1
    if part in ("hand", "foot"):
        return 2 * full_hp(who) // (3 * count_of(who, part)) + 1
    return None


def random_location(scene: Scene, who: Character | None) -> str:
    location = _RANDOM[scene.throw(who, d6(3), "hit location", "B552")]
    if location in ("hand", "foot"):
        return f"{'right' if scene.throw(who, d6(1), 'side') <= 3 else 'left'} {location}"
    return location
