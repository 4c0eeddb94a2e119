"""The database is slow, locked, full, restarted or damaged."""

import asyncio
from urllib.parse import urlsplit

import psycopg
import pytest

from cogs.interactions.guard import MOST_AT_ONCE
from tests.process.running_bot import RunningBot, cards_on, choices, press, table_id, turn
from tests.support import postgres
from tests.support.loopback import Callback, until

shared = pytest.mark.asyncio(loop_scope="session")


async def rides_out(running, outage):
    """A move during the outage is refused whole, and costs its player no time."""
    ann, bob, table = await running.holdem()
    await running.knows_shown(table)
    seat = running.seats[ann]
    before, edits = running.saved(table).game, (table.edits, seat.edits)
    with outage:
        reply = await press(ann, seat, "call")
        assert reply.ephemeral
        assert "can't reach my database" in reply.text
        assert "Cannot use the database" in running.bot.log
    assert (running.saved(table).game, table.edits, seat.edits) == (before, *edits)

    started = running.saved(table).clock.started
    running.discord.skip(21)
    await until(lambda: running.saved(table).clock.started > started)
    await running.play(ann, "call")
    await running.offers(bob, "check")
    await running.check()


async def test_a_locked_database_refuses_moves_until_it_is_free(each_database, discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path, each_database))
    await rides_out(running, running.locked())


