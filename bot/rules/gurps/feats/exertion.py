"""What battles, marches and too great a load cost in FP (B426)."""

from bot.rules.character import Activity, Character
from bot.rules.condition import Condition, Paced, Signal
from bot.rules.gametime import HOUR
from bot.rules.gurps.fatigue.fp import BUSY, could_kill_by_fatigue, tire
from bot.rules.gurps.movement import ENCUMBRANCE_NAMES, encumbrance, is_overloaded
from bot.rules.gurps.rolls.success import Attempted
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, Tag
from bot.rules.turns import FightBegan, FightEnded, in_fight

_FREE_SECONDS = 10


class Overdressed(Condition):
    """A sheet does not say what its armour is made of, so this is added by name."""

    name = "in plate or an overcoat"
    aliases = ("plate", "plate armour", "plate armor", "overcoat")
    page = "B426"

    def describe(self, who: Character) -> str:
        return "in the heat, a battle or an hour's hike costs 1 FP more"


def _swelters(who: Character) -> bool:
    return bool(who.find(Overdressed) and who.adjustment(Quantity.SWELTERING))


def _cost(who: Character) -> int:
    return 1 + encumbrance(who) + _swelters(who)


def _charge(scene: Scene, who: Character, what: str) -> None:
    cause = f"{what}, {ENCUMBRANCE_NAMES[encumbrance(who)]} encumbrance" + f", {Overdressed.name}" * _swelters(who)
    tire(scene, who, _cost(who), cause, "B426", exertion=True)


class Exertion(Paced):
    name = "hiking"
    page = "B426"
    shown = False
    standing = True

    fought: bool = False

    def period(self, scene: Scene, who: Character) -> int | None:
        return HOUR if who.state.activity is Activity.HIKE and not in_fight(scene, who) else None

    def settle(self, scene: Scene, who: Character) -> None:
        busy = who.state.activity in BUSY
        if busy or self.pace:
            super().settle(scene, who)
        if busy and is_overloaded(who):
            scene.ensure(who, Overexertion)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, _cost(who), exertion=True)

    def step(self, scene: Scene, who: Character) -> None:
        _charge(scene, who, "an hour's hike")

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Attempted):
            self.fought |= in_fight(scene, who) and not signal.tags.isdisjoint((Tag.ATTACK, Tag.DEFENSE))
        elif isinstance(signal, FightBegan | FightEnded):
            if isinstance(signal, FightEnded) and self.fought and signal.seconds > _FREE_SECONDS:
                _charge(scene, who, "battle")
            self.fought = False


class Overexertion(Paced):
    name = "overexertion"
    page = "B426"
    shown = False

    def period(self, scene: Scene, who: Character) -> int | None:
        return 1 if who.state.activity in BUSY else None

    def settle(self, scene: Scene, who: Character) -> None:
        if is_overloaded(who):
            super().settle(scene, who)
        else:
            scene.end(who, self)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def step(self, scene: Scene, who: Character) -> None:
        tire(scene, who, 1, "a load past extra-heavy", self.page)
