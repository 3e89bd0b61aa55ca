"""Keeps one user's heavy work from holding up other tables."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar
from weakref import WeakValueDictionary

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.store.packing import is_packed
from bot.store.store import LogRow

T = TypeVar("T")

CROWD = 12
"""Work on more characters than this is heavy."""
LIGHT_BYTES = 16 * 1024
"""Up to this much is packed or read at once, in a millisecond or two."""

# Enough that a job never waits for another user's, which it would do with its table locked.
_threads = ThreadPoolExecutor(256, "heavy")
# An answer takes the interpreter back from a busy thread a dozen times, by default after 5 ms each.
sys.setswitchinterval(0.0002)


def is_long(page: Sequence[LogRow], entries: int) -> bool:
    """Whether it is heavy to go through a log of so many entries, of which this is a page."""
    size = sum(len(row.entry) for row in page)
    return len(page) < entries or size > LIGHT_BYTES or any(is_packed(row.entry) for row in page)


class TooBusy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"You are at the limit of {limits.HEAVY_JOBS} long jobs at once, such as forecasts, large files and long"
            " advances. Try again when one has finished."
        )


class Allowance:
    """One user's heavy jobs. They take turns in one thread, since each busy thread slows every table's answers."""

    def __init__(self) -> None:
        self.jobs = 0
        self.turn = asyncio.Lock()


class Share:
    """One call's claim on its user's allowance. It is made when the call proves heavy, and lasts until it ends."""

    def __init__(self, allowances: "WeakValueDictionary[int, Allowance]", user: int) -> None:
        self.user = user
        self._allowances = allowances
        self._held: Allowance | None = None

    def claim(self) -> Allowance:
        if self._held is None:
            allowance = self._allowances.setdefault(self.user, Allowance())
            if allowance.jobs >= limits.HEAVY_JOBS:
                raise TooBusy
            allowance.jobs += 1
            self._held = allowance
        return self._held

    async def run(self, work: Callable[[], T], *, heavy: bool = True) -> T:
        """Do the work, in a thread if it or anything before it was heavy, so that other tables go on meanwhile."""
        if not (heavy or self._held):
            return work()
        async with self.claim().turn:
            return await asyncio.get_running_loop().run_in_executor(_threads, work)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._held is not None:
            self._held.jobs -= 1
            self._held = None
