"""What a game adds to a fight's bare order: the turn's choices, surprise, and tactics for working out the odds."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from bot.rules.character import Character
from bot.rules.decisions import Decision, Option
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.scene import Scene
from bot.rules.turns import has_the_turn

Surprise = Literal["partial", "total", "roll"]


class Turn(Decision):
    """What a fighter does with their turn. Its options are the menus of the fight's card."""

    name = "turn"
    shown_later = on_board = inert = True

    def stands(self, scene: Scene, who: Character) -> bool:
        fight = scene.world.fight
        return fight is not None and not fight.spent and has_the_turn(scene, who)

    def options(self, scene: Scene, who: Character) -> Iterable[Option]:
        return []

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        """Apart from the card, only whoever is choosing."""
        return Audience.CALLER

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, "has the turn: pick a target, or change the plan")

    def take_default(self, scene: Scene, who: Character) -> None:
        if scene.world.fight is not None:
            scene.world.fight.spent = True

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return False


class Combat:
    tactics: ClassVar[str] = ""
    """How `play_turn` fights, in a sentence."""

    def turn(self, scene: Scene, who: Character) -> Turn:
        return Turn()

    def is_idle(self, who: Character) -> bool:
        """Whether a fighter can do nothing with a turn, and so is passed over."""
        return False

    def is_down(self, who: Character) -> bool:
        """Whether a fighter is out of the fight."""
        return who.state.dead

    def is_beaten(self, who: Character) -> bool:
        """As `is_down`, with what the players cannot see."""
        return self.is_down(who)

    def rouse(self, scene: Scene, who: Character) -> bool:
        """A turn has come for someone who is dead or away. Whether they get up and take it."""
        return False

    def begin_pass(self, scene: Scene) -> None:
        """A pass after the first is about to begin."""

    def check_ready(self, who: Character) -> None:
        """Refuse a fighter whom `play_turn` could not run."""

    def glance(self, who: Character) -> list[str]:
        """What anyone can see of a fighter, in a few words. An NPC's has no numbers."""
        return [each.title for each in who.conditions if each.shown and not each.secret]

    def surprise(self, scene: Scene, victims: Sequence[Character], others: Sequence[Character], kind: Surprise) -> None:
        raise Refusal("This game has no rule for surprise.")

    def play_turn(self, scene: Scene, who: Character, foes: Sequence[Character]) -> None:
        """Use a turn as a plain fighter would."""


def are_foes(one: Character, other: Character) -> bool:
    return one.in_party != other.in_party
