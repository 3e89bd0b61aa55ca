"""Opening, handing over, setting up, closing and reopening a table."""

import secrets
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import structs

from bot.game.action import Action
from bot.game.call import Call
from bot.game.origin import Origin
from bot.game.records import Seat, decode_seat
from bot.game.table import Table
from bot.game.table_cache import TableCache
from bot.game.workload import Share
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Heading, Note
from bot.rules.text import choose, clean, fold
from bot.rules.world import Options, World

if TYPE_CHECKING:
    from bot.game.engine import Engine

_BLIND_SKILLS = 50


async def new_seat(tables: TableCache, origin: Origin) -> Seat:
    """A place for a new table in the caller's channel, with them as its GM."""
    if origin.guild_id is None or origin.user_id is None:
        raise Refusal("A table belongs to a channel of a server. Open it there.")
    if await tables.in_channel(origin.channel_id):
        raise Refusal("This channel already has a table. Its GM can close it with /table close.")
    return Seat(origin.channel_id, origin.user_id, origin.channel_name, guild_id=origin.guild_id)


def warn_if_unable_to_post(call: Call) -> None:
    """Replies reach any channel, but requests, digests and the public part of a private command need permission."""
    if not call.origin.can_post:
        remedy = (
            "Allow me Send Messages in Threads and, if this thread is private, add me to it by mentioning me"
            if call.origin.parent_id
            else "Allow me View Channel and Send Messages in this channel's settings"
        )
        call.scene.emit(None, Note(f"⚠️ I may not post here, so requests and digests will go unseen. {remedy}."))


class OpenTable(Action):
    game: str

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table:
        return Table(origin.id, await new_seat(engine.tables, origin), World(self.game, secrets.token_hex(16)))

    async def run(self, call: Call) -> None:
        scene = call.scene
        scene.emit(None, Heading(f"The {call.table.ruleset.title} table is open"))
        scene.emit(None, Note("Its GM is", user=call.origin.user_id))
        scene.note(None, "Players: /character create or /character import, then /roll. New here? Try /help.")
        warn_if_unable_to_post(call)


class HandOver(Action):
    irreversible = "handing the table over"

    user: int
    is_bot: bool = False

    async def run(self, call: Call) -> None:
        if not call.origin.is_admin:
            call.require_gm()
        if self.is_bot:
            raise Refusal("A bot can't be the GM. Name a person.")
        # The whole table must hear of it, so it cannot be done quietly from a private thread.
        call.delivery.channel_id = call.table.seat.channel_id
        call.roster.private = call.origin.channel_id != call.delivery.channel_id
        call.table.seat.gm_id = self.user
        call.roster.is_gm = self.user == call.origin.user_id
        call.scene.emit(None, Note("This table is handed over by", user=call.origin.user_id))
        call.scene.emit(None, Note("Its GM is now", user=self.user))


class ChangeSettings(Action):
    values: dict[str, Any]
    blind: str | None = None

    async def run(self, call: Call) -> None:
        world, ruleset = call.table.world, call.table.ruleset
        if self.values or self.blind is not None:
            call.require_gm()
        else:
            call.only_reads = True
        for name in self.values:
            if name not in ruleset.settings:
                raise Refusal(f"{ruleset.title} has no setting “{name}”.")
        world.options = options = msgspec.convert(structs.asdict(world.options) | self.values, Options)
        if self.blind is not None:
            options.blind = _edited(ruleset.blind_rolls(options), self.blind)
        if not call.only_reads:
            for who in call.table.characters.values():
                call.scene.stir(who)
        call.scene.emit(None, Heading(f"{ruleset.title} table settings"))
        for name in ruleset.settings:
            value = getattr(options, name)
            call.scene.note(None, f"{name}: {('on' if value else 'off') if isinstance(value, bool) else value}")
        call.scene.note(None, f"blind: {', '.join(ruleset.blind_rolls(options)) or 'none'}")


def _edited(current: list[str], typed: str) -> list[str] | None:
    """ "+Traps, -Search" edits the list; "none", "default" or plain names replace it."""
    items = [item.strip() for item in clean(typed).split(",") if item.strip()]
    if fold(typed) in ("none", "default"):
        return [] if fold(typed) == "none" else None
    names = {fold(name): name for name in current} if any(item[0] in "+-" for item in items) else {}
    for item in items:
        name = item.lstrip("+- ")
        if item[0] == "-":
            del names[fold(choose(name, list(names.values()), "blind roll"))]
        elif name:
            names[fold(name)] = name
    if len(names) > _BLIND_SKILLS or any(len(name) > limits.NAME for name in names.values()):
        raise Refusal(f"The list is limited to {_BLIND_SKILLS} names of {limits.NAME} characters.")
    return list(names.values())


class UseTable(Action):
    """Choose the table that commands in the GM's DM act on."""

    private = only_reads = True
    needs_table = False

    name: str | None = None
    table_id: int | None = None

    async def run(self, call: Call) -> None:
        user = call.origin.user_id or 0
        run = {number: decode_seat(seat) for number, seat, _ in await call.store.tables_run_by(user)}
        if not run:
            raise Refusal("You are not the GM of any table. Open one with /table open.")
        chosen = self.table_id or (None if call.origin.in_dm or self.name else call.table.id)
        if self.name:
            named = choose(self.name, {seat.name for seat in run.values()}, "table of yours")
            run = {number: seat for number, seat in run.items() if seat.name == named}
        if chosen not in run and len(run) > 1:
            call.scene.note(None, "Which table should commands in your DM act on?")
            for number, seat in run.items():
                call.choice(seat.name, UseTable(table_id=number), Audience.CALLER)
            return
        chosen = chosen if chosen is not None and chosen in run else next(iter(run))
        call.changes.choose_table(user, chosen)
        call.scene.note(None, f"Commands in your DM now act on the table {run[chosen].name}.")
        call.delivery.names_table = False
