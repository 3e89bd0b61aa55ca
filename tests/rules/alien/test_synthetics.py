import pytest

from tests.harness import run_fresh
from tests.rules.alien.crew import crew, d, state, wait

HARMLESS = (
    *(f"/condition add name: {name}" for name in ("starving", "dehydrated", "exhausted", "freezing", "panic")),
    *("/hazard vacuum", "/hazard suffocation", "/hazard drowning", "/afflict disease", "/supply what: air 0"),
    *("/stress change: +1", "/panic"),
)


async def test_a_synthetic_ignores_what_only_flesh_suffers_but_not_a_fall(game):
    await crew(game, "Synthetic")
    before = await game.rows()
    for typed in HARMLESS:
        assert (await game.do(f"{typed} who: Reyes", [])).text
    assert await game.rows() == before
    await game.do("/hazard fall height: 4 who: Reyes", [])
    await wait(game, "2d", doing="rest")
    assert await state(game) == (1, 0)
    assert (await game.do("/roll what: Stamina", d("2222"), by=game.ann)).buttons == []


@pytest.mark.parametrize(("setting", "faces", "health"), [("true", "6", 2), ("false", "", 3)])
async def test_radiation_harms_a_synthetic_unless_the_table_says_not(game, setting, faces, health):
    await crew(game, "Synthetic")
    await game.do(f"/table settings synthetic_radiation: {setting}")
    await game.do("/hazard radiation dose: strong who: Reyes")
    await wait(game, "1 turn", faces)
    assert await state(game) == (health, 0)


async def test_a_repeated_result_moves_up_and_a_synthetic_works_until_shutdown(game):
    await crew(game, "Synthetic")
    await game.do("/damage what: 3 who: Reyes", [4])
    await game.do("/damage what: 1 who: Reyes", [4])
    assert await game.conditions("Reyes") == ["lag (4)", "motor failure (5)"]
    await game.do("/roll what: Comtech", d("222"), by=game.ann)
    await game.do("/damage what: 1 who: Reyes", [4])
    assert "shutdown" in await game.refused("/roll what: Comtech", by=game.ann)


async def test_a_synthetic_is_woken_with_a_trauma_and_can_then_repair_itself(game):
    await crew(game, "Synthetic")
    await game.do("/damage what: 3 who: Reyes", [2])
    await game.do("/damage what: 1 injury: 6 who: Reyes", [])
    assert "/treat repair" in await game.do("/treat first-aid who: Reyes", [], by=game.bob)
    await game.do("/treat repair who: Reyes", d("622 6"), by=game.bob)
    await game.do("/treat repair who: Reyes", d("622"), by=game.ann)
    assert (await state(game), await game.conditions("Reyes")) == ((3, 0), ["trauma: amnesia"])


def test_a_secret_android_looks_like_anyone_even_when_broken():
    def scene(android):
        async def play(game):
            await crew(game, "Air 5, Stress 2", "Air 5")
            if android:
                await game.do("/condition add name: synthetic who: Reyes secret: true")
                await game.press("If Broken, Reyes plays along", [])
            await game.do("/condition add name: dehydrated who: party")
            await game.do("/supply what: air who: party")
            await game.do("/roll what: Stamina", d("2222 22"), by=game.ann)
            await game.press("Push", d("2222 122 6"), by=game.ann)
            await game.do("/clock advance by: 1 shift")
            blast = await game.do("/hazard explosion power: 2 range: short who: party", d("66 31 1 1 62"))
            for typed in ("/status", "/treat first-aid who: Reyes", "/treat repair who: Reyes"):
                await game.do(typed, by=game.bob)
            return game.seen_by(game.bob), blast.private

        return run_fresh(play)

    assert scene(android=True) == scene(android=False)


async def secret_android(game):
    await crew(game, "Stress 1")
    await game.do("/condition add name: synthetic secret: true", by=game.ann)
    assert "synthetic" in await game.do("/status who: Reyes", by=game.ann)
    assert "synthetic" not in game.seen_by(game.bob)


