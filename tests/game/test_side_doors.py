"""Ways round the secrets, and defaults that would surprise."""

import pytest

from bot.rules.gametime import DAY, HOUR, START
from tests.harness import playing, three_d


@pytest.mark.parametrize(
    ("rules", "stats", "skill"), [("gurps", "Karate 15", "Karate"), ("alien", "Strength 5, Stamina 2", "Stamina")]
)
async def test_a_borrower_acts_for_an_npc_without_its_numbers(game, rules, stats, skill):
    await game.open_practice(rules)
    await game.do("/character create", stats=f"Guard: {stats}", npc=True)
    await game.do("/character lend who: Guard to: @ann")
    await game.do(f"/roll what: {skill} who: Guard", by=game.ann)
    for line in (f"/odds what: {skill} who: Guard", "/character export who: Guard"):
        assert "only the GM sees" in await game.refused(line, by=game.ann)
        await game.do(line)


async def test_a_reply_about_npcs_is_private_whether_or_not_one_is_hidden(game):
    await game.open("gurps", "Mara: HP 10")
    assert (await game.do("/status who: party, npcs")).private


async def test_removing_an_open_condition_does_not_betray_its_secret_twin(game):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/condition add name: starving who: Aldo secret: true")
    assert not (await game.do("/condition remove name: starving who: party")).private
    assert game.public()[-1] == "Mara is no longer starving"
    assert await game.conditions("Aldo") == []


