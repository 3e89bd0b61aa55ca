"""A trait is listed as applied only if a row here shows it changing a result."""

import ast
import re
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import pytest

import bot.rules
from bot.rules.sheet import Sheet, Trait
from bot.rules.text import fold
from bot.sheets.applied import APPLIED, KINDS, applied, known_spelling
from bot.sheets.statblock import read_stats
from tests.stock import stock


class Row(NamedTuple):
    """`commands` are run for a character with the trait and one without, whose name takes the place of the @.

    `measure` is a pool or an attribute, or a pattern whose first group is looked for in the last reply.
    """

    trait: str
    commands: list[str]
    measure: str
    has: object
    lacks: object
    stats: str = ""
    faces: tuple[int, ...] = (3,)


TARGET = r"vs (\d+)"
REACTION = r"reaction: (\w+)"
BASE_DICE = r"Base((?: \d)+)"


def roll(what):
    return [f"/roll what: {what} who: @"]


def sense(what):
    return [f"/sense what: {what} who: @"]


def then_wait(command, time, doing="routine"):
    return [*([f"{command} who: @"] if command else []), f"/clock advance by: {time} doing: {doing} through: true"]


def hit(blow):
    return [f"/damage what: {blow} who: @"]


def swayed(level):
    return [f"/contest what: Diplomacy {level} against: @: Will kind: influence who: Judge"]


