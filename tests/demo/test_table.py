import asyncio
import re
import signal
import sys
import time
from asyncio.subprocess import PIPE
from urllib.parse import urlsplit

import pytest

from bot.demo import realtime
from bot.demo.table import open_table
from bot.demo.welcome import THINGS_TO_TRY
from bot.examples import parse_line
from bot.game import schedule
from tests.demo.driver import CHROMIUM, NO_BROWSER, PHONE, browse
from tests.standin.process import ROOT

needs_browser = pytest.mark.skipif(CHROMIUM is None, reason=NO_BROWSER)


async def read_until(process, pattern):
    async with asyncio.timeout(120):
        async for line in process.stdout:
            if found := re.search(pattern, line.decode()):
                return found
    pytest.fail(f"The demo ended without printing {pattern}")


@needs_browser
async def test_a_newcomer_rolls_in_the_browser_and_reads_a_dm_in_the_terminal():
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=ROOT,
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        async with browse((await read_until(demo, r"http://\S+"))[0]) as page:
            [first] = await page.messages()
            assert "GURPS" in first
            assert "Alex plays Mara" in first

            await page.command("gm roll", what="Climbing", who="Ines")
            await read_until(demo, "DM to GM")
            await page.view_as("Alex")
            assert len(await page.messages()) == 1

            reply = await page.command("roll", what="Stealth-2")
            assert re.search("success|failure", reply, re.IGNORECASE)
            assert "Mara" in reply
            assert "Stealth" in reply

            number = (await read_until(demo, r"Type (\d+) .*Reveal outcome"))[1]
            demo.stdin.write(f"{number}\n".encode())
            await page.wait_for("Ines")
        demo.send_signal(signal.SIGINT)
        assert (await asyncio.wait_for(demo.wait(), 60), await demo.stderr.read()) == (0, b"")
    finally:
        if demo.returncode is None:
            demo.kill()
            await demo.wait()


@needs_browser
async def test_a_player_on_a_phone_rolls_a_skill_from_the_sheet_by_taps_alone():
    dice = open_table("gurps", roll_die=lambda sides: 3)
    async with dice as table, browse(table.url, width=PHONE, height=844) as page:
        await page.view_as("Alex")
        await page.command("hp", change="-2")
        await page.command("sheet")
        assert "Stealth 12" in await page.press("Skills")
        assert await page.newest_is_on_screen()
        await page.pick("Stealth 12")
        await page.view_as("Sam")
        *_, hurt, rolled = await page.messages()
        assert "9/11" in hurt
        assert "Success by 3 · Stealth" in rolled


@needs_browser
async def test_a_tick_appears_on_the_page_with_nobody_touching_it(monkeypatch):
    # The shortest interval is a minute, so the first tick is brought forward.
    plan = schedule.plan
    monkeypatch.setattr(schedule, "plan", lambda *options: plan(*options[:-1], options[-1] - 57))
    async with open_table("gurps") as table, browse(table.url) as page:
        await page.command("condition add", name="starving", who="Ines")
        await page.command("clock run", every="1 min", advance="1d")
        await page.wait_for(re.compile("day 2", re.IGNORECASE))
        assert "Ines" in (await page.messages())[-1]


@needs_browser
async def test_a_pasted_line_runs_as_a_command_and_is_not_left_for_players_to_read():
    async with open_table("gurps") as table, browse(table.url) as page:
        await page.paste("/condition add name: starving who: Ines secret: True")
        await page.wait_for("Only you can see this")
        await page.paste("/hp nonsense: 3")
        await page.wait_for("could not run that line")
        await page.view_as("Alex")
        await page.paste("/hp change: -3")
        await page.wait_for("8/11")
        assert not any("Ines" in text or "could not run" in text for text in await page.messages())


@needs_browser
@pytest.mark.parametrize(("game", "viewer"), [(game, viewer) for game in THINGS_TO_TRY for viewer in ("GM", "Alex")])
async def test_each_line_of_the_readme_and_the_welcome_is_answered_on_screen_when_pasted(game, viewer):
    readme = re.findall(r"`(/[^`]+)`", (ROOT / "README.md").read_text(encoding="utf-8"))
    async with open_table(game) as table, browse(table.url, width=PHONE, height=844) as page:
        await page.view_as(viewer)
        [welcome] = await page.messages()
        assert len(readme) >= 3
        assert all(line in welcome for line in THINGS_TO_TRY[game])
        for line in (*readme, *THINGS_TO_TRY[game]):
            before = len(await page.messages())
            # As someone does who copies the line from the welcome.
            await page.scroll_to_top()
            await page.paste(line)
            new = (await page.messages())[before:]
            assert new, line
            assert new[0].startswith(f"{viewer} used {line.split()[0]}"), line
            assert await page.newest_is_on_screen(), line


@needs_browser
async def test_a_pasted_line_is_read_as_discord_reads_it_or_refused_with_the_cause():
    async with open_table("gurps") as table, browse(table.url) as page:
        await page.view_as("Alex")
        for line, answer in {
            "/Roll Stealth-2": "vs 12",
            "/roll what:Climbing+2 show:me": "vs 15",
            "/roll": "needs the option what",
            "/fright -2": "“-2” needs the name of an option",
            "/drink drinks: many": "drinks can't be “many”",
            "/drink 900": "100",
            "/character import file: mara.gcs": "to attach a file",
            "/dance": "no such command",
        }.items():
            assert answer in await page.paste(line), line
        await page.paste("/character import")
        await page.page.get_by_role("dialog").get_by_role("textbox").first.fill("Kell: ST 12, DX 10, IQ 10, HT 11")
        await page.page.get_by_role("button", name="Submit").click()
        await page.wait_for("Kell")


async def test_a_port_that_cannot_be_used_gets_a_plain_message():
    async with open_table("gurps") as table:
        arguments = ("-m", "bot", "demo", "--no-browser", "--port", str(urlsplit(table.url).port))
        second = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=ROOT, stderr=PIPE)
        _, error = await asyncio.wait_for(second.communicate(), 120)
    assert second.returncode == 1
    assert re.fullmatch(r"The practice table could not start: .* port \d+\.\n", error.decode())


@pytest.mark.parametrize("game", THINGS_TO_TRY)
async def test_everything_that_the_first_message_suggests_works(game):
    async with open_table(game) as table:
        for line in THINGS_TO_TRY[game]:
            command, options = parse_line(line)
            result = await table.viewers[0].slash(table.channel, command, **options)
            assert not result.response.content.startswith("⚠"), line


async def test_a_named_database_carries_on_where_it_was_left(tmp_path):
    for hp in (8, 5):
        async with open_table("gurps", tmp_path / "practice.db") as table:
            result = await table.viewers[1].slash(table.channel, "hp", change="-3")
            assert f"{hp}/11" in result.response.content


async def test_a_stall_does_not_expire_the_command_under_way(monkeypatch):
    async with open_table("gurps") as table:
        store, commit = table.env.bot.engine.store, table.env.bot.engine.store.commit

        async def slow_commit(changes):
            monkeypatch.setattr(realtime, "catch_up", lambda env: env.backend.advance_clock(10))
            await asyncio.to_thread(time.sleep, realtime.PULSE_SECONDS * 2)
            await commit(changes)

        monkeypatch.setattr(store, "commit", slow_commit)
        result = await table.viewers[1].slash(table.channel, "hp", change="-3")
        assert "8/11" in result.response.content
