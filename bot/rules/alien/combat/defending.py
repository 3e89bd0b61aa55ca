"""/defend in ALIEN: the typed form of a block's buttons, and of the GM's ruling."""

from collections.abc import Iterable, Sequence

from bot.rules.alien.combat.blocking import DODGE, Blocked, BlockOrNot, means_of, why_no_block
from bot.rules.alien.combat.deed import clash_of
from bot.rules.alien.combat.reading import weapons_by_name
from bot.rules.alien.combat.ruling import Ruling
from bot.rules.character import Character
from bot.rules.common.together import Unable, each_able
from bot.rules.decisions import Decision, decide, waiting
from bot.rules.errors import Refusal
from bot.rules.notation import split_roll, take_known
from bot.rules.procedure import Procedure
from bot.rules.reader import Vocabulary, Words, phrase
from bot.rules.scene import Scene
from bot.rules.text import choose, fold, listed

_ANSWERS = Vocabulary(
    "answer",
    {
        "no block|no defen[cs]e|none|nothing|take (?:it|the hit)|allow": "none",
        "blocks?|parry|best": "block",
        "dodges?": DODGE,
        "counter(?:attack)? and disarm|both": "both",
        "counter(?:[- ]?attack)?": "counter",
        "disarm": "disarm",
        "cancel|accept": "cancel",
        "push": "push",
        "story point": "buy",
        "disallow": "disallow",
    },
)
_USUAL = ("block", DODGE, "none", "cancel", "counterattack", "disarm", "push")
_FILLER = phrase("with|an?|my|the")


def _open(scene: Scene) -> list[tuple[Character, Character, Decision]]:
    """Each defender, the character who has the decision, and the decision."""
    return [
        (decision.target(scene) if isinstance(decision, Ruling) else who, who, decision)
        for who, decision in waiting(scene)
        if isinstance(decision, BlockOrNot | Blocked | Ruling)
    ]


class Defend(Procedure):
    command = "defend"
    on_the_dead = True

    what: str

    @classmethod
    def suggest(cls, option: str, scene: Scene, who: Character | None) -> Iterable[str]:
        return [each for each in _USUAL if each != DODGE or (who and who.sheet.trait("dodge"))]

    @classmethod
    def whom(cls, scene: Scene) -> list[Character]:
        return list(dict.fromkeys(defender for defender, _, _ in _open(scene)))

    def run(self, scene: Scene, party: Sequence[Character]) -> None:
        each_able(scene, party, lambda who: self.apply(scene, who))

    def apply(self, scene: Scene, who: Character) -> None:
        holder, decision = next(
            ((holder, each) for defender, holder, each in _open(scene) if defender is who), (who, None)
        )
        if decision is None:
            raise Unable(
                who, "has no attack to block. A block is offered before the attack is rolled, if it is possible"
            )
        words, known = Words(split_roll(self.what).body), weapons_by_name(who)
        weapon, answer = take_known(words, known), words.one(_ANSWERS, in_reasons=False)
        words.take_all(_FILLER, in_reasons=False)
        given = words.modifiers()
        if answer == "block" and not weapon and words.rest():
            weapon = choose(words.rest(), known, "weapon")
        else:
            words.finish(_USUAL)
        answer = answer or ("block" if weapon else "")
        if isinstance(decision, BlockOrNot) and answer in ("block", DODGE):
            decision.given = given
            key = _means_named(scene, who, decision, answer, known.get(fold(weapon), ""))
        elif weapon or given:
            raise Refusal("A weapon or a modifier goes only with a block that is being declared.")
        elif isinstance(decision, Ruling) and not scene.caller.is_gm:
            raise Refusal("Only the GM can rule on that.")
        else:
            key = "allow" if isinstance(decision, Ruling) and answer == "none" else answer
            options = list(decision.options(scene, holder))
            if all(option.key != key for option in options):
                raise Unable(who, f"can choose now only {listed((f'“{each.label}”' for each in options), 'or')}")
        decide(scene, holder, decision, key)


def _means_named(scene: Scene, who: Character, decision: BlockOrNot, answer: str, weapon: str) -> str:
    clash = clash_of(scene, decision.queue)
    if clash is None or (reason := why_no_block(scene, who, clash)):
        raise Unable(who, reason if clash else "has no attack to block")
    for key, means in means_of(scene, who, clash).items():
        if key == DODGE if answer == DODGE else not weapon or (means is not None and means.name == weapon):
            return key
    raise Unable(who, f"can't block this with {weapon}" if weapon else "lacks the talent Dodge. Say block or none")
