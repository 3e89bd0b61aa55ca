"""A table in memory, and the difference between it and what is on disk."""

import asyncio
from dataclasses import dataclass, field
from typing import Self

from bot.game.kept import Board, Kept, decode_kept
from bot.game.records import Seat, Step, decode_schedule, decode_seat
from bot.game.undo_stack import UndoStack
from bot.game.workload import CROWD
from bot.rules.character import Character
from bot.rules.games import RULESETS
from bot.rules.sheet import Sheet
from bot.rules.snapshot import decode_character, decode_sheet, decode_world, encode, encode_state
from bot.rules.world import World
from bot.store.changes import Changes
from bot.store.store import TableRows


@dataclass(slots=True)
class Saved:
    """A table as last committed. A sheet never changes in place, so it is kept as it is."""

    seat: bytes = b""
    world: bytes = b""
    now: int = 0
    sheets: dict[int, Sheet] = field(default_factory=dict)
    states: dict[int, bytes] = field(default_factory=dict)
    sheet_sizes: dict[int, int] = field(default_factory=dict, compare=False)

    @property
    def size(self) -> int:
        return len(self.world) + sum(self.sheet_sizes.values()) + sum(map(len, self.states.values()))


class Table:
    def __init__(self, table_id: int, seat: Seat, world: World) -> None:
        self.id = table_id
        self.seat = seat
        self.world = world
        self.ruleset = RULESETS[world.game]
        self.characters: dict[int, Character] = {}
        self.last_entry = 0
        self.steps = UndoStack()
        self.kept: dict[int, Kept[Board]] = {}
        self.lock = asyncio.Lock()
        self.saved = Saved()

    @classmethod
    def load(cls, rows: TableRows) -> Self:
        table = cls(rows.id, decode_seat(rows.seat), decode_world(rows.world))
        for number, sheet, state in rows.characters:
            table.characters[number] = decode_character(table.ruleset, number, decode_sheet(sheet), state)
        table.last_entry = rows.last_entry
        table.kept = {key: decode_kept(record) for key, record in rows.kept}
        table.steps = UndoStack.of(rows.undo_steps)
        table.saved = table.snapshot()
        table.saved.sheet_sizes = {number: len(sheet) for number, sheet, _ in rows.characters}
        return table

    @property
    def is_crowded(self) -> bool:
        """Whether work on everyone is heavy."""
        return len(self.characters) > 2 * CROWD

    def snapshot(self) -> Saved:
        # Encoding everything costs a microsecond or two a character, and no rule can forget to mark its changes.
        sheets, states = {}, {}
        for number, who in self.characters.items():
            sheets[number], states[number] = who.sheet, encode_state(who)
        return Saved(encode(self.seat), encode(self.world), self.world.now, sheets, states, self.saved.sheet_sizes)

    def write(self, now: Saved, changes: Changes, real_time: int) -> Step | None:
        """Add the changed rows to `changes`, and return their earlier values if undo would restore any."""
        before, seat, step = self.saved, self.seat, Step()
        if now.seat != before.seat:
            changes.save_table(seat.channel_id, seat.gm_id, seat.closed_at, seat.next_tick, now.seat, now.world)
            if before.seat and (schedule := decode_seat(before.seat).schedule) != seat.schedule:
                step.schedule = encode(schedule)
        elif now.world != before.world:
            changes.save_world(now.world)
        if before.world and now.world != before.world:
            step.world, step.moved_clock = before.world, now.now != before.now
        sizes = {}
        for number, state in now.states.items():
            if state != before.states.get(number):
                changes.save_state(number, state)
                step.states[number] = before.states.get(number)
        for number, sheet in now.sheets.items():
            earlier = before.sheets.get(number)
            if sheet is not earlier and sheet != earlier:
                changes.save_sheet(number, encoded := encode(sheet), sheet.name)
                sizes[number] = len(encoded)
                if earlier is None:
                    changes.forget_deleted(number)
                else:
                    step.sheets[number] = encode(earlier)
        for number in before.states.keys() - now.states.keys():
            changes.delete_character(number, real_time, before.now)
            step.sheets[number], step.states[number] = encode(before.sheets[number]), before.states[number]
            sizes[number] = 0
        if sizes:
            now.sheet_sizes = before.sheet_sizes | sizes
        return step if step.world or step.sheets or step.states or step.schedule else None

    def roll_back(self) -> None:
        """Make memory match the disk again, after a failed action."""
        saved, now = self.saved, self.snapshot()
        if not saved.world or now == saved:
            return
        self.seat, self.world = decode_seat(saved.seat), decode_world(saved.world)
        self.characters = {
            number: decode_character(self.ruleset, number, saved.sheets[number], state)
            for number, state in saved.states.items()
        }

    def restore(self, step: Step) -> None:
        if step.schedule is not None:
            self.seat.schedule = decode_schedule(step.schedule)
        if step.world is not None:
            now, self.world = self.world.now, decode_world(step.world)
            if not step.moved_clock:
                self.world.now = now
        characters = self.characters
        # The sheets come first, since a state is fitted to its sheet as it is read.
        sheets = {number: decode_sheet(encoded) for number, encoded in step.sheets.items()}
        for number in sheets.keys() & characters.keys():
            characters[number].sheet = sheets[number]
        for number, state in step.states.items():
            if state is None:
                del characters[number]
            else:
                sheet = sheets.get(number) or characters[number].sheet
                characters[number] = decode_character(self.ruleset, number, sheet, state)
        self.characters = dict(sorted(characters.items()))
