"""What afflictions share, the irritating ones (B428), and blindness."""

from collections.abc import Set
from typing import ClassVar, Self, TypeVar

from bot.rules.character import Activity, Character
from bot.rules.condition import ACTING, Condition, Phase
from bot.rules.gametime import HOUR, is_night
from bot.rules.gurps.fatigue.fp import BUSY
from bot.rules.gurps.fatigue.sleep import Sleepless
from bot.rules.gurps.passing_traits import HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD, Altering, has_trait
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.incapacity import fall_asleep
from bot.rules.scene import Scene
from bot.rules.text import signed

A = TypeVar("A", bound="Affliction")


def _dulled(by: int, self_control: int | None = None) -> dict[str, int]:
    return {"dx": by, "iq": by, "self-control": self_control or by}


class Affliction(Condition):
    """It lasts for a time, while any of its causes lasts, or until it is removed."""

    page = "B428"
    phase = Phase.EXPIRY
    interval: ClassVar[int] = 0
    """Seconds from one `recur` to the next, if anything recurs."""

    lasts: int | None = None
    """Seconds from `started`, or None for no end."""
    causes: tuple[str, ...] = ()
    recurred: int = 0

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        # It takes the place of its like, whose causes have not gone away.
        older = None if scene.hidden else _showing(who, cls)
        return cls(lasts=lasting, causes=older.causes if older else ())

    def begin(self, scene: Scene, who: Character) -> None:
        if self.due is not None:
            self.lasts = self.due - scene.now
        self.schedule(scene, who)
        self.strike(scene, who)

    def strike(self, scene: Scene, who: Character) -> None:
        """What it does at once."""

    def recur(self, scene: Scene, who: Character) -> None:
        """What it does after each `interval`."""

    def schedule(self, scene: Scene, who: Character) -> None:
        end = None if self.causes or self.lasts is None else max(scene.now, self.started + self.lasts)
        step = self.started + (self.recurred + 1) * self.interval if self.interval else None
        self.easing = end is not None and (step is None or end <= step)
        self.due, self.waiting = end if self.easing else step, False
        scene.stir(who)

    def prolong(self, scene: Scene, who: Character, seconds: int | None) -> None:
        if self.lasts is not None:
            self.lasts = None if seconds is None else max(self.lasts, scene.now - self.started + seconds)
        self.schedule(scene, who)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.easing:
            scene.end(who, self)
            return
        self.recurred += 1
        self.schedule(scene, who)
        self.recur(scene, who)


def _showing(who: Character, kind: type[A]) -> A | None:
    return next((each for each in who.every(kind) if type(each) is kind and not each.secret), None)


def _bring_on(scene: Scene, who: Character, affliction: Affliction) -> None:
    if not (affliction.spares(scene, who) or who.state.dead):
        with scene.openly():
            scene.attach(who, affliction)


def afflict(scene: Scene, who: Character, kind: type[Affliction], seconds: int | None = None) -> None:
    """Afflict a character in the open, for `seconds` or until it is removed. The longer of two durations holds."""
    if present := _showing(who, kind):
        present.prolong(scene, who, seconds)
    else:
        _bring_on(scene, who, kind(lasts=seconds))


def impose(scene: Scene, who: Character, kind: type[Affliction], cause: str) -> None:
    """Afflict a character in the open until `lift` names the same cause."""
    present = _showing(who, kind)
    if present is None:
        _bring_on(scene, who, kind(lasts=0, causes=(cause,)))
    elif cause not in present.causes:
        present.causes += (cause,)
        present.schedule(scene, who)


def lift(scene: Scene, who: Character, kind: type[Affliction], cause: str, after: int = 0) -> None:
    """One cause is gone. With no other, the affliction ends `after` this many seconds."""
    if (present := _showing(who, kind)) and cause in present.causes:
        present.causes = tuple(other for other in present.causes if other != cause)
        present.prolong(scene, who, after)
        if present.easing and present.due == scene.now:
            scene.end(who, present)


class Coughing(Affliction):
    name = "coughing"
    aliases: ClassVar[tuple[str, ...]] = ("cough",)
    penalties = {"dx": -3, "iq": -1}
    blocked = frozenset({"stealth"})

    def describe(self, who: Character) -> str:
        return f"{super().describe(who)}, no Stealth"


class Sneezing(Coughing):
    name = "sneezing"
    aliases = ()


def is_abed(scene: Scene, who: Character) -> bool:
    """Whether it is night, and the character is sleeping through it as usual."""
    return is_night(scene.now) and who.state.activity not in BUSY and not who.find(Sleepless)


class Drowsy(Affliction):
    name = "drowsy"
    aliases = ("drowsiness",)
    penalties = _dulled(-2)
    interval = 2 * HOUR

    fighting_it: bool = False

    def describe(self, who: Character) -> str:
        return super().describe(who) if self.fighting_it else "Will every 2 idle hours or fall asleep"

    def modifier(self, who: Character, tags: Set[str]) -> int:
        return super().modifier(who, tags) if self.fighting_it else 0

    def recur(self, scene: Scene, who: Character) -> None:
        idle = who.state.activity in (Activity.ROUTINE, Activity.REST) and not who.blocker(ACTING)
        if idle and not (is_abed(scene, who) or has_trait(who, "doesnt sleep")):
            self.fighting_it = resist(scene, who, "will", "to stay awake", page=self.page).success
            if not self.fighting_it:
                fall_asleep(scene, who)


class InDrink(Affliction):
    def modifier(self, who: Character, tags: Set[str]) -> int:
        return 0 if "control cowardice" in tags else super().modifier(who, tags)


class Tipsy(InDrink):
    name = "tipsy"
    penalties = _dulled(-1, -2)

    def modifier(self, who: Character, tags: Set[str]) -> int:
        return 0 if _showing(who, Drunk) else super().modifier(who, tags)


class Drunk(InDrink):
    name = "drunk"
    penalties = _dulled(-2, -4)


class Euphoria(Affliction):
    name = "euphoria"
    penalties = _dulled(-3) | {"skill": -3}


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

    def modifier(self, who: Character, tags: Set[str]) -> int:
        if tags.isdisjoint(("dx", "iq", "skill", "self-control")):
            return 0
        # The grades are steps of one scale, so only the worst counts.
        return self._penalty(who) if max(who.every(Pain), key=lambda pain: pain.severity) is self else 0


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
    penalties = {"attack": -10, "defense": -4}
    blocked = frozenset({"vision"})

    def describe(self, who: Character) -> str:
        return "no Vision rolls, attacks −10, defences −4"
