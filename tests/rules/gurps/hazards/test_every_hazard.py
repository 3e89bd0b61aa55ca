"""Each hazard is started, advanced, ended and undone, and refuses impossible values by name."""

import pytest

from tests.harness import three_d

HARDY = "Mara: HP 200, FP 200"
LASTING = [
    ("acid kind: immersion", "immersed in acid", "3s"),
    ("acid kind: swallowed", "swallowed acid", "30 min"),
    ("cold temperature: 20", "cold", "1h"),
    ("cold temperature: 32 kind: water", "thermal shock", "2 min"),
    ("heat temperature: 100", "heat", "1h"),
    ("heat temperature: 500", "heat", "5s"),
    ("sunburn", "sunburn", "8h"),
    ("fire", "in flames", "2s"),
    ("fire kind: clothes", "clothes burning", "2s"),
    ("fire kind: all clothes", "all clothes burning", "2s"),
    ("fire kind: shield", "shield burning", "2s"),
    ("suffocation", "suffocating", "5s"),
    ("drowning", "drowning", "10s"),
    ("seasickness", "seasickness", "1h"),
    ("atmosphere kind: pollutants", "bad air", "1d"),
    ("atmosphere kind: no oxygen", "bad air", "5s"),
    ("air altitude: 12000 ft", "thin air", "1h"),
    ("air altitude: 1.4 atm", "dense air", "1h"),
    ("gravity g: 2", "gravity", "1h"),
    ("gravity g: 0", "free fall", "2h"),
    ("pressure depth: 50 atm", "pressure", "2 min"),
    ("bends", "the bends", "1h"),
    ("radiation dose: 5/h", "radiation", "1d"),
    ("radiation dose: 5", "irradiated", "31d"),
    ("vacuum", "vacuum", "30s"),
    ("vacuum kind: decompression", "vacuum", "30s"),
]


async def undo_all(game, states):
    for state in reversed(states):
        await game.do("/undo")
        assert await game.rows() == state


@pytest.mark.parametrize("secret", ["", " secret: true"], ids=["open", "secret"])
@pytest.mark.parametrize(("hazard", "title", "span"), LASTING)
async def test_a_lasting_hazard_starts_runs_ends_and_is_undone(game, hazard, title, span, secret):
    await game.open("gurps", HARDY)
    game.fixed_die = 5
    states = [await game.rows()]
    await game.do(f"/hazard {hazard} who: Mara{secret}")
    states.append(await game.rows())
    await game.do(f"/clock advance by: {span} through: true")
    assert title in await game.conditions("Mara")
    assert (title in game.seen_by(game.ann)) == (not secret or "clothes" in title)
    states.append(await game.rows())
    await game.do(f"/condition remove name: {title} who: Mara")
    assert not {title, "suffocating"} & set(await game.conditions("Mara"))
    await undo_all(game, states)


@pytest.mark.parametrize(
    "hazard",
    [
        "acid",
        "fall height: 1",
        "object height: 5 hp: 10",
        "collision speed: 2",
        "fire kind: passing",
        "fire kind: incendiary",
        "electricity",
        "electricity damage: 2d",
        "acceleration g: 5",
    ],
)
async def test_a_sudden_hazard_is_undone(game, hazard):
    await game.open("gurps", HARDY)
    game.fixed_die = 5
    before = await game.rows()
    await game.do(f"/hazard {hazard} who: Mara")
    assert await game.rows() != before
    await undo_all(game, [before])


@pytest.mark.parametrize(
    ("hazard", "cause"),
    [
        ("fall height: -3", "height can't be negative"),
        ("fall height: 3 gravity: -1", "gravity can't be negative"),
        ("fall height: high", "as a height"),
        ("collision speed: -3", "speed can't be negative"),
        ("collision speed: 3 kind: head-on", "needs the object's hp"),
        ("collision speed: 3 own_speed: 2", "no use for own_speed"),
        ("collision speed: 90000", "past the limit of 1,000"),
        ("cold temperature: -300 C", "absolute zero"),
        ("cold temperature: 0 wind: -5 mph", "wind speed can't be negative"),
        ("cold temperature: 30 kind: water clothing: arctic", "no difference in water"),
        ("radiation dose: 0", "A dose lies between"),
        ("radiation dose: -5", "can't be negative"),
        ("radiation dose: 5/0 min", "interval must be at least 1 second"),
        ("radiation dose: strong", "dose in rads"),
        ("radiation dose: 5 shield: 0", "PF of 1 or more"),
        ("pressure depth: 30 native: 0", "native pressure must be above 0"),
        ("pressure depth: -30", "depth can't be negative"),
        ("air altitude: -30 ft", "altitude can't be negative"),
        ("atmosphere kind: no oxygen modifier: 2", "allows no roll"),
        ("electricity kind: lethal", "needs its damage"),
        ("electricity damage: -3", "can't be negative"),
        ("fire kind: shield intensity: 3", "take an intensity"),
        ("vacuum damage: 3", "no use for the option damage"),
    ],
)
async def test_impossible_values_are_refused_by_name(game, hazard, cause):
    await game.open("gurps", "Mara: HT 10")
    assert cause in await game.refused(f"/hazard {hazard} who: Mara")


async def test_a_hazard_that_the_table_knows_of_gets_no_secret_twin(game):
    await game.open("gurps", HARDY)
    await game.do("/hazard cold temperature: 20 who: Mara")
    assert "without secret" in await game.refused("/hazard cold temperature: 0 who: Mara secret: true")
    await game.do("/clock advance by: 30 min", three_d(10))
