"""Scenes, typed by the GM at a practice table, that lead to buttons which no command's example does."""

BUTTON_SCENES = {
    "gurps": [
        ("/clock run every: 1h", "/clock pause", "/clock show"),
        ("/character delete who: Ines", "/hp change: -1"),
        ("/condition add name: starving who: Mara secret: true",),
        ("/condition add name: starving who: Mara", "/clock advance by: 10d"),
        ("/table settings rolls: players", "/hp change: -7 who: Mara"),
    ],
    "alien": [
        ("/condition add name: dehydrated who: Reyes", "/clock advance by: 10d"),
        ("/table settings rolls: players", "/condition add name: starving who: Reyes", "/clock advance by: 2d"),
    ],
}
