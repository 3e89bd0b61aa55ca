"""Who chooses a defence, and how: by itself, by button, or by /defend."""

from collections.abc import Iterable, Sequence
from typing import Literal, cast

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.common.attacking import DISALLOW, disallow
from bot.rules.common.quiet import forget
from bot.rules.common.together import Unable, each_able
from bot.rules.decisions import MORE, Decision, Hold, Option, ask, waiting
from bot.rules.errors import Refusal
from bot.rules.events import Audience, Modifier
from bot.rules.gurps.combat.arms import Mode, find_modes, modes, modes_by_name
from bot.rules.gurps.combat.arts import Ward, arts, wards
from bot.rules.gurps.combat.defences import (
    Reaction,
    legal_defences,
    parrying_modes,
    plain_defences,
    react,
    target_of,
    variants,
    why_not,
)
from bot.rules.gurps.combat.stance import AllOutDefense, DefenceKind
from bot.rules.gurps.combat.strike import Strike, could_be_fatal, get_through
from bot.rules.notation import split_roll, take_known
from bot.rules.procedure import Procedure
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import listed

Fate = DefenceKind | Literal["hit", "open"]

_KINDS = Vocabulary(
    "defence",
    {"dodges?": "dodge", "parry|parries": "parry", "blocks?": "block", "best": "best"}
    | {"none|nothing|no defen[cs]e|take (?:it|the hit)": "none", "disallow": "disallow"},
)
_EXTRAS = Vocabulary(
    "option",
    {"retreat(?:s|ing)?|(?:and )?drop": "retreat", "acrobatics?": "acrobatic", "feverish(?: defen[cs]e)?": "feverish"}
    | {"all|each|every(?:thing)?": "all", "anyway|overruled?": "anyway", "unarmed|bare[- ]?hand(?:s|ed)": "unarmed"},
)
_FILLER = phrase("with|and|an?|my|the|against")


def _label(reaction: Reaction, strike: Strike, target: int, *, one_weapon: bool) -> str:
    mode = reaction.weapon
    means = "" if mode is None else " unarmed" if mode.natural else "" if one_weapon else f" with {mode.weapon}"
    extras = [
        *(["retreat" if strike.melee else "drop"] if reaction.retreat else []),
        *(["feverish (1 FP)"] if reaction.feverish else []),
        *(["acrobatic (±2)"] if reaction.acrobatic else []),
    ]
    return ", ".join([f"{reaction.kind.capitalize()}{means} {target}", *extras])


def _may_defend_again(who: Character, strike: Strike) -> bool:
    doubled = any(each.increased is None for each in who.every(AllOutDefense))
    return doubled and len(strike.tried) == 1 and bool(legal_defences(who, strike))


def defend_at_best(scene: Scene, who: Character, strike: Strike) -> DefenceKind | None:
    """The best legal defence that costs nothing, and then whatever gets through. Returns the one that stopped it."""
    while (not strike.tried or _may_defend_again(who, strike)) and (ways := plain_defences(scene, who, strike)):
        left = react(scene, who, strike, ways[0][1])
        if left is None:
            return ways[0][1].kind
        strike = left
    get_through(scene, strike, who)
    return None


def meet(scene: Scene, who: Character, strike: Strike, *, allowed: bool) -> Fate:
    """A strike arrives. Unless it is `allowed`, it is out of turn, and the GM must rule on it."""
    npc = who.state.npc
    if (earlier := who.find(Defence)) is not None:
        forget(scene, who, earlier)
        ask(scene, who, Defence(strikes=[*earlier.strikes, strike], ruling=earlier.ruling or (npc and not allowed)))
    elif npc and not allowed:
        ask(scene, who, Defence(strikes=[strike], ruling=True))
    elif scene.unattended or (npc and scene.options.npcs == "auto"):
        return defend_at_best(scene, who, strike) or "hit"
    elif not legal_defences(who, strike):
        if not npc:
            scene.note(who, why_not(who, strike, Reaction("dodge")), "B374")
        return defend_at_best(scene, who, strike) or "hit"
    else:
        ask(scene, who, Defence(strikes=[strike]))
    return "open"


