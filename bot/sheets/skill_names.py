"""How skills are named on a sheet, and which names the rules know."""

import re
from functools import lru_cache

from bot.rules.gurps.rolls.catalogue import CATALOGUE, family
from bot.rules.text import clean

KNOWN_SKILLS = [common.name for common in CATALOGUE.values()]
_TECH_LEVEL = re.compile(r" ?/ ?TL(?: ?([\d+^]+))?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def split_tech_level(name: str) -> tuple[str, str]:
    """Guns/TL8 (Rifle) gives Guns (Rifle) and 8."""
    found = _TECH_LEVEL.search(name)
    return clean(_TECH_LEVEL.sub("", name)), (found[1] or "") if found else ""


def marked(name: str, mark: str) -> str:
    """A name with a mark, such as "/TL8", before its specialisation."""
    head, bracket, speciality = name.partition(" (")
    return f"{head}{mark}{bracket}{speciality}"


def is_known_skill(name: str) -> bool:
    return family(name) in CATALOGUE
