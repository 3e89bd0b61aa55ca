"""A casting that takes more than one turn of a fight (B236)."""

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.condition import Signal
from bot.rules.errors import Refusal
from bot.rules.gurps.combat.grappling import Grappled
from bot.rules.gurps.combat.stance import Concentrating, Guard, KeepFocus
from bot.rules.gurps.magic.lasting import is_senseless, subjects_of
from bot.rules.gurps.magic.order import Order
from bot.rules.gurps.magic.plan import plan_of
from bot.rules.gurps.magic.rolling import cast
from bot.rules.gurps.rolls.success import exert
from bot.rules.gurps.wounds.incapacity import Prone
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.turns import FightEnded, TurnEnded


def upsets(who: Character) -> int:
    return len(who.every(Grappled)) + len(who.every(Prone))


class Casting(Concentrating):
    """Nothing is paid until the roll, which comes with the last turn."""

    name = "casting"
    page = "B236"
    ties = ("order",)

    label: str = "a spell"
    order: Order = Order()
    seconds: int = 2
    upset: int = 0
    """How often the caster is held or down. Each time more is a distraction."""

    @property
    def title(self) -> str:
        return f"casting {self.label}"

    def describe(self, who: Character) -> str:
        spell = f"{self.order.spell}, " if self.order.spell and who.state.npc else ""
        return f"{spell}{self.turns} of {self.seconds:,} turns"

    def go_on(self, scene: Scene, who: Character) -> None:
        if self.turns + 1 < self.seconds:
            super().go_on(scene, who)
            return
        forget(scene, who, self)
        try:
            plan = plan_of(scene, who, replace(self.order, funds=replace(self.order.funds, overdraw=True)))
        except Refusal as refusal:
            subjects = subjects_of(scene, self.order.subjects or ())
            scene.note(who, f"can't finish casting {self.label}", self.page, str(refusal), naming=subjects)
        else:
            cast(scene, who, plan)

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, TurnEnded) and not self.fresh and _left_unused(scene, who):
            if exert(scene, who):
                self.go_on(scene, who)
        elif isinstance(signal, FightEnded) or (isinstance(signal, TurnEnded) and not self.fresh):
            scene.end(who, self)
        else:
            super().notice(scene, who, signal)

    def settle(self, scene: Scene, who: Character) -> None:
        before, self.upset = self.upset, upsets(who)
        if is_senseless(who):
            scene.end(who, self)
        elif self.upset > before:
            scene.attach(who, KeepFocus(subject=self.ref))


def _left_unused(scene: Scene, who: Character) -> bool:
    """A caster whose turn is only passed on goes on concentrating."""
    fight, guard = scene.world.fight, who.find(Guard)
    free = who.can(Ability.ACT) and not who.find(Grappled)
    return free and fight is not None and not fight.spent and not (guard and guard.attacked_with)
