"""Ordinary parties on ordinary journeys, with the default day. `python -m tests.survey.travel` prints the table."""

import sys
from statistics import mean
from typing import NamedTuple

from bot.rules.events import PoolChanged
from bot.rules.gametime import DAY
from bot.rules.travel import orders
from bot.rules.travel.itinerary import STEPS
from bot.rules.travel.journey import Journey
from bot.rules.travel.surroundings import timer_at
from tests.stage import Stage, pass_time
from tests.survey.trial import AVERAGE, PEOPLE

PARTY = ("Kim", "Lou", "Max", "Noa")
DAYS = 10


class Expedition(Stage):
    """A stage with /weather and /journey, which are not procedures."""

    def weather(self, what, dice=None):
        return self._step(dice, lambda scene: orders.set_weather(scene, "", what))

    def start(self, terrain=None, distance=None, day=None, dice=None):
        return self._step(dice, lambda scene: orders.start_journey(scene, "", terrain, distance, day))

    def show(self):
        return self._step([], lambda scene: orders.show_journey(scene, ""))

    @property
    def journey(self):
        return timer_at(self.scene, Journey, "")

    @property
    def covered(self):
        return self.journey.way.distance(self.scene.now) / STEPS


class Trip(NamedTuple):
    game: str
    weather: str
    terrain: str = "average"
    stats: str = ""


TRIPS = {
    "mild": Trip("gurps", "65 F by day, 45 F at night"),
    "mild, laden": Trip("gurps", "65 F", stats="Encumbrance 2"),
    "mild, overladen": Trip("gurps", "65 F", stats="Encumbrance 4"),
    "wet forest": Trip("gurps", "50 F, rain", "forest"),
    "summer": Trip("gurps", "85 F by day, 65 F at night", "plains"),
    "jungle": Trip("gurps", "95 F by day, 82 F at night, rain", "jungle"),
    "desert": Trip("gurps", "105 F by day, 30 F at night, strong wind", "desert"),
    "desert, laden": Trip("gurps", "105 F by day, 60 F at night", "desert", "Encumbrance 2"),
    "fierce desert": Trip("gurps", "125 F by day, 90 F at night", "desert"),
    "frosty nights": Trip("gurps", "45 F by day, 20 F at night"),
    "winter": Trip("gurps", "-10 C, snow"),
    "sleet": Trip("gurps", "33 F, rain, light wind"),
    "blizzard": Trip("gurps", "-30 F, blizzard", "mountains"),
    "blizzard, equipped": Trip("gurps", "-30 F, blizzard, arctic clothing", "mountains"),
    "winter, no fire": Trip("gurps", "-10 C, snow, no fire"),
    "alien mild": Trip("alien", "15 C"),
    "alien chilly": Trip("alien", "5 C, rain"),
    "alien winter": Trip("alien", "-10 C, snow"),
    "alien space": Trip("alien", "space"),
    "alien winter, no camp": Trip("alien", "-10 C, snow, no shelter, no fire"),
}


class Row(NamedTuple):
    hurt: int
    dead: int
    """Both per cent."""
    daily: float
    """The distance covered each day."""
    stops: float
    """Turning points in one party's journey."""


def _one_party(trip, seed):
    stage = Expedition(trip.game, *(f"{name}: {AVERAGE[trip.game]}, {trip.stats}" for name in PARTY), seed=seed)
    stage.weather(trip.weather)
    stage.start(trip.terrain)
    scene, journey, stops, hurt = stage.scene, stage.journey, 0, set()
    end = scene.now + DAYS * DAY
    while scene.now < end:
        scene.forget_events()
        pass_time(scene, end - scene.now, through=False)
        stops += bool(scene.turning_points)
        losses = (each for each in scene.events if type(each) is PoolChanged and each.change < 0)
        hurt |= {each.who.id for each in losses if each.pool.key in ("hp", "health")}
    dead = sum(who.state.dead for who in scene.characters.values())
    return len(hurt), dead, journey.way.distance(end) / STEPS / DAYS, stops


def survey(trip, people=PEOPLE):
    hurt, dead, daily, stops = zip(*(_one_party(trip, seed) for seed in range(people // len(PARTY))), strict=True)
    return Row(100 * sum(hurt) // people, 100 * sum(dead) // people, mean(daily), mean(stops))


if __name__ == "__main__":
    print(f"{PEOPLE} people in parties of {len(PARTY)}, for {DAYS} days\n")
    print("| | Hurt | Dead | Distance a day | Turning points |\n|---|---|---|---|---|")
    for name, trip in TRIPS.items():
        if not sys.argv[1:] or any(word in name for word in sys.argv[1:]):
            row = survey(trip)
            print(f"| {name} | {row.hurt} | {row.dead} | {row.daily:.1f} | {row.stops:.1f} |", flush=True)
