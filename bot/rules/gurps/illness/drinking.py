"""Alcohol: getting drunk, sobering up and hangovers (B439-B440)."""

from bot.rules.character import Activity, Character, Seen
from bot.rules.condition import Condition, Phase
from bot.rules.dice import d6
from bot.rules.errors import Refusal
from bot.rules.events import Modifier, SuccessRolled, net_value
from bot.rules.gametime import DAWN, HOUR, until
from bot.rules.gurps.afflictions.affliction import Affliction, afflict, impose, lift
from bot.rules.gurps.afflictions.hallucination import Hallucinating
from bot.rules.gurps.afflictions.irritating import Drunk, ModeratePain, Tipsy
from bot.rules.gurps.afflictions.mortal import Coma, fall_into_coma
from bot.rules.gurps.afflictions.nausea import vomit
from bot.rules.gurps.fatigue.sleep import is_abed
from bot.rules.gurps.hazards.choking import Choking
from bot.rules.gurps.passing_traits import LOW_PAIN_THRESHOLD, Altering
from bot.rules.gurps.rolls.skills import better_of
from bot.rules.gurps.rolls.success import LOWEST_ATTEMPT, judge, modifiers_for, resist, resisting
from bot.rules.gurps.stats import stat
from bot.rules.gurps.traits import immune
from bot.rules.gurps.wounds.incapacity import ForcedRoll, force
from bot.rules.gurps.wounds.unconsciousness import knock_out
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Ability, Tag
from bot.rules.text import counted

SOBER, TIPSY, DRUNK, UNCONSCIOUS, COMATOSE = range(5)
_STATES: dict[int, type[Affliction]] = {TIPSY: Tipsy, DRUNK: Drunk}
_STOMACH = {"empty": -2, "full": 1}
_PERKS = {"alcohol tolerance": 2, "alcohol intolerance": -2}
_ALCOHOL = (Tag.POISON, Tag.ALCOHOL)
_LAST_ORDERS = 2 * HOUR
"""After this long with no drink, the drinking has stopped."""


def _limit(who: Character) -> int:
    """The drinks in an hour that take no roll."""
    return stat(who.sheet, "st") // 4


class Drinking(Condition):
    name = "drinking"
    page = "B439"
    phase = Phase.POISON
    addable = False

    total: int = 1
    level: int = SOBER
    stopped: bool = False
    remedy: int = 0
    stomach: str | None = None
    hour_began: int = 0
    """In seconds from `started`, as is `last_drink`."""
    last_drink: int = 0
    this_hour: int = 0
    faces: list[int] = []
    """This hour's one roll, which later drinks in the hour judge again."""
    slipped: int = 0
    """The levels which that roll has cost so far."""

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return self.level != SOBER and not (self.stopped and self.level == COMATOSE)

    def describe(self, who: Character) -> str:
        return counted(self.total, "drink") + ("; sobering up" if self.stopped else "")

    @property
    def _sobering(self) -> int:
        return self.total * HOUR // 2

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + min(_LAST_ORDERS, max(HOUR, self._sobering))

    def drink(self, scene: Scene, who: Character, drinks: int, stomach: str | None) -> None:
        """Count drinks that are already in `total`."""
        elapsed = scene.now - self.started
        if elapsed >= self.hour_began + HOUR:
            self.hour_began, self.this_hour, self.faces, self.slipped = elapsed, 0, [], 0
            self.stomach = None
        self.stomach = stomach or self.stomach
        self.this_hour += drinks
        self.last_drink, self.stopped, self.waiting = elapsed, False, False
        self.begin(scene, who)
        scene.stir(who)
        if self.this_hour <= _limit(who):
            scene.note(who, "is within the hour's limit", self.page, f"{counted(self.this_hour, 'drink')} this hour")
        elif self.faces:
            self.hold_it(scene, who)
        elif not who.find(DrinkRoll):
            force(scene, who, DrinkRoll())

    def hold_it(self, scene: Scene, who: Character) -> None:
        """Make the hour's roll, or judge it again."""
        excess = Modifier(_limit(who) - self.this_hour, f"for {counted(self.this_hour, 'drink')} this hour")
        rolled = self._roll(scene, who, excess, self.stomach)
        steps = 0 if rolled.success else 1
        if rolled.critical_failure:
            steps = 3 if rolled.target < LOWEST_ATTEMPT else 2
        if steps > self.slipped:
            further, self.slipped = steps - self.slipped, steps
            self._slip(scene, who, further)

    def _roll(self, scene: Scene, who: Character, excess: Modifier, stomach: str | None) -> SuccessRolled:
        given = [excess, Modifier(_STOMACH.get(stomach or "", 0), f"{stomach} stomach")]
        given += [Modifier(by, trait.name) for name, by in _PERKS.items() if (trait := who.sheet.trait(name))]
        modifiers = modifiers_for(who, resisting("ht", _ALCOHOL), given)
        level = better_of(who.sheet, "ht", "Carousing")
        target = level + net_value(modifiers)
        label = "Carousing" if level > stat(who.sheet, "ht") else "HT"
        label += " against drink" + (", the same hour's dice" if self.faces else "")
        self.faces = self.faces or scene.roll(3)
        outcome, margin = judge(sum(self.faces), target)
        rolled = SuccessRolled(
            label, level, tuple(modifiers), tuple(self.faces), target, outcome, margin, page=self.page
        )
        return scene.emit(who, rolled)

    def _slip(self, scene: Scene, who: Character, steps: int) -> None:
        heaves = resist(scene, who, "ht", "to bring it up", page="B440") if self.level == DRUNK else None
        if heaves is not None and heaves.success:
            vomit(scene, who)
            return
        self._become(scene, who, min(COMATOSE, self.level + steps))
        if heaves is not None and heaves.critical_failure:
            afflict(scene, who, Choking)
        if self.level == DRUNK:
            steady = resist(scene, who, "ht", "against pink elephants", Modifier(4, "as standard"), page="B440")
            if not steady.success:
                impose(scene, who, Hallucinating, self.name)

    def _become(self, scene: Scene, who: Character, level: int) -> None:
        if self.level in _STATES:
            lift(scene, who, _STATES[self.level], self.name)
        lift(scene, who, Hallucinating, self.name)
        self.level = level
        if level in _STATES:
            impose(scene, who, _STATES[level], self.name)
        elif level == UNCONSCIOUS:
            knock_out(scene, who, 0)
        elif level == COMATOSE:
            fall_into_coma(scene, who, sinking=True)

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what == Ability.WAKE and self.level == UNCONSCIOUS

    def settle(self, scene: Scene, who: Character) -> None:
        if self.level == COMATOSE and not who.find(Coma, Seen.ALL):
            self._become(scene, who, UNCONSCIOUS)
        elif self.level in _STATES and not who.find(_STATES[self.level], Seen.ALL):
            # It was removed by hand.
            self._become(scene, who, SOBER)

    def fall_due(self, scene: Scene, who: Character) -> None:
        if self.level == SOBER:
            scene.end(who, self)
            return
        if not self.stopped:
            self.stopped, self.due = True, max(scene.now, self.started + self.last_drink + self._sobering)
            self._risk_hangover(scene, who)
            return
        self.due = scene.now + self._sobering
        if self.level < COMATOSE and resist(scene, who, "ht", "to sober up", page="B440").success:
            self._become(scene, who, self.level - 1)
            if self.level == SOBER:
                scene.end(who, self)

    def _risk_hangover(self, scene: Scene, who: Character) -> None:
        given = Modifier(-2 * (min(self.level, UNCONSCIOUS) - 1), "how drunk"), Modifier(self.remedy, "remedy")
        rolled = resist(scene, who, "ht", "against a hangover", *given, page="B440")
        if not rolled.success:
            wait = scene.throw(who, d6(1), "h until the hangover") * HOUR
            scene.attach(who, MorningAfter(hours=-rolled.margin, due=scene.now + wait))

    def ended(self, scene: Scene, who: Character) -> None:
        self._become(scene, who, SOBER)


