import asyncio
import re
import signal
import sys
import time
from asyncio.subprocess import PIPE
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from bot.demo import simulator
from bot.demo.table import open_table
from bot.game import schedule
from tests.demo.driver import PHONE, browse, needs_browser
from tests.standin.process import ROOT

SHORT = (800, 400)


async def read_until(process, pattern):
    async with asyncio.timeout(120):
        async for line in process.stdout:
            if found := re.search(pattern, line.decode()):
                return found
    pytest.fail(f"The demo ended without printing {pattern}")


@needs_browser
async def test_a_newcomer_rolls_and_reveals_a_hidden_roll_from_its_dm():
    arguments = ("-m", "bot", "demo", "--no-browser")
    demo = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=ROOT, stdout=PIPE, stderr=PIPE)
    try:
        async with browse((await read_until(demo, r"http://\S+"))[0]) as page:
            [first] = await page.messages()
            assert "GURPS" in first
            assert await page.buttons() == ["A fight", "A secret poison", "A journey"]

            await page.command("gm roll", what="Climbing", who="Ines")
            await page.wait_for("Direct message to you")
            [dm] = await page.marked("dm")
            assert re.search(r"Ines.*Climbing.*vs 12", dm, re.DOTALL)

            await page.view_as("Alex")
            [greeting] = await page.messages()
            assert "Alex, who plays Mara" in greeting
            await page.command("roll", what="Stealth-2")
            await page.wait_for(re.compile(r"Mara.*Stealth.*vs 12", re.DOTALL))

            await page.view_as("GM")
            await page.press("Reveal outcome", mark="dm")
            await page.view_as("Sam")
            await page.wait_for("Ines Climbing")
            assert await page.marked("dm") == []
        demo.send_signal(signal.SIGINT)
        output, errors = await asyncio.wait_for(demo.communicate(), 60)
        assert (demo.returncode, errors) == (0, b"")
        assert b"Ines" not in output
    finally:
        if demo.returncode is None:
            demo.kill()
            await demo.wait()


@needs_browser
async def test_two_tabs_keep_up_with_each_other_and_a_dm_reaches_only_its_recipient():
    async with open_table("gurps") as table, browse(table.url, SHORT) as gm:
        alex = await gm.another_tab(table.url)
        await alex.view_as("Alex")
        await gm.paste("/help")
        await gm.scroll_to_top()
        assert not await gm.newest_is_on_screen()
        await alex.paste("/roll what: Stealth show: gm")
        await gm.wait_for("Direct message to you")
        await gm.ready()
        assert await gm.newest_is_on_screen()
        assert "Stealth" in (await gm.marked("dm"))[0]
        assert await alex.marked("dm") == []

        await asyncio.gather(gm.paste("/hp change: -1 who: Ines"), alex.paste("/hp change: -3"))
        for tab in (gm, alex):
            await tab.wait_for("9/10")
            await tab.wait_for("8/11")


@needs_browser
async def test_the_page_takes_commands_during_a_long_forecast_and_after_a_failure(monkeypatch):
    async with open_table("gurps") as table, browse(table.url) as page:
        forecaster, finish = table.env.bot.dispatcher.forecaster, asyncio.Event()
        forecast = forecaster.forecast

        async def held_up(*arguments):
            await finish.wait()
            return await forecast(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(forecaster, "forecast", held_up)
            patch.setattr(simulator, "PATIENCE_SECONDS", 0.2)
            assert "Thinking" in await page.paste("/forecast over: 1h who: Mara")
            assert await page.status() == ""
            await page.paste("/hp change: -3 who: Mara")
            await page.wait_for("8/11")
            finish.set()
            await page.wait_for("Forecast for 1 h")

        async def broken(*arguments):
            raise RuntimeError("broken on purpose")

        with monkeypatch.context() as patch:
            patch.setattr(table.host, "run", broken)
            with pytest.raises(RuntimeError, match="did not carry this out"):
                await page.paste("/status")
        assert "5/11" in await page.paste("/hp change: -3 who: Mara")
        await page.things_to_try()
        assert "Mara's turn" in await page.press("A fight")


@needs_browser
async def test_a_player_on_a_phone_rolls_a_skill_from_the_sheet_by_taps_alone():
    dice = open_table("gurps", roll_die=lambda sides: 3)
    async with dice as table, browse(table.url, PHONE) as page:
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
    async with open_table("gurps") as table, browse(table.url, PHONE) as page:
        await page.command("condition add", name="starving", who="Ines")
        await page.command("clock run", every="1 min", advance="1d")
        await page.wait_for(re.compile("day 2", re.IGNORECASE))
        await page.ready()
        assert "Ines" in (await page.messages())[-1]
        assert await page.newest_is_on_screen()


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
@pytest.mark.parametrize(("game", "viewer"), [("gurps", "GM"), ("alien", "Alex")])
async def test_each_line_of_the_readme_is_answered_on_screen_when_pasted(game, viewer):
    readme = re.findall(r"`(/[^`]+)`", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert len(readme) >= 3
    async with open_table(game) as table, browse(table.url, PHONE) as page:
        await page.view_as(viewer)
        for line in readme:
            before = len(await page.messages())
            await page.scroll_to_top()
            await page.paste(line)
            new = (await page.messages())[before:]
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


@pytest.mark.parametrize("path", simulator.REWORDED)
def test_simcord_still_has_the_text_that_the_page_rewords(path):
    source = files("simcord.preview").joinpath("static", path[1:] or "index.html").read_text(encoding="utf-8")
    assert [old for old in simulator.REWORDED[path] if old not in source] == []


async def test_a_named_database_carries_on_where_it_was_left(tmp_path):
    for hp in (8, 5):
        async with open_table("gurps", tmp_path / "practice.db") as table:
            result = await table.viewers[1].slash(table.channel, "hp", change="-3")
            assert f"{hp}/11" in result.response.content


async def test_a_stall_does_not_expire_the_command_under_way(monkeypatch):
    async with open_table("gurps") as table:
        store, commit = table.env.bot.engine.store, table.env.bot.engine.store.commit

        async def slow_commit(changes):
            monkeypatch.setattr(table.env, "catch_up", lambda: table.env.backend.advance_clock(10))
            await asyncio.to_thread(time.sleep, simulator.PULSE_SECONDS * 2)
            await commit(changes)

        monkeypatch.setattr(store, "commit", slow_commit)
        result = await table.viewers[1].slash(table.channel, "hp", change="-3")
        assert "8/11" in result.response.content
