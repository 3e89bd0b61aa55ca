"""Giving up an addictive drug (B440)."""

from msgspec import structs

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.events import Modifier, net_value
from bot.rules.gametime import DAY
from bot.rules.gurps.hazards.exposure import expose
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, modifiers_for, resist, resisting, roll_against
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Quantity
from bot.rules.text import counted

GRIPS = {"addictive": 0, "highly addictive": -5, "totally addictive": -10}
_DAYS = 14
_CAP = 13


class Withdrawal(Condition):
    name = "withdrawal"
    page = "B440"
    phase = Phase.POISON
    rolls = True

    psychological: bool = False
    grip: str = "addictive"
    supplied: bool = False
    days: int = 0
    lost: int = 0
    quirks: int = 0

    def describe(self, who: Character) -> str:
        cost = "relapse" if self.supplied else "gain a quirk" if self.psychological else "lose 1 HP"
        quirks = f"; {counted(self.quirks, 'quirk')}" if self.quirks else ""
        return f"{self.days} of {_DAYS} days clear; {'Will' if self.psychological else 'HT'} daily or {cost}{quirks}"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY

    def perilous(self, scene: Scene, who: Character) -> bool:
        return not (self.psychological or self.supplied) and could_kill(who, 1)

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return self.lost if quantity is Quantity.WITHHELD_HP else 0

    def _holds_out(self, scene: Scene, who: Character) -> bool:
        key = "will" if self.psychological else "ht"
        level = stat(who.sheet, key)
        modifiers = modifiers_for(who, resisting(key), [Modifier(GRIPS[self.grip], self.grip)])
        if (excess := level + net_value(modifiers) - _CAP) > 0:
            modifiers.append(Modifier(-excess, f"cap of {_CAP}"))
        label = f"{ATTRIBUTE_LABELS[key]} against withdrawal"
        return roll_against(scene, who, label, level, modifiers, self.page).success

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.begin(scene, who)
        if self._holds_out(scene, who):
            self.days += 1
            if self.days == _DAYS:
                scene.note(who, "is free of the addiction", self.page)
                scene.end(who, self)
        elif self.supplied:
            self.days = self.lost = 0
            scene.note(who, "relapses, and starts the count again", self.page)
            scene.stir(who)
        elif self.psychological:
            self.quirks += 1
            scene.note(who, "gains a drug-related quirk", self.page)
        else:
            self.lost += 1
            injure(scene, who, 1, self.name, self.page)

    def ended(self, scene: Scene, who: Character) -> None:
        if self.quirks:
            force(scene, who, SheddingQuirks(self.quirks))


class SheddingQuirks(ForcedRoll):
    name = "to shed the quirks"
    page = "B440"

    quirks: int = 1

    def roll(self, scene: Scene, who: Character) -> None:
        shed = resist(scene, who, "will", self.name, page=self.page).success
        scene.note(who, f"{'sheds' if shed else 'keeps'} {counted(self.quirks, 'quirk')}", self.page)


class Withdraw(Procedure):
    command = "afflict withdrawal"
    reach = Reach.NOBODY

    psychological: bool | None = None
    grip: str | None = None
    supplied: bool | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        expose(scene, who, Withdrawal, **structs.asdict(self))
