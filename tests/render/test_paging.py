"""A long account can be read without opening its file."""

from hypothesis import given
from hypothesis import strategies as st

from bot.render.controls import Button
from bot.render.escape import escape
from bot.render.message import compose, fits
from bot.render.viewer import TABLE
from bot.rules.events import Note
from tests.faults.scenes import query


async def long_night(game):
    await game.open_practice("gurps")
    await game.do("/hazard cold temperature: 0 who: party")
    return await game.do("/clock advance by: 8h through: true")


@given(st.lists(st.tuples(st.sampled_from("a*😀\\"), st.integers(1, 2500)), min_size=1, max_size=3))
def test_the_pages_fit_and_lose_nothing(runs):
    pages = []

    def pager(rest):
        pages.extend(rest)
        return Button("id", "Read on")

    message = compose([Note(letter * count) for letter, count in runs], TABLE, pager=pager)
    first = message.text.rpartition("\n")[0] if pages else message.text
    assert "".join((first, *pages)).replace("\n", "") == "".join(escape(letter * count) for letter, count in runs)
    assert all(fits(page, 1950) for page in pages)


async def test_the_pages_hold_what_the_file_does_and_turn_in_place(game):
    reply = await long_night(game)
    await game.restart()
    pages, shown = [await game.press("Read on")], len(game.messages(game.gm))
    while "Next page" in pages[-1].buttons:
        pages.append(await game.press("Next page"))
    assert len(pages) > 1
    assert len(game.messages(game.gm)) == shown
    assert (await game.press("Back")).text == pages[-2].text
    read = [line.removeprefix("-# ") for page in pages for line in page.text.splitlines()[:-1]]
    assert read == (await game.attachment(reply)).decode().replace("−", "-").splitlines()
    assert "HT against cold" not in game.seen_by(game.ann)


async def test_anyone_reads_on_from_a_public_message_in_private(game):
    await game.open("gurps")
    await game.do("/character create stats: Recruit x40: HT 10")
    await game.do("/status who: party")
    before = game.public()
    assert (await game.press("Read on", by=game.bob)).private
    assert (await game.press("Read on", by=game.ann)).private
    assert game.public() == before


async def test_erasing_a_user_takes_the_pages_that_may_name_them(game):
    await long_night(game)
    await game.do("/privacy", by=game.ann)
    await game.press("Erase", by=game.ann)
    assert (await game.press("Read on")).refused
    assert "Mara" not in str(query(game.database, "SELECT button FROM buttons"))
