"""What an effect can change in GURPS, and what each change carries to (B421)."""

import re
from collections.abc import Sequence

from bot.rules.character import Character
from bot.rules.common.effects import Effect
from bot.rules.effect_terms import ALL_ROLLS, ALL_ROLLS_WORDS, Change, Target, spelt_nearly
from bot.rules.errors import Refusal
from bot.rules.gurps.rolls.catalogue import CATALOGUE, family
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.tags import Quantity, RollContext, Tag
from bot.rules.text import fold

_SKILL, _EVERY = "skill ", "every "
_QUANTITIES = {"st": Quantity.STRENGTH, "dr": Quantity.DR, "move": Quantity.MOVE, "damage": Quantity.DAMAGE}
_RESISTING = {key: (Tag(f"resist {key}"),) for key in ATTRIBUTE_LABELS} | {
    "iq": (Tag.RESIST_IQ, Tag.RESIST_WILL, Tag.RESIST_PER)
}
# Each is a label and then other words for it. A key that is no attribute or quantity is the value of a roll's tag.
_WORDS = {
    "st": "ST, strength, str",
    "dx": "DX, dexterity, dex",
    "iq": "IQ, intelligence, int",
    "ht": "HT, health",
    "will": "Will",
    "per": "Per, perception",
    "dr": "DR, damage resistance, armor, armour",
    "move": "Move, basic move",
    "damage": "damage, dmg",
    "dodge": "Dodge, dodges",
    "parry": "Parry, parries",
    "block": "Block, blocks",
    "defense": "defences, defenses, defence, defense, active defences, active defenses, defend, db",
    "attack": "attacks, attack, hit, to hit",
    "ranged": "ranged attacks, ranged attack, ranged",
    "skill": "skills, skill",
    "resist": "resistance rolls, resistance, resist",
    "sense": "sense rolls, senses, sense",
    "vision": "Vision, sight",
    "hearing": "Hearing",
    "taste smell": "Taste/Smell, taste, smell",
    "touch": "Touch",
    "fright": "Fright Checks, fright check, fright",
    "reaction": "reactions, reaction",
    "self-control": "self-control rolls, self control",
}
_TARGETS = {
    fold(word): Target(key, words.partition(",")[0]) for key, words in _WORDS.items() for word in words.split(", ")
} | dict.fromkeys(ALL_ROLLS_WORDS, Target(ALL_ROLLS, "all rolls"))
_TAGS = {tag.value: tag for tag in Tag}
_PADDED = re.compile(r"(?:all )?(.+?)(?: based(?: skills| rolls)?)?( rolls?| checks?| skill)?")
_SPEED = "Basic Speed stays as it is. Change Move and Dodge instead"
_ADVICE = {"hp": "/hp changes that", "fp": "/fp changes that", "speed": _SPEED, "basic speed": _SPEED}


class GurpsEffect(Effect):
    name = "effect"

    @classmethod
    def target_named(cls, name: str, sheets: Sequence[Sheet]) -> Target:
        word = fold(name)
        padded = _PADDED.fullmatch(word)
        bare = padded[1] if padded else word
        if target := _TARGETS.get(word) or _TARGETS.get(bare):
            is_every_roll = target.key in ATTRIBUTE_LABELS and padded and padded[2]
            return Target(_EVERY + target.key, f"{target.label} rolls") if is_every_roll else target
        names = [common.name for common in CATALOGUE.values()]
        names += [name for sheet in sheets for name in (*sheet.skills, *(attack.weapon for attack in sheet.attacks))]
        skills = {family(name): Target(_SKILL + family(name), re.split(r" ?\(|/TL", name)[0]) for name in names}
        if "(" in name and (skill := skills.get(family(name))):
            raise Refusal(f"An effect is on a skill with all its specialisations, so write just {skill.label}.")
        if target := skills.get(word) or skills.get(bare) or spelt_nearly(bare, skills | _TARGETS):
            return target
        known = "It can change attributes, skills, DR, Move, defences, attacks, damage or all rolls"
        raise Refusal(f"In GURPS an effect can't change “{name}”. {_ADVICE.get(word, known)}.")

    def caveat(self) -> str:
        lowered = [each.label for each in self.changes if each.by < 0 and each.key in ("ht", "will")]
        return (
            f"Lowered {lowered[0]} spares rolls to resist (B421); “{lowered[0]} rolls” takes those in"
            if lowered
            else ""
        )

    def modifier(self, who: Character, roll: RollContext) -> int:
        return sum(change.by for change in self.changes if _touches(change, who.sheet, roll))

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return sum(change.by for change in self.changes if _QUANTITIES.get(change.key) is quantity)


def _touches(change: Change, sheet: Sheet, roll: RollContext) -> bool:
    key = change.key
    if key == ALL_ROLLS:
        return Tag.REACTION not in roll.tags
    if key.startswith(_SKILL):
        return not roll.has(Tag.DEFENSE, Tag.RESIST) and not roll.names.isdisjoint(_rolled_as(sheet, key))
    if (attribute := key.removeprefix(_EVERY)) not in ATTRIBUTE_LABELS:
        return _TAGS.get(key) in roll.tags
    if key == "st" and Tag.ST in roll.tags and Tag.SKILL not in roll.tags:
        # That roll is against ST as it stands, which holds the change already.
        return False
    resists = (change.by > 0 or key != attribute) and roll.has(*_RESISTING[attribute])
    return resists or (Tag(attribute) in roll.tags and Tag.DEFENSE not in roll.tags)


@per_sheet
def _rolled_as(sheet: Sheet, key: str) -> frozenset[str]:
    """The names under which a skill may be rolled: its own, its specialisations' and those of its weapons."""
    kin = key.removeprefix(_SKILL)
    own = [name for name in sheet.skills if family(name) == kin]
    own += [attack.name for attack in sheet.attacks if kin in (family(attack.skill), family(attack.name))]
    return frozenset({kin, *map(fold, own), *map(family, own)})
