"""The Fright Check Table, and what each row does to a character (B360-B361)."""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.gametime import DAY, HOUR, MINUTE
from bot.rules.gurps.afflictions.affliction import afflict
from bot.rules.gurps.afflictions.incapacitating import Seizure
from bot.rules.gurps.afflictions.nausea import Queasy, retching_seconds
from bot.rules.gurps.fatigue.fp import tire
from bot.rules.gurps.fright.terror import Catatonic, FrightComa, Panicking, SickWithFear, Swooning, Tend
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.wounds.incapacity import ForcedRoll, fall_down, force, stun
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.lasting_loss import lower_for_good
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.gurps.wounds.unnamed_harm import UnnamedHarm
from bot.rules.scene import Scene

_PAGE = "B361"
_CAUSE = "fright"

Effect = Literal[
    "startle",
    "stun",
    "deep stun",
    "faint",
    "retch",
    "panic",
    "senseless",
    "coma",
    "catatonia",
    "seizure",
    "stroke",
    "rout",
]


class Row(Struct, frozen=True):
    text: str
    effect: Effect | None = None
    dice: int = 0
    """For the effect's duration."""
    tiring: bool = False
    """It costs 1d FP."""
    hurt: Literal["maybe", "surely"] | None = None
    """Whether the fall costs 1 HP."""
    mark: str = ""
    dulling: bool = False
    """It costs 1 IQ for good."""


_QUIRK = "a new quirk"
_DELUSION, _MENTAL = "a Delusion worth {}", "a Phobia or other mental disadvantage worth {}"
_PHYSICAL = "physical disadvantages worth {}"
_COMA, _FAINT = "falls into a coma", "faints for 1d minutes"
# By the lowest total of each row.
_ROWS = {
    4: Row("is stunned for 1 second", "startle"),
    6: Row("is stunned until a Will roll succeeds", "stun"),
    8: Row("is stunned until a modified Will roll succeeds", "deep stun"),
    10: Row("is stunned for 1d seconds", "deep stun", 1),
    11: Row("is stunned for 2d seconds", "deep stun", 2),
    12: Row("retches for 25−HT seconds", "retch"),
    13: Row("is marked by it", mark=_QUIRK),
    14: Row("loses 1d FP and is stunned for 1d seconds", "deep stun", 1, tiring=True),
    16: Row("is stunned for 1d seconds", "deep stun", 1, mark=_QUIRK),
    17: Row(_FAINT, "faint", 1),
    18: Row(f"{_FAINT}, and may be hurt", "faint", 1, hurt="maybe"),
    19: Row("faints for 2d minutes, and is hurt", "faint", 2, hurt="surely"),
    20: Row("loses 1d FP and faints for 4d minutes", "faint", 4, tiring=True),
    21: Row("panics for 1d minutes", "panic", 1),
    22: Row("is marked by it", mark=_DELUSION.format(-10)),
    23: Row("is marked by it", mark=_MENTAL.format(-10)),
    24: Row("is marked by it", mark=_PHYSICAL.format(-15)),
    25: Row("is marked by it", mark="a related self-control number one step worse, or a new disadvantage worth -10"),
    26: Row(_FAINT, "faint", 1, hurt="maybe", mark=_DELUSION.format(-10)),
    27: Row(_FAINT, "faint", 1, hurt="maybe", mark=_MENTAL.format(-10)),
    28: Row("falls senseless for 30 minutes or more", "senseless"),
    29: Row(f"{_COMA} for 1d hours", "coma", 1),
    30: Row("is catatonic for 1d days", "catatonia", 1),
    31: Row("has a seizure for 1d minutes", "seizure", 1),
    32: Row("collapses with 2d injury", "stroke"),
    33: Row("panics utterly: the higher the next 3d, the worse the act", "rout"),
    34: Row("is marked by it", mark=_DELUSION.format(-15)),
    35: Row("is marked by it", mark=_MENTAL.format(-15)),
    36: Row("is marked by it", mark=_PHYSICAL.format(-20)),
    37: Row("is marked by it", mark=_PHYSICAL.format(-30)),
    38: Row(f"{_COMA} for 1d hours", "coma", 1, mark=_DELUSION.format(-15)),
    39: Row(f"{_COMA} for 1d hours", "coma", 1, mark=_MENTAL.format(-15)),
    40: Row(f"{_COMA} for 1d hours, and loses 1 IQ", "coma", 1, mark=_MENTAL.format(-15), dulling=True),
}
_TOTALS = list(_ROWS)
_UNITS = {"deep stun": "seconds", "coma": "hours", "catatonia": "days"}


