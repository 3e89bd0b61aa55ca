"""Being stunned, prone or asleep (B420)."""

from collections.abc import Set
from typing import ClassVar, Self

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE
from bot.rules.gurps.body import sleep_period
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, resist
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.turns import FightBegan, TurnBegan, TurnEnded, in_fight


class Injured(Signal):
    amount: int


class WasStunned(Signal):
    """The character has just been stunned."""


class Roused(Signal):
    """Someone shakes the character."""


class Woke(Signal):
    """The character has regained consciousness."""


class Dropped(Signal):
    """The character has let go of what they held."""

    location: str = ""
    """The one arm or hand that let go, with its side if that is known. Empty for everything that was held."""


class ForcedRoll(Condition):
    """A roll that something has just called for. As a condition, it can wait for its player."""

    phase = Phase.CONSEQUENCE
    rolls = True
    stacks = True
    shown = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.dead:
            scene.end(who, self)

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        self.roll(scene, who)

    def roll(self, scene: Scene, who: Character) -> None:
        raise NotImplementedError


def force(scene: Scene, who: Character, roll: ForcedRoll) -> None:
    """Make a forced roll at once, unless the table leaves it to the player."""
    if scene.options.rolls == "players" and not (who.state.npc or scene.hidden):
        scene.attach(who, roll)
    else:
        roll.roll(scene, who)


def drop_held(scene: Scene, who: Character, location: str = "") -> None:
    with scene.openly():
        scene.signal(who, Dropped(location))


def after_turns(scene: Scene, who: Character, turns: int) -> int:
    """When so many turns are over. In a fight the end of the last turn comes first, unless the GM moves the clock."""
    return scene.now + turns + in_fight(scene, who)


class Stunned(Condition):
    name = "stunned"
    aliases: ClassVar[tuple[str, ...]] = ("stun",)
    page = "B420"
    phase = Phase.EXPIRY
    penalties = {Tag.DEFENSE: -4}
    blocked = frozenset({Ability.ACT})
    rolls = True

    turns: int = 1
    """Turns to sit out before the next roll."""
    attribute: str | None = "ht"
    """What is rolled to recover, or None if it ends by itself."""
    bonus: int = 0

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        return cls() if lasting is None else cls(turns=lasting, attribute=None)

    def describe(self, who: Character) -> str:
        recovery = f"; {ATTRIBUTE_LABELS[self.attribute]} each turn to recover" if self.attribute else ""
        return f"can't act, defences −4{recovery}"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = after_turns(scene, who, self.turns)
        if self.attribute and self.turns <= 1 and not in_fight(scene, who):
            scene.offer(who, f"{who.name}: recover from stun", ShakeOffStun())
        scene.signal(who, WasStunned())

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if self.waiting or self.due is None:
            return
        if isinstance(signal, FightBegan):
            self.turns = max(1, min(self.turns, self.due - scene.now))
            self.due = scene.now + self.turns + 1
        elif isinstance(signal, TurnBegan):
            self.turns -= 1
        elif isinstance(signal, TurnEnded) and self.turns <= 0:
            self.due = scene.now

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.attribute is None or self._recovers(scene, who, self.attribute):
            scene.end(who, self)
        else:
            self.turns, self.due = 1, after_turns(scene, who, 1)

    def _recovers(self, scene: Scene, who: Character, attribute: str) -> bool:
        against = (Tag.MENTAL_STUN,) if attribute == "iq" else ()
        bonus = Modifier(self.bonus, "modifier")
        return resist(scene, who, attribute, "to recover from stun", bonus, against=against, page=self.page).success


class MentallyStunned(Stunned):
    name = "mentally stunned"
    aliases = ("mental stun", "surprised")

    attribute: str | None = "iq"


class ShakeOffStun(Procedure):
    """The next turn's roll, for a table that is not counting turns."""

    def apply(self, scene: Scene, who: Character) -> None:
        stunned = who.find(Stunned, scene.as_hidden)
        if stunned is None:
            raise Refusal(f"{who.name} is no longer stunned.")
        if in_fight(scene, who) or stunned.waiting or (stunned.due or 0) > scene.now + 1:
            raise Refusal("That roll now comes with the turns of the fight or the clock.")
        stunned.fall_due(scene, who)
        if stunned in who.conditions:
            scene.offer(who, f"{who.name}: recover from stun", self)


def stun(
    scene: Scene,
    who: Character,
    *,
    mental: bool = False,
    lasting: int = 1,
    attribute: str | None = None,
    modifier: int = 0,
    automatic: bool = False,
) -> None:
    """Stun for `lasting` seconds, and then until a roll succeeds unless recovery is `automatic`."""
    kind = MentallyStunned if mental else Stunned
    longer = any(type(each) is kind and (each.due or 0) > after_turns(scene, who, lasting) for each in who.conditions)
    if who.state.dead or longer:
        return
    rolled = None if automatic else attribute or ("iq" if mental else "ht")
    with scene.openly():
        scene.attach(who, kind(turns=max(1, lasting), attribute=rolled, bonus=modifier))


def is_melee(tags: Set[Tag]) -> bool:
    return Tag.ATTACK in tags and Tag.RANGED not in tags


class Prone(Condition):
    name = "prone"
    page = "B551"
    phase = Phase.EXPIRY

    fallen: bool = False
    """It was not by choice, so out of a fight the character gets up unprompted."""

    def describe(self, who: Character) -> str:
        return "melee attacks −4, defences −3"

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -4 if is_melee(roll.tags) else -3 * (Tag.DEFENSE in roll.tags)

    def settle(self, scene: Scene, who: Character) -> None:
        if not self.fallen:
            return
        if in_fight(scene, who) or not who.can(Ability.ACT) or not who.can(Tag.DX):
            self.due = None
        elif self.due is None:
            self.due = scene.now + MINUTE


def fall_down(scene: Scene, who: Character) -> None:
    if not who.state.dead and not who.find(Prone):
        with scene.openly():
            scene.attach(who, Prone(fallen=True))


class Asleep(Condition):
    """Sleep that was not chosen."""

    name = "asleep"
    page = "B427"
    phase = Phase.RECOVERY
    blocked = frozenset({Ability.ACT, Ability.DEFEND})

    def describe(self, who: Character) -> str:
        return "/treat wake or an injury ends it"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or scene.now + sleep_period(who)

    def notice(self, scene: Scene, who: Character, signal: Roused | Injured) -> None:
        scene.end(who, self)


def fall_asleep(scene: Scene, who: Character, lasting: int | None = None) -> None:
    """Sleep for `lasting` seconds, or a whole night's worth."""
    with scene.openly():
        scene.attach(who, Asleep(due=None if lasting is None else scene.now + lasting))
