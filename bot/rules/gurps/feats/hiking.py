"""A day's march (B351)."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import structs

from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Modifier, Secrecy
from bot.rules.gurps import movement
from bot.rules.gurps.feats.effort import Strenuous
from bot.rules.gurps.feats.feat import enhanced_move
from bot.rules.gurps.rolls.skills import find_skill, trained
from bot.rules.gurps.rolls.success import Skill, attempt, can_attempt
from bot.rules.gurps.wounds.incapacity import Asleep
from bot.rules.procedure import Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.travel.surroundings import place_of, weather_at
from bot.rules.travel.terrain import TERRAINS, Footing, going, read_terrain, show_going
from bot.rules.units import amount

_MILES_PER_MOVE = 10
SKILLED = 0.2
_LEADS_AT = 12


def pace(who: Character) -> int:
    return movement.move(who) * enhanced_move(who, "ground")


def _leader(party: Sequence[Character]) -> Character | None:
    able = [(skill.level, who) for who in party if (skill := trained(who.sheet, "Leadership"))]
    level, leader = max(able, key=lambda pair: pair[0], default=(0, None))
    return leader if level >= _LEADS_AT and len(party) > 1 else None


def _succeeds(scene: Scene, who: Character, skill: Skill, *given: Modifier) -> bool:
    """One who cannot make the roll just walks."""
    if not who.can(Ability.ACT) or not can_attempt(who, skill, given):
        return False
    rolled = attempt(scene, who, skill, *given, page="B351")
    return rolled is not None and rolled.success


class Hike(Strenuous):
    command = "feat hike"
    reach = Reach.ANYONE

    terrain: str = "average"
    weather: Footing | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return TERRAINS

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        terrain, footing = read_terrain(self.terrain), self.weather or weather_at(scene, place_of(party[0])).footing
        factor = going(terrain, footing)
        leader, caller = _leader(party), scene.caller
        # A player may reckon for the whole party, but rolls only for their own, and learns no NPC's Move.
        for who in party:
            is_private = not who.in_party or (who.state.npc and len(party) == 1)
            if (is_private or (self.go and (self.effort or leader in (None, who)))) and not caller.is_gm:
                caller.acting(who.name)
            # A sleeper or someone stunned may be reckoned with, but rolls nothing until able to set out.
            helpless = who.blocker(Ability.MOVE) or who.blocker(Ability.ACT if self.go else Ability.DEFEND)
            if helpless and (self.go or not isinstance(helpless, Asleep)):
                raise Refusal(
                    f"{who.name} can't walk: {helpless.title}. Name the others, and add the load to a bearer."
                )
        miles = {who: _MILES_PER_MOVE * pace(who) * factor for who in party}
        slowest = min(party, key=miles.__getitem__)
        # A group's distance is no secret, but an NPC's own Move is.
        lag = "" if slowest.state.npc and len(party) > 1 else f"; the slowest has Move {pace(slowest)}"
        basis = f"{show_going(terrain, footing)} ×{amount(factor)}{lag}"
        verdict = scene.note(party[0] if len(party) == 1 else None, "", "B351")
        if len(party) > 1 and (slowest.state.unrevealed or all(who.state.npc for who in party)):
            verdict.audience = Audience.GM
        if self.go:
            self._march(scene, miles, leader)
            distance = f"covers {amount(min(miles.values()), 'miles')} in a day"
        else:
            plain = miles[slowest]
            distance = f"would cover {amount(plain, 'miles')} a day, or {amount(plain * (1 + SKILLED))} with Hiking"
            roller = leader or (party[0] if len(party) == 1 else None)
            options: dict[str, Any] = structs.asdict(self) | {"go": True, "company": tuple(who.id for who in party)}
            scene.offer(roller or slowest, "Roll Hiking", March(**options), to_gm=roller is None)
        if verdict.who and verdict.who.npc:
            verdict.text, verdict.detail = "is on the march", f"{distance}; {basis}"
        else:
            verdict.text, verdict.detail = distance if verdict.who else f"The group {distance}", basis

    def _march(self, scene: Scene, miles: dict[Character, float], leader: Character | None) -> None:
        together = None
        if leader is not None:
            average = sum(find_skill(who, "Hiking").level for who in miles) // len(miles)
            own = find_skill(leader, "Hiking").level
            secrecy = Secrecy.WHOLE if any(who.state.npc for who in miles) else Secrecy.NONE
            others = Modifier(average - own, "the group's average", secrecy)
            together = _succeeds(scene, leader, Skill("Hiking for the group", own), others)
        for who in miles:
            skilled = _succeeds(scene, who, find_skill(who, "Hiking")) if together is None else together
            effort = self.strain(scene, who, "Hiking", cost=2)
            miles[who] *= max(1, effort) + SKILLED * skilled


class March(Hike):
    """The button that rolls for everyone whom a hike was reckoned for."""

    command = ""

    company: tuple[int, ...] = ()

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        present = [scene.characters[number] for number in self.company if number in scene.characters]
        super().run(scene, [who for who in present if not who.state.dead] or party)
