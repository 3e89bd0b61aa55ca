"""What sets synthetics and NPCs apart from human player characters (p. 111)."""

from bot.rules.character import Character
from bot.rules.condition import Condition, Signal
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag


def is_synthetic(who: Character) -> bool:
    """A secret android counts as human until it is revealed."""
    return who.sheet.trait("synthetic") is not None or not who.can(Ability.BE_HUMAN)


def feels_stress(who: Character) -> bool:
    return not (who.state.npc or who.sheet.creature or is_synthetic(who))


class LosesSlowAction(Signal):
    """In a fight, the character's next slow action is lost."""


class Bodily(Condition):
    """Something that only flesh suffers. While it is secret and has shown no symptom, it blocks nothing."""

    def spares(self, scene: Scene, who: Character) -> str:
        return f"is a synthetic, and is not affected: {self.name}" if is_synthetic(who) else ""

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what in self.blocked and self.felt
