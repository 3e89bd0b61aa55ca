"""The action that runs a procedure of the table's game."""

import re
from collections.abc import Sequence
from typing import Any, Self

import msgspec
from msgspec import structs

from bot.game.action import Aimed
from bot.game.call import Call, Choice, new_button
from bot.game.old_sheets import mention_old_sheets
from bot.game.origin import NeedsTable
from bot.game.roster import Roster
from bot.game.table import Table
from bot.game.workload import CROWD
from bot.rules.character import Character
from bot.rules.common.conditions import RevealCondition
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Audience
from bot.rules.fight import acting
from bot.rules.games import RULESETS
from bot.rules.procedure import Procedure, Reach
from bot.rules.text import clean, fold, listed
from bot.store.changes import NO_TABLE

_LEADING_WORDS = re.compile(r"\s*([^\W\d][^:/]*):")
_REVEALS_OFFERED = 2
"""For more characters than this, the buttons are left to /status."""


def split_name(roster: Roster, what: str) -> tuple[str | None, str]:
    """Split "Mara: 9 cut" into the name and the rest, if it does begin with names."""
    name, colon, rest = what.partition(":")
    if colon and name.strip() and "//" not in name and " vs" not in name.lower():
        parts = [part for part in name.split(",") if part.strip()]
        if parts and all(roster.group(part) is not None or roster.find(part) for part in parts):
            return name.strip(), rest.strip()
    return None, what


def aimed_by(call: Call, action: Aimed, what: str) -> tuple[Aimed, str]:
    """The action aimed at any names that `what` begins with, and the rest of `what`."""
    name, what = split_name(call.roster, what)
    if name and action.who and fold(name) != fold(action.who):
        raise Refusal(f"You named both {clean(name)} and {clean(action.who)}. Name them in one place.")
    return structs.replace(action, who=name) if name else action, what


class Perform(Aimed):
    needs_table = False

    command: str
    """A slash command or, behind a button, a procedure's class name."""
    options: dict[str, Any]
    veil: Audience = Audience.TABLE
    """Who sees the result."""
    announce: bool = False
    """Whether the table is told of a hidden roll."""
    as_gm: bool = False
    """It came through /gm roll."""
    to_table: bool = False
    """The caller asked for `show: table`."""
    game: str = ""
    """For a button pressed where there is no table."""

    @classmethod
    def of(cls, procedure: Procedure, ids: tuple[int, ...], veil: Audience = Audience.TABLE, game: str = "") -> Self:
        """For a button."""
        options = msgspec.to_builtins(procedure)
        return cls(options.pop("type"), options, veil, ids=ids, game=game)

    @property
    def in_a_players_dm(self) -> bool:
        return self.command == "status"

    def game_without_table(self) -> str:
        what = str(self.options.get("what", ""))
        return self.game or next((key for key, ruleset in RULESETS.items() if ruleset.claims(what)), "gurps")

    def reach_at(self, table: Table) -> Reach:
        return table.ruleset.commands[self.command].reach

    async def run(self, call: Call) -> None:
        scene, roster = call.scene, call.roster
        kind = self._kind(call)
        if self.as_gm or kind.reach is Reach.NOBODY:
            call.require_gm()
        if self.veil is Audience.GM and not roster.is_gm and not kind.owner_may_hide:
            raise Refusal("Only the GM can do that in secret.")
        aimed: Aimed = self
        options = self.options
        # What a button holds has been read already.
        typed = self.command == kind.command
        if typed and ":" in options.get("what", ""):
            aimed, what = aimed_by(call, self, options["what"])
            options = options | {"what": what}
            if kind.takes_no_label and (stray := _LEADING_WORDS.match(what)):
                for name in stray[1].split(","):
                    roster.named(name)
        unnamed = not (aimed.who or aimed.ids)
        likely = [who for who in kind.whom(scene) if roster.controls(who)] if unnamed else []
        if len(likely) > 1 and roster.is_gm:
            raise NeedsCharacter(candidates=[who.id for who in likely])
        party = roster.checked(likely[:1], kind.reach) or call.targets(aimed, kind.reach, the_dead=kind.on_the_dead)
        try:
            await self._run_for(call, kind, party, options)
        except NeedsCharacter:
            # In a fight, a roll of the GM's that needs a sheet is for whoever has the turn.
            fight = scene.world.fight
            if party or not (kind.is_roll and roster.is_gm and fight and (current := acting(scene, fight))):
                raise
            scene.events.clear()
            await self._run_for(call, kind, roster.checked([current], kind.reach), options)

    async def _run_for(
        self, call: Call, kind: type[Procedure], party: list[Character], options: dict[str, Any]
    ) -> None:
        scene, roster, typed = call.scene, call.roster, self.command == kind.command
        if not party and kind.needs_character:
            raise NeedsCharacter
        if kind.only_reads and kind.reach is Reach.OWN:
            roster.require_numbers(party)
        if not kind.on_the_dead and (dead := [who.name for who in party if who.state.dead]):
            raise Refusal(f"{listed(dead)} {'is' if len(dead) == 1 else 'are'} dead.")
        if typed and (kind.is_roll or kind.in_turn) and len(party) == 1 and party[0].state.saved_rolls:
            options = options | {"what": with_saved_roll(party[0], options.get("what", ""))}
        veil = self._veil(call, kind)
        met = [who for who in party if who.state.unrevealed] if roster.named_npc and kind.is_roll and not veil else ()
        for who in met:
            who.state.unrevealed = False
        if call.origin.in_dm:
            call.follow(party)
        call.only_reads, call.by_hand, call.delivery.copy_to_gm = kind.only_reads, kind.by_hand, self.as_gm
        # Whatever only the GM can deal out may be a secret, and Discord would show the options.
        roster.private = veil is not Audience.TABLE or (kind.reach is Reach.NOBODY and bool(kind.command))
        older = {condition for who in party for condition in who.conditions} if veil is Audience.GM else None
        procedure = self._procedure(kind, options, call)
        with scene.told_to(veil, announced=self.announce):
            await call.share.run(lambda: procedure.run(scene, party), heavy=len(party) > (1 if kind.lengthy else CROWD))
        if met and scene.blind_rollers:
            _keep_unknown(call, met, alone=len(met) == len(party))
        if older is not None and len(party) <= _REVEALS_OFFERED:
            _offer_new_secrets(call, party, older)
        if typed and not kind.only_reads:
            mention_old_sheets(call, party)

    def _veil(self, call: Call, kind: type[Procedure]) -> Audience:
        if self.veil is Audience.BLIND and call.table.id == NO_TABLE:
            raise Refusal("There is no table here, and so no GM to show it to. Use show: me, or /table open.")
        # A roll in the GM's DM is a hidden one.
        if call.origin.in_dm and kind.is_roll and call.roster.is_gm and not (self.veil or self.to_table):
            return Audience.BLIND
        return self.veil

    def _kind(self, call: Call) -> type[Procedure]:
        ruleset = call.table.ruleset
        kind = ruleset.commands.get(self.command)
        if call.table.id == NO_TABLE and (kind is None or kind.needs_table or self.as_gm):
            raise NeedsTable
        if kind is not None:
            return kind
        home = next(each for each in RULESETS.values() if self.command in each.commands)
        other, counterpart = home.title, home.commands[self.command].elsewhere
        family = self.command.partition(" ")[0]
        kin = [name for name in ruleset.commands if name.startswith(f"{family} ")]
        instead = [counterpart] if counterpart else kin or ["roll"]
        raise Refusal(
            f"/{self.command} belongs to {other}, and this table plays {ruleset.title}."
            f" Use {listed((f'/{name}' for name in instead), 'or')}."
        )

    def _procedure(self, kind: type[Procedure], options: dict[str, Any], call: Call) -> Procedure:
        title, fields = call.table.ruleset.title, kind.__struct_fields__
        if foreign := [name for name in options if name not in fields]:
            raise Refusal(f"{title} has no use for the option {listed(foreign)}.")
        try:
            return msgspec.convert(options, kind)
        except msgspec.ValidationError:
            if missing := [
                field.name for field in structs.fields(kind) if field.required and field.name not in options
            ]:
                raise Refusal(f"In {title} this needs the option {listed(missing)}.") from None
            raise


