"""The rows that have a target of their own."""

import random
from functools import partial

from bot.practice import ALIEN_ARMS, ALIEN_CREATURE, PARTIES
from bot.rules.events import SuccessRolled
from tests.benchmarks.gcs_sheet import FIELDS
from tests.benchmarks.report import Row
from tests.benchmarks.rig import Failure, new_rig, resident_bytes
from tests.benchmarks.tables import Table

EFFORT = 10
CROWD = 150
ATTEMPTS = 200
HARDY = "/character create stats: Walker x6: ST 14, HT 18, FP 40, HP 40"
COLD = "/hazard cold temperature: 20 who: party"
POISON = "/afflict poison name: arsenic who: party"
FIGHTERS = (
    "Sela: ST 11, DX 14, HT 12, DR 3, Rapier (17): 1d+1 imp, Parry 12F",
    "Brand: ST 13, DX 13, HT 12, HP 15, DR 4, Broadsword (16): 2d cut, Shield 14, DB 2, Combat Reflexes",
    "Tor: ST 14, DX 12, HT 13, DR 4, Spear (15): 1d+3 imp",
)
FOES = ("Goblin x5: ST 11, DX 11, HT 11, HP 12, DR 2, Shortsword 13", "Ogre: ST 20, HT 11, DR 3, Club (12): 3d+2 cr")
WALKERS = "/character create stats: Walker x6: ST 11, HT 11"
PROVISIONS = "/item what: Rations 100 (0 lb), Water 200 qt (0 lb) who: party"
ROWS = {}


def row(name, target):
    """Register a function that sets a scene and returns the sampler for it."""

    def register(prepare):
        ROWS[name] = target, prepare
        return prepare

    return register


def sampler(table, line, by=None):
    """Times `line(number)`, with no reset between samples."""

    async def sample(number):
        _, seconds = await table.rig.timed(table.sender(line(number), by))
        return seconds

    return sample


def resetting(table, line, check=None):
    async def sample(_):
        await table.reset()
        [answer], seconds = await table.rig.timed(table.sender(line))
        if check and not check(answer):
            raise Failure(f"{line} did less than it should have:\n{answer.text}")
        return seconds

    return sample


async def with_imported_sheet(rig):
    """A table of six, and a player whose active character came from a GCS file."""
    table, player = await Table.of(rig, "gurps", "six"), rig.discord.user("Kim")
    await table.type("/character delete who: Ines")
    await table.type("/character import file: kell.gcs", by=player)
    return table, player


def skill_roll(_):
    return f"/roll what: {random.choice(FIELDS)}{random.randint(-3, 3):+}"


def hp_change(number):
    return f"/hp change: {'+' if number % 2 else '-'}1"


@row("Plain dice, no table", 1.2)
async def plain_dice(rig):
    return sampler(Table(rig, "gurps"), lambda _: f"/roll what: {random.randint(1, 6)}d6+{random.randint(1, 9)}")


@row("Skill roll from a sheet", 2.4)
async def skill_from_sheet(rig):
    table, player = await with_imported_sheet(rig)
    return sampler(table, skill_roll, player)


@row("Change HP", 2.6)
async def change_hp(rig):
    table, player = await with_imported_sheet(rig)
    return sampler(table, hp_change, player)


@row("Autocomplete a skill", 1.4)
async def complete_skill(rig):
    table, player = await with_imported_sheet(rig)

    async def sample(_):
        skill = random.choice(FIELDS)
        typed = skill[: random.randint(2, 4)].lower()
        [answer], seconds = await rig.timed(
            partial(rig.discord.autocomplete, player, table.channel, "roll", "what", what=typed)
        )
        if not any(skill in choice["name"] for choice in answer.choices):
            raise Failure(f"{typed} did not suggest {skill}")
        return seconds

    return sample


