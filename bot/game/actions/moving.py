"""Moving a whole campaign: /table export and /table import."""

import re
from functools import partial
from typing import TYPE_CHECKING

from bot.game import campaign
from bot.game.action import Action, Question
from bot.game.actions.clock import offer_resume
from bot.game.actions.closing import closed_tables, kept_table, reunite, the_obvious
from bot.game.actions.fight import show_order
from bot.game.actions.tables import new_seat, warn_if_unable_to_post
from bot.game.origin import Origin
from bot.game.play import Play
from bot.game.records import Seat, encode
from bot.game.table import Saved, Table
from bot.game.worker import in_worker
from bot.game.workload import Share
from bot.rules import limits, timeline
from bot.rules.errors import Refusal
from bot.rules.events import Attached, Heading, Note
from bot.rules.gametime import DAY, show_time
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
        if (table and table.seat.gm_id == origin.user_id) or not (closed := await closed_tables(engine.store, origin)):
            return table
        if obvious := the_obvious(closed, origin):
            return await kept_table(engine, origin, obvious.id)
        raise Question(
            "Which closed table should be exported?", [(each.label, ExportTable(each.id)) for each in closed]
        )

    async def run(self, play: Play) -> None:
        table, users = play.table, await play.store.members(play.table.id)
        packer = await play.share.run(lambda: campaign.Packer(table, users))
        async for page in play.store.log_pages(table.id, table.last_entry):
            if not await play.share.run(partial(packer.add, page)):
                break
        data, extension = await play.share.run(packer.file)
        name = "-".join(re.findall(r"[a-z0-9]+", fold(table.seat.name))) or "table"
        with play.scene.secretly():
            play.scene.note(None, "This file holds every secret of the table. /table import opens it in any channel.")
            if packer.entries < table.last_entry:
                play.scene.note(None, f"The whole log would not fit, so it has the latest {packer.entries:,} entries.")
            play.scene.emit(None, Attached(f"{name}.ordeal.{extension}", data))
        for closed in await closed_tables(play.store, play.origin):
            if closed.id != table.id and self.table_id is None:
                play.choice(f"Export {closed.label}", ExportTable(closed.id))


class ImportTable(Action):
    private = True
    irreversible = "importing the table"

    data: bytes

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table:
        if await engine.store.is_logged(origin.id):
            raise AlreadyApplied
        arguments = self.data, origin.id, await new_seat(engine.tables, origin)
        if campaign.is_quick(self.data):
            arrival = await share.run(lambda: campaign.read_campaign(*arguments))
        else:
            share.claim()
            arrival = await in_worker(campaign.read_campaign, *arguments)
        table = await share.run(lambda: Table.load(arrival.rows))
        # None of it is on disk yet.
        table.saved = Saved()
        self.keep(arrival)
        return table

    async def run(self, play: Play) -> None:
        table, scene, arrival = play.table, play.scene, self.kept(campaign.Arrival)
        await play.share.run(lambda: _try_out(play))
        for page in arrival.log[1:]:
            await _store_ahead(play, page)
        _add_entries(play, play.changes, arrival.log[0])
        for user in arrival.users:
            play.changes.add_member(user)
        scene.emit(None, Heading(f"The {table.ruleset.title} table is open, on {show_time(scene.now)}"))
        scene.emit(None, Note("It was imported by its GM,", user=play.origin.user_id))
        with scene.secretly():
            scene.note(None, f"Characters: {len(table.characters)} · log entries: {arrival.entries:,}")
        reunite(play)
        offer_resume(play)
        warn_if_unable_to_post(play)
        timeline.announce_pending(scene)
        if scene.world.fight is not None:
            show_order(play, scene.world.fight)


def _try_out(play: Play) -> None:
    """A character whom the rules can't even describe would jam the table."""
    for who in play.table.characters.values():
        try:
            play.table.ruleset.summary(play.scene, who)
            for condition in who.conditions:
                _ = condition.title, condition.describe(who), condition.modifier(who, frozenset())
        except (ValueError, LookupError, ArithmeticError, Refusal):
            raise campaign.damaged(f"{who.name} is not a possible character") from None


async def _store_ahead(play: Play, page: bytes) -> None:
    """A long log goes in pieces, so that other tables can commit between them.

    Until the last commit the table is closed and nobody's, so if the import fails it is deleted a day later.
    """
    table, changes = play.table, Changes(play.table.id)
    closed_at = play.origin.real_time - (limits.KEPT_DAYS - 1) * DAY
    seat = encode(Seat(table.seat.channel_id, NOBODY, "", closed_at=closed_at))
    changes.save_table(table.seat.channel_id, NOBODY, closed_at, None, seat, encode(World(table.world.game, "")))
    _add_entries(play, changes, page)
    await play.store.commit(changes)


def _add_entries(play: Play, changes: Changes, page: bytes) -> None:
    for row in campaign.log_page(page):
        changes.log(-play.store.serial(), row.number, row.user_id, row.entry, row.undone)
