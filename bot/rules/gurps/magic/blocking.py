"""Blocking spells, which are cast at once as a defence (B241)."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.together import Unable
from bot.rules.decisions import Option
from bot.rules.errors import Refusal
from bot.rules.gurps.combat.arts import Ward
from bot.rules.gurps.combat.defences import Reaction, why_not
from bot.rules.gurps.combat.defending import Defence
from bot.rules.gurps.combat.stance import Concentrating, UntilNextTurn
from bot.rules.gurps.combat.strike import Strike
from bot.rules.gurps.magic.book import known_spell
from bot.rules.gurps.magic.order import Order
from bot.rules.gurps.magic.plan import Plan, plan_of
from bot.rules.gurps.magic.rolling import cast
from bot.rules.gurps.rolls.success import effective, modifiers_for
from bot.rules.scene import Scene
from bot.rules.spells import Spell, SpellClass, read_classes
from bot.rules.tags import Ability
from bot.rules.turns import in_fight

_MOST_BUTTONS = 2


class SpellBlocked(UntilNextTurn):
    """This turn's Blocking spell has been cast."""

    name = "spell blocked"
    shown = False


def can_block(who: Character, spell: Spell) -> bool:
    classes = read_classes(spell.classes) or read_classes(known_spell(who, spell.name).answers.classes or "")
    return SpellClass.BLOCKING in (classes or ())


def _why_not(who: Character, strike: Strike | None) -> str:
    if who.find(SpellBlocked):
        return "has cast a Blocking spell in this turn already"
    if strike is None:
        return ""
    if "art" in strike.tried:
        return "has tried a spell against that attack already"
    # A spell can be cast against whatever could be dodged.
    reason = why_not(who, replace(strike, tried=()), Reaction("dodge")).replace("dodge", "see")
    return reason or who.why_not(Ability.ACT, "can't cast")


def require_blocking(scene: Scene, who: Character) -> None:
    defence = who.find(Defence)
    if defence and defence.ruling and not scene.caller.is_gm:
        raise Refusal("Only the GM can rule on that.")
    if reason := _why_not(who, defence.strikes[0] if defence else None):
        raise Unable(who, reason)


def _block(scene: Scene, who: Character, plan: Plan) -> bool:
    for focus in who.every(Concentrating):
        scene.end(who, focus)
    if in_fight(scene, who):
        scene.attach(who, SpellBlocked())
    return cast(scene, who, plan).success


def _ward(scene: Scene, who: Character, plan: Plan, option: Option) -> Ward:
    return Ward(option, partial(_block, scene, who, plan))


def cast_blocking(scene: Scene, who: Character, plan: Plan) -> None:
    """Against the attack that waits or, with none, against something that the GM has described."""
    if (defence := who.find(Defence)) is None:
        _block(scene, who, plan)
        return
    scene.end(who, defence)
    scene.exchange = defence.exchange
    defence.answer(scene, who, _ward(scene, who, plan, Option("", "")))


def blocking_wards(scene: Scene, who: Character, strike: Strike) -> Iterator[Ward]:
    """Those that can be cast and paid for now with no question asked, each at its least cost."""
    blocking = [(place, spell.name) for place, spell in enumerate(who.sheet.spells) if can_block(who, spell)]
    if not blocking or _why_not(who, strike):
        return
    menu = f"{who.name}: Blocking spells" if len(blocking) > _MOST_BUTTONS else ""
    for place, name in blocking:
        try:
            cost = known_spell(who, name).cost
            plan = plan_of(scene, who, Order(name, energy=int(cost.least) if cost else None), attacked=True)
        except Refusal:
            continue
        target = effective(plan.known.level, modifiers_for(who, plan.skill.context(), plan.modifiers))
        yield _ward(scene, who, plan, Option(f"spell-{place}", f"{name} {target} ({plan.cost} energy)", menu=menu))