@row("Import a 105 KB GCS sheet", 15)
async def import_sheet(rig):
    table = await Table.of(rig, "gurps", "six")
    return resetting(await table.copy(), "/character import file: kell.gcs")


@row("Use an item from an imported sheet", 5)
async def use_item(rig):
    table, player = await with_imported_sheet(rig)
    await table.type("/item what: new Sling stones 20 (0.05 lb)", by=player)
    return sampler(table, lambda number: f"/item what: Sling stones {'+' if number % 2 else '-'}1", player)


@row("Press Play on a second character", 5)
async def play_second(rig):
    table = await (await Table.of(rig, "gurps", "six")).copy()
    player = table.players[0]

    async def sample(_):
        await table.reset()
        [made] = await table.type("/character create stats: Kell: ST 12", by=player)
        _, seconds = await rig.timed(partial(rig.discord.press, player, made.messages[0], "Play Kell"))
        return seconds

    return sample


def burst(tables, player):
    async def sample(number):
        # At one table, losses and gains alternate within a burst; across many, from one burst to the next.
        steps = range(CROWD) if tables[0] is tables[-1] else [number] * CROWD
        senders = [table.sender(hp_change(step), player) for table, step in zip(tables, steps, strict=True)]
        _, seconds = await tables[0].rig.timed(*senders)
        return seconds

    return sample


async def crowd(rig):
    table, player = await with_imported_sheet(rig)
    return [await table.copy() for _ in range(CROWD)], player


@row("150 HP changes at once, at 150 tables", 300)
async def burst_across_tables(rig):
    return burst(*await crowd(rig))


@row("150 HP changes at once, at one table", 300)
async def burst_at_one_table(rig):
    table, player = await with_imported_sheet(rig)
    return burst([table] * CROWD, player)


async def long_advance(rig, hours):
    """Six hardy characters in the cold, who each roll twice an hour."""
    table = await (await Table.open(rig, "gurps", HARDY, COLD)).copy()

    def rolled_throughout(_):
        events = rig.storage.last_entry(table.id).events
        return sum(isinstance(event, SuccessRolled) for event in events) >= 6 * 2 * hours

    return resetting(table, f"/clock advance by: {hours}h through: true", rolled_throughout)


row("An advance of 5,000 rolls", 250)(partial(long_advance, hours=417))


async def journey(rig, weather, terrain):
    """Six ordinary people, who each live on what they carry."""
    lines = (WALKERS, PROVISIONS, f"/weather what: {weather}", f"/journey start terrain: {terrain}")
    table = await (await Table.open(rig, "gurps", *lines)).copy()
    return resetting(table, "/clock advance by: 30d through: true", lambda answer: "day 31, 08:00" in answer.text)


row("Thirty days' journey for six", 300)(partial(journey, weather="65 F by day, 45 F at night", terrain="forest"))
row("Thirty days' journey for six, with heat and cold rolls every day", 300)(
    partial(journey, weather="105 F by day, 30 F at night, strong wind", terrain="desert")
)


@row("Forecast of a day, six poisoned", 3000)
async def forecast(rig):
    table = await Table.of(rig, "gurps", "six")
    await table.type(POISON)
    return resetting(await table.copy(), "/forecast over: 1d who: party", lambda answer: answer.message.files)


async def battlefield(rig):
    """Three characters against five goblins and an ogre."""
    table = await Table.open(rig, "gurps", *(f"/character create stats: {foe} npc: true" for foe in FOES))
    for line in FIGHTERS:
        await table.type(f"/character create stats: {line}", by=table.players[0])
    return table


@row("A whole hit", 4.5)
async def whole_hit(rig):
    """A player's attack on their turn. Only samples that reach the wound count, and the next card is posted too."""
    table = await battlefield(rig)
    await table.type("/fight start who: party, npcs")
    table = await table.copy()

    async def sample(_):
        while True:
            await table.reset()
            await rig.settle()
            await rig.wake()
            [answer], seconds = await rig.timed(table.sender("/attack what: Rapier at Goblin 2", table.players[0]))
            if "loses HP" in answer.text:
                return seconds

    return sample


