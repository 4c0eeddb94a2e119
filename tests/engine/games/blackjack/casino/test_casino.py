"""The deal, the moves and the payouts."""

import pytest

from engine.cards.reader import read_cards
from engine.games.blackjack.points import best_total
from engine.games.guild_settings import GuildSettings
from tests.support.casino import casino, shared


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
    screen = shared("2S 3S 4S 5S 6S 7S", "10", "20").screen
    hands = [row.cards for row in (*screen.seats, *screen.rows) if row.cards]
    assert hands == [("2S", "5S"), ("3S", "6S"), ("4S", None)]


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


def test_nothing_gives_away_a_dealer_natural_before_the_peek():
    natural, other = (shared(f"9S 8S AH 7S 7D {hole}", "10", "20") for hole in ("KD", "5D"))
    for player in (0, 1):
        assert natural.screen == other.screen
        assert natural.offered(player) == other.offered(player)
        assert natural.ask("hint", player) == other.ask("hint", player)
        assert natural.game.waits()[0] == other.game.waits()[0]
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
