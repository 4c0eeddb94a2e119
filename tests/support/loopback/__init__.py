"""A stand-in for Discord on 127.0.0.1, which the real bot process talks to over real sockets.

    async with Loopback() as discord:
        channel, ann = discord.guild().channel(), discord.member("ann")
        bot = await discord.launch(tmp_path)
        table = (await ann.slash(channel, "blackjack")).message
        await bot.restart()
        reply = await ann.click(table, "Stand")
        assert "Play again" in table.buttons

It is written from Discord's documentation, and has not been compared with the live service.
"""

from tests.support.loopback.exchange import Callback, Exchange, Unanswered
from tests.support.loopback.member import Member
from tests.support.loopback.message import Message
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Loopback
from tests.support.loopback.waiting import until
from tests.support.loopback.world import TOKEN, Channel, Guild, Json

__all__ = [
    "TOKEN",
    "BotProcess",
    "Callback",
    "Channel",
    "Exchange",
    "Guild",
    "Json",
    "Loopback",
    "Member",
    "Message",
    "Unanswered",
    "until",
]
