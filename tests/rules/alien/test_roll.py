import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.alien.notation import read_side
from bot.rules.errors import Refusal
from tests.harness import labels
from tests.rules.alien.crew import crew, d, state, wait


async def test_a_pool_is_attribute_skill_and_stored_stress(game):
    await crew(game, "Stress 2")
    reply = await game.do("/roll what: stamina", d("1134 62"), by=game.ann)
    assert "1 success" in reply
    assert "Base 1 1 3 4 · Stress 6 2" in reply
    assert "Panic" not in reply
    assert not reply.private


@pytest.mark.parametrize("pool", ["Wits 2", "2s2", "2", "2 S 2"])
async def test_a_penalty_takes_base_dice_and_then_stress_dice(game, pool):
    await crew(game, "Stress 2")
    assert "1 success" in await game.do(f"/roll what: {pool}−3", d("6"), by=game.ann)
    reply = await game.do(f"/roll what: {pool}-4", [], by=game.ann)
    assert "Failure" in reply
    assert reply.buttons == []


async def test_a_push_keeps_sixes_adds_stress_and_works_once_for_the_owner(game):
    await crew(game, "Stress 1")
    await game.do("/roll what: Stamina", d("6234 5"), by=game.ann)
    assert (await game.press("Push", [], by=game.bob)).refused
    reply = await game.press("Push", d("622 34"), by=game.ann)
    assert "2 successes" in reply
    assert reply.buttons == []
    assert (await game.press_late("Push", [], by=game.ann)).refused
    assert await state(game) == (3, 2)


async def test_banes_forbid_a_push_and_force_one_panic_roll(game):
    await crew(game, "Stress 2")
    reply = await game.do("/roll what: Stamina", d("6234 11 4"), by=game.ann)
    assert "1 success" in reply
    assert "6 Panic Roll" in reply
    assert reply.buttons == []
    assert await state(game) == (3, 2)


async def test_a_bane_on_the_push_panics_once_at_the_raised_stress(game):
    await crew(game, "Stress 2")
    await game.do("/roll what: Stamina", d("2234 23"), by=game.ann)
    reply = await game.press("Push", d("6222 145 4"), by=game.ann)
    assert "1 success" in reply
    assert "panics at 7" in reply
    assert "loses the action" not in reply
    await game.press("Stress +1: Lund", [])
    assert (await state(game), await state(game, "Lund")) == ((3, 4), (3, 1))


async def test_a_panic_of_ten_cancels_the_action(game):
    await crew(game, "Stress 4")
    reply = await game.do("/roll what: Mobility", d("6623 1234 6"), by=game.ann)
    assert "panics at 10" in reply
    assert "loses the action" in reply
    await game.press("Stress +1: Lund", [])
    assert (await state(game), await state(game, "Lund")) == ((3, 5), (3, 1))


async def test_push_works_the_next_day_after_a_restart_and_silent_ticks(game):
    await crew(game)
    await game.do("/clock run every: 6h advance: 1 turn")
    await game.do("/roll what: Stamina", d("2234"), by=game.ann)
    await game.restart(downtime=24 * 3600)
    assert await game.now() > 8 * 3600
    assert "1 success" in await game.press("Push", d("6222 3"), by=game.ann)
    assert await state(game) == (3, 1)


@pytest.mark.parametrize(
    "event",
    [
        "/roll what: Reyes: Wits",
        "/clock advance by: 1 round",
        "/hp change: -1 who: Reyes",
        "/condition add name: panic who: Reyes",
    ],
)
async def test_a_push_that_is_overtaken_loses_its_button(game, event):
    await crew(game)
    reply = await game.do("/roll what: Stamina", d("2234"), by=game.ann)
    await game.do(event)
    assert not labels(next(each for each in game.messages(game.ann) if each.id == reply.messages[0].id))
    assert "stale" in await game.press_late("Push", [], by=game.ann)


async def test_hidden_events_leave_a_push_fresh(game):
    await crew(game)
    await game.do("/roll what: Stamina", d("2234"), by=game.ann)
    await game.do("/gm roll what: Observation who: Reyes")
    await game.do("/afflict disease who: Reyes", d("2222 222"))
    assert not (await game.press("Push", d("2222 2"), by=game.ann)).refused


@pytest.mark.parametrize(
    ("talent", "skill", "again"),
    [("True Grit", "Stamina", True), ("Reckless", "Mobility", True), ("Reckless", "Stamina", False)],
)
async def test_a_talent_allows_a_second_push_of_its_own_skills(game, talent, skill, again):
    await crew(game, talent)
    await game.do(f"/roll what: {skill}", d("2222"), by=game.ann)
    assert (await game.press("Push", d("2222 2"), by=game.ann)).buttons == ["Push"] * again
    if again:
        assert (await game.press("Push", d("2222 22"), by=game.ann)).buttons == []
        assert await state(game) == (3, 2)


