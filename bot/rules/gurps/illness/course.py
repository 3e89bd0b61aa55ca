"""The one cycle behind poison, disease, infection and overdose: a delay, then rolls and harm by turns (B438)."""

from collections.abc import Set
from typing import ClassVar

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.dice import Dice
from bot.rules.events import Modifier, SuccessRolled
from bot.rules.gurps.afflictions.affliction import afflict, impose, lift
from bot.rules.gurps.damage.hit import roll_damage
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, release, tire
from bot.rules.gurps.illness.agent import COLLAPSES, EFFECTS, SLUMBERS, Agent, Effect, Symptom
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, RollContext, Tag
from bot.rules.text import signed

_HELD_FP = "illness"
_LOWERED: dict[str, Tag | Quantity] = {"st": Quantity.STRENGTH, "dx": Tag.DX, "iq": Tag.IQ, "ht": Tag.HT}


class Impaired(Condition):
    """An attribute lowered for a time."""

    name = "impaired"
    page = "B438"
    phase = Phase.EXPIRY
    addable = False
    stacks = True

    attribute: str = "dx"
    penalty: int = -2

    def describe(self, who: Character) -> str:
        return f"{self.attribute.upper()} {signed(self.penalty)}"

    def modifier(self, who: Character, roll: RollContext) -> int:
        return self.penalty if _LOWERED[self.attribute] in roll.tags and self.felt else 0

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        return self.penalty if _LOWERED[self.attribute] is quantity and self.felt else 0


def _impair(scene: Scene, who: Character, effect: Effect, seconds: int) -> None:
    for older in who.every(Impaired, Seen.ALL):
        if (older.attribute, older.penalty, older.secret) == (effect.name, effect.penalty, False):
            older.due = max(older.due or 0, scene.now + seconds)
            scene.stir(who)
            return
    with scene.openly():
        scene.attach(who, Impaired(attribute=effect.name, penalty=effect.penalty, due=scene.now + seconds))


def _rolled_time(scene: Scene, who: Character, seconds: int, dice: Dice | None, label: str) -> int:
    return seconds * max(1, scene.throw(who, dice, label)) if dice else seconds


def inflict(scene: Scene, who: Character, effect: Effect, margin: int, extra: int = 0) -> None:
    """Bring on an effect for its duration and `extra` seconds more."""
    seconds = _rolled_time(scene, who, effect.seconds, effect.dice, "for the duration")
    seconds = seconds * (margin if effect.by_margin else 1) + extra
    if effect.penalty:
        _impair(scene, who, effect, seconds)
    elif effect.name in SLUMBERS:
        SLUMBERS[effect.name](scene, who, seconds)
    elif effect.name in COLLAPSES:
        COLLAPSES[effect.name](scene, who)
    else:
        afflict(scene, who, EFFECTS[effect.name], seconds)


