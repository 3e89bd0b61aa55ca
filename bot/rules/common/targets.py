"""Whom an attack, a manoeuvre or a spell is aimed at."""

import re
from collections.abc import Container
from functools import lru_cache

from bot.rules.character import Character
from bot.rules.combat import are_foes
from bot.rules.common.visibility import known_characters
from bot.rules.errors import Refusal
from bot.rules.fight import fighters
from bot.rules.reader import Words
from bot.rules.scene import Scene
from bot.rules.text import choose, fold, matches

_EVERYONE = ("party", "the party", "crew", "the crew")
_SHORTEST_GUESS = 3
"""Fewer letters must be a whole word of a name."""
_ORDINALS = {
    str(number): (word, f"{number}{word[-2:]}")
    for number, word in enumerate(
        ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"), 1
    )
}
_COULD_BE_A_NAME = re.compile(rf"(?!(?:the|dark)$)[^\W\d_]{{{_SHORTEST_GUESS},}}")
"""The rules know "-3 dark", even at a table with a Dark Knight."""
_SHORTENED = re.compile(rf"\b[^\W\d_]{{{_SHORTEST_GUESS},}} ?\d+\b")
_LOOSELY = re.compile(
    r"\b(?:at|on|against) (?:the )?+((?:(?! with\b)[^\0+,]){1,64}?)(?= with\b| ?[\0,]| ?[+-] ?\d|$)", re.I
)
_TOWARDS = re.compile(r"\b(?:at|(?<!based )(on|against)) [^\W\d]", re.IGNORECASE)
_ENDS_A_REASON = re.compile(r"[ ,;)]*(?:$|\0|[+-] ?\d)")
_BEFORE_NUMBER = re.compile(r" (?=\d+$)")
_NUMBER_AFTER = re.compile(
    r" \d+(?![\w/]|[.,]\d| (?:y|yds?|yards?|m|met\w+|ft|feet|hex\w*|shots?|rounds?|shells?|mph|people|person)\b)",
    re.IGNORECASE,
)


@lru_cache(maxsize=32)
def _by_name(known: tuple[tuple[str, str, bool], ...]) -> dict[str, list[str]]:
    """The names that each folded phrase means. Each character comes as a name, a group and whether in the party."""
    party = [name for name, _, in_party in known if in_party]
    phrases = dict.fromkeys(_EVERYONE, party)
    groups: dict[str, list[str]] = {}
    for name, group, _ in known:
        if group:
            groups.setdefault(fold(group), []).append(name)
    phrases |= {group + plural: members for plural in ("es", "s", "") for group, members in groups.items()}
    in_full = {fold(name): [name] for name, _, _ in known}
    run_together = {_BEFORE_NUMBER.sub("", name): each for name, each in in_full.items() if name[-1:].isdecimal()}
    by_place = {
        f"{ordinal} {fold(group)}": [name]
        for name, group, _ in known
        for ordinal in _ORDINALS.get(name.removeprefix(f"{group} "), ())
    }
    return phrases | by_place | run_together | in_full


class _Either:
    def __init__(self, one: Container[str], other: Container[str]) -> None:
        self._one, self._other = one, other

    def __contains__(self, name: object) -> bool:
        return name in self._one or name in self._other


def take_names(words: Words, scene: Scene, things: Container[str]) -> tuple[list[Character], list[str]]:
    """The characters that a phrase names in full, and the folded `things`, such as weapons, in the order typed.

    Take these first. The longer name wins, so that an Ogre Club is not aimed at the Ogre.
    """
    known = known_characters(scene)
    people = _by_name(tuple((who.name, who.group if who.is_present else "", who.in_party) for who in known))
    either = _Either(people, things)
    targets: list[tuple[int, str]] = []
    named: list[tuple[int, str]] = []
    while found := words.find_name(either):
        name, (start, end) = found
        aimed = words.left[:start].lower().removesuffix("the ").endswith(("at ", "on ", "against "))
        if words.in_reason(start) and not aimed and (named if name in things else targets):
            break
        words.claim_name((start, end))
        if name in things and not (aimed and name in people):
            named.append((start, name))
        elif number := _NUMBER_AFTER.match(words.left, end):
            raise Refusal(f"Nobody here is called “{words.typed[start : number.end()]}”.")
        else:
            targets += [(start, each) for each in people[name]]
    targets.sort(key=lambda pair: pair[0])
    names = dict.fromkeys(name for _, name in targets)
    return [scene.caller.named(name) for name in names], [name for _, name in sorted(named)]


