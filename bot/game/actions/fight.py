"""/fight: the order of play in one message, with a Next button."""

from bot.game.action import Action, Aimed
from bot.game.play import Play, new_button
from bot.game.workload import CROWD
from bot.rules import fight as rules
from bot.rules.errors import Refusal
from bot.rules.events import Event, Heading, Note
from bot.rules.gametime import show_duration
from bot.rules.procedure import Reach
from bot.rules.timeline import is_present
from bot.rules.turns import in_fight
from bot.rules.world import Fight

_LISTED = 20


def _under_way(play: Play) -> Fight:
    if play.table.world.fight is None:
        raise Refusal("There is no fight. The GM starts one with /fight start.")
    return play.table.world.fight


def show_order(play: Play, fight: Fight) -> None:
    scene = play.scene
    current = rules.acting(scene, fight)
    order = [who for who in rules.fighters(scene, fight) if is_present(who) or who is current]
    turn = order.index(current) if current in order else 0
    first = max(0, min(turn, len(order) - _LISTED))
    whose = f" · {current.name}'s turn" if current else ""
    named = (current.subject,) if current else ()
    board: list[Event] = [Heading(f"⚔️ {scene.ruleset.pass_name} {fight.passes + 1}{whose}", mentions=named)]
    for who in order[first : first + _LISTED]:
        board.append(Note(f"{'▶' if who is current else '▷'} {who.name}", mentions=(who.subject,)))
    if len(order) > _LISTED:
        board.append(Note(f"and {len(order) - _LISTED} more"))
    following = [order[(turn + 1) % len(order)]] if order else []
    label = f"Next: {following[0].name}" if following else "Next"
    play.show_board(
        board, [play.board_choice(new_button(label), NextTurn((fight.started, fight.passes, fight.turn)), following)]
    )


class StartFight(Aimed):
    """By default the party and every NPC whom they have met. In a fight, those named join it."""

    gm_only = True

    async def run(self, play: Play) -> None:
        scene = play.scene
        if self.who or self.ids:
            party = play.targets(self, Reach.OWN, the_dead=False)
        else:
            party = play.roster.party() + [
                w for w in scene.characters.values() if w.state.npc and not w.state.unrevealed
            ]
        joining = [who for who in party if is_present(who) and not in_fight(scene, who)]
        if not joining and scene.world.fight is None:
            raise Refusal("There is nobody to fight.")
        if joining:
            await play.share.run(lambda: rules.join(scene, joining), heavy=len(joining) > CROWD)
        show_order(play, _under_way(play))


class NextTurn(Action):
    """For the GM, or the player whose turn it is."""

    turn: tuple[int, int, int] | None = None
    """Behind a button, the turn that it ends. A button from any other turn only brings its message up to date."""

    async def run(self, play: Play) -> None:
        fight = play.table.world.fight
        if fight is None and self.turn is not None:
            play.show_board([Heading("⚔️ This fight is over")], [])
            return
        fight = _under_way(play)
        if self.turn in (None, (fight.started, fight.passes, fight.turn)):
            current = rules.acting(play.scene, fight)
            if not play.roster.is_gm and not (current and play.roster.controls(current)):
                raise Refusal("Only the GM, or the player whose turn it is, can move the fight on.")
            await play.share.run(lambda: rules.next_turn(play.scene, fight), heavy=play.table.is_crowded)
        show_order(play, fight)


class EndFight(Action):
    gm_only = True

    async def run(self, play: Play) -> None:
        heading = play.scene.emit(None, Heading(""))
        seconds = await play.share.run(lambda: rules.end(play.scene, _under_way(play)), heavy=play.table.is_crowded)
        heading.text = f"⚔️ The fight is over after {show_duration(seconds)}"
