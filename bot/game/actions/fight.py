"""/fight: the order of play on one card, with the menus of whoever has the turn."""

from bot.game.action import Action, Aimed
from bot.game.awaiting import awaited, users_for
from bot.game.call import Call, new_button
from bot.game.decision_buttons import buttons_of
from bot.game.kept import Board, Drawing
from bot.game.workload import CROWD
from bot.render.controls import Button, labelled
from bot.rules import fight as rules
from bot.rules.character import Character
from bot.rules.combat import Surprise, Turn
from bot.rules.common.targets import foes_of
from bot.rules.decisions import Hold, decide, waiting
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Event, Heading, Note, PoolChanged, Roll
from bot.rules.gametime import show_duration
from bot.rules.procedure import Reach
from bot.rules.scene import Scene
from bot.rules.text import listed
from bot.rules.timeline import resolve_consequences
from bot.rules.turns import has_the_turn, in_fight
from bot.rules.world import Fight

_LISTED = 20
_GLANCED = 4


def _under_way(call: Call) -> Fight:
    if call.table.world.fight is None:
        raise Refusal("There is no fight. The GM starts one with /fight start.")
    return call.table.world.fight


class TurnOrder(Board):
    next_turn: Button | None = None
    turn: tuple[int, int, int] | None = None
    """The one that `next_turn` ends."""
    end: Button | None = None

    def replaces(self, older: Board) -> bool:
        return isinstance(older, TurnOrder)

    def awaits(self, call: Call) -> list[int]:
        return [user for who, each in awaited(call) if isinstance(each, Turn) for user in users_for(call, who, each)]

    def draw(self, call: Call) -> Drawing:
        scene, fight = call.scene, call.table.world.fight
        if fight is None:
            return [Heading("⚔️ This fight is over")], []
        current = rules.acting(scene, fight)
        seated = ((place, scene.characters.get(number)) for place, number in enumerate(fight.order))
        places = {place: who for place, who in seated if who and (who.is_present or place == fight.turn)}
        order, turn = list(places.values()), list(places).index(fight.turn) if current else 0
        first = max(0, min(turn, len(order) - _LISTED))
        whose, named = (f" · {current.name}'s turn", (current.subject,)) if current else ("", ())
        lines: list[Event] = [Heading(f"⚔️ {scene.ruleset.pass_name} {fight.passes + 1}{whose}", mentions=named)]
        for place, who in list(places.items())[first : first + _LISTED]:
            state = ", ".join(scene.ruleset.combat.glance(who)[:_GLANCED])
            text = f"{'▶' if place == fight.turn else '▷'} {who.name}" + (f": {state}" if state else "")
            lines.append(Note(text, mentions=(who.subject,)))
        if len(order) > _LISTED:
            lines.append(Note(f"and {len(order) - _LISTED} more"))
        if awaited := dict.fromkeys(
            who for who, each in waiting(scene, Hold.TURN) if not each.secret and not who.state.unrevealed
        ):
            text = f"⏳ Waiting for {listed(who.name for who in list(awaited)[:_LISTED])}"
            lines.append(Note(text, mentions=tuple(who.subject for who in awaited)))
        if self.next_turn is None or self.turn != _turn_of(fight):
            self.turn = _turn_of(fight)
            self.next_turn = call.board_choice(new_button("Next"), NextTurn(self.turn))
        coming = (who for who in (*order[turn + 1 :], *order[: turn + 1]) if not scene.ruleset.combat.is_idle(who))
        label = next((f"Next: {who.name}" for who in coming), "Next")
        turn_of = current.find(Turn) if current else None
        menus = buttons_of(call, current, turn_of) if current and turn_of and turn_of.stands(scene, current) else []
        buttons = [*menus, labelled(self.next_turn.id, label, main=not menus)]
        if current is not None and len(fight.ranks) > 1 and not foes_of(scene, current):
            self.end = self.end or call.board_choice(new_button("GM: end the fight", main=True), EndFight())
            buttons.append(self.end)
        return lines, buttons


async def move_fight_on(call: Call) -> None:
    """After any change, pass the turns that need nobody."""
    if call.table.world.fight is None or call.only_reads or call.reversal is not None:
        return
    moved = await call.share.run(lambda: rules.move_on(call.scene), heavy=call.table.is_crowded)
    if moved or _has_buried_the_card(call.scene):
        call.board = TurnOrder()


def _has_buried_the_card(scene: Scene) -> bool:
    """An exchange has been played out in the open below it, and the turn goes on, as with a fast action left."""
    shown = any(isinstance(event, Roll | PoolChanged) and event.audience is Audience.TABLE for event in scene.events)
    return bool(scene.exchange and shown) and all(each.secret for _, each in waiting(scene, Hold.TURN))


def _turn_of(fight: Fight) -> tuple[int, int, int]:
    return fight.started, fight.passes, fight.turn


class StartFight(Aimed):
    """By default the party and every NPC whom they have met. In a fight, those named join it."""

    gm_only = True

    surprised: str | None = None
    surprise: Surprise = "partial"

    async def run(self, call: Call) -> None:
        scene = call.scene
        caught = call.roster.select(self.surprised, Reach.OWN, the_dead=False) if self.surprised else []
        others = [who for who in _combatants(call, self) if who not in caught]
        joining = [who for who in (*others, *caught) if who.is_present and not in_fight(scene, who)]
        if not joining and scene.world.fight is None:
            raise Refusal("There is nobody to fight.")

        def ambush() -> None:
            if caught:
                scene.ruleset.combat.surprise(scene, caught, others, self.surprise)

        await call.share.run(lambda: rules.join(scene, joining, ambush), heavy=len(joining) > CROWD)
        call.board = TurnOrder()


def _combatants(call: Call, action: Aimed) -> list[Character]:
    """Those named, or else the party and every NPC whom they have met."""
    if action.who or action.ids:
        return call.targets(action, Reach.OWN, the_dead=False)
    met = [who for who in call.table.characters.values() if who.state.npc and not who.state.unrevealed]
    return call.roster.party() + met


class RemoveFighter(Aimed):
    gm_only = True

    async def run(self, call: Call) -> None:
        fight, leaving = _under_way(call), call.targets(self, Reach.OWN)
        if not (leaving := [who for who in leaving if who.id in fight.order]):
            raise Refusal("Nobody of that name is in the fight.")
        for who in sorted(leaving, key=lambda who: has_the_turn(call.scene, who)):
            call.scene.note(who, "leaves the fight")
            rules.leave(call.scene, fight, who)
        if call.table.world.fight is not None:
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
            await call.share.run(lambda: self._pass(call, fight), heavy=call.table.is_crowded)
        call.board = TurnOrder()

    def _pass(self, call: Call, fight: Fight) -> None:
        """The GM's press also settles the attacks that wait. A player's leaves others their choices."""
        scene = call.scene
        while unanswered := [(who, each) for who, each in waiting(scene, Hold.TURN) if each.exchange]:
            if not call.roster.is_gm and not all(
                call.roster.controls(who) and not who.state.npc for who, _ in unanswered
            ):
                fight.spent = True
                return
            decide(scene, *unanswered[0], None)
            resolve_consequences(scene)
        rules.next_turn(scene, fight)


class EndFight(Action):
    gm_only = True

    async def run(self, call: Call) -> None:
        heading = call.scene.emit(None, Heading(""))
        seconds = await call.share.run(lambda: rules.end(call.scene, _under_way(call)), heavy=call.table.is_crowded)
        heading.text = f"⚔️ The fight is over after {show_duration(seconds)}"
