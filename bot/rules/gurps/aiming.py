"""Hit locations as people type them."""

import re

from bot.rules.errors import Refusal
from bot.rules.gurps.body import AREA, PLACES, SIDED, TO_HIT, part_of
from bot.rules.reader import Words, phrase

RANDOM = "random"

# "-2 wounded arm" gives a reason, and names no target.
_OWN = "".join(f"(?<!{word} )" for word in ("bad", "wounded", "hurt", "injured", "crippled", "broken", "sore", "weak"))
_OWN += "".join(f"(?<!{word} )" for word in ("off", "wrong", "one", "my", "pain", "pain in", "pain in the"))
_WORDS = PLACES | {"area": AREA, "large area": AREA, "large-area": AREA, RANDOM: RANDOM, "?": RANDOM, "head": "head"}
_PLACE = (
    rf"(?:(?:the|his|her|its|their|a) )?(?:(left|right|l|r)\.? )?({'|'.join(map(re.escape, _WORDS))})(?: location)?"
)
_TOWARDS = phrase(rf"{_OWN}(?:to|at|in|on|for) {_PLACE}")
_ANYWHERE = phrase(rf"{_OWN}(?:(?:to|at|in|on|for) |@ ?)?{_PLACE}")
_KIND = "location"


def take_location(words: Words, *, bare: bool = True, in_reasons: bool = True) -> str | None:
    """Unless `bare`, it must follow a word such as "to"."""
    found = words.take(_ANYWHERE if bare else _TOWARDS, _KIND, in_reasons=in_reasons)
    if found is None:
        return None
    part = _WORDS[found[2].lower()]
    if part == "head":
        raise Refusal("Is that the skull or the face?")
    if not found[1]:
        return part
    side = "left" if found[1][0] in "lL" else "right"
    if part not in SIDED:
        raise Refusal(f"The {side} what? Only an eye, arm, hand, leg or foot has a side.")
    return f"{side} {part}"


def take_aim(words: Words, *, bare: bool = True, in_reasons: bool = True) -> tuple[str, int] | None:
    """A location and the penalty to hit it. In "-3 face" the figure is the user's own, as with a technique."""
    towards = _TOWARDS.search(words.left)
    if (location := take_location(words, bare=bare, in_reasons=in_reasons)) is None:
        return None
    penalty = to_hit(location)
    stated = words.absorb(_KIND, penalty if towards else None)
    return location, penalty if stated is None else stated


def to_hit(location: str) -> int:
    return TO_HIT.get(part_of(location), 0)
