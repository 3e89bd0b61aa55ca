"""/character create and /character set: a sheet made or changed by typing."""

import re

from msgspec import structs

from bot.game.action import Action, Aimed
from bot.game.actions.characters import (
    announce_arrival,
    hand_to,
    is_npc,
    numbered,
    revise_character,
    seat_character,
    set_companion,
    show,
)
from bot.game.actions.perform import split_name
from bot.game.actions.tables import warn_if_unable_to_post
from bot.game.call import Call
from bot.game.gear import take_current_values
from bot.game.old_sheets import mention_old_sheets
from bot.game.typed_stats import ask_doubts, tell_reading
from bot.game.workload import CROWD
from bot.rules import limits
from bot.rules.character import Character
from bot.rules.common.plain import PoolsSet
from bot.rules.common.stock import within_table_limit
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.fight import leave
from bot.rules.text import fold
from bot.sheets.reading import Meaning
from bot.sheets.statblock import QUICK_TEXT, amend, read_stats

_COUNT = re.compile(r"(?:(\d{1,4}) ?[x×] +([^:]+)|([^:]+?) [x×] ?(\d{1,4})) ?(:.*)?", re.IGNORECASE | re.DOTALL)


def _copies(stats: str) -> tuple[int, str]:
    """How many characters "Bandit x4: ST 11" asks for, and the line without the count."""
    found = _COUNT.fullmatch(stats.strip())
    if found is None:
        return 1, stats
    return int(found[1] or found[4]), (found[2] or found[3]) + (found[5] or ":")


class CreateCharacter(Action):
    stats: str
    npc: bool = False
    player: int | None = None
    pc: bool = False
    """The caller said `npc: false`."""
    answers: dict[str, Meaning] = {}

    async def run(self, call: Call) -> None:
        count, line = _copies(self.stats)
        if not 1 <= count <= limits.CHARACTERS:
            raise Refusal(f"A group has 1 to {limits.CHARACTERS} members.")
        game = call.table.world.game
        reading = await call.share.run(lambda: read_stats(line, game, self.answers), heavy=len(line) > QUICK_TEXT)
        npc = is_npc(call, reading, self.player, npc=self.npc, pc=self.pc)
        sheets = [reading.sheet] if count == 1 else numbered(call, reading.sheet, count)
        made = await call.share.run(
            lambda: [seat_character(call, structs.replace(reading, sheet=s), npc, self.player) for s in sheets],
            heavy=count > CROWD,
        )
        # Only now, so that nobody answers questions to be told that the name is taken. A question takes it all back.
        ask_doubts(reading, lambda more: structs.replace(self, answers=self.answers | more))
        announce_arrival(call, made, self.player)
        show(call, made[0])
        tell_reading(call.scene, made[0], reading)


class SetCharacter(Aimed):
    what: str | None = None
    player: int | None = None
    revealed: bool | None = None
    here: bool | None = None
    answers: dict[str, Meaning] = {}
    companion: bool | None = None

    async def run(self, call: Call) -> None:
        if (self.what, self.player, self.revealed, self.here, self.companion) == (None,) * 5:
            raise Refusal("Say what to set.")
        name, what = split_name(call.roster, self.what or "")
        party = call.targets(structs.replace(self, who=name) if name and not self.who else self, self.reach)
        if not party:
            raise NeedsCharacter
        call.by_hand = bool(what)
        with within_table_limit(call.scene):
            heavy = len(party) > CROWD or len(what) > QUICK_TEXT
            await call.share.run(lambda: self._set(call, party, what), heavy=heavy)
        mention_old_sheets(call, party)

    def _set(self, call: Call, party: list[Character], what: str) -> None:
        for who in party:
            if not call.roster.knows_secrets_of(who):
                raise Refusal(f"{who.name} is only lent to you. Their player or the GM can change the sheet.")
            self._place(call, who)
            call.scene.stir(who)
            if what:
                self._amend(call, who, what, party)
        if self.here:
            warn_if_unable_to_post(call)

    def _amend(self, call: Call, who: Character, what: str, party: list[Character]) -> None:
        reading = amend(who.sheet, what, call.table.world.game, self.answers, who.state.items)
        ids = tuple(each.id for each in party)
        ask_doubts(reading, lambda more: structs.replace(self, answers=self.answers | more, ids=ids))
        revise_character(call, who, reading)
        take_current_values(call.scene, who, reading)
        call.scene.note(who, "is changed by hand")
        tell_reading(call.scene, who, reading)
        call.scene.signal(who, PoolsSet((*reading.pools, *(fold(item.name) for item in reading.items))))
        show(call, who)

    def _place(self, call: Call, who: Character) -> None:
        if self.player is not None:
            hand_to(call, who, self.player)
        if self.companion is not None:
            set_companion(call, who, self.companion)
        if self.revealed is not None:
            call.require_gm()
            if not who.state.npc:
                raise Refusal(f"{who.name} is a player character, whom everyone knows of.")
            if not self.revealed and (fight := call.scene.world.fight) and who.id in fight.order:
                leave(call.scene, fight, who)
            who.state.unrevealed = not self.revealed
            call.scene.note(who, "appears" if self.revealed else "is hidden from the players")
        if self.here is not None:
            call.require_gm()
            if self.here and call.origin.in_dm:
                raise Refusal("Use here: true in the thread where they will play.")
            apart = self.here and call.delivery.channel_id != call.table.seat.channel_id
            who.state.thread = call.delivery.channel_id if apart else None
            call.scene.note(who, "now plays in this thread" if apart else "is back with the main party")
