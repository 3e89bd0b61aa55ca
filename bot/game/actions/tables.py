"""Opening, handing over, setting up, closing and reopening a table."""

import secrets
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import structs

from bot.game.action import Action
from bot.game.call import Call
from bot.game.origin import Origin
from bot.game.records import Seat, decode_seat
from bot.game.table import Table
from bot.game.table_cache import TableCache
from bot.game.workload import Share
from bot.rules import gametime, limits
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Heading, Note
from bot.rules.gametime import show_duration
from bot.rules.text import choose, clean, fold
from bot.rules.world import Options, World
from bot.store.changes import NOBODY

if TYPE_CHECKING:
    from bot.game.engine import Engine

_BLIND_SKILLS = 50
_MOST_GMS = 5
_EVERY_GAMES = ("pings", "wait")
_LONGEST_WAIT = 30
_HANDOVERS = {
    "only": ("This table is handed over by", "Its GM is now"),
    "also": ("A GM is added by", "Every secret is now also known to"),
    "none": ("A GM is removed by", "It is no longer run by"),
}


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
    irreversible = "changing the table's GMs"

    user: int
    is_bot: bool = False
    role: Literal["only", "also", "none"] = "only"

    async def run(self, call: Call) -> None:
        seat = call.table.seat
        if not call.origin.is_admin:
            call.require_gm()
        if self.is_bot:
            raise Refusal("A bot can't be the GM. Name a person.")
        others = [each for each in seat.gms if each not in (self.user, NOBODY)]
        if self.role == "none" and (self.user not in seat.gms or not others):
            raise Refusal(
                "A table needs a GM, so name another first." if self.user in seat.gms else "They are not a GM here."
            )
        if self.role == "also" and len(others) >= _MOST_GMS:
            raise Refusal(f"A table is limited to {_MOST_GMS} GMs.")
        seat.gms = {"only": [self.user], "also": [*others, self.user], "none": others}[self.role]
        if self.role == "also":
            call.changes.add_member(self.user)
        # The whole table must hear of it, so it cannot be done quietly from a private thread.
        call.delivery.channel_id = seat.channel_id
        call.roster.private = call.origin.channel_id != call.delivery.channel_id
        call.roster.is_gm = call.origin.user_id in seat.gms
        deed, news = _HANDOVERS[self.role]
        call.scene.emit(None, Note(deed, user=call.origin.user_id))
        call.scene.emit(None, Note(news, user=self.user))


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
            if name not in (*ruleset.settings, *_EVERY_GAMES):
                raise Refusal(f"{ruleset.title} has no setting “{name}”.")
        world.options = options = msgspec.convert(structs.asdict(world.options) | _read(self.values), Options)
        if self.blind is not None:
            options.blind = _edited(ruleset.blind_rolls(options), self.blind)
        if "wait" in self.values:
            call.table.seat.deadlines = {}
        if not call.only_reads:
            for who in call.table.characters.values():
                call.scene.stir(who)
        call.scene.emit(None, Heading(f"{ruleset.title} table settings{'' if call.only_reads else ' changed'}"))
        for name in (*ruleset.settings, *_EVERY_GAMES) if call.only_reads else self.values:
            value = getattr(options, name)
            value = (show_duration(value) if value else False) if name == "wait" else value
            call.scene.note(None, f"{name}: {('on' if value else 'off') if isinstance(value, bool) else value}")
        if call.only_reads or self.blind is not None:
            call.scene.note(None, f"blind: {', '.join(ruleset.blind_rolls(options)) or 'none'}")


def _read(values: dict[str, Any]) -> dict[str, Any]:
    if (typed := values.get("wait")) is None:
        return values
    seconds = 0 if fold(typed) in ("off", "none", "never", "0") else gametime.duration(typed, what="real-time wait")
    if seconds and not gametime.MINUTE <= seconds <= _LONGEST_WAIT * gametime.DAY:
        raise Refusal(f"A wait is from 1 minute to {_LONGEST_WAIT} days of real time, or off.")
    return values | {"wait": seconds}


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
