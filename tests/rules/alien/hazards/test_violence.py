import pytest

from tests.rules.alien.crew import crew, d, state, wait


@pytest.mark.parametrize(
    ("stats", "hazard", "faces", "after"),
    [
        ("", "fall height: 1", "", (3, 0)),
        ("", "fall height: 5", "", (1, 1)),
        ("", "fall height: 7 ft", "", (2, 1)),
        ("Armour 2", "fall height: 7 controlled: true", "6234 61", (2, 1)),
        ("Armour 2", "fall height: 4 controlled: true", "6634", (3, 0)),
        ("Stress 4", "fall height: 2 controlled: true", "6634 1222 6", (2, 6)),
        ("Synthetic", "fall height: 4 controlled: true", "6234", (2, 0)),
        ("", "explosion power: 6 range: engaged", "123455", (2, 1)),
        ("", "explosion power: 6 range: short", "123455", (3, 0)),
        ("", "explosion power: 6 range: medium", "", (3, 0)),
        ("", "explosion power: 9 range: medium", "662", (1, 1)),
        ("Armour 1", "explosion power: 9 range: medium", "662 6", (2, 1)),
        ("Armour 3", "fire", "61234555 623", (3, 0)),
    ],
)
async def test_damage_from_falls_blasts_and_fire(game, stats, hazard, faces, after):
    await crew(game, stats)
    await game.do(f"/hazard {hazard} who: Reyes", d(faces))
    assert await state(game) == after
    assert "burning" not in await game.conditions("Reyes")


@pytest.mark.parametrize(("setting", "faces", "left"), [("violent", "21 1 1", 2), ("none", "", 1)])
async def test_a_fall_that_breaks_injures_unless_the_table_says_not(game, setting, faces, left):
    await crew(game)
    await game.do(f"/table settings hazard_injuries: {setting}")
    await game.do("/hazard fall height: 6 who: Reyes", d(faces))
    assert await game.conditions("Reyes") == ["Broken", "ear injury (21)"][:left]


BEATS_IN_VAIN = "2222"
"""The Base dice of Reyes's Mobility."""


async def test_fire_grows_each_round_and_dies_when_it_does_no_damage(game):
    await crew(game)
    await game.do("/hazard fire intensity: 8 who: Reyes", d("61234555"))
    assert (await state(game), await game.conditions("Reyes")) == ((2, 1), ["burning"])
    await wait(game, "1 round", f"{BEATS_IN_VAIN} 2  612233445")
    await wait(game, "3 rounds", f"{BEATS_IN_VAIN} 22  1122334455")
    assert (await state(game), await game.conditions("Reyes")) == ((1, 2), [])


async def test_a_fire_that_deals_nothing_in_its_second_round_is_out(game):
    await crew(game)
    await game.do("/hazard fire intensity: 8 who: Reyes", d("61234555"))
    await wait(game, "1 round", f"{BEATS_IN_VAIN} 2  112233445")
    assert (await state(game), await game.conditions("Reyes")) == ((2, 1), [])


async def test_a_friend_puts_a_fire_out_with_mobility(game):
    await crew(game)
    await game.do("/hazard fire who: Reyes", d("61234555"))
    await game.do("/treat extinguish who: Reyes", d("6234"), by=game.bob)
    assert await game.conditions("Reyes") == []


async def test_the_death_roll_is_due_even_when_the_fire_dies(game):
    await crew(game, "Health 1/3")
    await game.do("/hazard fire who: Reyes", d("61234555 11 1"))
    await wait(game, "1 round", "112233445 2345")
    assert await game.conditions("Reyes") == ["Broken", "dying (burns)", "dead"]


async def test_a_secret_fire_is_never_named(game):
    await crew(game, "Health 1/3")
    await game.do("/hazard fire who: Reyes secret: true", d("61234555 11 1"))
    await game.do("/status", by=game.ann)
    assert "dying" in game.seen_by(game.ann)
    assert not any(word in game.seen_by(game.ann).lower() for word in ("fire", "burn"))
