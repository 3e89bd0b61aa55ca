"""What a condition is asked about: a roll that it may modify, a figure that it may adjust, or what it may block."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from bot.rules.character import Character


class _Key(Enum):
    """Never equal to a string, so that a misspelt word is a type error and not a modifier of 0."""

    # An enum's own hash is written in Python, and every roll tests many of these.
    __hash__ = object.__hash__


class Tag(_Key):
    # What is rolled. Will and Per also have IQ.
    ST = "st"
    DX = "dx"
    IQ = "iq"
    HT = "ht"
    WILL = "will"
    PER = "per"
    AGILITY = "agility"
    SKILL = "skill"
    # A roll that a character chooses to make, and its kinds.
    ACTION = "action"
    ATTACK = "attack"
    RANGED = "ranged"
    UNARMED = "unarmed"
    SHIELD = "shield"
    SENSE = "sense"
    VISION = "vision"
    HEARING = "hearing"
    TASTE_SMELL = "taste smell"
    TOUCH = "touch"
    INFLUENCE = "influence"
    REACTION = "reaction"
    # An active defence.
    DEFENSE = "defense"
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    # Skills and traits that a rule singles out.
    CLIMBING = "climbing"
    STEALTH = "stealth"
    SWIMMING = "swimming"
    INTIMIDATION = "intimidation"
    DIPLOMACY = "diplomacy"
    SEX_APPEAL = "sex appeal"
    SELF_CONTROL = "self-control"
    COWARDICE = "cowardice"
    # A forced roll. It lacks the tag of its attribute, since lowered attributes spare such rolls (B421).
    RESIST = "resist"
    RESIST_ST = "resist st"
    RESIST_DX = "resist dx"
    RESIST_IQ = "resist iq"
    RESIST_HT = "resist ht"
    RESIST_WILL = "resist will"
    RESIST_PER = "resist per"
    # What a forced roll is against.
    DEATH = "death"
    CONSCIOUSNESS = "consciousness"
    KNOCKDOWN = "knockdown"
    STUN = "stun"
    MENTAL_STUN = "mental stun"
    IQ_TO_WAKE = "iq to wake"
    HT_TO_WAKE = "ht to wake"
    TORTURE = "torture"
    INTIMIDATED = "intimidated"
    FRIGHT = "fright"
    BLEEDING = "bleeding"
    CRIPPLING = "crippling"
    NATURAL_RECOVERY = "natural recovery"
    POISON = "poison"
    ALCOHOL = "alcohol"
    DISEASE = "disease"
    INFECTION = "infection"
    COLD = "cold"
    HEAT = "heat"
    RADIATION = "radiation"
    CORROSION = "corrosion"
    BENDS = "bends"
    ACCELERATION = "acceleration"
    MOTION_SICKNESS = "motion sickness"
    SPACE_SICKNESS = "space sickness"
    ALTITUDE_SICKNESS = "altitude sickness"


class RollContext(Struct, frozen=True, gc=False):
    """The surroundings are not here: they reach a character as conditions, which are asked like any others."""

    tags: frozenset[Tag]
    names: frozenset[str] = frozenset()
    """What users name freely, folded: the skill that is rolled, or the poison that is resisted."""
    level: int | None = None
    opponent: Character | None = None

    def has(self, *tags: Tag) -> bool:
        """Whether it has any of these."""
        return not self.tags.isdisjoint(tags)


class Quantity(_Key):
    STRENGTH = auto()
    DAMAGE = auto()
    """Added to the roll of each of the character's hits."""
    LOAD = auto()
    """In pounds."""
    MOVE = auto()
    EXERTION_COST = auto()
    """Added to the FP spent on effort."""
    SWELTERING = auto()
    """Above 0 on a hot day."""
    MARCH_COST = auto()
    """Added to the FP of a battle or an hour's hike, beyond what all effort costs."""
    DEHYDRATION_COST = auto()
    """Added to each loss of FP to thirst."""
    WITHHELD_HP = auto()
    """HP that are kept from healing."""
    BOLDNESS = auto()
    """Levels of Shyness that are shed."""
    DREAD = auto()
    """What others add to Interrogation and Intimidation against the character."""
    CRAVING = auto()
    """What others add to Influence rolls against the character."""
    DR = auto()
    """At every location, and rigid."""
    ARMOUR = auto()


class Ability(_Key):
    ACT = auto()
    DEFEND = auto()
    """Without it a character is helpless, which also ends work and hikes."""
    MOVE = auto()
    """Stir a limb at all."""
    HANDLE = auto()
    """Use a hand."""
    TOIL = auto()
    """Keep up work or a hike."""
    WALK = auto()
    WAKE = auto()
    BREATHE = auto()
    EAT = auto()
    FEED = auto()
    """Have the decent food that days of recovery need."""
    HEAL = auto()
    REST = auto()
    """Regain ordinary FP."""
    CALM = auto()
    """Lose stress."""
    RISE = auto()
    """Get up unaided when Broken."""
    SHED_RADS = auto()
    BE_HUMAN = auto()
