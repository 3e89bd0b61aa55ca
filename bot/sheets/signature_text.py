"""A creature's signature attacks in words: 1-2 Hiss (stress 1), 3-6 Claw (8 dice, Damage 1, prone on a hit)."""

import re
from typing import Any

from msgspec.structs import replace

from bot.rules.alien_arms import AttackEffect, Outcome, SignatureAttack, Trigger
from bot.rules.entries import bracketed, capitalised
from bot.rules.errors import Refusal
from bot.rules.text import listed
from bot.sheets.alien_weapon_text import rating
from bot.sheets.text_draft import TextDraft

EXAMPLE = "Attacks: 1-2 Hiss (stress 1), 3-6 Claw (8 dice, Damage 1)"
ROW = re.compile(
    r"(\d)(?: ?(?:-|to|/) ?(\d))?(?:[.:)]| -)? (?!(?:base|dice|die|stress|damage|dmg|reloads?)\b)(?=[^\W\d])", re.I
)
_NOTES = 400
_NAME_END = re.compile(r" ?[(:,;.!]| - | (?=\d)|$")
_NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen"),
)
_TRIGGERS = {
    Trigger.DAMAGE: r"on damage|if (?:(?:it|the attack) (?:does|causes|deals|inflicts)(?: any)? damage|damaged|hurt)",
    Trigger.HIT: r"on (?:a )?hit|if (?:(?:it|the attack) hits|hit)",
    Trigger.ALWAYS: r"always|hit or miss",
}
_FILLER = re.compile(
    r"\b(?:the|an?|victims?|target|they|it|this|is|are|be|must|makes?|gets?|gains?|suffers?|takes?|rolls?|for|with"
    r"|using|immediate(?:ly)?|automatic(?:ally)?|their|level|to|of|also|then|attack(?<!extra attack)|triggers?)\b|[#:]"
)
_CLAUSE = re.compile(
    r"(?:(?P<dice>\d{1,3}) (?:base )?di(?:c)?e|(?:base )?dice (?P<pool>\d{1,3})|(?:damage|dmg) ?(?P<damage>\d{1,3})"
    r"|(?P<points>\d{1,3}) (?:damage|dmg)|(?P<piercing>(?:armou?r[ -])?piercing|ap)"
    r"|(?P<unblockable>unblockable|(?:cannot|can't|not) blocked|no block)|(?P<nothing>no dice)"
    r"|(?P<STRESS>stress \+?\d{1,2}|\+?\d{1,2} stress|stress)|(?P<PANIC>panic)"
    r"|(?P<PRONE>(?:knock(?:ed|s)? |falls? )?prone|knock(?:ed|s)? (?:down|ground|floor))"
    r"|(?P<DROP>drop(?:s|ped)?(?: (?:all |any )?(?:hand-?held |held )?(?:items?|weapons?))?|disarm(?:ed|s)?)"
    r"|(?P<DRAG>drag(?:ged|s)?(?: away)?)|(?P<GRAPPLE>grappled?|grabbed|grab)"
    r"|(?P<INJURY>(?:critical )?injury(?: [1-6][1-6])?|crit [1-6][1-6])|(?P<EXTRA_ATTACK>extra attack|attacks again)"
    r"|(?P<NEXT_ROW>next(?: row)? [1-6]))(?: |$)"
)
_SAME = {"pool": "dice", "points": "damage"}
_CONDITIONAL = re.compile(r"\b(?:if|unless|when|or|else|otherwise|fail\w*|except)\b", re.IGNORECASE)


def read_table(draft: TextDraft, before: tuple[SignatureAttack, ...]) -> tuple[SignatureAttack, ...]:
    """The draft's rows, with those of `before` on the faces that they leave."""
    rows: list[SignatureAttack] = []
    taken: set[int] = set()
    for text in draft.rows:
        row = _read_row(draft, text)
        if shared := taken.intersection(row.faces):
            raise Refusal(f"Two signature attacks are on a roll of {min(shared)}. Write them as in {EXAMPLE}.")
        taken.update(row.faces)
        rows.append(row)
    for old in before:
        if faces := tuple(face for face in old.faces if face not in taken):
            rows.append(replace(old, faces=faces))
    if not rows:
        draft.unread.append(f"No signature attacks are given. Add them with /character set, as in {EXAMPLE}")
    elif missing := [str(face) for face in range(1, 7) if all(face not in row.faces for row in rows)]:
        draft.unread.append(f"No signature attack is given for a roll of {listed(missing, 'or')}")
    return tuple(sorted(rows, key=lambda row: row.faces))


