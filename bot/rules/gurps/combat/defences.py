"""Which active defences are legal against a strike, and at what score (B374-B377)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.events import Modifier
from bot.rules.gurps.combat.arms import Flight, Mode, is_master, modes
from bot.rules.gurps.combat.fumbles import fumble
from bot.rules.gurps.combat.grappling import Grappled
from bot.rules.gurps.combat.readiness import SHIELD, Armed, armed, present_mode, spoil, trouble_with
from bot.rules.gurps.combat.stance import DefenceKind, Guard, OnTheMove, guard_now, guard_of
from bot.rules.gurps.combat.strike import Strike
from bot.rules.gurps.damage.blow import Blow
from bot.rules.gurps.damage.hit import roll_damage
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.rolls.skills import has_shield, rollable, trained
from bot.rules.gurps.rolls.success import Skill, effective, finish, modifiers_for, roll_skill
from bot.rules.gurps.wounds.incapacity import Prone, Stunned, fall_down
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.posture import Kneeling, Sitting
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet, per_sheet
from bot.rules.tags import Ability, Tag

_NIMBLE_ARTS = ("boxing", "judo", "karate")
_TAGS = {"dodge": Tag.DODGE, "parry": Tag.PARRY, "block": Tag.BLOCK}


class Reaction(Struct, frozen=True):
    """One way of defending."""

    kind: DefenceKind
    weapon: Mode | None = None
    retreat: bool = False
    """Against a ranged attack it is a dodge and drop."""
    acrobatic: bool = False
    feverish: bool = False
    given: tuple[Modifier, ...] = ()


def _sight(who: Character) -> int:
    """2 for 360° Vision, 1 for Peripheral Vision."""
    return 2 if who.sheet.trait("360 vision") else 1 if who.sheet.trait("peripheral vision") else 0


def parrying_modes(who: Character, *, in_hand: bool = True) -> list[Mode]:
    """The best mode of each weapon that can parry, and of the bare hands."""
    return _parrying_with(who.sheet, *(armed(who).in_hand if in_hand else ()))


@per_sheet
def _parrying_with(sheet: Sheet, *held: str) -> list[Mode]:
    able = [mode for mode in modes(sheet) if mode.parry is not None]
    best = {
        "" if mode.natural else mode.weapon: mode
        for mode in sorted(able, key=lambda mode: mode.parry or 0)
        if mode.natural or not held or mode.weapon in held
    }
    return list(reversed(best.values()))


def _shield_counts(who: Character, strike: Strike) -> bool:
    held = armed(who).in_hand
    both_hands = held and (len(held) > 1 or present_mode(who).two_handed)
    return strike.facing not in ("behind", "weapon side") and not both_hands and trouble_with(who, SHIELD) is None


def why_not(who: Character, strike: Strike, reaction: Reaction) -> str:
    """Why a defence is not allowed, as a phrase, if it is not."""
    return _why_none(who, strike) or _why_not_this(who, strike, reaction)


def _why_none(who: Character, strike: Strike) -> str:
    if reason := who.why_not(Ability.DEFEND, "can't defend") or who.why_not(Tag.DEFENSE, "can't defend"):
        return reason
    return "has no defence against a critical hit" if strike.critical else ""


def _why_not_this(who: Character, strike: Strike, reaction: Reaction) -> str:
    guard, kind = guard_now(who), reaction.kind
    if strike.facing == "behind" and (not _sight(who) or kind == "block"):
        return f"can't {kind} an attack from behind"
    if kind in strike.tried:
        return f"has tried to {kind} that attack already"
    if reason := who.why_not(_TAGS[kind], f"can't {kind}"):
        return reason
    if reaction.acrobatic and (kind != "dodge" or guard.tumbled or not trained(who.sheet, "Acrobatics")):
        return "can make an acrobatic dodge once a turn, and only with Acrobatics"
    if reaction.feverish and who.sheet.trait("machine"):
        return "is a machine, and can't use extra effort"
    if reaction.retreat and (reason := _why_no_retreat(who, guard, strike, kind)):
        return reason
    if kind == "block":
        return _why_no_block(who, guard, strike)
    return _why_no_parry(who, guard, strike, reaction.weapon) if kind == "parry" else ""


def _why_no_retreat(who: Character, guard: Guard, strike: Strike, kind: DefenceKind) -> str:
    if not strike.melee:
        able = kind == "dodge" and not who.find(Prone) and not who.find(Grappled)
        return "" if able else "can't retreat from a ranged attack, and can dodge and drop only if up and free"
    if guard.retreated_from not in (None, strike.attacker):
        return "has retreated from another foe in this turn"
    stuck = who.find(Kneeling) or who.find(Sitting) or who.find(Stunned) or who.find(OnTheMove) or who.find(Grappled)
    return f"can't retreat: {stuck.title}" if stuck else ""


def _why_no_block(who: Character, guard: Guard, strike: Strike) -> str:
    if not has_shield(who.sheet):
        return "has no shield to block with"
    if strike.flight is Flight.BULLET:
        return "can't block a bullet or beam"
    if not _shield_counts(who, strike):
        return "can't bring the shield to bear"
    return "has blocked once in this turn already" if guard.blocked_once else ""


def _why_no_parry(who: Character, guard: Guard, strike: Strike, mode: Mode | None) -> str:
    if mode is None:
        return "has nothing to parry with"
    if strike.flight in (Flight.ARROW, Flight.BULLET):
        return "can't parry a missile"
    if trouble := trouble_with(who, mode.weapon):
        return f"can't parry with {mode.weapon}, which is {trouble.trouble}"
    if mode.stats.parrying.unbalanced and mode.weapon in guard.attacked_with:
        return f"has attacked with {mode.weapon}, which is too unbalanced to parry in the same turn"
    if strike.flail and (mode.fencing or mode.kin == "knife"):
        return f"can't parry a flail with {mode.weapon}"
    if strike.facing == "shield side" and not (mode.two_handed or mode.natural):
        return "can't parry on the shield side with a one-handed weapon"
    return ""


def score(who: Character, strike: Strike, reaction: Reaction) -> tuple[Skill, list[Modifier]]:
    """What is rolled, and the modifiers that come of the situation."""
    guard, kind, mode = guard_now(who), reaction.kind, reaction.weapon
    skill = rollable(who.sheet)[kind] if mode is None else mode.parry_skill
    found = [*strike.penalties, *reaction.given]
    if strike.unseen:
        found.append(Modifier(-4, "unseen attacker"))
    if mode is not None:
        found += _parry_modifiers(who, guard, strike, mode)
    elif kind == "block" and strike.flail:
        found.append(Modifier(-2, "against a flail"))
    if strike.facing == "behind":
        found.append(Modifier(-2 * ((_sight(who) < 2) + (kind == "parry")), "from behind"))
    elif strike.facing != "front" and not _sight(who):
        found.append(Modifier(-2, "from the side"))
    if not strike.melee:
        dropping = kind == "dodge" and (reaction.retreat or guard.dropped_from == strike.attacker)
        # The drop is meant to help, so lying down takes nothing from it.
        lying = 3 if dropping and who.find(Prone) else 0
        found.append(Modifier(3 + lying if dropping else 0, "dodge and drop"))
    elif reaction.retreat or guard.retreated_from == strike.attacker:
        nimble = kind == "dodge" or (mode is not None and (mode.fencing or mode.kin in _NIMBLE_ARTS))
        found.append(Modifier(3 if nimble else 1, "retreat"))
    if who.sheet.shields and not _shield_counts(who, strike):
        found += (Modifier(-shield.db, f"{shield.name} is no help") for shield in who.sheet.shields)
    if reaction.feverish:
        found.append(Modifier(2, "feverish defense"))
    return skill, found


def _parry_modifiers(who: Character, guard: Guard, strike: Strike, mode: Mode) -> Iterator[Modifier]:
    # Each bare hand has its own count.
    if earlier := guard.parries.get("", 0) // 2 if mode.natural else guard.parries.get(mode.weapon, 0):
        step = 4 // (2 if mode.fencing else 1) // (2 if is_master(who.sheet, mode) else 1)
        yield Modifier(-step * earlier, "repeated parry")
    if strike.flail:
        yield Modifier(-4, "against a flail")
    if strike.flight is Flight.THROWN:
        yield Modifier(-2 if strike.light else -1, "thrown weapon")
    if mode.natural and strike.swung and not (trained(who.sheet, "Judo") or mode.kin == "karate"):
        yield Modifier(-3, "bare hands against a swing")
    if armed(who).in_hand[1:] == [mode.weapon] and not who.sheet.trait("ambidexterity"):
        yield Modifier(-2, "off hand")


def target_of(scene: Scene, who: Character, strike: Strike, reaction: Reaction) -> int:
    skill, given = score(who, strike, reaction)
    return effective(skill.level, modifiers_for(who, skill.context(scene.characters.get(strike.attacker)), given))


def legal_defences(who: Character, strike: Strike) -> list[Reaction]:
    """Those that cost nothing."""
    if _why_none(who, strike):
        return []
    every = [Reaction("dodge"), Reaction("block"), *(Reaction("parry", mode) for mode in parrying_modes(who))]
    return [each for each in every if not _why_not_this(who, strike, each)]


def plain_defences(scene: Scene, who: Character, strike: Strike) -> list[tuple[int, Reaction]]:
    """The legal ones with their scores, best first. A Dodge, never used up, wins a tie."""
    scored = [(target_of(scene, who, strike, each), each) for each in legal_defences(who, strike)]
    return sorted(scored, key=lambda pair: -pair[0])


def variants(who: Character, strike: Strike, plain: Reaction) -> Iterator[Reaction]:
    """The legal ways of improving a plain defence."""
    guard = guard_now(who)
    has_the_bonus = (guard.retreated_from if strike.melee else guard.dropped_from) == strike.attacker
    for retreat in (False,) if has_the_bonus else (False, True):
        for feverish, acrobatic in ((False, False), (True, False), (False, True)):
            variant = replace(plain, retreat=retreat, feverish=feverish, acrobatic=acrobatic)
            if variant != plain and not why_not(who, strike, variant):
                yield variant


def react(scene: Scene, who: Character, strike: Strike, reaction: Reaction) -> Strike | None:
    """Roll a defence, and return what is left of the strike."""
    guard, attacker = guard_of(scene, who), scene.characters.get(strike.attacker)
    skill, given = score(who, strike, reaction)
    failed = replace(strike, tried=(*strike.tried, reaction.kind))
    if strike.unseen and reaction.kind != "dodge" and not _hears(scene, who):
        return failed
    if reaction.feverish:
        tire(scene, who, 1, "feverish defense", "B357", exertion=True)
    if reaction.acrobatic and (acrobatics := trained(who.sheet, "Acrobatics")):
        guard.tumbled = True
        given.append(Modifier(2 if roll_skill(scene, who, acrobatics, page="B375").success else -2, "acrobatics"))
    rolled = roll_skill(scene, who, skill, *given, page="B374", opponent=attacker)
    _use_up(scene, who, guard, strike, reaction)
    finish(scene, who, skill)
    if not rolled.success:
        if rolled.critical_failure:
            _botch(scene, who, reaction)
        return failed
    weapon = strike.blow.cause if strike.blow else ""
    if attacker is not None and reaction.kind != "dodge" and (coat := armed(attacker).coats.get(weapon)):
        scene.ensure(attacker, Armed).coats |= {weapon: replace(coat, turned=coat.turned + 1)}
    if attacker is not None and strike.melee:
        _punish(scene, who, attacker, strike, reaction, critical=rolled.critical_success)
    stopped = strike.hits if rolled.critical_success else 1 + rolled.margin if reaction.kind == "dodge" else 1
    return left_of(scene, who, strike, stopped)


def left_of(scene: Scene, who: Character, strike: Strike, stopped: int) -> Strike | None:
    """What remains of a strike once a defence has stopped so many of its hits."""
    if stopped >= strike.hits:
        return None
    scene.note(who, f"avoids {stopped} of the {strike.hits} hits", "B375")
    return replace(strike, hits=strike.hits - stopped, tried=("dodge", "parry", "block"))


def _hears(scene: Scene, who: Character) -> bool:
    hearing = rollable(who.sheet)["hearing"]
    return roll_skill(scene, who, hearing, Modifier(-2, "unseen attacker"), page="B394").success


def _use_up(scene: Scene, who: Character, guard: Guard, strike: Strike, reaction: Reaction) -> None:
    guard.blocked_once |= reaction.kind == "block"
    if mode := reaction.weapon:
        key = "" if mode.natural else mode.weapon
        guard.parries = guard.parries | {key: guard.parries.get(key, 0) + 1}
    if reaction.retreat and strike.melee:
        guard.retreated_from = strike.attacker
    elif reaction.retreat:
        guard.dropped_from = strike.attacker
        fall_down(scene, who)


def _botch(scene: Scene, who: Character, reaction: Reaction) -> None:
    if reaction.feverish:
        injure(scene, who, 1, "overstrain", "B357", treatable=True)
    if reaction.weapon is not None:
        fumble(scene, who, reaction.weapon, parrying=True)
    elif reaction.kind == "block":
        spoil(scene, who, SHIELD, "unready")
    else:
        fall_down(scene, who)


def _punish(
    scene: Scene, who: Character, attacker: Character, strike: Strike, reaction: Reaction, *, critical: bool
) -> None:
    """What a good defence does to a melee attacker (B376, B382)."""
    if critical and (used := next((each for each in modes(attacker.sheet) if each.name == strike.weapon), None)):
        fumble(scene, attacker, used)
    mode = reaction.weapon
    if strike.limb and mode is not None and not mode.natural and mode.damage is not None and not attacker.state.dead:
        art = Modifier(-4 if strike.martial else 0, "against Judo or Karate")
        skill = replace(mode.skill, name=f"{mode.weapon} on the {strike.limb}")
        if roll_skill(scene, who, skill, art, page="B376").success:
            amount = roll_damage(scene, who, mode.damage.dice, mode.damage.type)
            Blow(mode.damage, strike.limb, cause=mode.weapon, attacker=who.id).inflict(scene, attacker, amount)
