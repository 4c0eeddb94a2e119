import math
from collections import Counter
from functools import cache

import pytest

from engine.games.common import SOLO_SECONDS
from tests.support.table import Table

EXACT_WIN_RATE = 0.491853251  # hitting below 17


@pytest.mark.parametrize(
    ("top", "moves", "outcome", "why", "computer"),
    [
        ("AS KH", "", "win", "21 on the deal", None),
        ("AS AH", "", "lose", "bust with 22, since an ace is always 11", None),
        ("5S 6H AD", "hit", "lose", "bust with 22, since an ace is always 11", None),
        ("KS QH 2D", "hit", "lose", "bust with 22.", None),
        ("5S 6H TD AS KD", "hit", "win", "a tie goes to the player", "AS KD"),
        ("KS 8H 9D 9C", "stand", "win", "18 each, and a tie goes to the player", "9D 9C"),
        ("KS 8H 9D JC", "stand", "lose", "18 against the computer's 19", "9D JC"),
        ("KS 8H AD 6C", "stand", "win", "18 against the computer's 17", "AD 6C"),
        ("2S 3H AD AC", "stand", "win", "the computer is bust with 22, since an ace", "AD AC"),
        ("KS 8H 4D TC KC", "stand", "win", "the computer is bust with 24", "4D TC KC"),
        ("2S 3H TD 6C 2C", "stand", "lose", "5 against the computer's 18", "TD 6C 2C"),
    ],
)
def test_a_round_ends_as_the_rules_say(top, moves, outcome, why, computer):
    table = Table("simple", top).press(moves)
    assert (table.result.outcome, table.result.net) == (outcome, None)
    assert why in table.screen.status
    assert table.hands[1:] == ([computer] if computer else [])


def test_nothing_of_the_computers_hand_exists_before_the_player_stands():
    table = Table("simple", "2S 3H 4D").press("hit")
    assert table.hands == ["2S 3H 4D"]
    assert table.game.current.deck.remaining == 49


def test_shuffle_changes_the_undealt_cards_only_and_buys_no_time():
    plain, shuffled = Table("simple", "2S 3H 4D"), Table("simple", "2S 3H 4D")
    assert shuffled.press("shuffle").hands == plain.hands
    assert next(c for c in plain.game.buttons(plain.context) if c.name == "shuffle").keeps_clock
    assert shuffled.game.waits()[0] == plain.game.waits()[0]
    assert shuffled.game.turn > plain.game.turn
    assert shuffled.press("hit").hands != plain.press("hit").hands


def test_a_run_of_shuffles_is_told_once():
    table = Table("simple", "2S 3H").press("shuffle " * 20 + "stand")
    assert sum("shuffles" in move for move in table.result.moves) == 1


def test_an_idle_hand_stands_after_ten_minutes():
    table = Table("simple", "KS 8H 9D 8C")
    assert table.game.waits()[0].seconds == SOLO_SECONDS == 600
    assert table.time_out().result.outcome == "win"


def test_the_review_holds_each_decision_but_no_shuffle():
    table = Table("simple", "2S 3H 4D")
    hint = table.ask("hint")
    decisions = table.press("hit shuffle stand").ask("review").decisions
    assert decisions[0].question == hint
    assert [(d.question.hand, d.move) for d in decisions] == [
        (("2S", "3H"), "hit"),
        (("2S", "3H", "4D"), "stand"),
    ]


def points(card):
    return {"A": 11, "T": 10, "J": 10, "Q": 10, "K": 10}.get(card[0]) or int(card[0])


def model(state, card):
    """The rules again, for a player who hits below 17: the next state, or whether they won."""
    own, cards, computer = state
    if computer is None:
        own, cards = own + card, cards + 1
        if own > 21 or (own == 21 and cards == 2):
            return own == 21
        return (own, cards, None) if own < 17 else (own, 0, 0)
    computer += card
    return (own, 0, computer) if computer < 17 else computer > 21 or own >= computer


@cache
def win_chance(state, deck):
    if isinstance(state, bool):
        return state
    return sum(
        held * win_chance(model(state, at + 2), (*deck[:at], held - 1, *deck[at + 1 :]))
        for at, held in enumerate(deck)
        if held
    ) / sum(deck)


def test_hitting_below_17_wins_at_the_exact_rate():
    """The model gives the exact figure, and the game agrees with the model in every round."""
    deck = (4, 4, 4, 4, 4, 4, 4, 4, 16, 4)
    assert win_chance((0, 0, None), deck) == pytest.approx(EXACT_WIN_RATE, abs=1e-9)
    win_chance.cache_clear()

    rounds, wins = 10_000, Counter()
    table = Table("simple")
    for _ in range(rounds):
        while not table.finished:
            table.press("hit" if sum(map(points, table.game.current.hand)) < 17 else "stand")
        (result,) = table.finished.pop()
        state = (0, 0, None)
        for card in result.decks[0].dealt:
            state = model(state, points(card))
        assert state is (result.outcome == "win")
        wins[state] += 1
        table.press("again")
    assert wins[True] / rounds == pytest.approx(EXACT_WIN_RATE, abs=3 * math.sqrt(0.25 / rounds))
