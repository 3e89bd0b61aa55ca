"""Random play at two tables, one of each game, by their GMs, two players and a stranger."""

import asyncio
import re
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec import structs

from bot.game.table import Table
from bot.practice import PARTIES
from bot.rules.alien.recovery import Nightfall
from bot.rules.games import RULESETS
from bot.rules.procedure import Reach
from bot.rules.snapshot import encode_state
from tests.faults.scenes import SOAK
from tests.faults.typing_in import COMMANDS, extremes, fields_of, read_line, scripts
from tests.faults.watching import Watch, buttons_of
from tests.harness import Option, playing

# A secret's second word is never typed by a player, so it can reach one only by a leak.
NPC, SICKNESS, MODIFIER, COMMENT = "Lurker Zqnpc", "Blight Zqsick", "zqdark", "zqaside"
NUMBERS = {"gurps": r"(?<![\d,])7,?3[01]\d(?![\d,])|Zqskill", "alien": r"Air:? 73\b"}
PLANTED = {
    "gurps": (
        f"/character create stats: {NPC}: HT 12, HP 7319, Zqskill 15, Stealth 12 npc: true",
        f"/afflict define name: {SICKNESS} line: 1 min delay, HT-4, 1 toxic hourly for 40 cycles, coughing at 1/3 HP",
    ),
    "alien": (f"/character create stats: {NPC}: Strength 5, Agility 4, Wits 3, Empathy 2, Air 73 npc: true",),
}
SECRET_LINES = {
    "gurps": (f"/afflict poison name: {SICKNESS} who: Mara", f"/gm ask what: DX hidden: -3 {MODIFIER}"),
    "alien": (
        f"/afflict disease name: {SICKNESS} virulence: 9 who: Reyes",
        f"/gm ask what: Mobility hidden: -1 {MODIFIER}",
    ),
}
FLOW = (
    *(f"/clock advance by: {span}" for span in ("1s", "10 min", "3h", "1d", "2d through: true", "8h doing: rest")),
    *("/undo", "/undo", "/fight start", "/fight next", "/fight next", "/fight end", "/clock run every: 1h"),
    *("/table settings rolls: players", "/table settings rolls: bot", "/character set who: Lurker revealed: true"),
    f"/gm roll what: 3d // {COMMENT}",
    *("/fight start who: party, npcs", "/attack what: again", "/table settings npcs: ask", "/table settings wait: 2h"),
    *("/journey start distance: 40 miles", "/journey end", "/weather what: -10 C, snow", "/weather what: off"),
)
# These end a table or hand it over, which has tests of its own. Anyone else may still try them.
NOT_BY_THE_GM = ("table close", "table gm")
GAMES = st.sampled_from(list(RULESETS))
CHANCE = st.randoms(use_true_random=True)
COUNTS = Counter()


@dataclass
class Place:
    rules: str
    gm: object
    channel: object
    id: int = 0
    secrets: dict = field(default_factory=dict)
    """A pattern for each secret that the GM has not given away."""

    @property
    def names(self):
        return [line.partition(":")[0] for line in PARTIES[self.rules]]


def _gms_part(world):
    """A wound sets the timer for the night's rest."""
    return structs.replace(world, active={}, timers=[each for each in world.timers if not isinstance(each, Nightfall)])


