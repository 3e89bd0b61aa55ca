import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.escape import escape
from bot.render.message import compose, fits
from bot.render.viewer import TABLE
from bot.rules.events import Gauges, Note, Pool

NASTY = "@everyone <@&1> `x` **b** [a](https://example.invalid) ||s|| <t:1>\n# big"


@given(st.text("\\*_~`|<>[]#@:/ab \n\u202e") | st.just(NASTY))
def test_escaped_text_holds_no_live_markup(text):
    live = re.sub(r"\\.", ".", escape(text))
    assert not set(live) & set("*_~`|<>[]#\n\u202e")
    assert not re.search(r"@(?!\u200b)|://", live)


@given(st.lists(st.tuples(st.sampled_from("a*😀\\"), st.integers(1, 2500)), min_size=1, max_size=5))
def test_any_message_fits_and_loses_nothing(runs):
    message = compose([Note(letter * count) for letter, count in runs], TABLE)
    assert len(message.text.encode("utf-16-le")) <= 4000
    assert message.files or message.text.count("\n") == len(runs) - 1


async def test_the_largest_roll_still_shows_its_total(game):
    await game.open("gurps", "_" * 63 + "M: ST 10")
    game.fixed_die = 100
    reply = await game.do("/roll", by=game.ann, what="1000d100 " + "*" * 240 + " // " + "_" * 240)
    assert fits(reply.messages[0].content)
    assert "100000" in reply
    assert (await game.attachment(reply)).count(b" 100") >= 1000


@pytest.mark.parametrize(("current", "filled"), [(30, 10), (29, 9), (1, 1), (0, 0), (-5, 0)])
def test_a_bar_shows_any_loss_and_any_point_left(current, filled):
    message = compose([Gauges([Pool("hp", "HP", current, 30)])], TABLE)
    assert (message.text.count("▰"), message.text.count("▱")) == (filled, 10 - filled)
