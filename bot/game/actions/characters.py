"""Making, changing, sharing and removing characters."""

import dataclasses
import re
from collections.abc import Sequence

import msgspec
from msgspec import structs

from bot.game.action import Aimed
from bot.game.call import Call
from bot.game.character_file import export_character
from bot.game.gear import take_current_values
from bot.game.roster import GROUP_WORDS, Roster
from bot.rules import limits
from bot.rules.character import Character, State
from bot.rules.errors import NeedsCharacter, Refusal
from bot.rules.events import Attached, Audience, Gauges, Note
from bot.rules.notation import split_roll
from bot.rules.sheet import Sheet
from bot.rules.text import clean, fold
from bot.sheets.reading import Reading

_SAVED_ROLLS = 25


def check_name(call: Call, name: str, renamed: Character | None = None) -> None:
    if not name or len(name) > limits.NAME:
        raise Refusal(f"A name has 1 to {limits.NAME} characters.")
    if fold(name) in GROUP_WORDS or "," in name or ":" in name:
        raise Refusal(f"“{name}” can't be a name: commas, colons, party and npcs are how characters are chosen.")
    # An unrevealed NPC may share a player's name, since a refusal would give the NPC away.
    if any(fold(who.name) == fold(name) and who is not renamed for who in call.roster.known()):
        raise Refusal(f"There is already a character called {name} here.")


def check_room(call: Call) -> None:
    # A player's limit leaves out unmet NPCs, or the refusal would betray them.
    if len(call.roster.known()) >= limits.CHARACTERS or len(call.table.characters) >= limits.STORED_CHARACTERS:
        raise Refusal(f"This table is at the limit of {limits.CHARACTERS} characters.")


def is_npc(call: Call, reading: Reading, player: int | None, *, npc: bool, pc: bool) -> bool:
    """A source that marks an NPC makes one for the GM, who has said nothing else."""
    return npc or (reading.npc and call.roster.is_gm and player is None and not pc)


def show(call: Call, who: Character) -> None:
    ruleset = call.table.ruleset
    call.scene.emit(who, Gauges(ruleset.pools(who), ruleset.summary(call.scene, who)))


def seat_character(call: Call, reading: Reading, npc: bool = False, player: int | None = None) -> Character:
    """Add a new character. A player's is their own, and the GM's is nobody's unless `player` is given."""
    table, roster = call.table, call.roster
    if not roster.is_gm and (npc or player not in (None, call.origin.user_id)):
        raise Refusal("Only the GM can make an NPC, or a character for someone else.")
    check_name(call, reading.sheet.name)
    check_room(call)
    table.seat.last_character += 1
    owner = player if roster.is_gm else call.origin.user_id
    who = Character(table.seat.last_character, reading.sheet, State(owner, npc=npc, unrevealed=npc and owner is None))
    table.characters[who.id] = who
    table.ruleset.equip(who)
    take_current_values(call.scene, who, reading)
    roster.named_npc |= npc
    return who


def revise_character(call: Call, who: Character, reading: Reading) -> None:
    """Give a character a new sheet, keeping wounds and conditions."""
    if reading.sheet.name != who.name:
        check_name(call, reading.sheet.name, who)
    call.table.ruleset.change_sheet(call.scene, who, reading.sheet)


def hand_to(call: Call, who: Character, player: int) -> None:
    call.require_gm()
    characters, active = call.table.characters, call.table.world.active
    own = [each.id for each in characters.values() if each.state.owner == player and not each.state.npc]
    chosen = characters.get(active.get(player, 0))
    has_chosen = chosen is not None and player in (chosen.state.owner, chosen.state.borrower)
    # Their commands stay with the character whom they have been playing, though the newcomer may be older.
    if own and player not in call.table.seat.gms and not has_chosen:
        active[player] = own[0]
    who.state.owner, who.state.borrower, who.state.unrevealed = player, None, False
    call.scene.emit(who, Note("is now played by", user=player))
    _say_who_is_active(call, who)


def set_companion(call: Call, who: Character, companion: bool) -> None:
    call.require_gm()
    if not who.state.npc:
        raise Refusal(f"{who.name} is a player character, and so is in the party already. A companion is an NPC.")
    who.state.companion = companion
    who.state.unrevealed &= not companion
    call.scene.note(who, "goes with the party" if companion else "no longer goes with the party")


