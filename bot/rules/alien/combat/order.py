"""An attack or a manoeuvre, as it was asked for."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.alien.talents import Situation
from bot.rules.alien_arms import Band
from bot.rules.events import Modifier


class Way(StrEnum):
    AIMED = "aimed"
    SINGLE = "single shot"
    FULL_AUTO = "full auto"
    RAPID = "rapid fire"
    HARD = "hard hitter"
    SUBDUE = "subdue"
    CHARGE = "charge"
    LARGE = "large target"
    SMALL = "small target"
    DIM = "dim light"
    DARK = "darkness"
    UNAWARE = "unaware"
    AMBUSH = "ambush"
    FAST = "fast"
    HOLDING = "grapple attack"
    NO_PUSH = "no push"
    BLOCKED = "blocked"
    ANYWAY = "anyway"
    PREPARED = "prepared"
    """The fighter first does whatever the attack needs, as an NPC always does."""


SIGHT = {Way.LARGE: 2, Way.SMALL: -2, Way.DIM: -1, Way.DARK: -2}
"""What a shot gains or loses by size and light (pp. 94-97)."""
WAY_DICE = {Way.FULL_AUTO: 2, Way.RAPID: -2, Way.HARD: 2, Way.SUBDUE: 2}
RANGE_DICE = {Band.ENGAGED: -3, Band.SHORT: 0, Band.MEDIUM: -1, Band.LONG: -2, Band.EXTREME: -3}
COVERS = {"shrubs": 2, "furniture": 3, "door": 4, "inner bulkhead": 5, "outer bulkhead": 6, "armoured bulkhead": 7}


class Stunt(StrEnum):
    SWAP = "swap cards"
    DROP = "disarm"
    PRONE = "knock prone"
    PUSH_BACK = "push back"
    GRAPPLE = "grapple"
    PIN = "pin down"


class Order(Struct, frozen=True, omit_defaults=True):
    deed: str = "attack"
    """The key of a manoeuvre."""
    weapon: str = ""
    """Its name on the sheet, or that of a signature attack."""
    targets: tuple[int, ...] = ()
    band: Band | None = None
    ways: tuple[Way, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    """What spare sixes go to first."""
    cover: int | None = None
    situations: tuple[Situation, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    remark: str = ""
    """Words that only the table can judge, such as the direction of an overwatch."""
