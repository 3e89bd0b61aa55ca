"""A stand-in for Discord on loopback sockets, for tests and benchmarks that need the bot in its own process.

async with StandIn() as discord, BotProcess(discord, tmp_path / "ordeal.db") as bot:
    gm, channel = discord.user("Gm"), discord.channel("table")
    answer = await discord.slash(gm, channel, "roll", what="3d")
    assert not answer.failed
    await bot.kill()
    await bot.start()

`StandIn` is in `server`, and `BotProcess` in `process`.
"""
