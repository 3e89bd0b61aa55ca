import pytest

from bot.rules.sheet import Armour, Attack, Trait
from bot.rules.weapons import Parrying, Range
from bot.sheets.files import read_file
from tests.sheets.samples import gca5_body, gca5_file, tags, vtt_file


def gca5(**parts):
    return read_file(gca5_file(**parts), "gurps").sheet


def advantage(name, level=1, **more):
    return tags(trait=tags(name=name, level=level, **more))


def modifier(group, shortname):
    return tags(modifier=tags(group=group, shortname=shortname))


def test_gca5_scores_skills_and_striking_damage():
    sheet = gca5(skills=tags(trait=tags(name="Guns", nameext="Rifle", tl=8, type="DX/E", level=13)))
    assert sheet.name == "Orsk"
    assert [sheet.attributes[key] for key in ("st", "hp", "dodge", "encumbrance", "age")] == [14, 16, 10, 1, 30]
    assert (sheet.skills, sheet.damage) == ({"Guns (Rifle)": 13}, {"thrust": "1d+1", "swing": "2d+2"})


@pytest.mark.parametrize(
    ("xml", "trait"),
    [
        (advantage("Fit", 2), Trait("Very Fit")),
        (advantage("Hard to Kill", 2), Trait("Hard to Kill", 2)),
        (advantage("Greed", modifiers=modifier("Self-Control", "9 or less")), Trait("Greed", control=9)),
        (advantage("Enemy", modifiers=modifier("Frequency of Appearance", "9 or less")), Trait("Enemy")),
        (
            advantage("Resistant to Poison", 3, calcs=tags(levelnames="+3 to resist,+8 to resist,Immune")),
            Trait("Resistant", detail="Poison; immunity"),
        ),
        (
            advantage(
                "Resistant",
                3,
                nameext="Sickness",
                calcs=tags(levelnames="Rare, Occasional, Common"),
                modifiers=modifier("Resistant", "+8"),
            ),
            Trait("Resistant", detail="Sickness; +8"),
        ),
        (advantage("Regeneration", 2, calcs=tags(levelnames="Slow, Regular")), Trait("Regeneration", detail="Regular")),
    ],
)
def test_gca5_traits(xml, trait):
    assert gca5(advantages=xml).traits == (trait,)


def test_gca5_takes_dr_from_the_current_loadout_and_attacks_from_modes():
    loadouts = "".join(
        tags(loadout=tags(name=name, body=gca5_body(Torso=dr))) for name, dr in (("Court", 1), ("War", "12/5[note]*"))
    )
    mode = tags(
        name="Primary", charskillscore=12, chardamage="2d", chararmordivisor=2, chardamtype="pi", charrangemax=90
    )
    vest = tags(charlocation="torso", drnotes="Split DR: the lower is against crushing.")
    sheet = gca5(
        equipment=tags(trait=tags(name="Pistol", attackmodes=tags(attackmode=mode)))
        + tags(trait=tags(name="Vest", armordata=vest, attackmodes="<attackmode/>")),
        extra=tags(currentloadout="War", body=gca5_body(Torso=1), loadouts=loadouts),
    )
    assert sheet.armour["torso"] == Armour(12, {"cr": 5}, flexible=True, innate=1)
    assert sheet.attacks == (Attack("Pistol", 12, "2d(2) pi", ranged=True, range=Range(90)),)


@pytest.mark.parametrize(
    ("release", "source"), [("Foundry", "Foundry export"), ("4|CoreRPG:3", "Fantasy Grounds export")]
)
def test_virtual_tabletop_exports(release, source):
    reading = read_file(vtt_file(release=release), "gurps")
    sheet = reading.sheet
    assert (reading.source, sheet.name, reading.pools, reading.unread) == (source, "Zoë", {"hp": 7, "fp": 10}, [])
    assert [sheet.attributes[key] for key in ("hp", "basic_speed", "dodge", "encumbrance")] == [12, 5.5, 8, 2]
    assert sheet.attributes["basic_lift"] == pytest.approx(26.455, abs=0.001)
    assert (sheet.skills, sheet.skill_bases) == ({"Physician": 14}, {"Physician": "iq"})
    assert sheet.traits == (Trait("Hard to Kill", 2), Trait("Greed", control=9))
    assert sheet.attacks == (
        Attack("Sabre (Swing)", 13, "1d+1(2) cut", 9, mode="Swing", parrying=Parrying(fencing=True)),
    )
    assert sheet.armour["torso"] == Armour(3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_overrides_the_declared_encoding(encoding):
    assert read_file(vtt_file().decode("latin-1").encode(encoding), "gurps") == read_file(vtt_file(), "gurps")