class TwoTables(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run = self.runner.run
        self.run(self._open())

    async def _open(self):
        folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        game = self.game = await self.stack.enter_async_context(playing(Path(folder) / "ordeal.db"))
        self.watch, self.places, self.homes = Watch(game), {}, {}
        warden = game.guild.add_member(game.env.create_user("warden"))
        self.users = [game.gm, warden, game.ann, game.bob, game.stranger]
        for rules, gm in zip(RULESETS, (game.gm, warden), strict=True):
            place = self.places[rules] = Place(rules, gm, await self.watch.open(rules, PARTIES[rules], gm))
            place.id = (await game.table()).id
            place.secrets = {word: word for word in ("zqnpc", "zqsick", MODIFIER, COMMENT)} | {
                "figures": NUMBERS[rules]
            }
        for rules, place in self.places.items():
            for line in (*PLANTED[rules], *SECRET_LINES[rules]):
                assert not (await self._call(place, place.gm, *read_line(game, line))).refused, line

    def teardown(self):
        COUNTS.update(self.watch.counts)
        self.run(self.stack.aclose())
        self.runner.close()

    async def _on_disk(self):
        return {
            place.id: Table.load(await self.game.bot.engine.store.table(place.id)) for place in self.places.values()
        }

    async def _checked(self, place, user, call, aims_at_anyone=False):
        before = await self._on_disk()
        reply = await call
        after = await self._on_disk()
        for number, table in after.items():
            self.watch.expect(number == place.id or table.saved == before[number].saved, "it changed another table")
        if user is not place.gm:
            # Panic spreads, and what one fighter does bears on the others.
            spreads = "Panic" in reply.text or before[place.id].world.fight is not None
            self._check_rights(user, before[place.id], after[place.id], aims_at_anyone or spreads)
        self._forget_what_was_given_away(place, after[place.id])
        self._check_secrets([place])
        others = "|".join(name for other in self.places.values() if other is not place for name in other.names)
        for sent in self.watch.sent:
            self.homes.setdefault(sent.message.id, place)
            self.watch.expect(not re.search(rf"\b(?:{others})\b", sent.words), f"another table's {sent.words!r:.300}")
        return reply

    def _check_rights(self, user, before, after, aims_at_anyone):
        expect = self.watch.expect
        own = {number for number, who in before.characters.items() if user.id in (who.state.owner, who.state.borrower)}
        ended_turn = before.world.fight != after.world.fight
        if ended_turn:
            expect(own & set(before.world.fight.order) and after.world.fight, "a fight moved by someone not in it")
        else:
            was, is_now = (_gms_part(table.world) for table in (before, after))
            expect(was == is_now, f"the world changed from {was} to {is_now}")
        seat = structs.replace(after.seat, last_character=before.seat.last_character, deadlines=before.seat.deadlines)
        expect(seat == before.seat, "the seat changed")
        for number, who in before.characters.items():
            now = after.characters.get(number)
            if number not in own:
                fixed = [
                    (each.name, each.state.owner, each.state.borrower, each.state.unrevealed)
                    for each in (who, now or who)
                ]
                expect(now and fixed[0] == fixed[1], f"{who.name} was taken or given away")
                if not (ended_turn or (own and aims_at_anyone)):
                    was, is_now = ((each.sheet, encode_state(each)) for each in (who, now or who))
                    expect(was == is_now, f"{who.name} changed from {was[1]} to {is_now[1]}")

    def _forget_what_was_given_away(self, place, table):
        for who in table.characters.values():
            if who.name == NPC and not who.state.unrevealed:
                place.secrets.pop("zqnpc", None)
            if who.name == NPC and (who.state.owner or who.state.borrower):
                place.secrets.pop("figures", None)
            if any(SICKNESS in condition.title and not condition.secret for condition in who.conditions):
                place.secrets.pop("zqsick", None)

    def _check_secrets(self, places):
        for sent in self.watch.sent:
            message = sent.message
            for place in places:
                readers = [user for user in self.users if user is not place.gm and self._can_read(user, message)]
                for pattern in place.secrets.values() if readers else ():
                    leak = re.search(pattern, sent.words, re.IGNORECASE)
                    self.watch.expect(not leak, f"{readers[0].name} is shown {pattern} in {sent.words!r:.600}")

    def _can_read(self, user, message):
        places = (user.user.dm_channel.id, *(place.channel.id for place in self.places.values()))
        return message.channel_id in places and message.visible_to(user.id)

    async def _call(self, place, user, name, options, by_dm=False):
        if options.get("secret") is False and user is place.gm and SICKNESS in options.values():
            place.secrets.pop("zqsick", None)
        procedure = RULESETS[place.rules].commands.get(name)
        call = self.watch.call(user, name, options, "dm" if by_dm else place.channel)
        reply = await self._checked(place, user, call, procedure and procedure.reach is Reach.ANYONE)
        # Discord shows everyone the options of a command that is answered publicly.
        if user is place.gm and not (reply.private or by_dm or reply.result.modal):
            typed = str(options).lower()
            self.watch.expect(not any(word in typed for word in place.secrets), "its options are shown")
        if reply.result.modal:
            fields = {key: "Kell" if key == "name" else "HT 9" for key in fields_of(reply)}
            await self._checked(place, user, self.watch.submit(user, reply, fields, by_dm))
        return reply

    def _varied(self, place, user, name, options, chance):
        """The options of an example, aimed at anyone and with others mixed in."""
        lurker = NPC if user is place.gm else "Lurker"
        for option in COMMANDS[name].parameters:
            key = option.display_name
            if (
                key in ("who", "by", "victim")
                and option.autocomplete
                and chance.random() < (0.6 if key == "who" else 0.2)
            ):
                options[key] = chance.choice([*place.names, lurker, lurker, "party", "npcs"])
            elif (option.choices or option.type not in (Option.string, Option.attachment)) and chance.random() < (
                0.4 if key == "secret" else 0.1
            ):
                options[key] = chance.choice(extremes(self.game, place.rules, name, option))
        return options

    def _play(self, place, user, lines, chance=None, by_dm=False):
        self.game.game, self.game.files = place.rules, {}
        for line in lines:
            name, options = read_line(self.game, line)
            # /privacy is about the caller at every table.
            if name != "privacy" and not (user is place.gm and name in NOT_BY_THE_GM):
                varied = self._varied(place, user, name, options, chance) if chance else options
                self.run(self._call(place, user, name, varied, by_dm))

    @rule(rules=GAMES, chance=CHANCE)
    def the_gm_gives_a_command(self, rules, chance):
        place = self.places[rules]
        self._play(place, place.gm, chance.choice(scripts(rules)), chance, by_dm=chance.random() < 0.2)

    @rule(rules=GAMES, chance=CHANCE)
    def the_gm_moves_play_on(self, rules, chance):
        self._play(self.places[rules], self.places[rules].gm, [chance.choice((*FLOW, *SECRET_LINES[rules]))])

    @rule(rules=GAMES, chance=CHANCE)
    def someone_else_gives_a_command(self, rules, chance):
        place = self.places[rules]
        user = chance.choice([self.game.ann, *(user for user in self.users if user is not place.gm)])
        self._play(place, user, chance.choice(scripts(rules))[-1:], chance)

    @rule(rules=GAMES, chance=CHANCE)
    def a_player_looks_around(self, rules, chance):
        place, user = self.places[rules], chance.choice([self.game.ann, self.game.bob])
        looks = ("/status", "/status who: party", "/status who: npcs", "/recap", "/clock show", "/character export")
        self._play(place, user, [chance.choice((*looks, "/fight next", "/condition remove name: Blight"))])
        name, option = chance.choice(
            [(name, each) for name, command in COMMANDS.items() for each in command.parameters if each.autocomplete]
        )
        for typed in ("", "zq"):
            offered = " ".join(self.run(self.watch.suggest(user, name, option.display_name, typed, place.channel)))
            self.watch.expect(not any(re.search(each, offered, re.I) for each in place.secrets.values()), offered)

    @rule(chance=CHANCE)
    def someone_presses_a_button(self, chance):
        user = chance.choice(self.users)
        messages = [message for each in self.game.env.backend.messages.values() for message in each.values()]
        offered = [
            each for each in messages if each.components and self._can_read(user, each) and each.id in self.homes
        ]
        if not offered:
            return
        message = chance.choice(sorted(offered, key=lambda message: message.id)[-chance.choice((1, 3, 30)) :])
        place, button = self.homes[message.id], chance.choice(buttons_of(message))
        if user is place.gm and re.match("Reveal (?:everything|all)", button["label"]):
            place.secrets.pop(MODIFIER, None), place.secrets.pop(COMMENT, None)
        self.run(self._checked(place, user, self.watch.press(user, message, button)))

    @rule(rules=GAMES, chance=CHANCE)
    def a_fight_goes_on_by_taps(self, rules, chance):
        place = self.places[rules]
        if not self.run(self._on_disk())[place.id].world.fight:
            self._play(place, place.gm, ["/fight start who: party, npcs"])
        for _ in range(4):
            user = chance.choice([place.gm, place.gm, self.game.ann, self.game.bob])
            messages = self.game.env.backend.messages[place.channel.id].values()
            if offered := [each for each in messages if each.components and self._can_read(user, each)][-2:]:
                message = chance.choice(offered)
                buttons = [each for each in buttons_of(message) if not each["label"].startswith("Reveal")]
                if buttons:
                    self.run(self._checked(place, user, self.watch.press(user, message, chance.choice(buttons))))

    @rule(hours=st.sampled_from([1, 5]), restart=st.booleans())
    def real_time_passes(self, hours, restart):
        game = self.game
        self.watch.counts["restarts" if restart else "waits"] += 1
        passing = game.restart(hours * 3600) if restart else game.env.advance_time(hours * 3600)
        self.run(self.watch.during(f"{hours} h pass", passing))
        everything = self.watch.sent
        for place in self.places.values():
            own = (place.channel.id, place.gm.user.dm_channel.id)
            self.watch.sent = [
                sent for sent in everything if sent.message.channel_id in own or f"<#{own[0]}>" in sent.words
            ]
            self.homes |= {sent.message.id: place for sent in self.watch.sent}
            self._check_secrets([place])

    @invariant()
    def nothing_went_wrong_and_memory_is_what_is_on_disk(self):
        self.watch.counts["steps"] += 1
        for number, table in self.run(self._on_disk()).items():
            assert self.run(self.game.bot.engine.tables.by_id(number)).snapshot() == table.saved
        self.watch.verdict()


def test_random_play_keeps_secrets_rights_and_tables_apart(record_property, few_runs):
    runs, steps = (60, 150) if SOAK else (4, 60)
    options = settings(max_examples=runs, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(TwoTables, settings=options)
    record_property("counts", dict(COUNTS))
