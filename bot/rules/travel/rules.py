"""What a game adds to a journey, and the records that it may keep there."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec import field

from bot.rules.character import Character
from bot.rules.common.travellers import PartyReason, Travelling
from bot.rules.gametime import DAY
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import listed
from bot.rules.travel.itinerary import Itinerary
from bot.rules.travel.plan import Plan
from bot.rules.travel.setbacks import Setback
from bot.rules.travel.surroundings import Local

Unit = Literal["mi", "km"]
MEAL = DAY // 3
_RESTOCKED = 2
"""Days of a supply above which its last day is again worth a stop."""


class TravelRules(Local, kw_only=True):
    unit: ClassVar[Unit]
    page: ClassVar[str] = ""
    is_exact: ClassVar[bool] = True
    """Whether `days_left` is a count, and not an average."""

    terrain: str = "average"
    shown_in: Unit | None = None
    """The unit in which the GM gave the distance."""
    way: Itinerary = field(default_factory=Itinerary)
    setbacks: dict[Setback, int] = {}
    """In days."""
    today: list[Setback] = []
    warned: list[str] = []
    """The supplies whose last day has been told of."""
    found: dict[str, int] = {}
    """What foraging has brought in, by its unit."""

    def speed(self, who: Character) -> float:
        """Units an hour, on average ground."""
        raise NotImplementedError

    def breaks(self, who: Character) -> int:
        """Seconds of rest needed for each hour's walk."""
        raise NotImplementedError

    def hindrance(self, who: Character) -> str:
        """Why the character cannot walk at all, as a phrase that names no secret, if so."""
        return who.why_not(Ability.ACT, "can't walk")

    def flagging(self, scene: Scene, who: Character) -> Setback | None:
        """Why the character should stop for a while, if so."""
        raise NotImplementedError

    def is_recovering(self, who: Character) -> bool:
        """Whether a halt is still doing the character good."""
        raise NotImplementedError

    def sleep_needed(self, who: Character) -> int:
        raise NotImplementedError

    def lose_sleep(self, scene: Scene, who: Character, slept: int) -> None:
        raise NotImplementedError

    def days_left(self, scene: Scene, party: Sequence[Character]) -> dict[str, float]:
        """Of food and of water, for each that someone counts."""
        raise NotImplementedError

    def end_need(self, scene: Scene, who: Character, supply: str) -> None:
        """End the condition for one of `Travelling.needs`."""
        raise NotImplementedError

    def check(self, plan: Plan) -> None:
        """Refuse what the game has no rule for."""

    def remarks(self, scene: Scene, party: Sequence[Character]) -> list[str]:
        """What the GM should know of how the plan will work for this party."""
        return []

    def eat(self, scene: Scene, party: Sequence[Character]) -> None:
        """A third of a day has gone by."""

    def look_after(self, scene: Scene, party: Sequence[Character]) -> None:
        """Someone may have changed. Calling it twice must change nothing more."""

    def break_camp(self, scene: Scene, party: Sequence[Character]) -> None:
        """The day's march begins."""

    def after_walking(self, party: Sequence[Character]) -> None:
        """Some ground has just been covered."""

    def at_dusk(self, scene: Scene, party: Sequence[Character]) -> None:
        pass

    def sentries(self, party: Sequence[Character]) -> list[Character]:
        return [who for who in party if who.can(Ability.ACT)]

    def suffer(self, setback: Setback) -> None:
        if setback not in self.today:
            self.today.append(setback)
            self.setbacks[setback] = self.setbacks.get(setback, 0) + 1

    def watch_supplies(self, scene: Scene, party: Sequence[Character]) -> None:
        """The last day of food, and of water, is a turning point."""
        left = self.days_left(scene, party)
        low = [supply for supply, days in left.items() if days <= 1 and supply not in self.warned]
        self.warned = [supply for supply in (*self.warned, *low) if left.get(supply, 0) <= _RESTOCKED]
        if low:
            scene.turning_point(party[0], PartyReason(f"the party is down to its last day of {listed(low)}"))

    def release(self, scene: Scene, who: Character) -> None:
        """Take a character off the journey."""
        if traveller := who.find(Travelling):
            for supply in traveller.needs:
                self.end_need(scene, who, supply)
            scene.end(who, traveller)
