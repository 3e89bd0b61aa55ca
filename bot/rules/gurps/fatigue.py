"""All loss and recovery of FP passes through here (B426-B427)."""

from bot.rules.character import Character
from bot.rules.gurps.injury import could_kill, injure
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene

RESTING = "resting"
"""What a condition blocks to stop ordinary FP from coming back."""


def _spill(who: Character, amount: int) -> int:
    return max(0, amount - max(0, who.state.pools["fp"]))


def could_kill_by_fatigue(who: Character, amount: int) -> bool:
    """Whether losing this many FP would force a roll against death. For `Condition.perilous`."""
    return could_kill(who, _spill(who, amount))


def tire(
    scene: Scene,
    who: Character,
    amount: int,
    cause: str = "",
    page: str = "",
    *,
    held_by: str = "",
    exertion: bool = False,
) -> None:
    """Lose FP, with every consequence. Rest does not restore FP `held_by` a cause, until `restore` or `release`.

    `exertion` marks FP spent on effort, to which conditions add by a modifier to the tag "exertion cost".
    """
    if amount <= 0 or who.state.dead:
        return
    if exertion:
        amount += sum(modifier.value for modifier in who.modifiers({"exertion cost"}))
    full, before = stat(who.sheet, "fp"), who.state.pools["fp"]
    spill = _spill(who, amount)
    lost = min(amount, before + full)
    scene.change_pool(who, "fp", -lost, cause, page)
    if held_by:
        who.state.held[held_by] = who.state.held.get(held_by, 0) + lost
    if (before - lost) * 3 < full <= before * 3:
        scene.turning_point(who, "below a third of FP")
    injure(scene, who, spill, cause, "B426")


def restore(scene: Scene, who: Character, amount: int, cause: str = "", page: str = "", *, held_by: str = "") -> int:
    """Regain FP lost to `held_by`, or else ordinary ones, and return how many."""
    held = who.state.held
    missing = stat(who.sheet, "fp") - who.state.pools["fp"]
    gained = max(0, min(amount, missing, held.get(held_by, 0) if held_by else missing - sum(held.values())))
    if held_by and (left := held.pop(held_by, 0) - gained):
        held[held_by] = left
    scene.change_pool(who, "fp", gained, cause, page)
    return gained


def release(scene: Scene, who: Character, held_by: str) -> None:
    """Turn the FP lost to a cause into ordinary ones, as warmth does for cold."""
    who.state.held.pop(held_by, None)
    scene.stir(who)
