"""The rest of a message that is too long, a page at a time, since a phone may not preview a file."""

from collections.abc import Sequence

from msgspec import structs

from bot.game.action import Action
from bot.game.call import Call, Choice, new_button
from bot.render.controls import Button
from bot.render.message import Message
from bot.rules.events import Audience
from bot.store.changes import ANYONE, NO_TABLE


class TurnPage(Action):
    """Whoever can see its button may read it, since the page was written for the readers of that message."""

    private = only_reads = when_closed = True
    needs_table = False

    text: str
    buttons: list[Button]
    opens: bool = False
    """Its button is on the long message, which others may be reading, and so it comes as a new one."""

    async def run(self, call: Call) -> None:
        page = Message(self.text, self.buttons)
        if self.opens:
            call.screen = page
        else:
            call.update = page


def store_pages(call: Call, pages: Sequence[str]) -> Button:
    """Returns the button that opens them. The message itself counts as the first page."""

    def store(button: Button, page: TurnPage) -> None:
        only_for = call.origin.user_id if call.table.id == NO_TABLE else None
        call.choices.append(Choice(button, page, Audience.TABLE, only_for=only_for, on_board=True, mentions=[ANYONE]))

    opener, turners = new_button("Read on", main=True), [new_button("Next page", main=True) for _ in pages]
    for index, text in enumerate(pages):
        back = [Button(turners[index - 1].id, "Back")] if index else []
        page = TurnPage(f"{text}\n-# Page {index + 2} of {len(pages) + 1}", back + turners[index + 1 : index + 2])
        if len(pages) > 1:
            store(turners[index], page)
        if not index:
            store(opener, structs.replace(page, opens=True))
    return opener
