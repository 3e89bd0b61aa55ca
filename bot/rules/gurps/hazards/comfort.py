"""The range of temperatures that a character bears without harm (B93, B434)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.tags import Tag
from bot.rules.text import fold
from bot.rules.units import amount

HUMAN_LOW, HUMAN_HIGH = 35, 90


class Weather(Condition):
    """The temperature of the air, of which there is one at a time."""

    def begin(self, scene: Scene, who: Character) -> None:
        change_weather(scene, who, type(self))


def change_weather(scene: Scene, who: Character, kind: type[Weather]) -> None:
    for older in who.every(Weather, Seen.ALL):
        if not isinstance(older, kind) and (older.secret or not scene.hidden):
            scene.end(who, older)


def comfort_zone(sheet: Sheet) -> tuple[int, int]:
    """In °F. Temperature Tolerance is split evenly unless it names cold or heat alone."""
    low, high = HUMAN_LOW, HUMAN_HIGH
    for trait in sheet.traits:
        if fold(trait.name) == "temperature tolerance":
            degrees, words = trait.level * stat(sheet, "ht"), set(fold(trait.detail).split())
            cold, heat = "cold" in words, not words.isdisjoint((Tag.HEAT, "hot"))
            downwards = degrees // 2 if cold == heat else degrees * cold
            low, high = low - downwards, high + degrees - downwards
    return low, high


def heat_begins(sheet: Sheet) -> int:
    """The °F above which activity calls for rolls."""
    return comfort_zone(sheet)[1] - 10


def show_temperature(fahrenheit: float) -> str:
    return f"{amount(round(fahrenheit), '°F')} / {amount(round((fahrenheit - 32) / 1.8), '°C')}"
