"""The roll for a spell, what it costs, and what comes of it (B235-B236)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.targets import bring_into_view
from bot.rules.events import Audience, Modifier, Outcome, Secrecy, SuccessRolled, net_value
from bot.rules.gametime import show_duration
from bot.rules.gurps.combat.readiness import Armed
from bot.rules.gurps.magic import healing
from bot.rules.gurps.magic.book import public_name
from bot.rules.gurps.magic.energy import pay_to_cast
from bot.rules.gurps.magic.fumbles import fumble
from bot.rules.gurps.magic.lasting import SpellOn, switch_on
from bot.rules.gurps.magic.missile import HeldMissile, damage_of
from bot.rules.gurps.magic.plan import Plan
from bot.rules.gurps.magic.resisting import ResistSpell, highest_skill_against, land
from bot.rules.gurps.magic.upkeep import Maintain, TendSpell, on_whom
from bot.rules.gurps.rolls.success import effective, finish, modifiers_for, roll_against
from bot.rules.gurps.wounds.incapacity import force
from bot.rules.scene import Scene
from bot.rules.spells import Resistance, read_resistance
from bot.rules.turns import in_fight
from bot.rules.units import amount

_CEREMONY_FAILS, _CEREMONY_FUMBLES = 16, 17


def terms_of(who: Character, plan: Plan) -> str:
    """The casting's figures, which show how it was read."""
    order, terms, known = plan.order, plan.terms, plan.known
    energy = f"{terms.cost:,} energy"
    energy += " as before" if known.cost is None and order.energy is None else ""
    energy += f" for SM +{terms.scale - 1}" if terms.scale > 1 and not terms.area else ""
    energy += f", less {min(terms.cost, terms.discount)} for skill" if terms.cost and terms.discount else ""
    parts = (
        known.name if who.state.npc else "",
        f"radius {amount(terms.scale)} yd" if terms.area else "",
        f"at {amount(order.yards)} yd" if order.yards else "",
        "willing" if order.willing else "",
        f"takes {show_duration(plan.seconds)}" if plan.seconds else "takes no time",
        energy,
    )
    return "; ".join(filter(None, parts))


def _capped(plan: Plan, modifiers: Sequence[Modifier]) -> list[Modifier]:
    """An Area spell has one roll for many subjects, so its cap is applied to each margin instead."""
    subject = plan.subject
    if subject is None or plan.terms.area or not plan.resistance.attributes:
        return []
    excess = plan.known.level + net_value(modifiers) - highest_skill_against(subject, plan.resistance, area=False)
    return [Modifier(-excess, "Rule of 16", Secrecy.WHOLE if subject.state.npc else Secrecy.NONE)] if excess > 0 else []


def _outcome(scene: Scene, who: Character, plan: Plan, rolled: SuccessRolled) -> Outcome:
    outcome, total = rolled.outcome, sum(rolled.faces)
    if plan.order.ceremonial and total >= _CEREMONY_FAILS:
        outcome = Outcome.CRITICAL_FAILURE if total >= _CEREMONY_FUMBLES else min(outcome, Outcome.FAILURE)
    if outcome is Outcome.FAILURE and scene.options.mana == "very high":
        outcome = Outcome.CRITICAL_FAILURE
    if (
        outcome is Outcome.CRITICAL_FAILURE
        and healing.heals(plan.known)
        and healing.is_safe(who, plan.known, plan.subject)
    ):
        with scene.secretly(who.state.npc):
            scene.note(who, "is physician enough to do no harm", healing.PAGE)
        return Outcome.FAILURE
    return outcome


def roll_spell(scene: Scene, who: Character, plan: Plan, *extra: Modifier) -> SuccessRolled:
    blind, named = plan.terms.blind, public_name(who, plan.known.name)
    if not who.state.unrevealed:
        bring_into_view(scene, *plan.subjects)
    if not in_fight(scene, who):
        # Whoever goes on to another spell has let go of any that ran out.
        for offer in who.every(Maintain):
            scene.end(who, offer)
    modifiers = [*plan.modifiers, *modifiers_for(who, plan.skill.context(plan.subject), extra)]
    modifiers += _capped(plan, modifiers)
    detail = terms_of(who, plan)
    if blind or any(each.secrecy is Secrecy.WHOLE for each in modifiers):
        detail += f"; skill {effective(plan.known.level, modifiers)}"
    summary = scene.note(who, "", "B236", detail, naming=plan.subjects)
    with scene.blindly(blind):
        rolled = roll_against(scene, who, named, plan.known.level, modifiers, "B236")
        rolled.outcome = _outcome(scene, who, plan, rolled)
    rolled.margin = rolled.margin if rolled.success else min(-1, rolled.margin)
    whom = "" if plan.known.missile else on_whom(who, plan.subjects)
    summary.text = f"{'casts' if rolled.success or blind else 'fails to cast'} {named}{whom}"
    finish(scene, who, plan.skill)
    return rolled


