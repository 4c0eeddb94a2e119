"""Several players at one table."""

from msgspec.structs import replace

from engine.cards.card import hand_text
from engine.cards.reader import read_cards
from engine.games.blackjack.casino.seat import CasinoHand, CasinoSeat
from engine.games.game import Transfer
from engine.games.guild_settings import GuildSettings
from engine.games.screen import with_names
from tests.support.casino import casino, shared


def test_everyone_answers_insurance_at_once_and_only_once():
    table = shared("6S 9S AH 5D 7S 7D 9C", "100", "30")
    turn = table.game.turn
    assert table.screen.status.startswith("👉 **{0}, {1}**: insurance costs half your bet")
    assert table.ask("hint", 1).hand == ("9S", "7S")
    table.press("insure", 1)
    assert (table.game.turn, table.game.stakes) == (turn, {0: 100, 1: 45})
    assert table.refusal("insure", 1) == "The table is waiting for {0}."
    assert table.press("insure").game.current.stage == "hands"


def test_seats_play_in_order_with_their_own_bets():
    table = shared("TS 9S 8H TD 7S TH", "100", "30")
    assert table.refusal("stand", 1) == "The table is waiting for {0}."
    table.press("stand").press("stand", 1)
    assert (table.wallets[0], table.wallets[1]) == (1_100, 970)


def test_a_lobby_bet_can_be_changed_until_the_deal_and_buys_no_time():
    table = casino("TS 9S 8H TD 7S TH", seats=2).press("join", 1, "200")
    waiting = table.game.turn, table.game.waits()[0]
    table.press("rebet", 1, "all")
    assert table.ledger[2:] == [Transfer(1, 200, -200, "refund"), Transfer(1, -1000, 1000, "bet")]
    table.press("rebet", 1, "30").press("rebet", 1, "30")
    assert (table.wallets[1], len(table.ledger)) == (970, 6)
    assert (table.game.turn, table.game.waits()[0]) == waiting
    assert [seat.stake for seat in table.press("start").game.current.seats] == [100, 30]
    assert "rebet" not in table.offered(1)


def test_a_changed_bet_keeps_to_the_servers_settings_as_they_are_now():
    table = casino(seats=2)
    assert "10 to 1,000" in table.refusal("rebet", text="1001")
    assert "Press Join" in table.refusal("rebet", 1, "50")
    table.settings = GuildSettings(min_bet=50, max_bet=80)
    for bet in ("49", "81"):
        assert "50 to 80" in table.refusal("rebet", text=bet)
    table.settings = GuildSettings(chips=False)
    assert "turned off" in table.refusal("rebet", text="50")


def test_a_practice_bet_is_changed_in_a_lobby_without_chips():
    table = casino(bet=None, seats=2).press("rebet", text="40")
    assert ("40" in table.screen.rows[0].note, table.ledger) == (True, [])


def test_a_lobby_bet_is_held_and_given_back_on_leave_or_lapse():
    table = casino(seats=3).press("join", 1, "200").press("join", 2, "all")
    assert table.game.stakes == {0: 100, 1: 200, 2: 1_000}
    assert table.press("leave", 1).wallets[1] == 1_000
    assert set(table.time_out().wallets.values()) == {1_000}


def test_those_who_join_a_practice_table_need_name_no_bet():
    table = casino(bet="40", chips=None, seats=2).press("join", 1)
    assert [row.note for row in table.screen.rows] == ["bet 40", "bet 40"]


def test_five_seats_of_four_long_hands_fit_in_a_message():
    table = casino(bet="100k", seats=5, chips=10_000_000)
    for player in range(1, 5):
        table.press("join", player, "100k")
    table.press("start")
    # Longer than any shoe could make all twenty.
    hand = CasinoHand(read_cards("2S 2S 2S 2S 2S AS AS AS TS AS"), 200_000, done=True, split=True)
    seats = tuple(CasinoSeat(player, 100_000, (hand,) * 4, 50_000) for player in range(5))
    table.game = replace(table.game, round=replace(table.game.round, seats=seats, stage="hands"))
    live = table.screen
    table.game = table.game.timeout(table.game.waits()[0], table.context).game
    assert len(table.screen.seats) == 25
    assert "Balances" in table.screen.notes[0].label
    assert max(_length(live), _length(table.screen)) < 3_200


def _length(screen):
    every_row = (*screen.rows, *screen.seats, *screen.notes)
    rows = [f"{row.label} · {row.note}\n{hand_text(row.cards)}" for row in every_row]
    commitment = screen.commitment or ()
    text = "\n".join([screen.title, screen.rule, *rows, *screen.story, screen.status, *commitment])
    return len(with_names(text, lambda player: "x" * 32))
