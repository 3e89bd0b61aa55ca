"""What a button does, as it is stored. The button itself carries only an id."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from bot.game.action import Action
from bot.game.call import Choice
from bot.rules.ruleset import subclasses_in, union_of
from bot.rules.snapshot import encode
from bot.store.changes import Changes

A = TypeVar("A", bound=Action)


class Stored(Struct, Generic[A], omit_defaults=True):
    label: str
    action: A
    only_for: int | None = None
    typed: str = ""
    mentions: Sequence[int] = ()


def store_buttons(changes: Changes, choices: Iterable[Choice]) -> None:
    for choice in choices:
        if choice.action is not None:
            stored = Stored(choice.button.label, choice.action, choice.only_for, choice.typed, choice.mentions)
            changes.add_button(choice.button.id, encode(stored))


@cache
def _decoder() -> "msgspec.json.Decoder[Stored[Action]]":
    return msgspec.json.Decoder(Stored[union_of(subclasses_in("bot.game.actions", Action))])  # type: ignore[misc]


def decode_button(data: bytes) -> Stored[Action]:
    return _decoder().decode(data)
