"""Actions for a friend's sake: help, orders, aid and swapping cards (pp. 87-89)."""

from msgspec.structs import replace

from bot.rules.alien.actions import PAGE, Cost, Spent
from bot.rules.alien.combat.manoeuvre import REMARK, Manoeuvre, Offers, allies_of, target_of, with_one_target
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.stance import Backed, drop_all, is_down
from bot.rules.alien.medicine import GivingFirstAid, SavingLife
from bot.rules.alien.notation import MOST_HELP
from bot.rules.alien.treatment import Aid, Calming, Extinguishing
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.decisions import Decision, Option, ask, withdraw
from bot.rules.events import net_value
from bot.rules.fight import swap_places
from bot.rules.scene import Scene
from bot.rules.turns import in_fight


def _back_up(scene: Scene, who: Character, *, helpers: int = 0, orders: int = 0) -> None:
    earlier = who.find(Backed) or Backed()
    drop_all(scene, who, Backed)
    scene.attach(who, Backed(helpers=earlier.helpers + helpers, orders=max(earlier.orders, orders)))


class ForAnother(Manoeuvre):
    cost = Cost.SLOW
    takes = frozenset({"targets"})

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        return with_one_target(scene, who, order)


class Help(ForAnother):
    """It costs the same kind of action as the one that is helped: slow, unless the order says fast."""

    key, words = "help", "help|assist"
    takes = frozenset({"targets", Way.FAST})
    any_time = True

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        return (Cost.FAST if Way.FAST in order.ways else Cost.SLOW,)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        backed = target_of(scene, order).find(Backed)
        return f"can't help, since help adds at most +{MOST_HELP}" if backed and backed.helpers >= MOST_HELP else ""

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        friend = target_of(scene, order)
        scene.note(who, f"helps {friend.name}", PAGE, naming=[friend])
        _back_up(scene, friend, helpers=1)


class Ordering(Aid):
    name = "giving orders"
    skill = "Command"
    page = PAGE

    def obstacle(self, helper: Character, patient: Character) -> str:
        return "takes orders only from someone else" if helper is patient else "can't act" if is_down(patient) else ""

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        _back_up(scene, patient, orders=successes)


class GiveAid(ForAnother):
    """One of /treat's rolls, or another like them."""

    takes = frozenset({"targets", "modifiers"})

    def __init__(self, key: str, words: str, aid: type[Aid], *, on_self: bool = False) -> None:
        self.key, self.words, self.aid, self.on_self = key, words, aid, on_self
        self._plain = aid()
        """With no modifier, and only for asking who needs it."""

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        is_own = self.on_self and order.targets in ((), (who.id,))
        return replace(order, targets=(who.id,)) if is_own else super().complete(scene, who, order)

    def _aid(self, order: Order) -> Aid:
        return self.aid(patient=order.targets[0], bonus=net_value(order.modifiers))

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        patient = target_of(scene, order)
        reason = self._aid(order).obstacle(who, patient)
        return reason and (reason if patient is who else f"can't: {patient.name} {reason}")

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        self._aid(order).give(scene, who, target_of(scene, order))

    def offers(self, scene: Scene, who: Character) -> Offers:
        for each in (*([who] if self.on_self else []), *allies_of(scene, who)):
            if not self._plain.obstacle(who, each):
                yield f"{self.key.capitalize()}: {each.name}", Order(self.key, targets=(each.id,))


class GiveOrders(GiveAid):
    takes = frozenset({"targets", "modifiers", REMARK})

    def costs(self, who: Character, order: Order) -> tuple[Cost, ...]:
        return (Cost.FAST if who.sheet.trait("field commander") else Cost.SLOW,)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        friend = target_of(scene, order)
        told = f"gives {friend.name} orders"
        scene.note(who, f"{told}: {order.remark}" if order.remark else told, PAGE, naming=[friend])
        super().perform(scene, who, order)


def _swap(scene: Scene, who: Character, other: Character) -> None:
    if (fight := scene.world.fight) is not None:
        first = scene.characters.get(fight.order[0])
        at_once = fight.turn == 0 and not fight.spent and not (first and first.find(Spent))
        swap_places(scene, fight, who, other, at_once=at_once)
        scene.note(
            who, f"swaps cards with {other.name}{'' if at_once else ', from the next Round'}", PAGE, naming=[other]
        )


class Swap(ForAnother):
    key, words = "swap cards", "(?:swap|trade|exchange)(?: cards?| initiative)?"
    cost = Cost.FREE
    any_time = while_held = while_holding = True

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        other = target_of(scene, order)
        may = in_fight(scene, who) and in_fight(scene, other) and not (are_foes(who, other) or is_down(other))
        return "" if may else "can swap cards only with a friend who is up and in the same fight"

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        other = target_of(scene, order)
        if scene.caller.knows_secrets_of(other):
            _swap(scene, who, other)
        else:
            withdraw(other, SwapOffer)
            ask(scene, other, SwapOffer(asker=who.id))


class SwapOffer(Decision):
    name = "offer to swap cards"
    ties = ("asker",)
    pings = True

    asker: int = 0

    def stands(self, scene: Scene, who: Character) -> bool:
        asker = scene.characters.get(self.asker)
        return asker is not None and all(in_fight(scene, each) and not is_down(each) for each in (asker, who))

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [Option("swap", f"{who.name}: swap cards", main=True), Option("keep", f"{who.name}: keep the card")]

    def announce(self, scene: Scene, who: Character) -> None:
        if asker := scene.characters.get(self.asker):
            scene.note(who, f"is asked to swap cards with {asker.name}", PAGE, naming=[asker])

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        if option == "swap":
            _swap(scene, scene.characters[self.asker], who)
        else:
            scene.note(who, "keeps the card")


AIDS = (
    GiveAid("first aid", "first[- ]aid", GivingFirstAid, on_self=True),
    GiveAid("save life", "save(?:[- ](?:the )?life)?", SavingLife, on_self=True),
    GiveAid("calm", "calm(?: down)?|stop (?:the )?panic", Calming),
    GiveAid("extinguish", "(?:extinguish|put out)(?: the)?(?: fire| flames)?", Extinguishing, on_self=True),
)
TEAMWORK = (GiveOrders("give orders", "(?:give )?orders?", Ordering), Help(), Swap())
