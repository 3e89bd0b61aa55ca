"""The interface of everything that a fighter can do with an action."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules.alien.actions import Cost
from bot.rules.alien.combat.order import Order, Way
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.common.attacking import usual_target
from bot.rules.common.together import Unable
from bot.rules.fight import fighters
from bot.rules.scene import Scene

ROLLED = frozenset({"modifiers", "situations", Way.NO_PUSH})
REMARK = "remark"
Offers = Iterable[tuple[str, Order]]


class Manoeuvre:
    key: str
    """What an order knows it by, and what autocomplete offers."""
    words: str
    """A pattern for the ways to type it."""
    cost = Cost.FAST
    takes: frozenset[str] = frozenset()
    """The fields of an order, and the ways, that mean something to it."""
    any_time = False
    """A player needs neither the turn nor the GM."""
    is_attack = False
    while_down = False
    while_held = False
    while_holding = False

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        """Fill in what was left out, or refuse."""
        return order

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        return (self.cost,)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        """Why a complete order can't be carried out, as a phrase. It never turns on a secret."""
        return ""

    def preparations(self, scene: Scene, who: Character, order: Order) -> list[Order]:
        """The actions that are taken first, with no need to ask for them."""
        return []

    def shoots(self, who: Character, order: Order) -> bool:
        return False

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        raise NotImplementedError

    def offers(self, scene: Scene, who: Character) -> Offers:
        """Labels and orders for the turn's menu, which leaves out any that have an obstacle."""
        return ()


def is_resourceful(who: Character, order: Order) -> bool:
    """Whether a fighter readies a weapon, gets up and closes in unasked, since the GM has many to remember."""
    return who.state.npc or Way.PREPARED in order.ways


def target_of(scene: Scene, order: Order) -> Character:
    return scene.characters[order.targets[0]]


def with_one_target(scene: Scene, who: Character, order: Order, last: int | None = None, *, foe: bool = False) -> Order:
    """With `foe`, one who is not named is the last target or the only foe."""
    targets = order.targets or (usual_target(scene, who, last) if foe else ())
    if len(targets) != 1 or targets == (who.id,):
        raise Unable(who, f"needs the name of one other character for “{order.deed}”")
    if not scene.characters[targets[0]].is_present:
        raise Unable(who, f"can't do that to {scene.characters[targets[0]].name}, who is dead or away")
    return replace(order, targets=targets)


def allies_of(scene: Scene, who: Character) -> list[Character]:
    everyone = fighters(scene, scene.world.fight) if scene.world.fight else []
    return [each for each in everyone if each is not who and each.is_present and not are_foes(who, each)]
