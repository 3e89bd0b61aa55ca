"""The words of an attack or a manoeuvre, apart from names."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.alien.combat.order import COVERS, Stunt, Way
from bot.rules.alien_arms import AlienWeapon, Band
from bot.rules.reader import Vocabulary, phrase

BANDS = Vocabulary(
    "range",
    {
        "(?:range )?(?:engaged|point[- ]blank)(?: range)?|close range": Band.ENGAGED,
        "(?:same|this) zone": Band.SHORT,
        "(?:next|adjacent) zone": Band.MEDIUM,
        **{rf"(?:range )?{band.name}(?: range)?": band for band in Band if band is not Band.ENGAGED},
    },
)
WAYS = Vocabulary(
    "option",
    {
        "(?:take )?aim(?:ed|ing|s)?": Way.AIMED,
        "semi[- ]?auto(?:matic)?|single[- ]shot": Way.SINGLE,
        "full[- ]?auto|burst|sprays?|auto(?:matic|fire)?": Way.FULL_AUTO,
        "rapid(?: fire)?": Way.RAPID,
        "hard(?: hitter)?": Way.HARD,
        "subdue": Way.SUBDUE,
        "charges?|rush(?:es)?|runs?(?: up)?": Way.CHARGE,
        "large(?: target)?": Way.LARGE,
        "small(?: target)?": Way.SMALL,
        "dim(?: light)?": Way.DIM,
        "dark(?:ness)?": Way.DARK,
        "unaware|defen[cs]eless": Way.UNAWARE,
        "ambush": Way.AMBUSH,
        "fast": Way.FAST,
        "no push|don't push|without pushing": Way.NO_PUSH,
        "blocked|blocks": Way.BLOCKED,
        "anyway|overruled?": Way.ANYWAY,
    },
)
STUNTS = Vocabulary(
    "stunt",
    {
        "swap(?: cards?| initiative)?": Stunt.SWAP,
        "disarm|drop(?: item| weapon)?": Stunt.DROP,
        "knock(?: them)? (?:prone|down)|knockdown|trip": Stunt.PRONE,
        "(?:push|knock|drive) ?back": Stunt.PUSH_BACK,
        "grapple|grab|tackle": Stunt.GRAPPLE,
        "pin(?: down)?|suppress": Stunt.PIN,
    },
)
COVER_KINDS = Vocabulary(
    "cover",
    {
        "armou?red bulkhead": COVERS["armoured bulkhead"],
        "outer (?:bulkhead|hull)": COVERS["outer bulkhead"],
        "(?:inner )?bulkhead": COVERS["inner bulkhead"],
        "(?:open )?door|hatch": COVERS["door"],
        "furniture|(?:crate|table|desk|console|locker)s?": COVERS["furniture"],
        "shrub(?:s|bery)?|bush(?:es)?": COVERS["shrubs"],
    },
)


class Verb(NamedTuple):
    """One that only some weapons answer to."""

    name: str
    fits: Callable[[AlienWeapon], bool]


VERBS = Vocabulary(
    "way to attack",
    {
        "shoots?|shot|(?:opens? )?fires?": Verb("shoot with", lambda weapon: weapon.takes_reloads),
        "(?:stab|swing|strike|chop|club)s?|(?:slash|bash)(?:es)?": Verb(
            "strike with", lambda weapon: not weapon.ranged
        ),
        "(?:throw|lob|hurl)s?": Verb("throw", lambda weapon: weapon.is_thrown),
        "(?:burn|flame)s?|torch(?:es)?": Verb("burn with", lambda weapon: weapon.fire > 0),
    },
)
CREATURE = phrase("(?:at |on )?the (?:creature|alien|monster|thing|xeno(?:morph)?)")
NEAREST = phrase("(?:at |on )?(?:the )?(?:nearest|closest)(?: one| foe| enemy)?")
PRONOUNS = phrase("(?:(?:at|on) )?(?:it|him|her|them)|I|s?he|they")
FILLER = phrase(
    "at|with|using|to|towards?|the|and|then|on|an?|my|his|their|its|in|is|of|from|for|behind|again|against|stunt"
    "|attacks?|hits?|extra damage"
)
