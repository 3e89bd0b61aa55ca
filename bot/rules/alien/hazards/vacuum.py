"""Vacuum and explosive decompression (p. 107)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.alien.actions import Cost, spend_or_refuse
from bot.rules.alien.effort import Acting, Effort, hindrance, require_able
from bot.rules.alien.hazards.airless import Airless
from bot.rules.alien.hazards.exposure import Expose
from bot.rules.alien.nature import is_synthetic
from bot.rules.alien.offers import is_offered
from bot.rules.alien.pools import DicePool, count_sixes
from bot.rules.alien.skills import skill_pool
from bot.rules.alien.stats import ROUND, TURN
from bot.rules.alien.trial import stamina_pool
from bot.rules.character import Character, Seen
from bot.rules.condition import Condition
from bot.rules.errors import Refusal
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene

PAGE = "p. 107"
_BULKHEAD = 6


def _offer_suit(scene: Scene, who: Character) -> None:
    if not (is_offered(scene, who, SuitUp) or scene.hidden or hindrance(who) or is_synthetic(who)):
        scene.offer(who, f"Suit up: {who.name}", SuitUp())


class Vacuum(Airless):
    name = "vacuum"
    page = PAGE

    tried_suit: bool = False
    """In this Round. It is a slow action, so there is one try in each."""

    def interval(self) -> int:
        return ROUND

    def begin(self, scene: Scene, who: Character) -> None:
        super().begin(scene, who)
        _offer_suit(scene, who)

    def revealed(self, scene: Scene, who: Character) -> None:
        _offer_suit(scene, who)

    def succeed(self, scene: Scene, who: Character) -> None:
        self.tried_suit = False

    def try_suit(self, scene: Scene) -> bool:
        tried, self.tried_suit = self.tried_suit, True
        return not tried


class Decompression(Condition):
    name = "decompression"
    aliases = ("breach", "explosive decompression")
    page = PAGE

    braced: bool = False
    """A Stamina success has been made for the next action."""
    suit_round: int | None = None
    """The Round, counted from its start, of the last try at suiting up."""

    def describe(self, who: Character) -> str:
        return "each action needs Stamina first; vacuum when the room is empty"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + TURN
        _offer_suit(scene, who)

    def notice(self, scene: Scene, who: Character, signal: Acting) -> None:
        if signal.skill == "Stamina" or self.secret:
            return
        if not self.braced:
            Bracing().attempt(scene, who, stamina_pool(who, "the escaping air", PAGE))
        signal.prevented, self.braced = not self.braced, False

    def try_suit(self, scene: Scene) -> bool:
        last, self.suit_round = self.suit_round, (scene.now - self.started) // ROUND
        return last != self.suit_round

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        if not who.find(Vacuum, scene.as_hidden):
            scene.attach(who, Vacuum())


def _exposures(who: Character) -> list[Vacuum | Decompression]:
    return [each for each in who.conditions if isinstance(each, Vacuum | Decompression) and not each.secret]


class Bracing(Effort):
    """The Stamina roll that an action needs while a room empties."""

    name = "bracing"

    def stands(self, scene: Scene, who: Character) -> bool:
        return who.find(Decompression) is not None and super().stands(scene, who)

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        for decompression in who.every(Decompression, Seen.ALL):
            decompression.braced = pool.succeeded
        if not pool.succeeded:
            scene.note(who, "can only hold on, and loses the action", PAGE)
        elif pool.pushes or pool.bought:
            scene.note(who, "can act after all: roll the action again", PAGE)


class Suiting(Effort):
    name = "suiting up"

    def stands(self, scene: Scene, who: Character) -> bool:
        exposures = _exposures(who)
        return bool(exposures) and not any(each.waiting for each in exposures) and super().stands(scene, who)

    def conclude(self, scene: Scene, who: Character, pool: DicePool) -> None:
        if pool.succeeded:
            scene.note(who, "gets into a suit", PAGE)
            for exposure in _exposures(who):
                scene.end(who, exposure)


class SuitUp(Procedure):
    def apply(self, scene: Scene, who: Character) -> None:
        if not _exposures(who):
            raise Refusal(f"{who.name} is no longer facing vacuum.")
        require_able(who)
        for exposure in _exposures(who):
            if exposure.due is not None and exposure.due <= scene.now:
                raise Refusal(f"{who.name} must first get through this Round's Stamina roll. /clock show has it.")
            if not exposure.try_suit(scene):
                raise Refusal(f"Suiting up is a slow action, so {who.name} can try again next Round.")
        spend_or_refuse(scene, who, Cost.SLOW)
        Suiting().attempt(scene, who, skill_pool(who, "Mobility"))
        if _exposures(who):
            _offer_suit(scene, who)


class LoseAir(Expose):
    command = "hazard vacuum"

    kind: Literal["vacuum", "decompression", "breach"] = "vacuum"
    damage: int | None = None
    armour: int | None = None

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if self.damage is None and self.armour is not None:
            raise Refusal("Give the base Damage of the shot that hit the bulkhead too.")
        if self.damage is not None and not self._breaches(scene, self.damage):
            return
        for who in party:
            self.expose_once(scene, who, Vacuum() if self.kind == "vacuum" and self.damage is None else Decompression())

    def _breaches(self, scene: Scene, damage: int) -> bool:
        armour = _BULKHEAD if self.armour is None else self.armour
        breached = damage > count_sixes(scene, None, "Bulkhead armour", armour, PAGE)
        scene.note(None, "The bulkhead is breached" if breached else "The bulkhead holds", PAGE)
        return breached
