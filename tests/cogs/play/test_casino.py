import pytest

# The cards go to the seat, the dealer, the seat and the dealer's hole.
ELEVEN = "5S TD 6H 8C"


async def test_a_bet_alone_deals_casino_and_takes_the_stake(server, alice):
    server.deal("AS 9D 6H KC")
    table = await alice.open("blackjack", bet="250")
    assert table.cards == ["AS 6H", "9D ??"]
    assert "soft 17 · bet 250" in table.text
    assert table.buttons == ["Hit", "Stand", "Double", "Surrender", "Hint"]
    wallet = (await alice.run("chips")).refusal
    assert "Balance: **750**\nAt stake: **250**" in wallet
    assert "**-250** · Bet" in wallet


@pytest.mark.parametrize(
    ("top", "moves", "verdict", "balance"),
    [
        ("TS TD 8H 8C", ["Stand"], "pushes", 1_000),
        ("AS TD KH QC", [], "wins 150", 1_150),
        ("TS TD 6H 8C KS", ["Hit"], "loses 100", 900),
        (f"{ELEVEN} KS", ["Double"], "wins 200", 1_200),
        ("TS TD 6H 8C", ["Surrender"], "loses 50", 950),
        ("8S TD 8H 8C 7S KS TH", ["Split", "Hit", "Stand"], "loses 100", 900),
        ("TS AD 9H KC", ["Insurance"], "breaks even", 1_000),
        ("TS AD 9H KC", ["No insurance"], "loses 100", 900),
    ],
)
async def test_each_button_settles_with_the_result_and_the_new_balance(
    server, alice, top, moves, verdict, balance
):
    server.deal(top)
    table = await alice.open("blackjack", bet="100")
    await alice.play(table, *moves)
    assert f"**Alice {verdict}**" in table.text
    assert f"Balance: {balance:,}" in table.text
    assert await alice.balance() == balance


async def test_play_again_repeats_the_bet_and_change_bet_asks_for_another(server, alice):
    server.deal(*["TS TD 7H 8C"] * 3)
    table = await alice.open("blackjack", bet="400")
    await alice.play(table, "Stand", "Play again")
    assert await alice.balance() == 200
    await alice.play(table, "Stand")
    assert "cannot bet 400 again" in (await alice.press(table, "Play again")).refusal
    assert "10 to 200" in (await alice.fill(table, "Change bet", "1k")).refusal
    await alice.fill(table, "Change bet", "all")
    assert "bet 200" in table.text
    assert "Double" not in table.buttons
    assert await alice.balance() == 0


async def test_a_bet_is_read_as_people_type_it(server, alice, manager):
    await manager.run("settings grant", member=alice, amount="19k")
    for typed, chips in (("half", 10_000), ("1,000", 1_000), ("1 000", 1_000), ("2.5k", 2_500)):
        server.deal("TS TD 8H 8C")
        table = await alice.open("blackjack", bet=typed)
        assert f"bet {chips:,}" in table.text
        await alice.play(table, "Stand")


async def test_a_bad_bet_gets_the_range_and_costs_nothing(server, alice):
    for typed in ("0", "-5", "10.5", "1.000", "9" * 6000, "1001", "@everyone"):
        assert "10 to 1,000" in (await alice.run("blackjack", bet=typed)).refusal
    assert server.public == []
    assert await alice.balance() == 1_000


async def test_no_bet_or_a_dm_is_practice(server, alice):
    for player, options in ((alice, {"rules": "casino"}), (alice.in_dm, {"bet": "500"})):
        server.deal("TS TD 7H 8C")
        table = await player.open("blackjack", **options)
        await player.play(table, "Stand")
        assert "practice" in table.text
        assert "Balance" not in table.text
    assert await alice.balance() == 1_000


