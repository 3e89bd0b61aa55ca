"""Keeps one user's heavy work from holding up other tables."""

import asyncio
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar

from bot.rules import limits
from bot.rules.errors import Refusal

T = TypeVar("T")

CROWD = 12
"""Work on more characters than this is heavy."""

# Enough that a job never waits for a thread, which it would do with its table locked.
_threads = ThreadPoolExecutor(256, "heavy")
# An answer takes the interpreter back from a busy thread a dozen times, by default after 5 ms each.
sys.setswitchinterval(0.0002)


class TooBusy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"You are at the limit of {limits.HEAVY_JOBS} long jobs at once, such as forecasts, large files and long"
            " advances. Try again when one has finished."
        )


class Share:
    """One call's claim on its user's allowance. It is made when the call proves heavy, and lasts until it ends."""

    def __init__(self, jobs: Counter[int], user: int) -> None:
        self.user = user
        self._jobs = jobs
        self.claimed = False

    def claim(self) -> None:
        if not self.claimed:
            if self._jobs[self.user] >= limits.HEAVY_JOBS:
                raise TooBusy
            self._jobs[self.user] += 1
            self.claimed = True

    async def run(self, work: Callable[[], T], *, heavy: bool = True) -> T:
        """Do the work, in a thread if it or anything before it was heavy, so that other tables go on meanwhile."""
        if not (heavy or self.claimed):
            return work()
        self.claim()
        return await asyncio.get_running_loop().run_in_executor(_threads, work)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.claimed:
            self.claimed = False
            self._jobs[self.user] -= 1
            if not self._jobs[self.user]:
                del self._jobs[self.user]
