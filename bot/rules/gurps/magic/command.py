"""/cast: a spell, or something to do with one that is on."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.rules.character import Character, Seen
from bot.rules.common.together import Unable, each_able
from bot.rules.common.visibility import known_characters
from bot.rules.decisions import decide
from bot.rules.errors import Refusal
from bot.rules.events import Heading
from bot.rules.gurps.magic.book import check_answers, known_spell, remember
from bot.rules.gurps.magic.casting import begin
from bot.rules.gurps.magic.ceremony import Ceremony, join
from bot.rules.gurps.magic.concentration import Casting
from bot.rules.gurps.magic.lasting import hold_all, spells_on
from bot.rules.gurps.magic.missile import HeldMissile
from bot.rules.gurps.magic.order import Answers, Order
from bot.rules.gurps.magic.upkeep import Maintain, tend, tend_fitting
from bot.rules.gurps.magic.words import Deed, read_casting, split_effect
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene


def _require_only(deed: Deed, order: Order, allowed: Order) -> None:
    if order != allowed:
        raise Refusal(f"That says more than “{deed}” has a use for.")


def _let_go(scene: Scene, who: Character, order: Order) -> bool:
    """A missile in the hand or a casting under way ends for nothing."""
    held, casting = who.find(HeldMissile), who.find(Casting)
    if held and order.spell in ("", held.spell):
        scene.end(who, held)
    elif casting and order.spell in ("", casting.order.spell):
        scene.end(who, casting)
    else:
        return False
    return True


def _end_all(scene: Scene, who: Character) -> None:
    running, offers = spells_on(who), who.every(Maintain, Seen.ALL)
    if not (_let_go(scene, who, Order()) or running or offers):
        raise Unable(who, "has no spell on")
    for offer in offers:
        decide(scene, who, offer, "end")
    # Paying to end one may fell the caster, which ends the others.
    for spell in (each for each in running if each in who.conditions):
        tend(scene, who, spell, "end")


def _remember(scene: Scene, who: Character, order: Order) -> None:
    """An effect reaches the castings that are on, too."""
    known = known_spell(who, order.spell, order.told)
    check_answers(known, order.told)
    if order.energy is not None and known.cost is not None:
        raise Refusal(f"The cost of {known.name} needs no answer. /character set changes it.")
    if (told := replace(order.told, cost=order.energy)) == Answers():
        raise Refusal(f"Say what to remember, as in remember {known.name}, cost 4, lasts 1 min: DR +2.")
    remember(scene, who, known.name, told)
    for spell in spells_on(who) if told.effect is not None else ():
        if spell.terms.spell == known.name:
            spell.terms = replace(spell.terms, changes=known.effect)
            if not (spell.subjects or known.area or spell.terms.thing) and known.is_a_boon:
                spell.subjects = [who.id]
            hold_all(scene, who, spell, spell.spared)
    if not scene.events:
        with scene.secretly(who.state.npc):
            scene.note(who, f"has that noted for {known.name} already")


def _join(scene: Scene, who: Character, deed: Deed, order: Order) -> None:
    leaders = [
        each for each in known_characters(scene) if each.find(Ceremony) and each.id in (order.subjects or [each.id])
    ]
    if len(leaders) != 1:
        which = f"Say whose, as in {deed} {leaders[0].name}." if leaders else "One begins with /cast and “ceremonial”."
        raise Refusal(f"There is {'more than one' if leaders else 'no such'} ceremony. {which}")
    join(scene, who, leaders[0], order.energy, opposing=deed == "oppose")


def _carry_out(scene: Scene, who: Character, deed: Deed, order: Order) -> None:
    bare = Order(order.spell, order.subjects, told=Answers(upkeep=order.told.upkeep), thing=order.thing)
    if deed in ("join", "oppose"):
        energy = order.energy if deed == "join" else None
        _require_only(deed, order, Order("", order.subjects, energy, ceremonial=order.ceremonial))
        _join(scene, who, deed, order)
    elif deed == "end all":
        _require_only(deed, order, Order())
        _end_all(scene, who)
    elif deed in ("end", "lapse"):
        _require_only(deed, order, bare)
        if not ((deed == "end" and _let_go(scene, who, order)) or tend_fitting(scene, who, deed, order)):
            raise Unable(who, "has no such spell on")
    elif deed in ("keep", "maintain") and order == bare and tend_fitting(scene, who, deed, order):
        return
    elif deed == "continue":
        held, casting = who.find(HeldMissile), who.find(Casting)
        under_way = held.spell if held else casting.order.spell if casting else ""
        if not under_way or order.spell not in ("", under_way):
            raise Unable(who, "is not in the middle of that casting")
        begin(scene, who, replace(order, spell=under_way))
    elif not order.spell and (order != Order() or deed != "cast" or not who.sheet.spells):
        raise Refusal("Name the spell, as in Light, or Sleep on Ogre 2 yd.")
    elif deed == "remember":
        _require_only(deed, order, Order(order.spell, energy=order.energy, told=order.told))
        _remember(scene, who, order)
    else:
        begin(scene, who, replace(order, kept=deed != "cast", by_taps=not order.spell))


class Cast(Procedure):
    command = "cast"
    in_turn = True

    what: str
    target: str | None = None
    energy: int | None = None
    effect: str | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        if who is None:
            return
        yield from ["continue"] if who.find(Casting) else []
        yield from (spell.name for spell in who.sheet.spells)
        for name in dict.fromkeys(each.terms.spell for each in spells_on(who)):
            yield from (f"{deed} {name}" for deed in ("end", "keep up", "stop keeping"))
        yield from ["join"] if any(each.find(Ceremony) for each in known_characters(scene)) else []

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if typed.versus:
            raise Refusal("A spell has a subject, as in Sleep on Ogre, who resists by the spell's own rule.")
        orders = {who: self._read(scene, who, typed.body) for who in party}
        if len(party) > 1 and any(deed not in ("join", "oppose") for deed, _ in orders.values()):
            raise Refusal("A spell has one caster. Several can only join or oppose a ceremony.")
        if typed.comment:
            with scene.secretly(party[0].state.unrevealed):
                scene.emit(None, Heading(typed.comment))
        each_able(scene, party, lambda who: _carry_out(scene, who, *orders[who]))

    def _read(self, scene: Scene, who: Character, text: str) -> tuple[Deed, Order]:
        text, effect = split_effect(who, text)
        if effect is not None and self.effect is not None:
            raise Refusal("That gives an effect after the colon, and another in the option effect. Which is it?")
        text += "".join(f", on {name}" for name in (self.target or "").split(",") if name.strip())
        return read_casting(scene, who, text, self.energy, self.effect if effect is None else effect)
