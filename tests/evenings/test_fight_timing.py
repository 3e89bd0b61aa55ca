"""What falls on whose turn in a GURPS fight. Mara acts first, then Aldo, then Ines; `[]` means that nobody rolls."""

import pytest

from tests.evenings.company import holds
from tests.harness import three_d


@pytest.fixture
async def fight(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 12, Load 50", "Ines: DX 10, Load 30")
    await game.do("/table settings bleeding: true")
    await game.do("/fight start")
    return game


async def turns(game, count):
    for _ in range(count):
        await game.do("/fight next", [])


@pytest.mark.parametrize(("victim", "turns_to_theirs"), [("Aldo", 1), ("Ines", 2)])
async def test_shock_lasts_through_the_victims_next_turn(fight, victim, turns_to_theirs):
    await fight.do(f"/hp change: -3 who: {victim}")
    await turns(fight, turns_to_theirs)
    for _ in range(2):
        assert "vs 7" in await fight.do(f"/roll what: {victim}: IQ", three_d(10))
    await turns(fight, 1)
    assert "vs 10" in await fight.do(f"/roll what: {victim}: IQ", three_d(10))


async def test_shock_after_ones_turn_waits_for_the_next_second_and_spares_defences(fight):
    await turns(fight, 2)
    await fight.do("/hp change: -2 who: Mara")
    assert "vs 9" in await fight.do("/roll what: Mara: Dodge", three_d(10))
    await turns(fight, 1)
    assert "vs 12" in await fight.do("/roll what: Mara: DX", three_d(10))
    await turns(fight, 1)
    assert "shock" not in await fight.conditions("Mara")


async def test_recovery_from_stun_is_rolled_at_the_end_of_each_own_turn(fight):
    await turns(fight, 1)
    await fight.do("/hp change: -6 who: Mara", three_d(12))
    # Dodge 9, stunned -4, prone -3.
    assert "vs 2" in await fight.do("/roll what: Mara: Dodge", three_d(10))
    # The stunned are passed over, so Ines's Next makes Mara's roll.
    for total, stunned in ((11, True), (10, False)):
        await turns(fight, 1)
        await fight.do("/fight next", three_d(total))
        assert ("stunned" in await fight.conditions("Mara")) is stunned
    await turns(fight, 3)


async def test_staying_conscious_is_rolled_at_the_start_of_each_own_turn(fight):
    await fight.do("/hp change: -11 who: Aldo", three_d(9))
    assert holds(await fight.do("/fight next", three_d(10)), "Aldo", "Success", "stay conscious")
    await turns(fight, 2)
    await fight.do("/fight next", three_d(11))
    assert "unconscious" in await fight.conditions("Aldo")
    await turns(fight, 3)


async def test_burning_clothes_do_their_damage_once_a_second_on_the_wearers_turn(fight):
    await fight.do("/hazard fire kind: clothes who: Ines")
    await turns(fight, 4)
    for hp in (8, 6):
        # 1d-4.
        await fight.do("/fight next", [6])
        assert (await fight.pools("Ines"))["hp"] == hp
        await turns(fight, 2)


async def test_bleeding_is_rolled_a_minute_on_and_on_the_victims_turn(fight):
    await fight.do("/damage what: Aldo: 2 cut")
    await turns(fight, 60 * 3)
    reply = await fight.do("/fight next", three_d(11))
    assert holds(reply, "against bleeding", "-1 HP → 6/10", "Second 61 · Aldo's turn")


@pytest.mark.parametrize(("seconds", "fp"), [(10, [10, 10, 10]), (11, [9, 7, 10])])
async def test_a_fight_of_over_ten_seconds_costs_those_who_fought_fp_by_load(fight, seconds, fp):
    await fight.do("/roll what: Dodge who: Mara, Aldo", three_d(10, 10))
    await turns(fight, (seconds - 1) * 3)
    await fight.do("/fight end")
    assert [(await fight.pools(name))["fp"] for name in ("Mara", "Aldo", "Ines")] == fp
