"""A healthy bot: what it does on connecting, and every game from command to result."""

import asyncio
from urllib.parse import parse_qs, urlsplit

import discord as discord_py
import psutil
import pytest

from engine.cards.card import card_text
from engine.games.registry import GAMES
from engine.games.seated import SeatedGame
from tests.process.running_bot import choices, press
from tests.support.loopback import TOKEN, until
from tests.support.loopback.world import BOT

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_it_registers_its_commands_and_logs_its_database_and_an_invite_link(running):
    assert {"blackjack", "poker", "compare", "help"} <= set(running.discord.commands)
    assert len(running.discord.requests("sync")) == 1
    assert f"Using the database {running.database.path}" in running.bot.log
    link = await until(lambda: [word for word in running.bot.log.split() if "/oauth2/" in word])
    query = parse_qs(urlsplit(link[0]).query)
    assert query["client_id"] == [str(BOT.id)]
    assert {name for name, on in discord_py.Permissions(int(query["permissions"][0])) if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
    }


async def test_it_listens_on_no_port_unless_asked_to(running):
    sockets = psutil.Process(running.bot.pid).net_connections()
    assert {each.status for each in sockets} <= {psutil.CONN_ESTABLISHED, psutil.CONN_CLOSE_WAIT}


async def test_with_card_emoji_off_it_asks_for_none_and_shows_text(running):
    _, table = await running.classroom()
    assert "\ufe0f" in table.text
    assert "<:card_" not in table.text
    assert not running.discord.requests("emoji") + running.discord.requests("upload")


@pytest.mark.parametrize("place", ["channel", "thread", "dm"])
@pytest.mark.parametrize("game", [name for name in GAMES if name != "tournament"])
async def test_a_member_plays_each_game_to_the_end_in_one_message(running, game, place):
    ann, channel = running.discord.member("ann"), running.discord.guild().channel()
    channel = {"channel": channel, "thread": channel.thread(), "dm": ann.dm}[place]
    family = GAMES[game].family
    options = {"rules" if family == "blackjack" else "game": game}
    has_seats = issubclass(GAMES[game], SeatedGame)
    if has_seats:
        options["computers"] = 1
    table = (await ann.slash(channel, family, **options)).message
    while not {"again", "next", "rebuy"} & set(choices(table)):
        # A large call asks to be confirmed.
        passive = ("+!call", "decline", "stand", "check", "call")
        choice = next(c for c in passive if c in choices(table))
        reply = await press(ann, table, choice)
        assert (reply.message, reply.followups) == (table, [])
    assert table.ephemeral == (has_seats and place != "dm")
    assert list(channel.messages.values()) == ([] if table.ephemeral else [table])
    assert running.rounds(ann) == 1


async def test_an_idle_player_is_mentioned_once_and_then_folded_and_the_mention_removed(running):
    ann, _, table = await running.holdem()
    running.discord.skip(21)
    (mention,) = await until(lambda: [m for m in table.channel.messages.values() if m is not table])
    assert f"<@{ann.id}>" in mention.text
    running.discord.skip(40)
    await until(lambda: running.rounds(ann) and mention.deleted)
    assert (running.stake(ann), list(table.channel.messages.values())) == (199, [table])


async def test_one_members_spam_is_limited_without_touching_others(running):
    ann, table = await running.classroom()
    bob, other = await running.casino(table.channel)
    spam = [ann.click(table, custom_id="nonsense") for _ in range(200)]
    move = press(bob, other, "stand")
    await asyncio.gather(*spam, move)
    assert all(reply.ephemeral for reply in spam)
    assert not any("too fast" in reply.text for reply in spam[:20])
    assert any("too fast" in reply.text for reply in spam)
    assert "again" in choices(other)


async def test_even_a_debug_log_holds_no_token_seed_or_hidden_card(running):
    ann, bob, table = await running.holdem()
    await running.reopen_seat(ann, table)
    await running.play(ann, "more")
    await running.play(ann, "+hint")
    running.discord.fail("callback", 429)
    await press(bob, table, "cards")
    refused = running.discord.fail("callback", 10062)
    press(bob, table, "cards")
    await until(lambda: refused.hits)
    game = running.saved(table).game
    await running.check()

    log = running.bot.log
    assert "rate limited" in log
    for secret in (
        TOKEN,
        "interaction-token",
        game.table.next_deck.seed,
        game.table.deal.deck.seed,
    ):
        assert secret not in log
    for player in game.table.deal.hand.players:
        assert not any(card_text(card) in log or repr(card) in log for card in player.hole)
