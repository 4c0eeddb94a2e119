"""With one seat, `top` reads: the player's card, the upcard, the player's, the hole card, draws."""

import pytest
from msgspec.structs import replace

from engine.cards.card import hand_text
from engine.cards.reader import read_cards
from engine.games.blackjack.casino.seat import CasinoHand, CasinoSeat
from engine.games.blackjack.points import best_total
from engine.games.game import SOLO_SECONDS, Transfer
from engine.games.guild_settings import GuildSettings
from engine.games.screen import with_names
from engine.text.errors import Refused
from tests.support.table import Table


def casino(top="", bet="100", **options):
    return Table("casino", top, bet=bet, **options)


def shared(top, *bets, **options):
    table = casino(top, bets[0], seats=max(2, len(bets)), **options)
    for player, bet in enumerate(bets[1:], 1):
        table.press("join", player, bet)
    return table.press("start")


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("AS AH KD", (12, False)), ("AS AH AD 7C", (20, True)), ("AS 6H TD", (17, False))],
)
def test_an_ace_is_eleven_unless_that_would_bust(cards, expected):
    assert best_total(read_cards(cards)) == expected


@pytest.mark.parametrize(
    ("top", "moves", "net", "why"),
    [
        ("TS 9H 8S 9D", "stand", 0, "pushes**: 18 against the dealer's 18"),
        ("TS 9H 9S 9D", "stand", 100, "19 against the dealer's 18"),
        ("TS 9H 7S 9D", "stand", -100, "17 against the dealer's 18"),
        ("TS 6H 2S TD 6C", "stand", 100, "the dealer is bust with 22"),
        ("TS 6H 6S TD 6C", "hit", -100, "bust with 22"),
        ("TS 6H 6S TD 5C 5D", "hit", 0, "21 against the dealer's 21"),
        ("AS TH KS TD", "", 150, "blackjack pays 3:2"),
        ("AS TH KS AD", "", 0, "both have blackjack"),
        ("TS TH KS AD", "", -100, "the dealer has blackjack"),
        ("6S 9H 5S 9D 9C", "double", 200, "20 against"),
        ("6S 9H 5S 9D 2C", "double", -200, "13 against"),
        ("TS 9H KS 9D 2C", "double", -200, "bust with 22"),
        ("TS 9H 6S 9D", "surrender", -50, "half the bet"),
        (
            "8S 9H 8D 9D 7C KC TC",
            "split hit stand",
            -100,
            "hands: 0 won, 1 lost, 1 pushed.",
        ),
        ("8S 9H 8D 9D 3C KC 2C 9C", "split double double", 400, "2 won"),
        ("AS 9H AD 9D KC QC", "split", 200, "2 won"),
        (
            "KS 6H QD 5D AC AH TC",
            "split",
            0,
            "even** on split hands: 0 won, 0 lost, 2 pushed.",
        ),
        ("TS AH 9S KD", "insure", 0, "blackjack. Insurance wins 100."),
        ("TS AH 9S KD", "decline", -100, "the dealer has blackjack"),
        ("TS AH 9S 7D", "insure stand", 50, "dealer's 18. Insurance loses 50."),
        ("TS AH 6S 7D", "insure surrender", -100, "Insurance loses 50."),
        ("AS AH KS KD", "insure", 100, "both have blackjack"),
        ("AS AH KS 7D", "insure", 100, "pays 3:2"),
    ],
)
def test_a_round_pays_what_the_rules_say(top, moves, net, why):
    table = casino(top).press(moves)
    assert len(table.finished) == 1
    assert (table.result.net, table.wallets[0]) == (net, 1_000 + net)
    assert table.result.outcome == ("win" if net > 0 else "lose" if net else "push")
    assert why in table.screen.status
    assert f"Balance: {1_000 + net:,}." in table.screen.status


@pytest.mark.parametrize(
    ("top", "moves", "net"),
    [("AS 9H KS 9D", "", 22), ("TS 9H 6S 9D", "surrender", -8), ("TS AH 9S KD", "insure", -1)],
)
def test_half_a_chip_is_rounded_down(top, moves, net):
    assert casino(top, "15").press(moves).wallets[0] == 1_000 + net


def test_each_round_has_a_fresh_shoe_of_six_decks():
    table = casino("AS 9H KS 9D")
    first = table.result.decks[0]
    second = table.press("again").game.current.deck
    assert first.remaining == second.remaining == 308
    assert first.seed != second.seed