def _say_who_is_active(call: Call, newcomer: Character) -> None:
    """A player's commands stay with the character whom they have been playing, unless that one is dead."""
    player = newcomer.state.owner
    if player in (None, *call.table.seat.gms) or newcomer.state.npc:
        return
    active = Roster(call.table, dataclasses.replace(call.origin, user_id=player)).active()
    if active is None or active is newcomer:
        return
    if active.state.dead and player:
        call.table.world.active[player] = newcomer.id
        call.scene.note(newcomer, "is now their player's active character")
        return
    call.scene.note(
        newcomer, f"is not active yet: commands stay with {active.name} until /character use", naming=[active]
    )
    call.choice(f"Play {newcomer.name}", UseCharacter(ids=(newcomer.id,)), Audience.TABLE)
    call.choices[-1].only_for = player


def numbered(call: Call, sheet: Sheet, count: int) -> list[Sheet]:
    """Copies of a sheet, each with the next number that is free."""
    taken = {fold(who.name) for who in call.roster.known()}
    names = (f"{sheet.name} {number}" for number in range(1, count + len(taken) + 1))
    return [structs.replace(sheet, name=name) for name in names if fold(name) not in taken][:count]


def announce_arrival(call: Call, made: Sequence[Character], player: int | None = None) -> None:
    first = made[0]
    others = f" with {len(made) - 1} more, up to {made[-1].name}" if made[1:] else ""
    hidden = ", unknown to the players" if first.state.unrevealed else ""
    played = ", played by" if player else ""
    call.scene.emit(first, Note(f"joins the table{others}{hidden}{played}", user=player), made[1:][-1:])
    _say_who_is_active(call, first)


class UseCharacter(Aimed):
    private = True

    async def run(self, call: Call) -> None:
        if not (self.who or self.ids):
            raise NeedsCharacter("Which character will you play?")
        who = call.target(self)
        if who.state.npc and call.roster.is_gm:
            raise Refusal(f"{who.name} is an NPC. Name an NPC each time, so that no roll shows their numbers.")
        call.table.world.active[call.origin.user_id or 0] = who.id
        with call.scene.told_to(Audience.CALLER):
            call.scene.note(who, "is now your active character")


class LendCharacter(Aimed):
    to: int | None = None

    async def run(self, call: Call) -> None:
        who = call.target(self)
        if self.to is not None and not call.roster.knows_secrets_of(who):
            raise Refusal(f"Only {who.name}'s player or the GM can lend them.")
        if self.to is None and who.state.borrower is None:
            raise Refusal(f"{who.name} is not lent to anyone. To lend them, pick the option to.")
        who.state.borrower = self.to
        who.state.unrevealed &= self.to is None
        call.scene.emit(who, Note("is lent to" if self.to else "is no longer lent", user=self.to))


class DeleteCharacter(Aimed):
    async def run(self, call: Call) -> None:
        if not (self.who or self.ids):
            raise NeedsCharacter("Which character should be deleted?")
        world = call.table.world
        for who in call.targets(self, self.reach):
            if not call.roster.knows_secrets_of(who):
                raise Refusal(f"Only {who.name}'s player or the GM can delete them.")
            del call.table.characters[who.id]
            world.active = {user: number for user, number in world.active.items() if number != who.id}
            call.scene.note(
                who, f"leaves the table. For {limits.KEPT_DAYS} days, /character import from brings them back"
            )


class SaveRoll(Aimed):
    private = True

    name: str
    what: str | None = None

    async def run(self, call: Call) -> None:
        who, name = call.target(self), clean(self.name)
        if not name or not name[0].isalpha():
            raise Refusal("A saved roll's name begins with a letter.")
        saved = {old: roll for old, roll in who.state.saved_rolls.items() if fold(old) != fold(name)}
        if self.what:
            split_roll(self.what)
            if len(saved) >= _SAVED_ROLLS:
                raise Refusal(f"{who.name} is at the limit of {_SAVED_ROLLS} saved rolls.")
            saved[name] = clean(self.what)
        elif len(saved) == len(who.state.saved_rolls):
            raise Refusal(f"{who.name} has no saved roll called “{name}”.")
        who.state.saved_rolls = saved
        with call.scene.told_to(Audience.CALLER):
            call.scene.note(
                who, f"can now /roll {name}" if self.what else f"forgets {name}", detail=saved.get(name, "")
            )


class ExportCharacter(Aimed):
    private = only_reads = True

    async def run(self, call: Call) -> None:
        who = call.target(self)
        call.roster.require_numbers([who])
        data = msgspec.json.format(msgspec.json.encode(export_character(call.scene, who)))
        name = "-".join(re.findall(r"[a-z0-9]+", fold(who.name))) or "character"
        with call.scene.told_to(Audience.CALLER):
            call.scene.note(who, "is exported; /character import reads this file")
            call.scene.emit(who, Attached(f"{name}.json", data))
