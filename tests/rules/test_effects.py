import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.character import Activity
from bot.rules.common.effects import attach_effect, read_effect
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.gurps.damage.wounding import protection
from bot.rules.tags import RollContext, Tag
from tests.harness import three_d
from tests.rules.alien.crew import crew, d, line
from tests.stage import Stage

MARA = "Mara: Stealth 10, First Aid 10, Guns (Pistol) 10, Knife 10, Small Knife (10): 1d-1 imp, Parry 8, Xenology 10"
ROLLS = {
    **dict.fromkeys(("ST", "DX", "IQ", "HT", "Will", "Per", "Vision", "Stealth", "First Aid", "Xenology"), 10),
    "Guns": 10,
    "Small Knife": 10,
    "Dodge": 8,
    "Parry": 8,
    "Fright Check": 10,
}
DX_BASED = "DX, Stealth, Xenology, Guns, Small Knife"


def affected(terms):
    stage = Stage("gurps", MARA)
    stage.do(f"/condition add name: Hex: {terms}")
    return stage


def target(stage, what):
    command = "/fright" if what == "Fright Check" else f"/roll what: {what}"
    return int(re.search(r"vs (-?\d+)", stage.do(command, three_d(5)))[1])


@pytest.mark.parametrize(
    ("terms", "by", "touched"),
    [
        ("+1 to all rolls", 1, ", ".join(ROLLS)),
        ("-1", -1, ", ".join(ROLLS)),
        ("ST +2", 2, "ST"),
        ("DX +4", 4, DX_BASED),
        ("dx−2", -2, DX_BASED),
        ("IQ -2", -2, "IQ, Will, Per, Vision, First Aid"),
        ("IQ +2", 2, "IQ, Will, Per, Vision, First Aid, Fright Check"),
        ("Will rolls -2", -2, "Will, Fright Check"),
        ("HT +2", 2, "HT"),
        ("Stealth and Xenology -1", -1, "Stealth, Xenology"),
        ("+2 to Knife, guns", 2, "Small Knife, Guns"),
        ("+1 to hit", 1, "Small Knife, Guns"),
        ("all skills -3", -3, "Stealth, First Aid, Xenology, Guns, Small Knife"),
        ("defences +2", 2, "Dodge, Parry"),
        ("Dodge -1", -1, "Dodge"),
        ("Vison -4", -4, "Vision"),
        ("DR +3, Move +1", 0, ""),
        ("", 0, ""),
    ],
)
def test_an_effect_touches_exactly_these_rolls(terms, by, touched):
    stage = affected(terms)
    expected = {what: level + (by if what in touched.split(", ") else 0) for what, level in ROLLS.items()}
    assert {what: target(stage, what) for what in ROLLS} == expected


@pytest.mark.parametrize(("terms", "level"), [("HT +2", 12), ("HT -2", 10), ("HT rolls -2", 8), ("resistance -1", 9)])
def test_a_lowered_attribute_spares_rolls_to_resist(terms, level):
    assert f"vs {level}" in affected(terms).do("/damage what: 6 tox", three_d(5))


@pytest.mark.parametrize(
    ("terms", "touched"),
    [
        ("+3 against cold", "cold"),
        ("HT +3 vs. Poisons", "poison"),
        ("+3 to HT rolls against the cold", "cold"),
        ("+3 to resist disease and poison", "disease poison"),
        ("against heat, cold and venom +3", "heat cold poison"),
        ("+3 against disease, DX +1, Stealth +1", "disease"),
        ("Will +3 against fear", "fear"),
    ],
)
def test_a_bonus_against_a_threat_touches_only_the_rolls_that_resist_it(terms, touched):
    def level(line, seconds):
        stage = affected(terms)
        told = stage.do(line) + stage.wait(seconds, doing=Activity.WORK)
        return int(re.search(r"vs (\d+)", told)[1])

    trials = {
        "cold": ("/hazard cold temperature: 20", 1800),
        "heat": ("/hazard heat temperature: 85", 1800),
        "poison": ("/afflict poison name: HT, 1 toxic", 1),
        "disease": ("/roll what: HT against disease", 1),
        "fear": ("/fright", 1),
        "plain": ("/roll what: HT", 1),
    }
    assert {name: level(*trial) for name, trial in trials.items()} == {
        name: 13 if name in touched else 10 for name in trials
    }


