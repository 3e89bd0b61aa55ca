"""Worked cases of close and ranged combat, stealth, load and creatures, through the bot."""

import pytest

from tests.rules.alien.combat.arena import BLADE, BURNER, CARBINE, CLUB, CRAWLER, PISTOL, card, fight, health, human
from tests.rules.alien.crew import d, state
from tests.stock import stock

NPC_FIRST = (2, 1)
CRAWLER_FIRST = (3, 1, 2)


async def test_1_spare_sixes_add_damage_and_breaking_gives_one_injury(game):
    await fight(game, BLADE)
    await game.do("/attack what: Blade at Guard", d("6662"), by=game.ann)
    assert "hits Guard (4 damage)" in await game.press("Accept: 4 damage", d("31 2"), by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Guard")) == (0, ["Broken", "nose injury (31)"])


async def test_2_armour_is_doubled_against_a_punch(game):
    await fight(game, foe="Armour 2")
    await game.do("/attack what: punch Guard", d("6623"), by=game.ann)
    await game.press("Accept", d("6123"), by=game.ann)
    assert await health(game, "Guard") == 2


async def test_3_bare_hands_do_not_block_a_blade_and_the_prone_are_easier_to_hit(game):
    await fight(game, foe=BLADE, cards=NPC_FIRST)
    await game.do("/condition add name: prone who: Reyes")
    assert "can't block this with bare hands" in await game.do("/attack what: Blade at Reyes", d("622345"))
    await game.refused("/defend what: block", by=game.ann)
    assert await state(game) == (1, 1)


@pytest.mark.parametrize(("choice", "left"), [("Cancel 2", (3, 3)), ("Cancel 1 and counterattack", (1, 2))])
async def test_4_a_blocks_sixes_cancel_or_counterattack(game, choice, left):
    await fight(game, CLUB, BLADE, NPC_FIRST)
    await game.do("/attack what: Blade at Reyes", [])
    await game.press("Block with Club", d("6623 66123"), by=game.ann)
    await game.press(choice, [], by=game.ann)
    assert (await health(game, "Reyes"), await health(game, "Guard")) == left
    assert "one action left" in card(game)


async def test_5_a_block_needs_an_unspent_action(game):
    await fight(game, CLUB, BLADE)
    await game.do("/maneuver what: run to Guard", [], by=game.ann)
    await game.do("/attack what: Club no push", d("22222"), by=game.ann)
    assert "Guard's turn" in card(game)
    reply = await game.do("/attack what: Blade at Reyes", d("2222"))
    assert ("no action left" in reply, reply.buttons) == (True, [])
    await game.refused("/defend what: block", by=game.ann)


async def test_6_a_failed_retreat_still_moves_and_gives_a_free_attack(game):
    await fight(game, CLUB, BLADE)
    await game.do("/maneuver what: retreat from Guard", d("2345"), by=game.ann)
    assert "retreats to Short range" in await game.press("Accept", d("6234"), by=game.ann)
    assert (await health(game, "Reyes"), "Engaged" in card(game)) == (1, False)
    await game.do("/fight next", by=game.ann)
    await game.do("/maneuver what: fast action")
    assert "Guard's turn" in card(game)
    await game.do("/maneuver what: slow action")
    assert "Round 2" in card(game)


async def test_7_a_grapple_fells_both_and_a_tie_does_not_break_it(game):
    await fight(game, foe=BLADE)
    await game.do("/attack what: unarmed at Guard", d("6623"), by=game.ann)
    await game.press("Grapple", [], by=game.ann)
    assert await health(game, "Guard") == 2
    assert await game.conditions("Guard") == ["grappled", "prone", "Blade dropped"]
    assert await game.conditions("Reyes") == ["prone"]
    await game.do("/fight next", by=game.ann)
    assert "can only break free" in await game.refused("/maneuver what: pick up")
    assert "is still held" in await game.do("/maneuver what: break free", d("6234 6123"))
    assert "grappled" in await game.conditions("Guard")


async def test_8_a_stunts_swap_starts_next_round_and_lasts(game):
    await fight(game, BLADE, cards=(8, 3))
    await game.do("/fight next")
    await game.do("/attack what: Blade at Guard", d("6623"), by=game.ann)
    await game.press("Swap cards", [], by=game.ann)
    assert (await health(game, "Guard"), (await game.table()).world.fight.order) == (1, [2, 1])
    for _ in range(3):
        await game.do("/fight next")
    assert "Round 3 · Reyes's turn" in card(game)
    assert (await game.table()).world.fight.ranks == {1: (3,), 2: (8,)}


async def test_9_aim_range_light_and_size_add_up(game):
    await fight(game, PISTOL)
    assert "beyond Medium range" in await game.refused("/attack what: Pistol at Guard long", by=game.ann)
    await game.do("/maneuver what: aim", [], by=game.ann)
    await game.do("/attack what: Pistol at Guard medium, dim light, small target", d("623"), by=game.ann)
    await game.press("Accept", [], by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Reyes")) == (2, [])


@pytest.mark.parametrize(("guard", "faces"), [("", "45"), ("Health 0/3", "45454545")])
async def test_10_a_shot_at_engaged_range_is_hard_unless_the_target_is_defenceless(game, guard, faces):
    await fight(game, PISTOL, guard)
    await game.do("/attack what: Pistol at Guard engaged", d(faces), by=game.ann)
    assert "misses Guard" in await game.press("Accept", [], by=game.ann)


async def test_11_piercing_halves_armour_and_cover_together(game):
    await fight(game, CARBINE, "Armour 3")
    await game.do("/maneuver what: cover door who: Guard", [])
    await game.do("/attack what: Carbine at Guard", d("6623"), by=game.ann)
    await game.press("Accept: 3 damage", d("6234"), by=game.ann)
    assert await health(game, "Guard") == 1


@pytest.mark.parametrize(("talent", "faces", "stress"), [("", "666234 62", 2), ("Machinegunner", "666234 6", 1)])
async def test_12_a_burst_spreads_its_sixes(game, talent, faces, stress):
    await fight(game, f"Stress 1, {CARBINE}, {talent}", human("Guard x3", "Health 5"))
    await game.do("/attack what: Carbine full auto at Guard 1", d(faces), by=game.ann)
    await game.pick("Hit Guard 2", [], by=game.ann)
    await game.pick("Hit Guard 3", [], by=game.ann)
    await game.press("Accept: 3, 2 and 2 damage", [], by=game.ann)
    assert [await health(game, f"Guard {number}") for number in (1, 2, 3)] == [2, 3, 3]
    assert await state(game) == (3, stress)


async def test_13_a_bane_empties_the_weapon_and_a_slow_action_reloads_it(game):
    await fight(game, f"Stress 2, {PISTOL}, 2 reloads")
    reply = await game.do("/attack what: Pistol at Guard", d("62345 13 3"), by=game.ann)
    assert ("🎲 5 Panic Roll" in reply, reply.buttons, await health(game, "Guard")) == (True, [], 2)
    assert await game.conditions("Reyes") == ["Pistol empty"]
    assert "no slow action" in await game.refused("/maneuver what: reload", by=game.ann)
    for _ in range(2):
        await game.do("/fight next")
    assert "empty Pistol" in await game.refused("/attack what: again", by=game.ann)
    await game.do("/maneuver what: reload", [], by=game.ann)
    assert (await game.conditions("Reyes"), await stock(game, "Reyes")) == ([], {"pistol reloads": 1})


async def test_14_a_shot_lost_to_panic_still_empties_the_weapon(game):
    await fight(game, f"Stress 4, {PISTOL}")
    assert "panics at 10" in await game.do("/attack what: Pistol at Guard", d("66234 1234 6"), by=game.ann)
    assert (await health(game, "Guard"), await state(game)) == (3, (3, 5))
    assert await game.conditions("Reyes") == ["Pistol empty", "panic"]


async def test_15_a_pin_makes_a_player_character_roll_panic(game):
    await fight(game, "Stress 2", PISTOL, NPC_FIRST)
    assert "🎲 4 Panic Roll" in await game.do("/attack what: Pistol at Reyes, pin", d("66234 1"))
    assert (await state(game), await game.conditions("Reyes")) == ((2, 3), [])


async def test_15_a_pin_costs_an_npc_its_next_slow_action(game):
    await fight(game, PISTOL, PISTOL)
    await game.do("/attack what: Pistol at Guard", d("66234"), by=game.ann)
    await game.press("Pin down", [], by=game.ann)
    assert "Guard loses this Round's slow action" in await game.do("/fight next", by=game.ann)
    assert "no slow action" in await game.refused("/attack what: Pistol at Reyes")


async def test_16_overwatch_fires_first_and_spends_that_rounds_slow_action(game):
    await fight(game, PISTOL, PISTOL, (7, 2))
    await game.do("/fight next")
    await game.do("/maneuver what: overwatch", [], by=game.ann)
    assert "Round 2 · Guard's turn" in card(game)
    await game.do("/attack what: Pistol at Reyes", [])
    await game.press("Fire", d("62345"), by=game.ann)
    assert "misses Reyes" in await game.press("Accept: 1 damage", d("22222"), by=game.ann)
    assert await health(game, "Guard") == 2
    await game.do("/fight next")
    assert "no slow action" in await game.refused("/attack what: Pistol", by=game.ann)
    await game.do("/maneuver what: cover 3", [], by=game.ann)
    assert "Round 3" in card(game)


@pytest.mark.parametrize(("faces", "injuries"), [("61", []), ("23 31 2", ["nose injury (31)"])])
async def test_17_the_broken_are_injured_only_by_what_gets_past_armour(game, faces, injuries):
    await fight(game, PISTOL, "Armour 2, Health 0/3")
    await game.do("/attack what: Pistol at Guard", d("62345"), by=game.ann)
    await game.press("Accept", d(faces), by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Guard")) == (0, ["Broken", *injuries])


@pytest.mark.parametrize(("faces", "dies"), [("623", False), ("234", True)])
async def test_18_a_coup_de_grace_kills_only_if_empathy_fails(game, faces, dies):
    await fight(game, "Stress 2", "Health 0/3")
    await game.do("/attack what: coup de grace on Guard", d(faces), by=game.ann)
    assert ((await game.character("Guard")).state.dead, await state(game)) == (dies, (3, 3))


async def test_19_a_sneak_attack_gives_one_unblockable_action_before_cards(game):
    await game.open("alien", human("Reyes", BLADE))
    await game.do("/character create npc: true", stats=human("Guard", CLUB))
    await game.do("/character set revealed: true who: Guard")
    await game.do("/table settings npcs: ask")
    assert "is unseen" in await game.do("/maneuver what: sneak up on Guard engaged", d("63 245"), by=game.ann)
    assert (await game.do("/attack what: Blade at Guard no push", [], by=game.ann)).buttons == [
        "GM: allow",
        "GM: disallow",
    ]
    await game.press("GM: allow", d("6234"))
    assert (await health(game, "Guard"), (await game.table()).world.fight) == (1, None)
    assert "GM: block" in (await game.do("/attack what: again", [], by=game.ann)).buttons


@pytest.mark.parametrize(("choice", "moves"), [("Drop the load", True), ("Stay", False)])
async def test_20_running_under_a_load_takes_mobility(game, choice, moves):
    await fight(game, "Food 5")
    await game.do("/item what: Crate 5 (regular)", by=game.ann)
    await game.do("/maneuver what: run to Guard", d("2345"), by=game.ann)
    await game.press("Accept", [], by=game.ann)
    await game.press(choice, [], by=game.ann)
    assert ("Engaged" in card(game), "load 7/6" not in await game.do("/status who: Reyes")) == (moves, moves)


async def test_20_a_pack_mule_needs_no_roll(game):
    await fight(game, "Food 5, Pack Mule")
    await game.do("/item what: Crate 5 (regular)", by=game.ann)
    assert "runs to Engaged range" in await game.do("/maneuver what: run to Guard", [], by=game.ann)


async def test_21_an_effect_on_a_hit_needs_no_damage(game):
    await fight(game, "Armour 3", CRAWLER, CRAWLER_FIRST)
    await game.do("/attack what: signature at Reyes", d("3 662345 661"))
    assert (await state(game), await game.conditions("Reyes")) == ((3, 0), ["prone"])


async def test_22_a_numbered_injury_comes_without_breaking_and_forces_one_panic_roll(game):
    await fight(game, "", CRAWLER, CRAWLER_FIRST)
    assert "🎲 3 Panic Roll" in await game.do("/attack what: signature at Reyes", d("5 62345 4 2"))
    assert (await state(game), await game.conditions("Reyes")) == ((1, 1), ["shoulder wound (26)"])
    assert "ends in 4 d" in await game.do("/status who: Reyes")


async def test_23_acid_splashes_eats_armour_and_burns_again_as_the_round_starts(game):
    await fight(game, f"Armour 3, {BLADE}", CRAWLER)
    await game.do("/attack what: Blade at Crawler", d("6623"), by=game.ann)
    await game.press("Accept: 3 damage", d("62345 66234 623"), by=game.ann)
    assert (await health(game, "Crawler"), await state(game)) == (3, (2, 1))
    assert (await game.export("Reyes"))["attributes"]["armour"] == 2
    for _ in range(3):
        await game.do("/fight next", [])
    await game.press("Reyes: acid burn", d("25"), by=game.ann)
    assert (await state(game), await game.conditions("Reyes")) == ((2, 1), [])


async def test_24_fire_meets_the_second_armour_rating_and_draws_no_acid(game):
    await fight(game, BURNER, CRAWLER)
    await game.do("/maneuver what: run to Crawler", [], by=game.ann)
    await game.do("/attack what: Burner at Crawler +3 steady", d("6234"), by=game.ann)
    await game.press("Accept", d("23"), by=game.ann)
    assert (await health(game, "Crawler"), await state(game)) == (3, (3, 0))
    assert "burning (Intensity 7" in await game.do("/status who: Crawler")


async def test_25_a_maimed_creature_loses_its_lowest_card_and_may_flee(game):
    await fight(game, "", CRAWLER, (1, 2, 6))
    await game.do("/hp change: -5 who: Crawler", [2])
    order = (await game.table()).world.fight
    assert (await health(game, "Crawler"), order.order, order.ranks[2]) == (1, [1, 2], (6,))
    await game.do("/fight next", [])
    await game.do("/fight next", [3])
    assert await game.conditions("Crawler") == ["maimed", "fleeing"]
