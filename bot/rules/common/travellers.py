"""What weather and journeys keep on a character."""

from bot.rules.character import Activity, Character
from bot.rules.condition import Condition
from bot.rules.events import Subject
from bot.rules.scene import Scene


class Indoors(Condition):
    name = "out of the weather"
    aliases = ("indoors", "inside")
    gm_only = True

    def describe(self, who: Character) -> str:
        return "the table's heat and cold do not reach them"


class Carried(Condition):
    name = "carried"
    aliases = ("riding", "on a litter")
    gm_only = True

    def describe(self, who: Character) -> str:
        return "on a journey, does not walk or slow the party"


class Travelling(Condition):
    """A place in a journey."""

    name = "travelling"
    shown = False

    given: Activity = Activity.ROUTINE
    """The activity that was last seen. Any other is news of an /activity."""
    own: Activity | None = None
    """What they have chosen to do in place of the day's plan."""
    breaks: int | None = None
    """While they walk, the seconds of rest that go with each hour of it."""
    needs: tuple[str, ...] = ()
    """The supplies for which the journey has started a condition, and must end it."""

    def ended(self, scene: Scene, who: Character) -> None:
        if who.state.activity is self.given:
            scene.set_activity(who, self.own or Activity.ROUTINE)


def breaks_of(who: Character) -> int | None:
    """None unless the character is on a journey's march."""
    return traveller.breaks if (traveller := who.find(Travelling)) else None


def party_of(who: Character) -> Subject:
    """The subject of a digest's line about a whole party. It is posted where `who` plays, and has no name."""
    return Subject(who.id, "", None, False)


def is_party(subject: Subject) -> bool:
    return not subject.name


class PartyReason(str):
    """The reason for a turning point that is the whole party's, and so is told with nobody's name."""
