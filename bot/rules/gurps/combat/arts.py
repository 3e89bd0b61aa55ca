"""How rules that build on combat, such as magic, add to a fighter's turn and defences."""

from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.condition import Listener
from bot.rules.decisions import Option
from bot.rules.gurps.combat.defences import left_of
from bot.rules.gurps.combat.strike import Strike
from bot.rules.scene import Scene


class Ward(NamedTuple):
    """A defence that is no dodge, parry or block. It is used only by choice, and stops one hit."""

    option: Option
    roll: Callable[[], bool]

    def react(self, scene: Scene, who: Character, strike: Strike) -> Strike | None:
        return left_of(scene, who, strike, 1) if self.roll() else replace(strike, tried=(*strike.tried, "art"))


class Art(Listener):
    """The game lists it among its listeners."""

    key: ClassVar[str]
    """The keys of its options are this, a hyphen and a word of its own."""

    def turn_options(self, scene: Scene, who: Character) -> Iterable[Option]:
        """Buttons, since the card has no room for another menu."""
        raise NotImplementedError

    def take_turn(self, scene: Scene, who: Character, word: str) -> None:
        raise NotImplementedError

    def wards(self, scene: Scene, who: Character, strike: Strike) -> Iterable[Ward]:
        """Those that are legal against a strike."""
        raise NotImplementedError

    def defend(self, scene: Scene, who: Character, text: str) -> bool:
        """Carry out a /defend, if it names something of this art."""
        raise NotImplementedError


def arts(scene: Scene) -> list[Art]:
    return [each for each in scene.ruleset.listeners if isinstance(each, Art)]


def wards(scene: Scene, who: Character, strike: Strike) -> list[Ward]:
    return [ward for art in arts(scene) for ward in art.wards(scene, who, strike)]
