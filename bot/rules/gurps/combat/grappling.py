"""Holds, and the contests that follow one (B370-B371)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.character import Character, Seen
from bot.rules.common.quiet import forget
from bot.rules.common.together import Unable
from bot.rules.condition import Condition
from bot.rules.events import Modifier, net_value
from bot.rules.gurps.body import count_of
from bot.rules.gurps.combat.readiness import held_weapons
from bot.rules.gurps.rolls.contest import Side
from bot.rules.gurps.rolls.skills import rollable, trained
from bot.rules.gurps.rolls.success import Skill, modifiers_for
from bot.rules.gurps.stats import stat
from bot.rules.gurps.wounds.incapacity import Prone, Stunned, fall_down
from bot.rules.gurps.wounds.posture import posture_of
from bot.rules.scene import Scene
from bot.rules.tags import Ability, RollContext, Tag
from bot.rules.turns import in_fight

_ARTS = ("Judo", "Sumo Wrestling", "Wrestling")
_PINNED_PAUSE = 10


class Grip(Struct, frozen=True, omit_defaults=True):
    part: str = "torso"
    hands: int = 2


class Grappled(Condition):
    name = "grappled"
    page = "B370"
    stacks = True
    ties = ("holder",)

    holder: int | None = None
    grip: Grip = Grip()
    pinned: bool = False
    struggled: int | None = None
    """Seconds after `started` of the last try at escaping a pin."""

    @property
    def title(self) -> str:
        return (
            "pinned" if self.pinned else self.name if self.grip.part == "torso" else f"grappled by the {self.grip.part}"
        )

    def describe(self, who: Character) -> str:
        if self.pinned:
            return "helpless; /attack break free once in 10 s"
        return "DX −4, Dodge −1, Parry and Block −2; /attack break free"

    def modifier(self, who: Character, roll: RollContext) -> int:
        if self is not who.find(Grappled, Seen.ALL):
            return 0
        return -1 if Tag.DODGE in roll.tags else -2 if Tag.DEFENSE in roll.tags else -4 if Tag.DX in roll.tags else 0

    def blocks(self, who: Character, what: Ability | Tag) -> bool:
        return what is Tag.RANGED or (self.pinned and what in (Tag.DEFENSE, Tag.ATTACK))

    def settle(self, scene: Scene, who: Character) -> None:
        holder = scene.characters.get(self.holder or 0)
        if self.holder is not None and (holder is None or not holder.is_present or not holder.can(Ability.DEFEND)):
            scene.end(who, self)


def grappling_skill(who: Character, *attributes: str) -> Skill:
    """The best of the grappling skills and some attributes."""
    known = rollable(who.sheet)
    choices = [*(known[key] for key in attributes), *filter(None, (trained(who.sheet, name) for name in _ARTS))]
    return max(choices, key=lambda skill: skill.level)


def hold_on(holder: Character, victim: Character) -> Grappled | None:
    return next((each for each in victim.every(Grappled) if each.holder == holder.id), None)


def held_by(scene: Scene, holder: Character) -> list[Character]:
    return [who for who in scene.characters.values() if hold_on(holder, who)]


def take_hold(scene: Scene, holder: Character, victim: Character, grip: Grip) -> None:
    if older := hold_on(holder, victim):
        forget(scene, victim, older)
    scene.attach(victim, Grappled(holder=holder.id, grip=grip))


def release(scene: Scene, holder: Character, victim: Character) -> None:
    if hold := hold_on(holder, victim):
        scene.end(victim, hold)


def _lead(scene: Scene, one: Side, other: Side, page: str) -> int:
    return one.roll(scene, page).margin - other.roll(scene, page).margin


def _by_strength(who: Character, *given: Modifier) -> Side:
    return Side(who, rollable(who.sheet)["st"], given)


def break_free(scene: Scene, who: Character, holder: Character, given: Sequence[Modifier]) -> None:
    hold = hold_on(holder, who)
    if hold is None:
        raise Unable(who, f"is not held by {holder.name}")
    if hold.pinned:
        if (
            in_fight(scene, who)
            and hold.struggled is not None
            and scene.now < hold.started + hold.struggled + _PINNED_PAUSE
        ):
            raise Unable(who, f"can struggle against a pin only once in {_PINNED_PAUSE} s")
        hold.struggled = scene.now - hold.started
    advantages = (
        Modifier(5 if hold.grip.hands > 1 else 0, "two hands"),
        Modifier(2 * max(0, hold.grip.hands - 2), "extra arms"),
        Modifier(5 if hold.pinned else 0, "pin"),
        Modifier(-4 if holder.find(Stunned) else 0, "stunned"),
    )
    verdict = scene.note(who, "", "B371", naming=[holder])
    free = _lead(scene, _by_strength(who, *given), _by_strength(holder, *advantages), "B371") > 0
    verdict.text = f"{'breaks' if free else 'fails to break'} free of {holder.name}"
    if free:
        scene.end(who, hold)


def take_down(scene: Scene, who: Character, foe: Character, given: Sequence[Modifier]) -> None:
    if hold_on(who, foe) is None:
        raise Unable(who, f"must grapple {foe.name} first")
    if foe.find(Prone):
        raise Unable(who, f"has {foe.name} on the ground already")
    posture = posture_of(who)
    low = Modifier(posture.modifier(who, RollContext(frozenset({Tag.ATTACK}))), posture.title) if posture else None
    mine, theirs = (_best_for_takedown(each) for each in (who, foe))
    verdict = scene.note(who, "", "B370", naming=[foe])
    lead = _lead(scene, Side(who, mine, (*given, *filter(None, [low]))), Side(foe, theirs, ()), "B370")
    verdict.text = (
        f"takes {foe.name} down"
        if lead > 0
        else f"is thrown down by {foe.name}"
        if lead
        else f"can't topple {foe.name}"
    )
    if lead:
        loser, winner = (foe, who) if lead > 0 else (who, foe)
        fall_down(scene, loser)
        release(scene, loser, winner)


def _best_for_takedown(who: Character) -> Skill:
    skills = (grappling_skill(who, "dx"), rollable(who.sheet)["st"])
    best = max(skills, key=lambda skill: skill.level + net_value(modifiers_for(who, skill.context())))
    return replace(best, tags=best.tags - {Tag.ATTACK})


def pin(scene: Scene, who: Character, foe: Character, given: Sequence[Modifier]) -> None:
    hold = hold_on(who, foe)
    if hold is None or hold.grip.part != "torso" or not foe.find(Prone):
        raise Unable(who, f"can pin {foe.name} only on the ground, and held by the torso")
    sizes = stat(who.sheet, "sm") - stat(foe.sheet, "sm")
    hands = hold.grip.hands - (count_of(foe, "arm") - len(held_weapons(foe)))
    mine = _by_strength(
        who, *given, Modifier(3 * max(0, sizes), "larger"), Modifier(3 if hands > 0 else 0, "more free hands")
    )
    theirs = _by_strength(
        foe, Modifier(3 * max(0, -sizes), "larger"), Modifier(3 if hands < 0 else 0, "more free hands")
    )
    verdict = scene.note(who, "", "B370", naming=[foe])
    won = mine.roll(scene, "B370").success > theirs.roll(scene, "B370").success
    verdict.text = f"pins {foe.name}" if won else f"fails to pin {foe.name}"
    if won:
        forget(scene, foe, hold)
        scene.attach(foe, Grappled(holder=who.id, grip=hold.grip, pinned=True))
