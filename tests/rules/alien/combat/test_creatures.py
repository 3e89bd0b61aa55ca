"""A creature's cards, pools, signature attacks, acid and last moments."""

import json

import pytest

from tests.rules.alien.combat.arena import BLADE, CLUB, CRAWLER, PISTOL, card, fight, health, human
from tests.rules.alien.crew import d, state

CREATURE_FIRST = (3, 1, 2)


def beast(attacks="1-6 Claw (4 dice, Damage 1)", extra="Speed 2"):
    return f"Beast: creature, Health 4, {extra}, Attacks: {attacks}"


async def test_each_card_gives_a_slow_and_a_fast_action(game):
    await fight(game, foe=beast(), cards=CREATURE_FIRST)
    for _ in range(2):
        assert "Beast's turn" in card(game)
        await game.do("/attack what: signature", d("1 2222"))
        assert "no slow action" in await game.refused("/attack what: again")
        await game.do("/maneuver what: fast action", [])
    assert "Reyes's turn" in card(game)


async def test_a_skill_is_the_whole_pool_with_no_stress_or_push(game):
    await fight(game, foe=CRAWLER)
    reply = await game.do("/roll what: Mobility who: Crawler", d("1111"))
    assert reply.buttons == []


async def test_a_creature_that_sprints_runs_twice_for_a_slow_action(game):
    await fight(game, foe=beast(extra="Speed 2, sprint"), cards=CREATURE_FIRST)
    await game.do("/maneuver what: long range from Reyes", [])
    assert "to Short range" in await game.do("/maneuver what: sprint to Reyes", [])
    assert "to Engaged range" in await game.do("/maneuver what: run to Reyes", [])


async def test_spare_sixes_add_to_a_rows_damage_and_piercing_halves_armour(game):
    await fight(game, "Health 5, Armour 3", beast("1-6 Claw (4 dice, Damage 2, piercing)"), CREATURE_FIRST)
    await game.pick("Reyes", d("4 6662 62"))
    assert await state(game) == (2, 1)


@pytest.mark.parametrize(
    ("effect", "faces", "after", "conditions"),
    [
        ("stress 2 always", "2222", (3, 2), []),
        ("stress 2 on a hit", "2222", (3, 0), []),
        ("stress 2 on a hit", "6222 6", (3, 2), []),
        ("stress 2 on damage", "6222 6", (3, 0), []),
        ("stress 2 on damage", "6222 2", (2, 3), []),
        ("panic on damage", "6222 2 6", (2, 2), ["panic"]),
        ("drop", "6222 6", (3, 0), ["Club dropped"]),
        ("grapple", "6222 6", (3, 0), ["grappled"]),
        ("extra attack always", "2222 1 6222 2", (2, 1), []),
    ],
)
async def test_an_effect_follows_its_trigger(game, effect, faces, after, conditions):
    row = f"1-6 Claw (4 dice, Damage 1, unblockable, {effect})"
    await fight(game, f"Armour 1, {CLUB}", beast(row), CREATURE_FIRST)
    await game.do("/attack what: signature", d(f"1 {faces}"))
    assert (await state(game), await game.conditions("Reyes")) == (after, conditions)


async def test_a_row_with_no_dice_cannot_be_blocked_and_may_force_the_next(game):
    await fight(game, CLUB, beast("1-5 Haul (drag, next 6), 6 Gore (4 dice, Damage 2)"), CREATURE_FIRST)
    assert "drags Reyes" in await game.do("/attack what: signature", [2])
    await game.do("/fight next", [])
    assert "with Gore" in await game.do("/attack what: signature", [])
    await game.press("No block", d("6222"), by=game.ann)
    assert await health(game, "Reyes") == 1


async def test_a_block_with_a_weapon_stops_a_rows_hit_and_its_effect(game):
    await fight(game, CLUB, CRAWLER, CREATURE_FIRST)
    await game.do("/attack what: Swipe at Reyes", [])
    await game.press("Block with Club", d("622222 62222"), by=game.ann)
    await game.press("Cancel 1", [], by=game.ann)
    assert (await state(game), await game.conditions("Reyes")) == ((3, 0), [])


async def test_a_first_attack_gives_the_gm_a_public_button_for_a_panic_roll(game):
    await fight(game, "Stress 2", beast(), CREATURE_FIRST)
    await game.do("/attack what: signature", d("1 2222"))
    assert (await game.press("GM: Panic Roll: Reyes", [], by=game.ann)).refused
    assert "panics at 8" in await game.press("GM: Panic Roll: Reyes", [6])


async def test_a_rifle_shot_with_its_acid_is_one_command(game):
    await fight(game, PISTOL, CRAWLER, lund="")
    await game.do("/maneuver what: engaged with Crawler", [], by=game.bob)
    await game.do("/attack what: Pistol no push", d("62222 22222 6222"), by=game.ann)
    assert [await health(game, name) for name in ("Crawler", "Lund", "Reyes")] == [4, 2, 3]
    assert game.dms(game.gm) == []