class Defence(Decision):
    """The attacks that someone has yet to answer, oldest first."""

    name = "defence"
    holds = Hold.TURN
    shown_later = inert = True
    ties = ("strikes",)

    strikes: list[Strike] = []
    ruling: bool = False
    """A player has attacked an NPC out of turn, so the GM may disallow it."""

    def stands(self, scene: Scene, who: Character) -> bool:
        return bool(self.strikes) and not who.state.dead

    def chooser(self, scene: Scene, who: Character) -> Character | None:
        return None if self.ruling else who

    def shown_to(self, scene: Scene, who: Character) -> Audience:
        return Audience.TABLE

    def could_kill(self, scene: Scene, who: Character) -> bool:
        return could_be_fatal(self.strikes, who)

    def _menu(self, who: Character) -> str:
        return f"{who.name}: other defences"

    def _reactions(self, scene: Scene, who: Character) -> dict[str, tuple[Reaction, Option]]:
        strike, found = self.strikes[0], {}
        plain = plain_defences(scene, who, strike)
        # Several defenders share a message, so each then has one button and a menu.
        crowded = not who.state.npc and any(
            each is not who and each.find(Defence) for each in scene.characters.values()
        )
        weapons = [each.weapon for _, each in plain if each.weapon and not each.weapon.natural]
        for place, (target, each) in enumerate(plain):
            minor = bool(each.weapon and weapons and each.weapon is not weapons[0])
            choices = [
                (each, target),
                *((way, target_of(scene, who, strike, way)) for way in variants(who, strike, each)),
            ]
            for reaction, level in choices:
                arm = modes(who.sheet).index(each.weapon) if each.weapon else ""
                key = f"{each.kind}{arm}-{reaction.retreat:d}{reaction.feverish:d}{reaction.acrobatic:d}"
                label = _label(reaction, strike, level, one_weapon=len(weapons) < 2)
                main = not place and reaction is each and len(self.strikes) == 1
                listed_only = not main and (crowded or minor or reaction.feverish or reaction.acrobatic)
                label = f"{who.name}: {label}" if main and crowded else label
                found[key] = reaction, Option(key, label, main, self._menu(who) if listed_only else "")
        return found

    def options(self, scene: Scene, who: Character) -> list[Option]:
        if who.state.npc:
            ruling = [DISALLOW] if self.ruling else []
            public = [Option("best", "GM: best defence", main=True), Option("none", "GM: no defence"), *ruling]
            return [*public, Option(MORE, "GM: choose")]
        own, count = [option for _, option in self._reactions(scene, who).values()], len(self.strikes)
        best = [Option("best", f"{who.name}: best against {count} attacks", main=True)] if count > 1 else []
        own += (ward.option for ward in wards(scene, who, self.strikes[0]))
        return [*best, *own, Option("none", "No defence", menu=self._menu(who) if own else "")]

    def private_options(self, scene: Scene, who: Character) -> list[Option]:
        if not who.state.npc:
            return []
        own = [option for _, option in self._reactions(scene, who).values()]
        return [*own, *(ward.option for ward in wards(scene, who, self.strikes[0]))]

    def announce(self, scene: Scene, who: Character) -> None:
        attackers = [each for strike in self.strikes if (each := scene.characters.get(strike.attacker))]
        names = listed(dict.fromkeys(each.name for each in attackers)) or "an attack"
        first = (
            f"; the scores are against the first, by {attackers[0].name}" if len(self.strikes) > 1 and attackers else ""
        )
        if who.state.npc:
            scene.note(who, f"waits for the GM to {'rule on the attack' if self.ruling else 'choose a defence'}")
        else:
            against = names if len(self.strikes) == 1 else f"{len(self.strikes)} attacks"
            scene.note(who, f"must defend against {against}{first}", naming=attackers)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        if option == "best":
            self.take_default(scene, who)
        elif option == "disallow":
            disallow(scene, who)
        elif ward := next((each for each in wards(scene, who, self.strikes[0]) if each.option.key == option), None):
            self.answer(scene, who, ward)
        else:
            self.answer(scene, who, None if option == "none" else self._reactions(scene, who)[option][0])

    def answer(self, scene: Scene, who: Character, reaction: Reaction | Ward | None) -> None:
        """Meet the first strike, and ask about any that are left."""
        first, *others = self.strikes
        if isinstance(reaction, Ward):
            left = reaction.react(scene, who, first)
        else:
            left = first if reaction is None else react(scene, who, first, reaction)
        if left is not None and reaction is not None and _may_defend_again(who, left):
            others.insert(0, left)
        elif left is not None:
            get_through(scene, left, who)
        while others and not (who.state.npc or who.state.dead or plain_defences(scene, who, others[0])):
            get_through(scene, others.pop(0), who)
        if others and not who.state.dead:
            ask(scene, who, Defence(strikes=others))

    def take_default(self, scene: Scene, who: Character) -> None:
        for strike in self.strikes:
            if not who.state.dead:
                defend_at_best(scene, who, strike)


