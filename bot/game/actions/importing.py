"""/character import: a file or a pasted stat block becomes a character, or replaces one's sheet."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from bot.game.action import Action
from bot.game.actions.characters import announce_arrival, hand_to, is_npc, revise_character, seat_character, show
from bot.game.call import Call
from bot.game.character_file import resume
from bot.game.gear import update_gear
from bot.game.old_sheets import mention_old_sheets
from bot.game.origin import Origin
from bot.game.roster import Roster
from bot.game.table import Table
from bot.game.worker import in_worker
from bot.game.workload import CROWD, Share
from bot.rules import limits
from bot.rules.character import Character, Seen
from bot.rules.common.death import Dead
from bot.rules.errors import Refusal
from bot.rules.events import Attached, Audience
from bot.rules.procedure import Reach
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.text import clean, fold
from bot.sheets import summary
from bot.sheets.applied import applied, unapplied
from bot.sheets.files import Effort, effort, read_file
from bot.sheets.reading import Ailment, Reading

if TYPE_CHECKING:
    from bot.game.engine import Engine

_LISTED = 450
"""Characters of one list in the reply. A longer one is attached whole."""
_UNREAD_LINES = 6


class Importing(Action, kw_only=True):
    # Discord would show everyone the file, which may hold secrets.
    private = True

    npc: bool = False
    player: int | None = None
    name: str | None = None
    over: str | None = None
    """Whose sheet to replace, if not the namesake's."""
    pc: bool = False
    """The caller said `npc: false`."""

    def _named(self, reading: Reading) -> Reading:
        # Commas and colons part names in commands, and libraries are full of "Bear, Black".
        name = clean(re.sub("[,:]", " ", self.name or reading.sheet.name))
        return structs.replace(reading, sheet=structs.replace(reading.sheet, name=name))

    async def _take_in(self, call: Call, reading: Reading) -> None:
        existing, reading = call.roster.acting(self.over) if self.over else None, self._named(reading)
        namesakes = [who for who in call.roster.known() if fold(who.name) == fold(reading.sheet.name)]
        if existing is None and len(namesakes) > 1:
            raise Refusal(f"Several characters are called {reading.sheet.name}. Rename one, or give the name option.")
        if who := existing or next(iter(namesakes), None):
            self._replace(call, who, reading)
        else:
            (who,) = await self._seat(call, reading, [reading.sheet])
        show(call, who)
        with call.scene.told_to(Audience.CALLER):
            _account(call.scene, who, reading)
        mention_old_sheets(call, [who])

    async def _seat(self, call: Call, reading: Reading, sheets: Sequence[Sheet]) -> list[Character]:
        npc = is_npc(call, reading, self.player, npc=self.npc, pc=self.pc)

        def seat() -> list[Character]:
            made = [seat_character(call, structs.replace(reading, sheet=s), npc, self.player) for s in sheets]
            announce_arrival(call, made)
            for who in made:
                _carry_on(call.scene, who, reading)
            return made

        # Each condition is tried out before it is taken on.
        trials = len(reading.conditions) + len(reading.course.bookkeeping)
        return await call.share.run(seat, heavy=len(sheets) * (1 + trials) > CROWD)

    def _replace(self, call: Call, who: Character, reading: Reading) -> None:
        call.roster.checked([who], Reach.ANYONE)
        if not call.roster.knows_secrets_of(who):
            raise Refusal(
                f"{who.name} is not your character. To import another under a new name, give the name option."
            )
        if self.npc and not who.state.npc:
            raise Refusal(f"{who.name} is a player character. To import an NPC as well, give the name option.")
        changes = summary.changes(who.sheet, reading.sheet, reading.game)
        if who.name != reading.sheet.name:
            changes.insert(0, f"was {who.name}")
        changes += update_gear(who, reading)
        revise_character(call, who, reading)
        listed = _list(call.scene, who, changes, "changes") or "no changes"
        call.scene.note(who, "has a new sheet, and keeps wounds, conditions and quantities", detail=listed)
        if self.player is not None:
            hand_to(call, who, self.player)


