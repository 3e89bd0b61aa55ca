"""/fight: the order of play in one message, with a Next button."""

from bot.game.action import Action, Aimed
from bot.game.call import Call, new_button
from bot.game.kept import Board, Drawing
from bot.game.workload import CROWD
from bot.render.controls import Button, labelled
from bot.rules import fight as rules
from bot.rules.errors import Refusal
from bot.rules.events import Event, Heading, Note
from bot.rules.gametime import show_duration
from bot.rules.procedure import Reach
from bot.rules.turns import in_fight
from bot.rules.world import Fight

_LISTED = 20


def _under_way(call: Call) -> Fight:
    if call.table.world.fight is None:
        raise Refusal("There is no fight. The GM starts one with /fight start.")
    return call.table.world.fight


class TurnOrder(Board):
    next_turn: Button | None = None
    turn: tuple[int, int, int] | None = None
    """The one that `next_turn` ends."""

    def replaces(self, older: Board) -> bool:
        return isinstance(older, TurnOrder)

    def draw(self, call: Call) -> Drawing:
        scene, fight = call.scene, call.table.world.fight
        if fight is None:
            return [Heading("⚔️ This fight is over")], []
        current = rules.acting(scene, fight)
        order = [who for who in rules.fighters(scene, fight) if who.is_present or who is current]
        turn = order.index(current) if current in order else 0
        first = max(0, min(turn, len(order) - _LISTED))
        whose, named = (f" · {current.name}'s turn", (current.subject,)) if current else ("", ())
        lines: list[Event] = [Heading(f"⚔️ {scene.ruleset.pass_name} {fight.passes + 1}{whose}", mentions=named)]
        for who in order[first : first + _LISTED]:
            lines.append(Note(f"{'▶' if who is current else '▷'} {who.name}", mentions=(who.subject,)))
        if len(order) > _LISTED:
            lines.append(Note(f"and {len(order) - _LISTED} more"))
        if self.next_turn is None or self.turn != _turn_of(fight):
            self.turn = _turn_of(fight)
            self.next_turn = call.board_choice(new_button("Next"), NextTurn(self.turn))
        label = f"Next: {order[(turn + 1) % len(order)].name}" if order else "Next"
        return lines, [labelled(self.next_turn.id, label)]


def _turn_of(fight: Fight) -> tuple[int, int, int]:
    return fight.started, fight.passes, fight.turn


class StartFight(Aimed):
    """By default the party and every NPC whom they have met. In a fight, those named join it."""

    gm_only = True

    async def run(self, call: Call) -> None:
        scene = call.scene
        if self.who or self.ids:
            party = call.targets(self, Reach.OWN, the_dead=False)
        else:
            party = call.roster.party() + [
                w for w in scene.characters.values() if w.state.npc and not w.state.unrevealed
            ]
        joining = [who for who in party if who.is_present and not in_fight(scene, who)]
        if not joining and scene.world.fight is None:
            raise Refusal("There is nobody to fight.")
        if joining:
            await call.share.run(lambda: rules.join(scene, joining), heavy=len(joining) > CROWD)
        call.board = TurnOrder()


class NextTurn(Action):
    """For the GM, or the player whose turn it is."""

    turn: tuple[int, int, int] | None = None
    """Behind a button, the turn that it ends. A button from any other turn only posts the order again."""

    async def run(self, call: Call) -> None:
        fight = _under_way(call)
        if self.turn in (None, _turn_of(fight)):
            current = rules.acting(call.scene, fight)
            if not call.roster.is_gm and not (current and call.roster.controls(current)):
                raise Refusal("Only the GM, or the player whose turn it is, can move the fight on.")
            await call.share.run(lambda: rules.next_turn(call.scene, fight), heavy=call.table.is_crowded)
        call.board = TurnOrder()


class EndFight(Action):
    gm_only = True

    async def run(self, call: Call) -> None:
        heading = call.scene.emit(None, Heading(""))
        seconds = await call.share.run(lambda: rules.end(call.scene, _under_way(call)), heavy=call.table.is_crowded)
        heading.text = f"⚔️ The fight is over after {show_duration(seconds)}"
