"""Whom a user knows of and controls, and whom their words name."""

from bot.game.origin import Origin
from bot.game.table import Table
from bot.rules.character import Character
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.procedure import Reach
from bot.rules.text import clean, fold, listed, matches, nearest

PARTY = "party"
NPCS = "npcs"
GROUP_WORDS = {PARTY: PARTY, "all": PARTY, "everyone": PARTY, "crew": PARTY, NPCS: NPCS}


class Roster:
    def __init__(self, table: Table, origin: Origin, copies: dict[int, Character] | None = None) -> None:
        self._table = table
        self._characters = copies or table.characters
        self._origin = origin
        self._user = origin.user_id
        self.is_gm = self._user in table.seat.gms
        self.named_npc = False
        self.private = False
        self.mentioned: list[Character] = []
        """Whom the call has named in a second role."""

    def knows_secrets_of(self, who: Character) -> bool:
        return self.is_gm or who.state.owner == self._user

    def controls(self, who: Character) -> bool:
        return self.is_gm or self._user in (who.state.owner, who.state.borrower)

    def require_numbers(self, party: list[Character]) -> None:
        """A borrower acts for an NPC without learning its numbers."""
        for who in party:
            if who.state.npc and not self.knows_secrets_of(who):
                raise Refusal(f"{who.name} is an NPC, whose numbers only the GM sees.")

    def known(self) -> list[Character]:
        # Copied first, since autocomplete takes no lock, and heavy work may be adding characters in a thread.
        return [who for who in tuple(self._characters.values()) if self.is_gm or not who.state.unrevealed]

    def within(self, reach: Reach) -> list[Character]:
        return [who for who in self.known() if reach is Reach.ANYONE or self.controls(who)]

    def active(self) -> Character | None:
        """The caller's chosen character or, for a player who has chosen none, their first."""
        who = self._characters.get(self._table.world.active.get(self._user or 0, 0))
        if who is not None and self.controls(who) and not who.state.unrevealed:
            return who
        if self.is_gm:
            return None
        own = [who for who in self.within(Reach.OWN) if not who.state.npc]
        return next((who for who in own if who.state.owner == self._user), own[0] if own else None)

    def party(self) -> list[Character]:
        """The player characters and their companions; while they are split, those in this thread or channel."""
        everyone = [who for who in self._characters.values() if who.in_party]
        if self._origin.in_dm:
            return everyone
        here = [who for who in everyone if who.state.thread == self._origin.channel_id]
        return here or [who for who in everyone if who.state.thread is None] or everyone

    def find(self, name: str) -> list[Character]:
        """Every known character that one name could mean."""
        known, wanted = self.known(), fold(name)
        if exact := [who for who in known if fold(who.name) == wanted]:
            return exact
        names = matches(name, {who.name for who in known})
        return [who for who in known if who.name in names]

    def named(self, name: str) -> Character:
        found = self.find(name)
        if len(found) > 1:
            raise Refusal(self._unclear(name, found))
        if not found:
            raise Refusal(f"Nobody here is called “{clean(name)}”.{nearest(name, [w.name for w in self.known()])}")
        self.named_npc |= found[0].state.npc
        self.mentioned.append(found[0])
        return found[0]

    def acting(self, name: str | None) -> Character:
        who = self.named(name) if name else self.active()
        if who is None:
            raise Refusal("You have no active character, so name the one who acts.")
        return self.checked([who], Reach.OWN)[0]

    def checked(self, party: list[Character], reach: Reach) -> list[Character]:
        for who in party:
            if reach is not Reach.ANYONE and not self.controls(who):
                raise Refusal(f"{who.name} is not your character. Only their player or the GM can do that.")
            self.named_npc |= who.state.npc
        return party

    def group(self, name: str) -> list[Character] | None:
        """Whom `party`, `npcs` or a name such as "bandits" means, if it is one of those."""
        wanted = fold(name)
        word = GROUP_WORDS.get(wanted)
        if word == PARTY:
            return self.party()
        if word == NPCS:
            # Even if there are none, or a public reply would show that none is hidden.
            self.named_npc = True
            return [who for who in self.known() if not who.in_party]
        known = self.known()
        if any(fold(who.name) == wanted for who in known):
            return None
        return [who for who in known if (key := fold(who.group)) and wanted in (key, f"{key}s", f"{key}es")] or None

    def select(self, text: str, reach: Reach, *, the_dead: bool) -> list[Character]:
        """Whom a `who` option names. A group leaves out the absent and, unless asked, the dead."""
        names = [name for name in clean(text).split(",") if name.strip()]
        chosen: dict[int, Character] = {}
        for name in names:
            group = self.group(name)
            if group is not None:
                found = [who for who in group if the_dead or who.is_present]
            elif len(found := self.find(name)) > 1 and len(names) == 1:
                raise NeedsCharacter(self._unclear(name, found), [who.id for who in found])
            elif len(found) != 1:
                found = [self.named(name)]
            chosen.update((who.id, who) for who in found)
        if not chosen:
            raise Refusal(f"There is nobody in “{clean(text)}”.")
        return self.checked(list(chosen.values()), reach)

    def _unclear(self, name: str, found: list[Character]) -> str:
        return f"“{clean(name)}” could be {listed((who.name for who in found[:8]), 'or')}. Which one?"
