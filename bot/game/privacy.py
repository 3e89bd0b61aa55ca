"""What is stored about a user, erasing it, and deleting closed tables. These reach across tables, as no action does."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence

from msgspec import structs

from bot.game.actions.tables import REOPEN_DAYS
from bot.game.engine import Engine
from bot.game.origin import Origin
from bot.game.records import decode_entry, decode_step, encode
from bot.game.routing import Answer, encode_message
from bot.game.table import NO_TABLE, Table
from bot.render.escape import escape
from bot.render.message import Button, Message, cut, fits
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Event, Heading, Note, Recalled, TimePassed
from bot.rules.gametime import DAY, MINUTE
from bot.rules.text import listed
from bot.store import erasure
from bot.store.changes import NOBODY, Changes, Letter
from bot.store.files import BACKUPS_KEPT
from bot.store.store import LogRow, Store

BUTTON = "erase:"
"""The button is not stored, so that looking adds nothing to what is kept. It erases only whoever presses it."""
_BUTTON_SECONDS = 15 * MINUTE
_PAGE = 1000
_INTRO = (
    "**What Ordeal keeps about you**\n"
    "Your Discord id, your characters, and the commands that you used at a table. It reads no messages."
)
_WARNING = (
    "-# Erasing can't be undone, so /character export or /table export first. It removes your characters, your part"
    " of each log, and any table of yours that is closed or that nobody else has played at. Your other tables wait"
    " for a server admin to name a GM. Messages already sent stay on Discord."
)


def _characters_of(table: Table, user: int) -> list[Character]:
    return [who for who in table.characters.values() if who.state.owner == user and not who.state.npc]


async def _tables_naming(engine: Engine, user: int) -> AsyncIterator[Table]:
    for table_id in await erasure.tables_naming(engine.store.database, user):
        if table := await engine.tables.by_id(table_id):
            yield table


async def show(engine: Engine, origin: Origin) -> Answer:
    user, lines = origin.user_id or NOBODY, []
    async for table in _tables_naming(engine, user):
        names = listed(escape(who.name) for who in _characters_of(table, user))
        calls = await erasure.calls_logged(engine.store.database, table.id, user)
        facts = ["you are its GM" * (table.seat.gm_id == user), names, f"log entries: {calls:,}" * bool(calls)]
        if any(facts):
            closed = " (closed)" * (table.seat.closed_at is not None)
            lines.append(f"• {escape(table.seat.name)}{closed}: {' · '.join(filter(None, facts))}")
    text = "\n".join([_INTRO, *(lines or ["You have no table, character or log entry."])])
    whole = f"{text}\n{_WARNING}"
    button = Button(f"{BUTTON}{origin.real_time}", "Erase all my data for good")
    return Answer(Message(whole if fits(whole) else cut(text, f"… and more.\n{_WARNING}"), [button]), private=True)


async def confirm(engine: Engine, origin: Origin, button_id: str) -> Answer:
    if origin.real_time - int(button_id.removeprefix(BUTTON)) > _BUTTON_SECONDS:
        raise Refusal("That button has expired, so nothing was erased. Use /privacy again.")
    await erase(engine, origin.user_id or NOBODY)
    text = f"Your data is erased. The automatic backups that hold it are replaced within {BACKUPS_KEPT} days."
    return Answer(Message(text), private=True)


async def erase(engine: Engine, user: int) -> None:
    """A table lists the user until its part is done, so an erasure that is cut short can simply be made again."""
    async for table in _tables_naming(engine, user):
        async with table.lock:
            alone = await engine.store.members(table.id) == [user]
            if table.seat.gm_id == user and (alone or table.seat.closed_at is not None):
                await _delete(engine, table)
            else:
                await _remove_from(engine, table, user)
    loose = Changes(NO_TABLE)
    erasure.forget_member(loose, user, (), ())
    await engine.store.commit(loose)
    await erasure.forget_user(engine.store.database, user)


async def delete_expired_tables(engine: Engine, now: int) -> None:
    # The extra minute is for a last /table reopen that is still under way.
    for table_id in await erasure.closed_before(engine.store.database, now - REOPEN_DAYS * DAY - MINUTE):
        await erasure.delete_table(engine.store.database, table_id)


async def _delete(engine: Engine, table: Table) -> None:
    # First past reopening, so that the daily sweep finishes the job if this does not.
    table.seat.closed_at, table.seat.gm_id = 0, NOBODY
    await engine.save(table, Changes(table.id))
    await erasure.delete_table(engine.store.database, table.id)


async def _remove_from(engine: Engine, table: Table, user: int) -> None:
    store, seat, changes = engine.store, table.seat, Changes(table.id)
    own = _characters_of(table, user)
    ids = [who.id for who in own]
    await _scrub_log(store, table, user, own)
    steps = await erasure.undo_steps(store.database, table.id)
    # Undo goes back in order, so the steps before the last one that could bring anything back go too.
    last = max((number for number, step in steps if _step_names(step, user, ids)), default=0)
    for number, _ in steps:
        if number <= last:
            changes.drop_step(number)
    erasure.forget_member(changes, user, ids, [(who.name, escape(who.name)) for who in own])
    news = ["A player has erased their data, and their characters have left the table."] if own else []
    for number in ids:
        del table.characters[number]
    for who in table.characters.values():
        who.state.owner = None if who.state.owner == user else who.state.owner
        who.state.borrower = None if who.state.borrower == user else who.state.borrower
    table.world.active = {
        key: number for key, number in table.world.active.items() if key != user and number not in ids
    }
    if seat.gm_id == user:
        seat.gm_id, seat.schedule = NOBODY, None
        news.append("This table's GM has erased their data. A server admin can name a new GM with /table gm.")
    if news and seat.closed_at is None:
        notice = encode_message(Message("\n".join(news)))
        changes.post(Letter(store.serial(), table.id, seat.channel_id, False, True, notice))
    await engine.save(table, changes)
    while table.undo_steps and table.undo_steps[0] <= last:
        table.undo_steps.popleft()


def _step_names(encoded: bytes, user: int, characters: Sequence[int]) -> bool:
    step = decode_step(encoded)
    return str(user).encode() in encoded or any(number in step.states or number in step.sheets for number in characters)


async def _scrub_log(store: Store, table: Table, user: int, characters: Sequence[Character]) -> None:
    last = table.last_entry
    while rows := await store.log(table.id, last, _PAGE):
        changes, last = Changes(table.id), rows[-1].number - 1
        for row in await asyncio.to_thread(_scrubbed, rows, user, characters):
            erasure.rewrite_entry(changes, row)
        await store.commit(changes)


def _scrubbed(rows: Sequence[LogRow], user: int, characters: Sequence[Character]) -> list[LogRow]:
    """The entries that change. Each keeps its number, and what it says of other people's characters."""
    ids = {who.id for who in characters}
    names = [re.compile(rf"(?<!\w){re.escape(who.name)}(?!\w)") for who in characters]

    def stays(event: Event, theirs: bool) -> bool:
        if isinstance(event, Note) and event.user == user:
            return False
        if event.who is None:
            # Such as a fight's turn order.
            if isinstance(event, Note | Heading) and any(name.search(event.text) for name in names):
                return False
            return not theirs or isinstance(event, TimePassed)
        return event.who.owner != user and event.who.id not in ids

    changed = []
    for row in rows:
        entry, theirs = decode_entry(row.entry), row.user_id == user
        # The notice of an undo quotes another entry, and does not say whose.
        quotes = any(isinstance(event, Recalled) for event in entry.events)
        events = [] if quotes else [event for event in entry.events if stays(event, theirs)]
        if theirs or len(events) < len(entry.events) or str(user) in entry.typed:
            kept = structs.replace(entry, typed=entry.typed if quotes and not theirs else "(erased)", events=events)
            changed.append(LogRow(row.number, None if theirs else row.user_id, row.undone, encode(kept)))
    return changed
