"""From a hit to its damage roll, and from that to the wound (B378)."""

import re
from contextlib import suppress

from msgspec import structs

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.events import DiceRolled
from bot.rules.gurps.body import PARTS
from bot.rules.gurps.damage.blow import ApplyBlow, Blow
from bot.rules.gurps.damage.command import read_blow
from bot.rules.gurps.damage.hit import roll_damage
from bot.rules.gurps.rolls.success import Attempting
from bot.rules.gurps.strength import with_strength
from bot.rules.gurps.wounds.incapacity import after_turns
from bot.rules.notation import plain_dice
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.turns import TurnBegan

_TYPE = re.compile(r"(\([\d.]+\))? ?(cr|cut|imp|pi\+\+|pi[+-]?|burn|cor|tox|fat)(?![a-z])", re.IGNORECASE)
_CARRIED = re.compile(rf"\b(?:[dn]kb|to (?:left |right )?(?:{'|'.join(PARTS)}))\b", re.IGNORECASE)


def throw_labelled(scene: Scene, who: Character | None, dice: Dice, label: str) -> Blow | None:
    """Roll dice. If `label` begins with a damage type, they make a blow."""
    kind = _TYPE.match(label)
    if kind is None:
        scene.throw(who, dice, label)
        return None
    blow = read_blow(" ".join((str(dice), kind[0], *_CARRIED.findall(label))))
    total = roll_damage(scene, who, dice, blow.damage_type, label)
    if isinstance(shown := scene.events[-1], DiceRolled):
        shown.total = total
    return structs.replace(blow, dice=Dice(adds=total), attacker=who.id if who else None) if total else None


def offer_damage(scene: Scene, who: Character, damage: str) -> None:
    # Damage that can't be rolled, such as "1d+special", costs the hit only its button.
    with suppress(Refusal):
        if plain_dice(with_strength(who.sheet, damage)):
            scene.offer(who, f"{who.name}: roll {damage}", RollDamage(damage))


class MightyBlows(Condition):
    """Extra effort that waits for a damage roll."""

    name = "mighty blows"
    page = "B357"
    phase = Phase.EXPIRY
    addable = False

    swung: bool = False

    def describe(self, who: Character) -> str:
        return "+2 damage, or +1 a die, to one attack"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = after_turns(scene, who, 1)

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        attacks = isinstance(signal, Attempting) and Tag.ATTACK in signal.tags
        if isinstance(signal, TurnBegan) or (attacks and self.swung):
            scene.end(who, self)
        self.swung |= attacks


class RollDamage(Procedure):
    """The button after a hit."""

    damage: str

    def apply(self, scene: Scene, who: Character) -> None:
        found = plain_dice(with_strength(who.sheet, self.damage))
        if found is None:
            raise Refusal(f"I can't read “{self.damage}” as damage, such as sw+1 cut.")
        dice, label = found
        if not scene.hidden and (mighty := who.find(MightyBlows)):
            dice = Dice(dice.terms, dice.adds + max(2, sum(term.count for term in dice.terms)))
            scene.end(who, mighty)
        if blow := throw_labelled(scene, who, dice, label):
            scene.offer(None, f"Apply {blow}", ApplyBlow(blow), to_gm=True)
