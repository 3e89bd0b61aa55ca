"""One command for a whole group."""

from collections.abc import Callable, Iterator, Sequence

from bot.rules.character import Character
from bot.rules.fight import in_their_turns, spend_turn
from bot.rules.gurps.rolls.success import each_able
from bot.rules.scene import Scene


def act_together(scene: Scene, party: Sequence[Character], act: Callable[[Character, int, bool], None]) -> None:
    """`act` is given each character, their place in the group and whether it uses their turn."""
    turns: dict[Character, bool] = {}

    def in_turn() -> Iterator[Character]:
        for who, on_turn in in_their_turns(scene, party):
            turns[who] = on_turn
            yield who

    each_able(scene, in_turn(), lambda who: act(who, len(turns) - 1, turns[who]))
    if len(party) > 1:
        for who in (each for each, on_turn in turns.items() if on_turn):
            spend_turn(scene, who)
