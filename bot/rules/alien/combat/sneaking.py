"""Sneaking and sneak attacks: Mobility against Observation (pp. 85-90)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.alien.actions import Cost
from bot.rules.alien.combat.manoeuvre import Manoeuvre
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.ranges import named_range, range_between, set_range
from bot.rules.alien.combat.stance import Unseen, is_down
from bot.rules.alien.effort import Effort, resist
from bot.rules.alien.pools import DicePool
from bot.rules.alien.skills import skill_pool
from bot.rules.alien.talents import Situation
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.condition import Signal
from bot.rules.events import Modifier
from bot.rules.scene import Scene
from bot.rules.turns import in_fight

PAGE = "pp. 85-90"
_NEARNESS = {Band.ENGAGED: -2, Band.SHORT: -1, Band.MEDIUM: 0, Band.LONG: 1, Band.EXTREME: 3}
AMBUSH_DICE = _OPEN_DOOR = 2


class Sprung(Signal):
    """An ambush has been sprung in a fight, by these characters."""

    ambushers: list[int]


def spring(scene: Scene, ambushers: Sequence[Character]) -> None:
    """Give each of them one action that can't be blocked."""
    for who in ambushers:
        with scene.openly():
            scene.attach(who, Unseen())
    if fighting := [who for who in ambushers if in_fight(scene, who)]:
        scene.signal(fighting[0], Sprung([who.id for who in fighting]))


class Sneaking(Effort):
    name = "sneaking"
    ties = ("group", "victims")

    group: list[int] = []
    victims: list[int] = []
    band: Band | None = None
    attacks: bool = True

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        group, victims = (
            [scene.characters[n] for n in side if n in scene.characters] for side in (self.group, self.victims)
        )
        if not pool.succeeded:
            fights = self.attacks and not in_fight(scene, who)
            scene.note(who, "is noticed, and the fight begins: /fight start" if fights else "is noticed", PAGE)
            return
        scene.note(
            who, "is unseen, and has one action that can't be blocked" if self.attacks else "slips past unseen", PAGE
        )
        if self.attacks:
            # A range would show on a victim's card, and so betray one who has not been met.
            for each in (each for each in group if not each.state.unrevealed):
                for victim in victims if self.band else ():
                    set_range(scene, each, victim, self.band or Band.SHORT)
            spring(scene, group)


def sneak(scene: Scene, group: Sequence[Character], victims: Sequence[Character], order: Order) -> None:
    """The lowest Mobility of one side against the highest Observation of the other."""
    attacks = order.deed != SneakPast.key
    band = order.band or min(range_between(who, victim) for who in group for victim in victims)
    given = [Modifier(_NEARNESS[band], named_range(band)), *order.modifiers]
    given += [Modifier(AMBUSH_DICE, "ambush")] if Way.AMBUSH in order.ways else []
    given += [Modifier(_OPEN_DOOR, "behind a door")] if order.cover else []
    pools = {
        who: skill_pool(who, "Mobility", given, situations=[Situation.SNEAKING, *order.situations]) for who in group
    }
    alert = [Situation.WATCHING] if attacks else []
    watches = {who: skill_pool(who, "Observation", situations=alert) for who in victims}
    who = min(pools, key=lambda who: pools[who].dice[0])
    watcher = max(watches, key=lambda who: (not is_down(who), watches[who].dice[0]))
    pools[who].page = watches[watcher].page = PAGE
    ask_gm = not scene.caller.knows_secrets_of(watcher)
    effort = Sneaking(
        group=[each.id for each in group], victims=[each.id for each in victims], band=order.band, attacks=attacks
    )
    with scene.secretly(any(each.state.unrevealed for each in (*group, *victims))):
        effort.attempt(scene, who, pools[who], lambda: resist(scene, watcher, watches[watcher], ask_gm=ask_gm))


class Sneak(Manoeuvre):
    key, words = "sneak attack", "sneak(?: attack| up)?|stalk"
    cost = Cost.FREE
    takes = frozenset({"targets", "band", "modifiers", "situations", Way.AMBUSH})

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        victims = tuple(number for number in order.targets if number != who.id and scene.characters[number].is_present)
        if not victims:
            raise Unable(who, f"needs a name after “{self.key}”")
        return replace(order, targets=victims)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return "is in a fight, where everyone is on guard" if in_fight(scene, who) else ""

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        self.together(scene, [who], order)

    def together(self, scene: Scene, group: Sequence[Character], order: Order) -> None:
        sneak(scene, group, [scene.characters[number] for number in order.targets], order)


class SneakPast(Sneak):
    key, words = "sneak past", "(?:sneak|slip|creep) (?:past|by)|hide(?: from)?"
    takes = frozenset({"targets", "band", "modifiers", "situations", "cover"})


class LieInWait(Sneak):
    key, words = "ambush", "ambush|lie in wait(?: for)?"

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        return replace(super().complete(scene, who, order), ways=(*order.ways, Way.AMBUSH))


SNEAKS = (SneakPast(), Sneak(), LieInWait())
