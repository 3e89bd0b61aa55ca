"""Things, friends and companions as subjects, and where magic meets the sheet and the pings."""

import pytest

from tests.game.test_waiting import pings
from tests.harness import three_d
from tests.rules.gurps.magic.circle import ARMOR, LIGHT, cast, fp, hp, mage, refusal

OK = three_d(10)
SHIELD = "Shield 14 (cost 2, lasts 1 min)"
HEALING = "Major Healing 14"


@pytest.mark.parametrize(
    ("what", "shown"),
    [
        ("Light on the iron door 2 yards away", "Light on the iron door (at 2 yd"),
        ("light on my staff and keep it up", "Light on their staff ("),
        ("Light on Mara's shield", "Light on Mara's shield ("),
        ("Light on the stone", "Light on the stone ("),
        ("on a coin, Light", "Light on a coin ("),
    ],
)
async def test_a_spell_on_a_thing_names_it_and_marks_nobody(game, what, shown):
    await mage(game, f"{LIGHT}, {SHIELD}")
    assert shown in await cast(game, what, OK)
    assert (await fp(game), await game.conditions("Oda"), await game.conditions("Mara")) == (9, ["Light on"], [])


async def test_a_spell_is_ended_and_maintained_by_its_thing(game):
    await mage(game, LIGHT)
    await cast(game, "Light on my staff", OK)
    await cast(game, "Light on the door", OK)
    assert "no such spell" in await refusal(game, "end Light on the wall")
    await cast(game, "end Light on the Door", [])
    assert "Maintain Light on their staff (1 per 1 min)" in (await game.do("/clock advance by: 1 min")).buttons


async def test_healing_or_an_effect_goes_to_a_things_owner(game):
    await mage(game, f"{HEALING}, {ARMOR}", friend="HP 4/10")
    await cast(game, "Major Healing on Mara's leg", OK, energy=2)
    await cast(game, "Armor on Mara's cloak: DR +1", OK)
    assert (await hp(game), await game.conditions("Mara")) == (8, ["Armor"])


async def test_someone_with_a_sheet_is_never_taken_for_a_thing(game):
    await mage(game, LIGHT, foe="HT 10")
    assert "Light on Witch" in await cast(game, "Light on the wich", OK)
    assert "Which is the subject" in await refusal(game, "Light on the door, on Mara")


@pytest.mark.parametrize(("what", "healed"), [("Major Healing Mara 3", 6), ("major healing on Mara, max", 8)])
async def test_the_energy_may_follow_a_friends_name_or_be_the_most(game, what, healed):
    await mage(game, HEALING, friend="HP 1/10")
    await cast(game, what, OK)
    assert (await hp(game), await fp(game)) == (1 + healed, 10 - healed // 2)


async def test_hp_to_be_healed_are_not_taken_for_hp_to_be_paid(game):
    await mage(game, HEALING, friend="HP 1/10")
    assert "healed, or paid" in await refusal(game, "Major Healing on Mara for 2 hp", energy=2)
    await cast(game, "Major Healing on Mara paying 2 hp", OK, energy=2)
    assert (await hp(game), await hp(game, "Oda")) == (5, 8)


async def test_a_companion_is_a_friend_to_heal_and_one_of_the_party(game):
    await mage(game, f"{HEALING}, Calm 14 (Area, cost 1, lasts 1 min)", foe="HP 4/10")
    await game.do("/character set who: Witch companion: true")
    await cast(game, "Major Healing", [], energy=1)
    await game.pick("Witch", OK, by=game.ann)
    await cast(game, "Calm on the party", OK)
    assert (await hp(game, "Witch"), await game.conditions("Witch")) == (6, ["Calm"])


async def test_a_spell_is_cast_from_the_sheet(game):
    await mage(game, LIGHT)
    await game.do("/sheet", by=game.ann)
    await game.press("Spells", by=game.ann)
    await game.pick("Light", [], by=game.ann)
    assert "has Light on" in await game.pick("A thing", OK, by=game.ann)
    assert await fp(game) == 9


async def test_upkeep_pings_its_caster_and_a_ceremony_those_who_may_join(game):
    await mage(game, f"{LIGHT}, Rain 15 (cost 4)")
    await cast(game, "Light", OK)
    assert "no longer has Light on" in await game.do("/clock advance by: 1 min")
    assert (pings(game, game.ann), pings(game, game.bob)) == (1, 0)
    await cast(game, "Rain ceremonial", [])
    assert pings(game, game.bob) == 1


@pytest.mark.parametrize(("energy", "is_taken"), [(1, True), (6, False)])
async def test_time_alone_never_drops_a_missile_that_could_kill_its_caster(game, energy, is_taken):
    await mage(game, "Fireball 14 (Missile), Fireball (13): 1d burn/point")
    await game.do("/table settings rolls: players wait: 1h")
    await cast(game, "Fireball", OK, energy=energy)
    await game.do("/hp change: -1 who: Oda")
    await game.wait(2 * 3600)
    assert ("gave no answer" in game.seen_by(game.ann)) == is_taken


async def test_part_of_a_name_is_read_as_in_an_attack(game):
    await mage(game, f"{LIGHT}, Rain 15 (cost 4)")
    for name in ("Grukk the Mighty", "Red Knight", "Black Knight"):
        await game.do("/character create", stats=f"{name}: Magery 0, Spells: Rain 15 (cost 4)")
    assert "Light on Grukk the Mighty (at 2 yd" in await cast(game, "Light grukk 2 yd", OK)
    assert "could be Red Knight or Black Knight" in await refusal(game, "Light knight")
    assert "can't place “meekly”" in await refusal(game, "Light meekly")
    await game.do("/cast what: Rain ceremonial who: Grukk")
    await game.do("/cast what: Rain ceremonial who: Red Knight")
    assert "1 energy for Grukk the Mighty's ceremony" in await cast(game, "join grukk 1", [])


async def test_a_ceremony_names_its_subject_and_pings_its_leader_only_when_there_is_cause(game):
    await mage(game, "Rain 15 (cost 2), Storm 15 (cost 30)")
    for name in ("Cy", "Di", "Ed"):
        await game.do("/character create", stats=f"{name}: ST 10")
    assert "make up the rest" not in await cast(game, "Storm ceremonial", [])
    opening = await cast(game, "Rain on Mara ceremonial", [])
    assert all(words in opening for words in ("to cast Rain on Mara", "make up the rest"))
    # The second pledge meets the cost, and the fourth is the last.
    for total, (name, pinged) in enumerate((("Cy", 0), ("Di", 1), ("Ed", 1), ("Mara", 2)), 1):
        assert f"{total} of 2 energy" in await game.press(f"{name}: join", [])
        assert pings(game, game.ann) == pinged
