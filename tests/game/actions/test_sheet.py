"""/sheet: levels as they stand, a pick that rolls, and nothing for those who may not see."""

import pytest

from tests.harness import control_words, three_d
from tests.rules.alien.crew import d

GAV = (
    "Gav: ST 12, DX 12, DR 2, Stealth 13, Bad Temper (12), Magery 2, Rapier (16): 1d-1 imp, Parry 12F, DB 2,"
    " Spells: Sleep 16 (cost 4, time 3 s, resisted by HT)"
)
REYES = "Reyes: Agility 3, Ranged Combat 2, Air 4, Carbine (Bonus 1, Damage 2, Long, piercing), Tough"
STALKER = "Stalker: creature, Health 8, Mobility 10, Attacks: 1-2 Hiss (stress 1), 3-6 Claw (8 dice, Damage 1)"


async def test_each_gurps_page_replaces_the_last_and_shows_levels_with_penalties(game):
    await game.open("gurps", GAV)
    await game.do("/hp change: -3", by=game.ann)
    sheet = await game.do("/sheet", by=game.ann)
    assert sheet.private
    assert sheet.buttons == ["Combat", "Skills", "Attributes", "Spells", "Traits", "Gear"]
    assert sheet.details["Rapier 13"] == "level 16, -3 shock; 1d-1 imp"
    assert "Parry (Rapier) 14" in sheet.details
    shown = len(game.messages(game.ann))
    for page, line in {
        "Skills": "Stealth 10 · level 13, -3 shock",
        "Attributes": "DX 9 · level 12, -3 shock",
        "Spells": "Sleep 13 · level 16, -3 shock; cost 4, time 3 s, resisted by HT",
        "Traits": "Bad Temper 12 · self-control\nMagery 2",
        "Gear": "Shield · DB 2",
    }.items():
        assert line in await game.press(page, [], by=game.ann)
    assert len(game.messages(game.ann)) == shown


async def test_a_pick_rolls_in_public_again_and_again_and_after_a_restart(game):
    await game.open("gurps", GAV)
    await game.do("/character save name: Rapier what: 3d", by=game.ann)
    await game.do("/sheet", by=game.ann)
    hit = await game.pick("Rapier 16", three_d(10), by=game.ann)
    assert (hit.private, hit.buttons) == (False, ["Gav: roll 1d-1 imp"])
    await game.restart()
    await game.do("/hp change: -2", by=game.ann)
    await game.pick("Rapier 16", three_d(15), by=game.ann)
    assert "Failure by 1 · Rapier" in game.public()[-1]
    assert await game.conditions("Gav") == []
    assert "/sheet → Rapier 14" in await game.do("/gm log")


async def test_a_pick_obeys_the_rules_of_a_typed_roll(game):
    await game.open("gurps", "Gav: Search 12, Stealth 13")
    await game.do("/sheet", by=game.ann)
    await game.press("Skills", by=game.ann)
    await game.pick("Search", three_d(9), by=game.ann)
    assert "Success" not in game.seen_by(game.ann)
    assert "Success by 3" in game.dms(game.gm)[-1]
    await game.do("/condition add name: stunned who: Gav")
    assert "can't act" in await game.pick("Stealth", [], by=game.ann)


async def test_an_old_sheet_follows_changes_of_entries_and_of_hands(game):
    await game.open("gurps", "Gav: Stealth 13")
    await game.do("/sheet", by=game.ann)
    await game.press("Skills", by=game.ann)
    await game.do("/character set what: Acrobatics 9, Stealth 15 who: Gav")
    assert "Success by 5 · Stealth" in await game.pick("Stealth 13", three_d(10), by=game.ann)
    await game.do("/character import", file=("gav.txt", b"Gav: ST 10, DX 10, IQ 10, HT 10"))
    assert "no longer on Gav's sheet" in await game.pick("Stealth 13", [], by=game.ann)
    await game.do("/character set who: Gav player: @bob")
    assert "not your character" in await game.press("Combat", by=game.ann)


async def test_a_long_page_comes_in_parts_that_hold_every_entry_once(game):
    names = [f"Lore {first}{second}" for first in "kqz" for second in "abcdefghijklmnopqrst"]
    await game.open("gurps", f"Gav: {', '.join(f'{name} 12' for name in names)}")
    await game.do("/sheet", by=game.ann)
    seen = [await game.press("Skills", by=game.ann)]
    while "More" in seen[-1].buttons:
        seen.append(await game.press("More", by=game.ann))
    assert [label.lower() for part in seen for label in part.details] == [f"{name.lower()} 12" for name in names]
    for part in reversed(seen[:-1]):
        assert (await game.press("Back", by=game.ann)).details == part.details


