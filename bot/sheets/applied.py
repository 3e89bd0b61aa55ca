"""The traits that each game's rules act on. A sheet keeps its other traits, which have no effect."""

from functools import lru_cache

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from bot.rules.sheet import Sheet, Trait
from bot.rules.text import fold
from bot.sheets.traits import TOLERANCES

_NAMES = {
    "gurps": """360° Vision, Acute Hearing, Acute Taste and Smell, Acute Touch, Acute Vision, Alcohol Intolerance,
        Alcohol Tolerance, Ambidexterity, Amphibious, Aquatic, Bad Sight, Blindness, Breath-Holding, Catfall,
        Charisma, Combat Paralysis, Combat Reflexes, Cowardice, Crippling Shyness, Danger Sense, Daredevil,
        Dark Vision, Deafness, Discriminatory Hearing, Discriminatory Smell, Discriminatory Taste, Doesn't Breathe,
        Doesn't Eat or Drink, Doesn't Sleep, Double-Jointed, Easy to Kill, Electrical, Empathy, Enhanced Block,
        Enhanced Dodge, Enhanced Move, Enhanced Parry, Extended Lifespan, Extra Arms, Extra Attack, Extra Legs,
        Extra Sleep, Fat, Fearfulness, Fearlessness, Female, Filter Lungs, Fit, Flexibility, G-Experience,
        Hard of Hearing, Hard to Kill, Hard to Subdue, Hemophilia, Heteronomy, High Pain Threshold, Higher Purpose,
        Hyperspectral Vision, Improved G-Tolerance, Indomitable, Injury Tolerance, Killjoy, Less Sleep, Lifting ST,
        Longevity, Low Pain Threshold, Machine, Magery, Magic Resistance, Mild Shyness, Motion Sickness, Night Vision,
        No Sense of Smell/Taste, One Eye, Overweight, Parabolic Hearing, Perfect Balance, Peripheral Vision,
        Power Investiture, Pressure Support, Radiation Tolerance, Rapid Healing, Recovery, Regeneration, Resistant,
        Ritual Magery, Sealed, Severe Shyness, Short Lifespan, Shyness, Slave Mentality, Slow Healing, Space Sickness,
        Striking ST, Super Jump, Susceptible, Temperature Tolerance, Trained by a Master, Unaging, Unfazeable, Unfit,
        Vacuum Support, Very Fat, Very Fit, Very Rapid Healing, Very Unfit, Weapon Master, Xenophilia""",
    "alien": """Analysis, Authority, Banter, Beneath Notice, Bodyguard, Breakthrough, Calm Breather, Calming Presence,
        Compassion, Counselor, Cunning, Dodge, EVA Specialist, Fast Reflexes, Field Commander, Field Surgeon,
        Flyweight, Full Throttle, Hard Hitter, Hothead, Influence, Inquisitive, Killer, Light Eater,
        Like the Back of Your Hand, Machinegunner, Menacing, Merciless, Nerves of Steel, Nimble, Overkill, Pack Mule,
        Past the Limit, Personal Safety, Pull Rank, Quick Draw, Rapid Fire, Rapid Reload, Reckless, Resilient,
        Second Wind, Spaceship Gunner, Spaceship Mechanic, Stealthy, Stoic, Subdue, Synthetic, Take Control,
        The Long Haul, Tough, True Grit, Watchful, Weapon Specialist, Zero-G Training""",
}
APPLIED = {game: {fold(name): name.strip() for name in names.split(",")} for game, names in _NAMES.items()}
KINDS = {
    "Injury Tolerance": (*TOLERANCES, "damage reduction"),
    "Bad Sight": ("nearsighted",),
    "Enhanced Move": ("ground", "water"),
}
"""The traits of which only some kinds are applied."""
_IN_FORCE_AT_0 = ("Magery", "Power Investiture", "Ritual Magery")
_ONE_SLIP_IN_A_LONG_NAME = 93


def applied(sheet: Sheet, game: str) -> list[Trait]:
    """The sheet's traits that have an effect, each with only the kinds of it that do."""
    return [found for trait in sheet.traits if (found := _in_force(trait, game))]


def unapplied(sheet: Sheet, game: str) -> list[Trait]:
    return [trait for trait in sheet.traits if not _in_force(trait, game)]


def _in_force(trait: Trait, game: str) -> Trait | None:
    if trait.control:
        return trait
    if not (trait.level or trait.name in _IN_FORCE_AT_0) or fold(trait.name) not in APPLIED[game]:
        return None
    if (kinds := KINDS.get(trait.name)) is None:
        return trait
    details = [part for part in trait.detail.split("; ") if any(kind in fold(part) for kind in kinds)]
    return replace(trait, detail="; ".join(details)) if details else None


@lru_cache(maxsize=1024)
def known_spelling(typed: str, game: str) -> str | None:
    """The applied trait that a typed name means, so that a slip of the thumb does not switch it off."""
    near = process.extractOne(
        fold(typed), list(APPLIED[game]), scorer=fuzz.ratio, score_cutoff=_ONE_SLIP_IN_A_LONG_NAME
    )
    return APPLIED[game][near[0]] if near else None
