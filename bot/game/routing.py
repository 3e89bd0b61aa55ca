"""Who is told what: the reply, the table, the GM and the owners of secrets (B344)."""

from collections.abc import Callable, Collection, Sequence

import msgspec
from msgspec import Struct, structs

from bot.game.play import Choice, Play
from bot.game.table import NO_TABLE, Table
from bot.render import digest
from bot.render.escape import escape
from bot.render.message import BUTTON_LIMIT, Button, Message, compose
from bot.render.viewer import TABLE, Viewer, holds_secret
from bot.rules.events import Audience, Event, Recalled, TimePassed, named_ids
from bot.store.changes import Letter

_ONLY_BUTTONS = "🔒 These are yours to choose."
encode_message = msgspec.msgpack.Encoder().encode
decode_message = msgspec.msgpack.Decoder(Message).decode


class Answer(Struct):
    """What goes back through the interaction. Everything else is in the outbox."""

    reply: Message | None
    private: bool
    aside: Message | None = None
    """What the caller alone may add to a public reply."""
    board: Message | None = None
    table_id: int = NO_TABLE
    to_gm: bool = False
    letters: Sequence[Letter] = ()
    mentions: Callable[[], Collection[int]] = tuple


def table_line(table: Table) -> str:
    return f"-# Table {escape(table.seat.name)} · <#{table.seat.channel_id}>"


def _buttons(choices: Sequence[Choice], viewer: Viewer) -> list[Button]:
    return [choice.button for choice in choices if not choice.on_board and viewer.hears(choice.audience, choice.owner)]


def _public_message(play: Play) -> Message | None:
    on_new_board = [choice.button for choice in play.choices if choice.on_board and play.board is None]
    return compose(play.scene.events, TABLE, on_new_board + _buttons(play.choices, TABLE))


def settle_privacy(play: Play) -> bool:
    """Fix whether the answer is private. Only the call itself decides, never a secret that it happened to touch."""
    if play.origin.private is None:
        shows = play.board or any(event.audience is Audience.TABLE for event in play.scene.events)
        play.origin.private = play.scene.private or play.scene.blind or play.roster.named_npc or not shows
    return play.origin.private


def route(play: Play) -> Answer:
    """Render the call for everyone whom it concerns, and put all but the answer in the outbox."""
    origin, table, events = play.origin, play.table, play.scene.events
    secret = [event for event in events if holds_secret(event)]
    withheld = [choice for choice in play.choices if choice.audience is not Audience.TABLE]
    answer = Answer(
        None,
        settle_privacy(play),
        table_id=table.id,
        to_gm=play.roster.is_gm,
        letters=play.changes.letters,
        mentions=lambda: _mentions(play),
    )
    caller = Viewer(origin.user_id, play.roster.is_gm, is_caller=True)
    at_table = table.id != NO_TABLE
    if play.board is not None:
        answer.board = compose(play.board[0], TABLE, play.board[1])
    if origin.private or (origin.in_dm and at_table):
        if origin.user_id is not None:
            top = table_line(table) if play.names_table else ""
            answer.reply = compose(events, caller, _buttons(play.choices, caller), top)
        if at_table and not play.only_reads:
            _post_publicly(play)
            answer.reply = answer.reply and _without_echo(answer.reply, play)
    else:
        answer.reply = _public_message(play)
        own = _buttons(withheld, caller)
        more = [e for e in secret if caller.is_gm or e.audience is not Audience.TABLE]
        answer.aside = compose(more, caller, own) or (Message(_ONLY_BUTTONS, own[:BUTTON_LIMIT]) if own else None)
    if at_table and not play.only_reads:
        _tell_gm(play, secret, withheld)
        _tell_owners(play, secret, withheld)
    return answer


def _without_echo(reply: Message, play: Play) -> Message:
    """A private copy of a new board, which has no buttons and would stand just above it, shrinks to its heading."""
    if play.board is None and not reply.buttons and any(choice.on_board for choice in play.choices):
        public = _public_message(play)
        if public is not None and public.text == reply.text:
            posted = "\n-# Posted to the table." if play.origin.can_post else ""
            return Message(reply.text.splitlines()[0] + posted)
    return reply


def _mentions(play: Play) -> set[int]:
    """The ids of the characters and users whom the call's messages may name."""
    return named_ids(play.scene.events) | {number for choice in play.choices for number in choice.mentions}


def _send(play: Play, destination: int, message: Message | None, *, is_dm: bool) -> None:
    if message is not None:
        urgent = play.origin.user_id is not None
        play.changes.post(
            Letter(
                play.store.serial(), play.table.id, destination, is_dm, urgent, encode_message(message), _mentions(play)
            )
        )


def _post_publicly(play: Play) -> None:
    events = play.scene.events
    first = events[0] if events else None
    told = first.events if isinstance(first, Recalled) and first.audience is Audience.TABLE else events
    passed = told[0] if told else None
    if not isinstance(passed, TimePassed):
        _send(play, play.post_in, _public_message(play), is_dm=False)
        return
    # A split party's lines go only to their own threads, in a digest and in the notice of its undoing.
    threads = {who.id: who.state.thread for who in play.table.characters.values() if who.state.thread}
    home = play.table.seat.channel_id if play.post_in in threads.values() else play.post_in
    idle = play.of_a_tick or passed.start == passed.end
    for place in dict.fromkeys((home, *threads.values())):
        local = [e for e in told if e.who is None or threads.get(e.who.id, home) == place] if threads else told
        if not idle or digest.summaries(local, TABLE):
            choices = [choice for choice in play.choices if threads.get(choice.about or 0, home) == place]
            shown = [structs.replace(first, events=local)] if isinstance(first, Recalled) else local
            _send(play, place, compose(shown, TABLE, _buttons(choices, TABLE)), is_dm=False)


def _tell_gm(play: Play, secret: list[Event], withheld: list[Choice]) -> None:
    if play.roster.is_gm:
        wanted = (play.dm_gm or play.scene.blind) and not play.origin.in_dm
    elif play.origin.user_id is None:
        wanted = play.dm_gm
    else:
        audiences = [event.audience for event in secret] + [choice.audience for choice in withheld]
        wanted = play.dm_gm or any(audience is not Audience.CALLER for audience in audiences)
    if wanted:
        gm = Viewer(play.table.seat.gm_id, is_gm=True)
        message = compose(play.scene.events, gm, _buttons(play.choices, gm), table_line(play.table))
        _send(play, play.table.seat.gm_id, message, is_dm=True)


def _tell_owners(play: Play, secret: list[Event], withheld: list[Choice]) -> None:
    by_owner: dict[int, list[Event]] = {}
    for event in secret:
        if event.audience is Audience.OWNER and event.who and event.who.owner:
            by_owner.setdefault(event.who.owner, []).append(event)
    for owner, events in by_owner.items():
        if owner not in (play.origin.user_id, play.table.seat.gm_id):
            viewer = Viewer(owner)
            _send(play, owner, compose(events, viewer, _buttons(withheld, viewer), table_line(play.table)), is_dm=True)
