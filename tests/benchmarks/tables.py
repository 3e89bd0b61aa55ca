"""The tables that are timed, and typing at them."""

from functools import partial
from itertools import product
from pathlib import Path

from bot.examples import parse_line
from bot.practice import PARTIES
from bot.rules import limits
from tests.benchmarks.gcs_sheet import FIELDS, PLACES, gcs_sheet
from tests.benchmarks.rig import Failure, succeeded
from tests.harness import SAMPLE_FILES
from tests.standin.model import Upload

LONG_LOG = 100_000
# The largest leaves room for the character that an example adds.
SIZES = {"one": 1, "six": 6, "full": limits.CHARACTERS - 1}
MANY_SKILLS = ", ".join(f"{field} ({place}) 12" for field, place in product(FIELDS[2:], PLACES))
FROM_TEXT = {4: int, 5: lambda text: text.lower() == "true", 10: float}
USER, ATTACHMENT = 6, 11


def names(game):
    return [stats.partition(":")[0] for stats in PARTIES[game]]


def leaves(commands, prefix=""):
    """Each command that can be run, by its full name, with its options by name."""
    for command in commands:
        name, options = prefix + command["name"], command.get("options", [])
        if options and options[0]["type"] in (1, 2):
            yield from leaves(options, f"{name} ")
        else:
            yield name, {option["name"]: option for option in options}


class Table:
    """A channel and its people. It is made with `open`, or as a `copy` of another."""

    def __init__(self, rig, game, players=None):
        self.rig, self.game = rig, game
        self.gm, self.channel = rig.discord.user("GM"), rig.discord.channel()
        self.players = players or [rig.discord.user(name) for name in ("Alex", "Sam")]
        self.id = self._original = self._state = None
        self.crowded = False
        self.schema = dict(leaves(rig.discord.commands))

    @classmethod
    async def open(cls, rig, game, *lines):
        table = cls(rig, game)
        await table.type(f"/table open game: {game}")
        table.id = rig.storage.table_in(table.channel)
        await table.type(*lines)
        return table

    @classmethod
    async def of(cls, rig, game, size):
        """The practice party, cut or filled out to this size. A full table has long sheets and a long log."""
        table = await cls.open(rig, game)
        extra = f", {MANY_SKILLS}" if (game, size) == ("gurps", "full") else ""
        party = [stats + extra for stats in PARTIES[game][: SIZES[size]]]
        for stats, maker in zip(party, [*table.players, table.gm], strict=False):
            await table.type(f"/character create stats: {stats}", by=maker)
        if hands := SIZES[size] - len(party):
            await table.type(f"/character create stats: Hand x{hands}:{party[-1].partition(':')[2]}")
        if size == "full":
            table.crowded = True
            hurt, healed = (f"/hp change: {sign}1 who: {names(game)[0]}" for sign in "-+")
            # The minute lets the shock pass.
            await table.type(hurt, "/clock advance by: 1 min", healed)
            rig.storage.lengthen_log(table.id, LONG_LOG)
        return table

    async def copy(self):
        """A table just like this one, already in the bot's cache, that `reset` can bring back."""
        table = Table(self.rig, self.game, self.players)
        table._original, table.crowded = self.id, self.crowded
        await table._take_copy()
        return table

    async def reset(self):
        storage = self.rig.storage
        await self.rig.settle()
        for _ in range(storage.undo_steps(self.id)):
            await self.rig.discord.slash(self.gm, self.channel, "undo")
        if storage.state(self.id) != self._state:
            self.gm, self.channel = self.rig.discord.user("GM"), self.rig.discord.channel()
            await self._take_copy()

    async def _take_copy(self):
        await self.rig.settle()
        [self.id] = self.rig.storage.copy_table(self._original, [(self.channel.id, self.gm.id)])
        self._state = self.rig.storage.state(self.id)
        await self.type("/clock show")

    def options(self, line):
        command, typed = parse_line(line)
        if command == "gm ask" and self.crowded:
            # One request takes fewer characters than a full table has.
            typed.setdefault("who", ", ".join(names(self.game)))
        if command not in self.schema:
            raise Failure(f"there is no command /{command}")
        return command, {name: self._value(self.schema[command][name]["type"], text) for name, text in typed.items()}

    def sender(self, line, by=None):
        """A function that sends this line."""
        command, options = self.options(line)
        return partial(self.rig.discord.slash, by or self.gm, self.channel, command, **options)

    async def type(self, *lines, by=None):
        return [await succeeded(self.sender(line, by)()) for line in lines]

    def _value(self, kind, text):
        if kind == USER:
            return self.players[0]
        if kind == ATTACHMENT:
            return self._upload(text)
        return FROM_TEXT.get(kind, str)(text)

    def _upload(self, filename):
        """A file that the bot has sent here under such a name, or else a character."""
        sent = [file for message in self.channel.messages for file in message.files]
        if matching := [file for file in sent if file.filename.removesuffix(".gz").endswith(Path(filename).suffix)]:
            return matching[-1]
        if filename.endswith(".gcs"):
            return gcs_sheet("Kell")
        return Upload(filename, SAMPLE_FILES[self.game])
