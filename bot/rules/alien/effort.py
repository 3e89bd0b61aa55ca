"""A character's roll, with its panic, its Push and its Story Point (pp. 58-64)."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import structs

from bot.rules.alien.nature import feels_stress
from bot.rules.alien.panic import CANCELS_ACTION, panic_level, provoke_panic
from bot.rules.alien.pools import Pool
from bot.rules.alien.stress import change_stress, stress
from bot.rules.character import Character
from bot.rules.common.lookups import blaming
from bot.rules.condition import ACTING, Condition, Signal
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

EXERTIONS = ("Mobility", "Close Combat")


class Acting(Signal):
    """A character is about to roll to act, in the open. A condition may prevent it."""

    skill: str
    prevented: bool = False


class Acted(Signal):
    """A character has rolled to act, in the open."""

    skill: str


def roll_pool(scene: Scene, who: Character, pool: Pool, *, ask_gm: bool = False) -> Pool:
    """Throw the dice, and make the Panic Roll that a bane forces."""
    pool.throw(scene, who)
    _heed_bane(scene, who, pool, ask_gm)
    return pool


def push(scene: Scene, who: Character, pool: Pool) -> None:
    pool.push(scene, who)
    change_stress(scene, who, 1, "push")
    _heed_bane(scene, who, pool, False)


def _heed_bane(scene: Scene, who: Character, pool: Pool, ask_gm: bool) -> None:
    if pool.bane and provoke_panic(scene, who, pool.panic_modifier, ask_gm=ask_gm) >= CANCELS_ACTION and pool.action:
        pool.cancelled = True
        scene.note(who, "loses the action to panic, whatever the dice show", "p. 104")


def can_buy(who: Character, pool: Pool) -> bool:
    return who.state.pools.get("story_points", 0) > 0 and not pool.cancelled


def buy_success(scene: Scene, who: Character, pool: Pool) -> None:
    if not can_buy(who, pool):
        raise Refusal(f"{who.name} has no Story Point left.")
    scene.change_pool(who, "story_points", -1)
    pool.bought += 1
    scene.note(who, f"buys a success for {pool.label}, making {pool.successes}", "pp. 58-64")


def hindrance(who: Character) -> str:
    """Why a character can't act, as a phrase, if they can't."""
    blocker = who.blocker(ACTING)
    return "" if blocker is None else blaming("can't act", blocker)


def require_able(who: Character) -> None:
    if reason := hindrance(who):
        raise Refusal(f"{who.name} {reason}.")


def _standing(who: Character) -> list[int]:
    return [who.state.pools["health"], stress(who), panic_level(who), int(feels_stress(who))]


class OpenRoll(Condition):
    """A character's latest roll, while it can still be pushed or bought."""

    name = "open roll"
    shown = False

    pool: Pool | None = None
    standing_then: list[int] = []


class Effort(Procedure):
    """A roll that a character chooses to make. As a procedure, it is that roll's Push or Story Point button."""

    final: ClassVar[bool] = True
    """A success takes effect at once, so only a failure can be pushed."""

    serial: int = 0
    buy: bool = False

    def conclude(self, scene: Scene, who: Character, pool: Pool) -> None:
        """Apply the result. It is called again after a push."""

    def check(self, scene: Scene, who: Character) -> None:
        """Refuse a push whose purpose has gone."""

    def attempt(
        self, scene: Scene, who: Character, pool: Pool, opposition: Callable[[], int] | None = None, tag: str = ""
    ) -> None:
        """`opposition` rolls the other side and gives its sixes. `tag` tells one character's buttons from another's."""
        pool.action, pool.opposed = True, opposition is not None
        if not scene.hidden:
            for older in who.every(OpenRoll):
                scene.end(who, older)
            acting = Acting(pool.label)
            scene.signal(who, acting)
            if acting.prevented:
                return
        roll_pool(scene, who, pool)
        if opposition is not None:
            pool.needed = opposition() + 1
        self.conclude(scene, who, pool)
        if not scene.hidden:
            scene.signal(who, Acted(pool.label))
            self._keep_open(scene, who, pool, tag)

    def _keep_open(self, scene: Scene, who: Character, pool: Pool, tag: str = "") -> None:
        if (self.final and pool.succeeded) or hindrance(who) or not (pool.pushable or can_buy(who, pool)):
            return
        serial = scene.attach(who, OpenRoll(pool=pool, standing_then=_standing(who))).dose
        if pool.pushable:
            scene.offer(who, f"Push{tag}", structs.replace(self, serial=serial, buy=False))
        if can_buy(who, pool):
            scene.offer(who, f"Story Point{tag}", structs.replace(self, serial=serial, buy=True))

    def apply(self, scene: Scene, who: Character) -> None:
        latest = next((each for each in who.every(OpenRoll) if each.dose == self.serial), None)
        if latest is None or latest.pool is None:
            raise Refusal(f"That roll is stale: {who.name} has rolled since.")
        if scene.world.told > latest.started:
            raise Refusal("That roll is stale: game time has passed since.")
        if latest.standing_then != _standing(who):
            raise Refusal(f"That roll is stale: {who.name}'s Health, stress or panic has changed since.")
        require_able(who)
        self.check(scene, who)
        scene.end(who, latest)
        (buy_success if self.buy else push)(scene, who, latest.pool)
        self.conclude(scene, who, latest.pool)
        self._keep_open(scene, who, latest.pool)
