"""How poison gets in, how far it goes and what it costs (B437-B439)."""

import pytest

from bot.rules.gurps.illness.delivery import poison_by_wound
from tests.harness import three_d
from tests.stage import Stage

OIL = "contact, HT, 1 toxic, persistent"


@pytest.fixture
async def game(game):
    return await game.open("gurps", "Mara: HP 30, HT 10", "Aldo: First Aid 12")


async def hp(game):
    return (await game.pools("Mara"))["hp"]


@pytest.mark.parametrize(
    ("route", "form", "at_once"),
    [
        ("swallowed", "cyanide", False),
        ("skin", "cyanide (contact)", False),
        ("wound", "cyanide (follow-up)", True),
        ("inhaled", "cyanide (respiratory)", True),
        ("face", "cyanide (respiratory)", True),
    ],
)
async def test_the_route_picks_the_form(game, route, form, at_once):
    reply = await game.do(f"/afflict poison name: cyanide route: {route} who: Mara", [1] * 4 if at_once else [])
    assert f"affected by {form} (" in reply
    assert await hp(game) == (26 if at_once else 30)


@pytest.mark.parametrize(
    ("name", "route"), [("arsenic", "wound"), ("cobra venom", "swallowed"), ("tear gas", "skin"), ("smoke", "wound")]
)
async def test_a_route_that_does_not_suit_is_refused(game, name, route):
    assert "does nothing" in await game.refused(f"/afflict poison name: {name} route: {route} who: Mara")


async def test_a_blood_agent_needs_more_than_skin(game):
    await game.do("/afflict define name: spit line: blood, no roll, 2 toxic")
    await game.refused("/afflict poison name: spit route: skin who: Mara")
    await game.do("/afflict poison name: spit route: face who: Mara")
    assert await hp(game) == 28


async def test_mustard_gas_on_a_hand_spares_the_lungs(game):
    await game.do("/afflict poison name: mustard gas route: skin who: Mara", three_d(6))
    assert await game.conditions("Mara") == []


async def test_a_mask_helps_the_lungs_and_not_the_eyes(game):
    await game.do("/afflict poison name: tear gas mask: true who: Mara", three_d(9, 9))
    assert await game.conditions("Mara") == ["blind"]
    assert "respiratory" in await game.refused("/afflict poison name: arsenic mask: true who: Mara")


async def test_the_blind_and_the_deaf_are_spared_what_works_through_that_sense(game):
    await game.do("/condition add name: blind who: Mara")
    await game.do("/character set what: Deafness who: Mara")
    for line in ("tear gas (vision)", "hearing-based, HT, daze"):
        assert "immune" in await game.do(f"/afflict poison name: {line} who: Mara", [])


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ("arsenic who: Mara", "1 dose of arsenic ($1, LC1)"),
        ("cobra venom doses: 2 who: party", "4 doses of cobra venom ($40, LC1)"),
        ("tear gas radius: 2 yd who: party", "10 doses of tear gas ($100, LC2)"),
        ("nerve gas radius: 4 yd who: Mara", "40 doses of nerve gas ($800, LC0)"),
    ],
)
async def test_the_gm_alone_is_told_the_doses_price_and_legality(game, terms, told):
    assert told in await game.do(f"/afflict poison name: {terms} secret: false")
    assert "That takes" not in game.seen_by(game.ann)


async def test_a_price_of_the_gms_own_is_kept(game):
    await game.do("/afflict define name: wolfsbane line: digestive, 1 hour delay, 1d toxic, $1,200 a dose, LC2")
    assert "$1,200, LC2" in await game.do("/afflict poison name: wolfsbane who: Mara")


@pytest.mark.parametrize("washing", ["/treat poison method: wash who: Mara", "/feat swim go: true who: Mara"])
async def test_a_residue_doses_hourly_until_it_is_washed_off(game, washing):
    game.fixed_die = 4
    await game.do(f"/afflict poison name: {OIL} who: Mara")
    game.fixed_die = 6
    await game.do("/clock advance by: 1h through: true")
    assert await hp(game) == 28
    game.fixed_die = 1
    await game.do(washing, by=game.ann)
    await game.do("/clock advance by: 3h", [])
    assert await game.conditions("Mara") == []
    assert "residue" not in game.seen_by(game.ann)


async def test_only_a_contact_agent_leaves_a_residue_and_only_if_it_clings(game):
    await game.do(f"/afflict poison name: {OIL} residue: false who: Mara", three_d(11))
    assert await game.conditions("Mara") == []
    await game.refused("/afflict poison name: smoke residue: true who: Mara")


async def test_vomiting_a_caustic_poison_harms_and_gives_no_bonus(game):
    await game.do("/afflict define name: lye line: digestive, 1 hour delay, HT, 1d toxic, caustic")
    await game.do("/afflict poison name: lye who: Mara")
    await game.do("/treat poison method: induce vomiting who: Mara by: Aldo", [*three_d(10), 4])
    assert await hp(game) == 26
    await game.do("/clock advance by: 1h through: true", [*three_d(11), 1])
    assert await hp(game) == 25
    assert "lye" not in game.seen_by(game.bob)


async def test_so_does_vomiting_acid(game):
    await game.do("/hazard acid kind: swallowed who: Mara")
    await game.do("/treat poison method: induce vomiting who: Mara by: Aldo", three_d(10))
    assert await hp(game) == 29


@pytest.mark.parametrize(
    ("stats", "name", "blow", "terms", "poisoned"),
    [
        ("DR 2", "cobra venom", (3, "imp"), {}, ["cobra venom"]),
        ("DR 2", "cobra venom", (2, "imp"), {}, []),
        ("DR 2", "cobra venom", (2, "pi"), {"divisor": 2}, ["cobra venom"]),
        ("DR 12*", "cobra venom", (12, "imp"), {}, []),
        ("DR 0", "cobra venom", (3, "cr"), {"edge": True}, []),
        ("DR 0", "cobra venom", (3, "cut"), {}, []),
        ("DR 0", "cobra venom", (3, "cut"), {"edge": True, "turned": 2}, ["cobra venom"]),
        ("DR 0", "cobra venom", (3, "imp"), {"turned": 3}, []),
        ("DR 0", "arsenic", (3, "imp"), {}, []),
        ("DR 0", "cyanide", (3, "imp"), {}, ["cyanide (follow-up)"]),
        ("Immunity to Poison", "cobra venom", (3, "imp"), {}, []),
    ],
)
def test_an_envenomed_weapon_must_pierce_with_a_poison_that_suits(stats, name, blow, terms, poisoned):
    stage = Stage("gurps", f"Mara: {stats}")
    assert poison_by_wound(stage.scene, stage["Mara"], name, *blow, **terms) == bool(poisoned)
    assert [each.title for each in stage["Mara"].conditions if each.secret] == poisoned
