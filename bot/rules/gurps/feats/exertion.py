"""What battles, marches and too great a load cost in FP, and the breaks that people take (B426)."""

from bot.rules.character import Activity, Character
from bot.rules.common.activity import TimeWentBy
from bot.rules.common.travellers import breaks_of
from bot.rules.condition import Condition, Paced
from bot.rules.gametime import HOUR, show_duration
from bot.rules.gurps.fatigue.fp import (
    BUSY,
    can_recover,
    could_kill_by_fatigue,
    effort_cost,
    is_busy,
    is_veiled,
    ordinary_loss,
    rest_per_fp,
    tire,
)
from bot.rules.gurps.movement import ENCUMBRANCE_NAMES, encumbrance, is_overloaded
from bot.rules.gurps.rolls.success import Attempted
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Quantity, Tag
from bot.rules.text import listed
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
    return 1 + encumbrance(who) + who.adjustment(Quantity.MARCH_COST) + _swelters(who)


def _charge(scene: Scene, who: Character, what: str) -> None:
    cause = f"{what}, {ENCUMBRANCE_NAMES[encumbrance(who)]} encumbrance"
    if who.adjustment(Quantity.SWELTERING):
        cause += f", a hot day {Overdressed.name}" if _swelters(who) else ", a hot day"
    tire(scene, who, _cost(who), cause, "B426", exertion=True)


def hourly_cost(who: Character) -> int:
    return effort_cost(who, _cost(who))


def _next_cost(who: Character, doing: Activity) -> int:
    """The FP that going on would take next. Work costs none, but for heat or too great a load."""
    if doing is Activity.HIKE:
        return hourly_cost(who)
    return effort_cost(who, 1) if is_overloaded(who) or who.adjustment(Quantity.SWELTERING) else 0


def _needs_break(who: Character, doing: Activity) -> bool:
    """Whether going on would leave the character tired, and a rest would help."""
    cost = _next_cost(who, doing)
    return cost > 0 and 3 * (who.state.pools["fp"] - cost) < stat(who.sheet, "fp") and can_recover(who)


def _obstacle(who: Character, doing: Activity) -> str:
    """Why the character can't go on at all, as a phrase, if so."""
    for ability in (Ability.ACT, Ability.MOVE):
        if reason := who.why_not(ability, f"can't {doing}"):
            return reason
    if who.state.pools["fp"] > _next_cost(who, doing):
        return ""
    causes = listed(cause for cause in who.state.held if not is_veiled(who, cause))
    return f"is too worn out to {doing}" + (f": rest alone won't restore FP lost to {causes}" if causes else "")


class Halted(Condition):
    """A pause in work or a hike. The activity stays as it was set, and goes on once the character is fit for it."""

    name = "halted"
    page = "B426"
    shown = False
    blocked = frozenset({Ability.TOIL})

    doing: Activity = Activity.HIKE
    on_break: bool = False
    """It lasts until rest has restored all that it can."""

    def begin(self, scene: Scene, who: Character) -> None:
        if self.on_break:
            length = show_duration(ordinary_loss(who) * rest_per_fp(who))
            scene.note(who, "stops for a break" if who.state.npc else f"stops for a break of {length}", self.page)

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.activity in BUSY:
            self.doing = who.state.activity
        self.on_break = can_recover(who) if self.on_break else _needs_break(who, self.doing)
        if breaks_of(who) is not None or not (self.on_break or _obstacle(who, self.doing)):
            scene.end(who, self)

    def notice(self, scene: Scene, who: Character, signal: TimeWentBy) -> None:
        if who.state.activity in BUSY and signal.seconds:
            scene.note(who, "is still on a break" if self.on_break else _obstacle(who, self.doing), self.page)


class Exertion(Paced):
    name = "hiking"
    page = "B426"
    shown = False
    standing = True

    fought: bool = False
    paid: bool = False
    """On a journey's march, the first hour's FP are spent, and the breaks make good each later hour's."""

    def period(self, scene: Scene, who: Character) -> int | None:
        walks = who.state.activity is Activity.HIKE and not in_fight(scene, who) and is_busy(who)
        return HOUR if walks and not self.paid else None

    def settle(self, scene: Scene, who: Character) -> None:
        doing = who.state.activity
        busy = doing in BUSY
        # A journey calls its own halts, for the whole party.
        on_the_march = doing is Activity.HIKE and breaks_of(who) is not None
        self.paid &= on_the_march
        if not on_the_march and is_busy(who) and ((winded := _needs_break(who, doing)) or _obstacle(who, doing)):
            scene.attach(who, Halted(doing=doing, on_break=winded))
        if busy or self.pace:
            super().settle(scene, who)
        if busy and not on_the_march and is_overloaded(who):
            scene.ensure(who, Overexertion)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, _cost(who), exertion=True)

    def step(self, scene: Scene, who: Character) -> None:
        self.paid = breaks_of(who) is not None
        _charge(scene, who, "an hour's hike")

    def notice(self, scene: Scene, who: Character, signal: Attempted | FightBegan | FightEnded) -> None:
        if isinstance(signal, Attempted):
            self.fought |= in_fight(scene, who) and not signal.tags.isdisjoint((Tag.ATTACK, Tag.DEFENSE))
        else:
            if isinstance(signal, FightEnded) and self.fought and signal.seconds > _FREE_SECONDS:
                _charge(scene, who, "battle")
            self.fought = False


def has_paid(who: Character) -> bool:
    return (exertion := who.find(Exertion)) is not None and exertion.paid


class Overexertion(Paced):
    name = "overexertion"
    page = "B426"
    shown = False

    def period(self, scene: Scene, who: Character) -> int | None:
        return 1 if is_busy(who) else None

    def settle(self, scene: Scene, who: Character) -> None:
        if is_overloaded(who):
            super().settle(scene, who)
        else:
            scene.end(who, self)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def step(self, scene: Scene, who: Character) -> None:
        tire(scene, who, 1, "a load past extra-heavy", self.page)
