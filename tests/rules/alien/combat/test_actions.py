"""A Round's actions, and the blocks, overwatch, help and swaps that happen out of order."""

import pytest

from tests.rules.alien.combat.arena import BLADE, CARBINE, CLUB, CRAWLER, PISTOL, card, fight, health, human, staged
from tests.rules.alien.crew import d, state

NPC_FIRST = (2, 1)


@pytest.mark.parametrize(("first", "second"), [("slow action", "door"), ("door", "slow action"), ("door", "drive")])
async def test_the_turn_passes_after_a_slow_and_a_fast_action_or_two_fast(game, first, second):
    await fight(game)
    await game.do(f"/maneuver what: {first}", [], by=game.ann)
    assert "Reyes's turn" in card(game)
    await game.do(f"/maneuver what: {second}", [], by=game.ann)
    assert "Guard's turn" in card(game)
    assert "wait for their turn" in await game.refused("/maneuver what: door", by=game.ann)


async def test_a_round_has_one_slow_action(game):
    await fight(game, PISTOL)
    await game.do("/maneuver what: suit up", [], by=game.ann)
    assert "no slow action" in await game.refused("/attack what: Pistol", by=game.ann)


async def test_a_turn_by_taps(game):
    await fight(game, f"{BLADE}, {CARBINE}", "Health 5")
    await game.pick("Carbine", [], by=game.ann)
    await game.pick("Aimed", [], by=game.ann)
    await game.pick("Medium range", [], by=game.ann)
    await game.pick("Guard", d("62222"), by=game.ann)
    await game.press("Accept: 2 damage", [], by=game.ann)
    assert (await health(game, "Guard"), "Guard's turn" in card(game)) == (3, True)


async def test_a_second_weapon_takes_a_fast_action_to_draw(game):
    await fight(game, f"{BLADE}, {PISTOL}")
    await game.do("/maneuver what: draw Blade", [], by=game.ann)
    assert "draw and attack" in await game.refused("/attack what: Pistol", by=game.ann)


async def test_two_blocks_use_up_the_round(game):
    await fight(game, CLUB, human("Guard x3", BLADE), (4, 1, 2, 3))
    for number in (1, 2):
        await game.do(f"/attack what: Blade at Reyes who: Guard {number}", [])
        await game.do("/defend what: block", d("6222 62222"), by=game.ann)
        assert "is blocked by Reyes" in await game.do("/defend what: cancel", [], by=game.ann)
    assert "no action left" in await game.do("/attack what: Blade at Reyes who: Guard 3", d("6222"))
    assert await state(game) == (1, 1)


async def test_a_block_can_be_pushed_and_can_disarm(game):
    await fight(game, CLUB, BLADE, NPC_FIRST)
    await game.do("/attack what: Blade at Reyes", [])
    await game.press("Block with Club", d("6222 62222"), by=game.ann)
    await game.press("Push", d("6222 2"), by=game.ann)
    await game.press("Cancel 1 and disarm", [], by=game.ann)
    assert (await state(game), await game.conditions("Guard")) == ((3, 1), ["Blade dropped"])


async def test_the_attacker_pushes_before_the_block_and_chooses_stunts_after_it(game):
    await fight(game, BLADE, f"Health 5, {CLUB}")
    await game.do("/table settings npcs: ask")
    await game.do("/attack what: Blade at Guard", [], by=game.ann)
    assert (await game.press("GM: Block", d("6622"))).buttons == ["Accept", "Push"]
    await game.press("Push", d("62 2 62222"), by=game.ann)
    assert "has 1 spare six" in await game.press("GM: Cancel 1", [])
    await game.press("Accept: 3 damage", [], by=game.ann)
    assert await health(game, "Guard") == 2


async def test_a_player_cannot_deny_a_crewmate_the_block(game):
    await fight(game, lund="")
    assert "Only the GM" in await game.refused("/attack what: punch Lund unaware", by=game.ann)


async def test_there_is_no_block_against_a_shot(game):
    await fight(game, CLUB, PISTOL, NPC_FIRST)
    assert (await game.do("/attack what: Pistol at Reyes", d("62222"))).buttons == []
    assert await state(game) == (2, 1)


async def test_a_shove_is_a_fast_action_that_ends_an_engagement(game):
    await fight(game)
    await game.do("/maneuver what: engaged with Guard", [], by=game.ann)
    assert "back to Short range" in await game.do("/attack what: shove", d("6222"), by=game.ann)
    assert ("Engaged" in card(game), await health(game, "Guard")) == (False, 3)
    await game.do("/maneuver what: slow action", [], by=game.ann)


