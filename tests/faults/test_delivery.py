"""The outbox, when Discord will not take a letter."""

import time

import pytest

from bot.render.message import Message, encode_message
from tests.faults.scenes import HOUR, LiveTable, query

ADVANCE = "/clock advance by: {} min"


def sends(game, channel=None):
    path = f"/channels/{(channel or game.channel).id}/messages"
    return [request.json for request in game.env.http_requests if request.method == "POST" and request.path == path]


def digests(game):
    return [int(text.split()[1]) for text in game.public() if "later" in text]


def fail(game, status, code=0, times=None, channel=None):
    path = f"/channels/{(channel or game.channel).id}/messages"
    game.env.inject_error("POST", path, status=status, code=code, times=times)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (500, 0), (429, 0), (400, 40004), (403, 20028)])
async def test_a_passing_failure_is_retried_ever_more_slowly_with_one_nonce(game, status, code):
    await game.open("gurps", "Mara: HT 12")
    fail(game, status, code)
    await game.do(ADVANCE.format(1))
    before = len(sends(game))
    await game.wait(HOUR)
    # Waits of 16, 32, 64, 128, 256 and 512 s, and then of 900 s.
    assert len(sends(game)) - before in (8, 9)
    await game.do(ADVANCE.format(2))
    await game.restart()
    assert len({body["nonce"] for body in sends(game)}) == 1, "the second letter waits behind the first"
    game.env.backend.faults.clear()
    await game.wait(901)
    assert digests(game) == [1, 2]


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10003), (403, 50001), (403, 50013), (400, 50083), (403, 160005), (400, 40058)]
)
async def test_a_dead_channel_is_parked_until_someone_calls_from_it(game, status, code):
    await game.open("gurps", "Mara: HT 12")
    fail(game, status, code)
    assert f"could not post in <#{game.channel.id}>" in await game.do(ADVANCE.format(1), where="dm")
    await game.restart()
    await game.wait(HOUR)
    assert len(sends(game)) == 1
    assert "could not" not in await game.do("/gm log", where="dm"), "the GM is told once"
    game.env.backend.faults.clear()
    assert "could not" not in await game.do("/status", by=game.ann)
    assert digests(game) == [1]


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 200000), (403, 240000), (413, 40005)])
@pytest.mark.parametrize("times", [1, 2])
async def test_a_refused_message_blocks_no_other(game, status, code, times):
    await game.open("gurps", "Mara: HT 12")
    fail(game, status, code, times)
    await game.do(ADVANCE.format(1))
    await game.do(ADVANCE.format(2))
    await game.wait(HOUR)
    assert (digests(game), len(sends(game))) == ([2], 3)
    assert any("Discord refused" in text for text in game.public()) == (times == 1)


async def test_a_copy_that_arrived_and_was_deleted_counts_as_delivered(game):
    await game.open("gurps", "Mara: HT 12")
    fail(game, 404, 10008, 1)
    assert "could not" not in await game.do(ADVANCE.format(1))
    await game.do(ADVANCE.format(2))
    assert digests(game) == [2]


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (400, 50007), (403, 50278), (400, 40003)])
async def test_closed_dms_leak_nothing_and_lose_nothing(game, status, code):
    await game.open("gurps", "Mara: HT 12")
    dm = game.users[game.gm.id].dm_channel
    fail(game, status, code, channel=dm)
    blind = await game.do("/roll what: 13 // the lock show: gm", by=game.ann, dice=[1, 2, 4])
    assert "DM" not in blind
    told = await game.do("/gm log")
    assert told.private
    assert "the lock" in told
    assert ("could not send you a DM" in told) == (code != 40003)
    assert "uccess" not in game.seen_by(game.ann)
    game.env.backend.faults.clear()
    await game.do("/status who: Mara")
    assert ["the lock" in text for text in game.dms(game.gm)] == [True]


async def test_ticks_reach_an_archived_thread_and_a_healthy_channel_past_a_deleted_one(bot):
    discord = bot.discord
    # The bot is never told of this thread, as it is not of an archived one.
    places = [discord.channel(parent=discord.channel()), discord.channel(), discord.channel()]
    archived, deleted, healthy = tables = [await LiveTable.open(bot, place) for place in places]
    for table in tables:
        await table.do("condition add", name="starving", who="Mara")
        await table.do("clock run", every="1h", advance="8h")
    deleted.channel.deleted = True
    for hours in (1, 2):
        await bot.stop()
        await bot.start(ahead=hours * HOUR)
        await discord.until(lambda n=hours: all(len(table.posts("later")) == n for table in (archived, healthy)))
        await discord.until(lambda: len(deleted.gm.dm.messages) == 1)
    assert sum(str(deleted.channel.id) in request.path for request in discord.requests) == 1
    assert "could not post" in (await discord.until(_told(deleted))).text


def _told(table):
    call = table.discord.slash(table.gm, table.gm.dm, "gm log")
    return lambda: call.followups and call


async def test_a_backlog_is_paced_and_what_is_awaited_goes_first(bot):
    table, discord = await LiveTable.open(bot), bot.discord
    await bot.stop()
    channels = [discord.channel() for _ in range(121)]
    for number, channel in enumerate(channels, 1):
        query(
            bot.database,
            "INSERT INTO outbox (id, table_id, destination, is_dm, urgent, message) VALUES (?, 1, ?, 0, ?, ?)",
            *(number, channel.id, channel is channels[-1], encode_message(Message("A digest"))),
        )
    began, before = time.perf_counter(), len(discord.requests)
    await bot.start()
    await discord.slash(table.gm, table.channel, "clock advance", by="1 min")
    await discord.until(lambda: table.posts("later") and all(channel.messages for channel in channels))
    posts = [request for request in discord.requests[before:] if request.path.startswith("/channels/")]
    order = [int(request.path.split("/")[2]) for request in posts]
    assert len(order) == len(set(order)) == 122
    assert order.index(channels[-1].id) < 40
    assert order.index(table.channel.id) < 121
    # A slow machine can only make this more true.
    assert all(post.at - began >= number // 50 for number, post in enumerate(posts))
