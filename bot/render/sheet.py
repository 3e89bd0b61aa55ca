"""A page of /sheet."""

from collections.abc import Iterable, Iterator, Sequence

from bot.render.controls import MENU_LIMIT
from bot.render.escape import escape
from bot.render.lines import level
from bot.rules.events import Pool
from bot.rules.sheet_pages import Entry

_ROOM = 1400
"""For the entries of one message. The rest is left for its heading, and for the table's name in a DM."""
_LABEL_WIDTH = 100
_DETAIL_WIDTH = 200
_FIGURES_WIDTH = 150


def _shortened(text: str, width: int) -> str:
    return escape(text if len(text) <= width else f"{text[:width]}…")


def _line(entry: Entry) -> str:
    detail = f" · {_shortened(entry.detail, _DETAIL_WIDTH)}" if entry.detail else ""
    return f"**{_shortened(entry.label, _LABEL_WIDTH)}**{detail}"


def parts(entries: Iterable[Entry]) -> Iterator[tuple[list[Entry], bool]]:
    """The entries of each message that a page takes, and whether another follows."""
    part: list[Entry] = []
    size = 0
    for entry in entries:
        length = len(_line(entry).encode("utf-16-le", "replace")) // 2 + 1
        if part and (len(part) == MENU_LIMIT or size + length > _ROOM):
            yield part, True
            part, size = [], 0
        part.append(entry)
        size += length
    yield part, False


def page_text(name: str, title: str, pools: Sequence[Pool], figures: Sequence[str], entries: Sequence[Entry]) -> str:
    state = " · ".join((*(f"{pool.label} {level(pool)}" for pool in pools), *figures))
    return "\n".join((f"**{escape(name)}** · {title}", f"-# {_shortened(state, _FIGURES_WIDTH)}", *map(_line, entries)))
