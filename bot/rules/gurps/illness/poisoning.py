"""/afflict poison: who gets a dose, by what route, and how many doses that takes (B437-B438)."""

import math
from collections.abc import Iterable, Sequence

from bot.rules import gametime, units
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.catalogue import known_lines, look_up
from bot.rules.gurps.illness.delivery import Route, by_route, give_dose, leave_residue, unaffected
from bot.rules.gurps.illness.poison import doublings
from bot.rules.gurps.rolls.skills import based_on, find_skill, trained
from bot.rules.gurps.rolls.success import modifiers_for, roll_against
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import listed
from bot.rules.units import amount

_MEASURED = frozenset({"digestive", "follow-up", "blood"})
_DOSES_A_ROOM, _ROOM_RADIUS = 10, 2
_HOW = {
    "swallowed": "swallowed",
    "inhaled": "inhaled",
    "skin": "on the skin",
    "face": "in the face",
    "wound": "in a wound",
}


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
    route: Route | None = None
    mask: bool = False
    radius: str | None = None
    residue: bool | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return known_lines(scene, disease=False)

    @property
    def _route(self) -> Route | None:
        return self.route or ("face" if self.radius else None)

    def _agents(self, scene: Scene) -> Sequence[Agent]:
        """The sets of effects that reach the victims."""
        named = look_up(scene, self.name, disease=False)
        agents = by_route(scene, named, self._route) if self._route else named
        if not agents:
            kinds = listed(dict.fromkeys(way for agent in named for way in agent.delivery))
            how = _HOW[self.route] if self.route else "in the air"
            raise Refusal(f"As a {kinds} agent, {named[0].name} does nothing {how} (B437).")
        self._check(agents)
        return agents

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        agent, doses = self._agents(scene)[0], self._doses_to_fill() if self.radius else self.doses * len(party)
        super().run(scene, party)
        if (terms := agent.market(doses)) or self.radius:
            used = f"That takes {amount(doses)} {'dose' if doses == 1 else 'doses'} of {agent.name}"
            with scene.secretly():
                scene.note(None, used, "B438", ", ".join(terms))

    def _check(self, agents: Sequence[Agent]) -> None:
        ways, name = {way for agent in agents for way in agent.delivery}, agents[0].name
        if self.radius and (self.doses != 1 or self.route not in (None, "face", "inhaled", "skin")):
            raise Refusal("The radius of a cloud sets its doses, and it is not swallowed or injected.")
        if self.taste and not self._is_swallowed(agents):
            raise Refusal(f"Only a swallowed poison can be tasted, and {name} is not one.")
        measured = self.route in ("swallowed", "wound") or (
            self.route is None and all(not agent.delivery or _MEASURED.intersection(agent.delivery) for agent in agents)
        )
        if self.doses != 1 and not measured:
            raise Refusal("The dose can be varied only for a poison that is swallowed or injected (B438).")
        if self.mask and "respiratory" not in ways:
            raise Refusal(f"A mask helps only against a respiratory agent, and {name} is not one here (B437).")
        if self.residue and "contact" not in ways:
            raise Refusal(f"Only a contact agent leaves a harmful residue, and {name} is not one here (B438).")

    def _is_swallowed(self, agents: Sequence[Agent]) -> bool:
        return self.route == "swallowed" if self.route else any("digestive" in agent.delivery for agent in agents)

    def _doses_to_fill(self) -> int:
        yards = units.length(self.radius or "", "yd", "radius")
        return max(1, math.ceil(round(_DOSES_A_ROOM * (yards / _ROOM_RADIUS) ** 2, 6)))

    def apply(self, scene: Scene, who: Character) -> None:
        agents, route = self._agents(scene), self._route
        exposure = gametime.duration(self.exposure, scene.ruleset.time_units, "exposure") if self.exposure else 0
        tastes = any("taste" in agent.qualities for agent in agents) if self.taste is None else self.taste
        if tastes and self._is_swallowed(agents):
            # A roll in the open would tell the victim that there was something to taste.
            with scene.secretly():
                noticed = _notices_taste(scene, who, self.doses)
            if noticed:
                with scene.openly():
                    scene.note(who, "notices an odd taste in time, and swallows none")
                return
        for agent in agents:
            if unaffected(scene, who, agent, route):
                continue
            inhaled = route == "inhaled" or agent.delivery == ("respiratory",)
            aids = {"circumstances": self.modifier, "mask": int(self.mask and "respiratory" in agent.delivery)}
            given = {source: by for source, by in aids.items() if by}
            give_dose(scene, who, agent, doses=self.doses, exposure=exposure, aids=given, inhaled=inhaled)
            clings = "persistent" in agent.qualities if self.residue is None else self.residue
            if clings and "contact" in agent.delivery and route in (None, "skin", "face"):
                leave_residue(scene, who, agent)
