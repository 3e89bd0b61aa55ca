"""A blow, as it is carried from the attack to the wound."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.events import Modifier
from bot.rules.gurps.aiming import RANDOM
from bot.rules.gurps.body import AREA, random_location
from bot.rules.gurps.damage.hit import ORDINARY, Force, hit, roll_damage
from bot.rules.gurps.damage.wounding import AS_WORN, Dr, assess
from bot.rules.gurps.rolls.senses import range_penalty
from bot.rules.gurps.rolls.success import roll_against
from bot.rules.gurps.stats import stat
from bot.rules.gurps.strength import basic_damage, damage_for
from bot.rules.gurps.wounds.posture import as_a_target
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.weapon_damage import Damage

_FRAGMENT_SKILL = 15
_INCENDIARY = Damage(Dice(adds=1), "burn")


def with_dice(sheet: Sheet, damage: Damage, most_st: int = 0) -> Damage:
    """The damage with dice in the place of any thrust or swing. A weapon may limit the ST that counts (B270)."""
    if damage.base is None:
        return damage
    basic = damage_for(most_st, damage.base) if 0 < most_st < stat(sheet, "st") else basic_damage(sheet, damage.base)
    return replace(damage, base=None, dice=Dice(basic.terms + damage.dice.terms, basic.adds + damage.dice.adds))


class Blow(Struct, frozen=True, omit_defaults=True):
    damage: Damage
    location: str = "torso"
    yards: int | float = 0
    """From the centre of an explosion."""
    female: bool = False
    cause: str = ""
    """The weapon, or whatever else the wound is to be put down to."""
    attacker: int | None = None

    def __str__(self) -> str:
        return str(self.damage) if self.location == "torso" else f"{self.damage} to {self.location}"

    def rolled(self, total: int) -> "Blow":
        return replace(self, damage=replace(self.damage, dice=Dice(adds=total)))

    def located(self, scene: Scene, who: Character) -> "Blow":
        return replace(self, location=random_location(scene, who)) if self.location == RANDOM else self

    def land(self, scene: Scene, who: Character) -> int:
        """Roll whatever dice are left, and return the injury."""
        if self.yards:
            return self._blast(scene, who) + self._fragments(scene, who)
        amount = roll_damage(scene, who, self.damage.dice, self.damage.type)
        return self.located(scene, who).inflict(scene, who, amount)

    def inflict(self, scene: Scene, who: Character, amount: int, dr: Dr = AS_WORN, force: Force = ORDINARY) -> int:
        """Apply basic damage that has been rolled, with all that goes with it."""
        damage = self.damage
        injury = self._hit(scene, who, damage, amount, dr, force)
        for linked in filter(None, (damage.linked, _INCENDIARY if "inc" in damage.flags else None)):
            injury += self._hit(scene, who, linked, roll_damage(scene, who, linked.dice, linked.type), dr)
        if follow_up := damage.follow_up:
            if self.penetrates(who, amount, dr):
                rolled = roll_damage(scene, who, follow_up.dice, follow_up.type, f"{follow_up.type} follow-up")
                injury += self._hit(scene, who, follow_up, rolled, Dr(ignored=True))
            else:
                scene.note(who, "is spared the follow-up, which did not get through", "B105")
        return injury + self._fragments(scene, who)

    def penetrates(self, who: Character, amount: int, dr: Dr = AS_WORN) -> bool:
        dr = replace(dr, ignored=True) if "nodr" in self.damage.flags else dr
        return assess(who, amount, self.damage.type, self.location, self.damage.divisor, dr).penetrated

    def _hit(self, scene: Scene, who: Character, damage: Damage, amount: int, dr: Dr, force: Force = ORDINARY) -> int:
        flags = damage.flags
        trauma = 0 if "nbt" in flags else 2 if "dbt" in flags else 1
        return hit(
            scene,
            who,
            amount,
            damage.type,
            location=self.location,
            divisor=damage.divisor,
            dr=replace(dr, ignored=dr.ignored or "nodr" in flags, trauma=trauma),
            cause=self.cause,
            knockback=0 if "nkb" in flags else 2 if "dkb" in flags else 1,
            tight_beam="tbb" in flags,
            female=self.female,
            force=replace(force, wounds=False) if "nw" in flags else force,
        )

    def _blast(self, scene: Scene, who: Character) -> int:
        """For someone near an explosion, and not struck by it (B414)."""
        dice = self.damage.dice
        if dice.terms and self.yards > 2 * dice.count:
            scene.note(who, f"is beyond the blast, which reaches {2 * dice.count:,} yd", "B414")
            return 0
        amount = int(roll_damage(scene, who, dice, self.damage.type) / (3 * max(1, self.yards)))
        near = Blow(replace(self.damage, divisor=1, fragments=None, follow_up=None), AREA, cause=self.cause or "blast")
        return near.inflict(scene, who, amount)

    def _fragments(self, scene: Scene, who: Character) -> int:
        """Whoever is struck takes one at least, and others may be missed (B415)."""
        dice = self.damage.fragments
        if dice is None or who.state.dead:
            return 0
        if self.yards > 5 * dice.count:
            scene.note(who, f"is beyond the fragments, which reach {5 * dice.count:,} yd", "B415")
            return 0
        hits = 1
        if self.yards:
            modifiers = [Modifier(range_penalty(self.yards), "range"), *as_a_target(who, "torso", ranged=True)]
            rolled = roll_against(scene, None, "Fragments", _FRAGMENT_SKILL, [m for m in modifiers if m.value], "B415")
            hits = 1 + rolled.margin // 3 if rolled.success else 0
        return sum(Blow(Damage(dice, "cut"), RANDOM, cause="fragment").land(scene, who) for _ in range(hits))


class ApplyBlow(Procedure):
    """The button after a damage roll."""

    reach = Reach.NOBODY

    blow: Blow

    def apply(self, scene: Scene, who: Character) -> None:
        self.blow.land(scene, who)