class DrinkRoll(ForcedRoll):
    name = "against drink"
    page = "B439"

    def roll(self, scene: Scene, who: Character) -> None:
        if bout := who.find(Drinking, Seen.ALL):
            bout.hold_it(scene, who)


class MorningAfter(Condition):
    """A hangover on its way. It waits for the drinker to wake."""

    name = "coming hangover"
    phase = Phase.POISON
    shown = False

    hours: int = 1

    def fall_due(self, scene: Scene, who: Character) -> None:
        scene.stir(who)

    def settle(self, scene: Scene, who: Character) -> None:
        if self.due is not None or who.state.activity is Activity.SLEEP or not who.can(Ability.ACT):
            return
        if is_abed(scene, who):
            self.due = scene.now + until(scene.now, DAWN)
        else:
            scene.end(who, self)
            afflict(scene, who, Hangover, self.hours * HOUR)


class Hangover(Affliction, Altering):
    name = "hangover"
    page = "B440"
    grants = frozenset({LOW_PAIN_THRESHOLD})

    def describe(self, who: Character) -> str:
        return "Low Pain Threshold, or the loss of High Pain Threshold"

    def strike(self, scene: Scene, who: Character) -> None:
        impose(scene, who, ModeratePain, self.name)

    def ended(self, scene: Scene, who: Character) -> None:
        lift(scene, who, ModeratePain, self.name)


class Drink(Procedure):
    command = "drink"
    elsewhere = "condition remove"

    drinks: int = 1
    stomach: str | None = None
    remedy: int | None = None

    def apply(self, scene: Scene, who: Character) -> None:
        if blocker := who.blocker(Ability.ACT) or who.blocker(Ability.MOVE):
            raise Refusal(f"{who.name} can't drink: {blocker.title}.")
        if immune(who.sheet, *_ALCOHOL):
            scene.note(who, "is immune to alcohol", Drinking.page)
            return
        if bout := who.find(Drinking, Seen.ALL):
            bout.total += self.drinks
        else:
            bout = scene.attach(who, Drinking(total=self.drinks))
        if self.remedy is not None:
            bout.remedy = self.remedy
        bout.drink(scene, who, self.drinks, self.stomach)