def test_cards_go_round_the_seats_and_the_dealer_twice():
    assert shared("2S 3S 4S 5S 6S 7S", "10", "20").hands == ["2S 5S", "3S 6S", "4S ??"]


def test_the_dealers_cards_show_in_the_order_drawn():
    assert casino("TS 4H 9S TD KC").press("stand").hands[-1] == "4H TD KC"


@pytest.mark.parametrize(("hits", "dealer"), [(False, "6H AD"), (True, "6H AD 4C")])
def test_the_server_chooses_whether_the_dealer_hits_soft_17(hits, dealer):
    table = casino("TS 6H 9S AD 4C", settings=GuildSettings(hits_soft_17=hits))
    table.settings = GuildSettings(hits_soft_17=not hits)  # too late for this hand
    assert ("hits soft 17" in table.screen.rule) == hits == table.ask("hint").hits_soft_17
    assert table.press("stand").hands[-1] == dealer


def test_a_dealer_who_hits_soft_17_stands_on_hard_17():
    table = casino("TS 7H 9S TD", settings=GuildSettings(hits_soft_17=True))
    assert table.press("stand").hands[-1] == "7H TD"


@pytest.mark.parametrize(
    ("top", "moves"), [("TS 2H 6S 3D KC", "hit"), ("TS 2H 6S 3D", "surrender"), ("AS 2H KS 3D", "")]
)
def test_the_dealer_does_not_draw_with_no_hand_left_to_beat(top, moves):
    assert casino(top).press(moves).hands[-1] == "2H 3D"


@pytest.mark.parametrize(
    ("top", "moves", "offered"),
    [
        ("9S 6H 7S TD", "", "hit stand double surrender"),
        ("KS 6H TS TD", "", "hit stand double split surrender"),
        ("7S 6H 7D TD 2C", "hit", "hit stand"),
        ("7S 6H 7D TD 2C", "split", "hit stand double"),
        ("7S 6H 7D TD 7C", "split", "hit stand double split"),
        ("7S 6H 7D TD 7C 7H 7S", "split split split", "hit stand double"),
        ("7S AH 7D TD", "", "insure decline"),
    ],
)
def test_only_legal_moves_are_offered(top, moves, offered):
    assert casino(top).press(moves).moves() == offered.split()


def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    table = casino("8S 6H 8D TD 2C 3C 4C").press("split")
    assert table.hands[:2] == ["8S 2C", "8D"]
    assert table.press("hit stand").hands[:2] == ["8S 2C 3C", "8D 4C"]
    assert [row.active for row in table.screen.rows] == [False, True, False]


def test_split_aces_get_one_card_each_and_are_not_split_again():
    table = casino("AS 9H AD 9D AC 5C").press("split")
    assert table.finished
    assert table.hands == ["AS AC", "AD 5C", "9H 9D"]


def test_soft_totals_are_shown():
    assert casino("AS 9H 6D 9D").screen.rows[0].note == "soft 17 · bet 100"


def test_split_from_an_old_screen_is_refused_and_charges_nothing():
    table = casino("7S 6H 7D TD 2C").press("hit")
    assert "not open" in table.refusal("split")
    assert table.wallets[0] == 900


def test_double_arriving_twice_is_one_stake_one_card_and_one_settlement():
    table = casino("6S 9H 5S 9D 9C").press("double")
    table.refusal("double")
    assert table.hands[0] == "6S 5S 9C"
    assert table.ledger == [
        Transfer(0, -100, 100, "bet"),
        Transfer(0, -100, 100, "double"),
        Transfer(0, 400, -200, "payout"),
    ]


@pytest.mark.parametrize(("chips", "offered"), [(199, []), (200, ["double", "split"])])
def test_double_and_split_are_offered_only_when_affordable(chips, offered):
    table = casino("8S 6H 8D TD", chips=chips)
    assert table.moves() == ["hit", "stand", *offered, "surrender"]
    assert table.ask("hint").moves == tuple(table.moves())


def test_insurance_that_cannot_be_paid_is_refused_with_its_price():
    table = casino("8S AH 8D 5D", chips=149)
    assert table.offered() == ["decline"]
    assert table.refusal("insure") == "That takes 50 more chips, and you have 49."


@pytest.mark.parametrize("bet", ["0", "-5", "1,001", "9", "lots"])
def test_a_bad_bet_is_refused_with_the_allowed_range(bet):
    with pytest.raises(Refused, match="10 to 1,000 chips"):
        casino(bet=bet)