async def test_a_bonus_against_poison_is_stored_and_named_in_the_roll(game):
    await game.open("gurps", "Mara: HT 10")
    assert "rolls against poison +3" in await game.do("/condition add who: Mara", name="Charm: +3 against poison")
    await game.restart()
    told = await game.do("/afflict poison who: Mara secret: false", three_d(13), name="HT, 1 toxic")
    assert ("+3 Charm" in told, (await game.pools("Mara"))["hp"]) == (True, 10)


def test_attributes_carry_to_lifting_but_not_to_pools_speed_or_defences():
    stage = Stage("gurps", "Mara: Load 39 lb")
    stage.do("/condition add name: Hero: ST +4, DX +4, HT +4")
    status = stage.do("/status")
    assert all(figure in status for figure in ("HP 10/10", "FP 10/10", "Move 5 · Dodge 8 · ST 14"))
    assert "encumbrance" not in status


def test_move_changes_and_dodge_does_not():
    assert "Move 7 · Dodge 8" in affected("Move +2").do("/status")


def test_a_skills_bonus_is_not_added_to_a_parry_with_it():
    mara = affected("Knife +2, Guns +1")["Mara"]
    assert mara.modifiers(RollContext(frozenset({Tag.DEFENSE, Tag.PARRY}), frozenset({"knife"}))) == []
    assert [
        each.value for each in mara.modifiers(RollContext(frozenset({Tag.ATTACK}), frozenset({"guns pistol"})))
    ] == [1]


def test_a_rule_can_attach_an_effect_from_text_and_dr_stops_at_0():
    stage = Stage("gurps", "Mara: DR 2")
    for text, dr in (("DR +3", 5), ("DR -9", 0)):
        attach_effect(stage.scene, stage["Mara"], "Armor", read_effect(stage.scene.ruleset, text), 60)
        assert protection(stage["Mara"], "torso", "cut") == (dr, dr)


@pytest.mark.parametrize(
    ("rules", "name", "cause"),
    [
        ("gurps", "Hex: Agility +1", "can't change “Agility”"),
        ("gurps", "Hex: HP +5", "/hp"),
        ("gurps", "Hex: luck +2", "can't change “luck”"),
        ("gurps", "Hex: +2 dice to Mobility", "can't change “Mobility”"),
        ("gurps", "Hex: DX -2 at night", "can't read"),
        ("gurps", "Hex: -2 DX at night", "can't change “DX at night”"),
        ("gurps", "Hex: DX -2, blind", "“blind” has no signed number"),
        ("gurps", "Hex: +1 against orcs", "can't be against “orcs”"),
        ("gurps", "Hex: +1 against cold, Stealth", "can't be against “Stealth”"),
        ("gurps", "Hex: DR +3 against cold", "only the HT roll"),
        ("gurps", "Hex: +3 to Will against poison", "only the HT roll"),
        ("alien", "Hex: +1 against cold", "can't change “resistance”"),
        ("gurps", "Hex: DR 3", "signed"),
        ("gurps", "Hex: DX -1, dexterity -2", "twice"),
        ("gurps", "Hex: DX +101", "1 to 100"),
        ("gurps", "Hex: Guns (Pistol) +1", "just Guns"),
        ("gurps", "Hex: +1 to ST, DX, IQ, HT, Will, Per, DR, Move, Dodge, Parry, Block, Vision, Touch", "at most 12"),
        ("gurps", "Hex: DX -1 for 1 min duration: 2 min", "two durations"),
        ("gurps", "Stunned: for 3 turns", "condition of the rules"),
        ("gurps", "DR +3", "a name, a colon"),
        ("gurps", ": DR +3", "has a name"),
        *(("alien", f"Hex: {thing} +1", f"can't change “{thing}”") for thing in ("DR", "DX", "ST", "Move", "Stealth")),
        ("alien", "Hex: Stress +1", "/stress"),
        ("alien", "Hex: +11 dice", "at most 10"),
    ],
)
def test_what_the_game_lacks_or_cannot_read_is_refused(rules, name, cause):
    with pytest.raises(Refusal, match=cause):
        Stage(rules).do(f"/condition add name: {name}")


