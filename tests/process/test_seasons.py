"""A season ends once, whatever becomes of the process."""

import asyncio
import math

from discord import Permissions

from tests.process.conftest import DEADLINE, HASTE
from tests.process.running_bot import RunningBot
from tests.support.loopback import Loopback, until

WALLETS = 1500


def fill(running, guild):
    numbers = ", ".join(f"({number})" for number in range(1, WALLETS + 1))
    each = f"FROM (VALUES {numbers}) AS numbers"
    running.sql(
        "INSERT INTO wallets (user_id, guild_id, name, balance, wins, played_season) "
        f"SELECT column1, {guild.id}, 'm' || column1, 1000 + column1, 0, 1 {each}"
    )
    running.sql(
        f"INSERT INTO season_records SELECT column1, {guild.id}, 1, 0, 0, 0, 0, 0, 0, 1 {each}"
    )
    running.sql(
        "INSERT INTO ledger (user_id, guild_id, at, wallet, stake, reason) "
        f"SELECT column1, {guild.id}, 0, 1000 + column1, 0, 'opening' {each}"
    )


async def test_kills_and_another_shard_leave_one_reset_and_one_top_ten(each_database, tmp_path):
    async with Loopback(shards=2, deadline=DEADLINE, haste=HASTE) as discord:
        shards = [each_database | {"SHARD_COUNT": "2", "SHARD_IDS": ids} for ids in "01"]
        other, own = [await discord.launch(tmp_path, settings) for settings in shards]
        running, channel = RunningBot(discord, own), discord.guild(shard=1).channel()
        fill(running, channel.guild)
        for number in range(WALLETS - 9, WALLETS + 1):
            discord.member(f"m{number}", id=number)
        manager = discord.member("manager", permissions=Permissions(manage_guild=True).value)
        await manager.slash(channel, "settings change", seasons="monthly")

        def resets():
            return running.sql("SELECT count(*) FROM ledger WHERE reason = 'season'")[0][0]

        lost_answer = discord.fail("post", 503, times=math.inf, applied=True)
        discord.skip(32 * 24 * 60 * 60)
        await until(resets)
        own.kill()
        assert running.audit().differences == ()
        await own.restart()
        await until(lambda: lost_answer.hits)
        own.kill()
        lost_answer.release()
        await own.restart()
        discord.skip(60)
        await until(lambda: running.sql("SELECT 1 FROM seasons WHERE stage = 'done'"))
        await asyncio.sleep(0.3)

        (named,) = [message for message in channel.messages.values() if "is over" in message.text]
        assert f"🥇 m{WALLETS} · **2,500**" in named.text
        assert resets() == WALLETS
        assert running.sql("SELECT min(balance), max(balance) FROM wallets") == [(1000, 1000)]
        ranks = "SELECT count(*) FROM season_records WHERE rank + user_id = "
        assert running.sql(f"{ranks}{WALLETS + 1}") == [(WALLETS,)]
        assert running.sql("SELECT max(number) FROM seasons") == [(2,)]
        await running.check(channel)
        assert "Traceback" not in other.log
