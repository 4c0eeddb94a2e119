"""/stats and /leaderboard."""

WIN, LOSS, PUSH = "TS TD 9H 8C", "TS TD 7H 8C", "TS TD 8H 8C"


async def play(server, member, *tops):
    for top in tops:
        server.deal(top)
        await member.play(await member.open("blackjack", bet="100"), "Stand")


async def test_stats_count_results_the_best_streak_chips_and_best_moves(server, alice, bob):
    await play(server, alice, WIN, WIN, "2S TD 3H 8C", PUSH, WIN)
    text = (await alice.open("stats")).text
    for words in ("3 won · 1 lost · 1 pushed", "streak 2", "+200 chips", "Best moves: 80%"):
        assert words in text
    assert (await bob.open("stats", member=alice)).text == text
    assert "No rounds" in (await bob.open("stats")).text


async def test_a_holdem_hand_folded_at_no_cost_is_not_called_a_push(three_handed, alice, bob):
    await alice.act("Fold")
    await bob.act("Fold")
    assert "0 won · 0 lost · 1 broke even" in (await alice.open("stats")).text
    assert "push" not in (await alice.open("history")).text


async def test_stats_keep_dms_apart_from_servers(alice, bob):
    await alice.in_dm.run("poker")
    assert "Showdown" in (await alice.in_dm.open("stats")).text
    assert "No rounds" in (await alice.open("stats")).text
    assert "private" in (await bob.in_dm.run("stats", member=alice.in_dm)).refusal


async def test_the_leaderboard_pages_and_shows_the_callers_rank(server, alice, bob, manager):
    assert "Nobody" in (await alice.open("leaderboard")).text
    for number in range(1, 12):
        member = server.member(f"M{number}")
        await manager.run("settings grant", member=member, amount=f"{number}k")
        await play(server, member, PUSH)
    await play(server, alice, WIN, LOSS, LOSS)
    board = await alice.open("leaderboard")
    assert "🥇 M11 · **12,000**" in board.text
    assert "Alice is **#12** with 900" in board.text
    others = ["By wins", "This week", "By tournaments"]
    assert board.buttons == ["Next", *others]
    await alice.play(board, "Next")
    assert "M1 · **2,000**" in board.text
    assert board.buttons == ["Previous", *others]
    assert (await alice.open("leaderboard", page=99)).text == board.text
    assert "You are not ranked" in (await bob.press(board, "Previous")).refusal
    assert "page 2 of 2" in board.text
    await alice.play(board, "By wins")
    assert "🥇 Alice · **1**" in board.text
    assert (await alice.open("leaderboard", by="wins")).text == board.text


async def test_commands_about_chips_are_not_offered_in_a_dm(alice):
    offered = set(alice.in_dm.actor.available_commands())
    assert offered == {
        "blackjack",
        "poker",
        "compare",
        "help",
        "stats",
        "history",
        "verify",
        "privacy",
        "train",
        "puzzle",
    }


async def test_a_close_move_counts_among_the_best_moves(server, alice):
    await play(server, alice, "TS 4D 2H 8C")
    assert "Best moves: 100%" in (await alice.open("stats")).text
