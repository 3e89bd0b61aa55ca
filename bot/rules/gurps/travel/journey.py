"""A journey on foot: pace, halts, meals and camp (B351, B426-B427)."""

from collections.abc import Sequence

from bot.rules.character import Activity, Character
from bot.rules.common.travellers import Carried
from bot.rules.events import Modifier
from bot.rules.food_and_water import FOOD, WATER
from bot.rules.gurps import movement
from bot.rules.gurps.afflictions.thresholds import BarelyConscious
from bot.rules.gurps.body import sleep_period
from bot.rules.gurps.fatigue.fp import can_recover, ordinary_loss, rest_per_fp
from bot.rules.gurps.fatigue.sleep import UpEarly
from bot.rules.gurps.feats.exertion import has_paid, hourly_cost
from bot.rules.gurps.feats.hiking import SKILLED, pace
from bot.rules.gurps.hazards.comfort import Weather
from bot.rules.gurps.medicine.recovery import NaturalRecovery
from bot.rules.gurps.needs.starvation import MEALS_A_DAY, DayOfRest
from bot.rules.gurps.rolls.skills import best_skill, trained
from bot.rules.gurps.rolls.success import roll_skill
from bot.rules.gurps.stats import stat
from bot.rules.gurps.travel import foraging, provisions
from bot.rules.gurps.travel.provisions import Larder
from bot.rules.gurps.travel.surroundings import GurpsSurroundings
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.timeline import by_the_clock
from bot.rules.travel.journey import Journey
from bot.rules.travel.setbacks import Setback
from bot.rules.travel.surroundings import surroundings_at, surroundings_of, weather_at
from bot.rules.travel.terrain import DESERTS

_TRIES_IN_CAMP = 5
_BY_WHOLE_DAYS = (NaturalRecovery, DayOfRest)
_ITEMS = {FOOD: "Rations", WATER: "Water"}


