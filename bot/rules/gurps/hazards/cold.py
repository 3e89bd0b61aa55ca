"""Cold and thermal shock (B430)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from bot.rules import units
from bot.rules.character import Character, Seen
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, net_value
from bot.rules.gametime import MINUTE, show_duration
from bot.rules.gurps.fatigue.fp import Steady, could_kill_by_fatigue, release, tire
from bot.rules.gurps.hazards.comfort import (
    HUMAN_LOW,
    Weather,
    change_weather,
    comfort_zone,
    heat_begins,
    show_temperature,
)
from bot.rules.gurps.hazards.exposure import Soaked, end_current, expose, worst_margin
from bot.rules.gurps.rolls.skills import better_of
from bot.rules.gurps.rolls.success import resist
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import choose, clean, signed
from bot.rules.travel.surroundings import step_indoors
from bot.rules.travel.weather import Clothing, Wind, wind_of

COLD = "cold"
_AGAINST = (Tag.COLD,)
_NEAR_FREEZING = 10
"""The °F above the foot of the comfort zone up to which water counts as icy."""
_CLOTHING = {"light": -5, "winter": 0, "arctic": 5, "heated": 10}
_INTERVALS = {"no": 30 * MINUTE, "light": 15 * MINUTE, "strong": 10 * MINUTE}
_WINDS: dict[str, Wind] = {
    "none": "no",
    "calm": "no",
    "breeze": "light",
    "gale": "strong",
    "light wind": "light",
    "strong wind": "strong",
}


@lru_cache(maxsize=256)
def _modifiers(
    below_zero: float, clothing: str, wet: bool, fire: bool = False, bag: bool = False
) -> tuple[Modifier, ...]:
    every = (
        Modifier(_CLOTHING[clothing], f"{clothing} clothing"),
        Modifier(-5 * wet, "wet clothes"),
        Modifier(2 * fire, "fire"),
        Modifier(3 * bag, "sleeping bag"),
        Modifier(-int(max(0, below_zero) // 10), "temperature"),
    )
    return tuple(modifier for modifier in every if modifier.value)


def _lowest_comfortable(who: Character) -> int:
    return comfort_zone(who.sheet)[0]


class Chilling(Steady, kw_only=True):
    """The FP that it takes stay lost until there is warmth."""

    page = "B430"
    rolls = True

    temperature: int | float = 20

    def below_zero(self, who: Character) -> float:
        return _lowest_comfortable(who) - HUMAN_LOW - self.temperature

    def ended(self, scene: Scene, who: Character) -> None:
        if not who.find(Chilling, Seen.ALL):
            release(scene, who, COLD)


class Cold(Chilling, Weather):
    name = "cold"
    aliases = ("freezing",)

    wind: Wind = "no"
    clothing: Clothing = "winter"
    wet: bool = False
    fire: bool = False
    bag: bool = False
    ambient: bool = False

    @property
    def is_ambient(self) -> bool:
        return self.ambient

    def _given(self, who: Character) -> tuple[Modifier, ...]:
        return _modifiers(self.below_zero(who), self.clothing, self.wet, self.fire, self.bag)

    def describe(self, who: Character) -> str:
        total = net_value(self._given(who))
        helps = "".join(words for words, has in ((", fire", self.fire), (", sleeping bag", self.bag)) if has)
        clothing = f"wet {self.clothing}" if self.wet else self.clothing
        return (
            f"{show_temperature(self.temperature)}, {self.wind} wind, {clothing} clothing"
            f"{helps}: HT{signed(total) if total else ''} every {show_duration(_INTERVALS[self.wind])}"
            f"{'; from the weather' if self.ambient else ''}"
        )

    def period(self, scene: Scene, who: Character) -> int | None:
        if who.find(ThermalShock, Seen.ALL if self.secret else Seen.OPEN):
            return None
        return _INTERVALS[self.wind] if self.temperature < _lowest_comfortable(who) else None

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def step(self, scene: Scene, who: Character) -> None:
        given = self._given(who)
        level = better_of(who.sheet, "ht", "Survival (Arctic)")
        if not resist(scene, who, "ht", "against cold", *given, against=_AGAINST, level=level, page="B430").success:
            tire(scene, who, 1, COLD, self.page, held_by=COLD)


class ThermalShock(Chilling):
    name = "thermal shock"

    def describe(self, who: Character) -> str:
        return f"water at {show_temperature(self.temperature)}: 1 FP a minute, or the margin of a failed HT roll"

    def period(self, scene: Scene, who: Character) -> int:
        return MINUTE

    def ended(self, scene: Scene, who: Character) -> None:
        super().ended(scene, who)
        _soak(scene, who)

    def _given(self, who: Character) -> tuple[Modifier, ...]:
        return _modifiers(self.below_zero(who), "winter", False)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, worst_margin(who, *self._given(who), against=_AGAINST))

    def step(self, scene: Scene, who: Character) -> None:
        rolled = resist(scene, who, "ht", "against thermal shock", *self._given(who), against=_AGAINST, page="B430")
        tire(scene, who, max(1, -rolled.margin), self.name, self.page, held_by=COLD)


def _read_wind(text: str) -> Wind:
    if clean(text).lstrip("+-.")[:1].isdigit():
        return wind_of(text)
    return _WINDS[choose(text, _WINDS, "wind")]


def set_cold(
    scene: Scene,
    who: Character,
    degrees: float,
    *,
    wind: Wind | None = None,
    clothing: Clothing | None = None,
    wet: bool | None = None,
) -> None:
    """Put a character in air of so many °F, which starts, changes or ends their cold. None keeps a term as it is."""
    if degrees < (lowest := _lowest_comfortable(who)):
        by_hand = {"ambient": False, "fire": False, "bag": False}
        expose(scene, who, Cold, temperature=degrees, wind=wind, clothing=clothing, wet=wet, **by_hand)
        return
    detail = f"rolls start below {show_temperature(lowest)}"
    scene.note(who, f"is warm enough at {show_temperature(degrees)}", Cold.page, detail)
    end_current(scene, who, Cold)
    if degrees <= heat_begins(who.sheet):
        change_weather(scene, who, Cold)
        step_indoors(scene, who)


def _soak(scene: Scene, who: Character) -> None:
    if (air := who.find(Cold, scene.as_hidden, exactly=True)) and not air.wet:
        expose(scene, who, Cold, wet=True)


def _immerse(scene: Scene, who: Character, degrees: float) -> None:
    if degrees <= (icy := _lowest_comfortable(who) + _NEAR_FREEZING):
        expose(scene, who, ThermalShock, temperature=degrees)
    else:
        detail = f"that takes {show_temperature(icy)} or less"
        scene.note(who, f"risks no thermal shock in water at {show_temperature(degrees)}", Cold.page, detail)
        end_current(scene, who, ThermalShock)
        _soak(scene, who)
    if not scene.hidden:
        scene.signal(who, Soaked())


class Freeze(Procedure):
    command = "hazard cold"

    temperature: str
    wind: str | None = None
    clothing: Clothing | None = None
    wet: bool | None = None
    kind: Literal["air", "water"] = "air"

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return ("none", "light", "strong")

    def apply(self, scene: Scene, who: Character) -> None:
        degrees = units.temperature(self.temperature, "f")
        wind = _read_wind(self.wind) if self.wind else None
        if self.kind == "air":
            set_cold(scene, who, degrees, wind=wind, clothing=self.clothing, wet=self.wet)
        elif self.wind or self.clothing:
            raise Refusal("Wind and clothing make no difference in water. For a dry suit, leave out kind.")
        else:
            _immerse(scene, who, degrees)