@given(
    st.dictionaries(
        st.sampled_from(["DX", "HT rolls", "DR", "Stealth", "all rolls", "rolls against cold"]),
        st.integers(-9, 9).filter(bool),
    )
)
def test_changes_read_alike_in_either_order_and_read_back(changes):
    gurps = RULESETS["gurps"]
    read = read_effect(gurps, ", ".join(f"{name} {by:+}" for name, by in changes.items()))
    assert {each.label: each.by for each in read} == changes
    assert read == read_effect(gurps, " and ".join(f"{by:+} to {name.lower()}" for name, by in changes.items()))
    assert read == read_effect(gurps, ", ".join(map(str, read)))


@pytest.mark.parametrize(
    ("terms", "dice"),
    [
        ("+2 dice", [6, 6, 5, 5]),
        ("Agility -1", [3, 4, 2, 3]),
        ("+1 die to Stamina and Wits", [4, 5, 3, 4]),
        ("skills +1, Mobility +1", [6, 5, 3, 3]),
    ],
)
def test_an_alien_effect_changes_base_dice(terms, dice):
    stage = Stage("alien", line("Reyes"))
    stage.do(f"/condition add name: Stims: {terms}")
    for what, count in zip(("Mobility", "Stamina", "Agility", "Wits"), dice, strict=True):
        usual = 4 if what in ("Mobility", "Stamina") else 3
        assert ("Stims" in stage.do(f"/roll what: {what}", [2] * count)) == (count != usual)


async def test_an_effect_is_named_in_the_roll_stops_blows_and_ends_on_the_clock(game):
    await game.open("gurps", "Mara: DX 12, Stealth 14")
    await game.do("/condition add name: Shaken: DX -2, Stealth -1 duration: 10 min", by=game.ann)
    await game.do("/condition add name: Armor: DR +3 until 09:00", by=game.ann)
    assert "vs 11\n-# level 14, -3 Shaken" in await game.do("/roll what: Stealth", by=game.ann)
    await game.restart()
    await game.do("/clock advance by: 599s")
    assert await game.conditions("Mara") == ["Shaken", "Armor"]
    assert "no longer affected by Shaken" in await game.do("/clock advance by: 1s")
    await game.do("/damage what: 5 cut who: Mara")
    assert (await game.pools("Mara"))["hp"] == 7
    assert "Armor" in await game.do("/clock advance by: 50 min")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(("rules", "unit"), [("gurps", "turns"), ("alien", "rounds")])
async def test_turns_are_the_bearers_own_wherever_they_stand_in_the_order(game, rules, unit):
    await game.open_practice(rules)
    await game.do("/fight start who: party")
    await game.do("/fight next")
    await game.do(f"/condition add name: Haste: +1 for 2 {unit} who: party")
    turns = []
    for _ in range(10):
        table = await game.table()
        who = table.characters[table.world.fight.order[table.world.fight.turn]]
        turns += [who.id] if "Haste" in await game.conditions(who.name) else []
        await game.do("/fight next")
    assert sorted(turns) == [1, 1, 2, 2, 3, 3]


