"""An action on its way from being declared to its result, and the decisions that it waits for."""

from enum import IntEnum, StrEnum
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.alien.combat.arms import UNARMED
from bot.rules.alien.combat.order import Order, Stunt
from bot.rules.alien.combat.ranges import is_engaged, range_between
from bot.rules.alien.pools import DicePool
from bot.rules.alien_arms import AlienWeapon, Band, SignatureAttack
from bot.rules.character import Character
from bot.rules.condition import Signal
from bot.rules.decisions import Decision, Hold, Option, ask, live_decisions
from bot.rules.events import Audience, Modifier
from bot.rules.scene import Scene


class Kind(StrEnum):
    ATTACK = "attack"
    SHOVE = "shove"
    BREAK_FREE = "break free"
    MOVE = "move"


class Cue(StrEnum):
    """What set off a deed that is no action of its doer's turn."""

    NONE = ""
    OVERWATCH = "overwatch"
    RETREAT = "retreat"
    EXTRA = "extra"
    LAST = "last"


class Stage(IntEnum):
    OFFER = 10
    WATCH = 20
    DIVERT = 30
    CLOSE_IN = 40
    DECLARE_BLOCK = 50
    ROLL = 60
    IMPROVE = 70
    ROLL_BLOCK = 80
    SPEND_BLOCK = 90
    STUNTS = 100
    GUARD = 110
    LAND = 120
    DONE = 130


_NEXT_STAGE = dict(pairwise(Stage))


class Hit(Struct, omit_defaults=True):
    target: int
    extra: int = 0
    """Damage from spare sixes."""
    stunts: list[Stunt] = []


class Block(Struct, omit_defaults=True):
    means: AlienWeapon | None = None
    """None for the talent Dodge."""
    given: tuple[Modifier, ...] = ()
    pool: DicePool | None = None
    counters: bool = False
    disarms: bool = False

    @property
    def cancels(self) -> int:
        return self.pool.successes - self.counters - self.disarms if self.pool else 0


class Deed(Struct, omit_defaults=True):
    kind: Kind
    actor: int
    order: Order
    target: int | None = None
    weapon: AlienWeapon = UNARMED
    row: SignatureAttack | None = None
    band: Band = Band.ENGAGED
    steps: int = 1
    """Of a move, and negative for one away."""
    is_crawl: bool = False
    cue: Cue = Cue.NONE
    unblockable: bool = False
    stage: Stage = Stage.WATCH
    asked: list[int] = []
    """Those on overwatch who have had their chance."""
    pool: DicePool | None = None
    block: Block | None = None
    hits: list[Hit] = []
    dealt: int = 0

    @property
    def is_close(self) -> bool:
        return self.kind in (Kind.ATTACK, Kind.SHOVE) and not self.weapon.ranged

    @property
    def sixes(self) -> int:
        """Those that are left after any block."""
        return max(0, self.pool.successes - (self.block.cancels if self.block else 0)) if self.pool else 0

    def go_on(self) -> None:
        self.stage = _NEXT_STAGE[self.stage]


class Clash(NamedTuple):
    """The first of a queue of deeds, with its people."""

    deed: Deed
    actor: Character
    target: Character | None
    queue: list[Deed]


def clash_of(scene: Scene, queue: list[Deed]) -> Clash | None:
    """None if someone whom it needs has left the table."""
    deed, people = queue[0], scene.characters
    actor, target = people.get(deed.actor), people.get(deed.target or 0)
    if actor is None or (deed.target and target is None):
        return None
    if deed.hits and any(hit.target not in people for hit in deed.hits):
        return None
    return Clash(deed, actor, target, queue)


def is_perilous(scene: Scene, deed: Deed) -> bool:
    """Whether a deed might yet Break a player character, whose injury could kill. It turns on no NPC's numbers."""
    clash = clash_of(scene, [deed])
    if clash is None:
        return False
    _, who, target, _ = clash
    if deed.kind is Kind.MOVE:
        return not (who.state.npc or (deed.pool and deed.pool.succeeded)) and is_engaged(who)
    if deed.block or deed.weapon.is_grenade:
        return True
    if target is None or deed.kind is not Kind.ATTACK or (deed.pool and not deed.sixes and not deed.row):
        return False
    victims = {target, *(scene.characters[n] for n in deed.order.targets if n in scene.characters)}
    victims |= {scene.characters[hit.target] for hit in deed.hits}
    crew = [each for each in scene.characters.values() if each.is_present and not each.state.npc]
    # A wounded creature may spray acid, or make a last attack on anyone in its zone.
    return any(
        victim is each or (victim.sheet.creature and range_between(victim, each) <= Band.SHORT)
        for victim in victims
        for each in crew
    )


class Proceed(Signal):
    queue: list[Deed]


class Attacked(Signal):
    """An attack on the character, alive or not, is about to be made."""


class Finished(Signal):
    """The character's deed is over, however it went."""

    deed: Deed


class Pause(Decision):
    """A choice that a deed waits for, with the deeds that come after it."""

    holds = Hold.TURN
    shown_later = True
    ties = ("queue",)

    queue: list[Deed] = []

    def choices(self, scene: Scene, who: Character, clash: Clash) -> list[Option]:
        raise NotImplementedError

    def prompt(self, scene: Scene, who: Character, clash: Clash) -> None:
        raise NotImplementedError

    def answer(self, scene: Scene, who: Character, clash: Clash, option: str | None) -> None:
        """None is the default. The same stage is asked again unless this moves the deed on."""
        raise NotImplementedError

    def stands(self, scene: Scene, who: Character) -> bool:
        return bool(self.queue) and not who.state.dead and clash_of(scene, self.queue) is not None

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return any(is_perilous(scene, deed) for deed in self.queue)

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.TABLE

    def options(self, scene: Scene, who: Character) -> list[Option]:
        clash = clash_of(scene, self.queue)
        options = self.choices(scene, who, clash) if clash else []
        shares_message = any(other is not who and other.find(Pause) for other in scene.characters.values())
        tag = "GM: " if who.state.npc else f"{who.name}: " if shares_message else ""
        return [each if each.menu else replace(each, label=tag + each.label) for each in options]

    def announce(self, scene: Scene, who: Character) -> None:
        if clash := clash_of(scene, self.queue):
            self.prompt(scene, who, clash)

    def choose(self, scene: Scene, who: Character, option: str | None) -> None:
        if clash := clash_of(scene, self.queue):
            self.answer(scene, who, clash, option)
        scene.signal(who, Proceed(self.queue))

    def take_default(self, scene: Scene, who: Character) -> None:
        self.choose(scene, who, None)


def pause(scene: Scene, who: Character, kind: type[Pause], clash: Clash) -> bool:
    """Leave the queue with a decision. Returns True, as a stage that waits does."""
    ask(scene, who, kind(queue=clash.queue)).exchange = scene.exchange or scene.serial
    return True


def is_asked(scene: Scene, who: Character) -> bool:
    """Whether a character's choices are put to someone. An NPC's are not, unless the table says so."""
    return not who.state.npc or scene.options.npcs == "ask"


def launch(scene: Scene, who: Character, deed: Deed) -> None:
    """Carry out a deed, after any that involve the same people or wait on an overwatch."""
    people = {deed.actor, deed.target} - {None}
    for holder, decision in live_decisions(scene):
        if isinstance(decision, Pause) and any(
            each.stage is Stage.OFFER or people & {each.actor, each.target} for each in decision.queue
        ):
            decision.queue.append(deed)
            scene.stir(holder)
            return
    scene.signal(who, Proceed([deed]))
