"""Whole phrases for conditions that begin and end, and for several subjects at once."""

import re

from bot.rules.events import ConditionChanged

_IS = "is {}", "is no longer {}"
_IN = "is in {}", "is out of {}"
_IN_A = "is in a {}", "is out of the {}"
_IN_THE = "is in the {}", "is out of the {}"
_HAS = "has {}", "no longer has {}"
_HAS_A = "has a {}", "no longer has a {}"
_AFFECTED = "is affected by {}", "is no longer affected by {}"
_INJURY = "has the injury {}", "is over the injury {}"

_TITLES = {
    _IS: "Broken, asleep, barely conscious, blind, catatonic, dead, drowsy, drunk, gloomy, mentally stunned,"
    " off balance, on overwatch, partly surprised, prone, totally surprised,"
    " shaken, shaky, sterile, synthetic, terminally ill, tipsy, unconscious, up early, wide awake",
    _IN: "agony, bad air, ecstasy, euphoria, free fall, moderate pain, severe pain, shock, terrible pain, vacuum,"
    " withdrawal, death throes",
    _IN_A: "coma, coma from fright, daze, panic",
    _IN_THE: "cold, heat",
    _HAS: "all clothes burning, antibiotic cover, burst eardrums, circuits disabled, clothes burning, hidden Rads,"
    " radiation burns, seasickness, severe altitude sickness, space sickness, sunburn, the bends",
    _HAS_A: "disease, hangover, heart attack, mortal wound, seizure, shield burning",
    ("has {}", "is over the {}"): "swallowed acid",
    ("has an {}", "is over the {}"): "acid burn",
    ("goes into {}", "comes out of {}"): "overkill",
    ("is under {}", "is no longer under {}"): "pressure",
    ("is exposed to {}", "is no longer exposed to {}"): "radiation",
    ("is at {}", "is no longer at {}"): "risk of space sickness, risk of the bends",
    ("makes an {}", "is done with the {}"): "all-out attack, all-out defense",
    ("makes a {}", "is done with the {}"): "move and attack",
    ("has their {}", "no longer has their {}"): "guard down",
    ("readies {}", "is done with {}"): "mighty blows",
}
_KINDS = {
    _AFFECTED: "Depressed, Overdose, Poisoned, SpellEffect, Tripping, UnnamedHarm",
    _HAS: "Disease, Diseased, Fault, Immunity, Infected, SpellOn, Trauma",
    _HAS_A: "Crippled, CrippledArm, CrippledEye, CrippledFoot, CrippledHand, CrippledLeg, StrainedLimb, UselessLimb",
    _IN: "AirPressure, Contagion",
    _INJURY: "Injury",
    ("is left with their {}", "no longer has their {}"): "NotReady",
    ("is on a {}", "is off the {}"): "LongTask",
}
_BY_TITLE = {title: forms for forms, titles in _TITLES.items() for title in titles.split(", ")}
_BY_KIND = {kind: forms for forms, kinds in _KINDS.items() for kind in kinds.split(", ")}
_STATE = re.compile(r"(?:in|at|out|under|without) |[\w-]+(?:ed|ing)\b", re.IGNORECASE)
"""A title that can follow "is", as "in flames" or "Blessed" can."""

_IRREGULAR = {"is": "are", "has": "have", "was": "were", "does": "do", "goes": "go", "dies": "die", "lies": "lie"}
_FIRST_VERB = re.compile(r"^((?:\W+ )?(?:(?:now|already|still|no longer) )?)([a-z]+(?<![su])s)\b(?!')")
# After a conjunction only a known verb is changed, since a noun may stand there too.
_LATER_VERB = re.compile(
    r"((?:,| and| but| or| so| then) )(is|has|was|does|goes|bleeds|drops|faints|falls|gains|gets|keeps|loses|needs"
    r"|plays|risks|rolls|seems|sees|starts|stays|stops|swallows|takes|wakes)\b"
)
_ASIDE = re.compile(r" \(| · |[:;] ")


def condition_phrase(change: ConditionChanged, title: str) -> str:
    """What follows a name, such as "is out of the heat". `title` is the condition's, as it is to be written."""
    usual = _IS if _STATE.match(change.name) else _AFFECTED
    began, ended = _BY_TITLE.get(change.name) or _BY_KIND.get(change.kind) or usual
    return (began if change.began else ended).format(title)


def _agreeing(found: re.Match[str]) -> str:
    before, verb = found.groups()
    if verb in _IRREGULAR:
        return before + _IRREGULAR[verb]
    if verb.endswith("ies"):
        return f"{before}{verb[:-3]}y"
    return before + verb.removesuffix("es" if verb.endswith(("sses", "shes", "ches", "xes")) else "s")


def for_several(phrase: str) -> str:
    """A phrase such as "falls and is stunned", as it follows several names."""
    end = aside.start() if (aside := _ASIDE.search(phrase)) else len(phrase)
    return _LATER_VERB.sub(_agreeing, _FIRST_VERB.sub(_agreeing, phrase[:end])) + phrase[end:]
