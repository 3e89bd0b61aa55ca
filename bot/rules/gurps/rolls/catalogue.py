"""Common skills: the attribute behind each, and what it defaults to (B174-B228)."""

from functools import lru_cache

from msgspec import Struct

from bot.rules.text import fold


class Common(Struct, frozen=True):
    name: str
    attribute: str
    defaults: tuple[tuple[str, int], ...]
    """Each is a folded attribute or skill, and the penalty from it."""
    technological: bool


# Skills that share an attribute and its default penalty; 0 is for those with none. A star marks a technological one.
_GROUPS = {
    ("dx", -4): "Beam Weapons*, Crossbow, Gunner*, Guns*, Knife, Knot-Tying, Sewing*, Shield,"
    " Thrown Weapon, Bicycling, Liquid Projector*, Innate Attack",
    ("dx", -5): "Axe/Mace, Battlesuit*, Boating*, Bow, Broadsword, Climbing, Cloak, Dancing, Driving*, Filch,"
    " Free Fall, Main-Gauche, NBC Suit*, Polearm, Rapier, Riding, Saber, Shortsword, Smallsword, Spear, Staff,"
    " Stealth, Two-Handed Axe/Mace, Two-Handed Sword, Vacc Suit*, Whip",
    ("dx", -6): "Acrobatics, Escape, Flail, Pickpocket, Sling",
    ("dx", -3): "Throwing",
    ("dx", 0): "Boxing, Brawling, Fast-Draw, Forced Entry, Judo, Jumping, Karate, Piloting*, Sleight of Hand,"
    " Sumo Wrestling, Wrestling",
    ("iq", -4): "Area Knowledge, Camouflage, Carpentry, Computer Operation*, Current Affairs*, First Aid*, Gardening,"
    " Gesture, Housekeeping, Panhandling, Savoir-Faire, Seamanship*, Spacer*",
    ("iq", -5): "Acting, Administration, Animal Handling, Architecture*, Armoury*, Cartography*, Cooking, Criminology*,"
    " Disguise*, Electrician*, Electronics Operation*, Electronics Repair*, Explosives*, Farming*, Fast-Talk,"
    " Gambling, Heraldry, Holdout, Interrogation, Leadership, Lockpicking*, Machinist*, Mechanic*, Merchant,"
    " Meteorology*, Navigation*, Occultism, Performance, Photography*, Politics, Prospecting*, Public Speaking,"
    " Research*, Scuba*, Shadowing, Smith*, Smuggling, Soldier*, Streetwise, Teaching, Traps*, Weather Sense, Writing",
    ("iq", -6): "Accounting, Anthropology, Archaeology, Astronomy*, Biology*, Chemistry*, Diagnosis*, Diplomacy,"
    " Economics, Forensics*, Forgery*, Geography*, Geology*, History, Intelligence Analysis*, Law, Literature,"
    " Mathematics*, Naturalist, Pharmacy*, Philosophy, Physics*, Physiology*, Poisons*, Psychology, Sociology,"
    " Strategy, Tactics, Theology",
    ("iq", -7): "Physician*",
    ("iq", 0): "Computer Hacking*, Engineer*, Hypnotism, Surgery*, Veterinary*",
    ("ht", -4): "Carousing, Singing, Swimming",
    ("ht", -5): "Hiking, Running",
    ("ht", -6): "Skating, Skiing",
    ("ht", -3): "Sex Appeal",
    ("ht", 0): "Breath Control, Lifting",
    ("per", -4): "Fishing, Scrounging",
    ("per", -5): "Observation, Search, Survival, Tracking, Urban Survival",
    ("per", -6): "Detect Lies, Esoteric Medicine",
    ("per", -10): "Lip Reading",
    ("per", 0): "Body Language",
    ("will", -5): "Intimidation",
    ("will", -6): "Meditation",
}
_OTHER_DEFAULTS = {
    "Body Language": {"detect lies": -4, "psychology": -4},
    "Broadsword": {"shortsword": -2, "two handed sword": -4},
    "Detect Lies": {"body language": -4, "psychology": -4},
    "Diagnosis": {"first aid": -8, "physician": -4, "veterinary": -5},
    "First Aid": {"esoteric medicine": 0, "physician": 0, "veterinary": -4},
    "Free Fall": {"ht": -5},
    "Intimidation": {"acting": -3},
    "Physician": {"first aid": -11, "veterinary": -5},
    "Piloting": {"iq": -6},
    "Poisons": {"chemistry": -5, "pharmacy": -3, "physician": -3},
    "Shortsword": {"broadsword": -2, "knife": -4},
    "Sleight of Hand": {"filch": -5},
    "Stealth": {"iq": -5},
    "Surgery": {"first aid": -12, "physician": -5, "physiology": -8, "veterinary": -5},
    "Survival": {"naturalist": -3},
    "Tracking": {"naturalist": -5},
    "Veterinary": {"animal handling": -6, "physician": -5, "surgery": -5},
}


def _common(written: str, attribute: str, penalty: int) -> Common:
    name = written.removesuffix("*")
    defaults = ({attribute: penalty} if penalty else {}) | _OTHER_DEFAULTS.get(name, {})
    return Common(name, attribute, tuple(defaults.items()), written != name)


CATALOGUE = {
    fold(written): _common(written, *group) for group, names in _GROUPS.items() for written in names.split(", ")
}


@lru_cache(maxsize=4096)
def family(name: str) -> str:
    """A skill's folded name without its specialisation or tech level."""
    return fold(name.partition("(")[0].partition("/TL")[0])
