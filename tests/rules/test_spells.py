from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import spells
from bot.rules.spells import CastingTime, Cost, Lasting, Resistance, SpellClass, Upkeep

MEANINGS = {
    spells.read_cost: {
        "4": Cost(4, 4),
        "2#": Cost(2, 2),
        "1-4": Cost(1, 4),
        "1 to 3": Cost(1, 3),
        "None": Cost(0, 0),
        "1-Magery": Cost(1, 1, by_magery=True),
        "2-2xMagery": Cost(2, 2, by_magery=True),
    }
    | dict.fromkeys(("", "Varies", "1/pt", "1/2", "2 or 4", "2 per ST+", "4-1")),
    spells.read_upkeep: {
        "2": Upkeep(energy=Cost(2, 2)),
        "-": Upkeep(possible=False),
        "Same": Upkeep(share=1),
        "H#": Upkeep(share=Fraction(1, 2)),
    }
    | dict.fromkeys(("", "Varies", "1/ min")),
    spells.read_time: {
        "3 s": CastingTime(3, 3),
        "10 min.": CastingTime(600, 600),
        "2 Hours": CastingTime(7200, 7200),
        "1-3 sec": CastingTime(1, 3),
        "Instant #": CastingTime(0, 0),
        "sec=cost": CastingTime(1, 1, per_energy=True),
        "min=cost": CastingTime(60, 60, per_energy=True),
    }
    | dict.fromkeys(("", "-", "5", "Varies", "1 sec/lb", "2/4/6 sec")),
    spells.read_duration: {
        "1 min#": 60,
        "10 hrs": 36_000,
        "1 week": 604_800,
        "Perm.": Lasting.PERMANENT,
        "Instant": Lasting.INSTANT,
        "Indef": Lasting.INDEFINITE,
    }
    | dict.fromkeys(("", "-", "1d days", "1d", "1 hr or reaction roll", "Up to 8 hrs", "Until awakened")),
    spells.read_classes: {
        "Reg": (SpellClass.REGULAR,),
        "Inform./Area": (SpellClass.INFORMATION, SpellClass.AREA),
        "Missile; Special": (SpellClass.MISSILE, SpellClass.SPECIAL),
        "Regular or Blocking": (SpellClass.REGULAR, SpellClass.BLOCKING),
    }
    | dict.fromkeys(("", "Regular/Ritual")),
    spells.read_resistance: {
        "": Resistance(),
        "HT": Resistance(("ht",)),
        "Will-1": Resistance(("will",), -1),
        "Will+Magery": Resistance(("will",), plus_magery=True),
        "Higher of ST or Will": Resistance(("st", "will")),
    }
    | dict.fromkeys(("Subject spell", "Will or skill", "Spirit's Will", "Special")),
}


@pytest.mark.parametrize(("read", "text"), [(read, text) for read, texts in MEANINGS.items() for text in texts])
def test_plain_text_is_read_and_other_text_is_not_guessed_at(read, text):
    assert read(text) == MEANINGS[read][text]


def test_only_an_area_spell_costs_a_fraction():
    assert spells.read_cost("1/10#", area=True) == Cost(Fraction(1, 10), Fraction(1, 10))


@given(st.sampled_from([(read, text) for read, texts in MEANINGS.items() for text in texts if text]))
def test_a_further_word_makes_any_text_unreadable(case):
    read, text = case
    assert read(f"{text} underwater") is None
