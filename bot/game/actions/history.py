"""The log: reading it, and revealing a hidden roll from it."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from bot.game.action import Action, Aimed
from bot.game.play import Play
from bot.game.records import Entry, decode_entry
from bot.rules import events as ev
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Event, Recalled, Roll, count_events
from bot.rules.gametime import show_minute, show_time
from bot.store.packing import is_packed
from bot.store.store import LogRow

_PAGE = 5
_EVENTS_A_PAGE = 5_000
_RECAP_SEARCH = 200
_RECAP_LENGTH = 8
TYPED_WIDTH = 100
_Found = list[tuple[int, str, list[ev.AnyEvent]]]


def _hidden_rolls(events: Sequence[Event]) -> list[Roll]:
    return [event for event in events if event.audience is Audience.BLIND and isinstance(event, Roll)]


def offer_reveal(play: Play) -> None:
    """Give the GM buttons to reveal this call's hidden rolls and, if they are blind, tell the table of them."""
    rolls = [] if play.only_reads else _hidden_rolls(play.scene.events)
    if not rolls:
        return
    play.choice("Reveal outcome", Reveal(play.number))
    play.choice("Reveal everything", Reveal(play.number, everything=True))
    if play.scene.blind:
        for who in dict.fromkeys(roll.who for roll in rolls):
            text = "rolls" if who else "A roll is made"
            play.scene.events.append(ev.Note(f"{text}, and the GM has the result", who=who))


async def read_entry(play: Play, number: int) -> tuple[LogRow, Entry]:
    rows = await play.store.log(play.table.id, number, 1)
    if not rows or rows[0].number != number:
        raise Refusal(f"The log has no entry {number}; its last is {play.table.last_entry}.")
    return rows[0], await _decoded(play, rows[0])


async def _decoded(play: Play, row: LogRow) -> Entry:
    return await play.share.run(lambda: decode_entry(row.entry), heavy=is_packed(row.entry))


class Reveal(Action):
    gm_only = private = True

    number: int
    everything: bool = False

    async def run(self, play: Play) -> None:
        row, entry = await read_entry(play, self.number)
        if row.undone:
            raise Refusal("That roll has been undone.")
        play.post_in = entry.channel_id
        play.scene.emit(None, ev.Heading("The GM reveals a hidden roll"))
        if self.everything:
            shown: list[Event] = [event for event in entry.events if event.audience is Audience.BLIND]
        else:
            shown = [
                structs.replace(event, detail="")
                for event in entry.events
                if isinstance(event, ev.Note) and event.verdict and event.audience is Audience.BLIND
            ]
            shown = shown or [ev.outcome_of(roll) for roll in _hidden_rolls(entry.events)]
        play.scene.events += [structs.replace(event, audience=Audience.TABLE) for event in shown]


def _title(row: LogRow, entry: Entry) -> str:
    typed = entry.typed if len(entry.typed) <= TYPED_WIDTH else entry.typed[:TYPED_WIDTH] + "…"
    marks = " · undone" * row.undone + " · set by hand" * entry.by_hand
    return f"Entry {row.number} · {show_time(entry.game_time)} · {typed}{marks}"


class ShowLog(Action):
    gm_only = private = only_reads = True

    before: int | None = None
    entry: int | None = None

    async def run(self, play: Play) -> None:
        if self.entry is not None:
            row, entry = await read_entry(play, self.entry)
            play.scene.events += entry.events
            play.scene.emit(None, ev.Note(_title(row, entry) + " · by" * bool(row.user_id), user=row.user_id))
            self._offer_reveal(play, row, entry)
            return
        rows = await play.store.log(play.table.id, (self.before or play.number) - 1, _PAGE)
        if not rows:
            raise Refusal("The log has nothing earlier.")
        page: list[tuple[LogRow, Entry]] = []
        for row in rows:
            page.insert(0, (row, await _decoded(play, row)))
            if sum(count_events(entry.events) for _, entry in page) >= _EVENTS_A_PAGE:
                break
        for row, entry in page:
            play.scene.events.append(Recalled(_title(row, entry), entry.events, row.undone))
            self._offer_reveal(play, row, entry)
        if (first := page[0][0].number) > 1:
            play.choice("Earlier", ShowLog(before=first))

    def _offer_reveal(self, play: Play, row: LogRow, entry: Entry) -> None:
        if not row.undone and _hidden_rolls(entry.events):
            play.choice(f"Reveal outcome of {row.number}", Reveal(row.number))
            play.choice(f"Reveal all of {row.number}", Reveal(row.number, everything=True))


class Recap(Aimed):
    """What lately happened to one character, as far as the caller may know it."""

    private = only_reads = True

    before: int | None = None

    async def run(self, play: Play) -> None:
        who = play.target(self)
        found = await self._search(play, who)
        lately, shown = "Earlier" if self.before else "Lately", found[:_RECAP_LENGTH]
        play.scene.emit(None, ev.Heading(f"{lately}, for {who.name}" if found else f"Nothing lately for {who.name}"))
        told_at = ""
        for _, time, events in reversed(shown):
            # A digest gives its own time.
            titled = time != told_at and not isinstance(events[0], ev.TimePassed)
            play.scene.events.append(Recalled(time.capitalize() if titled else "", events))
            told_at = time
        if len(found) > _RECAP_LENGTH or _is_long(found):
            play.choice("Earlier", Recap(ids=(who.id,), before=shown[-1][0]), Audience.CALLER)

    async def _search(self, play: Play, who: Character) -> _Found:
        """Entries about the character, newest first: the number, the time and the events of each."""
        widest = Audience.OWNER if play.roster.knows_secrets_of(who) else Audience.TABLE
        widest = Audience.GM if play.roster.is_gm else widest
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
        async for rows in play.store.log_pages(play.table.id, (self.before or play.number) - 1, 50):
            for row in rows:
                visible += await play.share.run(partial(sift, row), heavy=is_packed(row.entry))
                if len(found) > _RECAP_LENGTH or _is_long(found) or visible >= _RECAP_SEARCH:
                    return found
        return found


def _is_long(found: _Found) -> bool:
    return sum(len(events) for _, _, events in found) >= _EVENTS_A_PAGE
