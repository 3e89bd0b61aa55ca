"""The ALIEN RPG as a table sees it."""

from collections.abc import Collection, Mapping, Sequence

from bot.rules import gametime
from bot.rules.alien.carrying import describe_load, is_encumbered
from bot.rules.alien.combat.rules import LISTENERS, AlienCombat
from bot.rules.alien.hazards.disease import Disease
from bot.rules.alien.hazards.radiation import Radiation, Shedding
from bot.rules.alien.health import Broken, is_broken
from bot.rules.alien.initiative import draw_cards
from bot.rules.alien.injuries import adopt_injury
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.notation import TYPED_POOL
from bot.rules.alien.overkill import Overkill
from bot.rules.alien.panic import panic_level
from bot.rules.alien.recovery import Bedtime, Rest
from bot.rules.alien.roll import roll_typed
from bot.rules.alien.sheet_pages import PAGES
from bot.rules.alien.stats import COUNTERS, ROUND, SHIFT, SUPPLIES, TURN, stats
from bot.rules.alien.supplies import rating
from bot.rules.alien.trial import HeldRolls
from bot.rules.alien.vitals import Vitals
from bot.rules.character import Character
from bot.rules.common.effects import Effect
from bot.rules.condition import Condition
from bot.rules.events import Modifier, Pool
from bot.rules.ruleset import Ruleset
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.tags import Ability, Quantity
from bot.rules.text import clean
from bot.rules.world import Rank


class Alien(Ruleset):
    key = "alien"
    title = "ALIEN"
    pool_labels = {"health": "Health", "stress": "Stress"}
    settings = ("rolls", "hazard_injuries", "synthetic_radiation", "npcs")
    standing = (Shedding, Rest)
    sheet_pages = PAGES
    listeners = (Vitals(), Bedtime(), HeldRolls(), Overkill(), *LISTENERS)
    combat = AlienCombat()
    time_units = {**gametime.UNITS, "round": ROUND, "turn": TURN, "shift": SHIFT}

    def maximum(self, sheet: Sheet, pool: str) -> int | None:
        return stats(sheet)["health"] if pool == "health" else None

    def attributes(self, sheet: Sheet) -> Mapping[str, int | float]:
        return stats(sheet)

    def pool(self, who: Character, key: str) -> Pool:
        return Pool(key, COUNTERS[key], who.state.pools[key], None) if key in COUNTERS else super().pool(who, key)

    def summary(self, scene: Scene, who: Character) -> list[str]:
        pools, panic = who.state.pools, panic_level(who)
        openly = sum(effect.adjustment(who, Quantity.ARMOUR) for effect in who.every(Effect))
        armour = max(0, stats(who.sheet)["armour"] + openly)
        figures = ["synthetic"] if is_synthetic(who) else []
        figures += [f"Armour {armour}"] if armour else []
        figures += [f"{key.capitalize()} {left}" for key in SUPPLIES if (left := rating(who, key)) is not None]
        figures += [f"{label} {pools[key]}" for key, label in COUNTERS.items() if pools.get(key)]
        figures += [describe_load(who)] if is_encumbered(who) else []
        return [*figures, f"panic level {panic}"] if panic else figures

    def roll_typed(self, scene: Scene, who: Character, what: str, extra: Sequence[Modifier]) -> None:
        roll_typed(scene, who, what, extra)

    def initiative(self, scene: Scene, party: Sequence[Character], taken: Collection[Rank]) -> dict[int, list[Rank]]:
        return draw_cards(scene, party, taken)

    def thresholds(self, sheet: Sheet) -> Mapping[str, float]:
        return {"0: Broken": 0}

    def terms(self, who: Character, condition: Condition) -> str:
        terms = condition.describe(who)
        match condition:
            case Broken() if who.can(Ability.RISE):
                return f"{terms}; /treat first-aid gets them up"
            case Disease():
                return f"{terms}; /treat care lets a medic make the rolls"
            case Radiation() if is_broken(who):
                return f"{terms}; a Death Roll with each Rad while Broken"
        return terms

    def adopt(self, scene: Scene, who: Character, name: str, lasts: int | None = None) -> bool:
        return adopt_injury(scene, who, name, lasts)

    def claims(self, roll: str) -> bool:
        return bool(TYPED_POOL.search(clean(roll).partition("//")[0]))
