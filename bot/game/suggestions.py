"""Autocomplete. It offers only what the caller may know of."""

import re
from collections.abc import Mapping, Sequence

from bot.game.actions.perform import split_name
from bot.game.origin import Origin
from bot.game.roster import NPCS, PARTY, Roster
from bot.game.table import Table
from bot.rules.procedure import Reach
from bot.rules.scene import Scene
from bot.rules.text import clean, completions

_MODIFIERS = re.compile(r" ?(?:[+-] ?\d|//| vs\b)")
_MOST_SUBJECTS = 8


def characters(table: Table, origin: Origin, reach: Reach, typed: str, *, several: bool) -> list[str]:
    """One name or, with `several`, the next after any that are already typed."""
    roster = Roster(table, origin)
    within = roster.within(reach)
    names = [who.name for who in within]
    if not several:
        return completions(typed, dict.fromkeys(names))
    if roster.is_gm or reach is Reach.ANYONE:
        npcs = [who for who in within if who.state.npc]
        names = [PARTY, *names, *(who.group for who in npcs if who.group), *([NPCS] if npcs else [])]
    before, comma, last = clean(typed).rpartition(",")
    return [f"{before}{comma} {name}".strip() for name in completions(last, dict.fromkeys(names))]


def values(
    table: Table,
    origin: Origin,
    command: str,
    option: str,
    typed: str,
    who: str | None,
    recent: Mapping[int, Sequence[str]],
) -> list[str]:
    """What the command's procedure suggests. In `what`, a leading name and trailing modifiers are kept.

    `recent` is what each character has rolled lately.
    """
    procedure = table.ruleset.commands.get(command)
    roster = Roster(table, origin)
    if procedure is None or (procedure.reach is Reach.NOBODY and not roster.is_gm):
        return []
    typed, prefix, suffix = clean(typed), "", ""
    if option == "what":
        name, rest = split_name(roster, typed)
        if name:
            who, prefix, typed = name, f"{name}: ", rest
        if found := _MODIFIERS.search(typed):
            typed, suffix = typed[: found.start()], typed[found.start() :]
    first = (who or "").partition(",")[0]
    named = (roster.group(first) or roster.find(first)) if first.strip() else [roster.active(), *roster.party()]
    subjects = [each for each in named if each and roster.controls(each)]
    # A GM often types `who` last, so is offered what fits any of the party.
    subjects = subjects[: _MOST_SUBJECTS if roster.is_gm else 1]
    scene = Scene(table.ruleset, table.world, table.characters, bytes)
    scene.caller = roster
    names = procedure.suggest(option, scene, subjects[0] if subjects else None)
    if len(subjects) > 1:
        others = (name for each in subjects[1:] for name in procedure.suggest(option, scene, each))
        names = dict.fromkeys((*names, *others))
    if subjects and option == "what" and subjects[0].state.saved_rolls and procedure.is_roll:
        names = [*subjects[0].state.saved_rolls, *names]
    lately = recent.get(subjects[0].id, ()) if subjects else ()
    return [f"{prefix}{name}{suffix}" for name in completions(typed, names, lately)]
