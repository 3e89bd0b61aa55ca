"""The hourly roll of anyone who is nauseated at sea or in free fall (B428)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Paced, Phase
from bot.rules.gametime import HOUR
from bot.rules.gurps.afflictions.incapacitating import Retching, Vomited
from bot.rules.gurps.afflictions.nausea import Nauseated, Queasy
from bot.rules.gurps.hazards.suffocation import Drowning
from bot.rules.scene import Scene


class Tossed(Paced):
    name = "vomiting"
    page = "B428"
    # After the same second's roll to adapt, which may end the nausea.
    phase = Phase.NEED
    shown = False
    stacks = True

    causes: tuple[str, ...] = ()
    suited: bool = False

    def finished(self, who: Character) -> bool:
        return not who.find(Nauseated)

    def period(self, scene: Scene, who: Character) -> int:
        return HOUR

    def step(self, scene: Scene, who: Character) -> None:
        scene.signal(who, Queasy())
        if who.find(Retching, Seen.ALL):
            self._flood_suit(scene, who)

    def notice(self, scene: Scene, who: Character, signal: Vomited) -> None:
        self._flood_suit(scene, who)

    def _flood_suit(self, scene: Scene, who: Character) -> None:
        if self.suited and not who.find(Drowning, Seen.ALL):
            with scene.openly():
                scene.attach(who, Drowning())


def start_motion(scene: Scene, who: Character, cause: str) -> Tossed:
    begun = next((each for each in who.every(Tossed, Seen.ALL) if cause in each.causes), None)
    motion = begun or who.find(Tossed, scene.as_hidden, exactly=True) or scene.attach(who, Tossed())
    if cause not in motion.causes:
        motion.causes += (cause,)
    return motion


def stop_motion(scene: Scene, who: Character, cause: str) -> None:
    # A secret cause may have been revealed since it began.
    for motion in who.every(Tossed, Seen.ALL):
        motion.causes = tuple(other for other in motion.causes if other != cause)
        if not motion.causes:
            scene.end(who, motion)
