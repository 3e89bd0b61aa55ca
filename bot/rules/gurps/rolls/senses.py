"""/sense: Vision and Hearing with range, size and darkness (B358)."""

import math
import re
from collections.abc import Iterable, Sequence

from bot.rules import units
from bot.rules.character import Character
from bot.rules.common.together import Unable, each_able
from bot.rules.dice import bounded
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Modifier
from bot.rules.gurps.rolls.blind import is_blind
from bot.rules.gurps.rolls.phrases import read_skill
from bot.rules.gurps.rolls.skills import SENSE_LABELS, find_skill
from bot.rules.gurps.rolls.success import attempt, roll_skill
from bot.rules.notation import split_roll
from bot.rules.procedure import Procedure
from bot.rules.scene import Scene
from bot.rules.sheet import Sheet
from bot.rules.tags import Tag
from bot.rules.text import choose, clean, fold

# In order: each is heard at no penalty twice as far off as the last, from a quarter of a yard.
SOUNDS = (
    *("rustling leaves", "quiet conversation", "normal conversation", "light traffic", "loud conversation"),
    *("noisy office", "normal traffic", "quiet rock band", "heavy traffic", "jet takeoff", "very loud rock band"),
    "deafening concert",
)
_SOUND_ALIASES = {"leaves rustling": SOUNDS[0], "conversation": SOUNDS[2], "metallica": SOUNDS[-1]}
_SIZE_MODIFIER = re.compile(r"(?:sm ?|(?=[+-]|0$))([+-]? ?\d+)", re.IGNORECASE)
TOTAL_DARKNESS = 10
_STEPS = (3, 5, 7, 10, 15, 20)
_SMALL_INCHES = (54, 36, 24, 18, 12, 8, 5, 3, 2, 1.5, 1)
_DISCRIMINATORY = {Tag.HEARING: ("hearing",), Tag.TASTE_SMELL: ("smell", "taste")}
_CORRECTED = ("mitigator", "glasses", "contact", "correct")


def range_penalty(yards: float) -> int:
    """By the Size and Speed/Range Table, which repeats at -6 for each tenfold distance (B550)."""
    if yards <= 2:
        return 0
    if yards > _STEPS[-1]:
        return range_penalty(round(yards / 10, 9)) - len(_STEPS)
    return -1 - sum(yards > step for step in _STEPS)


def size_modifier(yards: float) -> int:
    return -range_penalty(yards) - sum(round(yards * 36, 3) <= step for step in _SMALL_INCHES)


def _read_size(text: str) -> int:
    """A length, or a Size Modifier such as -2 or SM 1."""
    if found := _SIZE_MODIFIER.fullmatch(clean(text)):
        return bounded(found[1].replace(" ", ""))
    return size_modifier(units.length(text, "yd", "size"))


def _sees_in_dark(sheet: Sheet) -> bool:
    return bool(sheet.trait("dark vision") or sheet.trait("hyperspectral vision"))


def in_darkness(sheet: Sheet, darkness: int) -> list[Modifier]:
    """Night Vision is no help in total darkness (B71)."""
    if _sees_in_dark(sheet):
        return []
    relief = 0 if darkness >= TOTAL_DARKNESS else min(darkness, sheet.level("night vision"))
    return [Modifier(-darkness, "darkness"), Modifier(relief, "Night Vision")]


def _short_sighted(sheet: Sheet) -> bool:
    details = [fold(trait.detail) for trait in sheet.traits if trait.name == "Bad Sight"]
    return any("nearsighted" in detail and not any(word in detail for word in _CORRECTED) for detail in details)


class Sense(Procedure):
    command = "sense"

    what: str
    range: str | None = None
    size: str | None = None
    speed: str | None = None
    darkness: int = 0
    """As a number of either sign."""
    in_plain_sight: bool = False
    sound: str | None = None
    danger: bool = False

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return SOUNDS if option == "sound" else SENSE_LABELS.values()

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        each_able(scene, party, lambda who: self.apply(scene, who))

    def apply(self, scene: Scene, who: Character) -> None:
        typed = split_roll(self.what)
        skill, given = read_skill(who, typed.body)
        if typed.versus or Tag.PER not in skill.tags:
            raise Refusal("Give one sense or Per-based skill, such as Vision-2. Against Stealth, use /contest.")
        looks = bool(self.size or self.speed or self.darkness or self.in_plain_sight)
        listens = Tag.HEARING in skill.tags or self.sound is not None
        if (looks and listens) or (listens and Tag.VISION in skill.tags):
            raise Refusal("Size, speed, darkness and plain sight are for Vision, and sound is for Hearing.")
        modifiers = list(given)
        if not skill.tags.isdisjoint((Tag.TASTE_SMELL, Tag.TOUCH)):
            if looks or listens or self.range:
                raise Refusal(f"{skill.name} has no table. Give any modifier with it, as in {skill.name}-2.")
        elif listens:
            modifiers += self._hearing(who.sheet)
        elif looks or self.range or Tag.VISION in skill.tags:
            modifiers += self._sight(who)
        for sense, kinds in _DISCRIMINATORY.items():
            traits = filter(None, (who.sheet.trait(f"discriminatory {kind}") for kind in kinds))
            modifiers += [Modifier(4, trait.name) for trait in traits if sense in skill.tags][:1]
        with scene.blindly(is_blind(scene, who, skill.name)):
            rolled = attempt(scene, who, skill, *modifiers, page="B358")
        if self.danger and rolled and not rolled.success and who.sheet.trait("danger sense"):
            with scene.told_to(Audience.GM):
                if roll_skill(scene, who, find_skill(who, "Per"), page="B47").success:
                    scene.note(who, "is warned by Danger Sense", "B47")

    def _sight(self, who: Character) -> list[Modifier]:
        sheet = who.sheet
        if abs(self.darkness) >= TOTAL_DARKNESS and not _sees_in_dark(sheet):
            raise Unable(who, "sees nothing in total darkness")
        yards = units.length(self.range, "yd", "range") if self.range else 0
        speed = units.speed(self.speed, "yd/s") if self.speed else 0
        return [
            Modifier(10 * self.in_plain_sight, "in plain sight"),
            Modifier(_read_size(self.size) if self.size else 0, "size"),
            Modifier(range_penalty(yards + speed), "range and speed" if speed else "range"),
            *in_darkness(sheet, abs(self.darkness)),
            Modifier(3 * sheet.level("hyperspectral vision"), "Hyperspectral Vision"),
            Modifier(-6 * (yards > 1 and _short_sighted(sheet)), "Nearsighted"),
        ]

    def _hearing(self, sheet: Sheet) -> list[Modifier]:
        if self.sound is None and self.range is None:
            return []
        if self.sound is None or self.range is None:
            raise Refusal("Hearing at a distance needs both the sound and its range, such as loud conversation and 16.")
        sound = _SOUND_ALIASES.get(fold(self.sound)) or choose(self.sound, SOUNDS, "sound")
        yards = units.length(self.range, "yd", "range")
        if yards <= 0:
            raise Refusal("The range must be more than 0.")
        steps = math.ceil(math.log2(yards * 4)) - SOUNDS.index(sound)
        return [
            Modifier(-steps, f"{sound} at {units.amount(yards, 'yd')}"),
            Modifier(sheet.level("parabolic hearing"), "Parabolic Hearing"),
        ]
