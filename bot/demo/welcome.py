"""The practice table's first message."""

from bot.practice import PARTIES
from bot.rules.games import RULESETS

GM = "GM"
PLAYERS = ("Alex", "Sam")

THINGS_TO_TRY = {
    "gurps": {
        "/roll what: Mara: Stealth-2": "rolls from a sheet",
        "/sheet who: Mara": "rolls by tap",
        "/hp change: -4 who: Mara": "wounds her",
        "/gm roll what: Per who: party": "is hidden: players see nothing",
        "/condition add name: starving who: party": "begins an ordeal",
        "/clock advance by: 2d": "plays it out",
        "/clock run every: 1 min advance: 1d": "moves the clock by itself",
        "/undo": "takes the last change back",
    },
    "alien": {
        "/roll what: Reyes: Piloting-1": "rolls from a sheet, with a Push button",
        "/sheet who: Reyes": "rolls by tap",
        "/stress change: +2 who: Reyes": "adds stress dice",
        "/gm roll what: Observation who: party": "is hidden: players see nothing",
        "/condition add name: dehydrated who: party": "begins an ordeal",
        "/clock advance by: 2 shifts": "plays it out",
        "/clock run every: 1 min advance: 1 shift": "moves the clock by itself",
        "/undo": "takes the last change back",
    },
}


def welcome(game: str) -> str:
    names = (stats.partition(":")[0] for stats in PARTIES[game])
    seats = " and ".join(f"{player} plays {name}" for player, name in zip(PLAYERS, names, strict=False))
    return "\n".join(
        (
            f"## {RULESETS[game].title} practice table",
            f"You are the GM; {seats}. Change seats with **Viewing as**, above.",
            "Type `/` below and pick a command, or paste one of these:",
            *(f"- `{line}` {effect}." for line, effect in THINGS_TO_TRY[game].items()),
            "\n-# DMs are printed in the terminal.",
        )
    )
