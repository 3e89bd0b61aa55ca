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
    Religious Rank, Reputation, Resistant, Ritual Magery, Shrinking, Short Lifespan, Silence, Slippery, Slow Healing,
    Smooth Operator, Social Regard, Status, Stretching, Striking ST, Super Climbing, Super Jump, Susceptible,
    Talent, Telescopic Vision, Temperature Tolerance, Weak Bite, Wild Talent"""
)
SELF_CONTROLLED = _names(
    """Bad Temper, Berserk, Bloodlust, Bully, Charitable, Chronic Depression, Compulsive Behavior, Confused,
    Cowardice, Curious, Gluttony, Greed, Gullibility, Honesty, Impulsiveness, Indecisive, Kleptomania, Lecherousness,
    Loner, Miserliness, Nightmares, On the Edge, Overconfidence, Phobia, Post-Combat Shakes, Pyromania, Sadism,
    Selfish, Selfless, Short Attention Span, Sleepwalker, Squeamish, Trickster, Truthfulness, Xenophilia"""
)
# The "12 or less" of these is how often they turn up.
_RECURRING = _names("Allies, Ally, Contact, Contact Group, Dependent, Dependents, Duty, Enemies, Enemy, Patron")
_COUNTS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}
_BY_DETAIL = (
    *("Resistant", "Susceptible", "Injury Tolerance", "Regeneration", "Bad Sight", "Extra Legs"),
    *("Radiation Tolerance", "Temperature Tolerance", "Doesn't Breathe", "Addiction", "Vulnerability"),
    "Improved G-Tolerance",
)
_BOOK_NAMES = LEVELLED | SELF_CONTROLLED | _names(", ".join(_BY_DETAIL))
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
    "er": "Energy Reserve",
    "hpt": "High Pain Threshold",
}
TOLERANCES = ("unliving", "homogenous", "diffuse", "no blood", "no brain", "no eyes", "no head", "no neck", "no vitals")
_KINDS = {
    **dict.fromkeys(TOLERANCES, "Injury Tolerance"),
    "damage reduction": "Injury Tolerance",
    "nearsighted": "Bad Sight",
    "farsighted": "Bad Sight",
}
_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\]")
_CONTROL = re.compile(r"(?:cr:? ?|self-control:? )?(6|9|12|15)(?: or less|-)?(?: \(.*\))?", re.IGNORECASE)
_NOTED_CONTROL = re.compile(
    r"(?:\bCR:? ?|self-control(?: roll)?:? \(?|resist on a roll of )(6|9|12|15)\b", re.IGNORECASE
)
_LIMBS = re.compile(rf"(\d{{1,3}}|{'|'.join(_COUNTS)})\+? (?:legs|arms)")
_TOLERANCES = re.compile("|".join(TOLERANCES), re.IGNORECASE)
_REDUCTION = re.compile(r"damage reduction(?:[ ,;:/÷]{1,4}(?:divisor |by )?(\d{1,3})(?![\d%]))?", re.IGNORECASE)
_RATES = {
    "Extreme": r"10 HP\D{1,12}sec",
    "Slow": r"12 hours",
    "Very Fast": r"HP\D{1,12}sec",
    "Fast": r"HP\D{1,12}min",
    "Regular": r"HP\D{1,12}hour",
}
_RATE = re.compile("|".join(f"(?P<{speed.replace(' ', '')}>{rate})" for speed, rate in _RATES.items()), re.IGNORECASE)
_SPEED = re.compile("|".join(_RATES), re.IGNORECASE)
NOTES = 600
_MODIFIERS = 30
_COST = re.compile(r"[+-]\d+%|\*[\d./]+")
_RARITY = re.compile(r"rare|occasional|(?:very )?common|to resist|to all ht.*", re.IGNORECASE)
_LEVEL = re.compile(r"(.*\D) (?:level )?([+-]?\d{1,6})(?:\.\d+)?", re.IGNORECASE)
_TOWARDS = re.compile(
    r"(resistant|resistance|immunity|immune|susceptible|susceptibility)(?: to |: ?)(.+)", re.IGNORECASE
)
_GRADE = re.compile(r"\+ ?(\d{1,2})(?![\d%])|\bimmun(?:e|ity)\b", re.IGNORECASE)
_KIND_AFTER_COLON = re.compile(r"(injury tolerance|regeneration|bad sight) ?[:,-] ?(.+)", re.IGNORECASE)


@lru_cache(maxsize=2048)
def read_trait(text: str, level: int | None = None, control: int | None = None, notes: tuple[str, ...] = ()) -> Trait:
    """Split a level, a self-control number and details from a name. The arguments are what a file stores apart.

    Of the `notes`, which are modifiers and remarks, only the short ones that could name a kind become details.
    """
    notes = notes[-_MODIFIERS:]
    text = clean(text).replace("omogeneous", "omogenous")
    name = clean(_BRACKETS.sub(" ", text)).strip(" *:") or text
    resisted = fold(name) not in LEVELLED and fold(name) not in _RECURRING
    details = []
    written = [part for found in _BRACKETS.finditer(text) for part in (found[1] or found[2] or "").split(";")]
    noted = [part.strip(" .[]") for note in notes for part in re.split(r"[;\[]", note)]
    for part in filter(None, map(str.strip, [*written, *filter(_could_name_kind, noted)])):
        if resisted and (number := _CONTROL.fullmatch(part)):
            control = control or int(number[1])
        elif part not in details and not _COST.fullmatch(part):
            details.append(part)
    if (numbered := _LEVEL.fullmatch(name)) and level in (None, int(numbered[2])):
        name, level = numbered[1].rstrip(" :"), int(numbered[2])
    name, details = _book_name(name, details)
    if name == "Injury Tolerance":
        reduction = _reduction("; ".join([*details, *notes]), level)
        kinds = (kind.title() for kind in _TOLERANCES.findall(" ".join([*details, *notes]).replace("eneous", "enous")))
        details, level = [*dict.fromkeys(kinds), *reduction] or details, None if reduction else level
    elif name == "Regeneration" and not _SPEED.search(" ".join(details)):
        rate = _RATE.search(" ".join([*details, *notes]))
        details[:0] = [speed for speed in _RATES if rate and rate[speed.replace(" ", "")]]
    elif name == "Resistant":
        details, level = _resistance(details, level), None
    elif fold(name) in LEVELLED:
        level = _level_in(name, details, level)
        level = abs(level) if level and name == "Susceptible" else level
    elif fold(name) in SELF_CONTROLLED and level in CONTROL_NUMBERS:
        control, level = level, None
    return Trait(name, 1 if level is None else level, control, "; ".join(details))


def read_noted_trait(name: str, notes: str, level: int | None = None, control: int | None = None) -> Trait:
    """A trait from a format that runs its modifiers and self-control number into one text of notes."""
    if noted := _NOTED_CONTROL.search(notes):
        control = control or int(noted[1])
    return read_trait(name, level, control, (clean(notes[:NOTES]),) if needs_detail(name) else ())


@lru_cache(maxsize=2048)
def needs_detail(name: str) -> bool:
    """Whether the trait's effect turns on a kind or grade, which a file may keep in its modifiers or notes."""
    return read_trait(name).name in _BY_DETAIL


