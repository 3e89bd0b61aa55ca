"""Crippled limbs and eyes, and how long they stay so (B420-B422)."""

from collections.abc import Set
from typing import Literal

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.gametime import MONTH
from bot.rules.gurps.body import count_of, missing_hp, part_of
from bot.rules.gurps.incapacity import fall_down
from bot.rules.gurps.movement import WALKING
from bot.rules.gurps.success import resist
from bot.rules.scene import Scene
from bot.rules.text import counted
from bot.rules.turns import in_fight

MONTHS_SAVED = "months saved"
"""A carer's modifier to this tag is the months that they take off a lasting injury."""
_NEEDED_FOR = {"block": "arm", "parry": "arm", "vision": "eye"}
_EFFECTS = {
    "hand": "drops what it held, with a DX roll to keep a two-handed item; no shield attacks",
    "arm": "drops what it held; no blocking with it, and its shield gives 1 less DB",
    "foot": "can kneel or sit, but not stand",
    "leg": "can sit or lie, but not stand",
    "eye": "blind in it",
}


class Crippled(Condition):
    name = "crippled"
    page = "B421"
    phase = Phase.CONSEQUENCE
    rolls = True
    addable = False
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

    @property
    def title(self) -> str:
        return f"{'destroyed' if self.destroyed else 'crippled'} {self.location}"

    def describe(self, who: Character) -> str:
        term = {"unknown": "", "temporary": "; until HP are full"}.get(self.term, f"; {self.term}")
        return _EFFECTS[part_of(self.location)] + term

    def _alike(self, who: Character, *parts: str) -> list["Crippled"]:
        return [each for each in who.every(Crippled) if part_of(each.location) in parts]

    def blocks(self, who: Character, what: str) -> bool:
        part = part_of(self.location)
        if what == WALKING:
            return part in ("leg", "foot") and 2 * len(self._alike(who, "leg", "foot")) >= count_of(who, "leg")
        return _NEEDED_FOR.get(what) == part and len(self._alike(who, part)) >= count_of(who, part)

    def modifier(self, who: Character, tags: Set[str]) -> int:
        if "attack" not in tags or part_of(self.location) != "eye":
            return 0
        eyes = self._alike(who, "eye")
        return 0 if self is not eyes[0] else -10 if len(eyes) >= count_of(who, "eye") else -1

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
        saved = max((care.value for care in who.modifiers({MONTHS_SAVED})), default=0)
        if saved and self.due is not None:
            saved, self.shortened = min(saved, self.months - 1), True
            self.due = max(scene.now, self.due - saved * MONTH)
            self.months -= saved
            if saved:
                scene.note(who, f"will mend sooner under care: {self.title}", "B422", counted(self.months, "month"))

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.term != "unknown":
            scene.end(who, self)
            return
        rolled = resist(scene, who, "ht", f"for the {self.title}", against=("crippling",), page="B422")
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


def cripple(scene: Scene, who: Character, location: str, *, destroyed: bool = False) -> None:
    """Cripple a part. With no side named, it is one that still works."""
    part = part_of(location)
    alike = [each for each in who.every(Crippled) if part_of(each.location) == part and not each.secret]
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
        if who.blocker(WALKING) and part in ("leg", "foot"):
            fall_down(scene, who)
