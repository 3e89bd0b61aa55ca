"""The illnesses that radiation brings on, and how each runs its course (B436)."""

from collections.abc import Set
from typing import ClassVar, TypeVar

from bot.rules.character import Character, Seen
from bot.rules.common.death import kill
from bot.rules.condition import Phase
from bot.rules.dice import d6
from bot.rules.events import Modifier, Outcome, SuccessRolled
from bot.rules.gametime import DAY, HOUR, MONTH, WEEK, YEAR
from bot.rules.gurps.afflictions.affliction import afflict, impose, lift
from bot.rules.gurps.afflictions.nausea import Nauseated
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, restore, tire
from bot.rules.gurps.hazards.exposure import show_symptom
from bot.rules.gurps.passing_traits import LOW_PAIN_THRESHOLD, Altering
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag

PAGE = "B436"
_CAUSE = "radiation"

H = TypeVar("H", bound="RadiationHarm")


def roll_against_dose(scene: Scene, who: Character, reason: str, penalty: int) -> SuccessRolled:
    return resist(scene, who, "ht", reason, Modifier(penalty, "accumulated dose"), against=(Tag.RADIATION,), page=PAGE)


class RadiationHarm(Altering, kw_only=True):
    page = PAGE
    phase = Phase.DISEASE
    addable = False
    gm_only = True
    # Without this, an open one would take the place of a secret one.
    stacks = True

    penalty: int = 0
    """The table's modifier for the dose that caused it."""
    struck: bool = False
    """The delay is over."""

    def granted(self, who: Character) -> Set[str]:
        return self.grants if self.struck else frozenset()

    def delay(self, scene: Scene, who: Character) -> int | None:
        return stat(who.sheet, "ht") * HOUR

    def begin(self, scene: Scene, who: Character) -> None:
        if (delay := self.delay(scene, who)) is not None:
            self.due = scene.now + delay


class Sterile(RadiationHarm):
    name = "sterile"

    months: int = 0
    """How long it lasts, or 0 for good."""

    def delay(self, scene: Scene, who: Character) -> int | None:
        return self.months * MONTH or None


class TerminallyIll(RadiationHarm):
    name = "terminally ill"

    def describe(self, who: Character) -> str:
        return "fatal after a year"

    def delay(self, scene: Scene, who: Character) -> int:
        return YEAR

    def perilous(self, scene: Scene, who: Character) -> bool:
        return True

    def fall_due(self, scene: Scene, who: Character) -> None:
        kill(scene, who)


class RadiationBurns(RadiationHarm):
    """Result A."""

    name = "radiation burns"
    grants = frozenset({LOW_PAIN_THRESHOLD})

    def describe(self, who: Character) -> str:
        return "Low Pain Threshold" if self.struck else "after HT hours, 1d injury and a week of Low Pain Threshold"

    def perilous(self, scene: Scene, who: Character) -> bool:
        return not self.struck and could_kill(who, 6)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.struck:
            scene.end(who, self)
            return
        self.struck, self.easing, self.due = True, True, scene.now + WEEK
        show_symptom(scene, who, self, "has raw, tender skin")
        injure(scene, who, scene.throw(who, d6(1), "injury"), self.name, PAGE)
        if not who.state.dead:
            force(scene, who, AftermathRoll(self.penalty))


class AftermathRoll(ForcedRoll):
    name = "against lasting harm from the dose"
    page = PAGE

    penalty: int = 0

    def roll(self, scene: Scene, who: Character) -> None:
        for reason, outcome in (("against sterility", Sterile), ("against terminal illness", TerminallyIll)):
            if roll_against_dose(scene, who, reason, self.penalty).critical_failure:
                suffer_once(scene, who, outcome())


class Draining(RadiationHarm, kw_only=True):
    """It lowers DX, IQ and FP."""

    lost: dict[str, int] = {}

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return self.struck

    def _losses(self) -> str:
        return ", ".join(f"{key.upper()} −{points}" for key, points in self.lost.items() if points)

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -max(self.lost.get("dx", 0) * (Tag.DX in roll.tags), self.lost.get("iq", 0) * (Tag.IQ in roll.tags))

    def strike(self, scene: Scene, who: Character) -> None:
        self.struck = True
        for key in ("dx", "iq", "fp"):
            self._lose(scene, who, key, scene.throw(who, d6(1), key.upper()))
        show_symptom(scene, who, self, "is weak and dazed, and bleeds easily", self._losses())

    def drain(self, scene: Scene, who: Character, points: int) -> None:
        """Negative points are regained."""
        for key in self.lost:
            self._lose(scene, who, key, max(points, -self.lost[key]))

    def _lose(self, scene: Scene, who: Character, key: str, points: int) -> None:
        self.lost[key] = self.lost.get(key, 0) + points
        if key == "fp" and points > 0:
            tire(scene, who, points, self.name, PAGE, held_by=_CAUSE, exact=True)
        elif key == "fp":
            restore(scene, who, -points, "recovery", PAGE, held_by=_CAUSE)

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Nauseated, self.name)
        if not who.find(Draining, Seen.ALL):
            restore(scene, who, who.state.held.get(_CAUSE, 0), "recovery", PAGE, held_by=_CAUSE)


