"""/undo: the last change taken back whole, and those who saw it told."""

from msgspec import structs

from bot.game.action import Action
from bot.game.actions.clock import pause_quietly
from bot.game.actions.fight import show_order
from bot.game.actions.history import TYPED_WIDTH, read_entry
from bot.game.play import Play
from bot.game.records import Entry, decode_step
from bot.rules import timeline
from bot.rules.errors import Refusal
from bot.rules.events import AnyEvent, Audience, Event, Recalled, Roll, Subject, TimePassed

_TITLE = "↩️ The GM undid this:"


class Undo(Action):
    gm_only = private = True
    undoable = False

    async def run(self, play: Play) -> None:
        table, scene = play.table, play.scene
        if not table.undo_steps:
            raise Refusal("There is nothing to undo.")
        play.undid = number = table.undo_steps[-1]
        step = decode_step(await play.store.undo_step(table.id, number))
        row, entry = await read_entry(play, number)
        fight = table.world.fight
        waited = [(who.id, timeline.Resolve.of(condition)) for who, condition in timeline.pending(scene)]
        table.undo(step)
        scene.world, scene.options, scene.characters = table.world, table.world.options, table.characters
        play.changes.mark_undone(number)
        for button in step.buttons:
            play.changes.drop_button(button)
        if step.pressed is not None:
            play.changes.set_button_used(step.pressed, False)
        play.post_in, play.of_a_tick = entry.channel_id, step.tick
        scene.events += _notices(entry, row.user_id, step.tick)
        with scene.secretly():
            scene.note(None, f"Entry {number} is undone: {entry.typed[:TYPED_WIDTH]}")
        if step.tick and table.seat.schedule is not None:
            pause_quietly(play, table.seat.schedule)
        # The messages that held these buttons have moved on, so they are offered again.
        for who, condition in timeline.pending(scene):
            if (who.id, timeline.Resolve.of(condition)) not in waited:
                with scene.as_secret_as(condition):
                    timeline.announce(scene, who, condition)
        if table.world.fight is not None and table.world.fight != fight:
            show_order(play, table.world.fight)


def _notices(entry: Entry, caller: int | None, tick: bool) -> list[Event]:
    """Tell those who saw the change, and nobody else."""
    seen = [event for event in entry.events if not (tick and isinstance(event, TimePassed | Roll))]
    if any(event.audience is Audience.TABLE for event in seen):
        return [Recalled(_TITLE, entry.events, True)]
    events = [_as_owners(event, caller) if event.audience is Audience.CALLER else event for event in entry.events]
    told: dict[Subject | None, list[AnyEvent]] = {}
    for event in events:
        told.setdefault(event.who if event.audience is Audience.OWNER else None, []).append(event)
    return [
        Recalled(_TITLE, own, True, who=who, audience=Audience.OWNER if who else Audience.GM)
        for who, own in told.items()
    ]


def _as_owners(event: AnyEvent, user: int | None) -> AnyEvent:
    """What an earlier caller alone saw, addressed so that it reaches them again."""
    if event.who is None or (event.who.npc and event.who.owner != user):
        return event
    return structs.replace(event, who=structs.replace(event.who, owner=user), audience=Audience.OWNER)
