import contextlib
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.errors import Refusal
from bot.sheets.files import read_file
from tests.sheets.samples import (
    alien_actor,
    alien_item,
    encoded,
    gca5_file,
    gcs_sheet,
    gcs_skill,
    gurps_actor,
    keyed,
    vtt_file,
)

TEXTS = [
    encoded(gcs_sheet("Þórr Ångström")),
    encoded(gurps_actor()),
    "Zoë\nST 11; DX 12.\nSkills: Knife-12.\n".encode(),
]


@pytest.mark.parametrize("data", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bom_and_crlf_change_nothing(data, encoding):
    saved = ("\n" + data.decode()).replace("\n", "\r\n").encode(encoding)
    assert read_file(saved, "gurps") == read_file(data, "gurps")


def test_a_name_that_is_not_utf8_is_pointed_out():
    assert "UTF-8" in read_file("Zoë: ST 11".encode("cp1252"), "gurps").unread[-1]


def nested(levels):
    return encoded(gcs_sheet(notes="[" * 99 + '\\"')).replace(b"{", b'{"x":' + b"[" * levels + b"]" * levels + b",", 1)


def test_nesting_up_to_the_limit_is_read():
    assert read_file(nested(63), "gurps").sheet.name == "Brída"


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
REFUSED = {
    "empty": b" \r\n",
    "GCS template": encoded({"version": 5, "id": "Bx", "traits": []}),
    "GCS template. Apply": encoded({"version": 4, "id": "0a", "type": "template", "skills": []}),
    "GCS library": encoded({"version": 5, "rows": []}),
    "GCS template or library": b"<skill_list/>",
    "before mid-2021": encoded({"version": 1, "type": "character", "profile": {"name": "Old"}, "ST": 12}),
    "newer GCS": b"<character><profile/></character>",
    "GCA4": b"[System]\r\nVersion=4",
    "compendium": encoded([gurps_actor()]),
    "line 2 starts a git merge conflict": b'{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> theirs\n}',
    "broken": encoded(gcs_sheet())[:-30],
    "skills": encoded(gcs_sheet(skills=7)),
    "broken at line 5": vtt_file("Talent <Pick>"),
    "for ALIEN, and this table plays GURPS": encoded(alien_actor()),
    "spacecraft": encoded(alien_actor("spacecraft")),
    "not a character of Foundry": encoded({"name": "Elf", "system": {"abilities": {}}}),
    "not a character that I know": b'{"hello": 1}',
    "before its first": b"```json\n" + encoded(gurps_actor()) + b"\n```",
    "PDF": b"%PDF-1.7",
    "binary": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "no character in that text": b"Remember to buy milk.",
    "ST must be": encoded(gcs_sheet(st=10**9)),
    "10 MB": b" " * (10 * 2**20 + 1),
    "64 levels": nested(64),
    "nested past": nested(200_000),
    "limit of 64": b"<root>" + b"<a>" * 200_000,
    "500,000 values": b'{"version":5,"profile":{},"skills":[' + b"{}," * 600_000 + b"{}]}",
    "limit of 500,000": b"<root>" + b"<a/>" * 600_000 + b"</root>",
    "entities": f'<!DOCTYPE root [<!ENTITY e0 "ha">{LAUGHS}]><root>&e11;</root>'.encode(),
    "document type": b'<!DOCTYPE root [<!ENTITY e SYSTEM "sheet.txt">]><root>&e;</root>',
    "encoding": b'<?xml version="1.0" encoding="runes"?><root/>',
    "2,000 skills": encoded(gcs_sheet(skills=[gcs_skill(f"Lore {n}", 9) for n in range(2001)])),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_says_what_the_file_is_and_takes_little_memory(cause):
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=cause):
            read_file(REFUSED[cause], "gurps")
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


def test_a_gurps_sheet_is_refused_at_an_alien_table():
    with pytest.raises(Refusal, match="for GURPS, and this table plays ALIEN"):
        read_file(gca5_file(), "alien")


ROW = {"name": "Resistant", "import": 9, "damage": "sw cr", "notes": "x", "points": 1, "contains": keyed({"name": "a"})}
WEAPON = {"id": "w", "calc": {"level": 9, "damage": "1d"}}
DOCUMENTS = [
    (
        "gurps",
        gcs_sheet(skills=[gcs_skill("Bow", 9, weapons=[WEAPON])], traits=[{"name": "Fit", "levels": 1, "cr": 9}]),
    ),
    (
        "gurps",
        gurps_actor(skills=keyed(ROW), ads=keyed(ROW), melee=keyed(ROW), items=[{"type": "skill", "system": ROW}]),
    ),
    ("alien", alien_actor(items=[alien_item("armor", "Suit", armorrating=1), alien_item("critical-injury", "#33")])),
]
ODD = [None, True, -1, 1e300, 10**30, "", "x" * 999, "9" * 5000, "²", "1,,2", [], [None], {}, {"a": []}]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(DOCUMENTS), st.integers(0, 999), st.sampled_from(ODD))
def test_any_value_in_any_place_is_read_or_refused(sample, index, odd):
    game, document = sample[0], json.loads(json.dumps(sample[1]))
    places = list(slots(document))
    holder, key = places[index % len(places)]
    holder[key] = odd
    with contextlib.suppress(Refusal):
        assert read_file(encoded(document), game).game == game
