"""The stored shapes of a table, and how they are encoded."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct, structs

from bot.game.schedule import Schedule
from bot.rules.events import AnyEvent
from bot.rules.snapshot import encode
from bot.store.changes import NOBODY
from bot.store.packing import pack, unpack


class Seat(Struct, omit_defaults=True):
    """Where a table is and who runs it. Of this, undo restores only the schedule."""

    channel_id: int
    gm_id: int
    name: str
    last_character: int = 0
    schedule: Schedule | None = None
    closed_at: int | None = None
    guild_id: int | None = None
    other_gms: tuple[int, ...] = ()
    deadlines: dict[str, int] = {}
    """Under the `wait` setting, the real time at which each decision's default is taken, by its key."""

    @property
    def gms(self) -> tuple[int, ...]:
        return (self.gm_id, *self.other_gms)

    @gms.setter
    def gms(self, users: Iterable[int]) -> None:
        first, *others = dict.fromkeys(users) or [NOBODY]
        self.gm_id, self.other_gms = first, tuple(others)

    @property
    def next_tick(self) -> int | None:
        """When the scheduler next has work here."""
        plan = self.schedule
        # A quiet pause is the GM's to lift, so the first tick that it costs reminds them.
        ticks = [plan.next_at] if plan and (not plan.paused or (plan.quietly and not plan.reminded)) else []
        return min([*ticks, *self.deadlines.values()], default=None) if self.closed_at is None else None


class Entry(Struct, omit_defaults=True):
    """One call or tick in the log."""

    typed: str
    real_time: int
    game_time: int
    channel_id: int
    events: list[AnyEvent]
    by_hand: bool = False
    mentions: list[int] = []
    """Characters whom `typed` names in a second role."""


class Step(Struct, omit_defaults=True):
    """The earlier values of the rows that one change wrote."""

    world: bytes | None = None
    moved_clock: bool = False
    sheets: dict[int, bytes] = {}
    states: dict[int, bytes | None] = {}
    """None for a character who did not exist."""
    buttons: list[str] = []
    pressed: str | None = None
    tick: bool = False
    schedule: bytes | None = None
    later: list[int] = []
    """The other log entries that it covers."""
    barrier: str = ""
    """In place of any values, a change that cannot be taken back."""

    def absorb(self, later: "Step") -> None:
        """Cover a later change too."""
        self.world, self.moved_clock = self.world or later.world, self.moved_clock or later.moved_clock
        self.sheets, self.states = later.sheets | self.sheets, later.states | self.states
        self.buttons += later.buttons
        self.later += later.later


decode_seat = msgspec.json.Decoder(Seat).decode
decode_schedule: Callable[[bytes], Schedule | None] = msgspec.json.Decoder(Schedule | None).decode
_decode_entry = msgspec.json.Decoder(Entry).decode
_decode_events = msgspec.json.Decoder(list[AnyEvent]).decode
_AT_ONCE = 500
"""A long entry has this many events to a line, since no other thread runs while one line is encoded or decoded."""
encode_step = msgspec.msgpack.Encoder().encode
decode_step = msgspec.msgpack.Decoder(Step).decode


def encode_entry(entry: Entry) -> bytes:
    if len(entry.events) <= _AT_ONCE:
        return pack(encode(entry))
    runs = (encode(entry.events[start : start + _AT_ONCE])[1:-1] for start in range(0, len(entry.events), _AT_ONCE))
    frame = encode(structs.replace(entry, events=[]))
    before, after = frame.split(b'"events":[]')
    return pack(b"".join((before, b'"events":[\n', b",\n".join(runs), b"\n]", after)))


def decode_entry(stored: bytes) -> Entry:
    first, *runs = unpack(stored).split(b"\n")
    entry = _decode_entry(first + runs.pop() if runs else first)
    for run in runs:
        entry.events += _decode_events(b"[%b]" % run.removesuffix(b","))
    return entry
