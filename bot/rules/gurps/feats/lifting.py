"""Lifting and moving things (B353)."""

from typing import Literal

from bot.rules import units
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.gametime import duration, show_duration
from bot.rules.gurps import movement
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import tell
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.rolls.success import attempt
from bot.rules.gurps.stats import encumbrance_level
from bot.rules.scene import Scene

Drag = Literal["ground", "sledge on snow", "cart", "wagon"]

_WAYS = (
    (1, "pick up in one hand, in 1 s"),
    (2, "lift in one hand, in 2 s"),
    (8, "lift in both hands, in 4 s"),
    (10, "carry on the back"),
    (12, "shove over"),
    (15, "carry on the back, for 1 FP a second"),
    (24, "shove over with a running start"),
    (50, "shift slightly"),
)
_DIVISORS = {"ground": 1, "sledge on snow": 2, "cart": 10, "wagon": 20}
_FREELY, _AT_MOST = 10, 15
_PER_MARGIN = 0.05


class Lift(Strenuous):
    command = "feat lift"
    verb = "lift"

    weight: str | None = None
    drag: Drag | None = None
    smooth: bool = False
    time: str | None = None

    def _pounds(self) -> float:
        """The weight as it is felt."""
        if self.weight is None:
            raise Refusal("Give the weight, such as 150 lb.")
        pounds = units.weight(self.weight, "lb")
        return pounds / _DIVISORS[self.drag or "ground"] / (1 + self.smooth) if self.drag or self.smooth else pounds

    def _judge(self, scene: Scene, who: Character, lift: float) -> None:
        pounds = self._pounds()
        felt = f"{units.amount(pounds, 'lb')} against Basic Lift {units.amount(lift, 'lb')}"
        if not (self.drag or self.smooth):
            ways = [way for times, way in _WAYS if pounds <= times * lift]
            carried = [way for way in ways if way.startswith("carry")]
            best = dict.fromkeys([*ways[:1], *carried[:1]])
            scene.note(who, f"can {' or '.join(best)}" if ways else "can't shift it", "B353", felt)
        elif pounds > _AT_MOST * lift:
            scene.note(who, "can't drag it", "B353", felt)
        else:
            cost = ", for 1 FP a second" if pounds > _FREELY * lift else ""
            level = encumbrance_level(pounds + movement.load(who), lift)
            scene.note(who, f"can drag it{cost}", "B353", f"{felt}; encumbrance level {level}")

    def rolls_first(self, who: Character) -> bool:
        return bool(self.effort or trained(who.sheet, "Lifting"))

    def weigh(self, scene: Scene, who: Character) -> bool:
        lift = movement.lift(who)
        if self.weight is None and not (self.drag or self.smooth or self.time):
            tell(scene, who, "has a Basic Lift of", units.amount(lift, "lb"), "B353")
            for times, way in _WAYS:
                tell(scene, who, f"{way[0].upper()}{way[1:]}:", units.amount(times * lift, "lb"))
        else:
            self._judge(scene, who, lift)
        self.weigh_effort(scene, who, "Lifting")
        return bool(self.effort or self.time or trained(who.sheet, "Lifting"))

    def carry_out(self, scene: Scene, who: Character) -> None:
        seconds = duration(self.time, what="time") if self.time else 0
        lift, skill = movement.lift(who), trained(who.sheet, "Lifting")
        if self.effort:
            lift *= self.strain(scene, who, "Lifting")
        elif skill and (rolled := attempt(scene, who, skill, page="B205")) and rolled.success:
            lift *= 1 + _PER_MARGIN * rolled.margin
        if not lift:
            scene.note(who, "fails to lift it")
        elif self.weight is None and not seconds:
            tell(scene, who, "lifts with a Basic Lift of", units.amount(lift, "lb"), "B353")
        else:
            self._judge(scene, who, lift)
            if seconds and _FREELY * lift < self._pounds() <= _AT_MOST * lift:
                seconds = max(1, min(seconds, who.state.pools["fp"]))
                tell(scene, who, "keeps it moving", f"for {show_duration(seconds)}")
                tire(scene, who, seconds, "overexertion", "B426", exertion=True, harmless=who.state.pools["fp"] > 0)
