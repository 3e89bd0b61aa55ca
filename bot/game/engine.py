"""One call, one lock, one transaction, and only then the answer."""

import asyncio
from collections.abc import Callable, Sequence
from typing import cast

from msgspec import structs

from bot.game.action import Action, Aimed
from bot.game.actions.history import offer_reveal
from bot.game.actions.perform import offer_buttons
from bot.game.buttons import decode_button, store_buttons
from bot.game.origin import Origin, no_table
from bot.game.play import Choice, Play, new_button
from bot.game.records import Entry, Seat, encode, encode_step
from bot.game.routing import Answer, route, settle_privacy
from bot.game.table import NO_TABLE, Saved, Table
from bot.game.tables import Tables
from bot.game.unmet import withhold_unmet
from bot.render.escape import escape
from bot.render.message import BUTTON_LIMIT, Message
from bot.rules import limits
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import AnyEvent, Audience
from bot.rules.games import RULESETS
from bot.rules.scene import RollDie
from bot.rules.timeline import resolve_consequences
from bot.rules.world import World
from bot.store.changes import Changes, Letter
from bot.store.store import ChannelTaken, Store

_LONG_ACCOUNT = 2_000


async def _route_aside(play: Play) -> Answer:
    """Render a long account in a thread, so that other tables go on meanwhile."""
    # A defer may come at any moment now, and the two must agree.
    settle_privacy(play)
    return await asyncio.to_thread(route, play)


