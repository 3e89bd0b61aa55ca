"""A whole table as a file: JSON, gzipped when it is large.

Anyone can hand us such a file, so reading one trusts nothing in it, and keeps no channel that it names.
"""

import gzip
import io
import zlib
from collections.abc import Sequence
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Meta, Raw, Struct

from bot.formats.exports import upgrade_table
from bot.formats.upgrade import Upgrade
from bot.formats.versions import FORMAT
from bot.game.records import Entry, Seat, decode_entry, encode_entry
from bot.game.schedule import Schedule
from bot.game.table import Table
from bot.render.escape import escape
from bot.render.message import compose
from bot.render.viewer import Viewer
from bot.rules import gametime, limits
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Event, Gauges, PoolChanged, Recalled, count_events
from bot.rules.games import RULESETS
from bot.rules.sheet import Sheet
from bot.rules.snapshot import decode_character, decode_world, encode, encode_state
from bot.rules.world import World
from bot.store.packing import is_packed, unpack
from bot.store.store import LogRow, TableRows

UNPACKED_BYTES = 64 * 2**20
_QUICK_BYTES = 64 * 1024
"""A file up to this size is read at once, and a larger one by a worker."""
_PLAIN_BYTES = 2**20
_UPLOAD_BYTES = limits.FILE_BYTES - 2**16
_PAGE_BYTES = 2**18
_ENTRIES_A_PIECE = 100
_CHARACTER_BYTES = 2**20
_GZIP = b"\x1f\x8b"
_USERS = 100_000
_LARGEST = 10**15
_LONGEST_TEXT = 4000
_LAST_REAL_TIME = 2**36

_Count = Annotated[int, Meta(ge=0, le=2**40)]
_User = Annotated[int, Meta(gt=0, le=2**63 - 1)]


class _Header(Struct):
    ordeal: Literal["table"]
    format: int


class _Seated(Struct):
    id: _Count
    sheet: Raw
    state: Raw


class _Logged(Struct, omit_defaults=True):
    number: _Count
    entry: Raw
    user: _User | None = None
    undone: bool = False


class _Campaign(_Header):
    world: World
    last_character: _Count
    schedule: Schedule | None
    users: Annotated[list[_User], Meta(max_length=_USERS)]
    characters: Annotated[list[_Seated], Meta(max_length=limits.STORED_CHARACTERS)]
    log: list[_Logged]


class Arrival(Struct):
    """A campaign that has been read and checked, but not stored. It is compact, as it may come from a worker."""

    rows: TableRows
    log: list[bytes]
    """In pages, for `log_page`."""
    entries: int
    users: list[int]


def log_page(page: bytes) -> list[LogRow]:
    return msgspec.msgpack.decode(zlib.decompress(page), type=list[LogRow])


class Packer:
    """Builds the file from the newest entries back, for as long as they fit. Each piece is a gzip member."""

    def __init__(self, table: Table, users: list[int]) -> None:
        seat = table.seat
        seated = [_Seated(who.id, Raw(encode(who.sheet)), Raw(encode_state(who))) for who in table.characters.values()]
        empty = encode(_Campaign("table", FORMAT, table.world, seat.last_character, seat.schedule, users, seated, []))
        self._head, self._tail = gzip.compress(empty.removesuffix(b"]}"), 6), gzip.compress(b"]}")
        self._pieces: list[bytes] = []
        self._plain_size, self._packed_size = len(empty), len(self._head) + len(self._tail)
        self.entries = 0

    def add(self, newest_first: Sequence[LogRow]) -> bool:
        """Returns whether they all fitted."""
        batch: list[bytes] = []
        for index, row in enumerate(newest_first, 1):
            batch.insert(0, encode(_Logged(row.number, Raw(unpack(row.entry)), row.user_id, row.undone)))
            if index == len(newest_first) or is_packed(row.entry) or len(batch) == _ENTRIES_A_PIECE:
                text = b",".join(batch) + (b"," if self._pieces else b"")
                piece = gzip.compress(text, 6)
                if self._plain_size + len(text) > UNPACKED_BYTES or self._packed_size + len(piece) > _UPLOAD_BYTES:
                    return False
                self._plain_size, self._packed_size = self._plain_size + len(text), self._packed_size + len(piece)
                self._pieces.append(piece)
                self.entries, batch = self.entries + len(batch), []
        return True

    def file(self) -> tuple[bytes, str]:
        """The file and its extension."""
        packed = b"".join((self._head, *reversed(self._pieces), self._tail))
        return (gzip.decompress(packed), "json") if self._plain_size <= _PLAIN_BYTES else (packed, "json.gz")


