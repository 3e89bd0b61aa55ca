"""What afflictions do beyond their penalties: to meals, to shyness, to resolve and to one's grip (B428-B429)."""

import pytest

from bot.rules.condition import Listener
from bot.rules.gurps.ruleset import Gurps
from bot.rules.gurps.wounds.incapacity import Dropped
from tests.harness import three_d

RETCH = "/condition add name: retching duration: 10 s who: Mara"


@pytest.mark.parametrize(("since", "fp"), [("1 min", 5), ("2h", 10)])
async def test_retching_takes_back_a_recent_meal(game, since, fp):
    await game.open("gurps", "Mara: FP 5/10")
    await game.do("/treat meal who: Mara")
    await game.do(f"/clock advance by: {since}")
    await game.do(RETCH)
    assert (await game.pools("Mara"))["fp"] == fp


async def test_a_lost_meal_is_a_missed_one(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/condition add name: starving who: Mara")
    await game.do("/treat meal who: Mara")
    await game.do(RETCH)
    await game.do("/clock advance by: 8h through: true")
    assert (await game.pools("Mara"))["fp"] == 9


async def test_retching_wastes_pills_but_not_a_poison(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/afflict drug name: painkiller who: Mara")
    await game.do("/treat radiation kind: drug who: Mara")
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do(RETCH)
    assert "can't keep" in await game.do("/afflict drug name: sedative who: Mara")
    assert await game.conditions("Mara") == ["arsenic", "retching"]


@pytest.mark.parametrize(
    ("states", "trained", "default"),
    [((), 12, 6), (("tipsy",), 13, 7), (("drunk",), 13, 7), (("tipsy", "drunk"), 13, 7)],
)
async def test_drink_eases_shyness(game, states, trained, default):
    # Crippling -4 becomes -2 and then -1, against -1 and then -2 to IQ.
    await game.open("gurps", "Mara: IQ 15, Shyness (Crippling), Diplomacy 12, Cooking 12")
    for state in states:
        await game.do(f"/condition add name: {state} who: Mara")
    assert f"vs {trained}" in await game.do("/roll what: Diplomacy who: Mara")
    assert f"vs {default}" in await game.do("/roll what: Fast-Talk who: Mara")
    assert "Shyness" not in await game.do("/roll what: Cooking who: Mara")


@pytest.mark.parametrize(
    ("suffered", "trait", "later", "skill", "target"),
    [
        ("agony", "", "2 min", "Intimidation", 15),
        ("agony", "", "2 min", "Interrogation", 15),
        ("agony", "Low Pain Threshold", "2 min", "Interrogation", 18),
        ("agony", "High Pain Threshold", "2 min", "Interrogation", 12),
        ("agony", "", "2 min", "Fast-Talk", 12),
        ("agony", "", "2h", "Intimidation", 12),
        ("ecstasy", "Low Pain Threshold", "2 min", "Fast-Talk", 15),
        ("ecstasy", "", "2 min", "Interrogation", 12),
    ],
)
async def test_agony_and_ecstasy_give_a_hold_over_the_victim(game, suffered, trait, later, skill, target):
    await game.open("gurps", f"Mara: HT 10, {trait}", f"Aldo: {skill} 12")
    await game.do(f"/condition add name: {suffered} duration: 1 min who: Mara")
    await game.do(f"/clock advance by: {later} through: true")
    reply = await game.do(f"/contest what: {skill} against: Mara who: Aldo", three_d(9, 8))
    assert f"= 9 vs {target}" in reply
    assert "Will" in reply


@pytest.mark.parametrize(
    ("line", "dice", "places"),
    [
        ("/damage what: 6 pi", three_d(11), [""]),
        ("/damage what: 6 pi", three_d(10), []),
        ("/damage what: 4 pi to left hand", three_d(10, 10), ["left hand"]),
        ("/condition add name: unconscious", [], [""]),
        ("/hazard electricity kind: arm damage: 1", three_d(10, 11), ["hand"]),
    ],
)
async def test_letting_go_is_signalled(game, monkeypatch, line, dice, places):
    heard = []

    class Floor(Listener):
        def notice(self, scene, who, signal: Dropped):
            heard.append(signal.location)

    monkeypatch.setattr(Gurps, "listeners", (*Gurps.listeners, Floor()))
    await game.open("gurps", "Mara: HT 10")
    await game.do(f"{line} who: Mara", dice)
    assert heard == places
