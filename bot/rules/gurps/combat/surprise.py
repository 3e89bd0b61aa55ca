"""Total and partial surprise (B393)."""

from collections.abc import Sequence
from typing import Self

from bot.rules.character import Character
from bot.rules.combat import Surprise
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.gurps.rolls.skills import trained
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import MentallyStunned
from bot.rules.scene import Scene


class Surprised(MentallyStunned):
    name = "partly surprised"
    aliases = ("partial surprise", "partially surprised")
    page = "B393"

    def _recovers(self, scene: Scene, who: Character, attribute: str) -> bool:
        recovers = super()._recovers(scene, who, attribute)
        self.bonus += 1
        return recovers


class Frozen(MentallyStunned):
    name = "totally surprised"
    aliases = ("total surprise", "ambushed")
    page = "B393"

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        return cls(turns=lasting or scene.throw(who, d6(1), "seconds of surprise", cls.page))


def _initiative(scene: Scene, side: Sequence[Character], other: Sequence[Character]) -> int:
    """The leader is whoever has the best Tactics, or else the best IQ."""
    leader, rival = (max(each, key=lambda who: (_tactics(who), stat(who.sheet, "iq"))) for each in (side, other))
    alert = 2 if leader.sheet.trait("combat reflexes") else any(who.sheet.trait("combat reflexes") for who in side)
    wiser = stat(leader.sheet, "iq") > stat(rival.sheet, "iq")
    bonus = alert + wiser + (_tactics(leader) > 0) + (_tactics(leader) >= 20)
    with scene.secretly():
        return scene.throw(leader, d6(1, bonus), "for initiative", "B393")


def _tactics(who: Character) -> int:
    skill = trained(who.sheet, "Tactics")
    return skill.level if skill else 0


def surprise(scene: Scene, victims: Sequence[Character], others: Sequence[Character], kind: Surprise) -> None:
    if kind == "roll":
        if not victims or not others:
            raise Refusal("A roll for surprise needs two sides.")
        lead = _initiative(scene, others, victims) - _initiative(scene, victims, others)
        victims = victims if lead > 0 else others if lead else ()
        if not victims:
            scene.note(None, "Neither side is surprised", "B393")
    frozen = [who for who in victims if kind == "total" and not who.sheet.trait("combat reflexes")]
    seconds = scene.throw(None, d6(1), "seconds of surprise", "B393") if frozen else 0
    for who in victims:
        scene.attach(who, Frozen(turns=seconds) if who in frozen else Surprised())
