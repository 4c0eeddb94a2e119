async def test_settings_show_the_defaults_and_then_each_change(manager):
    shown = (await manager.run("settings show")).refusal
    for words in ("Simple blackjack", "Showdown", "10 to 1,000,000", "60 seconds", "any channel"):
        assert words in shown
    await manager.run("settings change", min_bet=20, max_bet=300, max_buyin=400)
    await manager.run("settings change", turn_seconds=30, hits_soft_17=True, hints=False)
    shown = (await manager.run("settings show")).refusal
    for words in ("20 to 300", "200 to 400", "30 seconds", "**hits**", "Hints: **off**"):
        assert words in shown


async def test_manage_server_is_checked_even_where_anyone_may_run_the_command(
    server, alice, manager
):
    before = (await manager.run("settings show")).refusal
    server.let_anyone_run("settings")
    for command, options in (
        ("show", {}),
        ("change", {"chips": False}),
        ("channels", {"add": server.channel}),
        ("grant", {"member": alice, "amount": "500"}),
        ("reset", {"member": alice}),
    ):
        assert "Manage Server" in (await alice.run(f"settings {command}", **options)).refusal
    assert (await manager.run("settings show")).refusal == before
    assert await alice.balance() == 1_000


async def test_the_default_games_follow_the_settings_in_that_server_alone(alice, bob, manager):
    await manager.run("settings change", blackjack="classroom", poker="holdem")
    assert "Classroom" in (await alice.open("blackjack")).text
    assert "Hold'em" in (await bob.open("poker")).text
    assert "Showdown" in (await manager.open("poker", game="showdown")).text
    assert "Showdown" in (await bob.in_dm.open("poker")).text


async def test_limits_bound_bets_and_buy_ins(alice, manager):
    await manager.run("settings change", min_bet=50, max_bet=200, max_buyin=300)
    assert "50 to 200" in (await alice.run("blackjack", bet="20")).refusal
    assert "200 to 300" in (await alice.run("poker", buyin="301")).refusal


async def test_with_chips_off_only_practice_is_left(alice, manager):
    await manager.run("settings change", chips=False)
    for command, options in (
        ("daily", {}),
        ("blackjack", {"bet": "10"}),
        ("poker", {"buyin": "200"}),
    ):
        assert "turned off" in (await alice.run(command, **options)).refusal
    assert "practice" in (await alice.open("blackjack", rules="casino")).text


async def test_a_change_never_alters_a_hand_in_progress(server, alice, manager):
    server.deal(*["TS 6D 8H AC 4S"] * 2)
    table = await alice.open("blackjack", bet="100")
    await manager.run("settings change", hits_soft_17=True)
    await alice.play(table, "Stand")
    assert table.cards[1] == "6D AC"
    await alice.play(table, "Play again", "Stand")
    assert table.cards[1] == "6D AC 4S"


async def test_the_turn_clock_can_be_shortened(server, alice, bob, manager):
    await manager.run("settings change", turn_seconds=15)
    table = await alice.open("blackjack", rules="classroom", seats=2)
    await bob.play(table, "Join", "Start")
    await server.wait(17)
    assert "👉 **Bob**" in table.text


async def test_games_start_only_in_the_listed_channels_and_their_threads(server, alice, manager):
    other = server.new_channel()
    outside = alice.at(other)
    table = await outside.open("poker")
    await manager.run("settings channels", add=server.channel)
    assert server.channel.mention in (await outside.run("poker")).refusal
    assert server.channel.mention in (await outside.press(table, "Play again")).refusal
    assert (await alice.at(server.new_thread()).open("poker")).cards
    await manager.run("settings channels", add=other)
    await manager.run("settings channels", remove=server.channel)
    assert other.mention in (await alice.run("poker")).refusal
    await manager.run("settings channels", anywhere=True)
    assert (await alice.open("poker")).cards


async def test_a_manager_grants_and_resets_through_the_ledger(alice, manager):
    assert "3,500" in (await manager.run("settings grant", member=alice, amount="2.5k")).refusal
    await manager.run("settings reset", member=alice)
    wallet = (await alice.run("chips")).refusal
    for words in ("Balance: **1,000**", "**+2,500** · Granted", "**-2,500** · Reset"):
        assert words in wallet


async def test_a_change_that_makes_no_sense_is_refused(server, alice, manager):
    for command, options, words in (
        ("change", {}, "at least one option"),
        ("change", {"min_bet": 500, "max_bet": 100}, "cannot be above"),
        ("channels", {}, "Pick a channel"),
        ("channels", {"remove": server.channel}, "not on the list"),
        ("grant", {"member": alice, "amount": "-5"}, "1 to 1,000,000"),
        ("grant", {"member": alice, "amount": "all"}, "not a clear amount"),
        ("reset", {"member": server.member("Robot", bot=True)}, "no wallets"),
    ):
        assert words in (await manager.run(f"settings {command}", **options)).refusal
