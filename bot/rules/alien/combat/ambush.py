"""The action that an ambush gives before the first card, by taps (pp. 85-90)."""

from bot.rules.alien.combat.arms import by_promise
from bot.rules.alien.combat.commands import act_for
from bot.rules.alien.combat.order import Order
from bot.rules.alien.combat.sneaking import PAGE, Sprung
from bot.rules.alien.combat.stance import Unseen, drop_all
from bot.rules.character import Character
from bot.rules.common.npc_turn import target_options, targets_picked
from bot.rules.common.targets import foes_of
from bot.rules.condition import Listener
from bot.rules.decisions import MENU_SIZE, Decision, Hold, Option, ask
from bot.rules.events import Audience
from bot.rules.scene import Scene
from bot.rules.turns import in_fight


def is_ambushed(scene: Scene) -> bool:
    return any(
        each.stands(scene, who) for who in scene.characters.values() for each in who.every(Ambush) if who.is_present
    )


class Ambush(Decision):
    """The free action of a player character, or those of all the NPCs, before the first card."""

    name = "ambush"
    holds = Hold.TURN
    shown_later = True
    ties = ("members",)

    members: list[int] = []

    def _unseen(self, scene: Scene) -> list[Character]:
        party = (scene.characters.get(number) for number in self.members)
        return [each for each in party if each and each.is_present and each.find(Unseen) and in_fight(scene, each)]

    def stands(self, scene: Scene, who: Character) -> bool:
        return bool(self._unseen(scene))

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.TABLE

    def could_kill(self, scene: Scene, who: Character) -> bool:
        """Its default is no attack. But the NPCs' ambush waits for the GM, as their turns do."""
        return who.state.npc

    def options(self, scene: Scene, who: Character) -> list[Option]:
        menu = "GM: the ambush falls on…" if who.state.npc else f"{who.name}: ambush with {by_promise(who)[0].name}…"
        targets = target_options(foes_of(scene, who), menu, several=len(self.members) > 1)
        return [*targets[: MENU_SIZE - 1], Option("none", "Nobody", menu=menu)]

    def announce(self, scene: Scene, who: Character) -> None:
        for each in self._unseen(scene):
            scene.note(each, "has one action before the first card, which can't be blocked", PAGE)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        # The action is an exchange of its own, apart from the start of the fight.
        scene.exchange, party = 0, self._unseen(scene)
        if option == "none":
            scene.note(who, "lets the chance go by")
        else:
            targets = targets_picked(scene, who, option)
            act_for(scene, party, lambda _: Order(targets=targets))
        self.take_default(scene, who)

    def take_default(self, scene: Scene, who: Character) -> None:
        for each in self._unseen(scene):
            drop_all(scene, each, Unseen)


class Ambushes(Listener):
    def notice(self, scene: Scene, who: Character, signal: Sprung) -> None:
        npcs = [number for number in signal.ambushers if scene.characters[number].state.npc]
        for members in filter(None, (npcs, *([number] for number in signal.ambushers if number not in npcs))):
            ask(scene, scene.characters[members[0]], Ambush(members=members)).exchange = scene.serial
