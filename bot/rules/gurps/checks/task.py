"""/task: a roll with equipment, difficulty and time spent (B345-B346)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from bot.rules.character import Character
from bot.rules.common.together import each_able
from bot.rules.dice import bounded
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Heading, Modifier
from bot.rules.gurps.checks.long_task import WORKING_DAY, LongTask, Supervising
from bot.rules.gurps.checks.roll import roll_chosen
from bot.rules.gurps.rolls.catalogue import CATALOGUE, family
from bot.rules.gurps.rolls.phrases import read_skill
from bot.rules.gurps.rolls.skills import suggestions
from bot.rules.gurps.rolls.success import Skill, require_able
from bot.rules.gurps.stats import stats
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import choose, clean
from bot.rules.units import amount, number

Equipment = Literal["none", "improvised", "basic", "good", "fine", "best"]

# For other skills, then for technological ones.
_EQUIPMENT = {"none": (-5, -10), "improvised": (-2, -5), "basic": (0, 0), "good": (1, 1), "fine": (2, 2)}
# Where a grade spans two modifiers, its name stands for the milder.
_DIFFICULTIES = {
    "automatic": 10,
    "trivial": 8,
    "very easy": 6,
    "easy": 4,
    "very favorable": 2,
    "favorable": 1,
    "average": 0,
    "unfavorable": -1,
    "very unfavorable": -2,
    "hard": -4,
    "very hard": -6,
    "dangerous": -8,
    "impossible": -10,
}
_EXTRA_TIME = (2, 4, 8, 15, 30)
_TIMES = ("x2", "x4", "x8", "x15", "x30", *(f"-{tenths}0%" for tenths in range(1, 10)), "instant")
_TIME = re.compile(r"(?P<sign>[+-]?) ?(?P<percent>[\d.,]+) ?%|[x×*]? ?(?P<times>[\d.,/]+) ?(?:[x×]|times)?")
_TIME_WORDS = {"half": "-50%", "normal": "x1", "twice": "x2", "double": "x2"}
_HARDEST = 10


def _difficulty(text: str) -> Modifier:
    """A grade, a number, or both, as in hard -5."""
    typed = clean(text).lower().replace("avour", "avor").replace("normal", "average")
    found = re.fullmatch(r"(?:[a-z ]+\(?(?=[+-]))?([+-]? ?\d+)\)?", typed)
    if found is None:
        name = choose(typed, _DIFFICULTIES, "difficulty")
        return Modifier(_DIFFICULTIES[name], name)
    value = bounded(found[1].replace(" ", ""))
    if abs(value) > _HARDEST:
        raise Refusal(f"A difficulty runs from +{_HARDEST} (automatic) to -{_HARDEST} (impossible).")
    return Modifier(value, "difficulty")


def time_spent(text: str) -> Modifier:
    """Extra time counts by whole steps, and each tenth saved, or part of one, is -1."""
    typed = clean(text).lower()
    if typed == "instant":
        return Modifier(-10, "done in an instant")
    found = _TIME.fullmatch(_TIME_WORDS.get(typed, typed))
    if found is None:
        raise Refusal(f"I can't read “{clean(text)}” as time spent. Give a multiple such as x4, or haste such as -30%.")
    percent = round(number(found["percent"]) if found["percent"] else number(found["times"]) * 100, 6)
    if found["sign"]:
        percent = 100 + percent * (1 if found["sign"] == "+" else -1)
    if percent >= 100:
        return Modifier(sum(percent >= step * 100 for step in _EXTRA_TIME), f"extra time (×{amount(percent / 100)})")
    if percent < 10:
        raise Refusal("Haste saves 90% of the time at most (B346). For the cinematic -10, give time: instant.")
    return Modifier(int((percent - 100) // 10), "haste")


class Task(Procedure):
    command = "task"
    needs_character = False
    needs_table = False
    is_roll = True

    what: str
    equipment: Equipment | None = None
    difficulty: str | None = None
    time: str | None = None
    missing: int = 0
    damaged: int = 0
    hours: int | None = None
    shift: int | None = None
    supervisor: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return {"difficulty": _DIFFICULTIES, "time": _TIMES}.get(option) or suggestions(who)

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.versus:
            raise Refusal("A task has one side. For two, use /contest.")
        if self.hours is not None:
            self._set_to_work(scene, party, typed.body, typed.comment, self.hours)
            return
        if self.shift or self.supervisor:
            raise Refusal("A shift or supervisor belongs to a long task, so give its hours of work too.")
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        each_able(
            scene, party or [None], lambda who: roll_chosen(scene, who, *self._read(scene, who, typed.body), "B345")
        )

    def _read(self, scene: Scene, who: Character | None, body: str) -> tuple[Skill, list[Modifier]]:
        skill, given = read_skill(who, body)
        if who is not None and not scene.hidden:
            require_able(who)
        modifiers = [*given, Modifier(-self.missing, "missing items"), Modifier(-self.damaged, "damaged equipment")]
        if self.equipment == "best":
            level = (stats(who.sheet) if who else {}).get("tl", scene.options.tech_level)
            modifiers.append(Modifier(max(2, int(level) // 2), "best equipment"))
        elif self.equipment:
            common = CATALOGUE.get(family(skill.name))
            technological = "/TL" in skill.name or bool(common and common.technological)
            label = "no" if self.equipment == "none" else self.equipment
            modifiers.append(Modifier(_EQUIPMENT[self.equipment][technological], f"{label} equipment"))
        if self.difficulty:
            modifiers.append(_difficulty(self.difficulty))
        if self.time:
            modifiers.append(time_spent(self.time))
        return skill, [modifier for modifier in modifiers if modifier.value]

    def _set_to_work(self, scene: Scene, crew: Sequence[Character], body: str, label: str, hours: int) -> None:
        if not crew:
            raise NeedsCharacter
        if scene.hidden:
            raise Refusal("A long task is done in the open, so leave out show.")
        if self.time:
            raise Refusal("A long task is hurried by longer days, so give a shift in place of time.")
        boss = scene.caller.acting(self.supervisor) if self.supervisor else None
        workers = [who for who in crew if who is not boss]
        if not workers:
            raise Refusal("A supervisor does no other work, so name at least one worker in who.")
        job = f"{workers[0].id}.{workers[0].state.doses.get(LongTask.__name__, 0)}"
        shift = self.shift or WORKING_DAY
        for who in workers:
            skill, given = self._read(scene, who, body)
            LongTask.set_to(scene, who, skill, given, job=job, label=label or skill.name, hours=hours, shift=shift)
        if boss is not None:
            Supervising.set_over(scene, boss, workers[0], job)
