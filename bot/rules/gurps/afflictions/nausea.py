"""Nausea and what turns it to vomiting (B428)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Signal
from bot.rules.events import Modifier
from bot.rules.gurps.afflictions.affliction import Affliction, afflict
from bot.rules.gurps.afflictions.incapacitating import Retching
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, WasStunned, force
from bot.rules.scene import Scene
from bot.rules.tags import Tag


class Queasy(Signal):
    """Something has turned the character's stomach: a meal, a stench, a fright, or an hour of motion."""

    modifier: int = 0


class Nauseated(Affliction):
    name = "nauseated"
    aliases = ("nausea", "nauseous")
    penalties = {Tag.ST: -2, Tag.DX: -2, Tag.IQ: -2, Tag.HT: -2, Tag.SKILL: -2, Tag.DEFENSE: -1}

    def describe(self, who: Character) -> str:
        return "attribute and skill rolls −2, defences −1; may vomit"

    def notice(self, scene: Scene, who: Character, signal: Queasy | WasStunned) -> None:
        if not who.find(Retching, Seen.ALL):
            force(scene, who, VomitingRoll(bonus=signal.modifier if isinstance(signal, Queasy) else 0))


class VomitingRoll(ForcedRoll):
    name = "against vomiting"
    page = "B428"

    bonus: int = 0

    def roll(self, scene: Scene, who: Character) -> None:
        if not resist(scene, who, "ht", self.name, Modifier(self.bonus, "circumstances"), page=self.page).success:
            vomit(scene, who)


def retching_seconds(who: Character) -> int:
    return max(1, 25 - stat(who.sheet, "ht"))


def vomit(scene: Scene, who: Character) -> None:
    afflict(scene, who, Retching, retching_seconds(who))
