"""Every command, given the worst that Discord lets through. A short run tries a few values in each option."""

import random

import pytest

from bot.practice import PARTIES
from bot.rules import limits
from bot.rules.games import RULESETS
from tests.faults.scenes import SOAK
from tests.faults.typing_in import CALLS, COMMANDS, extremes, fields_of, ordinary, read_line, scripts, some, texts
from tests.faults.watching import Watch, buttons_of
from tests.harness import Option

ALL = 10**6
# A full run has a test for each command, and a short one shares a server among a game's.
GROUPS = (
    [pytest.param(rules, [name], id=f"{rules}-{name}") for rules, name in CALLS]
    if SOAK
    else [pytest.param(key, [name for rules, name in CALLS if rules == key], id=key) for key in RULESETS]
)
UNDER_WAY = {
    "/fight start who: party": ("attack", "defend", "maneuver", "cast"),
    "/journey start distance: 100 miles": ("weather", "item", "journey start"),
}
ODD_SHEETS = {
    "gurps": (
        "ST 1, DX 1, IQ 1, HT 1",
        "ST 0, DX 0, IQ 0, HT 1, HP 1, FP 0, Move 0, Speed 0",
        "ST 1000000, DX 1000000, IQ 1000000, HT 1000000, DR 1000000",
        "HP 1000000, FP 1000000, HT 3, Move 1000000, SM 30",
    ),
    "alien": ("Strength 1, Agility 1, Wits 1, Empathy 1", "Strength 20, Agility 20, Wits 20, Empathy 20, Stress 99"),
}


@pytest.fixture
def watch(game, record_property, few_runs):
    watching = Watch(game)
    yield watching
    record_property("counts", dict(watching.counts))


async def play(watch, lines):
    for line in lines:
        await watch.call(watch.game.gm, *read_line(watch.game, line))


async def prepare(watch, rules, name, party=None):
    """Open a table at which the command's example works, and return the example's options."""
    await watch.open(rules, party)
    *before, example = COMMANDS[name].extras["examples"][rules]
    await play(watch, before)
    return read_line(watch.game, example)[1]


async def follow_up(watch):
    """Whatever a call left behind, its buttons work, it can be shown, and the clock can move past it."""
    game, cause = watch.game, watch.doing
    for sent in [sent for sent in watch.sent if sent.buttons and sent.message.visible_to(game.gm.id)][:1]:
        # The last is a menu's option, where there is a menu.
        await watch.press(game.gm, sent.message, random.Random(cause).choice((sent.buttons[0], sent.buttons[-1])))
    table, known = await game.rows() and await game.table(), len(watch.faults)
    if table and table.seat.gm_id == game.gm.id:
        if table.world.fight:
            await play(watch, ["/fight next", "/fight end"])
        await watch.call(game.gm, "status", {"who": "party"})
        reply = await watch.call(game.gm, "clock advance", {"by": "2d", "through": True})
        watch.expect(await game.now() > table.world.now, f"the clock is stuck: {reply.text:.200}")
    watch.faults[known:] = [f"{cause} > {fault}" for fault in watch.faults[known:]]


async def attempt(watch, rules, name, options):
    """Make one call and put the table back as it was. Say whether the call was accepted."""
    game = watch.game
    table = await game.bot.engine.tables.in_channel(game.channel.id)
    before, last = await game.rows(), table and table.last_entry
    reply = await watch.call(game.gm, name, options)
    if not reply.refused and await game.rows() != before:
        await follow_up(watch)
        while table and await game.rows() and max(table.steps.done, default=0) > last:
            if (await watch.call(game.gm, "undo")).refused:
                break
    if await game.rows() != before or (table and table.seat.gm_id != game.gm.id):
        await prepare(watch, rules, name)
    return not reply.refused


def tries_for(option):
    """One reader serves every option that names a character, so those need only a few values each."""
    names_someone = option.autocomplete and option.display_name in ("who", "by")
    if SOAK:
        return 6 if names_someone else ALL
    return int(option.type is Option.string and not option.choices and (option.required or not names_someone))


@pytest.mark.parametrize(("rules", "names"), GROUPS)
async def test_any_value_in_any_option(watch, rules, names):
    game = watch.game
    for name in (name for name in names if COMMANDS[name].parameters):
        example, accepted = await prepare(watch, rules, name), {}
        for option in COMMANDS[name].parameters:
            key = option.display_name
            for value in some(extremes(game, rules, name, option), tries_for(option), f"{name} {key}"):
                watch.counts["values"] += 1
                if option.autocomplete:
                    await watch.suggest(game.ann, name, key, value)
                if await attempt(watch, rules, name, example | {key: value}):
                    accepted.setdefault(key, []).append(value)
        chance = random.Random(name)
        for _ in range(2 * len(accepted) if SOAK else 0):
            watch.counts["values"] += 1
            mixed = {key: chance.choice(values) for key, values in accepted.items() if chance.random() < 0.6}
            await attempt(watch, rules, name, example | mixed)
    watch.verdict()


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(("opening", "names"), UNDER_WAY.items())
async def test_any_text_in_a_fight_or_on_a_journey(watch, rules, opening, names):
    for name in (name for name in names if (rules, name) in CALLS):
        example = await prepare(watch, rules, name)
        await play(watch, [opening])
        option = next(each for each in COMMANDS[name].parameters if each.display_name in ("what", "day"))
        for value in some(extremes(watch.game, rules, name, option), ALL if SOAK else 3, name):
            watch.counts["values"] += 1
            if not (await watch.call(watch.game.gm, name, example | {option.display_name: value})).refused:
                await follow_up(watch)
                await prepare(watch, rules, name)
                await play(watch, [opening])
    watch.verdict()


