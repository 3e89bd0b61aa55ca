import pytest

from bot.rules.alien.stats import stats
from bot.rules.items import Item
from bot.rules.sheet import Armour, Attack, Trait
from bot.rules.weapons import Parrying
from bot.sheets.files import read_file
from tests.sheets.samples import alien_actor, alien_item, encoded, gurps_actor, keyed


def gurps(**fields):
    return read_file(encoded(gurps_actor(**fields)), "gurps")


def alien(**fields):
    return read_file(encoded(alien_actor(**fields)), "alien")


@pytest.mark.parametrize("root", ["system", "data"])
def test_imported_values_win_over_stale_ones(root):
    group = {
        "name": "Army",
        "collapsed": keyed({"name": "Guns/TL8 (Rifle)", "import": "13", "level": "", "type": "DX/E"}),
    }
    axe = {"name": "Axe", "mode": "Swung", "import": "12", "damage": "sw+2 cut", "parry": "9U", "block": "Nein"}
    reading = gurps(root=root, skills=keyed(group), melee=keyed(axe))
    sheet = reading.sheet
    assert [sheet.attributes[key] for key in ("st", "dx", "hp", "dodge", "encumbrance")] == [13, 12, 14, 10, 1]
    assert (reading.pools, sheet.skills, reading.unread) == ({"hp": 6, "fp": 12}, {"Guns (Rifle)": 13}, [])
    assert sheet.attacks == (
        Attack("Axe (Swung)", 12, "2d+1 cut", 9, mode="Swung", parrying=Parrying(unbalanced=True)),
    )


def test_traits_with_notes_and_a_group_that_is_switched_off():
    ads = keyed(
        {"name": "Hard to Kill 2", "level": 2, "points": "4"},
        {"name": "Greed", "notes": "Roll when money is offered. [CR: 6 (Rarely)]", "points": "-30"},
        {"name": "Regeneration", "notes": "Recover 1 HP in every minute.; Fast", "points": "50"},
        {"name": "Wolf", "points": "0", "contains": keyed({"name": "High Pain Threshold", "points": "0"})},
    )
    reading = gurps(ads=ads)
    assert reading.sheet.traits == (
        Trait("Hard to Kill", 2),
        Trait("Greed", control=6),
        Trait("Regeneration", detail="Fast"),
    )
    assert "Wolf" in reading.unread[0]


def test_armour_that_exists_only_as_an_items_bonus():
    def vest(dr, equipped):
        return {"type": "equipment", "system": {"bonuses": f"DR +{dr} *torso\nDX+1", "equipped": equipped}}

    locations = keyed({"where": "Torso", "import": "4", "split": {"cr": 2}}, {"where": "Right Arm", "import": "1"})
    armour = gurps(items=[vest(5, True), vest(20, False)], hitlocations=locations).sheet.armour
    assert (armour["torso"], armour["arm"]) == (Armour(9, {"cr": 7}), Armour(1))


def test_the_layout_with_skills_and_traits_as_items():
    items = [
        {"type": "skillV2", "name": "Stealth", "system": {"importedLevel": 14}},
        {"type": "featureV2", "name": "Night Vision", "system": {"fea": {"level": 4}}},
        {"type": "featureV2", "name": "Fit", "system": {"disabled": True}},
    ]
    sheet = gurps(items=items, profile={"techlevel": "9"}, hitlocationsV2=[{"where": "Torso", "import": 8}]).sheet
    assert (sheet.skills, sheet.traits) == ({"Stealth": 14}, (Trait("Night Vision", 4),))
    assert (sheet.attributes["tl"], sheet.armour["torso"].dr) == (9, 8)


@pytest.mark.parametrize(("on", "off"), [(True, False), ("true", "false"), ("true", "fLocker")])
def test_alien_totals_come_from_active_items(on, off):
    items = [
        alien_item("armor", "Suit", on, armorrating="3", airsupply=4),
        alien_item("armor", "Vest", on, armorrating=2),
        alien_item("armor", "Spare", off, armorrating=9, airsupply=5),
        alien_item("item", "Bottle", on, airsupply="2", water=1),
        alien_item("talent", "Tough"),
    ]
    reading = alien(items=items)
    assert stats(reading.sheet) == {"strength": 4, "agility": 3, "wits": 5, "empathy": 2} | {
        "health": 6,
        "armour": 3,
    }
    assert (reading.sheet.skills["Stamina"], reading.sheet.skills["Heavy Machinery"]) == (2, 3)
    assert (reading.pools, reading.conditions, reading.unread) == (
        {"health": 3, "stress": 2},
        [],
        [],
    )
    assert reading.items[:2] == [Item("Air", 6), Item("Water", 1)]


def test_alien_stored_totals_serve_when_items_are_only_ids():
    reading = alien(items=["a1b2"])
    assert (reading.sheet.attributes["armour"], reading.items) == (7, [Item("Air", 8)])
    assert "only their ids" in reading.unread[0]


def test_alien_conditions_from_flags_and_from_both_kinds_of_effect():
    effects = [
        {"statuses": ["dehydrated"]},
        {"flags": {"core": {"statusId": "freezing"}}},
        {"statuses": ["starving"], "disabled": True},
    ]
    reading = alien(
        effects=effects, exhausted={"value": 1, "max": 1}, hypoxia=True, radiation={"value": 1, "permanent": 2}
    )
    assert [ailment.name for ailment in reading.conditions] == ["dehydrated", "exhausted", "freezing"]
    assert (reading.pools["rads"], reading.pools["permanent_rads"]) == (1, 2)
    assert reading.unread == ["The condition “hypoxia”"]
