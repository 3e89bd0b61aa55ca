import pytest

from bot.rules.gametime import DAY, HOUR
from bot.rules.tags import RollContext
from bot.rules.text import fold
from tests.rules.alien.crew import crew, d, state, wait


@pytest.mark.parametrize(
    ("stats", "what", "faces", "after"),
    [
        ("Armour 3", "2", "661", (3, 0)),
        ("Armour 3", "2", "621", (2, 1)),
        ("Armour 3", "2 Armor-Piercing", "62", (2, 1)),
        ("Armour 3", "2 no armour", "", (1, 1)),
        ("Armour 1, Resilient", "3", "6 622", (2, 1)),
    ],
)
async def test_armour_and_resilience_take_a_point_for_each_six(game, stats, what, faces, after):
    await crew(game, stats)
    await game.do(f"/damage what: {what} who: Reyes", d(faces))
    assert await state(game) == after


@pytest.mark.parametrize("typed", ["what: 9 cut", "what: -2", "what: lots", "what: 1 injury: 17"])
async def test_unreadable_damage_is_refused(game, typed):
    await crew(game)
    await game.refused(f"/damage {typed} who: Reyes")


async def test_being_broken_brings_an_injury_that_heals_on_the_clock(game):
    await crew(game)
    assert "🎲 3 Panic Roll" in await game.do("/damage what: 5 who: Reyes", d("31 4 2"))
    assert await state(game) == (0, 1)
    await wait(game, "1 turn")
    assert await state(game) == (1, 1)
    assert "-1 nose injury" in await game.do("/roll what: Manipulation", d("22 2"), by=game.ann)
    await wait(game, "95h 49min")
    assert await game.conditions("Reyes") == ["nose injury (31)"]
    await wait(game, "1 min")
    assert await game.conditions("Reyes") == []


async def test_each_further_attack_adds_an_injury_and_penalties_stack(game):
    await crew(game)
    await game.do("/damage what: 3 who: Reyes", d("31 4 1"))
    await game.do("/damage what: 1 who: Reyes", d("21 4 1"))
    await game.do("/hp change: +1 who: Reyes")
    await game.do("/roll what: Observation+1", d("2 22"), by=game.ann)


# Number, dice of healing time, seconds between Death Rolls, modifier to save the life, and penalties.
TABLE = [
    *[(number, 1, 0, 0, {}) for number in (22, 23, 26, 32)],
    *[(number, 2, 0, 0, {}) for number in (25, 35, 36, 41)],
    *[(number, 3, 0, 0, {}) for number in (42, 43, 56)],
    (14, 0, 0, 0, {"Mobility": -2}),
    (15, 0, 0, 0, {"Observation": -2, "Ranged Combat": -2}),
    (16, 1, 0, 0, {"Mobility": -2}),
    (21, 1, 0, 0, {"Observation": -2}),
    (24, 1, 0, 0, {"Manipulation": -2}),
    (31, 1, 0, 0, {"Manipulation": -1, "Observation": -1}),
    (33, 2, 0, 0, {"Mobility": -2, "Close Combat": -2}),
    (34, 2, 0, 0, {"Ranged Combat": -2, "Observation": -2}),
    (44, 1, DAY, 0, {"Stamina": -2, "Mobility": -2}),
    (45, 1, 6 * HOUR, 0, {}),
    (51, 2, DAY, 0, {"Mobility": -2}),
    (52, 1, 600, -1, {}),
    (53, 1, 600, -1, {}),
    (54, 0, 6 * HOUR, -1, {}),
    (55, 0, 6 * HOUR, -1, {}),
    (61, 2, 10, -1, {"Stamina": -1}),
    (62, 3, 10, -2, {"Stamina": -2}),
]


