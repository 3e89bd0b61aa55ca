"""The weather of a table or of a split party's thread, as it reaches each of the party."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import ClassVar, NamedTuple, TypeVar

from bot.rules.character import Activity, Character
from bot.rules.common.travellers import Indoors, Travelling
from bot.rules.condition import Condition
from bot.rules.errors import Refusal
from bot.rules.gametime import DAWN, DAY, HOUR, until
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import fold
from bot.rules.travel.plan import BUSY
from bot.rules.travel.weather import Clothing, Scale, Weather
from bot.rules.world import Timer

L = TypeVar("L", bound="Local")
DUSK = 18 * HOUR
_WARM = 80
"""Above so many °F the night matters even if it is no cooler, since the sun is down."""
_GARMENT = r"(?:cloth(?:es|ing)|gear|suit|coat|parka|outfit)s?"
_GEAR = re.compile(
    rf"\b(?:(?P<heated>(?:heated|vacc|space|compression|pressure) ?{_GARMENT})"
    rf"|(?P<arctic>(?:arctic|cold weather) {_GARMENT})|(?P<winter>winter {_GARMENT})"
    rf"|(?P<light>(?:light|summer) cloth(?:es|ing))|(?P<bag>sleeping (?:bag|fur)s?)"
    r"|(?P<tent>tents?\b(?! (?:peg|pole|stake))))\b"
)
_WARMEST_FIRST: tuple[Clothing, ...] = ("heated", "arctic", "winter", "light")


class Local(Timer, kw_only=True):
    """A timer for one part of a split party, or for the main one."""

    place: str = ""
    """A thread's id. It is text because a table's file may hold no number so large."""
    doing: Activity | None = None
    """What the latest advance told the party to do. It holds until the next, so that two advances act as one."""

    def people(self, scene: Scene) -> list[Character]:
        """The living, even those who are out of time."""
        everyone = scene.characters.values()
        return [who for who in everyone if who.in_party and not who.state.dead and place_of(who) == self.place]

    def remove(self, scene: Scene) -> None:
        scene.world.timers = [timer for timer in scene.world.timers if timer is not self]


def place_of(who: Character) -> str:
    return str(who.state.thread) if who.state.thread else ""


def timer_at(scene: Scene, kind: type[L], place: str) -> L | None:
    for timer in scene.world.timers:
        if isinstance(timer, kind) and timer.place == place:
            return timer
    return None


def own_kind(scene: Scene, base: type[L]) -> type[L]:
    """The table's game's subclass."""
    return next(kind for kind in scene.ruleset.timers if issubclass(kind, base))


@lru_cache(maxsize=4096)
def _kind_of_gear(name: str) -> str | None:
    found = _GEAR.search(fold(name))
    return found.lastgroup if found else None


def gear_of(who: Character) -> set[str | None]:
    """What they carry against the weather: kinds of clothing, "bag" and "tent"."""
    return {_kind_of_gear(item.name) for item in who.state.items if item.carried and item.quantity}


class Cover(NamedTuple):
    shelter: bool = False
    fire: bool = False
    shade: bool = False


class Surroundings(Local, kw_only=True):
    """The conditions that it brings on have `ambient` set. One without it was given by hand, and wins."""

    scale: ClassVar[Scale]
    page: ClassVar[str]

    weather: Weather = Weather()
    is_night: bool = False
    camped: bool = False
    """A journey has ended here, and its camp still stands."""
    bivouac: bool = False
    """A shelter has been improvised for the night."""
    tents: list[int] = []
    """Those who carried one when last reached, so that nobody has to search the whole party's gear."""

    @property
    def goes_last(self) -> bool:
        return True

    @property
    def temperature(self) -> float | None:
        return self.weather.night if self.is_night else self.weather.day

    def expose(self, scene: Scene, who: Character) -> None:
        """Start, change or end the character's ambient conditions."""
        raise NotImplementedError

    def is_overruled(self, who: Character) -> bool:
        """Whether the character has a hazard of the same sort that was given by hand."""
        raise NotImplementedError

    def bites(self, who: Character) -> bool:
        """Whether the day or the night is cold enough to harm someone who has no cover."""
        raise NotImplementedError

    def caveat(self) -> str:
        """What the game can do nothing with, as a sentence, if anything."""
        return ""

    def fall_due(self, scene: Scene) -> None:
        day, night = self.weather.day, self.weather.night
        self.is_night = not DAWN <= scene.now % DAY < DUSK
        turns = day != night or (day is not None and day > _WARM)
        self.due = scene.now + until(scene.now, DAWN if self.is_night else DUSK) if turns else None
        scene.stir_everyone()

    def reach(self, scene: Scene, who: Character) -> None:
        mine = surroundings_of(scene, who)
        if self.weather.shelter is None and not who.find(Travelling):
            self._look_for_tent(scene, who)
        if mine is self:
            self.expose(scene, who)
        elif mine is None:
            end_ambient(scene, who)

    def _look_for_tent(self, scene: Scene, who: Character) -> None:
        if (who.in_party and "tent" in gear_of(who)) != (who.id in self.tents):
            self.tents = sorted({*self.tents} ^ {who.id})
            scene.stir_everyone()

    @contextmanager
    def during(self, scene: Scene, seconds: int, doing: Activity | None) -> Iterator[None]:
        if self.place and not self.people(scene):
            self.remove(scene)
            with scene.secretly():
                scene.note(None, f"Nobody is left in the thread whose weather was {self.weather.describe(self.scale)}")
        elif doing is not self.doing:
            self.doing = doing
            scene.stir_everyone()
        yield

    def clothing(self, who: Character) -> Clothing:
        gear = gear_of(who)
        return next((kind for kind in _WARMEST_FIRST if kind in gear), self.weather.clothing)

    def camp(self, scene: Scene, who: Character) -> Cover:
        """What the character would have on stopping."""
        weather, usual = self.weather, self.camped or who.find(Travelling) is not None
        if weather.shelter is None:
            owners = filter(None, map(scene.characters.get, self.tents))
            shelter = usual or any(each.is_present and each.state.thread == who.state.thread for each in owners)
        else:
            shelter = weather.shelter or self.bivouac
        fire, shade = (usual if given is None else given for given in (weather.fire, weather.shade))
        return Cover(shelter, fire, shade)

    def is_out(self, who: Character) -> bool:
        """Whether the character is marching or working, and so has no cover."""
        if traveller := who.find(Travelling):
            return traveller.breaks is not None or who.state.activity in BUSY
        return (self.doing or who.state.activity) in BUSY and who.can(Ability.TOIL)

    def cover(self, scene: Scene, who: Character) -> Cover:
        return Cover() if self.is_out(who) else self.camp(scene, who)


