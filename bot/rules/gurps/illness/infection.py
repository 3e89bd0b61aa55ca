"""Infected wounds (B444)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.events import Modifier
from bot.rules.gametime import DAY
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.course import Course
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.traits import immune
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Tag


class Infected(Course):
    name = "infection"
    page = "B444"
    phase = Phase.DISEASE
    resisted_as = (Tag.INFECTION,)

    agent: Agent = read_agents("infection", "disease, HT, 1 toxic daily until resisted, bacterial")[0]


class Disinfected(Condition):
    name = "antibiotic cover"
    page = "B444"
    phase = Phase.EXPIRY
    addable = False

    def describe(self, who: Character) -> str:
        return "no wound becomes infected"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY


class InfectionRoll(ForcedRoll):
    name = "against infection"
    page = "B444"

    given: tuple[Modifier, ...] = ()

    def roll(self, scene: Scene, who: Character) -> None:
        given = Modifier(3, "as standard"), *self.given
        if not resist(scene, who, "ht", self.name, *given, against=(Tag.INFECTION,), page=self.page).success:
            scene.attach(who, Infected())


def risk_infection(scene: Scene, who: Character, *given: Modifier) -> None:
    """Roll for a wound that was not kept clean. Call it inside `scene.secretly()` to keep the result secret."""
    if immune(who.sheet, Tag.INFECTION) or who.find(Disinfected, Seen.ALL):
        scene.note(who, "is safe from infection", Infected.page)
    else:
        force(scene, who, InfectionRoll(given))


class Infect(Procedure):
    command = "afflict infection"
    reach = Reach.NOBODY

    filth: bool = False
    locale: bool = False
    modifier: int = 0

    def apply(self, scene: Scene, who: Character) -> None:
        filth, locale = Modifier(-2 * self.filth, "filth in the wound"), Modifier(-3 * self.locale, "infected locale")
        risk_infection(scene, who, filth, locale, Modifier(self.modifier, "circumstances"))
