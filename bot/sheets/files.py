"""Tell a file's format from its content, and hand it to the reader for that format."""

import codecs
import io
import json
import re
from enum import Enum, auto
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException, ElementTree
from msgspec import Raw, Struct

from bot.rules import limits
from bot.rules.alien.stats import SUPPLIES
from bot.rules.errors import Refusal
from bot.rules.games import RULESETS
from bot.rules.text import fold
from bot.sheets import foundry_alien, foundry_gurps, gca5, gcs, own, vtt_xml
from bot.sheets.layout import TEXT
from bot.sheets.loose import dig, foundry_data, text_of
from bot.sheets.reading import Reading
from bot.sheets.statblock import QUICK_TEXT, read_block

VALUES = 500_000
"""The most JSON values or XML elements in a file. The largest real sheets have under 100,000."""
_QUICK_JSON_BYTES, _QUICK_JSON_OBJECTS, _QUICK_XML_BYTES, _SHORT_TEXT_BYTES = 400_000, 4_000, 50_000, 4_000
_FORMATS = "Ordeal reads GCS and GCA5 sheets, Foundry and Fantasy Grounds exports, its own exports and stat blocks."
_TOO_DEEP = f"That file is nested past the limit of {limits.NESTING} levels."
_TOO_MANY = f"That file holds more than the limit of {VALUES:,} values."
_JSON_KEY = re.compile(r'"\w+": ?[\[{"]')
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'{}[]"'))
_OTHER_FILES = {
    "[System]": "a GCA4 save. Open it in GCA5 and save it again, or export it for Foundry VTT, and import that file",
    "%PDF": "a PDF. Import the file that your sheet program saves, or paste the stat block as text",
    "PK\x03\x04": "an archive or an office document. Import the sheet itself, or paste the stat block as text",
    "{\\rtf": "a rich-text document. Save it as plain text, or paste the stat block",
}


class _Keys(Struct):
    """The top-level keys that tell one JSON format from another."""

    profile: Raw = Raw()
    format: Raw = Raw()
    version: Raw = Raw()
    rows: Raw = Raw()
    id: Raw = Raw()
    traits: Raw = Raw()
    skills: Raw = Raw()
    system: Raw = Raw()
    data: Raw = Raw()


class Effort(Enum):
    """What reading a file may take at worst."""

    MOMENT = auto()
    THREAD = auto()
    WORKER = auto()


def effort(data: bytes) -> Effort:
    start = data[:16].removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"{"):
        is_quick = len(data) <= _QUICK_JSON_BYTES and data.count(b"{") <= _QUICK_JSON_OBJECTS
    elif start.startswith(b"<") and not start.startswith(b"<<"):
        is_quick = len(data) <= _QUICK_XML_BYTES
    elif QUICK_TEXT < len(data) <= _SHORT_TEXT_BYTES:
        return Effort.THREAD
    else:
        is_quick = len(data) <= QUICK_TEXT
    return Effort.MOMENT if is_quick else Effort.WORKER


def read_file(data: bytes, game: str, name: str = "") -> Reading:
    """`name` serves if the file gives none."""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"That file is past the limit of {limits.FILE_BYTES // 2**20} MB.")
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "replace").lstrip()
    if not text:
        raise Refusal("That file is empty. Save or export the character again.")
    for start, what in _OTHER_FILES.items():
        if text.startswith(start):
            raise Refusal(f"That is {what}.")
    if text[0] == "{" or (text[0] == "[" and text[1:200].lstrip()[:1] in '{["]'):
        reading = _read_json(text, name)
    elif text[0] == "<" and not text.startswith("<<<<<<<"):
        reading = _read_xml(data.lstrip() if encoding == "utf-8" else _undeclared(text), name)
    elif "\x00" in text[:4096]:
        raise Refusal(f"That is a picture or some other binary file, not a character. {_FORMATS}")
    else:
        _refuse_conflict(text)
        if len(_JSON_KEY.findall(text[:TEXT])) > 2:
            raise Refusal("That looks like JSON with something before its first {. Import the file as it was saved.")
        if len(text) > TEXT:
            raise Refusal(f"That is not a sheet file, and past the limit of {TEXT:,} characters for a stat block.")
        reading = read_block(text, game, name)
    if reading.game != game:
        theirs, ours = RULESETS[reading.game].title, RULESETS[game].title
        raise Refusal(
            f"That character is for {theirs}, and this table plays {ours}. Import it at a table for {theirs}."
        )
    if "\ufffd" in reading.sheet.name:
        reading.unread.append("Some letters of the name. Save the file as UTF-8, or rename with /character set")
    if reading.source != own.SOURCE:
        names = tuple(item.name for item in reading.items if game != "alien" or fold(item.name) not in SUPPLIES)
        reading.sheet = msgspec.structs.replace(reading.sheet, listed_items=names)
    return reading


