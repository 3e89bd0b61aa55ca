"""Weather and journeys in ALIEN: freezing, and Food and Water on the clock (pp. 34, 106-107)."""

from collections.abc import Sequence

from bot.rules.alien.hazards.exhaustion import Exhausted
from bot.rules.alien.hazards.needs import Freezing, cold_interval
from bot.rules.alien.health import health, missing_health
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.stats import SHIFT
from bot.rules.alien.supplies import PAGE, consume_on_the_clock, days_of, is_needed, rating, stop_consuming
from bot.rules.belongings import change_item, item_named
from bot.rules.character import Character
from bot.rules.common.travellers import Travelling
from bot.rules.errors import Refusal
from bot.rules.gametime import MINUTE
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import listed
from bot.rules.timeline import by_the_clock
from bot.rules.travel.journey import Journey
from bot.rules.travel.plan import Plan
from bot.rules.travel.setbacks import Setback
from bot.rules.travel.surroundings import Surroundings, surroundings_of
from bot.rules.travel.weather import celsius

_WARM_DOWN_TO = {"arctic": -30, "heated": -274}
"""In °C. Other clothing is too little."""
_SUPPLIES = {"food": Setback.FOOD, "water": Setback.WATER}
_KM_AN_HOUR = 4
_HOT = 30


class AlienSurroundings(Surroundings):
    scale = "c"
    page = "p. 107"

    def is_overruled(self, who: Character) -> bool:
        return (freezing := who.find(Freezing)) is not None and not freezing.ambient

    def caveat(self) -> str:
        weather = self.weather
        given = {"heat": celsius(weather.day or 0) > _HOT, "wind": weather.wind != "no", "shade": weather.shade}
        idle = listed((name for name, is_given in given.items() if is_given), "or")
        return f"ALIEN has no rule for {idle}" if idle else ""

    def _interval(self, who: Character, fahrenheit: float | None) -> int | None:
        if fahrenheit is None or not (every := cold_interval(celsius(fahrenheit))) or is_synthetic(who):
            return None
        return None if celsius(fahrenheit) >= _WARM_DOWN_TO.get(self.clothing(who), 100) else every

    def bites(self, who: Character) -> bool:
        return any(self._interval(who, degrees) for degrees in (self.weather.day, self.weather.night))

    def expose(self, scene: Scene, who: Character) -> None:
        if self.is_overruled(who):
            return
        freezing, every = who.find(Freezing), self._interval(who, self.temperature)
        if every is None or (cover := self.cover(scene, who)).shelter or cover.fire:
            if freezing:
                scene.end(who, freezing)
        elif freezing is None:
            with by_the_clock(scene, who):
                scene.attach(who, Freezing(every=every, ambient=True))
        elif freezing.every != every:
            freezing.change_interval(scene, every)


class AlienJourney(Journey):
    unit = "km"
    is_exact = False

    def check(self, plan: Plan) -> None:
        halves = {"half rations": plan.half_food, "half water": plan.half_water}
        if named := [*plan.quests, *(name for name, is_kept in halves.items() if is_kept)]:
            raise Refusal(f"ALIEN has no rule for {listed(named, 'or')}. Change a rating with /supply food +1.")

    def speed(self, who: Character) -> float:
        return _KM_AN_HOUR

    def breaks(self, who: Character) -> int:
        return 10 * MINUTE

    def flagging(self, scene: Scene, who: Character) -> Setback | None:
        """Someone whom the cold could Break stops to get warm."""
        around, freezing = surroundings_of(scene, who), who.find(Freezing)
        if around is None or freezing is None or not freezing.ambient or health(who) > 1 or not missing_health(who):
            return None
        camp = around.camp(scene, who)
        blocked = any(each.blocks(who, Ability.HEAL) for each in who.conditions if each is not freezing)
        return Setback.COLD if (camp.shelter or camp.fire) and not blocked else None

    def is_recovering(self, who: Character) -> bool:
        return health(who) > 0 and missing_health(who) > 0 and who.can(Ability.HEAL) and not is_synthetic(who)

    def sleep_needed(self, who: Character) -> int:
        return 0 if is_synthetic(who) else SHIFT

    def lose_sleep(self, scene: Scene, who: Character, slept: int) -> None:
        with by_the_clock(scene, who):
            scene.ensure(who, Exhausted)

    def _mouths(self, party: Sequence[Character], supply: str) -> list[Character]:
        if supply == "water" and self.way.plan.refills:
            return []
        return [who for who in party if is_needed(who, supply) and rating(who, supply) is not None]

    def look_after(self, scene: Scene, party: Sequence[Character]) -> None:
        for supply, setback in _SUPPLIES.items():
            mouths = self._mouths(party, supply)
            for who in party:
                traveller = who.find(Travelling) or Travelling()
                if who not in mouths and supply in traveller.needs:
                    traveller.needs = tuple(each for each in traveller.needs if each != supply)
                    self.end_need(scene, who, supply)
                elif who in mouths and supply not in traveller.needs:
                    with by_the_clock(scene, who):
                        traveller.needs += (supply,) if consume_on_the_clock(scene, who, supply) else ()
            for who in mouths:
                if not rating(who, supply) and not _share(scene, party, who, supply):
                    self.suffer(setback)
        self.watch_supplies(scene, party)

    def end_need(self, scene: Scene, who: Character, supply: str) -> None:
        stop_consuming(scene, who, supply)

    def days_left(self, scene: Scene, party: Sequence[Character]) -> dict[str, float]:
        """Until the first of them runs out, if they share evenly."""
        mouths = {supply: self._mouths(party, supply) for supply in _SUPPLIES}
        totals = {supply: sum(rating(who, supply) or 0 for who in party if not who.state.npc) for supply in _SUPPLIES}
        return {supply: round(days_of(totals[supply] // len(each))) for supply, each in mouths.items() if each}

    def remarks(self, scene: Scene, party: Sequence[Character]) -> list[str]:
        return [
            f"Anyone with no rating is taken to have {supply}; /supply {supply} 5 gives one"
            for supply in _SUPPLIES
            if any(is_needed(who, supply) and rating(who, supply) is None for who in party)
        ]


def _share(scene: Scene, party: Sequence[Character], who: Character, supply: str) -> bool:
    """Pass a point to someone who has none, from whoever can best spare it."""
    spare = {each: (rating(each, supply) or 0) - is_needed(each, supply) for each in party if not each.state.npc}
    giver = max(spare, key=spare.__getitem__)
    given, taken = item_named(giver, supply), item_named(who, supply)
    if spare[giver] <= 0 or given is None or taken is None:
        return False
    change_item(scene, giver, given, -1, "shared", PAGE)
    change_item(scene, who, taken, 1, "shared", PAGE)
    return True
