"""The table's weather as cold and heat for each character, with their clothing and cover (B430, B434)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.gametime import HOUR
from bot.rules.gurps.fatigue.fp import release
from bot.rules.gurps.hazards.cold import COLD, Cold, ThermalShock
from bot.rules.gurps.hazards.comfort import Weather, comfort_zone, heat_begins
from bot.rules.gurps.hazards.heat import HEAT, Heat
from bot.rules.scene import Scene
from bot.rules.timeline import by_the_clock
from bot.rules.travel.setbacks import Setback
from bot.rules.travel.surroundings import Surroundings, gear_of

_SHADE = 10
_BEARABLE_NIGHT = 40
"""The °F past the start of heat up to which a night in camp counts as somewhere cooler."""


class Drying(Condition):
    """An hour by the fire dries wet clothes."""

    name = "drying"
    phase = Phase.EXPIRY
    shown = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR

    def settle(self, scene: Scene, who: Character) -> None:
        if not ((cold := who.find(Cold)) and cold.wet and cold.fire):
            scene.end(who, self)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if cold := who.find(Cold):
            cold.wet = False
        scene.end(who, self)


class GurpsSurroundings(Surroundings):
    scale = "f"
    page = "B430, B434"

    def is_overruled(self, who: Character) -> bool:
        return (air := who.find(Weather)) is not None and not air.is_ambient

    def bites(self, who: Character) -> bool:
        low = comfort_zone(who.sheet)[0]
        return any(degrees is not None and degrees < low for degrees in (self.weather.day, self.weather.night))

    def expose(self, scene: Scene, who: Character) -> None:
        air, degrees = who.find(Weather), self.temperature
        if air is not None and not air.is_ambient:
            return
        if degrees is not None and degrees < comfort_zone(who.sheet)[0]:
            felt = self._chill(scene, who, degrees)
        else:
            felt = degrees is not None and degrees > heat_begins(who.sheet) and self._bake(scene, who, degrees)
        if air is not None and not felt:
            scene.end(who, air)

    def watch_pools(self, scene: Scene, who: Character) -> None:
        if self.is_night and HEAT in who.state.held:
            self.reach(scene, who)

    def _chill(self, scene: Scene, who: Character, degrees: float) -> bool:
        cover = self.cover(scene, who)
        if cover.shelter and cover.fire:
            return False
        cold = who.find(Cold) or Cold(ambient=True)
        is_rained_on = self.weather.footing == "rain" and not cover.shelter
        cold.temperature, cold.clothing, cold.fire = degrees, self.clothing(who), cover.fire
        cold.wind, cold.wet = "no" if cover.shelter else self.weather.wind, cold.wet or is_rained_on
        cold.bag = not self.is_out(who) and "bag" in gear_of(who)
        _bring_on(scene, who, cold)
        if cold.wet and cold.fire and not is_rained_on:
            scene.ensure(who, Drying)
        elif drying := who.find(Drying):
            scene.end(who, drying)
        return True

    def _bake(self, scene: Scene, who: Character, degrees: float) -> bool:
        is_shaded = self.cover(scene, who).shade
        if is_shaded and not self.is_night:
            degrees -= _SHADE
        if degrees <= heat_begins(who.sheet):
            return False
        heat = who.find(Heat) or Heat(ambient=True)
        heat.temperature = degrees
        _bring_on(scene, who, heat)
        if is_shaded and self.is_night and HEAT in who.state.held and _is_bearable(who, degrees):
            release(scene, who, HEAT)
        return True

    def relief(self, scene: Scene, who: Character) -> Setback | None:
        """The weather whose FP a halt would give back, now or once night falls, if any."""
        held, night = who.state.held, self.weather.night
        by_hand = who.find(ThermalShock, Seen.ALL) or any(not air.is_ambient for air in who.every(Weather, Seen.ALL))
        if by_hand or night is None:
            return None
        camp = self.camp(scene, who)
        if COLD in held and camp.shelter and camp.fire:
            return Setback.COLD
        cools = night <= heat_begins(who.sheet) or (camp.shade and _is_bearable(who, night))
        return Setback.HEAT if HEAT in held and cools else None

    def is_harsh(self, who: Character) -> bool:
        """Whether a march would call for rolls just now."""
        degrees = self.temperature
        return degrees is not None and not comfort_zone(who.sheet)[0] <= degrees <= heat_begins(who.sheet)


def _is_bearable(who: Character, night: float) -> bool:
    return night <= heat_begins(who.sheet) + _BEARABLE_NIGHT


def _bring_on(scene: Scene, who: Character, air: Weather) -> None:
    if air not in who.conditions:
        with by_the_clock(scene, who):
            scene.attach(who, air)
