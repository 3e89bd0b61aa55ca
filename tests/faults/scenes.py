"""What the fault tests share. ORDEAL_SOAK=1 runs them at full length."""

import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from bot.game.records import decode_entry, decode_seat
from bot.rules.games import RULESETS
from bot.rules.snapshot import decode_state, decode_world
from tests.standin.model import Channel, User

SOAK = bool(os.environ.get("ORDEAL_SOAK"))
SENDS = ("POST", "/channels/*/messages")
CALLBACKS = ("POST", "/interactions/*/callback")
HOUR = 3600
FULL_HP = 100_000


def query(database, sql, *values):
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        return connection.execute(sql, values).fetchall()


@dataclass
class LiveTable:
    """A GURPS table of the bot in its own process. Mara has so many HP that losing some has no consequences."""

    discord: object
    database: object
    gm: User
    player: User
    channel: Channel

    @classmethod
    async def open(cls, bot, channel=None):
        discord = bot.discord
        table = cls(discord, bot.database, discord.user("Gm"), discord.user("Ann"), channel or discord.channel())
        await table.do("table open", game="gurps")
        await table.do("character create", by=table.player, stats=f"Mara: HT 12, HP {FULL_HP}")
        return table

    def send(self, command, by=None, **options):
        return self.discord.slash(by or self.gm, self.channel, command, **options)

    async def do(self, command, by=None, **options):
        answer = await self.send(command, by, **options)
        assert not answer.failed, answer.text
        return answer

    def _row(self, column):
        return query(self.database, f"SELECT {column} FROM tables WHERE channel_id = ?", self.channel.id)[0][0]

    @property
    def id(self):
        return self._row("id")

    @property
    def now(self):
        return decode_world(self._row("world")).now

    @property
    def schedule(self):
        return decode_seat(self._row("seat")).schedule

    @property
    def hp(self):
        """Each character's, on disk."""
        rows = query(self.database, "SELECT state FROM characters WHERE table_id = ? ORDER BY id", self.id)
        return [decode_state(RULESETS["gurps"], state)[0].pools["hp"] for (state,) in rows]

    @property
    def log(self):
        """Each entry as interaction id, whether it is undone, and the entry."""
        rows = query(self.database, "SELECT id, undone, entry FROM log WHERE table_id = ? ORDER BY number", self.id)
        return [(number, undone, decode_entry(entry)) for number, undone, entry in rows]

    def posts(self, words):
        """The public messages that hold these words."""
        return [message.text for message in self.channel.seen_by(self.player) if words in message.text]
