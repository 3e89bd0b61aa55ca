"""/item, and items in loads, files and exports."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.items import Item
from bot.sheets.statblock import read_stats
from tests.harness import three_d
from tests.rules.alien.crew import crew, d
from tests.stage import Stage
from tests.stock import stock

BOLTS, WATER, ROPE = Item("Bolts", 20, 0.06), Item("Water", 10, 2.0, unit="qt"), Item('Rope, 3/8" (10 yd)', 2, 1.5)
STONE = Item("Powerstone", uses=4, max_uses=10, powerstone=True)


def stage_with(*items):
    stage = Stage("gurps", "Mara: ST 10", "Aldo: ST 10")
    stage["Mara"].state.items = list(items)
    return stage


@pytest.mark.parametrize(
    ("what", "before", "after"),
    [
        ("Bolts 20", [], [Item("Bolts", 20)]),
        ("20 bolts", [], [Item("Bolts", 20)]),
        ("Gold +1,250", [], [Item("Gold", 1250)]),
        *((f"$12.50, {verb} $2", [], [Item("Money", 10.5)]) for verb in ("spend", "pay")),
        ("Rations 18, Water 10 qt", [], [Item("Rations", 18, 0.5), WATER]),
        ("Water 10, Iron Rations 3, Holy Water 2", [], [WATER, Item("Iron Rations", 3, 0.5), Item("Holy Water", 2)]),
        ("Water 2 gal", [], [Item("Water", 2, 8, unit="gal")]),
        ("Rations 3 (1 lb), Water 9 qt (0 lb)", [], [Item("Rations", 3, 1), Item("Water", 9, unit="qt")]),
        ("Rations +2", [Item("Rations", 3)], [Item("Rations", 5)]),
        ("3 litres of water and 2 torches", [], [Item("Water", 3, 2.113376, unit="l"), Item("Torches", 2)]),
        ("Flint and steel 1", [], [Item("Flint and steel")]),
        ("Rope 1 (5 lb)", [], [Item("Rope", 1, 5)]),
        ("Tent (16 oz, stored)", [], [Item("Tent", 1, 1, carried=False)]),
        ("Rope (50 ft) 2", [], [Item("Rope (50 ft)", 2)]),
        ("new Colt 45 1", [], [Item("Colt 45")]),
        ("Powerstone 4/10", [], [STONE]),
        ("Salve (3 uses), use salve", [], [Item("Salve", uses=2, max_uses=3)]),
        *((what, [BOLTS], [Item("Bolts", 19, 0.06)]) for what in ("Bolts -1", "BOLT − 1", "-1 bolt", "use a bolt")),
        *((what, [BOLTS], [Item("Bolts", 25, 0.06)]) for what in ("Bolts+5", "Bolts: 25", "bolts x25", "add 5 bolts")),
        ("Bolts (1 lb)", [BOLTS], [Item("Bolts", 20, 1)]),
        ("use all bolts", [BOLTS], [Item("Bolts", 0, 0.06)]),
        ("drop bolts", [BOLTS], [Item("Bolts", 20, 0.06, carried=False)]),
        ("no bolts", [BOLTS], []),
        ("Water -1 gal", [WATER], [Item("Water", 6, 2, unit="qt")]),
        ("Water 3 gal", [WATER], [Item("Water", 3, 8, unit="gal")]),
        ('rope, 3/8" (10 YD) -1, Bolts 1', [ROPE], [Item(ROPE.name, 1, 1.5), Item("Bolts")]),
        ("rope -2", [ROPE], [Item(ROPE.name, 0, 1.5)]),
        ("Powerstone +3", [STONE], [Item("Powerstone", uses=7, max_uses=10, powerstone=True)]),
    ],
)
def test_an_order_is_carried_out(what, before, after):
    stage = stage_with(*before)
    stage.do(f"/item what: {what}")
    assert stage["Mara"].state.items == after


@pytest.mark.parametrize(
    ("what", "cause"),
    [
        ("Bolts -21", "only 20 Bolts"),
        ("Bolts -1, Arrows -1", "no item called “Arrows”"),
        ("no Tent", "no item called “Tent”"),
        ("Flour 5 lb", "in brackets"),
        ("Gold +2d", "/roll"),
        ("Rations 18 Water 10", "commas"),
        ("Gold 2000000000", "1,000,000,000"),
        ("HP +3", "/hp"),
        ("Powerstone +7", "at most 10 energy"),
        ("Powerstone 11/10", "above the maximum"),
        ("drop 3 bolts", "signed number"),
        ("use +3 bolts", "two things"),
        ("Ghost: Bolts 3", "Nobody here"),
        ("20", "can't read"),
        (f"{'x' * 91} 1", "90 characters"),
        ("give 21 Bolts to Aldo", "only 20 Bolts"),
        ("give Bolts to Aldo", "how many"),
        ("give -3 Bolts to Aldo", "only a number and a name"),
        ("give 3 Bolts", "to whom"),
        ("give 3 Bolts to Mara", "both giver and receiver"),
    ],
)
def test_a_bad_order_is_refused(what, cause):
    with pytest.raises(Refusal, match=cause):
        stage_with(BOLTS, STONE).do(f"/item what: {what}")


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 12), st.sampled_from(["", " qt", " gal", " pints"]))))
def test_gifts_neither_make_nor_lose_anything(gifts):
    stage = stage_with(WATER)
    for back, count, unit in gifts:
        giver, receiver = ("Aldo", "Mara") if back else ("Mara", "Aldo")
        try:
            stage.do(f"/item what: give {count}{unit} water to {receiver} who: {giver}")
        except Refusal:
            continue
    items = [*stage["Mara"].state.items, *stage["Aldo"].state.items]
    assert (sum(item.quantity for item in items), {item.weight for item in items}) == (10, {2})
    assert all(item.quantity >= 0 for item in items)


def test_a_gift_that_is_unlike_its_namesake_is_kept_apart():
    stage = stage_with(STONE)
    stage.do("/item what: Powerstone 3 who: Aldo")
    stage.do("/item what: give powerstone to Aldo")
    assert [(item.name, item.uses) for item in stage["Aldo"].state.items] == [("Powerstone", 3), ("Powerstone #2", 4)]


def test_a_character_and_a_table_hold_only_so_many(monkeypatch):
    stage = stage_with(*(Item(f"Thing {number}") for number in range(limits.ITEMS)))
    with pytest.raises(Refusal, match="limit of 500 items"):
        stage.do("/item what: Bolts 1")
    monkeypatch.setattr(limits, "TABLE_ITEMS", 400)
    stage.do("/item what: Thing 7 +1")
    with pytest.raises(Refusal, match="table is at the limit"):
        stage.do("/item what: Bolts 1 who: Aldo")


async def test_buttons_count_one_more_and_one_fewer_and_undo_takes_it_back(game):
    await game.open("gurps", "Mara: ST 10", "Aldo: ST 10")
    assert (await game.do("/item what: Bolts 1", by=game.ann)).buttons == ["−1 Bolts", "+1 Bolts"]
    await game.restart()
    assert (await game.press("−1", by=game.bob)).refused
    assert (await game.press("−1", by=game.ann)).buttons == ["+1 Bolts"]
    assert "+1 Bolts → 1" in await game.press("+1", by=game.ann)
    await game.do("/undo")
    assert await stock(game, "Mara") == {"bolts": 0}


@pytest.mark.parametrize(
    ("answer", "after"), [("Holy Water", {"holy water": 5}), ("New item", {"holy water": 1, "water": 5})]
)
async def test_a_name_that_may_be_new_or_short_for_another_is_asked_about(game, answer, after):
    await game.open("gurps", "Mara: Gear: Holy Water 1")
    asked = await game.call(game.gm, "/item what: Mara: Torch 2, Water 5")
    assert (asked.private, await stock(game, "Mara")) == (True, {"holy water": 1})
    await game.press(answer)
    assert await stock(game, "Mara") == after | {"torch": 2}


async def test_a_player_gives_only_their_own(game):
    await game.open("gurps", "Mara: Gear: Rations 18 (0.5 lb)", "Aldo: ST 10")
    await game.refused("/item what: give 3 Rations to Aldo who: Mara", by=game.bob)
    assert "Mara gives 3 Rations to Aldo" in await game.do("/item what: give 3 Rations to Aldo", by=game.ann)
    assert [await stock(game, name) for name in ("Mara", "Aldo")] == [{"rations": 15}, {"rations": 3}]
    assert (await game.export("Aldo"))["attributes"]["load"] == 1.5


async def test_autocomplete_fits_the_place_in_the_line(game):
    await game.open("gurps", "Mara: Gear: Rations 18, Bolts 5", "Aldo: Gear: Razor 1")
    for typed, offered in {
        "ra": "Rations",
        "bo -1": "Bolts -1",
        "Bolts 2, r": "Bolts 2, Rations",
        "give 3 r": "give 3 Rations",
        "Mara: give 3 r": "Mara: give 3 Rations",
        "give 3 Rations to a": "give 3 Rations to Aldo",
    }.items():
        assert await game.suggest(game.ann, "item", "what", typed) == [offered]


async def test_an_npcs_gear_stays_with_the_gm(game):
    await game.open("gurps", "Mara: ST 10, Gear: Apples 2")
    await game.do("/character create stats: Ogre: ST 20, Gear: Rocks 7 (30 lb), Apples 40 npc: true")
    await game.do("/character lend who: Ogre to: @ann")
    for what in ("Rocks -1", "list", "Rocks (1 lb)", "no Rocks"):
        await game.do("/item who: Ogre", what=what)
    await game.refused("/item what: list who: Ogre", by=game.ann)
    assert await game.suggest(game.ann, "item", "what", who="Ogre") == []
    await game.do("/item what: give 1 apple to Ogre", by=game.ann)
    await game.do("/recap", by=game.ann)
    assert not [word for word in ("Rocks", " 41", "carries") if word in game.seen_by(game.ann)]


async def test_an_items_name_stays_text(game):
    await game.open("gurps", "Mara: ST 10")
    reply = await game.do("/item", by=game.ann, what="**@everyone** <@1> 2")
    assert "**@everyone**" not in reply.messages[0].content
    assert "<@1>" not in reply.messages[0].content.replace("\\<", "")


@pytest.mark.parametrize(
    ("stats", "what", "move", "stealth"),
    [
        ("ST 10", "Pack 1 (20 lb)", 5, 12),
        ("ST 10", "Pack 1 (20 lb), Rope 1 (1 lb)", 4, 11),
        ("Load 30 lb", "Bars 2 (10 lb)", 3, 10),
        ("Load 45 lb, Gear: Tent (30 lb)", "drop Tent", 5, 12),
        ("Encumbrance light", "Arrows 1 (0.1 lb)", 4, 11),
        ("Encumbrance light", "Anvil 1 (45 lb)", 2, 9),
    ],
)
def test_items_count_towards_encumbrance(stats, what, move, stealth):
    stage = Stage("gurps", f"Mara: Stealth 12, {stats}")
    stage["Mara"].state.items = [Item("Tent", 1, 30)] if "Tent" in stats else []
    stage.do(f"/item what: {what}")
    assert f"Move {move}" in stage.do("/status")
    assert f"vs {stealth}" in stage.do("/roll what: Stealth", three_d(10))


async def test_a_load_that_is_set_includes_the_items(game):
    await game.open("gurps", "Mara: ST 10, Gear: Tent (30 lb)")
    await game.do("/character set what: Load 35 lb", by=game.ann)
    assert "carries 5 lb: no encumbrance" in await game.do("/item what: no Tent", by=game.ann)


@pytest.mark.parametrize("burden", ["Load 40 lb", "Encumbrance light", "Gear: Pack (40 lb)"])
async def test_st_that_is_halved_by_fatigue_leaves_encumbrance_alone(game, burden):
    await game.open("gurps", f"Mara: ST 10, FP 3/10, {burden}")
    assert "ST 5 · light encumbrance" in await game.do("/status", by=game.ann)


@pytest.mark.parametrize(
    ("talent", "what", "shown"),
    [
        ("", "Crates 4 (regular), Food 5", "load 6/6\n"),
        ("", "Crates 5 (regular), Food 5", "load 7/6: Mobility to run or crawl"),
        ("Pack Mule", "Crates 5 (regular), Food 5", "load 7/12\n"),
        ("", "Crates 6 (heavy), Water 1, Air 9", "load 13/6: too much"),
    ],
)
async def test_an_alien_load_is_twice_strength(game, talent, what, shown):
    await crew(game, talent)
    assert shown in (await game.do("/item", by=game.ann, what=what)).text + "\n"
    assert ("load" in await game.do("/status", by=game.ann)) == (":" in shown)


async def test_a_supply_is_an_item(game):
    await crew(game, "Air 3, Carbine (Damage 2, Long, 2 reloads)")
    await game.do("/item what: give 1 air and 1 reload to Lund", by=game.ann)
    await game.do("/supply what: air who: party", d("12 2"))
    assert [await stock(game, name) for name in ("Reyes", "Lund")] == [{"air": 1, "carbine reloads": 1}] * 2
    await game.do("/item what: Air -1", by=game.ann)
    assert await game.conditions("Reyes") == ["out of air", "suffocation"]
    for what in ("Air 2.5", "Water 2 l", "Air 1001", "Rads +1", "Rope 1 (5 lb)"):
        await game.refused("/item", by=game.ann, what=what)


async def reimport(game, gear):
    block = f"Mara\nST 10; DX 10.\nGear: {gear}."
    return await game.do("/character import", by=game.ann, file=("mara.txt", block.encode()))


async def test_importing_again_changes_the_gear_but_refills_nothing(game):
    await game.open("gurps")
    assert "4 items" in await reimport(game, "20 arrows (2 lb); Mail (25 lb); Lamp (2 lb); Powerstone 8")
    await game.do("/item what: Arrows -15, no Lamp, Powerstone -3, Money 40", by=game.ann)
    await reimport(game, "20 arrows (4 lb); Plate (50 lb); Lamp (2 lb); Powerstone 9")
    assert "no item Mail, new item Plate" in game.seen_by(game.ann)
    assert await stock(game, "Mara") == {"arrows": 5, "powerstone": 1, "money": 40, "plate": 1}
    listing = await game.do("/item what: list", by=game.ann)
    assert "5/9 energy" in listing
    assert "carries 51 lb: medium" in listing


async def imported(game, export, name="Twin"):
    reply = await game.do("/character import", name=name, file=("c.json", json.dumps(export).encode()))
    assert "Not read" not in reply
    return await game.character(name)


async def test_an_export_holds_the_items_whole_and_may_be_edited(game):
    await game.open("gurps", "Mara: ST 10, Load 12 lb, Gear: Rope (5 lb)")
    await game.do("/item what: Water 10 qt (2 lb), Powerstone 4/10, Tent (9 lb, stored)", by=game.ann)
    export = await game.export("Mara", game.ann)
    assert export["items"] == {"Rope": 1, "Water": 10, "Powerstone": 1, "Tent": 1}
    assert (export["attributes"]["load"], export["attributes"]["encumbrance"]) == (32, 1)
    twin, mara = await imported(game, export), await game.character("Mara")
    assert (twin.state.items, (await game.export("Twin"))["attributes"]) == (mara.state.items, export["attributes"])
    await imported(game, export | {"items": {"Water": 1, "Chalk": 3}}, "Other")
    other = await game.export("Other")
    assert (other["items"], other["attributes"]["load"]) == ({"Water": 1, "Chalk": 3}, 9)
    for items in ({"Water": -1}, {"Water": "lots"}, {f"Thing {number}": 1 for number in range(501)}):
        await game.refused(
            "/character import name: Bad", file=("c.json", json.dumps(export | {"items": items}).encode())
        )


async def test_a_supply_may_be_edited_in_either_place_of_an_export(game):
    await crew(game, "Air 500, Food 3, Water 2")
    export = await game.export("Reyes")
    export["pools"]["food"]["current"], export["items"]["Water"] = 7, 9
    await imported(game, export)
    assert await stock(game, "Twin") == {"air": 500, "food": 7, "water": 9}


def test_items_are_heavier_in_high_gravity():
    assert "load +170 lb" in stage_with(WATER).do("/hazard gravity g: 2")


def test_food_and_water_in_a_stat_line_have_their_usual_weight_unless_given_one():
    items = read_stats("Mara: ST 10, Gear: Rations 4, Meals 2 (0 lb), Water 3 qt", "gurps").items
    assert [item.weight for item in items] == [0.5, 0, 2]
