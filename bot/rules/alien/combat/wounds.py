"""What a weapon does once it has hit: armour, damage, fire, stun and blast (pp. 98-99, 118-127)."""

from bot.rules.alien.actions import Stunned
from bot.rules.alien.combat.arms import PAGE
from bot.rules.alien.combat.deed import Clash, Deed
from bot.rules.alien.combat.ranges import known_range, known_ranges
from bot.rules.alien.combat.stance import cover_of, is_down
from bot.rules.alien.hazards.fire import ignite
from bot.rules.alien.hazards.impacts import blast, blast_dice
from bot.rules.alien.health import ArmourUse, Harm, hurt, is_broken, through_armour
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stress import change_stress
from bot.rules.alien.trial import Trial, stamina_roll
from bot.rules.alien_arms import AlienWeapon, Band
from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.condition import Phase
from bot.rules.events import Modifier
from bot.rules.scene import Scene


def cover_against(deed: Deed, who: Character) -> int:
    """Cover that the order states is that of its own targets. Anyone else has what they have taken."""
    stated = deed.order.cover if who.id in deed.order.targets else None
    return cover_of(who) if stated is None else stated


def wound(
    scene: Scene,
    who: Character,
    target: Character,
    weapon: AlienWeapon,
    damage: int,
    *,
    cover: int = 0,
    injury: int | None = None,
) -> int:
    """Returns how much got through. `injury` takes the place of the roll for one."""
    if target.state.dead:
        return 0
    use: ArmourUse = "whole" if weapon.piercing == weapon.armour_doubled else "halved" if weapon.piercing else "doubled"
    fire, was_up, is_enemy = bool(weapon.fire), not is_broken(target), are_foes(who, target)
    left = through_armour(scene, target, damage, use, cover=cover, fire=fire)
    by_killer = is_enemy and who.sheet.trait("killer") is not None
    told = hurt(scene, target, left, Harm.ATTACK, weapon.name, "p. 98", injury, fire=fire, by_killer=by_killer)
    if not told:
        scene.note(target, "takes no damage", "p. 98")
        return 0
    if fire and not target.state.dead:
        ignite(scene, target, weapon.fire)
    stun(scene, target, weapon)
    if was_up and is_broken(target) and is_enemy and who.sheet.trait("merciless"):
        change_stress(scene, who, -1, "Merciless")
    return told


def stun(scene: Scene, who: Character, weapon: AlienWeapon) -> None:
    if weapon.stun is not None and not (is_down(who) or who.sheet.creature):
        scene.attach(who, Jolt(by=weapon.stun))


class Jolt(Trial):
    name = "Stamina against a stun"
    page = PAGE
    phase = Phase.CONSEQUENCE
    shown = False

    by: int = 0

    def spares(self, scene: Scene, who: Character) -> str:
        return ""

    def perilous(self, scene: Scene, who: Character) -> bool:
        return False

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        return stamina_roll(scene, who, "the stun", PAGE, Modifier(self.by, "stun"))

    def succeed(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        scene.end(who, self)
        scene.attach(who, Stunned())


def _in_the_blast(scene: Scene, clash: Clash, target: Character) -> dict[Character, Band]:
    """How far each is from a grenade that lands at its target, as far as that is known."""
    deed, who, _, _ = clash
    named = (scene.characters[number] for number in deed.order.targets if number in scene.characters)
    bands = {each: known_range(target, each) or Band.SHORT for each in named} | {target: Band.ENGAGED}
    return bands | {
        each: band for each, band in (known_ranges(scene, target) | {who: deed.band}).items() if each not in bands
    }


def burst(scene: Scene, clash: Clash, target: Character) -> None:
    deed, who, _, _ = clash
    weapon, bands = deed.weapon, _in_the_blast(scene, clash, target)
    if deed.sixes:
        scene.note(who, f"lands {weapon.name} on {target.name}", PAGE, naming=[target])
    else:
        scene.note(who, f"misses, and {weapon.name} lands in a zone next to {target.name}", PAGE, naming=[target])
        bands = {each: Band.MEDIUM for each, band in bands.items() if band <= Band.SHORT}
    for each, band in bands.items():
        if each.is_present and blast_dice(weapon.blast, band):
            blast(scene, each, weapon.blast, band, cover_against(deed, each))
        if band <= Band.SHORT:
            stun(scene, each, weapon)
    if weapon.blast:
        scene.note(None, "For anyone else near it, the GM has /hazard explosion")
