"""The odds of plain dice, which are the same in every game."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations_with_replacement, product
from math import comb, factorial, prod

from bot.rules.dice import Dice, Term
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.units import amount

_MOST_FACES = 600
_MOST_HANDS = 5_000
_MOST_PAIRS = 200_000
_ROWS = 16


def percent(chance: Fraction) -> str:
    """A chance, never rounded to a certainty."""
    if 0 < chance < Fraction(1, 2000) or Fraction(1999, 2000) <= chance < 1:
        return "under 0.1%" if chance < Fraction(1, 2) else "over 99.9%"
    return f"{float(chance):.1%}"


def _term_totals(term: Term) -> Counter[int]:
    totals: Counter[int] = Counter()
    if not term.keep:
        row = [1]
        for _ in range(term.count):
            running = list(accumulate([0] * term.sides + row + [0] * (term.sides - 1)))
            row = [high - low for low, high in zip(running, running[term.sides :], strict=False)]
        for pips, ways in enumerate(row, term.count):
            totals[term.worth(pips)] += ways
        return totals
    if comb(term.count + term.sides - 1, term.count) > _MOST_HANDS:
        raise Refusal(f"Odds for kept dice are limited to {_MOST_HANDS:,} different hands, such as 10d6kh3 has.")
    for hand in combinations_with_replacement(range(1, term.sides + 1), term.count):
        orders = factorial(term.count) // prod(map(factorial, Counter(hand).values()))
        totals[term.worth(sum(term.kept(list(hand))))] += orders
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


def tell_dice(scene: Scene, dice: Dice) -> None:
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
