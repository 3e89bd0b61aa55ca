"""Configuration, from the environment or a .env file."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values


class UnusableSettings(Exception):
    """The message tells the host what to put right."""


def _setting(name: str) -> str | None:
    """The environment wins over the file, and an empty value counts as none."""
    try:
        value = os.environ.get(name) or dotenv_values(".env", encoding="utf-8-sig").get(name) or ""
    except UnicodeDecodeError:
        raise UnusableSettings("The file .env is not UTF-8 text. Save it again with that encoding.") from None
    return value.strip() or None


@dataclass(kw_only=True)
class Settings:
    token: str | None = field(default_factory=lambda: _setting("DISCORD_TOKEN"), repr=False)
    database: Path = field(default_factory=lambda: Path(_setting("ORDEAL_DATABASE") or "ordeal.db"))

    def __post_init__(self) -> None:
        self.database = Path(self.database).expanduser()
