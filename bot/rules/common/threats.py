"""An effect on the rolls that resist one kind of threat, such as +3 against cold."""

import re

from bot.rules.effect_terms import Target
from bot.rules.errors import Refusal
from bot.rules.tags import Tag
from bot.rules.text import choose, fold, listed

RESISTED_BY_HT = {
    "cold": Tag.COLD,
    "heat": Tag.HEAT,
    "poison": Tag.POISON,
    "alcohol": Tag.ALCOHOL,
    "disease": Tag.DISEASE,
    "infection": Tag.INFECTION,
    "radiation": Tag.RADIATION,
    "corrosive air": Tag.CORROSION,
    "the bends": Tag.BENDS,
    "acceleration": Tag.ACCELERATION,
    "seasickness": Tag.MOTION_SICKNESS,
    "space sickness": Tag.SPACE_SICKNESS,
    "altitude sickness": Tag.ALTITUDE_SICKNESS,
    "bleeding": Tag.BLEEDING,
    "knockdown": Tag.KNOCKDOWN,
    "unconsciousness": Tag.CONSCIOUSNESS,
    "death": Tag.DEATH,
}
_BY_WILL = {"fear": Tag.FRIGHT, "intimidation": Tag.INTIMIDATED, "torture": Tag.TORTURE}
_THREATS = RESISTED_BY_HT | _BY_WILL
_OTHER_NAMES = {"venom": "poison", "drink": "alcohol", "fright": "fear", "motion sickness": "seasickness"}
_ANY_ROLL = re.compile(r"(?:all )?(?:(ht|will|resistance) ?)?(?:rolls?|checks?)?")


def threat_named(rolls: str, typed: str) -> Target:
    """For "`rolls` against `typed`". Its key is the value of the tag that those rolls carry."""
    word = fold(typed).removeprefix("the ")
    try:
        name = choose(_OTHER_NAMES.get(word, word), _THREATS, "threat")
    except Refusal:
        raise Refusal(f"An effect can't be against “{typed}”. It can be against {listed(_THREATS, 'or')}.") from None
    attribute, narrowed = "HT" if name in RESISTED_BY_HT else "Will", _ANY_ROLL.fullmatch(fold(rolls))
    if narrowed is None or narrowed[1] not in (None, "resistance", attribute.lower()):
        raise Refusal(f"Against {name}, an effect can change only the {attribute} roll, as in +3 against {name}.")
    return Target(_THREATS[name].value, f"rolls against {name}")
