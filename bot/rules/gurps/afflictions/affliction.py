"""What afflictions share: a duration, or causes that keep them going (B428)."""

from typing import ClassVar, Self

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.scene import Scene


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
        older = None if scene.hidden else who.find(cls, exactly=True)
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


def _bring_on(scene: Scene, who: Character, affliction: Affliction) -> None:
    if not (affliction.spares(scene, who) or who.state.dead):
        with scene.openly():
            scene.attach(who, affliction)


def afflict(scene: Scene, who: Character, kind: type[Affliction], seconds: int | None = None) -> None:
    """Afflict a character in the open, for `seconds` or until it is removed. The longer of two durations holds."""
    if present := who.find(kind, exactly=True):
        present.prolong(scene, who, seconds)
    else:
        _bring_on(scene, who, kind(lasts=seconds))


def impose(scene: Scene, who: Character, kind: type[Affliction], cause: str) -> None:
    """Afflict a character in the open until `lift` names the same cause."""
    present = who.find(kind, exactly=True)
    if present is None:
        _bring_on(scene, who, kind(lasts=0, causes=(cause,)))
    elif cause not in present.causes:
        present.causes += (cause,)
        present.schedule(scene, who)


def lift(scene: Scene, who: Character, kind: type[Affliction], cause: str, after: int = 0) -> None:
    """One cause is gone. With no other, the affliction ends `after` this many seconds."""
    if (present := who.find(kind, exactly=True)) and cause in present.causes:
        present.causes = tuple(other for other in present.causes if other != cause)
        present.prolong(scene, who, after)
        if present.easing and present.due == scene.now:
            scene.end(who, present)
