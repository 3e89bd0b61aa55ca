"""A hit with no target: a button for its damage, and one for the GM to apply that (B378)."""

import re
from contextlib import suppress

from msgspec import structs

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.events import DiceRolled
from bot.rules.gurps.combat.strike import Strike
from bot.rules.gurps.damage.blow import ApplyBlow, Blow
from bot.rules.gurps.damage.command import read_blow
from bot.rules.gurps.damage.hit import roll_damage
from bot.rules.gurps.rolls.success import Attempting
from bot.rules.gurps.strength import as_strong_as, with_strength
from bot.rules.gurps.wounds.incapacity import after_turns
from bot.rules.notation import plain_dice
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, Tag
from bot.rules.turns import TurnBegan
from bot.rules.weapon_damage import TYPES

_DAMAGE_TYPE = re.compile(rf"(?:\([\d.]+\) ?)?(?:{TYPES})", re.IGNORECASE)


def throw_labelled(scene: Scene, who: Character | None, dice: Dice, label: str, *, strict: bool = True) -> None:
    """Roll dice. If `label` is damage, they make a blow, which the GM has a button to apply.

    Unless `strict`, as for a sheet's own text, a label that only begins as damage is let through.
    """
    if not label:
        scene.throw(who, dice, label)
        return
    try:
        blow = read_blow(f"0 {label}")
    except Refusal:
        if strict and _DAMAGE_TYPE.match(label):
            raise
        scene.throw(who, dice, label)
        return
    _roll_blow(scene, who, structs.replace(blow, damage=structs.replace(blow.damage, dice=dice)), label)


def _roll_blow(scene: Scene, who: Character | None, blow: Blow, label: str = "", *, halved: bool = False) -> None:
    total = roll_damage(scene, who, blow.damage.dice, blow.damage.type, label)
    if isinstance(shown := scene.events[-1], DiceRolled):
        shown.total = total
    total //= 2 if halved else 1
    if total and scene.characters:
        blow = structs.replace(blow.rolled(total), attacker=who.id if who else None)
        scene.offer(None, f"Apply {blow} (GM)", ApplyBlow(blow), to_gm=scene.hidden or bool(who and who.state.npc))


def with_effects(who: Character, dice: Dice) -> Dice:
    return Dice(dice.terms, dice.adds + who.adjustment(Quantity.DAMAGE))


def strengthened(dice: Dice) -> Dice:
    """By All-Out Attack (Strong) or Mighty Blows."""
    return Dice(dice.terms, dice.adds + max(2, dice.count))


class RollStrike(Procedure):
    """The button after an attack on nobody in particular."""

    strike: Strike

    def apply(self, scene: Scene, who: Character) -> None:
        for _ in range(self.strike.hits):
            if self.strike.blow is not None:
                _roll_blow(scene, who, self.strike.blow, halved=self.strike.half_damage)


def offer_blow(scene: Scene, who: Character, strike: Strike) -> None:
    if strike.blow is not None:
        scene.offer(who, f"{who.name}: roll {strike.blow}", RollStrike(strike), main=True)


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
        found = plain_dice(with_strength(as_strong_as(who), self.damage))
        if found is None:
            raise Refusal(f"I can't read “{self.damage}” as damage, such as sw+1 cut.")
        dice, label = found
        if not scene.hidden and (mighty := who.find(MightyBlows)):
            dice = strengthened(dice)
            scene.end(who, mighty)
        throw_labelled(scene, who, with_effects(who, dice), label, strict=False)
