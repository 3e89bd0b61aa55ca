"""Concentration, Missile and Blocking spells, typed and from the card."""

import pytest

from tests.harness import three_d
from tests.rules.gurps.combat.arena import dice
from tests.rules.gurps.magic.circle import ARMOR, SLEEP, cast, fp, hp, mage, refusal, targets

OK = three_d(10)
FIREBALL = "Fireball 14 (Missile, cost 1-Magery), Fireball (13): 1d burn/point, Acc 1, Range 25/50"
IRON_ARM = "Iron Arm 25 (Blocking, cost 1)"
CLUB = "HP 40, Club (12): 1d cr"


async def duel(game, spells, stats="", foe=CLUB):
    await mage(game, spells, f"HP 19, Dodge 9, {stats}", foe=foe)
    await game.do("/fight start who: Oda, Witch")


async def foe_passes(game, dice=()):
    return await game.do("/fight next", list(dice))


async def test_a_spell_takes_its_turns_and_is_paid_for_at_the_roll(game):
    await duel(game, SLEEP)
    await cast(game, "Sleep on Witch 2 yd", [])
    assert "wait for their turn" in await refusal(game, "Sleep on Witch 2 yd")
    await foe_passes(game)
    await cast(game, "Sleep on Witch 2 yd", [])
    await foe_passes(game)
    assert (await fp(game), await game.conditions("Oda")) == (10, ["casting Sleep"])
    assert "Witch fails to resist" in await game.do("/maneuver what: concentrate", three_d(10, 12), by=game.ann)
    assert (await fp(game), await game.conditions("Oda")) == (7, [])
    assert "Witch's turn" in game.public()[-1]


async def test_a_casters_turns_need_no_typing(game):
    await duel(game, f"{SLEEP}, Fog 14 (Area, cost 1-2)")
    await game.press("Cast a spell", [], by=game.ann)
    for choice in ("Sleep", "3 yd", "Witch"):
        await game.pick(choice, [], by=game.ann)
    await foe_passes(game)
    await game.press("Go on casting Sleep (2 of 3)", [], by=game.ann)
    await foe_passes(game)
    assert "skill 13" in await game.press("Next", three_d(10, 12), by=game.ann)
    await foe_passes(game)
    await game.press("Cast a spell", [], by=game.ann)
    await game.pick("Fog", [], by=game.ann)
    await game.press("Radius 2", [], by=game.ann)
    await game.pick("a place", [], by=game.ann)
    await game.press("2 energy", OK, by=game.ann)
    assert await fp(game) == 3


async def test_the_card_still_works_after_a_look_at_the_spells(game):
    await duel(game, SLEEP)
    await game.press("Cast a spell", [], by=game.ann)
    await game.pick("Wait", [], by=game.ann)
    assert "stale" in await game.press_late("Sleep", [], by=game.ann)


async def test_an_npcs_spells_are_offered_to_the_gm_alone(game):
    await duel(game, ARMOR, foe=f"Magery 1, Spells: {SLEEP}")
    await foe_passes(game)
    await game.press("GM: other actions")
    await game.press("Cast a spell")
    await game.pick("Sleep")
    await game.pick("Oda", [])
    assert await game.conditions("Witch") == ["casting a spell"]
    assert "Sleep" not in game.seen_by(game.ann)


@pytest.mark.parametrize(("will", "goes_on"), [(7, True), (8, False)])
@pytest.mark.parametrize("upset", ["injury", "defence", "grapple", "fall"])
async def test_a_distraction_takes_will_minus_3(game, upset, will, goes_on):
    await duel(game, SLEEP)
    await cast(game, "Sleep on Witch", [])
    if upset == "injury":
        await game.do("/damage what: 2 cr who: Oda", three_d(will))
    elif upset == "fall":
        await game.do("/condition add name: prone who: Oda", three_d(will))
    else:
        await game.do(f"/attack what: {'grapple' if upset == 'grapple' else 'Club'} at Oda", three_d(9))
        defence, rolls = ("none", [will]) if upset == "grapple" else ("dodge", [8, will])
        await game.do(f"/defend what: {defence}", three_d(*rolls), by=game.ann)
    assert ("casting Sleep" in await game.conditions("Oda"), await fp(game)) == (goes_on, 10)


@pytest.mark.parametrize(
    "lines", [["/condition add name: stunned who: Oda"], ["/fight next", "/maneuver what: move"], ["/fight end"]]
)
async def test_stun_or_another_manoeuvre_spoils_a_casting_for_nothing(game, lines):
    await duel(game, SLEEP)
    await cast(game, "Sleep on Witch", [])
    for line in lines:
        reply = await game.do(line, [])
    assert ("over: casting Sleep" in reply, await fp(game)) == (True, 10)


async def test_shock_lowers_the_roll_and_a_dead_subject_costs_nothing(game):
    await duel(game, "Daze 14 (cost 2, time 2 s)")
    await cast(game, "Daze", [])
    await game.do("/damage what: 2 cr who: Oda", three_d(5))
    await foe_passes(game)
    assert targets(await cast(game, "continue", OK)) == [12]
    await foe_passes(game)
    await cast(game, "Daze on Witch", [])
    await game.do("/condition add name: dead who: Witch")
    assert "can't finish casting Daze" in await cast(game, "Daze", [])
    assert await fp(game) == 8


