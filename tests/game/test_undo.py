import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.help.reference import all_commands
from bot.rulebook.index import topics
from bot.rules.gametime import DAY, HOUR, START
from tests.harness import Reply, labels, playing, run_fresh, three_d

NOT_UNDONE = ("/table", "/undo", "/privacy", "/forecast", "/fight odds")
SCRIPTS = {
    rules: [
        lines
        for lines in (
            *(command.extras["examples"].get(rules) for command in all_commands().values()),
            *(rule.example for topic in topics() if topic.game == rules for rule in topic.rule),
        )
        if lines and not any(line.startswith(NOT_UNDONE) for line in lines)
    ]
    for rules in ("gurps", "alien")
}


@settings(max_examples=25)
@given(st.sampled_from(list(SCRIPTS)), st.data())
def test_undo_and_redo_restore_the_exact_state(rules, data):
    scripts = data.draw(st.lists(st.sampled_from(SCRIPTS[rules]), min_size=3, max_size=6))

    async def scene(game):
        await game.open_practice(rules)
        history, steps = [await game.rows()], (await game.table()).steps
        for line in [line for lines in scripts for line in (*lines, "/clock advance by: 70 min")]:
            await game.call(game.gm, line)
            if (await game.table()).steps != steps:
                history, steps = [*history, await game.rows()], (await game.table()).steps
            elif line.startswith("/defend"):
                # It is part of the attack's step.
                history[-1] = await game.rows()
            assert await game.rows() == history[-1]
        await game.restart()
        for earlier in reversed(history[:-1]):
            await game.do("/undo")
            assert await game.rows() == earlier
        assert (await game.table()).seat.schedule is None
        redos = [message for message in game.messages(game.gm) if "Redo" in labels(message)]
        for later, message in zip(history[1:], reversed(redos), strict=True):
            await game.gm.click(message, label="Redo")
            assert await game.rows() == later

    run_fresh(scene)


async def test_undo_goes_back_fifty_changes(game):
    await game.open("gurps", "Mara: HP 999")
    for _ in range(51):
        await game.do("/hp change: -1 who: Mara")
    for _ in range(50):
        await game.do("/undo")
    assert "nothing to undo" in await game.refused("/undo")
    assert (await game.pools("Mara"))["hp"] == 998


