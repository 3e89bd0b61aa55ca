"""Range, each feature of a weapon, and each stunt."""

import pytest

from tests.rules.alien.combat.arena import BLADE, BURNER, CARBINE, CRAWLER, PISTOL, card, fight, health, human
from tests.rules.alien.crew import d, state
from tests.stock import stock

RIFLE = "Rifle (Bonus 2, Damage 2, Extreme)"
GRENADE = "Grenade (Blast Power 8, Medium)"


async def shoot(game, what, faces):
    return await game.do(f"/attack what: {what} no push", d(faces), by=game.ann)


async def next_round(game):
    for _ in range(2):
        await game.do("/fight next", [])


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        *(("engaged", 3), ("at Guard engaged unaware", 9), ("short", 6), ("medium", 5), ("long", 4), ("extreme", 3)),
        *(("aimed", 8), ("large", 8), ("small", 4), ("dim", 5), ("in the dark", 4), ("-1 smoke", 5)),
    ],
)
async def test_the_dice_of_a_shot(game, words, dice):
    await fight(game, RIFLE)
    await shoot(game, f"Rifle {words}", "6" + "2" * (dice - 1))
    assert await health(game, "Guard") == 1


async def test_the_odds_of_an_attack_count_its_range_aim_and_burst(game):
    await fight(game, CARBINE)
    before = await game.rows()
    odds = await game.do("/odds what: Carbine at Guard medium aimed full auto", [], by=game.ann)
    # 4 - 1 + 2 + 2 Base dice and the burst's Stress die: 1 - (5/6)^8.
    assert ("7 Base, 1 Stress" in odds, "76.7% to succeed" in odds, await game.rows()) == (True, True, before)


async def test_a_stated_range_is_kept_until_someone_moves(game):
    await fight(game, f"{RIFLE}, {BURNER}")
    await shoot(game, "Rifle long", "2222")
    await next_round(game)
    assert "is at Long range" in await game.refused("/attack what: Burner", by=game.ann)
    await game.do("/maneuver what: run to Guard", [], by=game.ann)
    assert "at Medium range" in await shoot(game, "Rifle", "22222")


@pytest.mark.parametrize(("feature", "armour"), [("", 3), (", piercing", 2), (", armour doubled", 6)])
async def test_armour_against_each_kind_of_weapon(game, feature, armour):
    await fight(game, f"Gun (Damage 2, Long{feature})", "Armour 3")
    await shoot(game, "Gun", "6222 6" + "2" * (armour - 1))
    assert await health(game, "Guard") == 2


async def test_cover_counts_against_shots_and_not_blows(game):
    await fight(game, "Health 5", f"{PISTOL}, {BLADE}")
    await game.do("/maneuver what: duck behind the door", [], by=game.ann)
    await game.do("/attack what: Pistol at Reyes who: Guard", d("62222 2226"))
    assert await health(game, "Reyes") == 5
    await game.do("/attack what: Blade at Reyes anyway who: Guard", d("6222"))
    assert await health(game, "Reyes") == 3


@pytest.mark.parametrize(("armour", "conditions"), [("62", ["burning"]), ("66", [])])
async def test_fire_sets_alight_only_when_damage_gets_through(game, armour, conditions):
    await fight(game, BURNER, "Armour 2")
    await shoot(game, "Burner", f"6222 {armour}")
    assert await game.conditions("Guard") == conditions


async def test_a_grenade_bursts_over_the_zone_and_is_used_up(game):
    await fight(game, GRENADE, human("Guard x2", "Health 5"))
    await game.do("/item what: Grenade 1", by=game.ann)
    await shoot(game, "throw grenade at Guard 1 and Guard 2", "622 66222222 66222222 22")
    assert [await health(game, name) for name in ("Guard 1", "Guard 2", "Reyes")] == [2, 3, 3]
    assert "has no Grenade left" in await game.refused("/attack what: Grenade at Guard 1 who: Reyes", by=game.ann)


async def test_a_grenade_that_misses_lands_in_the_next_zone(game):
    await fight(game, GRENADE)
    assert "lands in a zone next to Guard" in await shoot(game, "Grenade", "222 62")
    assert await health(game, "Guard") == 2


async def test_a_single_shot_weapon_needs_a_reload_each_time_and_starts_with_two(game):
    await fight(game, "Harpoon (Damage 1, Medium, single-shot), Rapid Reload")
    for left in (1, 0):
        await shoot(game, "Harpoon", "2222")
        await game.do("/maneuver what: reload", [], by=game.ann)
        assert (await stock(game, "Reyes")).get("harpoon reloads", 0) == left
        await game.do("/fight next", [])
    await shoot(game, "Harpoon", "2222")
    assert "no reloads left" in await game.refused("/maneuver what: reload", by=game.ann)


