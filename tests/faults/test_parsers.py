"""The fuzzer's targets, given its starting inputs with junk and extreme numbers worked in."""

import pytest

from bot.rules.errors import Refusal
from bot.rules.gurps.illness.reading import read_agents
from tests.faults.parsers import TARGETS
from tests.faults.scenes import SOAK
from tests.faults.typing_in import some, texts


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_gives_a_result_or_a_refusal(name):
    target = TARGETS[name]
    assert any(map(target, target.seeds))
    tries = texts(target.seeds, target.limit)
    for text in tries if SOAK else some(tries, 40, name):
        target(text)


def test_the_largest_number_of_cycles_can_be_defined():
    assert TARGETS["affliction"]("1 toxic hourly for 1000 cycles")
    assert str(read_agents("x", "1 toxic hourly for 1000 cycles")[0]).endswith("every 1 h for 1000 cycles")


def test_a_symptom_with_a_penalty_of_nothing_is_refused():
    with pytest.raises(Refusal, match="at least -1"):
        read_agents("x", "1 toxic, DX -0 at 1/3")
