"""Sneaking, ambushes, load, the signature item, and the talents that offer a choice."""

import re

import pytest

from tests.rules.alien.combat.arena import BLADE, CLUB, CRAWLER, PISTOL, card, draws, fight, health, human
from tests.rules.alien.crew import d, state


async def meet(game, reyes="", guard="", lund=""):
    await game.open("alien", human("Reyes", reyes), human("Lund", lund))
    await game.do("/character create npc: true", stats=human("Guard", guard))
    await game.do("/character set revealed: true who: Guard")


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        *(("sneak up on Guard short", 3), ("sneak up on Guard medium", 4), ("sneak up on Guard long", 5)),
        *(("sneak up on Guard extreme", 7), ("lie in wait for Guard", 5), ("sneak past Guard behind the door", 5)),
    ],
)
async def test_the_dice_for_sneaking(game, words, dice):
    await meet(game)
    assert "unseen" in await game.do(f"/maneuver what: {words}", d("6" + "2" * (dice - 1) + "222"), by=game.ann)
    assert game.dms(game.gm) == []


async def test_a_group_sneaks_on_its_lowest_mobility_and_a_tie_is_noticed(game):
    await meet(game, "Agility 5", "Observation 1")
    assert "Lund is noticed" in await game.do("/maneuver what: sneak up on Guard medium who: party", d("6222 6222"))


async def test_an_ambush_gives_one_unblockable_attack_before_the_first_card(game):
    await meet(game, CLUB, BLADE)
    await game.do("/fight surprise who: party by: Guard", draws(1, 2, 3))
    assert "can't block" in await game.pick("Reyes", d("6222"))
    assert (await health(game, "Reyes"), "Waiting" in card(game)) == (1, False)


async def test_a_player_who_ambushes_is_pinged_and_the_others_wait(game):
    await meet(game, BLADE)
    await game.do("/fight surprise who: Guard, Lund by: Reyes", d("111"))
    assert any(f"<@{game.ann.id}>" in each.content for each in game.channel.history(viewer=game.stranger))
    await game.pick("Guard", d("6222"), by=game.ann)
    await game.press("Accept", [], by=game.ann)
    assert (await health(game, "Guard"), "action left" in card(game)) == (1, False)


async def test_a_creature_that_stalks_the_crew_stays_secret(game):
    await game.open("alien", human("Reyes"))
    await game.do("/character create", stats=CRAWLER)
    seen = game.seen_by(game.ann)
    assert "is unseen" in await game.do("/maneuver what: stalk Reyes who: Crawler", d("622 222"))
    assert game.seen_by(game.ann) == seen


async def test_a_load_past_four_times_strength_cannot_be_moved(game):
    await fight(game)
    await game.do("/item what: Crate 13 (regular)", by=game.ann)
    assert "too much to move" in await game.refused("/maneuver what: run away", by=game.ann)


@pytest.mark.parametrize("move", ["run", "crawl"])
async def test_mobility_moves_a_load(game, move):
    await fight(game)
    await game.do("/item what: Crate 12 (regular)", by=game.ann)
    assert "to Medium range" in await game.do(f"/maneuver what: {move} away", d("6222"), by=game.ann)


async def test_the_signature_item_relieves_1_stress_once_in_an_act(game):
    await meet(game, "Stress 3, Signature Item: dog tags")
    await game.do("/maneuver what: use my dog tags", [], by=game.ann)
    assert "in this Act" in await game.refused("/maneuver what: signature item", by=game.ann)
    await game.do("/condition remove name: used this Act who: Reyes")
    await game.do("/maneuver what: signature item", [], by=game.ann)
    assert await state(game) == (3, 1)


async def test_a_condition_blocks_the_signature_item(game):
    await meet(game, "Stress 3, Signature Item: dog tags")
    await game.do("/condition add name: starving who: Reyes")
    assert "no relief" in await game.refused("/maneuver what: signature item", by=game.ann)


async def test_a_bodyguard_takes_the_hit(game):
    await fight(game, foe=PISTOL, cards=(2, 3, 1), lund="Bodyguard")
    await game.do("/attack what: Pistol at Reyes", d("62222"))
    await game.press("Take the hit", d("6222"), by=game.bob)
    assert (await health(game, "Reyes"), await health(game, "Lund")) == (3, 2)


async def test_personal_safety_passes_the_attack_on(game):
    await fight(game, "Personal Safety", PISTOL, (2, 3, 1), lund="")
    await game.do("/attack what: Pistol at Reyes", [])
    await game.pick("Lund", d("622 2 62222"), by=game.ann)
    assert (await state(game), await health(game, "Lund")) == ((3, 1), 2)


async def test_dodge_blocks_a_creature_with_mobility_and_only_cancels(game):
    await fight(game, "Dodge, Agility 4", CRAWLER, (3, 1, 2))
    await game.do("/attack what: Bite at Reyes", [])
    assert (await game.press("Dodge", d("62222 66222"), by=game.ann)).buttons == ["Cancel 1", "Push"]
    await game.press("Cancel 1", [], by=game.ann)
    assert await state(game) == (3, 0)


async def test_overkill_takes_the_place_of_a_panic_and_unnerves_friends(game):
    await fight(game, "Overkill, Stress 6", lund="")
    assert f"<@{game.ann.id}>" in await game.do("/panic who: Reyes", [6])
    assert "goes into overkill" in await game.press("Overkill: Reyes", [], by=game.ann)
    assert (await state(game), await game.conditions("Reyes")) == ((3, 6), ["overkill"])
    assert "Panic Roll" in await game.press("GM: Panic Roll: Lund", [1])


@pytest.mark.parametrize(("pick", "victims"), [("Spread", ["Reyes", "Lund"]), ("All at Lund", ["Lund", "Lund"])])
async def test_an_ambush_by_several_falls_on_one_or_on_everyone(game, pick, victims):
    await game.open("alien", human("Reyes"), human("Lund"))
    await game.do("/character create", stats=human("Guard x2"), npc=True)
    await game.do("/fight surprise who: party by: guards", draws(1, 2, 3, 4))
    reply = await game.pick(pick, d("2222 2222"))
    assert re.findall(r"attacks (\w+)", reply.text) == victims
