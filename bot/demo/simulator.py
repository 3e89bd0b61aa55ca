"""Turns SimCord, which is built to run tests on a frozen clock, into a page that people can play at.

Every use of SimCord's internals is here or in page.css, and is why its version is pinned.
"""

import asyncio
import math
import zlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any, NoReturn, Protocol
from unittest.mock import patch

import discord
import simcord
from simcord._settlement import _callback_is_parked
from simcord.backend.models import EPHEMERAL_FLAG, Message
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._pages import _Page
from simcord.preview._queries import _message_navigation
from simcord.preview._server import PreviewServer

PULSE_SECONDS = 0.25
PATIENCE_SECONDS = 2
_TIME_TO_DEFER_SECONDS = 2
"""More than the bot waits before it defers a reply, and less than Discord allows it."""
_LONGEST_WAIT_SECONDS = 60
HOME = "Things to try"
GUIDE = "Guide"

Payload = dict[str, Any]
Member = simcord.MemberActor
Outcome = Awaitable[simcord.InteractionResult | None]

REWORDED = {
    "/": {
        "SimCord Preview": "Ordeal practice table",
        "Refresh preview": HOME,
        "Publish the latest scenario state to this preview. This is not guaranteed live sync.": "Show the guide",
    },
    "/messages.js": {
        '"Only you can see this"': 'message.mark === "dm" ? "Direct message to you" : "Only you can see this"',
        "root.replaceChildren();": 'root.replaceChildren(); root.dataset.mark = message?.mark ?? "";',
    },
    # The status shows only while something is under way or amiss.
    "/actions.js": {
        'labels[kind || ""] || "Action completed"': '""',
        'ready ? "Preview ready" : "Loading preview…"': '""',
    },
}
"""Changes to the files that SimCord serves."""


class Host(Protocol):
    """Answers what is done in the page and is not for the bot."""

    def greet(self, member: Member) -> Outcome: ...

    def run(self, member: Member, line: str) -> Outcome: ...

    def press(self, member: Member, control: str) -> Outcome: ...


class Simulator(simcord.Env):
    """A simulated Discord that follows the real clock."""

    def __init__(self, bot: discord.Client, name: str) -> None:
        super().__init__(bot, shard_count=1, settle_timeout=_LONGEST_WAIT_SECONDS)
        self.backend.bot_user.name = name
        self._offstage = False

    def catch_up(self) -> None:
        """Move the clock to now. Unlike `advance_time`, this cannot collide with something done in the browser."""
        self.backend.advance_clock(max(0.0, (datetime.now(UTC) - self.now()).total_seconds()))

    async def keep_time(self) -> NoReturn:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            # A jump of the clock in the middle of a command could use up its three seconds.
            if self._operation_task is None:
                self.catch_up()

    @contextmanager
    def no_waiting_for_ticks(self) -> Iterator[None]:
        """SimCord would hold back a reply until every timer within its time limit had fired, the next tick included."""

        def is_parked(state: Any, record: Any, deadline: float) -> bool:
            return _callback_is_parked(state, record, min(deadline, state.loop.time() + PULSE_SECONDS))

        with patch("simcord.env._callback_is_parked", is_parked):
            yield

    async def _settle_internal(self, **options: Any) -> None:
        """The page takes no other action until this returns, so long work such as a forecast is left to go on."""
        if self._preview is None:
            await super()._settle_internal(**options)
            return
        if await self._settles_within(PATIENCE_SECONDS, options):
            return
        newest = next(reversed(self.backend.interactions.values()))
        if not (newest.responded or self._offstage):
            # The bot's timers stand still during an action, and one of them makes it say that it is thinking.
            self.backend.advance_clock(_TIME_TO_DEFER_SECONDS)
        for _ in range(int(_LONGEST_WAIT_SECONDS / PULSE_SECONDS)):
            if newest.responded or await self._settles_within(PULSE_SECONDS, options):
                return

    async def _settles_within(self, seconds: float, options: Payload) -> bool:
        limited: Payload = {**options, "timeout": seconds}
        try:
            await super()._settle_internal(**limited)
        except TimeoutError:
            return False
        return True

    @contextmanager
    def offstage(self) -> Iterator[None]:
        """Nobody sees the messages that are sent meanwhile."""
        start, self._offstage = self.backend.snowflake(), True
        try:
            yield
        finally:
            self._offstage = False
        for messages in self.backend.messages.values():
            for message_id in [each for each in messages if each > start]:
                del messages[message_id]

    def tell(self, channel: simcord.ChannelHandle, member: Member, text: str, view: discord.ui.View) -> int:
        """Post a message from the guide that only `member` sees. Returns its id."""
        fields = {"components": view.to_components(), "author_name": GUIDE, **_only_for(member)}
        return self.backend.create_message(channel.id, self.backend.bot_user.id, text, broadcast=False, **fields).id

    def take_down(self, channel: simcord.ChannelHandle, message_id: int) -> None:
        self.backend.messages[channel.id].pop(message_id, None)


def _only_for(member: Member) -> Payload:
    return {"flags": EPHEMERAL_FLAG, "interaction_metadata": {"user": {"id": str(member.id)}}}


