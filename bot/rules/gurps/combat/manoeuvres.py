"""/maneuver: what a turn is used for, when it is not an attack (B363-B366)."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from bot.rules.character import Character
from bot.rules.common.quiet import attach_quietly, forget
from bot.rules.common.targets import bring_into_view, foes_of
from bot.rules.common.together import Unable, act_together
from bot.rules.common.visibility import is_known
from bot.rules.condition import Condition
from bot.rules.events import Heading
from bot.rules.fight import spend_turn
from bot.rules.gurps import movement
from bot.rules.gurps.combat.arms import Mode, find_modes, modes
from bot.rules.gurps.combat.feint import feint
from bot.rules.gurps.combat.grappling import Grappled, held_by, release
from bot.rules.gurps.combat.manoeuvre_words import AIMED, USUAL, Manoeuvre, read_manoeuvre
from bot.rules.gurps.combat.readiness import (
    SHIELD,
    Armed,
    Coat,
    NotReady,
    armed,
    best_mode,
    present_mode,
    reload,
    shots_left,
    take_up,
    trouble_with,
    why_unusable,
)
from bot.rules.gurps.combat.stance import (
    MOST_EVALUATED,
    Aiming,
    AllOutDefense,
    Concentrating,
    DefenceKind,
    Evaluating,
    Waiting,
    guard_of,
    manoeuvre_done,
    new_manoeuvre,
)
from bot.rules.gurps.damage.wounding import STABBING
from bot.rules.gurps.illness.catalogue import POISONS, look_up
from bot.rules.gurps.rolls.success import exert, require_able
from bot.rules.gurps.wounds.incapacity import Prone
from bot.rules.gurps.wounds.posture import Crawling, Crouching, Kneeling, Sitting, posture_of
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import choose, counted, fold
from bot.rules.turns import in_fight

_POSTURES = {"kneel": Kneeling, "sit": Sitting, "crawl": Crawling, "crouch": Crouching}
_FREE_HANDS = (*AIMED, "wait", "concentrate")


def require_manoeuvre(scene: Scene, who: Character, deed: str, *, on_turn: bool) -> None:
    if in_fight(scene, who) and not (on_turn or scene.caller.is_gm or deed == "release"):
        raise Unable(who, "must wait for their turn")
    if deed != "nothing":
        require_able(who)
    if deed in _FREE_HANDS and who.find(Grappled):
        raise Unable(who, f"can't {deed} while grappled")
    if on_turn and guard_of(scene, who).attacks_left:
        raise Unable(who, "has attacked in this turn. Make the Extra Attack, or press Next")


def carry_out(scene: Scene, who: Character, plan: Manoeuvre, *, on_turn: bool) -> None:
    require_manoeuvre(scene, who, plan.deed, on_turn=on_turn)
    scene.exchange = scene.exchange or scene.serial
    bring_into_view(scene, who)
    new_manoeuvre(scene, who)
    takes_the_turn = True
    if plan.deed == "nothing" or exert(scene, who):
        takes_the_turn = _do(scene, who, plan)
    manoeuvre_done(scene, who)
    if on_turn and takes_the_turn:
        spend_turn(scene, who)


def _do(scene: Scene, who: Character, plan: Manoeuvre) -> bool:
    """Returns whether it takes the turn."""
    match plan.deed:
        case "aim" | "evaluate" | "feint":
            _size_up(scene, who, plan)
        case "defend":
            scene.attach(
                who,
                AllOutDefense(
                    increased=None if plan.defence == "double" else cast("DefenceKind", plan.defence or "dodge")
                ),
            )
        case "ready":
            _ready(scene, who, plan.weapon)
        case "reload":
            emptied = [mode for mode in modes(who.sheet) if armed(who).fired.get(mode.weapon)]
            usual = present_mode(who)
            chosen = (
                find_modes(who, plan.weapon) if plan.weapon else [usual] if usual in emptied else emptied or [usual]
            )
            reload(scene, who, max(chosen, key=lambda mode: mode.ranged))
        case "envenom":
            _envenom(scene, who, plan.weapon, plan.remark)
        case "wait":
            scene.attach(who, Waiting(trigger=plan.remark))
        case "concentrate" if earlier := who.find(Concentrating):
            earlier.go_on(scene, who)
        case "concentrate":
            _renew(scene, who, Concentrating(), "concentrates", None)
        case "move":
            scene.note(who, "moves", "B364", f"up to {counted(movement.move(who), 'yard')}")
        case "nothing":
            scene.note(who, "does nothing", "B364")
        case "release":
            held = [each for each in held_by(scene, who) if plan.target in (None, each.id)]
            if not held:
                raise Unable(who, "is holding nobody")
            for victim in held:
                release(scene, who, victim)
            return False
        case _:
            return _change_posture(scene, who, plan.deed)
    return True


def _size_up(scene: Scene, who: Character, plan: Manoeuvre) -> None:
    foes = foes_of(scene, who)
    last = scene.characters.get(plan.target or armed(who).target or (foes[0].id if len(foes) == 1 else 0))
    if last is who or (last is not None and (last.state.dead or not is_known(scene, last))):
        last = None
    if last is None and (plan.deed != "aim" or plan.target):
        raise Unable(who, f"needs a living foe to {plan.deed}, as in {plan.deed} {foes[0].name if foes else 'Ogre'}")
    target = last.id if last else None
    bring_into_view(scene, *filter(None, [last]))
    state = scene.ensure(who, Armed)
    state.yards = plan.yards or (state.yards if state.target == target else None)
    state.target = target
    if plan.deed == "evaluate" and last is not None:
        before = next((each.turns for each in who.every(Evaluating) if each.target == target), 0)
        _renew(scene, who, Evaluating(target=target, turns=min(MOST_EVALUATED, before + 1)), "sizes up", last)
        return
    mode = _weapon_for(who, plan)
    take_up(scene, who, mode)
    if plan.deed == "aim":
        before = next(
            (each.turns for each in who.every(Aiming) if (each.target, each.weapon) == (target, mode.weapon)), 0
        )
        _renew(
            scene,
            who,
            Aiming(target=target, turns=before + 1, weapon=mode.weapon, braced=plan.braced),
            "aims at" if last else "takes aim",
            last,
        )
    elif last is not None:
        feint(scene, who, mode, last, plan.modifiers)


def _weapon_for(who: Character, plan: Manoeuvre) -> Mode:
    ranged, usual = plan.deed == "aim", present_mode(who)
    among = find_modes(who, plan.weapon) if plan.weapon else [usual] if usual.ranged == ranged else modes(who.sheet)
    if not (among := [mode for mode in among if mode.ranged == ranged]):
        raise Unable(who, f"needs a {'ranged' if ranged else 'melee'} weapon to {plan.deed} with")
    mode = best_mode(who, among)
    if reason := why_unusable(who, mode):
        raise Unable(who, reason)
    return mode


def _renew(scene: Scene, who: Character, condition: Condition, verb: str, foe: Character | None) -> None:
    """Attach with one line that names the foe, in place of the usual one."""
    attach_quietly(scene, who, condition)
    scene.note(
        who, f"{verb} {foe.name}" if foe else verb, condition.page, condition.describe(who), naming=[foe] if foe else []
    )


def _ready(scene: Scene, who: Character, name: str) -> None:
    if name and name != SHIELD:
        mode = best_mode(who, find_modes(who, name))
        trouble = trouble_with(who, SHIELD if Tag.SHIELD in mode.skill.tags else mode.weapon)
    else:
        troubles = [each for each in who.every(NotReady) if each.trouble != "broken" and name in ("", each.weapon)]
        trouble = troubles[0] if troubles else None
        mode = next((each for each in modes(who.sheet) if trouble and each.weapon == trouble.weapon), present_mode(who))
    if trouble is not None and trouble.trouble == "broken":
        raise Unable(who, f"can't ready {trouble.weapon}, which is broken")
    if trouble is None and shots_left(who, mode) == 0:
        reload(scene, who, mode)
        return
    if trouble is not None:
        forget(scene, who, trouble)
    if trouble is not None or name:
        take_up(scene, who, mode)
    scene.note(who, f"readies {trouble.weapon if trouble else mode.weapon if name else 'something'}", "B366")


def _envenom(scene: Scene, who: Character, weapon: str, poison: str) -> None:
    among = find_modes(who, weapon) if weapon else [present_mode(who)]
    if not any(mode.damage and mode.damage.type in ("cut", *STABBING) for mode in among):
        raise Unable(who, f"can't poison {among[0].weapon}, which has no point or edge")
    # The GM's own poisons are secret, even by name.
    poison = poison if scene.caller.is_gm else choose(poison, POISONS, "poison")
    name = look_up(scene, poison, disease=False)[0].name
    scene.ensure(who, Armed).coats |= {among[0].weapon: Coat(poison)}
    with scene.secretly(who.state.npc):
        scene.note(who, f"coats {among[0].weapon} with {name}, for one hit", "B437")


def _change_posture(scene: Scene, who: Character, deed: str) -> bool:
    """Crouching is free, and so is the step between kneeling and standing (B364)."""
    now = posture_of(who)
    if deed == "lie":
        if isinstance(now, Prone):
            raise Unable(who, "is lying down already")
        scene.attach(who, Prone())
        return True
    if (deed == "stand" and now is None) or type(now) is _POSTURES.get(deed):
        raise Unable(who, f"is {now.title if now else 'standing'} already")
    if deed in ("stand", "crouch") and not who.can(Ability.WALK):
        raise Unable(who, who.why_not(Ability.WALK, "can't stand"))
    if deed in ("stand", "crouch") and isinstance(now, Prone) and in_fight(scene, who):
        scene.note(who, "gets to their knees first", "B364")
        deed = "kneel"
    if deed == "stand" and now is not None:
        forget(scene, who, now)
        scene.note(who, "stands up", "B364")
    else:
        if now is not None:
            forget(scene, who, now)
        scene.attach(who, _POSTURES[deed]())
    free = deed in ("stand", "crouch") and (now is None or isinstance(now, Kneeling | Crouching))
    return not free


def rearm(scene: Scene, who: Character) -> bool:
    """Use the turn to ready or reload the usual weapon, if it needs that and can have it."""
    last = armed(who).mode
    usual = max(modes(who.sheet), key=lambda mode: (mode.name == last and not mode.natural, mode.promise))
    trouble = trouble_with(who, usual.weapon)
    if not (trouble.trouble in ("unready", "dropped") if trouble else shots_left(who, usual) == 0):
        return False
    try:
        carry_out(scene, who, Manoeuvre("ready", weapon=usual.name), on_turn=True)
    except Unable:
        return False
    return True


def manoeuvre_together(scene: Scene, party: Sequence[Character], plan_of: Callable[[Character], Manoeuvre]) -> None:
    act_together(scene, party, lambda who, _, on_turn: carry_out(scene, who, plan_of(who), on_turn=on_turn))


class MakeManoeuvre(Procedure):
    command = "maneuver"
    hostile = True
    in_turn = True

    what: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        yield from USUAL
        yield from (f"all-out defense {kind}" for kind in ("dodge", "parry", "block", "double"))
        yield from ("kneel", "crouch", "sit", "crawl", "lie down", "move", "concentrate", "do nothing", "release")
        yield "envenom with cobra venom"
        yield from (
            f"{deed} {foe.name}"
            for deed in ("aim at", "evaluate", "feint")
            for foe in (foes_of(scene, who) if who else ())
        )

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if (comment := split_roll(self.what).comment) and not fold(self.what).startswith("wait"):
            scene.emit(None, Heading(comment))
        manoeuvre_together(scene, party, lambda who: read_manoeuvre(scene, who, self.what))
