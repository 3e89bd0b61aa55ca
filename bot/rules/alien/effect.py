"""What an effect can change in ALIEN: Armour, or the Base dice of a skill, an attribute or every roll."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.alien.stats import ATTRIBUTES, SKILLS
from bot.rules.character import Character
from bot.rules.common.effects import Effect
from bot.rules.effect_terms import ALL_ROLLS, ALL_ROLLS_WORDS, Changes, Target, spelt_nearly
from bot.rules.errors import Refusal
from bot.rules.sheet import Sheet
from bot.rules.tags import Quantity, RollContext, Tag
from bot.rules.text import fold

_ALL_SKILLS, _ARMOUR = "skills", "armour"
_QUANTITIES = {Quantity.STRENGTH: "strength", Quantity.ARMOUR: _ARMOUR}
_TARGETS = (
    {fold(name): Target(fold(name), name) for name in (*SKILLS, *map(str.capitalize, ATTRIBUTES))}
    | dict.fromkeys(("skill", "skills"), Target(_ALL_SKILLS, "skills"))
    | dict.fromkeys((*ALL_ROLLS_WORDS, "dice"), Target(ALL_ROLLS, "all rolls"))
    | dict.fromkeys(("armour", "armor", "armour rating", "armor rating"), Target(_ARMOUR, "Armour"))
)
_PADDING = re.compile(r"^all |(?: based)?(?: skills?)?(?: rolls?)?$")
_ADVICE = {"stress": "/stress changes that", "health": "/hp changes that"}


class AlienEffect(Effect):
    name = "effect"

    @classmethod
    def target_named(cls, name: str, sheets: Sequence[Sheet]) -> Target:
        word = fold(name)
        bare = _PADDING.sub("", word)
        if target := _TARGETS.get(word) or _TARGETS.get(bare) or spelt_nearly(bare, _TARGETS):
            return target
        known = "It adds or takes dice, for an attribute, a skill, all rolls or Armour"
        raise Refusal(f"In ALIEN an effect can't change “{name}”. {_ADVICE.get(word, known)}.")

    @classmethod
    def check(cls, changes: Changes) -> None:
        if any(abs(change.by) > limits.EFFECT_DICE for change in changes):
            raise Refusal(f"An effect adds or takes at most {limits.EFFECT_DICE} dice.")

    def modifier(self, who: Character, roll: RollContext) -> int:
        touched = {ALL_ROLLS, *roll.names, _ALL_SKILLS if Tag.SKILL in roll.tags else ""}
        dice = sum(change.by for change in self.changes if change.key in touched)
        return max(-limits.EFFECT_DICE, min(dice, limits.EFFECT_DICE))

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return sum(each.by for each in self.changes if each.key == _QUANTITIES.get(quantity))

    def wear(self, points: int) -> int:
        """Take up to this much off the Armour that it gives. Returns how much is still to be taken."""
        lost = max(0, min(points, sum(each.by for each in self.changes if each.key == _ARMOUR)))
        changes = (replace(each, by=each.by - lost) if each.key == _ARMOUR else each for each in self.changes)
        self.changes = tuple(each for each in changes if each.by)
        return points - lost
