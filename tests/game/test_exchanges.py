"""An attack at the table: who is asked what, what they see, and what one undo takes back."""

import re

import pytest

from bot.game.actions.fight import TurnOrder
from tests.harness import control_words, run_fresh, three_d
from tests.rules.gurps.combat.arena import dice

MARA = (
    "Mara: DX 14, HP 19, Broadsword (14): 1d+2 cut, Shield 12, DB 1, Bow (13): 1d imp, Acc 2, Range 150/200, Shots 1(2)"
)
GOBLIN = "ST 11, DX 11, HT 11, HP 12, DR 2, Shortsword 13"


async def skirmish(game, goblins=2, stats=GOBLIN):
    """Mara, Aldo, then the goblins."""
    await game.open("gurps", MARA, "Aldo: DX 13, HP 19, Spear 12")
    await game.do(f"/character create stats: Goblin x{goblins}: {stats} npc: true")
    await game.do("/fight start who: party, goblins")


def card(game):
    (text,) = [text for text in game.public() if text.startswith("⚔️")]
    return text


async def hp(game, name):
    return (await game.pools(name))["hp"]


@pytest.mark.parametrize(
    "line",
    [
        "/attack what: Broadsword at Goblin 2",
        "/attack what: broadsword goblin2",
        "/roll what: Broadsword at Goblin 2",
        "/attack what: sword target: gob 2",
    ],
)
async def test_a_hit_on_an_npc_is_one_command_and_one_public_message(game, line):
    await skirmish(game)
    reply = await game.do(line, dice(10, 12, [3]), by=game.ann)
    assert (reply.private, await hp(game, "Goblin 2"), game.dms(game.gm)) == (False, 8, [])
    assert reply.text.startswith("Mara hits Goblin 2 with Broadsword")
    assert card(game) == game.public()[-1]
    assert "Aldo's turn" in card(game)
    assert "Goblin 2: hurt" in card(game)


async def test_a_turn_by_taps(game):
    await skirmish(game)
    assert (await game.pick("Goblin 1", [], by=game.bob)).refused
    await game.pick("All-out strong", [], by=game.ann)
    await game.pick("Neck", [], by=game.ann)
    await game.restart()
    await game.pick("Goblin 1", dice(9, 12, [1]), by=game.ann)
    assert await hp(game, "Goblin 1") == 6
    assert await game.conditions("Mara") == ["all-out attack"]


async def test_the_gm_runs_a_group_by_one_pick_and_a_player_answers_all_by_one_press(game):
    await skirmish(game, 3)
    await game.do("/maneuver what: all-out defense dodge", by=game.ann)
    await game.do("/fight next", by=game.bob)
    await game.pick("All at Mara", three_d(10, 10, 15))
    assert "Waiting for Mara" in card(game)
    await game.press("Mara: best against 2 attacks", three_d(9, 9), by=game.ann)
    assert "Second 2 · Mara's turn" in card(game)
    assert await hp(game, "Mara") == 19


async def test_a_group_that_is_split_in_the_order_acts_together_and_is_then_passed_over(game):
    await skirmish(game, 2)
    await game.do("/character create stats: Goblin 3: DX 8, Shortsword 13 npc: true")
    await game.do("/character create stats: Ogre: DX 10 npc: true")
    await game.do("/fight start who: Goblin 3, Ogre")
    for _ in range(2):
        await game.do("/fight next")
    await game.do("/attack what: at party who: goblins", three_d(15, 15, 15))
    assert "Ogre's turn" in card(game)
    await game.do("/maneuver what: wait")
    assert "Second 2 · Mara's turn" in card(game)


async def test_a_defence_holds_the_turn_and_is_its_players_or_the_gms(game):
    await skirmish(game, 2)
    await game.do("/fight remove who: Goblin 2")
    for _ in range(2):
        await game.do("/fight next")
    reply = await game.do("/attack what: at Mara", three_d(10))
    assert {"Parry 11", "Block 10", "Dodge 10", "Dodge 13, retreat"} <= set(reply.buttons)
    assert "Goblin 1's turn" in card(game)
    assert (await game.press("Parry 11", [], by=game.bob)).refused
    await game.do("/defend what: dodge", dice(11, [1]))
    assert (await hp(game, "Mara"), "Mara's turn" in card(game)) == (16, True)


