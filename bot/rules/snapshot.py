"""A table's rules state as bytes: to store it, and to try something on a copy."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, Self

import msgspec

from bot.rules.character import Character, State
from bot.rules.condition import Condition
from bot.rules.games import RULESETS
from bot.rules.ruleset import Ruleset, union_of
from bot.rules.scene import RollDie, Scene
from bot.rules.sheet import Sheet
from bot.rules.world import Timer, World

encode = msgspec.json.Encoder().encode
decode_sheet = msgspec.json.Decoder(Sheet).decode
_decode_world = msgspec.json.Decoder(World).decode


def decode_world(stored: bytes) -> World:
    world = _decode_world(stored)
    if world.timers:
        world.timers = msgspec.convert(world.timers, list[union_of([Timer, *RULESETS[world.game].timers])])  # type: ignore[misc]
    return world


def encode_state(who: Character) -> bytes:
    return encode((who.state, who.conditions))


@cache
def _state_decoder(ruleset: Ruleset) -> "msgspec.json.Decoder[tuple[State, list[Condition]]]":
    return msgspec.json.Decoder(tuple[State, list[union_of(ruleset.conditions)]])  # type: ignore[misc]


def load_rules() -> None:
    """Find every game's conditions and procedures now, so that no user's call waits while they are imported."""
    for ruleset in RULESETS.values():
        _ = ruleset.commands, _state_decoder(ruleset)


def decode_state(ruleset: Ruleset, state: bytes) -> tuple[State, list[Condition]]:
    return _state_decoder(ruleset).decode(state)


def decode_character(ruleset: Ruleset, number: int, sheet: Sheet, state: bytes) -> Character:
    who = Character(number, sheet, *decode_state(ruleset, state))
    ruleset.equip(who)
    return who


class Snapshot(NamedTuple):
    """It can be sent to a worker process. A sheet never changes in place, so copies share it."""

    world: bytes
    characters: list[tuple[int, Sheet, bytes]]

    @classmethod
    def of(cls, world: World, party: Iterable[Character]) -> Self:
        return cls(encode(world), [(who.id, who.sheet, encode_state(who)) for who in party])

    def stage(self, noise: Callable[[int], bytes] = bytes, roll_die: RollDie | None = None) -> Scene:
        """A scene on a new copy. By default every die shows 1."""
        world = decode_world(self.world)
        ruleset = RULESETS[world.game]
        party = {
            number: Character(number, sheet, *decode_state(ruleset, state)) for number, sheet, state in self.characters
        }
        return Scene(ruleset, world, party, noise, roll_die)
