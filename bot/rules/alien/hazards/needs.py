"""Starving, dehydrated and freezing (pp. 106-107)."""

from collections.abc import Iterable

from bot.rules.alien.hazards.exposure import Expose
from bot.rules.alien.health import Harm, hurt, is_broken
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stats import INTERVAL_NAMES, SHIFT, TURN
from bot.rules.alien.stress import change_stress
from bot.rules.alien.trial import Trial, death_roll, stamina_roll
from bot.rules.character import Character
from bot.rules.condition import Phase
from bot.rules.gametime import DAY
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import fold
from bot.rules.travel.surroundings import refuse_if_renewed, step_indoors
from bot.rules.units import amount, temperature

_AS_COLD_AS_SPACE, _WARMEST_COLD = -100, 10


class Privation(Trial):
    """It wears a character down a point at a time, and kills the Broken by Death Rolls."""

    page = "p. 106"
    phase = Phase.NEED
    blocked = frozenset({Ability.HEAL, Ability.CALM})

    def interval(self) -> int:
        raise NotImplementedError

    def describe(self, who: Character) -> str:
        harm = "wearing off" if self.easing else f"{self.threat(who)} each {INTERVAL_NAMES[self.interval()]}"
        return f"{harm}; no healing or stress relief"

    def threat(self, who: Character) -> str:
        return "a Death Roll" if is_broken(who) else "Stamina"

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.interval()

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        return death_roll(scene, who) if is_broken(who) else stamina_roll(scene, who, self.name, self.page)

    def fail(self, scene: Scene, who: Character, pool: DicePool | None) -> None:
        # The stress of the damage is the same point as the stress of the hardship (p. 108).
        if not hurt(scene, who, 1, Harm.BODILY, self.name, self.page):
            change_stress(scene, who, 1, self.name)


class Lack(Privation):
    def relieve(self, scene: Scene, who: Character) -> None:
        """The harm stops at once and the blocks lift a Shift later. Removing it again ends it."""
        if self.easing:
            scene.end(who, self)
            return
        self.easing, self.waiting, self.held, self.due = True, False, None, scene.now + SHIFT
        scene.note(who, f"is {self.name} for one more Shift: no more harm, but no healing or stress relief", self.page)


class Starving(Lack):
    name = "starving"
    aliases = ("hunger", "starvation")

    def interval(self) -> int:
        return DAY


class Dehydrated(Lack):
    name = "dehydrated"
    aliases = ("thirst", "dehydration")

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        """Its only roll is the Death Roll, which is perilous and so waits anyway."""
        return False

    def interval(self) -> int:
        return SHIFT

    def threat(self, who: Character) -> str:
        return "a Death Roll" if is_broken(who) else "1 damage"

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        if is_broken(who):
            return death_roll(scene, who)
        self.fail(scene, who, None)
        return None


class Freezing(Privation):
    name = "freezing"
    aliases = ("cold",)
    page = "p. 107"
    phase = Phase.HAZARD

    every: int = SHIFT
    ambient: bool = False

    def interval(self) -> int:
        return self.every

    def describe(self, who: Character) -> str:
        return super().describe(who) + ("; from the weather" if self.ambient else "")

    def change_interval(self, scene: Scene, every: int) -> None:
        self.every, self.due = every, min(self.due or scene.now, scene.now + every)

    def relieve(self, scene: Scene, who: Character) -> None:
        if self.ambient:
            refuse_if_renewed(scene, who, self)
        super().relieve(scene, who)


def cold_interval(celsius: float) -> int | None:
    """How often a temperature calls for a roll, if at all."""
    if celsius > _WARMEST_COLD:
        return None
    return DAY if celsius > 0 else SHIFT if celsius > _AS_COLD_AS_SPACE else TURN


class Cold(Expose):
    command = "hazard cold"

    temperature: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return ("5 °C", "-10 °C", "space")

    def apply(self, scene: Scene, who: Character) -> None:
        words = fold(self.temperature)
        if "space" in words.split() or words in ("deep", "deep cold", "vacuum"):
            every, cold = TURN, "the cold of space"
        elif words in ("above freezing", "above zero"):
            every, cold = DAY, "cold above freezing"
        elif words in ("sub zero", "subzero", "below zero", "below freezing", "freezing"):
            every, cold = SHIFT, "cold below freezing"
        else:
            degrees = temperature(self.temperature, "c")
            if (interval := cold_interval(degrees)) is None:
                self._warm(scene, who, degrees)
                return
            every, cold = interval, amount(degrees, "°C")
        scene.note(who, f"is exposed to {cold}")
        if (older := self.expose(scene, who, Freezing(every=every))) is not None:
            older.change_interval(scene, every)
            older.ambient = False
            scene.note(who, "is still freezing", older.page, older.describe(who))

    def _warm(self, scene: Scene, who: Character, degrees: float) -> None:
        detail = f"rolls start at {amount(_WARMEST_COLD, '°C')}"
        scene.note(who, f"is warm enough at {amount(degrees, '°C')}", Freezing.page, detail)
        for freezing in who.every(Freezing, scene.as_hidden):
            scene.end(who, freezing)
        step_indoors(scene, who)
