"""The Basic Set's skills: the attribute behind each, and what it defaults to (B174-B228)."""

import csv
import re
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from bot.rules.text import fold


class Common(Struct, frozen=True):
    name: str
    attribute: str
    defaults: tuple[tuple[str, int], ...]
    """Each is a folded attribute or skill, and the penalty from it."""
    technological: bool


def _common(name: str, attribute: str, technological: str, defaults: str) -> Common:
    sources = re.findall(r"([^;]+)([+-]\d+)", defaults)
    return Common(
        name, attribute.lower(), tuple((fold(source), int(by)) for source, by in sources), bool(technological)
    )


_ROWS = csv.DictReader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines())
CATALOGUE = {fold(row["name"]): _common(**row) for row in _ROWS}


@lru_cache(maxsize=4096)
def family(name: str) -> str:
    """A skill's folded name without its specialisation or tech level."""
    return fold(name.partition("(")[0].partition("/TL")[0])
