"""The D66 table of critical injuries (p. 100)."""

from enum import IntEnum

from msgspec import Struct

from bot.rules.alien.stats import ROUND, SHIFT, TURN
from bot.rules.gametime import DAY


class Gait(IntEnum):
    """How well someone can move, best first."""

    RUN = 0
    SLOW_RUN = 1
    CRAWL = 2
    NONE = 3


class Wound(Struct, frozen=True):
    name: str
    healing_dice: int = 0
    """D6s of days. An injury that lasts and has none is permanent, unless Medical Aid ends it."""
    penalties: dict[str, int] = {}
    effect: str = ""
    time_limit: int = 0
    """Seconds between Death Rolls, for a fatal injury."""
    aid: int = 0
    """The modifier to the roll that saves the life."""
    until_aid: bool = False
    hurts: bool = False
    gait: Gait = Gait.RUN

    @property
    def lasts(self) -> bool:
        return bool(self.penalties or self.effect)


_SLOW = "running is a slow action"
_ARM = "one arm is useless"
_CRAWL = "can only crawl"
_HURTS = "1 damage for each Mobility or Close Combat roll"
_SIGHT = {"Observation": -2, "Ranged Combat": -2}

DEADLY = range(63, 67)
INJURIES = {
    11: Wound("out of breath"),
    12: Wound("dazed"),
    13: Wound("in great pain"),
    14: Wound("hurt ankle", 0, {"Mobility": -2}, "can't run", until_aid=True, gait=Gait.CRAWL),
    15: Wound("clouded vision", 0, _SIGHT, until_aid=True),
    16: Wound("head injury", 1, {"Mobility": -2}),
    21: Wound("ear injury", 1, {"Observation": -2}),
    22: Wound("toe injury", 1, effect=_SLOW, gait=Gait.SLOW_RUN),
    23: Wound("hand injury", 1, effect="one hand is useless"),
    24: Wound("broken teeth", 1, {"Manipulation": -2}),
    25: Wound("thigh wound", 2, effect=_SLOW, gait=Gait.SLOW_RUN),
    26: Wound("shoulder wound", 1, effect=_ARM),
    31: Wound("nose injury", 1, {"Manipulation": -1, "Observation": -1}),
    32: Wound("groin injury", 1, effect=_HURTS, hurts=True),
    33: Wound("rib injury", 2, {"Mobility": -2, "Close Combat": -2}),
    34: Wound("eye injury", 2, _SIGHT),
    35: Wound("knee injury", 2, effect=_CRAWL, gait=Gait.CRAWL),
    36: Wound("arm fracture", 2, effect=_ARM),
    41: Wound("leg fracture", 2, effect=_CRAWL, gait=Gait.CRAWL),
    42: Wound("foot injury", 3, effect=_CRAWL, gait=Gait.CRAWL),
    43: Wound("elbow injury", 3, effect=_ARM),
    44: Wound("lung wound", 1, {"Stamina": -2, "Mobility": -2}, time_limit=DAY),
    45: Wound("gut wound", 1, effect=_HURTS, time_limit=SHIFT, hurts=True),
    46: Wound("bowel wound", 2, effect="exposed to disease", time_limit=SHIFT),
    51: Wound("kidney wound", 2, {"Mobility": -2}, _CRAWL, DAY, gait=Gait.CRAWL),
    52: Wound("cut arm artery", 1, effect=_ARM, time_limit=TURN, aid=-1),
    53: Wound("cut leg artery", 1, effect=_SLOW, time_limit=TURN, aid=-1, gait=Gait.SLOW_RUN),
    54: Wound("lost arm", effect=_ARM, time_limit=SHIFT, aid=-1),
    55: Wound("lost leg", effect=_CRAWL, time_limit=SHIFT, aid=-1, gait=Gait.CRAWL),
    56: Wound("spine injury", 3, effect="paralysed below the neck", gait=Gait.NONE),
    61: Wound("cut neck vein", 2, {"Stamina": -1}, time_limit=ROUND, aid=-1),
    62: Wound("torn aorta", 3, {"Stamina": -2}, time_limit=ROUND, aid=-2),
}
