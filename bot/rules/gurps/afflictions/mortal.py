"""The mortal conditions: coma and heart attack (B429)."""

from typing import Self

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import Condition
from bot.rules.errors import Refusal
from bot.rules.gametime import MINUTE, show_duration
from bot.rules.gurps.body import tolerances
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.mortality import Resuscitated
from bot.rules.gurps.wounds.unconsciousness import Depth, Stabilised, Unconscious
from bot.rules.scene import Scene
from bot.rules.tags import Ability

_HEARTLESS = frozenset({"diffuse", "homogenous", "no vitals"})


class Coma(Unconscious):
    """As deep as the unconsciousness at -1xHP, whatever HP remain."""

    name = "coma"
    page = "B429"
    gm_only = True

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        if lasting is not None:
            raise Refusal("A coma keeps its own time, so it takes no duration.")
        return cls()

    def begin(self, scene: Scene, who: Character) -> None:
        super().begin(scene, who)
        self.depth = Depth.GRAVE
        self.due = scene.now + self.wait(who)
        scene.turning_point(who, "fell into a coma")

    def settle(self, scene: Scene, who: Character) -> None:
        if self.due is None and who.can(Ability.WAKE):
            self.due = scene.now

    def notice(self, scene: Scene, who: Character, signal: Stabilised) -> None:
        scene.end(who, self)


class HeartAttack(Condition):
    name = "heart attack"
    page = "B429"
    blocked = frozenset({Ability.ACT, Ability.DEFEND, Ability.REST})
    gm_only = True

    def describe(self, who: Character) -> str:
        return f"fatal after {show_duration(_time_to_live(who))} unless resuscitated"

    def spares(self, scene: Scene, who: Character) -> str:
        return "" if _HEARTLESS.isdisjoint(tolerances(who.sheet)) else "has no heart to fail"

    def notice(self, scene: Scene, who: Character, signal: Resuscitated) -> None:
        scene.end(who, self)

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + _time_to_live(who)
        # FP fall straight to the floor, with none of the injury that spending them would bring.
        scene.change_pool(who, "fp", -stat(who.sheet, "fp") - who.state.pools["fp"], self.name, self.page)
        scene.turning_point(who, "heart attack")

    def perilous(self, scene: Scene, who: Character) -> bool:
        return True

    def fall_due(self, scene: Scene, who: Character) -> None:
        kill(scene, who)

    def ended(self, scene: Scene, who: Character) -> None:
        injure(scene, who, who.state.pools["hp"], self.name, self.page)


def _time_to_live(who: Character) -> int:
    return max(1, stat(who.sheet, "ht") * MINUTE // 3)


def _begins(who: Character, kind: type[Condition]) -> bool:
    return not who.state.dead and not who.find(kind)


def fall_into_coma(scene: Scene, who: Character, *, sinking: bool = False) -> None:
    """With `sinking`, there is no roll to wake."""
    if _begins(who, Coma):
        with scene.openly():
            scene.attach(who, Coma(sinking=sinking))


def heart_attack(scene: Scene, who: Character) -> None:
    """A heart attack, for anyone who has a heart and is not having one already."""
    if _begins(who, HeartAttack):
        with scene.openly():
            scene.attach(who, HeartAttack())
