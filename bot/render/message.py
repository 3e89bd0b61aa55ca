"""Whole messages, cut to Discord's limits."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.render import digest
from bot.render.controls import Button, drawable
from bot.render.escape import as_plain, escape
from bot.render.lines import lines
from bot.render.viewer import Viewer
from bot.rules.events import (
    Attached,
    ConditionChanged,
    Event,
    PoolChanged,
    PoolRolled,
    Recalled,
    SuccessRolled,
    TimePassed,
)

CONTENT_LIMIT = 2000
_FULL_ROLLS = 2
_RECALLED_LINES = 4
_RECALLED_WIDTH = 200
_ACCOUNT_BYTES = 8 * 2**20
"""Discord takes 10 MB with one message."""
_OVERFLOW = "-# The whole account is in the file."


class File(Struct, frozen=True, array_like=True):
    name: str
    data: bytes
    description: str = ""


class Message(Struct, omit_defaults=True):
    text: str
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    key: int | None = None
    """What it is known by, if it is kept so that it can be edited."""
    gone: bool = False
    """In place of an edit, the kept message is taken down. An edit with no text changes only the buttons."""


encode_message = msgspec.msgpack.Encoder().encode
decode_message = msgspec.msgpack.Decoder(Message).decode


def compose(events: Sequence[Event], viewer: Viewer, buttons: Sequence[Button] = (), top: str = "") -> Message | None:
    """What this viewer may read of the events, or None if that is nothing. `top` is markup to put first."""
    head, account = _tell(events, viewer)
    files = [
        File(event.filename, event.data, event.description)
        for event in events
        if type(event) is Attached and viewer.sees(event)
    ]
    if not head and not files:
        return None
    if top:
        head.insert(0, top)
    text = "\n".join(head + account)
    if not fits(text):
        # Discord shows how a file begins, so it repeats the head only if that is cut.
        summary = "\n".join(head)
        whole = "\n".join(account).lstrip() if fits(f"{summary}\n{_OVERFLOW}") else text
        files.append(File("account.txt", _attachable(as_plain(whole))))
        text = cut(summary, _OVERFLOW)
    return Message(text, drawable(buttons), files)


def _attachable(account: str) -> bytes:
    data = account.encode()
    if len(data) <= _ACCOUNT_BYTES:
        return data
    return data[: data.rfind(b"\n", 0, _ACCOUNT_BYTES) + 1] + b"The rest is too long for Discord."


def fits(text: str, room: int = CONTENT_LIMIT) -> bool:
    # An emoji may count as two characters.
    return len(text) * 2 <= room or (len(text) <= room and len(text.encode("utf-16-le", "replace")) <= room * 2)


def fitted(text: str) -> str:
    """The text, cut short if it would not fit one message."""
    return text if fits(text) else cut(text, "…")


def cut(text: str, ending: str) -> str:
    """As many whole lines as fit before `ending`; if not even the first does, its beginning."""
    room = CONTENT_LIMIT - len(ending) - 1
    kept = text[: room + 1]
    while not fits(kept, room):
        kept = kept.rpartition("\n")[0] or kept[: room // 2].rstrip("\\")
    return f"{kept}\n{ending}"


def _tell(events: Sequence[Event], viewer: Viewer) -> tuple[list[str], list[str]]:
    """The lines that must show, and those that may go to a file."""
    if not events:
        return [], []
    first = events[0]
    if type(first) is TimePassed:
        general = lines((event for event in events if event.who is None), viewer, brief=True)
        head = [digest.heading(first), *general, *digest.summaries(events, viewer)]
        account = lines(digest.condensed(events), viewer, brief=True, timed=True) if viewer.is_gm else []
        return head, ["\n**In full**", *account] if account else []
    rolled = sum(type(event) in (SuccessRolled, PoolRolled) and viewer.sees(event) for event in events)
    told = lines(events, viewer, brief=rolled > _FULL_ROLLS)
    recalled: list[str] = []
    for event in events:
        if type(event) is Recalled and viewer.sees(event):
            quoted = _recall(event, viewer)
            # Without a gap, a title would be drawn as part of the quotation above it.
            recalled += [""] * bool(recalled and quoted and event.title) + quoted
    if type(first) is Recalled:
        return recalled + [""] * bool(recalled and told) + told, []
    return told + recalled, []


def _recall(recalled: Recalled, viewer: Viewer) -> list[str]:
    events = recalled.events
    if events and type(events[0]) is TimePassed:
        told = [digest.heading(events[0]), *digest.summaries(events, viewer)]
    else:
        told = lines(events, viewer, brief=True)
        if len(told) > _RECALLED_LINES and any(type(e) is PoolChanged and viewer.sees(e) for e in events):
            changes = (event for event in events if isinstance(event, PoolChanged | ConditionChanged))
            told = told[:1] * (type(events[0]) is not PoolChanged) + digest.summaries(changes, viewer)
    if not told and not viewer.is_gm:
        return []
    mark = "~~" if recalled.struck else ""
    quoted = [f"> {mark}{_shorten(line)}{mark}" for line in (told if recalled.whole else told[:_RECALLED_LINES])]
    more = [f"> and {len(told) - len(quoted):,} more"] if len(told) > len(quoted) else []
    return [escape(recalled.title)] * bool(recalled.title) + quoted + more


def _shorten(text: str) -> str:
    line = text.replace("\n-# ", " · ").replace("\n", " · ")
    return line if len(line) <= _RECALLED_WIDTH else line[:_RECALLED_WIDTH].rstrip("\\") + "…"
