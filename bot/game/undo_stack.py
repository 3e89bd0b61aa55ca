"""Which of a table's changes can be undone, and which redone. The values that they restore stay on disk."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from msgspec import Struct, structs

from bot.game.records import Step, decode_step, encode_step
from bot.rules import limits
from bot.store.changes import Changes
from bot.store.store import Store


class Reversal(NamedTuple):
    """A step that a call has applied, to undo it or to redo it."""

    number: int
    step: Step
    redo: bool = False


class UndoStack(Struct, frozen=True):
    """Steps go by the number of their log entry. Each method writes to `changes` and returns the stack after it."""

    done: tuple[int, ...] = ()
    undone: tuple[int, ...] = ()
    """The next to be redone comes first."""
    quiet: frozenset[int] = frozenset()
    """Steps of ticks in which nothing showed."""
    latest: bytes = b""
    """The step that has just been written, which the next call may well extend."""

    @classmethod
    def of(cls, rows: Iterable[tuple[int, bool, bool]]) -> Self:
        return cls(
            tuple(number for number, undone, _ in rows if not undone),
            tuple(number for number, undone, _ in rows if undone),
            frozenset(number for number, _, quiet in rows if quiet),
        )

    @property
    def ends_quietly(self) -> bool:
        return bool(self.done) and self.done[-1] in self.quiet

    async def read(self, store: Store, table_id: int, number: int) -> Step:
        at_hand = self.latest if self.done[-1:] == (number,) else b""
        return decode_step(at_hand or await store.undo_step(table_id, number))

    def _keeping(self, changes: Changes, done: tuple[int, ...], undone: tuple[int, ...]) -> Self:
        dropped = {*self.done, *self.undone}.difference(done, undone)
        for number in dropped:
            changes.drop_step(number)
        return type(self)(done, undone, self.quiet - dropped)

    def push(self, changes: Changes, number: int, step: Step, *, quiet: bool = False) -> Self:
        if step.barrier and not self.done:
            return self._keeping(changes, (), ())
        changes.save_step(number, written := encode_step(step), quiet=quiet)
        stack = self._keeping(changes, (*self.done, number)[-limits.UNDO_STEPS :], ())
        return structs.replace(stack, quiet=stack.quiet | {number} if quiet else stack.quiet, latest=written)

    async def extend(self, store: Store, changes: Changes, step: Step) -> Self:
        """Make a quiet tick, or more of an exchange of blows, part of the latest step."""
        written = self.latest
        if step.states or step.sheets or step.buttons or step.later:
            latest = await self.read(store, changes.table_id, self.done[-1])
            latest.absorb(step)
            changes.save_step(self.done[-1], written := encode_step(latest), quiet=self.ends_quietly)
        return structs.replace(self._keeping(changes, self.done, ()), latest=written)

    def reverse(self, changes: Changes, reversal: Reversal, replaced: Step | None) -> Self:
        """Keep the values that an undo or a redo has replaced, as the way back."""
        number, step, redo = reversal
        back = structs.replace(
            replaced or Step(), buttons=step.buttons, pressed=step.pressed, tick=step.tick, later=step.later
        )
        changes.save_step(number, encode_step(back), undone=not redo, quiet=number in self.quiet)
        for entry in (number, *step.later):
            (changes.mark_redone if redo else changes.mark_undone)(entry)
        changes.set_buttons_withdrawn(step.buttons, not redo)
        if step.pressed is not None:
            changes.set_button_used(step.pressed, redo)
        if redo:
            return self._keeping(changes, (*self.done, number), self.undone[1:])
        return self._keeping(changes, self.done[: self.done.index(number)], (number, *self.undone))