async def test_one_undo_takes_back_a_whole_exchange(game):
    await skirmish(game, 2)
    await game.do("/fight remove who: Goblin 2")
    await game.do("/table settings rolls: players npcs: ask")
    before = await game.rows()
    await game.pick("Deceptive", [], by=game.ann)
    await game.pick("Goblin 1", three_d(10), by=game.ann)
    await game.press("GM: no defence", [])
    await game.press("Mara: roll damage", [2], by=game.ann)
    after = await game.rows()
    assert await hp(game, "Goblin 1") == 9
    await game.do("/undo")
    assert (await game.rows(), "Mara's turn" in card(game)) == (before, True)
    await game.press("Redo")
    assert await game.rows() == after


@pytest.mark.parametrize(
    ("press", "faces", "left"), [("GM: disallow", [], 12), ("GM: best defence", dice(12, [3]), 10)]
)
async def test_an_attack_out_of_turn_waits_for_the_gm_in_the_channel(game, press, faces, left):
    await skirmish(game)
    reply = await game.do("/attack what: Spear at Goblin 1 +1 flank -1 mud", three_d(10), by=game.bob)
    assert reply.buttons == ["GM: best defence", "GM: no defence", "GM: disallow", "GM: choose"]
    assert (await game.press(press, [], by=game.bob)).refused
    await game.press(press, faces)
    assert await hp(game, "Goblin 1") == left
    assert ("Mara's turn" in card(game), game.dms(game.gm)) == (True, [])


async def test_the_gm_sees_an_npcs_choices_in_private(game):
    await skirmish(game)
    await game.do("/table settings npcs: ask")
    await game.do("/attack what: at Goblin 1", three_d(10), by=game.ann)
    assert (await game.press("GM: choose", [], by=game.ann)).refused
    reply = await game.press("GM: choose", [])
    assert (reply.private, "Dodge 11, retreat" in reply.buttons) == (True, True)
    await game.press("Dodge 11, retreat", three_d(11))
    await game.do("/fight next")
    assert (await game.press("GM: other actions", [])).private
    await game.pick("Kneel", [])
    assert (await game.conditions("Goblin 1"), await hp(game, "Goblin 1")) == (["kneeling"], 12)


async def test_someone_who_waits_attacks_out_of_turn_with_no_ruling(game):
    await skirmish(game)
    await game.do("/maneuver what: wait until one comes close", by=game.ann)
    await game.do("/attack what: at Goblin 1", dice(10, 12, [2]), by=game.ann)
    assert (await hp(game, "Goblin 1"), await game.conditions("Mara")) == (9, [])


async def test_those_who_can_do_nothing_make_their_rolls_and_are_passed_over(game):
    await skirmish(game)
    await game.do("/condition add name: stunned who: Aldo")
    await game.do("/condition add name: unconscious who: Goblin 1")
    await game.do("/maneuver what: move", three_d(9), by=game.ann)
    assert ("Goblin 2's turn" in card(game), await game.conditions("Aldo")) == (True, [])


async def test_an_npc_told_only_to_attack_first_picks_up_its_weapon(game):
    await skirmish(game)
    await game.do("/damage what: 7 cr nkb nodr who: Goblin 1", three_d(12))
    await game.do("/condition remove name: stunned who: Goblin 1")
    for _ in range(2):
        await game.do("/fight next")
    assert "readies Shortsword" in await game.do("/attack what: at Mara who: goblins", three_d(15))


@pytest.mark.parametrize(("die", "poisoned"), [(3, True), (1, False)])
async def test_an_envenomed_weapon_gives_one_secret_dose_if_it_gets_through(game, die, poisoned):
    await game.open("gurps", "Mara: Dirk (14): 1d imp", "Aldo: HP 19, DR 2")
    await game.do("/maneuver what: envenom dirk with cobra venom", by=game.ann)
    for face in (die, 3):
        await game.do("/attack what: Dirk at Aldo from behind", dice(10, [face]), by=game.ann)
    assert (await game.conditions("Aldo")).count("cobra venom") == poisoned
    assert "cobra" not in await game.do("/status", by=game.bob)


