"""Keeps messages true: a settled or spent button goes from wherever it was shown."""

from msgspec import structs

from bot.game.call import Call
from bot.game.decision_buttons import has_lapsed, is_for_decision
from bot.game.kept import Board, Kept
from bot.render.message import Message, encode_message
from bot.rules.decisions import live_decisions
from bot.rules.gametime import MINUTE
from bot.rules.snapshot import encode
from bot.store.changes import NO_TABLE, Letter

_MOST_KEPT = 50
_TOKEN_SECONDS = 14 * MINUTE


def keep(call: Call, message: Message, destination: int, *, is_dm: bool, ephemeral: bool = False) -> Message:
    """Remember a message that is about to be sent, if it has a button that works once."""
    if message.key is not None or not message.buttons or call.table.id == NO_TABLE:
        return message
    once = {choice.button.id for choice in call.choices if not (choice.action and choice.action.only_reads)}
    if once.isdisjoint(button.id for button in message.buttons):
        return message
    until = call.origin.real_time + _TOKEN_SECONDS if ephemeral else None
    return remember(call, message, Kept(destination, is_dm, message.buttons, until))


def is_kept(call: Call, button_id: str) -> bool:
    """Whether a message with this button can be edited through the outbox."""
    editable = (kept for kept in call.kept.values() if not _has_expired(call, kept))
    return any(button.id == button_id for kept in editable for button in kept.buttons)


def _has_expired(call: Call, kept: Kept[Board]) -> bool:
    return kept.until is not None and kept.until < call.origin.real_time


def _is_awaited(kept: Kept[Board]) -> bool:
    return any(kept.board or is_for_decision(button.id) for button in kept.buttons)


def remember(call: Call, message: Message, kept: Kept[Board]) -> Message:
    key = call.store.serial()
    if len(call.kept) >= _MOST_KEPT:
        by_age = sorted(call.kept)
        oldest = next((older for older in by_age if not _is_awaited(call.kept[older])), by_age[0])
        del call.kept[oldest]
        call.changes.drop_kept(oldest)
    _save(call, key, kept)
    return structs.replace(message, key=key)


def _save(call: Call, key: int, kept: Kept[Board]) -> None:
    call.kept[key] = kept
    call.changes.save_kept(key, encode(kept))


def redraw_buttons(call: Call) -> None:
    """Edit only what has changed in public, since the mark of an edit would betray a secret."""
    live = {decision.key for _, decision in live_decisions(call.scene)} if call.kept else set()
    gone, back = _stored_buttons_changed(call)
    touched = gone | back
    for key, kept in list(call.kept.items()):
        if _has_expired(call, kept):
            del call.kept[key]
            call.changes.drop_kept(key)
        elif kept.board is None:
            for button in kept.buttons:
                if button.id in touched or has_lapsed(button.id, live):
                    _take_off(call, key, kept, live, gone, back)
                    break


def _stored_buttons_changed(call: Call) -> tuple[set[str], set[str]]:
    """The ids of those that the call has ended, and of those that it has brought back."""
    used = {call.origin.button} if call.origin.button else set()
    if call.reversal is None:
        return used, set()
    step = call.reversal.step
    offered, pressed = set(step.buttons), {step.pressed} if step.pressed else set()
    return (used | pressed, offered) if call.reversal.redo else (used | offered, pressed)


def _take_off(call: Call, key: int, kept: Kept[Board], live: set[str], gone: set[str], back: set[str]) -> None:
    buttons = [button for button in kept.buttons if not has_lapsed(button.id, live)]
    hidden = [*kept.hidden, *(button.id for button in buttons if button.id in gone)]
    for button_id in back.intersection(hidden):
        hidden.remove(button_id)
    if len(buttons) < len(kept.buttons) or hidden != list(kept.hidden):
        shown = Message("", [button for button in buttons if button.id not in hidden])
        revise(call, key, shown, structs.replace(kept, buttons=buttons, hidden=hidden) if buttons else None)


def revise(call: Call, key: int, message: Message, then: Kept[Board] | None) -> None:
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
