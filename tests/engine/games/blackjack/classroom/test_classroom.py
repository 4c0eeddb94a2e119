import pytest

from engine.cards.card import PACK
from engine.cards.seed_proof import prove_deck
from engine.games.common import SOLO_SECONDS
from engine.games.game import GUEST
from tests.support.table import Table

FIXED_ORDER = """2 46 45 26 11 25 16 31 24 32 35 6 17 19 38 1 33 44 52 39 47 49 23 27 37 15
4 12 21 10 50 51 14 7 3 13 9 20 5 41 40 43 18 28 42 36 34 8 29 30 48 22"""


def two_seats(top, **options):
    return Table("classroom", top, seats=2, **options).press("join", 1).press("start")


def stand_for(table, rounds):
    for _ in range(rounds):
        table.press("stand stand again")
    return table


def test_the_reference_game():
    table = Table("classroom")
    assert table.hands == ["2S 7C", "6C KH"]
    assert [row.note for row in table.screen.rows] == ["9", "16"]
    assert table.press("hit").screen.story[-1] == "{0} hits and draws the Jack of Spades: 19."
    assert table.screen.status.startswith("**The dealer** has 16.")
    story = table.press("hit").screen.story
    assert story[-1] == "The dealer hits and draws the Queen of Hearts: 26, bust."
    assert table.result.outcome == "win"
    assert table.press("again").hands == ["3H 5D", "JH 6D"]


def test_the_deck_goes_on_in_its_fixed_order():
    dealt = stand_for(Table("classroom"), 12).game.current.deck.dealt
    assert [PACK.index(card) + 1 for card in dealt] == list(map(int, FIXED_ORDER.split()))
    assert (PACK[18 - 1], PACK[51 - 1]) == ("5H", "QC")


def test_top_cards_come_before_the_rest_of_the_fixed_order():
    assert Table("classroom", "7C AD").hands == ["7C AD", "2S 6C"]


def test_shuffle_breaks_the_fixed_order_and_keeps_the_turn():
    table = Table("classroom").press("shuffle")
    assert table.hands == ["2S 7C", "6C KH"]
    assert table.screen.rows[0].active
    assert table.press("hit").hands[0] != "2S 7C JS"


@pytest.mark.parametrize(
    ("top", "moves", "outcome", "why"),
    [
        ("AS KH 5D 7C", "stand stand", "lose", "11 against the dealer's 12"),
        ("AS AH AD AC", "stand stand", "push", "2 against the dealer's 2"),
        ("KS 9H KD 8C", "stand stand", "win", "19 against the dealer's 18"),
        ("KS 9H 2D 3C 3S", "hit", "lose", "bust with 22"),
        ("2S 3H KD QC 2C", "stand hit", "win", "the dealer is bust with 22"),
        ("KS QH KD QC AS AH", "hit hit", "push", "21 against the dealer's 21"),
    ],
)
def test_a_round_ends_as_the_rules_say(top, moves, outcome, why):
    table = Table("classroom", top).press(moves)
    assert table.result.outcome == outcome
    assert why in table.screen.status


def test_turns_alternate_and_standing_is_final():
    table = two_seats("2S 2H 3S 3H 4S 4H AS AH AD AC 2D")
    order = []
    for move in ("hit", "stand", "hit", "hit", "stand", "hit", "stand"):
        order.append([row.active for row in table.screen.rows].index(True))
        table.press(move, table.game.actor)
    assert order == [0, 1, 2, 0, 2, 0, 0]
    assert table.finished


def test_a_bust_dealer_loses_at_once_to_all_who_have_not_bust():
    table = two_seats("KS QS 2H 3H KD QD 5C 4H 6C").press("hit").press("hit", 1).press("hit")
    assert table.outcomes == {0: "lose", 1: "win"}


def test_the_dealer_does_not_play_when_every_player_is_bust():
    table = two_seats("KS QS KH QH 2D 3D 5C 6C").press("hit").press("hit", 1)
    assert table.outcomes == {0: "lose", 1: "lose"}


def test_a_named_dealer_plays_the_dealer_and_has_a_result():
    table = Table("classroom", dealer=GUEST).press("accept", GUEST).press("hit")
    assert table.refusal("hit") == "The table is waiting for {1}."
    assert table.press("hit", GUEST).outcomes == {0: "win", GUEST: "lose"}


def test_the_first_seat_deals_once_the_host_has_gone():
    table = Table("classroom", seats=3).press("join", 1).press("leave").press("start", 1)
    assert table.press("stand", 1).game.actor == 1


def test_an_idle_solo_game_stands_both_hands():
    table = Table("classroom")
    assert table.game.waits()[0].seconds == SOLO_SECONDS
    assert table.time_out().result.outcome == "lose"


def test_an_idler_at_a_shared_table_stands_only_the_hand_in_turn():
    table = two_seats("")
    assert table.game.waits()[0].seconds == 60
    assert table.time_out().press("stand", 1).moves() == ["hit", "stand", "shuffle", "leave"]


def test_a_deck_that_runs_out_is_gathered_without_the_cards_in_play():
    table = stand_for(Table("classroom", deck="shuffled"), 11).press("stand stand")
    label, promised = table.screen.commitment
    assert label == "Next deck"
    table.press("cut", text="lucky").press("again")
    old, in_play = table.game.current.deck, table.game.current.in_play
    assert old.remaining == 0
    assert len(table.ask("hint").gone) == 2
    table.press("hit")
    assert "gathered and shuffled" in table.screen.story[-2]
    if table.game.seated:
        table.time_out()
    spent, deck = table.result.decks
    assert (spent, deck.without, deck.remaining) == (old, in_play, 47)
    assert (deck.commitment, deck.phrases, deck.announced) == (promised, ("lucky",), True)
    assert prove_deck(deck).mismatch() is None
    assert (table.game.withholds_proof(spent), table.game.withholds_proof(deck)) == (False, True)


def test_a_deck_may_run_out_during_the_deal():
    table = Table("classroom").press("hit hit again")
    played = stand_for(table, 11).game.current
    assert played.deck.without == ("9C", "9H") == played.hands[0].cards
    assert played.deck.remaining == 48
    assert not played.deck.announced


def test_a_shuffled_deck_stays_secret_until_the_table_closes():
    table = Table("classroom", deck="shuffled").press("stand stand")
    (deck,) = table.result.decks
    assert table.press("again").screen.commitment == ("This deck", deck.commitment)
    assert table.press("stand stand").game.withholds_proof(deck)
    assert not table.time_out().game.withholds_proof(deck)


@pytest.mark.parametrize("before", ["stand", "stand stand"])
def test_a_retired_deck_finishes_its_round_and_deals_no_other(before):
    table = Table("classroom", deck="shuffled").press(before)
    table.game = table.game.reseeded("another", dealt_too=True).game
    if table.restart().game.in_round:
        assert table.press("stand").game.current.deck.seed == "seed"
    deck = table.press("again").game.current.deck
    assert (deck.seed, deck.announced, deck.remaining) == ("another", False, 48)
    assert table.press("stand stand again").game.current.deck.remaining == 44


def test_the_fixed_deck_has_no_cut_or_commitment():
    for table in (Table("classroom", seats=2), Table("classroom").press("stand stand")):
        assert "cut" not in table.offered()
        assert table.screen.commitment is None


def test_a_hint_knows_the_cards_of_earlier_rounds():
    hint = Table("classroom").press("hit hit again stand").ask("hint")
    assert hint.hand == ("JH", "6D")
    assert hint.gone == ("2S", "7C", "6C", "KH", "JS", "QH", "3H", "5D")
