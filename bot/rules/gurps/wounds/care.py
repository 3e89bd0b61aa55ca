"""What a physician's care means to the wounds under it (B422-B424)."""

from bot.rules.character import Character, Seen
from bot.rules.condition import Paced
from bot.rules.scene import Scene
from bot.rules.tags import Ability

COMPETENT = 12
"""The Physician skill at which care helps a patient's own rolls (B424)."""
_TRAUMA_TL = 6


class Care(Paced):
    ties = ("doctor",)

    doctor: int | None = None
    """None for a doctor who is not at this table."""
    by_npc: bool = False
    skill: int = COMPETENT
    """The doctor's Physician skill when the care began."""
    tl: int = 8

    def is_given(self, scene: Scene) -> bool:
        """Whether the doctor is there and able to act."""
        if self.doctor is None:
            return True
        doctor = scene.characters.get(self.doctor)
        if doctor is None or not doctor.is_present:
            return False
        return not (doctor.blocker(Ability.ACT, Seen.FELT) or doctor.blocker(Ability.HANDLE, Seen.FELT))

    @property
    def months_saved(self) -> int:
        """What it takes off a lasting injury."""
        return min(3, max(0, self.tl - 4))


def care_given(scene: Scene, who: Character) -> Care | None:
    care = who.find(Care)
    return care if care and care.is_given(scene) else None


def trauma_care(scene: Scene, who: Character) -> Care | None:
    """Care that is advanced enough to keep the mortally wounded alive."""
    care = care_given(scene, who)
    return care if care and care.tl >= _TRAUMA_TL else None
