"""The range of temperatures that a character bears without harm (B93, B434)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.text import fold
from bot.rules.travel.surroundings import refuse_if_renewed
from bot.rules.travel.weather import show_degrees

HUMAN_LOW, HUMAN_HIGH = 35, 90


class Weather(Condition):
    """The temperature of the air, of which there is one at a time."""

    @property
    def is_ambient(self) -> bool:
        """Whether the table's weather has brought it on, and not a command."""
        return False

    def relieve(self, scene: Scene, who: Character) -> None:
        if self.is_ambient:
            refuse_if_renewed(scene, who, self)
        super().relieve(scene, who)

    def begin(self, scene: Scene, who: Character) -> None:
        change_weather(scene, who, type(self))


def change_weather(scene: Scene, who: Character, kind: type[Weather]) -> None:
    for older in who.every(Weather, Seen.ALL):
        if not isinstance(older, kind) and (older.secret or not scene.hidden):
            scene.end(who, older)


@per_sheet
def comfort_zone(sheet: Sheet) -> tuple[int, int]:
    """In °F. Temperature Tolerance is split evenly unless it names cold or heat alone."""
    low, high = HUMAN_LOW, HUMAN_HIGH
    for trait in sheet.traits:
        if fold(trait.name) == "temperature tolerance":
            degrees, words = trait.level * stat(sheet, "ht"), set(fold(trait.detail).split())
            cold, heat = "cold" in words, not words.isdisjoint(("heat", "hot"))
            downwards = degrees // 2 if cold == heat else degrees * cold
            low, high = low - downwards, high + degrees - downwards
    return low, high


def heat_begins(sheet: Sheet) -> int:
    """The °F above which activity calls for rolls."""
    return comfort_zone(sheet)[1] - 10


def show_temperature(fahrenheit: float) -> str:
    return show_degrees(fahrenheit, "f")
