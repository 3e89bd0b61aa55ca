"""The mortal conditions: coma and heart attack (B429)."""

from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.condition import ACTING, Condition
from bot.rules.gametime import HOUR, MINUTE, show_duration
from bot.rules.gurps.fatigue import RESTING
from bot.rules.gurps.injury import injure
from bot.rules.gurps.stats import stat
from bot.rules.gurps.success import resist
from bot.rules.scene import Scene
from bot.rules.text import fold

_COMA_ROLLS = 12 * HOUR
_HEARTLESS = ("diffuse", "homogenous", "no vitals")


class Coma(Condition):
    name = "coma"
    page = "B429"
    blocked = frozenset({ACTING})
    gm_only = True
    rolls = True

    sinking: bool = False
    """The one roll to wake has failed, or there is none."""

    def describe(self, who: Character) -> str:
        return "HT every 12 h or die" if self.sinking else "one HT roll to wake, after 12 h"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + _COMA_ROLLS
        scene.turning_point(who, "fell into a coma")
        scene.give_up(who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.sinking

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + _COMA_ROLLS
        if self.sinking:
            if not resist(scene, who, "ht", "against death", against=("death",), page=self.page).success:
                kill(scene, who)
        elif resist(scene, who, "ht", "to wake", page=self.page).success:
            scene.end(who, self)
        else:
            self.sinking = True


class HeartAttack(Condition):
    name = "heart attack"
    page = "B429"
    blocked = frozenset({ACTING, RESTING})
    gm_only = True

    def describe(self, who: Character) -> str:
        return f"fatal after {show_duration(_time_to_live(who))} unless resuscitated"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + _time_to_live(who)
        # FP fall straight to the floor, with none of the injury that spending them would bring.
        scene.change_pool(who, "fp", -stat(who.sheet, "fp") - who.state.pools["fp"], self.name, self.page)
        scene.turning_point(who, "heart attack")
        scene.give_up(who)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return True

    def fall_due(self, scene: Scene, who: Character) -> None:
        kill(scene, who)

    def ended(self, scene: Scene, who: Character) -> None:
        injure(scene, who, who.state.pools["hp"], self.name, self.page)


def _time_to_live(who: Character) -> int:
    return max(1, stat(who.sheet, "ht") * MINUTE // 3)


def _begins(who: Character, kind: type[Condition]) -> bool:
    return not who.state.dead and all(each.secret for each in who.every(kind))


def fall_into_coma(scene: Scene, who: Character, *, sinking: bool = False) -> None:
    """With `sinking`, there is no roll to wake."""
    if _begins(who, Coma):
        with scene.openly():
            scene.attach(who, Coma(sinking=sinking))


def heart_attack(scene: Scene, who: Character) -> None:
    """A heart attack, for anyone who has a heart and is not having one already."""
    body = fold(" ".join(trait.detail for trait in who.sheet.traits if fold(trait.name) == "injury tolerance"))
    if _begins(who, HeartAttack) and not any(kind in body for kind in _HEARTLESS):
        with scene.openly():
            scene.attach(who, HeartAttack())
