"""Heat, intense heat and sunburn (B434)."""

import math

from bot.rules import units
from bot.rules.character import Activity, Character, Seen
from bot.rules.condition import Paced
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, HOUR, MINUTE, is_night
from bot.rules.gurps.damage.wounding import protection
from bot.rules.gurps.fatigue.fp import AT_REST, could_kill_by_fatigue, release, tire
from bot.rules.gurps.hazards.comfort import Weather, change_weather, comfort_zone, heat_begins, show_temperature
from bot.rules.gurps.hazards.exposure import end_current, expose
from bot.rules.gurps.movement import encumbrance
from bot.rules.gurps.rolls.skills import better_of
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Quantity, Tag

_CAUSE = "heat"
_SUNBURN = d6(1, -3)


class Heat(Paced, Weather):
    name = "heat"
    page = "B434"
    rolls = True

    temperature: int | float = 100
    heated_through: bool = False
    """Intense heat has got past the armour."""

    def _intense(self, who: Character) -> bool:
        low, high = comfort_zone(who.sheet)
        return self.temperature > high + 6 * (high - low)

    def _extra_cost(self, who: Character) -> int:
        return min(2, max(0, math.ceil((self.temperature - comfort_zone(who.sheet)[1]) / 30)))

    def describe(self, who: Character) -> str:
        rolls = "HT every second, once through armour" if self._intense(who) else "HT every 30 min while active"
        extra = f"; exertion and thirst cost +{cost} FP" if (cost := self._extra_cost(who)) else ""
        return f"{show_temperature(self.temperature)}: {rolls}{extra}"

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        costly = quantity in (Quantity.EXERTION_COST, Quantity.SWELTERING, Quantity.DEHYDRATION_COST)
        return self._extra_cost(who) if costly and self.felt else 0

    def period(self, scene: Scene, who: Character) -> int | None:
        if self._intense(who):
            return 1 if self.heated_through else 3 * protection(who, "torso", "burn")[0] + 1
        idle = who.state.activity in AT_REST or not who.can(Ability.ACT)
        return None if idle or self.temperature <= heat_begins(who.sheet) else 30 * MINUTE

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1 if self._intense(who) else 6)

    def step(self, scene: Scene, who: Character) -> None:
        self.heated_through = self._intense(who)
        if self.heated_through:
            if not resist(scene, who, "ht", "against intense heat", against=(Tag.HEAT,), page=self.page).success:
                tire(scene, who, 1, _CAUSE, self.page, held_by=_CAUSE)
        elif not (who.state.activity is Activity.ROUTINE and is_night(scene.now - 1)):
            self._swelter(scene, who)

    def _swelter(self, scene: Scene, who: Character) -> None:
        given = (
            Modifier(-encumbrance(who), "encumbrance"),
            Modifier(-int((self.temperature - heat_begins(who.sheet)) // 10), "temperature"),
        )
        level = better_of(who.sheet, "ht", "Survival (Desert)")
        rolled = resist(scene, who, "ht", "against heat", *given, against=(Tag.HEAT,), level=level, page=self.page)
        if rolled.critical_failure:
            tire(scene, who, scene.throw(who, d6(1), "FP"), "heat stroke", self.page, held_by=_CAUSE)
        elif not rolled.success:
            tire(scene, who, 1, _CAUSE, self.page, held_by=_CAUSE)

    def ended(self, scene: Scene, who: Character) -> None:
        if not who.find(Heat, Seen.ALL):
            release(scene, who, _CAUSE)


class Swelter(Procedure):
    command = "hazard heat"

    temperature: str

    def apply(self, scene: Scene, who: Character) -> None:
        degrees = units.temperature(self.temperature, "f")
        if degrees > (highest := heat_begins(who.sheet)):
            expose(scene, who, Heat, temperature=degrees)
        else:
            detail = f"rolls start above {show_temperature(highest)}"
            scene.note(who, f"is cool enough at {show_temperature(degrees)}", Heat.page, detail)
            end_current(scene, who, Heat)
            if degrees >= comfort_zone(who.sheet)[0]:
                change_weather(scene, who, Heat)


class Sunburn(Paced):
    name = "sunburn"
    page = "B434"

    burnt: bool = False

    def describe(self, who: Character) -> str:
        return f"{_SUNBURN} injury for each day in full sun"

    def period(self, scene: Scene, who: Character) -> int:
        return DAY if self.burnt else 8 * HOUR

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, _SUNBURN.highest)

    def step(self, scene: Scene, who: Character) -> None:
        self.burnt = True
        injure(scene, who, scene.throw(who, _SUNBURN, "injury"), self.name, self.page)


class StayInSun(Procedure):
    command = "hazard sunburn"

    def apply(self, scene: Scene, who: Character) -> None:
        expose(scene, who, Sunburn)
