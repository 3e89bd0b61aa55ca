"""Talents that are actions of their own, and the signature item (pp. 74-79, 104)."""

from bot.rules.alien.actions import Cost
from bot.rules.alien.combat.manoeuvre import Manoeuvre, Offers, target_of, with_one_target
from bot.rules.alien.combat.order import Order
from bot.rules.alien.combat.ranges import range_between
from bot.rules.alien.effort import Effort, resist
from bot.rules.alien.health import heal, is_broken
from bot.rules.alien.panic import friends_of
from bot.rules.alien.pools import DicePool
from bot.rules.alien.skills import skill_pool, unstressed
from bot.rules.alien.stress import change_stress, stress
from bot.rules.alien.talents import PAGE, Situation, use_for_the_act, use_for_the_turn, why_no_talent, why_spent
from bot.rules.alien.treatment import Aid
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.events import Modifier, net_value
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.turns import in_fight

_SIGNATURE_ITEM = "the signature item"


def _why_no_relief(who: Character) -> str:
    return who.why_not(Ability.CALM, "gets no relief") or ("" if stress(who) else "has no stress to relieve")


class SignatureItem(Manoeuvre):
    key, words = "signature item", "(?:use (?:my |the )?)?signature(?: item)?"
    cost = Cost.SLOW

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        if not who.sheet.signature_item:
            return "has no signature item. Name one with /character set, as in Signature Item: a worn photograph"
        return why_spent(who, _SIGNATURE_ITEM) or _why_no_relief(who)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        change_stress(scene, who, -1, who.sheet.signature_item, "p. 104")
        use_for_the_act(scene, who, _SIGNATURE_ITEM)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [("Signature item", Order(self.key))] if stress(who) else []


class Gambit(Manoeuvre):
    talent: str
    cost = Cost.SLOW

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return why_no_talent(who, self.talent)


class OnAnother(Gambit):
    takes = frozenset({"targets", "modifiers"})

    def complete(self, scene: Scene, who: Character, order: Order) -> Order:
        return with_one_target(scene, who, order)


class SecondWind(Gambit):
    key, words, talent = "second wind", "second wind", "Second Wind"
    takes = frozenset({"modifiers"})
    while_down = while_held = True

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        return why_no_second_wind(who)

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        use_for_the_turn(scene, who, self.talent)
        pool = unstressed(skill_pool(who, "Stamina", order.modifiers))
        pool.page = PAGE
        pool.throw(scene, who)
        heal(scene, who, pool.successes, self.talent, PAGE)

    def offers(self, scene: Scene, who: Character) -> Offers:
        return [(self.talent, Order(self.key))] if is_broken(who) else []


def why_no_second_wind(who: Character) -> str:
    if reason := why_no_talent(who, SecondWind.talent):
        return reason
    return who.why_not(Ability.HEAL, "can't recover Health") if is_broken(who) else "is not Broken"


class Soothing(OnAnother):
    """For a quiet moment, once in a Turn."""

    def obstacle(self, scene: Scene, who: Character, order: Order) -> str:
        other = target_of(scene, order)
        if in_fight(scene, who) or in_fight(scene, other):
            return f"needs a safe place for {self.talent}"
        reason = _why_no_relief(other)
        return super().obstacle(scene, who, order) or (reason and f"can't: {other.name} {reason}")


class CalmingPresence(Soothing):
    key, words, talent = "calming presence", "calming presence", "Calming Presence"
    takes = frozenset({"targets"})

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        use_for_the_turn(scene, who, self.talent)
        change_stress(scene, target_of(scene, order), -1, self.talent, PAGE)


class Counselling(Aid):
    name = "counselling"
    skill = "Command"
    page = PAGE

    def obstacle(self, helper: Character, patient: Character) -> str:
        return _why_no_relief(patient)

    def work(self, scene: Scene, patient: Character, successes: int) -> None:
        change_stress(scene, patient, -successes, Counsel.talent, PAGE)


class Counsel(Soothing):
    key, words, talent = "counsel", "counsel(?:l?or)?", "Counselor"

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        use_for_the_turn(scene, who, self.talent)
        Counselling(patient=order.targets[0], bonus=net_value(order.modifiers)).give(
            scene, who, target_of(scene, order)
        )


class PullingRank(Effort):
    name = "pulling rank"

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        scene.note(who, "pulls rank, and must be obeyed" if pool.succeeded else "pulls rank in vain", PAGE)


class PullRank(OnAnother):
    key, words, talent = "pull rank", "pull rank", "Pull Rank"

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        other = target_of(scene, order)
        change_stress(scene, who, 1, self.talent, PAGE)
        defiance = skill_pool(other, "Manipulation", situations=[Situation.DEFYING])
        ask_gm = not scene.caller.knows_secrets_of(other)
        pool = skill_pool(who, "Command", order.modifiers)
        PullingRank().attempt(scene, who, pool, lambda: resist(scene, other, defiance, ask_gm=ask_gm))


class Analysing(Effort):
    name = "analysing"

    unnerved: bool = False
    """A failure has raised the others' stress, which a push that succeeds takes back."""

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        change = -1 - self.unnerved if pool.succeeded else 1 - self.unnerved
        self.unnerved = not pool.succeeded
        for friend in friends_of(scene, who):
            if range_between(who, friend) <= Band.SHORT:
                change_stress(scene, friend, change, Analyse.talent, PAGE)


class Analyse(Gambit):
    key, words, talent = "analyse", "analy[sz]e|analysis(?: of)?", "Analysis"
    takes = frozenset({"targets", "modifiers"})

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        dead = order.targets and target_of(scene, order).state.dead and target_of(scene, order).sheet.creature
        Analysing().attempt(
            scene, who, skill_pool(who, "Observation", [Modifier(-2 if dead else 0, "dead"), *order.modifiers])
        )


class Breakthrough(Gambit):
    key, words, talent = "breakthrough", "breakthrough", "Breakthrough"
    cost = Cost.FREE
    any_time = True

    def perform(self, scene: Scene, who: Character, order: Order) -> None:
        scene.note(who, "has a Breakthrough, and succeeds at Observation with no roll", PAGE)
        use_for_the_act(scene, who, self.talent)


GAMBITS = (SecondWind(), SignatureItem(), CalmingPresence(), Counsel(), PullRank(), Analyse(), Breakthrough())
