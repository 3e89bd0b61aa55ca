"""ALIEN weapons, gear and creatures, typed, pasted and from Foundry."""

import pytest

from bot.rules.alien_arms import AlienWeapon, AttackEffect, Band, Creature, Outcome, SignatureAttack, Trigger
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, HOUR
from bot.rules.items import Item, carried_weight
from bot.rules.sheet import Sheet, Trait
from bot.sheets.files import read_file
from bot.sheets.statblock import amend, read_block, read_stats
from tests.sheets.house_styles import STALKERS
from tests.sheets.samples import alien_actor, alien_item, encoded

CARBINE = AlienWeapon("Carbine", 1, 2, Band.LONG, ranged=True, piercing=True, full_auto=True)
HISS = SignatureAttack((1, 2), "Hiss", effects=(AttackEffect(Outcome.STRESS, Trigger.ALWAYS, 1),))
STALKER = "creature, Speed 2, Health 8, Armour 6, Mobility 10, Acid 6, "
STALKER += "Attacks: 1-2 Hiss (stress 1), 3-6 Claw (8 dice, Damage 1)"


@pytest.fixture(
    params=[lambda text: read_stats(f"Kim: {text}", "alien"), lambda text: amend(Sheet("Kim"), text, "alien")]
)
def read(request):
    return request.param


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Carbine (Bonus 1, Damage 2, Long, piercing, full auto)", CARBINE),
        ("carbine: fully automatic, range long, armor-piercing, +1, damage 2", CARBINE),
        ("Baton (Bonus 1, Damage 1, stun, Power 5)", AlienWeapon("Baton", 1, 1, power=5, stun=0)),
        ("Burner (Damage 2, Short, Fire Intensity 7)", AlienWeapon("Burner", 0, 2, Band.SHORT, True, fire=7)),
        ("Tube (Blast 9, Long, single-shot)", AlienWeapon("Tube", 0, 0, Band.LONG, True, single_shot=True, blast=9)),
        ("Whip (Damage 1, Short, melee, armour doubled)", AlienWeapon("Whip", 0, 1, Band.SHORT, armour_doubled=True)),
    ],
)
def test_a_weapon_among_other_entries(read, text, weapon):
    reading = read(f"Agility 3, {text}, Ranged Combat 2")
    assert (reading.sheet.weapons, reading.sheet.skills, reading.unread) == ((weapon,), {"Ranged Combat": 2}, [])
    assert read(str(weapon) if weapon.name != "Whip" else text).sheet.weapons == (weapon,)


def test_gear_talents_and_the_signature_item(read):
    reading = read(
        "Pack Mule, Pistol (Damage 1, Medium, light), 3 reloads, Signature item: Coin, Gear: Flares 2, Air 5"
    )
    assert reading.items == [Item("Air", 5), Item("Pistol", 1, 0.5), Item("Pistol reloads", 3, 0.25), Item("Flares", 2)]
    assert (reading.sheet.traits, reading.sheet.signature_item) == ((Trait("Pack Mule"),), "Coin")
    assert reading.pools == {}


def test_a_suit_among_the_gear_gives_its_armour(read):
    reading = read("Gear: Vest (Armor Rating 3)")
    assert (reading.sheet.attributes, reading.items) == ({"armour": 3}, [Item("Vest")])


def test_a_talent_near_a_known_one_is_questioned(read):
    assert [each.name for each in read("Nervs of Steal").doubts[0].candidates] == ["Nerves of Steel"]


def test_a_typed_creature(read):
    reading = read(STALKER)
    sheet = reading.sheet
    assert (sheet.attributes, sheet.skills, reading.unread) == ({"health": 8, "armour": 6}, {"Mobility": 10}, [])
    assert sheet.creature == Creature(2, acid=6, attacks=(HISS, SignatureAttack((3, 4, 5, 6), "Claw", 8, 1)))


@pytest.mark.parametrize("style", STALKERS)
def test_one_creature_in_every_style(style):
    reading = read_block(STALKERS[style], "alien")
    sheet, creature = reading.sheet, reading.sheet.creature
    assert (sheet.name.title(), sheet.attributes) == ("Duct Stalker", {"health": 8, "armour": 6})
    assert (sheet.skills, sheet.traits, reading.npc) == ({"Mobility": 10}, (), True)
    assert (creature.speed, creature.fire_armour, creature.acid) == (2, 3, 6)
    rows = [creature.attack_on(face) for face in (2, 4, 6)]
    assert [(row.name, row.dice, row.damage, row.piercing, row.effects) for row in rows] == [
        ("Hiss", 0, 0, False, HISS.effects),
        ("Claw", 8, 1, False, (AttackEffect(Outcome.PRONE, Trigger.HIT),)),
        ("Bite", 9, 2, True, (AttackEffect(Outcome.INJURY, Trigger.DAMAGE, 64),)),
    ]


