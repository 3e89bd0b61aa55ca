"""A roll that the GM has asked for. It is a pending roll like any other, so the clock waits for it."""

from contextlib import nullcontext

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Roll, TimePassed, outcome_of
from bot.rules.scene import Scene


class Asked(Condition):
    name = "the GM's request"
    phase = Phase.CONSEQUENCE
    shown = False
    stacks = True

    request: int = 0
    what: str = ""
    hidden: tuple[Modifier, ...] = ()
    blind: bool = False

    def begin(self, scene: Scene, who: Character) -> None:
        self.due, self.waiting = scene.now, True

    def roll(self, scene: Scene, who: Character) -> None:
        with scene.blindly() if self.blind else nullcontext():
            scene.ruleset.roll_typed(scene, who, self.what, self.hidden)

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        first = len(scene.events)
        try:
            self.roll(scene, who)
        except Refusal as reason:
            # Things have changed since the request, which must not hold the clock for ever.
            scene.note(who, "makes no roll", detail=str(reason))
        # A digest leaves out rolls, and this one has no other effect to show.
        if first and isinstance(scene.events[0], TimePassed):
            scene.events += [outcome_of(event) for event in scene.events[first:] if isinstance(event, Roll)]
