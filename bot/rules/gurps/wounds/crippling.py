"""Crippled limbs and eyes, and how long they stay so (B420-B422)."""

from typing import Literal, Self

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.gametime import MONTH
from bot.rules.gurps.body import count_of, missing_hp, part_of
from bot.rules.gurps.rolls.skills import has_shield
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.care import care_given
from bot.rules.gurps.wounds.incapacity import Prone, drop_held, fall_down, is_melee
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.text import counted
from bot.rules.turns import in_fight

_NEEDED_FOR: dict[Ability | Tag, str] = {Tag.BLOCK: "arm", Tag.PARRY: "arm", Tag.VISION: "eye"}
_EFFECTS = {
    "hand": "can hold nothing",
    "arm": "can hold nothing",
    "foot": "can kneel or sit, but not stand",
    "leg": "can sit or lie, but not stand",
    "eye": "blind in it",
}
_SHIELD_EFFECTS = {"hand": "; no shield attacks", "arm": "; no blocks or shield attacks, and −1 DB"}


class Crippled(Condition):
    name = "crippled"
    page = "B421"
    phase = Phase.CONSEQUENCE
    rolls = True
    addable = False
    gm_only = True
    stacks = True

    location: str = "arm"
    destroyed: bool = False
    term: Literal["unknown", "temporary", "lasting", "permanent"] = "unknown"
    months: int = 0
    shortened: bool = False
    """A physician has taken their months off."""
    repaired: bool = False
    next_surgery: int = 0
    """Seconds after `started` before another repair may be tried."""
    shield: bool = False
    """A shield is strapped to this arm."""

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        if lasting is None:
            return cls(term="permanent")
        return cls(term="lasting", months=-(-lasting // MONTH), due=scene.now + lasting, easing=True)

    @property
    def title(self) -> str:
        return f"{'destroyed' if self.destroyed else 'crippled'} {self.location}"

    @property
    def outlook(self) -> str:
        return {"unknown": "", "temporary": "; until HP are full"}.get(self.term, f"; {self.term}")

    def describe(self, who: Character) -> str:
        part = part_of(self.location)
        return _EFFECTS[part] + (_SHIELD_EFFECTS[part] if self.shield else "") + self.outlook

    def begin(self, scene: Scene, who: Character) -> None:
        if part_of(self.location) in _SHIELD_EFFECTS and has_shield(who.sheet):
            self.shield = self.location.startswith("left")
            StrapShield.offer(scene, who, self)

    def _alike(self, who: Character, *parts: str) -> list["Crippled"]:
        return [each for each in who.every(Crippled, Seen.ALL) if part_of(each.location) in parts]

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        part = part_of(self.location)
        if what == Ability.WALK:
            return part in ("leg", "foot") and 2 * len(self._alike(who, "leg", "foot")) >= count_of(who, "leg")
        if what is Ability.HANDLE:
            return part in ("arm", "hand") and _hands_lost(self._alike(who, "arm", "hand")) >= count_of(who, "arm")
        if self.shield and (what is Tag.SHIELD or (what is Tag.BLOCK and part == "arm")):
            return True
        return _NEEDED_FOR.get(what) == part and len(self._alike(who, part)) >= count_of(who, part)

    def modifier(self, who: Character, roll: RollContext) -> int:
        if Tag.ATTACK not in roll.tags and Tag.DEFENSE not in roll.tags:
            return 0
        part = part_of(self.location)
        if part == "eye":
            eyes = self._alike(who, "eye")
            return (
                (-10 if len(eyes) >= count_of(who, "eye") else -1) if self is eyes[0] and Tag.ATTACK in roll.tags else 0
            )
        if part in _SHIELD_EFFECTS:
            return -(self.shield and part == "arm" and Tag.DEFENSE in roll.tags)
        # Someone who can't stand and is not lying down is sitting or kneeling (B551).
        seated = self is self._alike(who, "leg", "foot")[0] and self.blocks(who, Ability.WALK) and not who.find(Prone)
        return -2 * (seated and (Tag.DEFENSE in roll.tags or is_melee(roll.tags)))

    def settle(self, scene: Scene, who: Character) -> None:
        if self.term == "unknown":
            # How bad it is comes out once the fight is over (B422).
            if self.due is None and not in_fight(scene, who):
                self.due = scene.now
        elif self.term == "temporary" and not missing_hp(who):
            scene.end(who, self)
        elif self.term == "lasting" and not (self.shortened or self.repaired):
            self._shorten(scene, who)

    def _shorten(self, scene: Scene, who: Character) -> None:
        care = care_given(scene, who)
        if care and care.months_saved and self.due is not None:
            saved, self.shortened = min(care.months_saved, self.months - 1), True
            self.due = max(scene.now, self.due - saved * MONTH)
            self.months -= saved
            if saved:
                scene.note(who, f"will mend sooner under care: {self.title}", "B422", counted(self.months, "month"))

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.term != "unknown":
            scene.end(who, self)
            return
        rolled = resist(scene, who, "ht", f"for the {self.title}", against=(Tag.CRIPPLING,), page="B422")
        if rolled.success:
            self.term = "temporary"
            scene.note(who, f"will have the {self.location} back at full HP")
        elif rolled.critical_failure:
            self.term = "permanent"
            scene.note(who, f"has lost the use of the {self.location} for good")
        else:
            self.mend_slowly(scene, who)
        scene.stir(who)

    def mend_slowly(self, scene: Scene, who: Character) -> None:
        self.term, self.months = "lasting", scene.throw(who, d6(1), "months")
        self.due, self.easing = scene.now + self.months * MONTH, True
        scene.note(who, f"needs that long to mend the {self.location}")


def _hands_lost(injuries: list[Crippled]) -> int:
    """An arm and a hand count once if they are on the same side, or may be."""
    sides = {each.location.partition(" ")[0] for each in injuries if " " in each.location}
    return max(len(sides), *(sum(part_of(each.location) == part for each in injuries) for part in ("arm", "hand")))


class CrippledArm(Crippled):
    """One of these for each part lets /condition add cripple it, with no injury."""

    name = "crippled arm"
    addable, gm_only = True, False


class CrippledHand(Crippled):
    name = "crippled hand"
    addable, gm_only = True, False

    location: str = "hand"


class CrippledLeg(Crippled):
    name = "crippled leg"
    addable, gm_only = True, False

    location: str = "leg"


class CrippledFoot(Crippled):
    name = "crippled foot"
    addable, gm_only = True, False

    location: str = "foot"


class CrippledEye(Crippled):
    name = "crippled eye"
    addable, gm_only = True, False

    location: str = "eye"


class StrapShield(Procedure):
    """The switch for whether a crippled arm or hand is the one with the shield."""

    kind: str
    dose: int
    shield: bool

    @classmethod
    def offer(cls, scene: Scene, who: Character, injury: Crippled) -> None:
        label = f"{who.name}: {'no shield is' if injury.shield else 'the shield is'} on that arm"
        scene.offer(who, label, cls(type(injury).__name__, injury.dose, not injury.shield))

    def apply(self, scene: Scene, who: Character) -> None:
        for injury in who.every(Crippled, Seen.ALL):
            if (type(injury).__name__, injury.dose) == (self.kind, self.dose):
                for other in who.every(Crippled, Seen.ALL):
                    other.shield = self.shield if other is injury else other.shield and not self.shield
                scene.note(who, f"• {injury.title}", injury.page, injury.describe(who))
                scene.stir(who)
                self.offer(scene, who, injury)
                return
        raise Refusal("That injury is over.")


class KeepHold(Procedure):
    """The button for someone who had both hands on something."""

    def apply(self, scene: Scene, who: Character) -> None:
        kept = resist(scene, who, "dx", "to keep hold", page="B421").success
        scene.note(who, "keeps hold with the other hand" if kept else "drops it")
        if not kept:
            drop_held(scene, who)


def cripple(scene: Scene, who: Character, location: str, *, destroyed: bool = False) -> None:
    """Cripple a part. With no side named, it is one that still works."""
    part = part_of(location)
    alike = [each for each in who.every(Crippled) if part_of(each.location) == part]
    same = [each for each in alike if each.location == location != part]
    if not same and len(alike) >= count_of(who, part):
        same = sorted(alike, key=lambda each: each.destroyed)
    if who.state.dead or (same and (same[0].destroyed or not destroyed)):
        return
    with scene.openly():
        if same:
            scene.end(who, same[0])
        term: Literal["permanent", "unknown"] = "permanent" if destroyed else "unknown"
        scene.attach(who, Crippled(location=location, destroyed=destroyed, term=term))
        if part in _SHIELD_EFFECTS:
            scene.note(who, "drops what that hand held", Crippled.page)
            drop_held(scene, who, location)
            scene.offer(who, f"{who.name}: keep a two-handed item", KeepHold())
        if not who.can(Ability.WALK) and part in ("leg", "foot"):
            fall_down(scene, who)
