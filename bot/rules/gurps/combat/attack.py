"""An attack manoeuvre, from the order to the strikes that it sends (B365, B369-B373)."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.targets import bring_into_view, foes_of
from bot.rules.common.visibility import is_known, known_characters
from bot.rules.dice import Dice
from bot.rules.errors import Refusal
from bot.rules.events import Heading, Modifier, Outcome, SuccessRolled
from bot.rules.fight import spend_turn
from bot.rules.gurps.aiming import RANDOM
from bot.rules.gurps.body import count_of, part_of
from bot.rules.gurps.combat.arms import Flight, Mode, find_modes, mode_of, modes
from bot.rules.gurps.combat.defending import Fate, meet
from bot.rules.gurps.combat.feint import feint
from bot.rules.gurps.combat.fumbles import fumble, limb_of
from bot.rules.gurps.combat.grappling import Grappled, Grip, break_free, grappling_skill, held_by, pin, take_down
from bot.rules.gurps.combat.loose_damage import MightyBlows, offer_blow, strengthened
from bot.rules.gurps.combat.manoeuvres import rearm
from bot.rules.gurps.combat.order import Order, Style, forbid, read_order
from bot.rules.gurps.combat.readiness import (
    Armed,
    armed,
    best_mode,
    present_mode,
    reload,
    shots_left,
    spend_shots,
    spoil,
    take_up,
    trouble_with,
    unready_after_attack,
    why_unusable,
)
from bot.rules.gurps.combat.stance import (
    Aiming,
    AllOutAttack,
    Feinting,
    OffBalance,
    OnTheMove,
    Waiting,
    forget,
    guard_of,
    manoeuvre_done,
    new_manoeuvre,
)
from bot.rules.gurps.combat.strike import Strike, get_through
from bot.rules.gurps.combat.to_hit import Swing, check, modifiers_of, needs_off_hand, reach_of, shots_of, spread_of
from bot.rules.gurps.combat.together import act_together
from bot.rules.gurps.damage.blow import Blow, with_dice
from bot.rules.gurps.damage.wounding import STABBING, Dr
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.rolls.success import Unable, each_able, exert, finish, require_able, require_attempt, roll_skill
from bot.rules.gurps.wounds.injury import injure
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.sheet import Attack
from bot.rules.tags import Ability
from bot.rules.text import fold, listed
from bot.rules.turns import in_fight
from bot.rules.units import amount
from bot.rules.weapon_damage import Damage

_NEAR_MISS_HITS_TORSO = ("eye", "skull", "face", "neck", "groin", "vitals")
_STOPPED = {"dodge": "dodged", "parry": "parried", "block": "blocked"}
_CONTESTS = {"break free": break_free, "takedown": take_down, "pin": pin}


def _fits(mode: Mode, manner: str) -> bool:
    if manner in ("swung", "thrust"):
        return not mode.ranged and mode.swung == (manner == "swung")
    return (
        mode.flight is Flight.THROWN if manner == "thrown" else mode.damage is not None and mode.damage.type == manner
    )


def choose_mode(who: Character, order: Order, name: str | None) -> Mode:
    """The mode that an order means: of those that it leaves open, the most promising."""
    if order.hold == "grapple":
        skill = grappling_skill(who, "dx")
        return mode_of(
            who.sheet, Attack("Grapple", order.level or skill.level, skill=f"{skill.name} unarmed")
        ) or best_mode(who)
    if name is not None:
        among = find_modes(who, name, order.level)
    else:
        usual = present_mode(who)
        usual = best_mode(who) if who.state.npc and why_unusable(who, usual) else usual
        undecided = order.manner or order.location != "torso" or order.yards or "chinks" in order.options
        among = [each for each in modes(who.sheet) if each.weapon == usual.weapon] if undecided else [usual]
        among = [replace(each, skill=replace(each.skill, level=order.level or each.skill.level)) for each in among]
    if order.manner and not (among := [mode for mode in among if _fits(mode, order.manner)]):
        raise Unable(who, f"has no {order.manner} attack with that weapon")
    far = (order.yards or 0) > 2 and order.style != "move"
    precise = part_of(order.location) in ("eye", "vitals") or "chinks" in order.options
    for wanted in (
        lambda mode: mode.ranged == far,
        lambda mode: not precise or (mode.damage and mode.damage.type in STABBING),
    ):
        among = list(filter(wanted, among)) or among
    return best_mode(who, among)


def _swings(scene: Scene, who: Character, order: Order) -> list[Swing]:
    options = order.options
    rapid, dual = "rapid" in options or "flurry" in options, "dual" in options or len(order.weapons) > 1
    if len(order.weapons) > 2:
        raise Refusal("One attack uses one weapon, or two as a Dual-Weapon Attack.")
    if rapid and (dual or order.style == "move"):
        forbid(order, who, "can't combine a Rapid Strike with two weapons or with Move and Attack")
    if {"flurry", "mighty"}.intersection(options) and (order.style != "attack" or {"flurry", "mighty"} <= {*options}):
        forbid(order, who, "can use one of Flurry of Blows and Mighty Blows, and only with a plain Attack")
    if {"flurry", "mighty"}.intersection(options) and who.sheet.trait("machine"):
        forbid(order, who, "is a machine, and can't use extra effort")
    first, *second = (choose_mode(who, order, name) for name in order.weapons or (None,))
    weak = "off hand" in options or (needs_off_hand(who) and limb_of(first) in ("", "right arm"))
    swings = [Swing(first, None, weak, rapid, dual)]
    swings += [Swing(second[0] if second else first, None, dual or weak, rapid, dual)] if rapid or dual else []
    swings += [Swing(first, None, weak)] if order.style == "double" else []
    targets = [scene.characters[number] for number in order.targets if number in scene.characters]
    if len(targets) > (1 if order.style == "double" else len(swings)):
        raise Refusal(f"That names {listed(each.name for each in targets[:8])}. Which one is the target?")
    return [
        replace(swing, target=targets[min(place, len(targets) - 1)] if targets else None)
        for place, swing in enumerate(swings)
    ]


def _continues(scene: Scene, who: Character, order: Order, swings: Sequence[Swing]) -> Order:
    """An Extra Attack is part of the manoeuvre that the first attack chose (B53)."""
    guard = guard_of(scene, who)
    if order.style not in ("attack", guard.style) or order.style in ("double", "feint"):
        forbid(order, who, "has chosen this turn's manoeuvre already")
    if any(swing.mode.weapon in guard.attacked_with and not swing.mode.natural for swing in swings):
        forbid(order, who, "must make an Extra Attack with another weapon or limb")
    if guard.doubled and len(swings) > 1:
        forbid(order, who, "can double only one attack in a turn")
    return replace(
        order, style=cast("Style", guard.style if guard.style in ("determined", "strong", "move") else "attack")
    )


def attack(scene: Scene, who: Character, order: Order, *, on_turn: bool) -> None:
    """Carry out an order whose targets are settled. With none, it is only the roll to hit."""
    if not scene.hidden:
        new_manoeuvre(scene, who)
    if order.hold in _CONTESTS:
        _wrestle(scene, who, order, on_turn=on_turn)
        return
    swings = _swings(scene, who, order)
    extra = on_turn and guard_of(scene, who).attacks_left > 0
    order = _continues(scene, who, order, swings) if extra else order
    if "suppression" in order.options:
        raise Refusal("Suppression fire is the GM's to rule on (B409). Attack whoever it catches, with its modifiers.")
    for swing in swings:
        if not (scene.hidden or in_fight(scene, who)) and shots_left(who, swing.mode) == 0:
            with suppress(Unable):
                reload(scene, who, swing.mode)
        if swing.target is not None and (swing.target is who or swing.target.state.dead):
            raise Unable(
                who,
                "can't attack themself" if swing.target is who else f"can't attack {swing.target.name}, who is dead",
            )
        check(scene, who, order, swing)
        require_attempt(scene, who, swing.mode.skill, modifiers_of(who, order, swing))
    waited = who.find(Waiting)
    allowed = on_turn or scene.caller.is_gm or waited is not None
    if not scene.hidden:
        _commit(scene, who, order, swings, on_turn=on_turn, extra=extra)
    if order.style == "feint" and swings[0].target is not None:
        feint(scene, who, swings[0].mode, swings[0].target, order.modifiers)
    for swing in swings:
        able = scene.hidden or (
            who.can(Ability.ACT) and not who.find(OffBalance) and not trouble_with(who, swing.mode.weapon)
        )
        if (able or "anyway" in order.options) and not (swing.target and swing.target.state.dead):
            _swing(scene, who, order, swing, allowed=allowed)
    if not scene.hidden:
        _wind_down(scene, who, order, swings, on_turn=on_turn)


def _commit(scene: Scene, who: Character, order: Order, swings: Sequence[Swing], *, on_turn: bool, extra: bool) -> None:
    scene.exchange = scene.exchange or scene.serial
    bring_into_view(scene, who, *filter(None, (swing.target for swing in swings)))
    if waited := who.find(Waiting):
        forget(scene, who, waited)
    state, guard = scene.ensure(who, Armed), guard_of(scene, who)
    if not order.hold:
        take_up(scene, who, *(swing.mode for swing in swings if swing is swings[0] or swing.dual))
    if swings[0].target is not None:
        state.target, state.yards = swings[0].target.id, order.yards if swings[0].mode.ranged else None
    state.overtaxed |= in_fight(scene, who) and swings[0].mode.too_heavy > 0
    guard.attacked_with = [*guard.attacked_with, *(swing.mode.weapon for swing in swings)]
    guard.doubled |= swings[0].rapid or swings[0].dual
    if extra:
        guard.attacks_left -= 1
        return
    guard.style, guard.attacks_left = order.style, who.sheet.level("extra attack") if on_turn else 0


def _wind_down(scene: Scene, who: Character, order: Order, swings: Sequence[Swing], *, on_turn: bool) -> None:
    if order.style != "attack" and not who.state.dead:
        scene.attach(who, OnTheMove() if order.style == "move" else AllOutAttack())
    for mode in {swing.mode.name: swing.mode for swing in swings}.values():
        if unready_after_attack(who, mode) and not trouble_with(who, mode.weapon):
            spoil(scene, who, mode.weapon, "unready")
    for aim in who.every(Aiming):
        forget(scene, who, aim)
    manoeuvre_done(scene, who)
    if on_turn and (who.find(OffBalance) or not guard_of(scene, who).attacks_left):
        spend_turn(scene, who)


def _wrestle(scene: Scene, who: Character, order: Order, *, on_turn: bool) -> None:
    if len(order.targets) != 1 or order.weapons or order.style not in ("attack", "determined"):
        raise Refusal(f"Name one foe and no weapon, as in {order.hold} at Ogre.")
    foe = scene.characters[order.targets[0]]
    if foe.state.npc and not (on_turn or scene.caller.is_gm):
        raise Refusal("Out of turn, only the GM can settle a contest with an NPC.")
    require_able(who)
    scene.exchange = scene.exchange or scene.serial
    if exert(scene, who):
        _CONTESTS[order.hold or ""](scene, who, foe, order.modifiers)
    if order.style != "attack":
        scene.attach(who, AllOutAttack())
    if on_turn:
        spend_turn(scene, who)


def _swing(scene: Scene, who: Character, order: Order, swing: Swing, *, allowed: bool) -> None:
    mode, target = swing.mode, swing.target
    given, effort = modifiers_of(who, order, swing), {"flurry", "mighty"}.intersection(order.options)
    shots = shots_of(who, order, mode) if mode.ranged else 0
    if not scene.hidden and not exert(scene, who, mode.skill.tags):
        return
    if effort and not scene.hidden:
        tire(scene, who, 1, "flurry of blows" if "flurry" in effort else "mighty blows", "B357", exertion=True)
    summary = scene.note(who, "", naming=[target] if target else [])
    rolled = roll_skill(scene, who, mode.skill, *given, page="B372" if mode.ranged else "B369", opponent=target)
    if mode.ranged and rolled.critical_failure and sum(rolled.faces) < 17:
        rolled.outcome = Outcome.FAILURE
    strike = _strike_of(scene, who, order, swing, rolled, shots)
    summary.text = _told(order, swing, strike, "open" if target else "hit")
    if scene.hidden:
        return
    finish(scene, who, mode.skill)
    if shots:
        spend_shots(scene, who, mode, shots)
    if rolled.critical_failure:
        if effort:
            injure(scene, who, 1, "overstrain", "B357", treatable=True)
        fumble(scene, who, mode)
    elif strike is not None and target is None:
        offer_blow(scene, who, strike)
    elif strike is not None and target is not None and "ground" in order.options and allowed:
        get_through(scene, strike, target)
    elif strike is not None and target is not None:
        summary.text = _told(order, swing, strike, meet(scene, target, strike, allowed=allowed))


def _told(order: Order, swing: Swing, strike: Strike | None, fate: Fate) -> str:
    """The attack in words, which shows how it was read."""
    mode, blow = swing.mode, strike and strike.blow
    foe = f" {swing.target.name}" if swing.target else ""
    place = blow.location if blow else order.location
    place = {"torso": "", RANDOM: ", anywhere"}.get(place, f", at the {place}")
    notes = [
        *(
            []
            if order.facing == "front"
            else ["from behind" if order.facing == "behind" else f"from the {order.facing}"]
        ),
        *([f"{amount(order.yards)} yd"] if order.yards else ["at point blank"] if mode.ranged else []),
        *(option for option in order.options if option in ("unseen", "anyway", "one-handed")),
        *([f"{strike.hits} hits"] if strike and strike.hits > 1 else []),
        *([f"lands {amount(blow.yards)} yd off"] if blow and blow.yards and blow.yards > 1 else []),
    ]
    means = "" if order.hold else f" with {mode.name}"
    verbs = ("grabs", "grabs at") if order.hold else ("hits", "attacks")
    stopped = [f"but is {_STOPPED[fate]}"] if fate in _STOPPED else []
    return ", ".join([f"{verbs[fate != 'hit'] if strike else 'misses'}{foe}{means}{place}", *notes, *stopped])


def _strike_of(
    scene: Scene, who: Character, order: Order, swing: Swing, rolled: SuccessRolled, shots: int
) -> Strike | None:
    """None for a miss."""
    mode, target, location, off = swing.mode, swing.target, order.location, 0.0
    if "ground" in order.options and not rolled.critical_failure:
        off = 1 if rolled.success else min(-rolled.margin, math.ceil((order.yards or 2) / 2))
    elif not rolled.success:
        grazes = rolled.margin == -1 and sum(rolled.faces) < 17 and part_of(location) in _NEAR_MISS_HITS_TORSO
        if not grazes or order.hold or "chinks" in order.options:
            return None
        location = "torso"
    pellets, packed = spread_of(who, order, mode)
    damage = _damage_of(scene, who, order, mode, packed)
    recoil = mode.stats.recoil.shot if mode.stats.recoil else 1
    reach = reach_of(who, mode)
    feints = (each for each in who.every(Feinting) if target and each.target == target.id)
    penalties = [
        Modifier(-order.deceptive, "deceptive attack"),
        Modifier(-sum(each.penalty for each in feints), "feint"),
        Modifier(-1 if swing.dual and len(order.targets) == 1 else 0, "two weapons"),
    ]
    hands = 1 if "one-handed" in order.options else count_of(who, "arm")
    return Strike(
        who.id,
        mode.name,
        Blow(damage, location, off, cause=mode.weapon, attacker=who.id) if damage else None,
        mode.flight,
        limb_of(mode),
        mode.swung,
        mode.flail,
        light=mode.stats.weight <= 1 if mode.stats.weight else "knife" in fold(mode.name),
        martial=mode.kin.startswith(("judo", "karate")),
        facing=order.facing,
        unseen="unseen" in order.options,
        penalties=tuple(each for each in penalties if each.value),
        hits=max(1, min(shots * pellets, 1 + max(0, rolled.margin) // recoil)),
        critical=rolled.critical_success and not off,
        half_damage=bool(reach and reach.half and (order.yards or 0) >= reach.half),
        dr=Dr(extra=order.cover or 0, times=packed, halved="down" if "chinks" in order.options else None),
        grip=Grip(location, hands) if order.hold else None,
    )


def _damage_of(scene: Scene, who: Character, order: Order, mode: Mode, packed: int) -> Damage | None:
    damage = with_dice(who.sheet, order.damage) if order.damage else mode.damage
    if damage is None:
        return None
    dice, readied = damage.dice, None if mode.ranged or scene.hidden else who.find(MightyBlows)
    if readied is not None:
        forget(scene, who, readied)
    if (order.style == "strong" or "mighty" in order.options or readied) and damage.type in ("cr", "cut", *STABBING):
        dice = strengthened(dice)
    if packed > 1:
        dice = Dice(tuple(replace(term, count=term.count * packed) for term in dice.terms), dice.adds * packed)
    return replace(damage, dice=dice)


def _aimed(scene: Scene, who: Character, order: Order, place: int, *, several: bool) -> Order:
    """The order with its target settled. A group spreads itself over those who are named."""
    state = armed(who)
    if order.targets:
        standing = [each for each in order.targets if not scene.ruleset.combat.is_down(scene.characters[each])]
        named = standing if len(order.targets) > 1 and standing else order.targets
        order = replace(order, targets=(named[place % len(named)],) if several else tuple(named))
    elif order.hold == "break free":
        order = replace(order, targets=tuple(each.holder for each in who.every(Grappled) if each.holder)[:1])
        if not order.targets:
            raise Unable(who, "is not held by anyone")
    elif order.hold in _CONTESTS and (held := held_by(scene, who)):
        order = replace(order, targets=(held[0].id,))
    else:
        last, foes = scene.characters.get(state.target or 0), foes_of(scene, who)
        if last is not None and is_known(scene, last) and not scene.ruleset.combat.is_down(last):
            order = replace(order, targets=(last.id,))
        elif len(foes) == 1:
            order = replace(order, targets=(foes[0].id,))
        elif foes and in_fight(scene, who):
            raise Unable(who, f"needs a target, such as at {foes[0].name}")
    same = order.targets == (state.target,) and order.yards is None and state.yards
    ranged = same and choose_mode(who, order, order.weapons[0] if order.weapons else None).ranged
    return replace(order, yards=state.yards) if ranged else order


def attack_together(scene: Scene, party: Sequence[Character], order_of: Callable[[Character], Order]) -> None:
    def act(who: Character, place: int, on_turn: bool) -> None:
        order = _aimed(scene, who, order_of(who), place, several=len(party) > 1)
        # The GM need not remember which of a band has dropped or emptied its weapon.
        if not (who.state.npc and on_turn and not (order.weapons or order.hold) and rearm(scene, who)):
            attack(scene, who, order, on_turn=on_turn)

    act_together(scene, party, act)


def roll_attack(scene: Scene, party: Sequence[Character], text: str) -> None:
    """For /roll: the same as /attack if a target is named, and otherwise only the roll to hit."""
    if read_order(scene, party[0], text).targets and not scene.hidden:
        attack_together(scene, party, lambda who: read_order(scene, who, text))
    else:
        each_able(scene, party, lambda who: attack(scene, who, read_order(scene, who, text), on_turn=False))


class MakeAttack(Procedure):
    command = "attack"
    in_turn = True

    what: str
    target: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        others = [
            each.name for each in (foes_of(scene, who) if who else []) or known_characters(scene) if each is not who
        ]
        if option == "target" or who is None:
            return others
        names = list(dict.fromkeys(mode.weapon for mode in sorted(modes(who.sheet), key=lambda mode: -mode.promise)))
        return [
            "again",
            *(f"{names[0]} at {name}" for name in others),
            *names,
            "grapple",
            "break free",
            "takedown",
            "pin",
        ]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.versus:
            raise Refusal("An attack has a target, as in Broadsword at Ogre. For a contest, use /contest.")
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        text = typed.body + "".join(f", at {name}" for name in (self.target or "").split(",") if name.strip())
        attack_together(scene, party, lambda who: read_order(scene, who, text))