def is_quick(data: bytes) -> bool:
    return len(data) <= _QUICK_BYTES and not data.startswith(_GZIP)


def read_campaign(data: bytes, table_id: int, seat: Seat) -> Arrival:
    try:
        return _read(_as_json(data), table_id, seat)
    except (
        ValueError,
        LookupError,
        TypeError,
        ArithmeticError,
        RecursionError,
        EOFError,
        OSError,
        zlib.error,
    ) as error:
        raise damaged(str(error)) from None


def damaged(cause: str) -> Refusal:
    return Refusal(f"That is not a whole file from /table export, so nothing was imported ({cause[:200]}).")


def _as_json(data: bytes) -> str:
    if data.startswith(_GZIP):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(UNPACKED_BYTES + 1)
    if len(data) > UNPACKED_BYTES:
        raise Refusal(f"Unpacked, that file is past the limit of {UNPACKED_BYTES // 2**20} MB.")
    return data.decode("utf-8-sig")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _read(text: str, table_id: int, seat: Seat) -> Arrival:
    version = msgspec.json.decode(text, type=_Header).format
    if version > FORMAT:
        raise Refusal("That file is from a newer Ordeal than this one. Ask whoever hosts me to upgrade.")
    parts = msgspec.json.decode(text, type=dict[str, Raw])
    _require(len(parts["world"]) + len(parts["characters"]) <= 4 * limits.TABLE_BYTES, "oversized characters")
    older = {key: msgspec.json.decode(parts[key]) for key in ("world", "characters")}
    upgrades = upgrade_table(version, older["world"], older["characters"])
    campaign = msgspec.json.decode(encode(parts | older), type=_Campaign)
    table = _table(campaign, table_id, seat)
    pages: list[list[LogRow]] = [[]]
    size = 0
    for index, logged in enumerate(campaign.log):
        _require(logged.number == table.last_entry + 1 or (logged.number > 0 and not index), "a log out of order")
        table.last_entry = logged.number
        if size > _PAGE_BYTES:
            pages, size = [*pages, []], 0
        entry = encode_entry(_entry(logged.entry, seat, upgrades))
        pages[-1].append(LogRow(logged.number, logged.user, logged.undone, entry))
        size += len(entry)
    characters = [(who.id, encode(who.sheet), encode_state(who)) for who in table.characters.values()]
    rows = TableRows(table_id, encode(seat), encode(table.world), characters, table.last_entry, [])
    log = [zlib.compress(msgspec.msgpack.encode(page), 1) for page in pages]
    return Arrival(rows, log, len(campaign.log), campaign.users)


