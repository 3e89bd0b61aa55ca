"""Staying up late, getting up early and catching up (B426-B427)."""

from typing import ClassVar, Self

from bot.rules.character import Activity, Character, Seen
from bot.rules.condition import Condition, Paced, Phase
from bot.rules.errors import Refusal
from bot.rules.gametime import BEDTIME, DAWN, DAY, HOUR, MINUTE, is_night, show_duration
from bot.rules.gurps.body import sleep_period
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, is_busy, restore, tire
from bot.rules.gurps.passing_traits import has_trait
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import Asleep, fall_asleep
from bot.rules.gurps.wounds.unconsciousness import is_out
from bot.rules.scene import Scene
from bot.rules.tags import RollContext, Tag
from bot.rules.turns import in_fight

MISSED_SLEEP = "missed sleep"


def _is_asleep(who: Character) -> bool:
    return who.state.activity is Activity.SLEEP or who.find(Asleep) is not None or is_out(who)


def _waking_day(who: Character, slept: int | None = None) -> int:
    """Each hour of sleep missed takes two off the next day."""
    needed = sleep_period(who)
    return max(0, DAY - needed - 2 * max(0, needed - (needed if slept is None else slept)))


class Sleepless(Condition):
    """The character no longer sleeps at night unless told to. A whole sleep period ends it."""

    name = "missing sleep"
    aliases: ClassVar[tuple[str, ...]] = (MISSED_SLEEP, "sleepless", "staying up late")
    page = "B427"
    phase = Phase.NEED

    paused: int | None = None
    """While asleep, the waking seconds left before the next loss."""
    late: bool = False
    """The waking day is over."""

    def spares(self, scene: Scene, who: Character) -> str:
        return "needs no sleep" if who.sheet.trait("doesnt sleep") else ""

    def describe(self, who: Character) -> str:
        quarter = show_duration(_waking_day(who) // 4)
        return f"1 FP {'' if self.late else 'past the waking day, then '}every {quarter}, until a full sleep"

    def begin(self, scene: Scene, who: Character) -> None:
        for other in who.every(Sleepless, Seen.ALL):
            if other is not self and other.secret == self.secret:
                scene.end(who, other)
        # Reaching the end of the day is free; staying up a second longer is not.
        self.due = scene.now + self.day_left(scene, who) + 1
        scene.ensure(who, SleepTally)

    def day_left(self, scene: Scene, who: Character) -> int:
        return max(0, _waking_day(who) - (scene.now - DAWN) % DAY)

    def settle(self, scene: Scene, who: Character) -> None:
        if _is_asleep(who):
            if self.due is not None and not self.waiting:
                self.paused, self.due = self.due - scene.now, None
        elif self.paused is not None:
            self.due, self.paused = scene.now + self.paused, None

    def rise(self, scene: Scene, who: Character, slept: int) -> None:
        """A short sleep ended a second ago. It begins a short day, unless more was left of the old one."""
        if self.due is not None and (due := scene.now + _waking_day(who, slept)) > self.due:
            self.due, self.late = due, False

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due, self.late = scene.now + _waking_day(who) // 4 - (not self.late), True
        if not has_trait(who, "doesnt sleep"):
            tire(scene, who, 1, MISSED_SLEEP, self.page, held_by=MISSED_SLEEP)


def is_abed(scene: Scene, who: Character) -> bool:
    """Whether it is night, and the character is sleeping through it as usual."""
    return is_night(scene.now) and not is_busy(who) and not who.find(Sleepless, Seen.ALL)


class UpEarly(Sleepless):
    """The character has just got up, after too little sleep."""

    name = "up early"
    aliases = ("getting up early",)

    slept: int = 6 * HOUR

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        if lasting is not None and lasting >= sleep_period(who):
            raise Refusal(f"That is a full sleep for {who.name}. Give the time slept as the duration, such as 3h.")
        return cls(slept=sleep_period(who) - 2 * HOUR if lasting is None else lasting)

    def describe(self, who: Character) -> str:
        return f"slept {show_duration(self.slept)}; {super().describe(who)}"

    def day_left(self, scene: Scene, who: Character) -> int:
        return _waking_day(who, self.slept)


class SleepTally(Condition):
    """Counts unbroken sleep: a whole period restores 1 FP, and so does each further hour."""

    name = "sleep"
    phase = Phase.DISEASE
    shown = False

    slept: int = 0
    since: int | None = None
    """When the present stretch began, in seconds from `started`."""

    def settle(self, scene: Scene, who: Character) -> None:
        sleepless = who.find(Sleepless, Seen.ALL)
        if not sleepless and MISSED_SLEEP not in who.state.held:
            scene.end(who, self)
            return
        if Drooping.holds(who):
            scene.ensure(who, Drooping)
        asleep, elapsed = _is_asleep(who), scene.now - self.started
        if asleep and self.since is None:
            short = sleep_period(who) - self.slept
            self.since, self.due = elapsed, scene.now + (short if short > 0 else HOUR - -short % HOUR)
        elif not asleep and self.since is not None:
            # The run is broken only once a second passes awake, so that two advances can make one night.
            self.slept, self.since, self.due = self.slept + elapsed - self.since, None, scene.now + 1
        elif not asleep and not self.slept:
            morning = scene.now + (BEDTIME - scene.now) % DAY + (DAWN - BEDTIME) % DAY
            self.due = None if sleepless and not sleepless.secret else self.due or morning

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.stir(who)
        if self.since is not None:
            self.due = scene.now + HOUR
            restore(scene, who, 1, "sleep", "B427", held_by=MISSED_SLEEP)
            for sleepless in who.every(Sleepless, Seen.ALL):
                scene.end(who, sleepless)
        elif self.slept:
            for sleepless in who.every(Sleepless, Seen.ALL):
                sleepless.rise(scene, who, self.slept)
            self.slept = 0
        elif not is_busy(who) and not who.find(Sleepless, Seen.ALL):
            restore(scene, who, 1, "a night's sleep", "B427", held_by=MISSED_SLEEP)


class Drooping(Paced):
    name = "sleep-deprived"
    page = "B427"
    phase = Phase.RECOVERY
    penalties = {Tag.DX: -2, Tag.IQ: -2, Tag.SELF_CONTROL: -2}
    addable = False
    rolls = True

    fighting_it: bool = False

    @staticmethod
    def holds(who: Character) -> bool:
        return 2 * who.state.held.get(MISSED_SLEEP, 0) >= max(1, stat(who.sheet, "fp"))

    def describe(self, who: Character) -> str:
        return "Will to stay awake" + ("; DX, IQ and self-control −2" if self.fighting_it else "")

    def modifier(self, who: Character, roll: RollContext) -> int:
        return super().modifier(who, roll) if self.fighting_it else 0

    def period(self, scene: Scene, who: Character) -> int | None:
        if _is_asleep(who):
            return None
        full = stat(who.sheet, "fp")
        dire = 3 * (full - who.state.held[MISSED_SLEEP]) < full
        if is_busy(who) or in_fight(scene, who):
            return 2 * HOUR if dire else None
        return 30 * MINUTE if dire else 2 * HOUR

    def settle(self, scene: Scene, who: Character) -> None:
        if self.holds(who):
            super().settle(scene, who)
        else:
            scene.end(who, self)

    def relieve(self, scene: Scene, who: Character) -> None:
        raise Refusal("Only sleep ends that: /activity doing: sleep.")

    def step(self, scene: Scene, who: Character) -> None:
        if is_abed(scene, who):
            return
        self.fighting_it = resist(scene, who, "will", "to stay awake", page=self.page).success
        if not self.fighting_it:
            fall_asleep(scene, who)
            if who.find(Sleepless, Seen.ALL):
                scene.turning_point(who, "fell asleep")
