"""/roll in GURPS."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from bot.rules.character import Character
from bot.rules.common.together import Unable, each_able
from bot.rules.dice import Dice, d6
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Heading, Modifier, net_value
from bot.rules.gurps.body import random_location
from bot.rules.gurps.combat.command import roll_attack
from bot.rules.gurps.combat.loose_damage import RollDamage, offer_damage, throw_labelled
from bot.rules.gurps.combat.order import is_an_attack
from bot.rules.gurps.fright.check import fright_check, heat_of_battle
from bot.rules.gurps.magic.book import spells_by_name
from bot.rules.gurps.rolls.blind import is_blind
from bot.rules.gurps.rolls.contest import contest
from bot.rules.gurps.rolls.phrases import is_resistance, read_skill
from bot.rules.gurps.rolls.reaction import REACTION, roll_reaction
from bot.rules.gurps.rolls.skills import find_skill, rollable, suggestions
from bot.rules.gurps.rolls.success import Skill, attempt
from bot.rules.gurps.strength import uses_strength
from bot.rules.notation import Typed, plain_dice, read_attempt, split_roll
from bot.rules.procedure import Procedure
from bot.rules.reader import Words
from bot.rules.scene import Scene
from bot.rules.tags import Tag
from bot.rules.text import fold


def read_roll(what: str) -> Typed:
    """Split a roll into its parts. Nothing means 3d, and "3d vs 12" is a plain roll against 12."""
    typed = split_roll(what)
    if not typed.versus:
        return typed if typed.body else structs.replace(typed, body="3d")
    if is_resistance(typed.body, typed.versus):
        return Typed(f"{typed.body} against {typed.versus}", "", typed.comment)
    dice = plain_dice(typed.body)
    if dice and dice != (d6(3), ""):
        raise Refusal("Only 3d is rolled against a level, and modifiers go on the level, as in 3d vs 12-2.")
    return Typed(typed.versus, "", typed.comment) if dice else typed


def reaction_in(body: str) -> tuple[Modifier, ...] | None:
    """The modifiers of a reaction roll, if that is what `body` asks for."""
    if not body.lower().startswith("react"):
        return None
    side = read_attempt(body)
    return side.modifiers if fold(side.name) in ("reaction", "reaction roll") and side.level is None else None


def roll_chosen(scene: Scene, who: Character | None, skill: Skill, given: Sequence[Modifier], page: str) -> None:
    """Roll a skill that a user named, with what follows from it."""
    with scene.blindly(is_blind(scene, who, skill.name)):
        if Tag.FRIGHT in skill.tags:
            fright_check(scene, who, skill, (*given, heat_of_battle(scene, who, skill)))
        elif (rolled := attempt(scene, who, skill, *given, page=page)) and rolled.success and who is not None:
            for damage in skill.damage:
                offer_damage(scene, who, damage)


def _damage_named(who: Character, body: str) -> tuple[str, ...]:
    """The dice that text such as "Broadsword damage" means, if it is such text."""
    name, _, last = body.rpartition(" ")
    if not name or last.lower() not in ("damage", "dmg") or fold(body) in rollable(who.sheet):
        return ()
    if damages := find_skill(who, name).damage:
        return damages
    raise Unable(who, f"has no damage on the sheet for {name}")


def _read_bare(who: Character | None, body: str) -> tuple[Skill, tuple[Modifier, ...]]:
    """A spell may be rolled as a skill, but its cost and subject belong to /cast."""
    try:
        return read_skill(who, body)
    except Refusal as refusal:
        if who is not None and Words(body).find_name(spells_by_name(who.sheet)):
            raise Refusal(f"{refusal} To pay for a spell and have it take effect, use /cast.") from None
        raise


def _roll(scene: Scene, who: Character | None, typed: Typed, extra: Sequence[Modifier]) -> None:
    body = typed.body
    if typed.versus:
        contest(scene, who, body, typed.versus, extra=extra)
    elif found := plain_dice(body):
        dice, label = found
        if extra:
            dice = Dice(dice.terms, dice.adds + net_value(extra))
        throw_labelled(scene, who, dice, label)
    elif uses_strength(body):
        if who is None:
            raise NeedsCharacter
        RollDamage(body).apply(scene, who)
    elif fold(body) == "hit location":
        verdict = scene.note(who, "")
        verdict.verdict, verdict.text = True, f"{'hits' if who else 'Hit to'} the {random_location(scene, who)}"
    elif who is not None and (damages := _damage_named(who, body)):
        if len(damages) > 1:
            scene.note(who, "has more than one kind of damage with that")
            for damage in damages:
                offer_damage(scene, who, damage)
        else:
            RollDamage(damages[0]).apply(scene, who)
    elif (modifiers := reaction_in(body)) is not None:
        with scene.blindly(is_blind(scene, who, REACTION)):
            verdict = scene.note(who, "", "B560")
            verdict.verdict = True
            reaction = roll_reaction(scene, who, (*modifiers, *extra))
            verdict.text = f"gets the reaction: {reaction}" if who else f"Reaction: {reaction}"
    else:
        skill, given = _read_bare(who, body)
        roll_chosen(scene, who, skill, (*given, *extra), "B343")


def roll_typed(scene: Scene, who: Character, what: str, extra: Sequence[Modifier]) -> None:
    """One character's roll in the notation of /roll, with further modifiers."""
    _roll(scene, who, read_roll(what), extra)


class Roll(Procedure):
    command = "roll"
    needs_character = False
    needs_table = False
    is_roll = True

    what: str = ""

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return [*suggestions(who), REACTION]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = read_roll(self.what)
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        if party and not typed.versus and is_an_attack(scene, party[0], typed.body):
            roll_attack(scene, party, typed.body)
            return
        each_able(scene, party or [None], lambda who: _roll(scene, who, typed, ()))
