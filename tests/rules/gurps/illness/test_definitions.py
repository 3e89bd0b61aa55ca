import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.catalogue import DEFINITIONS_LIMIT, DISEASES, POISONS
from bot.rules.gurps.illness.reading import EXAMPLE, read_agents
from tests.harness import Reply, three_d

PHRASES = sorted({phrase for line in (POISONS | DISEASES).values() for phrase in line.split(", ")})


@pytest.mark.parametrize(
    "line",
    [
        EXAMPLE,
        "\ufeff DIGESTIVE,  1 Hour Delay, HT\u22122, 1D Toxic Hourly For 8 Cycles.",
        "A digestive agent with a one-hour delay and a HT-2 roll to resist. 1d toxic damage for eight hourly cycles",
        "Digestive; delay: 60 min; HT -2 resist; 1d6 tox every hour, 8 cycles; $1/dose, LC1",
        "8 1-hour cycles, 1d HP, resist HT-2, 1h delay, ingested",
        "digestive, 1 hr delay, HT-2, 1d toxic, repeating at hourly intervals for 8 cycles",
        "X (TL1): Digestive, 1 hour delay, HT-2 resist. 1d toxic hourly for 8 cycles. $1/dose, LC1.",
        "Vector: swallowed. Onset: 1 hour. Resistance roll: HT-2. Damage: 1d. Cycles: 8 hourly",
        "digestive, an hour's delay, HT-2 or 1d toxic an hour for 8 hours",
        "digestive, delay of an hour, resist with HT-2, 1d toxic/hour (8 cycles)",
    ],
)
def test_one_poison_in_many_hands(line):
    expected = Agent("x", delivery=("digestive",), delay=3600, resist=-2, damage=d6(1), interval=3600, cycles=8)
    market = {"price": 1, "legality": 1} if "$" in line else {}
    assert read_agents("x", line) == (structs.replace(expected, **market),)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        (
            "cobra venom",
            "Follow-up, 1 min delay, HT-3. 2d toxic for 6 hourly cycles. At 1/3, 1/2, 2/3 HP lost: -2, -4, -6 DX.",
        ),
        (
            "cobra venom",
            "injected, one-minute delay, HT-3, 2d toxic hourly for six hours;"
            " anyone who loses a third, half or two-thirds of their HP has -2, -4 or -6 to DX",
        ),
        (
            "mustard gas",
            "As contact: HT-4, 1 toxic for twenty-four 8-hour cycles."
            " As respiratory: 2 hour delay, HT-1, 1d toxic for 6 hourly cycles",
        ),
        ("smoke", "inhaled, 10 sec delay, HT or cough for time in smoke plus 1 min * margin of failure"),
    ],
)
def test_the_examples_as_a_gm_would_copy_them(name, line):
    unpriced = [structs.replace(agent, price=None, legality=None) for agent in read_agents(name, POISONS[name])]
    assert list(read_agents(name, line)) == unpriced


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("1 toxic, coughing and nausea at 1/3 HP", "1 toxic, coughing at 1/3, nauseated at 1/3"),
        ("1 toxic, after losing half HP: -2 DX and IQ", "1 toxic, DX -2 at 1/2, IQ -2 at 1/2"),
        ("1 toxic, blindness (1/2 HP)", "1 toxic, blind at 1/2"),
        ("HT-2 and coughing for 5 min", "HT-2, coughing for 5 min"),
        ("paralyzed for hours equal to the margin of failure", "paralysis for 1 h x margin"),
        ("falls asleep for 10 minutes per point of failure", "asleep for 10 min x margin"),
        ("half-hour delay, 1 HP twice a day for 3 days", "30 min delay, 1 toxic every 12 h for 6 cycles"),
        ("1 toxic, 6 cycles, Contagion: high", "disease, 1 toxic daily for 6 cycles, highly contagious"),
        ("1d days incubation, 1 toxic, 3 cycles, not contagious", "disease, 1d days delay, 1 toxic, 3 daily cycles"),
    ],
)
def test_other_wordings_mean_the_same_and_read_back(line, plainly):
    (agent,) = read_agents("x", line)
    assert (agent,) == read_agents("x", plainly) == read_agents("x", str(agent))


