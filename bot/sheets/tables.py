"""The tables of a stat block, rewritten as the lines that would say the same."""

import re
from collections.abc import Callable, Iterator

from bot.rules.text import fold

_LISTS = {
    **dict.fromkeys(("weapon", "attack", "melee", "ranged", "melee weapon", "ranged weapon"), "Weapons"),
    **dict.fromkeys(("item", "gear", "equipment"), "Gear"),
    **dict.fromkeys(("d6", "1d6", "roll"), "Attacks"),
    **dict.fromkeys(("attribute", "stat", "characteristic"), "Attributes"),
    **dict.fromkeys(("location", "hit location"), "Defenses"),
    "skill": "Skills",
    "spell": "Spells",
}
_LEVELS = ("level", "lvl", "skill", "skill level", "sl", "to hit", "value", "score", "rating")
_UNLABELLED = re.compile("|notes?|comments?|effects?|special|features|type|description")
# What a skill or an item cost to buy is passed over here as it is in brackets.
_PRICES = (
    "points",
    "pts",
    "price",
    "difficulty",
    "diff",
    "relative",
    "relative level",
    "rsl",
    "page",
    "ref",
    "lc",
    "tl",
)
_FIGURE = re.compile(r"[+-]?\d|n/a", re.IGNORECASE)


def flattened(rows: list[list[str]], is_label: Callable[[str], bool]) -> Iterator[str]:
    """Each row is a line's cells. `is_label` knows the names of figures, such as ST."""
    header: list[str] = []
    skip = False
    for row, below in zip(rows, [*rows[1:], []], strict=False):
        labels, figures = (row, below) if len(row) > 1 else (" ".join(row).split(), " ".join(below).split())
        if skip:
            skip = False
        elif labels and len(labels) == len(figures) and all(map(is_label, labels)) and _FIGURE.match(figures[0]):
            yield "; ".join(map(" ".join, zip(labels, figures, strict=True)))
            skip = True
        elif len(row) > 1 and _kind(row[0]) and not any(map(_FIGURE.match, row[1:])) and len(below) == len(row):
            header = row
            yield f"{_kind(row[0])}:"
        elif header and len(row) == len(header):
            yield _listed(header, row)
        else:
            header = []
            yield _paired(row)


def _kind(label: str) -> str:
    return _LISTS.get(fold(label).removesuffix("s"), "")


def _paired(cells: list[str]) -> str:
    """A cell with a figure belongs to the label before it."""
    line = ""
    for cell in filter(None, cells):
        is_figure = _FIGURE.match(cell) and not line[-1:].isdigit()
        line += cell if not line else f" {cell}" if is_figure or line.endswith(":") else f" | {cell}"
    return line


def _listed(header: list[str], row: list[str]) -> str:
    kind = _kind(header[0])
    if kind == "Attributes":
        return _paired([cell for label, cell in zip(header, row, strict=True) if fold(label) not in (*_PRICES, "cost")])
    name, level, details = row[0], "", []
    for label, cell in zip(header[1:], row[1:], strict=True):
        key = fold(label)
        if cell in ("", "-") or key in _PRICES or (key == "cost" and kind != "Spells"):
            continue
        if kind == "Defenses":
            name += f" DR {cell}" if key == "dr" else ""
        elif (key in _LEVELS and cell.isdecimal() and kind != "Gear") or (kind == "Attacks" and not level):
            level = cell
        elif kind == "Gear" and key in ("qty", "quantity", "count", "number"):
            name += f" x{cell}"
        elif kind != "Skills":
            details.append(cell if _UNLABELLED.fullmatch(key) else f"{label} {cell}")
    if kind == "Weapons" and level:
        return f"{name} ({level}): {', '.join(details)}"
    name = f"{name} {level}".strip()
    return f"{name} ({', '.join(details)})" if details else name
