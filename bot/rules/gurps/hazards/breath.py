"""How long a breath lasts (B351)."""

from typing import Literal

from bot.rules.character import Character
from bot.rules.gurps.stats import stat

Strain = Literal["none", "mild", "heavy"]
Lungful = Literal["normal", "surprised", "hyperventilated", "pure oxygen"]

_SECONDS_PER_HT = {"none": 10, "mild": 4, "heavy": 1}
_LUNGFULS = {"normal": 1, "surprised": 0.5, "hyperventilated": 1.5, "pure oxygen": 2.5}
_MOST_DOUBLINGS = 20


def breath_seconds(who: Character, exertion: Strain, lungful: Lungful = "normal", factor: float = 1) -> int:
    doublings = min(_MOST_DOUBLINGS, who.sheet.level("breath holding"))
    seconds = stat(who.sheet, "ht") * _SECONDS_PER_HT[exertion] * _LUNGFULS[lungful]
    return max(1, int(seconds * factor * 2**doublings))
