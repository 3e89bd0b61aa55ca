"""Ordeal's own character export."""

from typing import Any

import msgspec
from msgspec import Struct

from bot.formats.exports import upgrade_character
from bot.formats.versions import FORMAT
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.sheet import Sheet
from bot.sheets import alien_text, gurps_text
from bot.sheets.draft import Draft
from bot.sheets.loose import text_of
from bot.sheets.reading import Ailment, Course, Reading
from bot.sheets.statblock import NOTE_GAPS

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
    if len(msgspec.json.encode((export.sheet, export.skills, export.conditions, export.course))) > _BYTES:
        raise Refusal(f"That export is past the limit of {_BYTES // 1000} KB for one character.")
    draft = Draft.of(export.sheet or Sheet(""), export.game, "Ordeal export")
    draft.name, draft.skills = export.name, export.skills
    derived = ruleset.attributes(draft.sheet()) if export.sheet else {}
    maxima = {key: pool.max for key, pool in export.pools.items() if pool.max is not None}
    for key, value in (*export.attributes.items(), *maxima.items()):
        if key not in _KNOWN[export.game]:
            draft.unread.append(f"The attribute “{text_of(key)}”")
        elif derived.get(key) != value:
            draft.attributes[key] = value
    live = {*ruleset.pool_labels, *(alien_text.LIVE if export.game == "alien" else ())}
    draft.pools = {key: pool.current for key, pool in export.pools.items() if key in live}
    draft.conditions = export.conditions
    if export.sheet is None:
        NOTE_GAPS[export.game](draft)
    return msgspec.structs.replace(draft.finish(), course=export.course)
