"""Heat, intense heat and sunburn (B434)."""

import math

from bot.rules import units
from bot.rules.character import Character, Seen
from bot.rules.common.travellers import breaks_of
from bot.rules.condition import Paced
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, HOUR, MINUTE
from bot.rules.gurps.damage.wounding import protection
from bot.rules.gurps.fatigue.fp import Exerted, Steady, could_kill_by_fatigue, is_resting, release, tire
from bot.rules.gurps.hazards.comfort import Weather, change_weather, comfort_zone, heat_begins, show_temperature
from bot.rules.gurps.hazards.exposure import end_current, expose
from bot.rules.gurps.movement import encumbrance
from bot.rules.gurps.rolls.skills import better_of
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, Tag
from bot.rules.travel.surroundings import step_indoors

HEAT = "heat"
_SUNBURN = d6(1, -3)
_INTERVAL = 30 * MINUTE
_ADJUSTED = (Quantity.EXERTION_COST, Quantity.MARCH_COST, Quantity.SWELTERING, Quantity.DEHYDRATION_COST)
_PAST_ANY_WEATHER = 60
"""The °F above the comfort zone beyond which keeping still is no help."""


class Heat(Steady, Weather):
    name = "heat"
    page = "B434"
    rolls = True

    temperature: int | float = 100
    heated_through: bool = False
    """Intense heat has got past the armour."""
    endured: int = 0
    """Seconds of feats or of intense heat towards the half-hourly roll, which `due` does not count."""
    ambient: bool = False

    @property
    def is_ambient(self) -> bool:
        return self.ambient

    def _excess(self, who: Character) -> float:
        """Degrees above the comfort zone."""
        return self.temperature - comfort_zone(who.sheet)[1]

    def _intense(self, who: Character) -> bool:
        low, high = comfort_zone(who.sheet)
        return self.temperature > high + 6 * (high - low)

    def _extra_cost(self, who: Character) -> int:
        return min(2, max(0, math.ceil(self._excess(who) / 30)))

    def _is_hot(self, who: Character) -> bool:
        return self.temperature > heat_begins(who.sheet)

    def describe(self, who: Character) -> str:
        if self._intense(who):
            rolls = "HT every second, once through armour"
        elif self._excess(who) > _PAST_ANY_WEATHER:
            rolls = "HT every 30 min"
        else:
            rolls = "HT every 30 min of work, hiking, feats or fighting"
        cost = self._extra_cost(who)
        extra = f"exertion and thirst cost +{cost} FP" if cost else "a battle or an hour's hike costs +1 FP"
        return f"{show_temperature(self.temperature)}: {rolls}; {extra}{'; from the weather' if self.ambient else ''}"

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        if quantity not in _ADJUSTED or not self.felt:
            return 0
        if quantity is Quantity.SWELTERING:
            return int(self._is_hot(who))
        # A hot day's extra FP (B426) is part of what greater heat adds to all exertion.
        if quantity is Quantity.MARCH_COST:
            return int(self._excess(who) <= 0 and self._is_hot(who))
        return self._extra_cost(who)

    def period(self, scene: Scene, who: Character) -> int | None:
        if self._intense(who):
            return 1 if self.heated_through else 3 * protection(who, "torso", "burn")[0] + 1
        if self._excess(who) > _PAST_ANY_WEATHER:
            return _INTERVAL
        if is_resting(scene, who) or not self._is_hot(who):
            return None
        # A journey's breaks are spread over its march, and are not activity.
        return _INTERVAL * (HOUR + (breaks_of(who) or 0)) // HOUR

    def notice(self, scene: Scene, who: Character, signal: Exerted) -> None:
        if self._is_hot(who):
            self._endure(scene, who, signal.seconds, can_stop=True)

    def _endure(self, scene: Scene, who: Character, seconds: int, *, can_stop: bool) -> None:
        rolls, self.endured = divmod(self.endured + seconds, _INTERVAL)
        for _ in range(rolls):
            self._swelter(scene, who, can_stop=can_stop)

    def perilous(self, scene: Scene, who: Character) -> bool:
        each_second, half_hourly = self._intense(who), not self._intense(who) or self.endured + 1 >= _INTERVAL
        return could_kill_by_fatigue(who, each_second + 6 * half_hourly)

    def step(self, scene: Scene, who: Character) -> None:
        if self.heated_through != self._intense(who):
            self.heated_through = not self.heated_through
            scene.stir(who)
        if not self.heated_through:
            self._swelter(scene, who, can_stop=False)
            return
        if not resist(scene, who, "ht", "against intense heat", against=(Tag.HEAT,), page=self.page).success:
            tire(scene, who, 1, HEAT, self.page, held_by=HEAT)
        self._endure(scene, who, 1, can_stop=False)

    def _swelter(self, scene: Scene, who: Character, *, can_stop: bool) -> None:
        given = (
            Modifier(-encumbrance(who), "encumbrance"),
            Modifier(-int((self.temperature - heat_begins(who.sheet)) // 10), "temperature"),
        )
        level = better_of(who.sheet, "ht", "Survival (Desert)")
        rolled = resist(scene, who, "ht", "against heat", *given, against=(Tag.HEAT,), level=level, page=self.page)
        if rolled.critical_failure:
            tire(scene, who, scene.throw(who, d6(1), "FP"), "heat stroke", self.page, held_by=HEAT)
        elif not rolled.success:
            tire(scene, who, 1, HEAT, self.page, held_by=HEAT, harmless=can_stop)

    def ended(self, scene: Scene, who: Character) -> None:
        if not who.find(Heat, Seen.ALL):
            release(scene, who, HEAT)


def set_heat(scene: Scene, who: Character, degrees: float) -> None:
    """Put a character in air of so many °F, which starts, changes or ends their heat."""
    if degrees > (highest := heat_begins(who.sheet)):
        expose(scene, who, Heat, temperature=degrees, ambient=False)
        return
    detail = f"rolls start above {show_temperature(highest)}"
    scene.note(who, f"is cool enough at {show_temperature(degrees)}", Heat.page, detail)
    end_current(scene, who, Heat)
    if degrees >= comfort_zone(who.sheet)[0]:
        change_weather(scene, who, Heat)
        step_indoors(scene, who)


class Swelter(Procedure):
    command = "hazard heat"

    temperature: str

    def apply(self, scene: Scene, who: Character) -> None:
        set_heat(scene, who, units.temperature(self.temperature, "f"))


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
