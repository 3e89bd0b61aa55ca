from hypothesis import given
from hypothesis import strategies as st

from bot.rules.character import Character, Seen, State
from bot.rules.condition import Condition
from bot.rules.decisions import Decision
from bot.rules.gurps.combat.stance import Guard, UntilNextTurn
from bot.rules.gurps.combat.turn import GurpsTurn
from bot.rules.gurps.wounds.incapacity import MentallyStunned, Prone, Stunned
from bot.rules.sheet import Sheet
from bot.rules.tags import Ability

KINDS = (Guard, GurpsTurn, Prone, Stunned, MentallyStunned)
conditions = st.builds(lambda kind, secret: kind(secret=secret), st.sampled_from(KINDS), st.booleans())


@given(st.lists(conditions | st.integers(0, 9), max_size=20))
def test_lookups_follow_every_condition_that_comes_and_goes(steps):
    who, expected = Character(1, Sheet("Mara"), State()), []
    for step in steps:
        if isinstance(step, Condition):
            who.add(step)
            expected.append(step)
        elif expected:
            who.drop(expected.pop(step % len(expected)))
    assert list(who.conditions) == expected
    for kind in (*KINDS, UntilNextTurn, Decision, Condition):
        of_kind = [each for each in expected if isinstance(each, kind)]
        assert who.every(kind, Seen.ALL) == of_kind
        assert who.every(kind, Seen.SECRET) == [each for each in of_kind if each.secret]
        assert who.find(kind) is next((each for each in of_kind if not each.secret), None)
    assert who.can(Ability.ACT) == (not any(isinstance(each, Stunned) for each in expected))
