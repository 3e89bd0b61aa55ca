"""/character import."""

import asyncio

from bot.game.action import Action
from bot.game.actions.characters import hand_to, revise_character, seat_character, show
from bot.game.play import Play
from bot.rules.procedure import Reach
from bot.rules.text import fold
from bot.sheets.files import read_file


class ImportCharacter(Action):
    data: bytes
    npc: bool = False
    player: int | None = None

    async def run(self, play: Play) -> None:
        reading = await asyncio.to_thread(read_file, self.data, play.table.world.game)
        same = [who for who in play.roster.known() if fold(who.name) == fold(reading.sheet.name)]
        if same:
            who = play.roster.checked(same, Reach.OWN)[0]
            revise_character(play, who, reading)
            if self.player is not None:
                hand_to(play, who, self.player)
        else:
            who = seat_character(play, reading, self.npc, self.player)
        play.scene.note(who, f"is imported from {reading.source}")
        show(play, who)
