"""The irritating conditions (B428), and blindness."""

from typing import ClassVar

from bot.rules.character import Activity, Character, Seen
from bot.rules.gametime import HOUR
from bot.rules.gurps.afflictions.affliction import Affliction
from bot.rules.gurps.fatigue.fp import is_busy
from bot.rules.gurps.fatigue.sleep import is_abed
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, Altering, has_trait
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.incapacity import ForcedRoll, fall_asleep, force
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Quantity, RollContext, Tag
from bot.rules.text import signed


def _dulled(by: int, self_control: int | None = None) -> dict[Tag, int]:
    return {Tag.DX: by, Tag.IQ: by, Tag.SELF_CONTROL: self_control or by}


class Coughing(Affliction):
    name = "coughing"
    aliases: ClassVar[tuple[str, ...]] = ("cough",)
    penalties = {Tag.DX: -3, Tag.IQ: -1}
    blocked = frozenset({Tag.STEALTH})

    def describe(self, who: Character) -> str:
        return f"{super().describe(who)}, no Stealth"


class Sneezing(Coughing):
    name = "sneezing"
    aliases = ()


class Drowsy(Affliction):
    name = "drowsy"
    aliases = ("drowsiness",)
    penalties = _dulled(-2)
    interval = 2 * HOUR

    fighting_it: bool = False

    def describe(self, who: Character) -> str:
        return super().describe(who) if self.fighting_it else "Will every 2 idle hours or fall asleep"

    def modifier(self, who: Character, roll: RollContext) -> int:
        return super().modifier(who, roll) if self.fighting_it else 0

    def recur(self, scene: Scene, who: Character) -> None:
        idle = who.state.activity is not Activity.SLEEP and not is_busy(who) and who.can(Ability.ACT)
        if idle and not (is_abed(scene, who) or has_trait(who, "doesnt sleep")):
            force(scene, who, StayingAwake())


class StayingAwake(ForcedRoll):
    name = "to stay awake"
    page = "B428"

    def roll(self, scene: Scene, who: Character) -> None:
        awake = resist(scene, who, "will", self.name, page=self.page).success
        for drowsy in who.every(Drowsy, scene.as_hidden):
            drowsy.fighting_it = awake
        if not awake:
            fall_asleep(scene, who)


class InDrink(Affliction):
    boldness: ClassVar[int]

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        if quantity is not Quantity.BOLDNESS:
            return 0
        return self.boldness if max(who.every(InDrink, Seen.ALL), key=lambda each: each.boldness) is self else 0

    def modifier(self, who: Character, roll: RollContext) -> int:
        return 0 if Tag.COWARDICE in roll.tags else super().modifier(who, roll)


class Tipsy(InDrink):
    name = "tipsy"
    penalties = _dulled(-1, -2)
    boldness = 1

    def modifier(self, who: Character, roll: RollContext) -> int:
        return 0 if who.find(Drunk) else super().modifier(who, roll)


class Drunk(InDrink):
    name = "drunk"
    penalties = _dulled(-2, -4)
    boldness = 2


class Euphoria(Affliction):
    name = "euphoria"
    penalties = _dulled(-3) | {Tag.SKILL: -3}


class Numbed(Affliction, Altering):
    name = "numbed"
    page = "B441"
    grants = frozenset({HIGH_PAIN_THRESHOLD, "unfazeable"})

    def describe(self, who: Character) -> str:
        return "High Pain Threshold, Unfazeable, Laziness"


class Pain(Affliction):
    severity: ClassVar[int]

    def _penalty(self, who: Character) -> int:
        if has_trait(who, HIGH_PAIN_THRESHOLD):
            return -self.severity // 2
        return -self.severity * (2 if has_trait(who, LOW_PAIN_THRESHOLD) else 1)

    def describe(self, who: Character) -> str:
        return f"DX, IQ, skills and self-control {signed(self._penalty(who))}"

    def modifier(self, who: Character, roll: RollContext) -> int:
        if not roll.has(Tag.DX, Tag.IQ, Tag.SKILL, Tag.SELF_CONTROL):
            return 0
        # The grades are steps of one scale, so only the worst counts.
        return self._penalty(who) if max(who.every(Pain, Seen.ALL), key=lambda pain: pain.severity) is self else 0


class ModeratePain(Pain):
    name = "moderate pain"
    severity = 2


class SeverePain(Pain):
    name = "severe pain"
    severity = 4


class TerriblePain(Pain):
    name = "terrible pain"
    severity = 6


class Blind(Affliction):
    name = "blind"
    aliases = ("blindness", "blinded")
    page = "B124"
    penalties = {Tag.ATTACK: -10, Tag.DEFENSE: -4}
    blocked = frozenset({Tag.VISION})

    def describe(self, who: Character) -> str:
        return "no Vision rolls, attacks −10, defences −4"