def test_rows_laid_over_a_table_take_only_their_faces():
    sheet = read_stats(f"Stalker: {STALKER}", "alien").sheet
    pasted = (
        "5 Tail: 6 dice, Damage 1, no block, drop and drag on damage\n6 Leap (7 dice, Damage 1, panic always, next 5)"
    )
    *kept, tail, leap = amend(sheet, pasted, "alien").sheet.creature.attacks
    assert [(row.faces, row.name) for row in kept] == [((1, 2), "Hiss"), ((3, 4), "Claw")]
    assert (tail.unblockable, tail.effects) == (
        True,
        (AttackEffect(Outcome.DROP, Trigger.DAMAGE), AttackEffect(Outcome.DRAG, Trigger.DAMAGE)),
    )
    assert leap.effects == (AttackEffect(Outcome.PANIC, Trigger.ALWAYS), AttackEffect(Outcome.NEXT_ROW, Trigger.HIT, 5))


def test_an_effect_on_a_condition_that_is_not_understood_is_left_to_the_gm(read):
    reading = read("creature, Health 3, Attacks: 1-4 Lunge (5 dice, Damage 1, unless they dodge, prone)")
    (row,) = reading.sheet.creature.attacks
    assert (row.dice, row.effects, "unless they dodge, prone" in row.notes) == (5, (), True)
    assert "for the GM" in reading.unread[0]
    assert "5 or 6" in reading.unread[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Damage 2", "belongs to a weapon"),
        ("full auto", "belongs to a weapon"),
        ("Pistol (Bonus 1, Damage 1, piercng)", "piercng"),
        ("Pistol (Damage 1, Damage 2)", "already"),
        ("Strength 4, Speed 2", "a creature's"),
        ("creature, Speed 2", "needs its Health"),
        ("creature, Health 3, Speed 11", "1 to 10"),
        ("creature, Health 3, Attacks: 1-3 Hiss (panic), 3-6 Claw (8 dice)", "roll of 3"),
        ("creature, Health 3, Attacks: 7 Claw (8 dice)", "no roll of a D6"),
        ("creature, Health 3, Attacks: 1-6 Claw (Damage 2)", "Give its dice"),
    ],
)
def test_refusals_give_the_reason(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_signed_figure_changes_the_sheets_but_not_a_live_one():
    sheet = Sheet("Kim", {"agility": 4}, {"Stamina": 2})
    assert amend(sheet, "Agility +1, Stamina -1", "alien").read == ["Agility 5", "Stamina 1"]
    with pytest.raises(Refusal, match="is a change"):
        amend(sheet, "Stress +1", "alien")


def actor(document):
    return read_file(encoded(document), "alien")


def valued(**fields):
    return {key: {"value": value} for key, value in fields.items()}


@pytest.mark.parametrize("most", [6, 0])
def test_a_foundry_creature(most):
    system = {
        "header": {"health": {"value": 6, "max": most}},
        "attributes": valued(speed=2, armorrating=4, armorvfire=2),
        "general": valued(mobility="7", observation="-", acidSplash="5", special="<p>Sprint</p>"),
    }
    reading = actor({"name": "Creeper", "type": "creature", "system": system})
    assert (reading.sheet.attributes, reading.sheet.skills) == ({"health": 6, "armour": 4}, {"Mobility": 7})
    assert (reading.sheet.creature, reading.npc) == (Creature(2, 2, 5, sprints=True), True)
    assert "Attacks: 1-2" in reading.unread[-1]


def test_foundry_weapons_and_gear():
    comment = "<p>Armor piercing, full auto. Not single-shot.</p>"
    items = [
        alien_item("weapon", "Carbine", bonus=1, damage="2", range="4", rounds=2, weight=1, comment=comment),
        alien_item("weapon", "Spare", "fLocker", bonus=0, damage=1, range="Engaged", weight=2),
        alien_item("item", "Flare", "false", quantity=3, weight="0.5"),
        alien_item("item", "Canteen", water=4, weight=1, quantity=0),
    ]
    reading = actor(alien_actor(items=items, sigItem={"value": "Coin"}))
    assert (reading.sheet.weapons, reading.sheet.signature_item) == ((CARBINE,), "Coin")
    assert {item.name: item.quantity for item in reading.items} == {
        "Water": 4,
        "Carbine": 1,
        "Carbine reloads": 2,
        "Flare": 3,
        "Canteen": 1,
        "Spare": 1,
    }
    # The canteen's weight is that of the Water supply, and the spare is in a locker.
    assert carried_weight(reading.items) == 3


@pytest.mark.parametrize("flag", [True, False])
def test_foundrys_npc_flag(flag):
    document = alien_actor()
    document["system"]["header"]["npc"] = flag
    assert actor(document).npc is flag


@pytest.mark.parametrize(
    ("written", "lasts", "is_noted"),
    [
        *(("2 days", 2 * DAY, False), ("3", 3 * DAY, False), ("1 Shift", 6 * HOUR, False)),
        *(("[[2d6]] days", None, False), ("Permanent", None, False), ("about 3 naps", None, True)),
    ],
)
def test_a_healing_time_is_kept(written, lasts, is_noted):
    reading = actor(alien_actor(items=[alien_item("critical-injury", "#33 Ribs", healingtime=written)]))
    assert (reading.conditions[0].lasts, bool(reading.unread)) == (lasts, is_noted)
