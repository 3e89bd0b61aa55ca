"""All loss and recovery of HP passes through here (B419-B424)."""

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import HEALING, Signal
from bot.rules.gurps.stats import stat
from bot.rules.gurps.success import resist
from bot.rules.scene import Scene

_CERTAIN_DEATH = 5


class Injured(Signal):
    amount: int


def _death_thresholds(who: Character, amount: int) -> int:
    """How many negative multiples of HP a further `amount` of injury would reach."""
    full, now = max(1, stat(who.sheet, "hp")), who.state.pools["hp"]
    return max(0, (amount - now) // full) - max(0, -now // full)


def could_kill(who: Character, amount: int) -> bool:
    """Whether this much injury would kill or force a roll against death. For `Condition.perilous`."""
    return _death_thresholds(who, amount) > 0


def injure(scene: Scene, who: Character, amount: int, cause: str = "", page: str = "", *, wound: bool = False) -> None:
    """Lose HP, with every consequence. A `wound` is a single blow, which can also shock and knock down."""
    if amount <= 0 or who.state.dead:
        return
    checks = _death_thresholds(who, amount)
    scene.change_pool(who, "hp", -amount, cause, page)
    with scene.openly():
        if who.state.pools["hp"] <= -_CERTAIN_DEATH * stat(who.sheet, "hp") or any(
            not resist(scene, who, "ht", "against death", against=("death",), page="B419").success
            for _ in range(checks)
        ):
            kill(scene, who)
        scene.signal(who, Injured(amount))


def heal(scene: Scene, who: Character, amount: int, cause: str = "", page: str = "") -> int:
    """Regain HP unless something blocks healing, and return how many."""
    if who.blocker(HEALING):
        return 0
    gained = max(0, min(amount, stat(who.sheet, "hp") - who.state.pools["hp"]))
    scene.change_pool(who, "hp", gained, cause, page)
    return gained
