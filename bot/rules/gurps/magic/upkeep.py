"""Maintaining a spell, keeping it up unasked, and ending it (B237-B238)."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.rules.character import Character, Seen
from bot.rules.common.together import Unable
from bot.rules.condition import ConditionRef
from bot.rules.decisions import Decision, Option, ask, decide
from bot.rules.errors import Refusal
from bot.rules.gametime import HOUR, show_duration
from bot.rules.gurps.magic.book import check_answers, has_spell, known_spell, remember
from bot.rules.gurps.magic.energy import all_energy, pay
from bot.rules.gurps.magic.lasting import SpellOn, Terms, hold_all, is_senseless, spells_on, subjects_of, switch_on
from bot.rules.gurps.magic.order import Answers, Order
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.text import fold, listed

Care = Literal["keep", "lapse", "end"]
UPKEEPS = {"same": "Same as the cost", "half": "Half the cost"} | {str(n): f"{n} energy" for n in range(1, 11)}
UPKEEPS["none"] = "It can't be maintained"
_NAMED = 3


def on_whom(who: Character, subjects: Sequence[Character], thing: str) -> str:
    """A phrase to follow a spell's name."""
    if thing:
        return f" on {thing}"
    names = ["themself" if each is who else each.name for each in subjects]
    more = [f"{len(names) - _NAMED} more"] if len(names) > _NAMED + 1 else names[_NAMED:]
    return f" on {listed([*names[:_NAMED], *more])}" if names else ""


def _with_known_upkeep(who: Character, terms: Terms) -> Terms:
    """The caster may have said what it is since the casting."""
    upkeep = known_spell(who, terms.spell).upkeep if terms.upkeep is None and has_spell(who, terms.spell) else None
    return terms.with_upkeep(upkeep) if upkeep else terms


class Maintain(Decision):
    """A spell has run out. Nothing waits for its caster, who may take it up again by paying for all the time since."""

    name = "upkeep"
    shown_later = pings = True
    ties = ("subjects", "spared")

    terms: Terms = Terms()
    subjects: list[int] = []
    spared: list[int] = []

    @property
    def _seconds(self) -> int:
        return self.terms.seconds or 1

    def _periods(self, scene: Scene) -> int:
        return (scene.now - self.started) // self._seconds + 1

    def begin(self, scene: Scene, who: Character) -> None:
        self.due = scene.now + max(HOUR, self._seconds)

    def settle(self, scene: Scene, who: Character) -> None:
        if is_senseless(who) or scene.options.mana == "none":
            scene.end(who, self)

    def stands(self, scene: Scene, who: Character) -> bool:
        affordable = self._periods(scene) * (self.terms.upkeep or 0) <= all_energy(who)
        return affordable and who.is_present and has_spell(who, self.terms.spell)

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return False

    def _named(self, scene: Scene, who: Character) -> str:
        return self.terms.spell + on_whom(who, subjects_of(scene, self.subjects), self.terms.thing)

    def announce(self, scene: Scene, who: Character) -> None:
        periods, terms = self._periods(scene), self.terms
        if terms.upkeep is None:
            written = known_spell(who, terms.spell).written.upkeep
            cost = f"but the sheet gives its upkeep as “{written}”" if written else "but the sheet gives no upkeep"
        else:
            cost = f"at {periods * terms.upkeep} energy for {show_duration(periods * self._seconds)}"
            cost += " from when it ran out" if scene.now > self.started else ""
        with scene.secretly(self.secret):
            text = f"may maintain {self._named(scene, who)}, {cost}"
            scene.note(who, text, "B238", naming=subjects_of(scene, self.subjects))

    def options(self, scene: Scene, who: Character) -> list[Option]:
        named, upkeep = self._named(scene, who), self.terms.upkeep
        if upkeep is None:
            return [
                Option(f"at-{key}", label, menu=f"Maintain {named}: its upkeep is…") for key, label in UPKEEPS.items()
            ]
        price = f"{upkeep} per {show_duration(self._seconds)}" if upkeep else "free"
        return [
            Option("once", f"Maintain {named} ({price})", main=True),
            Option("keep", f"Keep up {named} while able"),
            Option("end", f"Let {named} end"),
        ]

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        if option.startswith("at-"):
            remember(scene, who, self.terms.spell, Answers(upkeep=option.removeprefix("at-")))
        terms = _with_known_upkeep(who, replace(self.terms, kept=option == "keep"))
        if option == "end" or not terms.maintainable:
            with scene.secretly(who.state.npc):
                scene.note(who, f"lets {terms.spell} end")
            return
        periods = self._periods(scene)
        if (cost := periods * _upkeep_of(who, terms)) > all_energy(who):
            raise Unable(who, f"has too little energy: maintaining {terms.spell} until now costs {cost}")
        if spell := switch_on(scene, who, terms, self.subjects, self.started + periods * self._seconds):
            pay(scene, who, cost, f"upkeep of {terms.spell}", "B238")
            hold_all(scene, who, spell, self.spared)


