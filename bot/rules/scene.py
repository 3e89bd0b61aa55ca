"""The stage on which rules run: the table's state, its dice, and the events so far."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from hashlib import shake_128
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct

from bot.rules import limits
from bot.rules.character import Activity, Character, Seen
from bot.rules.condition import Condition, Signal
from bot.rules.dice import BYTES_PER_DIE, Dice, faces
from bot.rules.errors import Refusal
from bot.rules.events import Audience, ConditionChanged, DiceRolled, Event, Note, PoolChanged, Roll, Subject
from bot.rules.procedure import Caller, Offer, Procedure
from bot.rules.world import Options, World

if TYPE_CHECKING:
    from bot.rules.decisions import Decision
    from bot.rules.ruleset import Ruleset

C = TypeVar("C", bound=Condition)
E = TypeVar("E", bound=Event)
RollDie = Callable[[int], int]
_MEASURED_TOGETHER = 50
_AS_IT_IS = nullcontext()
_encode = msgspec.json.Encoder().encode


def mention(event: Event, other: Character) -> None:
    event.mentions += (other.subject,)
    if other.state.unrevealed:
        if isinstance(event, PoolChanged):
            event.cause_secret = True
        else:
            _keep_from_players(event)


def _keep_from_players(event: Event) -> None:
    """A hidden roll stays one that the GM can reveal."""
    if event.audience is not Audience.BLIND:
        event.audience = Audience.GM


class Visibility(Struct, frozen=True, gc=False):
    """Who learns of what is happening just now."""

    audience: Audience = Audience.TABLE
    masked: bool = False
    """It shows, but its cause is secret."""
    announced: bool = False
    """The table is told that a roll was made, and only the GM how it went."""


class Scene:
    caller: Caller
    """Set while a procedure runs. Conditions do not use it, since the clock has no caller."""

    def __init__(
        self,
        ruleset: Ruleset,
        world: World,
        characters: dict[int, Character],
        noise: Callable[[int], bytes],
        roll_die: RollDie | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.world = world
        self.characters = characters
        self.events: list[Event] = []
        self.offers: list[Offer] = []
        self.reminders: list[tuple[Character, Decision]] = []
        """Decisions whose buttons go with the reply."""
        self.turning_points: list[tuple[Character, str]] = []
        self.blind_rollers: dict[Subject | None, None] = {}
        """Those of whom the table must be told that they rolled."""
        self.stirred: dict[int, Character] = {}
        """Characters whose conditions have yet to settle."""
        self.visibility = Visibility()
        self.running: tuple[Character, Condition] | None = None
        """The condition that is falling due, which keys the dice."""
        self.serial = 0
        """A number that no other call at this table has."""
        self.exchange = 0
        """The serial of the call that began the attack under way. One undo takes back all the calls that share it."""
        self.unattended = False
        """Nobody is there to choose, as in a run of a fight's odds, so a choice need not be offered."""
        self.full = False
        """So much has happened that the clock must stop."""
        self._altered: set[int] = set()
        """The stirred, less those of whom only a pool has moved."""
        self._logged = 0
        self._noise = noise
        self._roll_die = roll_die

    @property
    def now(self) -> int:
        return self.world.now

    @property
    def options(self) -> Options:
        return self.world.options

    @property
    def audience(self) -> Audience:
        return self.visibility.audience

    @property
    def hidden(self) -> bool:
        """Whether the table cannot see what is happening. If so, change nothing visible except `openly`."""
        return bool(self.visibility.audience)

    @property
    def in_view(self) -> Seen:
        """The conditions on which what is happening may turn without betraying them."""
        return Seen.ALL if self.hidden else Seen.OPEN

    @property
    def as_hidden(self) -> Seen:
        """The conditions that are just as secret as one attached now would be."""
        return Seen.SECRET if self.hidden else Seen.OPEN

    @property
    def on_the_clock(self) -> bool:
        """Whether what is happening has fallen due, as opposed to being someone's command or choice."""
        return self.running is not None and not self.running[1].chosen

    def keyed_bytes(self, key: str, size: int) -> bytes:
        """Bytes that are the same whenever the key is, and that nobody can foresee without the table's secret."""
        return shake_128(f"{self.world.secret}|{key}".encode()).digest(size)

    def roll(self, count: int, sides: int = 6) -> list[int]:
        """Faces, unreported. They are fresh for a typed roll, and keyed for a condition that falls due."""
        if count > limits.DICE:
            raise Refusal(f"That is past the limit of {limits.DICE:,} dice.")
        if self._roll_die is not None:
            return [self._roll_die(sides) for _ in range(count)]
        if self.running is None:
            return faces(self._noise(count * BYTES_PER_DIE), sides)
        who, condition = self.running
        condition.draws += 1
        return faces(self.keyed_bytes(f"{who.id}|{condition.dice_key}|{condition.draws}", count * BYTES_PER_DIE), sides)

    def throw(self, who: Character | None, dice: Dice, label: str = "", page: str = "") -> int:
        """Roll dice, report them and return the total."""
        total, rolled = dice.roll(self.roll)
        if rolled:
            self.emit(who, DiceRolled(str(dice), rolled, total, label, page=page))
        return total

    def emit(self, who: Character | None, event: E, naming: Iterable[Character] = ()) -> E:
        """`naming` is anyone else whose name is in the event's words. One whom the players have not met hides them."""
        event.at = self.world.now
        if self.visibility.audience > event.audience:
            event.audience = self.visibility.audience
        if who is not None:
            event.who = who.subject
            if who.state.unrevealed:
                _keep_from_players(event)
        if self.visibility.announced and isinstance(event, Roll):
            self.blind_rollers[event.who] = None
        for other in naming:
            mention(event, other)
        self.events.append(event)
        if not len(self.events) % _MEASURED_TOGETHER:
            self._measure()
        return event

    def forget_events(self) -> None:
        """For a simulation, whose account nobody reads."""
        self.events, self.offers, self.reminders, self.turning_points = [], [], [], []
        self.serial, self._logged = self.serial + 1, 0

    def _measure(self) -> None:
        self._logged += len(_encode(self.events[-_MEASURED_TOGETHER:]))
        self.full = len(self.events) > limits.ADVANCE_EVENTS or self._logged >= limits.ADVANCE_BYTES
        if len(self.events) > limits.COMMAND_EVENTS or self._logged > limits.COMMAND_BYTES:
            raise Refusal(
                f"That is past the limit of {limits.COMMAND_EVENTS:,} rolls and results, or"
                f" {limits.COMMAND_BYTES // 2**20} MB of log, for one command. Do it for fewer characters or less time."
            )

    def note(
        self, who: Character | None, text: str, page: str = "", detail: str = "", *, naming: Iterable[Character] = ()
    ) -> Note:
        """Report an outcome. After a name, `text` reads as a phrase: "falls prone"."""
        return self.emit(who, Note(text, detail, page=page), naming)

    def offer(
        self,
        who: Character | None,
        label: str,
        procedure: Procedure,
        *,
        to_gm: bool = False,
        naming: Collection[Character] = (),
        main: bool = False,
        menu: str = "",
        detail: str = "",
    ) -> None:
        """Add a button, drawn as an `Option` is.

        With `to_gm`, only the GM sees it, and what it does happens in the open.
        """
        for_gm = to_gm or (who is not None and who.state.npc) or any(other.state.unrevealed for other in naming)
        audience = Audience.GM if for_gm else self.audience
        veil = Audience.TABLE if to_gm else self.audience
        named = [other.id for other in naming]
        self.offers.append(Offer(label, procedure, who.id if who else None, audience, veil, named, main, menu, detail))

    @contextmanager
    def told_to(self, audience: Audience, *, masked: bool = False, announced: bool = False) -> Iterator[None]:
        """Events inside reach only `audience`, and conditions attached inside are secret unless that is the table."""
        outside, self.visibility = self.visibility, Visibility(audience, masked, announced)
        try:
            yield
        finally:
            self.visibility = outside

    def blindly(self, blind: bool = True) -> AbstractContextManager[None]:
        """For a roll whose result the character could not know (B344). One that is hidden already stays as it is."""
        return self.told_to(Audience.BLIND, announced=True) if blind and not self.hidden else _AS_IT_IS

    def secretly(self, secret: bool = True) -> AbstractContextManager[None]:
        return self.told_to(Audience.GM) if secret else _AS_IT_IS

    def openly(self) -> AbstractContextManager[None]:
        """For symptoms and their consequences, which show even when the cause is secret. Name no cause inside."""
        return self.told_to(Audience.TABLE, masked=True) if self.hidden else _AS_IT_IS

    def as_secret_as(self, condition: Condition) -> AbstractContextManager[None]:
        return self.told_to(condition.audience) if condition.secret else _AS_IT_IS

    def change_pool(
        self,
        who: Character,
        key: str,
        change: int,
        cause: str = "",
        page: str = "",
        *,
        naming: Iterable[Character] = (),
    ) -> None:
        """Move a pool, with no consequences: rules call their game's own function for injury or fatigue."""
        if not change:
            return
        who.state.pools[key] += change
        self.stirred[who.id] = who
        with self.openly():
            pool = self.ruleset.pool(who, key)
            self.emit(who, PoolChanged(pool, change, cause, self.visibility.masked, page=page), naming)

    def attach(self, who: Character, condition: C) -> C:
        """Start a condition. One that does not stack replaces its like, unless only the newcomer is secret."""
        condition.secret = condition.secret or self.hidden
        if reason := condition.spares(self, who):
            with self.as_secret_as(condition):
                self.note(who, reason, condition.page)
            return condition
        replaced = False
        if not condition.stacks:
            for older in who.every(type(condition), Seen.SECRET if condition.secret else Seen.ALL, exactly=True):
                replaced = replaced or (older.secret == condition.secret and not older.easing)
                who.drop(older)
                if older.secret and not condition.secret and older.shown:
                    with self.secretly():
                        self.note(who, f"has {older.title} openly, in place of the secret one")
        self._check_room(who, condition)
        kind = type(condition).__name__
        condition.started = self.now
        condition.dose = who.state.doses[kind] = who.state.doses.get(kind, 0) + 1
        who.add(condition)
        if not condition.inert:
            self.stir(who)
        if "blocks" in condition.roles:
            # Whoever is held or tended by them may be so no longer.
            for other in self.characters.values():
                if other.having("ties"):
                    self.stir(other)
        with self.as_secret_as(condition):
            news = self._tell_of(who, condition, began=True) if condition.shown and not replaced else None
            condition.begin(self, who)
            if news is not None:
                news.detail = self.ruleset.terms(who, condition)
        return condition

    def _tell_of(self, who: Character, condition: Condition, *, began: bool) -> ConditionChanged:
        return self.emit(who, ConditionChanged(condition.title, began, kind=condition.ref.kind, page=condition.page))

    def ensure(self, who: Character, kind: type[C]) -> C:
        """The open condition of a kind, attached now if need be."""
        if present := who.find(kind):
            return present
        with self.openly():
            return self.attach(who, kind())

    def _check_room(self, who: Character, condition: Condition) -> None:
        # Secrets never count against an open condition, or the refusal would betray them. The clock is never refused.
        if condition.shown and self.running is None:
            count = sum(other.shown and (condition.secret or not other.secret) for other in who.conditions)
            if count >= limits.CONDITIONS:
                raise Refusal(f"{who.name} is at the limit of {limits.CONDITIONS} conditions.")

    def end(self, who: Character, condition: Condition) -> None:
        """Take a condition off, if it is still on."""
        if condition not in who.conditions:
            return
        who.drop(condition)
        if not condition.inert:
            self.stir(who)
        with self.as_secret_as(condition) if condition.secret else self.openly():
            if condition.shown:
                self._tell_of(who, condition, began=False)
            condition.ended(self, who)

    def reveal(self, who: Character, condition: Condition) -> None:
        """Let the table know of a secret condition."""
        if not condition.stacks:
            who.drop(*(twin for twin in who.every(type(condition), Seen.ALL, exactly=True) if twin is not condition))
        condition.secret = False
        self.stir(who)
        with self.told_to(Audience.TABLE):
            self._tell_of(who, condition, began=True).detail = condition.describe(who)
            condition.revealed(self, who)

    def signal(self, who: Character, signal: Signal) -> None:
        kind, stirs = type(signal), not signal.routine
        for listener in self.ruleset.listeners:
            if listener.hears[kind]:
                listener.notice(self, who, signal)
        for condition in who.having("notice"):
            if condition.hears[kind] and condition in who.conditions:
                due = condition.due
                if not condition.secret:
                    condition.notice(self, who, signal)
                else:
                    with self.as_secret_as(condition):
                        condition.notice(self, who, signal)
                stirs = stirs or condition.due != due or "blocks" in condition.roles
        if stirs:
            self.stir(who)

    def stir(self, who: Character) -> None:
        """Have the character's conditions settle. Call it after changing their state or a `due` directly."""
        self.stirred[who.id] = who
        self._altered.add(who.id)

    def stir_everyone(self) -> None:
        """For when a character drops out, since others may depend on them as a patient does on a doctor."""
        self.stirred.update(self.characters)
        self._altered.update(self.characters)

    def set_activity(self, who: Character, activity: Activity) -> None:
        who.state.activity = activity
        self.stir(who)

    def turning_point(self, who: Character, reason: str) -> None:
        """Stop the clock once this second is resolved. Only the GM hears the reason, and only the party stops it."""
        if who.in_party:
            self.turning_points.append((who, reason))

    def symptom(self, who: Character, condition: Condition) -> None:
        """A condition has shown itself; the first time is a turning point."""
        if not condition.noticed:
            condition.noticed = True
            self.turning_point(who, f"first symptom of {condition.title}")

    def settle(self) -> list[Character]:
        """Let the conditions of every stirred character adjust, and return those characters."""
        settled = []
        while self.stirred:
            who = self.stirred.pop(next(iter(self.stirred)))
            settled.append(who)
            if not who.is_present:
                continue
            is_altered = who.id in self._altered
            self._altered.discard(who.id)
            for timer in tuple(self.world.timers):
                if is_altered:
                    timer.reach(self, who)
                else:
                    timer.watch_pools(self, who)
            for listener in self.ruleset.listeners:
                listener.settle(self, who)
            for condition in who.having("settle"):
                if not condition.secret:
                    condition.settle(self, who)
                else:
                    with self.as_secret_as(condition):
                        condition.settle(self, who)
        return settled