async def test_stoic_uses_wits_for_stamina_and_tough_adds_health(game):
    await crew(game, "Wits 5, Stoic, Tough")
    await game.do("/roll what: Stamina", d("222222"), by=game.ann)
    assert await state(game) == (5, 0)


async def test_an_attribute_alone_has_no_stress_dice_and_no_push(game):
    await crew(game, "Stress 2")
    assert (await game.do("/roll what: Empathy", d("222"), by=game.ann)).buttons == []


async def test_help_adds_at_most_three(game):
    await crew(game)
    assert "+3 help" in await game.do("/roll what: Stamina +3 help", d("2222 222"), by=game.ann)
    assert "at most +3" in await game.refused("/roll what: Stamina +2 help +2 help from Lund", by=game.ann)


async def test_a_story_point_buys_one_success(game):
    await crew(game, "Story Points 1")
    await game.do("/roll what: Stamina", d("2222"), by=game.ann)
    reply = await game.press("Story Point", [], by=game.ann)
    assert "making 1" in reply
    assert "Story Point" not in reply.buttons
    assert (await game.pools("Reyes"))["story_points"] == 0


@pytest.mark.parametrize("typed", ["/roll what: Stamina vs 8", "/contest what: Stamina against: 8"])
async def test_a_tie_goes_against_the_active_side_which_alone_may_push(game, typed):
    await crew(game)
    assert "fails the opposed roll, as a tie does" in await game.do(typed, d("6623 66123455"), by=game.ann)
    assert "wins the opposed roll" in await game.press("Push", d("62 2"), by=game.ann)


async def test_an_opposed_roll_shows_no_numbers_of_an_npc(game):
    await crew(game)
    await game.do("/character create npc: true", stats="Guard 2: Wits 5, Observation 2, Mobility 2")
    await game.do("/character set who: Guard 2 revealed: true")
    reply = await game.do("/roll what: Mobility vs Guard 2: Observation", d("6622 6555555"), by=game.ann)
    assert "wins" in reply
    await game.do("/roll what: Mobility vs Guard 2", d("6622 55555"), by=game.ann)
    assert "5 5" not in game.seen_by(game.ann)


async def test_one_players_roll_never_makes_anothers_character_panic(game):
    await crew(game, lund="Stress 1")
    await game.do("/roll what: Command vs Lund", d("622 222 1"), by=game.ann)
    await game.press("Panic Roll: Lund", [6])
    assert await game.conditions("Lund") == ["panic"]


async def test_an_npc_has_no_stress_and_no_push(game):
    await crew(game)
    await game.do("/character create npc: true", stats="Guard: Strength 2")
    assert "no stress level" in await game.do("/stress change: +2 who: Guard")
    assert "Push" not in (await game.do("/roll what: Guard: Stamina", d("22"))).buttons
    await game.do("/hp change: -2 who: Guard", d("11"))
    assert await state(game, "Guard") == (0, 0)


async def test_a_typed_pool_needs_no_table_and_its_push_is_the_rollers(game):
    await game.do("/roll what: 5s2", d("62222 34"), by=game.ann)
    assert (await game.press("Push", [], by=game.bob)).refused
    await game.restart()
    reply = await game.press("Push", d("6222 123 4"), by=game.ann)
    assert "2 successes" in reply
    assert "Panic 7" in reply


@pytest.mark.parametrize(("typed", "faces"), [("2s1", "22 2"), ("2s2", "22 22"), ("2s0", "22")])
async def test_pushing_a_typed_pool_always_adds_to_the_characters_stress(game, typed, faces):
    await crew(game, "Stress 1")
    await game.do(f"/roll what: {typed}", d(faces), by=game.ann)
    await game.press("Push", d(f"{faces} 2"), by=game.ann)
    assert await state(game) == (3, 2)


async def test_a_typed_pool_panics_by_its_own_stress_dice(game):
    await crew(game, "Stress 1")
    reply = await game.do("/roll what: 2s3", d("22 122 4"), by=game.ann)
    assert "+2 Stress as typed" in reply
    assert (await state(game), await game.conditions("Reyes")) == ((3, 2), ["panic"])