class _Files(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for old, new in REWORDED.get(request.path, {}).items():
            response.text = response.text.replace(old, new)
        if request.path == "/preview.css":
            response.text += files(__package__).joinpath("page.css").read_text(encoding="utf-8")
        return response


class Page(Preview):
    """One channel, with each viewer's DMs among its messages. It redraws itself and goes to the newest."""

    # A tab may be left in the background, or the computer put to sleep.
    _PAGE_LEASE_SECONDS = math.inf

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, members: Sequence[Member], host: Host, port: int
    ) -> None:
        looks: Payload = {"layout": "channel", "display": "responsive", "width": 960, "height": 720}
        unused: Payload = {"presentation_time": None, "assets": None}
        super().__init__(env, channel, tuple(members), locale="en-US", timezone="UTC", port=port, **looks, **unused)
        self._server = _Files(self, port)
        self.host = host
        self._inboxes = {member.user.dm_channel.id: member for member in members}
        self._dms: dict[int, Message] = {}
        """The originals of the DMs that the channel holds copies of, under the same ids."""
        self._drawn: dict[str, dict[int, tuple[str, str]]] = {}
        """What each open tab was last given of each message."""
        self._turn = asyncio.Lock()

    def _news_for(self, page: _Page) -> dict[int, tuple[str, str]]:
        """The messages are read, since SimCord tells no listener of a private one."""
        held = self.env.backend.messages
        shown = held[self.channel.id]
        for message_id in self._dms:
            shown.pop(message_id, None)
        self._dms = {}
        for inbox, member in self._inboxes.items():
            for dm in held[inbox].values():
                self._dms[dm.id] = dm
                shown[dm.id] = replace(dm, channel_id=self.channel.id, **_only_for(member))
        visible = (each for each in shown.values() if each.visible_to(page.viewer.id))
        return {each.id: (each.content, _number_controls(each)) for each in visible}

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        before = self._drawn.get(page.id, {})
        now = self._drawn[page.id] = self._news_for(page)
        newest = max(now, default=None)
        if newest != max(before, default=None):
            page.target_id, page.window_end_id = newest, None
        self._advance_presentation_time()
        # The hidden list of messages would parse the whole history at each redraw.
        with patch("simcord.preview._snapshot._message_navigation", lambda *_: _message_navigation(self, page, [])):
            super()._publish(page, reason=reason)
        for message_id, drawn in page.snapshot["messages"].items():
            message = self.env.backend.get_message(self.channel.id, int(message_id))
            pinged = page.viewer.id in message.ping_user_ids
            marks = {"dm": message.id in self._dms, "guide": message.author_name == GUIDE, "ping": pinged}
            drawn["mark"] = next((mark for mark, applies in marks.items() if applies), "")

    def _publish_message_pages(self, *, reason: str = "action") -> None:
        """Other tabs are redrawn when they next ask."""
        if self._action_page is not None:
            self._publish(self._action_page, reason=reason)

    def _page_payload(self, page: _Page) -> Payload:
        """What a tab asks for twice a second. After a failed action SimCord would lock it until a refresh."""
        if page.status == "stale" or self._news_for(page) != self._drawn.get(page.id):
            self._publish(page, reason="refresh")
        return super()._page_payload(page)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> Payload:
        """SimCord refuses an action that crosses with another tab's, or with a new message. Discord does not."""
        async with self._turn:
            return await super()._action(
                context_id, {**body, "published_revision": self._get_page(context_id).revision}
            )

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        usual = super()._prepare_action(page, kind, body)
        if (instead := self._instead(page, kind, body)) is None:
            return usual

        async def run(action: Any, cursor: int) -> Payload:
            result = await instead()
            if result is not None and result.modal is not None:
                page.modal, page.modal_handle = result, f"m_{action.request_id}"
            finished = self._finish_action(page, action, "settled", cursor)
            self._publish(page)
            return finished

        return run

    def _instead(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Callable[[], Outcome] | None:
        """What to do for an action that SimCord has found valid, if not what SimCord would."""
        member = page.viewer
        if kind == "refresh":
            return lambda: self.host.greet(member)
        if kind == "send_message" and (line := body["content"].strip()).startswith("/"):
            return lambda: self.host.run(member, line)
        if kind not in ("click", "select"):
            return None
        message = self._target_message(page, int(body["target_id"]))
        control = _find_scoped_component(message, body["control_key"], types=tuple(simcord.enums.ComponentType))
        custom_id, values = control["custom_id"], body.get("values")
        if message.author_name == GUIDE:
            # An edit clears the menu, so that the same line can be picked again.
            message.edited_timestamp = self.env.backend.now_iso()
            return lambda: self.host.press(member, values[0] if values else custom_id)
        if message.id not in self._dms:
            return None
        dm = simcord.ResponseMessage(self.env, self._dms[message.id])
        if values:
            return lambda: member.user.select(dm, values, custom_id=custom_id)
        return lambda: member.user.click(dm, custom_id=custom_id)


def _number_controls(message: Message) -> str:
    """Number each button by what it does, and each menu anew after an edit. Returns all that is in them.

    The page knows a control by its number. So a late press cannot land on the button that has taken another's place,
    and an edit clears a menu's selection, as in Discord.
    """
    for control in (each for row in message.components for each in row["components"]):
        edition = message.edited_timestamp if "options" in control else ""
        control["id"] = zlib.crc32(f"{control['custom_id']} {edition}".encode()) >> 1
    return repr(message.components)