async def test_a_reveal_button_from_before_an_undo_reveals_no_other_secret(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/status who: Mara")
    await game.do("/undo")
    await game.do("/afflict poison name: cyanide who: Mara")
    assert (await game.press("Reveal Mara: arsenic")).refused
    assert "cyanide" not in game.seen_by(game.ann)


async def test_a_pause_for_a_secret_does_not_show_on_the_clock(tmp_path):
    async def shown(poisoned):
        async with playing(tmp_path / f"{poisoned}.db") as game:
            await game.open("gurps", "Mara: HP -5/10")
            await game.do("/clock run every: 1h")
            if poisoned:
                await game.do("/afflict poison name: arsenic who: Mara")
            await game.wait(HOUR)
            assert ("paused" in await game.do("/clock show")) == poisoned
            assert "paused" not in game.seen_by(game.ann)
            return (await game.do("/clock show", by=game.ann)).text

    assert await shown(True) == await shown(False)


async def test_the_table_hears_of_a_resume_if_it_heard_of_the_pause(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/clock run every: 1h")
    await game.do("/clock pause")
    assert "paused" in await game.do("/clock show", by=game.ann)
    await game.press("Resume ticks")
    assert "Next tick" in game.public()[-1]


async def test_a_handover_from_a_thread_is_announced_to_the_whole_table(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/table gm user: @ann", where=await game.thread())
    assert "Its GM is now" in game.public()[-1]


@pytest.mark.parametrize("line", ["/roll", "/task", "/contest against: 12"])
async def test_a_roll_in_the_gms_dm_is_hidden_unless_shown_to_the_table(game, line):
    line += " what: Mara: DX"
    await game.open("gurps", "Mara: HP 10")
    before = game.public()
    assert "Reveal outcome" in (await game.do(line, where="dm")).buttons
    assert game.public() == before
    await game.do(line, where="dm", show="table")
    assert "DX" in game.public()[-1]


async def test_an_alien_request_does_not_count_out_its_hidden_modifier(game):
    await game.open("alien", "Reyes: Strength 4, Stamina 1")
    await game.do("/gm ask what: Stamina hidden: -2 gas")
    await game.press("Reyes", [6, 2, 3], by=game.ann)
    assert "1 success" in game.public()[-1]
    assert "6 2 3" not in game.seen_by(game.ann)
    assert "6 2 3" in game.dms(game.gm)[-1]


async def test_refusals_and_questions_in_a_dm_name_the_table(game):
    await game.open("gurps", "Mara: HP 10")
    assert "Table crossing" in await game.refused("/hp change: 3 who: Mara", where="dm")
    assert "Table crossing" in await game.do("/hp change: -3", where="dm")
    assert "thread" in await game.refused("/character set who: Mara here: true", where="dm")


@pytest.mark.parametrize("line", ["/hp change: -1", "/roll what: Stealth", "/damage what: 3 cr"])
async def test_someone_with_no_character_is_not_offered_other_peoples(game, line):
    await game.open("gurps", "Mara: HP 10")
    assert "/character create" in await game.refused(line, by=game.stranger)


async def test_the_log_keeps_the_command_that_a_name_button_completed(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/hp change: -1")
    await game.press("Mara")
    assert "/hp change: -1 → Mara" in await game.do("/undo")


async def test_being_handed_an_older_character_leaves_the_active_one(game):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    await game.do("/character set who: Mara player: @bob")
    assert "Aldo" in await game.do("/hp change: -1", by=game.bob)


async def test_a_gm_is_offered_the_whole_partys_conditions_and_a_player_their_own(game):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    await game.do("/condition add name: starving who: Aldo")
    assert await game.suggest(game.gm, "condition remove", "name") == ["starving"]
    assert await game.suggest(game.gm, "condition remove", "name", who="Mara") == []
    assert await game.suggest(game.ann, "condition remove", "name") == []


async def test_a_request_takes_a_leading_name_and_a_saved_roll(game):
    await game.open("gurps", "Mara: Stealth 14", "Aldo: HP 10")
    await game.do("/character save name: sneak what: Stealth-2", by=game.ann)
    assert "Aldo" not in await game.do("/gm ask what: Mara: sneak -1")
    assert "vs 11" in await game.press("Mara", three_d(10), by=game.ann)


async def test_what_begins_out_of_time_starts_counting_on_the_return(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/activity doing: away who: Mara")
    await game.do("/clock advance by: 4d")
    await game.do("/condition add name: nauseated who: Mara duration: 10 min")
    assert "ends in 10 min" in await game.do("/status who: Mara")
    await game.do("/clock advance by: 1d")
    await game.do("/activity doing: routine who: Mara")
    assert "is no longer nauseated" in await game.do("/clock advance by: 10 min")
    assert await game.now() == START + 5 * DAY + 600


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("20:00", "UTC"),
        ("8pm gmt", "UTC"),
        ("20:00 berlin", "Europe/Berlin"),
        ("8 pm New York", "America/New_York"),
        ("20:00 Istanbul", "Asia/Istanbul"),
        ("20:00 Port-au-Prince", "America/Port-au-Prince"),
        *((f"20:00 {name}", None) for name in ("EST", "ast", "CEST", "IST", "UTC+2", "GMT-5")),
    ],
)
async def test_a_time_zone_is_a_place_and_never_a_guess_from_an_abbreviation(game, typed, zone):
    await game.open("gurps")
    if zone is None:
        assert "by its city" in await game.refused("/clock run every: 1d", at=typed)
    else:
        await game.do("/clock run every: 1d", at=typed)
        assert (await game.table()).seat.schedule.zone == zone


async def test_a_roll_that_is_blind_by_itself_introduces_no_npc(game):
    await game.open("gurps", "Mara: HP 10")
    await game.do("/character create stats: Bandit x2: Per 12 npc: true")
    before = game.public()
    assert "9 vs 12" in await game.do("/roll what: Per // the ambush who: bandits", three_d(9, 14))
    assert game.public() == before
    assert await game.suggest(game.ann, "status", "who") == ["party", "Mara"]


@pytest.mark.parametrize("line", ["/hp change: -1 who: Mara", "/gm ask what: Mara: HT"])
async def test_a_call_from_the_dm_about_a_split_party_goes_to_their_thread(game, line):
    await game.open("gurps", "Mara: HP 10", "Aldo: HP 10")
    thread = await game.thread()
    await game.do("/character set who: Mara here: true", where=thread)
    at_home, apart = game.public(), game.public(thread)
    await game.do(line, where="dm")
    assert (game.public(), len(game.public(thread))) == (at_home, len(apart) + 1)


@pytest.mark.parametrize("blind", [False, True])
async def test_a_requested_roll_that_the_clock_makes_is_told_in_the_digest(game, blind):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/gm ask what: HT", blind=blind)
    await game.do("/clock advance by: 1h")
    assert "HT: failure" in await game.press("Continue", three_d(12))
    assert ("HT: failure" in game.seen_by(game.ann)) != blind


async def test_damage_for_an_unknown_name_says_so(game):
    await game.open("gurps", "Mara: HP 10")
    for user in (game.gm, game.ann):
        assert "Nobody here is called “Zed”" in await game.refused("/damage", what="Zed: 9 cut", by=user)
    await game.do("/damage", what="1 cr // cause: a rock", by=game.ann)


async def test_a_turning_point_in_a_players_own_roll_pauses_the_ticks(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/table settings rolls: players")
    await game.do("/character set what: FP 4/10 who: Mara")
    await game.do("/activity doing: work who: Mara")
    await game.do("/hazard cold temperature: 0 who: Mara")
    await game.do("/clock run every: 1h advance: 30 min")
    await game.wait(HOUR)
    assert "paused" not in await game.press("Mara: cold", three_d(15), by=game.ann)
    assert "paused" in game.dms(game.gm)[-1]
    await game.wait(2 * HOUR)
    assert await game.now() == START + HOUR // 2


@pytest.mark.parametrize(
    "line",
    [
        "/feat rescue victim: lurk who: Mara",
        "/contest what: ST against: Lurker: ST who: Mara",
        "/roll what: Mara: ST vs Lurker: ST",
        "/treat first-aid who: Mara by: Lurker",
        "/treat bandage who: Lurker by: Mara",
        "/treat care who: Mara by: Lurker",
    ],
)
async def test_an_unmet_npc_in_a_second_role_is_named_only_to_the_gm(tmp_path, line):
    async with playing(tmp_path / "unmet.db") as game:
        await game.open("gurps", "Mara: Swimming 16, First Aid 12")
        await game.do("/character create stats: Lurker: First Aid 14, Physician 14 npc: true")
        game.fixed_die = 3
        await game.do("/hp change: -3 who: Mara, Lurker")
        await game.do(line)
        await game.do("/clock advance by: 2d doing: rest")
        for look in ("/status", "/recap", "/character export"):
            await game.do(look, by=game.ann)
        assert (await game.character("Lurker")).state.unrevealed
        assert "lurk" not in (game.seen_by(game.ann) + game.files["json"].decode()).lower()
