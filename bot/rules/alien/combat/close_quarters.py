"""Shoving, breaking free and the coup de grâce (pp. 91-99)."""

from bot.rules.alien.actions import Cost
from bot.rules.alien.combat.arms import Armed, armed
from bot.rules.alien.combat.attacks import why_no_blow
from bot.rules.alien.combat.deed import Deed, Kind, launch
from bot.rules.alien.combat.manoeuvre import ROLLED, Manoeuvre, Offers, target_of, with_one_target
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.ranges import engaged_with, known_range
from bot.rules.alien.combat.stance import CLOSE, Grappled, Prone, enemies_at_hand, held_by, holder_of, is_down
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.skills import attribute_pool
from bot.rules.alien.stress import change_stress
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.common.death import kill
from bot.rules.common.targets import bring_into_view
from bot.rules.scene import Scene


class CloseDeed(Manoeuvre):
    """One that needs no weapon, and a target within reach."""

    is_attack = True

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        return with_one_target(scene, who, order, armed(who).target, foe=True)

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        target = target_of(scene, order)
        if not order.band and known_range(who, target) not in (None, Band.ENGAGED):
            return f"must first /maneuver run to {target.name}"
        return "needs Engaged range for that" if order.band not in (None, Band.ENGAGED) else why_no_blow(who)


class Shove(CloseDeed):
    key, words = "shove", "shove"
    takes = ROLLED | {"targets", "band", Way.BLOCKED}

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return "is prone, and must stand up to shove" if who.find(Prone) else super().obstacle(scene, who, order)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        target = target_of(scene, order)
        bring_into_view(scene, who, target)
        scene.ensure(who, Armed).target = target.id
        scene.note(who, f"shoves {target.name}", CLOSE, naming=[target])
        launch(scene, who, Deed(Kind.SHOVE, who.id, order, target.id, unblockable=Way.UNAWARE in order.ways))

    def offers(self, scene: Scene, who: Character) -> Offers:
        return ((f"Shove {each.name}", Order(self.key, targets=(each.id,))) for each in enemies_at_hand(scene, who))


class CoupDeGrace(CloseDeed):
    """Killing a defenceless human takes a failed roll of Empathy (pp. 98-99)."""

    key, words = "coup de grâce", "coup(?: de gr[aâ]ce)?|finish off|execute"
    cost = Cost.SLOW
    takes = frozenset({"targets", "weapon", "modifiers"})

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        target = target_of(scene, order)
        if target.sheet.creature or is_synthetic(target) or not is_down(target):
            return f"can give a coup de grâce only to a defenceless human, which {target.name} is not"
        return why_no_blow(who)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        target, relents = target_of(scene, order), False
        bring_into_view(scene, who, target)
        if not (who.sheet.creature or who.sheet.trait("merciless")):
            pool = attribute_pool(who, "empathy", order.modifiers)
            pool.page = "pp. 98-99"
            pool.throw(scene, who)
            relents = pool.succeeded
        scene.note(
            who, f"can't bring themself to kill {target.name}" if relents else f"kills {target.name}", naming=[target]
        )
        change_stress(scene, who, 1, self.key)
        if not relents:
            kill(scene, target)

    def offers(self, scene: Scene, who: Character) -> Offers:
        fallen = (each for each in engaged_with(scene, who) if are_foes(who, each))
        return ((f"Coup de grâce: {each.name}", Order(self.key, targets=(each.id,))) for each in fallen)


class BreakFree(Manoeuvre):
    key, words = "break free", "break (?:free|loose|away)|struggle"
    cost = Cost.SLOW
    takes = ROLLED | {"targets"}
    while_held = True

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        holder = holder_of(scene, who)
        if holder is None or order.targets not in ((), (holder.id,)):
            return f"is held by {holder.name}" if holder else "is not held by anyone"
        return ""

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        if holder := holder_of(scene, who):
            launch(scene, who, Deed(Kind.BREAK_FREE, who.id, order, holder.id))

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [("Break free", Order(self.key))] if who.find(Grappled) else []


class Release(Manoeuvre):
    key, words = "release", "release|let go(?: of)?"
    cost = Cost.FREE
    takes = frozenset({"targets"})
    any_time = while_holding = True

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        victim = held_by(scene, who)
        return "" if victim and order.targets in ((), (victim.id,)) else "is not holding anyone of that name"

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        if (victim := held_by(scene, who)) and (held := victim.find(Grappled)):
            scene.end(victim, held)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [("Release", Order(self.key))] if held_by(scene, who) else []


CLOSE_DEEDS = (Shove(), CoupDeGrace(), BreakFree(), Release())