def _read_row(draft: TextDraft, text: str) -> SignatureAttack:
    start = ROW.match(text)
    first, last = (int(start[1]), int(start[2] or start[1])) if start else (0, 0)
    if start is None or not 1 <= first <= last <= 6:
        raise Refusal(f"“{text[:60]}” is on no roll of a D6. Write signature attacks as in {EXAMPLE}.")
    text = text[start.end() :]
    name = _NAME_END.split(text, maxsplit=1)[0]
    text = ". ".join(bracketed(text[len(name) :]) or [text[len(name) :].lstrip(" :-")])
    fields: dict[str, Any] = {}
    effects: list[tuple[Outcome, Trigger | None, int]] = []
    notes = [
        note for sentence in re.split(r"[.!;](?: |$)", text) if (note := _read_sentence(sentence, fields, effects))
    ]
    name = capitalised(name[:64].lower() if name.isupper() else name[:64])
    if notes:
        draft.unread.append(f"“{'. '.join(notes)[:_NOTES]}” of {name}, which is kept for the GM to apply")
    if "dice" in fields and "damage" not in fields:
        draft.unread.append(f"No Damage is given for {name}, so its first six deals none")
    if "damage" in fields and "dice" not in fields:
        draft.cannot_read(f"{name}: Damage {fields.pop('damage')}", f"Give its dice too, as in {EXAMPLE}.")
    timed = (AttackEffect(outcome, _trigger(outcome, said, fields), number) for outcome, said, number in effects)
    faces = tuple(range(first, last + 1))
    return SignatureAttack(faces, name, effects=tuple(dict.fromkeys(timed)), notes=". ".join(notes)[:_NOTES], **fields)


def _trigger(outcome: Outcome, said: Trigger | None, fields: dict[str, Any]) -> Trigger:
    if not fields.get("dice"):
        return Trigger.ALWAYS
    return said or (Trigger.DAMAGE if outcome is Outcome.INJURY else Trigger.HIT)


def _read_sentence(sentence: str, fields: dict[str, Any], effects: list[tuple[Outcome, Trigger | None, int]]) -> str:
    """Take what is understood, and return the rest. Effects that hang on a condition that is not are the GM's."""
    found: list[tuple[Outcome, Trigger | None, int]] = []
    left, standing = [], None
    for clause in filter(None, map(str.strip, re.split(r"[,()]", sentence))):
        words, said = clause.lower(), None
        for trigger, phrase in _TRIGGERS.items():
            words, count = re.subn(rf"\b(?:{phrase})\b", "", words)
            said = trigger if count else said
        matches = _understood(words)
        if matches is None:
            left.append(clause)
            continue
        standing = standing if matches else said
        for key, text in matches:
            number = re.search(r"\d+", text)
            if key.isupper():
                found.append((Outcome[key], said or standing, int(number[0]) if number else int(key == "STRESS")))
            elif key != "nothing":
                fields.setdefault(_SAME.get(key, key), rating(int(number[0]), "An attack's figure") if number else True)
    if found and any(map(_CONDITIONAL.search, left)):
        return sentence.strip()
    effects += found
    return ", ".join(left)


def _understood(clause: str) -> list[tuple[str, str]] | None:
    """What each part of a clause gives, or None unless all of it is understood."""
    words = [str(_NUMBERS.index(word) + 1) if word in _NUMBERS else word for word in _FILLER.sub(" ", clause).split()]
    text, matches = " ".join(word for word in words if word != "and"), []
    while found := _CLAUSE.match(text):
        key = found.lastgroup or ""
        matches.append((key, found[key]))
        text = text[found.end() :]
    return None if text else matches
