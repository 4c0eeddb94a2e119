"""The process ends in the middle of betting play."""

import asyncio
import os
import random

from tests.process.club import Club, choices, press
from tests.process.gamblers import playing, seat_gamblers
from tests.support.loopback import until

KILLS = int(os.environ.get("CROUPIER_TEST_KILLS", "3"))


async def everyone_moves(crowd):
    before = [gamblers.answers for gamblers in crowd]
    await until(lambda: all(g.answers > n + 1 for g, n in zip(crowd, before, strict=True)))


async def test_no_kill_loses_a_move_that_a_player_saw_or_a_chip(each_database, discord, tmp_path):
    club = Club(discord, await discord.launch(tmp_path, each_database))
    chance = random.Random(6)
    crowd = await seat_gamblers(club, chance)
    saved_but_unseen = 0
    for _ in range(KILLS):
        async with playing(crowd):
            await everyone_moves(crowd)
            await asyncio.sleep(chance.uniform(0, 0.15))
            club.bot.kill()
        saved_but_unseen += sum(gamblers.check_nothing_seen_is_lost() for gamblers in crowd)
        assert club.audit().differences == ()
        await club.bot.restart()

    async with playing(crowd):
        await everyone_moves(crowd)
    await club.runs_out(*(member for gamblers in crowd for member in gamblers.members))
    await club.check()
    answers, rows = sum(gamblers.answers for gamblers in crowd), club.audit().ledger_rows
    print(f"{KILLS} kills, {answers} answers, {rows} ledger rows, {saved_but_unseen} unseen moves")


async def test_old_buttons_and_forms_go_on_after_a_kill_and_the_outage_costs_no_time(
    discord, tmp_path
):
    club = Club(discord, await discord.launch(tmp_path))
    ann, blackjack = await club.casino()
    bob, _, holdem = await club.holdem()
    cards = (await press(bob, holdem, "cards")).text
    form = await press(bob, holdem, "raise")
    dealt, edits = club.saved(blackjack).game, blackjack.edits

    club.bot.kill()
    discord.skip(3600)
    await club.bot.restart()

    await until(lambda: blackjack.edits > edits)  # with its new deadline
    assert club.saved(blackjack).game == dealt
    await press(ann, blackjack, "stand")
    assert "again" in choices(blackjack)
    assert (await press(bob, holdem, "cards")).text == cards
    await bob.submit(form, "37")
    assert "Call 35" in holdem.buttons
    await club.check()


async def test_sigterm_in_mid_play_shows_every_saved_move_and_exits_0(discord, tmp_path):
    club = Club(discord, await discord.launch(tmp_path))
    crowd = await seat_gamblers(club, random.Random(2))
    async with playing(crowd):
        await everyone_moves(crowd)
        status = await club.bot.terminate()
    assert status == 0
    assert not any(gamblers.check_nothing_seen_is_lost() for gamblers in crowd)
    assert club.audit().differences == ()
    assert "Shutting down" in club.bot.log.splitlines()[-1], club.bot.log
