"""Afflictions that leave the victim as good as stunned (B428-B429)."""

from collections.abc import Mapping, Set
from typing import ClassVar

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.dice import d6
from bot.rules.gametime import HOUR, MINUTE
from bot.rules.gurps.afflictions.affliction import Affliction
from bot.rules.gurps.damage.hit import Struck
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, tire
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait
from bot.rules.gurps.wounds.incapacity import Roused, fall_down
from bot.rules.gurps.wounds.unconsciousness import is_out
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Quantity, RollContext, Tag

_HELPLESS = {Tag.DEFENSE: -4}


class Incapacitating(Affliction):
    """It leaves the victim as good as stunned."""

    penalties: ClassVar[Mapping[Tag, int]] = _HELPLESS
    blocked: ClassVar[Set[Ability | Tag]] = frozenset({Ability.ACT})
    fells: ClassVar[bool] = False

    def describe(self, who: Character) -> str:
        return "can't act, defences −4"

    def strike(self, scene: Scene, who: Character) -> None:
        if self._disables(who):
            scene.turning_point(who, self.name)
            if self.fells:
                fall_down(scene, who)

    def _disables(self, who: Character) -> bool:
        return self.blocks(who, Ability.ACT) or self.blocks(who, Tag.DX)


class Overwhelming(Incapacitating):
    """It costs FP for each minute or part of one, down to 0: past that, an hour of it would kill anyone."""

    phase = Phase.HAZARD
    interval = MINUTE
    fells = True

    def cost(self, who: Character) -> int:
        return 1

    def describe(self, who: Character) -> str:
        return f"{super().describe(who)}, {self.cost(who)} FP a minute"

    def strike(self, scene: Scene, who: Character) -> None:
        super().strike(scene, who)
        self.recur(scene, who)

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return not is_out(who) if what == Ability.REST else super().blocks(who, what)

    def recur(self, scene: Scene, who: Character) -> None:
        if not is_out(who):
            tire(scene, who, self.cost(who), self.name, self.page, harmless=True)

    def ended(self, scene: Scene, who: Character) -> None:
        if not who.state.dead and (memory := self.memory(who)):
            with scene.openly():
                scene.attach(who, memory)

    def memory(self, who: Character) -> "Suggestible | None":
        """The hold that it gives others once it is over."""
        return None


class Suggestible(Condition, kw_only=True):
    """For an hour, a threat or promise of more sways the victim."""

    phase = Phase.EXPIRY
    shown = False
    lever: ClassVar[Quantity]

    bonus: int = 3

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + HOUR

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return self.bonus if quantity is self.lever else 0


class Cowed(Suggestible):
    name = "cowed"
    lever = Quantity.DREAD


class Yearning(Suggestible):
    name = "yearning"
    lever = Quantity.CRAVING


class Agony(Overwhelming):
    name = "agony"

    def cost(self, who: Character) -> int:
        return 2 if has_trait(who, LOW_PAIN_THRESHOLD) else 1

    def describe(self, who: Character) -> str:
        return "DX −3, IQ −3, 1 FP a minute" if has_trait(who, HIGH_PAIN_THRESHOLD) else super().describe(who)

    def memory(self, who: Character) -> Suggestible | None:
        return None if has_trait(who, HIGH_PAIN_THRESHOLD) else Cowed(bonus=3 * self.cost(who))

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return super().blocks(who, what) and not (what == Ability.ACT and has_trait(who, HIGH_PAIN_THRESHOLD))

    def modifier(self, who: Character, roll: RollContext) -> int:
        if has_trait(who, HIGH_PAIN_THRESHOLD):
            return -3 if roll.has(Tag.DX, Tag.IQ) else 0
        return super().modifier(who, roll)


class Ecstasy(Overwhelming):
    name = "ecstasy"

    def spares(self, scene: Scene, who: Character) -> str:
        return "can feel no ecstasy" if has_trait(who, "killjoy") else ""

    def memory(self, who: Character) -> Suggestible:
        return Yearning()


class Daze(Incapacitating):
    name = "daze"
    aliases = ("dazed",)

    def notice(self, scene: Scene, who: Character, signal: Struck | Roused) -> None:
        scene.end(who, self)


class Paralysis(Incapacitating):
    name = "paralysis"
    aliases = ("paralysed", "paralyzed")
    fells = True
    page = "B429"
    blocked = frozenset({Ability.MOVE, Ability.HANDLE, Tag.ST, Tag.DX})

    def describe(self, who: Character) -> str:
        return "can't move, so no feats and no ST or DX rolls; defences −4"


class Vomited(Signal):
    """The character has brought up whatever was lately swallowed."""


class Retching(Incapacitating):
    name = "retching"
    aliases = ("vomiting",)
    page = "B429"
    penalties = {Tag.DX: -5, Tag.IQ: -5, **_HELPLESS}
    blocked = frozenset({Ability.EAT})

    def describe(self, who: Character) -> str:
        return "DX, IQ and Per −5, defences −4, can't concentrate; 1 FP at the end"

    def strike(self, scene: Scene, who: Character) -> None:
        super().strike(scene, who)
        scene.signal(who, Vomited())

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 1)

    def ended(self, scene: Scene, who: Character) -> None:
        tire(scene, who, 1, self.name, self.page)


class Seizure(Incapacitating):
    name = "seizure"
    aliases = ("seizures", "convulsions")
    fells = True
    page = "B429"

    def describe(self, who: Character) -> str:
        return f"{super().describe(who)}; 1d FP at the end"

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 6)

    def ended(self, scene: Scene, who: Character) -> None:
        tire(scene, who, scene.throw(who, d6(1), "FP", self.page), self.name, self.page)
