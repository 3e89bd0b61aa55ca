"""Ordeal's own character export."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from bot.formats.exports import upgrade_character
from bot.formats.versions import FORMAT
from bot.rules.alien.stats import SUPPLIES
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.gurps.fatigue.reserve import RESERVE
from bot.rules.gurps.stats import laden_stats
from bot.rules.items import Item, carried_weight
from bot.rules.sheet import Sheet
from bot.rules.text import fold
from bot.sheets import alien_text, gurps_text
from bot.sheets.draft import Draft
from bot.sheets.loose import text_of
from bot.sheets.reading import Ailment, Course, Reading
from bot.sheets.statblock import NOTE_GAPS

SOURCE = "Ordeal export"
_BYTES = 1_000_000
_KNOWN = {"gurps": set(gurps_text.KEYS.values()), "alien": {*alien_text.KEYS.values()} - {*alien_text.LIVE}}


class Level(Struct, omit_defaults=True):
    current: int
    max: int | None = None


class Export(Struct, kw_only=True):
    """The keys down to `conditions` are for people and other programs, and an edit to them is honoured."""

    format: int
    name: str
    game: str
    attributes: dict[str, int | float]
    pools: dict[str, Level] = {}
    skills: dict[str, int] = {}
    items: dict[str, int | float] | None = None
    conditions: list[Ailment] = []
    sheet: Sheet | None = None
    """The traits, attacks and armour, and which attributes were given rather than derived."""
    course: Course = Course()


def read(document: dict[str, Any]) -> Reading:
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal("That character was exported by a newer Ordeal. Ask the bot's host to update it.")
    if "attributes" not in document and ("characters" in document or "world" in document):
        raise Refusal("That is an export of a whole table. Use /table import for it.")
    try:
        upgrade_character(document)
    except (LookupError, TypeError, AttributeError):
        raise Refusal("That export is broken. Export the character again.") from None
    export = msgspec.convert(document, Export)
    ruleset = RULESETS.get(export.game)
    if ruleset is None:
        raise Refusal(f"That export is for a game that I don't know, “{text_of(export.game)}”.")
    if len(msgspec.json.encode((export.sheet, export.skills, export.items, export.conditions, export.course))) > _BYTES:
        raise Refusal(f"That export is past the limit of {_BYTES // 1000} KB for one character.")
    draft = Draft.of(export.sheet or Sheet(""), export.game, SOURCE)
    draft.name, draft.skills = export.name, export.skills
    draft.items, draft.npc = _items(export), draft.creature is not None
    derived = laden_attributes(export.game, draft.sheet(), export.course.items) if export.sheet else {}
    maxima = {key: pool.max for key, pool in export.pools.items() if pool.max is not None and key != RESERVE}
    for key, value in (*export.attributes.items(), *maxima.items()):
        if key not in _KNOWN[export.game]:
            draft.unread.append(f"The attribute “{text_of(key)}”")
        elif derived.get(key) != value:
            draft.attributes[key] = value
            if key in ("load", "encumbrance"):
                draft.listed_weight = carried_weight(draft.items)
    live = {*ruleset.pool_labels, *(alien_text.LIVE if export.game == "alien" else ())}
    draft.pools = {key: pool.current for key, pool in export.pools.items() if key in live}
    # A supply stands among the pools and the items, and whichever has been edited counts.
    for item in export.course.items:
        if (key := fold(item.name)) in SUPPLIES and draft.pools.get(key) == item.quantity:
            del draft.pools[key]
    if reserve := export.pools.get(RESERVE):
        draft.reserve = reserve.current
    draft.conditions = export.conditions
    if export.sheet is None:
        NOTE_GAPS[export.game](draft)
    return msgspec.structs.replace(draft.finish(), course=export.course)


def laden_attributes(game: str, sheet: Sheet, items: list[Item]) -> Mapping[str, int | float]:
    """Every attribute, with the load and encumbrance that these items come to."""
    return laden_stats(sheet, items) if game == "gurps" else RULESETS[game].attributes(sheet)


def _items(export: Export) -> list[Item]:
    if export.items is None:
        return export.course.items
    details = {item.name: item for item in export.course.items}
    return [
        msgspec.structs.replace(details.get(name) or Item(name), quantity=quantity)
        for name, quantity in export.items.items()
    ]
