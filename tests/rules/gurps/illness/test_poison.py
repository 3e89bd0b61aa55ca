from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.rules import timeline
from bot.rules.character import Character, State
from bot.rules.games import RULESETS
from bot.rules.gurps.illness.poison import Poisoned
from bot.rules.gurps.illness.poisoning import Poison
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.world import World
from tests.harness import three_d


async def hp(game, name="Mara"):
    return (await game.pools(name))["hp"]


def arsenic_injury(dice):
    """The injury after these dice, and whether the dose is still running."""
    ruleset, script = RULESETS["gurps"], list(dice)
    who = Character(1, Sheet("Mara", {"hp": 100}), State())
    ruleset.equip(who)
    scene = Scene(ruleset, World("gurps", ""), {1: who}, bytes, lambda _: script.pop(0))
    Poison(name="arsenic").apply(scene, who)
    while script and (dose := who.find(Poisoned)):
        timeline.fire(scene, who, dose)
    return 100 - who.state.pools["hp"], who.find(Poisoned) is not None


def test_a_dose_of_arsenic_does_10_or_more_injury_38_20_percent_of_the_time():
    totals = Counter(map(sum, product(range(1, 7), repeat=3)))
    running, chance = {0: ([], Fraction(1))}, Fraction(0)
    while running:
        before, running = running, {}
        for (dice, reached), total, die in product(before.values(), totals, range(1, 7)):
            rolled = [*dice, *three_d(total), die]
            injury, goes_on = arsenic_injury(rolled)
            weight = reached * Fraction(totals[total], 216 * 6)
            if injury >= 10:
                chance += weight
            elif goes_on:
                running[injury] = rolled, weight + running.get(injury, ([], 0))[1]
    assert round(float(chance) * 100, 2) == 38.20


async def test_secret_arsenic_shows_only_its_injury_and_stops_the_clock(game):
    await game.open("gurps", "Mara: HT 10")
    before = game.public()
    assert (await game.do("/afflict poison name: Arsenic who: Mara", [])).private
    assert game.public() == before

    await game.do("/clock advance by: 8h", [*three_d(9), 4])
    assert (await game.now(), await hp(game)) == (9 * 3600, 6)
    await game.press("Continue", [*three_d(9), 1, *three_d(8)])
    assert (await hp(game), await game.conditions("Mara")) == (5, [])
    assert "arsenic" not in game.seen_by(game.ann).lower()


async def test_a_poison_blocks_healing_from_its_first_symptom_to_its_end(game):
    await game.open("gurps", "Mara: HP 20")
    await game.do("/hp change: -4 who: Mara")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/hp change: +1 who: Mara")
    assert await hp(game) == 17
    await game.do("/clock advance by: 1h", [*three_d(9), 2])
    assert "arsenic" not in await game.do("/hp change: +1", by=game.ann)
    assert await hp(game) == 15
    await game.do("/clock advance by: 1h", three_d(8))
    await game.do("/hp change: +1 who: Mara")
    assert await hp(game) == 16


@pytest.mark.parametrize(
    ("name", "delay", "target", "dice", "interval", "cycles"),
    [
        ("arsenic", 3600, 8, 1, 3600, 8),
        ("arsenic doses: 2", 1800, 6, 1, 1800, 8),
        ("cobra venom", 60, 7, 2, 3600, 6),
        ("mustard gas (contact)", 0, 6, 0, 8 * 3600, 24),
        ("mustard gas (respiratory)", 7200, 9, 1, 3600, 6),
        ("nerve gas", 0, 4, 2, 60, 6),
    ],
)
async def test_cyclic_examples(game, name, delay, target, dice, interval, cycles):
    await game.open("gurps", "Mara: HP 200", "Aldo: HP 200")
    cycle = [*three_d(target + 1), *[2] * dice]
    first = cycle + three_d(target)
    await game.do(f"/afflict poison name: {name} who: party", [] if delay else first)
    if delay:
        await game.do(f"/clock advance by: {delay - 1}s", [])
        await game.do("/clock advance by: 1s", first)
    await game.do(f"/clock advance by: {interval * (cycles - 1) - 1}s through: True", cycle * (cycles - 2))
    await game.do("/clock advance by: 1s", cycle)
    await game.do("/clock advance by: 1d", [])
    each = (2 * dice or 1) * (2 if "doses" in name else 1)
    assert (await hp(game), await hp(game, "Aldo")) == (200 - each * cycles, 200)


