"""Air, water, food and power (pp. 34-35)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from bot.rules.alien.effort import EXERTIONS, Acted
from bot.rules.alien.hazards.airless import Suffocation
from bot.rules.alien.hazards.needs import Dehydrated, Starving
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.pools import count_ones
from bot.rules.alien.stats import COUNTERS, INTERVAL_NAMES, SUPPLIES, TURN
from bot.rules.alien.trial import Trial
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import choose, clean, fold, listed

PAGE = "p. 34"
_INTERVALS = {"air": TURN, "water": DAY, "food": DAY, "power": TURN}
_WITHOUT: dict[str, type[Trial]] = {"air": Suffocation, "water": Dehydrated, "food": Starving}
_FRUGAL = {"air": "calm breather", "food": "light eater"}
_GROUPS = {"all": ("air", "water", "food"), "exertion": ("air", "water")}
_MOST_DICE = 6
_MOST = 1000
_TYPED = re.compile(r"(\D+?)(?: ?[:=]? ?([+-]?) ?(\d+))?")
_RATING_FIRST = re.compile(r"^([+-]?\d+) ?(\D+)$")
_AND = re.compile(r" ?, ?(?:and )?| and ", re.IGNORECASE)


def _needs(who: Character, supply: str) -> bool:
    return not who.state.npc and (supply == "power" or not is_synthetic(who))


def _consume(scene: Scene, who: Character, supply: str) -> None:
    dice = min(who.state.pools.get(supply, 0), _MOST_DICE)
    if dice and who.sheet.trait(_FRUGAL.get(supply, "")):
        dice = max(1, dice - 2)
    if dice:
        used = count_ones(scene, who, f"{COUNTERS[supply]} {who.state.pools[supply]}", dice, PAGE)
        scene.change_pool(who, supply, -used, page=PAGE)
    check_empty(scene, who, supply)


def check_empty(scene: Scene, who: Character, supply: str) -> None:
    known = any(each.supply == supply for each in who.every(RunOut, Seen.ALL))
    if who.state.pools.get(supply) == 0 and _needs(who, supply) and not known:
        with scene.openly():
            scene.attach(who, RunOut(supply=supply))


class Supplied(Condition):
    page = PAGE
    phase = Phase.NEED
    stacks = True
    addable = False

    supply: str = "air"


class Consuming(Supplied):
    name = "using supplies"

    @property
    def title(self) -> str:
        return f"using {self.supply}"

    def describe(self, who: Character) -> str:
        exertion = ", and after exertion" * (self.supply in _GROUPS["exertion"])
        return f"a supply roll each {INTERVAL_NAMES[_INTERVALS[self.supply]]}{exertion}"

    def settle(self, scene: Scene, who: Character) -> None:
        if not _needs(who, self.supply):
            scene.end(who, self)
        elif not who.state.pools.get(self.supply):
            self.due = None
            check_empty(scene, who, self.supply)
        elif self.due is None:
            self.due = scene.now + _INTERVALS[self.supply]

    def fall_due(self, scene: Scene, who: Character) -> None:
        _consume(scene, who, self.supply)
        scene.stir(who)

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Acted) and signal.skill in EXERTIONS and self.supply in _GROUPS["exertion"]:
            _consume(scene, who, self.supply)


class RunOut(Supplied):
    name = "out of supplies"

    @property
    def title(self) -> str:
        return f"out of {self.supply}"

    def describe(self, who: Character) -> str:
        if self.supply == "power":
            return "powered gear stops"
        return "" if self.due is None else f"{_WITHOUT[self.supply].name} after a day"

    def _lack(self, who: Character) -> Trial | None:
        return next((each for each in who.every(_WITHOUT[self.supply], Seen.ALL) if each.secret == self.secret), None)

    def begin(self, scene: Scene, who: Character) -> None:
        if who.state.pools.get(self.supply) != 0:
            return
        if self.supply == "air":
            self.fall_due(scene, who)
            scene.turning_point(who, "out of air")
        elif self.supply in _WITHOUT:
            self.due = scene.now + DAY

    def fall_due(self, scene: Scene, who: Character) -> None:
        lack = self._lack(who)
        if lack is None or lack.easing:
            scene.attach(who, _WITHOUT[self.supply]())

    def settle(self, scene: Scene, who: Character) -> None:
        if who.state.pools.get(self.supply) != 0 or not _needs(who, self.supply):
            scene.end(who, self)

    def relieve(self, scene: Scene, who: Character) -> None:
        _stop(scene, who, self.supply)
        scene.end(who, self)

    def ended(self, scene: Scene, who: Character) -> None:
        if self.supply in _WITHOUT and (lack := self._lack(who)) is not None and not lack.easing:
            lack.relieve(scene, who)


def _running(who: Character, supply: str) -> list[Consuming]:
    return [each for each in who.every(Consuming) if each.supply == supply]


def _stop(scene: Scene, who: Character, supply: str) -> bool:
    running = _running(who, supply)
    for consuming in running:
        scene.end(who, consuming)
    return bool(running)


class Supply(Procedure):
    command = "supply"
    elsewhere = "condition add"

    what: str
    clock: Literal["start", "stop"] | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return (*SUPPLIES, *_GROUPS)

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        super().run(scene, party)
        rated = [who for who in party if not who.state.npc and any(map(who.state.pools.get, SUPPLIES))]
        sets = any(map(str.isdecimal, self.what))
        if sets and not self.clock and rated and not any(who.find(Consuming) for who in rated):
            scene.note(None, "To roll it as time passes, the GM adds clock: start")

    def apply(self, scene: Scene, who: Character) -> None:
        if self.clock and not scene.caller.is_gm:
            raise Refusal("Only the GM starts and stops supplies on the clock.")
        for what in _AND.split(clean(self.what)):
            self._apply_one(scene, who, _RATING_FIRST.sub(r"\2 \1", what))

    def _apply_one(self, scene: Scene, who: Character, what: str) -> None:
        typed = _TYPED.fullmatch(what)
        if typed is None:
            raise Refusal("Name a supply to roll it, as in air, or give its rating, as in air 5 or air +2.")
        name = "air" if fold(typed[1]) == "oxygen" else choose(typed[1], (*SUPPLIES, *_GROUPS), "supply")
        if name == "exertion" and (typed[3] or self.clock):
            raise Refusal("Exertion rolls air and water once. It takes no rating and no clock.")
        needed = [supply for supply in _GROUPS.get(name, (name,)) if _needs(who, supply)]
        if not needed:
            scene.note(who, "is an NPC, and tracks no supplies" if who.state.npc else "is a synthetic, and needs none")
            return
        if name == "exertion":
            for suffocation in who.every(Suffocation, Seen.ALL):
                suffocation.exert(scene, who)
        if typed[3]:
            for supply in needed:
                _set(scene, who, supply, typed[2], int(typed[3]))
        tracked = [supply for supply in needed if supply in who.state.pools]
        if not tracked:
            scene.note(who, f"has no rating for {listed(needed, 'or')}. Give one, as in /supply {needed[0]} 5")
        for supply in tracked:
            if self.clock:
                self._run_clock(scene, who, supply)
            elif not typed[3]:
                if not who.state.pools[supply]:
                    scene.note(who, f"has no {supply} left to roll")
                _consume(scene, who, supply)

    def _run_clock(self, scene: Scene, who: Character, supply: str) -> None:
        if self.clock == "stop":
            if not _stop(scene, who, supply):
                scene.note(who, f"is not using {supply} on the clock")
        elif _running(who, supply):
            scene.note(who, f"is already using {supply}")
        else:
            scene.attach(who, Consuming(supply=supply))


def _set(scene: Scene, who: Character, supply: str, sign: str, number: int) -> None:
    before = who.state.pools.setdefault(supply, 0)
    rating = max(0, {"": number, "+": before + number, "-": before - number}[sign])
    if rating > _MOST:
        raise Refusal(f"A supply's rating is limited to {_MOST:,}.")
    scene.change_pool(who, supply, rating - before)
    if rating == before:
        scene.note(who, f"has {COUNTERS[supply]} {rating}")
    check_empty(scene, who, supply)
