"""With `rolls: players`, a forced roll is made by its player's button."""

import pytest

from tests.harness import three_d


@pytest.mark.parametrize(
    ("lines", "button", "dice", "outcome"),
    [
        (["/hazard fall height: 5 controlled: true"], "to land well", three_d(4), "is not hurt"),
        (["/hazard drowning", "5s"], "to surface", three_d(6), "no longer drowning"),
        (["/hazard suffocation", "10s"], "to stay conscious", three_d(11), "is unconscious"),
        (["/hazard radiation dose: 5"], "radiation exposure", three_d(10), "no ill effects"),
        (["/hazard fire kind: clothes", "1s"], "beat out", three_d(8), "no longer has clothes burning"),
        (["/hazard fire kind: clothes", "1s"], "beat out", [*three_d(9), 6], "-2 HP"),
        (["/afflict resist name: daze secret: false"], "(daze)", three_d(11), "in a daze"),
        (["/afflict infection secret: false"], "against infection", three_d(14), "has infection"),
        (["/drink drinks: 3"], "against drink", three_d(10), "is tipsy"),
        (["/condition add name: drowsy", "2h"], "to stay awake", three_d(11), "is asleep"),
        (["/condition add name: nauseated", "/treat meal"], "vomiting", three_d(11), "loses the last meal"),
        (["/fright"], "Fright Check", three_d(10), "Success"),
        (["/character set what: Age 50", "365d"], "old age", three_d(16, 9, 9, 9), "loses ST"),
    ],
)
async def test_a_forced_roll_waits_for_its_button(game, lines, button, dice, outcome):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/table settings rolls: players aging: true")
    for line in lines:
        await game.do(f"{line} who: Mara" if line[0] == "/" else f"/clock advance by: {line}", [])
    if "suffocation" in lines[0]:
        # The clock stopped first for the fall below a third of FP.
        await game.press("Continue", [])
    assert outcome in await game.press(button, dice, by=game.ann)


async def test_a_player_who_types_a_fright_check_rolls_it(game):
    await game.open("gurps", "Mara: HT 10")
    await game.do("/table settings rolls: players")
    assert "Success" in await game.do("/fright", three_d(10), by=game.ann)
