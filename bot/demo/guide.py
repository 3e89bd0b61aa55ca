"""The practice table's guide: it seats the cast, offers things to try, and types the GM's lines for a scene."""

from collections.abc import Mapping
from itertools import chain, repeat
from typing import Any, Literal

import discord
import simcord

from bot.client import Ordeal
from bot.demo.pasting import Pasting
from bot.demo.script import GM, PLAYERS, SCENES, THINGS_TO_TRY, WINDING_UP, Scene
from bot.demo.simulator import Member, Simulator
from bot.game.table import Table
from bot.practice import FOES, KIT, PARTIES
from bot.render.message import fitted
from bot.rules.games import RULESETS

_Topic = Literal["greeting", "scene", "follow-ups", "mistake"]


def _name_in(stats: str) -> str:
    return stats.partition(":")[0]


def _characters(game: str) -> dict[str, str]:
    """Each player's character."""
    return dict(zip(PLAYERS, map(_name_in, PARTIES[game]), strict=False))


def seats(game: str) -> str:
    return ", ".join(f"{player} plays {name}" for player, name in _characters(game).items())


class Guide:
    def __init__(
        self,
        env: Simulator,
        bot: Ordeal,
        game: str,
        channel: simcord.ChannelHandle,
        members: list[Member],
    ) -> None:
        self._env = env
        self._bot = bot
        self._game = game
        self._channel = channel
        self._members = members
        self._gm = members[0]
        self._pasting = Pasting(channel, members)
        self._follow_ups: Mapping[str, str] = {}
        self._said: dict[tuple[int, _Topic], int] = {}
        """The id of each member's last message on each topic."""

    async def open(self) -> None:
        """Seat the party, unless the database holds it already, and greet everyone."""
        if await self._table() is None:
            await self._set_the_stage()
        for member in self._members:
            await self.greet(member)

    async def greet(self, member: Member) -> None:
        is_gm = member is self._gm
        seat = f"the {GM}" if is_gm else f"{member.name}, who plays {_characters(self._game)[member.name]}"
        text = (
            f"## {RULESETS[self._game].title} practice table\n"
            f"You are {seat}. Change seats with **Viewing as**, above.\n"
            "Each button starts a scene with a fresh party. Or type `/` below to pick a command, or paste a whole line."
        )
        things = THINGS_TO_TRY[self._game][member.name]
        lines = [discord.SelectOption(label=effect, value=line, description=line) for line, effect in things.items()]
        scenes = (_button(label, label, discord.ButtonStyle.primary) for label in SCENES[self._game])
        self._tell(member, "greeting", text, *scenes, discord.ui.Select(placeholder="Run a command…", options=lines))
        if is_gm:
            self._offer_follow_ups()

    async def run(self, member: Member, line: str) -> simcord.InteractionResult | None:
        result = await self._pasting.run(member, line)
        if isinstance(result, str):
            self._tell(member, "mistake", result)
            return None
        return result

    async def press(self, member: Member, control: str) -> simcord.InteractionResult | None:
        """`control` is a scene's label or a command line."""
        if scene := SCENES[self._game].get(control):
            await self._play(scene)
            return None
        result = await self.run(member, control)
        if control in self._follow_ups.values():
            if control in WINDING_UP:
                self._follow_ups = {}
            self._offer_follow_ups()
        return result

    async def _play(self, scene: Scene) -> None:
        await self._set_the_stage()
        for line in scene.lines:
            await self.run(self._gm, line)
        typed = "\n".join(f"-# `{line}`" for line in scene.lines)
        self._tell(self._gm, "scene", f"{scene.to_gm}\n-# That was:\n{typed}")
        for player in self._members[1:]:
            self._tell(player, "scene", scene.to_players)
        self._follow_ups = scene.follow_ups
        self._offer_follow_ups()

    def _offer_follow_ups(self) -> None:
        if buttons := [_button(label, line) for label, line in self._follow_ups.items()]:
            self._tell(self._gm, "follow-ups", "-# In this scene:", *buttons)
        else:
            self._take_back(self._gm, "follow-ups")

    async def _set_the_stage(self) -> None:
        """Put the ready party and foes at the table, as new. A visitor's own characters stay as they are."""
        gm, *players = self._members
        party, foes = PARTIES[self._game], FOES[self._game]
        with self._env.offstage():
            if table := await self._table():
                cast = {*map(_name_in, party), *foes}
                old = [who.name for who in table.characters.values() if {who.name, who.group} & cast]
                # Each is refused, unseen, if it has nothing to do.
                for line in WINDING_UP:
                    await self.run(gm, line)
                if old:
                    await gm.slash(self._channel, "character delete", who=", ".join(old))
            else:
                await gm.slash(self._channel, "table open", game=self._game)
            for stats, maker in zip(party, chain(players, repeat(gm)), strict=False):
                await maker.slash(self._channel, "character create", stats=f"{stats}, {KIT[_name_in(stats)]}")
            for stats in foes.values():
                await gm.slash(self._channel, "character create", stats=stats, npc=True)

    async def _table(self) -> Table | None:
        return await self._bot.engine.tables.in_channel(self._channel.id)

    def _take_back(self, member: Member, topic: _Topic) -> None:
        if message_id := self._said.pop((member.id, topic), None):
            self._env.take_down(self._channel, message_id)

    def _tell(self, member: Member, topic: _Topic, text: str, *controls: discord.ui.Item[Any]) -> None:
        """This takes the place of what they were last told on the topic."""
        self._take_back(member, topic)
        view = discord.ui.View(timeout=None)
        for control in controls:
            view.add_item(control)
        self._said[member.id, topic] = self._env.tell(self._channel, member, fitted(text), view)


def _button(
    label: str, control: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> discord.ui.Item[Any]:
    return discord.ui.Button(label=label, custom_id=control, style=style)