async def test_the_notice_goes_to_those_who_saw_the_change_and_the_log_keeps_it(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/hp change: -1d who: Mara", [3])
    await game.do("/condition add name: starving who: Mara secret: true")
    before = game.public()
    await game.do("/undo")
    assert game.public() == before
    assert "undone" in await game.press_late("Reveal Mara")
    await game.do("/undo")
    assert "-3 HP" in game.public()[-1]
    assert "/hp change: -1d who: Mara · undone" in await game.do("/gm log")


async def test_undo_brings_back_a_deleted_character_in_their_place(game):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    before = await game.rows()
    await game.do("/character delete who: Mara", by=game.ann)
    await game.do("/undo")
    assert await game.rows() == before
    reply = await game.do("/status")
    assert reply.text.index("Mara") < reply.text.index("Aldo")


async def test_correcting_one_fact_leaves_everyone_elses_dice_alone(tmp_path):
    def rolls(reply, name):
        return [line for line in reply.text.splitlines() if line.startswith(f"-# {name}") and " vs " in line]

    async with playing(tmp_path / "own-dice.db", scripted=False) as game:
        await game.open("gurps", "Mara: HT 12", "Aldo: HT 12")
        await game.do("/hazard cold temperature: 20 who: party")
        first = await game.do("/clock advance by: 3h")
        await game.do("/undo")
        await game.do("/condition remove name: cold who: Aldo")
        second = await game.do("/clock advance by: 3h")
    assert len(rolls(first, "Mara")) == 6
    assert len(set(rolls(first, "Mara"))) > 1
    assert rolls(second, "Mara") == rolls(first, "Mara")


async def test_a_continue_button_from_a_time_that_was_undone_is_refused(game):
    await game.open("gurps", "Mara: HP 10")
    for line in ("/clock advance by: 10d", "/gm ask what: HT", "/clock advance by: 1h", "/undo", "/undo"):
        await game.do(line)
    assert (await game.press("Continue (1 h)")).refused
    assert await game.now() == START


async def test_undoing_an_answer_gives_the_player_a_button_again(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/gm ask what: HT")
    await game.press("Mara", three_d(9), by=game.ann)
    await game.do("/undo")
    assert "12 vs 10" in await game.press("Mara", three_d(12), by=game.ann)


async def test_an_undone_request_does_not_claim_that_everyone_rolled(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/gm ask what: HT")
    await game.do("/undo")
    assert "The GM no longer asks for a roll: HT" in game.public()
    assert "stale" in await game.press_late("Mara", [], by=game.ann)


@pytest.mark.parametrize("line", ["/fight next", "/fight end"])
async def test_undo_in_a_fight_shows_whose_turn_it_is_again(game, line):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 10")
    await game.do("/fight start")
    await game.do(line)
    await game.do("/undo")
    assert game.public()[-1].endswith("Mara's turn\n▶ Mara\n▷ Aldo")
    assert "Aldo's turn" in await game.press("Next", by=game.ann)


async def test_a_private_change_is_undone_to_each_who_saw_it(game):
    await game.open("alien", "Reyes: Strength 3", "Lund: Strength 3")
    await game.do("/condition add name: synthetic who: party secret: true")
    await game.do("/character save name: dock what: Piloting", by=game.ann)
    before = game.public()
    await game.do("/undo")
    assert "undid" in game.dms(game.ann)[-1]
    assert "dock" in game.dms(game.ann)[-1]
    await game.do("/undo")
    for user, own, other in ((game.ann, "Reyes", "Lund"), (game.bob, "Lund", "Reyes")):
        notice = game.dms(user)[-1]
        assert ("undid" in notice, own in notice, other in notice) == (True, True, False)
    assert game.public() == before


async def test_an_undone_tick_is_told_only_where_it_showed(game):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    thread = await game.thread()
    await game.do("/character set who: Aldo here: true", where=thread)
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock run every: 1h advance: 8h")
    await game.wait(HOUR)
    before = game.public(thread)
    assert "Resume ticks" in (await game.do("/undo")).buttons
    assert "undid" in game.public()[-1]
    assert game.public(thread) == before


async def test_thirty_quiet_ticks_are_one_step_and_the_notice_gives_their_time(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/clock advance by: 10 min")
    await game.do("/clock run every: 1d")
    for _ in range(30):
        await game.wait(DAY)
    await game.restart()
    reply = await game.do("/undo")
    assert "The clock goes back 30 d, to day 1, 08:10" in reply
    assert "paused" in reply
    await game.wait(2 * DAY)
    assert await game.now() == START + 600
    assert "goes on 30 d" in await game.press("Redo")
    assert await game.now() == START + 600 + 30 * DAY
    await game.wait(DAY)
    assert await game.now() == START + 600 + 31 * DAY


async def test_ticks_of_passed_rolls_use_one_step_and_send_no_dm(game):
    await game.open("gurps", "Mara: HT 14", "Aldo: HT 14")
    await game.do("/hazard cold temperature: 20 who: Mara")
    await game.do("/clock run every: 1h")
    await game.do("/character delete who: Aldo")
    before, game.fixed_die = await game.rows(), 2
    for _ in range(60):
        await game.wait(HOUR)
    assert game.dms(game.gm) == []
    await game.do("/undo")
    assert await game.rows() == before
    assert (await game.do("/gm log")).text.count("scheduled tick · undone") == 4
    assert "Back at the table: Aldo" in await game.do("/undo")


async def test_undo_takes_back_a_schedule_before_what_came_earlier(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/clock run every: 1h")
    assert "No ticks are scheduled" in await game.do("/undo")
    await game.wait(3 * HOUR)
    assert (await game.conditions("Mara"), await game.now()) == (["arsenic"], START)
    await game.press("Redo")
    await game.wait(HOUR - 1, [])
    assert await game.now() == START, "ticks that fell meanwhile are not owed"


@pytest.mark.parametrize("lines", [["/table gm user: @gm"], ["/table close", "/table reopen"]])
async def test_undo_never_passes_over_what_it_cannot_take_back(game, lines):
    await game.open("gurps", "Mara: HT 10")
    for line in lines:
        await game.do(line)
    for _ in range(2):
        assert "cannot be taken back" in await game.refused("/undo")
    assert "Gone from the table: Mara" in await game.press("undo the change before")


async def test_redo_is_only_for_the_latest_undo_and_ends_with_a_new_change(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/condition add name: starving who: Mara secret: true")
    await game.do("/hp change: -1 who: Mara")
    first = await game.do("/undo")
    await game.do("/undo")
    assert "undone more since" in Reply(await game.gm.click(first.messages[0], label="Redo"))
    public = game.public()
    await game.press("Redo")
    assert game.public() == public
    assert not (await game.press("Reveal Mara")).refused, "the change's buttons come back with it"
    assert "no longer be redone" in Reply(await game.gm.click(first.messages[0], label="Redo"))
    assert (await game.pools("Mara"))["hp"] == 10


async def test_undo_takes_back_a_pool_with_the_trait_that_gave_it(game):
    await game.open("gurps", "Oda: IQ 14")
    await game.do("/character set what: Energy Reserve 2/5 who: Oda")
    await game.do("/undo")
    assert "energy_reserve" not in (await game.character("Oda")).state.pools
    await game.press("Redo")
    assert (await game.character("Oda")).state.pools["energy_reserve"] == 2