async def test_an_unknown_name_offers_to_become_an_effect(game):
    await crew(game)
    before = await game.rows()
    asked = await game.call(game.gm, "/condition add name: Impregnated who: Reyes secret: true duration: 1 shift")
    assert (asked.private, await game.rows()) == (True, before)
    await game.press("New effect")
    assert await game.conditions("Reyes") == ["Impregnated"]
    assert "Impregnated" in await game.do("/clock advance by: 1d")
    assert await game.conditions("Reyes") == []
    assert "Impregnated" not in game.seen_by(game.ann)


async def test_a_slip_offers_the_condition_too(game):
    await game.open("gurps", "Mara: ST 10")
    assert (await game.call(game.ann, "/condition add name: half starving")).buttons[0] == "starving"
    await game.press("starving", by=game.ann)
    assert await game.conditions("Mara") == ["starving"]


async def test_the_gms_secret_shows_only_as_an_unexplained_modifier(game):
    await crew(game)
    await game.do("/condition add name: Parasite: Stamina -1 who: Reyes secret: true")
    await game.press("Save Parasite")
    assert "-1 unexplained" in await game.do("/roll what: Stamina", d("622"), by=game.ann)
    await game.do("/status", by=game.ann)
    await game.refused("/condition remove name: bug", by=game.ann)
    assert await game.suggest(game.ann, "condition add", "name", "para") == []
    assert "Parasite" not in game.seen_by(game.ann) + json.dumps(await game.export("Reyes", game.ann))
    await game.do("/condition add name: Parasite: Stamina +1 secret: true", by=game.ann)
    await game.do("/condition remove name: Parasite", by=game.ann)
    await game.do("/status who: Reyes")
    await game.press("Reveal Reyes")
    assert "Parasite (Stamina -1)" in game.public()[-1]


async def test_a_players_secret_is_theirs_and_the_gms(game):
    await crew(game)
    await game.do("/condition add name: Agenda: Wits +1 secret: true", by=game.ann)
    assert "Agenda" in await game.do("/status", by=game.ann)
    await game.do("/status who: Reyes", by=game.bob)
    assert ["Agenda" in game.seen_by(user) for user in (game.gm, game.bob)] == [True, False]


async def test_who_may_add_change_and_remove_an_effect(game):
    await game.open("gurps", "Mara: ST 10", "Aldo: ST 10")
    await game.do("/character create stats: Ogre: ST 20 npc: true")
    await game.do("/character set who: Ogre revealed: true")
    await game.do("/condition add name: Cursed: -1 to all rolls who: Mara, Ogre")
    await game.refused("/condition add name: cursed: +1", by=game.ann)
    await game.refused("/condition remove name: Cursed", by=game.ann)
    for name in ("Hex: DX +1, IQ -1 who: Aldo", "Hex: who: Aldo", "Aid: +1 who: Ogre", "nauseated who: Aldo"):
        await game.refused(f"/condition add name: {name}", by=game.ann)
    await game.refused("/condition add name: Aid: +1 who: Aldo secret: true", by=game.ann)
    await game.do("/condition add name: Aid: +1 who: Aldo", by=game.ann)
    await game.do("/condition add name: AID: +2 who: Aldo", by=game.ann)
    assert "vs 12" in await game.do("/roll what: DX", by=game.bob)
    await game.do("/condition remove name: aid", by=game.bob)
    assert await game.conditions("Aldo") == []