def _upkeep_of(who: Character, terms: Terms) -> int:
    if terms.upkeep is None:
        raise Unable(
            who, f"has no upkeep on the sheet for {terms.spell}. Say it, as in keep up {terms.spell}, upkeep 2"
        )
    return terms.upkeep


def offer_upkeep(scene: Scene, who: Character, spell: SpellOn) -> None:
    if (terms := _with_known_upkeep(who, spell.terms)).maintainable:
        # Choosing is no part of the attack in which the time may have passed.
        ask(scene, who, Maintain(terms=terms, subjects=spell.subjects, spared=spell.spared)).exchange = 0


def tend(scene: Scene, who: Character, spell: SpellOn, care: Care) -> None:
    terms = _with_known_upkeep(who, spell.terms)
    with scene.as_secret_as(spell):
        if care == "end":
            spell.cancel(scene, who)
        elif not terms.seconds:
            raise Refusal(f"{terms.spell} lasts until it is ended, and has no upkeep.")
        elif care == "lapse":
            spell.terms = replace(terms, kept=False)
            spell.run_until(scene, who, scene.now + ((spell.due or 0) - scene.now - 1) % terms.seconds + 1)
            scene.note(who, f"will be asked about {terms.spell} when it runs out", spell.page)
        elif terms.maintainable:
            spell.terms, cost = replace(terms, kept=True), _upkeep_of(who, terms)
            detail = f"{cost} energy every {show_duration(terms.seconds)}"
            scene.note(who, f"will keep up {terms.spell} while able", spell.page, detail)
        else:
            raise Refusal(f"{terms.spell} can't be maintained.")


def _fits(order: Order, spell: SpellOn | Maintain) -> bool:
    if order.spell not in ("", spell.terms.spell):
        return False
    if order.thing:
        return fold(order.thing) == fold(spell.terms.thing)
    if order.subjects == ():
        return not (spell.subjects or spell.terms.thing)
    return set(order.subjects or ()) <= set(spell.subjects)


def tend_fitting(scene: Scene, who: Character, deed: Care | Literal["maintain"], order: Order) -> bool:
    """Deal with the spells that fit the order, whether on or just run out. Returns whether there were any."""
    running = [each for each in spells_on(who) if _fits(order, each)]
    offers = [each for each in who.every(Maintain, Seen.ALL) if _fits(order, each)]
    if len(names := {each.terms.spell for each in running} | {each.terms.spell for each in offers}) > 1:
        raise Refusal(f"That could be {listed(sorted(names)[:8], 'or')}. Which spell?")
    if names and order.told.upkeep:
        check_answers(known_spell(who, min(names)), order.told)
        remember(scene, who, min(names), order.told)
    care: Care = "keep" if deed == "maintain" else deed
    for offer in offers:
        decide(scene, who, offer, "once" if deed == "maintain" else "keep" if care == "keep" else "end")
    # Each costs 1 to end, so they are ended one at a time, oldest first.
    for spell in [] if offers else running[:1] if care == "end" else running:
        tend(scene, who, spell, care)
    return bool(names)


class TendSpell(Procedure):
    """The buttons under a lasting spell."""

    spell: ConditionRef
    care: Care
    order: Order | None = None
    """What to look for once that casting has run out: the offer to maintain it, or the spell as it was maintained."""

    @classmethod
    def offer(cls, scene: Scene, who: Character, spell: SpellOn) -> None:
        terms = spell.terms
        order = Order(terms.spell, tuple(spell.subjects), thing=terms.thing)
        if terms.seconds and terms.maintainable and terms.upkeep is not None and not terms.kept:
            scene.offer(who, f"Keep up {terms.spell} while able", cls(spell.ref, "keep", order))
        scene.offer(who, f"End {terms.spell}" + (" (1 energy)" if terms.seconds else ""), cls(spell.ref, "end", order))

    def apply(self, scene: Scene, who: Character) -> None:
        spell = self.spell.on(who)
        if isinstance(spell, SpellOn):
            tend(scene, who, spell, self.care)
        elif not (self.order and tend_fitting(scene, who, self.care, self.order)):
            raise Refusal("That casting has ended. /cast begins another.")
