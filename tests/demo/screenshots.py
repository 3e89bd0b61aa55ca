"""Retakes the manual's pictures at the practice table: `make screenshots`, or `ARGS=fight` for one."""

import asyncio
import random
import sys
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.demo import simulator
from bot.demo.table import open_table
from tests.demo.driver import PHONE, browse

IMAGES = Path(__file__).parents[2] / "docs" / "images"


@dataclass
class Picture:
    steps: list[str]
    """Each is a line to type, `@seat`, `[button]` or `{option of the attack menu}`."""
    first: str | None = None
    """Words of the first message shown. With none, the picture is of the whole page."""
    last: str | None = None
    height: int = 1600
    seed: int = 7


PICTURES = {
    "practice": Picture(["@Alex", "/roll what: Stealth-2 +1 soft boots // past the guard"], height=640),
    "fight": Picture(["[A fight]", "@Alex", "{Goblin 1}"], "Mara hits", "Ines's turn", seed=4),
    "spell": Picture(["/hp change: -7 who: Mara", "@Sam", "/cast what: Major Healing on Mara, energy 3"], "casts"),
    "gear": Picture(
        ["@Alex", "/item what: give 3 Rations to Aldo", "/sheet", "[Gear]"], "used /item", "Only you can see this"
    ),
    "journey": Picture(["[A journey]", "@Alex"], "1 d later"),
    "hidden-roll": Picture(["/gm roll what: Per who: party"], "Direct message to you"),
    "digest": Picture(
        [
            "/hp change: -4 who: Aldo",
            "/condition add name: starving who: Mara, Ines",
            "/clock advance by: 2d doing: rest through: True",
            "@Alex",
        ],
        "2 d later",
    ),
    "forecast": Picture(
        [
            "/afflict poison name: arsenic who: Ines",
            "/hazard cold temperature: 10 who: Mara",
            "/forecast over: 12h who: Mara, Ines",
        ],
        "Forecast for",
    ),
}


def _do(page, step):
    match step[0]:
        case "@":
            return page.view_as(step[1:])
        case "[":
            return page.press(step[1:-1])
        case "{":
            return page.pick(step[1:-1], "Target?")
    return page.paste(step)


async def take(name):
    picture = PICTURES[name]
    dice, screen = partial(random.Random(picture.seed).randint, 1), (PHONE[0], picture.height)
    async with open_table("gurps", roll_die=dice) as table, browse(table.url, screen, scale=2) as page:
        for step in picture.steps:
            if "⚠" in (reply := await _do(page, step) or ""):
                sys.exit(f"{step} was refused:\n{reply}")
        taken = Image.open(BytesIO(await page.screenshot(first=picture.first, last=picture.last)))
    taken.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    # No picture is to catch the bot thinking.
    simulator.PATIENCE_SECONDS = 120
    for name in sys.argv[1:] or PICTURES:
        asyncio.run(take(name))
