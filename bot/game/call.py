"""Everything that an action may touch while it runs."""

import os
import secrets
import threading
import time
from collections.abc import Sequence

from msgspec import Struct, structs

from bot.game.action import Action, Aimed, Question
from bot.game.kept import Board, Drawing
from bot.game.origin import Origin
from bot.game.roster import Roster
from bot.game.table import Table
from bot.game.undo_stack import Reversal
from bot.game.workload import Share
from bot.render.controls import MENU_LIMIT, Button, labelled
from bot.render.message import Message
from bot.rules.character import Character
from bot.rules.decisions import live_decisions
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Audience
from bot.rules.procedure import Reach
from bot.rules.scene import RollDie, Scene
from bot.store.changes import NO_TABLE, Changes
from bot.store.store import Store

_ENTROPY_AT_ONCE = 1024


class Choice(Struct):
    """A button that has yet to be stored."""

    button: Button
    action: Action | None
    """None for a decision's button, which is not stored."""
    audience: Audience
    owner: int | None = None
    """Who sees it, for the owner's audience."""
    only_for: int | None = None
    """The one user who may press it, beyond the action's own checks."""
    about: int | None = None
    """The character whose lines it goes with."""
    on_board: bool = False
    """It belongs on a board, and outlives an undo."""
    typed: str = ""
    """The call that it completes, for the log."""
    mentions: Sequence[int] = ()
    """The characters whom its label or its action names."""
    awaits: Sequence[int] = ()
    """The users whom a public message with this button pings."""


def new_button(label: str, *, main: bool = False, menu: str = "", detail: str = "") -> Button:
    # The time in front keeps one call's buttons on one page of the database.
    return labelled(f"{int(time.time()):08x}{secrets.token_hex(8)}", label, main=main, menu=menu, detail=detail)


class Delivery(Struct):
    """Where a call's messages go, where that is not simply to whoever may see them."""

    channel_id: int
    names_table: bool
    """The reply says which table it is about."""
    only_news: bool
    """A tick, or its undoing, which is told only where something showed."""
    copy_to_gm: bool = False
    """The GM gets a copy by DM even when they are the caller."""
    asker: int | None = None
    """Of several GMs, the one whose request this answers."""
    needs_gm: bool = False
    """Ticks are being lost, so a GM whose DM fails is pinged in the channel."""


class _Entropy(threading.local):
    """Random bytes, fetched in bulk. A thread that asks the system for each roll keeps others from the interpreter."""

    unused = b""

    def draw(self, size: int) -> bytes:
        if len(self.unused) < size:
            self.unused = os.urandom(max(size, _ENTROPY_AT_ONCE))
        drawn, self.unused = self.unused[:size], self.unused[size:]
        return drawn


_entropy = _Entropy()


class Call:
    """One command, press or tick while it runs: all that its action may touch, and what it has produced so far."""

    action: Action
    """Set once it runs."""

    def __init__(self, table: Table, origin: Origin, store: Store, share: Share, roll_die: RollDie | None) -> None:
        self.table = table
        self.origin = origin
        self.store = store
        self.share = share
        self.number = table.last_entry + 1
        """This call's number in the log."""
        self.roster = Roster(table, origin)
        self.scene = Scene(table.ruleset, table.world, table.characters, _entropy.draw, roll_die)
        self.scene.caller, self.scene.serial = self.roster, self.number
        channel_id = table.seat.channel_id if origin.in_dm else origin.channel_id
        self.delivery = Delivery(channel_id, origin.in_dm and table.id != NO_TABLE, origin.user_id is None)
        self.changes = Changes(table.id)
        self.choices: list[Choice] = []
        self.board: Board | None = None
        """One to post, after the reply."""
        self.screen: Message | None = None
        """A private reply that the action has drawn itself, in place of events."""
        self.update: Message | None = None
        """Likewise, but it replaces the message whose button was pressed."""
        self.quotes_log = False
        """Its messages repeat what users typed earlier."""
        self.drawing: Drawing = ((), ())
        """That board, as it was posted."""
        self.kept = dict(table.kept)
        self.known_decisions = {decision.key for _, decision in live_decisions(self.scene)}
        """Those whose buttons are on some message already."""
        self.only_reads = False
        self.by_hand = False
        self.reversal: Reversal | None = None

    def require_gm(self) -> None:
        if not self.roster.is_gm:
            raise Refusal("Only this table's GM can do that.")

    def follow(self, party: Sequence[Character]) -> None:
        """From a DM, post in the thread of a split party if the call is all about them."""
        threads = {who.state.thread for who in party}
        if self.origin.in_dm and len(threads) == 1:
            self.delivery.channel_id = threads.pop() or self.delivery.channel_id

    def choice(
        self,
        label: str,
        action: Action,
        audience: Audience = Audience.GM,
        *,
        main: bool = False,
        menu: str = "",
        detail: str = "",
    ) -> Button:
        """Offer an action, drawn as an `Option` would be."""
        button = new_button(label, main=main, menu=menu, detail=detail)
        mentions = action.ids if isinstance(action, Aimed) else ()
        self.choices.append(Choice(button, action, audience, mentions=mentions))
        return button

    def board_choice(self, button: Button, action: Action, naming: Sequence[Character] = ()) -> Button:
        self.choices.append(Choice(button, action, Audience.TABLE, on_board=True, mentions=[who.id for who in naming]))
        return button

    def targets(self, action: Aimed, reach: Reach, *, the_dead: bool = True) -> list[Character]:
        """Whom an action names; else the caller's active character; else nobody."""
        if action.ids:
            party = [self.table.characters[number] for number in action.ids if number in self.table.characters]
            if not party:
                raise Refusal("That character is no longer at this table.")
            return self.roster.checked(party, reach)
        if action.who and action.who.strip():
            return self.roster.select(action.who, reach, the_dead=the_dead)
        active = self.roster.active()
        return self.roster.checked([active], reach) if active else []

    def target(self, action: Aimed) -> Character:
        """The one character that an action is for."""
        party = self.targets(action, action.reach)
        if len(party) != 1:
            raise NeedsCharacter(candidates=[who.id for who in party])
        return party[0]


def ask_who(call: Call, action: Aimed, unclear: NeedsCharacter) -> Refusal:
    """Offer names to press, if there are any."""
    if call.table.id == NO_TABLE:
        return Refusal("With no table there is no sheet to read, so give the level, as in Stealth 12 or 5s2.")
    within = call.roster.within(action.reach_at(call.table))
    offered = [who for who in within if who.id in unclear.candidates or not unclear.candidates]
    if not offered:
        return Refusal(str(unclear) if within else "You have no character here. Make one with /character create.")
    more = " Others can be named with the who option." if len(offered) > MENU_LIMIT else ""
    answers = [
        (f"{who.name} (NPC)" if who.state.npc else who.name, structs.replace(action, who=None, ids=(who.id,)))
        for who in sorted(offered, key=lambda who: who.state.npc)
    ]
    return Question(f"{unclear}{more}", answers)