async def test_a_double_that_arrives_twice_counts_once(server, alice):
    server.deal(f"{ELEVEN} KS")
    table = await alice.open("blackjack", bet="100")
    await server.at_once(*[(alice, table, table.id_of("Double"))] * 2)
    assert table.cards[0] == "5S 6H KS"
    assert await alice.balance() == 1_200


async def test_a_split_from_an_old_screen_charges_nothing(server, alice):
    server.deal("7S TD 7H 8C 2S")
    table = await alice.open("blackjack", bet="100")
    split = table.id_of("Split")
    await alice.play(table, "Hit")
    assert "moved on" in (await alice.press_id(table, split)).private
    assert await alice.balance() == 900


async def test_a_chip_cannot_be_bet_in_two_channels(server, alice):
    server.deal(ELEVEN)
    await alice.run("blackjack", bet="600")
    second = await alice.at(server.new_channel()).run("blackjack", bet="600")
    assert "only 400" in second.refusal


async def test_members_join_with_their_own_bets_and_one_who_leaves_is_settled(
    server, alice, bob, carol
):
    server.deal("TS 9S TD KH 7H 8C")
    table = await alice.open("blackjack", bet="100", seats=3)
    assert "10 to 1,000" in (await bob.fill(table, "Join", "5k")).refusal
    await bob.fill(table, "Join", "300")
    await carol.fill(table, "Join", "50")
    await carol.play(table, "Leave")
    await alice.play(table, "Start")
    assert "waiting for Alice" in (await bob.press(table, "Hit")).refusal
    await bob.play(table, "Leave")
    await alice.play(table, "Stand")
    assert [await member.balance() for member in (alice, bob, carol)] == [1_100, 700, 1_000]
    await carol.fill(table, "Join", "20")
    await alice.play(table, "Play again")
    assert "**Carol** · bet 20\n**Alice** · bet 100" in table.text


async def test_daily_pays_once_a_utc_day_and_says_when_the_next_is_due(server, alice):
    midnight = "<t:1767312000:R>"
    first, second = [(await alice.run("daily")).refusal for _ in range(2)]
    assert "+500" in first
    assert "had today's" in second
    assert midnight in first
    assert midnight in second
    await server.wait(24 * 60 * 60)
    await alice.run("daily")
    assert await alice.balance() == 2_000


async def test_daily_chips_collected_mid_hand_are_all_that_a_loser_keeps(server, alice):
    server.deal("TS TD 7H 8C")
    table = await alice.open("blackjack", bet="all")
    await alice.run("daily")
    await alice.play(table, "Stand")
    assert await alice.balance() == 500
    assert "Stake of 1,000 lost" in (await alice.run("chips")).refusal


async def test_each_server_has_its_own_wallet(server, alice):
    await alice.run("daily")
    abroad = server.admit(alice.actor.user, server.other_guild(), "Alice")
    assert (await alice.balance(), await abroad.balance()) == (1_500, 1_000)


async def test_cancelling_the_join_form_opens_no_wallet(alice, bob):
    table = await alice.open("blackjack", bet="100", seats=2)
    await bob.press(table, "Join")
    assert "Wallet opened" not in (await bob.run("chips")).private


async def test_a_lobby_bet_is_changed_through_the_ledger_but_not_on_a_break(alice, bob):
    table = await alice.open("blackjack", bet="100", seats=2)
    await bob.fill(table, "Join", "50")
    await bob.fill(table, "Change bet", "300")
    wallet = (await bob.run("chips")).refusal
    assert "Balance: **700**\nAt stake: **300**" in wallet
    assert ("**+50**" in wallet, "**-300** · Bet" in wallet, "bet 300" in table.text) == (True,) * 3
    form, menu = await bob.press(table, "Change bet"), await bob.open("privacy")
    for label in ("Take a break", "1 day", "Start a break of 1 day"):
        await bob.press(menu, label)
    assert (await bob.submit(form, "20")).private
    assert (await bob.balance(), "Bob" in table.text) == (1_000, False)
