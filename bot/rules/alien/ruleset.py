"""The ALIEN RPG as a table sees it."""

import re
from collections.abc import Mapping

from bot.rules import gametime
from bot.rules.alien.stats import stats
from bot.rules.character import Character
from bot.rules.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet

_POOL = re.compile(r"\s*\d+\s*s\s*\d", re.IGNORECASE)


class Alien(Ruleset):
    key = "alien"
    title = "ALIEN"
    pool_labels = {"health": "Health", "stress": "Stress"}
    settings = ("rolls", "hazard_injuries", "synthetic_radiation")
    time_units = {**gametime.UNITS, "round": 10, "turn": 10 * gametime.MINUTE, "shift": 6 * gametime.HOUR}

    def maximum(self, sheet: Sheet, pool: str) -> int | None:
        return stats(sheet)["health"] if pool == "health" else None

    def attributes(self, sheet: Sheet) -> Mapping[str, int | float]:
        return stats(sheet)

    def summary(self, scene: Scene, who: Character) -> list[str]:
        return []

    def claims(self, roll: str) -> bool:
        return bool(_POOL.match(roll))
