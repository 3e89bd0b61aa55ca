"""/table export, import and reopen."""

import gzip
import json

import pytest

from bot.formats.versions import FORMAT
from bot.game import privacy, table_file
from bot.rules import limits
from bot.rules.gametime import DAY, HOUR
from tests.faults.scenes import query


async def played(game):
    await game.open_practice("gurps")
    await game.do("/character create stats: Lurker: ST 14 npc: True")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/gm roll what: Per // ambush who: Aldo")
    await game.do("/hp change: -1 who: Aldo")
    await game.do("/undo")
    await game.do("/clock run every: 1h")
    return await exported(game)


async def exported(game):
    reply = await game.do("/table export")
    assert reply.private
    return await game.attachment(reply)


def move(game):
    game.channel = game.guild.create_text_channel("new-home")
    game.places[game.channel.id] = game.channel


async def test_a_campaign_moves_whole_and_the_importer_is_its_gm(game):
    data, old, before = await played(game), game.channel, await game.rows()
    await game.refused("/table export", by=game.ann)
    assert "already has a table" in await game.refused("/table import", file=("t.json", data))
    log = [(await game.do(f"/gm log entry: {number}")).text for number in range(1, 11)]
    posted = len(game.public())
    move(game)
    assert (await game.do("/table import", by=game.stranger, file=("t.json", data))).private
    await game.restart()
    table = await game.table()
    assert await game.rows() == before
    assert (table.seat.gm_id, table.seat.schedule.paused) == (game.stranger.id, True)
    assert table.seat.schedule.channel_id == game.channel.id
    assert "undone" in log[7]
    assert log == [(await game.do(f"/gm log entry: {number}", by=game.stranger)).text for number in range(1, 11)]
    assert "nothing to undo" in await game.refused("/undo", by=game.stranger)
    await game.do("/gm log entry: 7", by=game.stranger)
    await game.press("Reveal all of 7", by=game.stranger)
    assert "reveals" in game.public()[-1]
    assert len(game.public(old)) == posted, "nothing is posted in a channel that the file names"
    await game.do("/roll what: Stealth", by=game.ann)
    assert not any(secret in game.seen_by(game.ann).lower() for secret in ("arsenic", "lurker"))


def edited(change):
    def edit(data):
        found = json.loads(data)
        change(found)
        return json.dumps(found).encode()

    return edit


def first(found):
    return found["characters"][0]


FIGHT = {"started": 0, "order": [1, 2], "ranks": {"1": [1], "2": [2]}}
SPOILED = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-20],
    "gzip cut short": lambda data: gzip.compress(data)[:-20],
    "gzip with a changed byte": lambda data: gzip.compress(data)[:-6] + b"\0" * 6,
    "a bomb": lambda data: gzip.compress(b" " * (table_file.UNPACKED_BYTES + 1), 1),
    "too large": lambda data: data.ljust(limits.FILE_BYTES + 1),
    "deep": lambda data: b'{"x":' + b"[" * 100_000,
    "a character": lambda data: b'{"format": 1, "name": "Mara"}',
    "newer": edited(lambda found: found.update(format=FORMAT + 1)),
    "unknown game": edited(lambda found: found["world"].update(game="chess")),
    "a turn past the order": edited(lambda found: found["world"].update(fight=FIGHT | {"turn": 7})),
    "a fight of nobody": edited(lambda found: found["world"].update(fight=FIGHT | {"order": [], "ranks": {}})),
    "endless time": edited(lambda found: found["world"].update(now=10**30)),
    "twins": edited(lambda found: found["characters"].append(first(found))),
    "a crowd": edited(lambda found: found.update(characters=[first(found)] * 201)),
    "long name": edited(lambda found: first(found)["sheet"].update(name="x" * 65)),
    "huge ST": edited(lambda found: first(found)["sheet"]["attributes"].update(st=10**9)),
    "huge HP": edited(lambda found: first(found)["state"][0]["pools"].update(hp=-(10**12))),
    "huge owner": edited(lambda found: first(found)["state"][0].update(owner=2**64)),
    "unknown condition": edited(lambda found: first(found)["state"][1].append({"type": "Cursed"})),
    "no interval": edited(lambda found: found["schedule"].update(every=0)),
    "a path for a zone": edited(lambda found: found["schedule"].update(zone="../nowhere")),
    "log out of order": edited(lambda found: found["log"].reverse()),
    "log with a gap": edited(lambda found: found["log"].pop(3)),
    "markup": edited(lambda found: found["log"][-1]["entry"]["events"][0].update(page="[a](https://x.invalid)")),
}


async def test_a_damaged_or_hostile_file_is_refused_whole(game):
    data = await played(game)
    move(game)
    counts = "SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM log), (SELECT count(*) FROM characters)"
    before = query(game.database, counts)
    for name, spoil in SPOILED.items():
        reply = await game.call(game.gm, "/table import", file=("t.json", spoil(data)))
        assert reply.refused, name
        assert query(game.database, counts) == before, name


@pytest.mark.parametrize(
    "save",
    [gzip.compress, lambda data: json.dumps(json.loads(data), indent=2).replace("\n", "\r\n").encode("utf-8-sig")],
)
async def test_a_file_that_was_saved_again_reads_the_same(game, save):
    data, before = await played(game), await game.rows()
    move(game)
    await game.do("/table import", file=("t.txt", save(data)))
    assert await game.rows() == before


@pytest.mark.parametrize(("room", "whole"), [(200_000, True), (5_000, False)])
async def test_a_long_log_is_packed_and_only_then_cut(game, monkeypatch, room, whole):
    found = json.loads(await played(game))
    found["log"] = [found["log"][6] | {"number": number} for number in range(1, 2501)]
    move(game)
    await game.do("/table import", file=("t.json", json.dumps(found).encode()))
    monkeypatch.setattr(table_file, "_UPLOAD_BYTES", room)
    monkeypatch.setattr(table_file, "_PLAIN_BYTES", room)
    reply = await game.do("/table export")
    data = await game.attachment(reply)
    numbers = [entry["number"] for entry in json.loads(gzip.decompress(data))["log"]]
    assert len(data) <= room
    assert numbers == list(range(numbers[0], 2502))
    assert (numbers[0] == 1) == ("would not fit" not in reply) == whole
    move(game)
    await game.do("/table import", file=("t.json.gz", data))
    await game.do("/gm log")


async def test_a_closed_table_can_be_reopened_for_thirty_days(game):
    await played(game)
    before = await game.rows()
    await game.do("/table close")
    await game.restart(downtime=30 * DAY - HOUR)
    await privacy.delete_expired_tables(game.bot.engine, int(game.env.now().timestamp()))
    await game.refused("/table reopen", by=game.ann)
    await game.do("/table open game: alien", by=game.ann)
    assert "already has a table" in await game.refused("/table reopen")
    await game.do("/table close", by=game.ann)
    assert "paused" in await game.do("/table reopen")
    await game.wait(2 * HOUR)
    assert await game.rows() == before
    await game.do("/hp change: -1", by=game.ann)

    await game.do("/table close")
    await game.do("/table reopen", where="dm")
    await game.do("/table close")
    await game.restart(downtime=30 * DAY + 1)
    assert "30 days" in await game.refused("/table reopen")
