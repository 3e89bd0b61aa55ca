"""Whether a typed name is known, new, or likely to be a slip for a known one."""

from collections.abc import Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.rules.gurps.rolls.catalogue import family
from bot.rules.items import stem
from bot.rules.sheet import Sheet
from bot.rules.text import fold, listed
from bot.sheets.applied import APPLIED
from bot.sheets.draft import label
from bot.sheets.gurps_text import KEYS
from bot.sheets.item_text import is_goods
from bot.sheets.reading import Doubt, Kind, Meaning
from bot.sheets.skill_names import KNOWN_SKILLS, is_known_skill, split_tech_level
from bot.sheets.text_draft import TextDraft
from bot.sheets.traits import LEVELLED, SELF_CONTROLLED

_CANDIDATES = 4
_HIGHEST_LIKELY_SKILL = 29
_LOWEST_LIKELY_SKILL = 6


@cache
def known_traits(game: str) -> dict[str, str]:
    return APPLIED[game] | (LEVELLED | SELF_CONTROLLED if game == "gurps" else {})


@cache
def _numbered_names() -> dict[str, Meaning]:
    """Everything that a number may follow in GURPS, by folded name."""
    figures = {key: label(key) for key in KEYS.values()} | {"dr": "DR"}
    return (
        {key: Meaning(Kind.TRAIT, name) for key, name in known_traits("gurps").items()}
        | {fold(name): Meaning(Kind.SKILL, name) for name in KNOWN_SKILLS}
        | {fold(spelling): Meaning(Kind.ATTRIBUTE, figures[key]) for spelling, key in KEYS.items()}
    )


def _slips(word: str, keys: list[str]) -> list[str]:
    """The keys that one slip of the thumb, or more in a long word, would turn into `word`."""
    found = process.extract(
        word, keys, scorer=OSA.distance, score_cutoff=min(3, 1 + max(0, len(word) - 4) // 4), limit=None
    )
    # With another first letter, Claw is no slip for Law, nor Xenology for Geology.
    return [key for key, slips, _ in found if key[:1] == word[:1] or (slips == 1 and min(len(key), len(word)) > 3)]


def _near(word: str, names: dict[str, Meaning]) -> list[Meaning]:
    """Half of a name such as Axe/Mace; or slips; or the names that `word` is short for, as Acro is for Acrobatics."""
    if halves := [each for each in names.values() if "/" in each.name and word in map(fold, each.name.split("/"))]:
        return halves
    longer = (key for key in names if key.startswith(word) or (len(word) > 4 and key.endswith(word)))
    return [names[key] for key in _slips(word, list(names)) or (longer if len(word) > 2 else ())]


def _on_sheet(draft: TextDraft, name: str) -> Iterator[Meaning]:
    """The sheet's own skills that an amendment may mean: Guns or Guns (Pistl) for Guns (Pistol)."""
    if draft.before is None:
        return
    spells = {spell.name for spell in draft.before.spells}
    plain, word = fold(split_tech_level(name)[0]), fold(name)
    for own in draft.before.skills:
        key = fold(split_tech_level(own)[0])
        is_other_speciality = family(own) == family(name) and "(" in name and "(" in own
        if word in (family(own), fold(own.partition("(")[2]), key) or (
            key != plain and _slips(plain, [key]) and (is_other_speciality or not is_known_skill(name))
        ):
            yield Meaning(Kind.SPELL if own in spells else Kind.SKILL, own)


def numbered(draft: TextDraft, typed: Meaning, level: int, entry: str, *, headed: bool) -> Meaning:
    """What a name before a number means. `typed` is what it would be if spelt right, by any heading above it."""
    name = typed.name
    if answer := draft.answers.get(name):
        if answer == typed and typed.kind is Kind.SKILL and not is_known_skill(name):
            draft.new_skills.append(name)
        return answer
    own = {fold(each): each for each in draft.before.skills} if draft.before else {}
    if typed.kind is not Kind.ITEM and (fold(name) in own or fold(split_tech_level(name)[0]) in own):
        return typed
    if stem(name) in draft.owned and not (headed or is_known_skill(name)):
        return Meaning(Kind.ITEM, name)
    candidates = [] if typed.kind is Kind.ITEM else list(_on_sheet(draft, name))
    if is_known_skill(name):
        if typed.kind is not Kind.SKILL and draft.typed and level >= _LOWEST_LIKELY_SKILL:
            candidates.append(Meaning(Kind.SKILL, name))
    elif typed.kind is Kind.SKILL:
        if not headed and (is_goods(name) or level > _HIGHEST_LIKELY_SKILL):
            candidates.insert(0, Meaning(Kind.ITEM, name))
        candidates += _misspelt(draft, name, headed=headed)
        if not candidates:
            draft.new_skills.append(name)
    return _ask(draft, typed, entry, candidates)


def _misspelt(draft: TextDraft, name: str, *, headed: bool) -> list[Meaning]:
    speciality = "".join(name.partition(" (")[1:])
    near = [
        Meaning(each.kind, each.name + speciality)
        for each in _near(family(name), _numbered_names())
        if each.kind is Kind.SKILL or not (headed or (speciality and each.kind is Kind.ATTRIBUTE))
    ]
    # A figure that the line has given already is the less likely.
    return sorted(near, key=lambda each: KEYS.get(each.name.lower()) in draft.attributes)


def trait_name(draft: TextDraft, name: str, entry: str) -> str:
    """What a typed trait's name means."""
    if answer := draft.answers.get(name):
        return answer.name
    if not draft.typed:
        return name
    known = known_traits(draft.game) | {fold(each.name): each.name for each in (draft.before or Sheet("")).traits}
    if fold(name) in known:
        return name
    candidates = [Meaning(Kind.TRAIT, known[key]) for key in _slips(fold(name), list(known))]
    return _ask(draft, Meaning(Kind.TRAIT, name), entry, candidates).name


def _ask(draft: TextDraft, typed: Meaning, entry: str, candidates: list[Meaning]) -> Meaning:
    """Leave a question, and return what serves meanwhile. A stat block is not asked about, but gets a note."""
    candidates = [each for each in dict.fromkeys(candidates) if each != typed][:_CANDIDATES]
    if not candidates:
        return typed
    if draft.typed:
        if all(doubt.typed != typed.name for doubt in draft.doubts):
            draft.doubts.append(Doubt(typed.name, entry.strip(), tuple(candidates), typed))
    elif candidates[0].kind is not Kind.ITEM:
        meant = listed((each.name for each in candidates), "or")
        draft.unread.append(f"Whether “{typed.name}” means {meant}. It is kept as written")
    return candidates[0] if candidates[0].kind is Kind.ITEM and is_goods(typed.name) else typed
