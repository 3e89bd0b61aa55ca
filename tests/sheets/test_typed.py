"""Typed lines and amendments: what they hold, what they say was read, and what they ask."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.items import Item, carried_weight
from bot.rules.sheet import Armour, Attack, Sheet, Trait
from bot.rules.spells import Spell
from bot.rules.weapons import Accuracy, Bulk, MinimumST, Parrying, Range, RateOfFire, Reach, Recoil, Shield, Shots
from bot.sheets.reading import Kind, Meaning
from bot.sheets.skill_names import KNOWN_SKILLS
from bot.sheets.statblock import amend, read_stats

BLANK = Sheet("Mara", whole=True)
CARBINE = ["Acc 4", "Range 400/3000", "RoF 10", "Shots 30+1(3)", "Bulk -4", "Rcl 2"]


def created(text, answers=None):
    return read_stats(f"Mara: {text}", "gurps", answers)


def amended(text, answers=None):
    return amend(BLANK, text, "gurps", answers)


@pytest.fixture(params=[created, amended])
def read(request):
    return request.param


@given(st.sampled_from([created, amended]), st.permutations(CARBINE), st.sampled_from([str, str.lower, str.upper]))
def test_a_gun_with_its_statistics_in_any_order_and_case(read, statistics, case):
    sheet = read(f"DX 12, Carbine (14): {case('4d pi, ' + ', '.join(statistics))}, Stealth 12").sheet
    assert (sheet.attributes, sheet.skills) == ({"dx": 12}, {"Stealth": 12})
    assert sheet.attacks == (
        Attack(
            *("Carbine", 14, "4d pi"),
            ranged=True,
            accuracy=Accuracy(4),
            range=Range(3000, 400),
            rate=RateOfFire(10),
            shots=Shots(30, 1, 3),
            bulk=Bulk(-4),
            recoil=Recoil(2),
        ),
    )


def test_a_fencer_with_a_shield(read):
    sheet = read("DX 14, Rapier (16): 1d-1 imp, Parry 12F, Block 10, DB 2").sheet
    assert sheet.attacks == (Attack("Rapier", 16, "1d-1 imp", 12, skill="Rapier", parrying=Parrying(fencing=True)),)
    assert (sheet.skills, sheet.shields) == ({"Block": 10}, (Shield("Shield", 2),))


def test_a_mage(read):
    reading = read(
        "IQ 14, Magery 2, Spells: Sleep 16 (cost 4, time 3 s, resisted by HT), Light 14 (cost 1, upkeep 1,"
        " lasts 1 min), Major Healing 15"
    )
    assert reading.sheet.skills == {"Sleep": 16, "Light": 14, "Major Healing": 15}
    assert reading.sheet.spells == (
        Spell("Sleep", cost="4", time="3 s", resisted="HT"),
        Spell("Light", cost="1", upkeep="1", duration="1 min"),
        Spell("Major Healing"),
    )
    assert (reading.sheet.traits, reading.doubts, reading.new_skills) == ((Trait("Magery", 2),), [], [])


def test_a_spell_never_stands_in_for_the_skill_of_its_name(read):
    sheet = read("Shield 14 (cost 2/1), Shield 11").sheet
    assert (sheet.skills, sheet.spells) == (
        {"Shield spell": 14, "Shield": 11},
        (Spell("Shield spell", cost="2", upkeep="1"),),
    )


def test_stored_energy(read):
    reading = read("ER 3/5, Powerstone 4/10")
    assert (reading.sheet.energy_reserve, reading.reserve) == (5, 3)
    assert reading.items == [Item("Powerstone", uses=4, max_uses=10, powerstone=True)]


def test_modes_share_the_statistics_that_fit_them(read):
    thrust, swing, thrown = read(
        "Axe (13): thrust 1d cr, swing 2d cut, Reach 1, 2*, Parry 9U, Min ST 11, thrown 2d cut, Acc 2"
    ).sheet.attacks
    assert [attack.name for attack in (thrust, swing, thrown)] == ["Axe (Thrust)", "Axe (Swing)", "Axe (Thrown)"]
    assert (thrust.reach, thrust.parry, thrust.accuracy, thrust.ranged) == (Reach(1, 2, True), 9, None, False)
    assert (thrown.reach, thrown.parry, thrown.strength, thrown.ranged) == (None, None, MinimumST(11), True)


@pytest.mark.parametrize(
    ("text", "own", "weapons"),
    [
        ("Rifle (13): 7d pi, ST 12", 12, None),
        ("Rifle (13): 7d pi HP 9, ST 12", 12, None),
        ("Rifle (13): 7d pi, ST 10†", None, MinimumST(10, two_handed=True)),
        ("Rifle (13): 7d pi, ST 10, Bulk -5, ST 12", 12, MinimumST(10)),
        ("ST 12, Rifle (13): 7d pi, ST 10", 12, MinimumST(10)),
    ],
)
def test_whose_st_it_is(read, text, own, weapons):
    sheet = read(text).sheet
    assert (sheet.attributes.get("st"), sheet.attacks[0].strength) == (own, weapons)


@pytest.mark.parametrize(
    ("text", "armour"),
    [
        *((text, {"all": Armour(2)}) for text in ("leather armor DR 2", "Armour 2", "Leather armor (DR 2)")),
        *((text, {"all": Armour(5)}) for text in ("Mail DR 5", "DR 5 plate", "Dragon coat DR 5")),
        ("Boots DR 2", {"foot": Armour(2)}),
        ("DR 3 on arms, legs", {"arm": Armour(3), "leg": Armour(3)}),
        ("DR 4, 2 vs crushing", {"all": Armour(4, {"cr": 2})}),
        ("DR 10 against fire, DR 2", {"all": Armour(2, {"burn": 10})}),
        ("DR 2 (+3 vs. cutting and impaling)", {"all": Armour(2, {"cut": 5, "imp": 5})}),
        ("DR 2 (skull 4, eyes 0)", {"all": Armour(2), "eye": Armour(0)}),
        ("DR 3 hands, DR 1 innate", {"all": Armour(1, innate=1), "hand": Armour(4, innate=1)}),
    ],
)
def test_armour_in_words(read, text, armour):
    sheet = read(text).sheet
    assert (sheet.armour, sheet.skills, sheet.traits) == (armour, {}, ())


@pytest.mark.parametrize(
    "text",
    [
        "Damage Reduction 2",
        "Injury Tolerance (Damage Reduction, 2)",
        "Injury Tolerance (Unliving; Damage Reduction /2)",
    ],
)
def test_damage_reduction(read, text):
    assert read(text).sheet.damage_reduction == 2


def test_what_was_read_is_listed_item_by_item(read):
    reading = read("str 11, HP 3/12, Load 10 kg, Mail DR 4*, stealth 14, Fit, Knife (12): 1d imp, Reach C, Rope (5 lb)")
    assert reading.read == [
        *("ST 11", "HP 12", "Load 22.05 lb", "current HP 3", "DR 4*", "Stealth 14", "Fit"),
        *("Knife (12): 1d imp, Reach C", "item Rope 1 (5 lb)"),
    ]


@pytest.mark.parametrize("form", ["{} 12", "{}: 12", "{}-12", "Axe (9): 1d cut, {} 12", "DR 2, {} 12"])
def test_every_known_skill_is_read_as_itself_with_no_question(form):
    for name in KNOWN_SKILLS:
        reading = created(form.format(name))
        assert (reading.sheet.skills, reading.doubts, reading.new_skills) == ({name: 12}, [], [])


def test_a_name_that_is_near_nothing_is_kept_as_a_new_skill(read):
    reading = read("Stealth 12, Basket Weaving 11")
    assert (reading.new_skills, reading.doubts, reading.sheet.skills["Basket Weaving"]) == (["Basket Weaving"], [], 11)


@pytest.mark.parametrize(
    ("text", "meant", "holds"),
    [
        ("hy 11", Meaning(Kind.ATTRIBUTE, "HT"), "HT 11"),
        ("HT 12, hy 11", Meaning(Kind.ATTRIBUTE, "HP"), "HP 11"),
        ("Dodeg 9", Meaning(Kind.ATTRIBUTE, "Dodge"), "Dodge 9"),
        ("Stelth 13", Meaning(Kind.SKILL, "Stealth"), "Stealth 13"),
        ("Gnus (Pistol) 12", Meaning(Kind.SKILL, "Guns (Pistol)"), "Guns (Pistol) 12"),
        ("Acro 12", Meaning(Kind.SKILL, "Acrobatics"), "Acrobatics 12"),
        ("Magry 2", Meaning(Kind.TRAIT, "Magery"), "Magery 2"),
        ("Combat Reflx", Meaning(Kind.TRAIT, "Combat Reflexes"), "Combat Reflexes"),
        ("Bolts 20", Meaning(Kind.ITEM, "Bolts"), "item Bolts 20"),
        ("Widgets 250", Meaning(Kind.ITEM, "Widgets"), "item Widgets 250"),
        ("Spells: Stealth 12", Meaning(Kind.SKILL, "Stealth"), "Stealth 12"),
    ],
)
def test_a_near_name_is_questioned_and_either_answer_settles_it(read, text, meant, holds):
    (doubt,) = read(text).doubts
    assert doubt.candidates[0] == meant
    corrected, kept = (read(text, {doubt.typed: answer}) for answer in (meant, doubt.as_typed))
    assert (corrected.read[-1], corrected.doubts, corrected.new_skills) == (holds, [], [])
    assert (kept.read[-1].startswith(doubt.typed), kept.doubts) == (True, [])
    assert kept.new_skills == ([doubt.typed] if doubt.as_typed.kind is Kind.SKILL else [])


def test_gear(read):
    reading = read("20 arrows, Water 10 qt, $50, Gear: Rope, Torches x3 (1 lb), Tent (12 lb, stored), HP 12")
    assert reading.items == [
        Item("Arrows", 20),
        Item("Water", 10, 2, unit="qt"),
        Item("Money", 50),
        Item("Rope"),
        Item("Torches", 3, 1),
        Item("Tent", 1, 12, carried=False),
    ]
    assert (reading.sheet.attributes, reading.sheet.skills, reading.doubts) == ({"hp": 12}, {}, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("RoF 9", "belongs to a weapon"),
        ("Stealth 12, Acc 2", "belongs to a weapon"),
        ("Bow (12): 1d imp, Acc four", "Acc four"),
        ("Bow (12): 1d imp, Rlc 2", "Rlc 2"),
        ("Bow (12): 1d imp, Range 1oo", "Range 1oo"),
        ("Spells: Sleep 16 (cots 4)", "cots 4"),
        ("Stealth", "Give its level"),
        ("Stealth -1", "no such skill to change"),
        ("Bolts -1", "how many"),
        ("Stealth 12, Stealth 14", "twice"),
        ("DR 2, DR 3", "twice"),
        ("DR 4 vs. magic", "DR 4 vs. magic"),
        ("Shield DR 7", "Shield DR 7"),
        ("ST 20 when enraged", "when enraged"),
        (", ".join(f"Axe {chr(0x4E00 + n)} (9): 1d cut" for n in range(301)), "300 weapons"),
        ("Gear: " + ", ".join(chr(0x4E00 + n) for n in range(501)), "500 items"),
        ("Spells: " + ", ".join(f"{chr(0x4E00 + n)} 9" for n in range(1001)), "1,000 spells"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_give_the_reason(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


VETERAN = created(
    "ST 11, HP 12, Load 20, DR 2, Dodge 10, DB 2, Stealth 12, Guns (Pistol) 13, Navigation/TL3 (Land) 15,"
    " Navigation/TL8 (Land) 11, Carbine (14): 4d pi, Spear (12): thrust 1d imp, swing 1d cr, Parry 11,"
    " Sleep 16 (cost 4)"
).sheet


def changed(text, **more):
    return amend(VETERAN, text, "gurps", **more).sheet


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Load +10 lb", "Load 30 lb"),
        ("Load -5", "Load 15 lb"),
        ("Load 5", "Load 5 lb"),
        ("ST +1", "ST 12"),
        ("Will-1", "Will 9"),
        ("max HP +2", "HP 14"),
        ("SM +1", "SM 1"),
        ("Stealth +1", "Stealth 13"),
        ("Stealth-2", "Stealth 10"),
        ("Stealth-14", "Stealth 14"),
        ("no spear", "no Spear"),
    ],
)
def test_a_signed_figure_changes_the_sheets(text, read):
    assert amend(VETERAN, text, "gurps").read == [read]


@pytest.mark.parametrize(
    ("sheet", "text", "cause"),
    [
        (VETERAN, "HP -3", "/hp change"),
        (VETERAN, "Age +1", "no Age"),
        (VETERAN, "Carbine 15", "is a weapon"),
        (Sheet("Mara", {"encumbrance": 1}), "Load +10", "level of encumbrance"),
    ],
)
def test_a_change_that_could_mean_two_things_is_refused(sheet, text, cause):
    with pytest.raises(Refusal, match=cause):
        amend(sheet, text, "gurps")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, ["Guns (Pistol)"]) for text in ("Guns 14", "Pistol 14", "Guns (Pistl) 14")),
        ("Navigation (Land) 12", ["Navigation/TL3 (Land)", "Navigation/TL8 (Land)"]),
        ("Slep 17", ["Sleep"]),
        ("Guns (Rifle) 12", []),
    ],
)
def test_an_amendment_asks_about_the_sheets_own_names(text, meant):
    assert [each.name for doubt in amend(VETERAN, text, "gurps").doubts for each in doubt.candidates] == meant


def test_amending_keeps_what_it_does_not_mention():
    assert changed("Navigation/TL8 (Land) 12").skills == VETERAN.skills | {"Navigation/TL8 (Land)": 12}
    assert changed("sleep 17 (time 3 s)").spells == (Spell("Sleep", cost="4", time="3 s"),)
    assert changed("no Sleep").spells == ()
    assert changed("DR 9 vs fire").armour == {"all": Armour(2, {"burn": 9})}
    assert [attack.name for attack in changed("Spear (14): 1d+1 imp").attacks] == ["Carbine", "Spear"]
    assert not amend(Sheet("Mara"), "ST 9", "gurps").sheet.whole


def test_a_db_that_the_defences_hold_leaves_them_with_the_shield():
    assert VETERAN.shields == (Shield("Shield", 2, counted=True),)
    sheet = changed("no DB")
    assert (sheet.shields, sheet.attributes["dodge"], sheet.attacks[1].parry) == ((), 8, 9)


def test_a_load_includes_the_gear_that_is_there_when_it_is_given():
    reading = created("Load 40, Rope (5 lb)")
    assert reading.sheet.load_with(40, carried_weight(reading.items)) == 40
    assert reading.sheet.load_with(40, 0) == 35
    assert created("Rope (5 lb)").sheet.load_with(0, 5) == 5
    assert changed("Load 30", items=reading.items).load_with(30, 5) == 30
    assert changed("Load +10", items=reading.items).load_with(30, 5) == 35


def test_all_of_it_can_be_stored():
    assert msgspec.json.decode(msgspec.json.encode(VETERAN), type=Sheet) == VETERAN


@pytest.mark.parametrize("half", ["Axe", "Mace"])
async def test_half_of_a_skills_name_is_taken_for_the_skill_and_not_for_a_slip(game, half):
    await game.open("gurps")
    assert (await game.call(game.gm, f"/character create stats: Bo: {half} 12")).buttons[0] == "Axe/Mace (skill)"


def test_unlike_items_of_one_long_name_are_told_apart_within_the_limit():
    name = "Z" * limits.ITEM_NAME
    items = read_stats(f"Mara: Gear: {name} (1 lb), {name} (2 lb), {name} (1 lb, not carried)", "gurps").items
    assert len({item.name for item in items}) == 3
    assert all(len(item.name) <= limits.ITEM_NAME for item in items)


def test_like_items_cannot_add_up_past_the_limit():
    with pytest.raises(Refusal, match="must be from 0 to"):
        read_stats("Mara: Gear: Coins 900000000, Coins 900000000", "gurps")
