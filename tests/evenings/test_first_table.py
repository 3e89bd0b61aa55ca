"""A first scene in each game, with a restart in the middle."""

from bot.rules.gametime import DAY, HOUR, START
from tests.evenings.company import INES, holds, never_seen
from tests.harness import three_d
from tests.rules.alien.crew import d, state


async def test_a_secret_poison_works_on_scheduled_ticks_after_a_restart(game):
    await game.open("gurps")
    await game.do("/character import", by=game.ann, file=("ines.gcs", INES))
    # Climbing 12, less 1 for her pack.
    assert holds(await game.do("/roll what: Climbing", three_d(9), by=game.ann), "Ines", "Success by 2", "vs 11")

    seen = game.seen_by(game.ann)
    await game.do("/gm roll what: Per who: Ines", three_d(13), where="dm")
    assert holds(game.dms(game.gm)[-1], "crossing", "Failure by 2")
    await game.do("/afflict poison name: arsenic who: Ines", [])
    assert game.seen_by(game.ann) == seen

    await game.do("/clock run every: 1h")
    await game.restart()
    # She fails HT-2 after an hour. That first symptom pauses the ticks, so the second hour is not played.
    await game.wait(2 * HOUR, [*three_d(12), 4])
    assert await game.now() == START + HOUR
    assert "Ines -4 HP → 6/10" in game.public()[-1]
    assert holds(game.dms(game.gm)[-2], "paused", "Failure by 4", "HT against arsenic", "4+4+4 = 12 vs 8")

    await game.press("Resume ticks")
    await game.wait(HOUR, [*three_d(10), 2])
    assert (await game.pools("Ines"))["hp"] == 4
    assert "10 vs 8" in game.dms(game.gm)[-1]
    await game.do("/status", by=game.ann)
    await game.do("/recap", by=game.ann)
    never_seen(game, [game.ann, game.stranger], "arsenic", "poison", "toxic", "vs 8")


async def test_a_push_pressed_after_a_restart_keeps_its_sixes_and_may_bring_panic(game):
    await game.open("alien", "Reyes: Strength 4, Stamina 1")
    await game.do("/stress change: +1", by=game.ann)
    await game.do("/roll what: Stamina", d("62345 3"), by=game.ann)
    await game.restart(downtime=DAY)
    # Four Base dice, the old Stress die and a new one. Its 1 forces a Panic Roll: 6 and stress 2.
    reply = await game.press("Push", d("6222 31 6"), by=game.ann)
    assert holds(reply, "2 successes", "+1 Stress → 2", "panics at 8")
    assert await state(game) == (4, 2)
    assert (await game.press_late("Push", [], by=game.ann)).refused