class ImportCharacter(Importing):
    data: bytes
    filename: str = ""

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table | None:
        table = await engine.table_at(origin)
        if table is not None:
            existing = Roster(table, origin).acting(self.over) if self.over else None
            stem = self.filename.partition(".")[0].replace("_", " ")[: limits.NAME]
            arguments = self.data, table.world.game, self.name or (existing.name if existing else stem)
            if (needed := effort(self.data)) is Effort.WORKER:
                share.claim()
                self.keep(await in_worker(read_file, *arguments))
            else:
                self.keep(await share.run(lambda: read_file(*arguments), heavy=needed is Effort.THREAD))
        return table

    async def run(self, call: Call) -> None:
        await self._take_in(call, self.kept(Reading))


def _carry_on(scene: Scene, who: Character, reading: Reading) -> None:
    """Give a new character the conditions and habits that the file records."""
    course, state = reading.course, who.state
    if len(reading.conditions) > limits.STORED_CONDITIONS:
        raise Refusal(f"A file is limited to {limits.STORED_CONDITIONS} conditions.")
    state.activity, state.saved_rolls, state.held = course.activity, dict(course.saved_rolls), dict(course.held)
    for unseen in course.bookkeeping:
        resume(scene, who, unseen, unseen.get("secret") is True)
    for ailment in reading.conditions:
        if not _afflict(scene, who, ailment):
            reading.unread.append(f"The condition “{ailment.name[: limits.NAME]}”")
    state.dead = who.find(Dead, Seen.ALL) is not None


def _afflict(scene: Scene, who: Character, ailment: Ailment) -> bool:
    if ailment.state is not None and resume(scene, who, ailment.state, ailment.secret):
        with scene.as_secret_as(who.conditions[-1]):
            scene.note(who, f"• {who.conditions[-1].title}")
        return True
    for kind in scene.ruleset.conditions:
        if kind.addable and kind.shown and fold(kind.name) == fold(ailment.name):
            condition = kind.by_hand(scene, who, None)
            condition.secret = ailment.secret
            scene.attach(who, condition)
            return True
    return not ailment.secret and scene.ruleset.adopt(scene, who, ailment.name, ailment.lasts)


def _account(scene: Scene, who: Character, reading: Reading) -> None:
    scene.note(who, f"Read from the {reading.source}: {', '.join(summary.contents(who.sheet, reading.items))}")
    if reading.new_skills:
        scene.note(who, f"Skills that the rules do not list: {_list(scene, who, reading.new_skills, 'new-skills')}")
    if who.sheet.traits:
        in_force = [summary.titled(trait) for trait in applied(who.sheet, reading.game)]
        scene.note(who, f"Traits that Ordeal applies: {_list(scene, who, in_force, 'traits') or 'none'}")
    # A GURPS sheet has dozens of such traits.
    if reading.game == "alien" and (idle := [each.name for each in unapplied(who.sheet, reading.game)]):
        scene.note(who, f"Talents that do nothing in Ordeal: {_list(scene, who, idle, 'talents')}")
    for problem in reading.unread[:_UNREAD_LINES]:
        # A missing figure is told as a whole sentence, such as "No DR is given, so it is 0".
        scene.note(who, ("" if problem.startswith("No ") else "Not read: ") + problem[:_LISTED])
    if len(reading.unread) > _UNREAD_LINES:
        scene.note(who, f"Not read: {len(reading.unread) - _UNREAD_LINES} more, listed in the file")
        scene.emit(who, Attached("not-read.txt", "\n".join(reading.unread).encode()))


def _list(scene: Scene, who: Character, items: Sequence[str], filename: str) -> str:
    detail = ", ".join(items)
    if len(detail) > _LISTED:
        detail = f"{detail[:_LISTED].rpartition(', ')[0]}, and more: {len(items)} in all"
        with scene.told_to(Audience.CALLER):
            scene.emit(who, Attached(f"{filename}.txt", "\n".join(items).encode()))
    return detail