async def test_a_full_disk_refuses_moves_and_stops_the_clocks_until_there_is_room(
    discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    await rides_out(running, running.full_disk())
    await stops_the_clocks(running, running.full_disk())


async def test_a_restarted_postgresql_refuses_moves_and_stops_the_clocks_until_it_is_back(
    postgres_url, discord, tmp_path
):
    url = urlsplit(postgres_url)
    password = url.password or "open-sesame"  # a server that asks for none ignores it
    with_password = url._replace(netloc=f"{url.username}:{password}@{url.netloc.split('@')[-1]}")
    settings = {"DATABASE_URL": with_password.geturl(), "LOG_LEVEL": "DEBUG"}
    running = RunningBot(discord, await discord.launch(tmp_path, settings))
    await rides_out(running, postgres.cut_off(postgres_url))
    await stops_the_clocks(running, postgres.cut_off(postgres_url))
    assert password not in running.bot.log

    ann, table = await running.casino()
    with postgres.cut_off(postgres_url):
        pass
    await press(ann, table, "stand")
    assert "again" in choices(table), "a restart between two clicks should go unnoticed"


async def test_a_faulty_query_on_sqlite_is_logged_as_a_fault_and_is_no_outage(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    running.sql("ALTER TABLE stats RENAME COLUMN best_streak TO run")
    reply = await discord.member("ann").slash(discord.guild().channel(), "stats")
    assert "can't reach my database" not in reply.text
    assert all(words in running.bot.log for words in ("Traceback", "no such column"))


async def test_one_locked_wallet_stops_no_other_tables_clock(postgres_url, discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path, {"DATABASE_URL": postgres_url}))
    (ann, stuck), (_, other) = await running.casino(), await running.casino()
    with psycopg.connect(postgres_url) as rival:
        rival.execute("SELECT * FROM wallets WHERE user_id = %s FOR UPDATE", [ann.id])
        discord.skip(601)
        await until(lambda: "again" in choices(other) and "waits." in running.bot.log)
        assert "stand" in choices(stuck)

        _, third = await running.casino()
        discord.skip(590)
        assert "can't reach my database" in (await press(ann, stuck, "stand")).text
        discord.skip(11)
        await until(lambda: "again" in choices(third))
    assert "Clocks are stopped" not in running.bot.log


async def stops_the_clocks(running, outage):
    def count(words):
        return running.bot.log.count(words)

    await until(lambda: count("Clocks are stopped") == count("database is back"))
    ann, table = await running.casino()
    stops, edits = count("Clocks are stopped"), table.edits
    with outage:
        running.discord.skip(3600)
        await until(lambda: count("Clocks are stopped") > stops)
        await press(ann, table, "stand")
    await until(lambda: table.edits > edits and count("database is back") == stops + 1)
    assert "stand" in choices(table)
    await running.check()


@shared
async def test_a_slow_database_brings_a_defer_and_then_the_right_answer_to_the_right_eyes(running):
    ann, bob, holdem = await running.holdem()
    cat, blackjack = await running.casino()
    cards, board = running.seats[bob].text, holdem.text
    dan, channel = running.discord.member("dan"), holdem.channel
    with running.locked():
        move = press(cat, blackjack, "stand")
        peek = press(bob, holdem, "cards")
        form = press(ann, running.seats[ann], "raise")
        bystander = dan.click(holdem, custom_id=f"c:{table_id(holdem)}:{turn(holdem)}:fold")
        command = dan.slash(blackjack.channel, "blackjack", rules="classroom")
        refused = dan.slash(channel, "blackjack", bet="5")
        private = dan.slash(channel, "daily")
        clicks, commands = [move, peek, form, bystander], [command, refused, private]
        await until(lambda: all(each.callback for each in clicks + commands))
    await asyncio.gather(*clicks, *commands)

    assert {click.callback for click in clicks} == {Callback.DEFER}
    assert {each.callback for each in commands} == {Callback.THINKING}
    assert "again" in choices(blackjack)
    assert "stand" in choices(command.message)
    assert not command.ephemeral
    assert all(reply.ephemeral for reply in (peek, form, bystander, private))
    assert (await refused.followup()).ephemeral
    await until(lambda: refused.original.deleted)  # the public "thinking..."
    assert "bet" not in refused.original.text
    assert peek.text == cards
    assert "press the button again" in form.text
    assert (list(channel.messages.values()), holdem.text) == ([holdem], board)


@shared
async def test_if_tokens_die_after_a_defer_the_move_is_still_shown_and_hole_cards_are_not(running):
    ann, _, table = await running.holdem()
    bob, blackjack = await running.casino()
    board, earlier = table.text, running.bot.log.count("error code: 50027")
    with running.locked():
        replies = press(ann, table, "cards"), press(bob, blackjack, "stand")
        await until(lambda: all(reply.callback for reply in replies))
        running.discord.expire_tokens()
    await until(lambda: running.bot.log.count("error code: 50027") >= earlier + 2)
    await running.catches_up(blackjack)
    assert "again" in choices(blackjack)
    assert (list(table.channel.messages.values()), table.text) == ([table], board)
    hole = cards_on(running.seats[ann])
    seat = await running.reopen_seat(ann, table)
    assert (seat.ephemeral, cards_on(seat), len(hole)) == (True, hole, 2)


@shared
async def test_past_what_it_can_serve_the_bot_says_that_it_is_busy(running):
    _, table = await running.classroom()
    crowd = [running.discord.member("rush") for _ in range(MOST_AT_ONCE + 100)]
    with running.locked():
        replies = [member.click(table, custom_id="c:1:0:hit") for member in crowd]
        await until(lambda: any(r.ephemeral and "busy" in r.text for r in replies[MOST_AT_ONCE:]))
    await asyncio.gather(*replies)
    assert all(reply.ephemeral for reply in replies)
    assert not any("busy" in reply.text for reply in replies[: MOST_AT_ONCE - 10])


def corrupt(running, table):
    cut_short = "UPDATE live_tables SET snapshot = substr(snapshot, 1, 300)"
    running.sql(f"{cut_short} WHERE id = {table_id(table)}")


@shared
@pytest.mark.parametrize("finder", ["click", "sweeper"])
async def test_a_corrupt_saved_game_is_refunded_and_explained_and_stops_no_other(running, finder):
    ann, bob, table = await running.holdem()
    cat, other = await running.casino(table.channel)
    seed, number = running.saved(table).game.table.next_deck.seed, table_id(table)
    corrupt(running, table)
    if finder == "click":
        await press(ann, running.seats[ann], "call")
    else:
        running.discord.skip(61)
    messages = table, running.seats[ann], running.seats[bob]
    await until(lambda: all("damaged" in message.text for message in messages))
    assert not any(message.buttons for message in messages)
    assert (running.balance(ann), running.balance(bob)) == (1000, 1000)
    assert f"Set table {number} aside" in running.bot.log
    assert seed not in running.bot.log
    await press(cat, other, "stand")
    assert "again" in choices(other)


@shared
async def test_a_command_that_finds_a_corrupt_game_says_so_and_the_next_one_deals(running):
    ann, bob, table = await running.holdem()
    corrupt(running, table)
    assert "damaged" in (await ann.slash(table.channel, "poker")).text
    assert (running.balance(ann), running.balance(bob)) == (1000, 1000)
    await until(lambda: not table.buttons)
    assert "again" in choices((await ann.slash(table.channel, "poker")).message)
