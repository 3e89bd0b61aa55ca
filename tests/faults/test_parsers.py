"""The fuzzer's targets, given its starting inputs with junk and extreme numbers worked in."""

import pytest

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