def cast(scene: Scene, who: Character, plan: Plan) -> SuccessRolled:
    """Roll, pay and take effect. A blind roll is paid for in full, since any other cost would give it away."""
    rolled, funds = roll_spell(scene, who, plan), plan.order.funds
    cheaper = {} if plan.terms.blind else {Outcome.CRITICAL_SUCCESS: 0, Outcome.FAILURE: min(1, plan.cost)}
    cost = cheaper.get(rolled.outcome, plan.cost)
    # Where less is owed, HP are the last to be used.
    funds = replace(funds, hp=max(0, funds.hp - plan.cost + cost)) if funds.hp else funds
    pay_to_cast(scene, who, cost, plan.known.name, funds)
    take_effect(scene, who, plan, rolled)
    return rolled


def take_effect(scene: Scene, who: Character, plan: Plan, rolled: SuccessRolled) -> None:
    known, terms, patient = plan.known, plan.terms, plan.subject
    if healing.heals(known) and patient is not None:
        healing.count_try(scene, who, known, patient)
    # The caster of a blind spell takes it to be on, and pays for that, whatever the roll was.
    begins = terms.blind or (terms.area and rolled.success)
    spell = switch_on(scene, who, terms, [each.id for each in plan.subjects]) if begins else None
    if spell is not None:
        TendSpell.offer(scene, who, spell)
    with scene.told_to(Audience.BLIND if terms.blind else scene.audience):
        if rolled.critical_failure and healing.heals(known):
            healing.botch(scene, who, known, patient)
        elif rolled.critical_failure:
            fumble(scene, who)
        elif rolled.success and known.built_in:
            healing.mend(scene, who, known, patient, plan.energy)
        elif rolled.success and known.missile:
            _conjure(scene, who, plan, rolled)
        elif rolled.success and not plan.subjects:
            land(scene, who, terms, None, spell)
            _leave_resistance_to_gm(scene, who, plan, rolled)
        elif rolled.success:
            for subject in plan.subjects:
                _reach(scene, who, plan, rolled, subject, spell)


def _reach(
    scene: Scene, who: Character, plan: Plan, rolled: SuccessRolled, subject: Character, spell: SpellOn | None
) -> None:
    terms, resistance = plan.terms, plan.resistance
    if subject is who or rolled.critical_success or not resistance.attributes:
        land(scene, who, terms, subject, spell)
        return
    target = min(rolled.target, highest_skill_against(subject, resistance, area=terms.area))
    margin, source = max(0, target - sum(rolled.faces)), spell.ref if spell else None
    force(scene, subject, ResistSpell(caster=who.id, terms=terms, resistance=resistance, margin=margin, spell=source))


def _leave_resistance_to_gm(scene: Scene, who: Character, plan: Plan, rolled: SuccessRolled) -> None:
    resisted = plan.known.answers.resisted or plan.known.written.resisted
    if read_resistance(resisted) != Resistance() and not (plan.order.willing or rolled.critical_success):
        with scene.secretly(who.state.npc):
            scene.note(who, "named no subject, so the GM rules on any resistance", "B242", resisted)


def _aim_at(scene: Scene, who: Character, plan: Plan) -> None:
    """A target that is named with a missile is the one that /attack will take."""
    if plan.subject is not None or plan.order.yards:
        armed = scene.ensure(who, Armed)
        armed.target, armed.yards = plan.subject.id if plan.subject else armed.target, plan.order.yards or None
        if plan.subject is not None:
            with scene.secretly(who.state.npc):
                scene.note(who, f"means it for {plan.subject.name}", naming=plan.subjects)


def _conjure(scene: Scene, who: Character, plan: Plan, rolled: SuccessRolled) -> None:
    held = HeldMissile(
        label="a missile" if who.state.npc else plan.known.name,
        spell=plan.known.name,
        damage=damage_of(who.sheet, plan.known),
        energy=plan.energy,
        seconds=plan.seconds,
        discount=None if rolled.critical_success else plan.terms.discount,
    )
    scene.attach(who, held)
    _aim_at(scene, who, plan)


def enlarge(scene: Scene, who: Character, plan: Plan, held: HeldMissile) -> None:
    """It takes no roll."""
    held.energy, held.seconds, held.fresh = held.energy + plan.energy, held.seconds + plan.seconds, True
    scene.note(who, f"enlarges {held.label}", held.page, held.describe(who))
    pay_to_cast(scene, who, plan.cost, held.spell, plan.order.funds)
    _aim_at(scene, who, plan)
