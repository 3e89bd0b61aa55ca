"""The filter that everything passes before it reaches Discord."""

from msgspec import Struct

from bot.rules.events import Audience, ConditionChanged, Event, Note, PoolChanged, PoolRolled, Subject, SuccessRolled


class Viewer(Struct, frozen=True):
    user: int | None = None
    is_gm: bool = False
    is_caller: bool = False

    def hears(self, audience: Audience, owner: int | None) -> bool:
        if audience is Audience.TABLE or self.is_gm:
            return True
        if audience is Audience.OWNER:
            return owner is not None and owner == self.user
        return audience is Audience.CALLER and self.is_caller

    def sees(self, event: Event) -> bool:
        return self.hears(event.audience, event.who.owner if event.who else None)

    def sees_numbers(self, who: Subject | None) -> bool:
        return who is None or not who.npc or self.is_gm or (who.owner is not None and who.owner == self.user)


TABLE = Viewer()


def holds_secret(event: Event) -> bool:
    """Whether the GM would learn more from this event than the table does."""
    if event.audience is not Audience.TABLE:
        return True
    npc = event.who is not None and event.who.npc
    if isinstance(event, SuccessRolled | PoolRolled):
        return npc or any(modifier.secrecy for modifier in event.modifiers)
    if isinstance(event, PoolChanged):
        return npc or event.cause_secret
    return npc and (not isinstance(event, Note | ConditionChanged) or bool(event.detail))
