"""Whatever is typed or tapped in a fight, in whatever order, there is always a way on, and time passes."""

import random
from contextlib import suppress

import pytest

from bot.practice import ALIEN_CREATURE
from bot.rules import fight
from bot.rules.alien.combat.conduct import MANOEUVRES
from bot.rules.decisions import decide, take_defaults, waiting
from bot.rules.errors import Refusal
from tests.faults.scenes import SOAK
from tests.harness import controls, playing, use
from tests.rules.alien.combat.arena import BLADE, BURNER, CARBINE, CLUB, PISTOL, human, staged

REYES = (
    f"Health 6, Stress 2, Armour 3, Story Points 2, {CARBINE}, {BLADE}, Grenade (Blast 8, Medium), Rapid Fire, Dodge,"
    " Overkill, Personal Safety, Second Wind, Killer, The Long Haul, Pull Rank, Analysis"
)
LUND = f"Health 6, {BURNER}, Prod (Damage 1, stun, Power 2), Bodyguard, Hard Hitter, Subdue, Quick Draw, Food 30"
BEAST = (
    "Beast: creature, Speed 3, Health 3, Armour 2, Acid 4, sprint, Attacks: 1 Haul (drag, next 6),"
    " 2 Flail (5 dice, Damage 1, extra attack, drop on a hit), 4-5 Clutch (6 dice, Damage 1, grapple on a hit, panic),"
    " 6 Gore (6 dice, Damage 1, unblockable, injury 35 on damage)"
)
GUARD = f"Health 5, {PISTOL}, {CLUB}"
WORDS = (
    *(
        "",
        "",
        "",
        "again",
        "unarmed",
        "Carbine full auto",
        "Grenade",
        "Blade hard",
        "subdue",
        "grapple",
        "Prod",
        "Burner",
    ),
    *(
        "aimed",
        "rapid fire",
        "medium",
        "long dim",
        "engaged unaware",
        "pin",
        "disarm swap",
        "shove",
        "blocked",
        "anyway",
    ),
)
OTHER_LINES = (
    *("/damage what: 2", "/hp change: +3", "/hazard fire intensity: 3", "/stress change: -3", "/panic modifier: 6"),
    *("/condition add name: synthetic", "/condition add name: dead", "/condition remove name: dead"),
    *(
        "/defend what: block",
        "/defend what: none",
        "/defend what: counter",
        "/activity doing: away",
        "/activity doing: rest",
    ),
)


def _line(chance, names):
    target, kind = chance.choice(names), chance.random()
    if kind < 0.45:
        return f"/attack what: {chance.choice(WORDS)} at {target}"
    if kind < 0.85:
        return f"/maneuver what: {chance.choice(list(MANOEUVRES))} {chance.choice(['', target, target, '4', 'medium'])}"
    return chance.choice(OTHER_LINES)


@pytest.mark.parametrize("seed", range(600 if SOAK else 12))
def test_typed_lines_and_taps_leave_a_sound_fight(seed):
    chance = random.Random(seed)
    guards = (human(f"Guard {number}", GUARD) for number in (1, 2))
    options = {"npcs": chance.choice(["auto", "ask"]), "rolls": chance.choice(["bot", "players"])}
    stage = staged(REYES, human("Lund", LUND), BEAST, *guards, fight=False, seed=seed, **options)
    names = [who.name for who in stage.scene.characters.values()]
    for step in range(150):
        roll, under_way, stage.is_gm = chance.random(), stage.scene.world.fight, chance.random() < 0.7
        if under_way is None and (step > 15 or seed % 2):
            stage.start_fight()
        elif roll < 0.5 and (offered := stage._options()):
            place, refusal = chance.randrange(len(offered)), None

            def press(scene, place=place):
                who, decision, option = stage._options()[place]
                decide(scene, who, decision, option.key)

            stage.is_gm = True
            if offered[place][2].key != "more":
                try:
                    stage._step(None, press)
                except Refusal as error:
                    refusal = error
            # The GM's bare targets, and an ambush's, may add up to something illegal. A player's menus never do.
            assert refusal is None or offered[place][0].state.npc or offered[place][1].name == "ambush"
        elif roll < 0.6 and under_way:
            stage.next_turn()
        elif roll < 0.61 and under_way:
            stage._step(None, lambda scene: fight.end(scene, scene.world.fight))
        else:
            current = under_way and stage.scene.characters[under_way.order[under_way.turn]].name
            who = current if current and chance.random() < 0.6 else chance.choice([*names, "Guard 1, Guard 2"])
            if not any(stage[name.strip()].state.dead for name in who.split(",")):
                with suppress(Refusal):
                    stage.do(f"{_line(chance, names)} who: {who}")
        scene = stage.scene
        assert all(decision.options(scene, who) for who, decision in waiting(scene))
        assert all(who.state.pools["health"] >= 0 <= who.state.pools["stress"] for who in scene.characters.values())
        if now := scene.world.fight:
            assert now.order == [number for _, number in now.places()]
    for _ in range(40):
        stage._step(None, take_defaults)
    assert waiting(stage.scene) == []


