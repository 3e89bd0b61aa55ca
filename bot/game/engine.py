"""One call, one lock, one transaction, and only then the answer."""

from collections.abc import Awaitable, Callable, Sequence
from typing import cast
from weakref import WeakValueDictionary

from msgspec import structs

from bot.game.action import Action, Aimed, Question
from bot.game.actions import sheet
from bot.game.actions.choose import Choose
from bot.game.actions.fight import move_fight_on
from bot.game.actions.history import offer_reveal
from bot.game.actions.perform import offer_buttons
from bot.game.awaiting import set_deadlines
from bot.game.boards import fill_order
from bot.game.buttons import decode_button, store_buttons
from bot.game.call import Call, ask_who
from bot.game.decision_buttons import is_for_decision, offer_decisions, read_id
from bot.game.origin import NeedsTable, Origin
from bot.game.own_words import with_own_commands
from bot.game.recent import RecentRolls
from bot.game.records import Entry, Seat, Step, decode_seat, encode_entry
from bot.game.routing import Answer, keep_reply, route, settle_privacy
from bot.game.table import Saved, Table
from bot.game.table_cache import TableCache
from bot.game.workload import CROWD, Allowance, Share, TooBusy
from bot.render.controls import MENU_LIMIT
from bot.render.escape import escape
from bot.render.message import Message, fitted, own_words
from bot.rules import limits
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import AnyEvent, Audience, count_events
from bot.rules.games import RULESETS
from bot.rules.gametime import DAY
from bot.rules.scene import RollDie
from bot.rules.timeline import resolve_consequences
from bot.rules.world import World
from bot.store.changes import NO_TABLE, NOBODY, Changes, Letter
from bot.store.store import ChannelTaken, Store

_LONG_ACCOUNT = 300
"""Events. More than this are rendered in a thread."""


class Worded(Refusal):
    """A refusal as it is to be sent. The buttons of a question have been stored."""

    def __init__(self, message: Message, table_id: int = NO_TABLE) -> None:
        super().__init__(message.text)
        self.message = message
        self.table_id = table_id


async def _nobody_leaves(seat: Seat, user: int) -> bool:
    return False


