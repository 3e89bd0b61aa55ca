"""Retakes the manual's pictures at the practice table: `make screenshots`, or `ARGS=roll` for one."""

import asyncio
import random
import sys
from functools import partial
from pathlib import Path

from bot.demo.table import open_table
from bot.examples import parse_line
from tests.demo.driver import browse

IMAGES = Path(__file__).parents[2] / "docs" / "images"
POISON = "/afflict poison name: arsenic who: Ines"
COLD = "/hazard cold temperature: 10 who: Mara"

# For each picture: who types each line, who then looks, and how many messages are shown.
SCENES = {
    "roll": ([("Alex", "/roll what: Stealth-2 +1 soft boots // past the guard")], "Alex", 1),
    "hidden-roll": ([("GM", "/gm roll what: Per who: party")], "GM", 1),
    "digest": (
        [
            ("GM", "/hp change: -4 who: Aldo"),
            ("GM", "/condition add name: starving who: Mara, Ines"),
            ("GM", "/clock advance by: 2d doing: rest through: True"),
        ],
        "Alex",
        1,
    ),
    "forecast": ([("GM", POISON), ("GM", COLD), ("GM", "/forecast over: 12h who: Mara, Ines")], "GM", 1),
}


async def take(name):
    lines, viewer, last = SCENES[name]
    dice = partial(random.Random(7).randint, 1)
    async with open_table("gurps", roll_die=dice) as table, browse(table.url, width=640, scale=2) as page:
        for user, line in lines:
            command, options = parse_line(line)
            await page.view_as(user)
            if "⚠" in (reply := await page.command(command, **options)):
                sys.exit(f"{line} was refused:\n{reply}")
        await page.view_as(viewer)
        await page.screenshot(IMAGES / f"{name}.png", last=last)


if __name__ == "__main__":
    for name in sys.argv[1:] or SCENES:
        asyncio.run(take(name))
