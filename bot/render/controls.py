"""Buttons and select menus. A menu's option is a button that is drawn differently, and has the same id."""

from collections.abc import Sequence

from msgspec import Struct

MENU_LIMIT = 25
LABEL_LIMIT = 80
_DETAIL_LIMIT = 100
_PLACEHOLDER_LIMIT = 150
_ROWS = 5
_BUTTONS_A_ROW = 5
_PHONE_BUTTONS = 8
"""With more than this, all but the main ones go into a menu."""
_ANY_CHOICE = "Choose one"


class Button(Struct, frozen=True, array_like=True, gc=False):
    id: str
    label: str
    main: bool = False
    """It has colour."""
    menu: str = ""
    """The placeholder of the menu that it is an option of."""
    detail: str = ""
    """Shown under its label in a menu."""


class Row(Struct, frozen=True):
    buttons: Sequence[Button]
    menu: str = ""
    """If it has this placeholder, the row is one menu."""


def _within(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def labelled(button_id: str, label: str, *, main: bool = False, menu: str = "", detail: str = "") -> Button:
    """A button whose words are cut to Discord's limits."""
    if len(label) + len(menu) + len(detail) > LABEL_LIMIT:
        label = _within(label, LABEL_LIMIT)
        menu, detail = _within(menu, _PLACEHOLDER_LIMIT), _within(detail, _DETAIL_LIMIT)
    return Button(button_id, label, main, menu, detail)


def _split(buttons: Sequence[Button], size: int, menu: str = "") -> list[Row]:
    return [Row(buttons[start : start + size], menu) for start in range(0, len(buttons), size)]


def rows(buttons: Sequence[Button]) -> list[Row]:
    """Menus and buttons, as far as one message has room. Main buttons lead, and a full menu goes on in another."""
    crowded = sum(not button.menu for button in buttons) > _PHONE_BUTTONS
    menus: dict[tuple[str, str], list[Button]] = {}
    plain: list[Button] = []
    for button in buttons:
        if button.menu:
            # The ids of one decision differ only in their last part, so two decisions never share a menu.
            menus.setdefault((button.menu, button.id.rpartition(":")[0]), []).append(button)
        elif crowded and not button.main:
            menus.setdefault((_ANY_CHOICE, ""), []).append(button)
        else:
            plain.append(button)
    pressed = _split(plain, _BUTTONS_A_ROW)[:_ROWS]
    picked = [row for (menu, _), options in menus.items() for row in _split(options, MENU_LIMIT, menu)]
    del picked[_ROWS - len(pressed) :]
    return pressed + picked if any(button.main for button in plain) else picked + pressed


def drawable(buttons: Sequence[Button]) -> Sequence[Button]:
    """Those that one message has room for."""
    if len(buttons) <= _ROWS:
        return buttons
    if len(laid_out := rows(buttons)) < _ROWS:
        return buttons
    drawn = {button.id for row in laid_out for button in row.buttons}
    return [button for button in buttons if button.id in drawn]