FRIGHT = ["/fright who: @"]
SWIM = ["/feat swim time: 1 min go: true who: @"]
DYING = ["/hp change: -20 who: @"]
DRINK = ["/drink drinks: 3 who: @", "/clock advance by: 1h through: true"]
A_YEAR = ["/table settings aging: true", "/clock advance by: 365d through: true"]
ARSENIC = then_wait("/afflict poison name: arsenic secret: false", "1h")
HEAVY = ["/hazard gravity g: 1.4 who: @", *roll("DX")]
REST = then_wait("", "1d", "rest")
SLEEPLESS = "/condition add name: missing sleep"
FOE = "/character create stats: Foe: Club (16): 1d cr"
FLANKED = [FOE, "/attack what: Club at @ from the side who: Foe", "/defend what: dodge who: @"]
RAPID = ["/roll what: Club, rapid strike who: @"]
CLUB = "Club (16): 1d cr"
LIGHT = ["/cast what: Light who: @"]
KNOWS_LIGHT = "Spells: Light 12 (cost 1), Traits: Luck"
ENSPELLED = ["/character create stats: Mage: Magery 0, Spells: Light 12 (cost 1)", "/cast what: Light on @ who: Mage"]
GURPS = [
    Row("Magery 0", LIGHT, "fp", 9, 10, KNOWS_LIGHT),
    Row("Magic Resistance 2", ENSPELLED, TARGET, 10, 12),
    Row("Power Investiture 1", LIGHT, "fp", 9, 10, KNOWS_LIGHT),
    Row("Ritual Magery 1", LIGHT, "fp", 9, 10, KNOWS_LIGHT),
    Row("360° Vision", FLANKED, TARGET, 8, 6),
    Row("Peripheral Vision", FLANKED, TARGET, 8, 6),
    Row("Ambidexterity", roll("Club, off hand"), TARGET, 16, 12, CLUB),
    Row("Trained by a Master", RAPID, TARGET, 13, 10, CLUB),
    Row("Weapon Master", RAPID, TARGET, 13, 10, CLUB),
    Row(
        "Extra Attack",
        ["/fight start", "/attack what: Club -9 at Judge who: @", "/fight next"],
        r"Second (\d)",
        1,
        2,
        CLUB + ", DX 15",
    ),
    Row("Acute Hearing 2", roll("Hearing"), TARGET, 12, 10),
    Row("Acute Taste and Smell 2", roll("Smell"), TARGET, 12, 10),
    Row("Acute Touch 2", roll("Touch"), TARGET, 12, 10),
    Row("Acute Vision 2", roll("Vision"), TARGET, 12, 10),
    # ST 10 allows two drinks an hour, so three are HT-1.
    Row("Alcohol Intolerance", DRINK, "tipsy", True, False),
    Row("Alcohol Tolerance", DRINK, "tipsy", False, True, "HT 9"),
    Row("Amphibious", SWIM, "drowning", False, True, faces=(6,)),
    Row("Amphibious", ["/feat swim who: @"], r"at (\d+) yd/s", 5, 1),
    Row("Aquatic", SWIM, "drowning", False, True, faces=(6,)),
    Row("Bad Sight (Nearsighted)", sense("Vision range: 2"), TARGET, 4, 10),
    Row("Blindness", roll("Vision"), TARGET, None, 10),
    Row("Breath-Holding 1", ["/feat breath who: @"], r"for (\d+) s", 80, 40),
    Row("Catfall", ["/hazard fall height: 5 who: @"], "hp", 10, 4),
    Row("Charisma 2", ["/contest what: Diplomacy 12 against: 10 kind: influence who: @"], TARGET, 14, 12),
    Row("Combat Paralysis", FRIGHT, TARGET, 8, 10),
    Row("Combat Reflexes", roll("Dodge"), TARGET, 9, 8),
    Row("Cowardice (12)", FRIGHT, TARGET, 8, 10),
    Row("Danger Sense", sense("Hearing danger: true"), "is (warned)", "warned", None, "Hearing 5"),
    Row("Daredevil", FRIGHT, TARGET, 11, 10),
    Row("Dark Vision", sense("Vision darkness: 5"), TARGET, 10, 5),
    Row("Deafness", roll("Hearing"), TARGET, None, 10),
    Row("Discriminatory Hearing", sense("Hearing"), TARGET, 14, 10),
    Row("Discriminatory Smell", sense("Smell"), TARGET, 14, 10),
    Row("Discriminatory Taste", sense("Taste"), TARGET, 14, 10),
    Row("Doesn't Breathe", then_wait("/hazard suffocation", "5 s"), "fp", 10, 5),
    Row("Doesn't Eat or Drink", then_wait("/condition add name: starving", "1d"), "fp", 10, 7),
    Row("Doesn't Sleep", then_wait(SLEEPLESS, "15h"), "fp", 10, 9),
    Row("Double-Jointed", roll("Climbing"), TARGET, 10, 5),
    Row("Easy to Kill 2", DYING, TARGET, 8, 10),
    Row("Electrical", ["/hazard radiation dose: 200 who: @"], "dead", True, False, faces=(6,)),
    Row(
        "Empathy",
        [
            "/character set what: Indomitable who: Judge",
            "/contest what: Diplomacy 12 against: Judge: Will kind: influence who: @",
        ],
        *(REACTION, "Good", "Poor"),
    ),
    Row("Enhanced Block 1", roll("Block"), TARGET, 10, 9, "Shield 12"),
    Row("Enhanced Dodge 1", roll("Dodge"), TARGET, 9, 8),
    Row("Enhanced Move 1 (Ground)", ["/feat hike who: @"], r"cover (\d+) miles", 100, 50),
    Row("Enhanced Move 1 (Water)", ["/feat swim who: @"], r"at (\d+) yd/s", 2, 1),
    Row("Enhanced Parry 1", roll("Parry"), TARGET, 10, 9, "Knife 12"),
    Row("Extended Lifespan 1", A_YEAR, "st", 10, 8, "Age 50", (6,)),
    Row("Extra Arms 2", hit("5 cr to arm"), "crippled", True, False),
    Row("Extra Legs 2", hit("5 cr to leg"), "crippled", True, False),
    # The day began at 06:00, so the usual 16 hours awake end 14 hours after the table opens.
    Row("Extra Sleep 2", then_wait(SLEEPLESS, "13h"), "fp", 9, 10),
    Row("Fat", SWIM, TARGET, 12, 9),
    Row("Fearfulness 2", FRIGHT, TARGET, 8, 10),
    Row("Fearlessness 2", FRIGHT, TARGET, 12, 10),
    Row("Female", [*hit("2 cr to groin"), *roll("DX")], TARGET, 8, 6),
    Row("Filter Lungs", then_wait("/hazard atmosphere kind: lethal gas", "1 min"), "hp", 10, 9, faces=(6,)),
    Row("Fit", roll("HT"), TARGET, 11, 10),
    Row("Flexibility", roll("Climbing"), TARGET, 8, 5),
    Row("G-Experience", HEAVY, TARGET, 9, 8),
    Row("Hard of Hearing", roll("Hearing"), TARGET, 6, 10),
    Row("Hard to Kill 2", DYING, TARGET, 12, 10),
    Row("Hard to Subdue 2", ["/hp change: -10 who: @", *roll("DX")], TARGET, 12, 10),
    Row("Hemophilia", then_wait("/damage what: 2 cr", "1 min"), "hp", 6, 8, faces=(6,)),
    Row("Heteronomy", swayed(8), REACTION, "Good", "Poor"),
    Row("High Pain Threshold", [*hit("3 cr"), *roll("DX")], TARGET, 10, 7),
    Row("Higher Purpose 1", FRIGHT, TARGET, 11, 10),
    Row("Hyperspectral Vision", sense("Vision"), TARGET, 13, 10),
    Row("Improved G-Tolerance (0.5 G)", HEAVY, TARGET, 10, 8),
    Row("Indomitable", swayed(14), REACTION, "Poor", "Good"),
    Row("Injury Tolerance (Damage Reduction 2)", hit("4 cr"), "hp", 8, 6),
    Row("Perfect Balance", hit("8 cr"), TARGET, 14, 10, "HP 30"),
    Row("Injury Tolerance (Diffuse)", hit("4 cr"), "hp", 8, 6),
    Row("Injury Tolerance (Homogenous)", hit("2 imp"), "hp", 9, 6),
    Row("Injury Tolerance (Unliving)", hit("3 pi"), "hp", 9, 7),
    Row("Injury Tolerance (No Blood)", then_wait("/damage what: 2 cr", "1 min"), "hp", 8, 6, "Hemophilia", (6,)),
    Row("Injury Tolerance (No Brain)", hit("3 cr to skull"), "hp", 9, 6),
    Row("Injury Tolerance (No Eyes)", hit("1 pi to eye"), "hp", 9, 6),
    Row("Injury Tolerance (No Head)", hit("3 cr to skull"), "hp", 9, 6),
    Row("Injury Tolerance (No Neck)", hit("2 cut to neck"), "hp", 7, 6),
    Row("Injury Tolerance (No Vitals)", hit("1 pi to vitals"), "hp", 9, 7),
    Row("Killjoy", ["/condition add name: ecstasy duration: 1 min who: @"], "ecstasy", False, True),
    Row("Less Sleep 2", then_wait(SLEEPLESS, "15h"), "fp", 10, 9),
    Row("Lifting ST 2", roll("Dodge"), TARGET, 8, 7, "Load 25 lb"),
    Row("Longevity", A_YEAR, "st", 10, 9, "Age 50, HT 5", (4,)),
    Row("Low Pain Threshold", [*hit("1 cr"), *roll("DX")], TARGET, 8, 9),
    Row("Machine", ARSENIC, "hp", 10, 4, faces=(6,)),
    Row("Motion Sickness", ["/hazard seasickness who: @"], TARGET, 10, 15),
    Row("Night Vision 3", sense("Vision darkness: 5"), TARGET, 8, 5),
    Row("No Sense of Smell/Taste", roll("Smell"), TARGET, None, 10),
    Row("One Eye", [*hit("2 imp to eye"), *roll("Vision")], TARGET, None, 6, "HT 25"),
    Row("Overweight", SWIM, TARGET, 10, 9),
    Row("Parabolic Hearing 2", sense("Hearing sound: normal conversation range: 1"), TARGET, 12, 10),
    Row("Pressure Support 2", ["/hazard bends who: @"], "agony", False, True),
    Row("Radiation Tolerance 10", ["/hazard radiation dose: 100 who: @"], r"(\d+) rads", 10, 100),
    Row("Rapid Healing", REST, "hp", 6, 5, "HP 5/10", (4,)),
    Row("Recovery", then_wait("/condition add name: unconscious", "1 min"), "unconscious", False, True),
    Row("Regeneration (Fast)", then_wait("", "2 min"), "hp", 7, 5, "HP 5/10"),
    Row("Resistant to Poison (+3)", ARSENIC, "hp", 10, 7),
    Row("Sealed", then_wait("/hazard atmosphere kind: corrosive", "1 min"), "hp", 10, 9, faces=(6,)),
    Row("Short Lifespan 1", A_YEAR, "st", 8, 10, "Age 25", (6,)),
    Row("Shyness (Severe)", roll("Fast-Talk"), TARGET, 3, 5),
    Row("Mild Shyness", roll("Fast-Talk"), TARGET, 9, 10, "IQ 15"),
    Row("Severe Shyness", roll("Fast-Talk"), TARGET, 8, 10, "IQ 15"),
    Row("Crippling Shyness", roll("Fast-Talk"), TARGET, 6, 10, "IQ 15"),
    Row("Slave Mentality", swayed(8), REACTION, "Good", "Poor"),
    Row("Slow Healing 1", REST, "hp", 5, 6, "HP 5/10"),
    Row("Space Sickness", ["/hazard gravity g: 0 who: @"], TARGET, 6, 10),
    Row("Striking ST 3", roll("sw"), r"(\dd(?:-\d)?):", "2d-1", "1d"),
    Row("Super Jump 2", ["/feat jump who: @"], r"(\d+) in high", 80, 20),
    Row("Susceptible to Poison 2", ARSENIC, "hp", 7, 10, "HT 12"),
    Row("Temperature Tolerance 3 (Cold)", then_wait("/hazard cold temperature: 20", "30 min"), "fp", 10, 9, faces=(6,)),
    Row("Unaging", A_YEAR, "st", 10, 8, "Age 50", (6,)),
    Row("Unfazeable", FRIGHT, TARGET, None, 10),
    Row("Unfit", roll("HT"), TARGET, 9, 10),
    Row("Vacuum Support", ["/hazard vacuum kind: decompression who: @"], "hp", 10, 7),
    Row("Very Fat", SWIM, TARGET, 14, 9),
    Row("Very Fit", roll("HT"), TARGET, 12, 10),
    Row("Very Rapid Healing", REST, "hp", 7, 6, "HP 5/10"),
    Row("Very Unfit", roll("HT"), TARGET, 8, 10),
    Row("Xenophilia (12)", ["/fright monsters: 1 who: @"], TARGET, 12, 10),
]
SECOND_PUSHES = {
    "Stamina": ("True Grit", "Past the Limit"),
    "Mobility": ("Nimble", "Reckless"),
    "Comtech": ("Cunning", "Inquisitive"),
    "Command": ("Compassion", "Influence"),
}
KNACKS = {
    "EVA Specialist": "Comtech spacewalk",
    "Full Throttle": "Piloting changing speed",
    "Hothead": "Manipulation against orders",
    "Like the Back of Your Hand": "Piloting own craft",
    "Spaceship Gunner": "Ranged Combat space combat",
    "Spaceship Mechanic": "Heavy Machinery ship repair",
    "Stealthy": "Mobility sneaking",
    "Watchful": "Observation against a sneak attack",
    "Weapon Specialist (Gun)": "Gun",
    "Zero-G Training": "Mobility weightless",
}
GUN, KNIFE = "Gun (Damage 1, Long, full auto)", "Knife (Damage 3)"
THREE, FIVE = "3 3 3", "3 3 3 3 3"
INJURY = r"has the injury [\w ]+ \((\d\d)\)"
IN_A_FIGHT = "/fight start"
NPC_JUDGE = ["/character delete who: Judge", "/character create stats: Judge: Wits 3 npc: true"]
STRESSED_JUDGE = "/stress change: +2 who: Judge"
JUDGES_STRESS = r"Judge .1 Stress → (\d)"


