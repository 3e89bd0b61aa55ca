"""/roll and /contest in ALIEN."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.rules.alien.combat.commands import MakeAttack, is_an_attack
from bot.rules.alien.effort import Effort, hindrance, resist
from bot.rules.alien.notation import ROLLABLE, Side, dice_in, is_d66, known_names, read_opponent, read_side
from bot.rules.alien.panic import CANCELS_ACTION, roll_loose_panic
from bot.rules.alien.pools import DicePool, roll_d66
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Heading, Modifier
from bot.rules.notation import Typed, split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import fold


def _judge(scene: Scene, who: Character | None, pool: DicePool) -> None:
    if pool.opposed:
        verdict = "✅ wins" if pool.succeeded else "❌ fails"
        tie = ", as a tie does" if pool.successes == pool.needed - 1 else ""
        scene.note(who, f"{'' if who else 'The active side '}{verdict} the opposed roll{tie}", "pp. 58-64")


class Push(Effort):
    name = "open roll"
    final = False

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        _judge(scene, who, pool)


class LoosePush(Procedure):
    """The button of a pool that touches no sheet. It works for whoever rolled."""

    needs_character = needs_table = False
    on_the_dead = True

    pool: DicePool

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        self.pool.push(scene, None)
        scene.note(None, f"The push takes this pool's stress to {self.pool.stress_level}", "pp. 58-64")
        _loose_bane(scene, self.pool)
        _judge(scene, None, self.pool)


def _loose_bane(scene: Scene, pool: DicePool) -> None:
    if pool.bane and roll_loose_panic(scene, pool.stress_level) >= CANCELS_ACTION and pool.action:
        pool.cancel(scene)
        scene.note(None, "The action is lost to panic, whatever the dice show", "p. 104")


def _resist(scene: Scene, side: Side) -> int:
    """The passive side's sixes."""
    if not side.loose and side.who is not None:
        return resist(scene, side.who, side.pool, ask_gm=not scene.caller.knows_secrets_of(side.who))
    side.pool.opposed = True
    side.pool.label = "Opponent" if side.pool.label == "Roll" else side.pool.label
    side.pool.throw(scene, side.who)
    if side.who is None:
        _loose_bane(scene, side.pool)
    return side.pool.successes


def _roll_loose(scene: Scene, side: Side, other: Side | None) -> None:
    pool = side.pool
    pool.action, pool.opposed = True, other is not None
    pool.throw(scene, side.who)
    if side.who is None:
        _loose_bane(scene, pool)
    if other is not None:
        pool.needed = _resist(scene, other) + 1
    _judge(scene, side.who, pool)
    if pool.pushable:
        scene.offer(None, "Push", LoosePush(pool), main=True)


def _roll(
    scene: Scene, who: Character | None, typed: Typed, extra: Sequence[Modifier], among_others: bool = False
) -> str:
    """Make the roll, or return why the character can't."""
    if is_d66(typed):
        roll_d66(scene, who)
        return ""
    if dice := dice_in(typed):
        scene.throw(who, *dice)
        return ""
    side = read_side(who, typed.body, extra)
    other = read_opponent(scene, who, typed.versus, side.pool.skill or side.pool.label) if typed.versus else None
    if who is not None and not side.loose and not scene.hidden and (reason := hindrance(who)):
        return reason
    blind = fold(side.pool.skill or side.pool.label) in map(fold, scene.ruleset.blind_rolls(scene.options))
    with scene.blindly(blind):
        if who is None or side.loose:
            _roll_loose(scene, side, other)
        else:
            Push(among_others=among_others).attempt(
                scene, who, side.pool, partial(_resist, scene, other) if other else None
            )
    return ""


def roll_typed(scene: Scene, who: Character, what: str, extra: Sequence[Modifier] = ()) -> None:
    """Make a roll that was typed earlier, as for /gm ask."""
    if reason := _roll(scene, who, split_roll(what), extra):
        scene.note(who, reason)


def _roll_for(scene: Scene, party: Sequence[Character], typed: Typed) -> None:
    if typed.comment:
        scene.emit(None, Heading(typed.comment))
    several = len(party) > 1
    for who in party or (None,):
        reason = _roll(scene, who, typed, (), several)
        if who and reason:
            if not several:
                raise Refusal(f"{who.name} {reason}.")
            scene.note(who, reason)


class Roll(Procedure):
    command = "roll"
    needs_character = needs_table = False
    is_roll = True

    what: str = ""

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        weapons = [weapon.name for weapon in who.sheet.weapons] if who else []
        return known_names(scene) if option == "against" else [*ROLLABLE, *weapons]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if party and not (scene.hidden or typed.versus) and is_an_attack(scene, party[0], typed.body):
            MakeAttack(self.what).run(scene, party)
        else:
            _roll_for(scene, party, typed)


class Contest(Roll):
    command = "contest"

    against: str = ""

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        own = split_roll(self.what)
        other = split_roll(self.against).body
        if bool(other) == bool(own.versus):
            raise Refusal("An opposed roll has two sides: give the passive one once, in against.")
        _roll_for(scene, party, Typed(own.body, other or own.versus, own.comment))
