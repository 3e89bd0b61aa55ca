"""A player's attack out of turn, or outside a fight, which waits for the GM before any dice are rolled."""

from msgspec.structs import replace

from bot.rules.alien.combat.arms import weapon_named
from bot.rules.alien.combat.conduct import Right, carry_out
from bot.rules.alien.combat.deed import Deed, Kind, is_perilous
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.stance import Unseen, is_down
from bot.rules.character import Character
from bot.rules.common.attacking import DISALLOW, disallow
from bot.rules.common.together import Unable
from bot.rules.decisions import Decision, Hold, Option
from bot.rules.events import Audience
from bot.rules.scene import Scene


class Ruling(Decision):
    """It is kept with the attacker, who can have only one."""

    name = "ruling on an attack"
    holds = Hold.TURN
    shown_later = True
    ties = ("order",)

    order: Order = Order()

    def target(self, scene: Scene) -> Character:
        return scene.characters[self.order.targets[0]]

    def stands(self, scene: Scene, who: Character) -> bool:
        targets = self.order.targets
        return bool(targets) and all(number in scene.characters for number in targets) and not who.state.dead

    def chooser(self, scene: Scene, who: Character) -> None:
        return None

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.TABLE

    def could_kill(self, scene: Scene, who: Character) -> bool:
        weapon = weapon_named(who, self.order.weapon)
        return is_perilous(scene, Deed(Kind.ATTACK, who.id, self.order, self.order.targets[0], weapon))

    def options(self, scene: Scene, who: Character) -> list[Option]:
        target, is_shot = self.target(scene), weapon_named(who, self.order.weapon).ranged
        may_block = not (is_shot or target.sheet.creature or is_down(target) or who.find(Unseen))
        return [
            Option("allow", "GM: allow", main=True),
            *([Option("block", "GM: block")] if may_block else []),
            DISALLOW,
        ]

    def announce(self, scene: Scene, who: Character) -> None:
        target, means = self.target(scene), self.order.weapon or self.order.deed
        scene.note(who, f"waits for the GM to rule on attacking {target.name} ({means})", naming=[target])

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        if option == DISALLOW.key:
            disallow(scene, self.target(scene))
            return
        order = replace(self.order, ways=(*self.order.ways, Way.BLOCKED)) if option == "block" else self.order
        try:
            carry_out(scene, who, order, Right.AMBUSH if who.find(Unseen) else Right.GRANTED)
        except Unable as refusal:
            scene.note(who, refusal.phrase)

    def take_default(self, scene: Scene, who: Character) -> None:
        self.choose(scene, who, "allow")
