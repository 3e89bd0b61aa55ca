"""/sheet: a character's pages, in private, with a menu that rolls from them.

Nothing is stored for its controls. Each id names the table, the character and the place on the sheet.
"""

from hashlib import blake2b
from itertools import islice

from bot.game.action import Aimed
from bot.game.actions.perform import Perform
from bot.game.call import Call
from bot.game.routing import table_line
from bot.render.controls import Button, labelled
from bot.render.message import Message, fitted
from bot.render.sheet import page_text, parts
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.sheet_pages import Entry
from bot.rules.snapshot import encode

PREFIX = "s:"


def read_id(button_id: str) -> tuple[int, Aimed]:
    """The table, and what the control does."""
    _, table_id, number, page, part, key = button_id.split(":")
    ids = (int(number),)
    return int(table_id), PickEntry(page, key, ids=ids) if key else TurnSheet(page, int(part), ids=ids)


def _key(procedure: Procedure) -> str:
    """It outlasts a change of level, and never comes to mean another entry."""
    return blake2b(encode(procedure), digest_size=6).hexdigest()


def _subject(call: Call, action: Aimed) -> Character:
    who = call.target(action)
    call.roster.require_numbers([who])
    return who


def _menu(start: str, entries: list[Entry]) -> list[Button]:
    by_key = {_key(entry.procedure): entry for entry in entries if entry.procedure}
    return [labelled(start + key, each.label, menu="Pick one", detail=each.detail) for key, each in by_key.items()]


def _draw(call: Call, who: Character, title: str, part: int) -> Message:
    """A page or a part that is no longer there gives way to one that is."""
    scene, ruleset = call.scene, call.table.ruleset
    titles = [name for name, page in ruleset.sheet_pages.items() if next(page(scene, who), None)]
    title = title if title in titles else titles[0]
    *earlier, (entries, more) = islice(parts(ruleset.sheet_pages[title](scene, who)), part + 1)
    start, part = f"{PREFIX}{call.table.id}:{who.id}:", len(earlier)
    buttons = _menu(f"{start}{title}::", entries)
    buttons += [Button(f"{start}{name}:0:", name, main=name == title) for name in titles]
    # No two buttons of a message may share an id, so these write their part with a sign.
    buttons += [Button(f"{start}{title}:{part - 1:+}:", "Back")] if part else []
    buttons += [Button(f"{start}{title}:{part + 1:+}:", "More")] if more else []
    heading = f"{title}, part {part + 1}" if part or more else title
    text = page_text(who.name, heading, ruleset.pools(who), ruleset.summary(scene, who), entries)
    return Message(fitted(f"{table_line(call.table)}\n{text}" if call.delivery.names_table else text), buttons)


class ShowSheet(Aimed):
    private = only_reads = True

    async def run(self, call: Call) -> None:
        call.screen = _draw(call, _subject(call, self), "", 0)


class TurnSheet(Aimed):
    private = only_reads = True

    page: str
    part: int

    async def run(self, call: Call) -> None:
        call.update = _draw(call, _subject(call, self), self.page, self.part)


class PickEntry(Aimed):
    page: str
    key: str

    async def run(self, call: Call) -> None:
        who = _subject(call, self)
        for entry in call.table.ruleset.sheet_pages[self.page](call.scene, who):
            if entry.procedure and _key(entry.procedure) == self.key:
                call.origin.typed = f"/sheet → {entry.label}"
                await Perform.of(entry.procedure, self.ids).run(call)
                return
        raise Refusal(f"That is no longer on {who.name}'s sheet. Press {self.page} to see it as it is now.")
