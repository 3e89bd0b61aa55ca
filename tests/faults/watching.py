"""Checks that hold after any call, whatever was typed."""

import logging
import re
import signal
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from simcord.results import ResponseMessage

from bot.discord_io import sender
from bot.practice import PARTIES
from tests.faults.scenes import query
from tests.harness import Reply, control_words, controls, use

# Every piece of markup that a test types stands between qx and zq, so it can be told from the bot's own.
MARKUP = "qx**zq** qx||zq qx`zq qx<@7> @everyone"
_LIVE = re.compile(r"qx(?:[*_~`|\[]+zq|<[@#:t/]|\n[#>] zq)|@(?:everyone|here)|://zq|discord\.gg/zq", re.IGNORECASE)
_HUNG_AFTER = 30
"""Seconds of processor time. It only turns an endless loop into a failure that says where the loop is."""


@dataclass
class Sent:
    """A message that is new, or newly edited."""

    message: object
    buttons: list
    files: dict

    @property
    def words(self):
        files = (f"{name}\n{data.decode(errors='replace')}" for name, data in self.files.items() if name[-3:] != "png")
        return "\n".join((self.message.content, *control_words(self.message), *files))


def buttons_of(message):
    """The options of its menus count too."""
    return controls(message.components)


class Watch(logging.Handler):
    """Makes calls at a `Game`, and keeps in `faults` whatever goes wrong."""

    def __init__(self, game):
        super().__init__(logging.WARNING)
        self.game = game
        self.faults = []
        self.counts = Counter()
        self.sent = []
        """What the latest call made the bot send, anywhere."""
        self.doing = ""
        self._read = {}
        # SimCord waits out any timer that is due within this, and ticks may be a minute apart.
        game.env.settle_timeout = 50

    def emit(self, record):
        trace = "".join(traceback.format_exception(record.exc_info[1], limit=-4)) if record.exc_info else ""
        self.fault(f"{record.getMessage()}\n{trace}")

    def fault(self, what):
        self.faults.append(f"{self.doing}: {what}")

    def expect(self, holds, what):
        if not holds:
            self.fault(what)

    def verdict(self):
        assert not self.faults, "\n".join(self.faults)

    @contextmanager
    def _guarding(self):
        def hung(*_):
            raise RuntimeError("The call does not end")

        logging.getLogger("bot").addHandler(self)
        if timed := hasattr(signal, "setitimer"):
            signal.signal(signal.SIGVTALRM, hung)
            signal.setitimer(signal.ITIMER_VIRTUAL, _HUNG_AFTER)
        try:
            # These tests call far faster than people do, and would spend their time waiting for the outbox's pace.
            with patch.object(sender, "_URGENT_PER_SECOND", 10**6), patch.object(sender, "_ROUTINE_PER_SECOND", 10**6):
                yield
        finally:
            logging.getLogger("bot").removeHandler(self)
            if timed:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    async def during(self, doing, call):
        """Await anything that may make the bot speak, and check what it says."""
        self.doing = doing
        with self._guarding():
            result = await call
        self.sent = list(self._news())
        for sent in self.sent:
            self._check(sent)
        return result

    def stored(self):
        """Every table and character on disk."""
        return [query(self.game.database, f"SELECT * FROM {table}") for table in ("tables", "characters")]

    async def _answered(self, kind, doing, call, in_dm):
        before = self.stored()
        result = await self.during(doing, call)
        self.counts[kind] += 1
        reply = Reply(result)
        self.expect(result.acknowledged, "no answer")
        if reply.refused:
            self.counts["refusals"] += 1
            self.expect(reply.private or in_dm, "a public refusal")
            self.expect(len(self.sent) == 1, "a refusal that sent something else too")
            self.expect(self.stored() == before, "a refusal that changed something")
        self.game.files |= {name.partition(".")[2]: data for sent in self.sent for name, data in sent.files.items()}
        return reply

    async def call(self, user, name, options=None, where=None):
        """`where` is a channel or "dm"."""
        options = options or {}
        doing = f"{user.name} /{name} " + ", ".join(f"{key}: {value!r:.120}" for key, value in options.items())
        if where == "dm":
            return await self._answered("commands", f"{doing} by DM", user.user.slash(name, **options), True)
        return await self._answered("commands", doing, user.slash(where or self.game.channel, name, **options), False)

    async def submit(self, user, form, fields, in_dm=False):
        call = (user.user if in_dm else user).submit_modal(form.result, fields)
        return await self._answered("forms", f"{user.name} form {fields!r:.400}", call, in_dm)

    async def press(self, user, message, button):
        in_dm = message.channel_id == user.user.dm_channel.id
        shown = ResponseMessage(self.game.env, message)
        call = use(user.user if in_dm else user, shown, button)
        return await self._answered("buttons", f"{self.doing:.300} > {user.name} [{button['label']}]", call, in_dm)

    async def suggest(self, user, name, option, typed, where=None):
        if where == "dm":
            call = user.user.autocomplete(name, option, typed)
        else:
            call = user.autocomplete(where or self.game.channel, name, option, typed)
        choices = await self.during(f"{user.name} completing /{name} {option}: {typed!r:.120}", call)
        self.counts["completions"] += 1
        self.expect(len(choices) <= 25, "too many choices")
        for choice in choices:
            self.expect(choice["name"] == choice["value"], "a label that is not its value")
            self.expect(1 <= len(choice["name"]) <= 100, "a choice of the wrong length")
        return [choice["name"] for choice in choices]

    def _news(self):
        backend = self.game.env.backend
        for messages in backend.messages.values():
            for message in messages.values():
                if self._read.get(message.id) is not message.content:
                    self._read[message.id] = message.content
                    files = {file["filename"]: backend.cdn.get(file["url"]) for file in message.attachments}
                    yield Sent(message, buttons_of(message), files)

    def _check(self, sent):
        message, text = sent.message, sent.message.content
        self.expect(text.strip() or sent.files, "an empty message")
        self.expect(len(text.encode("utf-16-le")) <= 2 * 2000, "a message that is too long")
        self.expect(len(message.components) <= 5, "too many rows")
        self.expect(all(0 < len(button["label"].strip()) <= 80 for button in sent.buttons), "a label's length")
        self.expect(len(sent.files) <= 10, "too many files")
        self.expect(sum(map(len, sent.files.values())) <= 10 * 2**20, "files that are too large")
        self.expect(not (message.mention_everyone or message.ping_role_ids), "a ping")
        # The bot's own pings stand alone on the last line of a message with something to press.
        own = " ".join(f"<@{user}>" for user in message.ping_user_ids)
        self.expect(not own or sorted(message.content.splitlines()[-1].split()) == sorted(own.split()), "a ping")
        self.expect(not _LIVE.search(text), f"live markup in {text!r:.300}")

    async def open(self, rules, party=None, gm=None):
        """A table in a new channel. By default it has the practice party, with markup in every name."""
        game, gm = self.game, gm or self.game.gm
        game.game, game.channel = rules, game.guild.create_text_channel("qx_zq_")
        await game.env.settle()
        await self.call(gm, "table open", {"game": rules})
        party = party or [line.replace(":", f" {MARKUP}:", 1) for line in PARTIES[rules]]
        for user, stats in zip((game.ann, game.bob, *[gm] * len(party)), party, strict=False):
            reply = await self.call(user, "character create", {"stats": stats})
            assert not reply.refused, reply
        return game.channel
