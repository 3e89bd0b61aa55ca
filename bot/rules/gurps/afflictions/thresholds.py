"""What follows from low HP and low FP, however the pools came to be low (B419, B426)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Listener, Phase, Signal
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.afflictions.mortal import heart_attack
from bot.rules.gurps.body import full_hp
from bot.rules.gurps.movement import is_low
from bot.rules.gurps.rolls.success import Attempted, Attempting, resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import Injured, Woke, fall_down
from bot.rules.gurps.wounds.unconsciousness import is_out, knock_out
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.turns import FightEnded, TurnBegan, in_fight


class Threshold(Condition):
    """It lasts for as long as a pool is low."""

    addable = False

    @staticmethod
    def holds(who: Character) -> bool:
        raise NotImplementedError

    def settle(self, scene: Scene, who: Character) -> None:
        if not self.holds(who):
            scene.end(who, self)

    def relieve(self, scene: Scene, who: Character) -> None:
        raise Refusal(f"“{self.name}” follows from the points left, so it ends when /hp or /fp restores them.")


class Reeling(Threshold):
    name = "reeling"
    page = "B419"

    @staticmethod
    def holds(who: Character) -> bool:
        return is_low(who, "hp")

    def describe(self, who: Character) -> str:
        return "half Move and Dodge"


class DoingNothing(Condition):
    name = "doing nothing"
    page = "B419"

    def describe(self, who: Character) -> str:
        return "no roll to stay conscious until the next action or defence"

    def notice(self, scene: Scene, who: Character, signal: Attempting | Attempted | FightEnded) -> None:
        scene.end(who, self)


class BarelyConscious(Threshold):
    name = "barely conscious"
    page = "B419"
    phase = Phase.CONSEQUENCE
    rolls = True

    steady: bool = False
    """Someone who has come round stays up until injured again."""
    idle: bool = False
    """This turn's roll was spared by doing nothing."""

    @staticmethod
    def holds(who: Character) -> bool:
        return who.state.pools["hp"] <= 0

    def describe(self, who: Character) -> str:
        return "no more rolls unless injured again" if self.steady else "HT to stay conscious on each turn of action"

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Woke | Injured):
            self.steady = isinstance(signal, Woke)
        elif self.steady or not self.holds(who):
            return
        elif isinstance(signal, TurnBegan):
            self.idle = bool(not who.can(Ability.ACT) or who.find(DoingNothing, Seen.ALL))
            self.due = None if self.idle else scene.now
        elif (isinstance(signal, Attempting) and (self.idle or self.waiting or not in_fight(scene, who))) or (
            isinstance(signal, Attempted) and self.idle and in_fight(scene, who)
        ):
            self.due, self.waiting = None, False
            self.fall_due(scene, who)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.idle = False
        if is_out(who):
            return
        depth = Modifier(-(-who.state.pools["hp"] // full_hp(who)), "HP below 0")
        if not resist(
            scene, who, "ht", "to stay conscious", depth, against=(Tag.CONSCIOUSNESS,), page=self.page
        ).success:
            knock_out(scene, who)
            fall_down(scene, who)


class Tired(Threshold):
    name = "tired"
    page = "B426"

    @staticmethod
    def holds(who: Character) -> bool:
        return is_low(who, "fp")

    def describe(self, who: Character) -> str:
        return "half Move, Dodge and ST"


class Exhausted(Threshold):
    name = "exhausted"
    page = "B426"

    steeled: bool = False
    """This turn's Will roll has been made."""

    @staticmethod
    def holds(who: Character) -> bool:
        return who.state.pools["fp"] <= 0

    def describe(self, who: Character) -> str:
        return "Will to act; further FP lost cost HP too"

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, TurnBegan | FightEnded):
            self.steeled = False
        elif isinstance(signal, Attempting) and self.holds(who) and not (self.steeled or not who.can(Ability.ACT)):
            self.steeled = in_fight(scene, who)
            self._push_on(scene, who)

    def _push_on(self, scene: Scene, who: Character) -> None:
        rolled = resist(scene, who, "will", "to act at 0 FP", page=self.page)
        if rolled.success:
            return
        scene.ensure(who, Collapsed)
        if rolled.critical_failure and not resist(scene, who, "ht", "against a heart attack", page=self.page).success:
            heart_attack(scene, who)


class Collapsed(Threshold):
    name = "collapsed"
    page = "B426"
    gm_only = True

    senseless: bool = False
    """FP have been at their floor."""

    @staticmethod
    def holds(who: Character) -> bool:
        return who.state.pools["fp"] <= 0

    def describe(self, who: Character) -> str:
        return "until FP are above 0"

    def begin(self, scene: Scene, who: Character) -> None:
        scene.turning_point(who, "collapsed")

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what in (Ability.ACT, Ability.DEFEND) or (what == Ability.WAKE and self.senseless)

    def relieve(self, scene: Scene, who: Character) -> None:
        if _at_fp_floor(who):
            super().relieve(scene, who)
        scene.end(who, self)


def _at_fp_floor(who: Character) -> bool:
    return who.state.pools["fp"] <= -stat(who.sheet, "fp")


class Thresholds(Listener):
    """Starts each threshold's condition as its pool falls."""

    def settle(self, scene: Scene, who: Character) -> None:
        if is_low(who, "hp"):
            scene.ensure(who, Reeling)
            if BarelyConscious.holds(who):
                scene.ensure(who, BarelyConscious)
        if is_low(who, "fp"):
            scene.ensure(who, Tired)
            if Exhausted.holds(who):
                self._exhaust(scene, who)

    def _exhaust(self, scene: Scene, who: Character) -> None:
        scene.ensure(who, Exhausted)
        if _at_fp_floor(who) and not ((collapsed := who.find(Collapsed)) and collapsed.senseless):
            scene.ensure(who, Collapsed).senseless = True
            knock_out(scene, who, 0)