async def test_every_lasting_injury_by_number(game):
    await crew(game)
    now = await game.now()
    for number, dice, limit, aid, penalties in TABLE:
        await game.do(f"/damage what: 0 injury: {number} who: Reyes", [2] * dice + [1])
        reyes = await game.character("Reyes")
        injury, *dying = (condition for condition in reyes.conditions if condition.shown)
        assert injury.due == (now + 2 * dice * DAY if dice else None), number
        assert [(each.due - now, each.aid) for each in dying] == [(limit, aid)] * bool(limit), number
        skills = ("Stamina", "Mobility", "Observation", "Manipulation", "Ranged Combat", "Close Combat")
        assert {
            skill: by.value
            for skill in skills
            for by in reyes.modifiers(RollContext(frozenset(), frozenset({fold(skill)})))
        } == penalties, number
        await game.do("/undo")


@pytest.mark.parametrize(
    ("faces", "stress", "left"),
    [
        ("12 1", 1, ["Broken"]),
        ("13 1", 2, ["Broken"]),
        ("63", 1, ["Broken", "dead"]),
        ("66", 1, ["Broken", "dead"]),
        ("46 11 1 6222 622222", 1, ["Broken", "bowel wound (46)", "dying (bowel wound)", "gut infection"]),
    ],
)
async def test_injuries_with_an_effect_of_their_own(game, faces, stress, left):
    await crew(game)
    await game.do("/hp change: -3 who: Reyes", d(faces))
    assert (await state(game), await game.conditions("Reyes")) == ((0, stress), left)


async def test_a_groin_injury_hurts_on_each_exertion(game):
    await crew(game)
    await game.do("/damage what: 0 injury: 32 who: Reyes", d("1 1"))
    await game.do("/roll what: Stamina", d("2222"), by=game.ann)
    await game.do("/roll what: Mobility", d("2222"), by=game.ann)
    assert await state(game) == (2, 1)
    assert not (await game.press("Push", d("2222 2"), by=game.ann)).refused


async def dying_of_a_torn_aorta(game, lund="Medical Aid 3"):
    await crew(game, "Stress 4", lund)
    await game.do("/damage what: 3 who: Reyes", d("62 111 1"))


async def test_a_death_roll_has_no_stress_dice_and_comes_again(game):
    await dying_of_a_torn_aorta(game)
    await wait(game, "1 round", "61")
    assert "dead" not in await game.conditions("Reyes")
    await wait(game, "1 round", "55")
    assert "dead" in await game.conditions("Reyes")


async def test_time_alone_never_ends_death_rolls(game):
    await crew(game)
    await game.do("/damage what: 0 injury: 44 who: Reyes", d("1 1"))
    await game.do("/clock advance by: 1d", [])
    await game.press("Reyes: dying", d("62"), by=game.ann)
    await wait(game, "2d", "62 62")
    await game.do("/treat save-life who: Reyes", d("622"), by=game.bob)
    assert await game.conditions("Reyes") == []


async def test_the_clock_holds_a_death_roll_which_cannot_be_pushed(game):
    await dying_of_a_torn_aorta(game)
    await game.do("/clock advance by: 1 turn", [])
    assert (await game.press("Reyes: dying", d("55"), by=game.ann)).buttons == []
    assert "dead" in await game.conditions("Reyes")


async def test_a_story_point_can_buy_a_death_roll(game):
    await dying_of_a_torn_aorta(game)
    await game.do("/character set what: Reyes: Story Points 1")
    await game.do("/clock advance by: 1 round", [])
    assert (await game.press("Reyes: dying", d("55"), by=game.ann)).buttons == ["Story Point", "Accept: Reyes dies"]
    await game.press("Story Point", [], by=game.ann)
    assert "dead" not in await game.conditions("Reyes")


@pytest.mark.parametrize(("lund", "faces"), [("Medical Aid 3", "6234"), ("Medical Aid 3, Field Surgeon", "623444")])
async def test_saving_a_life_ends_the_death_rolls_but_leaves_them_broken(game, lund, faces):
    await dying_of_a_torn_aorta(game, lund)
    await game.do("/treat save-life who: Reyes", d(faces), by=game.bob)
    await wait(game, "3 rounds")
    assert await game.conditions("Reyes") == ["Broken", "torn aorta (62)"]


