"""The message whose button or menu was used, as the interaction itself shows it."""

import discord


def view_without(message: discord.Message, button_id: str | None) -> discord.ui.View:
    """Its controls, less one button or option. Sending them again also clears a menu's selection."""
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Select):
            item.options = [option for option in item.options if option.value != button_id]
            if not item.options:
                view.remove_item(item)
        elif isinstance(item, discord.ui.Button) and item.custom_id == button_id:
            view.remove_item(item)
    view.stop()
    return view
