"""Quick and Regular Contests, resistance and Influence rolls (B348-B349, B359)."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct, structs

from bot.rules.character import Character
from bot.rules.common.together import Unable, each_able
from bot.rules.common.visibility import is_known, known_characters
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Heading, Modifier, Secrecy, SuccessRolled, net_value
from bot.rules.gurps.passing_traits import has_trait
from bot.rules.gurps.rolls.blind import is_blind
from bot.rules.gurps.rolls.catalogue import family
from bot.rules.gurps.rolls.phrases import read_skill
from bot.rules.gurps.rolls.reaction import REACTIONS, roll_reaction
from bot.rules.gurps.rolls.skills import suggestions
from bot.rules.gurps.rolls.success import Skill, finish, modifiers_for, roll_skill, start
from bot.rules.notation import read_attempt, split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.tags import Quantity, Tag
from bot.rules.text import clean, fold, listed
from bot.rules.turns import in_fight

Kind = Literal["quick", "regular", "resistance", "supernatural", "influence", "bluff"]

_INFLUENCE = ("Diplomacy", "Fast-Talk", "Intimidation", "Savoir-Faire", "Sex Appeal", "Streetwise")
_INFLUENCE_FAMILIES = frozenset(map(family, _INFLUENCE))
_RULE_OF_16 = 16
_MOST_TURNS = 20


class Side(Struct):
    who: Character | None
    skill: Skill
    given: tuple[Modifier, ...]
    opponent: Character | None = None

    @property
    def is_npc(self) -> bool:
        return self.who is not None and self.who.state.npc

    @property
    def target(self) -> int:
        return self.skill.level + net_value(modifiers_for(self.who, self.skill.context(self.opponent), self.given))

    def tagged(self, *tags: Tag) -> "Side":
        return structs.replace(self, skill=structs.replace(self.skill, tags=self.skill.tags.union(tags)))

    def moved_to(self, target: int, rule: str, other: "Side") -> "Side":
        """The side with its target changed by a rule that reads the other's, which may be an NPC's secret."""
        step = Modifier(target - self.target, rule, Secrecy.WHOLE if other.is_npc else Secrecy.NONE)
        return structs.replace(self, given=(*self.given, step))

    def roll(self, scene: Scene, page: str) -> SuccessRolled:
        return roll_skill(scene, self.who, self.skill, *self.given, page=page, opponent=self.opponent)


def evened(first: int, second: int) -> tuple[int, int]:
    """The scores of a Regular Contest, brought to where it will not drag on (B349)."""
    low, high = sorted((first, second))
    if low > 20:
        return first * 10 // low, second * 10 // low
    shift = 10 - low if low >= 14 or high <= 6 else 0
    return first + shift, second + shift


def _with_colon(scene: Scene, against: str) -> str:
    """Mend "Lookout Hearing" and "Lookout's Hearing", where the name is given in full."""
    if ":" in against:
        return against
    names = {fold(who.name): who for who in scene.characters.values()}
    words = against.split()
    for cut in range(len(words), 0, -1):
        name, rest = " ".join(words[:cut]).removesuffix("'s"), " ".join(words[cut:])
        if fold(name) in names and is_known(scene, names[fold(name)]):
            return f"{name}: {rest}" if rest[:1].isalpha() else against
    return against


def read_sides(scene: Scene, who: Character | None, what: str, against: str, kind: Kind | None) -> tuple[Side, Side]:
    """The opponent is a level, "Lookout: Hearing", or a name alone for the same skill or, against influence, Will."""
    first = Side(who, *read_skill(who, what))
    name, colon, text = _with_colon(scene, against).partition(":")
    if not colon:
        bare = read_attempt(against)
        if bare.level is not None:
            skill, given = read_skill(None, against)
            return first, Side(None, skill if bare.name else structs.replace(skill, name="Other side"), given)
        if kind in ("resistance", "supernatural") or not first.skill.tags or fold(bare.name) == fold(first.skill.name):
            raise Refusal("Give the other side as a level or a name and a roll, as in 12 or Lookout: Hearing.")
        pressed = _interrogates(first.skill) or (_sways(first.skill) and kind not in ("quick", "regular"))
        text = "Will" if pressed else first.skill.name
    if not scene.characters:
        raise Refusal("There are no characters here, so give the other side as a level, as in 10 vs 12.")
    other = scene.caller.named(name)
    if other.state.dead:
        raise Refusal(f"{other.name} is dead.")
    if other is who:
        raise Unable(who, "is on the other side")
    unseen = other.state.npc and not scene.caller.knows_secrets_of(other)
    first.opponent = other
    first.given += _leverage(first.skill, other)
    return first, Side(other, *read_skill(other, text.strip(), unseen=unseen), who)


def _sways(skill: Skill) -> bool:
    return family(skill.name) in _INFLUENCE_FAMILIES


def _interrogates(skill: Skill) -> bool:
    return family(skill.name) == "interrogation"


def _leverage(skill: Skill, subject: Character) -> tuple[Modifier, ...]:
    """The hold that recent agony or ecstasy gives over someone (B428)."""
    threatens = _interrogates(skill) or Tag.INTIMIDATION in skill.tags
    holds = (
        Modifier(subject.adjustment(Quantity.DREAD) if threatens else 0, "threat of more agony"),
        Modifier(subject.adjustment(Quantity.CRAVING) if _sways(skill) else 0, "promise of more ecstasy"),
    )
    return tuple(hold for hold in holds if hold.value)


def usual_kind(first: Side, second: Side) -> Kind:
    return "influence" if _sways(first.skill) and {Tag.WILL, Tag.RESIST} <= second.skill.tags else "quick"


def for_influence(first: Side, second: Side) -> tuple[Side, Side]:
    if not _sways(first.skill):
        raise Refusal(f"An Influence roll uses {listed(_INFLUENCE, 'or')} (B359).")
    return first.tagged(Tag.INFLUENCE), second.tagged(
        Tag.INTIMIDATED
    ) if Tag.INTIMIDATION in first.skill.tags else second


def _quick(scene: Scene, first: Side, second: Side) -> tuple[str, str]:
    lead = first.roll(scene, "B348").margin - second.roll(scene, "B348").margin
    return f"{'wins' if lead > 0 else 'loses' if lead else 'ties'} the Quick Contest", f"by {abs(lead)}" if lead else ""


def _regular(scene: Scene, first: Side, second: Side) -> tuple[str, str]:
    """Outside a fight it is rolled out at once; in one, a turn at a time."""
    mine, theirs = evened(first.target, second.target)
    first, second = first.moved_to(mine, "extreme scores", second), second.moved_to(theirs, "extreme scores", first)
    turns = 1 if first.who and in_fight(scene, first.who) else _MOST_TURNS
    for turn in range(1, turns + 1):
        success = first.roll(scene, "B349").success
        if success != second.roll(scene, "B349").success:
            return f"{'wins' if success else 'loses'} the Regular Contest", f"on turn {turn}" if turns > 1 else ""
    return "neither wins nor loses the Regular Contest yet, so roll again", ""


def _resistance(scene: Scene, first: Side, second: Side) -> tuple[str, str]:
    attack = first.roll(scene, "B348")
    if not attack.success:
        return "fails, so there is nothing to resist", ""
    lead = attack.margin - second.roll(scene, "B348").margin
    return ("overcomes the resistance", f"by {lead}") if lead > 0 else ("is resisted", f"by {-lead}" if lead else "tie")


def _supernatural(scene: Scene, first: Side, second: Side) -> tuple[str, str]:
    capped = min(first.target, max(_RULE_OF_16, second.target))
    return _resistance(scene, first.moved_to(capped, "Rule of 16", second), second)


def foregone(first: Side, second: Side) -> bool | None:
    """Whether a trait of the subject wins or loses an Influence roll outright."""
    subject = second.who
    if subject is None:
        return None
    if subject.sheet.trait("slave mentality") or subject.sheet.trait("heteronomy"):
        return True
    empathic = first.who is not None and first.who.sheet.trait("empathy")
    unmoved = subject.sheet.trait("indomitable") and not empathic
    return False if unmoved or (Tag.INTIMIDATION in first.skill.tags and has_trait(subject, "unfazeable")) else None


def _influence(scene: Scene, first: Side, second: Side, *, bluff: bool) -> tuple[str, str]:
    first, second = for_influence(first, second)
    tags, won = first.skill.tags, foregone(first, second)
    # The dice are rolled even so, or the table could tell that an NPC has such a trait.
    lead = first.roll(scene, "B359").margin - second.roll(scene, "B359").margin
    detail = f"{'wins' if lead > 0 else 'loses'} by {abs(lead)}" if lead else "a tie"
    if won is None:
        won = lead > 0
    else:
        detail = "the subject's traits decide it"
    if won:
        reaction = "Very Good" if Tag.SEX_APPEAL in tags else "Good"
    else:
        reaction = "Very Bad" if bluff and Tag.INTIMIDATION in tags else "Bad"
    if Tag.DIPLOMACY in tags:
        reaction = max(reaction, roll_reaction(scene, first.who, first.given), key=REACTIONS.index)
    if won and lead > 0 and second.who is not None and not second.who.state.npc:
        detail += f"; the other side chooses what to do, at −{lead} on related rolls"
    return f"gets the reaction: {reaction}", detail


_RULES = {"quick": _quick, "regular": _regular, "resistance": _resistance, "supernatural": _supernatural}


def contest(
    scene: Scene,
    who: Character | None,
    what: str,
    against: str,
    kind: Kind | None = None,
    extra: Sequence[Modifier] = (),
) -> None:
    """Roll a contest. It is blind if either roll is on the table's list, or a player character faces an NPC."""
    first, second = read_sides(scene, who, what, against, kind)
    first.given += tuple(extra)
    kind = kind or usual_kind(first, second)
    if second.is_npc and scene.audience is Audience.CALLER and not scene.caller.is_gm:
        raise Refusal("A contest with an NPC goes to the GM, so leave out show.")
    sensed = any(is_blind(scene, who or second.who, side.skill.name) for side in (first, second))
    with scene.blindly(second.is_npc or sensed):
        if not start(scene, who, first.skill, first.given):
            return
        verdict = scene.note(who, "")
        verdict.verdict = True
        if kind in ("influence", "bluff"):
            text, verdict.detail = _influence(scene, first, second, bluff=kind == "bluff")
        else:
            text, verdict.detail = _RULES[kind](scene, first, second)
        verdict.text = text if who else f"The first side {text}"
        finish(scene, who, first.skill)


class Contest(Procedure):
    command = "contest"
    needs_character = False
    needs_table = False
    is_roll = True

    what: str
    against: str = ""
    kind: Kind | None = None

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        if option == "what":
            return suggestions(who)
        known = known_characters(scene)
        return [each.name + roll for roll in ("", ": Will", ": HT", ": Per", ": Hearing", ": Vision") for each in known]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        typed = split_roll(self.what)
        if bool(typed.versus) == bool(clean(self.against)):
            raise Refusal("Name the other side once, in against: a level such as 12, or Lookout: Hearing.")
        against = typed.versus or split_roll(self.against).body
        if typed.comment:
            scene.emit(None, Heading(typed.comment))
        each_able(scene, party or [None], lambda who: contest(scene, who, typed.body, against, self.kind))