def test_the_servers_limits_bind_a_bet():
    with pytest.raises(Refused, match="50 to 200 chips"):
        casino(bet="201", settings=GuildSettings(min_bet=50, max_bet=200))
    assert casino("6S 9H 5S 9D", bet="all", settings=GuildSettings(max_bet=200)).game.stakes == {
        0: 200
    }


def test_a_member_who_cannot_pay_for_insurance_or_another_round_is_told_why():
    table = casino("6S AH 5S KD", bet="all")
    assert "too few chips" in table.screen.status
    assert "/daily" in table.press("decline").refusal("again")


def test_leaving_out_of_turn_shows_on_the_table():
    table = casino("6S 7S 9H 5S 4S 9D", bet="100", seats=2).press("join", 1, "100").press("start")
    table.press("leave", 1)
    assert table.screen.rows[1].note.endswith("away")
    assert "You have left" in table.refusal("hit", 1)


def test_turning_chips_off_stops_new_bets_but_not_the_hand_in_play():
    table = casino("6S 9H 5S 9D 9C")
    table.settings = GuildSettings(chips=False)
    assert table.press("double").wallets[0] == 1_200
    assert "turned off" in table.refusal("again")
    with pytest.raises(Refused, match="turned off"):
        casino(settings=table.settings)


def test_daily_chips_collected_during_a_lost_hand_are_all_that_is_left():
    table = casino("TS 9H 7S 9D", "500", chips=500)
    table.wallets[0] += 500
    assert table.press("stand").wallets[0] == 500


def test_a_bad_hand_that_is_walked_away_from_stands_and_is_settled():
    table = casino("TS TH 6S 9D")
    assert table.game.wait().seconds == SOLO_SECONDS
    assert table.time_out().wallets[0] == 900
    assert not table.result.review.graded


@pytest.mark.parametrize("bet", ["100", None])
def test_an_unanswered_insurance_is_declined_and_the_hand_is_still_to_play(bet):
    table = casino("6S AH 5D 7D 9C", bet)
    assert table.screen.clock == "Auto-decline"
    assert table.time_out().screen.clock == "Auto-stand"
    assert "{0} takes no insurance." in table.screen.story
    assert table.press("double").result.net == 200
    assert [each.move for each in table.result.review.decisions if each.graded] == ["double"]


def test_whoever_misses_insurance_at_a_shared_table_still_gets_their_turn():
    table = shared("6S 9S AH 5D 7S 7D 9C", "100", "30").press("insure", 1).time_out()
    assert (table.game.wait().on, table.game.stakes) == (0, {0: 100, 1: 45})
    assert table.press("hit").hands[0] == "6S 5D 9C"


def test_everyone_answers_insurance_at_once_and_only_once():
    table = shared("6S 9S AH 5D 7S 7D 9C", "100", "30")
    turn = table.game.turn
    assert table.screen.status.startswith("**{0}, {1}**: insurance costs half your bet")
    assert table.ask("hint", 1).hand == ("9S", "7S")
    table.press("insure", 1)
    assert (table.game.turn, table.game.stakes) == (turn, {0: 100, 1: 45})
    assert table.refusal("insure", 1) == "The table is waiting for {0}."
    assert table.press("insure").game.current.stage == "hands"


def test_one_timeout_declines_insurance_for_all_who_have_not_answered():
    table = shared("6S 9S AH 5D 7S 7D 9C", "100", "30").time_out()
    assert (table.game.current.stage, table.game.wait().on) == ("hands", 0)


@pytest.mark.parametrize(("hole", "timeouts", "wallet"), [("7D", 3, 1_100), ("KD", 2, 900)])
def test_timeouts_alone_settle_a_round_with_insurance_and_close_its_table(hole, timeouts, wallet):
    table = casino(f"TS AH TD {hole}")
    for _ in range(timeouts):
        assert not table.game.closed
        table.time_out()
    assert (table.game.closed, table.wallets[0]) == (True, wallet)


def test_play_again_takes_the_same_bet_and_change_bet_another():
    table = casino("6S 9H 5S 9D 9C").press("double again")
    assert table.ledger[3] == Transfer(0, -100, 100, "bet")
    table = casino("AS 9H KS 9D").press("rebet", text="half")
    assert table.ledger[2] == Transfer(0, -575, 575, "bet")


