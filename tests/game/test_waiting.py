"""Nothing waits in silence: pings, reminders, the wait setting, a player's DM and several GMs."""

import re

import pytest

from bot.rules.gametime import DAY, HOUR
from tests.harness import run_fresh, three_d
from tests.rules.alien.crew import crew, d


def pings(game, user):
    return sum(user.id in message.ping_user_ids for message in game.env.backend.messages[game.channel.id].values())


def close_dms(game, user):
    game.env.inject_error("POST", f"/channels/{user.user.dm_channel.id}/messages", status=403, code=50007, times=None)


async def pair(game):
    await game.open("gurps", "Mara: DX 14, HP 19, Axe (14): 1d cr", "Aldo: HP 19")


@pytest.mark.parametrize(
    "lines",
    [
        ["/gm ask what: HT who: Aldo"],
        ["/attack what: Axe at Aldo who: Mara"],
        ["/fight start who: Aldo"],
        ["/table settings rolls: players", "/damage what: 10 cr nkb who: Aldo"],
    ],
)
@pytest.mark.parametrize("wanted", [True, False])
async def test_a_player_is_pinged_for_whatever_waits_for_them(game, lines, wanted):
    await pair(game)
    game.fixed_die = 3
    for line in (f"/table settings pings: {wanted}", *lines, "/clock show"):
        await game.do(line)
    assert [pings(game, user) for user in (game.bob, game.ann, game.gm)] == [wanted, 0, 0]


async def test_the_gm_is_pinged_for_a_ruling_and_a_players_text_pings_nobody(game):
    await pair(game)
    await game.do("/character create stats: Ogre: ST 20 npc: true")
    await game.do("/character set who: Ogre revealed: true")
    await game.do("/attack", three_d(10), by=game.ann, what=f"Axe at Ogre // <@{game.bob.id}> @everyone")
    assert (pings(game, game.gm), pings(game, game.bob)) == (1, 0)


async def test_a_week_of_daily_ticks_with_one_silent_player_and_two_restarts(game):
    await pair(game)
    await game.do("/table settings wait: 36h")
    await game.do("/clock run every: 1d advance: 6h")
    start = await game.now()
    await game.do("/gm ask what: Per")
    asked_at = game.channel.last_message.created_at.timestamp()
    await game.press("Mara: Per", by=game.ann)

    await game.wait(DAY)
    assert await game.now() == start
    assert "A tick is skipped: the clock is waiting for Aldo" in game.public()[-1]
    # The request's own pings went with its edit.
    assert (pings(game, game.bob), pings(game, game.ann)) == (1, 0)
    assert "only reminder" in game.dms(game.gm)[-1]
    shown = await game.do("/clock show", by=game.ann)
    assert "not while a roll waits" in shown
    for text in (game.public()[-2], shown.text):
        goes_on = int(re.search(r"play goes on at <t:(\d+)", text)[1])
        assert goes_on == pytest.approx(asked_at + 36 * HOUR, abs=60)

    await game.restart(downtime=11 * HOUR)
    await game.wait(HOUR)
    assert "Aldo gave no answer in 1 d 12 h" in game.public()[-1]
    await game.wait(2 * DAY)
    await game.restart(downtime=2 * DAY)
    await game.wait(DAY + 13 * HOUR)
    assert await game.now() == start + 6 * 6 * HOUR
    assert sum("A tick is skipped" in text for text in game.public()) == 1


async def test_with_no_wait_there_is_one_reminder_however_long_it_takes(game):
    await pair(game)
    await game.do("/clock run every: 1d")
    await game.do("/fight start")
    for _ in range(3):
        await game.wait(DAY)
    assert sum("A tick is skipped" in text for text in game.public()) == len(game.dms(game.gm)) == 1
    assert ("Mara's turn" in game.public()[-1], pings(game, game.ann)) == (True, 1)


async def test_the_wait_passes_a_turn_and_takes_a_safe_defence_but_not_one_that_could_kill(game):
    await game.open("gurps", "Mara: DX 14, HP 19", "Aldo: HP 19")
    await game.do("/table settings wait: 1h")
    await game.do("/fight start")
    await game.wait(HOUR, [])
    assert "Aldo's turn" in game.public()[-1]
    await game.do("/attack what: Club 12 1d cr at Mara", three_d(10))
    await game.wait(HOUR, three_d(7))
    await game.do("/attack what: Club 12 9d cr at Aldo", three_d(10))
    for _ in range(3):
        await game.wait(DAY, [])
    assert "no answer in 1 h is passed over, unless that could kill" in await game.do("/clock show", by=game.bob)
    assert "Dodge 8" in (await game.do("/recap", by=game.bob)).buttons


async def test_the_wait_never_makes_a_death_roll(game):
    await crew(game)
    await game.do("/table settings wait: 1h")
    await game.do("/character set what: Reyes: Health 0/3")
    await game.do("/damage what: 0 injury: 61 who: Reyes")
    await game.do("/clock advance by: 1 round", d(""))
    await game.wait(DAY, [])
    reply = await game.do("/recap", by=game.ann)
    assert reply.text.startswith("Waiting for Reyes")
    assert reply.buttons[0].startswith("Reyes: dying")


