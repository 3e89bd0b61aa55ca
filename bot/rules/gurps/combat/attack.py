"""An attack manoeuvre, from the order to the strikes that it sends (B365, B369-B373)."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.common.targets import bring_into_view
from bot.rules.common.together import Unable
from bot.rules.errors import Refusal
from bot.rules.fight import spend_turn
from bot.rules.gurps.body import part_of
from bot.rules.gurps.combat.arms import Flight, Mode, find_modes, mode_of, modes_of
from bot.rules.gurps.combat.feint import feint
from bot.rules.gurps.combat.fumbles import limb_of
from bot.rules.gurps.combat.grappling import break_free, grappling_skill, pin, take_down
from bot.rules.gurps.combat.order import Order, Style, forbid
from bot.rules.gurps.combat.readiness import (
    Armed,
    best_mode,
    present_mode,
    reload,
    shots_left,
    spoil,
    take_up,
    trouble_with,
    unready_after_attack,
    why_unusable,
)
from bot.rules.gurps.combat.stance import (
    Aiming,
    AllOutAttack,
    OffBalance,
    OnTheMove,
    Waiting,
    guard_of,
    manoeuvre_done,
    new_manoeuvre,
)
from bot.rules.gurps.combat.swinging import make_swing
from bot.rules.gurps.combat.to_hit import Swing, check, modifiers_of, needs_off_hand
from bot.rules.gurps.damage.wounding import STABBING
from bot.rules.gurps.rolls.success import exert, require_able, require_attempt
from bot.rules.scene import Scene
from bot.rules.sheet import Attack
from bot.rules.tags import Ability
from bot.rules.text import listed
from bot.rules.turns import in_fight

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
        among = [each for each in modes_of(who) if each.weapon == usual.weapon] if undecided else [usual]
        among = [replace(each, skill=replace(each.skill, level=order.level or each.skill.level)) for each in among]
    if order.manner and not (among := [mode for mode in among if _fits(mode, order.manner)]):
        raise Unable(who, f"has no {order.manner} attack with that weapon")
    if len(among) == 1:
        return among[0]
    far = (order.yards or 0) > 2 and order.style != "move"
    precise = part_of(order.location) in ("eye", "vitals") or "chinks" in order.options
    for wanted in (
        lambda mode: mode.ranged == far,
        lambda mode: not precise or (mode.damage and mode.damage.type in STABBING),
    ):
        among = list(filter(wanted, among)) or among
    return best_mode(who, among)


def swings_of(scene: Scene, who: Character, order: Order) -> list[Swing]:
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
    if (rapid or dual or order.style == "double") and any(mode.conjured for mode in (first, *second)):
        raise Unable(who, "holds one missile, and throws it by itself")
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
    swings = swings_of(scene, who, order)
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
        check(who, order, swing)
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
            make_swing(scene, who, order, swing, allowed=allowed)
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