def surroundings_at(scene: Scene, place: str) -> Surroundings | None:
    """A thread with no weather of its own has the table's."""
    return (timer_at(scene, Surroundings, place) if place else None) or timer_at(scene, Surroundings, "")


def weather_at(scene: Scene, place: str) -> Weather:
    found = surroundings_at(scene, place)
    return found.weather if found else Weather()


def surroundings_of(scene: Scene, who: Character) -> Surroundings | None:
    return surroundings_at(scene, place_of(who)) if who.in_party and not who.find(Indoors) else None


def end_ambient(scene: Scene, who: Character) -> None:
    for condition in [each for each in who.conditions if getattr(each, "ambient", False)]:
        scene.end(who, condition)


def refuse_if_renewed(scene: Scene, who: Character, condition: Condition) -> None:
    """For the removal by name of an ambient condition, which the weather would bring straight back."""
    if surroundings_of(scene, who):
        raise Refusal(
            f"The weather is the cause of “{condition.name}” for {who.name}. Change it with /weather, or spare one"
            f" character with /condition add name: {Indoors.aliases[0]}."
        )


def step_indoors(scene: Scene, who: Character) -> None:
    """A mild temperature given by hand wins over the weather too."""
    if not scene.hidden and surroundings_of(scene, who):
        scene.attach(who, Indoors())
