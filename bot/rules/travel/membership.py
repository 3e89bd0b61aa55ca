"""Who is on a journey, and what each of them is doing."""

from collections.abc import Sequence

from bot.rules.character import Activity, Character
from bot.rules.common.travellers import Carried, Travelling
from bot.rules.scene import Scene
from bot.rules.timeline import by_the_clock
from bot.rules.travel.rules import TravelRules
from bot.rules.travel.surroundings import place_of, timer_at

_FALLING_IN = (Activity.ROUTINE, Activity.HIKE)


def travellers(scene: Scene, journey: TravelRules) -> list[Character]:
    """Those for whom time passes, player characters first."""
    return sorted((who for who in journey.people(scene) if who.is_present), key=lambda who: who.state.npc)


def muster(scene: Scene, journey: TravelRules) -> list[Character]:
    """Take in latecomers and let go of leavers. A journey moves with the last of its people, or ends with them."""
    people = journey.people(scene)
    others = (who for who in scene.characters.values() if who not in people and who.find(Travelling))
    leavers = [who for who in others if not (_can_go(who) and timer_at(scene, TravelRules, place_of(who)))]
    places = {place_of(who) for who in leavers if _can_go(who)}
    if not people and len(places) == 1:
        journey.place = places.pop()
        return muster(scene, journey)
    for who in leavers:
        journey.release(scene, who)
        if not who.state.dead:
            scene.note(who, "leaves the journey")
    if not people:
        journey.remove(scene)
    party = travellers(scene, journey)
    for who in party:
        if not who.find(Travelling):
            with by_the_clock(scene, who):
                scene.attach(who, Travelling(given=who.state.activity))
    return party


def _can_go(who: Character) -> bool:
    return who.in_party and not who.state.dead


def heed_choices(party: Sequence[Character]) -> list[Character]:
    """Take note of any /activity since the last look, and return whom it was for."""
    choosers = []
    for who in party:
        if (traveller := who.find(Travelling)) and (chosen := who.state.activity) is not traveller.given:
            traveller.given, traveller.own = chosen, None if chosen in _FALLING_IN else chosen
            choosers.append(who)
    return choosers


def obstacle(journey: TravelRules, party: Sequence[Character]) -> str:
    """Why the party cannot walk, as a clause, if so."""
    walkers = [who for who in party if not who.find(Carried)]
    for who in walkers:
        if reason := journey.hindrance(who):
            return f"{who.name} {reason}"
        if journey.doing is None and (traveller := who.find(Travelling)) and traveller.own:
            return f"{who.name} has stopped to {traveller.own}"
    return "" if walkers else "everyone is carried"


def direct(
    scene: Scene, journey: TravelRules, party: Sequence[Character], choosers: Sequence[Character], *, is_new: bool
) -> None:
    """Give each traveller their part in what the party is doing."""
    doing = journey.way.doing
    breaks = journey.way.breaks if doing is Activity.HIKE else None
    for who in party:
        traveller = who.find(Travelling) or Travelling()
        rides = doing is Activity.HIKE and who.find(Carried)
        woken = doing is Activity.SLEEP and not is_new and traveller.given is Activity.ROUTINE
        activity = (traveller.own if journey.doing is None else None) or (Activity.ROUTINE if rides or woken else doing)
        if who in choosers and traveller.own in (Activity.REST, Activity.WORK) and not who.find(Carried):
            scene.note(who, "holds up the journey until given /activity doing: routine")
        elif who in choosers and traveller.own and journey.way.current and not who.find(Carried):
            scene.note(who, "holds up the journey until the next day, or /activity doing: routine")
        elif who in choosers and activity is not traveller.given:
            scene.note(who, f"falls in with the journey: {activity}")
        if (activity, breaks) != (who.state.activity, traveller.breaks):
            traveller.given, traveller.breaks = activity, breaks
            scene.set_activity(who, activity)
