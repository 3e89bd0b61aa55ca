"""Where a call came from."""

from dataclasses import dataclass

from bot.rules.errors import Refusal


@dataclass(slots=True)
class Origin:
    id: int
    """The interaction's id; negative for a tick."""
    user_id: int | None
    """None for a tick."""
    channel_id: int
    real_time: int
    typed: str = ""
    """The call in words, for the GM's log."""
    parent_id: int | None = None
    """A thread's channel."""
    channel_name: str = ""
    guild_id: int | None = None
    button: str | None = None
    """The id of the stored button that was pressed."""
    in_dm: bool = False
    is_admin: bool = False
    can_post: bool = True
    """Whether the bot may send messages of its own here."""
    private: bool | None = None
    """Whether the answer is private. Whoever needs it first, the router or a defer, fixes it."""


class NeedsTable(Refusal):
    """The call needs a table, and there is none where it was made. The engine says why."""
