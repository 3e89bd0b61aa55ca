"""/gm ask: one message that asks for rolls, and shows who is still to make theirs."""

from msgspec import Struct, structs

from bot.game.action import Action, Aimed
from bot.game.actions.perform import aimed_by, with_saved_roll
from bot.game.play import Play, new_button
from bot.game.records import decode_character, encode_state
from bot.game.roster import Roster
from bot.render.message import BUTTON_LIMIT, Button
from bot.rules import timeline
from bot.rules.character import Character
from bot.rules.common.requests import Asked
from bot.rules.errors import Refusal
from bot.rules.events import Event, Heading, Modifier, Note, Secrecy
from bot.rules.notation import read_attempt
from bot.rules.procedure import Reach
from bot.rules.scene import Scene
from bot.rules.text import clean

_MOST = BUTTON_LIMIT - 1
_TITLE_WIDTH = 200


class Request(Struct):
    number: int
    title: str
    buttons: dict[int, Button]
    """By character id."""
    for_the_rest: Button


def _waiting(who: Character, request: Request) -> Asked | None:
    return next((asked for asked in who.every(Asked) if asked.request == request.number), None)


def _show(play: Play, request: Request) -> None:
    board: list[Event] = [Heading(f"The GM asks for a roll: {request.title}")]
    buttons = []
    for number, button in request.buttons.items():
        who = play.table.characters.get(number)
        if who is not None and not who.state.dead:
            waiting = _waiting(who, request)
            board.append(
                Note(
                    f"⏳ {who.name} is still to roll" if waiting else f"☑️ {who.name} has rolled",
                    mentions=(who.subject,),
                )
            )
            buttons += [Button(button.id, who.name)] if waiting else []
    play.show_board(board, [*buttons, request.for_the_rest] if buttons else [])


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

    async def run(self, play: Play) -> None:
        aimed, what = aimed_by(play, self, self.what)
        party = play.targets(structs.replace(aimed, who=aimed.who or "party"), Reach.OWN, the_dead=False)
        if any(who.state.npc for who in party):
            raise Refusal("An NPC has no player to ask. Use /roll or /gm roll.")
        if len(party) > _MOST:
            raise Refusal(f"One request is limited to {_MOST} characters.")
        what = with_saved_roll(party[0], what) if len(party) == 1 else what
        asked = Asked(play.number, clean(what), _hidden_modifiers(self.hidden), self.blind)
        _rehearse(play, party, asked)
        play.follow(party)
        buttons = {who.id: new_button("") for who in party}
        request = Request(play.number, asked.what[:_TITLE_WIDTH], buttons, new_button("GM: roll for the rest"))
        for who in party:
            play.scene.attach(who, structs.replace(asked))
            play.board_choice(Button(buttons[who.id].id, who.name), AnswerRequest(request, who.id), [who])
        play.board_choice(request.for_the_rest, AnswerRequest(request))
        _show(play, request)


def _rehearse(play: Play, party: list[Character], asked: Asked) -> None:
    """Refuse now, on a copy, a roll that nobody could make."""
    table, refusals = play.table, []
    # Through the stored form, which is many times faster than `Character.copy`.
    copies = {
        who.id: decode_character(table.ruleset, who.id, who.sheet, encode_state(who))
        for who in table.characters.values()
    }
    scene = Scene(table.ruleset, table.world, copies, bytes)
    scene.caller = Roster(table, play.origin, copies)
    for who in party:
        try:
            asked.roll(scene, copies[who.id])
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


class AnswerRequest(Action):
    request: Request
    character: int | None = None
    """None for the GM's button, which rolls for everyone who has yet to."""

    async def run(self, play: Play) -> None:
        if any(row.undone for row in await play.store.log(play.table.id, self.request.number, 1)):
            play.show_board([Heading(f"The GM no longer asks for a roll: {self.request.title}")], [])
            return
        if self.character is None:
            play.require_gm()
        numbers = self.request.buttons if self.character is None else [self.character]
        party = [play.table.characters[number] for number in numbers if number in play.table.characters]
        for who in play.roster.checked(party, Reach.OWN):
            if not who.state.dead and (asked := _waiting(who, self.request)):
                timeline.fire(play.scene, who, asked)
        _show(play, self.request)
