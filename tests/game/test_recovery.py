"""A closed table and a deleted character can be reached for 30 days, and what is exported comes back whole."""

import json

import pytest

from bot.game import privacy
from bot.rules.gametime import DAY, HOUR
from tests.faults.scenes import query
from tests.harness import three_d


def elsewhere(game, name="annex"):
    game.channel = game.guild.create_text_channel(name)
    game.places[game.channel.id] = game.channel


async def names(game):
    return [who.name for who in (await game.table()).characters.values()]


async def test_each_of_several_closed_tables_can_be_reopened_or_exported(game):
    await game.open("gurps", "Mara: HT 12", "Aldo: HT 10")
    await game.do("/table close")
    refusal = await game.refused("/status", by=game.ann)
    assert "closed" in refusal
    assert "/table open" not in refusal
    await game.open("alien", "Reyes: Strength 3")
    await game.do("/table export")
    exported = json.loads(await game.attachment(await game.press("Export crossing, 2 characters")))
    assert exported["world"]["game"] == "gurps"
    await game.do("/table close")
    assert len((await game.call(game.gm, "/table reopen")).buttons) == 2
    await game.press("2 characters")
    assert await names(game) == ["Mara", "Aldo"]


async def test_a_gm_whose_channel_was_taken_exports_there_and_reopens_elsewhere(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/clock run every: 1h")
    await game.do("/table close")
    await game.do("/table open game: alien", by=game.ann)
    assert b"Mara" in await game.attachment(await game.do("/table export"))
    assert b"Mara" not in await game.attachment(await game.do("/table export", by=game.ann))
    assert "channel or thread that has none" in await game.refused("/table reopen")
    elsewhere(game)
    await game.call(game.gm, "/table reopen")
    await game.press("crossing")
    await game.restart()
    await game.do("/condition add name: starving", by=game.ann)
    await game.press("Resume ticks")
    await game.wait(9 * HOUR)
    assert "-1 FP" in game.public()[-1]


async def test_a_deleted_character_comes_back_whole_when_undo_is_used_up(game):
    await game.open("gurps", "Mara: HT 12, HP 12", "Aldo: HP 99")
    await game.do("/hp change: -2 who: Mara")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/clock advance by: 10 min")
    await game.do("/character delete who: Mara", by=game.ann)
    await game.do("/clock advance by: 3d")
    for _ in range(50):
        await game.do("/hp change: -1 who: Aldo")
    await game.restart(downtime=29 * DAY)
    await game.refused("/character import from: Mara", by=game.bob)
    (offered,) = await game.suggest(game.ann, "character import", "from")
    await game.do(f"/character import from: {offered}", by=game.ann)
    assert await names(game) == ["Mara", "Aldo"]
    assert (await game.pools("Mara"))["hp"] == 10
    assert "arsenic" not in game.seen_by(game.ann)
    await game.do("/clock advance by: 49 min", [])
    assert "arsenic" in await game.do("/clock advance by: 1 min", three_d(3))


async def test_a_deleted_character_is_dropped_after_thirty_days(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/character delete who: Mara")
    await game.restart(downtime=30 * DAY + 1)
    await game.refused("/character import from: Mara")
    await privacy.delete_expired_tables(game.bot.engine, int(game.env.now().timestamp()))
    assert query(game.database, "SELECT * FROM deleted_characters") == []


async def test_a_character_whose_creation_was_undone_can_be_brought_back_beside_a_namesake(game):
    await game.open("gurps", "Mara: ST 13")
    await game.do("/undo")
    await game.do("/character create stats: Mara: ST 9")
    await game.call(game.gm, "/character import from: Mara")
    assert "name option" in await game.press("deleted")
    await game.do("/character import from: Mara name: Old Mara", by=game.ann)
    assert (await game.export("Old Mara"))["attributes"]["st"] == 13


async def test_a_gm_copies_from_a_bestiary_and_a_players_copy_holds_no_secret(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/character create stats: Goblin: ST 11, DR 2 npc: true")
    await game.do("/afflict poison name: arsenic who: Mara")
    elsewhere(game)
    await game.open("gurps")
    assert await game.suggest(game.ann, "character import", "from") == ["Mara (crossing)"]
    assert "Goblin" not in await game.refused("/character import from: Gobbo", by=game.ann)
    await game.do("/character import from: goblin count: 2")
    await game.do("/character import from: Goblin (crossing) count: 2")
    await game.do("/character import from: mara", by=game.ann)
    assert await names(game) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Mara"]
    assert (await game.character("Goblin 4")).state.unrevealed
    assert await game.conditions("Mara") == []
    await game.refused("/character import count: 2")


async def test_an_imported_table_tells_of_its_threads_fight_rolls_and_schedule(game):
    await game.open("gurps", "Mara: DX 12", "Aldo: DX 10")
    await game.do("/character set who: Aldo here: true", where=await game.thread())
    await game.do("/clock run every: 1d advance: 6h at: 20:00 Europe/Berlin")
    await game.do("/fight start who: Mara, Aldo")
    await game.do("/gm ask what: HT who: Mara")
    plan, data = (await game.table()).seat.schedule, await game.attachment(await game.do("/table export"))
    elsewhere(game)
    assert "Aldo was in a thread" in await game.do("/table import", file=("t.json", data))
    assert "Mara's turn" in "".join(game.public())
    assert "9 vs 10" in await game.press("Mara: ", three_d(9), by=game.ann)
    await game.press("Resume ticks")
    plan.channel_id = game.channel.id
    assert (await game.table()).seat.schedule == plan


async def test_a_character_with_fifty_secret_conditions_and_an_open_one_imports_either_way(game):
    await game.open("gurps", "Mara: HT 12")
    for _ in range(50):
        await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/condition add name: starving who: Mara")
    table, mara = await game.attachment(await game.do("/table export")), json.dumps(await game.export("Mara"))
    elsewhere(game)
    await game.do("/table import", file=("t.json", table))
    await game.do("/character import name: Twin", file=("mara.json", mara.encode()))
    assert len(await game.conditions("Mara")) == len(await game.conditions("Twin")) == 51


@pytest.mark.parametrize(("typed", "fp"), [("HP 8/10", 7), ("FP 8/10", 8), ("FP 2/10", 7)])
async def test_setting_a_pool_keeps_the_fp_lost_to_hunger(game, typed, fp):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock advance by: 1d")
    await game.do(f"/character set what: {typed} who: Mara")
    await game.do("/clock advance by: 2h doing: rest through: true")
    assert (await game.pools("Mara"))["fp"] == fp


async def test_a_far_off_timer_is_imported_beside_a_busy_one(game):
    await game.open("gurps", "Mara: HT 14")
    game.fixed_die = 2
    await game.do("/hazard cold temperature: 20 F who: Mara")
    await game.do("/hazard radiation dose: 5 who: Mara")
    data = json.dumps(await game.export("Mara")).encode()
    assert "Not read" not in await game.do("/character import name: Twin", file=("mara.json", data))
    assert await game.conditions("Twin") == await game.conditions("Mara")
