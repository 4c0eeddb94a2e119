"""Pot-limit Omaha: its hands, its limit, its table, its coach and its computers."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.cards.card import PACK
from engine.cards.reader import read_cards
from engine.coach.advice import advise
from engine.games.game import Action, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.computers.play import LEVELS, take_turn
from engine.games.poker.hand_names import describe
from engine.games.poker.sampled_equity import sampled_equity
from engine.games.poker.slow_work import SlowTurn, answered_from
from engine.games.poker.variant import OMAHA
from engine.games.registry import choose
from engine.text.languages import ENGLISH, english
from tests.support.english import rendered
from tests.support.omaha_oracles import check_ranking, oracle_rank, play_both
from tests.support.table import Table

# Player 1 has one spade, on a board of four. Player 0 has a pair, and acts first.
ONE_SPADE = "As Kd Qd Jc 9h 9d 4c 4d 2s 5s 8s Ts 3h"


def opened(stacks, blinds=None, holes=(), **options):
    holes = [*map(read_cards, holes), *[(None,) * 4] * (len(stacks) - len(holes))]
    blinds = blinds or usual_blinds(10, len(stacks))
    return Hand.open(stacks, holes, blinds, 10, variant=OMAHA, **options)


def heads_up(**options):
    top = "" if "buyin" in options else ONE_SPADE
    return Table("omaha", top, blinds="5/10", **options).press("join", 1).press("start")


def labels(table, player):
    buttons = rendered(table.game.seat_buttons(player, table.context))
    return [button.label for button in buttons if not button.disabled]


def coach(table, question, player):
    return advise(table.game.ask(Action(player, question), table.context), ENGLISH)


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("As Kd Qd Jc", "2s 5s 8s 9s 3h", "high card, Ace"),
        ("As Kd 7c 2h", "9s 9h 9d 4c 4s", "three of a kind, Nines"),
        ("As Ah Ad Ac", "2s 7h 9d", "a pair of Aces"),
    ],
)
def test_a_hand_is_exactly_two_and_three(hole, board, made):
    assert english(describe(OMAHA.playable(read_cards(hole), read_cards(board)))) == made


def test_random_showdowns_agree_with_phevaluator():
    for seed in range(500):
        check_ranking(Random(seed))


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
def test_random_hands_agree_with_pokerkit():
    seen = Counter()
    for seed in range(25):
        play_both(Random(seed), seen)
    assert min(seen["showdowns"], seen["raises under a pot limit"]) > 10


@pytest.mark.parametrize("on_board", [0, 3, 4])
def test_chances_are_those_of_every_board(on_board):
    cards = tuple(Random(on_board).sample(PACK, len(PACK)))
    holes, board = [cards[:4], cards[4:8], cards[8:12]], cards[12 : 12 + on_board]
    dead, unseen = cards[12 + on_board : -13], cards[-13:]
    shares, boards = Counter(), list(combinations(unseen, 5 - on_board))
    for rest in boards:
        ranks = [oracle_rank(hole, board + rest) for hole in holes]
        for seat, rank in enumerate(ranks):
            shares[seat] += (rank == max(ranks)) / ranks.count(rank) / len(boards)
    assert OMAHA.scoring().chances(holes, board, dead) == pytest.approx(
        [shares[s] for s in range(3)]
    )


def test_the_largest_raise_is_a_call_and_the_pot_after_it():
    first = opened([1_000] * 4)
    assert (first.raises()[-1], first.raise_to(35).raises()[-1]) == (35, 120)
    assert opened([1_000] * 2).raises() == range(20, 31)
    flop = opened([1_000] * 2).raise_to(20).raise_to(50).call().deal(read_cards("2s 5s 8s"))
    assert (flop.raises()[-1], flop.raise_to(100).raises()[-1]) == (100, 400)


@pytest.mark.parametrize(
    ("stacks", "options", "most"),
    [
        ([2, 900, 900, 900], {}, 35),
        ([900, 7, 900, 900], {}, 35),
        ([900] * 3, {"blinds": [10, 0, 0]}, 35),
        ([900] * 3, {"blinds": [10, 0, 0], "small_blind": 8}, 38),
        ([900] * 4, {"blinds": [5, 10, 0, -10]}, 45),
        ([900] * 4, {"antes": [0, 10, 0, 0]}, 35),
        ([900] * 4, {"antes": [2] * 4, "matched_antes": True}, 35),
        ([900] * 4, {"antes": [0, 10, 0, 0], "antes_count": True}, 45),
    ],
)
def test_before_the_flop_blinds_count_in_full_and_antes_do_not(stacks, options, most):
    assert opened(stacks, **options).raises()[-1] == most


def test_after_the_flop_the_limit_is_what_the_pot_really_holds():
    hand = opened([2, 900, 900], antes=[0, 10, 0]).call().call().deal(read_cards("2s 5s 8s"))
    assert hand.raises()[-1] == hand.pot == 32


def test_a_buyin_alone_means_holdem_and_a_server_can_make_omaha_its_default():
    assert choose("poker", None, Options(buyin="500"), GuildSettings()).name == "holdem"
    for options in (Options(), Options(buyin="500")):
        assert choose("poker", None, options, GuildSettings(poker="omaha")).name == "omaha"


def test_each_sees_their_own_four_cards_and_the_hand_that_they_make():
    table = heads_up()
    own = rendered(table.game.screen(1, table.context)).rows[-1]
    assert (own.cards, own.note) == (("AS", "KD", "QD", "JC"), "high card, Ace")
    assert rendered(table.game.screen(0, table.context)).rows[-1].note == "a pair of Nines"
    assert table.game.ask(Action(1, "hint"), table.context).hand.players[1].hole == (None,) * 4
    table.press("call")
    while table.game.in_round:
        table.press("check", table.game.actor)
    assert "{0} wins the pot of 20 with a pair of Nines" in table.result.verdict
    assert "9♥ 9♦ 10♠ 8♠ 5♠" in table.screen.status.replace("\ufe0e", "").replace("\ufe0f", "")
    assert rendered(table.game.screen(0, table.context)).rows[-1].cards == ()  # on their own line
    assert table.result.attachment.filename == "omaha-hand-1.phh"


def test_sizes_stop_at_the_pot_and_all_in_comes_only_within_it():
    table = heads_up(buyin="200")
    assert "Pot 30" in labels(table, 0)
    assert "allin" not in table.offered()
    assert table.refusal("raise", text="31") == (
        "31 is too much. The total of a raise can be 20 to 30 chips."
    )
    table.press("raise-pot").press("raise-pot", 1)
    assert table.game.table.deal.hand.price == 90
    assert {"allin", "raise-pot"} & {*table.offered()} == {"allin"}


@pytest.mark.parametrize("text", ["all in", "All-in!", "all", "everything"])
def test_a_typed_all_in_is_refused_until_it_is_within_the_pot(text):
    table = heads_up(buyin="200")
    assert table.refusal("raise", text=text) == (
        "200 is too much. The total of a raise can be 20 to 30 chips."
    )
    assert table.refusal("raise", text=f"+{text}") == "190 is too much. You can raise by 10 to 20."
    table.press("raise-pot").press("raise-pot", 1).press("raise", text=text)
    assert table.game.table.deal.hand.price == 200


@pytest.mark.parametrize("text", ["pot", "max", "Maximum", "+max"])
def test_the_most_that_can_be_typed_is_the_pot(text):
    assert heads_up(buyin="200").press("raise", text=text).game.table.deal.hand.price == 30


def test_an_all_in_before_the_flop_is_counted_outside_the_step():
    table = heads_up(buyin="200").press("raise-pot").press("raise-pot", 1).press("allin")
    with answered_from({}), pytest.raises(SlowTurn) as slow:
        table.press("call", 1)
    with answered_from({slow.value.key: slow.value.work()}):
        (pot,) = table.press("call", 1).game.table.deal.chances
    assert sum(pot.shares.values()) == pytest.approx(1)


def test_the_coach_gives_odds_and_claims_no_strategy():
    table = heads_up(buyin="500")
    hint = coach(table, "hint", 0)
    assert "against 1 random hand" in hint
    assert "**Pot odds: 25%**, calling 5 to win 15." in hint
    assert "full-hints" not in table.offered()
    table.press("raise-pot").press("fold", 1)
    review = coach(table, "review", 1)
    assert "against 1 hand. Pot odds: 33%" in review
    assert all("no solved strategy for Omaha" in said for said in (hint, review))
    assert {"hands", "review-night"} & {*table.offered()} == {"hands"}


def test_sampled_equity_is_near_the_true_share():
    hole, board, luck = read_cards("Ah Kh 9c 8c"), read_cards("Qh 7h 6s"), Random(1)
    unseen, won = [card for card in PACK if card not in hole + board], 0
    for _ in range(4_000):
        cards = tuple(luck.sample(unseen, 10))
        ranks = [oracle_rank(each, board + cards[8:]) for each in (hole, cards[:4], cards[4:8])]
        won += (ranks[0] == max(ranks)) / ranks.count(ranks[0])
    flop = opened([900] * 2, holes=["Ah Kh 9c 8c"]).call().call().deal(board)
    assert sampled_equity(flop, 0, [0, 0], 4_000) == pytest.approx(won / 4_000, abs=0.03)


@pytest.mark.parametrize("level", LEVELS)
def test_a_computer_raises_the_nuts_and_folds_nothing_without_seeing_other_cards(level):
    def verb(hole):
        hand = opened([900] * 2, holes=[hole]).call()
        for street in ("Ks Qs 9s", "8d", "4h"):
            hand = hand.call().deal(read_cards(street))
            hand = hand.call()
        hand = hand.raise_to(20)
        played = take_turn(hand, "Owl", level, "secret")
        assert played == take_turn(hand, "Owl", level, "secret")
        return played.moves[len(hand.moves)].verb

    assert (verb("Js Ts 2c 2d"), verb("2c 3d 5c 6h")) == ("raise", "fold")