def row_for(total: int) -> Row:
    return _ROWS[_TOTALS[max(0, bisect_right(_TOTALS, total) - 1)]]


def suffer(scene: Scene, who: Character, total: int, modifier: int) -> None:
    """Apply a row. `modifier` is all that was added to Will for the Fright Check."""
    row = row_for(total)
    if row.tiring:
        tire(scene, who, scene.throw(who, d6(1), "FP"), _CAUSE, _PAGE)
    length = scene.throw(who, d6(row.dice), _UNITS.get(row.effect or "", "minutes")) if row.dice else 1
    _take_effect(scene, who, row.effect, length, modifier)
    if row.hurt == "surely":
        injure(scene, who, 1, "fainting", _PAGE)
    elif row.hurt:
        force(scene, who, FaintingRoll())
    if row.mark:
        scene.attach(who, UnnamedHarm(what=row.mark))
    if row.dulling:
        lower_for_good(scene, who, "iq", 1, _CAUSE, _PAGE)
    if row.effect not in ("startle", "stun", "deep stun"):  # Being stunned turns the stomach by itself.
        scene.signal(who, Queasy())


def _take_effect(scene: Scene, who: Character, effect: Effect | None, length: int, modifier: int) -> None:
    if effect in ("faint", "senseless", "coma", "seizure", "stroke"):
        fall_down(scene, who)
    match effect:
        case "startle" | "stun" | "deep stun":
            bonus = modifier if effect == "deep stun" else 0
            stun(
                scene, who, mental=True, lasting=length, attribute="will", modifier=bonus, automatic=effect == "startle"
            )
        case "faint":
            knock_out(scene, who, length * MINUTE, retry=MINUTE)
        case "retch":
            scene.attach(who, SickWithFear(seconds=retching_seconds(who)))
        case "panic":
            scene.attach(who, Panicking(seconds=length * MINUTE))
        case "rout":
            scene.throw(who, d6(3), "for how bad the act is")
            scene.attach(who, Panicking(seconds=1))
        case "senseless":
            scene.attach(who, Swooning(seconds=Swooning.interval))
        case "coma":
            scene.attach(who, FrightComa(seconds=length * HOUR))
        case "catatonia":
            scene.attach(who, Catatonic(seconds=length * DAY))
            Tend.offer(scene, who, tended=False)
        case "seizure":
            afflict(scene, who, Seizure, length * MINUTE)
            force(scene, who, ConvulsionRoll())
        case "stroke":
            injure(scene, who, scene.throw(who, d6(2), "injury"), _CAUSE, _PAGE)


class FaintingRoll(ForcedRoll):
    name = "against injury from the fall"
    page = _PAGE

    def roll(self, scene: Scene, who: Character) -> None:
        if not resist(scene, who, "ht", "against injury", page=_PAGE).success:
            injure(scene, who, 1, "fainting", _PAGE)


class ConvulsionRoll(ForcedRoll):
    name = "against injury from the seizure"
    page = _PAGE

    def roll(self, scene: Scene, who: Character) -> None:
        rolled = resist(scene, who, "ht", "against injury", page=_PAGE)
        if not rolled.success:
            injure(scene, who, scene.throw(who, d6(1), "injury"), "seizure", _PAGE)
        if rolled.critical_failure:
            lower_for_good(scene, who, "ht", 1, "a seizure", _PAGE)
