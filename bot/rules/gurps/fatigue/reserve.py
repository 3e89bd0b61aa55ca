"""An Energy Reserve: a pool for spells, which refills by itself."""

from bot.rules.character import Character
from bot.rules.condition import Paced, Phase
from bot.rules.events import Audience
from bot.rules.gametime import MINUTE
from bot.rules.scene import Scene

RESERVE = "energy_reserve"
"""The pool's key. Only a character who has the trait has the pool."""
RESERVE_LABEL = "Energy Reserve"


class Recharging(Paced):
    """A point comes back every ten minutes, resting or not."""

    name = "1 energy"
    phase = Phase.RECOVERY
    shown = False

    def finished(self, who: Character) -> bool:
        return who.state.pools.get(RESERVE, 0) >= who.sheet.energy_reserve

    def period(self, scene: Scene, who: Character) -> int:
        return 10 * MINUTE

    def step(self, scene: Scene, who: Character) -> None:
        change_reserve(scene, who, 1)


def change_reserve(scene: Scene, who: Character, change: int, cause: str = "", page: str = "") -> None:
    """That an NPC has a reserve at all is part of its sheet."""
    scene.change_pool(who, RESERVE, change, cause, page)
    if change and who.state.npc:
        scene.events[-1].audience = max(scene.events[-1].audience, Audience.OWNER)


def fit_reserve(who: Character, grown: int = 0) -> None:
    """Give or take the pool as the sheet requires. It moves with its maximum, which has just `grown` by so much."""
    most, pools = who.sheet.energy_reserve, who.state.pools
    if most > 0:
        pools[RESERVE] = max(0, min(most, pools.get(RESERVE, most - grown) + grown))
        if not who.find(Recharging):
            who.add(Recharging())
    elif pools.pop(RESERVE, None) is not None:
        who.drop(*who.having(Recharging))


def reserve_figures(who: Character) -> list[str]:
    left = who.state.pools.get(RESERVE)
    return [] if left is None else [f"{RESERVE_LABEL} {left}/{who.sheet.energy_reserve}"]
