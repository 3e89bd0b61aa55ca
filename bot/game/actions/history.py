"""The log: reading it, and revealing a hidden roll from it."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from bot.game.action import Action, Aimed
from bot.game.call import Call
from bot.game.records import Entry, decode_entry
from bot.rules import events as ev
from bot.rules.character import Character
from bot.rules.decisions import live_decisions, remind
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Event, Recalled, Roll, count_events
from bot.rules.gametime import show_minute, show_time
from bot.store.packing import is_packed
from bot.store.store import LogRow

_PAGE = 5
_REVEALED_SINGLY = 8
_EVENTS_A_PAGE = 5_000
_RECAP_SEARCH = 200
_RECAP_LENGTH = 8
TYPED_WIDTH = 100
_Found = list[tuple[int, str, list[ev.AnyEvent]]]


def _hidden_rolls(events: Sequence[Event]) -> list[Roll]:
    return [event for event in events if event.audience is Audience.BLIND and isinstance(event, Roll)]


def offer_reveal(call: Call) -> None:
    """Give the GM buttons to reveal this call's hidden rolls and, if they are blind, tell the table of them."""
    rolls = [] if call.only_reads else _hidden_rolls(call.scene.events)
    if not rolls:
        return
    call.choice("Reveal outcome", Reveal(call.number))
    call.choice("Reveal everything", Reveal(call.number, everything=True))
    rollers = dict.fromkeys(roll.who for roll in rolls if roll.who)
    for who in list(rollers)[:_REVEALED_SINGLY] if len(rollers) > 1 else ():
        call.choice(f"Reveal {who.name}'s outcome", Reveal(call.number, ids=(who.id,)))
    for roller in call.scene.blind_rollers:
        if roller is None:
            call.scene.note(None, "A roll is made, and the GM has the result")
        elif character := call.table.characters.get(roller.id):
            call.scene.note(character, "rolls, and the GM has the result")


async def read_entry(call: Call, number: int) -> tuple[LogRow, Entry]:
    rows = await call.store.log(call.table.id, number, 1)
    if not rows or rows[0].number != number:
        raise Refusal(f"The log has no entry {number}; its last is {call.table.last_entry}.")
    return rows[0], await _decoded(call, rows[0])


async def _decoded(call: Call, row: LogRow) -> Entry:
    call.quotes_log = True
    return await call.share.run(lambda: decode_entry(row.entry), heavy=is_packed(row.entry))


class Reveal(Aimed):
    """With `ids`, only that character's part."""

    gm_only = private = True

    number: int
    everything: bool = False

    async def run(self, call: Call) -> None:
        row, entry = await read_entry(call, self.number)
        if row.undone:
            raise Refusal("That roll has been undone.")
        call.delivery.channel_id = entry.channel_id
        call.scene.emit(None, ev.Heading("The GM reveals a hidden roll"))
        hidden = [event for event in entry.events if event.audience is Audience.BLIND]
        if self.ids:
            hidden = [event for event in hidden if event.who and event.who.id in self.ids]
        verdicts = [structs.replace(each, detail="") for each in hidden if isinstance(each, ev.Note) and each.verdict]
        outcomes = verdicts or [ev.outcome_of(roll) for roll in _hidden_rolls(hidden)]
        shown = [structs.replace(event, audience=Audience.TABLE) for event in (hidden if self.everything else outcomes)]
        call.scene.events += shown
        # Whoever is named is now known to the players.
        for who in filter(None, map(call.table.characters.get, ev.named_ids(shown))):
            who.state.unrevealed = False


def _title(row: LogRow, entry: Entry) -> str:
    typed = entry.typed if len(entry.typed) <= TYPED_WIDTH else entry.typed[:TYPED_WIDTH] + "…"
    marks = (" · undone" if row.undone else "") + (" · set by hand" if entry.by_hand else "")
    return f"Entry {row.number} · {show_time(entry.game_time)} · {typed}{marks}"