async def test_a_healer_tries_once_unless_with_better_gear(game):
    await dying_of_a_torn_aorta(game)
    await game.do("/treat save-life who: Reyes", d("2222"), by=game.bob)
    await game.press("Push", d("2222 2"), by=game.bob)
    assert "better gear" in await game.do("/treat save-life who: Reyes", [], by=game.bob)
    await game.do("/treat save-life who: Reyes modifier: 2", d("622222 2"), by=game.bob)
    assert await game.conditions("Reyes") == ["Broken", "torn aorta (62)"]


async def test_saving_your_own_life_is_at_minus_two_once_you_are_up(game):
    await crew(game, "Medical Aid 2")
    await game.do("/damage what: 3 who: Reyes", d("45 1 1"))
    await game.refused("/treat save-life who: Reyes", by=game.ann)
    await wait(game, "1 turn")
    await game.do("/treat save-life who: Reyes", d("622 2"), by=game.ann)
    assert await game.conditions("Reyes") == ["gut wound (45)"]


async def test_first_aid_gives_the_broken_a_point_for_each_six(game):
    await crew(game, "Health 0/3", "Medical Aid 2")
    await game.do("/treat first-aid who: Reyes", d("66234"), by=game.bob)
    assert (await state(game), await game.conditions("Reyes")) == ((2, 0), [])
    assert "restores nothing" in await game.do("/treat first-aid who: Reyes", [], by=game.bob)


async def test_removing_broken_gets_a_character_up(game):
    await crew(game, "Health 0/3")
    await game.do("/condition remove name: broken who: Reyes")
    assert (await state(game), await game.conditions("Reyes")) == ((1, 0), [])


async def test_first_aid_is_no_life_saving_roll(game):
    await dying_of_a_torn_aorta(game)
    assert "still dying" in await game.do("/treat first-aid who: Reyes", d("622222"), by=game.bob)
    await wait(game, "1 round", "22")
    assert "dead" in await game.conditions("Reyes")


async def test_first_aid_ends_an_ankle_injury(game):
    await crew(game)
    await game.do("/damage what: 0 injury: 14 who: Reyes", [1])
    await game.do("/treat first-aid who: Reyes", d("622"), by=game.bob)
    assert await game.conditions("Reyes") == []


@pytest.mark.parametrize(("treated", "left"), [(True, []), (False, ["spine injury (56)"])])
async def test_a_spine_injury_is_permanent_without_medical_aid(game, treated, left):
    await crew(game)
    await game.do("/damage what: 0 injury: 56 who: Reyes", d("111 1"))
    if treated:
        await game.do("/treat first-aid who: Reyes", d("622"), by=game.bob)
    await wait(game, "30d")
    assert await game.conditions("Reyes") == left


async def test_care_halves_the_healing_time_once_with_a_try_a_day(game):
    await crew(game)
    await game.do("/damage what: 0 injury: 31 who: Reyes", d("5 1"))
    await game.do("/treat care who: Reyes", d("222"), by=game.bob)
    await game.do("/treat care who: Reyes", [], by=game.bob)
    await wait(game, "1d")
    await game.do("/treat care who: Reyes", d("622"), by=game.bob)
    await wait(game, "1d")
    await game.do("/treat care who: Reyes", [], by=game.bob)
    await wait(game, "23h")
    assert "nose injury (31)" in await game.conditions("Reyes")
    await wait(game, "1h")
    assert "nose injury (31)" not in await game.conditions("Reyes")


@pytest.mark.parametrize(
    ("typed", "instead"),
    [("/fp change: -1", "/stress"), ("/fright", "/panic"), ("/afflict poison name: arsenic", "/afflict disease")],
)
async def test_a_gurps_command_names_the_one_to_use(game, typed, instead):
    await crew(game)
    reply = await game.refused(f"{typed} who: Reyes")
    assert "belongs to GURPS" in reply
    assert instead in reply