async def test_dice_set_a_delay_and_a_duration(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict define name: nod line: 1d hours delay, HT-2 or sleep for 2d minutes, -3 DX")
    await game.do("/afflict poison name: nod who: Mara", [3])
    await game.do("/clock advance by: 2h 59 min", [])
    await game.do("/clock advance by: 1 min", [*three_d(18), 2, 2])
    assert await game.conditions("Mara") == ["asleep", "impaired"]
    await game.do("/clock advance by: 4 min", [])
    assert "vs 7" in await game.do("/roll what: DX who: Mara", three_d(10))
    await game.do("/clock advance by: 6 min", [])
    assert await game.conditions("Mara") == []


async def test_a_line_serves_as_a_poison_for_one_use(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict poison name: HT-2, 1d toxic who: Mara", [*three_d(9), 4])
    assert (await game.pools("Mara"))["hp"] == 6


async def test_the_form_opens_only_for_the_gm_of_a_gurps_table(game):
    await game.refused("/afflict define")
    await game.open("gurps", "Mara: HT 10")
    assert "GM" in await game.refused("/afflict define", by=game.ann)


@given(st.lists(st.sampled_from(PHRASES) | st.text("0123456789dhtx -+/,|", max_size=6), max_size=6))
def test_a_line_is_refused_or_reads_back_from_its_own_text(phrases):
    try:
        agents = read_agents("x", ", ".join(phrases))
    except Refusal:
        return
    assert read_agents("x", " | ".join(map(str, agents))) == agents


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1d toxic hourly for 0 cycles", "number of cycles"),
        ("1d toxic every 0 min for 3 cycles", "interval"),
        ("1d toxic, interval 0, 3 cycles", "interval"),
        ("-1 hour delay, 1d toxic", "delay can't be negative"),
        ("0 toxic", "damage"),
        ("1d toxic for 3 cycles", "How often"),
        ("1d toxic hourly", "how many cycles"),
        ("HT-2, HT-3, 1d toxic", "twice"),
        ("digestive, HT-2", "no harm"),
        ("1d toxic, turns you green", "turns you green"),
        ("1d toxic, coughing at 1/0", "fraction"),
        ("poison, 1d toxic, contagious", "contagious"),
        ("agony, paralysis or seizure", "leaves a choice"),
        ("1d toxic for 10 minutes", "How often"),
        ("1d toxic daily for 1 hour", "number of cycles"),
        ("1 toxic, at 1/3, 1/2 HP: -2, -4, -6 DX", "as many penalties"),
        ("1d toxic, " * 51, "limit of 500"),
    ],
)
async def test_impossible_values_are_refused_by_name(game, line, cause):
    await game.open("gurps")
    assert cause in await game.refused(f"/afflict define name: x line: {line}")


async def test_a_definition_is_the_gms_alone_and_runs_on_the_clock(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict define name: Widow Root line: 10 min delay, HT-1, 2 toxic every 5 min for 2 cycles")
    await game.restart()
    assert await game.suggest(game.gm, "afflict poison", "name", "wid") == ["Widow Root"]
    assert await game.suggest(game.gm, "afflict disease", "name", "wid") == []
    for command in ("afflict poison", "afflict define"):
        assert await game.suggest(game.ann, command, "name", "wid") == []
    assert "Widow" not in await game.refused("/afflict poison name: widow rot", by=game.ann)
    await game.refused("/afflict define name: mine line: 1d toxic", by=game.ann)

    await game.do("/afflict poison name: widow root who: Mara")
    assert "Replaced" in await game.do("/afflict define name: WIDOW ROOT line: 6d toxic")
    await game.do("/afflict define name: widow root remove: True")
    assert (await game.table()).world.definitions == {}
    await game.do("/clock advance by: 1h through: True", three_d(10, 10))
    assert (await game.pools("Mara"))["hp"] == 6
    assert "widow" not in game.seen_by(game.ann).lower()


@pytest.mark.parametrize(("typed", "field"), [("", {"name": "ash lung"}), (" name: ash lung", {})])
async def test_the_form_defines_a_disease(game, typed, field):
    await game.open("gurps")
    shown = (await game.do(f"/afflict define{typed}")).result
    terms = {
        "kind": "disease",
        "resist": "HT-1",
        "harm": "1 toxic for 5 cycles",
        "effects": "coughing at 1/3\ncontagious",
    }
    assert Reply(await game.gm.submit_modal(shown, field | terms)).private
    line = "disease, 1 d delay, HT\u22121, 1 toxic every 1 d for 5 cycles, coughing at 1/3, contagious"
    assert (await game.table()).world.definitions == {"ash lung": line}


async def test_a_table_keeps_a_limited_number(game):
    await game.open("gurps")
    for number in range(DEFINITIONS_LIMIT):
        await game.do(f"/afflict define name: p{number} line: 1d toxic")
    assert "limit of 50" in await game.refused("/afflict define name: more line: 1d toxic")
    await game.do("/afflict define name: p0 line: 2d toxic")


async def test_a_refused_form_gives_its_text_back(game):
    await game.open("gurps")
    shown = (await game.do("/afflict define name: x")).result
    reply = Reply(await game.gm.submit_modal(shown, {"kind": "digestive", "harm": "1d toxic hourly"}))
    assert reply.private
    assert "line: digestive, 1d toxic hourly" in reply
