"""One command for a whole group, of whom some may be unable."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.fight import in_their_turns, spend_turn
from bot.rules.scene import Scene

W = TypeVar("W", bound=Character | None)


class Unable(Refusal):
    """This character cannot do this, though others of a group may."""

    def __init__(self, who: Character | None, phrase: str) -> None:
        super().__init__(f"{who.name if who else 'You'} {phrase}.")
        self.phrase = phrase


def each_able(scene: Scene, party: Iterable[W], do: Callable[[W], object]) -> None:
    """Do something for each of a group. One who is unable is passed over, unless all are."""
    unable: list[Unable] = []
    done = False
    for who in party:
        try:
            do(who)
            done = True
        except Unable as refusal:
            unable.append(refusal)
            if who is not None and who.state.npc:
                scene.note(who, "does not roll", detail=refusal.phrase)
            else:
                scene.note(who, refusal.phrase)
    if unable and not done:
        raise unable[0]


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
