"""What the ground and the weather do to a day's distance (B351)."""

from typing import Literal

from bot.rules.text import choose, fold

Footing = Literal["clear", "rain", "snow", "deep snow", "ice"]

_VERY_BAD = 0.2
_OFF_ROAD = (
    dict.fromkeys(("very bad", "dense forest", "jungle", "mountains", "swamp", "deep snow", "soft sand"), _VERY_BAD)
    | dict.fromkeys(("bad", "broken ground", "forest", "woods", "steep hills"), 0.5)
    | dict.fromkeys(("average", "light forest", "rolling hills"), 1.0)
    | dict.fromkeys(("good", "hard-packed desert", "level plains"), 1.25)
)
# In clear weather and in rain. Under snow or ice any road is average ground.
_ROADS = dict.fromkeys(("dirt road", "gravel road"), (1, _VERY_BAD)) | {
    "paved road": (1, 1),
    "excellent road": (1.25, 1),
}
_WEATHER = {"clear": 1, "rain": 0.5, "snow": 0.5, "deep snow": 0.25, "ice": 0.5}
_ALIASES = {"dunes": "soft sand", "marsh": "swamp", "grassland": "level plains"}

TERRAINS = (*_OFF_ROAD, *_ROADS)
DESERTS = ("hard-packed desert", "soft sand")


def read_terrain(text: str) -> str:
    return _ALIASES.get(fold(text)) or choose(text, TERRAINS, "terrain")


def going(terrain: str, footing: Footing) -> float:
    """The factor on speed."""
    if terrain in _ROADS:
        return _ROADS[terrain][footing == "rain"] if footing in ("clear", "rain") else _WEATHER[footing]
    ground = _OFF_ROAD.get(terrain, 1)
    if (footing, ground) == ("deep snow", _VERY_BAD) or (terrain, footing) == ("deep snow", "snow"):
        return _VERY_BAD
    return ground * _WEATHER[footing]


def show_going(terrain: str, footing: Footing) -> str:
    return terrain if footing == "clear" else f"{terrain}, {footing}"
