import json

import pytest

from bot.rules.alien.synthetics import Synthetic
from bot.rules.character import Seen
from bot.sheets.statblock import read_stats
from tests.harness import Reply, three_d
from tests.sheets.samples import (
    alien_actor,
    alien_item,
    encoded,
    gca5_file,
    gcs_sheet,
    gcs_skill,
    gurps_actor,
    tags,
    vtt_file,
)
from tests.stock import stock

TRAITS = [{"name": "Hard to Kill", "levels": 2}, {"name": "Likes Cheese"}]


def sheet(**fields):
    return encoded(gcs_sheet(**{"traits": TRAITS, "skills": [gcs_skill("Knife", 14)]} | fields))


async def upload(game, data, by=None, filename="hero.bin", **options):
    return await game.do("/character import", by=by or game.ann, file=(filename, data), **options)


async def test_the_reply_says_what_was_read_what_applies_and_what_was_not(game):
    await game.open("gurps")
    reply = await upload(game, sheet(hp=(9, 13), skills=[gcs_skill("Knife", 14), gcs_skill("Alchemy", None)]))
    for words in (
        "GCS sheet",
        "ST 12, DX 13",
        "1 skill, 2 traits",
        "applies: Hard to Kill 2\n",
        "Alchemy has no level",
    ):
        assert words in reply
    assert reply.private
    assert "Brída joins the table" in game.public()[-1]
    assert "Alchemy" not in game.public()[-1]
    assert await game.pools("Brída") == {"hp": 9, "fp": 11}
    assert "Success" in await game.do("/roll what: Knife", three_d(14), by=game.ann)


@pytest.mark.parametrize(
    ("data", "name", "strength"),
    [
        (gca5_file(), "Orsk", 14),
        (vtt_file(), "Zoë", 11),
        (encoded(gurps_actor()), "Ines", 13),
        (b"ST 9; DX 9", "old hand", 9),
    ],
)
async def test_each_format_is_known_by_its_content(game, data, name, strength):
    await game.open("gurps")
    await upload(game, data, filename="old_hand.gcs")
    assert (await game.export(name))["attributes"]["st"] == strength


async def test_a_large_file_is_read_or_refused_in_the_worker(game):
    await game.open("gurps")
    large = gca5_file(extra=tags(groups=tags(item="library data") * 5000))
    await upload(game, large)
    assert (await game.character("Orsk")).sheet.attributes["hp"] == 16
    assert "broken at line 2" in await game.refused("/character import", file=("cut.gca5", large[:-9]))


async def test_importing_again_keeps_wounds_lists_changes_and_can_be_undone(game):
    await game.open("gurps")
    await upload(game, sheet())
    await game.do("/character set what: current HP 10 who: Brída")
    await game.do("/condition add name: starving who: Brída")
    before = await game.rows()
    await upload(game, sheet(st=13, hp=(15, 15), traits=TRAITS[:1], skills=[gcs_skill("Bow", 12)]))
    for change in ("ST 12 → 13", "HP 13 → 15", "new Bow 12", "no Knife", "no Likes Cheese"):
        assert change in game.public()[-1]
    assert (await game.pools("Brída"))["hp"] == 12
    assert await game.conditions("Brída") == ["starving"]
    await game.do("/undo")
    assert await game.rows() == before


async def test_importing_over_a_character_of_another_name(game):
    await game.open("gurps", "Mara: ST 10")
    await upload(game, gca5_file(), who="Mara")
    assert "was Mara" in game.public()[-1]
    assert [(who.name, who.state.pools["hp"]) for who in (await game.table()).characters.values()] == [("Orsk", 16)]


async def test_only_the_owner_or_gm_replaces_a_sheet(game):
    await game.open("gurps", "Brída: ST 10")
    await game.do("/character lend who: Brída to: @bob")
    assert "name option" in await game.refused("/character import", by=game.bob, file=("b.gcs", sheet()))
    await upload(game, sheet(), game.bob, name="Twin")
    assert (await game.character("Twin")).state.owner == game.bob.id


