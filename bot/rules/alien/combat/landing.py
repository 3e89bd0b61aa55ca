"""The result of an attack, a shove or a struggle, once every choice has been made (pp. 91-97)."""

from bot.rules.alien.combat.arms import drop_weapon, expend, weapon_named
from bot.rules.alien.combat.deed import Clash, Hit
from bot.rules.alien.combat.order import Stunt, Way
from bot.rules.alien.combat.ranges import disengage, named_range, range_between, set_range, shifted
from bot.rules.alien.combat.signature import apply_effects, injury_of
from bot.rules.alien.combat.stance import CLOSE, RANGED, Grappled, InCover, drop_all, is_down, knock_down
from bot.rules.alien.combat.stunts import damage_of
from bot.rules.alien.combat.wounds import burst, cover_against, wound
from bot.rules.alien.nature import LosesSlowAction, feels_stress
from bot.rules.alien.panic import roll_panic
from bot.rules.alien_arms import Band
from bot.rules.character import Character
from bot.rules.fight import swap_places
from bot.rules.scene import Scene
from bot.rules.turns import in_fight


def land_attack(scene: Scene, clash: Clash) -> None:
    deed, who, target, _ = clash
    is_lost = deed.pool is not None and deed.pool.cancelled
    if target is None:
        scene.note(who, "hits" if deed.sixes else "misses")
    elif deed.weapon.is_grenade and not is_lost:
        burst(scene, clash, target)
    elif deed.hits:
        for hit in deed.hits:
            _strike(scene, clash, hit)
    elif deed.pool and not is_lost:
        _miss(scene, clash, target)
    if deed.row and target:
        apply_effects(scene, clash, deed.row, scene.characters[deed.hits[0].target] if deed.hits else target)
    _strike_back(scene, clash)
    if not (deed.row or (is_lost and deed.weapon.is_thrown)):
        expend(scene, who, deed.weapon)


def _miss(scene: Scene, clash: Clash, target: Character) -> None:
    blocked = clash.deed.pool is not None and clash.deed.pool.succeeded
    scene.note(clash.actor, f"is blocked by {target.name}" if blocked else f"misses {target.name}", naming=[target])


def _strike(scene: Scene, clash: Clash, hit: Hit) -> None:
    deed, who, _, _ = clash
    target, damage = scene.characters[hit.target], damage_of(deed, hit)
    if Way.SUBDUE not in deed.order.ways:
        scene.note(who, f"hits {target.name}", detail=f"{damage} damage", naming=[target])
        cover = 0 if deed.is_close else cover_against(deed, target)
        deed.dealt += wound(scene, who, target, deed.weapon, damage, cover=cover, injury=injury_of(deed.row))
    for stunt in hit.stunts:
        if not target.state.dead:
            _perform(scene, who, target, stunt)


def _perform(scene: Scene, who: Character, target: Character, stunt: Stunt) -> None:
    match stunt:
        case Stunt.SWAP if scene.world.fight and in_fight(scene, who) and in_fight(scene, target):
            swap_places(scene, scene.world.fight, who, target)
            scene.note(who, f"swaps cards with {target.name}, from the next Round", naming=[target])
        case Stunt.DROP:
            drop_weapon(scene, target)
        case Stunt.PRONE:
            knock_down(scene, target)
        case Stunt.PUSH_BACK:
            _drive_back(scene, who, target, shifted(range_between(who, target), 1))
        case Stunt.GRAPPLE if not is_down(who):
            scene.attach(target, Grappled(holder=who.id))
            knock_down(scene, target)
            drop_weapon(scene, target)
            knock_down(scene, who)
        case Stunt.PIN if not is_down(target):
            scene.note(target, "is pinned down", RANGED)
            if feels_stress(target):
                roll_panic(scene, target)
            else:
                scene.signal(target, LosesSlowAction())


def _drive_back(scene: Scene, who: Character, target: Character, band: Band) -> None:
    disengage(scene, target)
    drop_all(scene, target, InCover)
    set_range(scene, who, target, band)
    scene.note(who, f"drives {target.name} back to {named_range(band)}", naming=[target])


def _strike_back(scene: Scene, clash: Clash) -> None:
    """A block's sixes take effect at the same moment as the attack, so a blocker who is Broken still has them."""
    deed, who, blocker, _ = clash
    if deed.block is None or blocker is None:
        return
    if deed.block.disarms:
        drop_weapon(scene, who, weapon_named(who, deed.weapon.name))
    if deed.block.counters and (means := deed.block.means):
        scene.note(blocker, f"counterattacks {who.name}", CLOSE, f"{means.damage} damage", naming=[who])
        wound(scene, blocker, who, means, means.damage)


def land_shove(scene: Scene, clash: Clash) -> None:
    if target := clash.target:
        if not clash.deed.sixes:
            _miss(scene, clash, target)
        _strike_back(scene, clash)
        if clash.deed.sixes:
            _drive_back(scene, clash.actor, target, Band.SHORT)


def land_struggle(scene: Scene, clash: Clash) -> None:
    deed, who, _, _ = clash
    if deed.pool and deed.pool.succeeded:
        drop_all(scene, who, Grappled)
    scene.note(who, "is still held" if who.find(Grappled) else "breaks free", CLOSE)
