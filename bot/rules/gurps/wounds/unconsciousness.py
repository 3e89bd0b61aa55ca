"""Being knocked out, and waking (B423)."""

from enum import IntEnum
from typing import Self

from bot.rules.character import Character, Seen
from bot.rules.common.death import kill
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.gametime import HOUR, MINUTE, show_duration
from bot.rules.gurps.body import full_hp
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.incapacity import Stunned, Woke, drop_held
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag


class Stabilised(Signal):
    """Surgery has put the character out of danger (B424)."""


class Depth(IntEnum):
    ABOVE_ZERO = 0
    ABOVE_MINUS_HP = 1
    GRAVE = 2


_WAITS = {Depth.ABOVE_ZERO: 15 * MINUTE, Depth.ABOVE_MINUS_HP: HOUR, Depth.GRAVE: 12 * HOUR}
_TERMS = {
    Depth.ABOVE_ZERO: "wakes unaided",
    Depth.ABOVE_MINUS_HP: "HT each hour to wake",
    Depth.GRAVE: "one HT roll to wake",
}


def _depth(who: Character) -> Depth:
    hp = who.state.pools["hp"]
    return Depth((hp <= 0) + (hp <= -full_hp(who)))


def _shortened(who: Character, seconds: int) -> int:
    return -(-seconds // 60) if who.sheet.trait("recovery") else seconds


class Unconscious(Condition):
    name = "unconscious"
    aliases = ("knocked out",)
    page = "B423"
    phase = Phase.RECOVERY
    blocked = frozenset({Ability.ACT, Ability.DEFEND})
    rolls = collapse = True

    lasting: int | None = None
    """A set time in seconds. Without one, waking goes by HP."""
    retry: int | None = None
    """After the set time, the seconds between HT rolls to wake."""
    depth: Depth = Depth.ABOVE_ZERO
    sinking: bool = False
    """The one roll to wake has failed."""

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        return cls(lasting=lasting)

    def describe(self, who: Character) -> str:
        if reason := who.why_not(Ability.WAKE, "can't wake yet"):
            return reason
        if self.sinking:
            return "needs surgery to wake; HT every 12 h or die"
        if self.lasting is None:
            return _TERMS[self.depth]
        return f"HT to wake, again every {show_duration(self.retry)}" if self.retry else "wakes unaided"

    def begin(self, scene: Scene, who: Character) -> None:
        self.depth = _depth(who)
        self.due = scene.now + self.wait(who)
        if not self.secret:
            for stunned in who.every(Stunned, Seen.ALL):
                scene.end(who, stunned)
            drop_held(scene, who)

    def wait(self, who: Character) -> int:
        return _shortened(who, _WAITS[self.depth] if self.lasting is None else self.lasting)

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.dead:
            return
        if self.lasting is None and self.depth != _depth(who):
            self.depth, self.sinking, self.waiting = _depth(who), False, False
            self.due = scene.now + self.wait(who)
        elif self.due is None and who.can(Ability.WAKE):
            self.due = scene.now
        elif self.due == scene.now and not self.sinking and not who.can(Ability.WAKE):
            self.due, self.waiting = None, False

    def notice(self, scene: Scene, who: Character, signal: Stabilised) -> None:
        if self.sinking:
            scene.end(who, self)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.sinking

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.sinking:
            self.due = scene.now + _WAITS[Depth.GRAVE]
            if not resist(scene, who, "ht", "against death", against=(Tag.DEATH,), page=self.page).success:
                kill(scene, who)
        elif who.can(Ability.WAKE):
            self._stir(scene, who)

    def _stir(self, scene: Scene, who: Character) -> None:
        by_hp = self.lasting is None
        unaided = self.depth is Depth.ABOVE_ZERO if by_hp else not self.retry
        if unaided or resist(scene, who, "ht", "to wake", against=(Tag.HT_TO_WAKE,), page=self.page).success:
            scene.end(who, self)
        elif by_hp and self.depth is Depth.GRAVE:
            self.sinking, self.due = True, scene.now + _WAITS[Depth.GRAVE]
            scene.note(who, "will not wake without surgery", self.page)
            scene.turning_point(who, "failed to wake")
        else:
            self.due = scene.now + _shortened(who, _WAITS[self.depth] if by_hp else self.retry or 1)

    def ended(self, scene: Scene, who: Character) -> None:
        scene.signal(who, Woke())


def is_out(who: Character) -> bool:
    return who.find(Unconscious) is not None


def knock_out(scene: Scene, who: Character, lasting: int | None = None, *, retry: int | None = None) -> None:
    """Fall unconscious, for a set time or until waking by HP. Someone who is out already wakes no sooner for it."""
    if who.state.dead:
        return
    fresh = Unconscious(lasting=lasting, retry=retry, depth=_depth(who))
    older = who.find(Unconscious)
    if older is None:
        with scene.openly():
            scene.attach(who, fresh)
        scene.turning_point(who, "fell unconscious")
    elif older.lasting is not None or (lasting is not None and not older.sinking):
        if older.lasting is not None:
            older.lasting, older.retry, older.depth = lasting, retry or older.retry, fresh.depth
        older.due, older.waiting = max(older.due or 0, scene.now + fresh.wait(who)), False
        scene.stir(who)
