"""Weapons, shields, spells and gear in each GURPS file format."""

import pytest

from bot.rules.gurps.stats import stats
from bot.rules.items import Item, carried_weight
from bot.rules.sheet import Attack, Sheet, Trait
from bot.rules.spells import Spell
from bot.rules.weapons import Accuracy, Bulk, MinimumST, Parrying, Range, RateOfFire, Reach, Recoil, Shield, Shots
from bot.sheets.files import read_file
from tests.sheets.samples import encoded, gca5_file, gcs_sheet, gcs_skill, gurps_actor, keyed, tags, vtt_file

SHOTGUN = Attack(
    *("Shotgun", 13, "1d+1 pi"),
    ranged=True,
    skill="Guns (Shotgun)",
    strength=MinimumST(10, two_handed=True),
    accuracy=Accuracy(3, 1),
    range=Range(125, 50),
    rate=RateOfFire(2, 9),
    shots=Shots(5, reload=3, one_by_one=True),
    bulk=Bulk(-5),
    recoil=Recoil(1, 5),
    weight=8,
)
WRITTEN = {"acc": "3+1", "range": "50/125", "rof": "2x9", "shots": "5(3i)", "bulk": "-5", "rcl": "1/5"}
SLEEP = Spell("Sleep", "Regular", "Mind Control", "4", "2", "3 sec", "1 min", "HT")
GEAR = [Item("Shotgun", 1, 8), Item("Pack", 1, 3), Item("Shell", 20, 0.1), Item("Anvil", 1, 90, carried=False)]


def read(data):
    return read_file(data if isinstance(data, bytes) else encoded(data), "gurps")


def thing(name, total, **fields):
    return {"description": name, "equipped": True, "quantity": 1, "calc": {"extended_weight": total}} | fields


def as_gcs():
    defaults = [
        {"type": "dx", "modifier": -4},
        {"type": "skill", "name": "Guns", "specialization": "Rifle", "modifier": -2},
        {"type": "skill", "name": {"compare": "is", "qualifier": "Guns"}, "specialization": "Shotgun"},
    ]
    mode = {"id": "W1", "strength": "10†", "accuracy": "3+1", "range": "x1/x2", "rate_of_fire": "2x9", "bulk": "-5"}
    mode |= {"shots": "5(3i)", "recoil": "1/5", "defaults": defaults}
    mode["calc"] = {"level": 13, "damage": "1d+1 pi", "range": "50/125"}
    spell = {"spell_class": "Regular", "college": ["Mind Control"], "casting_cost": "4", "maintenance_cost": "2"}
    spell |= {"casting_time": "3 sec", "duration": "1 min", "resist": "HT", "difficulty": "iq/h"}
    pack = thing("Pack", "5 lb", weight="3 lb", children=[thing("Shell", "2 lb", quantity=20)])
    return gcs_sheet(
        skills=[gcs_skill("Guns", 13, specialization="Shotgun")],
        spells=[gcs_skill("Sleep", 16, **spell)],
        equipment=[thing("Shotgun", "8 lb", weapons=[mode]), pack],
        other_equipment=[thing("Anvil", "90 lb")],
    )


def as_gca5():
    def row(key, name, count, weight, **more):
        return f'<trait idkey="{key}">{tags(name=name, count=count, weight=weight, **more)}</trait>'

    mode = tags(name="Primary", charskillscore=13, chardamage="1d+1", chardamtype="pi", charminst="10†")
    mode += tags(charrangehalfdam=50, charrangemax=125, charskillused='"SK:Guns (Shotgun)"', charparryscore=9)
    mode += tags(**{f"char{key}": text for key, text in WRITTEN.items() if key != "range"})
    equipment = row(1, "Shotgun", 1, 8, attackmodes=tags(attackmode=mode))
    equipment += row(2, "Pack", 1, 5, calcs=tags(childrenweights=2)) + row(3, "Shell", 20, 2, parentkey="k2")
    loadout = tags(name="Road", items='<item idkey="1"/><item idkey="2"/>')
    ref = tags(**{"class": "Regular/R-HT"}, castingcost="4/2", time="3 sec", duration="1 min")
    spells = tags(spells=tags(trait=tags(name="Sleep", level=16, type="IQ/H", cat="~Dream, Mind Control", ref=ref)))
    data = gca5_file(
        equipment=equipment + row(4, "Anvil", 1, 90), extra=tags(currentloadout="Road", loadouts=tags(loadout=loadout))
    )
    return data.replace(b"</traits>", f"{spells}</traits>".encode()).replace(b"<score>1<", b"<score>0<")


