"""A character's roll, with its panic, its Push and its Story Point (pp. 58-64)."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import field, structs

from bot.rules.alien.nature import feels_stress
from bot.rules.alien.panic import CANCELS_ACTION, panic_level, provoke_panic
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stress import change_stress, stress
from bot.rules.alien.talents import LONG_HAUL, use_for_the_act
from bot.rules.alien.talents import PAGE as TALENTS_PAGE
from bot.rules.character import Character
from bot.rules.condition import Signal
from bot.rules.decisions import Decision, Option, ask, withdraw
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.tags import Ability

EXERTIONS = ("Mobility", "Close Combat")


class Acting(Signal):
    """A character is about to roll to act, in the open. A condition may prevent it."""

    skill: str
    pool: DicePool
    prevented: bool = False


class Acted(Signal):
    """A character has rolled to act, in the open."""

    skill: str


class RanDry(Signal):
    gun: str


def begin_action(scene: Scene, who: Character, pool: DicePool) -> bool:
    """Whether the character gets to make a roll that they have chosen to make."""
    pool.action = True
    if scene.hidden:
        return True
    withdraw(who, Effort)
    acting = Acting(pool.skill, pool)
    scene.signal(who, acting)
    return not acting.prevented


def resist(scene: Scene, who: Character, pool: DicePool, *, ask_gm: bool = False) -> int:
    """The passive side's sixes. It can't push, and with `ask_gm` its panic waits for the GM."""
    pool.opposed = True
    if reason := hindrance(who):
        scene.note(who, reason)
    else:
        roll_pool(scene, who, pool, ask_gm=ask_gm)
    return pool.successes


def roll_pool(scene: Scene, who: Character, pool: DicePool, *, ask_gm: bool = False) -> DicePool:
    """Throw the dice, and make the Panic Roll that a bane forces."""
    pool.throw(scene, who)
    _heed_bane(scene, who, pool, ask_gm)
    return pool


def push(scene: Scene, who: Character, pool: DicePool) -> None:
    pool.push(scene, who)
    change_stress(scene, who, 1, "push")
    _heed_bane(scene, who, pool, False)


def _heed_bane(scene: Scene, who: Character, pool: DicePool, ask_gm: bool) -> None:
    if pool.steady and 1 in pool.stress:
        scene.note(who, f"ignores the banes, by {LONG_HAUL}", TALENTS_PAGE)
        use_for_the_act(scene, who, LONG_HAUL)
    if pool.bane and pool.gun and not scene.hidden:
        scene.signal(who, RanDry(pool.gun))
    if pool.bane and provoke_panic(scene, who, pool.panic_modifier, ask_gm=ask_gm) >= CANCELS_ACTION and pool.action:
        pool.cancel(scene)
        scene.note(who, "loses the action to panic, whatever the dice show", "p. 104")


def can_buy(who: Character, pool: DicePool) -> bool:
    return who.state.pools.get("story_points", 0) > 0 and not (pool.cancelled or pool.bought)


def buy_success(scene: Scene, who: Character, pool: DicePool) -> None:
    scene.change_pool(who, "story_points", -1)
    pool.bought += 1
    scene.note(who, f"buys a success for {pool.label}, making {pool.successes}", "pp. 58-64")


def hindrance(who: Character) -> str:
    """Why a character can't act, as a phrase, if they can't."""
    return who.why_not(Ability.ACT, "can't act")


def require_able(who: Character) -> None:
    if reason := hindrance(who):
        raise Refusal(f"{who.name} {reason}.")


def _standing(who: Character) -> list[int]:
    return [who.state.pools["health"], stress(who), panic_level(who), int(feels_stress(who))]


def ways_to_improve(who: Character, pool: DicePool, tag: str = "") -> list[Option]:
    push_it = [Option("push", f"Push{tag}", main=True)] if pool.pushable else []
    return push_it + ([Option("buy", f"Story Point{tag}")] if can_buy(who, pool) else [])


def improve(scene: Scene, who: Character, pool: DicePool, option: str) -> None:
    (push if option == "push" else buy_success)(scene, who, pool)


class Effort(Decision):
    """A roll that a character chooses to make. It counts at once, and stays open while it can be improved."""

    final: ClassVar[bool] = True
    """A success takes effect at once, so only a failure can be pushed."""

    pool: DicePool = field(default_factory=DicePool)
    standing_then: list[int] = []
    among_others: bool = False
    """Its buttons need the roller's name."""

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        """Apply the result. It is called again after a push."""

    def attempt(
        self, scene: Scene, who: Character, pool: DicePool, opposition: Callable[[], int] | None = None
    ) -> None:
        """`opposition` rolls the other side and gives its sixes."""
        pool.opposed = opposition is not None
        if not begin_action(scene, who, pool):
            return
        roll_pool(scene, who, pool)
        if opposition is not None:
            pool.needed = opposition() + 1
        self.conclude(scene, who, pool)
        if not scene.hidden:
            scene.signal(who, Acted(pool.skill))
            self._keep_open(scene, who, pool)

    def _keep_open(self, scene: Scene, who: Character, pool: DicePool) -> None:
        if not (self.final and pool.succeeded) and not hindrance(who) and ways_to_improve(who, pool):
            ask(scene, who, structs.replace(self, pool=pool, standing_then=_standing(who), draws=0), announce=False)

    def stands(self, scene: Scene, who: Character) -> bool:
        """Until time passes, or the roller's Health, stress or panic changes."""
        return scene.world.told <= self.started and self.standing_then == _standing(who) and not hindrance(who)

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return ways_to_improve(who, self.pool, f": {who.name}" if self.among_others else "")

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, f"can still improve the roll: {self.pool.label}")

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        improve(scene, who, self.pool, option)
        self.conclude(scene, who, self.pool)
        self._keep_open(scene, who, self.pool)
