"""Panic Rolls, and what they do to the roller and to friends (pp. 104-105)."""

from collections.abc import Sequence, Set
from contextlib import nullcontext
from enum import Enum
from typing import NamedTuple

from bot.rules.alien.nature import Bodily, feels_stress
from bot.rules.alien.offers import is_offered
from bot.rules.alien.stats import TURN
from bot.rules.alien.stress import change_stress, stress
from bot.rules.character import Character
from bot.rules.common.lookups import showing
from bot.rules.condition import ACTING, Condition, Phase
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import DiceRolled
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import signed
from bot.rules.timeline import is_present

PAGE = "p. 105"
STEADY = 6
CANCELS_ACTION = 10
_TREMBLE = 8
_SCARRING = 13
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


RESULTS = {
    7: Result("twitch", "twitches, which unnerves friends at Short range", 1, Spread.STRESS),
    8: Result("tremble", "trembles, for −2 to Agility skills"),
    9: Result("drop item", "drops an item of the GM's choice", 1),
    10: Result("freeze", "freezes, and loses the next slow action", 1, Spread.STRESS),
    11: Result("seek cover", "must use the next action to reach safety", -1, Spread.STRESS),
    12: Result("scream", "screams, and loses the next slow action", -1, Spread.PANIC),
    13: Result("flee", "flees to hide, and won't attack or take risks", -1, Spread.PANIC),
    14: Result("berserk", "goes berserk on the nearest being until one is Broken", 0, Spread.PANIC),
    15: Result("catatonic", "is catatonic, and can't move or speak"),
}


class Panic(Bodily):
    name = "panic"
    page = PAGE
    phase = Phase.EXPIRY

    level: int = 7

    def describe(self, who: Character) -> str:
        return f"level {self.level}, {RESULTS[self.level].name}"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or scene.now + TURN

    def modifier(self, who: Character, tags: Set[str]) -> int:
        return -2 if self.level == _TREMBLE and "agility skills" in tags else 0

    def blocks(self, who: Character, what: str) -> bool:
        return what == ACTING and self.level == _WORST

    def settle(self, scene: Scene, who: Character) -> None:
        if not who.state.pools["health"]:
            scene.end(who, self)


class Shaken(Bodily):
    name = "shaken"
    page = PAGE

    def describe(self, who: Character) -> str:
        return "roll for trauma after the game, with /panic"


class Outburst(Condition):
    """Whom a character's latest panic has reached, so that it reaches nobody twice."""

    name = "outburst"
    ties = ("reached",)
    shown = False

    level: int = 7
    reached: list[int] = []


def panic_level(who: Character) -> int:
    panic = showing(who, Panic)
    return panic.level if panic else 0


def _roll(scene: Scene, who: Character | None, level: int, modifier: int, previous: int) -> int:
    terms = [f"stress {level}"] + [f"modifier {signed(modifier)}"] * bool(modifier)
    if who is not None and who.sheet.trait("nerves of steel"):
        modifier -= 2
        terms.append("Nerves of Steel −2")
    dice = d6(1, level + modifier)
    rolled, faces = dice.roll(scene.roll)
    total = min(_WORST, previous + 1 if previous and rolled < previous else rolled)
    label = f"Panic Roll ({', '.join(terms)}){': keeps steady' * (total <= STEADY)}"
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
    panic = showing(who, Panic)
    level = _roll(scene, who, stress(who), modifier, panic.level if panic else 0)
    if level <= STEADY:
        return level
    if panic is not None:
        panic.level, panic.due = level, scene.now + TURN
        scene.stir(who)
    elif who.state.pools["health"]:
        scene.attach(who, Panic(level=level))
    change_stress(scene, who, RESULTS[level].stress, "panic")
    if level >= _SCARRING:
        scene.attach(who, Shaken())
    if RESULTS[level].spread is not Spread.NONE:
        Unnerve.offer(scene, who, scene.attach(who, Outburst(level=level)))
    return level


def provoke_panic(scene: Scene, who: Character, modifier: int, *, ask_gm: bool = False) -> int:
    """A bane forces a Panic Roll. After a hidden roll it would show, so it waits for the GM's word."""
    if not (ask_gm or scene.hidden):
        return roll_panic(scene, who, modifier)
    with nullcontext() if scene.hidden else scene.secretly():
        scene.note(who, "owes a Panic Roll, if the GM allows it", "p. 104")
    if not is_offered(scene, who, AllowPanic):
        scene.offer(who, f"Panic Roll: {who.name}", AllowPanic(modifier), to_gm=True)
    return 0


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
        if other is not who and is_present(other) and feels_stress(other) and other.state.thread == who.state.thread
    ]


class Unnerve(Procedure):
    """The GM says who was near enough to be affected by a panic."""

    reach = Reach.NOBODY
    on_the_dead = True

    outburst: int
    friend: int | None = None

    @classmethod
    def offer(cls, scene: Scene, who: Character, outburst: Outburst) -> None:
        scene.offers[:] = [old for old in scene.offers if old.who != who.id or not isinstance(old.procedure, cls)]
        friends, effect = friends_of(scene, who), RESULTS[outburst.level].spread.value
        if len(friends) > 1:
            scene.offer(who, f"{effect}: everyone near {who.name}", cls(outburst.dose), to_gm=True)
        for friend in friends[:_NAMES_OFFERED]:
            scene.offer(
                who,
                f"{effect}: {friend.name}, near {who.name}",
                cls(outburst.dose, friend.id),
                to_gm=True,
                naming=[friend],
            )

    def apply(self, scene: Scene, who: Character) -> None:
        outburst = who.find(Outburst)
        if outburst is None or outburst.dose != self.outburst:
            raise Refusal(f"{who.name} has panicked again since. Use the newer buttons, or /stress or /panic.")
        friends = [f for f in friends_of(scene, who) if self.friend in (None, f.id) and f.id not in outburst.reached]
        if not friends:
            raise Refusal(f"{who.name}'s panic has already reached them.")
        outburst.reached = outburst.reached + [friend.id for friend in friends]
        _spread(scene, who, friends, RESULTS[outburst.level].spread)


def _spread(scene: Scene, who: Character, friends: Sequence[Character], spread: Spread) -> None:
    for friend in friends:
        if spread is Spread.STRESS:
            scene.change_pool(friend, "stress", 1, f"{who.name}'s panic", PAGE, naming=[who])
        elif friend.state.pools["health"]:
            roll_panic(scene, friend)
        else:
            scene.note(friend, "is Broken, and past panic")
