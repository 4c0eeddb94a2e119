import pytest

PLAYING = ["Hit", "Stand", "Shuffle", "Hint"]


async def test_blackjack_with_no_options_deals_simple_at_once(server, alice):
    server.deal("AS 5H")
    answer = await alice.run("blackjack")
    table = answer.message
    assert (answer.private, table.pinged, table.buttons) == ("", [], PLAYING)
    assert "Simple blackjack\n-# An ace is always 11" in table.text
    assert "A♠️ 5♥️" in table.text
    assert "**Alice** has 16" in table.text


async def test_a_game_is_one_message_and_each_click_is_one_request(server, alice):
    server.deal("2S 3H 4D TC 9C", "KS QS")
    table = await alice.open("blackjack")
    for label in ("Hit", "Stand", "Play again", "Shuffle"):
        (request,) = (await alice.press(table, label)).requests
        assert request.json["type"] == 7
    assert len(server.public) == 1
    assert table.cards == ["KS QS"]
    assert "shuffles the cards not yet dealt (50)" in table.text


async def test_cards_show_as_text_in_the_order_drawn(server, alice):
    server.deal("9S 8S 4H TD KC")
    table = await alice.open("blackjack")
    await alice.play(table, "Stand")
    assert "4♥️ 10♦️ K♣️" in table.text
    assert "**Alice wins**: the computer is bust with 24." in table.text
    assert table.buttons == ["Play again", "Review", "Cut"]


@pytest.mark.parametrize(
    ("top", "verdict"),
    [("AS KS", "21 on the deal"), ("AS AH", "bust with 22, since an ace is always 11")],
)
async def test_a_hand_that_ends_on_the_deal_locks_nobody_out(server, alice, top, verdict):
    server.deal(top, "2S 3S")
    assert verdict in (await alice.open("blackjack")).text
    assert (await alice.open("blackjack")).cards == ["2S 3S"]


async def test_the_classroom_reference_game(alice):
    table = await alice.open("blackjack", rules="classroom")
    assert table.cards == ["2S 7C", "6C KH"]
    await alice.play(table, "Hit")
    assert "Jack of Spades: 19" in table.text
    await alice.play(table, "Hit")
    assert "**Alice wins**: the dealer is bust with 26." in table.text
    assert "Cut" not in table.buttons
    assert "🔒" not in table.text
    await alice.play(table, "Play again")
    assert table.cards == ["3H 5D", "JH 6D"]


async def test_classroom_deals_a_shuffled_deck_on_request(server, alice):
    server.deal("9S 9H 9D 9C")
    table = await alice.open("blackjack", rules="classroom", deck="shuffled")
    assert table.cards == ["9S 9H", "9D 9C"]
    assert "🔒" in table.text


async def test_a_named_dealer_is_pinged_accepts_and_plays_the_dealer(alice, bob, carol):
    table = await alice.open("blackjack", rules="classroom", dealer=bob)
    assert (table.pinged, table.cards) == ([bob.id], [])
    assert "waiting for Bob" in (await alice.press(table, "Accept")).refusal
    assert "not in this game" in (await carol.press(table, "Accept")).refusal
    await bob.play(table, "Accept")
    assert "waiting for Alice" in (await bob.press(table, "Hit")).refusal
    await alice.play(table, "Hit")
    await bob.play(table, "Hit")
    assert "Alice wins" in table.text


async def test_members_join_and_leave_a_lobby_and_play_in_seat_order(alice, bob, carol):
    table = await alice.open("blackjack", rules="classroom", seats=3)
    assert "Join" in (await bob.press(table, "Start")).refusal
    assert "already have a seat" in (await alice.press(table, "Join")).refusal
    await carol.play(table, "Join", "Leave")
    await bob.play(table, "Join", "Start")
    assert "Carol" not in table.text
    assert table.cards == ["2S 7C", "6C KH", "JS QH"]
    await alice.play(table, "Stand")
    assert "👉 **Bob**" in table.text


async def test_the_last_seat_goes_to_one_of_two_who_press_together(server, alice, bob, carol):
    table = await alice.open("blackjack", rules="classroom", seats=2)
    join = table.id_of("Join")
    first, second = await server.at_once((bob, table, join), (carol, table, join))
    assert (first.private, second.refusal) == ("", "No seat is free.")
    assert "2 of 2 seats" in table.text


