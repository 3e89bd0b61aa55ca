"""How a poison gets in, what keeps it out, and what it leaves on the skin (B437-B438)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.gametime import HOUR
from bot.rules.gurps.damage.wounding import STABBING, Dr, assess
from bot.rules.gurps.hazards.exposure import Soaked
from bot.rules.gurps.hazards.suffocation import breath_left
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.catalogue import POISONS, look_up, other_forms
from bot.rules.gurps.illness.poison import Poisoned, dosed
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.gurps.traits import immune
from bot.rules.scene import Scene
from bot.rules.tags import Tag

Route = Literal["swallowed", "inhaled", "skin", "face", "wound"]

_SENSES = ("vision-based", "smell-based", "hearing-based", "sense-based")
_DELIVERS: dict[str, tuple[str, ...]] = {
    "swallowed": ("digestive", "blood", "contact"),
    "inhaled": ("respiratory", "smell-based", "sense-based", "contact", "blood"),
    "skin": ("contact",),
    "face": ("respiratory", *_SENSES, "contact", "blood"),
    "wound": ("follow-up", "blood", "contact"),
}
"""The kinds of agent that act by each route, the most fitting first."""
_PROTECTION = {
    "respiratory": ("doesnt breathe", "filter lungs"),
    "contact": ("sealed",),
    "vision-based": ("blindness",),
    "hearing-based": ("deafness",),
    "smell-based": ("no sense of smell taste",),
}
_PERSISTENCE = 10
_TURNED_BLOWS_TO_RUB_OFF = 3


def _fit(agent: Agent, route: Route) -> int | None:
    """How well an agent suits a route, from 0 for the best; None if it does nothing that way."""
    ways = _DELIVERS[route]
    return min((ways.index(way) for way in agent.delivery or ways if way in ways), default=None)


def by_route(scene: Scene, agents: Sequence[Agent], route: Route) -> list[Agent]:
    """The sets of effects that act by a route. If none does, those of the poison's most fitting other form."""

    def acting(form: Sequence[Agent]) -> list[Agent]:
        return [agent for agent in form if _fit(agent, route) is not None]

    forms = filter(None, map(acting, other_forms(scene, agents[0].name)))
    return acting(agents) or min(forms, key=lambda form: _fit(form[0], route) or 0, default=[])


def unaffected(scene: Scene, who: Character, agent: Agent, route: Route | None = None) -> bool:
    """Whether the character is immune, or closed to every way in. If so, say so."""
    ways = [way for way in agent.delivery if route is None or way in _DELIVERS[route]]
    closed = route not in ("swallowed", "wound") and all(_is_closed(who, way) for way in ways or ("",))
    if spared := closed or immune(who.sheet, Tag.POISON, named=agent.key):
        scene.note(who, f"is immune to {agent.name}", "B437")
    return spared


def _is_closed(who: Character, way: str) -> bool:
    return any(map(who.sheet.trait, _PROTECTION.get(way, ()))) or (way == "vision-based" and not who.can(Tag.VISION))


def give_dose(
    scene: Scene,
    who: Character,
    agent: Agent,
    *,
    doses: float = 1,
    exposure: int = 0,
    aids: dict[str, int] | None = None,
    inhaled: bool = False,
) -> None:
    """Start one set of effects. A held breath keeps out one that is only `inhaled`."""
    exposure = exposure or (_PERSISTENCE if "persistent" in agent.qualities else 0)
    breath = breath_left(scene, who) if inhaled else 0
    if breath and breath >= exposure:
        scene.note(who, f"is holding a breath, and takes in no {agent.name}", "B437")
    elif "cumulative" in agent.qualities and (older := _running(scene, who, agent)):
        older.add(scene, who, doses)
    else:
        dose = Poisoned(agent=dosed(agent, who, doses), doses=doses, exposure=exposure, aids=aids or {})
        scene.attach(who, dose)
        dose.due = (dose.due or scene.now) + breath


def _running(scene: Scene, who: Character, agent: Agent) -> Poisoned | None:
    alike = (each for each in who.every(Poisoned, scene.as_hidden) if each.title == agent.name and not each.easing)
    return next((each for each in alike if each.agent.delivery == agent.delivery), None)


class Residue(Condition):
    """A contact poison on skin and clothes, which doses its victim afresh until it is washed off."""

    name = "residue"
    page = "B438"
    phase = Phase.POISON
    addable = False
    gm_only = True
    stacks = True

    agent: Agent = read_agents("mustard gas", POISONS["mustard gas (contact)"])[0]

    @property
    def title(self) -> str:
        return f"residue of {self.agent.name}"

    def describe(self, who: Character) -> str:
        return "a new dose each hour in which none is running; /treat poison method: wash"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.begin(scene, who)
        if not _running(scene, who, self.agent):
            give_dose(scene, who, self.agent)

    def notice(self, scene: Scene, who: Character, signal: Soaked) -> None:
        scene.end(who, self)


def leave_residue(scene: Scene, who: Character, agent: Agent) -> None:
    if all(each.agent != agent for each in who.every(Residue, scene.as_hidden)):
        scene.attach(who, Residue(agent))


def poison_by_wound(
    scene: Scene,
    victim: Character,
    name: str,
    basic: int,
    damage_type: str,
    *,
    location: str = "torso",
    divisor: float | None = 1,
    edge: bool = False,
    turned: int = 0,
) -> bool:
    """After a hit by an envenomed weapon, give the victim a secret dose if one got in, and return whether it did.

    `basic` is the damage before DR, and a `divisor` of None ignores DR. One dose coats a tip, and three an `edge`.
    The coat is gone after any hit, or once the weapon has been `turned` by three parries or blocks.
    """
    agents = look_up(scene, name, disease=False)
    coated = damage_type in STABBING or (edge and damage_type == "cut")
    if victim.state.dead or not coated or turned >= _TURNED_BLOWS_TO_RUB_OFF:
        return False
    if not assess(victim, basic, damage_type, location, divisor or 1, Dr(ignored=divisor is None)).penetrated:
        return False
    with scene.secretly():
        acting = [agent for agent in by_route(scene, agents, "wound") if not unaffected(scene, victim, agent, "wound")]
        for agent in acting:
            give_dose(scene, victim, agent)
    return bool(acting)
