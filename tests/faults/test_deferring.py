"""Slow work is deferred, and a defer fixes who sees the reply."""

import asyncio

import discord
import pytest

from bot.discord_io import responder
from bot.store.store import StoreUnavailable


@pytest.fixture
async def slow(game, monkeypatch):
    """Makes one method of the engine or its store outlast the wait before a defer, and perhaps then fail."""
    await game.open("gurps", "Mara: HT 12")

    def slow_down(owner, name, error=None):
        real = getattr(owner, name)

        async def slowly(*arguments):
            await asyncio.sleep(0.1)
            if error:
                raise error
            return await real(*arguments)

        monkeypatch.setattr(responder, "_DEFER_AFTER", 0.05)
        monkeypatch.setattr(owner, name, slowly)

    return slow_down


@pytest.mark.parametrize("stage", ["finding the table", "committing"])
async def test_a_deferred_call_shows_the_table_no_more_and_no_less(game, slow, stage):
    engine = game.bot.engine
    slow(*((engine.store, "commit") if stage == "committing" else (engine, "table_at")))
    before = len(game.public())
    await game.do("/hp change: -1", by=game.ann)
    hidden = await game.do("/gm roll what: Per who: Mara")
    callbacks = [request.json["type"] for request in game.env.http_requests if request.path.endswith("/callback")]
    assert callbacks[-2:] == [discord.InteractionResponseType.deferred_channel_message.value] * 2
    assert hidden.private
    assert ["-1 HP" in text for text in game.public()[before:]] == [True]


async def test_an_error_after_a_public_defer_is_private(game, slow):
    slow(game.bot.engine.store, "commit", StoreUnavailable("full"))
    before = game.public()
    await game.ann.slash(game.channel, "hp", change="-1")
    assert game.public() == before
    assert "Nothing was changed" in game.seen_by(game.ann)
