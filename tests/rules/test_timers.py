"""A timer belongs to the table: it falls due in order with conditions, and reaches whoever is present."""

from bot.rules.alien.hazards.needs import Freezing
from bot.rules.alien.recovery import Nightfall
from bot.rules.gametime import DAY, HOUR
from bot.rules.world import Timer
from tests.rules.alien.crew import line
from tests.stage import Stage, new_scene, pass_time


class Blizzard(Timer):
    def reach(self, scene, who):
        if not who.find(Freezing):
            scene.attach(who, Freezing())


def test_a_timer_reaches_a_latecomer_and_ends_when_it_falls_due():
    scene = new_scene("alien", [line("Reyes"), line("Lund")])
    reyes, lund = scene.characters.values()
    lund.state.away_since = scene.now
    scene.world.timers.append(Blizzard(due=scene.now + 10))
    scene.stir_everyone()
    pass_time(scene, 1)
    assert (bool(reyes.find(Freezing)), bool(lund.find(Freezing))) == (True, False)
    lund.state.away_since = None
    scene.stir(lund)
    pass_time(scene, 9)
    assert lund.find(Freezing)
    assert not scene.world.timers


def test_one_stored_timer_puts_a_whole_crew_to_bed_and_goes_when_nobody_needs_it():
    stage = Stage("alien", line("Reyes"), line("Lund"))
    stage.do("/stress change: +2 who: Reyes, Lund")
    assert [type(timer) for timer in stage.scene.world.timers] == [Nightfall]
    stage.wait(13 * HOUR)
    assert stage["Lund"].state.pools["stress"] == 2
    stage.wait(2 * DAY)
    assert [stage[name].state.pools["stress"] for name in ("Reyes", "Lund")] == [0, 0]
    assert not stage.scene.world.timers
