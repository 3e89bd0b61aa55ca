"""GURPS as a table sees it."""

from collections.abc import Mapping

from bot.rules import gametime
from bot.rules.character import Character
from bot.rules.gurps.stats import stat, stats
from bot.rules.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet


class Gurps(Ruleset):
    key = "gurps"
    title = "GURPS"
    pool_labels = {"hp": "HP", "fp": "FP"}
    time_units = {**gametime.UNITS, "turn": 1, "round": 1}
    settings = ("rolls", "tech_level", "bleeding", "aging")
    blind_by_default = (
        *("Per", "Vision", "Hearing", "Taste/Smell", "Touch", "Body Language", "Criminology", "Detect Lies"),
        *("Diagnosis", "Forensics", "Intelligence Analysis", "Interrogation", "Observation", "Search", "Tracking"),
    )

    def maximum(self, sheet: Sheet, pool: str) -> int:
        return stat(sheet, pool)

    def attributes(self, sheet: Sheet) -> Mapping[str, int | float]:
        return stats(sheet)

    def summary(self, scene: Scene, who: Character) -> list[str]:
        return [f"Move {stat(who.sheet, 'basic_move')}", f"Dodge {stat(who.sheet, 'dodge')}"]
