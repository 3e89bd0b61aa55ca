"""Moving the game clock, by hand and on a schedule."""

from collections.abc import Sequence
from itertools import islice

from msgspec import structs

from bot.game import schedule
from bot.game.action import Action
from bot.game.awaiting import tell_of_deadline, users_for
from bot.game.call import Call
from bot.render.digest import show_span
from bot.rules import gametime, limits, timeline
from bot.rules.advance import advance
from bot.rules.character import Activity, Character
from bot.rules.common.travellers import PartyReason
from bot.rules.decisions import remind, waiting
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Heading, Note
from bot.rules.gametime import show_duration, show_time
from bot.rules.text import fold, listed
from bot.rules.travel.arrival import journey_ahead, means_arrival, time_for_journey

_LISTED = 8
_INTERVALS = {"hour": "1h", "hourly": "1h", "day": "1d", "daily": "1d", "week": "1w", "weekly": "1w"}
_LIMIT = f"the limit of {limits.ADVANCE_EVENTS:,} events or {limits.ADVANCE_BYTES // 2**20} MB of log"


async def pass_time(
    call: Call, seconds: int, doing: Activity | None = None, through: bool = False, *, to_arrival: bool = False
) -> None:
    """Advance the clock and, if it stops, tell the GM why. With `to_arrival`, the span ends when the journey does."""
    scene = call.scene
    if scene.world.fight is not None:
        raise Refusal("A fight is under way, and its turns move the clock. End it first with /fight end.")
    end = scene.now + seconds
    breaths = advance(scene, seconds, doing=doing, through=through)
    # One that pauses for breath is a long one.
    if call.table.is_crowded or list(islice(breaths, 1)):
        await call.share.run(lambda: list(breaths))
    if call.origin.user_id is not None:
        scene.world.told = scene.now
    stopped = "" if through else _why_stopped(scene.turning_points)
    if to_arrival and journey_ahead(scene, call.roster.party()) is None:
        end = scene.now
    if scene.now < end or timeline.is_overdue(scene):
        stopped = stopped or f"Stopped for {'pending rolls' if waiting(scene) else _LIMIT}"
        left = f" ({show_span(scene.now, end)})" if scene.now < end and not to_arrival else ""
        call.choice(f"Continue{left}", Continue(end, doing, through, scene.now, to_arrival))
    if stopped:
        with scene.secretly():
            scene.note(None, f"⏸ {stopped}", naming=dict(scene.turning_points))
        pause_at_turning_point(call)


def _why_stopped(turning_points: Sequence[tuple[Character, str]]) -> str:
    shared = [reason for _, reason in turning_points if isinstance(reason, PartyReason)]
    personal = [f"{who.name}: {reason}" for who, reason in turning_points if not isinstance(reason, PartyReason)]
    reasons = "; ".join(list(dict.fromkeys((*shared, *personal)))[:_LISTED])
    return reasons and f"Stopped{':' if shared else ' for'} {reasons}"


class Advance(Action):
    gm_only = private = True

    by: str
    doing: Activity | None = None
    through: bool = False

    async def run(self, call: Call) -> None:
        scene = call.scene
        if not (to_arrival := means_arrival(self.by)):
            seconds = gametime.span(self.by, scene.now, scene.ruleset.time_units)
        elif self.through or self.doing:
            raise Refusal("Until arrival, the party follows its plan and the clock stops there. Leave out the rest.")
        else:
            seconds = time_for_journey(scene, call.roster.party())
        if not self.through and (holding := list(dict(waiting(scene)))[:_LISTED]):
            text = f"⏸ The clock is waiting for a roll by {listed(who.name for who in holding)}."
            with scene.secretly():
                scene.note(None, f"{text} Continue makes it for them.", naming=holding)
            rest = Continue(scene.now + seconds, self.doing, start=scene.now, to_arrival=to_arrival)
            call.choice("Continue" if to_arrival else f"Continue ({show_duration(seconds)})", rest)
        else:
            await pass_time(call, seconds, self.doing, self.through, to_arrival=to_arrival)