class Defend(Procedure):
    command = "defend"

    what: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return (
            *(
                "dodge",
                "parry",
                "block",
                "best",
                "none",
                "dodge retreat",
                "parry retreat",
                "block retreat",
                "dodge all",
            ),
            *("dodge and drop", "dodge acrobatic", "dodge feverish", "parry feverish", "block feverish"),
        )

    @classmethod
    def whom(cls, scene: Scene) -> list[Character]:
        return [who for who, decision in waiting(scene) if isinstance(decision, Defence)]

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        each_able(scene, party, lambda who: self.apply(scene, who))

    def apply(self, scene: Scene, who: Character) -> None:
        if (defence := who.find(Defence)) is None:
            raise Unable(who, "has no attack to defend against. For a bare roll, use /roll Dodge")
        if any(art.defend(scene, who, self.what) for art in arts(scene)):
            return
        words = Words(split_roll(self.what).body)
        weapon = take_known(words, modes_by_name(who.sheet))
        kind, extras = words.one(_KINDS), words.every(_EXTRAS)
        words.take_all(_FILLER, in_reasons=False)
        words.absorb("feverish", 2)
        words.absorb("retreat")
        given = words.modifiers()
        if kind == "parry" and not weapon and words.rest():
            weapon = words.rest()
        else:
            words.finish(("dodge", "parry", "block", "retreat", "feverish", "acrobatic"))
        kind = kind or ("parry" if weapon else "dodge" if "acrobatic" in extras else None)
        if not scene.caller.is_gm and (defence.ruling or kind == "disallow" or "anyway" in extras):
            raise Refusal("Only the GM can rule on that.")
        if kind in ("best", "none", "disallow") and (weapon or given or extras - {"all"}):
            raise Refusal(f"“{kind}” takes no other words.")
        if kind is None or (weapon and kind != "parry"):
            raise Refusal("Say dodge, parry, block, best or none. Only a parry takes a weapon.")
        self._answer(scene, who, kind, weapon, extras, given)

    def _answer(
        self, scene: Scene, who: Character, kind: str, weapon: str, extras: set[str], given: tuple[Modifier, ...]
    ) -> None:
        first = True
        while (defence := who.find(Defence)) is not None and (first or "all" in extras):
            reaction = None
            if kind in ("dodge", "parry", "block"):
                plain = Reaction(
                    cast("DefenceKind", kind),
                    None,
                    "retreat" in extras,
                    "acrobatic" in extras and first,
                    "feverish" in extras,
                    given,
                )
                ways = (
                    [replace(plain, weapon=mode) for mode in _parriers(who, weapon, extras)] if kind == "parry" else []
                )
                strike = defence.strikes[0]
                reaction = max(
                    ways or [plain],
                    key=lambda way: (not why_not(who, strike, way), target_of(scene, who, strike, way)),
                )
                if "anyway" not in extras and (reason := why_not(who, strike, reaction)):
                    if first:
                        raise Unable(who, reason)
                    return
            scene.end(who, defence)
            scene.exchange, first = defence.exchange, False
            if reaction is None:
                defence.choose(scene, who, kind)
            else:
                defence.answer(scene, who, reaction)


def _parriers(who: Character, weapon: str, extras: set[str]) -> list[Mode]:
    if weapon:
        return [mode for mode in find_modes(who, weapon) if mode.parry is not None]
    every = parrying_modes(who)
    bare = "unarmed" in extras or all(mode.natural for mode in every)
    return [mode for mode in every if mode.natural == bare]