@row("Fight odds, three against six", 10_000)
async def fight_odds(rig):
    return resetting(await (await battlefield(rig)).copy(), "/fight odds", lambda answer: answer.message.files)


async def finale(rig):
    """Five crew against the practice creature, which is Engaged with Okafor. Reyes has the turn."""
    table = await Table.open(rig, "alien", f"/character create stats: {ALIEN_CREATURE}")
    for line in PARTIES["alien"]:
        arms = ALIEN_ARMS[line.partition(":")[0]].partition(" Signature")[0]
        await table.type(f"/character create stats: {line}, {arms}", by=table.players[0])
    await table.type("/character create stats: Hand x2: Wits 3", by=table.players[1])
    await table.type("/fight start who: party, Lurker", "/maneuver what: engaged with Lurker who: Okafor")
    while "Reyes's turn" not in (await table.type("/fight next"))[0].text:
        pass
    return await table.copy()


def alien_row(name, lines, label, wanted, target=5):
    """Times the last of the GM's lines, or else a control that they bring up. Only answers with `wanted` count."""

    @row(f"ALIEN: {name}", target)
    async def prepare(rig):
        table = await finale(rig)

        async def sample(_):
            for _ in range(ATTEMPTS):
                await table.reset()
                typed = await table.type(*(lines if label else lines[:-1]))
                await rig.settle()
                if send := control(table, typed[-1], label) if label else table.sender(lines[-1]):
                    await rig.wake()
                    [answer], seconds = await rig.timed(send)
                    if wanted in answer.text:
                        return seconds
            raise Failure(f"{label or lines[-1]} never gave “{wanted}”")

        return sample


def control(table, answer, label):
    """A function that uses an answer's button or option whose label begins so, if there is one."""
    discord = table.rig.discord
    for message in (answer.message, *answer.followups):
        for use, labels in ((discord.press, message.buttons), (discord.pick, message.options)):
            if found := next((each for each in labels if each.startswith(label)), None):
                return partial(use, table.gm, message, found)
    return None


SHOT, HOOK = "/attack what: Carbine at Lurker", "/attack what: Hook at Okafor who: Lurker"
alien_row("a whole hit, with acid", [f"{SHOT} no push"], "", "sprays acid", target=4.5)
alien_row("a shot from the card", ["/fight next"], ("Lurker", "Reyes"), "attacks")
alien_row("Push", [SHOT], "Push", "pushed")
alien_row("Accept, with acid", [SHOT], "Accept", "sprays acid")
alien_row("a stunt", [SHOT], "Pin down", "")
alien_row("a signature attack", ["/attack what: signature at Lund who: Lurker"], "", "attacks")
alien_row("a block", [HOOK], "Block with", "to block")
alien_row("a pick from the sheet", ["/sheet who: Reyes"], "Mobility", "Mobility")


@row("ALIEN: fight odds, five against a creature", 10_000)
async def alien_odds(rig):
    return resetting(await finale(rig), "/fight odds", lambda answer: answer.message.files)


async def memory(run):
    name = "Memory, 150 tables"
    if not run.wants(name):
        return
    async with new_rig(run, "memory") as rig:
        sample = burst(*await crowd(rig))
        for number in range(4):
            await sample(number)
        run.report(Row(name, 1.8, [await resident_bytes(rig.bot)], [await resident_bytes(rig.floor)], unit="MB"))


async def measure(run):
    if wanted := [name for name in ROWS if run.wants(name)]:
        async with new_rig(run, "headline") as rig:
            for name in wanted:
                target, prepare = ROWS[name]
                try:
                    await rig.measure(name, target, await prepare(rig), effort=EFFORT)
                except Failure as failure:
                    run.fail(name, failure)
    await memory(run)
