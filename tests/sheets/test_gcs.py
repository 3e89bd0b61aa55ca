import pytest

from bot.rules.gurps.stats import stats
from bot.rules.sheet import Armour, Attack, Trait
from bot.rules.weapons import Parrying
from bot.sheets.files import read_file
from tests.sheets.samples import encoded, gcs_sheet, gcs_skill


def read(**fields):
    return read_file(encoded(gcs_sheet(**fields)), "gurps")


def trait(name, **fields):
    return {"id": "t1", "name": name} | fields


def item(name, weight="0 lb", **fields):
    return {"id": "e1", "description": name, "equipped": True, "calc": {"extended_weight": weight}} | fields


@pytest.mark.parametrize("version", [2, 4, 5])
def test_final_values_are_read_in_every_version(version):
    reading = read(version=version, hp=(9, 13), skills=[gcs_skill("Fast-Draw", 15, specialization="Knife")])
    assert reading.sheet.attributes == {"st": 12, "dx": 13, "iq": 10, "ht": 11, "will": 11, "per": 12} | {
        "basic_speed": 6,
        "basic_move": 6,
        "hp": 13,
        "fp": 11,
        "sm": 0,
        "tl": 4,
        "age": 41,
        "load": 0,
        "dodge": 9,
        "basic_lift": 29,
    }
    assert reading.pools == {"hp": 9, "fp": 11}
    assert (reading.sheet.skills, reading.sheet.skill_bases) == ({"Fast-Draw (Knife)": 15}, {"Fast-Draw (Knife)": "dx"})
    assert reading.unread == []


def test_version_2_has_other_keys_and_may_lack_totals():
    reading = read(
        version=2,
        calc={},
        advantages=[{"type": "advantage", "name": "Hard to Kill", "levels": "2"}],
        equipment=[{"type": "equipment", "weight": "1.5 lb", "quantity": 4}],
        locations=[{"id": "torso", "calc": {"dr": 4}}],
    )
    sheet = reading.sheet
    assert (sheet.traits, sheet.attributes["load"], sheet.armour["torso"].dr) == ((Trait("Hard to Kill", 2),), 6, 4)
    assert reading.unread == ["No Dodge is given, so the rules work it out"]


def test_containers_nest_and_a_disabled_one_switches_off_its_children():
    deep = {"id": "T2", "name": "Inner", "children": [trait("Greed", cr=9), trait("Fit", disabled=True)]}
    traits = [
        {"id": "T1", "name": "Outer", "children": [deep, {"id": "T3", "name": "Empty"}]},
        {"id": "T4", "name": "Wolf form", "disabled": True, "children": [trait("High Pain Threshold")]},
    ]
    assert read(traits=traits).sheet.traits == (Trait("Greed", control=9),)


def test_placeholders_and_modifiers_say_what_is_resisted():
    modifiers = [
        {"id": "m1", "name": "@Common: Poison, etc.@"},
        {"id": "m2", "name": "@Rare@"},
        {"id": "m3", "name": "Immunity", "disabled": True},
        {"id": "m4", "name": "+8 to all HT rolls to resist"},
    ]
    resistant = trait("Resistant", modifiers=modifiers, replacements={"Common: Poison, etc.": "Poison"})
    skill = gcs_skill("Survival", 12, specialization="@Land@", replacements={"Land": "Arctic"})
    sheet = read(traits=[resistant], skills=[skill]).sheet
    assert (sheet.traits, sheet.skills) == ((Trait("Resistant", detail="Poison; +8"),), {"Survival (Arctic)": 12})


def test_size_and_kinds_that_only_a_traits_features_or_notes_give():
    traits = [
        trait(
            "Large", levels=2, features=[{"type": "attribute_bonus", "attribute": "sm", "amount": 1, "per_level": True}]
        ),
        trait("Injury Tolerance", local_notes="No blood (it has oil in its veins instead). Unliving (bullets do less)"),
        trait("Resistant", local_notes="Immune to metabolic hazards"),
    ]
    sheet = read(traits=traits).sheet
    assert sheet.attributes["sm"] == 2
    assert [found.detail for found in sheet.traits[1:]] == ["No Blood; Unliving", "metabolic hazards; immunity"]


def test_levels_from_a_template_and_the_character_add_up():
    traits = [trait("Night Vision", levels=3), trait("Night Vision", levels=2), trait("Fearlessness", can_level=True)]
    sheet = read(traits=traits).sheet
    assert (sheet.level("night vision"), sheet.level("fearlessness")) == (5, 0)


def test_a_bonus_in_a_stored_value_is_not_added_again():
    sheet = read(traits=[trait("Combat Reflexes")], calc={"dodge": [10, 9, 8, 7, 6], "dodge_bonus": 1}).sheet
    assert stats(sheet)["dodge"] == 10


