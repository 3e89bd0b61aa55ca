"""A bot in its own process, connected to a stand-in."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

from tests.standin.model import ANSWER_TIMEOUT, TOKEN

ROOT = Path(__file__).parents[2]


class BotProcess:
    """Runs `module` beside its database, where no developer's `.env` is found. `output` is all that it printed."""

    def __init__(self, discord, database, *, module="tests.standin.launch", token=TOKEN, env=None):
        self.discord = discord
        self.database = Path(database)
        self.module = module
        self.token = token
        self.env = env or {}
        self.process = None
        self._log = self.database.with_suffix(".log")

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    async def spawn(self, ahead=0):
        """Start without waiting. The bot's wall clock runs `ahead` seconds fast, which stands for downtime."""
        env = os.environ | self.env
        env |= {
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "STANDIN_URL": self.discord.url,
            "STANDIN_AHEAD": str(ahead),
            "DISCORD_TOKEN": self.token,
            "ORDEAL_DATABASE": str(self.database),
        }
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self.module),
                cwd=self.database.parent,
                env=env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def start(self, ahead=0):
        """Start, or start again, and wait until the bot is on the gateway."""
        before = self.discord.gateway.identifies
        await self.spawn(ahead)
        try:
            await self.discord.until(
                lambda: self.discord.gateway.identifies > before or self.process.returncode is not None
            )
        except BaseException:
            await self.kill()
            raise
        if self.process.returncode is not None:
            raise RuntimeError(f"The bot exited with {self.process.returncode}:\n{self.output}")

    async def wait(self):
        async with asyncio.timeout(ANSWER_TIMEOUT):
            return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        """Ask the bot to shut down, and return its exit status."""
        self.process.send_signal(how)
        return await self.wait()

    async def kill(self):
        """SIGKILL the bot and any worker it started."""
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        await self.wait()