class GurpsJourney(Journey):
    unit = "mi"
    page = "B351"

    meals: int = 0
    striders: list[int] = []
    """Those who made today's Hiking roll."""
    last_camp: int = 0
    """The distance covered at the last dusk."""
    days_in_place: int = 0

    def speed(self, who: Character) -> float:
        return pace(who) / 2 * (1 + SKILLED if who.id in self.striders else 1)

    def breaks(self, who: Character) -> int:
        return hourly_cost(who) * rest_per_fp(who)

    def hindrance(self, who: Character) -> str:
        if reason := super().hindrance(who) or who.why_not(Ability.MOVE, "can't walk"):
            return reason
        # Each second of a march would be a roll to stay conscious (B419).
        if (faint := who.find(BarelyConscious)) and not faint.steady:
            return f"can't walk: {faint.title}"
        if movement.is_overloaded(who):
            return "carries too much to walk"
        return "" if movement.basic_move(who) else "can't walk"

    def flagging(self, scene: Scene, who: Character) -> Setback | None:
        """People stop before they would be tired, if stopping helps, and always before it would injure them."""
        fp, full = who.state.pools["fp"], stat(who.sheet, "fp")
        walks, paid = not who.find(Carried), has_paid(who)
        cost = hourly_cost(who) if walks else 0
        left = fp if paid else fp - cost
        if 3 * (left - 1) >= full:
            return None
        around = surroundings_of(scene, who)
        around = around if isinstance(around, GurpsSurroundings) else None
        # The next roll against the weather may take one more.
        left -= bool(who.find(Weather) or (around and around.is_harsh(who)))
        if 3 * left >= full:
            return None
        if around and (cause := around.relief(scene, who)):
            return cause
        can_rest = ordinary_loss(who) > (cost if paid else 0) and who.can(Ability.REST)
        return Setback.FATIGUE if walks and (can_rest or left <= 0) else None

    def is_recovering(self, who: Character) -> bool:
        return can_recover(who)

    def watch_pools(self, scene: Scene, who: Character) -> None:
        """FP can only end a halt or begin one. Whatever slows someone comes with a condition."""
        may_go_on = self.halt and not self.is_recovering(who)
        if may_go_on or (self.way.speed and self.flagging(scene, who)):
            self.reach(scene, who)

    def sleep_needed(self, who: Character) -> int:
        return 0 if who.sheet.trait("doesnt sleep") else sleep_period(who)

    def lose_sleep(self, scene: Scene, who: Character, slept: int) -> None:
        with by_the_clock(scene, who):
            scene.attach(who, UpEarly(slept=slept))

    def break_camp(self, scene: Scene, party: Sequence[Character]) -> None:
        """Hiking is rolled only if it could matter, which takes the skill in everyone who sets the pace."""
        self.striders = []
        if surroundings := surroundings_at(scene, self.place):
            surroundings.bivouac = False
        if not any(trained(who.sheet, "Hiking") for who in party):
            return
        paces = {who: pace(who) for who in party if not who.find(Carried)}
        slowest = min(paces.values())
        skills = {who: trained(who.sheet, "Hiking") for who in paces if paces[who] < slowest * (1 + SKILLED)}
        for who, skill in skills.items() if all(skills.values()) else ():
            with by_the_clock(scene, who, "hiking"):
                if skill and roll_skill(scene, who, skill, page=self.page).success:
                    self.striders.append(who.id)

    def after_walking(self, party: Sequence[Character]) -> None:
        """Healing takes a whole day of rest, so nights between marches do not add up to one (B424, B426)."""
        for who in party:
            for recovery in who.conditions:
                if isinstance(recovery, _BY_WHOLE_DAYS):
                    recovery.progress = 0

    def eat(self, scene: Scene, party: Sequence[Character]) -> None:
        plan, meal = self.way.plan, self.meals
        self.meals += 1
        if provisions.serve_food(scene, party, half=plan.half_food, is_skipped=plan.half_food and meal % 2 == 1):
            self.suffer(Setback.FOOD)
        if plan.refills:
            for who in party:
                provisions.end_want(scene, who, WATER)
        elif provisions.serve_water(scene, party, meal, in_desert=self.terrain in DESERTS, half=plan.half_water):
            self.suffer(Setback.WATER)
        self.watch_supplies(scene, party)

    def end_need(self, scene: Scene, who: Character, supply: str) -> None:
        provisions.end_want(scene, who, supply)

    def days_left(self, scene: Scene, party: Sequence[Character]) -> dict[str, float]:
        plan, food, water, days = self.way.plan, Larder(party, FOOD), Larder(party, WATER), {}
        if food.mouths:
            days[FOOD] = int(food.total) / (len(food.mouths) * MEALS_A_DAY) * (2 if plan.half_food else 1)
        if water.mouths and not plan.refills:
            in_desert = self.terrain in DESERTS
            need = (
                provisions.daily_water(scene, who, in_desert=in_desert, half=plan.half_water) for who in water.mouths
            )
            days[WATER] = round(water.total / sum(need), 3)
        return days

    def remarks(self, scene: Scene, party: Sequence[Character]) -> list[str]:
        remarks = []
        for supply, item in _ITEMS.items():
            keepers = Larder(party, supply).keepers
            if len(keepers) < len(party) and not (supply == WATER and self.way.plan.refills):
                whom = "Anyone with no such item" if keepers else "Everyone"
                remarks.append(f"{whom} is taken to have {supply}; /item {item} counts it")
        if any(map(movement.is_overloaded, party)):
            remarks.append("What a pack animal carries is no load: /item Water (0 lb) says so")
        if "hunt" in self.way.plan.quests and not foraging.seekers(party, "hunt"):
            remarks.append("Nobody has a missile weapon skill to hunt with")
        around = surroundings_at(scene, self.place)
        if around and False in (around.weather.shelter, around.weather.fire) and any(map(around.bites, party)):
            remarks.append("Without both shelter and a fire, FP lost to cold stay lost until the air is warmer")
        return remarks

    def at_dusk(self, scene: Scene, party: Sequence[Character]) -> None:
        covered = self.way.distance(scene.now)
        self.days_in_place = self.days_in_place + 1 if covered == self.last_camp else 0
        self.last_camp = covered
        if self.doing not in (Activity.REST, Activity.SLEEP):
            self._forage(scene, party)
        self._improvise_shelter(scene, party)

    def _forage(self, scene: Scene, party: Sequence[Character]) -> None:
        is_snowy = "snow" in (*self.terrain.split(), *weather_at(scene, self.place).footing.split())
        land = Modifier(-6, "desert") if self.terrain in DESERTS else Modifier(-3 if is_snowy else 0, "snow")
        given = [land, Modifier(min(0, 1 - self.days_in_place), "picked over")]
        for quest in self.way.plan.quests:
            supply, unit = (WATER, "quart") if quest == "find water" else (FOOD, "meal")
            if not (larder := Larder(party, supply)).keepers:
                continue
            tries = _TRIES_IN_CAMP if self.days_in_place and supply == FOOD else 1
            for who, size in foraging.search(scene, party, quest, tries, given):
                larder.add(scene, who, size)
                self.found[unit] = self.found.get(unit, 0) + size

    def _improvise_shelter(self, scene: Scene, party: Sequence[Character]) -> None:
        around = surroundings_at(scene, self.place)
        if around is None or around.weather.shelter is not False or around.bivouac or not any(map(around.bites, party)):
            return
        skills = {who: best_skill(who.sheet, "Survival") for who in party if who.can(Ability.ACT)}
        if skills:
            builder = max(skills, key=lambda who: skills[who].level)
            with by_the_clock(scene, builder, "shelter"):
                around.bivouac = roll_skill(scene, builder, skills[builder], page="B430").success
        if around.bivouac:
            scene.stir_everyone()
        else:
            self.suffer(Setback.SHELTER)
