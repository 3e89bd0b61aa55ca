"""Making things burn (B433)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules import gametime
from bot.rules.character import Character
from bot.rules.dice import read_dice
from bot.rules.errors import Refusal
from bot.rules.gurps.rolls.success import roll_against
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

_PAGE = "B433"
_IGNITES_AT = {"super-flammable": 0, "highly flammable": 1, "flammable": 3, "resistant": 10, "highly resistant": 30}
_TARGETS = {1: 16, 2: 6}
"""By how many classes the material is beyond what the flame can light at once."""
_LONGEST_CONTACT = 10 * gametime.MINUTE


class Ignite(Procedure):
    command = "hazard ignite"
    needs_character = False

    material: Literal["super-flammable", "highly flammable", "flammable", "resistant", "highly resistant"]
    damage: str = "1d-1"
    contact: str | None = None

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        dice, needed = read_dice(self.damage), _IGNITES_AT[self.material]
        if dice.highest < 0:
            raise Refusal("The damage can't be negative.")
        contact = gametime.duration(self.contact, scene.ruleset.time_units, "contact") if self.contact else None
        if contact and contact > _LONGEST_CONTACT:
            raise Refusal("The contact is past the limit of 10 min.")
        beyond = sum(dice.highest < points <= needed for points in _IGNITES_AT.values())
        if beyond > 2:
            scene.note(None, f"That flame is too weak ever to light {self.material} material", _PAGE)
            return
        step = 10 if beyond else 1
        contact = contact or step
        for seconds in range(step, contact + 1, step):
            if (
                roll_against(scene, None, "Ignition", _TARGETS[beyond], [], _PAGE).success
                if beyond
                else max(0, scene.throw(None, dice, "burn")) >= needed
            ):
                scene.note(None, f"It catches fire after {gametime.show_duration(seconds)}", _PAGE)
                return
        scene.note(None, f"It has not caught after {gametime.show_duration(contact)}", _PAGE)