class ShowLog(Action):
    gm_only = private = only_reads = True

    before: int | None = None
    entry: int | None = None

    async def run(self, call: Call) -> None:
        if self.entry is not None:
            row, entry = await read_entry(call, self.entry)
            call.scene.events += entry.events
            call.scene.emit(None, ev.Note(_title(row, entry) + (" · by" if row.user_id else ""), user=row.user_id))
            self._offer_reveal(call, row, entry)
            return
        rows = await call.store.log(call.table.id, (self.before or call.number) - 1, _PAGE)
        if not rows:
            raise Refusal("The log has nothing earlier.")
        page: list[tuple[LogRow, Entry]] = []
        for row in rows:
            page.insert(0, (row, await _decoded(call, row)))
            if sum(count_events(entry.events) for _, entry in page) >= _EVENTS_A_PAGE:
                break
        for row, entry in page:
            call.scene.events.append(Recalled(_title(row, entry), entry.events, row.undone))
            self._offer_reveal(call, row, entry)
        if (first := page[0][0].number) > 1:
            call.choice("Earlier", ShowLog(before=first), main=True)

    def _offer_reveal(self, call: Call, row: LogRow, entry: Entry) -> None:
        if not row.undone and _hidden_rolls(entry.events):
            call.choice(f"Reveal outcome of {row.number}", Reveal(row.number))
            call.choice(f"Reveal all of {row.number}", Reveal(row.number, everything=True))


class Recap(Aimed):
    """What lately happened to one character, as far as the caller may know it."""

    private = only_reads = True

    before: int | None = None

    async def run(self, call: Call) -> None:
        who, call.quotes_log = call.target(self), True
        found = await self._search(call, who)
        if not self.before:
            _tell_what_waits(call, who)
        lately, shown = "Earlier" if self.before else "Lately", found[:_RECAP_LENGTH]
        call.scene.emit(None, ev.Heading(f"{lately}, for {who.name}" if found else f"Nothing lately for {who.name}"))
        told_at = ""
        for _, time, events in reversed(shown):
            # A digest gives its own time.
            titled = time != told_at and not isinstance(events[0], ev.TimePassed)
            call.scene.events.append(Recalled(time.capitalize() if titled else "", events))
            told_at = time
        if len(found) > _RECAP_LENGTH or _is_long(found):
            call.choice("Earlier", Recap(ids=(who.id,), before=shown[-1][0]), Audience.CALLER)

    async def _search(self, call: Call, who: Character) -> _Found:
        """Entries about the character, newest first: the number, the time and the events of each."""
        widest = Audience.OWNER if call.roster.knows_secrets_of(who) else Audience.TABLE
        widest = Audience.GM if call.roster.is_gm else widest
        found: _Found = []

        def sift(row: LogRow) -> bool:
            """Keep what is about the character, and return whether the caller may see anything of anyone."""
            entry = decode_entry(row.entry)
            seen = [event for event in entry.events if event.audience <= widest]
            own = [event for event in seen if event.who and event.who.id == who.id]
            passed = [event for event in seen[:1] if isinstance(event, ev.TimePassed)]
            if own and not row.undone and not (passed and all(isinstance(event, Roll) for event in own)):
                found.append((row.number, show_minute(entry.game_time), [*passed, *own]))
            return any(event.who for event in seen)

        # Entries that the caller can't see must not use up the search, or their number would show.
        visible = 0
        async for rows in call.store.log_pages(call.table.id, (self.before or call.number) - 1, 50):
            for row in rows:
                visible += await call.share.run(partial(sift, row), heavy=is_packed(row.entry))
                if len(found) > _RECAP_LENGTH or _is_long(found) or visible >= _RECAP_SEARCH:
                    return found
        return found


def _tell_what_waits(call: Call, who: Character) -> None:
    scene = call.scene
    own = [
        (each, decision)
        for each, decision in live_decisions(scene)
        if decision.chooser(scene, each) is who and (not decision.secret or call.roster.is_gm)
    ]
    if own:
        scene.emit(None, ev.Heading(f"Waiting for {who.name}"))
    for each, decision in own:
        remind(scene, each, decision)


def _is_long(found: _Found) -> bool:
    return sum(len(events) for _, _, events in found) >= _EVENTS_A_PAGE
