"""What every /treat command has in common: a patient, a healer and a roll."""

from collections.abc import Sequence
from typing import ClassVar

from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, SuccessRolled
from bot.rules.gurps.rolls.skills import find_skill
from bot.rules.gurps.rolls.success import Skill, attempt
from bot.rules.gurps.stats import stats
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability


def medical_tl(scene: Scene, healer: Character, given: int | None = None) -> int:
    """The TL that was typed, or else the healer's own, or else the table's."""
    return int(stats(healer.sheet).get("tl", scene.options.tech_level)) if given is None else given


def _hindrance(healer: Character, *, by_hands: bool) -> str:
    needs = Ability.ACT, Ability.HANDLE if by_hands else Ability.MOVE
    return next(filter(None, (healer.why_not(ability, "can't treat anyone") for ability in needs)), "")


def able_healer(scene: Scene, name: str | None, *, by_hands: bool = True) -> Character:
    try:
        healer = scene.caller.acting(name)
    except Refusal:
        if name:
            raise
        raise Refusal("Name the healer with the option by.") from None
    if reason := _hindrance(healer, by_hands=by_hands):
        raise Refusal(f"{healer.name} {reason}. Name another healer with the option by.")
    return healer


def require_able_caller(scene: Scene) -> None:
    """For help that takes no roll. The GM need not say who gives it, but a player's own character must be able to."""
    if not scene.caller.is_gm and (reason := _hindrance(healer := scene.caller.acting(None), by_hands=True)):
        raise Refusal(f"{healer.name} {reason}.")


class Treatment(Procedure):
    reach = Reach.ANYONE
    by_hands: ClassVar[bool] = True
    """Whether the healer needs a working hand."""

    by: str | None = None
    modifier: int = 0

    def objection(self, scene: Scene, who: Character) -> str:
        """Why this patient can't be treated, as a phrase, if so. It must not turn on a secret."""
        return ""

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        objections = [self.objection(scene, who) for who in party]
        if all(objections):
            raise Refusal(f"{party[0].name} {objections[0]}.")
        for who, objection in zip(party, objections, strict=True):
            if objection:
                scene.note(who, objection)
            else:
                self.apply(scene, who)

    def healer(self, scene: Scene) -> Character:
        return able_healer(scene, self.by, by_hands=self.by_hands)

    def any_helper(self, scene: Scene) -> None:
        """For help that takes no skill, so that the GM need not say who gives it."""
        if self.by or not scene.caller.is_gm:
            self.healer(scene)

    def roll(
        self, scene: Scene, healer: Character, skill: Skill | str, *given: Modifier, page: str = "B424"
    ) -> SuccessRolled | None:
        """None means that the healer has collapsed, in this attempt or over an earlier patient."""
        if not healer.can(Ability.ACT):
            return None
        rolled = find_skill(healer, skill) if isinstance(skill, str) else skill
        return attempt(scene, healer, rolled, *given, Modifier(self.modifier, "modifier"), page=page)