async def test_a_member_seated_elsewhere_in_the_channel_cannot_join_accept_or_replay(
    server, alice, bob, carol
):
    finished = await bob.open("poker")
    lobby = await alice.open("blackjack", rules="classroom", seats=2)
    challenge = await carol.open("poker", opponent=bob)
    await bob.run("blackjack", rules="classroom")
    for table, label in ((lobby, "Join"), (challenge, "Accept"), (finished, "Play again")):
        before = table.text
        assert "already have a game" in (await bob.press(table, label)).refusal
        assert table.text == before


@pytest.mark.parametrize("command", ["blackjack", "poker"])
async def test_a_game_command_brings_the_hand_in_progress_back(server, alice, command):
    server.deal("2S 3H 4D")
    old = await alice.open("blackjack")
    new = await alice.open(command)
    assert "already have a game" in new.text
    assert new.cards == ["2S 3H"]
    assert "moved" in old.text
    assert old.buttons == []
    await alice.play(new, "Hit")
    assert new.cards == ["2S 3H 4D"]
    assert "already have a game" not in new.text


async def test_other_members_channels_threads_and_dms_are_independent(server, alice, bob):
    elsewhere = [alice.at(server.new_channel()), alice.at(server.new_thread()), alice.in_dm]
    players = [alice, bob, *elsewhere]
    server.deal(*(f"2S 3S {rank}H" for rank in "45678"))
    tables = [await player.open("blackjack") for player in players]
    for player, table in zip(players, tables, strict=True):
        await player.play(table, "Hit")
    assert [table.cards for table in tables] == [[f"2S 3S {rank}H"] for rank in "45678"]


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("blackjack", {"rules": "simple", "deck": "shuffled"}, '"deck" does not fit Simple'),
        ("blackjack", {"bet": "10", "deck": "shuffled"}, '"deck" does not fit Casino'),
        ("blackjack", {"seats": 2}, '"seats" does not fit Simple'),
        ("blackjack", {"rules": "casino", "deck": "classroom"}, '"deck" does not fit Casino'),
        ("blackjack", {"rules": "simple", "bet": "10"}, "never played for chips"),
        ("blackjack", {"rules": "classroom", "bet": "10"}, "never played for chips"),
        ("poker", {"game": "showdown", "buyin": "200"}, '"buyin" does not fit Showdown'),
        ("poker", {"game": "showdown", "computers": 2}, '"computers" does not fit Showdown'),
        ("poker", {"game": "holdem", "ranking": "standard"}, '"ranking" does not fit'),
        ("poker", {"computers": 2, "buyin": "200"}, "always practice"),
        ("poker", {"buyin": "199"}, "200 to 1,000"),
    ],
)
async def test_an_option_that_does_not_fit_is_named_privately(
    server, alice, command, options, words
):
    assert words in (await alice.run(command, **options)).refusal
    assert server.public == []


async def test_a_deck_or_a_dealer_alone_means_classroom(alice, bob, carol):
    assert "Classroom blackjack" in (await alice.open("blackjack", deck="shuffled")).text
    assert "invites you to play the dealer" in (await bob.open("blackjack", dealer=carol)).text


async def test_bots_and_oneself_cannot_be_invited(server, alice):
    robot = server.member("Robot", bot=True)
    for guest, words in ((robot, "A bot cannot"), (alice, "cannot name yourself")):
        assert words in (await alice.run("poker", opponent=guest)).refusal
        assert words in (await alice.run("blackjack", rules="classroom", dealer=guest)).refusal


async def test_multiplayer_options_are_refused_in_a_dm(alice):
    alone = alice.in_dm
    for command, options, option in (
        ("blackjack", {"rules": "classroom", "seats": 2}, "seats"),
        ("blackjack", {"rules": "classroom", "dealer": alone}, "dealer"),
        ("poker", {"opponent": alone}, "opponent"),
        ("poker", {"game": "holdem"}, "computers"),
    ):
        refusal = (await alone.run(command, **options)).refusal
        assert f'"{option}"' in refusal
        assert "only in a server" in refusal
