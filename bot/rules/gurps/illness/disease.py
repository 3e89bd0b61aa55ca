"""Disease: catching it, passing it on, and being immune to it (B442-B443)."""

from collections.abc import Iterable

from msgspec import structs

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.events import Modifier
from bot.rules.gametime import until
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.catalogue import DISEASES, known_lines, look_up
from bot.rules.gurps.illness.course import Course
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.gurps.rolls.skills import based_on, best_skill
from bot.rules.gurps.rolls.success import Skill, resist, roll_skill
from bot.rules.gurps.traits import immune
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import fold, signed

CONTACTS = {
    "avoided contact": 4,
    "entered dwelling": 3,
    "spoke close": 2,
    "touched": 1,
    "used belongings": 0,
    "ate cooked flesh": 0,
    "ate raw flesh": -1,
    "prolonged contact": -2,
    "intimate contact": -3,
}
CAUGHT = "already caught"
_IN_THE_PARTY = {"contagious": "spoke close", "highly contagious": "prolonged contact"}
_NATURALLY_IMMUNE = 4
_FLU = read_agents("flu", DISEASES["flu"])[0]


def _midnight(scene: Scene) -> int:
    return scene.now + until(scene.now, 0)


class Immunity(Condition):
    name = "immunity"
    page = "B443"
    addable = False
    gm_only = True
    stacks = True

    to: str = _FLU.name

    @property
    def title(self) -> str:
        return f"immunity to {self.to}"


def _is_immune(who: Character, name: str) -> bool:
    return immune(who.sheet, Tag.DISEASE, named=fold(name)) or any(
        fold(each.to) == fold(name) for each in who.every(Immunity, Seen.ALL)
    )


class Diseased(Course):
    name = "disease"
    page = "B442"
    phase = Phase.DISEASE
    resisted_as = (Tag.DISEASE,)

    agent: Agent = _FLU
    margin: int = 1
    """Of the failure that caught it, which stands for the first cycle's roll."""
    quarantined: bool = False

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return self.cycle > 0 and super().rolls

    def describe(self, who: Character) -> str:
        delay = "" if self.cycle else f"incubates for {self.agent.wait}; "
        help_ = "; /treat disease helps" if self.cycle and not (self.easing or self.aids) else ""
        return delay + super().describe(who) + ("; in quarantine" if self.quarantined else "") + help_

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.cycle:
            super().fall_due(scene, who)
        else:
            self.strike(scene, who, self.margin)

    def strike(self, scene: Scene, who: Character, margin: int) -> None:
        if not self.cycle and not who.state.npc and not _IN_THE_PARTY.keys().isdisjoint(self.agent.qualities):
            with scene.secretly():
                scene.attach(who, Carrier(agent=self.agent))
        super().strike(scene, who, margin)

    def finish(self, scene: Scene, who: Character) -> None:
        super().finish(scene, who)
        if "recurring" not in self.agent.qualities and not (_is_immune(who, self.title) or who.state.dead):
            with scene.secretly():
                scene.attach(who, Immunity(to=self.title))


def _bout(who: Character, name: str) -> Diseased | None:
    return next(
        (each for each in who.every(Diseased, Seen.ALL) if fold(each.title) == fold(name) and not each.easing), None
    )


def _is_safe(who: Character, agent: Agent) -> bool:
    return _is_immune(who, agent.name) or _bout(who, agent.name) is not None


def _roll_to_catch(scene: Scene, who: Character, agent: Agent, *given: Modifier) -> None:
    margin = 1
    if agent.resist is not None:
        own, reason = Modifier(agent.resist, agent.name), f"against {agent.name}"
        with scene.secretly():
            rolled = resist(scene, who, "ht", reason, own, *given, against=(Tag.DISEASE,), named=agent.key, page="B443")
            if sum(rolled.faces) <= _NATURALLY_IMMUNE:
                scene.attach(who, Immunity(to=agent.name))
        if rolled.success:
            return
        margin = -rolled.margin
    scene.attach(who, Diseased(agent=agent, margin=margin))


