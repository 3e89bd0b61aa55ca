"""An attack as it is declared: its weapon or signature attack, its range, and the line that tells of it."""

from bot.rules.alien.combat.arms import UNARMED, Armed, armed, at_hand, take_up, weapon_named, why_useless
from bot.rules.alien.combat.deed import Cue, Deed, Kind
from bot.rules.alien.combat.order import Order, Way
from bot.rules.alien.combat.ranges import known_range, named_range, set_range
from bot.rules.alien.combat.stance import CLOSE, RANGED
from bot.rules.alien.nature import feels_stress
from bot.rules.alien.panic import offer_panic
from bot.rules.alien_arms import AlienWeapon, Band, Creature, SignatureAttack
from bot.rules.character import Character
from bot.rules.common.targets import bring_into_view
from bot.rules.scene import Scene
from bot.rules.text import listed

CREATURES = "pp. 290-299"
SIGNATURE = "signature"


def why_no_signature(who: Character) -> str:
    if who.sheet.creature and not who.sheet.creature.attacks:
        return (
            "has no signature attacks. Add them with /character set, as in"
            " Attacks: 1-2 Hiss (stress 1), 3-6 Claw (8 dice, Damage 1)"
        )
    return ""


def uses_signature(who: Character, order: Order) -> bool:
    return who.sheet.creature is not None and weapon_named(who, order.weapon) is UNARMED


def band_of(who: Character, target: Character | None, weapon: AlienWeapon, order: Order) -> Band:
    """The range as it was stated, or as it is known. Failing both, the one at which the weapon is usually used."""
    usual = Band.MEDIUM if weapon.is_grenade else Band.SHORT if weapon.ranged else Band.ENGAGED
    return order.band or (known_range(who, target) if target else None) or min(usual, weapon.range)


def _pick_row(scene: Scene, who: Character, creature: Creature, name: str) -> tuple[SignatureAttack, str]:
    """The signature attack, and how it was come by."""
    forced, scene.ensure(who, Armed).next_face = creature.attack_on(armed(who).next_face), 0
    if named := next((row for row in creature.attacks if row.name == name), None):
        return named, "chosen"
    if forced:
        return forced, "follows from the last"
    # A table with gaps is rolled on a die of as many sides as it fills.
    faces = sorted((face, place) for place, row in enumerate(creature.attacks) for face in row.faces or (0,))
    face, place = faces[scene.roll(1, len(faces))[0] - 1]
    return creature.attacks[place], f"D6: {face}"


def declare(scene: Scene, who: Character, order: Order, cue: Cue = Cue.NONE) -> Deed:
    """Tell the table of an attack whose weapon and targets are settled."""
    targets = [scene.characters[number] for number in order.targets]
    target, state = targets[0] if targets else None, scene.ensure(who, Armed)
    bring_into_view(scene, who, *targets)
    deed = Deed(Kind.ATTACK, who.id, order, target.id if target else None, cue=cue, unblockable=cue is Cue.RETREAT)
    state.target, detail = deed.target, ""
    if who.sheet.creature and uses_signature(who, order):
        row, detail = _pick_row(scene, who, who.sheet.creature, order.weapon)
        deed.row, deed.band = row, order.band or Band.ENGAGED
        deed.weapon = AlienWeapon(row.name, 0, row.damage, deed.band, deed.band > Band.ENGAGED, row.piercing)
        deed.unblockable |= row.unblockable or not row.dice
        detail += f"; {row.notes}" if row.notes else ""
    else:
        deed.weapon = weapon_named(who, order.weapon)
        deed.band = band_of(who, target, deed.weapon, order)
        deed.band = deed.band if deed.weapon.ranged else min(deed.band, deed.weapon.range)
        take_up(scene, who, deed.weapon)
        detail = deed.weapon.notes
    for each in targets if order.band and deed.weapon.ranged else ():
        set_range(scene, who, each, deed.band)
    page = CREATURES if deed.row else RANGED if deed.weapon.ranged else CLOSE
    scene.note(who, _in_words(deed, listed(each.name for each in targets)), page, detail, naming=targets)
    if deed.row and target and target.id not in state.met and feels_stress(target):
        state.met = [*state.met, target.id]
        offer_panic(scene, target, reason=", if it is new to them")
    return deed


def _in_words(deed: Deed, names: str) -> str:
    verb = {Cue.OVERWATCH: "fires from overwatch at", Cue.RETREAT: "has a free attack on"}.get(deed.cue)
    verb = verb or ("fires a burst at" if Way.FULL_AUTO in deed.order.ways else "attacks")
    means = "unarmed" if deed.weapon is UNARMED else f"with {deed.weapon.name}"
    where = f", at {named_range(deed.band)}" if deed.weapon.ranged else ""
    return f"{verb} {names} {means}{where}" if names else f"attacks {means}{where}"


def close_order(scene: Scene, who: Character, target: Character) -> Order:
    """A close attack with whatever is in hand."""
    fitting = (each for each in at_hand(scene, who) if not each.ranged and not why_useless(who, each))
    return Order(weapon=SIGNATURE if who.sheet.creature else next(fitting).name, targets=(target.id,))
