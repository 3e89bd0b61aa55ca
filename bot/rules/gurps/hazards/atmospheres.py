"""Corrosive, toxic and suffocating air (B429)."""

from typing import Literal

from bot.rules.character import Character
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, MINUTE
from bot.rules.gurps.afflictions.affliction import impose, lift
from bot.rules.gurps.afflictions.irritating import Blind, Coughing
from bot.rules.gurps.hazards.exposure import expose
from bot.rules.gurps.hazards.impact import engulf
from bot.rules.gurps.hazards.suffocation import Airless, breath_left, breathes, smother
from bot.rules.gurps.rolls.success import resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.traits import immune
from bot.rules.gurps.wounds.injury import could_kill, injure
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import signed

Air = Literal["pollutants", "lethal gas", "mostly toxic", "corrosive", "mostly corrosive", "no oxygen"]

_PERIODS = {"pollutants": DAY, "lethal gas": MINUTE, "mostly toxic": 15, "corrosive": MINUTE, "mostly corrosive": 1}
_USUAL_MODIFIERS = {"pollutants": 0, "lethal gas": -2, "corrosive": 0}
"""For the kinds that allow a roll. The rest also suffocate."""
_TERMS = {
    "pollutants": "HT{} daily or 1 HP",
    "lethal gas": "HT{} every minute or 1 HP",
    "mostly toxic": "1d toxic every 15 s, and nothing to breathe",
    "corrosive": "HT{} every minute or 1 HP",
    "mostly corrosive": "1d−1 corrosion a second, and nothing to breathe",
    "no oxygen": "nothing to breathe",
}
_CORROSION = d6(1, -1)


class BadAir(Airless):
    name = "hazardous atmosphere"
    aliases = ("atmosphere",)
    page = "B429"
    rolls = True
    # A secret gas runs beside air that the table knows of.
    stacks = True

    kind: Air = "corrosive"
    strength: int = 0
    """The modifier of the HT roll."""
    corroded: int = 0
    """HP lost to corrosion and not yet regained."""

    @property
    def title(self) -> str:
        return "bad air"

    def describe(self, who: Character) -> str:
        if self.easing:
            return "left behind; its symptoms pass as the injury heals"
        terms = _TERMS[self.kind].format(signed(self.strength) if self.strength else "")
        return f"{self.kind}: {terms}" + (f"; protected from the {self._harm.value}" if self._protected(who) else "")

    @property
    def _cause(self) -> str:
        return f"{self.title} {self.dose}"

    @property
    def _harm(self) -> Tag:
        return Tag.CORROSION if "corrosive" in self.kind else Tag.POISON

    def _protected(self, who: Character) -> bool:
        if self._harm is Tag.CORROSION:
            return who.sheet.trait("sealed") is not None
        filtered = who.sheet.trait("filter lungs") is not None or immune(who.sheet, Tag.POISON)
        return self.kind != "no oxygen" and (filtered or not breathes(who))

    def smothers(self, who: Character) -> bool:
        return not self.easing and self.kind not in _USUAL_MODIFIERS

    def period(self, scene: Scene, who: Character) -> int | None:
        kept_out = self._protected(who) or (self._harm is Tag.POISON and breath_left(scene, who))
        return None if self.easing or kept_out else _PERIODS.get(self.kind)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill(who, 1 if self.kind in _USUAL_MODIFIERS else 6)

    def step(self, scene: Scene, who: Character) -> None:
        before = who.state.pools["hp"]
        if self.kind == "mostly corrosive":
            engulf(scene, who, _CORROSION, "cor", "corrosive air", self.page)
        elif self.kind == "mostly toxic":
            injure(scene, who, scene.throw(who, d6(1), "tox"), "toxic air", self.page)
        else:
            given, against = Modifier(self.strength, self.kind), (self._harm,)
            if not resist(scene, who, "ht", "against bad air", given, against=against, page=self.page).success:
                injure(scene, who, 1, self.title, self.page)
        if self._harm is Tag.CORROSION:
            self.corroded += before - who.state.pools["hp"]
            for thirds, symptom in ((1, Coughing), (2, Blind)):
                if 3 * self.corroded >= thirds * stat(who.sheet, "hp"):
                    impose(scene, who, symptom, self._cause)

    def settle(self, scene: Scene, who: Character) -> None:
        full = stat(who.sheet, "hp")
        self.corroded = max(0, min(self.corroded, full - who.state.pools["hp"]))
        if 3 * self.corroded < 2 * full:
            lift(scene, who, Blind, self._cause)
        if 3 * self.corroded < full:
            lift(scene, who, Coughing, self._cause)
            if self.easing:
                scene.end(who, self)
        super().settle(scene, who)

    def relieve(self, scene: Scene, who: Character) -> None:
        if self.easing or 3 * self.corroded < stat(who.sheet, "hp"):
            scene.end(who, self)
        else:
            self.easing = True
            scene.note(who, "is out of the bad air", self.page, "its symptoms pass as the injury heals")

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Blind, self._cause)
        lift(scene, who, Coughing, self._cause)


class BreatheBadAir(Procedure):
    command = "hazard atmosphere"

    kind: Air
    modifier: int | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        if self.modifier is not None and self.kind not in _USUAL_MODIFIERS:
            raise Refusal(f"Air with the kind “{self.kind}” allows no roll, so it takes no modifier.")
        strength = _USUAL_MODIFIERS.get(self.kind, 0) if self.modifier is None else self.modifier
        smother(scene, who, expose(scene, who, BadAir, kind=self.kind, strength=strength))
