"""What a manoeuvre carries over to other turns (B363-B366)."""

from typing import ClassVar, Literal

from bot.rules.character import Character
from bot.rules.common.quiet import forget as forget
from bot.rules.condition import Condition, ConditionRef, Phase, Signal
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE
from bot.rules.gurps.rolls.success import Attempted, Attempting, resist
from bot.rules.gurps.wounds.incapacity import ForcedRoll, Injured, WasStunned, is_melee
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.text import counted
from bot.rules.turns import FightEnded, TurnBegan, TurnEnded, in_fight

DefenceKind = Literal["dodge", "parry", "block"]
MOST_EVALUATED = 3


class UntilNextTurn(Condition):
    """Outside a fight, it lasts a second or until the next manoeuvre."""

    phase = Phase.EXPIRY
    addable = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = None if in_fight(scene, who) else scene.now + 1

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, TurnBegan | FightEnded) or (isinstance(signal, Attempting) and not in_fight(scene, who)):
            forget(scene, who, self)


class Guard(UntilNextTurn):
    """What a fighter has used up in this turn."""

    name = "guard"
    shown = False
    inert = True

    attacked_with: list[str] = []
    attacks_left: int = 0
    """From Extra Attack."""
    style: str = ""
    doubled: bool = False
    """One attack has been a Rapid Strike or with two weapons."""
    parries: dict[str, int] = {}
    blocked_once: bool = False
    retreated_from: int | None = None
    dropped_from: int | None = None
    tumbled: bool = False


_FRESH_GUARD = Guard()


def guard_now(who: Character) -> Guard:
    """To read. To change it, use `guard_of`."""
    return who.find(Guard) or _FRESH_GUARD


def guard_of(scene: Scene, who: Character) -> Guard:
    """Outside a fight no turns are counted, so it is not kept."""
    return scene.ensure(who, Guard) if in_fight(scene, who) else Guard()


class AllOutAttack(UntilNextTurn):
    name = "all-out attack"
    page = "B365"
    blocked = frozenset({Tag.DEFENSE})

    def describe(self, who: Character) -> str:
        return "no defence until the next turn"


class AllOutDefense(UntilNextTurn):
    name = "all-out defense"
    page = "B366"

    increased: DefenceKind | None = "dodge"
    """None for Double Defense."""

    def describe(self, who: Character) -> str:
        return f"+2 to {self.increased}" if self.increased else "two different defences against each attack"

    def modifier(self, who: Character, roll: RollContext) -> int:
        return 2 if self.increased and Tag(self.increased) in roll.tags else 0


class OnTheMove(UntilNextTurn):
    name = "move and attack"
    page = "B365"
    blocked = frozenset({Tag.PARRY})

    def describe(self, who: Character) -> str:
        return "no parry or retreat until the next turn"


class Waiting(UntilNextTurn):
    name = "waiting"
    page = "B366"

    trigger: str = ""

    def describe(self, who: Character) -> str:
        return self.trigger or "may attack out of turn"


class OffBalance(UntilNextTurn):
    name = "off balance"
    page = "B556"
    penalties = {Tag.DEFENSE: -2}


class GuardDown(UntilNextTurn):
    name = "guard down"
    page = "B557"
    penalties = {Tag.DEFENSE: -2}

    def describe(self, who: Character) -> str:
        return "defences −2, and Evaluates and Feints against them count double"


class ThroughNextTurn(UntilNextTurn):
    """It is used in the next turn, and lapses when that ends unless the manoeuvre is made again."""

    fresh: bool = True

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = None if in_fight(scene, who) else scene.now + MINUTE

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, TurnBegan):
            self.fresh = False
        elif isinstance(signal, FightEnded) or (isinstance(signal, TurnEnded) and not self.fresh):
            forget(scene, who, self)


class OnTarget(ThroughNextTurn):
    ties = ("target",)

    target: int | None = None
    turns: int = 1


class Evaluating(OnTarget):
    name = "evaluating"
    page = "B364"

    def describe(self, who: Character) -> str:
        return f"+{self.turns} to the next melee attack or Feint"

    def modifier(self, who: Character, roll: RollContext) -> int:
        foe = roll.opponent
        if foe is None or foe.id != self.target or not is_melee(roll.tags):
            return 0
        return self.turns * (2 if foe.find(GuardDown) else 1)


class Feinting(OnTarget):
    name = "feinting"
    page = "B365"

    penalty: int = 0

    def describe(self, who: Character) -> str:
        return f"the foe defends at −{self.penalty} next turn"


class Focused(ThroughNextTurn):
    """Being hurt takes a Will roll to keep it."""

    will_penalty: ClassVar[int] = 0
    survives_defending: ClassVar[bool] = False

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        defends = isinstance(signal, Attempted) and Tag.DEFENSE in signal.tags
        if isinstance(signal, WasStunned) or (defends and not self.survives_defending):
            scene.end(who, self)
        elif defends or isinstance(signal, Injured):
            scene.attach(who, KeepFocus(subject=self.ref))
        else:
            super().notice(scene, who, signal)


class KeepFocus(ForcedRoll):
    name = "to keep their mind on it"
    page = "B364"

    subject: ConditionRef = ConditionRef()

    def settle(self, scene: Scene, who: Character) -> None:
        if self.subject.on(who) is None or not who.can(Ability.ACT):
            scene.end(who, self)

    def roll(self, scene: Scene, who: Character) -> None:
        focus = self.subject.on(who)
        if isinstance(focus, Focused):
            distraction = Modifier(focus.will_penalty, "distraction")
            if not resist(scene, who, "will", f"to go on {focus.name}", distraction, page=focus.page).success:
                scene.end(who, focus)


class Aiming(Focused):
    name = "aiming"
    page = "B364"
    ties = ("target",)

    target: int | None = None
    turns: int = 1
    weapon: str = ""
    braced: bool = False

    def describe(self, who: Character) -> str:
        return f"{self.weapon}, for {counted(self.turns, 'turn')}"


class Concentrating(Focused):
    name = "concentrating"
    page = "B366"
    will_penalty = -3
    survives_defending = True

    turns: int = 1

    def describe(self, who: Character) -> str:
        return f"for {counted(self.turns, 'turn')}"

    def go_on(self, scene: Scene, who: Character) -> None:
        """Another turn is given to it."""
        self.turns, self.fresh = self.turns + 1, True
        self.begin(scene, who)
        scene.note(who, "concentrates", self.page, self.describe(who))


class Strained(ThroughNextTurn):
    name = "strained"
    page = "B557"
    penalties = {Tag.ATTACK: -1, Tag.DEFENSE: -1}


class Staggered(ThroughNextTurn):
    name = "staggered"
    page = "B556"
    blocked = frozenset({Ability.ACT})

    def describe(self, who: Character) -> str:
        return "does nothing next turn, but defends as usual"


def new_manoeuvre(scene: Scene, who: Character) -> None:
    """Outside a fight no turn begins, so the manoeuvre itself ends what the last one left."""
    if not in_fight(scene, who):
        for condition in who.every(UntilNextTurn):
            if isinstance(condition, ThroughNextTurn):
                condition.fresh = False
            else:
                forget(scene, who, condition)


def manoeuvre_done(scene: Scene, who: Character) -> None:
    if not in_fight(scene, who):
        for condition in who.every(ThroughNextTurn):
            if not condition.fresh:
                forget(scene, who, condition)
