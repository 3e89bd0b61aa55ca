"""What one action leaves for later ones: being prone or held, an aim, cover, overwatch and help (pp. 87-97)."""

from bot.rules.alien.actions import TookAction
from bot.rules.alien.combat.ranges import Passing, engaged_with, known_range
from bot.rules.alien.effort import Acted, Acting
from bot.rules.alien.health import Hurt
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.common.quiet import forget
from bot.rules.condition import Condition, Listener, Signal
from bot.rules.events import Modifier
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.turns import FightBegan, TurnBegan

CLOSE, RANGED = "pp. 91-93", "pp. 94-97"
AIM_DICE = 2


def is_down(who: Character) -> bool:
    return who.state.dead or not who.can(Ability.ACT)


def drop_all(scene: Scene, who: Character, *kinds: type[Condition]) -> None:
    for condition in [each for each in who.conditions if isinstance(each, kinds)]:
        forget(scene, who, condition)


class Prone(Passing):
    name = "prone"
    page = CLOSE
    addable = True

    def describe(self, who: Character) -> str:
        return "no close attacks, and +2 to those of others"


def knock_down(scene: Scene, who: Character) -> None:
    if not (who.state.dead or who.find(Prone)):
        scene.attach(who, Prone())


class Grappled(Passing):
    name = "grappled"
    page = CLOSE
    ties = ("holder",)

    holder: int | None = None

    def describe(self, who: Character) -> str:
        return "can only break free"

    def settle(self, scene: Scene, who: Character) -> None:
        if self.holder is not None and holder_of(scene, who) is None:
            scene.end(who, self)


def holder_of(scene: Scene, who: Character) -> Character | None:
    held = who.find(Grappled)
    holder = scene.characters.get(held.holder or 0) if held else None
    return holder if holder and not is_down(holder) and known_range(who, holder) is Band.ENGAGED else None


def held_by(scene: Scene, who: Character) -> Character | None:
    for other in engaged_with(scene, who):
        if holder_of(scene, other) is who:
            return other
    return None


def busy_holding(victim: Character) -> str:
    return f"is holding {victim.name}, and can only attack them unarmed or release them"


def enemies_at_hand(scene: Scene, who: Character) -> list[Character]:
    return [other for other in engaged_with(scene, who) if are_foes(who, other) and not is_down(other)]


class Aiming(Passing):
    name = "aiming"
    page = RANGED

    def describe(self, who: Character) -> str:
        return f"+{AIM_DICE} to the next shot"

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Hurt) or (isinstance(signal, TookAction) and not signal.shoots):
            scene.end(who, self)
        elif isinstance(signal, Acted):
            forget(scene, who, self)
        else:
            super().notice(scene, who, signal)


class InCover(Passing):
    name = "in cover"
    page = RANGED

    rating: int = 3

    def describe(self, who: Character) -> str:
        return f"+{self.rating} armour against shots"


def cover_of(who: Character) -> int:
    cover = who.find(InCover)
    return cover.rating if cover else 0


class Overwatch(Passing):
    name = "on overwatch"
    page = RANGED
    ties = ("watched",)

    weapon: str = ""
    watched: list[int] = []
    """With none, it is any enemy."""

    def describe(self, who: Character) -> str:
        return "may shoot before an enemy acts, for a slow action"

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Hurt):
            scene.end(who, self)
        elif isinstance(signal, TurnBegan | TookAction):
            forget(scene, who, self)
        else:
            super().notice(scene, who, signal)


class Unseen(Passing):
    """A sneak attack has been won, and gives one action."""

    name = "unseen"
    shown = False

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, FightBegan):
            forget(scene, who, self)
        else:
            super().notice(scene, who, signal)


class Backed(Passing):
    """Help and orders, which add to the next roll that the character chooses to make."""

    name = "backed up"
    page = "pp. 87-89"

    helpers: int = 0
    orders: int = 0

    def describe(self, who: Character) -> str:
        return f"+{self.helpers + self.orders} to the next roll"

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Acting):
            given = (Modifier(self.helpers, "help"), Modifier(self.orders, "orders"))
            signal.pool.modifiers = [*signal.pool.modifiers, *(each for each in given if each.value)]
            forget(scene, who, self)
        else:
            super().notice(scene, who, signal)


class Collapse(Listener):
    """Whoever goes down lets go, and stops watching."""

    def settle(self, scene: Scene, who: Character) -> None:
        if who.find(Passing) and is_down(who):
            drop_all(scene, who, Aiming, Overwatch, Unseen)
            for other in engaged_with(scene, who):
                if (held := other.find(Grappled)) and held.holder == who.id:
                    scene.end(other, held)
