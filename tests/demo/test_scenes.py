"""What the guide offers. Every die shows the same face, so that each scene goes one way."""

from itertools import permutations

import pytest

from bot.demo.script import SCENES, THINGS_TO_TRY
from bot.demo.table import open_table
from tests.demo.driver import PHONE, browse, needs_browser


def refusals(table):
    return [each.content for each in table.env.backend.messages[table.channel.id].values() if "⚠" in each.content]


async def characters(table):
    seated = await table.env.bot.engine.tables.in_channel(table.channel.id)
    return {who.name: who for who in seated.characters.values()}


@pytest.mark.parametrize("game", THINGS_TO_TRY)
async def test_every_line_in_each_seats_menu_works(game):
    async with open_table(game, roll_die=lambda sides: 3) as table:
        for member in reversed(table.viewers):
            for line in THINGS_TO_TRY[game][member.name]:
                assert await table.host.press(member, line), line
                assert refusals(table) == [], line


@pytest.mark.parametrize("game", SCENES)
async def test_any_scene_and_its_buttons_work_after_any_other(game):
    async with open_table(game, roll_die=lambda sides: 4) as table:
        gm, alex, _ = table.viewers
        cast = sorted(await characters(table))
        for label in (label for pair in permutations(SCENES[game], 2) for label in pair):
            await table.host.press(alex, label)
            assert (refusals(table), sorted(await characters(table))) == ([], cast), label
        for label, scene in SCENES[game].items():
            await table.host.press(gm, label)
            # Each forecast takes seconds, and has tests of its own.
            for line in (
                line for line in scene.follow_ups.values() if not line.startswith(("/forecast", "/fight odds"))
            ):
                await table.host.press(gm, line)
                assert refusals(table) == [], line


async def test_a_scene_renews_the_party_and_spares_a_visitors_own_character():
    async with open_table("gurps") as table:
        gm = table.viewers[0]
        for line in ("/character create stats: Kell: ST 12", "/hp change: -3 who: Kell, Mara"):
            await table.host.run(gm, line)
        await table.host.press(gm, "A fight")
        seated = await characters(table)
        assert (seated["Mara"].state.pools["hp"], seated["Kell"].state.pools["hp"]) == (11, 9)


@needs_browser
async def test_a_gurps_fight_poison_and_journey_by_taps_on_a_phone():
    die = 3
    async with open_table("gurps", roll_die=lambda sides: die) as table, browse(table.url, PHONE) as page:
        await page.view_as("Alex")
        await page.press("A fight")
        assert "Mara's turn" in (await page.marked("ping"))[0]
        # A 9 hits at skill 14, and fails against a Parry of 8.
        assert "Mara hits Goblin 1" in await page.pick("Goblin 1", "Broadsword")
        assert "Ines's turn" in (await page.messages())[-1]
        assert await page.newest_is_on_screen()

        die = 4
        await page.things_to_try()
        seen = await page.press("A secret poison")
        assert "7/11" in seen
        assert "arsenic" not in "".join(await page.messages())
        await page.view_as("GM")
        assert "first symptom of arsenic" in "".join(await page.messages())
        await page.press("Hidden roll")
        assert "Per" in (await page.marked("dm"))[0]

        die = 2
        await page.things_to_try()
        assert "miles to go" in await page.press("A journey")
        assert "in all" in await page.press("Another day")
        assert await page.newest_is_on_screen()
        assert (await page.buttons())[-2:] == ["Another day", "Will they arrive?"]

        await page.view_as("Sam")
        for _ in range(2):
            before = len(await page.messages())
            await page.pick("Cast a spell", "Run a command")
            assert "Aldo casts Light" in "".join((await page.messages())[before:])


@needs_browser
async def test_an_alien_attack_by_taps_on_a_phone():
    async with open_table("alien", roll_die=lambda sides: min(sides, 6)) as table, browse(table.url, PHONE) as page:
        await page.press("A fight")
        while "Reyes's turn" not in "".join(await page.messages()):
            await page.press("Next")
        await page.view_as("Alex")
        assert "Reyes attacks Lurker with Carbine" in await page.pick("Lurker", "Carbine")
        assert "Reyes hits Lurker" in await page.press("Accept")


async def test_only_an_options_name_begins_an_option_in_a_pasted_line():
    async with open_table("gurps", roll_die=lambda sides: 3) as table:
        await table.host.run(table.viewers[0], "/cast what: light on mara: +3 against cold who:Aldo")
        assert not refusals(table)
        assert "Light" in [each.title for each in (await characters(table))["Mara"].conditions]
