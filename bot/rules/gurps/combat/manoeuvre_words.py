"""A manoeuvre as it was asked for, and how that is read."""

import re

from msgspec import Struct

from bot.rules.character import Character
from bot.rules.common.targets import take_loose_target, take_names, take_part_name
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gurps.combat.arms import named_modes
from bot.rules.gurps.combat.order import ALL_OUT, take_range
from bot.rules.gurps.combat.readiness import (
    SHIELD,
)
from bot.rules.notation import split_roll
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import clean, listed

_DEEDS = Vocabulary(
    "manoeuvre",
    {
        "all[- ]?out defen[cs]e|aod|defend": "defend",
        "aim(?:s|ing)?": "aim",
        "evaluate": "evaluate",
        "feint": "feint",
        "reload|load": "reload",
        "ready|draw|pick up": "ready",
        "stand(?: up)?|get up|rise": "stand",
        "kneel(?: down)?": "kneel",
        "sit(?: down| up)?": "sit",
        "crawl": "crawl",
        "crouch": "crouch",
        "lie(?: down)?|(?:go |drop )?prone": "lie",
        "wait": "wait",
        "concentrate": "concentrate",
        "move|run|step|flee": "move",
        "do nothing|nothing|pass": "nothing",
        "release|let go(?: of)?": "release",
    },
)
_DEFENCES = Vocabulary("defence", {"dodge": "dodge", "parry": "parry", "block": "block", "double": "double"})
_BRACED, _SHIELD = phrase("braced"), phrase(SHIELD)
USUAL = ("aim", "evaluate", "feint", "all-out defense", "ready", "reload", "stand", "wait")
_DIRECTIONS = phrase("back(?:wards?)?|forwards?|away|closer|aside|in|out|up")
_FILLER = phrase("i|at|on|with|the|my|an?|increased|against")
_ENVENOM = re.compile(r"(?:envenom|poison|coat) (?:(?:my |the )?(.+?) )?with (.+)", re.IGNORECASE)
AIMED = ("aim", "evaluate", "feint")
"""These take a target."""
_WITH_A_WEAPON = ("aim", "feint", "ready", "reload")


class Manoeuvre(Struct, frozen=True, omit_defaults=True):
    deed: str
    target: int | None = None
    weapon: str = ""
    defence: str = ""
    braced: bool = False
    yards: float | None = None
    remark: str = ""
    modifiers: tuple[Modifier, ...] = ()


def read_manoeuvre(scene: Scene, who: Character, text: str) -> Manoeuvre:
    typed = split_roll(text)
    if (trigger := re.match(r"wait\b[ ,:]*(.*)", typed.body, re.IGNORECASE)) is not None:
        return Manoeuvre("wait", remark=clean(f"{trigger[1]} {typed.comment}"))
    if (coating := _ENVENOM.fullmatch(typed.body)) is not None:
        return Manoeuvre("envenom", weapon=coating[1] or "", remark=coating[2])
    words = Words(typed.body)
    targets, weapons = take_names(words, scene, named_modes(who))
    if ALL_OUT.search(words.left) and not _DEEDS.pattern.search(words.left):
        raise Refusal("An All-Out Attack is made with /attack, as in /attack all-out strong.")
    deed = words.one(_DEEDS)
    if deed is None:
        raise Refusal(f"I know no manoeuvre in “{words.typed}”. Try {listed(USUAL, 'or')}.")
    defence = words.one(_DEFENCES) if deed == "defend" else None
    braced, yards = (words.take(_BRACED, "brace"), take_range(words)) if deed == "aim" else (None, None)
    weapons += [SHIELD] if deed == "ready" and not weapons and words.take(_SHIELD, SHIELD) else []
    targets += take_loose_target(words, scene)
    words.take_all(_FILLER, in_reasons=False)
    if deed == "move":
        words.take_all(_DIRECTIONS)
    given = words.modifiers() if deed == "feint" else ()
    if deed in AIMED and not targets:
        targets = take_part_name(words, scene)
    if (rest := words.rest()) and deed in _WITH_A_WEAPON and not weapons:
        weapons = [rest]
    else:
        words.finish()
    if len(targets) > (deed in (*AIMED, "release")) or len(weapons) > (deed in _WITH_A_WEAPON) or typed.versus:
        raise Refusal(f"“{words.typed}” names more targets or weapons than that manoeuvre takes.")
    target, weapon = targets[0].id if targets else None, weapons[0] if weapons else ""
    return Manoeuvre(deed, target, weapon, defence or "", braced is not None, yards, typed.comment, given)
