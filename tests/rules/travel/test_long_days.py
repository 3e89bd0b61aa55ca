"""What must hold of whole journeys: the same state however the days are run, and the survey's bounds."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.character import Activity
from bot.rules.events import SuccessRolled
from bot.rules.gametime import DAY, HOUR, MINUTE, START
from tests.harness import run_fresh
from tests.stage import pass_time, stored, stored_and_reloaded
from tests.survey.travel import TRIPS, Expedition, survey

WEATHERS = ("off", "105 F by day, 30 F at night, strong wind", "-10 C, snow", "33 F, rain, no shelter", "88 F, shade")
CAMPS = ("10 F, shelter, fire", "20 F by day, -10 F at night, fire")
DAYS = ("hike 8h", "hike 3h, rest until 17:00, hike 3h", "from 20:00, hike 15h, watches", "work 2h, hike until 14:00")
STOCKS = {
    "gurps": "/item what: Rations 4, Water 7 qt who: Mara, Aldo",
    "alien": "/supply what: food 1 who: Reyes, Lund",
}


def setting_out(game, seed, weather, day, distance):
    stage = Expedition(game, seed=seed)
    stage.do(STOCKS[game])
    stage.weather(weather)
    if day:
        stage.start("desert", distance, day + (", forage" if game == "gurps" else ""))
    return stored_and_reloaded(stage.scene)


@settings(max_examples=120)
@given(
    game=st.sampled_from(["gurps", "gurps", "alien"]),
    seed=st.integers(0, 99),
    weather=st.sampled_from(WEATHERS + CAMPS),
    day=st.sampled_from([None, *DAYS, *DAYS]),
    distance=st.sampled_from([None, "7", "31"]),
    doing=st.sampled_from([None, None, None, *Activity]),
    spans=st.lists(st.sampled_from([1, 7, 10 * MINUTE, 1700, HOUR, 5 * HOUR, 8 * HOUR, DAY]), min_size=2, max_size=7),
)
def test_splitting_an_advance_changes_nothing(game, seed, weather, day, distance, doing, spans):
    if doing is Activity.HIKE and day:
        spans = [min(span, 3 * HOUR) for span in spans]
    whole, split = (setting_out(game, seed, weather, day, distance) for _ in range(2))
    assert pass_time(whole, sum(spans), doing)
    for span in spans:
        split = stored_and_reloaded(split)
        pass_time(split, span, doing)
    assert stored(split) == stored(whole)
    assert msgspec.json.encode(split.world) == msgspec.json.encode(whole.world)


async def _crossing(game, weather):
    await game.open_practice("gurps")
    await game.do("/item what: Rations 40 (0 lb), Water 80 qt (0 lb) who: party")
    await game.do(f"/weather what: {weather}")
    await game.do("/journey start terrain: desert distance: 500")


@settings(max_examples=6)
@given(st.sampled_from(WEATHERS), st.sampled_from([5, 8, 24]), st.lists(st.booleans(), min_size=3, max_size=5))
def test_ticks_restarts_and_turning_points_change_nothing_either(weather, hours, restarts):
    async def scene(game):
        await _crossing(game, weather)
        await game.do(f"/clock advance by: {hours * len(restarts)}h through: true")
        end, whole = await game.now(), (await game.rows())[1]
        shown = (await game.do("/journey show")).text
        await game.do("/undo")
        await game.do(f"/clock run every: 1h advance: {hours}h")
        for restart in restarts:
            await (game.restart(downtime=HOUR) if restart else game.wait(HOUR))
        await game.do("/clock stop")
        if left := end - await game.now():
            await game.do(f"/clock advance by: {left}s through: true")
        assert ((await game.rows())[1], (await game.do("/journey show")).text) == (whole, shown)

    run_fresh(scene, scripted=False)


# So hardy that neither side halts, which by hand each would do alone.
NOMAD = "HT 12, FP 24, Survival (Desert) 12"


def _nomads(seed):
    stage = Expedition("gurps", *(f"{name}: {NOMAD}" for name in "ABCG"), seed=seed)
    stage["G"].state.npc = stage["G"].state.companion = True
    stage.do("/item what: Rations 24 (0 lb), Water 50 qt (0 lb) who: A, B, C, G")
    stage.do("/afflict disease name: flu who: G", [6, 6, 5])
    return stage


class ByHand:
    """A GM with no /weather or /journey, and the clock's own dice."""

    def __init__(self, stage):
        self.stage, self.rolls, self.commands = stage, [], 0

    def do(self, line):
        self.commands += 1
        self.stage.do(f"{line} who: A, B, C, G")

    def wait(self, minutes, doing=None):
        self.commands += 1
        scene = self.stage.scene = stored_and_reloaded(self.stage.scene)
        pass_time(scene, minutes * MINUTE, doing)
        self.rolls += _rolls(scene)

    def march(self, hours, rest):
        for _ in range(hours):
            self.wait(60, Activity.HIKE)
            self.wait(rest)


