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


WINDING_UP = ("/fight end", "/clock stop")
"""These end whatever was played before a scene."""

_FIGHT_AS_GM = "Pick a target on the card above. As GM you may act for anyone."
_FIGHT_AS_PLAYER = "On your turn, pick a target on the card above. On anyone else's, view as them or as the GM."
_FIGHT_FOLLOW_UPS = {"Who will win?": "/fight odds", "End the fight": "/fight end"}
_SECRET_AS_PLAYER = "Something is going on, and a player sees only its signs. View as the GM for the rest."

SCENES = {
    "gurps": {
        "A fight": Scene(
            ("/fight start who: party, goblins, Ogre",),
            _FIGHT_AS_GM,
            _FIGHT_AS_PLAYER,
            _FIGHT_FOLLOW_UPS,
        ),
        "A secret poison": Scene(
            ("/afflict poison name: arsenic who: party", "/clock advance by: 8h", "/gm roll what: Per who: Mara"),
            "Breakfast was poisoned. The clock stops at a first symptom, and **Continue** runs the rest."
            " Your DM tells whether Mara saw who did it. View as Alex to see how little a player knows.",
            _SECRET_AS_PLAYER,
            {
                "Forecast": "/forecast over: 8h",
                "Diagnose": "/treat diagnose who: Mara by: Aldo",
                "Treat": "/treat poison who: Mara by: Aldo",
            },
        ),
    },
    "alien": {
        "A fight": Scene(("/fight start who: party, Stalker",), _FIGHT_AS_GM, _FIGHT_AS_PLAYER, _FIGHT_FOLLOW_UPS),
    },
}
"""By game, then by the label of its button."""

THINGS_TO_TRY = {
    "gurps": {
        GM: {
            "/sheet who: Mara": "Roll from a sheet by tap",
            "/roll what: Mara: Stealth-2": "Roll a skill",
            "/gm roll what: Per who: party": "Make a hidden roll",
            "/damage what: 9 cut to arm who: Mara": "Wound someone",
            "/status who: party": "See how everyone is",
            "/condition add name: starving who: party": "Begin an ordeal",
            "/clock advance by: 2d": "Let two days pass",
            "/clock run every: 1 min advance: 1d": "Let the clock run by itself",
            "/undo": "Take the last change back",
            "/help": "Read the help",
        },
        "player": {
            "/sheet": "Roll from your sheet by tap",
            "/roll what: Climbing+2": "Roll a skill",
            "/item what: list": "See your gear",
            "/status": "See how you are",
            "/help": "Read the help",
        },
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
        "player": {
            "/sheet": "Roll from your sheet by tap",
            "/roll what: Mobility": "Roll a skill, then push it",
            "/supply what: Air": "Check your air",
            "/status": "See how you are",
            "/help": "Read the help",
        },
    },
}
"""By game and seat: command lines, and what each does."""
