"""Scenes that lead to buttons which the examples seldom or never show.

The GM types each line at a practice table, and then presses any kinds of button that are named after the lines.
"""

_PLAYERS_ROLL = "/table settings rolls: players"
_MAGE = "/character set what: Magery 2, Spells: Light 14 (cost 1, upkeep 1, lasts 1 min), Minor Healing 14 who: Aldo"
_ANDROID = "/condition add name: synthetic who: Lund secret: true"

BUTTON_SCENES = {
    "gurps": [
        ("/roll what: Mara: Broadsword+2",),
        ("/attack what: Broadsword +2 who: Mara",),
        (
            "/table settings aging: true tech_level: 1",
            "/character set what: Age 90, HT 6 who: Ines",
            "/clock advance by: 100d through: true",
        ),
        ("/fright who: Ines modifier: -15 show: gm",),
        *((f"/fright who: Ines modifier: -{penalty}",) for penalty in (17, 18, 19, 20)),
        ("/clock run every: 1h", "/clock pause", "/clock show"),
        ("/hp change: -1",),
        ("/hazard cold temperature: 0 who: party", "/clock advance by: 4h through: true"),
        ("/condition add name: starving who: Mara secret: true",),
        ("/condition add name: starving who: Mara", "/clock advance by: 10d"),
        ("/condition add name: stunned who: Mara",),
        (_PLAYERS_ROLL, "/hp change: -7 who: Mara"),
        ("/condition add name: Shaken: DX -2, Stealth -1 for 3 turns who: Mara",),
        ("/condition add name: Cursed who: Mara",),
        ("/item what: Tent who: Mara",),
        (_MAGE, "/cast what: Light who: Aldo"),
        (_MAGE, "/hp change: -4 who: Mara", "/cast what: Minor Healing -5 target: Mara energy: 3 who: Aldo"),
        ("/character create stats: Kell: ST 12, Stelth 13, Bolts 20",),
        ("/character set what: Stelth 13 who: Mara",),
    ],
    "alien": [
        ("/roll what: 5s0",),
        ("/condition add name: Stims: +2 dice to Mobility who: Reyes",),
        ("/stress change: +9 who: Reyes", "/gm roll what: Piloting who: Reyes"),
        ("/stress change: +9 who: Reyes", "/panic who: Reyes"),
        ("/hazard vacuum who: Reyes",),
        (_ANDROID,),
        (_ANDROID, "/damage what: 3 who: Lund"),
        (_ANDROID, "/damage what: 3 no armour who: Lund", "LandBlow"),
        ("/hazard vacuum kind: breach who: Lund", "/character set what: Lund: Strength 1", "/roll what: Lund: Comtech"),
        (_PLAYERS_ROLL, "/hazard fall height: 40 controlled: true who: Reyes", "PendingRoll"),
        ("/condition add name: panic who: Lund", "/treat calm who: Lund by: Reyes modifier: -6"),
        ("/condition add name: burning who: Lund", "/treat extinguish who: Lund by: Reyes modifier: -4"),
        ("/character set what: Reyes: Health 0/3", "/treat first-aid who: Reyes by: Lund modifier: -6"),
        ("/damage what: 0 injury: 44 who: Reyes", "/treat save-life who: Reyes by: Lund modifier: -6"),
        ("/damage what: 0 injury: 31 who: Reyes", "/treat care who: Reyes by: Lund modifier: -6"),
        ("/character set what: Lund: Synthetic, Health 1/3", "/treat repair who: Lund by: Okafor modifier: -4"),
        (
            "/character set what: Stamina 60 who: party",
            _PLAYERS_ROLL,
            "/hazard drowning who: party",
            "/clock advance by: 1 round",
            "PendingRoll",
        ),
    ],
}
