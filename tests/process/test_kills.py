"""The process ends in the middle of betting play."""

import asyncio
import os
import random

from tests.process.random_players import playing, seat_players
from tests.process.running_bot import RunningBot, cards_on, choices, press
from tests.support.loopback import until

KILLS = int(os.environ.get("CROUPIER_TEST_KILLS", "3"))


async def everyone_moves(crowd):
    before = [players.answers for players in crowd]
    await until(lambda: all(g.answers > n + 1 for g, n in zip(crowd, before, strict=True)))


async def test_no_kill_loses_a_move_that_a_player_saw_or_a_chip(each_database, discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path, each_database))
    chance = random.Random(6)
    crowd = await seat_players(running, chance)
    saved_but_unseen = 0
    for _ in range(KILLS):
        async with playing(crowd):
            await everyone_moves(crowd)
            await asyncio.sleep(chance.uniform(0, 0.15))
            running.bot.kill()
        saved_but_unseen += sum(players.check_nothing_seen_is_lost() for players in crowd)
        assert running.audit().differences == ()
        await running.bot.restart()

    async with playing(crowd):
        await everyone_moves(crowd)
    await running.runs_out(*(member for players in crowd for member in players.members))
    await running.check()
    answers, rows = sum(players.answers for players in crowd), running.audit().ledger_rows
    print(f"{KILLS} kills, {answers} answers, {rows} ledger rows, {saved_but_unseen} unseen moves")


async def test_after_a_kill_old_buttons_and_forms_work_no_time_is_lost_and_nothing_repeats(
    discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path))
    ann, blackjack = await running.casino()
    bob, eve, holdem = await running.holdem()
    cards = {member: cards_on(running.seats[member]) for member in (bob, eve)}
    form = await running.play(bob, "raise")
    cat, dan = discord.member("cat"), discord.member("dan")
    opening = await cat.slash(holdem.channel, "blackjack", bet="10", seats=2)
    joining = await dan.submit(await press(dan, opening.message, "join"), "10")
    await press(dan, opening.message, "leave")
    dealt, edits = running.saved(blackjack).game.round, holdem.edits

    running.bot.kill()
    discord.skip(300)
    await running.bot.restart()

    await until(lambda: holdem.edits > edits)  # with its new deadline
    assert running.saved(blackjack).game.round == dealt
    await press(ann, blackjack, "stand")
    assert "again" in choices(blackjack)
    assert (await bob.submit(form, "37")).message is running.seats[bob]
    assert "Call 35" in (await running.reopen_seat(eve, holdem)).buttons
    assert {member: cards_on(running.seats[member]) for member in cards} == cards

    # The new process has never seen these, so only the store can know that they are repeats.
    discord.deliver(opening)
    discord.deliver(joining)
    await press(cat, opening.message, "leave")
    assert (running.balance(cat), running.balance(dan)) == (1000, 1000)
    await running.check()


async def test_sigterm_in_mid_play_shows_every_saved_move_and_exits_0(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    crowd = await seat_players(running, random.Random(2))
    async with playing(crowd):
        await everyone_moves(crowd)
        status = await running.bot.terminate()
    assert status == 0
    assert not any(players.check_nothing_seen_is_lost() for players in crowd)
    assert running.audit().differences == ()
    assert "Traceback" not in running.bot.log, running.bot.log


async def test_a_shutdown_finishes_the_move_under_way_and_turns_later_ones_away(discord, tmp_path):
    running = RunningBot(discord, await discord.launch(tmp_path))
    (ann, first), (bob, second) = await running.casino(), await running.casino()
    slow = press(ann, first, "stand")
    slow.held_until = asyncio.Event()
    await until(lambda: slow.requests)
    stopping = asyncio.create_task(running.bot.terminate())
    await until(lambda: "Shutting down" in running.bot.log)
    while "restarting" not in (await bob.click(second, custom_id="nonsense")).text:
        pass
    await running.idles(3600)
    slow.held_until.set()
    assert await stopping == 0
    assert "again" in choices(first)
    assert "WARNING" not in running.bot.log
    assert running.stake(bob) == 100, "no clock may run out while its player cannot move"


async def test_a_shutdown_is_clean_even_while_moves_wait_for_the_database(
    postgres_url, discord, tmp_path
):
    running = RunningBot(discord, await discord.launch(tmp_path, {"DATABASE_URL": postgres_url}))
    ann, table = await running.casino()
    with running.locked():
        # Clicks at one table take turns, so the last outwaits the shutdown's grace.
        clicks = [press(ann, table, "stand") for _ in range(2)]
        await until(lambda: all(click.callback for click in clicks))
        assert await running.bot.terminate() == 0
    assert "Traceback" not in running.bot.log, running.bot.log
    assert running.stake(ann) == 100
