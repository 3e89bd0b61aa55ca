"""A turn by taps: the menus of the fight's card."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from bot.rules.character import Character
from bot.rules.combat import Turn
from bot.rules.common.npc_turn import NPC_PICKS, npc_options, npc_pick
from bot.rules.common.targets import foes_of
from bot.rules.decisions import MENU_SIZE, Option, ask, remind
from bot.rules.gurps.aiming import to_hit
from bot.rules.gurps.body import PARTS, TO_HIT
from bot.rules.gurps.combat.arms import Mode, by_promise, modes_of
from bot.rules.gurps.combat.arts import arts
from bot.rules.gurps.combat.command import attack_together
from bot.rules.gurps.combat.defences import parrying_modes
from bot.rules.gurps.combat.grappling import Grappled, hold_on
from bot.rules.gurps.combat.manoeuvre_words import Manoeuvre
from bot.rules.gurps.combat.manoeuvres import carry_out
from bot.rules.gurps.combat.order import Order
from bot.rules.gurps.combat.readiness import NotReady, armed, best_mode, present_mode, why_unusable
from bot.rules.gurps.combat.stance import guard_now
from bot.rules.gurps.combat.to_hit import LEAST_DECEPTIVE, is_too_long, reach_of
from bot.rules.gurps.damage.wounding import STABBING
from bot.rules.gurps.rolls.senses import range_penalty
from bot.rules.gurps.rolls.skills import has_shield
from bot.rules.gurps.rolls.success import effective, modifiers_for
from bot.rules.gurps.wounds.incapacity import Prone
from bot.rules.gurps.wounds.posture import Kneeling, posture_of
from bot.rules.scene import Scene
from bot.rules.tags import Ability
from bot.rules.text import signed

_RANGES = (3, 5, 10, 20, 30, 50, 100)
_WAYS: dict[str, tuple[str, str, Order]] = {
    "attack": ("Attack", "", Order()),
    "determined": ("All-out determined", "+4, or +1 at range; no defence", Order(style="determined")),
    "strong": ("All-out strong", "+2 damage, or +1 a die; no defence", Order(style="strong")),
    "double": ("All-out double", "Two attacks; no defence", Order(style="double")),
    "deceptive": ("Deceptive attack", "−2 to hit, −1 to defend", Order(deceptive=1)),
    "rapid": ("Rapid strike", "Two attacks at −6", Order(options=("rapid",))),
    "mighty": ("Mighty blows", "1 FP for +2 damage, or +1 a die", Order(options=("mighty",))),
    "move": ("Move and attack", "Full Move; no parry or retreat", Order(style="move")),
    "burst": ("Full rate of fire", "", Order(options=("full auto",))),
    "grapple": ("Grapple", "", Order(hold="grapple")),
    "takedown": ("Takedown", "", Order(hold="takedown")),
    "pin": ("Pin", "", Order(hold="pin")),
}
_ON_A_FOE = {"aim": "Aim", "evaluate": "Evaluate", "feint": "Feint"}
_MANOEUVRE_MENU = "Change manoeuvre"
_WAY_OPTIONS = {key: Option(f"way-{key}", way[0], menu=_MANOEUVRE_MENU, detail=way[1]) for key, way in _WAYS.items()}
_WAY_OPTIONS |= {key: Option(f"way-{key}", label, menu=_MANOEUVRE_MENU) for key, label in _ON_A_FOE.items()}
_ALONE = {
    "dodge": ("All-out defense: +2 to dodge", Manoeuvre("defend", defence="dodge")),
    "parry": ("All-out defense: +2 to parry", Manoeuvre("defend", defence="parry")),
    "block": ("All-out defense: +2 to block", Manoeuvre("defend", defence="block")),
    "twice": ("All-out defense: double", Manoeuvre("defend", defence="double")),
    "ready": ("Ready", Manoeuvre("ready")),
    "reload": ("Reload", Manoeuvre("reload")),
    "stand": ("Stand up", Manoeuvre("stand")),
    "kneel": ("Kneel", Manoeuvre("kneel")),
    "wait": ("Wait", Manoeuvre("wait")),
    "walk": ("Move", Manoeuvre("move")),
}


class GurpsTurn(Turn):
    """Picking a target carries out the plan, which the other menus change."""

    name = "turn by taps"

    way: str = "attack"
    mode: str = ""
    location: str = "torso"
    yards: int | float | None = None

    def _mode(self, who: Character) -> Mode:
        chosen = next((mode for mode in modes_of(who) if mode.name == self.mode), None)
        usual = present_mode(who)
        spent = usual.weapon in guard_now(who).attacked_with or why_unusable(who, usual) or is_too_long(who, usual)
        return chosen or (best_mode(who, self._usable(who) or None) if spent else usual)

    def _usable(self, who: Character) -> list[Mode]:
        used = guard_now(who).attacked_with
        return [
            each
            for each in modes_of(who)
            if not (why_unusable(who, each) or is_too_long(who, each)) and (each.natural or each.weapon not in used)
        ]

    def _order(self, who: Character, *targets: int) -> Order:
        way = _WAYS[self.way][2]
        weapons = () if way.hold else (self._mode(who).name,)
        return replace(
            way, weapons=weapons, targets=targets, location=self.location, aim=to_hit(self.location), yards=self.yards
        )

    def options(self, scene: Scene, who: Character) -> Iterable[Option]:
        return npc_options(scene, who) if who.state.npc else self._own_options(scene, who)

    def private_options(self, scene: Scene, who: Character) -> Iterable[Option]:
        return self._own_options(scene, who) if who.state.npc else []

    def _own_options(self, scene: Scene, who: Character) -> Iterator[Option]:
        foes, mode = foes_of(scene, who)[:MENU_SIZE], self._mode(who)
        yield from self._targets(scene, foes, mode)
        yield from self._plans(scene, who, foes, mode)

    def _targets(self, scene: Scene, foes: list[Character], mode: Mode) -> Iterator[Option]:
        way = _ON_A_FOE.get(self.way) or _WAYS[self.way][0]
        means = "" if self.way in ("evaluate", "grapple", "takedown", "pin") else f" with {mode.name}"
        place = "" if self.location == "torso" else f", {self.location}"
        menu = f"Target? {way}{means}{place}" + (f", {self.yards:g} yd" if self.yards else "")
        for foe in foes:
            yield Option(f"at-{foe.id}", foe.name, menu=menu, detail=", ".join(scene.ruleset.combat.glance(foe)))

    def _plans(self, scene: Scene, who: Character, foes: list[Character], mode: Mode) -> Iterator[Option]:
        every = modes_of(who)
        for each in by_promise(self._usable(who))[:MENU_SIZE]:
            detail = f"{each.skill.level} · {each.damage or each.stats.damage}"
            yield Option(f"mode-{every.index(each)}", each.name, menu="Change weapon", detail=detail)
        yield from (option for art in arts(scene) for option in art.turn_options(scene, who))
        offered = _ways_open(who, foes, mode, self.location) if foes else ()
        yield from (option for key, option in _WAY_OPTIONS.items() if key != self.way and key in offered)
        if who.find(Grappled):
            yield Option("free-0", "Break free", menu=_MANOEUVRE_MENU)
        yield from (Option(f"do-{key}", _ALONE[key][0], menu=_MANOEUVRE_MENU) for key in _alone(who))
        if foes:
            precise, reach = mode.damage is None or mode.damage.type in STABBING, reach_of(who, mode)
            farthest = None if not mode.ranged else reach.most if reach else _RANGES[-1]
            yield from _aims(self.location, precise, farthest)

    def choose(self, scene: Scene, who: Character, option: str) -> None:
        kind, _, value = option.partition("-")
        scene.exchange = scene.exchange or scene.serial
        if kind in ("mode", "way", "part", "yards"):
            remind(scene, who, ask(scene, who, self._replanned(who, kind, value)))
        elif art := next((each for each in arts(scene) if each.key == kind), None):
            art.take_turn(scene, who, value)
        elif kind in NPC_PICKS:
            party, targets = npc_pick(scene, who, option)
            attack_together(scene, party, lambda _: Order(targets=targets))
        elif kind == "do":
            carry_out(scene, who, _ALONE[value][1], on_turn=True)
        elif kind == "free":
            attack_together(scene, [who], lambda _: Order(hold="break free"))
        elif self.way in _ON_A_FOE:
            weapon = "" if self.way == "evaluate" else self._mode(who).name
            carry_out(scene, who, Manoeuvre(self.way, int(value), weapon, yards=self.yards), on_turn=True)
        else:
            attack_together(scene, [who], lambda _: self._order(who, int(value)))
        if self.stands(scene, who) and not who.find(Turn):
            ask(scene, who, GurpsTurn())

    def _replanned(self, who: Character, kind: str, value: str) -> "GurpsTurn":
        if kind == "mode":
            return GurpsTurn(mode=modes_of(who)[int(value)].name)
        way, location = value if kind == "way" else self.way, value if kind == "part" else self.location
        return GurpsTurn(
            way=way, mode=self.mode, location=location, yards=int(value) if kind == "yards" else self.yards
        )


def _ways_open(who: Character, foes: list[Character], mode: Mode, location: str) -> set[str]:
    ways = {"attack", "determined", "move", "grapple"}
    if mode.stats.rate is not None and mode.stats.rate.shots > 1:
        ways.add("burst")
    if not mode.ranged:
        ways |= {"strong", "double", "rapid", "mighty"}
    level = effective(mode.skill.level, modifiers_for(who, mode.skill.context())) + to_hit(location)
    if not mode.ranged and level - 2 >= LEAST_DECEPTIVE:
        ways.add("deceptive")
    if not who.find(Grappled):
        ways |= {"evaluate", "aim" if mode.ranged else "feint"}
    ways |= {"pin" if foe.find(Prone) else "takedown" for foe in foes if hold_on(who, foe)}
    # An Extra Attack is part of the manoeuvre that the first attack chose (B53).
    return ways & {"attack", "deceptive", "burst", "grapple"} if guard_now(who).attacks_left else ways


@lru_cache(maxsize=256)
def _aims(location: str, precise: bool, farthest: float | None) -> list[Option]:
    """The other locations and, for a ranged attack, the ranges."""
    menu = "Change location" if farthest is None else "Change location or range"
    parts = (each for each in PARTS if each != location and (precise or each not in ("eye", "vitals")))
    ranges = (yards for yards in _RANGES if yards <= (farthest or 0))
    return [
        *(Option(f"part-{part}", part.capitalize(), menu=menu, detail=signed(TO_HIT[part])) for part in parts),
        *(Option(f"yards-{yards}", f"{yards} yd", menu=menu, detail=signed(range_penalty(yards))) for yards in ranges),
    ]


def _alone(who: Character) -> Iterator[str]:
    """The keys of the manoeuvres that need no foe, and make sense now."""
    posture = posture_of(who)
    fitting = {
        "parry": bool(parrying_modes(who)),
        "block": has_shield(who.sheet),
        "ready": any(each.trouble != "broken" for each in who.every(NotReady)),
        "reload": any(armed(who).fired.values()),
        "stand": posture is not None and who.can(Ability.WALK),
        "kneel": not isinstance(posture, Kneeling),
        "wait": not who.find(Grappled),
    }
    if not guard_now(who).attacks_left:
        yield from (key for key in _ALONE if fitting.get(key, True))
