"""Disease (p. 109)."""

from typing import Literal, Self

from msgspec.structs import replace

from bot.rules.alien.effort import hindrance, roll_pool
from bot.rules.alien.health import Harm, health, hurt, is_broken
from bot.rules.alien.nature import Bodily
from bot.rules.alien.pools import DicePool, count_sixes
from bot.rules.alien.skills import skill_pool, unstressed
from bot.rules.alien.stats import SHIFT
from bot.rules.alien.trial import Trial
from bot.rules.character import Character
from bot.rules.common.death import kill
from bot.rules.common.quiet import attach_quietly, forget
from bot.rules.condition import Phase
from bot.rules.events import Modifier
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import clean, fold
from bot.rules.timeline import fire

_USUAL_VIRULENCE = 3
_STAGES = {
    "exposed": "exposed",
    "infected": "infected, and yet to break out; /treat care will help once it does",
    "sick": "a Sickness Roll each Shift; no healing; /treat care lets a medic roll instead",
}


class InCare(Bodily):
    name = "in care"
    page = "p. 109"
    addable = False
    ties = ("carer",)

    carer: int = 0
    bonus: int = 0
    rolled: int = 0
    """Seconds from its start until the carer may roll for injuries again."""

    def describe(self, who: Character) -> str:
        return "the carer makes any Sickness Rolls"


class Disease(Trial):
    name = "disease"
    aliases = ("sick",)
    page = "p. 109"
    phase = Phase.DISEASE
    stacks = True
    gm_only = True

    label: str = ""
    virulence: int = _USUAL_VIRULENCE
    stage: Literal["exposed", "infected", "sick"] = "exposed"

    @classmethod
    def by_hand(cls, scene: Scene, who: Character, lasting: int | None) -> Self:
        """Whoever is given the condition has caught it. /afflict disease only exposes them."""
        return replace(super().by_hand(scene, who, lasting), stage="infected")

    @property
    def title(self) -> str:
        return self.label or self.name

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return self.stage != "infected"

    def describe(self, who: Character) -> str:
        return f"Virulence {self.virulence}; {_STAGES[self.stage]}"

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.HEAL and self.stage == "sick"

    def perilous(self, scene: Scene, who: Character) -> bool:
        return self.stage != "exposed" and health(who) <= 1

    def go_on(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + (0 if self.stage == "exposed" else SHIFT)

    def roller(self, scene: Scene, who: Character) -> Character:
        care = who.find(InCare)
        carer = scene.characters.get(care.carer) if care and self.stage == "sick" else None
        return carer if carer is not None and carer.is_present and not hindrance(carer) else who

    def make_roll(self, scene: Scene, who: Character) -> DicePool | None:
        if self.stage == "infected":
            self.stage = "sick"
            with scene.openly():
                scene.note(who, "falls ill")
            scene.symptom(who, self)
            scene.stir(who)
            hurt(scene, who, 1, Harm.BODILY, self.title, self.page)
            return None
        roller, care = self.roller(scene, who), who.find(InCare)
        if roller is not who and care is not None:
            pool = skill_pool(roller, "Medical Aid", [Modifier(care.bonus, "modifier")])
            pool.label = "Medical Aid, as a Sickness Roll"
        else:
            pool = unstressed(skill_pool(who, "Stamina")) if is_broken(who) else skill_pool(who, "Stamina")
            pool.label = "Sickness Roll"
        pool.opposed, pool.page = True, self.page
        roll_pool(scene, roller, pool)
        pool.needed = count_sixes(scene, who, "Virulence", self.virulence, self.page) + 1
        return pool

    def kills_on_failure(self, who: Character) -> bool:
        return self.stage != "exposed" and is_broken(who)

    def succeed(self, scene: Scene, who: Character) -> None:
        if self.stage == "sick":
            with scene.openly():
                scene.note(who, "feels well again")
            scene.end(who, self)
        else:
            scene.note(who, "is not infected", self.page)
            forget(scene, who, self)

    def fail(self, scene: Scene, who: Character, pool: DicePool) -> None:
        if self.stage == "exposed":
            self.stage = "infected"
            scene.note(who, "is infected, and will fall ill in a Shift", self.page)
        elif self.kills_on_failure(who):
            kill(scene, who)
        else:
            hurt(scene, who, 1, Harm.BODILY, self.title, self.page)


def expose(scene: Scene, who: Character, disease: Disease) -> None:
    """Until the first Sickness Roll has failed, nobody is said to have it."""
    if reason := disease.spares(scene, who):
        scene.note(who, reason, disease.page)
        return
    scene.note(who, f"is exposed to {disease.label or 'a disease'}", disease.page, f"Virulence {disease.virulence}")
    attach_quietly(scene, who, disease)


class Infect(Procedure):
    command = "afflict disease"
    reach = Reach.NOBODY

    name: str = ""
    virulence: int = _USUAL_VIRULENCE

    def apply(self, scene: Scene, who: Character) -> None:
        disease = Disease(label=clean(self.name), virulence=self.virulence)
        if any(fold(older.title) == fold(disease.title) for older in who.every(Disease, scene.in_view)):
            scene.note(who, f"already has this condition: {disease.title}")
        else:
            expose(scene, who, disease)
            # Nobody waits for a secret roll, and a disease that it wards off needs no Reveal button.
            if disease.secret and disease in who.conditions:
                fire(scene, who, disease)
