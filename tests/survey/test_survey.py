"""The survey's bounds, and what must hold between any two exposures."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.decisions import waiting
from bot.rules.events import Audience, PoolRolled, SuccessRolled
from bot.rules.games import RULESETS
from bot.rules.gametime import DAY
from tests.stage import pass_time
from tests.survey.cases import CASES, Case
from tests.survey.trial import Ordeal, survey

FEW = 25
# The strengths, counted from the mildest, at which nobody is hurt at all.
HARMLESS = {
    3: "heat, idle day; cold, 4 h; 8 h hike; 8 h dig; run; swim; stun; gravity, idle day; gravity, 8 h hike; free fall;"
    " at sea; drink; no sleep; smoke; tear gas; hallucinogen; condition agony; condition ecstasy; condition seizure;"
    " condition paralysis; condition retching; condition heat; condition cold",
    2: "water, 1 h; acceleration; dense air, 1 d; dive, 10 min; hunger; short of water; drowning",
    1: "oven, 2 h; sunburn; icy water; crash, belted; altitude, 7 d; pollutants; lethal gas; corrosive air;"
    " suffocation; vacuum; sedative; painkiller; heroin; stimulant",
}
ALIEN_HARMLESS = {3: "no sleep", 2: "breach", 1: "cold, 3 d; fall; radiation, 1 h; vacuum; suffocation"}
# Per cent, with room for chance: the most who may go down or die, and the fewest who must be hurt or die.
BOUNDS = [
    ("gurps heat, 8 h work", "120", {"hurt": (0, 20), "down": (0, 0)}),
    ("gurps heat, 8 h hike", "82", {"hurt": (0, 10), "down": (0, 0)}),
    ("gurps heat, 8 h hike", "120", {"hurt": (0, 20), "down": (0, 0)}),
    ("gurps oven, 2 h", "500", {"dead": (90, 100)}),
    ("gurps icy water", "5 min", {"hurt": (10, 70), "dead": (0, 0)}),
    ("gurps water, 1 h", "33", {"dead": (90, 100)}),
    ("gurps cold, 20 F", "8h", {"down": (0, 0)}),
    ("gurps burn", "3", {"down": (0, 10), "dead": (0, 0)}),
    ("gurps alight", "shield", {"down": (0, 0)}),
    ("gurps alight", "all clothes", {"hurt": (90, 100), "dead": (0, 35)}),
    ("gurps through flames", "", {"dead": (0, 0)}),
    ("gurps in flames", "10 s", {"down": (90, 100), "dead": (30, 100)}),
    ("gurps acid", "splash face: true", {"down": (0, 20), "dead": (0, 0)}),
    ("gurps current", "1d-3", {"hurt": (25, 75), "dead": (0, 15)}),
    ("gurps fall", "5", {"dead": (0, 0)}),
    ("gurps suffocation", "2 min", {"dead": (100, 100)}),
    ("gurps arsenic", "0", {"down": (15, 60), "dead": (0, 15)}),
    ("gurps flu", "0", {"hurt": (50, 95), "down": (0, 0)}),
    ("alien fire", "2", {"dead": (0, 5)}),
    ("alien fire", "8", {"hurt": (50, 95), "dead": (0, 40)}),
    ("alien vacuum", "1 turn", {"dead": (90, 100)}),
]


def harmless_exposures():
    for game, table in (("gurps", HARMLESS), ("alien", ALIEN_HARMLESS)):
        for count, names in table.items():
            for case in (CASES[f"{game} {name}"] for name in names.split("; ")):
                yield from (pytest.param(case, each, id=f"{case.key}: {each}") for each in case.strengths[:count])


@pytest.mark.parametrize(("case", "strength"), list(harmless_exposures()))
def test_an_everyday_exposure_hurts_nobody(case, strength):
    assert survey(case, strength, people=10).hurt == 0


@pytest.mark.parametrize(("key", "strength", "bounds"), BOUNDS, ids=[f"{key}: {each}" for key, each, _ in BOUNDS])
def test_a_real_danger_stays_within_its_bounds(key, strength, bounds):
    row = survey(CASES[key], strength, FEW)
    assert all(least <= getattr(row, column) <= most for column, (least, most) in bounds.items()), row


def test_the_survey_reaches_every_hazard_command():
    for game, ruleset in RULESETS.items():
        lines = [case.line for case in CASES.values() if case.game == game]
        missed = {name for name in ruleset.commands if name.startswith("hazard ")} - {"hazard ignite"}
        assert [name for name in missed if not any(line.startswith(f"/{name}") for line in lines)] == []


def assert_no_better_off(milder, stronger, case):
    """Breaks come sooner under a greater strain, and the dead lose no more, so those figures are left out."""
    assert stronger.dead >= milder.dead
    if not stronger.dead:
        assert stronger.down >= milder.down
        assert stronger.injury >= milder.injury
        assert case.doing or case.line.startswith("/feat") or stronger.fatigue >= milder.fatigue


# The worse rows of the Fright Check Table scar the mind, where lesser ones bring a faint.
@pytest.mark.parametrize("key", sorted(CASES.keys() - {"gurps fright"}))
def test_with_the_same_dice_a_stronger_or_longer_exposure_leaves_nobody_better_off(key):
    case = CASES[key]
    for face in (2, 4, 5):
        fates = [Ordeal(case, strength, face=face).fate() for strength in case.strengths]
        for milder, stronger in pairwise(fates):
            assert_no_better_off(milder, stronger, case)


LASTING = [case for case in CASES.values() if case.span == "{}"]


@settings(max_examples=150)
@given(
    case=st.sampled_from(LASTING), spans=st.lists(st.integers(1, 9000), min_size=2, max_size=2), face=st.integers(1, 6)
)
def test_so_does_any_longer_span(case, spans, face):
    assert_no_better_off(*(Ordeal(case, f"{span} s", face=face).fate() for span in sorted(spans)), case)


def outside_the_rules():
    def of(game, line, least, most):
        return st.integers(least, most).map(lambda value: (Case(game, "", line, (), "1d", doing="work"), value))

    return st.one_of(
        of("gurps", "/hazard heat temperature: {} F", -100, 80),
        of("gurps", "/hazard cold temperature: {} F", 35, 200),
        of("gurps", "/hazard cold kind: water temperature: {} F", 46, 110),
        of("gurps", "/hazard air altitude: {} ft", 0, 5999),
        of("gurps", "/hazard pressure depth: {} ft", 0, 33),
        of("gurps", "/hazard acceleration g: 2.{}", 0, 4),
        of("gurps", "/hazard radiation dose: 0.{}", 1, 9),
        of("gurps", "/treat water daily: {} qt", 2, 9),
        of("gurps", "/drink drinks: {}", 1, 2),
        of("alien", "/hazard cold temperature: {} C", 11, 60),
        of("alien", "/hazard fall height: 1.{} m", 0, 9),
        of("alien", "/hazard explosion range: medium power: {}", 1, 6),
    )


@given(exposure=outside_the_rules(), face=st.integers(1, 6))
def test_an_exposure_outside_its_rules_range_does_nothing(exposure, face):
    assert not any(Ordeal(*exposure, face=face).fate())


def open_rolls(scene, since=0):
    rolls = (each for each in scene.events[since:] if each.audience is Audience.TABLE)
    return [each.label for each in rolls if type(each) is SuccessRolled or (type(each) is PoolRolled and each.test)]


@pytest.mark.parametrize("key", [key for key, case in CASES.items() if not case.line.startswith("/feat")])
def test_every_open_forced_roll_waits_for_a_player_who_rolls_their_own(key):
    case = CASES[key]
    ordeal = Ordeal(case, case.strengths[1], rolls="players")
    ordeal.expose()
    assert open_rolls(ordeal.scene) == []
    end = ordeal.scene.now + 3 * DAY
    for _ in range(12):
        if waiting(ordeal.scene):
            ordeal.press(ordeal.buttons[-1])
        elif ordeal.scene.now < end:
            since = len(ordeal.scene.events)
            pass_time(ordeal.scene, end - ordeal.scene.now, through=False)
            assert open_rolls(ordeal.scene, since) == []