async def test_an_npc_is_imported_without_a_trace(game):
    await game.open("gurps")
    before = game.public()
    await upload(game, sheet(name="Bear, Black"), game.gm, npc=True)
    assert (await game.character("Bear Black")).state.unrevealed
    assert game.public() == before


async def test_a_wrong_file_changes_nothing(game):
    await game.open("gurps", "Mara: ST 10")
    template = encoded({"version": 5, "id": "B1", "traits": []})
    assert "template" in await game.refused("/character import who: Mara", file=("a.gcs", template))


async def test_long_lists_go_to_files(game):
    await game.open("gurps", "Brída: ST 10")
    reply = await upload(game, sheet(skills=[gcs_skill(f"Lore {number}", number % 2 * 12) for number in range(300)]))
    assert [file.filename for file in reply.messages[0].attachments] == ["changes.txt", "not-read.txt"]


async def test_pasting_a_stat_block_into_the_form(game):
    await game.open("gurps")
    shown = await game.gm.slash(game.channel, "character import", npc=True)
    reply = Reply(
        await game.gm.submit_modal(shown, {"text": "ST 13; DX 11; HT 12.\nSkills: Spear-13.", "name": "Guard"})
    )
    assert "No IQ is given, so 10 is used" in reply
    guard = await game.character("Guard")
    assert (guard.state.npc, guard.sheet.skills) == (True, {"Spear": 13})


async def test_an_alien_actor_arrives_with_conditions_rads_injuries_and_gear(game):
    await game.open("alien")
    suit = alien_item("armor", "Suit", modifiers={"skills": {"stamina": {"value": -1}}}, armorrating=2, airsupply=5)
    drug = alien_item("item", "Pills", "false", {"attributes": {"stress": {"value": 1}}})
    items = [suit, drug, alien_item("talent", "Nerves of Steel"), alien_item("critical-injury", "#14 Sprained Ankle")]
    actor = alien_actor(items=items, effects=[{"statuses": ["starving"]}], radiation={"value": 1, "permanent": 2})
    reply = await upload(game, encoded(actor))
    assert "applies: Nerves of Steel" in reply
    assert await game.pools("Okoro") == {"health": 3, "stress": 2, "rads": 1, "permanent_rads": 2}
    assert await stock(game, "Okoro") == {"air": 5, "suit": 1, "pills": 1}
    starving, injury = await game.conditions("Okoro")
    assert (starving, "ankle" in injury) == ("starving", True)
    # Strength 4 + Stamina 2 - 1 for the suit, and two Stress dice: the stowed pills add none.
    assert "Suit" in await game.do("/roll what: Stamina", [2] * 7, by=game.ann)
    exported = await moved(game, "Okoro", game.ann)
    assert await game.export("Okoro", game.ann) == exported


async def test_a_synthetic_is_open_unless_it_poses_as_human(game):
    await game.open("alien")
    await upload(game, encoded(alien_actor()), name="One")
    await upload(game, encoded(alien_actor("synthetic", posing=True)), game.bob, name="Two")
    await upload(game, encoded(alien_actor("synthetic", stress=None)), name="Three")
    human, hidden, plain = game.public()[-3:]
    assert hidden == human.replace("One", "Two")
    assert "synthetic" in plain
    assert (await game.character("Two")).find(Synthetic, Seen.SECRET)


async def moved(game, name, by):
    """Export a character, delete them, let time pass and import the file. Returns the file."""
    data = await game.attachment(await game.do(f"/character export who: {name}", by=by))
    await game.do(f"/character delete who: {name}")
    await game.do("/clock advance by: 3h")
    await upload(game, data, by)
    return json.loads(data)


@pytest.mark.parametrize("user", ["gm", "ann"])
async def test_an_export_comes_back_identical(game, user):
    by = getattr(game, user)
    await game.open("gurps", "Mara: ST 11, HP 9/14, DR 3*, Stealth 14, Cowardice (12), Knife (12): 1d-1 imp")
    await game.do("/character save name: sneak what: Stealth-2 who: Mara")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/clock advance by: 13h through: true")
    stored = (await game.character("Mara")).sheet
    exported = await moved(game, "Mara", by)
    assert await game.export("Mara", by) == exported
    assert (await game.character("Mara")).sheet == stored
    assert "next effect in 3 h" in await game.do("/status who: Mara")


