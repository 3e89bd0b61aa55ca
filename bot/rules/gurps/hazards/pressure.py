"""Crushing pressure, and the time that can be spent at depth (B435)."""

from bot.rules import units
from bot.rules.character import Character
from bot.rules.condition import Paced
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE, show_duration
from bot.rules.gurps.hazards.bends import AscendFast, risk_bends
from bot.rules.gurps.hazards.exposure import expose, worst_margin
from bot.rules.gurps.hazards.gravity_and_pressure_units import is_pressure, read_pressure
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import fold

_FEET_PER_ATMOSPHERE = 33
_SAFE_TIMES = ((2.5, 80 * MINUTE), (4, 22 * MINUTE))


def _support(who: Character) -> int:
    return who.sheet.level("pressure support")


def _safe_time(who: Character, ratio: float) -> int | None:
    """How long someone can stay at this multiple of their native pressure and still come straight up."""
    if _support(who) >= 2 or ratio <= (10 if _support(who) else 2):
        return None
    return next((seconds for limit, seconds in _SAFE_TIMES if ratio <= limit), 0)


class Pressure(Paced):
    name = "pressure"
    page = "B435"
    rolls = True

    atmospheres: int | float = 50
    native: int | float = 1
    deepest: int | float = 0
    """The highest earlier pressure of this dive, in atmospheres."""
    squeezed: bool = False
    """The roll on exposure has been made."""

    def _crushing(self, who: Character) -> tuple[Modifier, ...]:
        """The modifiers of the roll, or nothing if there is no roll."""
        ratio, step = self.atmospheres / self.native, 100 if _support(who) == 2 else 10
        if _support(who) >= 3 or ratio <= step:
            return ()
        return Modifier(3, "as standard"), Modifier(-int(ratio // step), "pressure")

    def _safe_time(self, who: Character) -> int | None:
        return _safe_time(who, max(self.deepest, self.atmospheres) / self.native)

    def describe(self, who: Character) -> str:
        terms = ["HT every minute against crushing"] if self._crushing(who) else []
        if (safe := self._safe_time(who)) is not None:
            terms.append("a fast ascent risks the bends" + (f" after {show_duration(safe)}" if safe else ""))
        return f"{units.amount(self.atmospheres, 'atm')}: {'; '.join(terms) or 'safe for any time'}"

    def saturated(self, scene: Scene, who: Character) -> bool:
        safe = self._safe_time(who)
        return safe is not None and (not safe or scene.now - self.started > safe)

    def period(self, scene: Scene, who: Character) -> int | None:
        if not self._crushing(who):
            self.squeezed = False
            return None
        return MINUTE if self.squeezed else 0

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, worst_margin(who, *self._crushing(who)) * max(1, stat(who.sheet, "sm")))

    def step(self, scene: Scene, who: Character) -> None:
        self.squeezed = True
        rolled = resist(scene, who, "ht", "against pressure", *self._crushing(who), page=self.page)
        injure(scene, who, -rolled.margin * max(1, stat(who.sheet, "sm")), "crushing pressure", self.page)

    def relieve(self, scene: Scene, who: Character) -> None:
        if self.saturated(scene, who):
            scene.note(who, "must decompress slowly, or risk the bends", self.page)
            scene.offer(who, f"{who.name} came up fast", AscendFast())
        scene.end(who, self)


def change_pressure(scene: Scene, who: Character, atmospheres: float, native: float | None = None) -> None:
    """Go to a new pressure at once. Coming back to twice the native one or less ends the dive."""
    dive = who.find(Pressure, scene.as_hidden, exactly=True)
    deepest = max(dive.deepest, dive.atmospheres) if dive else 0
    safe = 2 * (native or (dive.native if dive else 1))
    if dive and atmospheres <= safe:
        scene.end(who, dive)
        if deepest > safe and dive.saturated(scene, who):
            risk_bends(scene, who)
    elif atmospheres <= safe:
        scene.note(who, f"is safe at {units.amount(atmospheres, 'atm')} for any time", Pressure.page)
    else:
        expose(scene, who, Pressure, atmospheres=atmospheres, native=native, deepest=deepest)


class Dive(Procedure):
    command = "hazard pressure"

    depth: str
    native: str | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        native = read_pressure(self.native, "native pressure") if self.native else None
        if native == 0:
            raise Refusal("The native pressure must be above 0.")
        if is_pressure(self.depth):
            atmospheres = read_pressure(self.depth)
        else:
            feet = 0 if fold(self.depth) == "surface" else 3 * units.length(self.depth, "yd", "depth")
            scene.note(who, f"is {units.amount(feet, 'ft')} down" if feet else "surfaces")
            atmospheres = round(1 + feet / _FEET_PER_ATMOSPHERE, 4)
        change_pressure(scene, who, atmospheres, native)
