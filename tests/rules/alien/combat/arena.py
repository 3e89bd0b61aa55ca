"""An invented armoury and creature, and shorthand for setting up a fight."""

from bot.rules.events import PoolRolled
from tests.stage import Stage

SKILLS = "Close Combat 1, Ranged Combat 1, Mobility 1"
CLUB = "Club (Bonus 1, Damage 1)"
BLADE = "Blade (Bonus 0, Damage 2)"
PISTOL = "Pistol (Bonus 1, Damage 1, Medium)"
CARBINE = "Carbine (Bonus 0, Damage 2, Long, piercing, full auto)"
BURNER = "Burner (Bonus 0, Damage 2, Short, Fire Intensity 7)"
CRAWLER = (
    "Crawler: creature, Speed 2, Health 5, Armour 5 (2 against fire), Acid 3, Mobility 4, Attacks: 1-2 Stare (panic),"
    " 3-4 Swipe (6 dice, Damage 1, prone on a hit), 5-6 Bite (5 dice, Damage 2, injury 26 on damage)"
)


def draws(*cards):
    """The dice that draw these cards, in the order in which the fighters were made."""
    deck, faces = list(range(1, 11)), []
    for card in cards:
        faces.append(deck.index(card) + 1)
        deck.remove(card)
    return faces


def human(name, extra=""):
    """Every attribute is 3, and the three skills of a fight are 4 dice."""
    return f"{name}: {SKILLS}, {extra}"


async def fight(game, reyes="", foe="", cards=None, *, lund=None):
    """Ann's Reyes, perhaps Bob's Lund, and a foe: a whole stat line, or additions to a Guard's. Reyes goes first."""
    await game.open("alien", human("Reyes", reyes), *([] if lund is None else [human("Lund", lund)]))
    await game.do("/character create", stats=foe if ": " in foe else human("Guard", foe), npc=True)
    party = (await game.table()).characters.values()
    count = sum(who.sheet.creature.speed if who.sheet.creature else 1 for who in party)
    await game.do("/fight start who: party, npcs", draws(*(cards or range(1, count + 1))))


def card(game):
    (text,) = [text for text in game.public() if text.startswith("⚔️")]
    return text


async def health(game, name):
    return (await game.pools(name))["health"]


def staged(reyes="", *others, fight=True, **options):
    """As `fight`, with no bot. Reyes and Lund are player characters, and cards go in the order given."""
    lines = [each if ": " in each else human("Guard", each) for each in others or ("",)]
    stage = Stage("alien", human("Reyes", reyes), *lines, **options)
    count = 0
    for who in stage.scene.characters.values():
        who.state.npc = who.name not in ("Reyes", "Lund")
        count += who.sheet.creature.speed if who.sheet.creature else 1
    if fight:
        stage.start_fight([1] * count)
    return stage


def pools(stage):
    """How many Base dice each pool of the last step had."""
    return [len(event.base) for event in stage.scene.events if isinstance(event, PoolRolled)]


def left(stage, name, pool="health"):
    return stage[name].state.pools[pool]


def up(stage):
    """Whose turn it is."""
    fight = stage.scene.world.fight
    return stage.scene.characters[fight.order[fight.turn]].name
