"""Four crew, one of them a secret android, against a creature of Speed 2."""

import random
import re

import pytest

from tests.evenings.company import holds, inquiries, invite, never_seen
from tests.harness import controls, playing, use
from tests.rules.alien.combat.arena import BLADE, BURNER, CARBINE, CRAWLER, PISTOL, card, draws, health, human
from tests.rules.alien.crew import d, state
from tests.stock import stock

CREW = {
    "ann": human("Reyes", f"Stress 2, {CARBINE}, 2 reloads"),
    "bob": human("Lund", f"Stress 1, {PISTOL}"),
    "cat": human("Okafor", f"Health 5, Armour 3, {BLADE}"),
    "dee": human("Voss", f"Medical Aid 2, {BURNER}"),
}
CRAWLERS_NUMBERS = re.compile(
    r"Speed \d|Acid \d|sixes · Acid|six · Acid|D6: |\(\d+ damage\)\nOkafor|Crawler\W+(?:[+-]\d|\d/5|🎲)|Mobility 4"
)


async def gather(game, *, android=True):
    await game.open("alien")
    await invite(game, "cat", "dee")
    for player, stats in CREW.items():
        await game.do("/character create", by=getattr(game, player), stats=stats)
    await game.do("/character create", stats=CRAWLER)
    if android:
        await game.do("/condition add name: synthetic who: Lund secret: true")


async def test_panic_acid_and_an_empty_magazine(game):
    await gather(game)
    ann, bob, cat, dee = game.ann, game.bob, game.cat, game.dee
    await game.do("/fight start who: party, Crawler", draws(3, 4, 2, 6, 1, 5))

    # The Crawler's first card. Okafor's block fails, and costs one of his two actions.
    await game.pick("Okafor", [3])
    await game.press("Block with Blade", d("622222 2222"), by=cat)
    assert holds(await game.press("Accept", d("222"), by=cat), "Crawler hits Okafor", "-1 Health", "is prone")
    await game.pick("Stand up", [], by=cat)

    # Reyes's burst has two sixes and a bane: a twitch, 3 damage, acid over Okafor and an empty carbine.
    burst = await game.do("/attack what: spray the crawler", d("662222 122 4"), by=ann)
    assert holds(burst, "+1 Stress → 3", "has emptied Carbine", "panics at 7")
    hit = await game.press("Accept: 3 damage", d("222 662222 622"), by=ann)
    assert holds(hit, "Crawler loses Health", "sprays acid over Okafor", "3 → 2", "has an acid burn")
    assert (await health(game, "Crawler"), await state(game, "Okafor")) == (2, (3, 2))
    await game.press("GM: Stress +1: everyone near Reyes", [])
    await game.do("/maneuver what: duck behind the crates", [], by=ann)

    # The android rolls Stress dice, keeps steady and runs dry, as anyone might.
    assert holds(await game.pick("Crawler", d("22222 12 1"), by=bob), "has emptied Pistol", "misses Crawler")
    await game.press("Next", [], by=bob)
    assert game.dms(game.gm) == []

    # The second card Breaks him. Only the GM hears that he is playing along.
    await game.pick("Lund", [5])
    assert holds(await game.press("No block", d("66222 4 1"), by=bob), "is Broken", "shoulder wound (26)")
    assert ["plays along" in text for text in game.dms(game.gm)] == [True]
    await game.do("/maneuver what: first aid Lund", d("66222 2"), by=dee)
    await game.do("/maneuver what: run away", [], by=dee)

    # Round 2 opens with the acid, at half its six dice.
    assert "Round 2" in card(game)
    assert "no damage from the acid" in await game.press("Okafor: acid burn", d("222"), by=cat)
    assert "panics again at 8" in await game.pick("Reyes", d("1 1"))
    await game.do("/attack what: stab the creature", d("6222 222"), by=cat)
    end = await game.press("Accept: 2 damage", d("22222 22222 22222 22222 5"), by=cat)
    assert holds(end, "sprays acid over Okafor, Lund and Reyes", "Crawler collapses", "is dead")
    await game.press("Next", [], by=cat)
    await game.pick("Reload Carbine", [], by=ann)
    await game.do("/fight end", [])

    assert await stock(game, "Reyes") == {"carbine reloads": 1}
    assert [await state(game, name) for name in ("Reyes", "Lund", "Okafor", "Voss")] == [(3, 4), (2, 3), (3, 3), (3, 1)]
    never_seen(game, (ann, cat, dee), "synthetic", "android", "plays along")
    assert [CRAWLERS_NUMBERS.findall(game.seen_by(player)) for player in (ann, bob, cat, dee)] == [[]] * 4


async def play_by_taps(game, seed, *, android):
    """Whoever is waited for taps any of their own controls. Returns all that Ann has been shown or can ask."""
    await gather(game, android=android)
    game.random, chance = random.Random(seed), random.Random(seed)
    await game.do("/fight start who: party, Crawler")
    users = {user.id: user for user in (game.ann, game.bob, game.cat, game.dee)}
    for _ in range(45):
        table = await game.table()
        fight, party = table.world.fight, table.characters
        held = [who for who in party.values() for each in who.conditions if each.chosen and getattr(each, "holds", 0)]
        who = held[0] if held else party[fight.order[fight.turn]]
        user = game.gm if who.state.npc else users[who.state.owner]
        shown = game.channel.history(viewer=game.stranger)
        live = [(message, each) for message in shown for each in controls(message.components)]
        attacks = [pair for pair in live if re.match("Target|GM: Crawler", pair[1].get("placeholder", ""))]
        answers = [pair for pair in live if "value" not in pair[1] and not re.match("Next|GM", pair[1]["label"])]
        if picks := answers if held else attacks:
            await game._rolling(None, use(user, *chance.choice(picks)))
        else:
            await game.do("/fight next")
    return re.sub(r"\d{15,}", "", game.seen_by(game.ann)), await inquiries(game, game.ann), game.dms(game.gm)


@pytest.mark.parametrize("seed", range(3))
async def test_the_android_looks_the_same_to_the_table_and_the_gm_gets_no_other_dm(tmp_path, seed):
    async with playing(tmp_path / "human.db") as game:
        seen, learnt, dms = await play_by_taps(game, seed, android=False)
    async with playing(tmp_path / "android.db") as game:
        assert (await play_by_taps(game, seed, android=True))[:2] == (seen, learnt)
    assert re.search(r"Lund attacks", seen)
    assert (dms, CRAWLERS_NUMBERS.findall(seen)) == ([], [])


async def test_the_odds_of_the_fight_are_the_gms_and_change_nothing(game):
    await gather(game)
    before = await game.rows()
    odds = await game.do("/fight odds")
    wins, loses = (float(re.search(rf"{word} ([\d.]+)%", odds.text)[1]) for word in ("wins", "loses"))
    # Four armed crew should beat Health 5, though not without risk.
    assert (odds.private, wins > 50 > loses, await game.rows()) == (True, True, before)
    assert any(int(chance) > 5 for chance in re.findall(r"(?:Reyes|Lund|Okafor|Voss) down (\d+)", odds.text))
    assert all(name in odds for name in ("Reyes", "Lund", "Okafor", "Voss", "Crawler"))
    await game.refused("/fight odds", by=game.ann)