@pytest.mark.parametrize(
    ("name", "stats", "delay"),
    [
        ("cyanide", "", 900),
        ("cyanide (contact)", "", 900),
        ("cyanide", ", SM 2", 3600),
        ("cyanide", ", SM -1", 450),
        ("cyanide (follow-up)", "", 0),
        ("cyanide (respiratory)", "", 0),
    ],
)
async def test_cyanide_allows_no_roll_and_size_scales_its_delay(game, name, stats, delay):
    await game.open("gurps", f"Mara: HP 20{stats}")
    await game.do(f"/afflict poison name: {name} who: Mara", [] if delay else [1, 2, 3, 4])
    if delay:
        await game.do(f"/clock advance by: {delay - 1}s", [])
        await game.do("/clock advance by: 1s", [1, 2, 3, 4])
    assert await hp(game) == 10


async def test_half_a_dose_is_slower_and_milder(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict poison name: arsenic who: Mara doses: 0.5")
    await game.do("/clock advance by: 4h through: True", [*three_d(11), 6, *three_d(10)])
    assert await hp(game) == 7


async def test_cobra_venom_lowers_dx_by_thirds_until_the_injury_heals(game):
    await game.open("gurps", "Mara: HP 12, DX 14")
    await game.do("/afflict poison name: cobra venom who: Mara")
    for span, dice, margin in (("1 min", [2, 2], "by 2"), ("1h", [1, 1], "exactly")):
        await game.do(f"/clock advance by: {span}", [*three_d(8), *dice])
        assert f"Success {margin}" in await game.do("/roll what: DX", three_d(10), by=game.ann)
    await game.do("/clock advance by: 1h", three_d(7))
    for margin in (2, 2, 4):
        await game.do("/hp change: +1 who: Mara")
        assert f"by {margin}" in await game.do("/roll what: DX", three_d(10), by=game.ann)
    assert await game.conditions("Mara") == []
    assert "cobra" not in game.seen_by(game.ann).lower()


@pytest.mark.parametrize("effect", ["agony", "retching", "seizure"])
async def test_nerve_gas_has_four_forms(game, effect):
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"/afflict poison name: nerve gas ({effect}) who: Mara", [*three_d(5), 1, 1])
    assert effect in await game.conditions("Mara")