async def test_a_holder_can_only_release_or_make_unblockable_grapple_attacks(game):
    await fight(game, PISTOL, "Health 5")
    await game.do("/attack what: grapple Guard no push", d("6622"), by=game.ann)
    assert "is holding Guard" in await game.refused("/maneuver what: stand", by=game.ann)
    await game.do("/table settings npcs: ask")
    assert "can't block" in await game.do("/attack what: punch no push", d("6222"), by=game.ann)
    await game.do("/maneuver what: release", [], by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Guard")) == (3, ["prone"])


async def test_a_retreat_that_succeeds_gives_no_attack(game):
    await fight(game, foe=BLADE)
    await game.do("/maneuver what: retreat from Guard", d("6222"), by=game.ann)
    assert (await state(game), "Engaged" in card(game)) == ((3, 0), False)


async def test_the_prone_must_stand_for_a_close_attack(game):
    await fight(game, BLADE)
    await game.do("/condition add name: prone who: Reyes")
    assert "must stand up" in await game.refused("/attack what: Blade", by=game.ann)
    await game.do("/maneuver what: get up", [], by=game.ann)
    await game.do("/attack what: Blade no push", d("6222"), by=game.ann)
    assert await health(game, "Guard") == 1


@pytest.mark.parametrize("stance", ["aim", "overwatch"])
async def test_damage_ends_an_aim_and_an_overwatch(game, stance):
    await fight(game, PISTOL)
    await game.do(f"/maneuver what: {stance}", [], by=game.ann)
    assert await game.conditions("Reyes") != []
    await game.do("/damage what: 1 who: Reyes", [])
    assert await game.conditions("Reyes") == []


async def test_any_action_but_a_shot_ends_an_aim(game):
    await fight(game, PISTOL)
    await game.do("/maneuver what: aim", [], by=game.ann)
    await game.do("/maneuver what: door", [], by=game.ann)
    assert await game.conditions("Reyes") == []


async def test_overwatch_needs_no_engaged_enemy(game):
    await fight(game, PISTOL)
    await game.do("/maneuver what: run to Guard", [], by=game.ann)
    assert "while Engaged" in await game.refused("/maneuver what: overwatch", by=game.ann)


async def test_a_shot_from_overwatch_can_stop_the_action(game):
    await fight(game, CARBINE, f"Health 2, {PISTOL}")
    await game.do("/maneuver what: overwatch the corridor", [], by=game.ann)
    await game.do("/attack what: Pistol at Reyes", [])
    await game.press("Fire", d("6222"), by=game.ann)
    assert "is down before they can act" in await game.press("Accept", d("31 2"), by=game.ann)
    assert await state(game) == (3, 0)


async def test_overwatch_may_hold_fire_and_a_close_attack_then_ends_it(game):
    await fight(game, PISTOL)
    await game.do("/maneuver what: overwatch", [], by=game.ann)
    await game.do("/attack what: punch Reyes", [])
    assert "may block" in await game.press("Hold fire", [], by=game.ann)
    assert await game.conditions("Reyes") == []


@pytest.mark.parametrize(("rival", "first"), [("6222 2222", "Guard"), ("6222 6222", "Reyes")])
async def test_rivals_on_overwatch_roll_for_who_fires_first(game, rival, first):
    await fight(game, PISTOL, human("Guard x2", PISTOL))
    await game.do("/maneuver what: overwatch on Guard 2", [], by=game.ann)
    await game.do("/maneuver what: overwatch", [])
    await game.do("/maneuver what: run away", [])
    reply = await game.press("Fire", d(f"{rival} 22222" + " 22222" * (first == "Guard")), by=game.ann)
    assert ("Guard 1 fires from overwatch" in reply) == (first == "Guard")


async def test_help_spends_the_helpers_action_out_of_turn(game):
    await fight(game, PISTOL, lund="")
    await game.do("/maneuver what: help Reyes", [], by=game.bob)
    await game.do("/attack what: Pistol no push", d("222222"), by=game.ann)
    await game.do("/fight next", by=game.ann)
    assert "no slow action" in await game.refused("/attack what: punch Guard", by=game.bob)


async def test_orders_add_a_die_for_each_six(game):
    await fight(game, lund=PISTOL)
    await game.do("/maneuver what: order Lund to shoot", d("662"), by=game.ann)
    await game.do("/fight next", by=game.ann)
    await game.do("/attack what: Pistol no push", d("2222222"), by=game.bob)
    assert await game.conditions("Lund") == []


@pytest.mark.parametrize(("acted", "now"), [(False, [2, 1, 3]), (True, [1, 2, 3])])
async def test_friends_swap_cards_by_consent_and_only_between_rounds(game, acted, now):
    await fight(game, lund="")
    if acted:
        await game.do("/maneuver what: door", [], by=game.ann)
    asked = await game.do("/maneuver what: swap cards with Lund", [], by=game.ann)
    assert f"<@{game.bob.id}>" in asked
    assert (await game.press("Lund: swap cards", [], by=game.ann)).refused
    await game.press("Lund: swap cards", [], by=game.bob)
    assert (await game.table()).world.fight.order == now
    for _ in range(3):
        await game.do("/fight next")
    assert "Round 2 · Lund's turn" in card(game)


async def test_cards_are_not_swapped_with_a_foe(game):
    await fight(game)
    assert "only with a friend" in await game.refused("/maneuver what: swap with Guard", by=game.ann)


async def test_an_attack_out_of_turn_waits_for_the_gm(game):
    await fight(game, PISTOL, cards=NPC_FIRST)
    assert f"<@{game.gm.id}>" in await game.do("/attack what: Pistol", [], by=game.ann)
    assert (await game.press("GM: allow", [], by=game.ann)).refused
    assert "untouched" in await game.press("GM: disallow", [])


async def test_one_undo_takes_back_a_whole_exchange(game):
    await fight(game, f"Armour 3, {BLADE}", CRAWLER)
    before = await game.rows()
    await game.do("/attack what: Blade", d("6222"), by=game.ann)
    await game.press("Push", d("622 2"), by=game.ann)
    await game.press("Accept", d("22222 622222 222"), by=game.ann)
    await game.do("/undo")
    assert await game.rows() == before


async def test_the_last_of_a_group_picks_one_of_the_party(game):
    await fight(game, foe=human("Guard x2", PISTOL), lund="")
    await game.do("/condition add name: dead who: Guard 1")
    await game.do("/attack what: shoot the party who: guards", d("62222"))
    assert (await health(game, "Reyes"), await health(game, "Lund")) == (2, 3)


async def test_a_group_that_names_no_target_spreads_over_the_crew(game):
    await fight(game, foe=human("Guard x2", PISTOL), lund="")
    await game.do("/attack what: Pistol who: guards", d("62222 62222"))
    assert (await health(game, "Reyes"), await health(game, "Lund")) == (2, 2)


async def test_a_sheets_weapon_makes_the_attack(game):
    await fight(game, PISTOL)
    await game.do("/sheet", by=game.ann)
    await game.press("Combat", by=game.ann)
    await game.pick("Pistol 5", d("62222"), by=game.ann)
    await game.press("Accept", [], by=game.ann)
    assert await health(game, "Guard") == 2


async def test_the_wait_accepts_a_shot_at_a_human_but_never_answers_a_blow(game):
    await fight(game, f"{PISTOL}, {CLUB}", BLADE)
    await game.do("/table settings wait: 1h")
    await game.do("/attack what: Pistol", d("62222"), by=game.ann)
    await game.wait(3601, [])
    assert await health(game, "Guard") == 2
    await game.do("/attack what: Blade at Reyes who: Guard", [])
    assert f"<@{game.ann.id}>" in game.channel.history(viewer=game.stranger)[-1].content
    await game.wait(2 * 3601, [])
    await game.press("No block", d("6222"), by=game.ann)
    assert await health(game, "Reyes") == 1


async def test_the_wait_does_not_accept_a_hit_that_may_spray_acid(game):
    await fight(game, BLADE, CRAWLER)
    await game.do("/table settings wait: 1h")
    await game.do("/attack what: Blade", d("6222"), by=game.ann)
    await game.wait(2 * 3601, [])
    assert await health(game, "Crawler") == 5


async def test_the_card_comes_down_the_channel_while_a_fast_action_is_left(game):
    await fight(game, PISTOL)
    game.fixed_die = 2
    await game.do("/attack what: Pistol at Guard, no push", by=game.ann)
    assert game.public()[-1] == card(game)
    assert "Reyes's turn" in card(game)


def test_a_last_target_who_is_away_is_given_up():
    stage = staged(PISTOL, "Guard: Wits 3", "Cook: Wits 3")
    stage.do("/attack what: Pistol at Guard no push", d("22222"))
    stage["Guard"].state.away_since = stage.scene.now
    assert "attacks Cook" in stage.do("/attack what: Pistol no push anyway", d("22222"))


def test_the_menu_takes_a_companion_for_a_friend():
    stage = staged("", "Guard: Wits 3", "Cook: Wits 3")
    stage["Cook"].state.companion = True
    stage.do("/maneuver what: engaged with Cook")
    stage.do("/hp change: -3 who: Cook", d("11"))
    about_cook = [label for label in stage.buttons if "Cook" in label]
    assert about_cook == ["First aid: Cook"]
