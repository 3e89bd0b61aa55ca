"""Critical injuries, and dying of them (pp. 99-101)."""

from bot.rules.alien.dying import Dying
from bot.rules.alien.effort import EXERTIONS, Acted
from bot.rules.alien.hazards.disease import Disease, expose
from bot.rules.alien.health import Harm, hurt
from bot.rules.alien.injury_table import DEADLY, INJURIES, Wound
from bot.rules.alien.nature import Bodily, feels_stress, is_synthetic
from bot.rules.alien.panic import roll_panic
from bot.rules.alien.pools import roll_d66
from bot.rules.alien.stress import change_stress
from bot.rules.character import Character, Seen
from bot.rules.common.death import kill
from bot.rules.condition import Phase
from bot.rules.dice import d6
from bot.rules.gametime import DAY
from bot.rules.scene import Scene
from bot.rules.tags import RollContext
from bot.rules.text import fold, signed

PAGE = "p. 100"
_PAIN, _BOWEL, _SPINE = 13, 46, 56


class Injury(Bodily):
    name = "critical injury"
    page = PAGE
    phase = Phase.RECOVERY
    stacks = True
    addable = False

    number: int = 31
    tended: bool = False
    """Medical Aid has succeeded on it."""
    nursed: bool = False
    """Care has halved its healing time, which works once."""
    knitted: bool = False
    """Its healing time is up, but it is still fatal."""

    @property
    def wound(self) -> Wound:
        return INJURIES[self.number]

    @property
    def title(self) -> str:
        return f"{self.wound.name} ({self.number})"

    @property
    def awaits_aid(self) -> bool:
        return self.wound.until_aid or (self.number == _SPINE and not self.tended and self.due is not None)

    def tend(self, scene: Scene, who: Character) -> None:
        self.tended = True
        if self.wound.until_aid:
            scene.end(who, self)
        else:
            scene.note(who, "was treated in time, and will move again", PAGE)

    def describe(self, who: Character) -> str:
        wound = self.wound
        terms = [f"{skill} {signed(value)}" for skill, value in wound.penalties.items()] + [wound.effect]
        if self.due is None and not self.knitted:
            terms.append("until Medical Aid" if wound.until_aid else "permanent")
        return ", ".join(filter(None, terms))

    def modifier(self, who: Character, roll: RollContext) -> int:
        if self.secret:
            return 0
        return sum(value for skill, value in self.wound.penalties.items() if fold(skill) in roll.names)

    def notice(self, scene: Scene, who: Character, signal: Acted) -> None:
        if self.wound.hurts and signal.skill in EXERTIONS:
            hurt(scene, who, 1, Harm.BODILY, self.title, PAGE)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.number == _SPINE and not self.tended:
            scene.note(who, "had no Medical Aid in time, and is paralysed for good", PAGE)
        else:
            self.knitted = True
            scene.stir(who)

    def _death_rolls(self, who: Character) -> list[Dying]:
        return [
            dying
            for dying in who.every(Dying, Seen.ALL)
            if (dying.cause, dying.started) == (self.wound.name, self.started)
        ]

    def settle(self, scene: Scene, who: Character) -> None:
        if self.knitted and not self._death_rolls(who):
            scene.end(who, self)

    def ended(self, scene: Scene, who: Character) -> None:
        for dying in self._death_rolls(who):
            scene.end(who, dying)


def attach_injury(scene: Scene, who: Character, number: int, lasts: int | None = None) -> None:
    """The lasting part of an injury: its penalties, its time limit, and its healing time, rolled unless it `lasts`."""
    wound = INJURIES[number]
    due = None
    if wound.healing_dice:
        due = scene.now + (lasts or DAY * scene.throw(who, d6(wound.healing_dice), "days to heal", PAGE))
    scene.attach(who, Injury(number=number, due=due, easing=True))
    if wound.time_limit:
        scene.attach(who, Dying(cause=wound.name, every=wound.time_limit, aid=wound.aid))


def adopt_injury(scene: Scene, who: Character, name: str, lasts: int | None = None) -> bool:
    """Take on an injury that an imported sheet lists, by its D66 number or its name, with no stress or panic."""
    first = fold(name).partition(" ")[0]
    found = [number for number, wound in INJURIES.items() if first == str(number) or fold(name) == wound.name]
    if not found or who.sheet.creature or is_synthetic(who):
        return False
    if INJURIES[found[0]].lasts:
        attach_injury(scene, who, found[0], lasts)
    return True


def roll_injury(scene: Scene, who: Character, *, by_killer: bool) -> int:
    number = roll_d66(scene, who, "critical injury", PAGE)
    if who.sheet.trait("beneath notice"):
        number = min(number, roll_d66(scene, who, "for Beneath Notice, keeping the lower"))
    if by_killer and (turned := int(str(number)[::-1])) > number:
        scene.note(who, f"is struck by a Killer, which turns {number} into {turned}", PAGE)
        return turned
    return number


def injure(scene: Scene, who: Character, number: int) -> None:
    """Suffer a critical injury, and the Panic Roll that it forces."""
    if number in DEADLY:
        scene.note(who, f"is killed outright by critical injury {number}", PAGE)
        kill(scene, who)
        return
    if INJURIES[number].lasts:
        attach_injury(scene, who, number)
    else:
        scene.note(who, f"is {INJURIES[number].name} ({number}), with no lasting harm", PAGE)
    if number == _PAIN:
        change_stress(scene, who, 1, "pain")
    if number == _BOWEL:
        expose(scene, who, Disease(label="gut infection", virulence=6))
    if feels_stress(who):
        roll_panic(scene, who)
