from sqlalchemy import select

from engine.store import schema

MINUTE = 60


async def live_tables(server):
    return await server.bot.store.read(lambda db: db.rows(select(schema.live_tables.c.id)))


async def test_an_idle_solo_hand_stands_after_ten_minutes_and_is_not_refunded(server, alice):
    server.deal("TS TD 6H 8C")
    table = await alice.open("blackjack", bet="100")
    await server.wait(10 * MINUTE - 2)
    assert "Hit" in table.buttons
    await server.wait(4)
    assert "**Alice loses 100**" in table.text
    assert await alice.balance() == 900


async def test_a_turn_at_a_shared_table_lasts_a_minute_and_shuffle_buys_no_time(server, alice, bob):
    table = await alice.open("blackjack", rules="classroom", seats=2)
    await bob.play(table, "Join", "Start")
    await server.wait(MINUTE - 3)
    await alice.play(table, "Shuffle")
    assert "👉 **Alice**" in table.text
    await server.wait(5)
    assert "Alice is away and stands" in table.text
    assert "👉 **Bob**" in table.text


async def test_lobbies_and_challenges_lapse_and_give_stakes_back(server, alice, bob, carol):
    lobby = await alice.open("blackjack", bet="100", seats=2)
    challenge = await bob.open("poker", opponent=carol)
    await server.wait(30 * MINUTE - 5)
    assert (lobby.has("Join"), challenge.has("Accept")) == (True, True)
    await server.wait(7)
    assert "Nobody pressed Start" in lobby.text
    assert "Carol did not answer" in challenge.text
    assert lobby.buttons == challenge.buttons == []
    assert await alice.balance() == 1_000
    await server.wait(10)
    assert await live_tables(server) == []


async def test_a_finished_table_is_removed_and_its_buttons_explain_a_week_later(server, alice):
    table = await alice.open("poker")
    await server.wait(15 * MINUTE - 3)
    assert len(await live_tables(server)) == 1
    await server.wait(5)
    assert await live_tables(server) == []
    await server.wait(7 * 24 * 60 * MINUTE)
    answer = await alice.press(table, "Play again")
    assert "closed" in answer.refusal
    assert not answer.deferred


async def test_time_that_the_bot_was_down_counts_against_nobody(server, alice):
    server.deal("2S 3S")
    table = await alice.open("blackjack")
    await server.restart(down_for=60 * MINUTE)
    await server.wait(9 * MINUTE)
    assert "Hit" in table.buttons
    await server.wait(MINUTE + 2)
    assert "is away and stands" in table.text


async def test_timeouts_are_shown_in_threads_and_dms(server, alice):
    server.deal("2S 3S", "2S 3S")
    tables = [await who.open("blackjack") for who in (alice.at(server.new_thread()), alice.in_dm)]
    await server.wait(10 * MINUTE + 2)
    assert ["Play again" in table.buttons for table in tables] == [True, True]


async def test_a_late_join_restarts_a_lobbys_clock(server, alice, bob):
    table = await alice.open("poker", game="holdem")
    await server.wait(5 * MINUTE - 10)
    await bob.press(table, "Join")
    await server.wait(MINUTE)
    assert "Start" in table.buttons


async def test_a_click_shows_a_lobby_that_the_bot_may_not_edit(server, alice, bob):
    table = await alice.open("blackjack", rules="classroom", seats=2, dealer=bob)
    server.fail_next("POST", "/interactions/*", 404, 10062)
    server.fail_next("PATCH", "/webhooks/*", 401, 50027)
    server.fail_next("PATCH", "/channels/*", 403, 50001)
    await bob.press(table, "Accept")
    await server.wait(10)
    assert "Start" not in table.buttons
    await bob.press(table, "Accept")
    assert "Start" in table.buttons
