"""Panic Rolls, and what they do to the roller and to friends (pp. 104-105)."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from bot.rules.alien.nature import Bodily, LosesSlowAction, feels_stress
from bot.rules.alien.offers import is_offered
from bot.rules.alien.stats import TURN
from bot.rules.alien.stress import change_stress, stress
from bot.rules.character import Character
from bot.rules.condition import Phase, Signal
from bot.rules.decisions import Decision, Option, ask, withdraw
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Audience, DiceRolled
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.text import signed

PAGE = "p. 105"
STEADY = 6
CANCELS_ACTION = 10
_TREMBLE = 8
_SCARRING = FLEE = 13
BERSERK = 14
_WORST = 15
_NAMES_OFFERED = 8


class Spread(Enum):
    NONE = ""
    STRESS = "Stress +1"
    PANIC = "Panic Roll"


class Result(NamedTuple):
    name: str
    effect: str
    stress: int = 0
    spread: Spread = Spread.NONE
    loses_action: bool = False


RESULTS = {
    7: Result("twitch", "twitches, which unnerves friends at Short range", 1, Spread.STRESS),
    8: Result("tremble", "trembles, for −2 to Agility skills"),
    9: Result("drop item", "drops an item of the GM's choice", 1),
    10: Result("freeze", "freezes, and loses the next slow action", 1, Spread.STRESS, loses_action=True),
    11: Result("seek cover", "must use the next action to reach safety", -1, Spread.STRESS),
    12: Result("scream", "screams, and loses the next slow action", -1, Spread.PANIC, loses_action=True),
    13: Result("flee", "flees to hide, and won't attack or take risks", -1, Spread.PANIC),
    14: Result("berserk", "goes berserk on the nearest being until one is Broken", 0, Spread.PANIC),
    15: Result("catatonic", "is catatonic, and can't move or speak"),
}


class Panicked(Signal):
    level: int
    was_shaken: bool


class Panic(Bodily):
    name = "panic"
    page = PAGE
    phase = Phase.EXPIRY

    level: int = 7

    def describe(self, who: Character) -> str:
        return f"level {self.level}, {RESULTS[self.level].name}"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or scene.now + TURN

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -2 if self.level == _TREMBLE and Tag.AGILITY in roll.tags else 0

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.ACT and self.level == _WORST

    def settle(self, scene: Scene, who: Character) -> None:
        if not who.state.pools["health"]:
            scene.end(who, self)


class Shaken(Bodily):
    name = "shaken"
    page = PAGE

    def describe(self, who: Character) -> str:
        return "roll for trauma after the game, with /panic"


def panic_level(who: Character) -> int:
    panic = who.find(Panic)
    return panic.level if panic else 0


def _roll(scene: Scene, who: Character | None, level: int, modifier: int, previous: int) -> int:
    terms = [f"stress {level}", *([f"modifier {signed(modifier)}"] if modifier else [])]
    if who is not None and who.sheet.trait("nerves of steel"):
        modifier -= 2
        terms.append("Nerves of Steel −2")
    dice = d6(1, level + modifier)
    rolled, faces = dice.roll(scene.roll)
    total = min(_WORST, previous + 1 if previous and rolled < previous else rolled)
    label = f"Panic Roll ({', '.join(terms)}){': keeps steady' if total <= STEADY else ''}"
    if total > STEADY:
        opening = "Panic" if who is None else "panics again at" if previous else "panics at"
        scene.note(who, f"{opening} {total}: {RESULTS[total].effect}")
    scene.emit(who, DiceRolled(str(dice), faces, rolled, label, page="p. 104"))
    return total


def roll_loose_panic(scene: Scene, level: int) -> int:
    """A Panic Roll that belongs to no sheet."""
    total = _roll(scene, None, level, 0, 0)
    if total > STEADY and (change := RESULTS[total].stress):
        scene.note(None, f"Stress goes to {max(0, level + change)}")
    return total


def roll_panic(scene: Scene, who: Character, modifier: int = 0) -> int:
    """Roll, apply the result and return it."""
    panic = who.find(Panic)
    level = _roll(scene, who, stress(who), modifier, panic.level if panic else 0)
    if level <= STEADY:
        return level
    if panic is not None:
        panic.level, panic.due = level, scene.now + TURN
        scene.stir(who)
    elif who.state.pools["health"]:
        scene.attach(who, Panic(level=level))
    change_stress(scene, who, RESULTS[level].stress, "panic")
    scene.signal(who, Panicked(level, who.find(Shaken) is not None))
    if RESULTS[level].loses_action:
        scene.signal(who, LosesSlowAction())
    if level >= _SCARRING:
        scene.attach(who, Shaken())
    if RESULTS[level].spread is not Spread.NONE:
        withdraw(who, Outburst)
        ask(scene, who, Outburst(level=level), announce=False)
    return level


def provoke_panic(scene: Scene, who: Character, modifier: int, *, ask_gm: bool = False) -> int:
    """A bane forces a Panic Roll. After a hidden roll it would show, so it waits for the GM's word."""
    if not (ask_gm or scene.hidden):
        return roll_panic(scene, who, modifier)
    scene.note(who, "owes a Panic Roll, if the GM allows it", "p. 104")
    offer_panic(scene, who, modifier)
    return 0


