"""What is typed after /item: a list of orders such as Bolts -1, Rope 1 (5 lb) or no Tent, or a gift."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bot.rules import limits, units
from bot.rules.entries import capitalised, split
from bot.rules.errors import Refusal
from bot.rules.item_notation import AMOUNT, MONEY, VOLUME, Remarks, count_in, remarks_in
from bot.rules.text import clean

_SIGNS = dict.fromkeys(("add", "get", "gain", "buy"), "+") | dict.fromkeys(
    ("use", "spend", "pay", "lose", "eat", "drink"), "-"
)
_CARRYING = {"drop": False, "stow": False, "store": False, "carry": True, "pick up": True}
_REMOVING = ("no", "remove", "delete")
_ORDER = re.compile(
    rf"(?:(?P<whose>new|my) )?(?:(?P<verb>{'|'.join((*_SIGNS, *_CARRYING, *_REMOVING))}) )?"
    r"(?:(?P<all>all) )?(?:(?P<one>an?) )?(?:(?:the|my) )?(?P<rest>.+)",
    re.IGNORECASE,
)
_SIGN = re.compile(
    rf"^([+-]) ?(?=\$?{AMOUNT})| ?([+-]) ?(?=[x×]?{AMOUNT}(?: ?(?:{VOLUME}))?(?: ?\([^()]*\))?$)", re.IGNORECASE
)
_CHARGES = re.compile(r"(?<=\d) (?:uses?|charges?|energy)$", re.IGNORECASE)
_PART_FULL = re.compile(r" (\d{1,4} ?/ ?\d{1,4})$")
_AND = re.compile(rf"(?:(?<=[\d)])( ?(?:{VOLUME}))?|,) and | and (?=[+$-]?\d)", re.IGNORECASE)
_GIFT = re.compile(r"give (?:(.+) to (.+)|(\D+?) ((?:all |an? |\$|\d).+))", re.IGNORECASE)
_MEASURE = re.compile(r"\d ?(?:lbs?|pounds?|kg|kilos?|g|oz|ft|feet|yds?|yards?|m|ml)\b", re.IGNORECASE)
_DICE = re.compile(r"(?:^| )[+-]?\d+d\d*\b", re.IGNORECASE)
_PRIVATE_USE = 0xE000
_EXAMPLES = "Bolts 20, Bolts -1, Rope 1 (5 lb) or give 3 Rations to Aldo"


class Order(Struct):
    typed: str
    name: str
    remarks: Remarks
    count: float | None = None
    sign: str = ""
    unit: str = ""
    times: bool = False
    """The count is of the things themselves, even if they have uses."""
    of_uses: bool = False
    everything: bool = False
    remove: bool = False
    new: bool = False
    """The name is meant as it is, however like another."""
    own: bool = False
    """The name is short for one that the character has."""


class _Masked:
    """Text in which each known name is one letter, since names from files hold commas, numbers and brackets."""

    def __init__(self, text: str, names: Iterable[str]) -> None:
        self.text, self._names = text, dict[int, str]()
        lowered = text.lower()
        present = {name for name in names if name.lower() in lowered and not name.isalpha()}
        for letter, name in enumerate(sorted(present, key=lambda name: (-len(name), name)), _PRIVATE_USE):
            if any(map(str.isalpha, name)):
                self.text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", chr(letter), self.text)
                self._names[letter] = name

    def shown(self, part: str) -> str:
        return part.translate(self._names)


def read_orders(what: str, game: str, names: Iterable[str]) -> tuple[list[Order], str]:
    """The orders, and for a gift the name of whoever gets it. `names` are those of the items at hand."""
    if len(what) > limits.ROLL_TEXT:
        raise Refusal(f"That is past the limit of {limits.ROLL_TEXT} characters.")
    masked, receiver = _Masked(clean(what), names), ""
    text = masked.text
    if text.lower().partition(" ")[0] == "give":
        if (gift := _GIFT.fullmatch(text)) is None:
            raise Refusal("Say what to give and to whom, as in give 3 Rations to Aldo.")
        text, receiver = gift[1] or gift[4], masked.shown(gift[2] or gift[3])
    orders = [_order(entry, game, masked) for entry in split(_AND.sub(r"\1, ", text))]
    if not orders:
        raise Refusal(f"Name an item, as in {_EXAMPLES}.")
    return orders, receiver


def _order(entry: str, game: str, masked: _Masked) -> Order:
    words = _ORDER.fullmatch(entry)
    assert words is not None
    verb, whose, rest = (words["verb"] or "").lower(), (words["whose"] or "").lower(), words["rest"]
    rest, of_uses = _CHARGES.subn("", rest)
    rest, sign = _PART_FULL.sub(r" (\1 uses)", rest), ""
    if signed := _SIGN.search(rest):
        rest, sign = clean(f"{rest[: signed.start()]} {rest[signed.end() :]}"), signed[1] or signed[2]
    rest, remarks = remarks_in(rest, game)
    order = Order(masked.shown(entry), rest, remarks, remarks.count, sign or _SIGNS.get(verb, ""))
    order.times, order.of_uses, order.everything = remarks.count is not None, bool(of_uses), bool(words["all"])
    order.remove, order.new, order.own = verb in _REMOVING, whose == "new", whose == "my"
    if money := MONEY.fullmatch(rest):
        order.name, order.count = "Money", units.number(money[1])
    elif remarks.count is None and (counted := count_in(rest)):
        order.name, order.count, order.unit, order.times = counted.name, counted.count, counted.unit, counted.times
    elif order.count is None and not order.everything and (words["one"] or verb in _SIGNS):
        order.count = 1
    _check(order, verb, game)
    remarks.carried = _CARRYING.get(verb, remarks.carried)
    order.name = masked.shown(remarks.naming("Money" if order.name == "$" else capitalised(order.name)))
    if not any(map(str.isalpha, order.name)) and order.name.isascii():
        raise Refusal(f"I can't read “{order.typed}” as an item, such as {_EXAMPLES}.")
    return order


def _check(order: Order, verb: str, game: str) -> None:
    """Refuse an entry of which some part would go unheeded."""
    weighed = "Rope 1 (5 lb)" if game == "gurps" else "Cutter 1 (weight 2), or tiny, light, regular or heavy"
    if _MEASURE.search(order.name) and not order.new and order.count is None:
        raise Refusal(f"In “{order.typed}”, put any weight or length in brackets, as in {weighed}.")
    if _DICE.search(order.name) and not order.new:
        raise Refusal(f"In “{order.typed}”, give a number. Roll the dice with /roll first.")
    for remark in order.remarks.others:
        if re.search(r"(?i)\d ?(?:lb|pound|kg|kilo|oz)|^(?:weight|wt)\b", remark):
            raise Refusal(f"I can't read “{remark}” as a weight in this game. Write it as in {weighed}.")
    if (order.remove or verb in _CARRYING) and (order.count or 1) != 1:
        raise Refusal(f"“{verb}” is for all of an item. To lose some, give a signed number, as in Bolts -3.")
    if (order.everything and order.count is not None) or order.sign != _SIGNS.get(verb, order.sign):
        raise Refusal(f"“{order.typed}” says two things. Write it as in {_EXAMPLES}.")
    if verb in _CARRYING:
        order.count, order.everything = None, False