@pytest.mark.parametrize("rules", RULESETS)
async def test_any_text_in_any_form(watch, rules):
    game = watch.game
    await watch.open(rules)
    seeds = [PARTIES[rules][0], *ordinary(rules, "afflict define", "line")[:2]]
    bare = [name for name, command in COMMANDS.items() if not any(option.required for option in command.parameters)]
    for name in (name for name in bare if COMMANDS[name].parameters):
        if not (form := await watch.call(game.gm, name)).result.modal:
            continue
        fields = fields_of(form)
        for key, limit in fields.items():
            for value in some(texts(seeds, limit), ALL if SOAK else 3, key):
                usual = {each: "Kell" if each == "name" else "HT 9" for each in fields}
                reply = await watch.submit(game.gm, await watch.call(game.gm, name), usual | {key: value})
                if not reply.refused:
                    await watch.call(game.gm, "undo")
    assert watch.counts["forms"]
    watch.verdict()


@pytest.mark.parametrize(("rules", "names"), GROUPS)
async def test_a_suggestion_is_understood(watch, rules, names):
    for name in names if SOAK else some(names, 8, "suggestions"):
        example = await prepare(watch, rules, name)
        if example.get("who") == "party":
            example["who"] = PARTIES[rules][0].partition(":")[0]
        for key in (option.display_name for option in COMMANDS[name].parameters if option.autocomplete):
            for label in some(await watch.suggest(watch.game.gm, name, key, ""), ALL if SOAK else 2, name):
                reply = await watch.call(watch.game.gm, name, example | {key: label})
                puzzled = ("I know no", "I can't read", "I don't know", "Nobody here", "could be")
                watch.expect(not (reply.refused and any(words in reply for words in puzzled)), reply.text)
                if not reply.refused and await watch.game.rows():
                    await prepare(watch, rules, name)
    watch.verdict()


@pytest.mark.parametrize("rules", RULESETS)
async def test_every_command_and_its_buttons_from_a_dm(watch, rules):
    game = watch.game
    for script in scripts(rules) if SOAK else some(scripts(rules), 15, "dm"):
        await watch.open(rules)
        for name, options in (read_line(game, line) for line in script):
            for user in (game.ann, game.stranger, game.gm):
                before = await game.rows()
                await watch.call(user, name, options, "dm")
                for sent in [sent for sent in watch.sent if sent.message.channel_id == user.user.dm_channel.id]:
                    for button in sent.buttons[:3] if name != "privacy" else ():
                        # One press may take the others off.
                        if button in buttons_of(sent.message):
                            await watch.press(user, sent.message, button)
                watch.expect(user is game.gm or await game.rows() == before, "a player's DM changed the table")
        await watch.call(game.gm, "table close")
        game.env.backend.messages[game.channel.id].clear()
    watch.verdict()


@pytest.mark.parametrize(("rules", "sheet"), [(rules, sheet) for rules in ODD_SHEETS for sheet in ODD_SHEETS[rules]])
async def test_every_example_with_extreme_characters(watch, rules, sheet):
    party = [f"{line.partition(':')[0]}: {sheet}" for line in PARTIES[rules]]
    for script in scripts(rules) if SOAK else some(scripts(rules), 2, sheet):
        await watch.open(rules, party)
        await play(watch, script)
        await follow_up(watch)
        watch.game.env.backend.messages[watch.game.channel.id].clear()
    watch.verdict()


@pytest.mark.parametrize(("rules", "names"), GROUPS)
async def test_the_largest_party(watch, rules, names):
    stats = PARTIES[rules][0].partition(":")[2]
    party = [*PARTIES[rules], f"{limits.CHARACTERS - 3}x {'*_' * 29}z:{stats}"]
    for name in names if SOAK else ["roll", "status", "fight start", "damage", "hazard cold"]:
        example = await prepare(watch, rules, name, party)
        takes_who = any(option.display_name == "who" for option in COMMANDS[name].parameters)
        await watch.call(watch.game.gm, name, example | {"who": "party"} if takes_who else example)
        if SOAK or name == "hazard cold":
            await follow_up(watch)
            await play(watch, ["/gm log", "/recap", "/table export", "/undo"])
    watch.verdict()


async def test_a_command_for_one_character_suggests_no_group(game):
    await game.open_practice("gurps")
    assert await game.suggest(game.gm, "character import", "who") == ["Mara", "Aldo", "Ines"]


@pytest.mark.parametrize(
    ("rules", "what"), [("gurps", "1000d1000000x1000000"), ("gurps", "DX" + "+1" * 249), ("alien", "500s500")]
)
async def test_the_largest_roll(watch, rules, what):
    await watch.open(rules, [*PARTIES[rules], f"{limits.CHARACTERS - 3 if SOAK else 9}x {PARTIES[rules][0]}"])
    assert not (await watch.call(watch.game.gm, "roll", {"what": what, "who": "party"})).refused
    watch.verdict()


async def test_the_largest_digest(watch):
    name = "🎲" * 60
    await watch.open("gurps", [*PARTIES["gurps"], f"30x {name}: HP 1000000"])
    await play(watch, [f"/afflict define name: {name} line: no roll, 100d toxic every 1 s for 1000 cycles"])
    await play(watch, [f"/afflict poison name: {name} who: party", "/clock advance by: 1h through: true"])
    accounts = [data for sent in watch.sent for data in sent.files.values()]
    assert 2**20 < max(map(len, accounts)) < limits.COMMAND_BYTES
    assert any(button["label"].startswith("Continue") for sent in watch.sent for button in sent.buttons)
    watch.verdict()
