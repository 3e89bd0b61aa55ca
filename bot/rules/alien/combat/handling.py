"""Aiming, cover, overwatch, the care of weapons, and actions that only take time (pp. 87-89, 94-97)."""

from msgspec.structs import replace

from bot.rules.alien.actions import PAGE, Cost
from bot.rules.alien.combat.arms import (
    Armed,
    Dropped,
    armed,
    best_first,
    drop_weapon,
    is_at_hand,
    is_dropped,
    is_empty,
    reload,
    run_dry,
    take_up,
    weapon_named,
    why_unready,
    why_useless,
)
from bot.rules.alien.combat.manoeuvre import REMARK, Manoeuvre, Offers
from bot.rules.alien.combat.order import COVERS, Order
from bot.rules.alien.combat.stance import Aiming, InCover, Overwatch, drop_all, enemies_at_hand
from bot.rules.alien_arms import AlienWeapon
from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.common.together import Unable
from bot.rules.fight import spend_turn
from bot.rules.scene import Scene


class WithWeapon(Manoeuvre):
    takes = frozenset({"weapon"})
    lack: str
    """What is said of someone who has no weapon that fits."""
    misfit: str
    """What is said of someone who names a weapon that does not."""

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        raise NotImplementedError

    def _fitting(self, scene: Scene, who: Character) -> list[AlienWeapon]:
        return best_first(who, [each for each in who.sheet.weapons if self.fits(scene, who, each)])

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        for weapon in self._fitting(scene, who):
            if order.weapon in ("", weapon.name):
                return replace(order, weapon=weapon.name)
        raise Unable(who, self.misfit.format(order.weapon) if order.weapon else self.lack)

    def offers(self, scene: Scene, who: Character) -> Offers:
        for each in self._fitting(scene, who):
            yield f"{self.key.capitalize()} {each.name}", Order(self.key, each.name)


class WithGun(WithWeapon):
    takes = frozenset({"weapon", "targets"})
    lack, misfit = "has no ranged weapon", "can't shoot with {}"

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        return weapon.ranged

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        weapon = weapon_named(who, order.weapon)
        return why_useless(who, weapon) or why_unready(who, weapon)

    def preparations(self, scene: Scene, who: Character, order: Order) -> list[Order]:
        return [] if is_at_hand(scene, who, weapon_named(who, order.weapon)) else [Order("draw", order.weapon)]

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [(self.key.capitalize(), Order(self.key))]


class Aim(WithGun):
    key, words = "aim", "(?:take )?aim"

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return "is aiming already" if who.find(Aiming) else super().obstacle(scene, who, order)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        take_up(scene, who, weapon_named(who, order.weapon))
        if order.targets:
            scene.ensure(who, Armed).target = order.targets[0]
        scene.attach(who, Aiming())


class Watch(WithGun):
    key, words = "overwatch", "(?:assume |set |go on )?over ?watch"
    takes = frozenset({"weapon", "targets", REMARK})

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return (
            "can't keep overwatch while Engaged" if enemies_at_hand(scene, who) else super().obstacle(scene, who, order)
        )

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        take_up(scene, who, weapon_named(who, order.weapon))
        scene.attach(who, Overwatch(weapon=order.weapon, watched=list(order.targets)))
        if order.remark:
            scene.note(who, f"watches one direction: {order.remark}")
        # Any other action would end it.
        spend_turn(scene, who)


class Reload(WithWeapon):
    key, words, lack = "reload", "reloads?|change (?:the )?mag(?:azine)?", "has no empty weapon"
    misfit = "can't reload {}, which is loaded or has been dropped"

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        return is_empty(who, weapon) and not is_dropped(who, weapon)

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        return (Cost.FAST if who.sheet.trait("rapid reload") else Cost.SLOW,)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return why_useless(who, weapon_named(who, order.weapon))

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        reload(scene, who, weapon_named(who, order.weapon))


class Draw(WithWeapon):
    key, words, lack = "draw", "draw|ready|switch to", "has no weapon to draw"
    misfit = "can't draw {}, which is in hand, dropped or of no use"

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        return not (is_dropped(who, weapon) or why_useless(who, weapon) or weapon.name == armed(who).in_hand)

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        return (Cost.FREE if who.sheet.trait("quick draw") else Cost.FAST,)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        take_up(scene, who, weapon_named(who, order.weapon))
        drop_all(scene, who, Aiming, Overwatch)
        scene.note(who, f"draws {order.weapon}", PAGE)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return () if armed(who).in_hand is None else super().offers(scene, who)


