"""Whole messages, cut to Discord's limits."""

from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct, structs

from bot.render import digest
from bot.render.controls import Button, drawable
from bot.render.escape import as_plain, escape
from bot.render.lines import lines
from bot.render.mentions import commands_in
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
_OVERFLOW = "-# There is more. The file has all of it."
_MOST_PINGS = 25
_MOST_PAGES = 20
_PAGE_ROOM = CONTENT_LIMIT - 100
_LAST_PAGE = "-# The rest is only in the file."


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
    tappable: Sequence[str] = ()
    """The first words of the commands that its text names in the bot's own words."""
    pings: Sequence[int] = ()
    """The only users whom it may notify."""
    drawing: bytes = b""
    """With this it is never sent, but is an order to draw the table's boards."""


encode_message = msgspec.msgpack.Encoder().encode
decode_message = msgspec.msgpack.Decoder(Message).decode


def own_words(text: str) -> Message:
    """A message that holds none of a user's text."""
    return Message(text, tappable=commands_in(text))


def compose(
    events: Sequence[Event],
    viewer: Viewer,
    buttons: Sequence[Button] = (),
    top: str = "",
    pager: Callable[[Sequence[str]], Button] | None = None,
) -> Message | None:
    """What this viewer may read of the events, or None if that is nothing.

    `top` is markup to put first. `pager` takes what does not fit, as pages, and gives the button that opens them.
    """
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
        shown = cut(summary, _OVERFLOW)
        if pager is not None:
            buttons = [*buttons, pager(_pages(text[len(shown) - len(_OVERFLOW) - 1 :]))]
        text = shown
    return Message(text, drawable(buttons), files)


def calling(message: Message, users: Sequence[int]) -> Message:
    """The message with a last line that pings these users."""
    if not users:
        return message
    line = " ".join(f"<@{user}>" for user in users[:_MOST_PINGS])
    whole = f"{message.text}\n{line}"
    return structs.replace(message, text=whole if fits(whole) else cut(message.text, line), pings=users[:_MOST_PINGS])


def _pages(text: str) -> list[str]:
    pages: list[str] = []
    while (text := text.lstrip("\n")) and len(pages) < _MOST_PAGES:
        pages.append(beginning(text, _PAGE_ROOM))
        text = text[len(pages[-1]) :]
    if text:
        pages[-1] += f"\n{_LAST_PAGE}"
    return pages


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


def beginning(text: str, room: int = CONTENT_LIMIT) -> str:
    """As many whole lines as fit; if not even the first does, its beginning."""
    kept = text[: room + 1]
    while not fits(kept, room):
        kept = kept.rpartition("\n")[0] or kept[: room // 2].rstrip("\\") or kept[: room // 4 * 2]
    return kept


def cut(text: str, ending: str) -> str:
    return f"{beginning(text, CONTENT_LIMIT - len(ending) - 1)}\n{ending}"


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
            recalled += ["", *quoted] if recalled and quoted and event.title else quoted
    if type(first) is Recalled:
        return [*recalled, "", *told] if recalled and told else recalled + told, []
    return told + recalled, []


def _recall(recalled: Recalled, viewer: Viewer) -> list[str]:
    events = recalled.events
    if events and type(events[0]) is TimePassed:
        told = [digest.heading(events[0]), *digest.summaries(events, viewer)]
    else:
        told = lines(events, viewer, brief=True)
        if len(told) > _RECALLED_LINES and any(type(e) is PoolChanged and viewer.sees(e) for e in events):
            changes = (event for event in events if isinstance(event, PoolChanged | ConditionChanged))
            told = ([] if type(events[0]) is PoolChanged else told[:1]) + digest.summaries(changes, viewer)
    if not told and not viewer.is_gm:
        return []
    mark = "~~" if recalled.struck else ""
    quoted = [f"> {mark}{_shorten(line)}{mark}" for line in (told if recalled.whole else told[:_RECALLED_LINES])]
    more = [f"> and {len(told) - len(quoted):,} more"] if len(told) > len(quoted) else []
    return ([escape(recalled.title)] if recalled.title else []) + quoted + more


def _shorten(text: str) -> str:
    line = text.replace("\n-# ", " · ").replace("\n", " · ")
    return line if len(line) <= _RECALLED_WIDTH else line[:_RECALLED_WIDTH].rstrip("\\") + "…"
