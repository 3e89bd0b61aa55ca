"""How much injury first aid can still help: that of the last day's wounds."""

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.body import missing_hp
from bot.rules.gurps.wounds.injury import Dressing
from bot.rules.scene import Scene

_FRESH_FOR = DAY


def treatable(who: Character) -> int:
    dressed = who.find(Dressing)
    return max(0, missing_hp(who) - dressed.beyond_aid) if dressed else missing_hp(who)


class FreshWounds(Condition):
    """It follows `treatable`, and puts each loss beyond aid once it is a day old."""

    name = "fresh wounds"
    phase = Phase.EXPIRY
    shown = False

    losses: list[tuple[int, int]] = []
    """Oldest first: when each goes stale, in seconds from `started`, and its HP."""

    def settle(self, scene: Scene, who: Character) -> None:
        change = treatable(who) - sum(hp for _, hp in self.losses)
        if change > 0:
            self._add(scene.now - self.started + _FRESH_FOR, change)
        while change < 0:
            stale, hp = self.losses.pop(0)
            change += hp
            if change > 0:
                self.losses.insert(0, (stale, change))
        if self.losses:
            self.due = self.started + self.losses[0][0]
        else:
            scene.end(who, self)

    def _add(self, stale: int, hp: int) -> None:
        # Losses within an hour go together, so that the list stays short.
        if self.losses and stale - self.losses[-1][0] < HOUR:
            stale, earlier = self.losses.pop()
            hp += earlier
        self.losses.append((stale, hp))

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.losses:
            scene.ensure(who, Dressing).beyond_aid += self.losses.pop(0)[1]
        scene.stir(who)
