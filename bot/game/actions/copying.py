"""/character import from: a copy of a character at any of the caller's tables, or a deleted one brought back."""

import re
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec import structs

from bot.game.action import Question
from bot.game.actions.characters import check_name, check_room, hand_to, numbered, show
from bot.game.actions.importing import Importing
from bot.game.call import Call
from bot.game.character_file import export_character
from bot.game.origin import Origin
from bot.game.roster import Roster
from bot.game.table import Table
from bot.game.workload import Share
from bot.rules import limits
from bot.rules.character import Character
from bot.rules.common.activity import postpone
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY
from bot.rules.scene import Scene
from bot.rules.snapshot import decode_character, decode_sheet
from bot.rules.text import clean, fold, matches, nearest
from bot.sheets import own
from bot.sheets.reading import Reading
from bot.store.holdings import Holding, deleted_character, holdings
from bot.store.store import Store

if TYPE_CHECKING:
    from bot.game.engine import Engine

_GONE = "That character is no longer kept, or is no longer yours."


def label_of(held: Holding) -> str:
    deleted = f", deleted {datetime.fromtimestamp(held.deleted_at, UTC):%d %b}" if held.deleted_at else ""
    return f"{held.name} ({held.table_name[:16]}{deleted})"


async def within_reach(store: Store, origin: Origin, game: str) -> list[Holding]:
    return await holdings(store.database, origin.user_id or 0, game, origin.real_time - limits.KEPT_DAYS * DAY)


class _Source(NamedTuple):
    held: Holding
    reading: Reading
    npc: bool


class CopyCharacter(Importing):
    source: str
    count: int = 1
    chosen: tuple[int, int] | None = None
    """Behind a button, the table and the character that `source` means."""

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table | None:
        table = await engine.table_at(origin)
        if table is not None:
            held = self._choose(await within_reach(engine.store, origin, table.world.game))
            home = await engine.reach(held.table_id, origin)
            if home is None:
                raise Refusal(_GONE)
            async with home.lock:
                who, then = await _fetch(engine.store, home, held)
                # As the caller would get it in a file, so that a player's copy holds no secret.
                scene = Scene(home.ruleset, structs.replace(home.world, now=then), {who.id: who}, bytes)
                scene.caller = Roster(home, origin)
                file = msgspec.json.encode(export_character(scene, who))
            reading = own.read(msgspec.json.decode(file))
            self.keep(_Source(held, structs.replace(reading, source=f"table {held.table_name}"), who.state.npc))
        return table

    def _choose(self, everyone: list[Holding]) -> Holding:
        if self.chosen is not None:
            found = [held for held in everyone if (held.table_id, held.id) == self.chosen]
        else:
            names = set(matches(self.source, {held.name for held in everyone}))
            found = [held for held in everyone if fold(label_of(held)) == fold(self.source)]
            found = found or [held for held in everyone if held.name in names]
        if len(found) > 1:
            answers = [(label_of(held), structs.replace(self, chosen=(held.table_id, held.id))) for held in found]
            raise Question(f"Which “{clean(self.source)}” do you mean?", answers)
        if not found:
            near = nearest(self.source, {held.name for held in everyone})
            unknown = (
                f"None of your characters in this game, at any table or lately deleted, is “{clean(self.source)}”."
            )
            raise Refusal(_GONE if self.chosen else unknown + near)
        return found[0]

    async def run(self, call: Call) -> None:
        held, reading, npc = self.kept(_Source)
        here = held.table_id == call.table.id
        if here and held.deleted_at and self.count == 1 and not self.over:
            await self._bring_back(call, held)
            return
        self.npc |= npc and call.roster.is_gm and not self.pc
        reading = self._named(structs.replace(reading, npc=False))
        taken = any(fold(who.name) == fold(reading.sheet.name) for who in call.roster.known())
        if self.count > 1 and self.over:
            raise Refusal("Give count to add several characters, or who to replace one sheet, but not both.")
        if self.count > 1 or (taken and (self.npc or here) and not self.over):
            plain = structs.replace(reading.sheet, name=re.sub(r" \d+$", "", reading.sheet.name))
            show(call, (await self._seat(call, reading, numbered(call, plain, self.count)))[0])
        else:
            await self._take_in(call, reading)

    async def _bring_back(self, call: Call, held: Holding) -> None:
        """As they were, secrets and all. No time has passed for them."""
        table = call.table
        who, then = await _fetch(call.store, table, held)
        who.sheet = structs.replace(who.sheet, name=clean(self.name or who.name))
        if any(fold(other.name) == fold(who.name) for other in call.roster.known()):
            raise Refusal(f"There is another {who.name} here now. Give the name option to bring this one back.")
        if self.npc and not who.state.npc:
            raise Refusal(f"{who.name} comes back as they were, a player character, so leave out npc.")
        check_name(call, who.name)
        check_room(call)
        if who.state.away_since is None:
            who.state.away_since = then
            postpone(who, call.scene.now)
            who.state.away_since = None
        everyone = sorted((table.characters | {who.id: who}).items())
        table.characters.clear()
        table.characters.update(everyone)
        call.scene.stir_everyone()
        call.scene.note(who, "is back at the table, as they were when deleted")
        if self.player is not None:
            hand_to(call, who, self.player)
        show(call, who)


async def _fetch(store: Store, table: Table, held: Holding) -> tuple[Character, int]:
    """The character, and the game time at which they are as they are."""
    if held.deleted_at is None and held.id in table.characters:
        return table.characters[held.id], table.world.now
    row = await deleted_character(store.database, table.id, held.id)
    if row is None:
        raise Refusal(_GONE)
    return decode_character(table.ruleset, held.id, decode_sheet(row[0]), row[1]), row[2]
