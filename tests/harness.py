"""The real bot and a real database, driven through SimCord as users would drive it."""

import asyncio
import json
import random
import re
import tempfile
from collections import deque
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import ResponseKind

from bot.client import create_bot
from bot.examples import parse_line
from bot.game.table import Table
from bot.practice import PARTIES
from bot.settings import Settings

Option = discord.AppCommandOptionType
PING_LINE = re.compile(r"\n(?:<@\d+> ?)+$")
SAMPLE_FILES = {
    "gurps": b"Kell: ST 12, DX 10, IQ 10, HT 11",
    "alien": b"Voss: Strength 4, Agility 3, Wits 4, Empathy 3",
}


def three_d(*totals):
    """Faces for rolls of 3d with these totals."""
    return [face for total in totals for face in ((total + 2) // 3, (total + 1) // 3, total // 3)]


def controls(rows):
    """Every button, and every option of a menu. An option also has its menu's `custom_id` and `placeholder`."""
    components = (each for row in rows for each in as_dict(row)["components"])
    return [component | choice for component in components for choice in component.get("options", [{}])]


def labels(message):
    """Those of its buttons."""
    return [each["label"] for each in controls(message.components) if "value" not in each]


def options_of(message):
    return [each for each in controls(message.components) if "value" in each]


def control_words(message):
    """All that can be read on its buttons and menus."""
    keys = ("placeholder", "label", "description")
    return [each[key] for each in controls(message.components) for key in keys if each.get(key)]


def use(user, message, control):
    """Press a button or pick an option, as given by `controls`."""
    if "value" in control:
        return user.select(message, [control["value"]], custom_id=control["custom_id"])
    return user.click(message, custom_id=control["custom_id"])


def as_dict(row):
    return row if isinstance(row, dict) else row.to_dict()


def plain(text):
    """Text as it reads once Discord has drawn it, with an ordinary minus."""
    return re.sub(r"(?<!\\)<(/[a-z -]+):\d+>", r"\1", text).replace("**", "").replace("\\", "").replace("−", "-")


class Reply:
    """What came back through one interaction."""

    def __init__(self, result):
        self.result = result
        self.messages = [message for message in (result.response, *result.followups) if message is not None]
        if result.followups and result._interaction.response_kind == ResponseKind.DEFERRED_UPDATE:
            # The first response was only about the pressed message.
            self.messages = result.followups
        self.private = self.messages[0].ephemeral if self.messages else result.ephemeral
        self.text = plain("\n".join(message.content for message in self.messages))
        self.refused = self.text.startswith("⚠")
        self.buttons = [label for message in self.messages for label in labels(message)]
        self.menus = {}
        """The labels in each menu, by its placeholder."""
        self.details = {}
        """The description of each option, by its label."""
        for option in (each for message in self.messages for each in options_of(message)):
            self.menus.setdefault(option["placeholder"], []).append(option["label"])
            self.details[option["label"]] = plain(option.get("description") or "")

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons} {self.menus or ''}>"


class Game:
    """A server with a GM, the players Ann and Bob, and a stranger.

    Each call takes `dice`, the exact faces that it must roll. Without it the dice are seeded, or all show `fixed_die`.
    """

    def __init__(self, database):
        self.database = database
        self.script = None
        self.fixed_die = None
        self.random = random.Random(1)
        self.edited = []
        """Each message that has been edited, with the buttons that it had before."""

    def roll_die(self, sides):
        if self.script is None:
            return self.fixed_die or self.random.randint(1, sides)
        if not self.script:
            self.overdrawn += 1
            return 1
        return self.script.popleft()

    def new_bot(self):
        self.bot = create_bot(Settings(database=self.database, token=None), self.roll_die if self.scripted else None)
        return self.bot

    async def restart(self, downtime=0):
        await self.stop()
        if downtime:
            await self.env.advance_time(downtime)
        await self.env.restart_bot(self.new_bot())
        await self.env.settle()

    async def stop(self):
        await self.bot.shut_down()

    async def _rolling(self, dice, call):
        self.script, self.overdrawn = None if dice is None else deque(dice), 0
        result = await call
        left, self.script = self.script, None
        reply = result and Reply(result)
        assert not (reply and "went wrong on my side" in reply), "the bot crashed; see the captured log"
        assert not self.overdrawn, f"{self.overdrawn} more dice were rolled than scripted: {reply}"
        assert not left, f"dice left over {list(left)}: {reply}"
        for message in reply.messages if reply else ():
            for file in message.attachments:
                self.files[file.filename.partition(".")[2]] = await file.read()
        return reply

    def _file(self, name):
        """A file by its name, the latest that the bot sent with the same ending, or else a small character."""
        return name, self.files.get(name) or self.files.get(name.partition(".")[2]) or SAMPLE_FILES[self.game]

    def _options(self, name, typed):
        command = next(each for each in self.bot.tree.walk_commands() if each.qualified_name == name)
        kinds = {parameter.display_name: parameter.type for parameter in command.parameters}
        convert = {
            Option.boolean: lambda text: text.lower() == "true",
            Option.integer: int,
            Option.number: float,
            Option.user: lambda text: {"@gm": self.gm, "@ann": self.ann}.get(text, self.bob),
            Option.attachment: self._file,
        }
        return {key: convert.get(kinds[key], str)(value) for key, value in typed.items()}

    async def call(self, user, line, dice=None, *, where=None, **options):
        """Type a line such as "/hp change: -3 who: Mara". `where` is a channel, a thread or "dm"."""
        name, typed = parse_line(line)
        options = self._options(name, typed) | options
        sent = (
            self.users[user.id].slash(name, **options)
            if where == "dm"
            else user.slash(where or self.channel, name, **options)
        )
        # Workers start slowly on a busy machine. Other calls keep the short limit: SimCord waits out timers within it.
        usual = self.env.settle_timeout
        self.env.settle_timeout = 120 if name in ("forecast", "fight odds", "table import") else usual
        try:
            return await self._rolling(dice, sent)
        finally:
            self.env.settle_timeout = usual

    async def do(self, line, dice=None, *, by=None, **options):
        """A call that must work, made by the GM unless `by` says otherwise."""
        reply = await self.call(by or self.gm, line, dice, **options)
        assert not reply.refused, reply
        return reply

    async def refused(self, line, *, by=None, **options):
        """A call that must be refused, privately and with nothing changed."""
        before = await self.rows()
        reply = await self.call(by or self.gm, line, **options)
        assert reply.refused, reply
        assert reply.private or options.get("where") == "dm"
        assert await self.rows() == before
        return reply

    async def press_late(self, label, dice=None, *, by=None):
        """Use the button or option that was last taken off a message, as a client that has yet to see the edit may."""
        user = by or self.gm
        for message, rows in reversed(self.edited):
            for button in controls(rows):
                at_hand = message.channel_id in (*self.places, self.users[user.id].dm_channel.id)
                if label in button["label"] and at_hand and message.visible_to(user.id):
                    presser = self.users[user.id] if message.channel_id not in self.places else user
                    data = {"custom_id": button["custom_id"], "component_type": button["type"]}
                    data |= {"values": [button["value"]]} if "value" in button else {}
                    return await self._rolling(dice, _component_interaction(presser, message, data))
        raise AssertionError(f"{user.name} sees no button {label!r}")

    def remember_edits(self):
        backend, edit = self.env.backend, self.env.backend.edit_message

        def remembering(channel_id, message_id, fields):
            message = backend.get_message(channel_id, message_id)
            self.edited.append((message, message.components))
            return edit(channel_id, message_id, fields)

        backend.edit_message = remembering

    async def press(self, label, dice=None, *, by=None):
        """Press the newest button, in a channel or the user's DM, whose label holds `label`."""
        return await self._use("button", label, dice, by or self.gm)

    async def pick(self, label, dice=None, *, by=None):
        """As `press`, for an option of a menu."""
        return await self._use("option", label, dice, by or self.gm)

    async def _use(self, kind, label, dice, user):
        for message in sorted(self.messages(user), key=lambda message: -message.id):
            for found in controls(message.components):
                if label in found["label"] and kind == ("option" if "value" in found else "button"):
                    presser = self.users[user.id] if message.channel.id not in self.places else user
                    return await self._rolling(dice, use(presser, message, found))
        raise AssertionError(f"{user.name} sees no {kind} {label!r}")

    async def suggest(self, user, name, option, typed="", **filled):
        return [choice["name"] for choice in await user.autocomplete(self.channel, name, option, typed, **filled)]

    async def wait(self, seconds, dice=None):
        """Let real time pass."""
        await self._rolling(dice, self.env.advance_time(seconds))

    async def thread(self, name="scouts"):
        made = self.env.backend.create_thread(self.channel.id, name, self.gm.id)
        await self.env.settle()
        self.places[made.id] = next(thread for thread in self.channel.threads if thread.id == made.id)
        return self.places[made.id]

    def messages(self, user):
        in_channels = [message for place in self.places.values() for message in place.history(viewer=user)]
        return in_channels + self.users[user.id].dm_channel.history()

    def seen_by(self, user):
        """All the text, that of buttons and menus included, that a user has been shown anywhere."""
        # Read from SimCord's own records, since building discord.py messages for each look is slow.
        places = (*self.places, self.users[user.id].dm_channel.id)
        shown = [
            m for place in places for m in self.env.backend.messages.get(place, {}).values() if m.visible_to(user.id)
        ]
        return plain("\n".join("\n".join((message.content, *control_words(message))) for message in shown))

    def public(self, where=None):
        """The text of each message that a bystander sees in the channel, less its pings."""
        shown = (where or self.channel).history(viewer=self.stranger)
        return [plain(PING_LINE.sub("", message.content)) for message in shown]

    def dms(self, user):
        return [plain(message.content) for message in self.users[user.id].dm_channel.history()]

    async def attachment(self, reply):
        return await reply.messages[0].attachments[0].read()

    async def export(self, name, by=None):
        return json.loads(await self.attachment(await self.do(f"/character export who: {name}", by=by)))

    async def table(self):
        """The table as it is on disk."""
        return Table.load(await self.bot.engine.store.table_in(self.channel.id))

    async def character(self, name):
        """A character as stored on disk."""
        return next(who for who in (await self.table()).characters.values() if who.name == name)

    async def pools(self, name):
        return (await self.character(name)).state.pools

    async def conditions(self, name):
        """The titles of a character's stored conditions, secret ones included."""
        return [condition.title for condition in (await self.character(name)).conditions if condition.shown]

    async def now(self):
        return (await self.table()).world.now

    async def rows(self):
        """Everything that undo must restore."""
        rows = await self.bot.engine.store.table_in(self.channel.id)
        return rows and (rows.world, rows.characters)

    async def open(self, game, *stats):
        """Open a table. The first character is Ann's, the second Bob's, and any others the GM's."""
        self.game = game
        await self.do(f"/table open game: {game}")
        for number, line in enumerate(stats):
            await self.do("/character create", by=(self.ann, self.bob, self.gm)[min(number, 2)], stats=line)
        return self

    async def open_practice(self, game):
        return await self.open(game, *PARTIES[game])


@asynccontextmanager
async def playing(database, *, scripted=True):
    """With `scripted` off, the bot uses its own dice."""
    game = Game(database)
    game.scripted, game.files, game.game = scripted, {}, "gurps"
    # Not `simcord.run`, which must be entered and left in one task, as a fixture is not.
    game.env = env = simcord.Env(game.new_bot(), shard_count=1)
    # SimCord would otherwise sleep for 50 ms at the end of many calls.
    env._settle_internal = partial(env._settle_internal, idle=0.001)
    await env.start()
    game.remember_edits()
    try:
        game.guild = env.create_guild()
        game.channel = game.guild.create_text_channel("crossing")
        game.places = {game.channel.id: game.channel}
        users = [env.create_user(name) for name in ("gm", "ann", "bob", "stranger")]
        game.users = {user.id: user for user in users}
        game.gm, game.ann, game.bob, game.stranger = (game.guild.add_member(user) for user in users)
        await env.settle()
        yield game
    finally:
        await game.stop()
        await env.shutdown()
    env.raise_errors()


def run_fresh(scene, **options):
    """Run `await scene(game)` on a new server and database, for tests that need several, as Hypothesis does."""

    async def main():
        with tempfile.TemporaryDirectory() as folder:
            async with playing(Path(folder) / "ordeal.db", **options) as game:
                return await scene(game)

    return asyncio.run(main())
