"""Stabilising the dying and repairing crippled parts (B424)."""

from typing import Literal

from bot.rules.character import Character
from bot.rules.condition import Condition
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, SuccessRolled
from bot.rules.gametime import MONTH, WEEK, show_duration
from bot.rules.gurps.afflictions.mortal import Coma
from bot.rules.gurps.body import full_hp
from bot.rules.gurps.illness.infection import risk_infection
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.wounds.crippling import Crippled
from bot.rules.gurps.wounds.injury import injure
from bot.rules.gurps.wounds.mortality import MortalWound
from bot.rules.gurps.wounds.treatment import Treatment, medical_tl
from bot.rules.gurps.wounds.unconsciousness import Stabilised, Unconscious
from bot.rules.scene import Scene
from bot.rules.text import choose

_EARLY_EQUIPMENT = {1: -6, 2: -5, 3: -5, 4: -4, 5: -2}
_CLEAN_TL = 5
_RESTORATIVE_TL = 7
_NOTHING_TO_DO = {
    None: "has no mortal wound, coma, or lasting or permanent crippling for surgery to treat",
    "stabilize": "is in no danger that surgery could end",
    "lasting": "has no lasting crippling left to repair",
    "permanent": "has no permanent crippling",
}


def _in_danger(who: Character) -> bool:
    out = who.find(Unconscious)
    return bool(who.find(MortalWound) or who.find(Coma) or (out and out.sinking))


def _injuries(who: Character, term: str) -> list[Crippled]:
    return [each for each in who.every(Crippled) if each.term == term and not each.repaired]


class Operated(Condition):
    name = "operated on"
    shown = False

    failures: int = 0

    def settle(self, scene: Scene, who: Character) -> None:
        if not _in_danger(who):
            scene.end(who, self)


class Operate(Treatment):
    command = "treat surgery"

    kind: Literal["stabilize", "lasting", "permanent"] | None = None
    part: str | None = None
    tl: int | None = None
    anesthetic: bool = True
    clean: bool = True
    diagnosed: bool = True
    head_or_chest: bool = False

    def _chosen(self, who: Character) -> str | None:
        """The kind that was asked for if the patient needs it, or else the most urgent."""
        needs = {"stabilize": _in_danger(who), **{term: _injuries(who, term) for term in ("lasting", "permanent")}}
        return next((kind for kind, needed in needs.items() if needed and self.kind in (None, kind)), None)

    def objection(self, scene: Scene, who: Character) -> str:
        return "" if self._chosen(who) else _NOTHING_TO_DO[self.kind]

    def apply(self, scene: Scene, who: Character) -> None:
        surgeon = self.healer(scene)
        tl = medical_tl(scene, surgeon, self.tl)
        if tl < 1:
            raise Refusal("TL0 has no surgery (B424).")
        kind = self._chosen(who)
        if kind == "stabilize":
            rolled = self._stabilise(scene, surgeon, who, tl)
        else:
            injuries = {each.location: each for each in reversed(_injuries(who, kind or ""))}
            injury = injuries[choose(self.part, injuries, "crippled part") if self.part else list(injuries)[-1]]
            rolled = (self._hasten if kind == "lasting" else self._restore)(scene, surgeon, who, tl, injury)
        if rolled is None:
            return
        if not rolled.success:
            harm = scene.throw(who, d6(2 if kind == "lasting" else 3), "injury")
            injure(scene, who, harm, "failed surgery", "B223")
        if tl < _CLEAN_TL and not who.state.dead:
            with scene.secretly():
                risk_infection(scene, who)
        scene.stir(who)

    def _cut(self, scene: Scene, surgeon: Character, tl: int, *given: Modifier) -> SuccessRolled | None:
        return self.roll(
            scene,
            surgeon,
            "Surgery",
            Modifier(_EARLY_EQUIPMENT.get(tl, tl - 6), f"TL{tl} equipment"),
            Modifier(-2 * (tl >= _CLEAN_TL and not self.anesthetic), "no anesthetic"),
            Modifier(-3 * (not self.clean), "unclean"),
            Modifier(-3 * self.head_or_chest, "head or chest"),
            Modifier(-5 * (not self.diagnosed), "undiagnosed"),
            Modifier(-5 * (not trained(surgeon.sheet, "Physician")), "no Physician skill"),
            *given,
        )

    def _stabilise(self, scene: Scene, surgeon: Character, who: Character, tl: int) -> SuccessRolled | None:
        multiples, record = -who.state.pools["hp"] // full_hp(who), scene.ensure(who, Operated)
        gravity = Modifier(-4 if multiples >= 4 else -2 if multiples == 3 else 0, "grave injury")
        rolled = self._cut(scene, surgeon, tl, gravity, Modifier(-2 * record.failures, "earlier attempts"))
        if rolled and rolled.success:
            scene.note(who, "is stable after 1 h of surgery", "B424")
            scene.signal(who, Stabilised())
        elif rolled:
            record.failures += 1
            scene.note(who, "is not stable after 1 h of surgery", "B424")
        return rolled

    def _hasten(
        self, scene: Scene, surgeon: Character, who: Character, tl: int, injury: Crippled
    ) -> SuccessRolled | None:
        rolled = self._cut(scene, surgeon, tl)
        if rolled and rolled.success:
            left = ((injury.due or scene.now) - scene.now) * WEEK // MONTH
            injury.due, injury.repaired = scene.now + left, True
            scene.note(who, f"will mend in weeks after 2 h of surgery: {injury.title}", "B424", show_duration(left))
        elif rolled and rolled.critical_failure:
            injury.term, injury.due, injury.easing, injury.waiting = "permanent", None, False, False
            scene.note(who, f"has lost the use of the {injury.location} for good", "B424")
        elif rolled:
            scene.note(who, "is no better for 2 h of surgery", "B424")
        return rolled

    def _restore(
        self, scene: Scene, surgeon: Character, who: Character, tl: int, injury: Crippled
    ) -> SuccessRolled | None:
        if tl < _RESTORATIVE_TL:
            raise Refusal(f"Repairing a permanent injury needs TL{_RESTORATIVE_TL} (B424), and this is TL{tl}.")
        if (wait := injury.started + injury.next_surgery - scene.now) > 0:
            raise Refusal(f"{who.name} must recover for {show_duration(wait)} more before another attempt (B424).")
        rolled = self._cut(scene, surgeon, tl, Modifier(-3, "permanent injury"))
        if rolled and rolled.success:
            injury.mend_slowly(scene, who)
            injury.repaired = True
        elif rolled:
            wait = scene.throw(who, d6(1), "months until another attempt", "B424") * MONTH
            injury.next_surgery = scene.now - injury.started + wait
        return rolled
