"""The dice of an attack, a shove, a struggle or a move (pp. 91-97)."""

from bot.rules.alien.carrying import is_encumbered
from bot.rules.alien.combat.arms import armed
from bot.rules.alien.combat.declaring import CREATURES
from bot.rules.alien.combat.deed import Attacked, Clash, Cue, Kind, Stage
from bot.rules.alien.combat.order import RANGE_DICE, SIGHT, WAY_DICE, Order, Way
from bot.rules.alien.combat.ranges import named_range, set_range
from bot.rules.alien.combat.stance import AIM_DICE, CLOSE, Aiming, Overwatch, Prone, enemies_at_hand, is_down
from bot.rules.alien.effort import begin_action, resist, roll_pool
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.pools import DicePool
from bot.rules.alien.skills import skill_pool, weapon_pool
from bot.rules.alien.stress import change_stress
from bot.rules.alien_arms import AlienWeapon, Band
from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.scene import Scene
from bot.rules.tags import RollContext
from bot.rules.turns import in_fight

_POINT_BLANK = 3
_WAY_DICE = SIGHT | WAY_DICE


def close_in(scene: Scene, clash: Clash) -> bool:
    """What an attack does to its target before any dice."""
    deed, who, target, _ = clash
    if target is None or deed.kind not in (Kind.ATTACK, Kind.SHOVE):
        return False
    scene.signal(target, Attacked())
    if target.state.dead:
        scene.note(target, "is dead already")
        deed.stage = Stage.DONE
        return False
    if deed.is_close and deed.cue is not Cue.RETREAT:
        set_range(scene, who, target, deed.band)
    if deed.is_close and (watching := target.find(Overwatch)):
        scene.end(target, watching)
    if not (who.state.npc or who.sheet.creature) and feels_stress(target):
        change_stress(scene, target, 1, "attacked by a crewmate", "p. 103")
    return False


def attack_pool(who: Character, target: Character | None, weapon: AlienWeapon, band: Band, order: Order) -> DicePool:
    ways, modifiers = order.ways, []
    if weapon.ranged and band is Band.ENGAGED and (Way.UNAWARE in ways or (target and is_down(target))):
        modifiers.append(Modifier(_POINT_BLANK, "point blank"))
    elif weapon.ranged:
        modifiers.append(Modifier(RANGE_DICE[band], named_range(band)))
    elif target and target.find(Prone) and not who.find(Prone):
        modifiers.append(Modifier(2, "prone target"))
    if weapon.ranged and who.find(Aiming):
        modifiers.append(Modifier(AIM_DICE, "aimed"))
    modifiers += [*(Modifier(_WAY_DICE.get(way, 0), way) for way in ways), *order.modifiers]
    return weapon_pool(who, weapon, modifiers, order.situations)


def is_stressful(who: Character, order: Order) -> bool:
    return Way.FULL_AUTO in order.ways and feels_stress(who) and not who.sheet.trait("machinegunner")


def _pool(scene: Scene, clash: Clash) -> DicePool | None:
    deed, who, target, _ = clash
    order = deed.order
    if deed.row:
        modifiers = [*order.modifiers, *who.modifiers(RollContext(frozenset()))]
        return DicePool(deed.row.name, deed.row.dice, 0, modifiers, CREATURES) if deed.row.dice else None
    if deed.kind is not Kind.MOVE:
        return attack_pool(who, target, deed.weapon, deed.band, order)
    retreats = bool(enemies_at_hand(scene, who))
    if not (retreats or (is_encumbered(who) and in_fight(scene, who))):
        return None
    pool = skill_pool(who, "Mobility", order.modifiers, situations=order.situations)
    pool.label, pool.page = ("Mobility to retreat", CLOSE) if retreats else ("Mobility under a load", "pp. 34-35")
    return pool


def _grip(holder: Character) -> DicePool:
    """A creature with no Close Combat holds on with the dice of the attack that grabbed."""
    has_none = holder.sheet.creature and "Close Combat" not in holder.sheet.skills
    return skill_pool(holder, "Close Combat", size=armed(holder).grip or None if has_none else None)


def roll(scene: Scene, clash: Clash) -> bool:
    deed, who, target, _ = clash
    if is_stressful(who, deed.order):
        change_stress(scene, who, 1, "full auto")
    if (pool := _pool(scene, clash)) is None:
        return False
    if not begin_action(scene, who, pool):
        deed.stage = Stage.DONE
        return False
    pool.opposed = deed.kind is Kind.BREAK_FREE
    deed.pool = roll_pool(scene, who, pool)
    if pool.opposed and target:
        pool.needed = resist(scene, target, _grip(target)) + 1
    return False
