"""Takes one user out of a table that others go on playing. Everything here goes by ids."""

import re
from collections.abc import Sequence, Set
from functools import partial

from msgspec import structs

from bot.game.engine import Engine
from bot.game.records import Entry, Step, decode_entry, decode_step, encode_entry, encode_step
from bot.game.table import Table
from bot.game.workload import CROWD, Share, is_long
from bot.render.controls import Button
from bot.render.message import encode_message, own_words
from bot.rules.character import State
from bot.rules.events import AnyEvent, Note, Recalled, TimePassed, named_ids
from bot.rules.snapshot import decode_state, decode_world, encode
from bot.rules.world import World
from bot.store import erasure
from bot.store.changes import Changes, Letter
from bot.store.store import LogRow

_ERASED = "(erased)"


def _owns(user: int, state: State) -> bool:
    return state.owner == user and not state.npc


async def remove_user(engine: Engine, table: Table, user: int, share: Share) -> None:
    store, seat, changes, last = engine.store, table.seat, Changes(table.id), Changes(table.id)
    own = [who.id for who in table.characters.values() if _owns(user, who.state)]
    ids = {*own, *await _scrub_deleted(engine, table, user, changes)}
    async for rows in store.log_pages(table.id, table.last_entry):
        page = Changes(table.id)
        for row in await share.run(partial(_scrubbed, rows, user, ids), heavy=is_long(rows, table.last_entry)):
            erasure.rewrite_entry(page, row)
        await store.commit(page)
    for number in (*table.steps.done, *table.steps.undone):
        step = decode_step(await store.undo_step(table.id, number))
        await share.run(partial(_scrub_step, table, step, user, ids), heavy=len(step.states) > CROWD)
        erasure.rewrite_step(changes, number, encode_step(step))
    erasure.forget_member(changes, user, ids)
    for number in own:
        del table.characters[number]
    for number in ids:
        last.forget_deleted(number)
    for who in table.characters.values():
        _disown(who.state, user)
    _forget_choices(table.world, user, ids)
    news = ["A player has erased their data, and their characters have left the table."] if own else []
    last_gm, seat.gms = seat.gms == (user,), (each for each in seat.gms if each != user)
    if last_gm:
        seat.schedule, seat.deadlines = None, {}
        news.append("This table's GM has erased their data. A server admin can name a new GM with /table gm.")
    if news and seat.closed_at is None:
        notice = encode_message(own_words("\n".join(news)))
        changes.post(Letter(store.serial(), table.id, seat.channel_id, False, True, notice))
    steps, number = structs.replace(table.steps, latest=b""), table.last_entry + 1
    if news:
        entry = Entry("someone erased their data", 0, table.world.now, seat.channel_id, [])
        changes.log(-store.serial(), number, None, encode_entry(entry))
        steps = steps.push(changes, number, Step(barrier="someone erasing their data"))
    # Kept messages hold names. A board is drawn afresh at the next change, and the rest are left as they are.
    boards = {key: each for key, each in table.kept.items() if each.board and each.buttons}
    boards = {key: structs.replace(each, text="", buttons=[Button("", "")]) for key, each in boards.items()}
    for key in table.kept:
        if key in boards:
            changes.save_kept(key, encode(boards[key]))
        else:
            changes.drop_kept(key)
    await engine.save(table, changes, last=last)
    table.kept = boards
    table.steps, table.last_entry = steps, table.last_entry + bool(news)


def _disown(state: State, user: int) -> None:
    state.owner = None if state.owner == user else state.owner
    state.borrower = None if state.borrower == user else state.borrower


def _forget_choices(world: World, user: int, ids: Set[int]) -> None:
    world.active = {key: number for key, number in world.active.items() if key != user and number not in ids}


async def _scrub_deleted(engine: Engine, table: Table, user: int, changes: Changes) -> list[int]:
    """Take the user off others' deleted characters, and return their own."""
    own = []
    for number, stored in await erasure.deleted_states(engine.store.database, table.id, user):
        state, conditions = decode_state(table.ruleset, stored)
        if _owns(user, state):
            own.append(number)
        else:
            _disown(state, user)
            erasure.rewrite_deleted(changes, number, state.owner, encode((state, conditions)))
    return own


def _scrub_step(table: Table, step: Step, user: int, ids: Set[int]) -> None:
    """The step still takes back what it did to everyone else."""
    if step.world is not None:
        world = decode_world(step.world)
        _forget_choices(world, user, ids)
        step.world = encode(world)
    step.sheets = {number: sheet for number, sheet in step.sheets.items() if number not in ids}
    step.states = {number: stored for number, stored in step.states.items() if number not in ids}
    for number, stored in step.states.items():
        if stored is not None:
            state, conditions = decode_state(table.ruleset, stored)
            _disown(state, user)
            step.states[number] = encode((state, conditions))


def _scrubbed(rows: Sequence[LogRow], user: int, ids: Set[int]) -> list[LogRow]:
    """The entries that change. Each keeps its number, and what it says of other people's characters."""
    changed = []
    for row in rows:
        entry, theirs = decode_entry(row.entry), row.user_id == user
        if any(isinstance(event, Recalled) for event in entry.events):
            # The notice of an undo quotes another entry, and does not say whose.
            kept = structs.replace(entry, typed=_ERASED if theirs else entry.typed, events=[])
        else:
            events = [_unnamed(event, user, ids) for event in entry.events if _stays(event, user, ids, theirs)]
            named = not {user, *ids}.isdisjoint({*entry.mentions, *named_ids(entry.events)})
            concerned = theirs or named or events != entry.events or str(user) in entry.typed
            kept = structs.replace(entry, typed=_ERASED, events=events, mentions=[]) if concerned else entry
        if kept != entry or theirs:
            changed.append(LogRow(row.number, None if theirs else row.user_id, row.undone, encode_entry(kept)))
    return changed


def _stays(event: AnyEvent, user: int, ids: Set[int], theirs: bool) -> bool:
    if isinstance(event, Note) and event.user == user:
        return False
    if event.who is None:
        return not theirs or isinstance(event, TimePassed)
    return event.who.owner != user and event.who.id not in ids


def _unnamed(event: AnyEvent, user: int, ids: Set[int]) -> AnyEvent:
    """An event about another, with "someone" for each of the user's characters that it mentions."""
    gone = [each for each in event.mentions if each.id in ids or each.owner == user]
    if not gone:
        return event
    names = re.compile(rf"(?<!\w)(?:{'|'.join(re.escape(each.name) for each in gone)})(?!\w)")
    words = {key: names.sub("someone", value) for key, value in structs.asdict(event).items() if isinstance(value, str)}
    return structs.replace(event, mentions=tuple(each for each in event.mentions if each not in gone), **words)
