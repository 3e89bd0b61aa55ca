"""From an order to the spell, asking on the way for whatever is missing."""

from msgspec.structs import replace

from bot.rules.character import Activity, Character
from bot.rules.common.activity import SetActivity
from bot.rules.common.together import Unable
from bot.rules.decisions import Decision, Option, ask, withdraw
from bot.rules.events import Audience
from bot.rules.fight import spend_turn
from bot.rules.gametime import show_duration
from bot.rules.gurps.combat.defending import Defence
from bot.rules.gurps.combat.manoeuvre_words import Manoeuvre
from bot.rules.gurps.combat.manoeuvres import carry_out, require_manoeuvre
from bot.rules.gurps.combat.stance import Concentrating, manoeuvre_done, new_manoeuvre
from bot.rules.gurps.fatigue.fp import recover_energy
from bot.rules.gurps.magic.blocking import cast_blocking, require_blocking
from bot.rules.gurps.magic.book import RECOVER_ENERGY, has_spell, known_spell, public_name, remember
from bot.rules.gurps.magic.ceremony import open_ceremony, require_leader
from bot.rules.gurps.magic.concentration import Casting, upsets
from bot.rules.gurps.magic.missile import HeldMissile
from bot.rules.gurps.magic.order import Order, Unanswered
from bot.rules.gurps.magic.plan import Plan, energy_range, is_blocking, plan_of
from bot.rules.gurps.magic.questions import choices, prompt
from bot.rules.gurps.magic.rolling import cast, enlarge
from bot.rules.gurps.rolls.success import exert
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.turns import has_the_turn, in_fight


def _is_their_turn(scene: Scene, who: Character) -> bool:
    return scene.world.fight is not None and not scene.world.fight.spent and has_the_turn(scene, who)


def go_on(scene: Scene, who: Character) -> None:
    carry_out(scene, who, Manoeuvre("concentrate"), on_turn=_is_their_turn(scene, who))


def begin(scene: Scene, who: Character, order: Order) -> None:
    scene.exchange = scene.exchange or scene.serial
    withdraw(who, SpellQuestion)
    if who.state.activity is Activity.SLEEP:
        SetActivity(Activity.ROUTINE).apply(scene, who)
    try:
        _begin(scene, who, order)
    except Unanswered as missing:
        ask(scene, who, SpellQuestion(order=order, topic=missing.topic, on_turn=_is_their_turn(scene, who)))


def _begin(scene: Scene, who: Character, order: Order) -> None:
    if not order.spell:
        raise Unanswered("spell")
    known, attacked = known_spell(who, order.spell, order.told), who.find(Defence) is not None
    if (casting := who.find(Casting)) and order.repeats(casting.order):
        go_on(scene, who)
    elif known.key == RECOVER_ENERGY:
        _explain_recovery(scene, who, order)
    elif is_blocking(known, attacked=attacked):
        require_blocking(scene, who)
        plan = plan_of(scene, who, order, attacked=attacked)
        remember(scene, who, known.name, plan.answers)
        cast_blocking(scene, who, plan)
    elif order.ceremonial:
        require_leader(scene, who, known.level)
        # Where the spell's cost is fixed, the energy that is given is the leader's own share.
        allowed = energy_range(scene, who, known, None)
        pledge = order.energy if allowed is not None and len(allowed) < 2 else None
        plan = plan_of(scene, who, order if pledge is None else replace(order, energy=None))
        remember(scene, who, known.name, plan.answers)
        open_ceremony(scene, who, plan, pledge)
    else:
        on_turn = _is_their_turn(scene, who)
        require_manoeuvre(scene, who, "concentrate", on_turn=on_turn)
        _concentrate(scene, who, plan_of(scene, who, order))
        if on_turn:
            spend_turn(scene, who)


def _explain_recovery(scene: Scene, who: Character, order: Order) -> None:
    if not order.repeats(Order(order.spell, by_taps=True)):
        raise Unable(who, f"gives {order.spell} no subject or energy, since it works by itself during rest")
    pace = recover_energy(scene, who)
    gain = f"1 FP every {show_duration(pace)} of rest" if pace else "nothing below skill 15, or in low or no mana"
    with scene.told_to(Audience.CALLER):
        scene.note(who, f"need not cast {order.spell}, which works by itself: {gain}", "B248")


def _concentrate(scene: Scene, who: Character, plan: Plan) -> None:
    """The first second, or outside a fight all of them."""
    new_manoeuvre(scene, who)
    for earlier in who.every(Concentrating):
        scene.end(who, earlier)
    if exert(scene, who):
        # The answers are part of the plan, which is made afresh at the roll.
        order = replace(plan.order, subjects=tuple(each.id for each in plan.subjects))
        if held := who.find(HeldMissile):
            enlarge(scene, who, plan, held)
        elif plan.seconds > 1 and in_fight(scene, who):
            label = public_name(who, order.spell)
            scene.attach(who, Casting(label=label, order=order, seconds=plan.seconds, upset=upsets(who)))
        elif not cast(scene, who, plan).success and _may_try_again(scene, who, plan):
            scene.offer(who, f"{who.name}: try {order.spell} again", CastSpell.again(order), naming=plan.subjects)
    remember(scene, who, plan.known.name, plan.answers)
    manoeuvre_done(scene, who)


class SpellQuestion(Decision):
    """Only the caller sees it, and it lapses when the clock or the turn moves on."""

    name = "question about a spell"
    ties = ("order",)

    order: Order = Order()
    topic: str = "spell"
    on_turn: bool = False

    def stands(self, scene: Scene, who: Character) -> bool:
        timely = scene.now == self.started and self.on_turn == _is_their_turn(scene, who)
        return timely and who.is_present and (self.topic == "spell" or has_spell(who, self.order.spell))

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return False

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.CALLER

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, prompt(who, self.order, self.topic))

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [option for option, _ in choices(scene, who, self.order, self.topic)]

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        begin(
            scene, who, next(order for each, order in choices(scene, who, self.order, self.topic) if each.key == option)
        )


def _may_try_again(scene: Scene, who: Character, plan: Plan) -> bool:
    return who.can(Ability.ACT) and not (plan.terms.blind or in_fight(scene, who))


class CastSpell(Procedure):
    """A casting behind a button."""

    order: Order

    @classmethod
    def picked(cls, spell: str) -> "CastSpell":
        """For a spell that is picked from a list. All else is asked for."""
        return cls(Order(spell, by_taps=True))

    @classmethod
    def again(cls, order: Order) -> "CastSpell":
        return cls(replace(order, funds=replace(order.funds, overdraw=False)))

    def apply(self, scene: Scene, who: Character) -> None:
        begin(scene, who, self.order)
