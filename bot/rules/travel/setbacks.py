"""What can go wrong on a day of a journey."""

from enum import StrEnum, auto


class Setback(StrEnum):
    HEAT = auto()
    COLD = auto()
    FATIGUE = auto()
    WAITING = auto()
    FOOD = auto()
    WATER = auto()
    SLEEP = auto()
    SHELTER = auto()


AFTER_DAYS = {
    Setback.HEAT: "cut short by the heat",
    Setback.COLD: "cut short by the cold",
    Setback.FATIGUE: "cut short by fatigue",
    Setback.WAITING: "held up by someone who could not go on",
    Setback.FOOD: "short of food",
    Setback.WATER: "short of water",
    Setback.SLEEP: "short of sleep",
    Setback.SHELTER: "with no shelter for the night",
}
HALTS = {
    Setback.HEAT: "halted by the heat",
    Setback.COLD: "halted to get warm",
    Setback.FATIGUE: "halted to rest",
}