def _table(campaign: _Campaign, table_id: int, seat: Seat) -> Table:
    _require(campaign.world.game in RULESETS, "an unknown game")
    world = decode_world(encode(campaign.world))
    _require(world.now >= 0 and 0 < len(world.secret) <= 64 and world.secret.isascii(), "a broken clock")
    _require(len(encode(world)) <= _CHARACTER_BYTES, "oversized settings")
    _check_values(msgspec.to_builtins(msgspec.structs.replace(world, active={})), _LARGEST)
    if fight := world.fight:
        ranked = sorted(fight.order) == sorted(number for _, number in fight.places())
        ranked = ranked and all(number in fight.ranks and ranks for number, ranks in fight.next_ranks.items())
        _require(ranked and 0 <= fight.turn < len(fight.order) and fight.passes >= 0, "an impossible fight")
    seat.last_character, seat.schedule = campaign.last_character, _schedule(campaign.schedule, seat)
    table = Table(table_id, seat, world)
    for seated in sorted(campaign.characters, key=lambda seated: seated.id):
        _require(0 < seated.id <= seat.last_character and seated.id not in table.characters, "a repeated character")
        table.characters[seated.id] = _character(table, seated)
    return table


def _schedule(plan: Schedule | None, seat: Seat) -> Schedule | None:
    if plan is not None:
        longest = limits.ADVANCE_YEARS * gametime.YEAR
        daily = plan.local_time is None or (0 <= plan.local_time < gametime.DAY and plan.every % gametime.DAY == 0)
        sound = gametime.MINUTE <= plan.every <= longest and 0 <= plan.advance <= longest
        _require(sound and daily and 0 < plan.next_at < _LAST_REAL_TIME, "an impossible schedule")
        ZoneInfo(plan.zone)
        plan.channel_id, plan.paused = seat.channel_id, True
    return plan


def _character(table: Table, seated: _Seated) -> Character:
    _require(len(seated.sheet) + len(seated.state) <= _CHARACTER_BYTES, "an oversized character")
    sheet = msgspec.json.decode(seated.sheet, type=Sheet)
    _require(0 < len(sheet.name.strip()) <= limits.NAME, f"a name is limited to {limits.NAME} characters")
    _check_values(msgspec.to_builtins(sheet), limits.NUMBER)
    who = decode_character(table.ruleset, seated.id, sheet, bytes(seated.state))
    state = who.state
    _require(len(who.conditions) <= limits.STORED_CONDITIONS, "too many conditions")
    for key in state.pools:
        table.ruleset.pool(who, key)
    _check_values(state.pools, limits.NUMBER * limits.DICE)
    msgspec.convert([state.owner, state.borrower], list[_User | None])
    _check_values(
        msgspec.to_builtins([msgspec.structs.replace(state, owner=None, borrower=None, thread=None), who.conditions])
    )
    return who


def _check_values(value: Any, largest: int = _LARGEST) -> None:
    if isinstance(value, dict):
        _check_values([*value.keys(), *value.values()], largest)
    elif isinstance(value, list | tuple):
        for item in value:
            _check_values(item, largest)
    elif isinstance(value, str):
        _require(len(value) <= _LONGEST_TEXT, "overlong text")
    elif isinstance(value, int | float):
        _require(abs(value) <= largest, "a number out of range")


def _entry(raw: Raw, seat: Seat, upgrades: Sequence[Upgrade]) -> Entry:
    document = msgspec.json.decode(raw)
    for upgrade in upgrades:
        upgrade.entry(document)
    entry = decode_entry(encode(document))
    _require(count_events(entry.events) <= 10 * limits.COMMAND_EVENTS, "an overlong entry")
    entry.channel_id = seat.channel_id
    _check_events(entry.events)
    # Whatever would fail when the GM reads the log fails now.
    compose(entry.events, Viewer(is_gm=True))
    return entry


def _check_events(events: Sequence[Event], depth: int = 0) -> None:
    """Pages and the names of pools are our own words, so they are shown without escaping."""
    _require(depth <= 2, "a log nested too deeply")
    for event in events:
        pools = event.pools if isinstance(event, Gauges) else [event.pool] if isinstance(event, PoolChanged) else []
        for words in (event.page, *(pool.label for pool in pools)):
            _require(not words or (len(words) <= limits.NAME and escape(words) == words), "markup in the log")
        if isinstance(event, Recalled):
            _check_events(event.events, depth + 1)
