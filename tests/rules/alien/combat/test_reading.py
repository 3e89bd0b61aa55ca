"""Attacks and manoeuvres in the words that people use."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.alien.combat.conduct import MANOEUVRES
from bot.rules.alien.combat.reading import ATTACKS, DEEDS, read_order
from bot.rules.errors import Refusal
from bot.rules.reader import Words
from tests.rules.alien.combat.arena import CRAWLER, staged

ARMS = (
    "M2 Pulse Rifle (Bonus 1, Damage 2, Long, full auto), Combat Knife (Damage 2), Cutting Torch (Damage 1),"
    " Incinerator (Damage 1, Medium, Fire Intensity 9), Frag Grenade (Blast Power 9, Medium)"
)
RIFLE = "M2 Pulse Rifle"
STAGE = staged(ARMS, CRAWLER, "")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("I shoot the crawler", f"attacks Crawler with {RIFLE}"),
        ("open fire on the creature", f"attacks Crawler with {RIFLE}"),
        ("m2 rifle at the nearest, semi auto", f"attacks Crawler with {RIFLE}"),
        ("spray the guard with my rifle", f"fires a burst at Guard with {RIFLE}"),
        ("rifle guard next zone", "at Medium range"),
        ("stab the guard", "attacks Guard with Combat Knife"),
        ("torch the guard", "attacks Guard with Cutting Torch"),
        ("burn the guard", "attacks Guard with Incinerator"),
        ("incinerate the guard", "attacks Guard with Incinerator"),
        ("throw at guard", "attacks Guard with Frag Grenade"),
        ("run to the guard and stab him", "runs to Engaged range of Guard"),
        ("knife guard unaware", "attacks Guard with Combat Knife"),
    ],
)
def test_an_attack(typed, told):
    assert told in staged(ARMS, CRAWLER, "").do(f"/attack what: {typed}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/attack what: stab the guard with the rifle", f"can't strike with {RIFLE}"),
        ("/attack what: throw knife at guard", "can't throw Combat Knife"),
        ("/attack what: rifle and knife at guard", "one action uses one"),
        ("/attack what: rifle at guard to the head", "can't place “head”"),
        ("/attack what: rifle at guard in cover", "Say what the cover is"),
        ("/attack what: rifle at guard 20 m", "a range is engaged, short"),
        ("/attack what: rifle at guard single shot full auto", "says both"),
        ("/attack what: chair at guard", "no attack called “chair”"),
        ("/attack what: reload", "is for /maneuver"),
        ("/maneuver what: aim and shoot", "An attack is /attack"),
        ("/maneuver what: block", "/defend"),
        ("/maneuver what: run to the airlock", "A place or a remark goes after //"),
        ("/maneuver what: use medkit 2", "can't place"),
    ],
)
def test_a_refusal_names_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        STAGE.do(line)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("take cover behind the crates", "+3 armour"),
        ("overwatch the door", "watches one direction: door"),
        ("use motion tracker", "uses an item: motion tracker"),
        ("pick up the flashlight", "picks up flashlight"),
        ("move to the next zone", "to Medium range"),
    ],
)
def test_a_manoeuvre(typed, told):
    assert told in staged(ARMS, CRAWLER, "").do(f"/maneuver what: {typed}")


@pytest.mark.parametrize("key", [key for key in MANOEUVRES if key not in ("attack", "range")])
def test_each_manoeuvre_is_read_by_the_name_that_is_suggested(key):
    words = Words(key)
    assert (DEEDS.take(words), words.rest()) == (key, "")


@given(st.permutations(["pulse rifle", "at Guard", "medium", "full auto", "dim light", "pin", "behind a door"]))
def test_words_come_in_any_order(parts):
    order = read_order(STAGE.scene, STAGE["Reyes"], " ".join(parts), ATTACKS)
    found = (order.weapon, order.targets, order.band.name, order.ways, order.stunts, order.cover)
    assert found == (RIFLE, (3,), "MEDIUM", ("dim light", "full auto"), ("pin down",), 4)


async def test_an_opposed_rolls_example_names_someone_at_this_table(game):
    await game.open("alien", "Vasko: Wits 3", "Imre: Wits 3")
    assert "as in Imre: Observation" in await game.refused("/roll what: Mobility vs Observation", by=game.ann)


NAMESAKES = ("Grukk the Mighty: Wits 3", "Grukk Junior: Wits 3", "Big Bo: Wits 3", "Guard 2: Wits 3")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/attack what: rifle mighty", f"attacks Grukk the Mighty with {RIFLE}"),
        ("/attack what: JUNIOR knife", "attacks Grukk Junior with Combat Knife"),
        ("/attack what: rifle bo", "attacks Big Bo"),
        ("/attack what: shove bo", "shoves Big Bo"),
        ("/maneuver what: run to bo", "Engaged range of Big Bo"),
        ("/maneuver what: long range junior", "is at Long range of Grukk Junior"),
    ],
)
def test_part_of_a_name_is_a_target(line, told):
    assert told in staged(ARMS, *NAMESAKES).do(line)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("grukk", "could be Grukk the Mighty or Grukk Junior"), ("2", "can't place"), ("ju", "can't place")],
)
def test_too_little_of_a_name_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        staged(ARMS, *NAMESAKES).do(f"/attack what: rifle {typed}")


@pytest.mark.parametrize(
    ("typed", "told"),
    [("overwatch the combat deck", "direction: combat deck"), ("pick up the pulse meter", "picks up pulse meter")],
)
def test_a_remark_may_share_a_word_with_a_weapon(typed, told):
    assert told in staged(ARMS).do(f"/maneuver what: {typed}")


@pytest.mark.parametrize("typed", ["from behind", "in the back"])
def test_facing_is_refused_with_what_does_count(typed):
    with pytest.raises(Refusal, match=f"no rule for “{typed}”.*unaware"):
        staged(ARMS, *NAMESAKES).do(f"/attack what: knife at Big Bo {typed}")