def manoeuvre(what):
    return f"/maneuver what: {what} who: @"


def attack(what, who="@"):
    return f"/attack what: {what} who: {who}"


ALIEN = [
    *(Row(talent, roll(what), BASE_DICE, FIVE, THREE, GUN) for talent, what in KNACKS.items()),
    Row("Analysis", [STRESSED_JUDGE, manoeuvre("analyse")], JUDGES_STRESS, 1, None, faces=(6,)),
    Row("Authority", roll("Manipulation"), BASE_DICE, FIVE, THREE, "Command 2"),
    Row("Beneath Notice", hit("3"), INJURY, 21, 33, faces=(3, 3, 2, 1)),
    Row(
        "Bodyguard",
        ["/character create stats: Thug: Gun (Damage 1, Long) npc: true", attack("at Judge", "Thug")],
        *(r"\[(Take the hit)\]", "Take the hit", None, "", (6,)),
    ),
    Row("Breakthrough", [manoeuvre("breakthrough")], r"(succeeds) at Observation", "succeeds", None),
    Row("Calming Presence", [STRESSED_JUDGE, manoeuvre("calming presence Judge")], JUDGES_STRESS, 1, None),
    Row("Counselor", [STRESSED_JUDGE, manoeuvre("counsel Judge")], JUDGES_STRESS, 1, None, faces=(6, 2, 2)),
    Row("Dodge", [attack("at @", "Judge")], r"\[(Dodge)\]", "Dodge", None),
    Row(
        "Field Commander",
        [IN_A_FIGHT, manoeuvre("orders Judge"), manoeuvre("slow action")],
        r"(takes) a",
        "takes",
        None,
    ),
    Row(
        "Flyweight",
        [attack("at @ no push", "Judge"), "Block"],
        r"block\s+🎲 Base ([\d ]+)",
        f"{FIVE} 3",
        "3 3 3 3",
        "Agility 5, Close Combat 1",
    ),
    Row("Hard Hitter", [attack("Knife hard hitter")], BASE_DICE, FIVE, None, KNIFE),
    Row(
        "Killer",
        [*NPC_JUDGE, attack("Knife at Judge no push")],
        *(INJURY, 42, 24, KNIFE, (6, 2, 2, 2, 4)),
    ),
    Row("Machinegunner", [attack("Gun full auto")], "stress", 0, 1, GUN),
    Row("Menacing", roll("Manipulation threat"), BASE_DICE, FIVE, THREE, "Strength 5"),
    Row(
        "Merciless",
        [*NPC_JUDGE, attack("Knife at Judge no push")],
        "stress",
        0,
        1,
        f"Stress 1, {KNIFE}",
        (6, 2, 2, 2, 2),
    ),
    Row("Overkill", ["/panic who: @"], r"\[(Overkill)", "Overkill", None, "Stress 8"),
    Row(
        "Personal Safety",
        [*NPC_JUDGE, "/character create stats: Pal: Wits 3", attack("at @", "Judge")],
        r"\[(Face it)",
        "Face it",
        None,
    ),
    Row("Pull Rank", [manoeuvre("pull rank on Judge")], "stress", 1, 0),
    Row(
        "Quick Draw",
        [IN_A_FIGHT, manoeuvre("draw Gun"), attack("Gun aimed")],
        *(BASE_DICE, FIVE, None, GUN),
    ),
    Row("Rapid Fire", [attack("Gun rapid fire")], BASE_DICE, "3", None, GUN),
    Row(
        "Rapid Reload",
        [IN_A_FIGHT, manoeuvre("run dry"), manoeuvre("reload"), manoeuvre("slow action")],
        r"(takes) a",
        "takes",
        None,
        GUN,
    ),
    Row("Second Wind", [manoeuvre("second wind")], "health", 3, 0, "Health 0/3", (6,)),
    Row("Subdue", [*NPC_JUDGE, attack("subdue Judge")], "prone", True, False, faces=(6,)),
    Row("Take Control", roll("Manipulation"), BASE_DICE, FIVE, THREE, "Wits 5"),
    Row("The Long Haul", roll("Stamina long haul"), r"(ignores) the banes", "ignores", None, "Stress 1", (1,)),
    Row("Banter", then_wait("", "1 turn", "rest"), "stress", 2, 3, "Stress 4"),
    Row("Calm Breather", ["/supply what: air who: @"], "air", 2, 0, "Air 5", (1,)),
    Row("Fast Reflexes", ["/fight start who: @"], r"card (\d+)", 1, 6, faces=(6, 1)),
    Row(
        "Field Surgeon",
        ["/damage what: 0 injury: 44 who: Judge", "/treat save-life by: @ who: Judge"],
        *(BASE_DICE, "2 2 2 2 2", "2 2 2", "", (2,)),
    ),
    Row("Light Eater", ["/supply what: food who: @"], "food", 2, 0, "Food 5", (1,)),
    Row("Nerves of Steel", ["/panic who: @"], "panic", False, True, "Stress 3", (5,)),
    Row("Pack Mule", ["/item what: Crate 1 (weight 7) who: @"], r"load 7/(\d+)", 12, 6),
    Row("Resilient", hit("2"), "health", 3, 1, faces=(6,)),
    Row("Stoic", roll("Stamina"), BASE_DICE, "3 3 3 3 3", "3 3 3", "Wits 5"),
    Row("Synthetic", roll("Stamina"), r"Stress((?: \d)+)", None, "3 3", "Stress 2"),
    Row("Tough", [], "health", 5, 3),
    *(
        Row(talent, [*roll(skill), "Push"], r"\[(Push)\]", "Push", None)
        for skill, talents in SECOND_PUSHES.items()
        for talent in talents
    ),
]
ROWS = {"gurps": GURPS, "alien": ALIEN}


