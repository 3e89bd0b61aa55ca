"""A subject's roll against a spell (B241-B242, B349)."""

from bot.rules.character import Character
from bot.rules.condition import ConditionRef
from bot.rules.events import Modifier, net_value
from bot.rules.gurps.magic.book import public_name
from bot.rules.gurps.magic.lasting import SpellOn, Terms, switch_on, take_hold
from bot.rules.gurps.magic.mana import magery
from bot.rules.gurps.magic.upkeep import TendSpell
from bot.rules.gurps.rolls.success import modifiers_for, resist, resisting
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import ForcedRoll
from bot.rules.scene import Scene
from bot.rules.spells import Resistance

_RULE_OF_16 = 16


def magic_resistance(who: Character) -> int:
    return who.sheet.level("magic resistance")


def _given(who: Character, resistance: Resistance, *, area: bool) -> list[Modifier]:
    return [
        Modifier(resistance.modifier, "the spell"),
        Modifier((magery(who.sheet) or 0) if resistance.plus_magery else 0, "Magery"),
        Modifier(magic_resistance(who) * (2 if area else 1), "Magic Resistance"),
    ]


def _best(who: Character, resistance: Resistance, *, area: bool) -> tuple[int, str]:
    """The target, and the attribute that gives it."""
    given = _given(who, resistance, area=area)
    return max(
        (stat(who.sheet, key) + net_value(modifiers_for(who, resisting(key), given)), key)
        for key in resistance.attributes
    )


def highest_skill_against(who: Character, resistance: Resistance, *, area: bool) -> int:
    return max(_RULE_OF_16, _best(who, resistance, area=area)[0])


def land(scene: Scene, who: Character, terms: Terms, subject: Character | None, spell: SpellOn | None = None) -> None:
    """The spell works on a subject, or on none. Unless it is on already, it begins now."""
    if spell is None and (spell := switch_on(scene, who, terms, [subject.id] if subject else [])):
        TendSpell.offer(scene, who, spell)
    if subject is not None:
        take_hold(scene, who, terms, subject, spell)


class ResistSpell(ForcedRoll):
    name = "against a spell"
    page = "B242"
    ties = ("caster", "spell")

    caster: int | None = None
    terms: Terms = Terms()
    resistance: Resistance = Resistance(("will",))
    margin: int = 0
    """The caster's, which a tie is enough against."""
    spell: ConditionRef | None = None
    """For one that is on whoever resists, as an Area spell is."""

    def roll(self, scene: Scene, who: Character) -> None:
        caster = scene.characters.get(self.caster or 0)
        spell = self.spell.on(caster) if caster and self.spell else None
        if caster is None or (self.spell and spell is None):
            return
        named, area = public_name(caster, self.terms.spell), self.terms.area
        verdict = scene.note(who, "")
        attribute, given = _best(who, self.resistance, area=area)[1], _given(who, self.resistance, area=area)
        resisted = resist(scene, who, attribute, f"against {named}", *given, page=self.page).margin >= self.margin
        verdict.verdict, verdict.text = True, f"{'resists' if resisted else 'fails to resist'} {named}"
        if not resisted:
            land(scene, caster, self.terms, who, spell if isinstance(spell, SpellOn) else None)