def _read_json(text: str, name: str) -> Reading:
    if text[0] == "[":
        raise Refusal("That is a list, such as a Foundry compendium, not one character. Export a single actor.")
    data = text.encode()
    if data.count(b",") > VALUES:
        raise Refusal(_TOO_MANY)
    try:
        keys = msgspec.json.decode(data, type=_Keys)
        _check_nesting(data)
        if keys.version and keys.profile and bytes(keys.id)[:2] != b'"B':
            return gcs.read(data, name)
        if keys.format:
            return own.read(msgspec.json.decode(data))
        if keys.system or keys.data:
            return _read_actor(msgspec.json.decode(data), name)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except msgspec.DecodeError as error:
        _refuse_conflict(text)
        raise Refusal(f"That file is broken: {str(error)[:200]}. Save or export the character again.") from None
    if keys.rows:
        raise Refusal("That is a GCS library of skills, traits, spells or equipment. Import a character's .gcs file.")
    if keys.version and (keys.id or keys.traits or keys.skills):
        raise Refusal("That is a GCS template. Apply it to a character in GCS, then import the character's .gcs file.")
    raise Refusal(f"That JSON file is not a character that I know. {_FORMATS}")


def _refuse_conflict(text: str) -> None:
    if (position := f"\n{text}".find("\n<<<<<<< ")) >= 0:
        line = text.count("\n", 0, position) + 1
        raise Refusal(f"That file is broken: line {line} starts a git merge conflict. Resolve it and import again.")


def _check_nesting(data: bytes) -> None:
    """Strip valid JSON to its brackets, then peel off the innermost pairs once for each level allowed."""
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = data.translate(_AS_SQUARE, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    if len(brackets) > 2 * VALUES:
        raise Refusal(_TOO_MANY)
    for _ in range(limits.NESTING):
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        raise Refusal(_TOO_DEEP)


def _read_actor(actor: dict[str, object], name: str) -> Reading:
    system = foundry_data(actor)
    name = text_of(actor.get("name")) or name
    if dig(system, "attributes", "ST"):
        return foundry_gurps.read(actor, system, name)
    if dig(system, "attributes", "agl") or dig(actor, "_stats", "systemId") == "alienrpg" or dig(system, "general"):
        return foundry_alien.read(actor, system, name)
    raise Refusal("That is not a character of Foundry's GURPS or ALIEN system. Use Export Data on the actor itself.")


def _undeclared(text: str) -> bytes:
    """An editor that saves XML with a byte order mark leaves the old encoding in its declaration."""
    return (text.partition("?>")[2] if text.startswith("<?xml") else text).encode()


def _read_xml(data: bytes, name: str) -> Reading:
    root = _parse_xml(data)
    if root.tag == "gca5":
        return gca5.read(root, name)
    if root.tag == "root":
        return vtt_xml.read(root, name)
    if root.tag == "character":
        raise Refusal(gcs.TOO_OLD)
    if root.tag == "template" or root.tag.endswith("_list"):
        raise Refusal("That is a GCS template or library. Import a character's .gcs file, saved by a current GCS.")
    raise Refusal(f"That XML or HTML file is not a character that I know. {_FORMATS}")


def _parse_xml(data: bytes) -> Element:
    """The root element, with the namespace taken off every tag."""
    if data.count(b"<") - data.count(b"</") > VALUES or data.count(b"=") > VALUES:
        raise Refusal(_TOO_MANY)
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.BytesIO(data), ("start", "end"), forbid_dtd=True):
            if event == "end":
                depth -= 1
                element.tag = element.tag.rpartition("}")[2]
            elif (depth := depth + 1) > limits.NESTING:
                raise Refusal(_TOO_DEEP)
    except DefusedXmlException:
        raise Refusal(f"That file declares a document type or entities, as no sheet does. {_FORMATS}") from None
    except ParseError as error:
        raise Refusal(
            f"That XML file is broken at line {error.position[0]}. A raw <, > or & in a name is the usual cause: "
            "take it out and export again."
        ) from None
    except (LookupError, ValueError):
        raise Refusal("That XML file names an encoding that I can't read. Save it as UTF-8.") from None
    root: Element = element
    return root
