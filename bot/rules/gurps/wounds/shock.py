"""Shock, knockdown and knockback (B378, B419-B420)."""

from collections.abc import Set

from bot.rules.character import Character
from bot.rules.common.lookups import showing
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.events import Modifier
from bot.rules.gurps.body import hp_scale
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, has_trait
from bot.rules.gurps.rolls.success import Attempted, resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, Prone, after_turns, fall_down, stun
from bot.rules.gurps.wounds.unconsciousness import is_out, knock_out
from bot.rules.scene import Scene
from bot.rules.turns import FightBegan, TurnBegan, TurnEnded, in_fight

_WORST_SHOCK = 4
_KNOCKOUT_MARGIN = -5


class Shock(Condition):
    name = "shock"
    page = "B419"
    phase = Phase.EXPIRY

    penalty: int = _WORST_SHOCK
    felt: bool = False
    """The turn that it spoils has begun."""

    def describe(self, who: Character) -> str:
        return f"DX and IQ −{self.penalty} next turn"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or after_turns(scene, who, 1)

    def modifier(self, who: Character, tags: Set[str]) -> int:
        return -self.penalty if ("dx" in tags or "iq" in tags) and "defense" not in tags else 0

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, FightBegan):
            self.due = scene.now + 2
        elif isinstance(signal, TurnBegan):
            self.felt = True
        elif (isinstance(signal, TurnEnded) and self.felt) or (
            isinstance(signal, Attempted) and "action" in signal.tags and not in_fight(scene, who)
        ):
            scene.end(who, self)


def shock(scene: Scene, who: Character, injury: int, *, doubled: bool = False) -> None:
    """Add a wound's shock to any that has yet to be felt."""
    factor = 2 if doubled or has_trait(who, LOW_PAIN_THRESHOLD) else 1
    penalty = injury // hp_scale(who) * factor
    if not penalty or has_trait(who, HIGH_PAIN_THRESHOLD) or is_out(who):
        return
    earlier = next((each for each in who.every(Shock) if not each.secret and not each.felt), None)
    before = earlier.penalty if earlier else 0
    total = max(before, min(_WORST_SHOCK * factor, before + penalty))
    scene.attach(who, Shock(penalty=total))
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
        rolled = resist(scene, who, "ht", self.title, where, against=("knockdown",), page=self.page)
        if rolled.success:
            return
        scene.note(who, "falls and drops anything held")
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
        if who.state.dead or is_out(who) or showing(who, Prone):
            scene.end(who, self)

    def roll(self, scene: Scene, who: Character) -> None:
        level = max(stat(who.sheet, "dx"), *(who.sheet.skills.get(name, 0) for name in ("Acrobatics", "Judo")))
        distance = Modifier(1 - self.yards, "distance")
        if not resist(scene, who, "dx", "to stay up", distance, level=level, page=self.page).success:
            fall_down(scene, who)
