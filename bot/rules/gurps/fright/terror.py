"""States that a failed Fright Check leaves, beyond stun and fainting (B360-B361)."""

from typing import ClassVar

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.gametime import DAY, HOUR, MINUTE
from bot.rules.gurps.afflictions.affliction import impose, lift
from bot.rules.gurps.afflictions.incapacitating import Retching
from bot.rules.gurps.rolls.success import ATTRIBUTE_LABELS, resist
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag

_PAGE = "B361"


class Shaken(Condition):
    name = "shaken"
    page = _PAGE
    phase = Phase.EXPIRY
    penalties = {Tag.ACTION: -2}

    def describe(self, who: Character) -> str:
        return "skill and attribute rolls −2"


class Overcome(Condition):
    """It holds for a time, and then until a roll succeeds."""

    page = _PAGE
    phase = Phase.RECOVERY
    blocked = frozenset({Ability.ACT, Ability.DEFEND})
    rolls = True
    addable = False
    gm_only = True
    attribute: ClassVar[str] = "ht"
    interval: ClassVar[int] = MINUTE

    seconds: int = MINUTE
    """Until the first roll."""

    def describe(self, who: Character) -> str:
        return f"can't act until a {ATTRIBUTE_LABELS[self.attribute]} roll succeeds"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + self.seconds

    def wait(self, scene: Scene, who: Character) -> int:
        """Seconds from a failed roll to the next."""
        return self.interval

    def fall_due(self, scene: Scene, who: Character) -> None:
        if resist(scene, who, self.attribute, "to recover", page=self.page).success:
            scene.end(who, self)
            self.recovered(scene, who)
        else:
            self.due = scene.now + self.wait(scene, who)

    def recovered(self, scene: Scene, who: Character) -> None:
        """What follows a successful roll."""


def _shake(scene: Scene, who: Character, seconds: int) -> None:
    with scene.openly():
        scene.attach(who, Shaken(due=scene.now + seconds))


class SickWithFear(Overcome):
    name = "sick with fear"
    blocked = frozenset()
    shown = False
    interval = 1

    def begin(self, scene: Scene, who: Character) -> None:
        super().begin(scene, who)
        impose(scene, who, Retching, self.name)

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Retching, self.name)


class Panicking(Overcome):
    name = "panicking"
    blocked = frozenset({Ability.ACT})
    attribute = "will"


class Swooning(Overcome):
    name = "in a deep faint"
    interval = 30 * MINUTE

    def recovered(self, scene: Scene, who: Character) -> None:
        _shake(scene, who, 6 * HOUR)


class FrightComa(Overcome):
    name = "coma from fright"

    def wait(self, scene: Scene, who: Character) -> int:
        return scene.throw(who, d6(1), "more hours") * HOUR


class Catatonic(Overcome):
    name = "catatonic"

    seconds: int = DAY
    untended: bool = False
    days_untended: int = 0

    def describe(self, who: Character) -> str:
        return super().describe(who) + ("; untended, so losing more HP each day" if self.untended else "")

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.untended and could_kill(who, self.days_untended + 1)

    def wait(self, scene: Scene, who: Character) -> int:
        self.seconds += scene.throw(who, d6(1), "more days") * DAY
        return DAY

    def fall_due(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY
        if self.untended:
            self.days_untended += 1
            injure(scene, who, self.days_untended, "untended catatonia", self.page)
        if scene.now - self.started >= self.seconds:
            super().fall_due(scene, who)

    def recovered(self, scene: Scene, who: Character) -> None:
        _shake(scene, who, self.seconds)


class Tend(Procedure):
    """The GM's switch for whether anyone looks after a catatonic character."""

    reach = Reach.NOBODY

    tended: bool

    @classmethod
    def offer(cls, scene: Scene, who: Character, *, tended: bool) -> None:
        scene.offer(who, f"{who.name} is {'tended again' if tended else 'left untended'}", cls(tended), to_gm=True)

    def apply(self, scene: Scene, who: Character) -> None:
        catatonic = who.find(Catatonic, Seen.ALL)
        if catatonic is None:
            raise Refusal(f"{who.name} is no longer catatonic.")
        catatonic.untended = not self.tended
        scene.note(who, "is looked after" if self.tended else "is left untended, and will lose HP each day", _PAGE)
        self.offer(scene, who, tended=not self.tended)
