"""Keeps messages true: a settled decision loses its buttons wherever it was shown, and boards follow the table."""

import copy

from msgspec import structs

from bot.game.call import Call
from bot.game.decision_buttons import is_for_decision, is_live
from bot.game.kept import Board, Kept
from bot.render.message import Message, compose, encode_message
from bot.render.viewer import TABLE
from bot.rules.decisions import live_decisions
from bot.rules.gametime import MINUTE
from bot.rules.snapshot import encode
from bot.store.changes import Letter

_MOST_KEPT = 50
_TOKEN_SECONDS = 14 * MINUTE


def keep(call: Call, message: Message, destination: int, *, is_dm: bool, ephemeral: bool = False) -> Message:
    """Remember a message that is about to be sent, if it shows a decision."""
    if message.key is None and any(is_for_decision(button.id) for button in message.buttons):
        until = call.origin.real_time + _TOKEN_SECONDS if ephemeral else None
        return _remember(call, message, Kept(destination, is_dm, message.buttons, until))
    return message


def _remember(call: Call, message: Message, kept: Kept[Board]) -> Message:
    key = call.store.serial()
    _save(call, key, kept)
    for oldest in sorted(call.kept)[:-_MOST_KEPT]:
        del call.kept[oldest]
        call.changes.drop_kept(oldest)
    return structs.replace(message, key=key)


def _save(call: Call, key: int, kept: Kept[Board]) -> None:
    call.kept[key] = kept
    call.changes.save_kept(key, encode(kept))


def _draw(call: Call, board: Board) -> Message:
    events, buttons = board.draw(call)
    return compose(events, TABLE, buttons) or Message("…")


def post_board(call: Call, board: Board) -> Message:
    message, place = _draw(call, board), call.delivery.channel_id
    return _remember(call, message, Kept(place, False, message.buttons, None, board, message.text, call.number))


def redraw(call: Call) -> None:
    """Edit only what has changed in public, since the mark of an edit would betray a secret."""
    live = {decision.key for _, decision in live_decisions(call.scene)} if call.kept else set()
    for key, kept in list(call.kept.items()):
        if kept.until is not None and kept.until < call.origin.real_time:
            del call.kept[key]
            call.changes.drop_kept(key)
        elif kept.board is None:
            buttons = [each for each in kept.buttons if not is_for_decision(each.id) or is_live(each.id, live)]
            if len(buttons) < len(kept.buttons):
                still = any(is_for_decision(button.id) for button in buttons)
                _revise(call, key, Message("", buttons), structs.replace(kept, buttons=buttons) if still else None)
        elif call.board is not None and call.board.replaces(kept.board):
            _revise(call, key, Message("", gone=True), None)
        elif kept.buttons or call.reversal is not None:
            _redraw_board(call, key, kept, copy.copy(kept.board))


def _redraw_board(call: Call, key: int, kept: Kept[Board], board: Board) -> None:
    if call.reversal is not None and call.reversal.number == kept.entry:
        board.withdrawn = not call.reversal.redo
    message = _draw(call, board)
    if (message.text, list(message.buttons)) != (kept.text, list(kept.buttons)):
        _revise(call, key, message, structs.replace(kept, board=board, text=message.text, buttons=message.buttons))


def _revise(call: Call, key: int, message: Message, then: Kept[Board] | None) -> None:
    kept = call.kept.pop(key)
    if then is None:
        call.changes.save_kept(key, None)
    else:
        _save(call, key, then)
    mentions = list(call.table.characters) if message.text or message.buttons else []
    letter = Letter(
        call.store.serial(), call.table.id, kept.destination, kept.is_dm, True, encode_message(message), mentions, key
    )
    call.changes.post(letter)
