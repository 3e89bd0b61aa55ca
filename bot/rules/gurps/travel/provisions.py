"""A party's food and water on a journey, shared among those who count them (B426)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.belongings import quantity_of, store_item
from bot.rules.character import Character
from bot.rules.common.travellers import Travelling
from bot.rules.food_and_water import FOOD, WATER, supply_in
from bot.rules.gurps.needs.starvation import MEALS_A_DAY, Ate, Starving, Want, has_needs
from bot.rules.gurps.needs.thirst import QUARTS_A_DAY, Dehydrated, Parched, climate_of
from bot.rules.items import Item, converted, tidy
from bot.rules.limits import QUANTITY
from bot.rules.scene import Scene
from bot.rules.timeline import by_the_clock

_UNITS = {FOOD: "", WATER: "qt"}
_LAST_DROP = 0.01


def stocks_of(who: Character, supply: str) -> list[Item]:
    return [item for item in who.state.items if item.carried and supply_in(item.name) == supply]


class Larder:
    """One supply, as the whole party holds it."""

    def __init__(self, party: Sequence[Character], supply: str) -> None:
        self.supply, self.unit = supply, _UNITS[supply]
        stocks = {who: stocks_of(who, supply) for who in party}
        self.keepers = [who for who in party if stocks[who]]
        self.mouths = [who for who in self.keepers if has_needs(who)]
        self.total = sum(quantity_of(item, self.unit) for who in party for item in stocks[who])

    def take(self, scene: Scene, who: Character, wanted: float) -> None:
        """From their own stock first."""
        self.total -= wanted
        for keeper in (who, *self.keepers):
            for item in stocks_of(keeper, self.supply):
                taken = min(wanted, quantity_of(item, self.unit))
                wanted -= self._change(scene, keeper, item, -taken) if taken > 0 else 0
                if wanted < _LAST_DROP / 10:
                    return

    def add(self, scene: Scene, who: Character, found: float) -> None:
        keeper = who if who in self.keepers else self.keepers[0]
        self._change(scene, keeper, stocks_of(keeper, self.supply)[0], found)

    def _change(self, scene: Scene, who: Character, item: Item, change: float) -> float:
        # Unreported, since the digest tells what the party has left.
        left = min(QUANTITY, max(0, item.quantity + converted(change, self.unit, item.unit)))
        store_item(scene, who, replace(item, quantity=tidy(left)))
        return abs(change)


def daily_water(scene: Scene, who: Character, *, in_desert: bool, half: bool) -> float:
    return QUARTS_A_DAY[climate_of(scene, who, in_desert=in_desert)] / (2 if half else 1)


def serve_food(scene: Scene, party: Sequence[Character], *, half: bool, is_skipped: bool) -> bool:
    """One meal, or on half rations every other one. Returns whether anyone went without."""
    larder, short = Larder(party, FOOD), False
    # What there is goes to the weakest.
    for who in sorted(larder.mouths, key=lambda who: who.state.pools["fp"]):
        if is_skipped or larder.total < 1 - _LAST_DROP:
            short = True
            _go_short(scene, who, FOOD, Starving)
            continue
        larder.take(scene, who, 1)
        if not half:
            end_want(scene, who, FOOD)
        if who.find(Starving):
            scene.signal(who, Ate())
    _supply_the_rest(scene, party, larder)
    return short


def serve_water(scene: Scene, party: Sequence[Character], meal: int, *, in_desert: bool, half: bool) -> bool:
    """A third of the day's water, or an even share of what is left. Returns whether anyone went short."""
    larder = Larder(party, WATER)
    daily = {who: daily_water(scene, who, in_desert=in_desert, half=half) for who in larder.mouths}
    portions = {who: _portion(quarts, meal) for who, quarts in daily.items()}
    wanted = sum(portions.values())
    share = 1 if larder.total >= wanted - _LAST_DROP else larder.total / wanted
    for who, portion in portions.items():
        if share:
            larder.take(scene, who, portion * share)
        if half or share < 1:
            _go_short(scene, who, WATER, Parched if daily[who] * share < 1 else Dehydrated)
        else:
            end_want(scene, who, WATER)
    _supply_the_rest(scene, party, larder)
    return bool(portions) and (half or share < 1)


def _portion(daily: float, meal: int) -> float:
    """In tenths of a quart, so that three in a row come to the day's exactly."""
    third = meal % MEALS_A_DAY
    return round(daily * (third + 1) / MEALS_A_DAY, 1) - round(daily * third / MEALS_A_DAY, 1)


def _supply_the_rest(scene: Scene, party: Sequence[Character], larder: Larder) -> None:
    for who in party:
        if who not in larder.mouths:
            end_want(scene, who, larder.supply)


def _want_of(who: Character, supply: str) -> Want | None:
    return who.find(Starving) if supply == FOOD else who.find(Dehydrated)


def _go_short(scene: Scene, who: Character, supply: str, kind: type[Want]) -> None:
    traveller, older = who.find(Travelling) or Travelling(), _want_of(who, supply)
    is_by_hand = older is not None and supply not in traveller.needs
    if type(older) is kind or is_by_hand:
        return
    with by_the_clock(scene, who):
        # The eight hours without are the ones that have just gone by.
        scene.attach(who, kind()).due = scene.now
    if supply not in traveller.needs:
        traveller.needs += (supply,)


def end_want(scene: Scene, who: Character, supply: str) -> None:
    """End any hunger or thirst that the journey began."""
    if (traveller := who.find(Travelling)) and supply in traveller.needs:
        traveller.needs = tuple(each for each in traveller.needs if each != supply)
        if want := _want_of(who, supply):
            scene.end(who, want)
