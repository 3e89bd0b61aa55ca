import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice import Dice, d6
from bot.rules.sheet import Attack, Sheet
from bot.rules.weapon_damage import Damage, read_damage
from bot.rules.weapons import Accuracy, Bulk, MinimumST, Parrying, Range, RateOfFire, Reach, Recoil, Shots, Support

WRITTEN = [
    ("C", Reach(0, 0)),
    ("c, 1", Reach(0, 1)),
    ("C,1-3", Reach(0, 3)),
    ("2-3*", Reach(2, 3, needs_ready=True)),
    ("10", MinimumST(10)),
    ("7†", MinimumST(7, two_handed=True)),
    ("13‡", MinimumST(13, two_handed=True, unready=True)),
    ("12B†", MinimumST(12, two_handed=True, support=Support.BIPOD)),
    ("20M", MinimumST(20, support=Support.MOUNT)),
    ("+0", Accuracy(0)),
    ("6+3", Accuracy(6, scope=3)),
    ("Jet", Accuracy(0)),
    ("180/2,000", Range(2000, 180)),
    ("8", Range(8)),
    ("-/50", Range(50)),
    ("x0.8/×1.5", Range(1.5, 0.8, by_strength=True)),
    ("30-400", Range(400, least=30)),
    ("1/2 mi", Range(3520, 1760)),
    ("3", RateOfFire(3)),
    ("9!", RateOfFire(9, full_auto_only=True)),
    ("2x9", RateOfFire(2, pellets=9)),
    ("3#", RateOfFire(3, bursts=True)),
    ("3/10", RateOfFire(3, other=10)),
    ("Jet", RateOfFire(jet=True)),
    ("30+1(3)", Shots(30, chambered=1, reload=3)),
    ("5 (3i)", Shots(5, reload=3, one_by_one=True)),
    ("T(1)", Shots(1, reload=1, thrown=True)),
    ("20", Shots(20)),
    ("-4*", Bulk(-4, folds=True)),
    ("-4/-5", Bulk(-4, giant=-5)),
    ("1/4", Recoil(1, slug=4)),
]
KINDS = (Reach, MinimumST, Accuracy, Range, RateOfFire, Shots, Bulk, Recoil)


@pytest.mark.parametrize(("text", "value"), WRITTEN)
def test_a_statistic_is_read_and_reads_back_as_it_is_shown(text, value):
    assert type(value).read(text) == value
    assert type(value).read(str(value)) == value


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("text", ["", "spec.", "4 or so", "9" * 40])
def test_other_text_is_not_guessed_at(kind, text):
    assert kind.read(text) is None


@given(st.sampled_from(KINDS), st.text("0129CTxi+-/,.()*!†B", max_size=9))
def test_whatever_is_read_can_be_stored(kind, text):
    value = kind.read(text)
    assert msgspec.json.decode(msgspec.json.encode(value), type=kind | None) == value


def test_a_range_in_multiples_of_st():
    assert Range.read("x0.5/x1.5").in_yards(13) == Range(19, 6)
    assert Range.read("400/300") is None


@pytest.mark.parametrize(
    ("text", "score", "manner"),
    [
        ("12F", 12, Parrying(fencing=True)),
        ("9u", 9, Parrying(unbalanced=True)),
        ("0U", None, Parrying(unbalanced=True)),
        ("-1", None, Parrying(modifier=-1)),
        ("No", None, Parrying(able=False)),
    ],
)
def test_parry(text, score, manner):
    assert Parrying.read(text) == (score, manner)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("2d+1(2) pi+", Damage(d6(2, 1), "pi+", divisor=2)),
        ("6dx2(∞) burn sur", Damage(d6(6, times=2), "burn", flags=("nodr", "sur"))),
        ("sw+2 cut", Damage(Dice(adds=2), "cut", base="swing")),
        ("thr imp", Damage(Dice(), "imp", base="thrust")),
        ("4d cr ex [2d]", Damage(d6(4), "cr", flags=("ex",), fragments=d6(2))),
        ("4d [2d] cr ex", Damage(d6(4), "cr", flags=("ex",), fragments=d6(2))),
        ("1d burn ex/2 points", Damage(d6(1), "burn", flags=("ex",), per_energy=2)),
        ("1d+1 imp + follow-up 2d tox", Damage(d6(1, 1), "imp", follow_up=Damage(d6(2), "tox"))),
        ("1d pi+ + 1 fat follow-up", Damage(d6(1), "pi+", follow_up=Damage(Dice(adds=1), "fat"))),
        ("1d cr plus 1d burn", Damage(d6(1), "cr", linked=Damage(d6(1), "burn"))),
        *((text, None) for text in ("special", "2d", "HT-3(0.5) aff", "1d cr and worse", "0d cr", "1d(0) cr")),
    ],
)
def test_damage(text, damage):
    assert read_damage(text) == damage


def test_a_sheet_from_before_statistics_opens_and_is_stored_as_it_was():
    stored = b'{"name":"Mara","attacks":[{"name":"Axe (Swung)","level":12,"damage":"2d cut","parry":9}]}'
    sheet = msgspec.json.decode(stored, type=Sheet)
    assert (sheet.whole, sheet.attacks) == (False, (Attack("Axe (Swung)", 12, "2d cut", 9),))
    assert msgspec.json.encode(sheet) == stored
