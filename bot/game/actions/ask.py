"""/gm ask: one message that asks for rolls, and shows who is still to make theirs."""

from msgspec import structs

from bot.game.action import Action, Aimed
from bot.game.actions.perform import aimed_by, with_saved_roll
from bot.game.awaiting import users_for
from bot.game.call import Call, new_button
from bot.game.decision_buttons import buttons_of
from bot.game.kept import Board, Drawing
from bot.game.roster import Roster
from bot.render.controls import MENU_LIMIT, Button
from bot.rules.character import Character
from bot.rules.common.requests import Asked
from bot.rules.decisions import ask, decide, waiting
from bot.rules.errors import Refusal
from bot.rules.events import Event, Heading, Modifier, Note, Secrecy
from bot.rules.notation import read_attempt
from bot.rules.procedure import Reach
from bot.rules.snapshot import Snapshot
from bot.rules.text import clean, listed

_MOST = MENU_LIMIT - 1
_TITLE_WIDTH = 200


def _asked(call: Call, request: int) -> dict[int, Asked]:
    """Whoever has yet to answer a request, by id."""
    return {who.id: each for who, each in waiting(call.scene) if isinstance(each, Asked) and each.request == request}


class RequestBoard(Board):
    request: int
    title: str
    characters: list[int]
    for_the_rest: Button

    def awaits(self, call: Call) -> list[int]:
        party = call.table.characters
        return [user for key, each in _asked(call, self.request).items() for user in users_for(call, party[key], each)]

    def draw(self, call: Call) -> Drawing:
        if self.withdrawn:
            return [Heading(f"The GM no longer asks for a roll: {self.title}")], []
        lines: list[Event] = [Heading(f"The GM asks for a roll: {self.title}")]
        asked, buttons = _asked(call, self.request), []
        for who in filter(None, map(call.table.characters.get, self.characters)):
            if who.is_present:
                text = f"⏳ {who.name} is still to roll" if who.id in asked else f"☑️ {who.name} has rolled"
                lines.append(Note(text, mentions=(who.subject,)))
            if who.id in asked:
                buttons += buttons_of(call, who, asked[who.id])
        return lines, [*buttons, self.for_the_rest] if buttons else []


def _hidden_modifiers(text: str) -> tuple[Modifier, ...]:
    attempt = read_attempt(clean(text))
    if attempt.name or attempt.level is not None:
        raise Refusal("Hidden modifiers are signed numbers, each with any reason after it, as in -2 darkness.")
    return tuple(structs.replace(modifier, secrecy=Secrecy.WHOLE) for modifier in attempt.modifiers)


class Ask(Aimed):
    gm_only = private = True

    what: str
    hidden: str = ""
    blind: bool = False

    async def run(self, call: Call) -> None:
        aimed, what = aimed_by(call, self, self.what)
        party = call.targets(structs.replace(aimed, who=aimed.who or "party"), Reach.OWN, the_dead=False)
        if any(who.state.npc for who in party):
            raise Refusal("An NPC has no player to ask. Use /roll or /gm roll.")
        if absent := [who.name for who in party if not who.is_present]:
            raise Refusal(f"{listed(absent)} can't be asked while dead or out of time.")
        if len(party) > _MOST:
            raise Refusal(f"One request is limited to {_MOST} characters.")
        what = with_saved_roll(party[0], what) if len(party) == 1 else what
        asked = Asked(call.number, clean(what), _hidden_modifiers(self.hidden), self.blind)
        _rehearse(call, party, asked)
        call.follow(party)
        for who in party:
            call.known_decisions.add(ask(call.scene, who, structs.replace(asked), announce=False).key)
        # The board shows them.
        call.scene.reminders.clear()
        rest = call.board_choice(new_button("GM: roll for the rest"), RollForTheRest(call.number))
        call.board = RequestBoard(call.number, asked.what[:_TITLE_WIDTH], [who.id for who in party], rest)


def _rehearse(call: Call, party: list[Character], asked: Asked) -> None:
    """Refuse now, on a copy, a roll that nobody could make."""
    table, refusals = call.table, []
    scene = Snapshot.of(table.world, table.characters.values()).stage()
    scene.caller = Roster(table, call.origin, scene.characters)
    for who in party:
        try:
            asked.roll(scene, scene.characters[who.id])
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            break
    else:
        raise refusals[0]
    # The request names any opponent to the table, and a player's answer must be able to find them.
    for event in scene.events:
        if event.who is not None:
            table.characters[event.who.id].state.unrevealed = False


class RollForTheRest(Action):
    gm_only = True

    request: int

    async def run(self, call: Call) -> None:
        if not (asked := _asked(call, self.request)):
            raise Refusal("Nobody is still to make that roll.")
        for number, decision in asked.items():
            decide(call.scene, call.table.characters[number], decision, None)
