"""Registering the commands replaces the application's whole list."""

import pytest

from tests.support.loopback import until


@pytest.mark.parametrize("listing_fails", [False, True])
async def test_an_entry_point_command_is_kept_whole(discord, tmp_path, listing_fails):
    bot = await discord.launch(tmp_path)
    ours, launch = set(discord.commands), discord.enable_activities()
    discord.commands["retired"] = {**discord.commands["help"], "name": "retired"}
    discord.fail("commands", 503, times=listing_fails)
    await bot.restart()
    await until(lambda: len(discord.requests("sync")) > 1)
    assert discord.requests("sync")[1].error is None
    assert (set(discord.commands), discord.commands["launch"]) == ({*ours, "launch"}, launch)
