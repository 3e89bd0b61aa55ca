"""Typed stats and files, as users meet them."""

import json
import threading
from pathlib import Path

import pytest

from bot.game.actions import importing, typed
from bot.rules.gametime import DAY, START
from tests.fixtures.test_format_1 import FOLDER
from tests.harness import three_d
from tests.stock import stock

INPUTS = Path(__file__).parents[2] / "sheets" / "inputs"
BYSTANDERS = ("ann", "stranger")


async def bring(game, filename, by=None, **options):
    """Import a file at a new table, unless one is open."""
    if await game.rows() is None:
        await game.open("alien" if filename in ("npc-flag.json", "healing-time.json", "creature.json") else "gurps")
    return await game.do("/character import", by=by, file=(filename, (INPUTS / filename).read_bytes()), **options)


async def only_character(game):
    (who,) = (await game.table()).characters.values()
    return who


async def injury_from(game, blow):
    game.fixed_die = 3
    before = await only_character(game)
    await game.do("/damage", what=blow, who=before.name)
    return before.state.pools["hp"] - (await only_character(game)).state.pools["hp"]


async def asked(game, line, by=None):
    """A call that brings a private question, and stores nothing."""
    before = await game.rows()
    reply = await game.call(by or game.gm, line)
    assert (reply.private, bool(reply.buttons), await game.rows()) == (True, True, before)
    return reply


@pytest.mark.parametrize(
    ("armour", "dr"), [("leather armor DR 2", 2), ("Armour 2", 2), ("Mail DR 5", 5), ("Leather armor (DR 2)", 2)]
)
async def test_armour_in_words_is_dr_and_no_skill(game, armour, dr):
    await game.open("gurps")
    assert f"Read: ST 12 · DR {dr}" in await game.do(f"/character create stats: Mara: ST 12, {armour}", by=game.ann)
    assert (await game.export("Mara"))["skills"] == {}
    assert await injury_from(game, "7 cr") == 7 - dr


@pytest.mark.parametrize("command", ["/character create stats: Kell: ", "/character set what: Mara: "])
@pytest.mark.parametrize(
    ("entry", "answer", "read", "part", "stored"),
    [
        ("hy 11", "HT (attribute)", "HT 11", "attributes", ("ht", 11)),
        ("Stelth 13", "Stealth (skill)", "Stealth 13", "skills", ("Stealth", 13)),
        ("Stelth 13", "New skill", "Kept as new skills, which the rules do not list: Stelth", "skills", ("Stelth", 13)),
        ("Bolts 20", "Bolts (item)", "item Bolts 20", "items", ("Bolts", 20)),
    ],
)
async def test_a_doubtful_name_is_asked_about(game, command, entry, answer, read, part, stored):
    await game.open("gurps", "Mara: ST 10")
    assert entry in await asked(game, command + entry, game.ann)
    await game.restart()
    assert read in await game.press(answer, by=game.ann)
    assert stored in (await game.export(command.split()[-1].strip(":")))[part].items()


async def test_a_weapons_figure_with_no_weapon_is_refused(game):
    await game.open("gurps")
    assert "belongs to a weapon" in await game.refused("/character create stats: Mara: ST 10, RoF 9")


async def test_a_signed_load_is_added(game):
    await game.open("gurps", "Mara: ST 10, Load 15 lb")
    reply = await game.do("/character set what: Load +10 lb", by=game.ann)
    assert "Read: Load 25 lb" in reply
    assert "light encumbrance" in reply


async def test_several_doubts_are_settled_one_by_one_or_all_at_once(game):
    await game.open("gurps")
    await asked(game, "/character create stats: Guard x2: hy 11, Stelth 13, Bolts 20")
    await game.press("HP (attribute)")
    assert not (await game.table()).characters
    await game.press("Stealth, and yes to the rest")
    guard = await game.export("Guard 2")
    assert (guard["pools"]["hp"]["max"], guard["skills"], guard["items"]) == (11, {"Stealth": 13}, {"Bolts": 20})


