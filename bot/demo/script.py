"""What the practice table's guide offers and says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

GM = "GM"
PLAYERS = ("Alex", "Sam")


@dataclass(frozen=True)
class Scene:
    lines: tuple[str, ...]
    """Typed by the GM, whoever presses the scene's button."""
    to_gm: str
    to_players: str
    follow_ups: Mapping[str, str] = field(default_factory=dict)
    """The GM's buttons: each label, and the line that it runs."""


WINDING_UP = ("/fight end", "/journey end", "/weather what: off", "/clock stop")
"""These end whatever was played before a scene."""


def _fight(foes: str) -> Scene:
    return Scene(
        (f"/fight start who: party, {foes}",),
        "Pick a target on the card above. As GM you may act for anyone.",
        "On your turn, pick a target on the card above. On anyone else's, view as them or as the GM.",
        {"Who will win?": "/fight odds", "End the fight": "/fight end"},
    )


def _secret(cause: str, lines: tuple[str, ...], follow_ups: Mapping[str, str]) -> Scene:
    return Scene(
        lines,
        f"{cause} The clock stops at a first symptom, and **Continue** runs the rest."
        " A hidden roll comes to you by DM. View as Alex to see how little a player knows.",
        "Something is going on, and a player sees only its signs. View as the GM for the rest.",
        follow_ups,
    )


def _journey(*preparations: str) -> Scene:
    march = "/clock advance by: 1d"
    return Scene(
        (*preparations, march),
        "The party marches, eats and camps as the clock runs. It stops for whatever needs you.",
        "The party marches, eats and camps as the clock runs. View as the GM to run it.",
        {"Another day": march, "Will they arrive?": "/forecast over: journey"},
    )


SCENES = {
    "gurps": {
        "A fight": _fight("goblins, Ogre"),
        "A secret poison": _secret(
            "Mara's cup was poisoned.",
            ("/afflict poison name: arsenic who: Mara modifier: -4", "/clock advance by: 8h"),
            {
                "Hidden roll": "/gm roll what: Per who: party",
                "Forecast": "/forecast over: 8h",
                "Diagnose": "/treat diagnose who: Mara by: Aldo",
                "Treat": "/treat poison who: Mara by: Aldo",
            },
        ),
        "A journey": _journey(
            "/item what: Water 20 qt who: party",
            "/weather what: 100 F by day, 50 F at night",
            "/journey start terrain: desert distance: 50 miles day: from 5:00, hike 3h, rest until 18:00, hike 3h",
        ),
    },
    "alien": {
        "A fight": _fight("Lurker"),
        # The game has diseases and no poisons.
        "A secret sickness": _secret(
            "The water was tainted.",
            ("/afflict disease who: party virulence: 8", "/clock advance by: 2 shifts"),
            {
                "Hidden roll": "/gm roll what: Observation who: party",
                "Forecast": "/forecast over: 1d",
                "Treat": "/treat care who: Reyes by: Lund",
            },
        ),
        "A journey": _journey(
            "/weather what: 5 C by day, -15 C at night", "/journey start terrain: broken ground distance: 60 km"
        ),
    },
}
"""By game, then by the label of its button."""

_AS_ADVENTURER = {
    "/sheet": "Roll from your sheet by tap",
    "/roll what: Climbing+2": "Roll a skill",
    "/item what: list": "See your gear",
    "/status": "See how you are",
    "/help": "Read the help",
}
_AS_CREW = {
    "/sheet": "Roll from your sheet by tap",
    "/roll what: Mobility": "Roll a skill, then push it",
    "/supply what: Air": "Check your air",
    "/status": "See how you are",
    "/help": "Read the help",
}
THINGS_TO_TRY = {
    "gurps": {
        GM: {
            "/sheet who: Mara": "Roll from a sheet by tap",
            "/roll what: Mara: Stealth-2": "Roll a skill",
            "/gm roll what: Per who: party": "Make a hidden roll",
            "/damage what: 7 cut to leg who: Mara": "Wound someone",
            "/cast what: Major Healing on Mara, energy 2 who: Aldo": "Heal the wound by spell",
            "/status who: party": "See how everyone is",
            "/condition add name: starving who: party": "Begin an ordeal",
            "/clock advance by: 2d": "Let two days pass",
            "/clock run every: 1 min advance: 1d": "Let the clock run by itself",
            "/undo": "Take the last change back",
            "/help": "Read the help",
        },
        "Alex": _AS_ADVENTURER,
        "Sam": {"/cast what: Light": "Cast a spell", **_AS_ADVENTURER},
    },
    "alien": {
        GM: {
            "/sheet who: Reyes": "Roll from a sheet by tap",
            "/stress change: +2 who: Reyes": "Add stress",
            "/gm roll what: Observation who: party": "Make a hidden roll",
            "/status who: party": "See how everyone is",
            "/condition add name: dehydrated who: party": "Begin an ordeal",
            "/clock advance by: 2 shifts": "Let two Shifts pass",
            "/clock run every: 1 min advance: 1 shift": "Let the clock run by itself",
            "/undo": "Take the last change back",
            "/help": "Read the help",
        },
        "Alex": _AS_CREW,
        "Sam": _AS_CREW,
    },
}
"""By game and seat: command lines, and what each does."""