class Continue(Action):
    """Make the pending rolls, and run the rest of a span."""

    gm_only = private = True

    end: int
    doing: Activity | None = None
    through: bool = False
    start: int = 0
    to_arrival: bool = False

    async def run(self, call: Call) -> None:
        if call.scene.now < self.start:
            raise Refusal("The clock has been taken back since then. Use /clock advance.")
        left = self.end - call.scene.now
        if left < 0 or (left == 0 and not timeline.is_overdue(call.scene)):
            raise Refusal("The clock has already gone past that point.")
        await pass_time(call, left, self.doing, self.through, to_arrival=self.to_arrival)


def pause_at_turning_point(call: Call) -> None:
    """A turning point pauses the ticks. A pending roll only makes them skip."""
    plan = call.table.seat.schedule
    if plan is not None and not plan.paused and call.scene.turning_points:
        pause_quietly(call, plan)


def pause_quietly(call: Call, plan: schedule.Schedule) -> None:
    plan.pause(quietly=True)
    tell_of_pause(call, plan)


def tell_of_pause(call: Call, plan: schedule.Schedule) -> None:
    call.scene.emit(None, Note("Scheduled ticks are paused.", audience=_informed(plan)))
    if call.roster.is_gm or not call.only_reads:
        call.choice("Resume ticks", RunClock())


def offer_resume(call: Call) -> None:
    """Pause any schedule openly, with a button that resumes it as it was."""
    if (plan := call.table.seat.schedule) is not None:
        plan.pause(quietly=False)
        tell_of_pause(call, plan)


def _informed(plan: schedule.Schedule) -> Audience:
    return Audience.GM if plan.quietly else Audience.TABLE


def _describe(call: Call, plan: schedule.Schedule) -> None:
    pace = f"Every {show_duration(plan.every)} of real time, {show_duration(plan.advance)} will pass"
    if call.table.world.fight or any(users_for(call, *pair) for pair in waiting(call.scene)):
        call.scene.note(
            None, f"{pace}, but not while {'the fight goes on' if call.table.world.fight else 'a roll waits'}."
        )
    else:
        call.scene.emit(None, Note(f"{pace}, unless the GM is needed first. Next tick:", moment=plan.next_at))


class RunClock(Action):
    gm_only = True

    every: str | None = None
    advance: str | None = None
    at: str | None = None

    async def run(self, call: Call) -> None:
        seat, now = call.table.seat, call.origin.real_time
        if not call.origin.can_post:
            raise Refusal("I may not post here, so ticks would go unseen. Allow me View Channel and Send Messages.")
        informed = Audience.TABLE
        if self.every is not None:
            every = gametime.duration(_INTERVALS.get(fold(self.every), self.every), what="real-time interval")
            step = gametime.duration(self.advance, call.table.ruleset.time_units) if self.advance else every
            seat.schedule = schedule.plan(every, step, self.at, call.delivery.channel_id, now)
        elif seat.schedule is None:
            raise Refusal("There is no schedule to resume.")
        else:
            informed = _informed(seat.schedule) if seat.schedule.paused else Audience.GM
            if seat.schedule.paused:
                seat.schedule.take_due(now)
                seat.schedule.paused = seat.schedule.quietly = seat.schedule.reminded = False
        with call.scene.told_to(informed):
            _describe(call, seat.schedule)


class PauseClock(Action):
    gm_only = True

    async def run(self, call: Call) -> None:
        if call.table.seat.schedule is None:
            raise Refusal("No ticks are scheduled. Start them with /clock run.")
        offer_resume(call)


class StopClock(Action):
    gm_only = True

    async def run(self, call: Call) -> None:
        if call.table.seat.schedule is None:
            raise Refusal("No ticks are scheduled, so there is nothing to stop.")
        call.table.seat.schedule = None
        call.scene.note(None, "The schedule is removed. Time moves only when the GM moves it.")


class ShowClock(Action):
    only_reads = True

    async def run(self, call: Call) -> None:
        scene, plan = call.scene, call.table.seat.schedule
        scene.emit(None, Heading(f"🕗 {show_time(scene.now).capitalize()}"))
        if plan is None:
            scene.note(None, "Time moves only when the GM moves it.")
        elif not plan.paused:
            _describe(call, plan)
        else:
            if plan.quietly and not call.roster.is_gm:
                as_if_running = structs.replace(plan)
                as_if_running.take_due(call.origin.real_time)
                _describe(call, as_if_running)
            tell_of_pause(call, plan)
        for who, decision in waiting(scene):
            remind(scene, who, decision)
        tell_of_deadline(call)