@pytest.mark.parametrize("typed", ["5d s2", "5d6s2", "5b2s", "5d2s", "5 base, 2 stress", "5 + 2s", "5 Base Stress 2"])
async def test_other_ways_to_type_a_pool(game, typed):
    assert "Base 2 2 2 2 2 · Stress 6 3" in await game.do(f"/roll what: {typed}", d("22222 63"), by=game.ann)


async def test_a_skill_may_be_typed_with_its_attribute(game):
    await crew(game)
    assert "Stamina" in await game.do("/roll what: Strength + Stamina -1", d("222"), by=game.ann)


@pytest.mark.parametrize(
    ("typed", "instead"), [("Panic", "/panic"), ("air", "/supply"), ("Death Roll", "/clock"), ("armor", "/damage")]
)
async def test_a_roll_with_a_command_of_its_own_names_it(game, typed, instead):
    await crew(game)
    assert instead in await game.refused(f"/roll what: {typed}", by=game.ann)


async def test_a_broken_opponent_rolls_nothing(game):
    await crew(game, lund="Health 0/3")
    assert "wins" in await game.do("/roll what: Close Combat vs Lund", d("622"), by=game.ann)


@pytest.mark.parametrize(("typed", "faces", "total"), [("2d+1", "34", "8"), ("D66", "34", "34")])
async def test_plain_dice(game, typed, faces, total):
    await crew(game)
    assert f"🎲 {total}" in await game.do(f"/roll what: {typed}", d(faces), by=game.ann)


async def test_the_broken_make_no_skill_rolls_and_the_rest_of_a_party_does(game):
    await crew(game, "Health 0/3")
    assert "can't act: Broken" in await game.refused("/roll what: Stamina", by=game.ann)
    reply = await game.do("/roll what: Stamina who: party", d("2222"))
    assert reply.buttons == ["Push: Lund"]


async def test_a_hidden_roll_shows_no_panic_until_the_gm_allows_it(game):
    await crew(game, "Stress 1")
    before = game.seen_by(game.ann), await game.rows()
    await game.do("/gm roll what: Observation who: Reyes", d("222 1"))
    assert (game.seen_by(game.ann), await game.rows()) == before
    await game.press("Panic Roll: Reyes", [6])
    assert "panics at 7" in game.public()[-1]


async def test_a_skill_on_the_blind_list_goes_to_the_gm(game):
    await crew(game)
    await game.do("/table settings blind: Observation")
    reply = await game.do("/roll what: Observation", d("622"), by=game.ann)
    assert "success" not in reply
    assert reply.buttons == []
    assert "1 success" in game.dms(game.gm)[-1]


async def test_a_roll_that_the_gm_asks_for_can_be_pushed(game):
    await crew(game)
    await game.do("/gm ask what: Stamina-1 who: Reyes")
    await game.press("Reyes", d("222"), by=game.ann)
    assert "1 success" in await game.press("Push", d("622 2"), by=game.ann)


@pytest.mark.parametrize(
    ("stats", "doing", "after"),
    [("", None, (2, 1)), ("Banter", None, (2, 0)), ("", "exhausted", (2, 2)), ("", "starving", (1, 2))],
)
async def test_a_turn_of_rest(game, stats, doing, after):
    await crew(game, "Health 1/3, Stress 2", stats)
    if doing:
        await game.do(f"/condition add name: {doing} who: Reyes")
    await wait(game, "1 turn", doing="rest")
    assert await state(game) == after


async def test_a_routine_rests_only_at_night(game):
    await crew(game, "Health 1/3, Stress 50")
    await wait(game, "until 22:00")
    assert await state(game) == (1, 50)
    await wait(game, "until 12:00")
    assert await state(game) == (3, 2)


async def test_a_skill_roll_breaks_a_turn_of_rest(game):
    await crew(game, "Stress 1")
    await wait(game, "5 min", doing="rest")
    await game.do("/roll what: Stamina", d("6222 2"), by=game.ann)
    await wait(game, "5 min", doing="rest")
    assert await state(game) == (3, 1)
    await wait(game, "5 min", doing="rest")
    assert await state(game) == (3, 0)


@given(st.integers(0, 30), st.integers(0, 30), st.integers(-70, 10))
def test_a_modifier_changes_the_whole_pool_by_its_size(base, stress, modifier):
    dice = read_side(None, f"{base}s{stress}{modifier:+}").pool.dice
    assert sum(dice) == max(0, base + stress + modifier)
    assert dice[1] == stress or dice[0] == 0


@given(st.text("0123456789sSd +-−/:Stamina", max_size=16))
def test_any_text_is_a_pool_within_the_limit_or_a_refusal(text):
    try:
        pool = read_side(None, text).pool
    except Refusal:
        return
    assert 0 <= sum(pool.dice) <= 1000
