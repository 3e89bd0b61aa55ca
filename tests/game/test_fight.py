from bot.rules.gametime import START
from tests.harness import three_d


async def test_gurps_turns_go_by_speed_in_one_message_and_a_pass_is_a_second(game):
    await game.open("gurps", "Mara: DX 10", "Aldo: DX 14")
    await game.do("/character create stats: Wolf: DX 12 npc: true")
    await game.do("/fight start who: party, wolf")
    posted = len(game.public())
    assert game.public()[-1].splitlines() == ["⚔️ Second 1 · Aldo's turn", "▶ Aldo", "▷ Wolf", "▷ Mara"]

    assert (await game.press("Next: Wolf", by=game.ann)).refused
    await game.press("Next: Wolf", by=game.bob)
    await game.restart(downtime=30 * 86_400)
    await game.press("Next: Mara")
    assert await game.now() == START
    await game.press("Next: Aldo", by=game.ann)
    assert await game.now() == START + 1
    assert len(game.public()) == posted
    assert "Second 2 · Aldo's turn" in game.public()[-1]


async def test_an_unmet_npc_stays_out_and_a_latecomer_joins_in_order(game):
    await game.open("gurps", "Mara: DX 10", "Aldo: DX 14")
    await game.do("/character create stats: Wolf: DX 18 npc: true")
    await game.do("/fight start")
    assert "Wolf" not in game.seen_by(game.ann)
    await game.do("/fight start who: Wolf")
    assert game.public()[-1].splitlines()[1:] == ["▷ Wolf", "▶ Aldo", "▷ Mara"]


async def test_only_the_present_turn_has_a_card(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 10")
    await game.do("/fight start")
    await game.press("Next: Aldo")
    await game.do("/undo")
    assert [text for text in game.public() if text.startswith("⚔️")] == [game.public()[-1]]
    assert "Second 1 · Mara's turn" in game.public()[-1]
    assert "/fight end" in await game.refused("/clock advance by: 1h")


async def test_the_dead_and_the_deleted_lose_their_turns(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 12", "Ines: DX 10")
    await game.do("/fight start")
    await game.do("/condition add name: dead who: Aldo")
    await game.do("/character delete who: Ines")
    assert "Second 2 · Mara's turn" in await game.do("/fight next")


async def test_alien_turns_go_by_card_and_a_pass_is_a_round(game):
    await game.open("alien", "Reyes: Strength 3", "Lund: Strength 3, Fast Reflexes")
    # Card 5; then the ninth of the nine left, 10, and the second of eight, 2.
    reply = await game.do("/fight start", [5, 9, 2])
    assert "Reyes draws card 5" in reply
    assert "Lund draws card 2" in reply
    assert "Round 1 · Lund's turn" in reply
    await game.do("/fight next")
    await game.do("/fight next")
    assert await game.now() == START + 10


async def test_a_crowd_of_like_npcs_shares_a_card(game):
    await game.open("alien", "Reyes: Strength 3")
    await game.do("/character create stats: Marine x11: Strength 3 npc: true")
    reply = await game.do("/fight start who: party, marines", [1, 1])
    assert f"{', '.join(f'Marine {n}' for n in range(1, 11))} and Marine 11 draw card 2" in reply


async def test_what_the_clock_has_due_falls_on_the_fighters_own_turn(game):
    await game.open("gurps", "Mara: DX 14", "Aldo: DX 10")
    await game.do("/fight start")
    await game.do("/hazard suffocation who: Aldo")
    await game.do("/fight next")
    await game.do("/fight next")
    assert (await game.pools("Aldo"))["fp"] == 10
    await game.do("/fight next")
    assert (await game.pools("Aldo"))["fp"] == 9


async def test_a_request_waits_for_each_player_and_hides_its_modifiers(game):
    await game.open("gurps", "Mara: HT 12", "Aldo: HT 10", "Ines: HT 10")
    await game.do("/gm ask what: HT-1 hidden: -3 foul air")
    board = len(game.public()) - 1
    assert game.public()[board].count("still to roll") == 3
    assert (await game.press("Mara", by=game.bob)).refused
    assert (await game.press("roll for the rest", by=game.bob)).refused

    await game.restart(downtime=3 * 86_400)
    await game.press("Mara", three_d(9), by=game.ann)
    assert "Mara ❌ Failure" in game.public()[-1]
    assert "Mara has rolled" in game.public()[board]
    assert "-3 foul air" in game.dms(game.gm)[-1]

    await game.press("roll for the rest", three_d(6, 7))
    assert "still to roll" not in game.public()[board]
    assert not any(secret in game.seen_by(game.ann) for secret in ("foul air", "vs 8", "by 1"))


async def test_a_request_that_nobody_could_roll_is_refused_at_once(game):
    await game.open("gurps", "Mara: HT 12")
    assert "Zymurgy" in await game.refused("/gm ask what: Zymurgy")


async def test_a_blind_request_tells_only_the_gm(game):
    await game.open("gurps", "Mara: HT 12")
    await game.do("/gm ask what: HT blind: true")
    await game.press("Mara", three_d(9), by=game.ann)
    assert "Success" not in game.seen_by(game.ann)
    assert "Success by 3" in game.dms(game.gm)[-1]


async def test_a_grave_roll_in_the_middle_of_a_round_waits_for_its_owner(game):
    await game.open("alien", "Reyes: Strength 3")
    await game.do("/hazard vacuum who: Reyes")
    await game.do("/clock advance by: 5s", dice=[])
    await game.do("/fight start", [1])
    assert "has a roll to make" in await game.do("/fight next", dice=[])
    assert await game.now() == START + 15