class Question(Refusal):
    """A refusal with buttons that put it right."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.text)
        self.message = message


class Engine:
    def __init__(self, store: Store, roll_die: RollDie | None) -> None:
        self.store = store
        self.tables = Tables(store)
        self.on_commit: Callable[[Table, Sequence[Letter]], None] = lambda table, letters: None
        self._roll_die = roll_die
        self._no_table = {game: Table(NO_TABLE, Seat(0, 0, ""), World(game, "")) for game in RULESETS}

    async def table_at(self, origin: Origin) -> Table | None:
        """The channel's table, a thread's parent's, or in a DM the one that the user runs."""
        if origin.in_dm:
            run = await self.store.tables_run_by(origin.user_id or 0)
            chosen = [row for row in run if row[2]] or run
            return await self.tables.by_id(chosen[0][0]) if len(chosen) == 1 else None
        table = await self.tables.in_channel(origin.channel_id)
        if table is None and origin.parent_id is not None:
            return await self.tables.in_channel(origin.parent_id)
        return table

    async def act(self, origin: Origin, action: Action) -> Answer:
        table = await action.find_table(self.tables, origin) or await self.table_at(origin)
        table = table or self._no_table[action.game_without_table()]
        async with table.lock:
            return await self._play(table, origin, action)

    async def press(self, origin: Origin, button_id: str) -> Answer:
        commits = self.store.commits
        table_id, _, data = await self._live_button(button_id)
        stored = decode_button(data)
        if stored.only_for not in (None, origin.user_id):
            raise Refusal("That button is someone else's.")
        origin.typed = stored.typed or f"button “{stored.label}”"
        table = await self.tables.by_id(table_id) if table_id != NO_TABLE else None
        table = table or self._no_table[stored.action.game_without_table()]
        async with table.lock:
            # Another press, or an undo, may have come first.
            if self.store.commits != commits:
                await self._live_button(button_id)
            return await self._play(table, origin, stored.action, button_id)

    async def _live_button(self, button_id: str) -> tuple[int, bool, bytes]:
        row = await self.store.button(button_id)
        if row is None:
            raise Refusal("That button no longer applies: what it belonged to has been undone or removed.")
        if row[1]:
            raise Refusal("That button has already been used.")
        return row

    async def _play(self, table: Table, origin: Origin, action: Action, pressed: str | None = None) -> Answer:
        play = Play(table, origin, self.store, self._roll_die)
        play.pressed, play.only_reads, play.scene.private = pressed, action.only_reads, action.private
        try:
            if table.id == NO_TABLE and action.needs_table:
                raise no_table(origin)
            if table.seat.closed_at is not None and not action.when_closed:
                raise Refusal("That table is closed.")
            if action.gm_only:
                play.require_gm()
            await action.run(play)
            resolve_consequences(play.scene)
            withhold_unmet(play)
            offer_buttons(play)
            offer_reveal(play)
            answer = route(play) if len(play.scene.events) < _LONG_ACCOUNT else await _route_aside(play)
            await self._commit(play, action)
        except BaseException as error:
            table.roll_back()
            if isinstance(error, NeedsCharacter) and isinstance(action, Aimed):
                raise await self._ask_who(play, action, error) from None
            if isinstance(error, ChannelTaken):
                raise Refusal("This channel already has a table.") from None
            raise
        return answer

    async def _commit(self, play: Play, action: Action) -> None:
        table, origin, changes = play.table, play.origin, play.changes
        store_buttons(changes, play.choices)
        if play.pressed is not None and not play.only_reads:
            changes.set_button_used(play.pressed, True)
        if table.id == NO_TABLE or play.only_reads:
            await self.store.commit(changes)
            return
        now = table.snapshot()
        step = table.write(now, changes)
        events, is_tick = cast("list[AnyEvent]", play.scene.events), origin.user_id is None
        logged = not is_tick or len(events) > 1 or (step is not None and bool(step.states))
        if logged:
            entry = Entry(origin.typed, origin.real_time, table.world.now, play.post_in, events, play.by_hand)
            changes.log(origin.id, play.number, origin.user_id, encode(entry))
        steps = table.undo_steps.copy()
        if play.undid is not None:
            changes.drop_step(steps.pop())
        if step is not None and logged and action.undoable:
            step.buttons = [choice.button.id for choice in play.choices if not choice.on_board]
            step.pressed, step.tick = play.pressed, is_tick
            changes.save_step(play.number, encode_step(step))
            steps.append(play.number)
            if len(steps) > limits.UNDO_STEPS:
                changes.drop_step(steps.popleft())
        await self._persist(table, now, changes)
        table.undo_steps = steps
        table.last_entry += logged

    async def save(self, table: Table, changes: Changes) -> None:
        """Commit a locked table with no log entry and no undo step."""
        try:
            now = table.snapshot()
            table.write(now, changes)
            await self._persist(table, now, changes)
        except BaseException:
            table.roll_back()
            raise

    async def _persist(self, table: Table, now: Saved, changes: Changes) -> None:
        await self.store.commit(changes)
        table.saved = now
        self.tables.committed(table)
        self.on_commit(table, changes.letters)

    async def _ask_who(self, play: Play, action: Aimed, unclear: NeedsCharacter) -> Refusal:
        if play.table.id == NO_TABLE:
            return Refusal("With no table there is no sheet to read, so give the level, as in Stealth 12 or 5s2.")
        within = play.roster.within(action.reach_at(play.table))
        offered = [who for who in within if who.id in unclear.candidates or not unclear.candidates]
        if not offered:
            return Refusal(str(unclear) if within else "You have no character here. Make one with /character create.")
        choices = [
            Choice(
                new_button(who.name + " (NPC)" * who.state.npc),
                structs.replace(action, who=None, ids=(who.id,)),
                Audience.CALLER,
                only_for=play.origin.user_id,
                typed=f"{play.origin.typed} → {who.name}",
            )
            for who in sorted(offered, key=lambda who: who.state.npc)[:BUTTON_LIMIT]
        ]
        changes = Changes(play.table.id)
        store_buttons(changes, choices)
        await self.store.commit(changes)
        more = " Others can be named with the who option." if len(offered) > BUTTON_LIMIT else ""
        return Question(Message(escape(f"{unclear}{more}"), [choice.button for choice in choices]))
