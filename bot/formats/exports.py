"""Upgrades for the two kinds of exported file."""

from collections.abc import Iterable
from copy import deepcopy

from bot.formats.upgrade import Document, OldTable, Upgrade
from bot.formats.versions import FORMAT, upgrades_from


def upgrade_table(version: int, world: Document, characters: Iterable[Document]) -> list[Upgrade]:
    """Upgrade all but the log, and return the steps that each of its entries must go through."""
    steps = []
    for kind in upgrades_from(version):
        names = {each["id"]: each["sheet"]["name"] for each in characters}
        step = kind(OldTable(world["game"], names, {each["id"]: deepcopy(each["state"][1]) for each in characters}))
        step.world(world)
        for each in characters:
            step.sheet(each["sheet"])
            step.character(each["id"], *each["state"])
        steps.append(step)
    return steps


def upgrade_character(export: Document) -> None:
    for kind in upgrades_from(export["format"]):
        step, course = kind(OldTable(export["game"])), export.setdefault("course", {})
        if export.get("sheet"):
            step.sheet(export["sheet"])
        shown = [each["state"] for each in export.get("conditions", ()) if each.get("state")]
        conditions = [*shown, *course.get("bookkeeping", ())]
        step.character(0, course, conditions)
        course["bookkeeping"] = [each for each in conditions if not any(each is other for other in shown)]
    export["format"] = FORMAT
