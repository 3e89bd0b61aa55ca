"""/undo and Redo: a change taken back or put back whole, and those who saw it told."""

from msgspec import structs

from bot.game.action import Action, Question
from bot.game.actions.clock import pause_quietly
from bot.game.actions.fight import TurnOrder
from bot.game.actions.history import TYPED_WIDTH, read_entry
from bot.game.call import Call
from bot.game.records import Step
from bot.game.schedule import Schedule
from bot.game.undo_stack import Reversal
from bot.game.workload import CROWD
from bot.render.digest import show_span
from bot.rules.errors import Refusal
from bot.rules.events import AnyEvent, Audience, Event, Note, Recalled, Subject
from bot.rules.gametime import show_duration, show_time
from bot.rules.text import listed

_NAMES_LISTED = 12


class Undo(Action):
    gm_only = private = True

    past: int | None = None
    """Behind a button, a change that cannot be taken back, and that the GM has chosen to leave in place."""

    async def run(self, call: Call) -> None:
        done = call.table.steps.done
        if self.past is not None and self.past not in done:
            raise Refusal("That change is no longer the latest. Use /undo again.")
        for number in reversed(done):
            step = await _read_step(call, number)
            if not step.barrier:
                if self.past is not None and number > self.past:
                    raise Refusal("There has been another change since. Use /undo again.")
                await _reverse(call, Reversal(number, step))
                call.choice("Redo", Redo(number))
                return
            if self.past is None or number < self.past:
                text = f"⚠️ The latest change was {step.barrier}, which cannot be taken back. Nothing was undone."
                raise Question(text, [("Leave it, and undo the change before", Undo(number))])
        raise Refusal("There is nothing to undo.")


class Redo(Action):
    gm_only = private = True

    number: int

    async def run(self, call: Call) -> None:
        undone = call.table.steps.undone
        if self.number not in undone:
            raise Refusal("That can no longer be redone: it has been already, or the table has changed since.")
        if self.number != undone[0]:
            raise Refusal(f"You have undone more since. Redo entry {undone[0]} first, with the latest Redo button.")
        await _reverse(call, Reversal(self.number, await _read_step(call, self.number), redo=True))


async def _read_step(call: Call, number: int) -> Step:
    return await call.table.steps.read(call.store, call.table.id, number)


async def _reverse(call: Call, reversal: Reversal) -> None:
    table, scene, (number, step, redo) = call.table, call.scene, reversal
    row, entry = await read_entry(call, number)
    for later in step.later:
        entry.events += (await read_entry(call, later))[1].events
    before, seated, plan = table.world, dict(table.characters), table.seat.schedule
    await call.share.run(lambda: table.restore(step), heavy=len(step.states) > CROWD)
    scene.world, scene.characters = table.world, table.characters
    call.reversal, call.delivery.channel_id, call.delivery.only_news = reversal, entry.channel_id, step.tick
    quiet = number in table.steps.quiet
    verb = "redid" if redo else "undid"
    notices = [] if quiet else _notices(entry.events, row.user_id, f"{'↪️' if redo else '↩️'} The GM {verb} this:", redo)
    scene.events += notices
    seen = Audience.TABLE if any(notice.audience is Audience.TABLE for notice in notices) else Audience.GM
    if moved := scene.now - before.now:
        span = show_span(*sorted((before.now, scene.now)))
        text = f"The clock goes {'on' if moved > 0 else 'back'} {span}, to {show_time(scene.now)}."
        scene.emit(None, Note(text, audience=seen))
    with scene.secretly():
        what = "ticks in which nothing showed, from here on" if quiet else entry.typed[:TYPED_WIDTH]
        scene.note(None, f"Entry {number} is {'redone' if redo else 'undone'}: {what}")
        for verb, these, those in (("Gone from", seated, table.characters), ("Back at", table.characters, seated)):
            if party := [who for who in these.values() if who.id not in those]:
                more = [f"{len(party) - _NAMES_LISTED} more"] if len(party) > _NAMES_LISTED else []
                names = listed([*(who.name for who in party[:_NAMES_LISTED]), *more])
                scene.note(None, f"{verb} the table: {names}", naming=party[:_NAMES_LISTED])
    _tell_of_schedule(call, plan, pause=step.tick and not redo)
    if table.world.fight is not None and table.world.fight != before.fight:
        call.board = TurnOrder()


def _tell_of_schedule(call: Call, before: Schedule | None, *, pause: bool) -> None:
    plan = call.table.seat.schedule
    if plan is not None and (pause or (plan != before and plan.paused)):
        pause_quietly(call, plan)
    elif plan is not None and plan != before:
        # Ticks that fell meanwhile are skipped, as in a pause.
        plan.take_due(call.origin.real_time)
        text = f"Ticks come every {show_duration(plan.every)} again. The next is at"
        call.scene.emit(None, Note(text, moment=plan.next_at, audience=Audience.GM))
    elif plan != before:
        call.scene.emit(None, Note("No ticks are scheduled now.", audience=Audience.GM))


def _notices(events: list[AnyEvent], caller: int | None, title: str, redo: bool) -> list[Event]:
    """Tell those who saw the change, and nobody else."""
    if any(event.audience is Audience.TABLE for event in events):
        return [Recalled(title, events, not redo, whole=True)]
    told: dict[Subject | None, list[AnyEvent]] = {}
    for event in (_as_owners(each, caller) if each.audience is Audience.CALLER else each for each in events):
        told.setdefault(event.who if event.audience is Audience.OWNER else None, []).append(event)
    return [
        Recalled(title, own, not redo, whole=True, who=who, audience=Audience.OWNER if who else Audience.GM)
        for who, own in told.items()
    ]


def _as_owners(event: AnyEvent, user: int | None) -> AnyEvent:
    """What an earlier caller alone saw, addressed so that it reaches them again."""
    if event.who is None or (event.who.npc and event.who.owner != user):
        return event
    return structs.replace(event, who=structs.replace(event.who, owner=user), audience=Audience.OWNER)
