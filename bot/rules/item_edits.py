"""Which item an order of /item means, and what the order makes of it."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.belongings import item_named, items_like
from bot.rules.character import Character
from bot.rules.errors import Refusal
from bot.rules.food_and_water import with_usual_weight
from bot.rules.item_notation import STONE, Remarks
from bot.rules.item_orders import Order
from bot.rules.items import Item, converted, numbered_apart, stem, tidy
from bot.rules.scene import Scene
from bot.rules.text import fold, listed, matches
from bot.rules.units import amount


class Doubtful(Refusal):
    """Each of `readings` is a label, and the entry as it would then be typed."""

    def __init__(self, message: str, *readings: tuple[str, str]) -> None:
        super().__init__(message)
        self.readings = readings


def _near(who: Character, name: str) -> list[str]:
    """The names that one may be short for, or a slip for."""
    stems = {stem(item.name): item.name for item in who.state.items}
    kinds = [item.name for item in items_like(who, name)]
    return kinds or matches(name, stems.values()) or [stems[found] for found in matches(stem(name), stems)]


def owned_item(who: Character, name: str) -> Item:
    near = [exact.name] if (exact := item_named(who, name)) else _near(who, name)
    if len(near) > 1:
        raise Refusal(f"“{name}” could be {listed(near[:8], 'or')}. Which item?")
    if item := near and item_named(who, near[0]):
        return item
    raise Refusal(f"{who.name} has no item called “{name}”. /item list shows what there is.")


def item_meant(who: Character, order: Order) -> Item | None:
    """The item that an order is about, or None for a new one. Where it could be either, the user is asked."""
    if item := item_named(who, order.name):
        return item
    if order.remove or order.sign == "-" or order.everything:
        return owned_item(who, order.name)
    if order.new:
        return None
    near, as_new = _near(who, order.name), (f"New item: {order.name}", f"new {order.typed.removeprefix('my ')}")
    is_bare = order.count is None and order.remarks.weight is None and order.remarks.uses is None
    if near and (order.own or is_bare):
        return owned_item(who, order.name)
    if near:
        same = [(near[0], f"my {order.typed}")] if len(near) == 1 else []
        raise Doubtful(f"{who.name} has {listed(near[:8])}. Is “{order.name}” a new item?", *same, as_new)
    if is_bare:
        raise Doubtful(f"{who.name} has no item called “{order.name}”.", as_new)
    if any(word.lstrip("+-$.")[:1].isdecimal() for word in order.name.partition("(")[0].split()):
        raise Doubtful(f"Is “{order.name}” one item's name? If not, part the items with commas.", as_new)
    return None


def described(item: Item, remarks: Remarks) -> Item:
    uses, most = remarks.uses or (item.uses, item.max_uses)
    if uses > most:
        raise Refusal(f"{uses}/{most} is above the maximum. What is left comes first.")
    weight = item.weight if remarks.weight is None else remarks.weight
    carried = item.carried if remarks.carried is None else remarks.carried
    return replace(item, weight=weight, carried=carried, uses=uses, max_uses=most)


def new_item(scene: Scene, order: Order) -> Item:
    if len(order.name) > limits.ITEM_NAME:
        raise Refusal(f"An item's name has at most {limits.ITEM_NAME} characters.")
    if ":" in order.name:
        raise Refusal(f"Nobody here is called “{order.name.partition(':')[0]}”, and an item's name has no colon.")
    if fold(order.name) in map(fold, scene.ruleset.pool_labels.values()):
        raise Refusal(f"{order.name} is not an item. /hp, /fp and /stress change a character's pools.")
    count = 1 if order.count is None else order.count
    item = described(Item(order.name, tidy(count), unit=order.unit), order.remarks)
    if order.remarks.weight is None:
        item = with_usual_weight(item, scene.ruleset.key)
    is_stone = STONE.fullmatch(f"{order.name} 1") and order.count and not (order.times or order.sign or item.max_uses)
    if is_stone or order.of_uses:
        item = replace(item, quantity=1, uses=_whole(count), max_uses=_whole(count))
    return replace(item, powerstone=bool(item.max_uses and STONE.fullmatch(f"{order.name} 1")))


def _whole(count: float) -> int:
    if count % 1:
        raise Refusal("Uses and energy are whole numbers.")
    return int(count)


def recounted(who: Character, item: Item, order: Order) -> Item:
    """The item after the order's number. For one that has uses the number is of those, unless it has an x."""
    if order.count is None and not (order.everything and order.sign == "-"):
        return item
    if order.of_uses and not item.max_uses:
        raise Refusal(f"{item.name} has no uses. Give it some, as in {item.name} (5 uses).")
    if item.max_uses and not (order.times or order.unit or order.remarks.uses):
        uses = _after(who, f"{item.charges} of {item.name}", item.uses, order, order.count)
        if uses > item.max_uses:
            raise Refusal(
                f"{item.name} holds at most {item.max_uses} {item.charges}. For another maximum write"
                f" {item.name} {amount(uses)}/{amount(uses)}, and for more of them {item.name} x2."
            )
        return replace(item, uses=_whole(uses))
    if order.unit and not (item.unit and order.sign):
        each = converted(1, order.unit, item.unit)
        weight = item.weight if order.remarks.weight is not None else item.weight * each
        item = replace(item, unit=order.unit, quantity=item.quantity / each, weight=weight)
    count = order.count and converted(order.count, order.unit, item.unit)
    return replace(item, quantity=_after(who, f"{item.unit} {item.name}".lstrip(), item.quantity, order, count))


def _after(who: Character, things: str, before: float, order: Order, count: float | None) -> float:
    """With no `count`, all of it goes."""
    after = 0 if count is None else tidy({"": count, "+": before + count, "-": before - count}[order.sign])
    if after < 0:
        raise Refusal(f"{who.name} has only {amount(before)} {things}.")
    return after


def amount_given(who: Character, item: Item, order: Order) -> float:
    """How much of an item is given."""
    if order.sign or order.remove or order.of_uses or order.remarks != Remarks(others=order.remarks.others):
        raise Refusal(f"A gift takes only a number and a name, as in give 1 {item.name} to someone.")
    has = f"{amount(item.quantity, item.unit)} {item.name}"
    if order.count is None and not order.everything and item.quantity > 1:
        raise Refusal(f"{who.name} has {has}. Say how many to give, or all.")
    count = item.quantity if order.count is None else tidy(converted(order.count, order.unit, item.unit))
    if count > item.quantity or not item.quantity:
        raise Refusal(f"{who.name} has only {has}.")
    if not count:
        raise Refusal("Give more than 0.")
    return count


def received(receiver: Character, gift: Item) -> Item:
    """A gift added to its like. Beside an unlike item of its name, it gets a number."""
    for name in numbered_apart(gift.name):
        twin = item_named(receiver, name)
        if twin is None or not twin.quantity:
            return replace(gift, name=twin.name if twin else name, weight=gift.weight or (twin.weight if twin else 0))
        weight = gift.weight * converted(1, twin.unit, gift.unit)
        weighs_alike = not (weight and twin.weight) or abs(weight - twin.weight) <= weight / 100
        if weighs_alike and twin.carried and not (gift.max_uses or twin.max_uses):
            quantity = twin.quantity + converted(gift.quantity, gift.unit, twin.unit)
            return replace(twin, quantity=quantity, weight=twin.weight or weight, unit=twin.unit or gift.unit)
    raise AssertionError("The names never run out")
