"""What a stat line says of a spell after its level: cost 4, upkeep 2, time 3 s, lasts 1 min, resisted by HT."""

import re

from msgspec.structs import replace

from bot.rules.spells import Spell, read_classes
from bot.sheets.draft import SPELL_TEXT

EXAMPLE = "Sleep 16 (cost 4, upkeep 2, time 3 s, lasts 1 min, resisted by HT)"
_LABELS = {
    "cost": "casting cost|base cost|energy cost|costs?|energy",
    "upkeep": "upkeep|maintenance(?: cost)?|maintain",
    "time": "casting time|time to cast|cast time|time|takes",
    "duration": "duration|lasts",
    "resisted": "resisted by|resisted|resistance|resist|vs\\.?",
    "classes": "class",
    "college": "college",
}
_LABELLED = re.compile(
    "|".join(rf"(?:{labels})(?:: ?| )(?P<{field}>.+)" for field, labels in _LABELS.items()), re.IGNORECASE
)
_FIGURE_FIRST = re.compile(
    r"(?P<upkeep>\d+|same|half)(?: FP)? to maintain|(?P<cost>\d[\d /-]*?)(?: (?:FP|energy)(?: to cast)?| to cast)"
    r"|(?P<duration>instant|permanent)|R-(?P<resisted>.+)",
    re.IGNORECASE,
)
_WITH_UPKEEP = re.compile(r"(.+)/((?:\d+|[SH]|same|half|-)#?)", re.IGNORECASE)


def spell_detail(text: str) -> tuple[str, str] | None:
    """The field of a Spell that an entry gives, and its text."""
    found = _LABELLED.fullmatch(text) or _FIGURE_FIRST.fullmatch(text)
    if found and found.lastgroup:
        return found.lastgroup, found[found.lastgroup][:SPELL_TEXT]
    return ("classes", text[:SPELL_TEXT]) if len(text) > 3 and read_classes(text) else None


def with_upkeep_apart(spell: Spell) -> Spell:
    """A cost of "4/2" gives the upkeep too, though an Area spell's "1/2" is a fraction."""
    both = _WITH_UPKEEP.fullmatch(spell.cost)
    is_fraction = "area" in spell.classes.lower() and re.fullmatch(r"1/(?!1\b)\d+#?", spell.cost)
    return replace(spell, cost=both[1], upkeep=both[2]) if both and not (spell.upkeep or is_fraction) else spell
