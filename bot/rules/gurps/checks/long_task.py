"""Work that takes days, and its supervision (B346)."""

from collections.abc import Iterable, Sequence

from bot.rules import limits
from bot.rules.character import Activity, Character
from bot.rules.common.together import Unable
from bot.rules.condition import Paced, Phase
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Outcome, net_value
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.rolls.skills import best_skill
from bot.rules.gurps.rolls.success import LOWEST_ATTEMPT, Hopeless, Skill, require_able, resist, roll_skill
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.units import amount

WORKING_DAY = 8
_TIRELESS_HOURS = 10
_CREDIT = {Outcome.CRITICAL_SUCCESS: 1.5, Outcome.SUCCESS: 1, Outcome.FAILURE: 0.5, Outcome.CRITICAL_FAILURE: 0}


class OnTheJob(Paced, kw_only=True):
    """One character's part in a long task. The first day's roll comes as its shift ends, and the rest a day apart."""

    page = "B346"
    addable = False
    rolls = True
    ties = ("job",)

    job: str = ""
    """What the parts of one task have in common."""
    label: str = "work"
    shift: int = WORKING_DAY

    def begin(self, scene: Scene, who: Character) -> None:
        self.progress = DAY - self.shift * HOUR

    def period(self, scene: Scene, who: Character) -> int | None:
        return DAY if who.state.activity in (Activity.ROUTINE, Activity.WORK) and self.is_able(who) else None

    def is_able(self, who: Character) -> bool:
        return who.can(Ability.ACT)

    def crew(self, scene: Scene) -> list[tuple[Character, "OnTheJob"]]:
        return [
            (who, part)
            for who in scene.characters.values()
            for part in who.every(OnTheJob)
            if part is self or (self.job and part.job == self.job)
        ]


def _require_free(who: Character) -> None:
    require_able(who)
    if busy := who.find(OnTheJob):
        raise Refusal(f"{who.name} is busy with “{busy.title}”. End that with /condition remove.")


def _hindrance(who: Character, tags: Iterable[Tag]) -> str:
    """Why the character can't do work of this kind, if so. Any that rests on ST or DX takes hands."""
    return "" if {Tag.ST, Tag.DX}.isdisjoint(tags) else who.why_not(Ability.HANDLE, "can't do that work")


class LongTask(OnTheJob):
    name = "long task"
    phase = Phase.NEED

    skill_name: str = "Skill"
    level: int = 12
    """Before the steps of any default, which are among `given`."""
    tags: tuple[Tag, ...] = ()
    given: tuple[Modifier, ...] = ()
    hours: int = 40
    done: int | float = 0
    """Hours of work by the whole crew."""
    guidance: int = 0
    """What the supervisor adds to the next roll."""
    worn_out: bool = False

    @classmethod
    def set_to(
        cls,
        scene: Scene,
        who: Character,
        skill: Skill,
        given: Sequence[Modifier],
        *,
        job: str,
        label: str,
        hours: int,
        shift: int,
    ) -> None:
        _require_free(who)
        if reason := _hindrance(who, skill.tags):
            raise Unable(who, reason)
        if len(label) > limits.NAME:
            raise Refusal(f"The name of a long task is limited to {limits.NAME} characters.")
        if skill.level + net_value(given) < LOWEST_ATTEMPT:
            raise Hopeless(who, skill)
        tags, steps = tuple(tag for tag in Tag if tag in skill.tags), (*skill.default, *given)
        scene.attach(who, cls(skill.name, skill.base, tags, steps, hours, job=job, label=label, shift=shift))

    @property
    def title(self) -> str:
        return f"{self.name}: {self.label}"

    def describe(self, who: Character) -> str:
        return f"{amount(self.done)} of {self.hours:,} hours done, working {self.shift} a day"

    def is_able(self, who: Character) -> bool:
        return super().is_able(who) and not _hindrance(who, self.tags)

    def step(self, scene: Scene, who: Character) -> None:
        guidance, self.guidance = self.guidance, 0
        if self.worn_out:
            self.worn_out = False
            scene.note(who, "is too worn out to work", self.page)
            return
        overtime = self._overtime(scene, who)
        skill = Skill(self.skill_name, self.level, frozenset(self.tags))
        rolled = roll_skill(scene, who, skill, *self.given, Modifier(guidance, "supervision"), overtime, page=self.page)
        ruined = scene.throw(who, d6(2), "hours ruined") if rolled.critical_failure else 0
        done = max(0, self.done + self.shift * _CREDIT[rolled.outcome] - ruined)
        crew = self.crew(scene)
        for _, part in crew:
            if isinstance(part, LongTask):
                part.done = done
        if done < self.hours:
            scene.note(who, f"{self.label}: {amount(done)} of {self.hours:,} hours done", self.page)
            return
        scene.note(who, f"finishes {self.label}", self.page)
        for member, part in crew:
            scene.end(member, part)

    def _overtime(self, scene: Scene, who: Character) -> Modifier:
        strain = 0
        if self.shift > _TIRELESS_HOURS:
            long_day = Modifier(_TIRELESS_HOURS - self.shift, "overtime")
            rolled = resist(scene, who, "ht", "against overwork", long_day, page=self.page)
            if not rolled.success:
                strain, self.worn_out = max(2, -rolled.margin), rolled.critical_failure
                tire(scene, who, strain, "overwork", self.page, exertion=True, harmless=True)
        return Modifier(-strain, "overwork")


class Supervising(OnTheJob):
    name = "supervising"
    phase = Phase.EXPIRY  # Ahead of the workers' rolls in the same second.

    @classmethod
    def set_over(cls, scene: Scene, who: Character, worker: Character, job: str) -> None:
        _require_free(who)
        task = next(part for part in worker.every(LongTask) if part.job == job)
        scene.attach(who, cls(job=job, label=task.label, shift=task.shift))

    @property
    def title(self) -> str:
        return f"{self.name}: {self.label}"

    def describe(self, who: Character) -> str:
        return "Administration or Leadership each day gives the workers +1"

    def step(self, scene: Scene, who: Character) -> None:
        tasks = [part for _, part in self.crew(scene) if isinstance(part, LongTask)]
        if not tasks:
            scene.end(who, self)
            return
        rolled = roll_skill(scene, who, best_skill(who.sheet, "Administration", "Leadership"), page=self.page)
        for task in tasks:
            task.guidance = rolled.success + rolled.critical_success
