"""Going without sleep (p. 106)."""

from bot.rules.alien.health import is_broken
from bot.rules.alien.nature import Bodily
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stats import SHIFT
from bot.rules.alien.trial import Trial, stamina_roll
from bot.rules.character import Activity, Character, Seen
from bot.rules.condition import Paced, Phase
from bot.rules.events import Modifier
from bot.rules.gametime import DAY
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import signed

PAGE = "p. 106"


def _asleep(who: Character) -> bool:
    return who.state.activity is Activity.SLEEP or not who.can(Ability.WAKE)


class Exhausted(Trial):
    name = "exhausted"
    aliases = ("exhaustion",)
    page = PAGE
    phase = Phase.NEED
    blocked = frozenset({Ability.CALM})

    days: int = 0

    def describe(self, who: Character) -> str:
        return f"Stamina each day, next at {signed(-self.days - 1)}; no stress relief until a Shift of sleep"

    def begin(self, scene: Scene, who: Character) -> None:
        super().begin(scene, who)
        scene.attach(who, CatchingUp())

    def perilous(self, scene: Scene, who: Character) -> bool:
        return False

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        self.days += 1
        if is_broken(who) or _asleep(who):
            return None
        return stamina_roll(scene, who, "sleep", PAGE, Modifier(-self.days, "sleepless days"))

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        with scene.openly():
            scene.attach(who, Asleep())
        scene.turning_point(who, "collapsed from lack of sleep")


class Asleep(Bodily):
    name = "asleep"
    page = PAGE
    phase = Phase.RECOVERY
    blocked = frozenset({Ability.ACT, Ability.WAKE})

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = self.due or scene.now + SHIFT


class CatchingUp(Paced):
    """The Shift of sleep that ends exhaustion."""

    name = "catching up on sleep"
    phase = Phase.EXPIRY
    shown = False

    def _debts(self, who: Character) -> list[Exhausted]:
        return [each for each in who.every(Exhausted, Seen.ALL) if each.secret == self.secret]

    def period(self, scene: Scene, who: Character) -> int | None:
        return SHIFT if _asleep(who) else None

    def settle(self, scene: Scene, who: Character) -> None:
        # Once the exhaustion is revealed, so is this.
        if self.secret and not self._debts(who):
            self.secret = False
        if self._debts(who):
            super().settle(scene, who)
        else:
            scene.end(who, self)

    def step(self, scene: Scene, who: Character) -> None:
        for exhausted in self._debts(who):
            scene.end(who, exhausted)
