"""What all feats share: they are weighed up first, and carried out by a button or with `go`."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import ClassVar, Literal

from msgspec import structs

from bot.rules.character import Character
from bot.rules.common.together import Unable, each_able
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Note
from bot.rules.gurps.fatigue.fp import effort_cost
from bot.rules.gurps.hazards.gravity import local_gravity
from bot.rules.gurps.rolls.skills import find_skill, trained
from bot.rules.gurps.rolls.success import Skill, exert, require_able
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import fold

MOST_ROLLS = 240
_MOST_DOUBLINGS = 20


class Feat(Procedure, kw_only=True):
    verb: ClassVar[str] = ""
    """The word on its button."""
    needs: ClassVar[tuple[Ability, ...]] = (Ability.MOVE, Ability.HANDLE)

    go: bool = False

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        each_able(scene, party, lambda who: self.apply(scene, who))

    def apply(self, scene: Scene, who: Character) -> None:
        require(who, self.verb, *self.needs)
        if self.go:
            require_able(who)
            if self.rolls_first(who) or exert(scene, who):
                self.carry_out(scene, who)
            else:
                self.collapse(scene, who)
            return
        # An NPC's plans are no business of the table's.
        with scene.told_to(Audience.CALLER) if who.state.npc else nullcontext():
            worth_doing = self.weigh(scene, who)
        if worth_doing:
            scene.offer(who, f"{who.name}: {self.verb}", structs.replace(self, go=True), naming=scene.caller.mentioned)

    def rolls_first(self, who: Character) -> bool:
        """Whether it opens with an attempt, which brings on the rolls for acting at 0 HP or 0 FP by itself."""
        return True

    def collapse(self, scene: Scene, who: Character) -> None:
        """What follows from collapsing at the start."""

    def weigh(self, scene: Scene, who: Character) -> bool:
        """Say how far, how long or how much, and return whether there is anything to carry out."""
        raise NotImplementedError

    def carry_out(self, scene: Scene, who: Character) -> None:
        raise NotImplementedError


def require(who: Character, verb: str, *abilities: Ability) -> None:
    for ability in abilities:
        if reason := who.why_not(ability, f"can't {verb}"):
            raise Unable(who, reason)


def is_spent(who: Character, cost: int) -> bool:
    """Whether a long feat has to stop, as anyone does before the `cost` of going on would injure them."""
    return who.state.pools["fp"] < effort_cost(who, cost) or not who.can(Ability.ACT)


def check_rolls(count: float) -> None:
    if count > MOST_ROLLS:
        raise Refusal(f"That is past the limit of {MOST_ROLLS} rolls for one feat. Take it in stages.")


def enhanced_move(who: Character, medium: Literal["ground", "water"]) -> int:
    """What Enhanced Move multiplies top speed by (B52). With no medium named, it is on the ground."""
    levels = [
        trait.level
        for trait in who.sheet.traits
        if fold(trait.name) == "enhanced move" and medium in (fold(trait.detail) or "ground")
    ]
    return doubled(max(levels, default=0))


def doubled(times: int) -> int:
    return 1 << max(0, min(_MOST_DOUBLINGS, times))


def gravity_factor(who: Character) -> float:
    """What jumps and throws are divided by (B350). In free fall they have no limit, so the 1G figure is given."""
    return local_gravity(who) or 1


def skill_or_dx(who: Character, name: str) -> Skill:
    """A skill that may stand in for DX, if it is the better."""
    dexterity, skill = find_skill(who, "DX"), trained(who.sheet, name)
    return skill if skill and skill.level > dexterity.level else dexterity


def tell(scene: Scene, who: Character, phrase: str, figures: str, page: str = "") -> Note:
    """Report a phrase and its figures, which read as one sentence unless they are an NPC's."""
    if who.state.npc:
        return scene.note(who, phrase, page, figures)
    return scene.note(who, f"{phrase} {figures}", page)
