"""Vacuum and explosive decompression (B437)."""

from typing import Literal

from bot.rules.character import Character, Seen
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gurps.body import count_of
from bot.rules.gurps.fatigue.fp import AT_REST
from bot.rules.gurps.hazards.bends import risk_bends
from bot.rules.gurps.hazards.breath import breath_seconds
from bot.rules.gurps.hazards.suffocation import Airless, smother
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.crippling import Crippled, cripple
from bot.rules.gurps.wounds.incapacity import ForcedRoll
from bot.rules.gurps.wounds.injury import injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import RollContext, Tag
from bot.rules.turns import in_fight

_PAGE = "B437"


class Vacuum(Airless):
    name = "vacuum"
    page = _PAGE

    def smothers(self, who: Character) -> bool:
        return True

    def period(self, scene: Scene, who: Character) -> None:
        return None

    def begin(self, scene: Scene, who: Character) -> None:
        idle = who.state.activity in AT_REST
        breath = breath_seconds(who, "heavy" if in_fight(scene, who) else "none" if idle else "mild")
        smother(scene, who, self, breath // 2)


class HardOfHearing(Crippled):
    name = "hard of hearing"
    page = _PAGE

    location: str = "ears"

    @property
    def title(self) -> str:
        return "burst eardrums"

    def describe(self, who: Character) -> str:
        return "Hearing −4" + self.outlook

    def modifier(self, who: Character, roll: RollContext) -> int:
        return -4 if Tag.HEARING in roll.tags else 0


def enter_vacuum(scene: Scene, who: Character) -> None:
    if who.find(Vacuum, scene.as_hidden, exactly=True):
        scene.note(who, "is already in vacuum", _PAGE)
    elif not who.state.dead:
        scene.attach(who, Vacuum())


class DecompressionRoll(ForcedRoll):
    name = "eyes and ears"
    page = _PAGE

    def roll(self, scene: Scene, who: Character) -> None:
        for eye in ("right eye", "left eye")[: count_of(who, "eye")]:
            if not resist(scene, who, "ht", f"for the {eye}", Modifier(2, "eye"), page=_PAGE).success:
                cripple(scene, who, eye)
        deafened = not resist(scene, who, "ht", "for the ears", Modifier(-1, "ears"), page=_PAGE).success
        if deafened and not who.find(HardOfHearing, Seen.ALL):
            with scene.openly():
                scene.attach(who, HardOfHearing())


def _decompress(scene: Scene, who: Character) -> None:
    scene.attach(who, DecompressionRoll())
    injure(scene, who, scene.throw(who, d6(1), "injury"), "decompression", _PAGE)
    risk_bends(scene, who)


class EnterVacuum(Procedure):
    command = "hazard vacuum"

    kind: Literal["vacuum", "decompression", "breach"] = "vacuum"
    holding: bool = False

    def apply(self, scene: Scene, who: Character) -> None:
        enter_vacuum(scene, who)
        if who.sheet.trait("vacuum support"):
            return
        if self.holding:
            injure(scene, who, scene.throw(who, d6(1), "injury"), "ruptured lungs", _PAGE)
        if self.kind != "vacuum" and not who.state.dead:
            _decompress(scene, who)
