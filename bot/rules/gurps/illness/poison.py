"""Poison: delivery, dosage, and the clock that each dose starts (B437-B439)."""

import math
from collections.abc import Iterable

from msgspec import structs

from bot.rules import gametime
from bot.rules.character import Character, Seen
from bot.rules.condition import Phase
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import show_duration
from bot.rules.gurps.hazards.suffocation import breath_left
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.catalogue import POISONS, known_lines, look_up
from bot.rules.gurps.illness.course import Course
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.gurps.rolls.skills import based_on, find_skill, trained
from bot.rules.gurps.rolls.success import modifiers_for, roll_against
from bot.rules.gurps.stats import stat
from bot.rules.gurps.traits import immune
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.units import amount

_PERSISTENCE = 10
_LARGEST_SIZE = 16
_MEASURED = frozenset({"digestive", "follow-up", "blood"})
_PROTECTION = {
    "respiratory": ("doesnt breathe", "filter lungs"),
    "contact": ("sealed",),
    "vision-based": ("blindness",),
}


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


def unaffected(scene: Scene, who: Character, agent: Agent) -> bool:
    """Whether the character is immune, or closed to every way in. If so, say so."""
    closed = (any(map(who.sheet.trait, _PROTECTION.get(way, ()))) for way in agent.delivery or ("",))
    if spared := immune(who.sheet, Tag.POISON, named=agent.key) or all(closed):
        scene.note(who, f"is immune to {agent.name}", "B437")
    return spared


class Poisoned(Course):
    name = "poison"
    page = "B438"
    phase = Phase.POISON
    resisted_as = (Tag.POISON,)

    agent: Agent = read_agents("arsenic", POISONS["arsenic"])[0]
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


def _notices_taste(scene: Scene, who: Character, doses: float) -> bool:
    if who.sheet.trait("no sense of smell taste"):
        return False
    sense, poisons = find_skill(who, "Taste/Smell"), trained(who.sheet, "Poisons")
    level = max(sense.level, based_on(who.sheet, poisons, "per") if poisons else 0)
    given = Modifier(-2, "faint taste"), Modifier(2 * doublings(doses), "dose")
    return roll_against(scene, who, "Taste", level, modifiers_for(who, sense.context(), given), "B437").success


class Poison(Procedure):
    command = "afflict poison"
    reach = Reach.NOBODY

    name: str
    doses: float = 1
    modifier: int = 0
    exposure: str | None = None
    taste: bool | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return known_lines(scene, disease=False)

    def apply(self, scene: Scene, who: Character) -> None:
        agents = look_up(scene, self.name, disease=False)
        swallowed = [agent for agent in agents if "digestive" in agent.delivery]
        if self.taste and not swallowed:
            raise Refusal(f"Only a swallowed poison can be tasted, and {agents[0].name} is not one.")
        if self.doses != 1 and any(agent.delivery and _MEASURED.isdisjoint(agent.delivery) for agent in agents):
            raise Refusal("The dose can be varied only for a poison that is swallowed or injected (B438).")
        exposure = gametime.duration(self.exposure, scene.ruleset.time_units, "exposure") if self.exposure else None
        tastes = any("taste" in agent.qualities for agent in swallowed) if self.taste is None else self.taste
        if tastes and _notices_taste(scene, who, self.doses):
            with scene.openly():
                scene.note(who, "notices an odd taste in time, and swallows none")
            return
        for agent in agents:
            if not unaffected(scene, who, agent):
                self._give(scene, who, agent, exposure or _PERSISTENCE * ("persistent" in agent.qualities))

    def _give(self, scene: Scene, who: Character, agent: Agent, exposure: int) -> None:
        breath = breath_left(scene, who) if agent.delivery == ("respiratory",) else 0
        if breath and breath >= exposure:
            scene.note(who, f"is holding a breath, and takes in no {agent.name}", "B437")
            return
        if "cumulative" in agent.qualities:
            for older in who.every(Poisoned, Seen.ALL):
                alike = (older.title, older.agent.delivery, older.secret) == (agent.name, agent.delivery, scene.hidden)
                if alike and not older.easing:
                    older.add(scene, who, self.doses)
                    return
        aids = {"circumstances": self.modifier} if self.modifier else {}
        dose = Poisoned(agent=dosed(agent, who, self.doses), doses=self.doses, exposure=exposure, aids=aids)
        scene.attach(who, dose)
        dose.due = (dose.due or scene.now) + breath
