"""One character through one exposure, and a hundred of them summed up."""

from typing import NamedTuple

from bot.rules import gametime, timeline
from bot.rules.character import Activity
from bot.rules.events import ConditionChanged, PoolChanged
from bot.rules.gurps.hazards.flame import BeatingFlames
from bot.rules.gurps.wounds.incapacity import Stunned
from tests.stage import Stage, pass_time

AVERAGE = {"gurps": "ST 10, DX 10, IQ 10, HT 10", "alien": "Strength 3, Agility 3, Wits 3, Empathy 3, Stamina 1"}
PEOPLE = 100
_STUCK = 300
"""With one face, a roll to recover from stun or beat out flames could fail for ever. After so many dice it succeeds."""


class Fate(NamedTuple):
    dead: bool
    down: bool
    """At 0 HP or Health, or unconscious, at any time."""
    injury: int
    """The most HP or Health that were missing at once."""
    fatigue: int


class Row(NamedTuple):
    """Per cent of the people, then averages."""

    hurt: int
    down: int
    dead: int
    injury: float
    fatigue: float


class Ordeal(Stage):
    """One average character. With `face`, every die shows it."""

    def __init__(self, case, strength, seed=1, face=None, **options):
        super().__init__(case.game, f"Kim: {AVERAGE[case.game]}, {case.stats.format(strength)}", seed=seed, **options)
        self.case, self.strength, self.face, self.retried = case, strength, face, 0

    def _roll_die(self, sides):
        if self.face is None:
            return self.random.randint(1, sides)
        retrying = self.scene.running is not None and isinstance(self.scene.running[1], Stunned | BeatingFlames)
        self.retried += retrying
        return 1 if retrying and self.retried > _STUCK else self.face

    def seconds(self, text):
        return gametime.duration(text.format(self.strength), self.scene.ruleset.time_units)

    def expose(self):
        self.do(self.case.line.format(self.strength).strip() or "/activity doing: routine")

    def _pass(self, span, doing=None):
        assert pass_time(self.scene, self.seconds(span), doing and Activity(doing)), "the clock stopped at its limit"

    def _remove(self, name):
        who = self["Kim"]
        for condition in [each for each in who.conditions if name in (each.name, *each.aliases)]:
            if condition in who.conditions and not condition.gm_only:
                condition.relieve(self.scene, who)
        self.scene.stir(who)
        timeline.resolve_consequences(self.scene)

    def fate(self):
        self.expose()
        self._pass(self.case.span, self.case.doing)
        self._remove(self.case.ends)
        self._pass(self.case.after)
        scene = self.scene
        pools = [event.pool for event in scene.events if type(event) is PoolChanged and event.pool.maximum]
        bodily = [pool for pool in pools if pool.key != "fp"]
        collapses = {kind.__name__ for kind in scene.ruleset.conditions if kind.collapse}
        collapsed = any(type(event) is ConditionChanged and event.kind in collapses for event in scene.events)
        return Fate(
            self["Kim"].state.dead,
            collapsed or any(pool.current <= 0 for pool in bodily),
            max((pool.maximum - pool.current for pool in bodily), default=0),
            max((pool.maximum - pool.current for pool in pools if pool.key == "fp"), default=0),
        )


def survey(case, strength, people=PEOPLE):
    fates = [Ordeal(case, strength, seed).fate() for seed in range(people)]
    hurt = sum(fate.dead or fate.injury > 0 for fate in fates)
    dead, down, injury, fatigue = map(sum, zip(*fates, strict=True))
    return Row(100 * hurt // people, 100 * down // people, 100 * dead // people, injury / people, fatigue / people)
