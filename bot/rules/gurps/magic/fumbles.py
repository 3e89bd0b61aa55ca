"""The Critical Spell Failure Table (B236)."""

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.gurps.wounds.incapacity import stun
from bot.rules.gurps.wounds.injury import injure
from bot.rules.scene import Scene

_PAGE = "B236"
_FOR_THE_GM = {
    4: "the spell goes to the wrong subject: the caster if it harms, or a foe if it helps",
    5: "the spell goes to the wrong subject: a friend if it harms, or a foe if it helps",
    6: "the spell goes to the wrong subject: a friend if it harms, or a foe if it helps",
    7: "the spell goes to the wrong subject, at random",
    12: "the spell is too feeble to be of use",
    13: "the spell is reversed",
    14: "the spell only seems to work",
    15: "the spell is reversed, and goes to the wrong subject",
    16: "the spell is reversed, and goes to the wrong subject",
    17: "the spell is forgotten for a time",
    18: "the spell calls up a demon",
}


def fumble(scene: Scene, who: Character) -> None:
    result = scene.throw(who, d6(3), "on the Critical Spell Failure Table", _PAGE)
    if result in (3, 8):
        harm = 1 if result == 8 else scene.throw(who, d6(1), "injury", _PAGE)
        injure(scene, who, harm, "a spell gone wrong", _PAGE, treatable=True)
    elif result == 9:
        stun(scene, who, mental=True)
    elif result in _FOR_THE_GM:
        scene.note(who, f"has a mishap for the GM to apply: {_FOR_THE_GM[result]}", _PAGE)
    else:
        scene.note(who, "comes to no harm by it", _PAGE)
