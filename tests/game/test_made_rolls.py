"""No order of presses, commands, undo and restarts erases or repeats a roll that has been made.

Reyes fails a roll against vacuum and has yet to push or accept it. Whatever follows, at every step the roll is either
still held with the same dice, or was settled exactly once by one of its own options or by the GM moving play on.
"""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.alien.hazards.vacuum import Vacuum
from bot.rules.alien.trial import FailedRoll
from tests.harness import playing, run_fresh
from tests.rules.alien.crew import crew

FAILED = [2, 3, 4, 5]
SETTLING = ["Push", "Accept", "/clock advance by: 1s through: true"]
OTHERS = [
    *("Suit up", "Reyes: vacuum", "/undo", "Redo", "restart", "/clock show", "/clock advance by: 1s", "/fight start"),
    *("/condition remove name: vacuum who: Reyes", "/hazard vacuum who: Reyes", "/roll what: Reyes: Mobility"),
    *("/treat first-aid who: Reyes by: Lund", "/hp change: +1 who: Reyes", "/condition add name: synthetic who: Reyes"),
    *("/supply what: air 5 who: Reyes", "/table settings rolls: bot", "/stress change: +1 who: Reyes"),
]


async def _take(game, step):
    """A button is pressed even if it has been taken off since. Returns whether the step was accepted."""
    if step == "restart":
        await game.restart()
        return True
    if step.startswith("/"):
        return not (await game.call(game.gm, step)).refused
    for press in (game.press, game.press_late):
        try:
            return not (await press(step)).refused
        except AssertionError as error:
            if "sees no button" not in str(error):
                raise
    return False


async def _held(game):
    reyes = await game.character("Reyes")
    vacuum = reyes.find(Vacuum)
    return vacuum.held.base if vacuum and vacuum.held and reyes.find(FailedRoll) else None


@settings(max_examples=40)
@given(steps=st.lists(st.sampled_from(OTHERS + SETTLING), min_size=3, max_size=9))
def test_a_made_roll_is_settled_once_and_only_by_its_own_options(steps):
    async def scene(game):
        await crew(game)
        await game.do("/table settings rolls: players")
        await game.do("/hazard vacuum who: Reyes")
        await game.do("/clock advance by: 1 round", [])
        await game.press("Reyes: vacuum", FAILED, by=game.ann)
        game.fixed_die = 6
        # Whether the roll is held after each call that undo can go back through, and how many have been undone.
        history, undone = [True], []
        for step in steps:
            if step == "/undo" and len(history) == 1:
                continue
            before, rolls = await game.rows(), game.seen_by(game.bob).count("Stamina against vacuum")
            accepted = await _take(game, step)
            held = await _held(game)
            assert held in (None, FAILED), step
            repeated = game.seen_by(game.bob).count("Stamina against vacuum") - rolls
            # Push may belong to some later roll.
            settled = step in SETTLING and (step != "Push" or repeated)
            if accepted and step == "/undo":
                undone.append(history.pop())
            elif accepted and step == "Redo":
                history.append(undone.pop())
            elif await game.rows() != before or (accepted and step.startswith("/roll")):
                undone.clear()
                history.append(history[-1] and not settled)
            assert bool(held) == history[-1], step
            assert repeated <= (step == "Push" and accepted), step

    run_fresh(scene)


async def test_undoing_a_roll_of_the_clock_and_making_it_again_gives_the_same_dice(tmp_path):
    async with playing(tmp_path / "ordeal.db", scripted=False) as game:
        await crew(game, "Strength 5, Stamina 5")
        await game.do("/table settings rolls: players")
        await game.do("/hazard vacuum who: Reyes")
        await game.do("/clock advance by: 1 round")
        first = await game.press("Reyes: vacuum", by=game.ann)
        await game.do("/undo")
        await game.restart()
        assert (await game.press("Reyes: vacuum", by=game.ann)).text == first.text
