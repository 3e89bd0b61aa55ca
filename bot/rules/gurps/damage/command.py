"""/damage in GURPS, and its notation: `2d+1 imp (2) to left arm // spear`."""

from collections.abc import Sequence
from functools import lru_cache

from bot.rules import units
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.gurps.aiming import take_location
from bot.rules.gurps.body import PLACES
from bot.rules.gurps.damage.blow import Blow
from bot.rules.gurps.wounds.injury import kill_outright
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.reader import LENGTH, Vocabulary, mend_spelling, phrase
from bot.rules.scene import Scene
from bot.rules.text import fold, listed
from bot.rules.weapon_damage import split_damage, take_damage

_KILLING_BLOWS = ("killing blow", "coup de grace", "instant death")
_DISTANCE = phrase(rf"(?:at |from )?({LENGTH})(?: away| off)?")
_FEMALE = Vocabulary("sex", {"female": True, "male": False})
_IDLE = phrase("to|the|in|on|at|a|of|damage|dmg|points?|pts")
_SKIPS_ARMOUR = phrase("hp|injury")
_KNOWN = ("crushing", "cutting", "impaling", "piercing", "burning", "corrosion", "toxic", "fatigue", *PLACES)


@lru_cache(maxsize=256)
def read_blow(text: str) -> Blow:
    typed = split_roll(text)
    if typed.versus:
        raise Refusal("Give the damage alone, as a number or dice: 9 cut, or 2d+1 imp to arm.")
    if _SKIPS_ARMOUR.search(typed.body):
        raise Refusal("For injury that skips armour and wounding, use /hp with a minus sign.")
    parts = split_damage(mend_spelling(typed.body, _KNOWN))
    distances = [found for words in parts if (found := words.take(_DISTANCE, "distance"))]
    places = [place for words in parts if (place := take_location(words))]
    sexes = [words for words in parts if words.one(_FEMALE)]
    if len(set(places)) > 1:
        raise Refusal(f"That gives more than one location: {listed(map(str, places))}.")
    damage = take_damage(*parts)
    for words in parts:
        words.take_all(_IDLE)
        words.finish(_KNOWN)
    if distances and "ex" not in damage.flags and not damage.fragments:
        raise Refusal("Only an explosion has a distance, as in 6d cr ex at 3 yd.")
    yards = units.length(distances[0][1], "yd", "distance") if distances else 0
    return Blow(damage, places[0] if places else "torso", yards, bool(sexes), typed.comment)


class ApplyDamage(Procedure):
    command = "damage"
    takes_no_label = True

    what: str

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        if fold(split_roll(self.what).body) in _KILLING_BLOWS:
            self._finish_off(scene, party)
            return
        blow = read_blow(self.what)
        if blow.damage.base:
            raise Refusal("Whose thrust or swing? Give the dice, or /roll it as the attacker for a button to apply it.")
        for who in party:
            blow.land(scene, who)

    def _finish_off(self, scene: Scene, party: Sequence[Character]) -> None:
        if not scene.caller.is_gm:
            raise Refusal("Only the GM can rule that someone is helpless against a killing blow.")
        for who in party:
            kill_outright(scene, who, "killing blow")