async def test_the_gm_may_choose_beforehand_to_reveal_an_android_rather_than_break_it(game):
    await secret_android(game)
    before = game.public()
    await game.press("If Broken, Reyes is revealed", [])
    assert game.public() == before
    await game.do("/damage what: 3 who: Reyes", [2])
    assert (await state(game), await game.conditions("Reyes")) == ((0, 0), ["synthetic", "leg failure (2)"])
    await game.press("everyone who saw Reyes", [])
    assert await state(game, "Lund") == (3, 1)


async def test_an_android_that_is_revealed_by_vacuum_is_unharmed(game):
    await secret_android(game)
    await game.press("If Broken, Reyes is revealed", [])
    await game.do("/hazard vacuum who: Reyes")
    await wait(game, "1 turn", "2222 2")
    assert (await state(game), await game.conditions("Reyes")) == ((3, 0), ["synthetic"])


async def test_revealing_an_android_that_played_along_undoes_the_act(game):
    await secret_android(game)
    await game.do("/condition add name: dehydrated who: Reyes")
    await wait(game, "1 shift")
    await game.do("/damage what: 2 who: Reyes", d("66"))
    assert "dead" in await game.conditions("Reyes")
    await game.press("Reveal Reyes: synthetic", [])
    assert (await state(game), await game.conditions("Reyes")) == ((1, 0), ["synthetic"])


@pytest.mark.parametrize(
    ("blow", "faces"),
    [
        ("/damage what: 3", ""),
        ("/damage what: 1d", "3"),
        ("/hp change: -3", ""),
        ("/hazard fall height: 6", ""),
        ("/hazard explosion power: 2 range: engaged", "66"),
        ("/hazard fire intensity: 3", "666"),
    ],
)
def test_an_undecided_android_is_broken_at_once_as_a_human_would_be(blow, faces):
    def scene(android):
        async def play(game):
            await crew(game, "Stress 1")
            if android:
                await game.do("/condition add name: synthetic who: Reyes secret: true")
            reply = await game.do(f"{blow} who: Reyes", d(f"{faces} 11 1"))
            assert "Broken" in reply
            return game.seen_by(game.bob), reply.private, await state(game)

        return run_fresh(play)

    assert scene(android=True) == scene(android=False)


@pytest.mark.parametrize("blow", ["/hazard explosion power: 3 range: short", "/hazard fire intensity: 3"])
def test_a_blow_that_might_have_broken_an_android_but_does_not_looks_like_anyones(blow):
    def scene(android):
        async def play(game):
            await crew(game)
            if android:
                await game.do("/condition add name: synthetic who: Reyes secret: true")
            assert not (await game.do(f"{blow} who: Reyes", d("662"))).private
            return game.seen_by(game.bob)

        return run_fresh(play)

    assert scene(android=True) == scene(android=False)


async def test_the_gm_may_reveal_an_android_after_its_player_has_typed_the_breaking_blow(game):
    await secret_android(game)
    reply = await game.do("/hp change: -3", d("11 1"), by=game.ann)
    assert (reply.private, reply.buttons, await state(game)) == (False, [], (0, 2))
    await game.restart()
    await game.press("Reveal Reyes: synthetic", d("2"))
    assert "leg failure (2)" in await game.conditions("Reyes")


async def test_the_choice_to_reveal_an_android_lasts_through_lesser_blows(game):
    await secret_android(game)
    await game.do("/damage what: 1 who: Reyes", [])
    await game.press("If Broken, Reyes is revealed", [])
    await game.do("/damage what: 1 who: Reyes", [])
    await game.do("/damage what: 1 who: Reyes", d("2"))
    assert await game.conditions("Reyes") == ["synthetic", "leg failure (2)"]


def test_the_clock_offers_the_choice_as_it_stops_and_the_table_sees_what_it_would_of_a_human():
    def scene(android):
        async def play(game):
            await crew(game)
            if android:
                await game.do("/condition add name: synthetic who: Reyes secret: true")
            await game.do("/hazard vacuum who: Reyes")
            reply = await game.do("/clock advance by: 1 round", [])
            assert ("If Broken, Reyes is revealed" in reply.buttons) == android
            await game.press("Continue", d("2222"))
            return game.seen_by(game.bob)

        return run_fresh(play)

    assert scene(android=True) == scene(android=False)