class Course(Condition, kw_only=True):
    """Once its cycles are over it is `easing`, and stays only as long as its symptoms do."""

    addable = False
    gm_only = True
    stacks = True
    resisted_as: ClassVar[tuple[Tag, ...]]

    agent: Agent
    cycle: int = 0
    lost: int = 0
    """Points that it has taken and that have not come back."""
    showing: tuple[Symptom, ...] = ()
    aids: dict[str, int] = {}
    """Modifiers to the roll to resist, by source, so that a treatment counts once."""
    diagnosed: bool = False
    relieved: bool = False
    """A drug holds off the symptoms until the next cycle."""

    @property
    def title(self) -> str:
        return self.agent.name

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return self.agent.resist is not None and not self.easing

    @property
    def _pool(self) -> str:
        return "fp" if self.agent.fatigue else "hp"

    @property
    def cause(self) -> str:
        """What tells its afflictions from those of other causes."""
        return f"{self.name} {self.dose}"

    def describe(self, who: Character) -> str:
        symptoms = [symptom.label for symptom in self.showing]
        if self.easing:
            return "; ".join(("run its course", *symptoms))
        aids = [f"{signed(by)} {source}" for source, by in self.aids.items()]
        progress = [f"after cycle {self.cycle}"] if self.cycle else []
        return "; ".join((self.agent.course, *aids, *progress, *symptoms))

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.roll_delay(scene, who)

    def roll_delay(self, scene: Scene, who: Character) -> int:
        return _rolled_time(scene, who, self.agent.delay, self.agent.delay_dice, "for the delay")

    def perilous(self, scene: Scene, who: Character) -> bool:
        kills = could_kill_by_fatigue if self.agent.fatigue else could_kill
        return not self.easing and kills(who, self.agent.damage.highest if self.agent.damage else 0)

    def resistance(self, scene: Scene, who: Character, *given: Modifier) -> SuccessRolled | None:
        """None if the agent allows no roll."""
        if self.agent.resist is None:
            return None
        aids = (Modifier(by, source) for source, by in self.aids.items())
        own = Modifier(self.agent.resist, self.title)
        reason, against, named = f"against {self.title}", self.resisted_as, self.agent.key
        return resist(scene, who, "ht", reason, own, *aids, *given, against=against, named=named, page=self.page)

    def fall_due(self, scene: Scene, who: Character) -> None:
        rolled = self.resistance(scene, who)
        if rolled is not None and rolled.success:
            self.shaken_off(scene, who)
        else:
            self.strike(scene, who, -rolled.margin if rolled else 1)

    def shaken_off(self, scene: Scene, who: Character) -> None:
        self.finish(scene, who)

    def strike(self, scene: Scene, who: Character, margin: int) -> None:
        """One cycle's harm."""
        self.cycle += 1
        self.relieved = False
        self.harm(scene, who, self.roll_loss(scene, who))
        self.bring_effects(scene, who, margin)
        if self.cycle == self.agent.cycles:
            self.finish(scene, who)
        else:
            self.due = scene.now + self.agent.interval
        scene.stir(who)

    def roll_loss(self, scene: Scene, who: Character) -> int:
        damage, kind = self.agent.damage, "fat" if self.agent.fatigue else "tox"
        return roll_damage(scene, who, damage, kind, self.title, self.page) if damage else 0

    def harm(self, scene: Scene, who: Character, amount: int) -> None:
        if not amount:
            return
        if self.secret and not self.lost:
            with scene.openly():
                scene.note(who, "feels ill")
        self.lost += amount
        scene.symptom(who, self)
        if self.agent.fatigue:
            tire(scene, who, amount, self.title, self.page, held_by=_HELD_FP, exact=True)
        else:
            injure(scene, who, amount, self.title, self.page)
        self.settle(scene, who)

    def bring_effects(self, scene: Scene, who: Character, margin: int, extra: int = 0) -> None:
        for effect in self.agent.effects:
            scene.symptom(who, self)
            inflict(scene, who, effect, margin, extra)

    def finish(self, scene: Scene, who: Character) -> None:
        """There are no more cycles."""
        self.easing, self.due, self.waiting = True, None, False
        self._release(scene, who)
        if not self.showing:
            scene.end(who, self)
        scene.stir(who)

    def _release(self, scene: Scene, who: Character) -> None:
        if self.agent.fatigue and not any(
            other.agent.fatigue and other.lost and not other.easing for other in who.every(Course, Seen.ALL)
        ):
            release(scene, who, _HELD_FP)

    def settle(self, scene: Scene, who: Character) -> None:
        if not (self.lost or self.showing) or self not in who.conditions:
            return
        full = stat(who.sheet, self._pool)
        self.lost = max(0, min(self.lost, full - who.state.pools[self._pool]))
        reached = (each for each in self.agent.symptoms if self.lost * each.below >= full * each.above)
        worst = {each.name: each for each in sorted(reached, key=lambda each: -each.penalty)}
        self._show(scene, who, () if self.relieved or who.state.dead else tuple(worst.values()))
        if self.easing and not self.showing and self.due is None:
            scene.end(who, self)

    def _show(self, scene: Scene, who: Character, symptoms: tuple[Symptom, ...]) -> None:
        if symptoms == self.showing:
            return
        before, after = ({each.name: each for each in group} for group in (self.showing, symptoms))
        self.showing = symptoms
        for name in before | after:
            was, now = before.get(name), after.get(name)
            if was == now:
                continue
            if name in COLLAPSES:
                if was is None:
                    COLLAPSES[name](scene, who)
            elif name in EFFECTS:
                (impose if now else lift)(scene, who, EFFECTS[name], self.cause)
            else:
                with scene.openly():
                    scene.note(who, f"is impaired: {now.label}" if now else f"regains full {name.upper()}")

    def modifier(self, who: Character, roll: RollContext) -> int:
        return self._worst(roll.tags)

    def adjustment(self, who: Character, quantity: Quantity) -> int:
        if quantity is Quantity.WITHHELD_HP:
            return 0 if self.easing or self.agent.fatigue else self.lost
        return self._worst({quantity})

    def _worst(self, asked: Set[Tag | Quantity]) -> int:
        return min((each.penalty for each in self.showing if _LOWERED.get(each.name) in asked), default=0)

    def ended(self, scene: Scene, who: Character) -> None:
        self._release(scene, who)
        self._show(scene, who, ())
