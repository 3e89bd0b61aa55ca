"""The effects of a creature's signature attack (pp. 290-299)."""

from bot.rules.alien.combat.arms import Armed, drop_weapon
from bot.rules.alien.combat.declaring import CREATURES, SIGNATURE, declare
from bot.rules.alien.combat.deed import Clash, Cue
from bot.rules.alien.combat.order import Order
from bot.rules.alien.combat.ranges import range_between, set_range
from bot.rules.alien.combat.stance import Grappled, InCover, drop_all, knock_down
from bot.rules.alien.health import CriticallyHit, health, is_broken
from bot.rules.alien.injury_table import DEADLY, INJURIES
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.panic import roll_panic
from bot.rules.alien.stress import change_stress
from bot.rules.alien_arms import AttackEffect, Band, Outcome, SignatureAttack, Trigger
from bot.rules.character import Character
from bot.rules.fight import fighters
from bot.rules.scene import Scene


def _effects(row: SignatureAttack, *, hit: bool, damage: bool) -> list[AttackEffect]:
    triggered = {Trigger.ALWAYS: True, Trigger.HIT: hit, Trigger.DAMAGE: damage}
    return [effect for effect in row.effects if triggered[effect.trigger]]


def _number(effect: AttackEffect) -> int | None:
    return effect.number if effect.number in INJURIES or effect.number in DEADLY else None


def injury_of(row: SignatureAttack | None) -> int | None:
    """The one that replaces the roll, if the attack Breaks its victim."""
    return next((_number(each) for each in row.effects if each.outcome is Outcome.INJURY), None) if row else None


def apply_effects(scene: Scene, clash: Clash, row: SignatureAttack, victim: Character) -> None:
    deed, who, _, queue = clash
    effects = _effects(row, hit=bool(deed.hits), damage=deed.dealt > 0)
    # An attack gives one injury and one Panic Roll, which an injury brings by itself.
    injured = deed.dealt > 0 and not health(victim)
    panics = not any(each.outcome is Outcome.INJURY for each in effects)
    for effect in effects:
        match effect.outcome:
            case Outcome.NEXT_ROW:
                scene.ensure(who, Armed).next_face = effect.number
            case _ if victim.state.dead:
                pass
            case Outcome.STRESS:
                change_stress(scene, victim, effect.number, row.name, CREATURES)
            case Outcome.PANIC if panics and feels_stress(victim) and not is_broken(victim):
                panics = False
                roll_panic(scene, victim)
            case Outcome.INJURY if not injured:
                injured = True
                scene.signal(victim, CriticallyHit(_number(effect)))
            case Outcome.PRONE:
                knock_down(scene, victim)
            case Outcome.DROP:
                drop_weapon(scene, victim)
            case Outcome.GRAPPLE:
                scene.ensure(who, Armed).grip = row.dice
                set_range(scene, who, victim, Band.ENGAGED)
                scene.attach(victim, Grappled(holder=who.id))
            case Outcome.DRAG:
                _drag(scene, who, victim)
    if deed.cue is Cue.NONE and not victim.state.dead and any(each.outcome is Outcome.EXTRA_ATTACK for each in effects):
        queue.insert(1, declare(scene, who, Order(weapon=SIGNATURE, targets=(victim.id,)), Cue.EXTRA))


def _drag(scene: Scene, who: Character, victim: Character) -> None:
    scene.note(who, f"drags {victim.name} into the next zone", CREATURES, naming=[victim])
    drop_all(scene, victim, InCover)
    set_range(scene, who, victim, Band.ENGAGED)
    for other in fighters(scene, scene.world.fight) if scene.world.fight else ():
        for moved in (who, victim) if other not in (who, victim) else ():
            set_range(scene, moved, other, max(range_between(moved, other), Band.MEDIUM))
