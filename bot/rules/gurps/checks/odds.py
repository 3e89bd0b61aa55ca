"""/odds in GURPS. Every figure is counted, not sampled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from bot.rules.character import Character
from bot.rules.common.odds import percent, tell_dice
from bot.rules.common.together import each_able
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Modifier, Outcome, modifiers_in_words, net_value
from bot.rules.gurps.checks.roll import Roll, reaction_in, read_roll
from bot.rules.gurps.combat.attack import swings_of
from bot.rules.gurps.combat.order import is_an_attack, read_order
from bot.rules.gurps.combat.to_hit import check, modifiers_of
from bot.rules.gurps.fright.check import fright_modifiers, heat_of_battle
from bot.rules.gurps.rolls.contest import Side, for_influence, read_sides, usual_kind
from bot.rules.gurps.rolls.phrases import read_skill
from bot.rules.gurps.rolls.reaction import REACTIONS, reaction_for, reaction_modifiers
from bot.rules.gurps.rolls.success import Skill, effective, judge, modifiers_for, too_low
from bot.rules.gurps.strength import as_strong_as, uses_strength, with_strength
from bot.rules.notation import Typed, plain_dice
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import signed
from bot.rules.units import amount

THREE_D = Counter(map(sum, product(range(1, 7), repeat=3)))
_ROLLS = 216


@lru_cache(maxsize=256)
def chances(target: int) -> dict[Outcome, Fraction]:
    """The chance of each of the four outcomes."""
    return {
        outcome: Fraction(sum(ways for total, ways in THREE_D.items() if judge(total, target)[0] is outcome), _ROLLS)
        for outcome in Outcome
    }


def success_chance(target: int) -> Fraction:
    return chances(target)[Outcome.SUCCESS] + chances(target)[Outcome.CRITICAL_SUCCESS]


def contest_chances(first: int, second: int) -> tuple[Fraction, ...]:
    """The chances that the first side wins, ties and loses a Quick Contest."""
    ways: Counter[int] = Counter()
    for (mine, my_ways), (theirs, their_ways) in product(THREE_D.items(), repeat=2):
        lead = judge(mine, first)[1] - judge(theirs, second)[1]
        ways[(lead > 0) - (lead < 0)] += my_ways * their_ways
    return tuple(Fraction(ways[sign], _ROLLS**2) for sign in (1, 0, -1))


def _known(
    who: Character | None, skill: Skill, given: Sequence[Modifier], foe: Character | None = None
) -> tuple[int, str]:
    """The target and how it is reached, with no secret named."""
    modifiers = (
        fright_modifiers(who, skill, given)
        if Tag.FRIGHT in skill.tags
        else modifiers_for(who, skill.context(foe), given)
    )
    steps = modifiers_in_words((*skill.default, *modifiers))
    return effective(skill.level, modifiers), ", ".join([f"level {skill.base}", *steps]) if steps else ""


def chance_of(who: Character | None, skill: Skill, given: Sequence[Modifier] = ()) -> str:
    """A phrase such as "Climbing 9: 37.5%", for weighing up a feat."""
    target, steps = _known(who, skill, given)
    chance = "too low to attempt" if too_low(skill, target) else percent(success_chance(target))
    return f"{skill.name} {amount(target)}: {chance}" + (f"; {steps}" if steps else "")


def _tell_skill(
    scene: Scene, who: Character | None, skill: Skill, given: Sequence[Modifier], foe: Character | None = None
) -> None:
    target, steps = _known(who, skill, (*given, heat_of_battle(scene, who, skill)), foe)
    if too_low(skill, target):
        scene.note(who, f"{skill.name} at {amount(target)} is too low to attempt", "B345", steps)
        return
    odds = chances(target)
    scene.note(who, f"{percent(success_chance(target))} to succeed · {skill.name} at {amount(target)}", "B343", steps)
    best, worst = percent(odds[Outcome.CRITICAL_SUCCESS]), percent(odds[Outcome.CRITICAL_FAILURE])
    scene.note(who, f"Critical success {best} · critical failure {worst}")


def _tell_attack(scene: Scene, who: Character, text: str) -> None:
    """Only the roll to hit, since a foe's defence may be the GM's secret."""
    order = read_order(scene, who, text)
    if order.hold not in (None, "grapple"):
        raise Refusal("That is a contest. Give both sides, as in ST vs 12.")
    for swing in swings_of(scene, who, order):
        check(who, order, swing)
        _tell_skill(scene, who, swing.mode.skill, modifiers_of(who, order, swing), swing.target)


def _tell_contest(scene: Scene, first: Side, second: Side) -> None:
    if second.who is not None and second.is_npc and not scene.caller.knows_secrets_of(second.who):
        raise Refusal("Only the GM sees the odds against an NPC. Try a level in their place, as in Stealth vs 12.")
    if usual_kind(first, second) == "influence":
        first, second = for_influence(first, second)
    mine, theirs = (_known(side.who, side.skill, side.given)[0] for side in (first, second))
    win, tie, lose = map(percent, contest_chances(mine, theirs))
    scene.note(first.who, f"{win} to win · {tie} to tie · {lose} to lose", "B348", f"{mine} vs {theirs}")


def _tell_reaction(scene: Scene, who: Character | None, given: Sequence[Modifier]) -> None:
    bonus = net_value(reaction_modifiers(who, given))
    scene.note(who, f"Reaction at {signed(bonus)}", "B560")
    for reaction in reversed(REACTIONS):
        if ways := sum(ways for total, ways in THREE_D.items() if reaction_for(total + bonus) == reaction):
            scene.note(who, f"{reaction}: {percent(Fraction(ways, _ROLLS))}")


def _tell(scene: Scene, who: Character | None, typed: Typed) -> None:
    if typed.versus:
        _tell_contest(scene, *read_sides(scene, who, typed.body, typed.versus, None))
    elif who is not None and is_an_attack(scene, who, typed.body):
        _tell_attack(scene, who, typed.body)
    elif uses_strength(typed.body):
        if who is None:
            raise NeedsCharacter
        _tell(scene, who, Typed(with_strength(as_strong_as(who), typed.body), "", ""))
    elif found := plain_dice(typed.body):
        tell_dice(scene, found[0])
    elif (modifiers := reaction_in(typed.body)) is not None:
        _tell_reaction(scene, who, modifiers)
    else:
        _tell_skill(scene, who, *read_skill(who, typed.body))


class Odds(Procedure):
    command = "odds"
    needs_character = False
    needs_table = False
    only_reads = True

    what: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return Roll.suggest(option, scene, who)

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = read_roll(self.what)
        concerned: Sequence[Character | None] = party if party and not plain_dice(typed.body) else [None]
        each_able(scene, concerned, lambda who: _tell(scene, who, typed))
