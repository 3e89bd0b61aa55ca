"""Forced rolls under `rolls: players`."""

import pytest

from tests.rules.alien.crew import crew, d, state

# The hazard, how long until its roll, its button, the failed faces, the pushed faces, and what accepting it leaves.
HAZARDS = [
    ("/condition add name: starving", "1d", "starving", "2222", "6222 2", (2, 1)),
    ("/condition add name: exhausted", "1d", "exhausted", "222", "622 2", (3, 0)),
    ("/hazard cold temperature: space", "1 turn", "freezing", "2222", "6222 2", (2, 1)),
    ("/hazard vacuum", "1 round", "vacuum", "2222", "6222 2", (0, 0)),
    ("/hazard suffocation", "1 turn", "suffocation", "2222", "6222 2", (0, 0)),
    ("/hazard drowning", "1 round", "drowning", "2222", "6222 2", (2, 1)),
    ("/hazard fall height: 4 controlled: true", None, "controlled jump", "6222", "622 2", (2, 1)),
    ("/afflict disease secret: false", None, "disease", "6222 622", "622 2", (3, 0)),
]


async def waiting(game, hazard, span, who="Reyes"):
    await game.do("/table settings rolls: players")
    await game.do(f"{hazard} who: {who}", [])
    if span:
        await game.do(f"/clock advance by: {span}", [])


@pytest.mark.parametrize(("hazard", "span", "button", "failed", "pushed", "after"), HAZARDS)
async def test_a_failure_waits_to_be_pushed_or_accepted(game, hazard, span, button, failed, pushed, after):
    await crew(game)
    await waiting(game, hazard, span)
    assert (await game.press(f"Reyes: {button}", d(failed), by=game.ann)).buttons == ["Push", "Accept"]
    assert await state(game) == (3, 0)

    await game.press("Accept", [], by=game.ann)
    assert await state(game) == after
    assert "stale" in await game.press_late("Push", [], by=game.ann)
    accepted = await game.conditions("Reyes")

    await game.do("/undo")
    await game.restart()
    await game.press("Push", d(pushed), by=game.ann)
    assert await state(game) == (3, 1)
    assert after != (3, 0) or await game.conditions("Reyes") != accepted


@pytest.mark.parametrize(
    ("hazard", "span", "faces", "after"),
    [
        ("/condition add name: dehydrated", "1 shift", "", (2, 1)),
        ("/hazard radiation dose: strong", "1 turn", "6", (2, 1)),
        ("/hazard explosion power: 1 range: short", None, "6", (2, 1)),
        ("/hazard fire intensity: 1", None, "6", (2, 1)),
    ],
)
async def test_a_hazard_with_no_roll_of_the_players_does_not_wait(game, hazard, span, faces, after):
    await crew(game)
    await game.do("/table settings rolls: players")
    await game.do(f"{hazard} who: Reyes", [] if span else d(faces))
    if span:
        await game.do(f"/clock advance by: {span}", d(faces))
    assert await state(game) == after


async def test_a_failed_push_counts_at_once(game):
    await crew(game)
    await waiting(game, "/hazard cold temperature: space", "1 turn")
    await game.press("Reyes: freezing", d("2222"), by=game.ann)
    assert (await game.press("Push", [], by=game.bob)).refused
    assert (await game.press("Push", d("2222 2"), by=game.ann)).buttons == []
    assert await state(game) == (2, 2)


async def test_a_bane_leaves_nothing_to_decide(game):
    await crew(game, "Stress 1")
    await waiting(game, "/hazard cold temperature: space", "1 turn")
    assert (await game.press("Reyes: freezing", d("2222 1 1"), by=game.ann)).buttons == []
    assert await state(game) == (2, 2)


async def test_the_gms_continue_accepts_a_held_roll(game):
    await crew(game)
    await waiting(game, "/hazard cold temperature: space", "15 min")
    await game.press("Reyes: freezing", d("2222"), by=game.ann)
    await game.press("Continue", [])
    assert await state(game) == (2, 1)


async def test_a_spare_six_can_go_to_a_friend_in_the_same_plight(game):
    await crew(game)
    await waiting(game, "/hazard cold temperature: space", "1 turn", "party")
    await game.press("Lund: freezing", d("2222"), by=game.bob)
    await game.press("Reyes: freezing", d("6622"), by=game.ann)
    await game.press("Give Lund a success", [], by=game.ann)
    await game.do("/clock advance by: 1 min", [])
    assert (await state(game, "Lund"), await game.now()) == ((3, 0), 8 * 3600 + 660)
