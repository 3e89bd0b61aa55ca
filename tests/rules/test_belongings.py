import pytest

from bot.render.message import compose
from bot.render.viewer import TABLE, Viewer
from bot.rules.belongings import change_item, change_uses, find_item, item_named, quantity_of
from bot.rules.events import TimePassed
from bot.rules.items import Item, stem
from tests.harness import plain
from tests.stage import new_scene, stored_and_reloaded


def owning(*items):
    scene = new_scene("gurps", ["Mara: ST 10"])
    scene.characters[1].state.items = list(items)
    return scene, scene.characters[1]


def told(scene, viewer=TABLE):
    message = compose(scene.events, viewer)
    return plain(message.text) if message else ""


@pytest.mark.parametrize(
    "pair", ["bolt Bolts", "torch TORCHES", "knife Knives", "battery Batteries", "axe Axes", "glass Glasses"]
)
def test_a_name_is_the_same_in_the_plural(pair):
    one, many = pair.split()
    assert stem(one) == stem(many)


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["bolts"], "Crossbow Bolt (Bodkin)"),
        (["ration"], "Rations, Dried"),
        (["water"], None),
        (["tent"], None),
        (["quarrels", "arrows"], "Arrows"),
        (["arrows", "bolts"], "Crossbow Bolt (Bodkin)"),
    ],
)
def test_a_rule_finds_a_carried_item_of_the_kind_and_prefers_one_in_stock(names, found):
    gear = [Item("Bolt Case"), Item("Bolts", 0), Item("Crossbow Bolt (Bodkin)", 3), Item("Rations, Dried", 4)]
    _, mara = owning(*gear, Item("Waterskin"), Item("Tent", carried=False), Item("Arrows", 0))
    item = find_item(mara, *names)
    assert (item and item.name) == found


def test_a_change_stops_at_0_and_is_stored_and_told():
    scene, mara = owning(bolts := Item("Bolts", 3))
    assert [change_item(scene, mara, bolts, -2, "shot") for _ in range(3)] == [-2, -1, 0]
    assert told(scene) == "Mara -2 Bolts → 1 (shot)\n-1 Bolts → 0 (shot)"
    assert stored_and_reloaded(scene).characters[1].state.items == [Item("Bolts", 0)]


def test_litres_are_drunk_by_the_quart():
    scene, mara = owning(water := Item("Water", 10, unit="l"))
    assert quantity_of(water, "qt") == pytest.approx(10.567, abs=0.001)
    assert change_item(scene, mara, water, -2, unit="qt") == pytest.approx(-2, abs=0.001)
    assert item_named(mara, "water").quantity == pytest.approx(8.107, abs=0.001)


def test_energy_stays_within_a_stones_capacity():
    scene, mara = owning(stone := Item("Powerstone", uses=4, max_uses=5, powerstone=True))
    assert (change_uses(scene, mara, stone, 3), change_uses(scene, mara, stone, -9)) == (1, -5)
    assert "-5 energy of Powerstone → 0/5" in told(scene)


def test_a_digest_sums_each_item_and_keeps_its_name_as_text():
    scene, mara = owning(rations := Item("*Rations*", 9), water := Item("Water", 4, unit="qt"))
    scene.emit(None, TimePassed(0, 3600))
    for _ in range(3):
        change_item(scene, mara, rations, -1)
        change_item(scene, mara, water, -0.5)
    assert "**−3 \\*Rations\\*** → 6 · **−1.5 qt Water** → 2.5 qt" in compose(scene.events, TABLE).text


def test_players_hear_nothing_of_an_npcs_items():
    scene, ogre = owning(rocks := Item("Rocks", 3))
    ogre.state.npc, ogre.state.owner = True, None
    change_item(scene, ogre, rocks, -1)
    assert told(scene) == ""
    assert "-1 Rocks → 2" in told(scene, Viewer(is_gm=True))
