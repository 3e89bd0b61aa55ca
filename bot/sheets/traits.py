"""GURPS traits as programs and people write them, brought to the plain names that the rules look up."""

import re
from functools import lru_cache

from bot.rules.sheet import Trait
from bot.rules.text import clean, fold

CONTROL_NUMBERS = (6, 9, 12, 15)


def _names(text: str) -> dict[str, str]:
    return {fold(name): name for name in map(str.strip, text.split(","))}


# A number after one of these is a level, where after any other name it is a skill.
LEVELLED = _names(
    """Acute Hearing, Acute Taste and Smell, Acute Touch, Acute Vision, Administrative Rank, Altered Time Rate,
    Animal Friend, Arm DX, Arm ST, Artificer, Breath-Holding, Business Acumen, Charisma, Claim to Hospitality,
    Courtesy Rank, Damage Resistance, Debt, Easy to Kill, Energy Reserve, Enhanced Block, Enhanced Dodge,
    Enhanced Move, Enhanced Parry, Enhanced Tracking, Extended Lifespan, Extra Arms, Extra Attack, Extra Head,
    Extra Legs, Extra Life, Extra Sleep, Fearfulness, Fearlessness, Gifted Artist, Gizmos, Green Thumb, Growth,
    Ham-Fisted, Hard to Kill, Hard to Subdue, Healer, High Manual Dexterity, High TL, Higher Purpose, Holiness,
    Improved G-Tolerance, Increased Consumption, Independent Income, Less Sleep, Lifting ST, Low TL, Magery,
    Magic Resistance, Magic Susceptibility, Mathematical Ability, Metabolism Control, Microscopic Vision,
    Military Rank, Musical Ability, Nictitating Membrane, Night Vision, Noisy, Outdoorsman, Parabolic Hearing,
    Payload, Police Rank, Power Investiture, Pressure Support, Radiation Tolerance, Rank, Reduced Consumption,
    Religious Rank, Reputation, Resistant, Shrinking, Short Lifespan, Silence, Slippery, Slow Healing,
    Smooth Operator, Social Regard, Status, Stretching, Striking ST, Super Climbing, Super Jump, Susceptible,
    Talent, Telescopic Vision, Temperature Tolerance, Weak Bite, Wild Talent"""
)
_BOOK_NAMES = LEVELLED | _names("Injury Tolerance, Regeneration, Bad Sight, Very Fit, Very Unfit, Double-Jointed")
_OTHER_NAMES = {
    "acute taste smell": "Acute Taste and Smell",
    "acute smell": "Acute Taste and Smell",
    "acute taste": "Acute Taste and Smell",
    "extra arm": "Extra Arms",
    "extra leg": "Extra Legs",
    "haemophilia": "Hemophilia",
    "does not breathe": "Doesn't Breathe",
    "does not sleep": "Doesn't Sleep",
    "does not eat or drink": "Doesn't Eat or Drink",
    "fit very": "Very Fit",
    "unfit very": "Very Unfit",
    "rapid healing very": "Very Rapid Healing",
    "flexibility double jointed": "Double-Jointed",
    "enhanced defenses dodge": "Enhanced Dodge",
    "hpt": "High Pain Threshold",
}
_KINDS = {
    **dict.fromkeys(
        ("unliving", "homogenous", "diffuse", "no blood", "no brain", "no eyes", "no head", "no neck", "no vitals"),
        "Injury Tolerance",
    ),
    "nearsighted": "Bad Sight",
    "farsighted": "Bad Sight",
}
_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\]")
_CONTROL = re.compile(r"(?:cr:? ?|self-control:? )?(6|9|12|15)(?: or less|-)?(?: \(.*\))?", re.IGNORECASE)
_LEVEL = re.compile(r"(.*\D) (?:level )?([+-]?\d{1,6})(?:\.\d+)?", re.IGNORECASE)
_TOWARDS = re.compile(
    r"(resistant|resistance|immunity|immune|susceptible|susceptibility)(?: to |: ?)(.+)", re.IGNORECASE
)
_GRADE = re.compile(r"\+ ?([38])\b|\bimmun(?:e|ity)\b", re.IGNORECASE)
_KIND_AFTER_COLON = re.compile(r"(injury tolerance|regeneration|bad sight) ?[:,-] ?(.+)", re.IGNORECASE)


@lru_cache(maxsize=2048)
def read_trait(text: str, level: int | None = None, control: int | None = None, detail: str = "") -> Trait:
    """Split a level, a self-control number and details from a name. The arguments are what a file stores apart."""
    text = clean(text)
    details = []
    for inside in [*(found[1] or found[2] or "" for found in _BRACKETS.finditer(text)), clean(detail)]:
        for part in filter(None, map(str.strip, inside.split(";"))):
            if number := _CONTROL.fullmatch(part):
                control = control or int(number[1])
            elif part not in details:
                details.append(part)
    name = clean(_BRACKETS.sub(" ", text)).strip(" *:") or text
    if (numbered := _LEVEL.fullmatch(name)) and level in (None, int(numbered[2])):
        name, level = numbered[1].rstrip(" :"), int(numbered[2])
    name, details = _book_name(name, details)
    if name == "Resistant":
        details, level = _resistance(details, level), None
    elif name in ("Extra Arms", "Extra Legs") or (level is None and fold(name) in LEVELLED):
        level = _level_in(name, details, level)
    return Trait(name, 1 if level is None else level, control, "; ".join(details))


def _book_name(name: str, details: list[str]) -> tuple[str, list[str]]:
    key = fold(name)
    if details and (whole := _OTHER_NAMES.get(f"{key} {fold(details[0])}")):
        return whole, details[1:]
    if towards := _TOWARDS.fullmatch(name):
        word = towards[1].lower()
        grade = ["immunity"] if word.startswith("imm") else []
        return "Susceptible" if word.startswith("sus") else "Resistant", [towards[2], *details, *grade]
    if key in ("immunity", "immune"):
        return "Resistant", [*details, "immunity"]
    if kind := _KIND_AFTER_COLON.fullmatch(name):
        return _BOOK_NAMES[fold(kind[1])], [kind[2], *details]
    if key in _KINDS:
        return _KINDS[key], [name, *details]
    return _OTHER_NAMES.get(key) or _BOOK_NAMES.get(key, name), details


def _resistance(details: list[str], level: int | None) -> list[str]:
    """What is resisted, then "+3", "+8" or "immunity"."""
    parts = [part.strip() for detail in details for part in detail.split(",")]
    grades = [f"+{found[1]}" if found[1] else "immunity" for part in parts if (found := _GRADE.search(part))]
    if level in (3, 8):
        grades.append(f"+{level}")
    what = [_GRADE.sub("", part).strip() for part in parts]
    return [part for part in what if part and not part.lower().startswith("to all ht")] + grades[:1]


def _level_in(name: str, details: list[str], level: int | None) -> int | None:
    """A level that stands in brackets. Limbs are counted beyond the usual two, so "4 Legs" is level 2."""
    for part in details:
        if name.startswith("Extra") and (limbs := re.match(r"(\d{1,3})\+? (?:legs|arms)", part, re.IGNORECASE)):
            return max(1, int(limbs[1]) - 2)
        if level is None and re.fullmatch(r"[+-]?\d{1,4}", part):
            details.remove(part)
            return int(part)
    return level