class Engine:
    def __init__(self, store: Store, roll_die: RollDie | None) -> None:
        self.store = store
        self.tables = TableCache(store)
        self.recent = RecentRolls(store)
        self.on_commit: Callable[[Table, Sequence[Letter]], None] = lambda table, letters: None
        self.has_left: Callable[[Seat, int], Awaitable[bool]] = _nobody_leaves
        """Whether a user is no longer in the server of a table."""
        self._roll_die = roll_die
        self._allowances: WeakValueDictionary[int, Allowance] = WeakValueDictionary()
        self._no_table = {game: Table(NO_TABLE, Seat(0, 0, ""), World(game, "")) for game in RULESETS}

    async def table_at(self, origin: Origin) -> Table | None:
        """The channel's table, a thread's parent's, or in a DM the one that the user runs."""
        if origin.in_dm:
            run = await self.store.tables_run_by(origin.user_id or 0)
            chosen = [row for row in run if row[2]] or run
            table = await self.tables.by_id(chosen[0][0]) if len(chosen) == 1 else None
            return table if table and await self._admits(table, origin) else None
        table = await self.tables.in_channel(origin.channel_id)
        if table is None and origin.parent_id is not None:
            return await self.tables.in_channel(origin.parent_id)
        return table

    async def _admits(self, table: Table, origin: Origin) -> bool:
        """A call from the table's own server proves that its user belongs there."""
        seat = table.seat
        at_home = origin.channel_id == seat.channel_id or (origin.guild_id and origin.guild_id == seat.guild_id)
        return bool(at_home) or origin.user_id is None or not await self.has_left(seat, origin.user_id)

    async def reach(self, table_id: int, origin: Origin) -> Table | None:
        """A table by its id, even if it is closed, for a call that may come from anywhere."""
        table = await self.tables.by_id(table_id) if table_id != NO_TABLE else None
        if table is not None and not await self._admits(table, origin):
            raise Refusal("You are no longer in that table's server.")
        return table

    def share_of(self, user: int | None) -> Share:
        return Share(self._allowances, user or NOBODY)

    async def act(self, origin: Origin, action: Action, share: Share | None = None) -> Answer:
        with share or self.share_of(origin.user_id) as share:
            try:
                table = await action.prepare(self, origin, share) or await self.table_at(origin)
                if table is None and origin.in_dm and isinstance(action, Aimed) and action.in_a_players_dm:
                    table = await self._played_at(origin, action)
            except Refusal as refusal:
                nowhere = self._no_table[action.game_without_table()]
                raise await self._word(nowhere, origin, action, refusal) from None
            return await self._act_at(table or self._no_table[action.game_without_table()], origin, action, share)

    async def _played_at(self, origin: Origin, action: Aimed) -> Table | None:
        played = await self.store.tables_played_by(origin.user_id or NOBODY)
        if len(played) > 1:
            answers = [(decode_seat(seat).name, structs.replace(action, table=number)) for number, seat in played]
            raise Question("At which table?", answers)
        return await self.reach(played[0][0], origin) if played else None

    async def _act_at(self, table: Table, origin: Origin, action: Action, share: Share | None = None) -> Answer:
        with share or self.share_of(origin.user_id) as share:
            async with table.lock:
                return await self._run(Call(table, origin, self.store, share, self._roll_die), action)

    async def press(self, origin: Origin, button_id: str) -> Answer:
        if unstored := _read_unstored(button_id):
            table = await self.reach(unstored[0], origin)
            if table is None:
                raise Refusal("That button's table has been deleted.")
            return await self._act_at(table, origin, unstored[1])
        commits = self.store.commits
        table_id, _, data = await self._live_button(button_id)
        stored = decode_button(data)
        if stored.only_for not in (None, origin.user_id):
            raise Refusal("That button is someone else's.")
        origin.typed = stored.typed or f"button “{stored.label}”"
        with self.share_of(origin.user_id) as share:
            table = await stored.action.prepare(self, origin, share)
            table = table or await self.reach(table_id, origin)
            table = table or self._no_table[stored.action.game_without_table()]
            async with table.lock:
                # Another press, or an undo, may have come first.
                if self.store.commits != commits:
                    await self._live_button(button_id)
                call = Call(table, origin, self.store, share, self._roll_die)
                origin.button = button_id
                call.roster.mentioned += filter(None, map(table.characters.get, stored.mentions))
                return await self._run(call, stored.action)

    async def _live_button(self, button_id: str) -> tuple[int, bool, bytes]:
        row = await self.store.button(button_id)
        if row is None:
            raise Refusal("That button no longer applies: what it belonged to has been undone or removed.")
        if row[1]:
            raise Refusal("That button has already been used.")
        return row

    async def no_table(self, origin: Origin) -> Refusal:
        if origin.in_dm:
            return _no_table(
                "In a DM I act on the one table that you run, while you are in its server."
                " If you run several, choose one with /gm use. Players can use /status, /sheet and /recap here."
            )
        for place in filter(None, (origin.channel_id, origin.parent_id)):
            if await self.store.was_closed(place, origin.real_time - limits.KEPT_DAYS * DAY):
                return _no_table("The table here has been closed. Its GM can bring it back with /table reopen.")
        return _no_table("There is no table here yet. Open one with /table open, and you are its GM.")

    async def _run(self, call: Call, action: Action) -> Answer:
        table, origin = call.table, call.origin
        call.action, call.only_reads, call.roster.private = action, action.only_reads, action.private
        try:
            if table.id == NO_TABLE and action.needs_table:
                raise NeedsTable
            if table.seat.closed_at is not None and not action.when_closed:
                raise Refusal("That table is closed.")
            if action.gm_only:
                call.require_gm()
            await action.run(call)
            await call.share.run(lambda: resolve_consequences(call.scene), heavy=len(call.scene.stirred) > CROWD)
            await move_fight_on(call)
            offer_decisions(call)
            set_deadlines(call)
            offer_buttons(call)
            offer_reveal(call)
            long = count_events(call.scene.events) > _LONG_ACCOUNT
            # A defer may come at any moment while a thread works, and the two must agree.
            settle_privacy(call)
            answer, entry = await call.share.run(lambda: (route(call), _entry_of(call)), heavy=long)
            await self._commit(call, action, entry)
        except BaseException as error:
            table.roll_back()
            match error:
                case NeedsTable():
                    raise await self.no_table(origin) from None
                case NeedsCharacter() if isinstance(action, Aimed):
                    raise await self._word(table, origin, action, ask_who(call, action, error)) from None
                case Refusal():
                    raise await self._word(table, origin, action, error) from None
                case ChannelTaken():
                    raise Refusal("This channel already has a table.") from None
            raise
        return answer

    async def _commit(self, call: Call, action: Action, entry: bytes) -> None:
        table, origin, changes = call.table, call.origin, call.changes
        store_buttons(changes, call.choices)
        if call.origin.button is not None and not call.only_reads:
            changes.set_button_used(call.origin.button, True)
        if table.id == NO_TABLE or call.only_reads:
            await self.store.commit(changes)
            table.kept = call.kept
            return
        now, steps, is_tick = table.snapshot(), table.steps, origin.user_id is None
        step = table.write(now, changes, origin.real_time)
        if step is not None and not is_tick and call.reversal is None:
            _check_size(table.saved, now)
        if step is not None and is_tick:
            # Undoing a tick pauses the schedule, and does not bring the tick round again.
            step = structs.replace(step, schedule=None, tick=True) if step.world or step.states else None
        quiet = is_tick and all(letter.is_dm for letter in changes.letters)
        joins_latest = quiet and steps.ends_quietly
        logged = not is_tick or len(call.scene.events) > 1 or (step is not None and not joins_latest)
        if logged:
            changes.log(origin.id, call.number, origin.user_id, entry)
        if call.reversal is not None:
            steps = steps.reverse(changes, call.reversal, step)
        elif action.irreversible:
            steps = steps.push(changes, call.number, Step(barrier=action.irreversible))
        elif step is not None:
            step.buttons = [choice.button.id for choice in call.choices if choice.action and not choice.on_board]
            step.pressed = call.origin.button
            if joins_latest:
                steps = await steps.extend(self.store, changes, step)
            elif steps.done[-1:] == (call.scene.exchange,):
                step.later = [call.number]
                steps = await steps.extend(self.store, changes, step)
            else:
                steps = steps.push(changes, call.number, step, quiet=quiet)
        # The letters of a user's call set out once it has been answered.
        await self._persist(table, now, changes, changes.letters if is_tick else ())
        table.steps, table.kept = steps, call.kept
        table.last_entry += logged
        self.recent.note(table, call.scene.events)

    async def draw_boards(self, letter: Letter, order: Message) -> None:
        """Put what an order to draw comes to in its place in the outbox."""
        if (table := await self.tables.by_id(letter.table_id)) is None:
            return
        async with table.lock:
            call = Call(table, Origin(0, None, letter.destination, 0), self.store, self.share_of(None), None)
            fill_order(call, order)
            store_buttons(call.changes, call.choices)
            call.changes.drop_letter(letter.id)
            await self.store.commit(call.changes)
            table.kept = call.kept
        self.on_commit(table, call.changes.letters)

    async def save(self, table: Table, changes: Changes, *, last: Changes | None = None) -> None:
        """Commit a locked table with no log entry and no undo step. `last` is written after the table's rows."""
        try:
            now = table.snapshot()
            table.write(now, changes, 0)
            changes.statements += last.statements if last else []
            await self._persist(table, now, changes, changes.letters)
        except BaseException:
            table.roll_back()
            raise

    async def _persist(self, table: Table, now: Saved, changes: Changes, letters: Sequence[Letter]) -> None:
        await self.store.commit(changes)
        table.saved = now
        self.tables.committed(table)
        self.on_commit(table, letters)

    async def _word(self, table: Table, origin: Origin, action: Action, refusal: Refusal) -> Refusal:
        """Put a refusal in words, and store the buttons of a question, which only its caller may press."""
        if isinstance(refusal, TooBusy | Worded):
            return refusal
        if not isinstance(refusal, Question):
            return Worded(with_own_commands(Message(fitted(f"⚠️ {escape(str(refusal))}")), action, table))
        call = Call(table, origin, self.store, self.share_of(origin.user_id), None)
        for label, answer in refusal.answers[:MENU_LIMIT]:
            call.choice(label, answer, Audience.CALLER)
            call.choices[-1].only_for, call.choices[-1].typed = origin.user_id, f"{origin.typed} → {label}"
        message = Message(fitted(escape(str(refusal))), [choice.button for choice in call.choices])
        message = keep_reply(call, message, True) or message
        store_buttons(call.changes, call.choices)
        await self.store.commit(call.changes)
        table.kept = call.kept
        return Worded(message, table.id)