def test_play_again_says_when_the_bet_is_unaffordable():
    table = casino("TS 9H 7S 9D", chips=150).press("stand")
    assert table.moves() == ["again", "rebet"]
    assert "cannot bet 100 again. You have only 50." in table.refusal("again")


@pytest.mark.parametrize(
    ("bet", "chips", "net"), [(None, 0, 200), ("half", None, 1_000), ("5k", None, 10_000)]
)
def test_practice_touches_no_wallet(bet, chips, net):
    table = casino("6S 9H 5S 9D 9C", bet, chips=chips).press("double")
    assert (table.result.net, table.ledger, table.game.staked) == (net, [], False)
    assert "practice" in table.screen.title
    assert "Balance" not in table.screen.status


def test_nothing_gives_away_a_dealer_natural_before_the_peek():
    natural, other = (shared(f"9S 8S AH 7S 7D {hole}", "10", "20") for hole in ("KD", "5D"))
    for player in (0, 1):
        assert natural.screen == other.screen
        assert natural.offered(player) == other.offered(player)
        assert natural.ask("hint", player) == other.ask("hint", player)
        assert natural.game.wait() == other.game.wait()
        natural.press("decline", player)
        other.press("decline", player)
    assert natural.finished
    assert not other.finished


def test_a_hint_holds_every_face_up_card_and_the_review_each_decision():
    table = shared("8S 2S 6H 8D 3S TD 2C 9C TC", "100", "20").press("split")
    hint = table.ask("hint")
    assert (hint.hand, hint.upcard, hint.hands) == (("8S", "2C"), "6H", 2)
    assert sorted(hint.gone) == ["2S", "3S", "8D"]
    table.press("hit stand stand").press("stand", 1)
    review = table.ask("review")
    assert [decision.move for decision in review.decisions] == ["split", "hit", "stand", "stand"]
    assert (review.decisions[1].question, review.bet) == (hint, 100)
    assert review == table.result.review


def test_seats_play_in_order_with_their_own_bets():
    table = shared("TS 9S 8H TD 7S TH", "100", "30")
    assert table.refusal("stand", 1) == "The table is waiting for {0}."
    table.press("stand").press("stand", 1)
    assert (table.wallets[0], table.wallets[1]) == (1_100, 970)


def test_a_lobby_bet_can_be_changed_until_the_deal_and_buys_no_time():
    table = casino("TS 9S 8H TD 7S TH", seats=2).press("join", 1, "200")
    waiting = table.game.turn, table.game.wait()
    table.press("rebet", 1, "all")
    assert table.ledger[2:] == [Transfer(1, 200, -200, "refund"), Transfer(1, -1000, 1000, "bet")]
    table.press("rebet", 1, "30").press("rebet", 1, "30")
    assert (table.wallets[1], len(table.ledger)) == (970, 6)
    assert (table.game.turn, table.game.wait()) == waiting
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


def test_a_member_who_leaves_mid_round_stands_and_is_settled():
    table = shared("TS 9S 8H TD 7S TH", "100", "30")
    turn = table.game.turn
    table.press("leave", 1)
    assert (table.game.turn, table.game.seated) == (turn, {0})
    assert table.press("stand").wallets[1] == 970


def test_an_idler_at_a_shared_table_stands_on_all_their_hands_at_once():
    table = shared("8S 9S 8H 8D 7S TH 2C 3C", "100", "30", settings=GuildSettings(turn_seconds=25))
    table.settings = GuildSettings()
    assert table.press("split").game.wait().seconds == 25
    assert table.time_out().game.wait().on == 1
    assert table.hands[:2] == ["8S 2C", "8D 3C"]


def test_insurance_is_not_asked_of_someone_who_has_left():
    table = shared("2S 3S 4S AH 5S 6S 7S 9H", "10", "10", "10").press("leave", 1)
    assert table.press("insure").game.wait().on == 2
    assert table.press("decline", 2).moves() == ["hit", "stand", "double", "surrender", "leave"]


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
    table.game = table.game.timeout(table.context).game
    assert len(table.screen.rows) == 21
    assert "Balance" in table.screen.status
    assert max(_length(live), _length(table.screen)) < 3_200


def _length(screen):
    rows = [f"{row.label} · {row.note}\n{hand_text(row.cards)}" for row in screen.rows]
    commitment = screen.commitment or ()
    text = "\n".join([screen.title, screen.rule, *rows, *screen.story, screen.status, *commitment])
    return len(with_names(text, lambda player: "x" * 32))
