"""/weather and /journey, for the part of the party that plays where they are typed."""

from bot.game.action import Action
from bot.game.call import Call
from bot.rules.text import fold
from bot.rules.travel import orders
from bot.rules.travel.surroundings import place_of

SHOW = "show"


def place_of_call(call: Call) -> str:
    """Where those whom `party` would mean are playing, if that is one place. Otherwise it is the main party's."""
    party = call.roster.party()
    call.follow(party)
    places = set(map(place_of, party))
    return places.pop() if len(places) == 1 else ""


class SetWeather(Action):
    what: str

    async def run(self, call: Call) -> None:
        scene, place = call.scene, place_of_call(call)
        if fold(self.what) == SHOW:
            call.only_reads = True
            orders.show_weather(scene, place)
            return
        call.require_gm()
        orders.set_weather(scene, place, self.what)
        if orders.lacks_cover(scene, place):
            with scene.secretly():
                scene.note(None, "A journey makes camp by itself. Otherwise the cold reaches the party even at rest")
            call.choice("Give them shelter and a fire", SetWeather("shelter, fire"))


class StartJourney(Action):
    gm_only = True

    terrain: str | None = None
    distance: str | None = None
    day: str | None = None

    async def run(self, call: Call) -> None:
        terms = place_of_call(call), self.terrain, self.distance, self.day
        await call.share.run(lambda: orders.start_journey(call.scene, *terms), heavy=call.table.is_crowded)


class ShowJourney(Action):
    only_reads = True

    async def run(self, call: Call) -> None:
        orders.show_journey(call.scene, place_of_call(call))


class EndJourney(Action):
    gm_only = True

    async def run(self, call: Call) -> None:
        orders.end_journey(call.scene, place_of_call(call))
