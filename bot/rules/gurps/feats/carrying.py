"""/item in GURPS, where a load is in pounds (B17)."""

from bot.rules.character import Character
from bot.rules.common.stock import Stocktaking
from bot.rules.errors import Refusal
from bot.rules.gurps import movement
from bot.rules.items import Item
from bot.rules.text import fold
from bot.rules.units import amount


class GurpsItems(Stocktaking):
    command = "item"

    def burden(self, who: Character) -> str:
        level = f"{movement.ENCUMBRANCE_NAMES[movement.encumbrance(who)]} encumbrance"
        about = "about " if movement.is_load_guessed(who) else ""
        return f"{about}{amount(movement.load(who), 'lb')}: {'overloaded' if movement.is_overloaded(who) else level}"

    def check(self, item: Item) -> None:
        if fold(item.name) in ("energy reserve", "er"):
            raise Refusal("An Energy Reserve is not an item. Set it with /character set, as in Energy Reserve 3/5.")
