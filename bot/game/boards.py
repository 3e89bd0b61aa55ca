"""Boards follow the table. Drawing one costs as much as a hit, so where it can, it waits for the call's answer.

The call then commits a letter that orders the drawing, and delivering that letter puts the edits in the outbox.
"""

import copy
from collections.abc import Sequence
from hashlib import blake2b

from msgspec import structs

from bot.game.awaiting import to_ping
from bot.game.call import Call
from bot.game.decision_buttons import is_for_decision
from bot.game.kept import Board, Drawing, Kept, decode_kept
from bot.game.redrawing import remember, revise
from bot.render.message import Message, calling, compose, encode_message
from bot.render.viewer import TABLE
from bot.rules.snapshot import encode
from bot.store.changes import Letter


def follow_the_table(call: Call, *, can_wait: bool) -> Message | None:
    """Have every board redrawn, and return the call's own unless that `can_wait` too."""
    board, place = call.board, call.delivery.channel_id
    pings = to_ping(call, board.awaits(call)) if board else []
    new = Kept(place, False, (), board=board, entry=call.number)
    if call.reversal is not None or call.origin.user_id is None or (board and not can_wait):
        return _draw_all(call, new, pings)
    if board or any(each.board and each.buttons for each in call.kept.values()):
        order = Message("", pings=pings, drawing=encode(new))
        call.changes.post(Letter(call.store.serial(), call.table.id, place, False, True, encode_message(order), pings))
    return None


def fill_order(call: Call, order: Message) -> None:
    """Draw what `follow_the_table` left for later."""
    new = decode_kept(order.drawing)
    if message := _draw_all(call, new, order.pings):
        named = [*call.table.characters, *order.pings]
        call.changes.post(
            Letter(call.store.serial(), call.table.id, new.destination, False, True, encode_message(message), named)
        )


def _draw_all(call: Call, new: Kept[Board], pings: Sequence[int]) -> Message | None:
    """Edit only what has changed in public, since the mark of an edit would betray a secret."""
    for key, kept in list(call.kept.items()):
        if kept.board is not None and new.board is not None and new.board.replaces(kept.board):
            revise(call, key, Message("", gone=True), None)
        elif kept.board is not None and (kept.buttons or call.reversal is not None):
            _redraw(call, key, kept, copy.copy(kept.board))
    if new.board is None:
        return None
    call.drawing = new.board.draw(call)
    message = _as_message(call.drawing)
    # An edit leaves the ping out, so it is no part of what is compared.
    return remember(call, calling(message, pings), _showing(new, new.board, message))


def _redraw(call: Call, key: int, kept: Kept[Board], board: Board) -> None:
    if call.reversal is not None and call.reversal.number == kept.entry:
        board.withdrawn = not call.reversal.redo
    message = _as_message(board.draw(call))
    if (now := _showing(kept, board, message)).text != kept.text:
        revise(call, key, message, now)


def _as_message(drawing: Drawing) -> Message:
    events, buttons = drawing
    return compose(events, TABLE, buttons) or Message("…")


def _showing(kept: Kept[Board], board: Board, message: Message) -> Kept[Board]:
    stored = [button for button in message.buttons if not is_for_decision(button.id)]
    shown = blake2b(encode_message(message), digest_size=8).hexdigest()
    return structs.replace(kept, board=board, buttons=stored, text=shown)