class PickUp(WithWeapon):
    key, words, lack = "pick up", "pick ?up|retrieve", "has no dropped weapon"
    misfit = "has not dropped {}"
    takes = frozenset({"weapon", REMARK})

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        return order if order.remark and not order.weapon else super().complete(scene, who, order)

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        return is_dropped(who, weapon)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        for dropped in who.every(Dropped):
            if dropped.weapon == order.weapon:
                forget(scene, who, dropped)
        take_up(scene, who, weapon_named(who, order.weapon))
        scene.note(who, f"picks up {order.weapon or order.remark}", PAGE)


class Mishap(WithWeapon):
    """No action, but something that has befallen a weapon."""

    cost = Cost.FREE
    any_time = while_down = while_held = while_holding = True

    def offers(self, scene: Scene, who: Character) -> Offers:
        return ()


class Drop(Mishap):
    key, words, lack = "drop", "drop", "has no weapon to drop"
    misfit = "has dropped {} already"

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        return not is_dropped(who, weapon)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        drop_weapon(scene, who, weapon_named(who, order.weapon))


class RunDry(Mishap):
    key, words, lack = "run dry", "runs? dry|empty|out of ammo", "has no loaded gun"
    misfit = "has nothing in {} to run out of"

    def fits(self, scene: Scene, who: Character, weapon: AlienWeapon) -> bool:
        return weapon.takes_reloads and not is_empty(who, weapon)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        run_dry(scene, who, weapon_named(who, order.weapon))


class TakeCover(Manoeuvre):
    key, words = "cover", "(?:take |seek |get in(?:to)? )?cover|(?:duck|dive|get|hide) behind"
    takes = frozenset({"cover"})

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        if not order.cover:
            kinds = ", ".join(f"{kind} {rating}" for kind, rating in COVERS.items())
            raise Unable(who, f"needs the cover's rating, as in cover 4: {kinds}")
        return order

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        drop_all(scene, who, InCover)
        scene.attach(who, InCover(rating=order.cover or 0))

    def offers(self, scene: Scene, who: Character) -> Offers:
        usual = () if who.find(InCover) or who.sheet.creature else ("furniture", "door", "inner bulkhead")
        return ((f"Take cover: {kind} {COVERS[kind]}", Order(self.key, cover=COVERS[kind])) for kind in usual)


class Chore(Manoeuvre):
    """It takes an action, and the table says what comes of it."""

    takes = frozenset({REMARK})

    def __init__(self, key: str, words: str, told: str, cost: Cost) -> None:
        self.key, self.words, self.told, self.cost = key, words, told, cost

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        scene.note(who, f"{self.told}: {order.remark}" if order.remark else self.told, PAGE)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [(f"Some other {self.key}", Order(self.key))] if self.key.endswith("action") else []


class EndTurn(Manoeuvre):
    key, words = "end turn", "end (?:my |the )?turn|done|pass|wait|(?:do )?nothing"
    cost = Cost.FREE
    while_down = while_held = while_holding = True

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        scene.note(who, "does no more for now")
        spend_turn(scene, who)


HANDLING = (Aim(), Watch(), Reload(), PickUp(), RunDry(), Draw(), TakeCover())
CHORES = (
    Drop(),
    Chore("door", "(?:(?:open|close|shut|lock|seal) )?(?:the |a )?(?:door|hatch)", "works a door", Cost.FAST),
    Chore("use item", "use(?:(?: an?)? item)?", "uses an item", Cost.FAST),
    Chore("drive", "drive", "drives", Cost.FAST),
    Chore("enter vehicle", "(?:enter|leave|exit) (?:the |a )?vehicle", "gets in or out of a vehicle", Cost.FAST),
    Chore("start engine", "start (?:the |an )?engine", "starts an engine", Cost.SLOW),
    Chore("persuade", "persuade", "takes the time to persuade, with /roll Manipulation", Cost.SLOW),
    Chore("suit up", "suit up", "takes the time to suit up", Cost.SLOW),
    Chore("slow action", "slow action", "takes a slow action", Cost.SLOW),
    Chore("fast action", "fast action", "takes a fast action", Cost.FAST),
    EndTurn(),
)
