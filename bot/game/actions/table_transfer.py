"""Moving a whole campaign: /table export and /table import."""

import re
from functools import partial
from typing import TYPE_CHECKING

from bot.game import table_file
from bot.game.action import Action, Question
from bot.game.actions.clock import offer_resume
from bot.game.actions.closing import closed_tables, kept_table, reunite, the_obvious
from bot.game.actions.fight import TurnOrder
from bot.game.actions.tables import new_seat, warn_if_unable_to_post
from bot.game.call import Call
from bot.game.origin import Origin
from bot.game.records import Seat
from bot.game.table import Saved, Table
from bot.game.worker import in_worker
from bot.game.workload import LIGHT_BYTES, Share, is_long
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.events import Attached, Heading, Note
from bot.rules.gametime import DAY, show_time
from bot.rules.snapshot import encode
from bot.rules.tags import RollContext, Tag
from bot.rules.text import fold
from bot.rules.world import World
from bot.store.changes import NOBODY, Changes
from bot.store.store import AlreadyApplied

if TYPE_CHECKING:
    from bot.game.engine import Engine


class ExportTable(Action):
    """The table here if the caller runs it, and otherwise one that they have closed."""

    gm_only = private = only_reads = when_closed = True

    table_id: int | None = None

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table | None:
        if self.table_id is not None:
            return await kept_table(engine, origin, self.table_id)
        table = await engine.table_at(origin)
        if (table and origin.user_id in table.seat.gms) or not (closed := await closed_tables(engine.store, origin)):
            return table
        if obvious := the_obvious(closed, origin):
            return await kept_table(engine, origin, obvious.id)
        raise Question(
            "Which closed table should be exported?", [(each.label, ExportTable(each.id)) for each in closed]
        )

    async def run(self, call: Call) -> None:
        table, users = call.table, await call.store.members(call.table.id)
        packer = await call.share.run(lambda: table_file.Packer(table, users), heavy=table.saved.size > LIGHT_BYTES)
        async for page in call.store.log_pages(table.id, table.last_entry):
            if not await call.share.run(partial(packer.add, page), heavy=is_long(page, table.last_entry)):
                break
        data, extension = await call.share.run(packer.file, heavy=False)
        name = "-".join(re.findall(r"[a-z0-9]+", fold(table.seat.name))) or "table"
        with call.scene.secretly():
            call.scene.note(None, "This file holds every secret of the table. /table import opens it in any channel.")
            if packer.entries < table.last_entry:
                call.scene.note(None, f"The whole log would not fit, so it has the latest {packer.entries:,} entries.")
            call.scene.emit(None, Attached(f"{name}.ordeal.{extension}", data))
        for closed in await closed_tables(call.store, call.origin):
            if closed.id != table.id and self.table_id is None:
                call.choice(f"Export {closed.label}", ExportTable(closed.id))


class ImportTable(Action):
    private = True
    irreversible = "importing the table"

    data: bytes

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table:
        if await engine.store.is_logged(origin.id):
            raise AlreadyApplied
        arguments = self.data, origin.id, await new_seat(engine.tables, origin)
        if table_file.is_quick(self.data):
            arrival = await share.run(lambda: table_file.read_campaign(*arguments), heavy=len(self.data) > LIGHT_BYTES)
        else:
            share.claim()
            arrival = await in_worker(table_file.read_campaign, *arguments)
        table = await share.run(lambda: Table.load(arrival.rows), heavy=False)
        # None of it is on disk yet.
        table.saved = Saved()
        self.keep(arrival)
        return table

    async def run(self, call: Call) -> None:
        table, scene, arrival = call.table, call.scene, self.kept(table_file.Arrival)
        await call.share.run(lambda: _try_out(call), heavy=False)
        for page in arrival.log[1:]:
            await _store_ahead(call, page)
        _add_entries(call, call.changes, arrival.log[0])
        for user in arrival.users:
            call.changes.add_member(user)
        scene.emit(None, Heading(f"The {table.ruleset.title} table is open, on {show_time(scene.now)}"))
        scene.emit(None, Note("It was imported by its GM,", user=call.origin.user_id))
        with scene.secretly():
            scene.note(None, f"Characters: {len(table.characters)} · log entries: {arrival.entries:,}")
        reunite(call)
        offer_resume(call)
        warn_if_unable_to_post(call)
        call.known_decisions.clear()
        if scene.world.fight is not None:
            call.board = TurnOrder()


def _try_out(call: Call) -> None:
    """A character whom the rules can't even describe would jam the table."""
    for who in call.table.characters.values():
        try:
            call.table.ruleset.summary(call.scene, who)
            for condition in who.conditions:
                _ = condition.title, condition.describe(who), condition.modifier(who, RollContext(frozenset(Tag)))
        except (ValueError, LookupError, ArithmeticError, Refusal):
            raise table_file.damaged(f"{who.name} is not a possible character") from None


async def _store_ahead(call: Call, page: bytes) -> None:
    """A long log goes in pieces, so that other tables can commit between them.

    Until the last commit the table is closed and nobody's, so if the import fails it is deleted a day later.
    """
    table, changes = call.table, Changes(call.table.id)
    closed_at = call.origin.real_time - (limits.KEPT_DAYS - 1) * DAY
    seat = encode(Seat(table.seat.channel_id, NOBODY, "", closed_at=closed_at))
    changes.save_table(table.seat.channel_id, NOBODY, closed_at, None, seat, encode(World(table.world.game, "")))
    _add_entries(call, changes, page)
    await call.store.commit(changes)


def _add_entries(call: Call, changes: Changes, page: bytes) -> None:
    for row in table_file.log_page(page):
        changes.log(-call.store.serial(), row.number, row.user_id, row.entry, row.undone)
