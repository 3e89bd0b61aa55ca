"""Scenes that lead to buttons which the examples seldom or never show.

The GM types each line at a practice table, and then presses any kinds of button that are named after the lines.
"""

_PLAYERS_ROLL = "/table settings rolls: players"
_ANDROID = "/condition add name: synthetic who: Lund secret: true"

BUTTON_SCENES = {
    "gurps": [
        ("/clock run every: 1h", "/clock pause", "/clock show"),
        ("/hp change: -1",),
        ("/condition add name: starving who: Mara secret: true",),
        ("/condition add name: starving who: Mara", "/clock advance by: 10d"),
        ("/condition add name: stunned who: Mara",),
        (_PLAYERS_ROLL, "/hp change: -7 who: Mara"),
    ],
    "alien": [
        ("/roll what: 5s0",),
        ("/stress change: +9 who: Reyes", "/gm roll what: Piloting who: Reyes"),
        ("/stress change: +9 who: Reyes", "/panic who: Reyes"),
        ("/hazard vacuum who: Reyes",),
        (_ANDROID,),
        (_ANDROID, "/damage what: 3 who: Lund"),
        (_PLAYERS_ROLL, "/condition add name: starving who: party", "/clock advance by: 1d", "Resolve"),
    ],
}
