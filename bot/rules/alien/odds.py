"""/odds in ALIEN: exact chances for a pool, with and without a push."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from bot.rules.alien.combat.arms import weapon_named
from bot.rules.alien.combat.commands import is_an_attack
from bot.rules.alien.combat.conduct import complete
from bot.rules.alien.combat.declaring import band_of
from bot.rules.alien.combat.order import Way
from bot.rules.alien.combat.reading import ATTACKS, read_order
from bot.rules.alien.combat.rolling import attack_pool, is_stressful
from bot.rules.alien.combat.stance import AIM_DICE, Aiming
from bot.rules.alien.notation import ROLLABLE, dice_in, is_d66, read_opponent, read_side
from bot.rules.alien.pools import DicePool
from bot.rules.character import Character
from bot.rules.common.odds import percent, tell_dice
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, modifiers_in_words
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import counted

_MOST_OPPOSED = 30
_SIX = Fraction(1, 6)


@lru_cache(maxsize=4096)
def _sixes(dice: int, count: int, others: int = 5) -> Fraction:
    """The chance of exactly `count` sixes, with every other die on one of `others` faces."""
    return Fraction(comb(dice, count) * others ** (dice - count), 6**dice) if count <= dice else Fraction(0)


@lru_cache(maxsize=16384)
def success_chance(base: int, stress: int, needed: int = 1, pushes: int = 0) -> Fraction:
    """The chance of enough sixes, for someone who pushes whenever they fall short and may."""
    chance = 1 - sum((_sixes(base + stress, count) for count in range(needed)), Fraction(0))
    if pushes and base + stress:
        for on_base in range(min(base + 1, needed)):
            for on_stress in range(min(stress + 1, needed - on_base)):
                no_bane = _sixes(base, on_base) * _sixes(stress, on_stress, 4)
                short = needed - on_base - on_stress
                chance += no_bane * success_chance(base - on_base, stress - on_stress + 1, short, pushes - 1)
    return chance


def bane_chance(base: int, stress: int, pushes: int = 0) -> Fraction:
    """The chance of a Panic Roll, for someone who pushes whenever they have no six."""
    chance = 1 - (1 - _SIX) ** stress
    if pushes and base + stress:
        chance += _sixes(base, 0) * _sixes(stress, 0, 4) * bane_chance(base, stress + 1, pushes - 1)
    return chance


def opposed_chance(base: int, stress: int, against: int, pushes: int = 0) -> Fraction:
    wins = (_sixes(against, count) * success_chance(base, stress, count + 1, pushes) for count in range(against + 1))
    return sum(wins, Fraction(0))


def _pool_of_attack(scene: Scene, who: Character, text: str) -> DicePool:
    """As it would be once the aim is taken, or the burst has added its stress."""
    order = complete(scene, who, read_order(scene, who, text, ATTACKS))
    weapon, target = weapon_named(who, order.weapon), scene.characters[order.targets[0]] if order.targets else None
    pool = attack_pool(who, target, weapon, band_of(who, target, weapon, order), order)
    pool.modifiers += [Modifier(AIM_DICE, "aimed")] if Way.AIMED in order.ways and not who.find(Aiming) else []
    pool.stress_level += is_stressful(who, order)
    return pool


class Odds(Procedure):
    command = "odds"
    needs_character = needs_table = False
    only_reads = True

    what: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return ROLLABLE

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if is_d66(typed):
            scene.note(None, f"D66 has 36 results, from 11 to 66, at {percent(_SIX**2)} each")
            return
        if dice := dice_in(typed):
            tell_dice(scene, dice[0])
            return
        for who in party or (None,):
            if who and not (who.sheet.creature or typed.versus) and is_an_attack(scene, who, typed.body):
                pool = _pool_of_attack(scene, who, typed.body)
            else:
                pool = read_side(who, typed.body).pool
            other = read_opponent(scene, who, typed.versus, pool.skill or pool.label) if typed.versus else None
            npcs = [each for each in (who, other and other.who) if each and each.state.npc]
            if not all(map(scene.caller.knows_secrets_of, npcs)):
                raise Refusal("Those odds would give away an NPC's numbers. Give a number of dice instead.")
            scene.caller.private |= bool(npcs)
            self._tell(scene, who, pool, sum(other.pool.dice) if other else None)

    def _tell(self, scene: Scene, who: Character | None, pool: DicePool, against: int | None) -> None:
        base, stress = pool.dice
        if against is not None and max(base + stress, against) > _MOST_OPPOSED:
            raise Refusal(f"Opposed odds are limited to {_MOST_OPPOSED} dice a side.")
        terms = [f"{base} Base", f"{stress} Stress"]
        terms += modifiers_in_words(pool.modifiers)
        terms += [] if against is None else [f"against {counted(against, 'die', 'dice')}"]
        for pushes in range(pool.pushes_allowed + 1 if base + stress else 1):
            if against is None:
                text = f"{percent(success_chance(base, stress, 1, pushes))} to succeed"
            else:
                text = f"{percent(opposed_chance(base, stress, against, pushes))} to win"
            if (stress or pushes) and not (pushes and against is not None):
                text += f", {percent(bane_chance(base, stress, pushes))} of a Panic Roll"
            if pushes:
                scene.note(who, f"• pushing a failure{' twice' if pushes > 1 else ''}: {text}")
            else:
                scene.note(who, f"{pool.label}: {text}", pool.page, ", ".join(terms))
