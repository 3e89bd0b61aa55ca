"""What an error suggests."""

import re

import pytest

from bot.rules.text import nearest


@pytest.fixture
async def game(game):
    await game.open("gurps", "Gav: ST 12, First Aid 12", "Prusik: HP 10")
    await game.do("/character create stats: Lurker: ST 14 npc: true")
    await game.do("/character set what: HP 8/10 who: Prusik")
    return game


def example_in(reply):
    found = re.search(r"For example: `(.*)`", reply.text)
    return found and found[1]


@pytest.mark.parametrize(
    ("user", "line", "example"),
    [
        ("ann", "/damage what: 9 cut who: Zed", "/damage what: 9 cut who: Gav"),
        ("ann", "/hp change: -1 who: Prusik", "/hp change: -1 who: Gav"),
        ("ann", "/hp change: -1 who: party", "/hp change: -1 who: Gav"),
        ("ann", "/hp change: 3", "/hp change: -3"),
        ("ann", "/roll what: Zzyzx show: me", "/roll what: Stealth-2 show: me"),
        ("ann", "/treat bandage who: Prusik by: Prusik", "/treat bandage who: Prusik by: Gav"),
        ("gm", "/hazard fall height: high who: Prusik", "/hazard fall height: 5 yd who: Prusik"),
        ("gm", "/roll what: Gav: Zzyzx", "/roll what: Stealth-2 who: Gav"),
        ("gm", "/clock advance by: soon", "/clock advance by: 8h"),
        (
            "gm",
            "/hazard cold temperature: chilly who: Gav secret: True",
            "/hazard cold temperature: -10 C who: Gav secret: True",
        ),
    ],
)
async def test_an_example_mends_the_line_for_this_table_and_works(game, user, line, example):
    await game.do("/hp change: -1 who: Prusik")
    user = getattr(game, user)
    assert example_in(await game.refused(line, by=user)) == example
    await game.do(example, by=user)


@pytest.mark.parametrize(
    "line", ["/clock advance by: 8h", "/afflict poison name: arsenic who: Gav", "/undo", "/gm roll what: Per"]
)
async def test_a_player_gets_no_example_of_what_only_the_gm_may_do(game, line):
    assert example_in(await game.refused(line, by=game.ann)) is None


async def test_there_is_no_example_where_the_typing_was_right(game):
    await game.do("/fight start")
    assert example_in(await game.refused("/clock advance by: 1h")) is None


async def test_an_example_holds_no_markup_and_trying_it_rolls_no_dice(game):
    reply = await game.call(game.ann, "/roll", [], what="3d // `@everyone", who="Lurker")
    assert example_in(reply) == "/roll what: Stealth-2 who: Gav"
    assert "only Gav and Prusik" in reply


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("all-out attack", "I know of nothing close to it, only bleeding, heart attack and severe pain."),
        ("hart atack", "Did you mean heart attack?"),
        ("bad bleeding", "Did you mean bleeding?"),
        ("pian", "Did you mean severe pain?"),
    ],
)
def test_only_what_is_near_is_suggested(typed, said):
    assert nearest(typed, ["heart attack", "bleeding", "severe pain"]).strip() == said


async def test_the_example_of_an_attack_is_aimed_at_a_foe(game):
    await game.do("/character set who: Lurker revealed: true")
    assert " at Lurker" in example_in(await game.refused("/attack what: Zzyzx", by=game.ann))