def as_foundry():
    def row(name, count, weight, **more):
        return {"name": name, "count": count, "weight": weight} | more

    gun = {"name": "Shotgun", "import": 13, "damage": "1d+1 pi", "st": "10â€\xa0", "otf": 'dx-4|S:"Guns*(Shotgun)"'}
    spell = {"name": "Sleep", "import": 16, "class": "Regular", "college": "Mind Control", "cost": "4", "maintain": "2"}
    spell |= {"casttime": "3 sec", "duration": "1 min", "resist": "HT"}
    carried = keyed(row("Shotgun", 1, "8"), row("Pack", 1, 3, weightsum=5, contains=keyed(row("Shell", 20, 0.1))))
    return gurps_actor(
        ranged=keyed(gun | WRITTEN),
        spells=keyed(spell),
        equipment={"carried": carried, "other": keyed(row("Anvil", 1, 90))},
        items=[{"type": "equipment", "name": "Pack", "system": {"eqt": row("Pack", 1, 3)}}],
        encumbrance=keyed({"level": 0, "dodge": 9, "current": True}),
    )


def as_xml(**cost):
    def rows(*entries):
        return "".join(tags(**{f"id-{number}": entry}) for number, entry in enumerate(entries))

    gun = tags(name="Shotgun", st="10†", rangedmodelist=rows(tags(level=13, damage="1d+1 pi", **WRITTEN)))
    spell = tags(name="Sleep", level=16, college="Mind Control", time="3 sec", duration="1 min", resist="HT")
    abilities = tags(
        skilllist=rows(tags(name="Guns/TL8 (Shotgun)", level=13)),
        spelllist=rows(spell + tags(**{"class": "Regular"}, **cost)),
    )
    gear = (tags(name=each.name, count=each.quantity, weight=each.weight, carried=2 * each.carried) for each in GEAR)
    character = tags(name="Zoë", attributes=tags(strength=11), abilities=abilities, inventorylist=rows(*gear))
    return tags(root=tags(character=character + tags(combat=tags(rangedcombatlist=rows(gun))))).encode()


@pytest.mark.parametrize(
    "data",
    [as_gcs(), as_gca5(), as_foundry(), as_xml(cost=4, maintain=2), as_xml(costmaintain="4/2")],
    ids=["gcs", "gca5", "foundry", "xml from gcs", "xml from gca"],
)
def test_one_character_in_every_format(data):
    reading = read(data)
    sheet = reading.sheet
    assert (sheet.attacks, sheet.spells, sheet.skills["Sleep"]) == ((SHOTGUN,), (SLEEP,), 16)
    assert (reading.items, sheet.whole) == (GEAR, True)
    assert stats(sheet)["load"] == sheet.load_with(13, carried_weight(reading.items)) == 13
    assert sheet.load_with(13, carried_weight(reading.items[1:])) == 5


def test_a_stated_encumbrance_that_the_gear_does_not_come_to_stands():
    reading = read(gurps_actor(equipment={"carried": keyed({"name": "Hat", "count": 1, "weight": 1})}))
    assert (stats(reading.sheet)["encumbrance"], reading.sheet.listed_weight) == (1, 1)
    assert "1 lb of gear" in reading.unread[-1]


def test_items_weigh_what_gcs_says_though_a_barrow_lightens_them_or_there_are_two_packs():
    barrow = thing("Barrow", "28 lb", weight="18 lb", children=[thing("Rock", "50 lb", quantity=2)])
    kits = thing("Kit", "8 lb", weight="1 lb", quantity=2, children=[thing("Pin", "3 lb", quantity=3)])
    items = read(gcs_sheet(equipment=[barrow, kits])).items
    assert items == [Item("Barrow", 1, 18), Item("Rock", 2, 5), Item("Kit", 2, 1), Item("Pin", 6, 1)]


def test_namesakes_add_up_or_are_told_apart():
    arrows, stone = thing("Arrow", "1 lb", quantity=10), thing("Powerstone", "0 lb", uses=2, max_uses=5)
    equipment = [arrows, arrows, stone, stone, thing("8 pt Powerstone", "0 lb")]
    items = read(gcs_sheet(equipment=equipment, other_equipment=[arrows])).items
    assert [(item.name, item.quantity, item.uses, item.powerstone) for item in items] == [
        ("Arrow", 20, 0, False),
        ("Powerstone", 1, 2, True),
        ("Powerstone #2", 1, 2, True),
        ("8 pt Powerstone", 1, 8, True),
        ("Arrow (stored)", 10, 0, False),
    ]