@pytest.mark.parametrize("typed", ["10s", "40d", "soon"])
async def test_a_bad_wait_is_refused(game, typed):
    await pair(game)
    await game.refused(f"/table settings wait: {typed}")


async def poisoned_on_a_schedule(game):
    await pair(game)
    game.fixed_die = 6
    await game.do("/afflict poison name: arsenic who: Aldo")
    await game.do("/clock run every: 1d advance: 2h")


async def test_a_pause_reminds_the_gm_once_and_promises_them_no_tick(game):
    await poisoned_on_a_schedule(game)
    await game.wait(DAY)
    public = game.public()
    for _ in range(3):
        await game.wait(DAY)
    assert (game.public(), sum("A tick is skipped" in text for text in game.dms(game.gm))) == (public, 1)
    assert "Next tick" not in await game.do("/clock show")


async def test_a_gm_whose_dms_are_closed_is_pinged_with_no_reason(game):
    await poisoned_on_a_schedule(game)
    close_dms(game, game.gm)
    await game.wait(DAY)
    assert pings(game, game.gm) == 1
    assert not re.search("arsenic|symptom|paused", game.seen_by(game.bob))


def test_a_secret_that_holds_the_clock_pings_nobody_and_does_not_show():
    def scene(secret):
        async def play(game):
            await game.open("gurps", "Mara: HP 1")
            await game.do("/clock run every: 1d advance: 1s")
            if secret:
                await game.do("/afflict poison name: cyanide (follow-up) who: Mara")
            shown = await game.do("/clock show", by=game.ann)
            return re.sub(r"\d{9,}", "", shown.text), shown.buttons, pings(game, game.ann)

        return run_fresh(play)

    assert scene(secret=True) == scene(secret=False)


async def test_a_player_marks_themself_away_but_not_out_of_a_roll(game):
    await pair(game)
    await game.do("/activity doing: away", by=game.ann)
    assert not (await game.character("Mara")).is_present
    await game.do("/activity doing: routine", by=game.ann)
    await game.do("/gm ask what: HT")
    await game.refused("/activity doing: away", by=game.ann)


@pytest.mark.parametrize("line", ["/status", "/sheet", "/recap"])
async def test_a_player_looks_things_up_in_their_dm(game, line):
    await pair(game)
    await game.do("/afflict poison name: arsenic who: Mara")
    reply = await game.do(line, by=game.ann, where="dm")
    assert ("Mara" in reply, "crossing" in reply, "arsenic" in reply) == (True, True, False)
    await game.refused(line, by=game.stranger, where="dm")
    await game.refused("/hp change: -1", by=game.ann, where="dm")

    game.channel = game.guild.create_text_channel("second")
    await game.open("gurps", "Kell: ST 12")
    assert (await game.call(game.ann, line, where="dm")).buttons == ["crossing", "second"]
    assert "Kell" in await game.press("second", by=game.ann)


async def test_hidden_results_go_to_the_gm_who_asked_and_the_clocks_to_all(game):
    await pair(game)
    await game.do("/table gm user: @bob role: also")
    await game.do("/gm roll what: Per who: Mara", by=game.bob)
    await game.do("/gm ask what: Search who: Mara", by=game.bob)
    await game.press("Mara: Search", by=game.ann)
    assert (len(game.dms(game.bob)), game.dms(game.gm)) == (2, [])

    game.fixed_die = 6
    await game.do("/afflict poison name: arsenic who: Aldo", by=game.bob, where="dm")
    await game.do("/clock run every: 1h advance: 2h")
    await game.wait(HOUR)
    assert all("arsenic" in game.dms(user)[-1] for user in (game.gm, game.bob))


async def test_a_table_keeps_one_gm_whoever_leaves(game):
    await pair(game)
    await game.refused("/table gm user: @gm role: none")
    await game.refused("/table gm user: @ann role: also", by=game.ann)
    await game.do("/table gm user: @bob role: also")
    await game.do("/privacy")
    await game.press("Erase all")
    assert (await game.table()).seat.gms == (game.bob.id,)
    await game.do("/table gm user: @ann role: also", by=game.bob)
    await game.do("/table gm user: @bob role: none", by=game.ann)
    await game.refused("/clock advance by: 1h", by=game.bob)
    await game.do("/table close", by=game.ann)
    await game.do("/table reopen", by=game.ann)


@pytest.mark.parametrize(("every", "seconds"), [("day", DAY), ("Daily", DAY), ("hourly", HOUR), ("week", 7 * DAY)])
async def test_a_schedule_in_a_word(game, every, seconds):
    await pair(game)
    await game.do(f"/clock run every: {every}")
    assert (await game.table()).seat.schedule.every == seconds