def _no_table(reason: str) -> Worded:
    return Worded(own_words(f"⚠️ {reason}"))


def _read_unstored(button_id: str) -> tuple[int, Action] | None:
    """The table and the action of a control whose id says all."""
    if is_for_decision(button_id):
        table_id, key, option = read_id(button_id)
        return table_id, Choose(key, option)
    return sheet.read_id(button_id) if button_id.startswith(sheet.PREFIX) else None


def _entry_of(call: Call) -> bytes:
    if call.only_reads or call.table.id == NO_TABLE:
        return b""
    origin, events = call.origin, cast("list[AnyEvent]", call.scene.events)
    if call.board is not None:
        events = [*events, *cast("list[AnyEvent]", call.drawing[0])]
    mentions = [who.id for who in call.roster.mentioned]
    return encode_entry(
        Entry(origin.typed, origin.real_time, call.scene.now, call.delivery.channel_id, events, call.by_hand, mentions)
    )


def _check_size(before: Saved, now: Saved) -> None:
    """Only new sheets and settings are refused, so that play goes on at a table that is full."""
    grew = now.sheet_sizes is not before.sheet_sizes or len(now.world) > len(before.world) + 100
    if grew and now.size > max(limits.TABLE_BYTES, before.size):
        raise Refusal(
            f"This table is at the limit of {limits.TABLE_BYTES // 2**20} MB of characters. Delete some first."
        )