async def test_a_doubt_about_one_of_a_party_changes_nobody_until_it_is_answered(game):
    await game.open("gurps", "Mara: ST 10, Gear: Bolts 5 (1 lb)", "Aldo: ST 10")
    await asked(game, "/character set what: Bolts 25, Load +1 lb who: party")
    await game.press("Bolts (item)")
    assert [(await game.export(name))["attributes"]["load"] for name in ("Mara", "Aldo")] == [26, 1]


async def test_nothing_that_is_read_of_an_npc_reaches_players(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/character create stats: Ogre: ST 23, Xenology 14, Gear: Rocks 3 npc: true")
    await game.do("/character set who: Ogre revealed: true")
    await asked(game, "/character set what: Stelth 17, Moaning 15, Will 9 (drunk) who: Ogre")
    assert "Stealth 17" in await game.press("Stealth")
    await game.do("/recap", by=game.ann)
    for user in BYSTANDERS:
        seen = game.seen_by(getattr(game, user)).partition("Ogre")[2]
        assert not [word for word in ("23", "Xenology", "Rocks", "Ste", "Moaning", "new skill", "gap") if word in seen]


async def test_a_typed_creature_is_an_unmet_npc_unless_the_gm_says_otherwise(game):
    await game.open("alien")
    assert (await game.do("/character create stats: Stalker: creature, Health 8, Mobility 10")).private
    await game.do("/character create stats: Cat: creature, Health 2 npc: false")
    assert "Stalker" not in game.seen_by(game.ann)
    assert [who.state.unrevealed for who in (await game.table()).characters.values()] == [True, False]


@pytest.mark.parametrize(
    ("filename", "blow", "injury"),
    [
        ("vitals-zero.json", "8 imp to vitals", 6),
        ("dr-qualified.txt", "5 cr", 3),
        ("dr-qualified.txt", "12 burn", 0),
        ("dr-place-word.txt", "7 cr", 2),
        ("dr-place-word.txt", "4 cr to leg", 3),
        ("dr-wording.txt", "5 cr", 3),
        ("dr-wording.txt", "6 cut", 3),
        ("heading-prefix.md", "10 pi", 2),
        ("label-break.txt", "5 cr", 3),
    ],
)
async def test_a_files_protection_meets_a_blow(game, filename, blow, injury):
    await bring(game, filename)
    assert await injury_from(game, blow) == injury


async def test_damage_reduction_halves_injury(game):
    await bring(game, "damage-reduction.gcs")
    who = await only_character(game)
    await game.do(f"/damage what: 8 cut who: {who.name}")
    assert (await game.pools(who.name))["hp"] == who.state.pools["hp"] - 6


@pytest.mark.parametrize(
    ("filename", "name", "levels"),
    [
        ("heading-prefix.md", "Wicker Sentry", {"Brawling": 14}),
        ("heading-name.txt", "Lamplighter", {"DX": 12, "Stealth": 13}),
        ("footnote.md", "Tansy Underbough", {"ST": 7, "DX": 14, "Stealth": 16}),
        ("label-break.txt", "Marsh Poacher", {"ST": 13, "DX": 12, "IQ": 9, "HT": 11}),
        ("skill-tl.gcs", "Pilot Wren", {"Navigation/TL8 (Land)": 11, "Navigation/TL3 (Land)": 15}),
    ],
)
async def test_a_files_levels_are_rolled_against(game, filename, name, levels):
    await bring(game, filename, game.ann)
    assert (await only_character(game)).name == name
    for what, level in levels.items():
        assert f"vs {level}" in await game.do("/roll", three_d(10), by=game.ann, what=what)


async def test_labels_and_figures_on_lines_of_their_own_give_hp(game):
    await bring(game, "label-break.txt")
    assert (await game.pools("Marsh Poacher"))["hp"] == 15


async def test_attack_lines_are_attacks_and_no_skills(game):
    await bring(game, "attack-line.txt", game.ann)
    assert (await only_character(game)).sheet.skills == {}
    for weapon, damages in (("Boathook", ["1d+2 imp", "2d+1 cr"]), ("Sling", ["2d-1 pi"])):
        reply = await game.do("/roll", three_d(10), by=game.ann, what=weapon)
        assert [label.partition("roll ")[2] for label in reply.buttons] == damages


async def test_a_flagged_npc_is_unmet_when_the_gm_imports_it(game):
    await bring(game, "npc-flag.json")
    assert (await only_character(game)).state.unrevealed
    assert "Depot" not in game.seen_by(game.ann)


@pytest.mark.parametrize("how", ["by a player", "for a player", "npc: false"])
async def test_a_flagged_npc_may_be_a_player_character(game, how):
    options = {"by a player": {"by": game.ann}, "for a player": {"player": game.ann}, "npc: false": {"npc": False}}
    await bring(game, "npc-flag.json", **options[how])
    assert not (await only_character(game)).state.npc


async def test_an_injury_heals_when_the_file_says(game):
    await bring(game, "healing-time.json", dice=[])
    assert [each.due for each in (await only_character(game)).conditions if each.shown] == [START + 2 * DAY]
    await game.do("/clock advance by: 2d")
    assert await game.conditions("Imre Kovac") == []


async def test_a_creatures_skill_is_its_whole_pool(game):
    await bring(game, "creature.json")
    creeper = await game.export("Vent Creeper")
    assert (creeper["pools"]["health"]["max"], creeper["attributes"]["armour"]) == (6, 4)
    assert "1 success" in await game.do("/roll what: Mobility who: Vent Creeper", [6] + [2] * 6)


async def test_a_second_character_is_said_not_to_be_active_and_one_press_changes_that(game):
    await game.open("gurps", "Mara: ST 10")
    assert "commands stay with Mara" in await game.do("/character create stats: Kell: ST 13", by=game.ann)
    assert (await game.press("Play Kell", by=game.bob)).refused
    await game.press("Play Kell", by=game.ann)
    assert "vs 13" in await game.do("/roll what: ST", by=game.ann)


async def test_a_dead_characters_successor_is_active_at_once(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/condition add name: dead who: Mara")
    await game.do("/character create stats: Kell: ST 13 player: @ann")
    assert "vs 13" in await game.do("/roll what: ST", by=game.ann)


async def test_an_energy_reserve_is_a_pool_that_refills_and_follows_the_sheet(game):
    await game.open("gurps", "Oda: IQ 14, Energy Reserve 1/5")
    await game.do("/clock advance by: 25 min doing: work")
    assert "Energy Reserve 3/5" in await game.do("/status", by=game.ann)
    assert "Energy Reserve 5/7" in await game.do("/character set what: Energy Reserve 7", by=game.ann)
    exported = await game.export("Oda")
    assert exported["pools"]["energy_reserve"] == {"current": 5, "max": 7}
    assert "Not read" not in await game.do(
        "/character import name: Twin", file=("o.json", json.dumps(exported).encode())
    )
    assert (await game.pools("Twin"))["energy_reserve"] == 5
    await game.do("/character set what: no Energy Reserve", by=game.ann)
    assert await game.pools("Oda") == {"hp": 10, "fp": 10}


async def test_whoever_keeps_an_old_sheet_is_told_once_and_privately(game):
    await game.do("/table import", file=("old.json", (FOLDER / "gurps.ordeal.json").read_bytes()))
    await game.do("/character set who: Mara player: @ann")
    for _ in range(2):
        await game.do("/roll what: 3d who: Mara", by=game.ann)
        assert "/character import it again" in game.seen_by(game.ann)
        await game.do("/item what: Bolts +1 who: Mara", by=game.ann)
        await game.restart()
    told = [game.seen_by(user).count("/character import it again") for user in (game.ann, game.gm, game.stranger)]
    assert (told, await stock(game, "Mara")) == ([1, 0, 0], {"bolts": 2})


async def test_long_text_is_read_off_the_event_loop(game, monkeypatch):
    threads = []

    def watched(read):
        return lambda *arguments: threads.append(threading.current_thread()) or read(*arguments)

    for module, name in ((typed, "read_stats"), (typed, "amend"), (importing, "read_file")):
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    await game.open("gurps", "Mara: ST 10")
    junk = "Kell: ST 10, " + ", ".join(["a 1 " * 9] * 30)
    await game.call(game.gm, "/character create", stats=junk)
    await game.call(game.gm, "/character set who: Mara", what=junk)
    await game.call(game.gm, "/character import", file=("junk.txt", junk.encode()))
    assert [thread is threading.current_thread() for thread in threads] == [True, False, False, False]