def _rolls(scene):
    return [
        (each.who.name, each.label, each.faces, each.target) for each in scene.events if type(each) is SuccessRolled
    ]


def _outcome(scene):
    return [
        (who.state.pools, who.state.held, who.state.items, sorted(each.title for each in who.conditions if each.shown))
        for who in scene.characters.values()
    ]


@pytest.mark.parametrize("seed", range(3))
def test_ten_desert_days_with_a_sick_guide_match_the_same_days_by_hand(seed):
    """The food runs out after eight days, and the last look is in the middle of a march."""
    stage = _nomads(seed)
    stage.weather("95 F by day, 30 F at night")
    stage.start("desert", None, "hike 2h, rest until 18:00, hike 1h")
    scene = stored_and_reloaded(stage.scene)
    pass_time(scene, 10 * DAY + 160 * MINUTE)

    gm = ByHand(_nomads(seed))
    gm.do("/hazard heat temperature: 95")
    for day in range(10):
        if day == 8:
            gm.do("/condition add name: starving")
        gm.march(2, rest=20)
        gm.wait(440)
        gm.do("/hazard cold temperature: 30")
        gm.march(1, rest=10)
        gm.do("/condition remove name: cold")
        gm.wait(650)
        gm.do("/hazard heat temperature: 95")
        gm.wait(120)
        gm.do("/item what: Water -5 qt" + (", Rations -3" if day < 8 else ""))
    gm.march(1, rest=20)
    gm.wait(60, Activity.HIKE)

    assert gm.commands > 100
    assert any("flu" in label for _, label, _, _ in gm.rolls)
    assert sorted(_rolls(scene)) == sorted(gm.rolls)
    assert _outcome(scene) == _outcome(gm.stage.scene)


async def test_ten_desert_days_take_three_commands_and_the_turning_points(game):
    await game.open_practice("gurps")
    await game.do("/character create stats: Guide: HT 11, HP 7313, Survival (Desert) 13 npc: true")
    await game.do("/character set who: Guide companion: true")
    await game.do("/afflict disease name: flu who: Guide", [6, 6, 5])
    await game.do("/item what: Rations 33 (0 lb), Water 55 qt (0 lb) who: party")
    await game.do("/weather what: 105 F by day, 30 F at night, strong wind")
    await game.do("/journey start terrain: desert day: hike 3h, rest until 17:00, hike 3h")
    await game.do("/clock advance by: 10d")
    presses = 0
    while await game.now() < START + 10 * DAY:
        presses += 1
        await game.press("Continue")
    assert 1 <= presses <= 6
    assert "food for 1 day, water for 1 day" in game.public()[-1]
    assert not [secret for secret in ("flu", "7313", "7,313", "731") if secret in game.seen_by(game.ann)]


# The most per cent who are hurt, the least and most distance a day, and the most turning points in ten days.
BOUNDS = {
    "mild": (0, 20, 20, 0),
    "mild, laden": (0, 12, 12, 0),
    "mild, overladen": (0, 3.5, 4, 0),
    "summer": (15, 24, 25, 6),
    "jungle": (15, 0.5, 2, 6),
    "desert": (15, 9, 15, 4),
    "fierce desert": (25, 8, 14, 6),
    "frosty nights": (0, 20, 20, 0),
    "winter": (0, 9, 10, 0),
    "blizzard": (0, 1, 2, 0),
    "alien mild": (0, 32, 32, 0),
    "alien winter": (100, 15, 16, 0),
}


@pytest.mark.parametrize(("name", "bounds"), BOUNDS.items())
def test_ordinary_travellers_look_after_themselves(name, bounds):
    hurt, least, most, stops = bounds
    row = survey(TRIPS[name], people=12)
    assert (row.dead, row.hurt <= hurt, least <= row.daily <= most, row.stops <= stops) == (0, True, True, True), row


def test_a_winter_with_no_fire_is_deadly_and_the_clock_says_so():
    row = survey(TRIPS["winter, no fire"], people=4)
    assert (row.dead, row.stops > 4) == (100, True)
