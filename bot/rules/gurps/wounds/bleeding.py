"""Bleeding, an optional rule (B420), and Hemophilia (B138)."""

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.events import Modifier
from bot.rules.gametime import MINUTE
from bot.rules.gurps.body import missing_hp, tolerances
from bot.rules.gurps.passing_traits import has_trait
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.scene import Scene
from bot.rules.tags import Tag

_WORST_LOSS = 3
_MINUTES_TO_CLOT = 3


class Bleeding(Condition):
    name = "bleeding"
    page = "B420"
    rolls = True

    dry_minutes: int = 0
    flow: int = 0
    """What a hemophiliac's open wounds cost each minute, with no roll."""

    def describe(self, who: Character) -> str:
        return f"{f'{self.flow} HP each minute' if self.flow else 'HT each minute or lose HP'}; /treat bandage"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + MINUTE

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, self.flow or _WORST_LOSS)

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.begin(scene, who)
        loss = self.flow or self._roll(scene, who)
        injure(scene, who, loss, self.name, self.page, treatable=True)

    def _roll(self, scene: Scene, who: Character) -> int:
        lost = Modifier(-(missing_hp(who) // 5), "HP lost")
        rolled = resist(scene, who, "ht", "against bleeding", lost, against=(Tag.BLEEDING,), page=self.page)
        self.dry_minutes = self.dry_minutes + 1 if rolled.success else 0
        if rolled.critical_success or self.dry_minutes == _MINUTES_TO_CLOT:
            scene.end(who, self)
        return _WORST_LOSS if rolled.critical_failure else int(not rolled.success)


def bleed(scene: Scene, who: Character, injury: int, *, open_wound: bool) -> None:
    """Start a wound bleeding, if the table uses the rule or the victim has Hemophilia."""
    flow = injury if has_trait(who, "hemophilia") else 0
    if who.state.dead or "no blood" in tolerances(who.sheet) or not (flow or (open_wound and scene.options.bleeding)):
        return
    if earlier := who.find(Bleeding):
        earlier.dry_minutes = 0
        earlier.flow += flow
    else:
        with scene.openly():
            scene.attach(who, Bleeding(flow=flow))