def offer_panic(scene: Scene, who: Character, modifier: int = 0, reason: str = "") -> None:
    """A button for the GM alone, which the table sees unless the cause is hidden."""
    if not is_offered(scene, who, AllowPanic):
        label = f"{'' if scene.hidden else 'GM: '}Panic Roll: {who.name}{reason}"
        scene.offer(who, label, AllowPanic(modifier), to_gm=scene.hidden)


class AllowPanic(Procedure):
    reach = Reach.NOBODY

    modifier: int = 0

    def apply(self, scene: Scene, who: Character) -> None:
        if not feels_stress(who):
            raise Refusal(f"{who.name} no longer panics.")
        roll_panic(scene, who, self.modifier)


def friends_of(scene: Scene, who: Character) -> list[Character]:
    """The other player characters who are in the same place and can be shaken."""
    return [
        other
        for other in scene.characters.values()
        if other is not who and other.is_present and feels_stress(other) and other.state.thread == who.state.thread
    ]


class Outburst(Decision):
    """The GM says who was near enough to be affected by a character's latest panic. It reaches nobody twice."""

    name = "outburst"
    pings = True

    level: int = 7
    reached: list[int] = []

    def _unreached(self, scene: Scene, who: Character) -> list[Character]:
        return [friend for friend in friends_of(scene, who) if friend.id not in self.reached]

    def chooser(self, scene: Scene, who: Character) -> None:
        return None

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.GM if self.secret else Audience.TABLE

    def stands(self, scene: Scene, who: Character) -> bool:
        return scene.world.told <= self.started + TURN and bool(self._unreached(scene, who))

    def options(self, scene: Scene, who: Character) -> list[Option]:
        friends, effect = self._unreached(scene, who), f"GM: {RESULTS[self.level].spread.value}"
        everyone = [Option("all", f"{effect}: everyone near {who.name}")] if len(friends_of(scene, who)) > 1 else []
        named = [Option(str(each.id), f"{effect}: {each.name}, near {who.name}") for each in friends[:_NAMES_OFFERED]]
        return everyone + named

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, "has panicked, which may unnerve those nearby", PAGE)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        friends = [friend for friend in self._unreached(scene, who) if option in ("all", str(friend.id))]
        self.reached = self.reached + [friend.id for friend in friends]
        who.add(self)
        _spread(scene, who, friends, RESULTS[self.level].spread)


def _spread(scene: Scene, who: Character, friends: Sequence[Character], spread: Spread) -> None:
    for friend in friends:
        if spread is Spread.STRESS:
            scene.change_pool(friend, "stress", 1, f"{who.name}'s panic", PAGE, naming=[who])
        elif friend.state.pools["health"]:
            roll_panic(scene, friend)
        else:
            scene.note(friend, "is Broken, and past panic")
