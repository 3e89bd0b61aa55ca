"""What the evenings share: more players, and a check on all that players can find out."""

from contextlib import asynccontextmanager
from pathlib import Path

INES = Path(__file__).with_name("ines.gcs").read_bytes()


async def invite(game, *names):
    """Each becomes an attribute of the game, as `ann` and `bob` are."""
    for name in names:
        user = game.env.create_user(name)
        game.users[user.id] = user
        setattr(game, name, game.guild.add_member(user))
    await game.env.settle()


async def inquiries(game, player):
    """What a player learns by asking."""
    replies = [await game.do(line, by=player) for line in ("/status who: party", "/clock show")]
    return [(reply.text, reply.buttons) for reply in replies], await game.suggest(player, "status", "who")


@asynccontextmanager
async def nothing_shows(game, *players):
    """Nothing done inside the block reaches these players, or changes what they learn by asking."""
    asked = [await inquiries(game, player) for player in players]
    seen = [game.seen_by(player) for player in players]
    yield
    assert [game.seen_by(player) for player in players] == seen
    assert [await inquiries(game, player) for player in players] == asked


def never_seen(game, players, *secrets):
    for player in players:
        seen = game.seen_by(player).lower()
        assert [secret for secret in secrets if secret.lower() in seen] == []


def holds(text, *parts):
    """Whether the text has these parts, in this order."""
    text = getattr(text, "text", text)
    rest = text
    for part in parts:
        assert part in rest, f"{part!r} is missing or out of order in:\n{text}"
        rest = rest.partition(part)[2]
    return True


async def account(game, reply):
    """The GM's whole account of an advance, which is a file if it is long."""
    files = reply.messages[0].attachments
    return (await game.attachment(reply)).decode().replace("−", "-") if files else reply.text
