"""Air, water, food and power (pp. 34-35)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from bot.rules.alien.effort import EXERTIONS, Acted
from bot.rules.alien.hazards.airless import Suffocation
from bot.rules.alien.hazards.needs import Dehydrated, Starving
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.pools import count_ones
from bot.rules.alien.stats import INTERVAL_NAMES, MOST_SUPPLY, MOST_SUPPLY_DICE, SUPPLIES, TURN
from bot.rules.alien.trial import Trial
from bot.rules.belongings import change_item, item_named, put_item
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY
from bot.rules.items import Item
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import choose, clean, fold, listed

PAGE = "p. 34"
_INTERVALS = {"air": TURN, "water": DAY, "food": DAY, "power": TURN}
_WITHOUT: dict[str, type[Trial]] = {"air": Suffocation, "water": Dehydrated, "food": Starving}
_FRUGAL = {"air": "calm breather", "food": "light eater"}
_GROUPS = {"all": ("air", "water", "food"), "exertion": ("air", "water")}
_TYPED = re.compile(r"(\D+?)(?: ?[:=]? ?([+-]?) ?(\d+))?")
_RATING_FIRST = re.compile(r"^([+-]?\d+) ?(\D+)$")
_AND = re.compile(r" ?, ?(?:and )?| and ", re.IGNORECASE)


def rating(who: Character, supply: str) -> int | None:
    """None if the supply is not tracked."""
    item = item_named(who, supply)
    return int(item.quantity) if item else None


def check_rating(supply: Item) -> None:
    if supply.unit or supply.max_uses or supply.quantity % 1 or supply.quantity > MOST_SUPPLY:
        raise Refusal(f"A supply's rating is a whole number, limited to {MOST_SUPPLY:,}, as in {supply.name} 5.")


def is_needed(who: Character, supply: str) -> bool:
    return not who.state.npc and (supply == "power" or not is_synthetic(who))


def _consume(scene: Scene, who: Character, supply: str) -> None:
    item = item_named(who, supply)
    dice = min(int(item.quantity), MOST_SUPPLY_DICE) if item else 0
    if dice and who.sheet.trait(_FRUGAL.get(supply, "")):
        dice = max(1, dice - 2)
    if item and dice:
        used = count_ones(scene, who, f"{item.name} {item.quantity}", dice, PAGE)
        change_item(scene, who, item, -used, page=PAGE)
    check_empty(scene, who, supply)


def days_of(left: int) -> float:
    """About how many daily rolls a rating lasts: each die takes a point one time in six."""
    return max(0, left - MOST_SUPPLY_DICE) + sum(6 / dice for dice in range(1, min(left, MOST_SUPPLY_DICE) + 1))


def check_empty(scene: Scene, who: Character, supply: str) -> None:
    known = any(each.supply == supply for each in who.every(RunOut, Seen.ALL))
    if rating(who, supply) == 0 and is_needed(who, supply) and not known:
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
        exertion = ", and after exertion" if self.supply in _GROUPS["exertion"] else ""
        return f"a supply roll each {INTERVAL_NAMES[_INTERVALS[self.supply]]}{exertion}"

    def settle(self, scene: Scene, who: Character) -> None:
        if not is_needed(who, self.supply):
            scene.end(who, self)
        elif not rating(who, self.supply):
            self.due = None
            check_empty(scene, who, self.supply)
        elif self.due is None:
            self.due = scene.now + _INTERVALS[self.supply]

    def fall_due(self, scene: Scene, who: Character) -> None:
        _consume(scene, who, self.supply)
        scene.stir(who)

    def notice(self, scene: Scene, who: Character, signal: Acted) -> None:
        if signal.skill in EXERTIONS and self.supply in _GROUPS["exertion"]:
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
        if rating(who, self.supply) != 0:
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
        if rating(who, self.supply) != 0 or not is_needed(who, self.supply):
            scene.end(who, self)

    def relieve(self, scene: Scene, who: Character) -> None:
        stop_consuming(scene, who, self.supply)
        scene.end(who, self)

    def ended(self, scene: Scene, who: Character) -> None:
        if self.supply in _WITHOUT and (lack := self._lack(who)) is not None and not lack.easing:
            lack.relieve(scene, who)


def _running(who: Character, supply: str) -> list[Consuming]:
    return [each for each in who.every(Consuming) if each.supply == supply]


def consume_on_the_clock(scene: Scene, who: Character, supply: str) -> bool:
    """False if it is on the clock already."""
    if _running(who, supply):
        return False
    scene.attach(who, Consuming(supply=supply))
    return True


def stop_consuming(scene: Scene, who: Character, supply: str) -> bool:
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
        rated = [who for who in party if not who.state.npc and any(rating(who, each) for each in SUPPLIES)]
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
        needed = [supply for supply in _GROUPS.get(name, (name,)) if is_needed(who, supply)]
        if not needed:
            scene.note(who, "is an NPC, and tracks no supplies" if who.state.npc else "is a synthetic, and needs none")
            return
        if name == "exertion":
            for suffocation in who.every(Suffocation, Seen.ALL):
                suffocation.exert(scene, who)
        if typed[3]:
            for supply in needed:
                _set(scene, who, supply, typed[2], int(typed[3]))
        tracked = [supply for supply in needed if rating(who, supply) is not None]
        if not tracked:
            scene.note(who, f"has no rating for {listed(needed, 'or')}. Give one, as in /supply {needed[0]} 5")
        for supply in tracked:
            if self.clock:
                self._run_clock(scene, who, supply)
            elif not typed[3]:
                if not rating(who, supply):
                    scene.note(who, f"has no {supply} left to roll")
                _consume(scene, who, supply)

    def _run_clock(self, scene: Scene, who: Character, supply: str) -> None:
        if self.clock == "stop":
            if not stop_consuming(scene, who, supply):
                scene.note(who, f"is not using {supply} on the clock")
        elif not consume_on_the_clock(scene, who, supply):
            scene.note(who, f"is already using {supply}")


def _set(scene: Scene, who: Character, supply: str, sign: str, number: int) -> None:
    item = item_named(who, supply) or Item(supply.capitalize(), 0)
    left = {"": number, "+": item.quantity + number, "-": item.quantity - number}[sign]
    check_rating(item := replace(item, quantity=max(0, left)))
    put_item(scene, who, item)
    check_empty(scene, who, supply)
