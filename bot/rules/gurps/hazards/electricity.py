"""Electric shocks (B432-B433)."""

import re
from typing import Literal

from bot.rules import gametime
from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.dice import read_dice
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.afflictions.mortal import heart_attack
from bot.rules.gurps.damage.hit import hit
from bot.rules.gurps.damage.wounding import Dr, protection
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, drop_held, stun
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import clean

_PAGE = "B432"
_STUNNER = -3


def _recovery(who: Character) -> int:
    return max(1, 20 - stat(who.sheet, "ht"))


class Shaky(Condition):
    name = "shaky"
    page = _PAGE
    phase = Phase.EXPIRY
    addable = False
    penalties = {Tag.DX: -2}

    lasting: int = 20 * gametime.MINUTE

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.lasting


class JoltRoll(ForcedRoll):
    name = "electric shock"
    page = _PAGE

    strength: int = 0
    dr: int = 0
    seconds: int = 1

    def roll(self, scene: Scene, who: Character) -> None:
        given = Modifier(self.strength, "strength of the shock"), Modifier(self.dr, "DR")
        if not resist(scene, who, "ht", "against the shock", *given, page=_PAGE).success:
            stun(scene, who, lasting=self.seconds, modifier=min(0, self.strength))


class CurrentRoll(ForcedRoll):
    name = "electric current"
    page = _PAGE

    kind: str = "lethal"
    injury: int = 1
    bonus: int = 0
    contact: int = 0

    def roll(self, scene: Scene, who: Character) -> None:
        given = Modifier(-(self.injury // 2), "injury"), Modifier(self.bonus, "modifier")
        rolled = resist(scene, who, "ht", "against the shock", *given, page=_PAGE)
        if not rolled.success and self.kind == "lethal":
            minutes = _recovery(who) * gametime.MINUTE
            knock_out(scene, who, self.contact + minutes)
            with scene.openly():
                scene.attach(who, Shaky(lasting=self.contact + 2 * minutes))
            if rolled.margin <= -5 or rolled.critical_failure:
                heart_attack(scene, who)
        elif not rolled.success:
            stun(scene, who)
        if self.kind == "arm" and not resist(scene, who, "will", "to hold on", page="B433").success:
            scene.note(who, "drops what that hand held", "B433")
            drop_held(scene, who, "hand")


class Electrify(Procedure):
    command = "hazard electricity"

    damage: str | None = None
    kind: Literal["jolt", "stunner", "lethal", "localised", "arm"] | None = None
    modifier: int | None = None
    contact: str | None = None
    metal: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        kind = self.kind or ("lethal" if self.damage else "jolt")
        contact = gametime.duration(self.contact, scene.ruleset.time_units, "contact") if self.contact else 0
        dr = Dr(worn=1 if self.metal else None)
        if kind in ("jolt", "stunner"):
            if self.damage:
                raise Refusal(f"A {kind} does no damage. Give its strength as the modifier, from +2 to -4.")
            self._nonlethal(scene, who, kind, contact, dr)
        elif self.damage is None:
            raise Refusal("That shock needs its damage: 1d-3 to 3d for household current, 6d or more for lightning.")
        else:
            self._burn(scene, who, kind, self.damage, contact, dr)

    def _nonlethal(self, scene: Scene, who: Character, kind: str, contact: int, dr: Dr) -> None:
        pressed = kind == "stunner"
        strength = self.modifier if self.modifier is not None else _STUNNER if pressed else 0
        insulation = protection(who, "torso", "burn", dr)[0] * (2 if pressed else 1)
        seconds = contact + _recovery(who) if pressed or contact else 1
        scene.note(who, f"is shocked by a {kind}", _PAGE)
        scene.attach(who, JoltRoll(strength=strength, dr=insulation, seconds=seconds))

    def _burn(self, scene: Scene, who: Character, kind: str, damage: str, contact: int, dr: Dr) -> None:
        dice = read_dice(re.sub(r"(?i) ?burn(ing)?$", "", clean(damage)))
        if dice.highest < 0:
            raise Refusal("The damage can't be negative.")
        basic = scene.throw(who, dice, "burn")
        # A current follows a narrow path, so it lights clothes no more readily than a beam does.
        location = "arm" if kind == "arm" else "torso"
        # Attached first, so that it is rolled before the wound's own consequences.
        current = scene.attach(who, CurrentRoll(kind=kind, bonus=self.modifier or 0, contact=contact))
        current.injury = hit(
            scene, who, basic, "burn", location=location, dr=dr, cause="shock", page=_PAGE, tight_beam=True
        )
        if not current.injury:
            scene.end(who, current)