async def test_a_powered_weapon_makes_a_supply_roll_after_each_use(game):
    await fight(game, "Cutter (Damage 1, Power 2)")
    await shoot(game, "Cutter", "2222 11")
    await next_round(game)
    assert "no Power in Cutter" in await game.refused("/attack what: Cutter", by=game.ann)


@pytest.mark.parametrize(("stamina", "stunned"), [("222", True), ("622", False)])
async def test_a_stun_costs_a_round_unless_stamina_succeeds(game, stamina, stunned):
    await fight(game, "Prod (Damage 1, stun)")
    await shoot(game, "Prod", f"6222 {stamina}")
    await game.do("/fight next", [])
    assert ("Round 2" in card(game)) == stunned


async def test_a_stun_grenade_needs_no_damage(game):
    await fight(game, "Flash (Damage 0, Medium, stun -2)")
    await shoot(game, "Flash", "622 2")
    assert (await health(game, "Guard"), await game.conditions("Guard")) == (3, ["stunned"])


async def test_a_bane_on_a_push_empties_the_weapon(game):
    await fight(game, PISTOL)
    await game.do("/attack what: Pistol", d("22222"), by=game.ann)
    assert "has emptied Pistol" in await game.press("Push", d("62222 1 1"), by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Reyes")) == (2, ["Pistol empty"])


async def test_an_open_synthetic_never_runs_dry_and_a_secret_one_does(game):
    await fight(game, f"Synthetic, {CARBINE}", lund=CARBINE)
    await game.do("/condition add name: synthetic who: Lund secret: true")
    await game.do("/attack what: Carbine full auto", d("222222"), by=game.ann)
    await game.do("/fight next", [])
    await game.do("/attack what: Carbine full auto", d("222222 1 1"), by=game.bob)
    assert (await game.conditions("Reyes"), await game.conditions("Lund")) == ([], ["synthetic", "Carbine empty"])


async def test_an_npc_runs_dry_when_the_gm_says_and_then_reloads_by_itself(game):
    await fight(game, foe=CARBINE, cards=(2, 1))
    await game.do("/maneuver what: out of ammo", [])
    assert "reloads Carbine" in await game.pick("Reyes", [])
    assert await game.conditions("Guard") == []


@pytest.mark.parametrize(
    ("weapon", "faces", "stunt", "conditions"),
    [
        (PISTOL, "66222", "Disarm", ["Blade dropped"]),
        (PISTOL, "66222", "Knock prone", ["prone"]),
        (BLADE, "6622", "Disarm", ["Blade dropped"]),
        (BLADE, "6622", "Knock prone", ["prone"]),
    ],
)
async def test_a_stunt_takes_the_place_of_extra_damage(game, weapon, faces, stunt, conditions):
    await fight(game, weapon, f"Health 5, {BLADE}")
    await game.do("/attack what: at Guard", d(faces), by=game.ann)
    await game.press(stunt, [], by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Guard")) == (4 if weapon == PISTOL else 3, conditions)


async def test_a_shot_can_push_back(game):
    await fight(game, PISTOL)
    await game.do("/attack what: Pistol", d("66222"), by=game.ann)
    assert "back to Medium range" in await game.press("Push back", [], by=game.ann)


async def test_only_extra_damage_repeats(game):
    await fight(game, PISTOL, "Health 5")
    await game.do("/attack what: Pistol", d("66662"), by=game.ann)
    assert "Knock prone" not in (await game.press("Knock prone", [], by=game.ann)).buttons
    await game.press("Accept: 3 damage, knock prone", [], by=game.ann)
    assert (await health(game, "Guard"), await game.conditions("Guard")) == (2, ["prone"])


async def test_a_creature_is_not_grappled_or_felled_by_a_blow(game):
    await fight(game, BLADE, CRAWLER)
    reply = await game.do("/attack what: Blade", d("6622"), by=game.ann)
    assert reply.buttons == ["Accept: 3 damage", "Push", "Swap cards"]


async def test_a_story_point_buys_a_six_once(game):
    await fight(game, f"Story Points 2, {PISTOL}")
    await game.do("/attack what: Pistol", d("22222"), by=game.ann)
    assert "Story Point" not in (await game.press("Story Point", [], by=game.ann)).buttons
    await game.press("Accept: 1 damage", [], by=game.ann)
    assert (await health(game, "Guard"), (await game.pools("Reyes"))["story_points"]) == (2, 1)


async def test_an_effect_changes_armour(game):
    await fight(game, "Armour 1", PISTOL, (2, 1))
    await game.do("/condition add name: Vest: Armour +3 who: Reyes")
    assert "Armour 4" in await game.do("/status who: Reyes")
    await game.do("/attack what: Pistol", d("62222 2226"))
    assert await state(game) == (3, 0)


async def test_a_secret_effect_on_armour_is_not_in_the_status(game):
    await fight(game, "Armour 3")
    await game.do("/condition add name: Sabotage: Armour -2 who: Reyes secret: true")
    assert "Armour 3" in await game.do("/status", by=game.ann)