async def result(game, rules, row, trait, where):
    """Play a row at a table of its own."""
    game.channel = game.places[where.id] = where
    await game.open(rules, f"Kim: {row.stats}, {trait}", "Judge:")
    shown = ""
    for command in row.commands:
        faces = cycle(row.faces)
        game.random.randint = lambda *_, faces=faces: next(faces)
        is_button = not command.startswith("/")
        reply = await (
            game.press(command, by=game.ann) if is_button else game.call(game.gm, command.replace("@", "Kim"))
        )
        assert not reply.refused or command == row.commands[-1], reply
        shown = reply.text + "".join(f"[{label}]" for label in reply.buttons)
    if "(" in row.measure:
        found = re.search(row.measure, shown)
        return found and (int(found[1]) if found[1].isdecimal() else found[1].strip())
    who = await game.character("Kim")
    figures = (await game.export("Kim"))["attributes"] | who.state.pools | await stock(game, "Kim")
    return figures.get(row.measure, any(row.measure in title for title in await game.conditions("Kim")))


@pytest.mark.parametrize(
    ("rules", "row"), [pytest.param(rules, row, id=row.trait) for rules, rows in ROWS.items() for row in rows]
)
async def test_a_trait_changes_a_result(game, rules, row):
    first, second = game.channel, game.guild.create_text_channel("without")
    assert row.has != row.lacks
    assert await result(game, rules, row, row.trait, first) == row.has
    assert await result(game, rules, row, "", second) == row.lacks


