"""The example under an error: the nearest line that would work, for this caller at this table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import msgspec
from msgspec import structs
from rapidfuzz import fuzz

from bot.examples import parse_line
from bot.game.action import Action, Aimed
from bot.game.actions.perform import Perform, split_name
from bot.game.call import Call
from bot.game.engine import Engine
from bot.game.origin import Origin
from bot.game.roster import GROUP_WORDS, Roster
from bot.game.table import Table
from bot.practice import PARTIES
from bot.render.escape import escape
from bot.rules.combat import are_foes
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.snapshot import decode_character, decode_world
from bot.rules.text import fold

Options = dict[str, Any]

_PRACTICE_NAME = re.compile("|".join(rf"\b{line.partition(':')[0]}\b" for party in PARTIES.values() for line in party))
_VEILING = ("show", "secret")
"""They stay as typed, so that an example never shows what the user meant to hide."""
_MOST_TRIED = 10
_WIDTH = 200
_CLEARLY_ALIKE = 60


def _copy_of(table: Table) -> Table:
    """As last committed, since another call may be changing it."""
    saved = table.saved
    copy = Table(table.id, structs.replace(table.seat, schedule=None), decode_world(saved.world))
    copy.characters = {
        number: decode_character(table.ruleset, number, saved.sheets[number], state)
        for number, state in saved.states.items()
    }
    copy.saved, copy.last_entry = saved, table.last_entry
    return copy


def _names(roster: Roster, typed: Options, *, hostile: bool) -> list[str]:
    """Whom the user meant, if they may act for them, and then whom else they know. For an attack, foes come first."""
    meant = roster.find(typed.get("who", "").partition(",")[0])[:1]
    known = sorted(roster.known(), key=lambda who: (not who.is_present, who.state.npc))
    own = [who for who in (*meant, roster.active(), *known) if who and roster.controls(who)]
    if hostile and own:
        known.sort(key=lambda who: (not who.is_present, not are_foes(own[0], who)))
    return list(dict.fromkeys(who.name for who in (*own[:1], *meant, *known)))


def _recast(example: str, names: Sequence[str], *, as_gm: bool) -> Options | None:
    """The options of an example with these characters in it, or None if it needs more of them."""
    options: Options = parse_line(example)[1]
    first, colon, rest = options.get("what", "").partition(": ")
    if colon and _PRACTICE_NAME.fullmatch(first):
        options |= {"what": rest, "who": first}
    if options.get("who") in GROUP_WORDS and not as_gm and names:
        options["who"] = names[0]
    roles = dict.fromkeys(_PRACTICE_NAME.findall(" ".join((options.get("who", ""), *options.values()))))
    if len(roles) > len(names):
        return None
    cast = dict(zip(roles, names, strict=False))
    return {key: _PRACTICE_NAME.sub(lambda found: cast[found[0]], value) for key, value in options.items()}


def _likest_first(typed: Options, examples: Sequence[str]) -> list[str]:
    """The first example is the command's own, and gives way only to one that is clearly like what was typed."""

    def words(options: Options) -> str:
        return fold(_PRACTICE_NAME.sub("", " ".join(str(value) for key, value in options.items() if key != "who")))

    likeness = {example: fuzz.ratio(words(typed), words(parse_line(example)[1])) for example in examples}
    return sorted(examples, key=lambda each: -max(likeness[each], _CLEARLY_ALIKE if each == examples[0] else 0))


def _candidates(typed: Options, examples: Sequence[str], roster: Roster, *, hostile: bool) -> Iterator[Options]:
    """The user's own line with as little as possible changed, and then an example whole."""
    names = _names(roster, typed, hostile=hostile)
    veiling = {key: typed[key] for key in _VEILING if key in typed}
    for example in _likest_first(typed, examples):
        sample = _recast(example, names, as_gm=roster.is_gm)
        # A healer is the caller's character, and the patient another.
        if sample and "by" in sample and "who" in sample and not roster.is_gm:
            sample |= {"by": sample["who"], "who": sample["by"]}
        if sample:
            sample = {key: value for key, value in sample.items() if key not in _VEILING}
            yield from (typed | {key: value} for key, value in sample.items() if key in typed)
            yield sample | veiling


def _line(command: str, options: Mapping[str, object]) -> str:
    return f"/{command}" + "".join(f" {key}: {value}" for key, value in options.items())


def _with_options(action: Action, table: Table, typed: Options, options: Options) -> Action:
    """Raises `LookupError` or `ValidationError` if the action has no place for them."""
    changed = {key: value for key, value in options.items() if value != typed.get(key)}
    if isinstance(action, Perform):
        given = {key: value for key, value in (action.options | changed).items() if key in options and key != "who"}
        procedure = msgspec.convert(given, table.ruleset.commands[action.command], strict=False)
        typed_options = {key: msgspec.to_builtins(getattr(procedure, key, value)) for key, value in given.items()}
        return structs.replace(action, options=typed_options, who=options.get("who"))
    fields = {field.name: field for field in structs.fields(action)}
    values = {key: msgspec.convert(value, fields[key].type, strict=False) for key, value in changed.items()}
    return structs.replace(action, **values, **{key: fields[key].default for key in typed.keys() - options.keys()})


async def _works(engine: Engine, table: Table, origin: Origin, action: Action) -> bool:
    with engine.share_of(origin.user_id) as share:
        call = Call(_copy_of(table), replace(origin), engine.store, share, lambda sides: (sides + 1) // 2)
        try:
            if action.gm_only:
                call.require_gm()
            await action.run(call)
        except Refusal:
            return False
    return True


async def working_example(
    engine: Engine, origin: Origin, failed: Action, command: str, typed: Options, examples: Mapping[str, Sequence[str]]
) -> str:
    """Each candidate is tried on a copy. If none works, the mistake is not in what was typed, and there is no example.

    `examples` are lines for the practice table, by game.
    """
    table = await engine.table_at(origin)
    if table is None or table.is_crowded:
        return ""
    if failed.irreversible or type(failed).prepare not in (Action.prepare, Aimed.prepare):
        return ""
    roster = Roster(table, origin)
    name, what = split_name(roster, typed.get("what", ""))
    meant = {**typed, "what": what, "who": name} if name else typed
    hostile = isinstance(failed, Perform) and table.ruleset.commands.get(failed.command, Procedure).hostile
    candidates = _candidates(meant, examples.get(table.world.game, ()), roster, hostile=hostile)
    lines = {_line(command, options): options for options in islice(candidates, 3 * _MOST_TRIED) if options != typed}
    # Nothing can be escaped between backticks.
    plain = [line for line in lines if len(line) <= _WIDTH and all(map(_is_plain, lines[line].values()))]
    for line in plain[:_MOST_TRIED]:
        try:
            action = _with_options(failed, table, typed, lines[line])
        except (LookupError, msgspec.ValidationError):
            continue
        if await _works(engine, table, origin, action):
            return line
    return ""


def _is_plain(value: object) -> bool:
    return escape(str(value)) == str(value)