async def test_an_npcs_effect_keeps_its_numbers(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/character create stats: Ogre: ST 20 npc: true")
    await game.do("/character set who: Ogre revealed: true")
    await game.do("/condition add name: Stoneskin: DR +17 who: Ogre")
    await game.press("Save Stoneskin")
    await game.do("/status who: Ogre", by=game.ann)
    await game.call(game.ann, "/condition add name: Stoneskin")
    assert "+17" not in game.seen_by(game.ann)


async def test_a_saved_effect_is_added_by_name_until_it_is_forgotten(game):
    await game.open("gurps", "Mara: ST 10")
    await game.do("/condition add name: Blessed: +1 to all rolls for 1h", by=game.ann)
    assert (await game.press("Save Blessed", by=game.ann)).refused
    await game.press("Save Blessed")
    await game.refused("/condition save name: Blessed: +9", by=game.ann)
    await game.do("/condition save name: Shaken: DX -2")
    await game.do("/clock advance by: 1h")
    assert await game.suggest(game.ann, "condition add", "name", "bles") == ["Blessed"]
    for name in ("blessed", "shaken"):
        await game.do("/condition add", by=game.ann, name=name)
    assert "+1 Blessed, -2 Shaken" in await game.do("/roll what: DX", by=game.ann)
    await game.do("/condition forget name: Blessed")
    await game.do("/clock advance by: 1h")
    assert "New effect: Blessed" in (await game.call(game.ann, "/condition add name: Blessed")).buttons
    assert await game.conditions("Mara") == ["Shaken"]


def test_effects_and_saved_effects_are_limited():
    stage = Stage("gurps")
    for command, most in (("add", 20), ("save", 100)):
        for number in (*range(most), 0):
            stage.do(f"/condition {command} name: Hex {number}: DX +1")
        with pytest.raises(Refusal, match=f"limit of {most}"):
            stage.do(f"/condition {command} name: Last: DX +1")


@pytest.mark.parametrize("user", ["gm", "ann"])
async def test_an_effect_survives_an_export(game, user):
    await game.open("gurps", "Mara: Stealth 12")
    await game.do("/condition add name: Shaken: DX -2, Stealth -1 for 1h who: Mara")
    export = json.dumps(await game.export("Mara", getattr(game, user))).encode()
    await game.do("/character import name: Twin", by=game.bob, file=("m.json", export))
    assert "vs 9" in await game.do("/roll what: Stealth", by=game.bob)
    assert "ends in 1 h" in await game.do("/status", by=game.bob)


async def test_a_players_own_secret_is_still_theirs_after_an_export(game):
    await crew(game)
    await game.do("/condition add name: Agenda: Wits +1 secret: true", by=game.ann)
    export = json.dumps(await game.export("Reyes", game.ann)).encode()
    await game.do("/character import name: Twin", by=game.ann, file=("r.json", export))
    await game.do("/condition remove name: Agenda who: Twin", by=game.ann)
    assert "Agenda" not in game.seen_by(game.bob)


def test_a_change_in_st_is_named_and_carries_to_damage():
    stage = affected("ST +4")
    assert "level 10, +4 Hex" in stage.do("/roll what: ST", three_d(10))
    assert "2d+1: 3 3" in stage.do("/roll what: sw+1 cut", [3, 3])


async def test_someone_with_no_character_here_cannot_even_give_a_bonus(game):
    await game.open("gurps", "Mara: ST 10")
    assert "not your character" in await game.refused("/condition add name: Armor: DR +3 who: Mara", by=game.stranger)


async def test_an_effect_adds_to_the_damage_of_an_attack_and_of_a_sheets_roll(game):
    await game.open("gurps", "Mara: Axe (12): 1d+1 cut", "Ines: HP 20")
    await game.do("/condition add name: Keen: +2 damage who: Mara")
    await game.do("/attack what: Axe at Ines who: Mara", three_d(10))
    await game.do("/defend what: none who: Ines", [3])
    assert (await game.pools("Ines"))["hp"] == 20 - (3 + 1 + 2) * 1.5
    assert "1d+3: 4" in await game.do("/roll what: Axe damage who: Mara", [4])


@pytest.mark.parametrize(("what", "level"), [("HT against cold", 13), ("HT-2 vs cold", 11), ("HT vs heat", 10)])
def test_a_typed_roll_against_a_threat_takes_the_effects_on_it(what, level):
    assert target(affected("+3 against cold"), what) == level