def shown_to_apply(rules):
    return [trait for row in ROWS[rules] for trait in read_stats(f"Kim: {row.trait}", rules).sheet.traits]


@pytest.mark.parametrize("rules", APPLIED)
def test_exactly_the_traits_with_a_row_are_listed(rules):
    assert {fold(trait.name) for trait in shown_to_apply(rules)} == APPLIED[rules].keys()


def test_every_kind_that_is_listed_has_a_row():
    shown = {
        (trait.name, fold(trait.detail).removesuffix(" 2")) for trait in shown_to_apply("gurps") if trait.name in KINDS
    }
    assert shown == {(name, kind) for name, kinds in KINDS.items() for kind in kinds}


@pytest.mark.parametrize("rules", APPLIED)
def test_every_trait_that_the_rules_look_up_is_listed(rules):
    files = (Path(bot.rules.__file__).parent / rules).rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    names = {
        fold(argument.value)
        for call in nodes
        if isinstance(call, ast.Call)
        and getattr(call.func, "attr", getattr(call.func, "id", "")) in ("trait", "level", "has_trait")
        for argument in call.args
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    }
    assert names - APPLIED[rules].keys() == set()


def test_a_self_control_number_applies_and_a_trait_at_level_0_does_not():
    traits = (Trait("Greed", control=12), Trait("Fearlessness", 0), Trait("Fit"), Trait("Luck"))
    assert applied(Sheet("Mara", traits=traits), "gurps") == [traits[0], traits[2]]


def test_only_the_kinds_that_have_an_effect_are_listed():
    line = "Kim: Injury Tolerance (Independent Body Parts), Injury Tolerance (Unliving; Damage Reduction 2), Farsighted"
    assert applied(read_stats(line, "gurps").sheet, "gurps") == [
        Trait("Injury Tolerance", detail="Unliving; Damage Reduction 2")
    ]


@pytest.mark.parametrize("name", ["Hard to Hit", "Outfit", "Lifting", "Breath Control", "Discovery", "Hearing"])
def test_a_different_name_is_not_taken_for_a_misspelling(name):
    assert known_spelling(name, "gurps") is None