@pytest.mark.parametrize(
    ("feature", "counted"),
    [
        ({"type": "attribute_bonus", "attribute": "dodge"}, True),
        ({"type": "conditional_modifier", "situation": "to Dodge, Parry and Block from the front"}, False),
    ],
)
def test_gcs_says_whether_a_db_is_counted(feature, counted):
    features = [feature | {"amount": 2}]
    equipment = [thing(name, "1 lb", features=features) for name in ("Medium Shield", "Lucky Ring")]
    assert read(gcs_sheet(equipment=equipment)).sheet.shields == (Shield("Medium Shield", 2, counted),)


def test_db_in_the_other_formats():
    bash = keyed({"name": "Targe", "import": 12, "damage": "1d cr", "block": "9"})
    modifiers = keyed({"modifier": "+1", "situation": "DB from the front"})
    assert read(gurps_actor(melee=bash, conditionalmods=modifiers)).sheet.shields == (Shield("Targe", 1),)
    assert "The DB of Targe" in read(gurps_actor(melee=bash)).unread[0]
    targe = tags(trait=tags(name="Targe", armordata=tags(chardb=1)))
    assert read(gca5_file(equipment=targe)).sheet.shields == (Shield("Targe", 1),)


def test_a_melee_mode_and_a_statistic_that_cannot_be_read():
    defaults = [{"type": "dx", "modifier": -2}, {"type": "skill", "name": "Karate", "modifier": -2}]
    kick = {"id": "w1", "usage": "Kick", "reach": "C,1", "strength": "lots", "defaults": defaults}
    traits = [
        {"name": "Natural Attacks", "weapons": [kick | {"parry": "No", "calc": {"level": 12, "damage": "1d cr"}}]}
    ]
    reading = read(gcs_sheet(traits=traits, skills=[gcs_skill("Karate", 14)]))
    assert reading.sheet.attacks == (
        Attack("Kick", 12, "1d cr", skill="Karate", reach=Reach(0, 1), parrying=Parrying(able=False)),
    )
    assert reading.unread == ["ST “lots” of Kick"]


@pytest.mark.parametrize("traits", [[], [{"name": "Energy Reserve (Magic)", "levels": 6}]])
def test_an_energy_reserve_is_counted_once(traits):
    document = gcs_sheet(traits=traits)
    document["attributes"].append({"attr_id": "er", "calc": {"value": 6, "current": 2}})
    reading = read(document)
    assert (reading.sheet.energy_reserve, reading.reserve, reading.unread) == (6, 2, [])


def test_a_null_is_read_as_if_it_were_left_out():
    skill = gcs_skill("Bow", 12)
    nulls = dict.fromkeys(("traits", "spells", "equipment", "other_equipment"))
    with_nulls = gcs_sheet(skills=[skill | dict.fromkeys(("weapons", "features", "modifiers", "notes"))], **nulls)
    assert read(with_nulls) == read(gcs_sheet(skills=[skill]))


def test_a_skill_at_two_tech_levels_keeps_both():
    rows = [("Navigation", "3", 15), ("Navigation", "8", 11), ("Boating", "8", 12)]
    skills = [gcs_skill(name, level, specialization="Sea", tech_level=tl) for name, tl, level in rows]
    expected = {"Navigation/TL3 (Sea)": 15, "Navigation/TL8 (Sea)": 11, "Boating (Sea)": 12}
    assert read(gcs_sheet(skills=skills)).sheet.skills == expected
    listed = keyed(*({"name": f"{name}/TL{tl} (Sea)", "import": level} for name, tl, level in rows))
    assert read(gurps_actor(skills=listed)).sheet.skills == expected


def test_vitals_with_no_dr_have_the_torsos():
    locations = keyed({"where": "Vitals", "import": "0"}, {"where": "Torso", "import": "6"})
    assert read(gurps_actor(hitlocations=locations)).sheet.armour["vitals"].dr == 6


def test_damage_reduction_keeps_its_divisor_in_new_sheets_and_old():
    trait = {"name": "Injury Tolerance (Damage Reduction)", "can_level": True, "levels": 3}
    assert read(gcs_sheet(traits=[trait])).sheet.damage_reduction == 3
    assert Sheet("Old", traits=(Trait("Injury Tolerance", 3, detail="Damage Reduction"),)).damage_reduction == 3
    assert read(vtt_file()).sheet.damage_reduction == 1
    assert "divisor" in read(vtt_file("Injury Tolerance (Damage Reduction)")).unread[0]
