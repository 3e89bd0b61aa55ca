"""With the worst dice, the clock stops before anything that kills or forces a roll against death."""

import pytest

WORST = [
    "/hazard acid kind: immersion face: true",
    "/hazard acid kind: swallowed",
    "/hazard cold temperature: -40",
    "/hazard cold temperature: 32 kind: water",
    "/hazard heat temperature: 500",
    "/hazard sunburn",
    "/hazard fire intensity: 3",
    "/hazard drowning",
    "/hazard vacuum",
    "/hazard atmosphere kind: mostly toxic",
    "/hazard atmosphere kind: mostly corrosive",
    "/hazard atmosphere kind: lethal gas",
    "/hazard air altitude: 15000 ft",
    "/hazard radiation dose: 100/h",
    "/hazard radiation dose: 30",
    "/afflict poison name: arsenic",
    "/afflict poison name: cyanide",
    "/afflict poison name: 1 min delay, choking for 1 hour",
    "/afflict poison name: 1 min delay, heart attack",
    "/afflict poison name: 1 min delay, 3d fatigue hourly for 9 cycles",
    "/afflict drug name: sedative doses: 2",
    "/afflict disease name: grey plague",
    "/afflict infection",
    "/afflict withdrawal",
]


@pytest.mark.parametrize(
    ("stats", "line"), [*(("HP 7", line) for line in WORST), ("Electrical", "/hazard radiation dose: 5/h")]
)
async def test_the_clock_stops_first(game, stats, line):
    await game.open("gurps", f"Mara: {stats}")
    game.fixed_die = 6
    await game.do(f"{line} who: Mara")
    for _ in range(12):
        await game.do("/clock advance by: 100d")
        mara = await game.character("Mara")
        assert not mara.state.dead
        assert mara.state.pools["hp"] > -7
        if any(condition.waiting for condition in mara.conditions):
            return
    pytest.fail("it never came to a roll against death")