async def test_a_secret_penalty_is_counted_and_never_named(game):
    await game.open("gurps", GAV)
    before = await game.do("/sheet", by=game.ann)
    await game.do("/afflict poison name: arsenic who: Gav")
    after = await game.do("/sheet", by=game.ann)
    assert (after.text, after.details) == (before.text, before.details)
    await game.do("/condition add name: nauseated who: Gav secret: true")
    assert "Rapier 14 · level 16, -2 unexplained" in await game.do("/sheet", by=game.ann)
    assert "nauseated" not in game.seen_by(game.ann)


@pytest.mark.parametrize(("rules", "stats"), [("gurps", GAV), ("alien", REYES)])
async def test_nothing_of_an_npcs_sheet_reaches_a_player(game, rules, stats):
    await game.open(rules, "Mara: Stealth 10" if rules == "gurps" else "Mara: Wits 3")
    await game.do("/character create", stats=f"Guard:{stats.partition(':')[2]}", npc=True)
    assert "Nobody here" in await game.refused("/sheet who: Guard", by=game.ann)
    await game.do("/roll what: 1d who: Guard")
    await game.refused("/sheet who: Guard", by=game.ann)
    await game.do("/character lend who: Guard to: @ann")
    assert "only the GM sees" in await game.refused("/sheet who: Guard", by=game.ann)

    await game.do("/sheet who: Guard")
    entry = next(iter((await game.press("Combat")).details))
    game.fixed_die = 2
    await game.pick(entry)
    assert "Guard" in game.public()[-1]
    assert not [words for words in (entry, "🎲 2+", "Base", "1d-1", "Damage 2") if words in game.seen_by(game.ann)]
    assert not [words for message in game.messages(game.ann) for words in control_words(message)]


async def test_alien_pages_show_pools_and_roll_them(game):
    await game.open("alien", REYES)
    await game.do("/stress change: +2", by=game.ann)
    sheet = await game.do("/sheet", by=game.ann)
    assert sheet.buttons == ["Skills", "Combat", "Talents", "Gear"]
    assert {"Ranged Combat 5 + 2 Stress", "Agility 3"} <= sheet.details.keys()
    await game.press("Combat", by=game.ann)
    shot = await game.pick("Carbine 6 + 2 Stress", d("622222 22"), by=game.ann)
    assert ("1 success" in shot, "Push" in shot.buttons) == (True, True)
    await game.press("Gear", by=game.ann)
    await game.pick("Air 4", d("1122"), by=game.ann)
    assert (await game.export("Reyes"))["items"]["Air"] == 2


async def test_a_creature_rolls_its_whole_pools(game):
    await game.open("alien")
    await game.do("/character create", stats=STALKER, npc=True)
    assert list((await game.do("/sheet who: Stalker")).details) == ["Mobility 10"]
    assert "1 success" in await game.pick("Mobility", d("6222222222"))
    assert "1-2 Hiss · stress 1" in await game.press("Combat")
    assert "2 successes" in await game.pick("Claw", d("66222222"))


async def test_a_gm_is_asked_whose_sheet_and_in_a_dm_rolls_in_secret(game):
    await game.open("gurps", GAV)
    assert (await game.call(game.gm, "/sheet", where="dm")).buttons == ["Gav"]
    assert "Table crossing" in await game.press("Gav")
    before = game.public()
    assert "Success by 6" in await game.pick("Rapier", three_d(10))
    assert game.public() == before


async def test_gear_is_counted_and_a_weapon_attacks_from_the_sheet(game):
    await game.open("gurps", "Mara: DX 14, Axe (12): 1d cr, Gear: Bolts 20", "Aldo: HP 19")
    await game.do("/sheet", by=game.ann)
    await game.press("Gear", by=game.ann)
    await game.pick("Bolts 20", by=game.ann)
    await game.press("−1 Bolts", by=game.ann)
    assert (await game.export("Mara"))["items"] == {"Bolts": 19}
    await game.do("/fight start")
    await game.do("/sheet", by=game.ann)
    assert "attacks Aldo with Axe" in await game.pick("Axe 12", three_d(10), by=game.ann)
