"""A server's own amounts and seasons, as its managers and members see them."""

from tests.support.backend import LOSING, WINNING


async def bet(server, member, top, chips="100"):
    server.deal(top)
    await member.play(await member.open("blackjack", bet=chips), "Stand")


async def end_season(server, manager):
    question = await manager.open("settings end_season")
    await manager.press(question, "End the season")
    await server.wait(2)
    return question


def announcements(server):
    return [message for message in server.public if "is over" in message.text]


async def test_the_opening_wallet_and_the_daily_amount_are_the_servers(manager, alice, bob):
    saved = await manager.run("settings change", opening_chips=5_000, daily_chips=25)
    assert "Opening wallet: **5,000**\nDaily chips: **25**" in saved.private
    assert "**+25 chips.** Balance: **5,025**" in (await alice.run("daily")).private
    assert "**5,000**" in (await manager.run("settings reset", member=alice)).private
    await manager.run("settings change", opening_chips=0, daily_chips=0)
    assert "gives no daily chips" in (await bob.run("daily")).private
    assert "/daily" not in (await bob.run("blackjack", bet="10")).refusal


async def test_a_manager_ends_a_season_and_its_top_ten_are_named_once(server, manager, alice, bob):
    assert "has no seasons" in (await manager.run("settings end_season")).refusal
    await manager.run("settings change", seasons="manual")
    await bet(server, alice, WINNING)
    await bet(server, bob, LOSING)
    assert (
        "🥇 Alice · **+100**\n`2.` Bob · **-100**"
        in (await bob.open("leaderboard", by="week")).text
    )
    await manager.press(await manager.open("settings end_season"), "Cancel")
    stale = await manager.open("settings end_season")
    assert await alice.balance() == 1_100

    assert "Season 1 has ended" in (await end_season(server, manager)).text
    assert "already ended" in (await manager.press(stale, "End the season")).private
    await server.restart(down_for=600)
    await server.wait(2)
    (named,) = announcements(server)
    assert "🥇 Alice · **1,100**\n🥈 Bob · **900**" in named.text
    assert not named.pinged
    assert "**+100** · New season" in (await bob.run("chips")).private
    board = await bob.open("leaderboard", by="season")
    assert "Nobody is ranked" in board.text
    await bob.press(board, "Winners")
    assert "Bob finished **#2** of 2 with 900.\n-# -100 chips · 0 won · 1 lost" in board.text


async def test_a_shared_first_place_earns_no_medals(server, manager, alice, bob, carol):
    await manager.run("settings change", seasons="manual")
    for member, top in ((alice, WINNING), (bob, WINNING), (carol, LOSING)):
        await bet(server, member, top)
    await end_season(server, manager)
    (named,) = announcements(server)
    assert "`=1` Bob · **1,100**\n`=1` Alice · **1,100**\n`3.` Carol · **900**" in named.text
    board = await alice.open("leaderboard", by="winners")
    assert "Alice finished tied for **#1** of 3 with 1,100." in board.text
    assert "0 lost · 0 neither won nor lost" in board.text
    answer = await manager.run("leaderboard", by="winners")
    assert answer.private == "You played no round for chips in this season."
    assert "Manager" not in answer.message.text


async def test_only_a_manager_can_confirm(server, manager, alice):
    await manager.run("settings change", seasons="manual")
    question = await manager.open("settings end_season")
    answer = await alice.press_id(question, question.id_of("End the season"))
    assert "Manage Server" in answer.private


async def test_a_table_says_that_its_hand_counts_for_the_old_season(
    server, manager, heads_up, alice
):
    await manager.run("settings change", seasons="manual")
    await end_season(server, manager)
    assert "The season has ended" in alice.seat.text
    assert announcements(server) == []
    for by in ("chips", "winners"):
        assert "Season 1 is still being counted" in (await alice.open("leaderboard", by=by)).text
    await alice.act("Fold")
    assert "The night's result" in heads_up.text
    assert "back in its wallet" not in heads_up.text
    await server.wait(7)
    assert "🥇 Bob · **1,005**" in announcements(server)[0].text
    assert await alice.balance() == 1_000


async def test_where_the_bot_may_not_post_the_confirmation_brings_the_top_ten(server, manager):
    await manager.run("settings change", seasons="manual")
    server.fail_next("POST", f"/channels/{server.channel.id}/messages", 403, 50013)
    await end_season(server, manager)
    assert len(announcements(server)) == 1


async def test_a_monthly_season_ends_by_itself(server, manager, alice):
    saved = (await manager.run("settings change", seasons="monthly")).private
    assert "The season ends <t:" in saved
    await bet(server, alice, WINNING)
    assert "The season ends <t:" in (await alice.open("leaderboard", by="season")).text
    await server.wait(31 * 24 * 60 * 60)
    await server.wait(2)
    assert "Season 2 has begun, with 1,000 chips" in announcements(server)[0].text


async def test_a_lobby_warns_that_it_would_start_after_the_season(server, manager, alice, bob):
    await manager.run("settings change", seasons="monthly")
    await server.wait(31 * 24 * 3600 - 3600)  # from New Year's midnight
    warning = "season ends before this starts"
    assert warning not in (await bob.open("tournament", starts="2d")).text
    lobby = await alice.open("tournament", buyin="500", starts="2d")
    assert warning in lobby.text
    await server.wait(3600)
    await server.wait(2)
    assert "called off. Every buy-in was returned." in lobby.text


async def test_namesakes_in_the_top_ten_can_be_told_apart(server, manager):
    await manager.run("settings change", seasons="manual")
    namesakes = [server.member("Alex"), server.member("alex")]
    for member in namesakes:
        await bet(server, member, WINNING)
    await end_season(server, manager)
    (announcement,) = announcements(server)
    for member in namesakes:
        assert f"lex#{member.id % 1000:03}" in announcement.text
