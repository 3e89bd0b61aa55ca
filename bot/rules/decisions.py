"""The one way to wait for someone: a stored choice, with a chooser, options, a default and one rule of staleness."""

from collections.abc import Iterable
from enum import IntEnum
from typing import ClassVar, TypeVar

from msgspec import Struct

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, ConditionRef, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Audience
from bot.rules.scene import Scene

D = TypeVar("D", bound="Decision")

MENU_SIZE = 25
"""The most options that one menu holds."""


class Hold(IntEnum):
    """What waits for a decision. Whatever holds the turn holds the clock too."""

    NOTHING = 0
    CLOCK = 1
    TURN = 2


class Option(Struct, frozen=True, gc=False):
    key: str
    """Short and plain, since it is part of a button's id."""
    label: str
    main: bool = False
    """Its button has colour."""
    menu: str = ""
    """A placeholder. The options that share it are drawn as one select menu, of 25 at most."""
    detail: str = ""
    """Shown under its label in a menu."""


MORE = "more"
"""The key of the option that shows the GM a decision's private ones."""


class Decision(Condition, kw_only=True):
    """It is kept as a hidden condition of the character whom it is about. Its buttons work for as long as it is."""

    phase = Phase.CONSEQUENCE
    shown = False
    stacks = chosen = True
    holds: ClassVar[Hold] = Hold.NOTHING
    made: ClassVar[bool] = False
    """It rests on dice that have been rolled, so a call that would make it lapse is refused."""

    pings: ClassVar[bool] = False
    """Its chooser is pinged although it holds nothing up."""
    shown_later: ClassVar[bool] = False
    """It is shown only if it is still open when the call ends."""
    on_board: ClassVar[bool] = False
    """A board shows it, and a reply does only after `remind`."""

    exchange: int = 0
    """The attack that it is part of."""
    key: str = ""
    """What its buttons know it by."""

    @property
    def dice_key(self) -> str:
        return self.key

    def chooser(self, scene: Scene, who: Character) -> Character | None:
        """The character whose player chooses, or None for the GM alone. The GM may choose for anyone."""
        return None if self.secret else who

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        """Who sees its buttons. One that a player's act opens for the GM is better shown to the table."""
        chooser = self.chooser(scene, who)
        return Audience.GM if chooser is None or chooser.state.npc else Audience.TABLE

    def options(self, scene: Scene, who: Character) -> Iterable[Option]:
        """A press reads them only as far as its own, so a long menu is best yielded."""
        raise NotImplementedError

    def private_options(self, scene: Scene, who: Character) -> Iterable[Option]:
        """Those that would give away an NPC's sheet. Only the GM is shown them, on choosing `MORE`."""
        return []

    def stands(self, scene: Scene, who: Character) -> bool:
        """Whether it still makes sense. Once it does not, it lapses."""
        return True

    def announce(self, scene: Scene, who: Character) -> None:
        """Say what is waiting."""
        raise NotImplementedError

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        """Carry out an option. The decision has been taken off already."""
        raise NotImplementedError

    def take_default(self, scene: Scene, who: Character) -> None:
        """What happens if play moves on without a choice."""

    def could_kill(self, scene: Scene, who: Character) -> bool:
        """Whether its default could cost a player character's life. If so, time alone never takes it."""
        return True


def ask(scene: Scene, who: Character, decision: D, *, announce: bool = True) -> D:
    """Open a decision. Its buttons go with the reply."""
    scene.attach(who, decision)
    decision.exchange = scene.exchange
    decision.key = scene.keyed_bytes(f"{scene.serial}|{who.id}|{decision.ref}", 8).hex()
    if decision.shown_later:
        return decision
    if announce:
        remind(scene, who, decision)
    else:
        scene.reminders.append((who, decision))
    return decision


def remind(scene: Scene, who: Character, decision: Decision) -> None:
    scene.reminders.append((who, decision))
    told = decision.shown_to(scene, who)
    with scene.told_to(Audience.TABLE if told is Audience.GM and decision.chooser(scene, who) else told):
        decision.announce(scene, who)


def every_decision(party: Iterable[Character]) -> list[tuple[Character, Decision]]:
    return [(who, each) for who in party for each in who.having(Decision)]


def live_decisions(scene: Scene) -> list[tuple[Character, Decision]]:
    """Those that can be settled now. One that holds play lies dormant while its character is dead or out of time."""
    return [
        (who, decision)
        for who, decision in every_decision(scene.characters.values())
        if (who.is_present or not decision.holds) and decision.stands(scene, who)
    ]


def waiting(scene: Scene, holding: Hold = Hold.CLOCK) -> list[tuple[Character, Decision]]:
    """The live decisions that hold at least this much."""
    return [(who, decision) for who, decision in live_decisions(scene) if decision.holds >= holding]


def decide(scene: Scene, who: Character, decision: Decision, option: str | None) -> None:
    """Settle a decision by an option, or by its default."""
    scene.end(who, decision)
    scene.running = who, decision
    if option is not None:
        scene.exchange = decision.exchange
    if option is None:
        decision.take_default(scene, who)
    else:
        decision.choose(scene, who, option)
    scene.running = None
    scene.stir(who)


def take_defaults(scene: Scene, among: Iterable[Character] | None = None) -> None:
    """Settle what holds the clock for those who have not."""
    for who, decision in every_decision(scene.characters.values() if among is None else among):
        if decision.holds and decision in who.conditions and who.is_present and decision.stands(scene, who):
            decide(scene, who, decision, None)


def drop_lapsed(scene: Scene) -> None:
    """The one rule of staleness, applied as each call ends."""
    for who, decision in every_decision(scene.characters.values()):
        if not decision.stands(scene, who):
            if decision.made and not who.state.dead:
                raise Refusal(f"{who.name} has made a roll that must be settled first. /clock show has its buttons.")
            who.drop(decision)


def withdraw(who: Character, kind: type[Decision]) -> None:
    """Take off a character's decisions of one kind, as when a newer one takes their place."""
    who.drop(*who.having(kind))


class AboutCondition(Decision, kw_only=True):
    """A decision on a condition that is due, and that the clock has left waiting for it."""

    holds = Hold.TURN

    subject: ConditionRef = ConditionRef()

    def condition(self, who: Character) -> Condition:
        return self.subject.on(who) or Condition()

    def stands(self, scene: Scene, who: Character) -> bool:
        return self.condition(who).waiting

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return self.condition(who).perilous(scene, who)

    def settle(self, scene: Scene, who: Character) -> None:
        self.secret = self.secret and self.condition(who).secret


def leave_waiting(scene: Scene, who: Character, condition: Condition, kind: type[AboutCondition]) -> None:
    condition.waiting = True
    for older in who.every(AboutCondition, Seen.ALL):
        if older.subject == condition.ref:
            scene.end(who, older)
    with scene.told_to(condition.audience):
        ask(scene, who, kind(subject=condition.ref))
