"""Other processes, for work that would hold up other tables even from a thread."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TypeVar, TypeVarTuple

from bot.rules.errors import Refusal

WORKERS = min(2, os.cpu_count() or 1)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _start() -> None:
    # Ctrl-C is for the bot, which finishes its work first; and a bot that is killed must leave no worker behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


@cache
def _pool() -> ProcessPoolExecutor:
    # Forking would copy the database's thread and locks.
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _start)


async def in_worker(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call a module's function in a worker, which starts on first use. Arguments and result are pickled."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_pool(), function, *arguments)
    except BrokenProcessPool:
        _pool.cache_clear()
        raise Refusal("That work was cut short, perhaps for lack of memory. Nothing was changed.") from None
