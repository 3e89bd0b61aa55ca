"""Death Rolls that Medical Aid can stop (p. 99)."""

from bot.rules.alien.health import is_broken
from bot.rules.alien.pools import DicePool
from bot.rules.alien.stats import INTERVAL_NAMES, TURN
from bot.rules.alien.trial import Trial, death_roll
from bot.rules.character import Character, Seen
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import signed


class Dying(Trial):
    name = "dying"
    page = "p. 99"
    stacks = True
    addable = False
    gm_only = True
    ties = ("tried",)

    cause: str = ""
    """As the table may hear it."""
    every: int = TURN
    aid: int = 0
    hazard: str = ""
    """The hazard behind it. This kind keeps a character down, and ends if they get up."""
    tried: dict[int, int] = {}
    """The modifier with which each healer last failed."""

    @property
    def title(self) -> str:
        return f"dying ({self.cause})" if self.cause else self.name

    def describe(self, who: Character) -> str:
        aid = f" at {signed(self.aid)}" if self.aid else ""
        return f"a Death Roll each {INTERVAL_NAMES[self.every]} until /treat save-life succeeds{aid}"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.RISE and bool(self.hazard)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return True

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.every

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        return death_roll(scene, who)

    def settle(self, scene: Scene, who: Character) -> None:
        if self.hazard and not is_broken(who):
            scene.end(who, self)


def start_dying(scene: Scene, who: Character, hazard: str, every: int) -> None:
    """A hazard begins to kill a Broken character. That shows, though a secret hazard is not named."""
    if is_broken(who) and not who.state.dead and all(dying.hazard != hazard for dying in who.every(Dying, Seen.ALL)):
        dying = Dying(cause="" if scene.hidden else hazard, every=every, hazard=hazard)
        with scene.openly():
            scene.attach(who, dying)