def take_loose_target(words: Words, scene: Scene) -> list[Character]:
    """A name after "at" that is shortened or misspelt, or one like "gob 2". Take it after all that the rules know."""
    names = [_in_full(scene, found[1]) for found in words.take_all(_LOOSELY)]
    for found in _SHORTENED.finditer(words.left):
        if (name := _in_full(scene, found[0])) != found[0]:
            words.claim_name(found.span())
            names.append(name)
    return [scene.caller.named(name) for name in names]


def take_part_name(words: Words, scene: Scene) -> list[Character]:
    """Grukk the Mighty for a bare "Grukk". Take it last, since the word may as well be a weapon or a manoeuvre."""
    rest, names = words.rest(), [who.name for who in known_characters(scene)]
    if len(rest) < _SHORTEST_GUESS:
        names = [name for name in names if fold(rest) in fold(name).split()]
    if rest.isdecimal() or not matches(rest, names):
        _require_no_name_in_a_reason(words, scene)
        return []
    words.take_rest()
    return [scene.caller.named(choose(rest, names, "one"))]


def _by_part_name(scene: Scene) -> dict[str, Character]:
    """By each folded word that could stand for a name."""
    parts = ((part, who) for who in known_characters(scene) for part in fold(who.name).split())
    return {part: who for part, who in parts if _COULD_BE_A_NAME.fullmatch(part)}


def _require_no_name_in_a_reason(words: Words, scene: Scene) -> None:
    for reason in words.reasons:
        last = reason.split()[-1]
        if who := _by_part_name(scene).get(fold(last)):
            raise Refusal(
                f"Is “{last}” part of the reason for the modifier, or is it {who.name}?"
                f" Say “at {who.name}”, or put the reason after //."
            )


def is_aimed(words: Words, scene: Scene) -> bool:
    """Whether what is left of a /roll of a weapon has a target, or may have."""
    found = words.find_name(_by_part_name(scene))
    if found and words.in_reason(found[1][0]):
        found = found if _ENDS_A_REASON.match(words.left, found[1][1]) else None
    # "-2 on ice" is a reason.
    return bool(found) or any(not (each[1] and words.in_reason(each.start())) for each in _TOWARDS.finditer(words.left))


def _in_full(scene: Scene, typed: str) -> str:
    """Goblin 2 for "gob 2" or "g2", if only one name fits."""
    short = re.fullmatch(r"(\D+?) ?(\d+)", fold(typed))
    names = (who.name for who in known_characters(scene))
    fitting = [name for name in names if short and fold(name).startswith(short[1]) and name.endswith(f" {short[2]}")]
    return fitting[0] if len(fitting) == 1 else typed


def foes_of(scene: Scene, who: Character) -> list[Character]:
    """Those on the other side of a fight who are still in it. Where all are of one side, as in a duel, anyone else."""
    fight, combat = scene.world.fight, scene.ruleset.combat
    others = [each for each in fighters(scene, fight) if each is not who] if fight else []
    foes = [each for each in others if are_foes(who, each)] or others
    return [each for each in foes if each.is_present and not combat.is_down(each)]


def bring_into_view(scene: Scene, *party: Character) -> None:
    """Whoever strikes or is struck in the open has been met."""
    if not scene.hidden:
        for who in party:
            who.state.unrevealed = False