class Hematopoietic(Draining):
    """Result B."""

    name = "hematopoietic syndrome"
    grants = frozenset({"hemophilia"})
    _REGAINED: ClassVar[tuple[int, ...]] = (-1, 0, 1, 2)

    def describe(self, who: Character) -> str:
        if self.struck:
            return f"{self._losses()}, Hemophilia; HT daily to recover"
        return "after HT hours, nausea, Hemophilia and 1d each off DX, IQ and FP"

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1 if self.struck else 6)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY
        if not self.struck:
            self.strike(scene, who)
            afflict(scene, who, Nauseated, max(1, 40 - stat(who.sheet, "ht")) * HOUR)
            return
        rolled = roll_against_dose(scene, who, "to recover from radiation", self.penalty)
        self.drain(scene, who, -self._REGAINED[rolled.outcome])
        if rolled.critical_failure:
            afflict(scene, who, Nauseated, DAY)
        if not any(self.lost.values()):
            scene.end(who, self)


class Gastrointestinal(RadiationHarm):
    """Result C, or D if it is `fatal`."""

    name = "gastrointestinal syndrome"
    rolls = True

    fatal: bool = False

    def describe(self, who: Character) -> str:
        course = "HT daily, losing HP until " + ("death" if self.fatal else "a critical success")
        return course if self.struck else f"after 1d/2 {'days' if self.fatal else 'weeks'}, {course}"

    def delay(self, scene: Scene, who: Character) -> int:
        halves = scene.throw(who, d6(1), "half-days" if self.fatal else "half-weeks")
        return halves * (DAY if self.fatal else WEEK) // 2

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -3 if self.struck and roll.has(Tag.DISEASE, Tag.INFECTION) else 0

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return self.struck and self.fatal and what == Ability.HEAL

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, 6)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY
        if not self.struck:
            self.struck = True
            show_symptom(scene, who, self, "is losing hair")
            impose(scene, who, Nauseated, self.name)
        rolled = roll_against_dose(scene, who, "against wasting", self.penalty)
        if not rolled.critical_success:
            injury = scene.throw(who, d6(1), "injury") if rolled.critical_failure else 1 if rolled.success else 2
            injure(scene, who, injury, self.name, PAGE)
        elif not self.fatal:
            scene.end(who, self)

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Nauseated, self.name)


class Cerebrovascular(Draining):
    """Result E."""

    name = "cerebrovascular syndrome"
    grants = frozenset({"hemophilia", LOW_PAIN_THRESHOLD})

    def describe(self, who: Character) -> str:
        return f"{self._losses()}; HT hourly until death" if self.struck else "after 1 h, a decline that ends in death"

    def delay(self, scene: Scene, who: Character) -> int:
        return HOUR

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -3 if self.struck and roll.has(Tag.DISEASE, Tag.INFECTION) else super().modifier(who, roll)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.struck or could_kill(who, 6 + max(0, 6 - max(0, who.state.pools["fp"])))

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR
        if not self.struck:
            self.strike(scene, who)
            injure(scene, who, scene.throw(who, d6(1), "injury"), self.name, PAGE)
            impose(scene, who, Nauseated, self.name)
            return
        rolled = roll_against_dose(scene, who, "against decline", self.penalty)
        if rolled.critical_failure:
            kill(scene, who)
        elif points := Outcome.CRITICAL_SUCCESS - rolled.outcome:
            self.drain(scene, who, points)
            injure(scene, who, points, self.name, PAGE)


def suffer_once(scene: Scene, who: Character, harm: H) -> H | None:
    """Start a harm, or return the one of its kind that is already running."""
    running = who.find(type(harm), scene.as_hidden, exactly=True)
    if running is None:
        scene.attach(who, harm)
    return running
