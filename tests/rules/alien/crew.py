"""A small crew whose Stamina and Mobility are 4 dice, and shorthand for scripting its scenes."""

_BASE = {"Strength": 3, "Agility": 3, "Wits": 3, "Empathy": 3, "Stamina": 1, "Mobility": 1}


def line(name, extra=""):
    stats = [f"{key} {value}" for key, value in _BASE.items() if key not in extra]
    return f"{name}: {', '.join(filter(None, [*stats, extra]))}"


async def crew(game, reyes="", lund="", okafor=None):
    """Ann plays Reyes and Bob plays Lund. Each argument adds to a stat line."""
    others = [] if okafor is None else [line("Okafor", okafor)]
    await game.open("alien", line("Reyes", reyes), line("Lund", lund), *others)


def d(faces):
    """Faces as digits, with spaces between groups: "6234 15"."""
    return [int(face) for face in faces if face != " "]


async def state(game, name="Reyes"):
    """Health and stress, as stored."""
    pools = await game.pools(name)
    return pools["health"], pools["stress"]


async def wait(game, span, faces="", doing=None):
    """Let time pass with no stops."""
    return await game.do(f"/clock advance by: {span} through: true" + f" doing: {doing}" * bool(doing), d(faces))


async def panic_at(game, level, stress):
    """Leave Reyes panicking at a level, with this much stress."""
    await game.do(f"/panic who: Reyes modifier: {level - 1 - (await state(game))[1]}", [1])
    await game.do(f"/character set what: Reyes: Stress {stress}")