def with_saved_roll(who: Character, what: str) -> str:
    """Put a saved roll in the place of its name, keeping any modifiers typed after it."""
    typed = clean(what)
    for name, roll in who.state.saved_rolls.items():
        rest = typed[len(name) :]
        if fold(typed[: len(name)]) == fold(name) and rest.lstrip()[:1] in ("", "+", "-", "/"):
            body, _, comment = roll.partition("//")
            return f"{body} {rest}" + (f" //{comment}" if comment and "//" not in rest else "")
    return what


def _keep_unknown(call: Call, npcs: Sequence[Character], *, alone: bool) -> None:
    """A roll that turned out to be blind introduces nobody."""
    for who in npcs:
        who.state.unrevealed = True
    hidden = {who.id for who in npcs}
    for event in call.scene.events:
        if (event.who.id in hidden if event.who else alone) and event.audience is not Audience.BLIND:
            event.audience = Audience.GM
    if alone:
        call.scene.blind_rollers.clear()


def _offer_new_secrets(call: Call, party: list[Character], older: set[Any]) -> None:
    for who in party:
        for condition in who.conditions:
            if condition.secret and condition.shown and condition not in older:
                RevealCondition.offer(call.scene, who, condition)


def offer_buttons(call: Call) -> None:
    """Turn what the rules offered into buttons."""
    game = call.table.ruleset.key if call.table.id == NO_TABLE else ""
    for offer in call.scene.offers:
        who = call.table.characters.get(offer.who or 0)
        action = Perform.of(offer.procedure, (who.id,) if who else (), offer.veil, game)
        personal = who is None and offer.audience <= Audience.CALLER and offer.procedure.reach is not Reach.NOBODY
        owner, only_for = who.state.owner if who else None, call.origin.user_id if personal else None
        button = new_button(offer.label, main=offer.main, menu=offer.menu, detail=offer.detail)
        choice = Choice(button, action, offer.audience, owner, only_for, offer.who)
        choice.mentions = [*action.ids, *offer.mentions]
        call.choices.append(choice)
