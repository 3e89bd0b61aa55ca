"""One made-up guard, written out in many house styles."""

GUARDS = {
    "wiki page": """---
title: Gate Guard
---
# Gate Guard

*A bored veteran of the east gate.*

## Stat Block

| Attribute | Value | Cost |
|---|---|---|
| ST | 12 | 20 |
| DX | 11 | 20 |
| IQ | 9 | -20 |
| HT | 13 | 30 |

Armor: DR 4 (torso), 1 (elsewhere)

### Special Abilities

- [[High Pain Threshold]]
- [Night Vision](https://example.invalid/nv) 2

### Skills

| Skill | Difficulty | Points | Level |
|:--|:-:|--:|--:|
| Brawling | DX/E | 2 | 12 |
| Intimidation | Will/A | 4 | 10 |

### Weapons

| Weapon | Skill | Damage | Reach | Parry |
|---|---|---|---|---|
| Spear | 13 | 1d+2 imp | 1, 2 | 9 |

### Lair

A hut by the gate
""",
    "spreadsheet": """Gate Guard
ST\tDX\tIQ\tHT\tBasic Speed
12\t11\t9\t13\t6

Torso DR\t4
DR\t1
Traits:\tHigh Pain Threshold\tNight Vision 2
Skill\tLevel
Brawling\t12
Intimidation\t10

Attack\tLevel\tDamage\tReach\tParry
Spear\t13\t1d+2 imp\t1-2\t9
""",
    "chat message": """**Gate Guard** (50 pts)
> **ST:**12 • **DX:**11 • **IQ:**9 • **HT:**13
> **DR:** 4 torso, 1 elsewhere
> __Advantages__: High Pain Threshold, Night Vision 2
> __Skills__: Brawling 12, Intimidation 10
> Spear-13 (1d+2 imp, Reach 1,2, Parry 9)
""",
    "code fence": """Gate Guard
```
ST 12    HP 12
DX 11    Will 9
IQ  9    Per 9
HT 13    FP 13
DR 1 (4 on torso)

ADVANTAGES
High Pain Threshold
Night Vision 2

SKILLS
Brawling........12
Intimidation....10

ATTACKS
Spear 13: 1d+2 imp, Reach 1-2, Parry 9
```
""",
    "raised footnotes": """GATE GUARD
ST 12¹; DX 11; IQ 9; HT 13².
¹ ST 14 when he has been drinking, and
then also DX 9.
² HT 15 against disease.
DR 4† on torso, 1 elsewhere.
Spear (13): 1d+2 impaling. Reach 1, 2. Parry 9.
Traits: High Pain Threshold; Night Vision 2.
Skills: Brawling-12¹; Intimidation-10.
† DR 2 if he has had no time to dress.
""",
    "starred footnotes": """Gate Guard
ST 12*; DX 11; IQ 9; HT 13.
* ST 14 with the belt on.

DR 4 torso, 1 elsewhere.
Spear (13): 1d+2 imp, Reach 1-2, Parry 9.
Traits: High Pain Threshold; Night Vision 2.
Skills: Brawling-12**; Intimidation-10.
** Brawling-14 in a tavern.
""",
    "narrow column": """Gate Guard
ST 12; DX 11; IQ
9; HT 13; DR 4 on
torso, 1 elsewhere.
Spear (13): 1d+2
impaling, Reach 1,
2, Parry 9.
Advantages: Night Vision 2, High
Pain Threshold.
Skills: Brawling-12, Intimi-
dation-10.
""",
    "hyphens and capitals": """NAME: Gate Guard
ST-12, DX-11, IQ-9, HT-13
Protection: Mail (DR 4, torso), Leather (DR 1)
Melee: Spear-13, 1d+2 imp, Reach 1-2, Parry 9
Edges and Flaws: High Pain Threshold, Night Vision 2
Training: Brawling (12), Intimidation (10)
Morale: steady
XP: 25
""",
    "html scraps": """<p><b>Gate Guard</b><br>
<b>ST</b> 12<sup>1</sup>; <b>DX</b> ~~10~~ 11; <b>IQ</b>&nbsp;9; <b>HT</b> 13<br>
<b>DR</b> 4 (torso), 1 (rest)<br>
<i>Spear</i> &ndash; Skill 13, Damage 1d+2 imp, Reach 1&ndash;2, Parry 9<br>
<b>Traits:</b> High Pain Threshold; Night Vision 2<br>
<b>Skills:</b> Brawling-12; Intimidation-10</p>
""",
    "nested bullets": """- **Gate Guard**
  - Attributes: ST 12, DX 11, IQ 9, HT 13
  - Defenses: DR 4 torso, DR 1
  - Racial Traits:
    - High Pain Threshold
    - Night Vision 2
  - Combat Skills:
    - Brawling (DX+1) 12
    - Intimidation (Will+1) 10
  - Attacks:
    - Spear (13): 1d+2 imp
      - Reach 1, 2
      - Parry 9
""",
    "other states": """Gate Guard

Vital Statistics
ST 15 (when berserk); ST 12; DX 11; DX 8 in water; IQ 9; HT 13.
DR 9 when behind the gate; DR 4 torso; DR 1; DR 6 (front only); DR 20 vs. magic.
Spear (13): 1d+2 imp. Reach 1, 2. Parry 9. Treat as 3d cr if he charges.
Traits: High Pain Threshold; Night Vision 2.
Skills: Brawling-15 (against drunks); Brawling-12; Intimidation-10; Intimidation-14 at night.
""",
    "one paragraph": (
        "Gate Guard: ST 12, DX 11, IQ 9, HT 13. Wears mail (DR 4 torso) and leather armor (DR 1). "
        "Spear 13 (1d+2 imp, Reach 1-2, Parry 9). Notable traits: High Pain Threshold, Night Vision 2. "
        "Key skills: Brawling 12, Intimidation 10."
    ),
    "a line for everything": """Name:
Gate Guard

ST

12

DX

11

IQ

9

HT

13

DR

4 torso, 1 elsewhere

Advantages
High Pain Threshold [10]
Night Vision 2 [2]

Skills
Brawling (E) DX+1 [2]-12
Intimidation (A) Will+1 [4]-10

Weapons
Spear (Skill 13) - 1d+2 imp - Reach 1,2 - Parry 9
""",
    "slashes and a subtitle": """=== Gate Guard ===
Veteran of the east gate

ST 12 / DX 11 / IQ 9 / HT 13 / DR 1

| Location | DR | Armour |
|---|---|---|
| Torso | 4 | Mail |

Spear (13) — 1d+2 impaling (Reach 1, 2). Parry 9.
Shove: grapple first, then 2d crushing each turn.
Advantages - High Pain Threshold, Night Vision 2
Skills:
  Brawling … 12
  Intimidation = 10
""",
    "setext and a grid": """Gate Guard
==========

| ST | 12 | DX | 11 |
|----|----|----|----|
| IQ | 9  | HT | 13 |
| DR | 1  | Torso DR | 4 |

Offense
-------
1. Spear (13): 1d+2 imp, Reach 1-2, Parry 9

Perks & Quirks
--------------
High Pain Threshold; Night Vision 2

Skills Known
------------
Brawling: 12
Intimidation: 10
""",
}

