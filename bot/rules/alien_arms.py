"""ALIEN's weapons (pp. 118-127) and creatures (pp. 290-299), as a sheet holds them."""

from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.text import signed

MOST_RATING = 100
MOST_SPEED = 10
"""There are ten initiative cards."""
RELOAD_WEIGHT = 0.25
Rating = Annotated[int, Meta(ge=0, le=MOST_RATING)]
DiceChange = Annotated[int, Meta(ge=-MOST_RATING, le=MOST_RATING)]


class Band(IntEnum):
    ENGAGED = 1
    SHORT = 2
    MEDIUM = 3
    LONG = 4
    EXTREME = 5


class AlienWeapon(Struct, frozen=True, omit_defaults=True, dict=True):
    """Its weight and its reloads are items."""

    name: str
    bonus: DiceChange = 0
    damage: Rating = 0
    range: Band = Band.ENGAGED
    ranged: bool = False
    """It is used with Ranged Combat."""
    piercing: bool = False
    armour_doubled: bool = False
    full_auto: bool = False
    single_shot: bool = False
    fire: Rating = 0
    """Fire Intensity."""
    blast: Rating = 0
    """Blast Power."""
    power: Rating = 0
    """Its Power supply when full."""
    stun: DiceChange | None = None
    """The modifier to the victim's Stamina roll, if it stuns."""
    notes: str = ""
    """What the source says besides, for the GM to apply."""

    @property
    def is_grenade(self) -> bool:
        """It bursts over a zone, in place of dealing Damage."""
        return bool(self.blast) or (self.ranged and self.stun is not None and not self.damage)

    @property
    def is_thrown(self) -> bool:
        """A grenade that no launcher fires."""
        return self.is_grenade and not self.single_shot and self.range < Band.LONG

    @property
    def takes_reloads(self) -> bool:
        return self.ranged and not self.is_thrown

    @property
    def reloads(self) -> str:
        """The name of the item that counts its reloads."""
        return f"{self.name} reloads"

    @cached_property
    def statistics(self) -> str:
        flags = {"piercing": self.piercing, "armour doubled": self.armour_doubled, "full auto": self.full_auto}
        ratings = {"Fire Intensity": self.fire, "Blast Power": self.blast, "Power": self.power}
        parts = (
            f"Bonus {signed(self.bonus)}, Damage {self.damage}, {self.range.name.title()}",
            *(name for name, has in (flags | {"single-shot": self.single_shot}).items() if has),
            *(f"{name} {rating}" for name, rating in ratings.items() if rating),
            "" if self.stun is None else f"stun {signed(self.stun)}" if self.stun else "stun",
            f"for the GM: {self.notes}" if self.notes else "",
        )
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.name} ({self.statistics})"


class Trigger(StrEnum):
    ALWAYS = "always"
    HIT = "on a hit"
    DAMAGE = "on damage"


class Outcome(StrEnum):
    STRESS = "stress"
    PANIC = "panic"
    PRONE = "prone"
    DROP = "drop"
    DRAG = "drag"
    GRAPPLE = "grapple"
    INJURY = "injury"
    EXTRA_ATTACK = "extra attack"
    NEXT_ROW = "next"


class AttackEffect(Struct, frozen=True, omit_defaults=True):
    outcome: Outcome
    trigger: Trigger
    number: Rating = 0
    """The stress gained, the injury's D66 (0 to roll it), or the face whose row comes next."""

    def __str__(self) -> str:
        number = f" {self.number}" if self.number else ""
        return f"{self.outcome}{number}{'' if self.trigger is Trigger.ALWAYS else f' {self.trigger}'}"


class SignatureAttack(Struct, frozen=True, omit_defaults=True):
    faces: tuple[Annotated[int, Meta(ge=1, le=6)], ...]
    """The rolls of the D6 that give this row."""
    name: str
    dice: Rating = 0
    damage: Rating = 0
    piercing: bool = False
    unblockable: bool = False
    """The row says so. One with no dice cannot be blocked either."""
    effects: tuple[AttackEffect, ...] = ()
    notes: str = ""
    """What the source says besides, for the GM to apply."""

    @property
    def heading(self) -> str:
        """Such as "3-4 Hook"."""
        faces = self.faces
        is_run = len(faces) > 1 and faces[-1] - faces[0] == len(faces) - 1
        rolls = f"{faces[0]}-{faces[-1]}" if is_run else "/".join(map(str, faces))
        return f"{rolls} {self.name}"

    @property
    def statistics(self) -> str:
        parts = (
            f"{self.dice} dice, Damage {self.damage}" if self.dice else "",
            "piercing" if self.piercing else "",
            "unblockable" if self.unblockable else "",
            *map(str, self.effects),
            f"for the GM: {self.notes}" if self.notes else "",
        )
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.heading} ({self.statistics})" if self.statistics else self.heading


class Creature(Struct, frozen=True, omit_defaults=True):
    """Its Health and Armour are among the sheet's attributes, and each of its skills is a whole pool."""

    speed: Annotated[int, Meta(ge=1, le=MOST_SPEED)] = 1
    fire_armour: Rating | None = None
    """What replaces its Armour against fire, if anything does."""
    acid: Rating = 0
    sprints: bool = False
    attacks: Annotated[tuple[SignatureAttack, ...], Meta(max_length=6)] = ()

    def attack_on(self, face: int) -> SignatureAttack | None:
        return next((attack for attack in self.attacks if face in attack.faces), None)
