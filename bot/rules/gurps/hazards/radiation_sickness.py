"""Which harm a dose of radiation does to a living thing (B436)."""

from bot.rules import units
from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.events import SuccessRolled
from bot.rules.gametime import MONTH
from bot.rules.gurps.afflictions.affliction import afflict
from bot.rules.gurps.afflictions.irritating import Blind
from bot.rules.gurps.hazards.radiation_harm import (
    PAGE,
    Cerebrovascular,
    Gastrointestinal,
    Hematopoietic,
    RadiationBurns,
    Sterile,
    roll_against_dose,
    suffer_once,
)
from bot.rules.gurps.rolls.success import judge
from bot.rules.scene import Scene

TOP_ROW = 4000
# The most rads of the row, the modifier, and the results from a critical failure to a critical success.
_TABLE = (
    (10, 0, "BA--"),
    (20, 0, "CBA-"),
    (40, 0, "DCBA"),
    (80, -1, "DCBA"),
    (160, -3, "DCBA"),
    (800, -4, "DCBA"),
    (TOP_ROW, -5, "EEDC"),
    (float("inf"), -5, "EEED"),
)


def _sicken(scene: Scene, who: Character, result: str, penalty: int, beyond: str = "-") -> None:
    """Each result from A to D includes those before it, less the result `beyond`, which has been dealt out."""
    if result == "E":
        suffer_once(scene, who, Cerebrovascular(penalty=penalty))
        return
    if result >= "A" > beyond:
        scene.attach(who, RadiationBurns(penalty=penalty))
    if result >= "B" > beyond and (blood := suffer_once(scene, who, Hematopoietic(penalty=penalty))):
        blood.penalty = penalty
    if result >= "C" and (gut := suffer_once(scene, who, Gastrointestinal(penalty=penalty, fatal=result == "D"))):
        gut.penalty = penalty
        if result == "D" and not gut.fatal:
            gut.fatal = True
            gut.due = min(gut.due or scene.now, scene.now + gut.delay(scene, who))


def _row(rads: float) -> tuple[int, str]:
    return next((penalty, results) for most, penalty, results in _TABLE if int(rads) <= most)


def roll_for_sickness(scene: Scene, who: Character, known_rads: float, all_rads: float) -> None:
    """An open roll shows only the doses that the table knows of. What secret ones add to it stays secret."""
    penalty, results = _row(known_rads)
    rolled = roll_against_dose(scene, who, "against radiation", penalty)
    result = results[rolled.outcome]
    if result == "-":
        scene.note(who, "suffers no ill effects", PAGE)
    _sicken(scene, who, result, penalty)
    if int(all_rads) > int(known_rads):
        with scene.secretly():
            _add_secret_doses(scene, who, rolled, result, penalty, all_rads)


def _add_secret_doses(
    scene: Scene, who: Character, rolled: SuccessRolled, shown: str, shown_penalty: int, rads: float
) -> None:
    """Judge the same dice against the whole dose, and deal out whatever more that brings."""
    penalty, results = _row(rads)
    target = rolled.target - shown_penalty + penalty
    result = results[judge(sum(rolled.faces), target)[0]]
    verdict = "a worse result" if result > shown else "the same result"
    scene.note(
        who, f"has {units.amount(rads, 'rads')} with secret doses: the roll is against {target}, for {verdict}", PAGE
    )
    if result > shown:
        _sicken(scene, who, result, penalty, beyond=shown)


def flash(scene: Scene, who: Character, rads: float) -> None:
    """What a large single dose does at once."""
    if rads < 200 or is_machine(who):
        return
    months = 0 if rads >= 500 else scene.throw(who, d6(1), "months")
    if (older := suffer_once(scene, who, Sterile(months=months))) and older.due is not None:
        older.due = max(older.due, scene.now + months * MONTH) if months else None
    afflict(scene, who, Blind, months * MONTH or None)


def is_machine(who: Character) -> bool:
    return bool(who.sheet.trait("machine") or who.sheet.trait("electrical"))
