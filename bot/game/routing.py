"""Who is told what: the reply, the table, the GM and the owners of secrets (B344)."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec import Struct, structs

from bot.game.actions.paging import store_pages
from bot.game.awaiting import to_ping
from bot.game.boards import follow_the_table
from bot.game.call import Call, Choice
from bot.game.own_words import with_own_commands
from bot.game.redrawing import is_kept, keep, redraw_buttons
from bot.game.table import Table
from bot.render import digest
from bot.render.controls import Button, drawable
from bot.render.escape import escape
from bot.render.lines import lines
from bot.render.message import Message, calling, compose, cut, encode_message
from bot.render.viewer import TABLE, Viewer, holds_secret
from bot.rules.events import Audience, Event, Note, Recalled, Roll, TimePassed, named_ids, outcome_of
from bot.store.changes import NO_TABLE, Letter

_ONLY_BUTTONS = "🔒 These are yours to choose."
_SEE_DM = "-# The dice are in your DM."


class Answer(Struct):
    """What goes back through the interaction. Everything else is in the outbox."""

    reply: Message | None
    private: bool
    aside: Message | None = None
    """What the caller alone may add to a public reply."""
    board: Message | None = None
    """What follows a public reply, or stands for it."""
    table_id: int = NO_TABLE
    to_gm: bool = False
    letters: Sequence[Letter] = ()
    mentions: Callable[[], Collection[int]] = tuple
    update: Message | None = None
    """In place of a reply, what the pressed message becomes."""
    spent: str | None = None
    """The id of a button to take off the pressed message, which is not a kept one."""
    needs: Sequence[int] = ()
    """The GMs who must learn that their ticks are held."""
    if_no_dm: Message | None = None
    """What the caller is shown here if their DM cannot be delivered."""


def table_line(table: Table) -> str:
    return f"-# Table {escape(table.seat.name)} · <#{table.seat.channel_id}>"


def _buttons(choices: Sequence[Choice], viewer: Viewer) -> list[Button]:
    return [choice.button for choice in choices if not choice.on_board and viewer.hears(choice.audience, choice.owner)]


def _compose(
    call: Call, events: Sequence[Event], viewer: Viewer, choices: Sequence[Choice], top: str = ""
) -> Message | None:
    message = compose(events, viewer, _buttons(choices, viewer), top, partial(store_pages, call))
    if message is None or call.quotes_log:
        return message
    return with_own_commands(message, call.action, call.table)


def _public_message(call: Call) -> Message | None:
    return _for_the_table(call, call.scene.events, call.choices)


def _for_the_table(call: Call, events: Sequence[Event], choices: Sequence[Choice]) -> Message | None:
    message = _compose(call, events, TABLE, choices)
    awaited = [user for choice in choices if choice.audience is Audience.TABLE for user in choice.awaits]
    return message and calling(message, to_ping(call, awaited))


def _shows(call: Call) -> bool:
    return any(event.audience is Audience.TABLE for event in call.scene.events)


def _is_blind(call: Call) -> bool:
    return any(event.audience is Audience.BLIND for event in call.scene.events)


def settle_privacy(call: Call) -> bool:
    """Fix whether the answer is private. Only the call itself decides, never a secret that it happened to touch."""
    if call.origin.private is None:
        shows = call.board or _shows(call)
        # A player can attack only an NPC whom the table knows, so their options give nothing away.
        names_npc = call.roster.named_npc and (call.roster.is_gm or not call.scene.exchange)
        call.origin.private = call.roster.private or names_npc or not shows or _is_blind(call)
    return call.origin.private


def route(call: Call) -> Answer:
    """Render the call for everyone whom it concerns, and put all but the answer in the outbox."""
    origin, table, events = call.origin, call.table, call.scene.events
    if call.screen or call.update:
        return Answer(call.screen, settle_privacy(call), table_id=table.id, update=call.update)
    secret = [event for event in events if holds_secret(event)]
    withheld = [choice for choice in call.choices if choice.audience is not Audience.TABLE]
    answer = Answer(None, settle_privacy(call), table_id=table.id, to_gm=call.roster.is_gm)
    answer.letters, answer.mentions = call.changes.letters, lambda: _mentions(call)
    caller = Viewer(origin.user_id, call.roster.is_gm, is_caller=True)
    changes_table = table.id != NO_TABLE and not call.only_reads
    if origin.button and not call.only_reads and not is_kept(call, origin.button):
        answer.spent = origin.button
    if changes_table:
        redraw_buttons(call)
    # The card after an attack is for the next fighter, so the attacker's answer does not wait for it.
    can_wait = bool(call.scene.exchange) and origin.can_post and _shows(call)
    board = follow_the_table(call, can_wait=can_wait) if changes_table or call.board else None
    if origin.private or (origin.in_dm and table.id != NO_TABLE):
        top = table_line(table) if call.delivery.names_table else ""
        if call.roster.is_gm and call.delivery.copy_to_gm and not origin.in_dm:
            answer.reply = _outcomes(events, caller, _buttons(call.choices, caller))
        elif origin.user_id is not None:
            told = secret if _repeats_the_table(call) else events
            answer.reply = _compose(call, told, caller, call.choices, top) or _posted(call, board, top)
        if changes_table:
            _post_publicly(call)
            _send(call, call.delivery.channel_id, board, is_dm=False)
    else:
        answer.reply, answer.board = _public_message(call), board
        own = _buttons(withheld, caller)
        more = [e for e in secret if caller.is_gm or e.audience is not Audience.TABLE]
        only_buttons = Message(_ONLY_BUTTONS, drawable(own)) if own else None
        answer.aside = _compose(call, more, caller, withheld) or only_buttons
    answer.reply, answer.aside = keep_reply(call, answer.reply, answer.private), keep_reply(call, answer.aside, True)
    if changes_table:
        whole = _tell_gm(call, secret, withheld)
        answer.needs = table.seat.gms if call.delivery.needs_gm else ()
        answer.if_no_dm = whole if call.roster.is_gm else None
        _tell_owners(call, secret, withheld)
    return answer


def _outcomes(events: Sequence[Event], gm: Viewer, buttons: Sequence[Button]) -> Message:
    """A hidden roll goes to the GM by DM, so the channel's reply has only how it went."""
    briefly = [
        outcome_of(event, how_well=True) if isinstance(event, Roll) else structs.replace(event, detail="", page="")
        for event in events
        if isinstance(event, Roll | Note)
    ]
    return Message(cut("\n".join(lines(briefly, gm, brief=True)), _SEE_DM).lstrip(), drawable(buttons))


