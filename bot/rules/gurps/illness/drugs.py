"""Stimulants, hallucinogens, depressants and overdose (B440-B441)."""

from collections.abc import Iterable, Set

from msgspec import structs

from bot.rules.character import Character
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.events import Modifier
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.afflictions import impose, lift
from bot.rules.gurps.fatigue import could_kill_by_fatigue, restore, tire
from bot.rules.gurps.hallucination import Hallucinating
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.drinking import Drinking
from bot.rules.gurps.illness.poison import Poisoned, dosed, doublings, unaffected
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.gurps.mortal import fall_into_coma, heart_attack
from bot.rules.gurps.passing_traits import Altering
from bot.rules.gurps.stats import stat
from bot.rules.gurps.success import resist
from bot.rules.gurps.unconsciousness import knock_out
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.text import choose

_SLEEP_DEBT = "missed sleep"
_STIMULANT = "stimulant"
_NUMBING = "euphoria for 1 hour x margin, numbed for 1 hour x margin"
_LINES = {
    "hallucinogen": "digestive, 20 minute delay, HT-2, hallucinating for 1 hour x margin",
    "sedative": "digestive, 20 minute delay, HT-2, drowsy for 1 hour x margin",
    "painkiller": f"digestive, 20 minute delay, HT-4, {_NUMBING}",
    "painkiller (injected)": f"follow-up, HT-4, {_NUMBING}",
    "heroin": f"follow-up, HT-4, ecstasy for 1 hour x margin, {_NUMBING}",
}
_DRUGS = {name: read_agents(name, line)[0] for name, line in _LINES.items()}


class Overdose(Poisoned):
    name = "overdose"
    page = "B441"

    agent: Agent = read_agents("overdose", "15 minute delay, HT-4, 1 toxic every 15 minutes for 24 cycles")[0]

    def harm(self, scene: Scene, who: Character, amount: int) -> None:
        super().harm(scene, who, amount)
        if who.state.pools["hp"] <= -stat(who.sheet, "hp"):
            fall_into_coma(scene, who)


class Depressed(Poisoned):
    """A depressant. It counts towards an overdose while it acts, or for an hour if it was resisted."""

    name = "depressant"
    page = "B441"

    agent: Agent = _DRUGS["sedative"]

    def describe(self, who: Character) -> str:
        return "still in the blood" if self.easing else super().describe(who)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.easing:
            scene.end(who, self)
            return
        mixture = who.every(Depressed)
        doses = sum(each.doses for each in mixture) + bool(who.find(Drinking))
        rolled = self.resistance(scene, who, Modifier(2 * (doublings(self.doses) - doublings(doses)), "mixed doses"))
        hours = 1
        if rolled is not None and not rolled.success:
            hours = -rolled.margin
            if rolled.critical_failure and doses >= 2:
                _overdose(scene, who, hours, min(_DRUGS[each.title].resist or 0 for each in mixture))
            else:
                self.bring_effects(scene, who, hours)
        self.easing, self.due = True, scene.now + hours * HOUR


def _overdose(scene: Scene, who: Character, hours: int, modifier: int) -> None:
    knock_out(scene, who, hours * HOUR)
    scene.attach(who, Overdose(agent=structs.replace(Overdose().agent, resist=modifier)))


class Tripping(Poisoned):
    """After its hours, a hallucinogen holds on until an hourly roll succeeds."""

    name = "hallucinogen"
    page = "B440"

    agent: Agent = _DRUGS[name]

    def describe(self, who: Character) -> str:
        return "when its hours are up, the same roll hourly to end it" if self.cycle else super().describe(who)

    def strike(self, scene: Scene, who: Character, margin: int) -> None:
        self.due = scene.now + HOUR * (1 if self.cycle else margin)
        self.cycle += 1
        scene.symptom(who, self)
        impose(scene, who, Hallucinating, self.cause)

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Hallucinating, self.cause)


def _stimulation(who: Character) -> int:
    return max(1, 12 - stat(who.sheet, "ht")) * HOUR


class Stimulated(Altering):
    name = _STIMULANT
    page = "B440"
    phase = Phase.POISON
    addable = False
    gm_only = True
    stacks = True

    restored: int = 0
    sleep_debt: int = 0
    """The part of `restored` that missed sleep had taken, and takes again."""

    def describe(self, who: Character) -> str:
        if self.easing:
            return "wearing off: Bad Temper (12), Chronic Depression (9)"
        return f"Doesn't Sleep, Overconfidence (12); then lose {2 * self.restored} FP"

    def granted(self, who: Character) -> Set[str]:
        return frozenset() if self.easing else frozenset({"doesnt sleep"})

    def begin(self, scene: Scene, who: Character) -> None:
        self.due, self.noticed = scene.now + _stimulation(who), True
        boost = scene.throw(who, d6(1), "FP", self.page)
        self.restored = restore(scene, who, boost, self.name, self.page)
        self.sleep_debt = restore(scene, who, boost - self.restored, self.name, self.page, held_by=_SLEEP_DEBT)
        self.restored += self.sleep_debt
        scene.note(who, "is wide awake and overconfident")

    def perilous(self, scene: Scene, who: Character) -> bool:
        return not self.easing and could_kill_by_fatigue(who, 2 * self.restored)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.easing:
            scene.end(who, self)
            return
        self.easing, self.due = True, scene.now + _stimulation(who)
        tire(scene, who, self.sleep_debt, self.name, self.page, held_by=_SLEEP_DEBT, exact=True)
        tire(scene, who, 2 * self.restored - self.sleep_debt, self.name, self.page, exact=True)
        scene.note(who, "turns gloomy and bad-tempered")


class StimulantDose(Condition):
    """One dose, remembered for a day."""

    name = "stimulant dose"
    phase = Phase.EXPIRY
    shown = False
    stacks = True

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY


def _stimulate(scene: Scene, who: Character, modifier: int) -> None:
    earlier = len(who.every(StimulantDose))
    scene.attach(who, StimulantDose())
    scene.attach(who, Stimulated())
    if earlier:
        given = Modifier(-earlier, "doses today"), Modifier(modifier, "circumstances")
        if resist(scene, who, "ht", "against a stimulant", *given, against=("poison",), page="B440").critical_failure:
            heart_attack(scene, who)


class Drug(Procedure):
    command = "afflict drug"
    reach = Reach.NOBODY

    name: str
    doses: int = 1
    modifier: int = 0

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return (_STIMULANT, *_DRUGS)

    def apply(self, scene: Scene, who: Character) -> None:
        name = choose(self.name, (_STIMULANT, *_DRUGS), "drug")
        agent = _DRUGS.get(name) or Agent(name)
        if unaffected(scene, who, agent):
            return
        if name == _STIMULANT:
            for _ in range(self.doses):
                _stimulate(scene, who, self.modifier)
            return
        kind = Tripping if name == Tripping.name else Depressed
        aids = {"circumstances": self.modifier} if self.modifier else {}
        scene.attach(who, kind(agent=dosed(agent, who, self.doses), doses=self.doses, aids=aids))
