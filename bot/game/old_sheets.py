"""A word, once, to whoever keeps a sheet that was made before weapon statistics, spells and gear were read."""

from collections.abc import Iterable

from bot.game.call import Call
from bot.rules.character import Character
from bot.rules.events import Audience

_ADVICE = (
    "was made when Ordeal kept less of a sheet, and works as before. If the sheet came from a file or a stat block,"
    " /character import it again for its weapons in full and its gear; wounds and conditions stay."
    " Or add them with /character set and /item"
)


def mention_old_sheets(call: Call, party: Iterable[Character]) -> None:
    """For a call that is stored. A character's player is told, or the GM if there is none."""
    for who in party:
        keeper = who.state.owner or call.table.seat.gm_id
        if not (who.sheet.whole or who.state.told_of_old_sheet) and keeper == call.origin.user_id:
            who.state.told_of_old_sheet = True
            with call.scene.told_to(Audience.CALLER):
                call.scene.note(who, _ADVICE)
