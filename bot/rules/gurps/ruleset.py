"""GURPS as a table sees it."""

from collections.abc import Collection, Mapping, Sequence

from bot.rules import gametime
from bot.rules.character import Character
from bot.rules.events import Modifier, Pool, net_value
from bot.rules.gurps import movement
from bot.rules.gurps.afflictions.thresholds import Thresholds
from bot.rules.gurps.checks.roll import roll_typed
from bot.rules.gurps.combat.readiness import Grasp
from bot.rules.gurps.combat.rules import GurpsCombat
from bot.rules.gurps.fatigue.fp import Stamina, held_figures
from bot.rules.gurps.fatigue.reserve import RESERVE, RESERVE_LABEL, fit_reserve, reserve_figures
from bot.rules.gurps.feats.exertion import Exertion
from bot.rules.gurps.hazards.flame import Clothes
from bot.rules.gurps.illness.aging import Aging
from bot.rules.gurps.magic.spellcraft import Spellcraft
from bot.rules.gurps.medicine.recovery import NaturalRecovery
from bot.rules.gurps.needs.starvation import Refeeding
from bot.rules.gurps.needs.thirst import Rehydrating
from bot.rules.gurps.rolls.skills import rollable
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS
from bot.rules.gurps.sheet_pages import PAGES
from bot.rules.gurps.stats import stat, stats
from bot.rules.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.text import signed


class Gurps(Ruleset):
    key = "gurps"
    title = "GURPS"
    pass_name = "Second"
    combat = GurpsCombat()
    pool_labels = {"hp": "HP", "fp": "FP"}
    standing = (Exertion, Stamina, Aging, NaturalRecovery, Refeeding, Rehydrating)
    listeners = (Clothes(), Thresholds(), Grasp(), Spellcraft())
    time_units = {**gametime.UNITS, "turn": 1, "round": 1}
    settings = ("rolls", "tech_level", "bleeding", "aging", "npcs", "mana")
    sheet_pages = PAGES
    blind_by_default = (
        *("Per", "Vision", "Hearing", "Taste/Smell", "Touch", "Body Language", "Criminology", "Detect Lies"),
        *("Diagnosis", "Forensics", "Intelligence Analysis", "Interrogation", "Observation", "Search", "Tracking"),
        "Reaction",
    )

    def maximum(self, sheet: Sheet, pool: str) -> int:
        return stat(sheet, pool)

    def attributes(self, sheet: Sheet) -> Mapping[str, int | float]:
        return stats(sheet)

    def pool(self, who: Character, key: str) -> Pool:
        if key == RESERVE:
            return Pool(key, RESERVE_LABEL, who.state.pools[key], who.sheet.energy_reserve)
        return super().pool(who, key)

    def equip(self, who: Character) -> None:
        super().equip(who)
        fit_reserve(who)

    def change_sheet(self, scene: Scene, who: Character, sheet: Sheet) -> None:
        grown = sheet.energy_reserve - who.sheet.energy_reserve
        super().change_sheet(scene, who, sheet)
        fit_reserve(who, grown)

    def summary(self, scene: Scene, who: Character) -> list[str]:
        return [*reserve_figures(who), *movement.figures(who), *held_figures(who), *_penalties(who)]

    def roll_typed(self, scene: Scene, who: Character, what: str, extra: Sequence[Modifier]) -> None:
        roll_typed(scene, who, what, extra)

    def initiative(
        self, scene: Scene, party: Sequence[Character], taken: Collection[tuple[float, ...]]
    ) -> dict[int, list[tuple[float, ...]]]:
        """Highest Basic Speed first, then highest DX (B363)."""
        return {who.id: [(-stats(who.sheet)["basic_speed"], -stats(who.sheet)["dx"])] for who in party}

    def thresholds(self, sheet: Sheet) -> Mapping[str, float]:
        hp = stat(sheet, "hp")
        return {"⅓ HP": hp / 3, "0: collapse": 0, "−HP: death roll": -hp}


def _penalties(who: Character) -> list[str]:
    """What conditions do, in all, to rolls of each attribute."""
    net = {
        label: net_value(who.modifiers(rollable(who.sheet)[key].context())) for key, label in ATTRIBUTE_LABELS.items()
    }
    plain = [label for label in ("Will", "Per") if net[label] == net["IQ"]]
    return [f"{label} rolls {signed(value)}" for label, value in net.items() if value and label not in plain]
