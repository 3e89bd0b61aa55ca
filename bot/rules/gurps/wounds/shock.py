"""Shock, knockdown and knockback (B378, B419-B420)."""

from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.events import Modifier
from bot.rules.gurps.body import hp_scale
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait
from bot.rules.gurps.rolls.success import Attempted, resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, Prone, after_turns, drop_held, fall_down, stun
from bot.rules.gurps.wounds.unconsciousness import is_out, knock_out
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.turns import FightBegan, FightEnded, TurnBegan, TurnEnded, has_the_turn, in_fight

_WORST_SHOCK = 4
_KNOCKOUT_MARGIN = -5


class Shock(Condition):
    name = "shock"
    page = "B419"
    phase = Phase.EXPIRY

    penalty: int = _WORST_SHOCK
    begun: bool = False
    """The victim's present turn is the one that `penalty` spoils."""
    coming: int = 0
    """The shock of wounds taken in that turn, which spoils the next."""

    def describe(self, who: Character) -> str:
        now = [f"DX and IQ −{self.penalty} this turn"] if self.begun and self.penalty else []
        later = self.coming if self.begun else self.penalty
        return ", and ".join([*now, *([f"DX and IQ −{later} next turn"] if later else [])])

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or after_turns(scene, who, 1)

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -self.penalty if roll.has(Tag.DX, Tag.IQ) and Tag.DEFENSE not in roll.tags else 0

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, FightBegan):
            self.due = scene.now + 2
        elif isinstance(signal, TurnBegan):
            self.begun = True
        elif isinstance(signal, TurnEnded | FightEnded) and self.coming:
            self.penalty, self.coming, self.begun = self.coming, 0, False
        elif isinstance(signal, TurnEnded) and self.begun and not who.can(Ability.ACT):
            # The turn was lost anyway, often in the message that told of the shock.
            forget(scene, who, self)
        elif (isinstance(signal, TurnEnded) and self.begun) or (
            isinstance(signal, Attempted) and Tag.ACTION in signal.tags and not in_fight(scene, who)
        ):
            scene.end(who, self)


def shock(scene: Scene, who: Character, injury: int, *, doubled: bool = False) -> None:
    """Add a wound's shock to that of the victim's next turn."""
    factor = 2 if doubled or has_trait(who, LOW_PAIN_THRESHOLD) else 1
    penalty = injury // hp_scale(who) * factor
    if not penalty or has_trait(who, HIGH_PAIN_THRESHOLD) or is_out(who):
        return
    earlier, own_turn = who.find(Shock), has_the_turn(scene, who)
    felt = earlier.penalty if earlier and earlier.begun else 0
    before = 0 if earlier is None else earlier.coming if earlier.begun else earlier.penalty
    total = max(before, min(_WORST_SHOCK * factor, before + penalty))
    scene.attach(who, Shock(penalty=felt, begun=True, coming=total) if own_turn else Shock(penalty=total))
    if earlier and total > before:
        scene.note(who, "is in worse shock", Shock.page, f"DX and IQ −{total} next turn")


class Knockdown(ForcedRoll):
    name = "against knockdown"
    page = "B420"

    penalty: int = 0
    part: str = ""
    major: bool = True

    @property
    def title(self) -> str:
        return f"{self.name} ({'major wound' if self.major else f'{self.part} hit'})"

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.dead or is_out(who):
            scene.end(who, self)

    def roll(self, scene: Scene, who: Character) -> None:
        where = Modifier(self.penalty, self.part)
        rolled = resist(scene, who, "ht", self.title, where, against=(Tag.KNOCKDOWN,), page=self.page)
        if rolled.success:
            return
        scene.note(who, "falls and drops anything held")
        drop_held(scene, who)
        fall_down(scene, who)
        if rolled.critical_failure or rolled.margin + who.sheet.level("hard to subdue") <= _KNOCKOUT_MARGIN:
            knock_out(scene, who)
        else:
            stun(scene, who)


class Knockback(ForcedRoll):
    name = "to stay on their feet"
    page = "B378"

    yards: int = 1

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.dead or is_out(who) or who.find(Prone):
            scene.end(who, self)

    def roll(self, scene: Scene, who: Character) -> None:
        level = max(stat(who.sheet, "dx"), *(who.sheet.skills.get(name, 0) for name in ("Acrobatics", "Judo")))
        distance = Modifier(1 - self.yards, "distance")
        balance = Modifier(4 if who.sheet.trait("perfect balance") else 0, "Perfect Balance")
        if not resist(scene, who, "dx", "to stay up", distance, balance, level=level, page=self.page).success:
            fall_down(scene, who)