@pytest.mark.parametrize("seed", range(40 if SOAK else 3))
async def test_a_fight_by_random_taps_with_undo_and_restarts(tmp_path, seed):
    chance = random.Random(seed)
    async with playing(tmp_path / "ordeal.db") as game:
        game.random = chance
        await game.open("alien", human("Reyes", REYES), human("Lund", LUND))
        await game.do("/character create npc: true", stats=human("Guard x2", GUARD))
        await game.do("/character create", stats=ALIEN_CREATURE)
        await game.do("/condition add name: synthetic who: Lund secret: true")
        await game.do(
            f"/table settings rolls: {chance.choice(['bot', 'players'])} npcs: {chance.choice(['auto', 'ask'])}"
        )
        await game.do(chance.choice(["/fight start who: party, npcs", "/fight surprise who: party by: npcs"]))
        depth = 0
        for _ in range(80):
            roll = chance.random()
            if roll < 0.03:
                await game.restart()
            elif roll < 0.09 and depth:
                await game.do("/undo")
                depth = 0
            else:
                live = [
                    (message, each)
                    for message in game.messages(game.gm)
                    for each in controls(message.components)
                    if each.get("value", each["custom_id"]).startswith("d:") or each["label"].startswith("Next")
                ]
                assert live, "nothing can be pressed"
                latest = max(message.id for message, _ in live)
                recent = [pair for pair in live if pair[0].id == latest] if chance.random() < 0.6 else live
                reply = await game._rolling(None, use(game.gm, *chance.choice(recent)))
                depth += not reply.refused
        for _ in range(7):
            await game.do("/fight next")
        assert (await game.table()).world.fight.passes > 0


@pytest.mark.parametrize("seed", range(30 if SOAK else 2))
async def test_nothing_that_a_player_taps_sends_the_gm_a_dm(game, seed):
    chance = game.random = random.Random(seed)
    await game.open("alien", human("Reyes", REYES), human("Lund", LUND))
    await game.do("/character create npc: true", stats=human("Guard x2", GUARD))
    await game.do("/character create", stats=ALIEN_CREATURE)
    await game.do(f"/table settings npcs: {chance.choice(['auto', 'ask'])} rolls: {chance.choice(['bot', 'players'])}")
    await game.do("/fight start who: party, npcs")
    for _ in range(70):
        if (await game.table()).world.fight is None:
            break
        shown = [message for message in game.channel.history(viewer=game.stranger) if message.components][-3:]
        live = [(message, each) for message in shown for each in controls(message.components)]
        attacks = [pair for pair in live if pair[1].get("placeholder", "").endswith(("target", "attacks…"))]
        buttons = [pair for pair in live if "value" not in pair[1]]
        choice = chance.choice(chance.choice([attacks, attacks, buttons, live]) or live)
        for user in (game.ann, game.bob, game.gm):
            if not (await game._rolling(None, use(user, *choice))).refused:
                break
            if choice[1] not in controls(choice[0].components):
                break
    assert game.dms(game.gm) == []