class Contagion(Condition):
    """A day's contact with a disease, of which only the worst counts."""

    name = "contagion"
    page = "B443"
    phase = Phase.DISEASE
    addable = False
    gm_only = True
    stacks = True

    agent: Agent = _FLU
    contact: str = "touched"
    precautions: int = 0

    @property
    def title(self) -> str:
        return f"contact with {self.agent.name}"

    def describe(self, who: Character) -> str:
        return f"{self.contact} {signed(CONTACTS[self.contact])}; HT at midnight"

    def begin(self, scene: Scene, who: Character) -> None:
        if self.due is None:
            self.due = _midnight(scene)

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        if not _is_safe(who, self.agent):
            given = Modifier(CONTACTS[self.contact], self.contact), Modifier(self.precautions, "precautions")
            _roll_to_catch(scene, who, self.agent, *given)


def _expose(scene: Scene, who: Character, contagion: Contagion) -> None:
    for older in who.every(Contagion, Seen.ALL):
        if older.title == contagion.title:
            if CONTACTS[contagion.contact] + contagion.precautions < CONTACTS[older.contact] + older.precautions:
                older.contact, older.precautions = contagion.contact, contagion.precautions
            if older.secret and not scene.hidden:
                scene.reveal(who, older)
            else:
                scene.note(who, f"still: {older.title}", older.page, older.describe(who))
            return
    scene.attach(who, contagion)


class Carrier(Condition):
    """At the end of each day of illness, it exposes the player characters who are in the same place."""

    name = "carrier"
    # Ahead of the night's rolls against contagion, so that several carriers make one roll.
    phase = Phase.POISON
    shown = False
    stacks = True

    agent: Agent = _FLU

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = _midnight(scene)

    def fall_due(self, scene: Scene, who: Character) -> None:
        bout = _bout(who, self.agent.name)
        if bout is None:
            scene.end(who, self)
            return
        self.begin(scene, who)
        if bout.quarantined:
            return
        worst = "highly contagious" if "highly contagious" in self.agent.qualities else "contagious"
        with scene.secretly():
            for other in scene.characters.values():
                near = other.is_present and not other.state.npc and other.state.thread == who.state.thread
                if near and not _is_safe(other, self.agent):
                    _expose(scene, other, Contagion(agent=self.agent, contact=_IN_THE_PARTY[worst], due=scene.now))


class _NamesDisease(Procedure):
    reach = Reach.NOBODY

    name: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return known_lines(scene, disease=True)


class Disease(_NamesDisease):
    command = "afflict disease"

    contact: str | None = None
    modifier: int = 0

    def apply(self, scene: Scene, who: Character) -> None:
        (agent,) = look_up(scene, self.name, disease=True)
        if self.contact in CONTACTS:
            _expose(scene, who, Contagion(agent=agent, contact=self.contact, precautions=self.modifier))
        elif _is_safe(who, agent):
            with scene.secretly():
                scene.note(who, f"{'already has' if _bout(who, agent.name) else 'is immune to'} {agent.name}", "B443")
        elif self.contact == CAUGHT:
            scene.attach(who, Diseased(agent=agent))
        else:
            _roll_to_catch(scene, who, agent, Modifier(self.modifier, "circumstances"))


class Vaccinate(_NamesDisease):
    command = "afflict vaccine"

    def apply(self, scene: Scene, who: Character) -> None:
        (agent,) = look_up(scene, self.name, disease=True)
        for older in who.every(Immunity, Seen.ALL):
            if fold(older.to) == fold(agent.name):
                who.drop(older)
        scene.attach(who, Immunity(to=agent.name))


class SpotOutbreak(_NamesDisease):
    """Whether travellers learn of a disease in the region before they meet it (B442). A failure must not show."""

    command = "afflict outbreak"

    modifier: int = 0

    def apply(self, scene: Scene, who: Character) -> None:
        (agent,) = look_up(scene, self.name, disease=True)
        if not who.can(Ability.ACT):
            with scene.secretly():
                scene.note(who, "is in no state to notice")
            return
        for skill, news in (
            (best_skill(who.sheet, "Current Affairs"), f"has heard that {agent.name} is about"),
            (_eye_for_symptoms(who), f"spots signs of {agent.name} among the locals"),
        ):
            with scene.secretly():
                rolled = roll_skill(scene, who, skill, Modifier(self.modifier, "modifier"), page="B442")
            if rolled.success:
                with scene.openly():
                    scene.note(who, news, "B442")


def _eye_for_symptoms(who: Character) -> Skill:
    skill = best_skill(who.sheet, "Diagnosis", "Physician")
    return structs.replace(skill, name=f"Per-based {skill.name}", level=based_on(who.sheet, skill, "per"))
