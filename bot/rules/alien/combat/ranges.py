"""How far apart fighters are. There is no map, so this is what has been said or done between each pair."""

from bot.rules.alien.stats import TURN
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.scene import Scene
from bot.rules.turns import FightBegan, FightEnded, in_fight


class Passing(Condition):
    """It lasts until the fight is over or, outside one, for a Turn."""

    phase = Phase.EXPIRY
    addable = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or (None if in_fight(scene, who) else scene.now + TURN)

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, FightBegan):
            self.due = None
        elif isinstance(signal, FightEnded):
            forget(scene, who, self)
            scene.stir_everyone()


class Placed(Passing):
    name = "ranges"
    shown = False
    ties = ("bands",)

    bands: dict[int, Band] = {}

    def settle(self, scene: Scene, who: Character) -> None:
        self.bands = {other.id: band for other, band in known_ranges(scene, who).items()}


def _bands(who: Character) -> dict[int, Band]:
    placed = who.find(Placed)
    return placed.bands if placed else {}


def known_ranges(scene: Scene, who: Character) -> dict[Character, Band]:
    found = {}
    for number, band in _bands(who).items():
        if (other := scene.characters.get(number)) and other.is_present and who.id in _bands(other):
            found[other] = band
    return found


def known_range(who: Character, other: Character) -> Band | None:
    band = _bands(who).get(other.id)
    return band if band and who.id in _bands(other) else None


def range_between(who: Character, other: Character) -> Band:
    """Two of whom nothing has been said are in the same zone."""
    return known_range(who, other) or Band.SHORT


def set_range(scene: Scene, who: Character, other: Character, band: Band) -> None:
    for one, far in ((who, other), (other, who)):
        placed = scene.ensure(one, Placed)
        placed.bands = placed.bands | {far.id: band}
        scene.stir(one)


def engaged_with(scene: Scene, who: Character) -> list[Character]:
    if not is_engaged(who):
        return []
    return [other for other, band in known_ranges(scene, who).items() if band is Band.ENGAGED]


def is_engaged(who: Character) -> bool:
    placed = who.find(Placed)
    return placed is not None and Band.ENGAGED in placed.bands.values()


def disengage(scene: Scene, who: Character) -> None:
    for other in engaged_with(scene, who):
        set_range(scene, who, other, Band.SHORT)


def shifted(band: Band, steps: int) -> Band:
    return Band(max(Band.ENGAGED, min(band + steps, Band.EXTREME)))


def named_range(band: Band) -> str:
    return f"{band.name.title()} range"
