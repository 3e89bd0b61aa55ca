"""Suffocation and drowning (B436, B354)."""

from typing import ClassVar

from bot.rules.character import Character, Seen
from bot.rules.common.death import kill
from bot.rules.condition import Condition, Paced
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE
from bot.rules.gurps.afflictions.thresholds import Collapsed
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, release, tire
from bot.rules.gurps.hazards.exposure import is_nimble
from bot.rules.gurps.rolls.skills import best_skill
from bot.rules.gurps.rolls.success import resist, roll_skill
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.lasting_loss import lower_for_good
from bot.rules.gurps.wounds.mortality import Resuscitated
from bot.rules.gurps.wounds.unconsciousness import is_out, knock_out
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag

_CAUSE = "lack of air"
_BRAIN_DAMAGE = 2 * MINUTE
_DEATH = 4 * MINUTE
_STRUGGLE = 5
_BUOYANCY = {"overweight": 1, "fat": 3, "very fat": 5}
_OUTLOOK = "past 0 FP each costs 1 HP too, which can kill well before the limit of 4 min"


def breathes(who: Character) -> bool:
    return who.sheet.trait("doesnt breathe") is None


def buoyancy(who: Character) -> list[Modifier]:
    return [Modifier(bonus, trait.name) for name, bonus in _BUOYANCY.items() if (trait := who.sheet.trait(name))]


class Airless(Paced, kw_only=True):
    """A hazard that may leave nothing to breathe."""

    def smothers(self, who: Character) -> bool:
        raise NotImplementedError


def _airless(who: Character) -> bool:
    return any(hazard.smothers(who) for hazard in who.every(Airless, Seen.ALL))


class HoldingBreath(Condition):
    name = "holding breath"
    page = "B351"
    addable = False

    seconds: int = 40

    def describe(self, who: Character) -> str:
        return "suffocates when it runs out; remove this on breathing again"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.seconds

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        if not who.every(Suffocating, scene.in_view):
            scene.attach(who, Suffocating())
        scene.turning_point(who, "out of breath")


def breath_left(scene: Scene, who: Character) -> int:
    """Seconds for which a held breath keeps out the air around."""
    held = who.find(HoldingBreath)
    return max(0, held.due - scene.now) if held and held.due else 0


class BlackoutRoll(ForcedRoll):
    name = "to stay conscious"
    page = "B436"

    def roll(self, scene: Scene, who: Character) -> None:
        if not is_out(who) and not resist(scene, who, "will", self.name, page=self.page).success:
            scene.ensure(who, Collapsed).senseless = True
            knock_out(scene, who, 0)


def _risk_blackout(scene: Scene, who: Character) -> None:
    if who.state.pools["fp"] <= 0 and not (who.state.dead or is_out(who)):
        force(scene, who, BlackoutRoll())


class BrainDamageRoll(ForcedRoll):
    name = "against brain damage"
    page = "B436"

    def roll(self, scene: Scene, who: Character) -> None:
        if not resist(scene, who, "ht", self.name, page=self.page).success:
            lower_for_good(scene, who, "iq", 1, "brain damage", self.page)


class Suffocating(Condition):
    name = "suffocating"
    aliases: ClassVar[tuple[str, ...]] = ("suffocation",)
    page = "B436"

    breath: int = 0
    """Seconds of air that were still in the lungs."""
    caused: bool = False
    """It ends with the `Airless` hazard that brought it."""

    def describe(self, who: Character) -> str:
        delay = f"after {self.breath} s, " if self.breath else ""
        return f"{delay}1 FP a second; {_OUTLOOK}"

    def _without_air(self, scene: Scene) -> int:
        return scene.now - self.started - self.breath

    def spares(self, scene: Scene, who: Character) -> str:
        return "" if breathes(who) else "needs no air"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.breath + 1

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.BREATHE and self.felt

    def notice(self, scene: Scene, who: Character, signal: Resuscitated) -> None:
        scene.end(who, self)

    def settle(self, scene: Scene, who: Character) -> None:
        if self.caused and not _airless(who):
            scene.end(who, self)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self._without_air(scene) >= _DEATH or could_kill_by_fatigue(who, 1)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + 1
        if self._without_air(scene) >= _DEATH:
            kill(scene, who)
        else:
            self.choke(scene, who)

    def choke(self, scene: Scene, who: Character) -> None:
        # Two ways of having no air are no worse than one.
        if who.find(Suffocating, Seen.ALL) is self:
            tire(scene, who, 1, _CAUSE, self.page, held_by=_CAUSE)
            _risk_blackout(scene, who)

    def ended(self, scene: Scene, who: Character) -> None:
        if who.find(Suffocating, Seen.ALL):
            return
        release(scene, who, _CAUSE)
        if self._without_air(scene) > _BRAIN_DAMAGE and not who.state.dead:
            force(scene, who, BrainDamageRoll())


class Drowning(Suffocating):
    name = "drowning"
    aliases = ()

    given: tuple[Modifier, ...] = ()
    """What applied to the Swimming roll that failed, and goes on applying."""

    def describe(self, who: Character) -> str:
        return f"Swimming every 5 s to surface, or 1 FP; {_OUTLOOK}"

    def begin(self, scene: Scene, who: Character) -> None:
        super().begin(scene, who)
        tire(scene, who, 1, "inhaled water", self.page, held_by=_CAUSE)

    def choke(self, scene: Scene, who: Character) -> None:
        if not is_nimble(who):
            super().choke(scene, who)
        elif (scene.now - self.started) % _STRUGGLE:
            _risk_blackout(scene, who)
        else:
            force(scene, who, SurfacingRoll(self.dose))


class SurfacingRoll(ForcedRoll):
    name = "to surface"
    page = "B354"

    drowning: int = 0
    """Which dose of `Drowning` it would end."""

    def roll(self, scene: Scene, who: Character) -> None:
        under = next((each for each in who.every(Drowning, Seen.ALL) if each.dose == self.drowning), None)
        if under is None:
            return
        if roll_skill(scene, who, best_skill(who.sheet, "Swimming"), *under.given, *buoyancy(who), page="B354").success:
            scene.end(who, under)
        else:
            tire(scene, who, 1, "inhaled water", under.page, held_by=_CAUSE)
            _risk_blackout(scene, who)


def smother(scene: Scene, who: Character, hazard: Airless, breath: int | None = None) -> None:
    """Start suffocating if the hazard leaves no air. Removing the suffocation alone is getting an air supply."""
    if hazard.smothers(who) and breathes(who) and not who.every(Suffocating, scene.in_view):
        scene.attach(who, Suffocating(breath=breath_left(scene, who) if breath is None else breath, caused=True))


class Suffocate(Procedure):
    command = "hazard suffocation"

    def apply(self, scene: Scene, who: Character) -> None:
        _deny_air(scene, who, Suffocating)


class Drown(Procedure):
    command = "hazard drowning"

    def apply(self, scene: Scene, who: Character) -> None:
        _deny_air(scene, who, Drowning)


def _deny_air(scene: Scene, who: Character, kind: type[Suffocating]) -> None:
    if who.find(kind, scene.as_hidden, exactly=True):
        scene.note(who, f"is already {kind.name}", kind.page)
    else:
        scene.attach(who, kind(breath=breath_left(scene, who) if kind is Suffocating else 0))
