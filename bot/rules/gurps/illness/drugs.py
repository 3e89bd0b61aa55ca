"""Stimulants, hallucinogens, depressants and overdose (B440-B441)."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext

from msgspec import structs

from bot.rules.character import Character, Seen
from bot.rules.condition import Condition, Phase, Signal
from bot.rules.dice import d6
from bot.rules.events import Modifier, Outcome
from bot.rules.gametime import DAY, HOUR
from bot.rules.gurps.afflictions.affliction import Affliction, afflict, impose, lift
from bot.rules.gurps.afflictions.hallucination import Hallucinating
from bot.rules.gurps.afflictions.incapacitating import Vomited
from bot.rules.gurps.afflictions.mortal import fall_into_coma, heart_attack
from bot.rules.gurps.fatigue.fp import could_kill_by_fatigue, restore, tire
from bot.rules.gurps.fatigue.sleep import MISSED_SLEEP
from bot.rules.gurps.illness.agent import Agent
from bot.rules.gurps.illness.catalogue import DRUGS
from bot.rules.gurps.illness.delivery import unaffected
from bot.rules.gurps.illness.drinking import Drinking
from bot.rules.gurps.illness.poison import Poisoned, dosed, doublings
from bot.rules.gurps.illness.reading import read_agents
from bot.rules.gurps.passing_traits import Altering
from bot.rules.gurps.rolls.success import judge, resist
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.procedure import Procedure, Reach
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import choose, fold

_STIMULANT = "stimulant"
_KINDS = {"morphine": "painkiller (injected)", "lsd": "hallucinogen", "amphetamine": _STIMULANT}
_DRUGS = {name: read_agents(name, line)[0] for name, line in DRUGS.items()}


class Overdose(Poisoned):
    name = "overdose"
    page = "B441"

    agent: Agent = read_agents("overdose", "15 minute delay, HT-4, 1 toxic every 15 minutes for 24 cycles")[0]

    def harm(self, scene: Scene, who: Character, amount: int) -> None:
        super().harm(scene, who, amount)
        if who.state.pools["hp"] <= -stat(who.sheet, "hp"):
            fall_into_coma(scene, who)


class Drugged(Poisoned, kw_only=True):
    """A drug. One that was swallowed is lost if it is brought up before it acts (B429)."""

    name = ""

    def notice(self, scene: Scene, who: Character, signal: Signal) -> None:
        if isinstance(signal, Vomited) and "digestive" in self.agent.delivery and not (self.cycle or self.easing):
            scene.note(who, f"brings up the {self.title}", "B429")
            scene.end(who, self)


class Depressed(Drugged):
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
        mixture = who.every(Depressed, Seen.ALL)
        doses = sum(each.doses for each in mixture) + bool(who.find(Drinking, Seen.ALL))
        known = doses - sum(each.doses for each in mixture if each.secret and not self.secret)
        mixed = Modifier(2 * (doublings(self.doses) - doublings(known)), "mixed doses")
        rolled, hours = self.resistance(scene, who, mixed), 1
        if rolled is not None:
            # Secret doses count in the result, but not in the roll that the table sees.
            outcome, margin = judge(sum(rolled.faces), rolled.target + 2 * (doublings(known) - doublings(doses)))
            hours = max(1, -margin)
            if outcome is Outcome.CRITICAL_FAILURE and doses >= 2:
                with scene.secretly() if known < 2 else nullcontext():
                    _overdose(scene, who, hours, min(_DRUGS[each.title].resist or 0 for each in mixture))
            elif margin < 0:
                self.bring_effects(scene, who, hours)
        self.easing, self.due = True, scene.now + hours * HOUR


def _overdose(scene: Scene, who: Character, hours: int, modifier: int) -> None:
    knock_out(scene, who, hours * HOUR)
    scene.attach(who, Overdose(agent=structs.replace(Overdose().agent, resist=modifier)))


class Tripping(Drugged):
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


class Wakeful(Affliction, Altering):
    name = "wide awake"
    page = "B440"
    addable = False
    grants = frozenset({"doesnt sleep"})

    def describe(self, who: Character) -> str:
        return "Doesn't Sleep, Overconfidence (12)"

    def urges(self) -> Mapping[str, int]:
        return {"Overconfidence": 12}


class Gloomy(Affliction, Altering):
    name = "gloomy"
    page = "B440"
    addable = False

    def describe(self, who: Character) -> str:
        return "Bad Temper (12), Chronic Depression (9)"

    def urges(self) -> Mapping[str, int]:
        return {"Bad Temper": 12, "Chronic Depression": 9}


class Stimulated(Condition):
    name = _STIMULANT
    page = "B440"
    phase = Phase.POISON
    addable = False
    gm_only = True
    stacks = True

    restored: int = 0
    sleep_debt: int = 0
    """The part of `restored` that missed sleep had taken, and takes again."""

    @property
    def _cause(self) -> str:
        return f"{self.name} {self.dose}"

    def describe(self, who: Character) -> str:
        return f"wears off at a cost of {2 * self.restored} FP"

    def begin(self, scene: Scene, who: Character) -> None:
        self.due, self.noticed = scene.now + _stimulation(who), True
        boost = scene.throw(who, d6(1), "FP", self.page)
        self.restored = restore(scene, who, boost, self.name, self.page)
        self.sleep_debt = restore(scene, who, boost - self.restored, self.name, self.page, held_by=MISSED_SLEEP)
        self.restored += self.sleep_debt
        impose(scene, who, Wakeful, self._cause)

    def perilous(self, scene: Scene, who: Character) -> bool:
        return could_kill_by_fatigue(who, 2 * self.restored)

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.end(who, self)
        tire(scene, who, self.sleep_debt, self.name, self.page, held_by=MISSED_SLEEP, exact=True)
        tire(scene, who, 2 * self.restored - self.sleep_debt, self.name, self.page, exact=True)
        afflict(scene, who, Gloomy, _stimulation(who))

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, Wakeful, self._cause)


class StimulantDose(Condition):
    """One dose, remembered for a day."""

    name = "stimulant dose"
    phase = Phase.EXPIRY
    shown = False
    stacks = True

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + DAY


class StimulantRoll(ForcedRoll):
    name = "against a stimulant"
    page = "B440"

    earlier: int = 1
    bonus: int = 0

    def roll(self, scene: Scene, who: Character) -> None:
        given = Modifier(-self.earlier, "doses today"), Modifier(self.bonus, "circumstances")
        if resist(scene, who, "ht", self.name, *given, against=(Tag.POISON,), page=self.page).critical_failure:
            heart_attack(scene, who)


def _stimulate(scene: Scene, who: Character, modifier: int) -> None:
    earlier = len(who.every(StimulantDose, Seen.ALL))
    scene.attach(who, StimulantDose())
    scene.attach(who, Stimulated())
    if earlier:
        force(scene, who, StimulantRoll(earlier, modifier))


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
        name = choose(_KINDS.get(fold(self.name), self.name), (_STIMULANT, *_DRUGS), "drug")
        agent = _DRUGS.get(name) or Agent(name)
        if unaffected(scene, who, agent):
            return
        if "digestive" in agent.delivery and not who.can(Ability.EAT):
            scene.note(who, f"can't keep the {name} down", "B429")
            return
        if name == _STIMULANT:
            for _ in range(self.doses):
                _stimulate(scene, who, self.modifier)
            return
        kind = Tripping if name == Tripping.name else Depressed
        aids = {"circumstances": self.modifier} if self.modifier else {}
        scene.attach(who, kind(agent=dosed(agent, who, self.doses), doses=self.doses, aids=aids))
