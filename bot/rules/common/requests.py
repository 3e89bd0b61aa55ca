"""A roll that the GM has asked for."""

from bot.rules.character import Character
from bot.rules.decisions import Decision, Hold, Option
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, Roll, TimePassed, outcome_of
from bot.rules.scene import Scene


class Asked(Decision):
    name = "the GM's request"
    holds = Hold.TURN

    request: int = 0
    what: str = ""
    hidden: tuple[Modifier, ...] = ()
    blind: bool = False

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [Option("roll", f"{who.name}: {self.what}")]

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, f"is asked for a roll: {self.what}")

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return False

    def roll(self, scene: Scene, who: Character) -> None:
        with scene.blindly(self.blind):
            scene.ruleset.roll_typed(scene, who, self.what, self.hidden)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        self.take_default(scene, who)

    def take_default(self, scene: Scene, who: Character) -> None:
        first = len(scene.events)
        try:
            self.roll(scene, who)
        except Refusal as reason:
            # Things have changed since the request, which must not hold the clock for ever.
            scene.note(who, "makes no roll", detail=str(reason))
        # A digest leaves out rolls, and this one has no other effect to show.
        if first and isinstance(scene.events[0], TimePassed):
            scene.events += [outcome_of(event) for event in scene.events[first:] if isinstance(event, Roll)]
