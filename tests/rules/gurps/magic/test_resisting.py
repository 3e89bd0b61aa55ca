"""Resisted and Information spells, and what players may learn of them."""

import re

import pytest

from tests.harness import run_fresh, three_d
from tests.rules.gurps.magic.circle import cast, fp, mage, refusal, targets

DAZE = "Daze 15 (cost 3, upkeep 2, lasts 1 min, resisted by Will)"


@pytest.mark.parametrize(("resistance", "held"), [(7, []), (8, ["Sleep"])])
async def test_the_rule_of_16_caps_the_roll_and_a_tie_resists(game, resistance, held):
    await mage(game, "Sleep 20 (cost 4, lasts 1 min, resisted by HT)", friend="HT 12")
    assert targets(await cast(game, "Sleep on Mara", three_d(11, resistance))) == [16, 12]
    assert (await fp(game), await game.conditions("Mara")) == (8, held)
    assert await game.conditions("Oda") == ["Sleep on"][: len(held)]


async def test_a_higher_resistance_raises_the_cap(game):
    await mage(game, "Sleep 20 (cost 4, resisted by ST or Will)", friend="ST 18")
    assert targets(await cast(game, "Sleep on Mara", three_d(11, 11))) == [18, 18]


@pytest.mark.parametrize(("kind", "rolled"), [("Regular", [13, 12]), ("Area", [15, 14])])
async def test_magic_resistance(game, kind, rolled):
    await mage(game, f"Daze 15 ({kind}, cost 1, resisted by Will)", friend="Magic Resistance 2")
    assert targets(await cast(game, "Daze", three_d(10, 10), target="Mara")) == rolled


@pytest.mark.parametrize(("what", "roll"), [("on Mara", 4), ("on Mara, willing", 10), ("on me", 10)])
async def test_no_roll_resists_a_critical_success_or_for_the_willing(game, what, roll):
    await mage(game, DAZE, foe="")
    await cast(game, f"Daze {what}: IQ -2", three_d(roll))
    assert "Daze" in await game.conditions("Oda" if what == "on me" else "Mara")
    assert "Only the GM" in await refusal(game, "Daze on Witch willing")


async def test_each_subject_of_an_area_resists_and_stays_spared_when_it_is_maintained(game):
    await mage(game, "Dread 20 (Area, cost 3, upkeep same, lasts 1 min, resisted by Will-1)", foe="")
    # The margin against each is 16 - 12, so 9 - 5 is enough and 9 - 6 is not.
    await cast(game, "Dread on Mara and Witch: Will -2", three_d(12, 5, 6))
    await game.do("/clock advance by: 1 min")
    await game.press("Maintain Dread", [], by=game.ann)
    assert (await game.conditions("Mara"), await game.conditions("Witch")) == ([], ["Dread"])


async def test_a_player_makes_their_own_resistance_roll_if_the_table_says_so(game):
    await mage(game, DAZE)
    await game.do("/table settings rolls: players")
    await cast(game, "Daze on Mara", three_d(10))
    assert "fails to resist Daze" in await game.press("against a spell", three_d(12), by=game.bob)
    assert (await game.conditions("Oda"), await game.conditions("Mara")) == (["Daze on"], ["Daze"])


def seen_by_players(scene):
    async def played(game):
        await scene(game)
        await game.do("/status who: Witch, Oda, Mara", by=game.ann)
        await game.do("/recap", by=game.ann)
        await game.export("Mara", by=game.bob)
        return re.sub(r"\d{15,}", "", game.seen_by(game.ann) + game.seen_by(game.bob)), game.files["json"]

    return run_fresh(played)


def test_a_spell_on_an_npc_tells_nothing_of_its_numbers():
    def against(foe):
        async def scene(game):
            await mage(game, DAZE.replace("15", "19"), foe=foe)
            assert not (await cast(game, "Daze on Witch", three_d(8, 16))).private
            assert game.dms(game.gm) == []

        return seen_by_players(scene)

    assert against("Will 9") == against("Will 12, Magic Resistance 3")


def test_an_npcs_casting_tells_nothing_of_its_spells_or_energy():
    def by(stats, spell, details):
        async def scene(game):
            await mage(game, DAZE, foe=f"FP 30, {stats}, Spells: {spell} {details}")
            await game.do(f"/cast what: {spell} on Mara energy: 2 effect: DX -1 who: Witch", three_d(8, 16))
            assert "a spell" in await game.conditions("Mara")
            await game.do("/clock advance by: 1 min")
            await game.press(f"Keep up {spell}", [])
            await game.do("/clock advance by: 90s")
            await game.do(f"/cast what: end {spell} who: Witch", [])
            assert await game.conditions("Mara") == []
            assert await game.suggest(game.ann, "cast", "what", "", who="Witch") == []

        return seen_by_players(scene)

    first = by("Magery 1, Energy Reserve 4", "Hex", "12 (cost 1-3, upkeep 1, lasts 1 min, resisted by Will)")
    assert first == by("Magery 3", "Blight", "15 (cost Varies, upkeep 1, time 4 s, lasts 1 min, resisted by Will)")
    assert "casts a spell on Mara" in first[0]


async def test_an_npc_whom_the_players_have_not_met_stays_unknown(game):
    await mage(game, DAZE)
    await game.do(f"/character create stats: Lurker: Magery 1, Spells: {DAZE} npc: true")
    await game.do("/cast what: Daze on Mara // from the reeds who: Lurker", three_d(8, 16))
    await game.do("/clock advance by: 1 min")
    assert "fails to resist a spell" in game.seen_by(game.bob)
    assert not re.search("Lurker|reeds", game.seen_by(game.bob))


def test_an_information_spell_looks_the_same_to_players_however_it_went():
    def rolling(*rolls):
        async def scene(game):
            await mage(game, "Truth 16 (Information, cost 4, upkeep 2, lasts 5 min, resisted by Will)", foe="")
            await cast(game, "Truth on Witch", three_d(*rolls))
            assert (await fp(game), len(game.dms(game.gm))) == (7, 1)

        return seen_by_players(scene)

    assert rolling(4) == rolling(10, 16) == rolling(15, 5) == rolling(17) == rolling(18, 13)


@pytest.mark.parametrize(("distance", "target"), [("200 yd", 14), ("201 yd", 13), ("1 mi", 12), ("1000 miles", 6)])
async def test_information_spells_reach_far(game, distance, target):
    await mage(game, "Seek 14 (Information, cost 2)")
    await cast(game, f"Seek {distance}", three_d(10))
    assert f"vs {target}" in game.dms(game.gm)[-1]
