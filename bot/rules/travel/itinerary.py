"""How far a journey has come, and where it is in the day's plan. It knows nothing of the travellers."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.character import Activity
from bot.rules.gametime import DAWN, DAY, HOUR, START
from bot.rules.travel.plan import BUSY, Leg, Plan

STEPS = 1_000 * HOUR
"""To a mile or kilometre. Speeds are in thousandths an hour, so that every distance is a whole number."""
_MORNING = START - DAWN

_Count = Annotated[int, Meta(ge=0)]


class Itinerary(Struct, omit_defaults=True):
    """Its totals are brought up to date only when the gait changes, so they do not depend on when it is looked at."""

    plan: Plan = Plan()
    goal: _Count = 0
    """With 0, the journey goes on until it is ended."""
    covered: _Count = 0
    since: int = 0
    doing: Activity = Activity.ROUTINE
    speed: _Count = 0
    breaks: _Count = 0
    """Seconds of rest to each hour's walk. They are spread evenly over the march."""
    day_began: int = 0
    leg: _Count = 0
    leg_began: int = 0
    walked_in_leg: int = 0
    walked_today: int = 0
    toil: int = 0
    """Today's seconds of marching and work, breaks included."""

    def _walked_since(self, now: int) -> int:
        return (now - self.since) * HOUR // (HOUR + self.breaks) if self.speed else 0

    def _after_walking(self, seconds: int) -> int:
        return self.since + -(-seconds * (HOUR + self.breaks) // HOUR)

    def distance(self, now: int) -> int:
        covered = self.covered + self._walked_since(now) * self.speed
        return min(covered, self.goal) if self.goal else covered

    def in_a_day(self, speed: int, breaks: int) -> int:
        return speed * self.plan.walking(breaks) if speed > 1 else 0

    def has_arrived(self, now: int) -> bool:
        return 0 < self.goal <= self.distance(now)

    def catch_up(self, now: int) -> None:
        walked = self._walked_since(now)
        self.covered = self.distance(now)
        self.walked_in_leg += walked
        self.walked_today += walked
        self.toil += now - self.since if self.doing in BUSY else 0
        self.since = now

    def set_gait(self, now: int, doing: Activity, speed: int = 0, breaks: int = 0) -> None:
        if (doing, speed, breaks) != (self.doing, self.speed, self.breaks):
            self.catch_up(now)
            self.doing, self.speed, self.breaks = doing, speed, breaks

    def begin_day(self, now: int) -> None:
        self.catch_up(now)
        self.day_began = now - (now - self.plan.start) % DAY
        self.leg, self.leg_began, self.walked_in_leg, self.walked_today, self.toil = 0, now, 0, 0, 0

    def adopt(self, now: int, plan: Plan) -> None:
        """Take up a plan part of the way through a day. What has been walked today counts towards it."""
        self.catch_up(now)
        walked, toil, self.plan = self.walked_today, self.toil, plan
        self.begin_day(now)
        self.walked_in_leg = self.walked_today = walked
        self.toil = toil
        # Whoever names a start means to wait for it, or for the end of a timed rest, unless it has only just gone by.
        if plan.start != START and now - self.day_began >= DAY // 3:
            pauses = (
                place
                for place, (leg, _, ends) in enumerate(plan.spans())
                if leg.until is not None and leg.doing not in BUSY and ends >= now - self.day_began
            )
            self.leg = next(pauses, len(plan.legs))
        while (leg := self.current) and self.walked_in_leg:
            if leg.doing is Activity.HIKE:
                if leg.until is not None or self.walked_in_leg < leg.seconds:
                    break
                self.walked_in_leg -= leg.seconds
            self.leg += 1

    @property
    def current(self) -> Leg | None:
        return self.plan.legs[self.leg] if self.leg < len(self.plan.legs) else None

    def leg_ends(self, leg: Leg) -> int:
        """As things stand."""
        latest = self.day_began + (self.plan.curfew() if leg.doing in BUSY else DAY)
        if leg.until is not None:
            return min(latest, self.day_began + self.plan.deadline(leg))
        if leg.doing is not Activity.HIKE:
            return min(latest, self.leg_began + leg.seconds)
        left = leg.seconds - self.walked_in_leg
        return min(latest, self._after_walking(left)) if self.speed or left <= 0 else latest

    def next_leg(self, now: int) -> bool:
        """Returns whether the last one was a march that fell short."""
        leg = self.plan.legs[self.leg]
        self.catch_up(now)
        fell_short = leg.doing is Activity.HIKE and (leg.until is not None or self.walked_in_leg < leg.seconds)
        self.leg, self.leg_began, self.walked_in_leg = self.leg + 1, now, 0
        return fell_short

    def night(self, sleep: int) -> tuple[int, int]:
        """When the party lies down and gets up, to have so many seconds of sleep."""
        rises = self.day_began + min(DAY, max(DAY - _MORNING, self.plan.curfew() + sleep))
        return rises - sleep, rises

    def free_time(self) -> int:
        """The seconds of today that could go to sleep. A plan that ends in sleep sets the most."""
        *_, (last, begins, ends) = self.plan.spans()
        return min(DAY - self.toil, ends - begins if last.doing is Activity.SLEEP else DAY)

    def next_change(self) -> int:
        moments = [self.leg_ends(leg) if (leg := self.current) else self.day_began + DAY]
        if self.goal and self.speed:
            moments.append(self._after_walking(-(-(self.goal - self.covered) // self.speed)))
        return min(moments)
