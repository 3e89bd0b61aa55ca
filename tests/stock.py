async def stock(game, name):
    """A character's stored items, as lower-case name to quantity."""
    return {item.name.lower(): item.quantity for item in (await game.character(name)).state.items}
