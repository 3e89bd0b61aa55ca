"""/odds in GURPS. Every figure is counted, not sampled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, product
from math import comb, factorial, prod

from bot.rules.character import Character
from bot.rules.dice import Dice, Term
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Modifier, Outcome, Secrecy
from bot.rules.gurps.contest import Side, for_influence, read_sides, usual_kind
from bot.rules.gurps.fright import fright_modifiers
from bot.rules.gurps.reaction import REACTIONS, reaction_for, reaction_modifiers
from bot.rules.gurps.roll import Roll, reaction_in, read_roll
from bot.rules.gurps.skills import read_skill
from bot.rules.gurps.strength import uses_strength, with_strength
from bot.rules.gurps.success import Skill, each_able, effective, judge, modifiers_for, too_low
from bot.rules.notation import Typed, plain_dice
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import signed
from bot.rules.units import amount

THREE_D = Counter(map(sum, product(range(1, 7), repeat=3)))
_ROLLS = 216
_MOST_FACES = 600
_MOST_HANDS = 5_000
_MOST_PAIRS = 200_000
_ROWS = 16


def percent(chance: Fraction) -> str:
    """A chance, never rounded to a certainty."""
    if 0 < chance < Fraction(1, 2000) or Fraction(1999, 2000) <= chance < 1:
        return "under 0.1%" if chance < Fraction(1, 2) else "over 99.9%"
    return f"{float(chance):.1%}"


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


def _term_totals(term: Term) -> Counter[int]:
    if not term.keep:
        row = [1]
        for _ in range(term.count):
            running = list(accumulate([0] * term.sides + row + [0] * (term.sides - 1)))
            row = [high - low for low, high in zip(running, running[term.sides :], strict=False)]
        return Counter({(term.count + index) * term.factor: ways for index, ways in enumerate(row)})
    if comb(term.count + term.sides - 1, term.count) > _MOST_HANDS:
        raise Refusal(f"Odds for kept dice are limited to {_MOST_HANDS:,} different hands, such as 10d6kh3 has.")
    totals: Counter[int] = Counter()
    for hand in combinations_with_replacement(range(1, term.sides + 1), term.count):
        orders = factorial(term.count) // prod(map(factorial, Counter(hand).values()))
        totals[sum(term.kept(list(hand))) * term.factor] += orders
    return totals


def totals_of(dice: Dice) -> Counter[int]:
    """How many ways there are to roll each total."""
    if sum(term.count * term.sides for term in dice.terms) > _MOST_FACES:
        raise Refusal(f"Odds are limited to dice with {_MOST_FACES} faces in all, such as 100d.")
    totals, work = Counter({dice.adds: 1}), 0
    for term in dice.terms:
        more, before, totals = _term_totals(term), totals, Counter()
        work += len(before) * len(more)
        if work > _MOST_PAIRS:
            raise Refusal(f"Those dice combine in too many ways: the limit is {_MOST_PAIRS:,} pairs of totals.")
        for (one, ways), (other, more_ways) in product(before.items(), more.items()):
            totals[one + other] += ways * more_ways
    return totals


def _tell_dice(scene: Scene, dice: Dice) -> None:
    totals = totals_of(dice)
    rolls, ordered = totals.total(), sorted(totals)
    mean = Fraction(sum(total * ways for total, ways in totals.items()), rolls)
    scene.note(None, f"{dice} averages {amount(float(mean))}, from {amount(ordered[0])} to {amount(ordered[-1])}")
    at_most = list(zip(ordered, accumulate(totals[total] for total in ordered), strict=True))
    if len(at_most) > _ROWS:
        at_most = list(dict.fromkeys(next(r for r in at_most if r[1] * 10 >= rolls * tenth) for tenth in range(1, 10)))
    for total, ways in at_most:
        exactly, below = percent(Fraction(totals[total], rolls)), percent(Fraction(ways, rolls))
        scene.note(None, f"{amount(total)}: {exactly} · or less {below}")


def _known(who: Character | None, skill: Skill, given: Sequence[Modifier]) -> tuple[int, str]:
    """The target and how it is reached, with no secret named."""
    modifiers = fright_modifiers(who, skill, given) if "fright" in skill.tags else modifiers_for(who, skill.tags, given)
    steps = [
        f"{signed(each.value)} {'unexplained' if each.secrecy else each.source}"
        for each in (*skill.default, *modifiers)
        if each.secrecy is not Secrecy.WHOLE
    ]
    return effective(skill.level, modifiers), ", ".join([f"level {skill.base}", *steps]) if steps else ""


def chance_of(who: Character | None, skill: Skill, given: Sequence[Modifier] = ()) -> str:
    """A phrase such as "Climbing 9: 37.5%", for weighing up a feat."""
    target, steps = _known(who, skill, given)
    chance = "too low to attempt" if too_low(skill, target) else percent(success_chance(target))
    return f"{skill.name} {amount(target)}: {chance}" + (f"; {steps}" if steps else "")


def _tell_skill(scene: Scene, who: Character | None, skill: Skill, given: Sequence[Modifier]) -> None:
    target, steps = _known(who, skill, given)
    if too_low(skill, target):
        scene.note(who, f"{skill.name} at {amount(target)} is too low to attempt", "B345", steps)
        return
    odds = chances(target)
    scene.note(who, f"{percent(success_chance(target))} to succeed · {skill.name} at {amount(target)}", "B343", steps)
    best, worst = percent(odds[Outcome.CRITICAL_SUCCESS]), percent(odds[Outcome.CRITICAL_FAILURE])
    scene.note(who, f"Critical success {best} · critical failure {worst}")


def _tell_contest(scene: Scene, first: Side, second: Side) -> None:
    if second.who is not None and second.is_npc and not scene.caller.knows_secrets_of(second.who):
        raise Refusal("Only the GM sees the odds against an NPC. Try a level in their place, as in Stealth vs 12.")
    if usual_kind(first, second) == "influence":
        first, second = for_influence(first, second)
    mine, theirs = (_known(side.who, side.skill, side.given)[0] for side in (first, second))
    win, tie, lose = map(percent, contest_chances(mine, theirs))
    scene.note(first.who, f"{win} to win · {tie} to tie · {lose} to lose", "B348", f"{mine} vs {theirs}")


def _tell_reaction(scene: Scene, who: Character | None, given: Sequence[Modifier]) -> None:
    bonus = sum(modifier.value for modifier in reaction_modifiers(who, given))
    scene.note(who, f"Reaction at {signed(bonus)}", "B560")
    for reaction in reversed(REACTIONS):
        if ways := sum(ways for total, ways in THREE_D.items() if reaction_for(total + bonus) == reaction):
            scene.note(who, f"{reaction}: {percent(Fraction(ways, _ROLLS))}")


def _tell(scene: Scene, who: Character | None, typed: Typed) -> None:
    if typed.versus:
        _tell_contest(scene, *read_sides(scene, who, typed.body, typed.versus, None))
    elif uses_strength(typed.body):
        if who is None:
            raise NeedsCharacter
        _tell(scene, who, Typed(with_strength(who.sheet, typed.body), "", ""))
    elif found := plain_dice(typed.body):
        _tell_dice(scene, found[0])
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
