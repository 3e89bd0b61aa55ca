"""Too little water (B426)."""

from typing import ClassVar, Literal

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, restore, tire
from bot.rules.gurps.needs.starvation import DayOfRest, Want
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity
from bot.rules.travel.surroundings import surroundings_of
from bot.rules.units import amount, measure, unit_table

Climate = Literal["temperate", "hot", "desert"]

_CAUSE = "dehydration"
QUARTS_A_DAY = {"temperate": 2, "hot": 3, "desert": 5}
_HOT_DAY, _DESERT_DAY = 80, 100
_QUARTS = unit_table({"q qt quart": 1, "pt pint": 0.5, "gal gallon": 4, "l litre liter": 1.0567, "ml": 0.0010567})


class Dehydrated(Want):
    name = "dehydrated"
    aliases: ClassVar[tuple[str, ...]] = ("dehydration", "thirsty")
    severe: ClassVar[bool] = False

    losses: int = 0

    def describe(self, who: Character) -> str:
        return "1 FP every 8 h" + (", and 1 FP and 1 HP a day" if self.severe else " on short rations")

    def begin(self, scene: Scene, who: Character) -> None:
        super().begin(scene, who)
        for other in who.every(Dehydrated, Seen.ALL):
            if other is not self and other.secret == self.secret:
                self.due, self.losses = other.due, other.losses
                scene.end(who, other)

    def _next_loss(self, who: Character) -> tuple[int, int]:
        """In FP and HP."""
        daily = int(self.severe and self.losses % 3 == 2)
        return 1 + daily + who.adjustment(Quantity.DEHYDRATION_COST), daily

    def perilous(self, scene: Scene, who: Character) -> bool:
        fp, hp = self._next_loss(who)
        return could_kill(who, hp) or could_kill_by_fatigue(who, fp + hp)

    def fall_due(self, scene: Scene, who: Character) -> None:
        fp, hp = self._next_loss(who)
        self.losses += 1
        super().begin(scene, who)
        tire(scene, who, fp, _CAUSE, self.page, held_by=_CAUSE)
        injure(scene, who, hp, _CAUSE, self.page)


class Parched(Dehydrated):
    """On less than a quart a day."""

    name = "without water"
    aliases = ("no water",)
    severe = True


class Rehydrating(DayOfRest):
    name = "recovery from thirst"
    cause = _CAUSE

    def is_supplied(self, who: Character) -> bool:
        return not who.every(Dehydrated, Seen.FELT)

    def step(self, scene: Scene, who: Character) -> None:
        restore(scene, who, who.state.held[_CAUSE], "a day of rest and water", "B426", held_by=_CAUSE)


class InClimate(Condition):
    """The climate that was last given for a water ration, which holds until another is."""

    name = "climate"
    shown = False

    climate: Climate = "desert"


def climate_of(scene: Scene, who: Character, *, in_desert: bool = False) -> Climate:
    """As it was last given, or else as the weather and the land make it. It is at least hot on a hot day."""
    given, around = who.find(InClimate), surroundings_of(scene, who)
    day = around.weather.day if around else None
    if given:
        climate = given.climate
    elif day is None:
        climate = "desert" if in_desert else "temperate"
    elif day <= _HOT_DAY:
        climate = "temperate"
    else:
        climate = "desert" if in_desert or day >= _DESERT_DAY else "hot"
    return "hot" if climate == "temperate" and who.adjustment(Quantity.SWELTERING) else climate


def set_ration(scene: Scene, who: Character, quarts: float, climate: Climate) -> None:
    """Start, change or end dehydration for so many quarts a day."""
    need = QUARTS_A_DAY[climate]
    terms = f"{amount(quarts, 'qt')} a day, of the {need} qt needed in a {climate} climate"
    scene.note(who, f"has {'enough' if quarts >= need else 'too little'} water: {terms}", "B426")
    kind = Parched if quarts < 1 else Dehydrated
    if quarts >= need:
        for thirst in who.every(Dehydrated, Seen.ALL):
            scene.end(who, thirst)
    elif not who.find(kind, exactly=True):
        scene.attach(who, kind())


class RationWater(Procedure):
    command = "treat water"
    elsewhere = "condition remove"

    daily: str
    climate: Climate | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        if self.climate:
            scene.attach(who, InClimate(self.climate))
        set_ration(
            scene, who, measure(self.daily, _QUARTS, "qt", "water ration"), self.climate or climate_of(scene, who)
        )