async def test_tear_gas_is_resisted_each_second_and_outlasts_the_cloud(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict poison name: tear gas who: Mara exposure: 3s", three_d(8, 10))
    assert "blind" in await game.conditions("Mara")
    await game.do("/clock advance by: 62s through: True", three_d(8, 9))
    assert await game.conditions("Mara") == ["blind", "coughing"]
    await game.do("/clock advance by: 1s")
    assert await game.conditions("Mara") == ["blind"]
    await game.do("/clock advance by: 1 min")
    assert await game.conditions("Mara") == []


async def test_smoke_is_resisted_after_each_delay_and_a_mask_helps(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict poison name: smoke who: Mara exposure: 30s modifier: 1", [])
    await game.do("/clock advance by: 1h", three_d(11, 11, 11))
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("stats", "options", "roll", "poisoned"),
    [
        ("Per 12", "", 10, False),
        ("Per 12", "", 11, True),
        ("Per 12", " doses: 2", 12, False),
        ("Poisons 15", "", 13, False),
    ],
)
async def test_a_taste_may_be_noticed_in_time(game, stats, options, roll, poisoned):
    await game.open("gurps", f"Mara: {stats}")
    await game.do(f"/afflict poison name: arsenic who: Mara taste: True{options}", three_d(roll))
    assert await game.conditions("Mara") == ["arsenic"] * poisoned
    assert ("odd taste" in game.seen_by(game.ann)) != poisoned


@pytest.mark.parametrize(("trait", "name"), [("Immunity to Poison", "arsenic"), ("Doesn't Breathe", "smoke")])
async def test_immunity(game, trait, name):
    await game.open("gurps", f"Mara: {trait}")
    assert "is immune" in await game.do(f"/afflict poison name: {name} who: Mara")
    assert await game.conditions("Mara") == []


async def test_a_cumulative_poison_grows_into_a_double_dose(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict define name: lead line: digestive, cumulative, 1 day delay, HT+2, 2 toxic")
    for _ in range(2):
        await game.do("/afflict poison name: lead who: Mara")
    await game.do("/clock advance by: 12h", three_d(11))
    assert await hp(game) == 6


async def test_fatigue_lost_to_a_poison_returns_only_after_it(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict define name: torpor line: no roll, 2 fatigue hourly for 2 cycles")
    await game.do("/afflict poison name: torpor who: Mara")
    await game.do("/clock advance by: 1h")
    assert (await game.pools("Mara"))["fp"] == 6
    await game.do("/clock advance by: 40 min")
    assert (await game.pools("Mara"))["fp"] == 10


async def test_a_dose_can_be_undone_and_removed(game):
    await game.open("gurps", "Mara: HT 10")
    before = await game.rows()
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/undo")
    assert await game.rows() == before
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/condition remove name: arsenic who: Mara")
    await game.do("/clock advance by: 8h", [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("name: flu", "is a disease"),
        ("name: hemlock", "no poison called"),
        ("name: smoke doses: 2", "swallowed or injected"),
        ("name: smoke taste: True", "swallowed"),
        ("name: smoke exposure: 0s", "exposure"),
    ],
)
async def test_refusals_name_their_cause(game, options, cause):
    await game.open("gurps", "Mara: HT 10")
    assert cause in await game.refused(f"/afflict poison {options} who: Mara")


async def test_players_are_asked_only_for_rolls_that_there_are(game):
    await game.open("gurps", "Mara: HP 30")
    await game.do("/table settings rolls: players")
    await game.do("/afflict poison name: cyanide who: Mara secret: False")
    await game.do("/afflict poison name: arsenic who: Mara secret: False")
    await game.do("/clock advance by: 15 min", [1, 1, 1, 1])
    await game.do("/clock advance by: 2h", [])
    await game.press("Mara: arsenic", [*three_d(9), 3], by=game.ann)
    assert await hp(game) == 23


@pytest.mark.parametrize(("name", "target"), [("arsenic", 11), ("cobra venom", 7)])
async def test_resistance_to_one_poison_helps_against_it_alone(game, name, target):
    await game.open("gurps", "Mara: Resistant (Arsenic; +3)")
    await game.do(f"/afflict poison name: {name} who: Mara secret: false")
    await game.do("/clock advance by: 1h", three_d(target))
    assert (await game.pools("Mara"))["hp"] == 10


async def test_a_held_breath_keeps_out_a_gas_until_it_runs_out(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/feat breath who: Mara")
    await game.press("hold breath")
    await game.do("/afflict poison name: cyanide gas who: Mara exposure: 30s", [])
    await game.do("/afflict poison name: cyanide gas who: Mara exposure: 1 min", [])
    await game.do("/clock advance by: 39s through: true", [])
    await game.do("/clock advance by: 1s through: true", [1, 1, 1, 1])
    assert (await game.pools("Mara"))["hp"] == 6


@pytest.mark.parametrize("name", ["vomiting", "heart attack", "stunned"])
async def test_an_affliction_that_keeps_its_own_time_takes_no_duration(game, name):
    await game.open("gurps", "Mara: HT 10")
    assert "takes no duration" in await game.refused(f"/afflict resist name: {name} who: Mara duration: 5s")
