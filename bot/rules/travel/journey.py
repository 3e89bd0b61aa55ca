"""A journey: the timer that takes a party through its day's plan."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.rules.character import Activity, Character
from bot.rules.common.travellers import Carried, PartyReason, Travelling
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, MINUTE, until
from bot.rules.scene import Scene
from bot.rules.travel import account
from bot.rules.travel.membership import direct, heed_choices, muster, obstacle, travellers
from bot.rules.travel.plan import DUSK
from bot.rules.travel.rules import MEAL, TravelRules
from bot.rules.travel.setbacks import Setback
from bot.rules.travel.surroundings import (
    end_ambient,
    place_of,
    surroundings_at,
    surroundings_of,
    timer_at,
    weather_at,
)
from bot.rules.travel.terrain import going

_SHORTEST_HALT = 30 * MINUTE


class Journey(TravelRules, kw_only=True):
    """Whenever one of the party changes, it looks again at what they should all be doing."""

    next_meal: int = 0
    next_dusk: int = 0
    has_set_out: bool = False
    halt: Setback | None = None
    """Why the party is not walking just now, though the plan says to."""
    halted_at: int = 0
    delays: dict[Setback, int] = {}
    """The seconds of today's earlier halts."""
    stalled: bool = False
    """The GM has been told of a day on which nobody could walk."""
    arrived: int | None = None

    @property
    def goes_last(self) -> bool:
        """A meal comes before the hunger that it staves off, and an hour's toll before the halt that ends the hour."""
        return self.due != self.next_meal

    def reach(self, scene: Scene, who: Character) -> None:
        if who.in_party or who.find(Travelling):
            self.due = scene.now

    def fall_due(self, scene: Scene) -> None:
        now, party = scene.now, muster(scene, self)
        if not party:
            self.way.set_gait(now, Activity.ROUTINE)
        elif now == self.next_meal:
            self.due, self.next_meal = now, now + MEAL
            self.eat(scene, party)
        elif self.way.has_arrived(now):
            self._arrive(scene, party)
        else:
            self._keep_the_hours(scene, party)
            self._steer(scene, party)
            self.look_after(scene, party)

    @contextmanager
    def during(self, scene: Scene, seconds: int, doing: Activity | None) -> Iterator[None]:
        if doing is Activity.HIKE and seconds >= DAY:
            raise Refusal("On a journey, doing: hike is a march with no night's rest. For whole days, leave it out.")
        self.doing, self.due = doing, scene.now
        before = account.mark(scene, self)
        yield
        # One last look, so that an advance leaves things the same however it is divided.
        self.due = scene.now
        for who in travellers(scene, self) if self.arrived is not None and doing else ():
            scene.set_activity(who, Activity.ROUTINE)
        account.sum_up(scene, self, before)

    def finish(self, scene: Scene) -> None:
        self.way.set_gait(scene.now, Activity.ROUTINE)
        for who in self.people(scene):
            self.release(scene, who)
        self.remove(scene)
        if surroundings := surroundings_at(scene, self.place):
            surroundings.camped = True

    def _arrive(self, scene: Scene, party: Sequence[Character]) -> None:
        self.arrived = scene.now
        scene.turning_point(party[0], PartyReason("the party has arrived"))
        self.after_walking(party)
        self.finish(scene)
        # The order was for the whole advance.
        for who in party if self.doing else ():
            scene.set_activity(who, self.doing or Activity.ROUTINE)

    def _keep_the_hours(self, scene: Scene, party: Sequence[Character]) -> None:
        now, way = scene.now, self.way
        if way.speed and way.since < now:
            self.after_walking(party)
            self.stalled = False
        # While everyone was out of time, no meals fell due.
        self.next_meal = self.next_meal if self.next_meal > now else now + MEAL
        if now >= self.next_dusk:
            if now == self.next_dusk:
                self.at_dusk(scene, party)
            self.next_dusk = now + until(now, DUSK)
        self._pass_legs(scene, party)
        if now >= way.day_began + DAY:
            self._get_up(scene, party)
            self._pass_legs(scene, party)

    def _pass_legs(self, scene: Scene, party: Sequence[Character]) -> None:
        way = self.way
        while (leg := way.current) and way.leg_ends(leg) <= scene.now:
            if way.next_leg(scene.now) and (self.halt or self.delays):
                delays = Counter(self.delays) + Counter({self.halt: scene.now - self.halted_at} if self.halt else {})
                self.suffer(max(delays, key=delays.__getitem__, default=self.halt or Setback.FATIGUE))
                if not (way.walked_today or self.stalled):
                    self.stalled = True
                    reason = f"a day with no progress, {account.state(scene, self, party)}"
                    scene.turning_point(party[0], PartyReason(reason))

    def _get_up(self, scene: Scene, party: Sequence[Character]) -> None:
        way = self.way
        way.catch_up(scene.now)
        slept = way.free_time()
        if way.plan.watches and len(sentries := self.sentries(party)) > 1:
            slept -= slept // len(sentries)
        way.begin_day(scene.now)
        self.has_set_out, self.delays, self.today, self.halt = False, {}, [], None
        for who in party:
            if slept < self.sleep_needed(who):
                self.suffer(Setback.SLEEP)
                self.lose_sleep(scene, who, slept)
            if (traveller := who.find(Travelling)) and traveller.own is Activity.SLEEP:
                traveller.own = None

    def night(self, party: Sequence[Character]) -> tuple[int, int]:
        return self.way.night(min(DAY // 2, max(map(self.sleep_needed, party))))

    def _planned(self, now: int, party: Sequence[Character]) -> tuple[Activity, int]:
        """What the party should be doing, and the latest time at which to look again."""
        way, later = self.way, now + DAY
        if self.doing not in (None, Activity.ROUTINE, Activity.REST):
            return self.doing or Activity.ROUTINE, later
        if way.current and self.doing is None:
            return way.current.doing, later
        bedtime, rises = self.night(party)
        if bedtime <= now < rises:
            return Activity.SLEEP, rises
        # A day with no march is a day of rest.
        idle = self.doing or (Activity.ROUTINE if way.walked_today or way.toil else Activity.REST)
        return idle, bedtime if now < bedtime else later

    def _steer(self, scene: Scene, party: Sequence[Character]) -> None:
        now, way = scene.now, self.way
        doing, again = self._planned(now, party)
        if scene.world.fight is not None:
            way.set_gait(now, way.doing, 0, way.breaks)
        else:
            choosers = heed_choices(party)
            self._set_halt(now, self._reason_to_halt(scene, party) if doing is Activity.HIKE else None)
            was = way.doing
            if doing is Activity.HIKE and not self.halt:
                self._set_out(scene, party)
                way.set_gait(now, doing, *self.gait(scene, party))
            else:
                way.set_gait(now, Activity.REST if self.halt else doing)
            direct(scene, self, party, choosers, is_new=way.doing is not was)
        moments = (again, way.next_change(), self.next_meal, self.next_dusk, self._halt_ends())
        self.due = min(moment for moment in moments if moment > now)

    def _halt_ends(self) -> int:
        """The earliest time. It keeps a party from starting and stopping at every step."""
        return self.halted_at + _SHORTEST_HALT if self.halt not in (None, Setback.WAITING) else 0

    def _set_halt(self, now: int, halt: Setback | None) -> None:
        if halt is not self.halt:
            if self.halt and now > self.halted_at:
                self.delays[self.halt] = self.delays.get(self.halt, 0) + now - self.halted_at
            self.halt, self.halted_at = halt, now

    def _reason_to_halt(self, scene: Scene, party: Sequence[Character]) -> Setback | None:
        if (ends := self._halt_ends()) and (scene.now < ends or any(map(self.is_recovering, party))):
            return self.halt
        if obstacle(self, party):
            return Setback.WAITING
        return next(filter(None, (self.flagging(scene, who) for who in party)), None)

    def _set_out(self, scene: Scene, party: Sequence[Character]) -> None:
        if not self.has_set_out:
            self.has_set_out = True
            self.break_camp(scene, party)

    def gait(self, scene: Scene, party: Sequence[Character]) -> tuple[int, int]:
        """The speed of the slowest walker, and the breaks of whoever needs the longest."""
        walkers = [who for who in party if not who.find(Carried)]
        factor = going(self.terrain, weather_at(scene, self.place).footing)
        speed = min((self.speed(who) for who in walkers), default=0) * factor
        return max(1, round(1000 * speed)), max(map(self.breaks, walkers), default=0)


def journey_of(scene: Scene, who: Character) -> Journey | None:
    return timer_at(scene, Journey, place_of(who)) if who.in_party else None


def drop_strays(scene: Scene) -> None:
    """End what a character has brought from weather or a journey that is not here, as an imported one may."""
    is_anyone_travelling = any(isinstance(timer, Journey) for timer in scene.world.timers)
    for who in scene.characters.values():
        if not surroundings_of(scene, who):
            end_ambient(scene, who)
        if not is_anyone_travelling and (traveller := who.find(Travelling)):
            scene.end(who, traveller)
