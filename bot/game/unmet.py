"""Keeps the names of NPCs whom the players have not met out of lines about other characters."""

import re

from msgspec import structs

from bot.game.play import Play
from bot.game.records import encode
from bot.rules.events import Audience, PoolChanged


def withhold_unmet(play: Play) -> None:
    """Whatever names such an NPC, as a rescue or a treatment may, is for the GM alone."""
    names = [name for name, who in play.roster.mentioned.items() if who.state.unrevealed]
    if not names:
        return
    # Searching the encoded form covers every field of every kind of event.
    spellings = "|".join(re.escape(encode(name).decode()[1:-1]) for name in names)
    mentions = re.compile(rf'(?<!\w)(?:{spellings})(?!\w|":)', re.IGNORECASE).search
    for event in play.scene.events:
        if mentions(encode(structs.replace(event, who=None)).decode()):
            if isinstance(event, PoolChanged):
                event.cause_secret = True
            else:
                event.audience = Audience.GM
    for offer in play.scene.offers:
        if mentions(encode((offer.label, offer.procedure)).decode()):
            offer.audience = Audience.GM
