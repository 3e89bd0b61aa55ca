"""Commands can be tapped in the bot's own words, and never in a user's."""

import re

import pytest

from bot.render.mentions import with_mentions

IDS = {"roll": 1, "treat care": 2}


def mentions(game, user):
    return [name for message in game.messages(user) for name in re.findall(r"<(/[a-z -]+):\d+>", message.content)]


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Use /roll again, or (/treat care).", "Use </roll:1> again, or (</treat care:2>)."),
        ("`/roll what: 3d`, 1/roll, /rolls, /treat and “/roll”", None),
    ],
)
def test_only_a_whole_command_outside_code_is_linked(text, linked):
    assert with_mentions(text, {"roll", "rolls", "treat"}, IDS) == (linked or text)


async def test_replies_errors_and_posts_mention_commands_by_discords_ids(game):
    await game.restart()
    ids = {command.name: command.id for command in await game.bot.tree.fetch_commands()}
    assert f"</table open:{ids['table']}>" in (await game.call(game.ann, "/status")).messages[0].content
    await game.open("alien", "Reyes: Strength 1")
    assert "/character create" in mentions(game, game.stranger)
    await game.refused("/roll what: panic", by=game.ann)
    assert mentions(game, game.ann)[-1] == "/panic"
    game.fixed_die = 1
    await game.do("/hp change: -1 who: Reyes", where="dm")
    assert mentions(game, game.stranger)[-1] == "/treat first-aid"


@pytest.mark.parametrize("typed", ["/undo", "／undo", "/\u200bundo"])
async def test_no_text_of_a_user_becomes_a_mention(game, typed):
    await game.open("gurps", "Mara: HT 10")
    before = mentions(game, game.gm)
    await game.do("/roll", what=f"3d // see {typed} now", who="Mara")
    await game.do("/hp change: -1 who: Mara")
    for line in ("/undo", "/gm log", "/gm log entry: 3", "/recap who: Mara"):
        await game.do(line)
    await game.refused("/roll", what=f"a {typed} b", who="Mara")
    await game.do("/character import", file=("a.txt", f"Kell: ST 10, DX 10, IQ 10, HT 10\nsee {typed} ?!".encode()))
    await game.do("/character create", stats=f"Big {typed} Jo: ST 10")
    await game.do("/status who: party")
    assert "/undo" in game.seen_by(game.gm)
    assert mentions(game, game.gm) == before
