"""The betting and the table assume nothing of Hold'em: a made-up variant plays on them."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from engine.games.game import Action
from engine.games.poker.cash.holdem import Holdem
from engine.games.poker.ranking import best_rank
from engine.games.poker.variant import HOLDEM, VARIANTS
from engine.games.registry import GAMES
from engine.text.messages import Verbatim
from tests.support.english import rendered
from tests.support.table import Table


def two_and_three(hole, board):
    hands = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return max(hands, key=best_rank)


FOUR_CARDS = replace(
    HOLDEM,
    name="four",
    phh_code="PO",
    pokerstars_name="Omaha Pot Limit",
    hole_cards=4,
    pot_limit=True,
    playable=two_and_three,
    describe_hole=lambda hole: Verbatim("four cards"),
)


class FourCards(Holdem, frozen=True):
    variant = FOUR_CARDS


@pytest.fixture
def table(monkeypatch):
    """Player 1 has one spade, on a board of four. Player 0 has a pair, and acts first."""
    monkeypatch.setitem(VARIANTS, "four", FOUR_CARDS)
    monkeypatch.setitem(GAMES, "holdem", FourCards)
    top = "As Kd Qd Jc 9h 9d 4c 4d 2s 5s 8s Ts 3h"
    return Table("holdem", top, blinds="5/10").press("join", 1).press("start")


def test_each_is_dealt_its_hole_cards_and_sees_only_their_own(table):
    own = rendered(table.game.screen(1, table.context)).rows[-1]
    assert (own.cards, own.note) == (("AS", "KD", "QD", "JC"), "four cards")
    assert len(list(table.game.hidden_cards(1))) == 4
    assert table.game.ask(Action(1, "hint"), table.context).hand.players[1].hole == (None,) * 4


def test_a_raise_stops_at_its_limit_and_all_in_is_not_offered_past_it(table):
    assert table.game.table.deal.hand.raises() == range(20, 31)
    assert "allin" not in table.offered()


def test_its_own_rule_makes_the_hand_and_its_history_names_it(table):
    table.press("call")
    while table.game.in_round:
        table.press("check", table.game.actor)
    assert "{0} wins the pot of 20 with a pair of Nines" in table.result.verdict
    assert table.result.attachment.filename == "four-hand-1.phh"
    assert 'variant = "PO"' in table.result.attachment.text