@pytest.mark.parametrize("user", ["gm", "ann"])
async def test_a_much_afflicted_character_comes_back_identical(game, user):
    by = getattr(game, user)
    await game.open("gurps", "Mara: ST 14, HT 13, HP 90")
    game.fixed_die = 5
    await game.do("/afflict poison name: arsenic who: Mara secret: false")
    await game.do("/afflict poison name: cobra who: Mara")
    await game.do("/damage what: 46 cr to arm who: Mara")
    await game.do("/hazard radiation dose: 30 who: Mara")
    await game.do("/hazard cold temperature: 20 who: Mara")
    await game.do("/clock advance by: 70 min through: true")
    exported = await moved(game, "Mara", by)
    assert len(exported["conditions"]) >= 3
    assert ("cobra" in json.dumps(exported).lower()) == (user == "gm")
    assert await game.export("Mara", by) == exported


async def test_a_secret_stays_out_of_a_players_export_and_secret_in_the_gms(game):
    await game.open("gurps", "Mara: ST 11")
    innocent = await game.export("Mara", game.ann)
    await game.do("/condition add name: starving who: Mara secret: true")
    assert await game.export("Mara", game.ann) == innocent
    await moved(game, "Mara", game.gm)
    assert [found.secret for found in (await game.character("Mara")).conditions if found.shown] == [True]
    assert "starving" not in game.seen_by(game.ann)


async def test_an_export_edited_by_hand(game):
    await game.open("gurps", "Mara: ST 11, Stealth 12")
    edited = await game.export("Mara") | {"name": "Marta", "skills": {"Bow": 13}}
    edited["attributes"]["dx"] = 14
    edited["conditions"] = [{"name": "Starving", "state": {"type": "Starving", "due": "soon"}}, {"name": "cursed"}]
    assert "cursed" in await upload(game, encoded(edited), game.bob)
    marta = await game.character("Marta")
    assert (marta.sheet.attributes, marta.sheet.skills) == ({"st": 11, "dx": 14}, {"Bow": 13})
    assert await game.conditions("Marta") == ["starving"]


@pytest.mark.parametrize(
    ("rules", "stats"),
    [
        ("gurps", "Kim: DB 2, Carbine (14): 4d pi, Acc 4, Range 400/3000, Shots 30+1(3), Spells: Sleep 16 (cost 4)"),
        ("alien", "Kim: Agility 3, Carbine (Bonus 1, Damage 2, Long, piercing, full auto)"),
        ("alien", "Kim: creature, Speed 2, Health 8, Attacks: 1-2 Hiss (stress 1), 3-6 Claw (8 dice, Damage 1)"),
    ],
)
async def test_weapons_spells_and_creatures_are_stored_and_survive_an_export(game, rules, stats):
    await game.open(rules, stats)
    await moved(game, "Kim", game.gm)
    assert (await game.character("Kim")).sheet == read_stats(stats, rules).sheet


async def test_armour_in_words_and_a_change_of_load_take_effect(game):
    await game.open("gurps", "Mara: ST 10, Leather armor (DR 2), Load 15 lb")
    await game.do("/damage what: 5 cr who: Mara")
    assert (await game.pools("Mara"))["hp"] == 7
    await game.do("/character set what: Load +10 lb who: Mara")
    assert (await game.export("Mara"))["attributes"]["load"] == 25


async def test_each_tech_level_and_each_pasted_attack_can_be_rolled(game):
    await game.open("gurps")
    block = "Wren\nST 11\nSling 11 – Range 70/120, 2d-1 pi\nSkills: Navigation/TL3 (Land)-15; Navigation/TL8 (Land)-11."
    await upload(game, block.encode())
    assert "Failure" in await game.do("/roll what: Navigation/TL8 (Land)", three_d(12), by=game.ann)
    assert "Success" in await game.do("/roll what: Navigation/TL3 (Land)", three_d(12), by=game.ann)
    assert (await game.do("/roll what: Sling", three_d(11), by=game.ann)).buttons == ["Wren: roll 2d-1 pi"]
