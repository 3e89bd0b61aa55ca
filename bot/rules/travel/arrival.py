"""A span of time that is given as the rest of a journey."""

from collections.abc import Sequence

from bot.rules import gametime, limits
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.scene import Scene
from bot.rules.text import fold
from bot.rules.travel.account import daily_distance
from bot.rules.travel.journey import Journey, journey_of

_WHOLE_JOURNEY = (
    "journey",
    "the journey",
    "whole journey",
    "arrival",
    "until arrival",
    "until we arrive",
    "until they arrive",
)
_LEEWAY = 3
"""How many times its planned length a journey is followed for."""


def means_arrival(span: str) -> bool:
    return fold(span) in _WHOLE_JOURNEY


def journey_ahead(scene: Scene, party: Sequence[Character]) -> Journey | None:
    """The first of the party's journeys that has an end."""
    return next((journey for who in party if (journey := journey_of(scene, who)) and journey.way.goal), None)


def time_for_journey(scene: Scene, party: Sequence[Character]) -> int:
    journey = journey_ahead(scene, party)
    if journey is None or not (daily := daily_distance(scene, journey)):
        raise Refusal("That takes a journey with a distance and a march. Give a span instead, such as 10d.")
    days = -(-_LEEWAY * (journey.way.goal - journey.way.distance(scene.now)) // daily)
    return min(max(1, days) * gametime.DAY, limits.ADVANCE_YEARS * gametime.YEAR)
