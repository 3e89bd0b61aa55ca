"""Which commands in a message the bot has named itself, since users' text never becomes a mention."""

import re

import msgspec
from msgspec import structs

from bot.game.action import Action
from bot.game.table import Table
from bot.render.mentions import commands_in
from bot.render.message import Message
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.snapshot import encode
from bot.rules.text import clean

_AFTER_A_SLASH = re.compile(r"/([a-z]+)")


def _slashed(data: bytes) -> set[str]:
    return set(_AFTER_A_SLASH.findall(clean(data.decode()).lower())) if b"/" in data or not data.isascii() else set()


@per_sheet
def _on_sheet(sheet: Sheet) -> set[str]:
    return _slashed(encode(sheet))


def with_own_commands(message: Message, action: Action, table: Table) -> Message:
    """Rules mix their words with users', so a command is tappable only if neither the call nor the table holds it."""
    named = set(commands_in(message.text))
    # What a file or another table says is not searched.
    if not named or vars(action) or any(isinstance(value, bytes) for value in structs.astuple(action)):
        return message
    saved = table.saved
    texts = (msgspec.json.encode(action, enc_hook=str), encode(table.seat), saved.world, *saved.states.values())
    named = named.difference(*map(_slashed, texts), *map(_on_sheet, saved.sheets.values()))
    return structs.replace(message, tappable=sorted(named))
