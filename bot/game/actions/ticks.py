"""What the scheduler does at a table: ticks, reminders, and the defaults of the `wait` setting."""

from typing import TYPE_CHECKING

from bot.game import schedule
from bot.game.action import Action
from bot.game.actions.clock import RunClock, pass_time, pause_at_turning_point, tell_of_pause
from bot.game.actions.fight import TurnOrder
from bot.game.awaiting import take_overdue_defaults, tell_of_deadline, users_for
from bot.game.call import Call
from bot.game.origin import Origin
from bot.game.table import Table
from bot.game.workload import Share
from bot.render import digest
from bot.render.message import calling, encode_message, own_words
from bot.render.viewer import TABLE, holds_secret
from bot.rules import gametime, limits
from bot.rules.common.travellers import is_party
from bot.rules.decisions import remind, waiting
from bot.rules.events import Audience, Event, PoolChanged, Roll
from bot.rules.scene import Scene
from bot.rules.text import listed
from bot.store.changes import Letter

if TYPE_CHECKING:
    from bot.game.engine import Engine

_LISTED = 8
_CHANNEL_LOST = (
    "I can no longer reach this table's channel, so its ticks are paused. The campaign is safe: /table export works"
    " here, and so does /table close, after which /table reopen moves it to any channel."
)


def _has_more_for_the_gm(scene: Scene) -> bool:
    """Whether the GM's account would add to the table's digest: a secret, a button, or the dice behind a change."""
    # A roll is no news in itself: whatever comes of it is another event.
    results = [event for event in scene.events if not isinstance(event, Roll)]
    if any(offer.audience is not Audience.TABLE for offer in scene.offers):
        return True
    if any(holds_secret(event) and not _is_routine_figure(scene, event) for event in results):
        return True
    personal = (event for event in results if event.who and not is_party(event.who))
    return len(results) < len(scene.events) and bool(digest.summaries(personal, TABLE))


def _is_routine_figure(scene: Scene, event: Event) -> bool:
    """The table sees a companion tire and recover, though not by how much."""
    if not isinstance(event, PoolChanged) or event.cause_secret or event.audience is not Audience.TABLE:
        return False
    return event.who is not None and scene.characters[event.who.id].in_party


class Tick(Action):
    private = when_closed = True

    table_id: int

    async def prepare(self, engine: "Engine", origin: Origin, share: Share) -> Table | None:
        if table := await engine.tables.by_id(self.table_id):
            share.user = table.seat.gm_id
        return table

    async def run(self, call: Call) -> None:
        seat, plan = call.table.seat, call.table.seat.schedule
        if seat.next_tick is None:
            return
        call.delivery.channel_id = plan.channel_id if plan else seat.channel_id
        # Any tick that is due as well comes in a call of its own, since a digest is a whole message.
        if take_overdue_defaults(call):
            pause_at_turning_point(call)
            call.delivery.copy_to_gm = any(event.audience is not Audience.TABLE for event in call.scene.events)
            return
        if plan is None or (plan.paused and (plan.reminded or not plan.quietly)):
            return
        if not (ticks := plan.take_due(call.origin.real_time)):
            return
        if plan.paused or call.table.world.fight or waiting(call.scene):
            if not plan.reminded:
                _remind_of_lost_tick(call, plan)
            return
        plan.reminded = False
        await pass_time(call, min(ticks * plan.advance, limits.ADVANCE_YEARS * gametime.YEAR))
        call.delivery.copy_to_gm = _has_more_for_the_gm(call.scene)
        call.delivery.needs_gm = plan.paused


def _remind_of_lost_tick(call: Call, plan: schedule.Schedule) -> None:
    """The table hears only of what it can see is holding the clock."""
    scene, fight = call.scene, call.table.world.fight
    plan.reminded = call.delivery.copy_to_gm = call.delivery.needs_gm = True
    holders = [(who, each) for who, each in waiting(scene) if users_for(call, who, each)]
    if fight or holders:
        cause = "the fight" if fight else listed(dict.fromkeys(who.name for who, _ in holders[:_LISTED]))
        scene.note(
            None, f"⏳ A tick is skipped: the clock is waiting for {cause}", naming=[] if fight else dict(holders)
        )
    for who, decision in waiting(scene):
        remind(scene, who, decision)
    tell_of_deadline(call)
    if fight:
        call.board = TurnOrder()
    with scene.secretly():
        scene.note(
            None,
            "No time passes until that is settled. This is the only reminder."
            if not plan.paused
            else "A tick is skipped.",
        )
    if plan.paused:
        tell_of_pause(call, plan)


class PingGms(Tick):
    """Their DMs are closed. It gives no reason, since that may be a secret."""

    users: tuple[int, ...]

    async def run(self, call: Call) -> None:
        seat = call.table.seat
        if call.table.world.options.pings:
            message = calling(own_words("📭 I could not send the GM a DM. Please look at /clock show."), self.users)
            place = seat.schedule.channel_id if seat.schedule else seat.channel_id
            call.changes.post(
                Letter(call.store.serial(), call.table.id, place, False, True, encode_message(message), self.users)
            )


class LoseChannel(Tick):
    """The channel in which ticks are posted is gone, or the bot has been removed from its server."""

    channel_id: int

    async def run(self, call: Call) -> None:
        plan = call.table.seat.schedule
        if (
            plan is not None
            and not plan.paused
            and call.table.seat.closed_at is None
            and plan.channel_id == self.channel_id
        ):
            plan.pause(quietly=False)
            call.delivery.copy_to_gm = True
            with call.scene.secretly():
                call.scene.note(None, _CHANNEL_LOST)
            call.choice("Resume ticks", RunClock())