def _repeats_the_table(call: Call) -> bool:
    """Whether a private reply has words of its own, and the rest will stand right under it in the channel."""
    has_own = any(event.audience is Audience.CALLER for event in call.scene.events)
    return has_own and call.origin.can_post and not call.origin.in_dm and not call.only_reads


def _posted(call: Call, board: Message | None, top: str) -> Message | None:
    """A private reply with nothing else to say gives the board's heading."""
    posted = "-# Posted to the table." if call.origin.can_post else ""
    return board and Message("\n".join(filter(None, (top, board.text.splitlines()[0], posted))))


def keep_reply(call: Call, message: Message | None, private: bool) -> Message | None:
    origin = call.origin
    destination = (origin.user_id or 0) if origin.in_dm else origin.channel_id
    return message and keep(call, message, destination, is_dm=origin.in_dm, ephemeral=private and not origin.in_dm)


def _mentions(call: Call) -> set[int]:
    """The ids of the characters and users whom the call's messages may name."""
    on_board = call.table.characters if call.board else ()
    return (
        named_ids(call.scene.events) | {*on_board} | {number for choice in call.choices for number in choice.mentions}
    )


def _send(call: Call, destination: int, message: Message | None, *, is_dm: bool) -> None:
    if message is not None:
        urgent = call.origin.user_id is not None or (is_dm and call.delivery.needs_gm)
        message, named = keep(call, message, destination, is_dm=is_dm), {*_mentions(call), *message.pings}
        call.changes.post(
            Letter(call.store.serial(), call.table.id, destination, is_dm, urgent, encode_message(message), named)
        )


def _post_publicly(call: Call) -> None:
    events = call.scene.events
    first = events[0] if events else None
    told = first.events if isinstance(first, Recalled) and first.audience is Audience.TABLE else events
    passed = told[0] if told else None
    if not isinstance(passed, TimePassed):
        _send(call, call.delivery.channel_id, _public_message(call), is_dm=False)
        return
    # A split party's lines go only to their own threads, in a digest and in the notice of its undoing.
    threads = {who.id: who.state.thread for who in call.table.characters.values() if who.state.thread}
    home = call.table.seat.channel_id if call.delivery.channel_id in threads.values() else call.delivery.channel_id
    idle = call.delivery.only_news or passed.start == passed.end
    for place in dict.fromkeys((home, *threads.values())):
        local = [e for e in told if e.who is None or threads.get(e.who.id, home) == place] if threads else told
        if not idle or digest.summaries(local, TABLE):
            choices = [choice for choice in call.choices if threads.get(choice.about or 0, home) == place]
            shown = [structs.replace(first, events=local)] if isinstance(first, Recalled) else local
            _send(call, place, _for_the_table(call, shown, choices), is_dm=False)


def _tell_gm(call: Call, secret: list[Event], withheld: list[Choice]) -> Message | None:
    """Returns the DM, if there is one."""
    if call.roster.is_gm:
        wanted = call.delivery.copy_to_gm and not call.origin.in_dm
    elif call.origin.user_id is None:
        wanted = call.delivery.copy_to_gm
    else:
        # An NPC's figures in a fight are no news worth a DM: they are in /status and /gm log.
        fighting = call.scene.exchange or call.scene.world.fight
        audiences = [event.audience for event in secret if event.audience is not Audience.TABLE or not fighting]
        audiences += [choice.audience for choice in withheld]
        wanted = call.delivery.copy_to_gm or any(audience is not Audience.CALLER for audience in audiences)
    if not wanted:
        return None
    gms, asker = call.table.seat.gms, call.origin.user_id if call.roster.is_gm else call.delivery.asker
    message = _compose(call, call.scene.events, Viewer(is_gm=True), call.choices, table_line(call.table))
    for gm in [asker] if asker in gms else gms:
        _send(call, gm, message, is_dm=True)
    return message


def _tell_owners(call: Call, secret: list[Event], withheld: list[Choice]) -> None:
    by_owner: dict[int, list[Event]] = {}
    for event in secret:
        if event.audience is Audience.OWNER and event.who and event.who.owner:
            by_owner.setdefault(event.who.owner, []).append(event)
    for owner, events in by_owner.items():
        if owner not in (call.origin.user_id, *call.table.seat.gms):
            _send(call, owner, _compose(call, events, Viewer(owner), withheld, table_line(call.table)), is_dm=True)