async def test_a_spell_runs_out_at_its_casters_turn_and_holds_nothing(game):
    await duel(game, ARMOR.replace("1 min", "1 s"))
    await cast(game, "Armor: DR +3", OK)
    assert "Maintain Armor on themself (2 per 1 s)" in (await foe_passes(game)).buttons
    await game.do("/maneuver what: move", by=game.ann)
    assert "Witch's turn" in game.public()[-1]
    await game.press("Maintain Armor", [], by=game.ann)
    assert (await fp(game), await game.conditions("Oda")) == (4, ["Armor on", "Armor"])


async def test_a_missile_grows_for_three_seconds_and_is_thrown_once(game):
    await duel(game, f"{ARMOR}, {FIREBALL}")
    assert "not holding" in await game.refused("/attack what: Fireball", by=game.ann)
    assert "1 to 2 energy a second" in await refusal(game, "Fireball", energy=3)
    for rolls in (OK, [], []):
        await cast(game, "Fireball", rolls, energy=2)
        await foe_passes(game)
    assert await fp(game) == 4
    assert "can't enlarge" in await refusal(game, "Fireball", energy=1)
    assert "nothing else" in await refusal(game, "Armor")
    await game.refused("/attack what: Fireball dual weapon", by=game.ann)
    reply = await game.do("/attack what: Fireball at Witch 5 yd", dice(10, 15, [1] * 6), by=game.ann)
    assert (targets(reply)[0], "Dodge" in reply, await hp(game, "Witch")) == (11, True, 34)
    assert await game.conditions("Oda") == []


async def test_a_missile_by_taps_is_discounted_once_and_must_grow_without_a_break(game):
    await duel(game, "Bolt 15 (Missile)", "DX 14, Gear: Bullets 5")
    await game.press("Cast a spell", by=game.ann)
    await game.pick("Bolt", by=game.ann)
    await game.press("1 energy", [], by=game.ann)
    await game.press("1d+1 cr", OK, by=game.ann)
    await foe_passes(game)
    await game.press("Enlarge Bolt", by=game.ann)
    assert "3d+3 cr" in await game.press("2 energy", [], by=game.ann)
    await foe_passes(game)
    await game.do("/maneuver what: aim at Witch", by=game.ann)
    await foe_passes(game)
    assert "can't enlarge" in await refusal(game, "Bolt 1")
    assert targets(await game.pick("Witch", three_d(18, 10), by=game.ann)) == [10]
    oda = await game.character("Oda")
    assert (await fp(game), await game.conditions("Oda"), oda.state.items[0].quantity) == (8, [], 5)


@pytest.mark.parametrize(("rolls", "lost", "held"), [((10,), 1, True), ((11, [2, 2]), 5, False)])
async def test_an_injured_holder_rolls_will_or_suffers_the_missile(game, rolls, lost, held):
    await mage(game, FIREBALL, "HP 19")
    await cast(game, "Fireball 2", OK)
    await game.do("/hp change: -1 who: Oda", dice(*rolls))
    assert (await hp(game, "Oda"), "holding Fireball" in await game.conditions("Oda")) == (19 - lost, held)


async def test_outside_a_fight_a_missile_is_built_at_once_and_keeps_its_target(game):
    await mage(game, FIREBALL)
    assert "1 to 6" in await refusal(game, "Fireball 7")
    assert "takes 3 s" in await cast(game, "Fireball 5 at Mara 10 yd", OK)
    assert "Mara with Fireball, 10 yd" in await game.do("/attack what: Fireball", three_d(12), by=game.ann)
    await cast(game, "Fireball 1", OK)
    await cast(game, "end Fireball", [])
    assert (await fp(game), await game.conditions("Oda")) == (4, [])


async def test_a_blocking_spell_is_a_defence_once_a_turn_at_its_full_cost(game):
    await duel(game, f"{SLEEP}, {IRON_ARM}")
    await cast(game, "Sleep on Witch", [])
    attack = await game.do("/attack what: Club all-out double at Oda", three_d(10, 10))
    assert "Iron Arm 25 (1 energy)" in attack.buttons
    second = await game.press("Iron Arm", OK, by=game.ann)
    assert (await fp(game), await hp(game, "Oda"), await game.conditions("Oda")) == (9, 19, [])
    assert "Dodge 9" in second.buttons
    assert not [label for label in second.buttons if "Iron Arm" in label]
    assert "in this turn already" in await game.refused("/defend what: Iron Arm", by=game.ann)


@pytest.mark.parametrize("line", ["/defend what: iron arm -15", "/cast what: Iron Arm -15"])
async def test_a_blocking_spell_that_fails_lets_the_blow_through(game, line):
    await duel(game, IRON_ARM)
    await foe_passes(game)
    await game.do("/attack what: Club at Oda", OK)
    await game.do(line, dice(11, [3]), by=game.ann)
    assert (await fp(game), await hp(game, "Oda")) == (9, 16)
    await game.do("/undo")
    assert (await fp(game), await hp(game, "Oda")) == (10, 19)


@pytest.mark.parametrize(("what", "rolls"), [("Club at Oda", (4, 10, [3])), ("Club at Oda from behind", (10, [3]))])
async def test_no_spell_blocks_a_critical_hit_or_one_from_behind(game, what, rolls):
    await duel(game, IRON_ARM)
    await foe_passes(game)
    await game.do("/attack", dice(*rolls), what=what)
    assert await hp(game, "Oda") == 16