STALKERS = {
    "rows in brackets": """Duct Stalker
Speed 2, Health 8, Armour 6 (3 against fire), Mobility 10, Acid 6
Attacks:
1-2 Hiss (stress 1)
3-5 Claw (8 dice, Damage 1, prone on a hit)
6 Bite (9 dice, Damage 2, piercing, injury 64)
""",
    "numbered list": """## Duct Stalker
**Speed:** 2
**Health:** 8
**Skills:** Mobility 10
**Armor Rating:** 6 (3 vs fire)
**Acid Splash:** 6

### Signature Attacks (D6)
1. **Hiss:** +1 stress
2. **Hiss:** +1 stress
3. **Claw:** 8 dice, Damage 1, knocked down
4. **Claw:** 8 dice, Damage 1, knocked down
5. **Claw:** 8 dice, Damage 1, knocked down
6. **Bite:** 9 dice, Damage 2, AP, critical injury 64
""",
    "table": """# Duct Stalker

| Speed | Health | Armour | Fire Armour | Mobility | Acid |
|-|-|-|-|-|-|
| 2 | 8 | 6 | 3 | 10 | 6 |

| D6 | Attack | Dice | Damage | Effect |
|-|-|-|-|-|
| 1–2 | Hiss | - | - | stress 1 |
| 3–5 | Claw | 8 | 1 | prone |
| 6 | Bite | 9 | 2 | armour piercing, injury #64 |
""",
    "wrapped prose": """DUCT STALKER
SPEED: 2
HEALTH: 8
SKILLS: Mobility 10
ARMOR RATING: 6 (3 against fire)
ACID SPLASH: 6
D6 ATTACK
1-2 HISS: The victim gets +1 Stress Level.
3-5 CLAW: It drops from the ceiling. Roll for the attack with
eight Base Dice, Damage 1. If it hits, the victim is
knocked down. If they fail a Mobility roll, they are dragged away.
6 BITE
Attack with
9 Base Dice, Damage 2. The attack is armor piercing. If it
causes damage, it triggers critical injury #64.
""",
}
