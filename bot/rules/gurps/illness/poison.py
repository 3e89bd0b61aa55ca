"""Poison: dosage, and the clock that each dose starts (B438-B439)."""

import math

from msgspec import structs

from bot.rules.character import Character
from bot.rules.condition import Phase, Signal
from bot.rules.dice import Dice
from bot.rules.gametime import show_duration
from bot.rules.gurps.hazards.exposure import Purged
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.course import Course
from bot.rules.gurps.illness.reading import EXAMPLE, read_agents
from bot.rules.gurps.stats import stat
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.units import amount

_LARGEST_SIZE = 16


def doublings(doses: float) -> int:
    """Whole doublings of one dose; negative for whole halvings."""
    return int(math.log2(doses))


def concentrated(agent: Agent, times: int) -> Agent:
    """The agent with its dose doubled so many times (B438). Halved damage is left to the one who rolls it."""
    factor, damage = 2.0**times, agent.damage
    if damage and times > 0:
        terms = tuple(structs.replace(term, factor=term.factor << times) for term in damage.terms)
        damage = Dice(terms, damage.adds << times)
    return structs.replace(
        agent,
        delay=int(agent.delay / factor),
        interval=agent.interval and max(1, int(agent.interval / factor)),
        resist=None if agent.resist is None else agent.resist - 2 * times,
        damage=damage,
    )


def dosed(agent: Agent, who: Character, doses: float) -> Agent:
    """The agent as it acts on this victim: each step of size doubles or halves the delay."""
    size = max(-_LARGEST_SIZE, min(_LARGEST_SIZE, stat(who.sheet, "sm")))
    return concentrated(structs.replace(agent, delay=int(agent.delay * 2.0**size)), doublings(doses))


class Poisoned(Course):
    name = "poison"
    page = "B438"
    phase = Phase.POISON
    resisted_as = (Tag.POISON,)

    agent: Agent = read_agents("arsenic", EXAMPLE)[0]
    doses: int | float = 1
    exposure: int = 0
    """Seconds from `started` for which the victim stays in a cloud of it."""

    def describe(self, who: Character) -> str:
        doses = f"{amount(self.doses)} doses; " if self.doses != 1 else ""
        delay = f"after {self.agent.wait}, " if self.agent.delay and not self.cycle else ""
        cloud = f"; in it for {show_duration(self.exposure)}" if self.exposure else ""
        return f"{doses}{delay}{super().describe(who)}{cloud}"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.HEAL and self.cycle > 0 and self.agent.cycles != 1 and self.noticed and not self.easing

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Purged) and self.is_caustic and not self.easing:
            scene.note(who, f"is burned by {self.title} on its way up", "B439")
            self.harm(scene, who, self.roll_loss(scene, who) or 1)

    @property
    def is_caustic(self) -> bool:
        return "caustic" in self.agent.qualities and "digestive" in self.agent.delivery

    def _exposure_left(self, scene: Scene) -> int:
        return max(0, self.started + self.exposure - scene.now)

    def shaken_off(self, scene: Scene, who: Character) -> None:
        wait = max(1, self.roll_delay(scene, who)) if self.exposure and not self.cycle else 0
        if 0 < wait <= self._exposure_left(scene) - (not self.agent.delay):
            self.due = scene.now + wait
        else:
            self.finish(scene, who)

    def roll_loss(self, scene: Scene, who: Character) -> int:
        loss = super().roll_loss(scene, who)
        return loss and max(1, loss >> max(0, -doublings(self.doses)))

    def bring_effects(self, scene: Scene, who: Character, margin: int, extra: int = 0) -> None:
        super().bring_effects(scene, who, margin, self._exposure_left(scene))

    def add(self, scene: Scene, who: Character, doses: float) -> None:
        """More of a cumulative poison makes the one dose stronger."""
        before, self.doses = self.doses, self.doses + doses
        self.agent = concentrated(self.agent, doublings(self.doses) - doublings(before))
        if self.due is not None:
            self.due = min(self.due, scene.now + (self.agent.interval if self.cycle else self.roll_delay(scene, who)))
        scene.stir(who)
        scene.note(who, f"has more {self.title}", self.page, self.describe(who))
