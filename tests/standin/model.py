"""What exists in the stand-in, and the JSON that Discord uses for each thing."""

import asyncio
import time
from dataclasses import dataclass, field

APPLICATION_ID = 900_000_000_000_000_001
GUILD_ID = 900_000_000_000_000_002
TOKEN = "stand-in-token"
EPHEMERAL = 64
ADMINISTRATOR = 8
# View, send (threads included), embed, attach, read history and use commands.
ORDINARY_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 31 | 1 << 38
LONG_AGO = "2024-01-01T00:00:00+00:00"
ANSWER_TIMEOUT = 60


@dataclass(eq=False)
class User:
    id: int
    name: str
    admin: bool = False
    dms_open: bool = True
    dm: "Channel | None" = field(default=None, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": None,
            "discriminator": "0",
            "avatar": None,
            "bot": self.id == APPLICATION_ID,
        }

    def member_payload(self):
        permissions = ORDINARY_PERMISSIONS | (ADMINISTRATOR if self.admin else 0)
        return {"user": self.payload(), "roles": [], "flags": 0, "joined_at": LONG_AGO, "permissions": str(permissions)}


BOT_USER = User(APPLICATION_ID, "Ordeal")


@dataclass(eq=False)
class Channel:
    """A text channel; a thread if it has a `parent`; a DM if it has a `recipient`."""

    id: int
    name: str
    parent: "Channel | None" = None
    recipient: User | None = None
    deleted: bool = False
    messages: list["Message"] = field(default_factory=list, repr=False)

    def seen_by(self, user):
        return [message for message in self.messages if message.only_for in (None, user)]

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        common = {"id": str(self.id), "guild_id": str(GUILD_ID), "name": self.name}
        if not self.parent:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        return common | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(APPLICATION_ID),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO},
        }


@dataclass
class Upload:
    filename: str
    data: bytes = field(repr=False)


def leaves(node, keys):
    """Every value stored under one of `keys`, at any depth of a JSON document."""
    if isinstance(node, list):
        for item in node:
            yield from leaves(item, keys)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in keys and isinstance(value, str):
                yield value
            else:
                yield from leaves(value, keys)


def embed_text(body):
    embeds = body.get("embeds") or []
    return [
        text for key in (("title",), ("description",), ("name", "value"), ("text",)) for text in leaves(embeds, key)
    ]


def components(node):
    """Every component that has a custom id."""
    if isinstance(node, list):
        for item in node:
            yield from components(item)
    elif isinstance(node, dict):
        if "custom_id" in node:
            yield node
        for value in node.values():
            yield from components(value)


@dataclass(eq=False)
class Message:
    """A message from the bot. `body` is the JSON it sent, with any edits applied."""

    id: int
    channel: Channel
    body: dict
    files: list[Upload]
    only_for: User | None = None

    @property
    def text(self):
        parts = [self.body.get("content"), *embed_text(self.body), *leaves(self.body.get("components"), ("content",))]
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """Custom ids by label."""
        found = components(self.body.get("components"))
        return {item.get("label", ""): item["custom_id"] for item in found if "options" not in item}

    @property
    def options(self):
        """The custom id of its menu and its own value, by each option's label."""
        menus = components(self.body.get("components"))
        return {each["label"]: (menu["custom_id"], each["value"]) for menu in menus for each in menu.get("options", ())}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT_USER.payload(),
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "flags": self.body.get("flags") or 0,
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
        }


@dataclass(eq=False)
class Interaction:
    """Something a user did. Awaiting it waits for the bot's answer, past any defer, and gives it back."""

    id: int
    user: User
    channel: Channel
    payload: dict = field(repr=False)
    pressed: Message | None = None
    acknowledged: bool = False
    deferred: bool = False
    message: Message | None = None
    followups: list[Message] = field(default_factory=list)
    choices: list[dict] | None = None
    modal: dict | None = None
    sent_at: float = 0.0
    answered_at: float = 0.0
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def __await__(self):
        return self.answer().__await__()

    async def answer(self, within=ANSWER_TIMEOUT):
        async with asyncio.timeout(within):
            await self.answered.wait()
        return self

    def mark_sent(self):
        self.sent_at = time.perf_counter()

    def mark_answered(self, at):
        if not self.answered.is_set():
            self.answered_at = at
            self.answered.set()

    @property
    def seconds(self):
        """From the event's write to the gateway socket until the answer's last byte arrived."""
        return self.answered_at - self.sent_at

    @property
    def messages(self):
        return [self.message, *self.followups] if self.message else self.followups

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def failed(self):
        return any(message.text.startswith("⚠") for message in self.messages)