def _reduction(text: str, level: int | None) -> list[str]:
    """Damage Reduction with its divisor, which is written after it or is the trait's level."""
    found = _REDUCTION.search(text)
    divisor = int(found[1] or level or 0) if found else 0
    return [f"Damage Reduction {divisor}" if divisor > 1 else "Damage Reduction"] if found else []


def _could_name_kind(note: str) -> bool:
    return "@" not in note and not note.startswith("Page Ref") and (len(note.split()) <= 4 or note.startswith("+"))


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
    """What is resisted, then a bonus such as "+3", or "immunity"."""
    parts = [part.strip() for detail in details for part in detail.split(",")]
    grades = [f"+{found[1]}" if found[1] else "immunity" for part in parts if (found := _GRADE.search(part))]
    if level and not grades:
        grades.append(f"+{level}")
    what = [_GRADE.sub("", part).strip() for part in parts]
    kinds = {fold(kind): kind for part in what if not _RARITY.fullmatch(part) and (kind := part.removeprefix("to "))}
    return [*kinds.values(), *grades[:1]]


def _level_in(name: str, details: list[str], level: int | None) -> int | None:
    """A level that stands in brackets. Limbs are counted beyond the usual two, so "4 Legs" is level 2."""
    for part in details:
        if name.startswith("Extra") and (limbs := _LIMBS.search(part.lower())):
            return max(1, (_COUNTS.get(limbs[1]) or int(limbs[1])) - 2)
        if name == "Radiation Tolerance" and (factor := re.search(r"\d[\d,]{0,4}", part)):
            return int(factor[0].replace(",", ""))
        if level is None and re.fullmatch(r"[+-]?\d{1,4}", part):
            details.remove(part)
            return int(part)
    return level
