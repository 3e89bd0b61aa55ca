"""The talent Overkill, which turns a bad panic into an attack (pp. 74-79)."""

from bot.rules.alien.actions import steady
from bot.rules.alien.nature import Bodily
from bot.rules.alien.panic import BERSERK, RESULTS, Outburst, Panic, Panicked, Shaken, panic_level
from bot.rules.alien.stats import TURN
from bot.rules.alien.stress import change_stress
from bot.rules.alien.talents import PAGE
from bot.rules.character import Character
from bot.rules.common.quiet import forget
from bot.rules.condition import Listener, Phase
from bot.rules.decisions import Decision, Option, ask, withdraw
from bot.rules.scene import Scene
from bot.rules.turns import FightEnded

_LEAST_PANIC = 11


class Rampage(Bodily):
    name = "overkill"
    page = PAGE
    phase = Phase.EXPIRY
    addable = False

    def describe(self, who: Character) -> str:
        return "attacks every enemy in sight until one side is Broken"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + TURN

    def notice(self, scene: Scene, who: Character, signal: FightEnded) -> None:
        scene.end(who, self)

    def settle(self, scene: Scene, who: Character) -> None:
        if not who.state.pools["health"]:
            scene.end(who, self)


class OverkillChoice(Decision):
    name = "overkill or panic"
    pings = True

    level: int = _LEAST_PANIC
    was_shaken: bool = False

    def stands(self, scene: Scene, who: Character) -> bool:
        return panic_level(who) == self.level and scene.world.told <= self.started + TURN

    def options(self, scene: Scene, who: Character) -> list[Option]:
        return [Option("overkill", f"Overkill: {who.name}")]

    def announce(self, scene: Scene, who: Character) -> None:
        scene.note(who, "may turn this panic into Overkill", PAGE)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        for condition in (*who.every(Panic), *(() if self.was_shaken else who.every(Shaken))):
            forget(scene, who, condition)
        steady(scene, who)
        change_stress(scene, who, -RESULTS[self.level].stress, "Overkill")
        scene.attach(who, Rampage())
        withdraw(who, Outburst)
        ask(scene, who, Outburst(level=BERSERK), announce=False)


class Overkill(Listener):
    def notice(self, scene: Scene, who: Character, signal: Panicked) -> None:
        if signal.level >= _LEAST_PANIC and who.sheet.trait("overkill"):
            withdraw(who, OverkillChoice)
            ask(scene, who, OverkillChoice(level=signal.level, was_shaken=signal.was_shaken), announce=False)
