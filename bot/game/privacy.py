"""What is stored about a user, erasing it, and deleting closed tables. These reach across tables, as no action does."""

from bot.game.engine import Engine
from bot.game.origin import Origin
from bot.game.records import decode_seat
from bot.game.removal import remove_user
from bot.game.routing import Answer
from bot.game.table import Table
from bot.game.workload import Share
from bot.render.controls import Button
from bot.render.escape import escape
from bot.render.mentions import commands_in
from bot.render.message import Message, cut, fits
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, MINUTE
from bot.rules.text import listed
from bot.store import erasure
from bot.store.changes import NOBODY, Changes
from bot.store.files import BACKUPS_KEPT

BUTTON = "erase:"
"""The button is not stored, so that looking adds nothing to what is kept. It erases only whoever presses it."""
_BUTTON_SECONDS = 15 * MINUTE
_INTRO = (
    "**What Ordeal keeps about you**\n"
    "Your Discord id, your characters, and the commands that you used at a table. It reads no messages."
)
_WARNING = (
    "-# Erasing can't be undone, so /character export or /table export first. It removes your characters, your part"
    " of each log, and any table of yours that is closed or that nobody else has played at. Your other tables wait"
    " for a server admin to name a GM. Messages already sent stay on Discord."
)


async def show(engine: Engine, origin: Origin) -> Answer:
    user, lines = origin.user_id or NOBODY, []
    for stored, names, is_logged in await erasure.footprints(engine.store.database, user):
        seat = decode_seat(stored)
        role, log = "you are its GM" if user in seat.gms else "", "your commands are logged" if is_logged else ""
        if facts := list(filter(None, (role, listed(map(escape, names)), log))):
            lines.append(f"• {escape(seat.name)}{'' if seat.closed_at is None else ' (closed)'}: {' · '.join(facts)}")
    text = "\n".join([_INTRO, *(lines or ["You have no table, character or log entry."])])
    whole = f"{text}\n{_WARNING}"
    button = Button(f"{BUTTON}{origin.real_time}", "Erase all my data for good")
    tappable = [] if commands_in(text) else commands_in(_WARNING)
    shown = whole if fits(whole) else cut(text, f"… and more.\n{_WARNING}")
    return Answer(Message(shown, [button], tappable=tappable), private=True)


async def confirm(engine: Engine, origin: Origin, button_id: str) -> Answer:
    if origin.real_time - int(button_id.removeprefix(BUTTON)) > _BUTTON_SECONDS:
        raise Refusal("That button has expired, so nothing was erased. Use /privacy again.")
    await erase(engine, origin.user_id or NOBODY)
    text = f"Your data is erased. The automatic backups that hold it are replaced within {BACKUPS_KEPT} days."
    return Answer(Message(text), private=True)


async def erase(engine: Engine, user: int) -> None:
    """A table lists the user until its part is done, so an erasure that is cut short can simply be made again."""
    with engine.share_of(user) as share:
        for table_id in await erasure.tables_naming(engine.store.database, user):
            if table := await engine.tables.by_id(table_id):
                await _erase_at(engine, table, user, share)
    await erasure.forget_user(engine.store, user)


async def _erase_at(engine: Engine, table: Table, user: int, share: Share) -> None:
    async with table.lock:
        alone = await engine.store.members(table.id) == [user]
        if table.seat.gms == (user,) and (alone or table.seat.closed_at is not None):
            await _delete(engine, table)
        else:
            await remove_user(engine, table, user, share)


async def delete_expired_tables(engine: Engine, now: int) -> None:
    """And the characters that were deleted as long ago."""
    await erasure.drop_deleted_before(engine.store.database, now - limits.KEPT_DAYS * DAY)
    # The extra minute is for a last /table reopen that is still under way.
    for table_id in await erasure.closed_before(engine.store.database, now - limits.KEPT_DAYS * DAY - MINUTE):
        await erasure.delete_table(engine.store, table_id)


async def _delete(engine: Engine, table: Table) -> None:
    # First past reopening, so that the daily sweep finishes the job if this does not.
    table.seat.closed_at, table.seat.gm_id = 0, NOBODY
    await engine.save(table, Changes(table.id))
    await erasure.delete_table(engine.store, table.id)