async def test_arrows_come_from_items(game):
    await game.open("gurps", MARA, "Aldo: HP 19")
    await game.do("/item what: Arrows 1", by=game.ann)
    await game.do("/attack what: Bow at Aldo 5 yd", three_d(15), by=game.ann)
    assert (await game.export("Mara"))["items"] == {"Arrows": 0}
    assert "no Arrows left" in await game.refused("/attack what: again", by=game.ann)
    await game.do("/item what: Arrows +3", by=game.ann)
    assert "-2 for 5 yd" in await game.do("/attack what: again", three_d(15), by=game.ann)


async def test_effects_change_attacks_defences_and_armour(game):
    await game.open("gurps", "Mara: Axe (12): 1d cr, Axe/Mace 12", "Aldo: HP 19")
    await game.do("/condition add name: Blessed: +1 to all rolls who: party")
    await game.do("/condition add name: Armor: DR +3 who: Aldo")
    assert "10 vs 13" in await game.do("/attack what: Axe at Aldo", three_d(10), by=game.ann)
    await game.press("Dodge 9", dice(10, [5]), by=game.bob)
    assert await hp(game, "Aldo") == 17


async def test_partial_surprise_gets_easier_to_shake_off(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: IQ 10")
    await game.do("/fight surprise who: Aldo")
    for target in (10, 11, 12):
        assert f"12 vs {target}" in await game.do("/fight next", three_d(12))
    assert await game.conditions("Aldo") == []


async def test_total_surprise_freezes_all_but_those_with_combat_reflexes(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: IQ 10", "Ines: Combat Reflexes")
    await game.do("/fight surprise who: Aldo, Ines kind: total", [3])
    assert (await game.conditions("Aldo"), await game.conditions("Ines")) == (
        ["totally surprised"],
        ["partly surprised"],
    )


async def test_the_side_whose_leader_rolls_lower_is_surprised(game):
    await game.open("gurps", "Mara: DX 14, Tactics 12")
    await game.do("/character create stats: Ogre: IQ 8 npc: true")
    await game.do("/fight surprise who: Mara by: Ogre kind: roll", [4, 3])
    assert (await game.conditions("Mara"), await game.conditions("Ogre")) == ([], ["partly surprised"])


async def test_a_fighter_is_removed_and_the_last_foe_down_offers_the_end(game):
    await skirmish(game)
    await game.do("/fight remove who: Mara, Goblin 1")
    assert card(game).splitlines()[1:3] == ["▶ Aldo", "▷ Goblin 2"]
    await game.do("/condition add name: dead who: Goblin 2")
    await game.press("GM: end the fight")
    assert (await game.table()).world.fight is None


def test_players_see_the_same_fight_whatever_an_npcs_numbers_are():
    def scene(stats):
        async def play(game):
            await skirmish(game, 2, stats)
            await game.do("/attack what: at Goblin 1", dice(10, 16, [4]), by=game.ann)
            await game.do("/attack what: at Goblin 2", dice(10, 7), by=game.bob)
            await game.do("/attack what: at party who: goblins", dice(7, 16))
            await game.do("/defend what: dodge", dice(8), by=game.ann)
            await game.do("/table settings npcs: ask")
            await game.do("/attack what: again", dice(10), by=game.ann)
            for line in (
                "/status who: goblins",
                "/recap",
                "/odds what: Broadsword vs Goblin 1",
                "/fight odds",
                "/clock show",
            ):
                await game.call(game.ann, line)
            offered = [await game.suggest(game.ann, "attack", option) for option in ("what", "target", "who")]
            return re.sub(r"\d{15,}", "", game.seen_by(game.ann)), offered

        return run_fresh(play)

    assert scene(GOBLIN) == scene("ST 14, DX 12, HT 10, HP 19, DR 1, Shortsword 15, Stealth 12, Knife 9")


async def test_a_secret_poison_changes_nothing_on_the_card_or_its_menus(game):
    await skirmish(game)
    before = [(message.content, control_words(message)) for message in game.messages(game.ann)]
    await game.do("/afflict poison name: arsenic who: Mara, Goblin 1")
    assert [(message.content, control_words(message)) for message in game.messages(game.ann)] == before


async def test_fight_odds_are_private_and_change_nothing(game):
    await game.open("gurps", "Mara: ST 14, DR 30, Broadsword 16")
    await game.do("/character create stats: Rat x2: ST 2, DX 8, HT 6 npc: true")
    before = await game.rows()
    reply = await game.do("/fight odds")
    assert (reply.private, await game.rows()) == (True, before)
    assert float(re.search(r"party wins ([\d.]+)%", reply.text)[1]) > 95
    assert "down 100%" in reply
    assert (await game.attachment(reply)).startswith(b"\x89PNG")
    await game.refused("/fight odds", by=game.ann)
    await game.refused("/fight odds who: Mara vs Mara")


@pytest.mark.parametrize(
    "line",
    [
        *(f"/attack what: {what}" for what in ("Mighty Broadsword", "I charge Grukk with my broadsword")),
        *(f"/{command} what: Broadsword grukk -1 mighty wind" for command in ("attack", "roll")),
    ],
)
async def test_part_of_a_name_is_a_target(game, line):
    await game.open("gurps", MARA, "Grukk the Mighty: HT 10")
    await game.do(line, three_d(8), by=game.ann)
    assert any(word.startswith("Dodge") for word in control_words(game.channel.last_message))


@pytest.mark.parametrize("whom", ["at the second guard", "2nd Guard", "gua 2", "-1 smoke gua2"])
@pytest.mark.parametrize(
    ("system", "stats", "guard"),
    [("gurps", "Vik: Pike (14): 1d imp", "HT 10"), ("alien", "Vik: Agility 3, Pike (Bonus 1, Damage 2)", "Wits 3")],
)
async def test_one_of_a_group_goes_by_its_place_or_a_short_name(game, system, stats, guard, whom):
    await game.open(system, stats, f"Guard 1: {guard}", f"Guard 2: {guard}")
    game.fixed_die = 3
    assert "attacks Guard 2 with Pike" in await game.do(f"/attack what: Pike {whom}", by=game.ann)


@pytest.mark.parametrize(
    ("system", "stats", "line"),
    [
        ("gurps", MARA, "/attack what: Broadsword"),
        ("gurps", MARA, "/roll what: Broadsword"),
        ("gurps", MARA, "/maneuver what: feint"),
        ("gurps", "Oda: Magery 1, Spells: Sleep 15 (cost 4)", "/cast what: Sleep"),
        ("alien", "Reyes: Agility 3, Carbine (Bonus 1, Damage 2, Long)", "/attack what: Carbine"),
        ("alien", "Reyes: Agility 3, Carbine (Bonus 1, Damage 2, Long)", "/roll what: Carbine"),
    ],
)
async def test_part_of_a_name_never_becomes_a_modifiers_reason(game, system, stats, line):
    await game.open(system, stats, f"Grukk the Mighty: {'HT 10' if system == 'gurps' else 'Wits 3'}")
    assert "or is it Grukk the Mighty?" in await game.refused(f"{line} -2 smoke grukk", by=game.ann)
    assert "Grukk the Mighty" in await game.do(f"{line} -2 smoke at grukk", by=game.ann)


async def test_a_group_with_no_target_spreads_over_its_foes(game):
    await skirmish(game)
    await game.do("/fight next", by=game.ann)
    await game.do("/fight next", by=game.bob)
    await game.do("/attack what: Shortsword who: goblins", three_d(10, 10))
    assert "Waiting for Mara and Aldo" in card(game)


@pytest.mark.parametrize(
    ("what", "odds"),
    [
        ("Bow 10 yd", "37.5% to succeed · Bow at 9"),
        ("Broadsword at Goblin 2 to neck", "37.5% to succeed · Broadsword at 9"),
        ("Broadsword rapid strike", "25.9% to succeed · Broadsword at 8"),
    ],
)
async def test_the_odds_of_an_attack_read_it_as_the_attack_would(game, what, odds):
    await skirmish(game)
    before = await game.rows()
    assert odds in await game.do(f"/odds what: {what}", [], by=game.ann)
    assert await game.rows() == before


async def test_the_card_says_only_why_a_fighter_is_down_and_names_who_will_act_next(game):
    await skirmish(game)
    await game.do("/character set what: HP 2/19 who: Aldo")
    await game.do("/condition add name: unconscious who: Aldo")
    assert "▷ Aldo: unconscious\n" in card(game)
    assert any(word.startswith("Next: Goblin") for each in game.messages(game.ann) for word in control_words(each))


async def test_an_extra_attack_is_offered_no_second_manoeuvre(game):
    await skirmish(game)
    await game.do("/character set what: Extra Attack who: Mara")
    await game.do("/attack what: Broadsword at Goblin 1", three_d(16), by=game.ann)
    offered = [word for each in game.messages(game.ann) for word in control_words(each)]
    assert "Grapple" in offered
    assert not any(word.startswith(("All-out", "Evaluate", "Move and")) for word in offered)


async def test_an_npc_who_is_held_and_told_only_to_attack_tries_to_break_free(game):
    await skirmish(game, 1)
    await game.do("/attack what: grapple Goblin", three_d(8, 16), by=game.ann)
    await game.do("/fight next", by=game.bob)
    game.fixed_die = 3
    assert not (await game.pick("Aldo")).refused
    assert "break" in game.seen_by(game.ann).lower()


async def test_the_next_card_comes_even_if_the_bot_stops_before_drawing_it(game):
    await skirmish(game)
    await game.bot.courier.stop()
    await game.do("/attack what: Broadsword at Goblin 2", dice(10, 12, [3]), by=game.ann)
    assert "Mara's turn" in card(game)
    await game.restart()
    assert card(game) == game.public()[-1]
    assert "Aldo's turn" in card(game)
    assert game.messages(game.bob)[-1].content.endswith(f"<@{game.bob.id}>")


async def test_a_card_that_cannot_be_drawn_holds_up_no_other_message(game, monkeypatch, caplog):
    await skirmish(game)
    with monkeypatch.context() as broken:
        broken.setattr(TurnOrder, "draw", None)
        await game.do("/hp change: -2 who: Mara")
        await game.do("/hp change: -1 who: Goblin 2")
    assert "Goblin 2 loses HP" in game.public()[-1]
    assert "Could not draw" in caplog.text
    caplog.clear()
    await game.do("/hp change: -1 who: Mara")
    assert "Mara: 16/19 HP" in card(game)


async def test_a_blow_in_the_back_comes_from_behind_and_meets_no_defence(game):
    await skirmish(game)
    reply = await game.do("/attack what: Broadsword goblin 2 in the back", dice(10, [3]), by=game.ann)
    assert ("from behind" in reply, await hp(game, "Goblin 2")) == (True, 8)


async def test_a_miss_by_1_says_why_it_lands(game):
    await skirmish(game)
    reply = await game.do("/attack what: Broadsword goblin 2 to the neck", dice(10, 12, [3]), by=game.ann)
    assert ("just off the neck and so at the torso" in reply, await hp(game, "Goblin 2")) == (True, 8)


@pytest.mark.parametrize(
    ("line", "told"),
    [("/attack what: grab goblin 1 by the arm", "Goblin 1, at the arm"), ("/maneuver what: flee", "Mara moves")],
)
async def test_everyday_words_in_a_fight(game, line, told):
    await skirmish(game)
    assert told in await game.do(line, by=game.ann)


@pytest.mark.parametrize(("what", "told"), [("-3 dark", "vs 11"), ("-1 on ice", "vs 13"), ("based on IQ", "vs 10")])
async def test_a_roll_of_a_weapon_is_not_aimed_by_chance(game, what, told):
    await game.open("gurps", MARA, "Dark Knight: HT 10")
    reply = await game.do(f"/roll what: Broadsword {what}", three_d(9), by=game.ann)
    assert (told in reply, "Knight" in reply) == (True, False)