async def test_acid_is_rolled_for_each_of_the_engaged_and_not_when_armour_holds(game):
    await fight(game, BLADE, CRAWLER, lund=BLADE)
    await game.do("/attack what: Blade no push", d("6222 66222"), by=game.ann)
    await game.do("/fight next", [])
    await game.do("/attack what: Blade no push", d("6222 62222 6222 6622"), by=game.bob)
    assert (await health(game, "Reyes"), await health(game, "Lund")) == (2, 1)


async def test_acid_burns_on_with_half_the_dice_and_then_kills_by_death_rolls(game):
    await fight(game, BLADE, beast(extra="Speed 1, Acid 7"))
    await game.do("/attack what: Blade no push", d("6222 622222222"), by=game.ann)
    for faces in ("6222", "62 31 2 1"):
        for _ in range(2):
            await game.do("/fight next", [])
        await game.press("Reyes: acid burn", d(faces), by=game.ann)
    assert await game.conditions("Reyes") == ["acid burn", "Broken", "nose injury (31)", "dying (acid)"]


async def test_acid_eats_the_armour_of_an_effect_before_that_of_the_sheet(game):
    await fight(game, f"Armour 2, {BLADE}", beast(extra="Speed 1, Acid 1"))
    await game.do("/condition add name: Vest: Armour +1 who: Reyes")
    await game.do("/attack what: Blade no push", d("6222 662 662"), by=game.ann)
    assert ("Armour 1" in await game.do("/status who: Reyes"), await state(game)) == (True, (3, 0))
    assert (await game.export("Reyes"))["attributes"]["armour"] == 1


async def fell(game, faces, **options):
    await fight(game, PISTOL, beast(), **options)
    return await game.do("/hp change: -4 who: Beast", d(faces))


@pytest.mark.parametrize("face", "56")
async def test_5_or_6_at_0_health_is_death_with_no_injury(game, face):
    await fell(game, face)
    assert await game.conditions("Beast") == ["dead"]


async def test_feigned_death_looks_like_death_until_the_next_card(game):
    await fell(game, "1")
    assert "feign" not in game.seen_by(game.ann) + (await game.do("/status who: Beast", by=game.ann)).text
    await game.do("/fight next", [])
    assert (await health(game, "Beast"), "Beast's turn" in card(game)) == (1, True)


async def test_a_creature_that_feigns_rises_when_attacked_and_rolls_again_at_0(game):
    await fell(game, "1")
    assert "rises" in await game.do("/attack what: Pistol at Beast no push", d("62222 5"), by=game.ann)
    assert await game.conditions("Beast") == ["dead"]


async def test_a_creature_that_flees_regains_half_its_health_if_it_escapes(game):
    assert "runs away" in await fell(game, "3 3")
    await game.do("/fight remove who: Beast", [])
    assert (await health(game, "Beast"), await game.conditions("Beast")) == (2, [])


@pytest.mark.parametrize(("claw", "left", "conditions"), [("6222", 1, []), ("2222", 0, ["dead"])])
async def test_a_creature_that_rallies_lives_only_if_it_does_damage(game, claw, left, conditions):
    await fell(game, "3 4 1")
    await game.press("No block", d(claw), by=game.ann)
    assert (await health(game, "Beast"), await game.conditions("Beast")) == (left, conditions)


async def test_death_throes_are_one_attack_on_the_next_card(game):
    await fell(game, "4")
    await game.do("/fight next", [1], by=game.ann)
    await game.press("No block", d("6222"), by=game.ann)
    assert (await health(game, "Reyes"), await game.conditions("Beast")) == (2, ["dead"])


async def test_a_wound_ends_the_death_throes(game):
    await fell(game, "4")
    await game.do("/attack what: Pistol at Beast no push", d("62222"), by=game.ann)
    assert (await health(game, "Reyes"), await game.conditions("Beast")) == (3, ["dead"])


async def test_a_foundry_creature_says_how_to_add_its_attacks_and_then_fights(game):
    figures = {"speed": {"value": 2}, "armorrating": {"value": 4}, "armorvfire": {"value": 2}}
    general = {"mobility": {"value": "7"}, "acidSplash": {"value": "-"}}
    system = {"header": {"health": {"value": 6, "max": 6}}, "attributes": figures, "general": general}
    export = json.dumps({"name": "Creeper", "type": "creature", "system": system}).encode()
    await game.open("alien", human("Reyes"))
    assert "/character set" in await game.do("/character import", file=("creeper.json", export))
    assert "has no signature attacks" in await game.refused("/attack what: signature at Reyes who: Creeper")
    await game.do("/character set who: Creeper", what="Attacks: 1-3 Hiss (stress 1), 4-6 Lash (3 dice, Damage 2)")
    await game.do("/attack what: signature at Reyes who: Creeper", d("4 622"))
    assert await state(game) == (1, 1)
