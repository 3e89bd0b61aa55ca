"""The stress level (p. 103)."""

from bot.rules.alien.nature import feels_stress
from bot.rules.character import Character
from bot.rules.common.plain import signed_change
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability


def stress(who: Character) -> int:
    return who.state.pools["stress"] if feels_stress(who) else 0


def change_stress(scene: Scene, who: Character, change: int, cause: str = "", page: str = "") -> None:
    if feels_stress(who):
        scene.change_pool(who, "stress", max(change, -stress(who)), cause, page)


class ChangeStress(Procedure):
    command = "stress"
    elsewhere = "fp"

    change: str

    def apply(self, scene: Scene, who: Character) -> None:
        before = stress(who)
        change_stress(scene, who, signed_change(scene, who, self.change))
        if stress(who) == before:
            scene.note(who, f"stays at stress {before}" if feels_stress(who) else "has no stress level")
        elif stress(who) < before and (blocker := who.blocker(Ability.CALM)):
            scene.note(who, f"gets no relief from rest or a signature item, only from drugs: {blocker.title}", "p. 104")
