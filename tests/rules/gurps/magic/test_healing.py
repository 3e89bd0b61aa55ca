"""The spells that take effect by themselves (B248)."""

import pytest

from tests.harness import three_d
from tests.rules.gurps.combat.arena import dice
from tests.rules.gurps.magic.circle import cast, fp, hp, mage, refusal, targets

OK = three_d(10)


async def test_a_friend_is_healed_in_one_command_and_a_repeat_is_harder(game):
    await mage(game, "Minor Healing 15, Major Healing 15 (cost Varies)", friend="HP 2/12")
    await cast(game, "Minor Healing", three_d(13), target="Mara", energy=3)
    assert (await hp(game), await fp(game)) == (5, 8)
    assert targets(await cast(game, "Minor Healing", three_d(13), target="Mara", energy=3)) == [12]
    assert (await hp(game), await fp(game)) == (5, 7)
    assert targets(await cast(game, "Major Healing Mara 2 energy", OK)) == [15]
    assert await hp(game) == 9
    await game.do("/clock advance by: 1d")
    assert targets(await cast(game, "Minor Healing on Mara, 1", OK)) == [15]


async def test_the_patient_and_the_energy_are_asked_for(game):
    await mage(game, "Major Healing 14", friend="HP 5/30", foe="HP 1/10")
    assert (await cast(game, "Major Healing", [])).menus["Pick a subject"][:-1] == ["Mara"]
    assert (await game.pick("Mara", [], by=game.ann)).buttons[-1] == "4 energy (8 HP)"
    await game.press("2 energy", OK, by=game.ann)
    assert await hp(game) == 5 + 4 * 3


async def test_healing_oneself_is_harder_for_each_missing_hp(game):
    await mage(game, "Major Healing 15", "HP 6/10")
    assert "full HP" in await refusal(game, "Major Healing on Mara")
    assert targets(await cast(game, "Major Healing 4", OK)) == [11]
    assert await hp(game, "Oda") == 10


async def test_great_healing_restores_everything_once_a_day(game):
    await mage(game, "Great Healing 15", "FP 50", "HP 1/15")
    assert "takes 1 min" in await cast(game, "Great Healing on Mara", OK)
    assert (await hp(game), await fp(game)) == (15, 31)
    await game.do("/hp change: -1 who: Mara")
    assert "in the last day" in await refusal(game, "Great Healing on Mara")


async def test_a_fumble_harms_unless_it_is_a_physicians_first_try(game):
    await mage(game, "Minor Healing 12", "Physician 15", "HP 9/10")
    await cast(game, "Minor Healing on Mara", three_d(18), energy=3)
    assert (await hp(game), await fp(game)) == (9, 9)
    await cast(game, "Minor Healing on Mara", dice(18, [4]), energy=3)
    assert (await hp(game), await fp(game)) == (5, 6)


async def test_lent_energy_is_never_discounted(game):
    await mage(game, "Lend Energy 20 (cost 1/pt)", "FP 9/10", "FP 6/10, SM 1")
    assert "themself" in await refusal(game, "Lend Energy on me")
    assert "1 to 4 energy" in await refusal(game, "Lend Energy 5 to Mara")
    await cast(game, "Lend Energy 3 to Mara", OK)
    assert (await fp(game), await fp(game, "Mara")) == (6, 9)


@pytest.mark.parametrize(
    ("skill", "mana", "gained"), [(14, "normal", 1), (15, "normal", 2), (20, "high", 5), (20, "low", 1)]
)
async def test_recover_energy_speeds_rest_with_no_roll(game, skill, mana, gained):
    await mage(game, f"Recover Energy {skill}", "FP 4/10")
    await game.do(f"/table settings mana: {mana}")
    assert "works by itself" in await cast(game, "Recover Energy", [])
    await game.do("/clock advance by: 10 min", [])
    assert await fp(game) == 4 + gained


async def test_a_healing_spell_that_was_typed_as_a_skill_heals_once_it_is_set_as_a_spell(game):
    await mage(game, "Light 12", "Skills: Minor Healing 13", "HP 5/10")
    assert "Spells: Minor Healing 13" in await refusal(game, "Minor Healing on Mara")
    await game.do("/character set what: Spells: Minor Healing 13", by=game.ann)
    await cast(game, "Minor Healing on Mara", OK, energy=2)
    assert await hp(game) == 7
