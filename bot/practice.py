"""The ready parties of the practice table, and their foes. The first two characters belong to its two players."""

PARTIES = {
    "gurps": (
        "Mara: ST 11, DX 12, IQ 11, HT 11, DR 2, Stealth 14, Climbing 13, Hiking 12, Swimming 12, Leadership 12,"
        " Fast-Talk 12, Broadsword (14): 1d+2 cut, Combat Reflexes",
        "Aldo: ST 10, DX 10, IQ 13, HT 10, First Aid 14, Physician 13, Diagnosis 13, Surgery 12, Poisons 12",
        "Ines: ST 10, DX 11, IQ 10, HT 10, Climbing 12, Search 12, Knife (12): 1d-2 imp",
    ),
    "alien": (
        "Reyes: Strength 3, Agility 4, Wits 3, Empathy 4, Piloting 2, Command 3, Stamina 1, Mobility 1, Air 5, Water 3",
        "Lund: Strength 3, Agility 3, Wits 4, Empathy 4, Medical Aid 3, Observation 2, Mobility 1, Air 5, Water 3",
        "Okafor: Strength 5, Agility 3, Wits 3, Empathy 3, Heavy Machinery 3, Comtech 2, Stamina 2, Armour 3, Air 5",
    ),
}

ALIEN_ARMS = {
    "Reyes": "Ranged Combat 2, Carbine (Bonus 1, Damage 2, Long, piercing, full auto, 2 reloads),"
    " Signature Item: a tin whistle",
    "Lund": "Ranged Combat 1, Flare Gun (Bonus 0, Damage 1, Medium, single-shot, Fire Intensity 7, 2 reloads)",
    "Okafor": "Close Combat 2, Pry Bar (Bonus 1, Damage 2)",
}
"""What each of the ALIEN party adds for a fight, as /character set takes it."""

KIT = {
    "Mara": "Shield 13, DB 2, Gear: Rations 12 (0.5 lb), Water 6 qt (0 lb), Rope (5 lb)",
    "Aldo": "DR 1, Magery 2, Quarterstaff (13): 1d+2 cr, Fireball (14): 1d burn/point, Acc 1, Range 25/50,"
    " Spells: Major Healing 15, Light 14 (cost 1, upkeep 1, lasts 1 min), Fireball 15 (class Missile, cost 1 to 2),"
    " Sleep 15 (cost 4, time 3 s, resisted by HT), Gear: Rations 12 (0.5 lb), Water 6 qt (0 lb)",
    "Ines": "DR 2, Spear (14): 1d+2 imp, Bow (14): 1d+1 imp, Acc 2, Range 150/200, RoF 1, Shots 1(2), Bulk -7,"
    " Gear: Arrows 20, Rations 12 (0.5 lb), Water 6 qt (0 lb)",
    **{name: f"Food 4, Water 3, {arms}" for name, arms in ALIEN_ARMS.items()},
}
"""What each has besides at the practice table. The commands' examples must work without it too."""

ALIEN_CREATURE = (
    "Lurker: creature, Speed 2, Health 6, Armour 5 (2 against fire), Mobility 8, Observation 6, Acid 5, Attacks:"
    " 1 Rattle (stress 1), 2 Stare (panic), 3-4 Hook (7 dice, Damage 1, prone on a hit),"
    " 5 Coil (6 dice, Damage 1, grapple on a hit), 6 Bite (6 dice, Damage 2, piercing)"
)
"""Invented for the practice table."""

FOES = {
    "gurps": {
        "Goblin": "Goblin x3: ST 9, DX 11, HT 10, DR 1, Shortsword (11): 1d cut",
        "Ogre": "Ogre: ST 17, DX 9, HT 11, DR 1, SM 1, Club (10): 2d+1 cr",
    },
    "alien": {"Lurker": ALIEN_CREATURE},
}
"""By name, or by the name of their group."""