def test_dodge_and_lift_that_were_saved_halved_are_read_whole():
    sheet = read(
        hp=(2, 13), fp=(1, 11), calc={"dodge": [3, 3, 2, 2, 2], "dodge_bonus": 1, "basic_lift": "7.2 lb"}
    ).sheet
    assert (stats(sheet)["dodge"], stats(sheet)["basic_lift"]) == (10, 29)


def test_encumbrance_that_a_skill_level_already_holds_is_recorded():
    skills = [
        gcs_skill("Stealth", 0, calc={"level": 12, "rsl": "DX+1"}),
        gcs_skill("Climbing", 0, calc={"level": 13, "rsl": "DX+0"}),
    ]
    assert read(skills=skills).sheet.skill_burdens == {"Stealth": 2}


def test_lift_in_kilograms():
    sheet = read(
        calc={"basic_lift": "10 kg"}, equipment=[item("Pack", "18 lb")], other_equipment=[item("Cart", "1,200 lb")]
    )
    assert (stats(sheet.sheet)["load"], stats(sheet.sheet)["encumbrance"]) == (18, 0)


def test_attacks_have_their_own_level_and_need_no_type():
    punch = {"id": "w1", "usage": "Punch", "calc": {"level": 11, "damage": "1d-3 cr", "parry": "8U", "block": "No"}}
    shot = {"id": "W1", "calc": {"level": 9, "damage": "3d+2 pi+"}}
    equipment = [item("Musket", weapons=[shot, punch | {"hide": True}]), item("Spare", weapons=[shot], equipped=False)]
    sheet = read(traits=[trait("Natural Attacks", weapons=[punch])], equipment=equipment).sheet
    unbalanced = Parrying(unbalanced=True)
    assert sheet.attacks == (
        Attack("Punch", 11, "1d-3 cr", 8, parrying=unbalanced),
        Attack("Musket", 9, "3d+2 pi+", ranged=True),
    )


def test_split_flexible_and_innate_dr():
    mail = item("Mail", local_notes="Flexible", features=[{"type": "dr_bonus", "locations": ["torso"], "amount": 3}])
    plate = item("Helm", features=[{"type": "dr_bonus", "locations": ["skull"], "amount": 3}])
    skin = trait(
        "Damage Resistance",
        levels=1,
        modifiers=[{"id": "m1", "name": "Tough Skin"}],
        features=[{"type": "dr_bonus", "locations": ["all"], "amount": 1, "per_level": True}],
    )
    locations = [
        {"id": "torso", "calc": {"dr": {"all": 4, "crushing": -2, "psychic": 1}}},
        {"id": "head", "sub_table": {"locations": [{"id": "skull", "dr_bonus": 2, "calc": {"dr": {"all": 6}}}]}},
    ]
    reading = read(traits=[skin], equipment=[mail, plate], locations=locations)
    assert reading.sheet.armour["torso"] == Armour(4, {"cr": 2}, flexible=True, innate=1)
    assert reading.sheet.armour["skull"] == Armour(6, innate=3)
    assert reading.unread == ["DR against “psychic”"]


def test_gaps_are_named():
    reading = read(
        fp=None, skills=[gcs_skill("Alchemy", None)], locations=[{"id": "shell", "calc": {"dr": {"all": 5}}}]
    )
    assert reading.sheet.armour["all"].dr == 5
    assert reading.unread == [
        "Alchemy has no level",
        "The body has no torso, so a hit there meets its commonest DR, 5",
        "No FP is given, so the rules work it out",
    ]


def test_a_technique_bought_for_two_skills_keeps_both_levels():
    rows = [("Feint", "Karate", 12), ("Feint", "Rapier", 15), ("Kicking", "Karate", 11)]
    skills = [gcs_skill(name, level, id="q1", default={"type": "skill", "name": base}) for name, base, level in rows]
    assert read(skills=skills).sheet.skills == {"Feint (Karate)": 12, "Feint (Rapier)": 15, "Kicking": 11}


def test_version_5_equipment_with_no_totals_weighs_its_base_weight():
    rope = {"id": "e1", "description": "Rope", "quantity": 2, "base_weight": "5 lb"}
    assert read(equipment=[rope]).sheet.attributes["load"] == 10


def test_a_weapon_with_no_totals_is_reported():
    reading = read(traits=[trait("Claws", weapons=[{"id": "w1", "usage": "Slash"}])])
    assert reading.unread == ["Claws has no attack level or damage"]


def test_enhanced_time_sense_includes_combat_reflexes():
    assert read(traits=[trait("Enhanced Time Sense")]).sheet.trait("combat reflexes")
