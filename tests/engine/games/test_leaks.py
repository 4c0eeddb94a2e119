"""The contract's leak checks, tried on games that are made to leak."""

import random

import pytest
from msgspec.structs import asdict, replace

from engine.cards.deck import NextDeck
from engine.games.blackjack.casino.game import Casino
from engine.games.game import GUEST, HOST, PUBLIC
from engine.games.poker.cash.holdem import Holdem
from engine.games.registry import GAMES
from engine.text.errors import Refused
from engine.text.messages import Verbatim
from tests.engine.games.leaks import (
    check_a_hidden_card_has_at_most_one_holder,
    check_a_proof_opens_no_hidden_card,
    check_every_card_is_shown_or_declared,
    check_nothing_leaks,
)
from tests.support.table import Table


class ShowsTheHoleCard(Casino, frozen=True):
    def screen(self, viewer, context):
        return replace(super().screen(viewer, context), status=Verbatim(self.round.dealer[1]))


class HintsFromTheShoe(Casino, frozen=True):
    def _answer(self, action, context):
        return replace(super()._answer(action, context), gone=self.round.deck.dealt)


class HintsTheNextCard(Casino, frozen=True):
    def _answer(self, action, context):
        return replace(super()._answer(action, context), gone=self.round.deck.deal(3)[0])


class RefusesWithTheHoleCard(Casino, frozen=True):
    def _why_not(self, action, context):
        return Verbatim(self.round.dealer[1])


class RefusesStrangersWithTheHoleCard(Casino, frozen=True):
    def _why_not(self, action, context):
        if action.player in self.players:
            return super()._why_not(action, context)
        return Verbatim(self.round.dealer[1])


class RefusesARaiseWithTheCards(Holdem, frozen=True):
    def _play(self, action, context):
        raise Refused(Verbatim(str([player.hole for player in self.table.deal.hand.players])))


class HidesNothingFromPlayers(Casino, frozen=True):
    def hidden_cards(self, viewer):
        return () if viewer in self.players else super().hidden_cards(viewer)


class ShowsPlayersTheHoleCard(HidesNothingFromPlayers, frozen=True):
    def screen(self, viewer, context):
        screen = super().screen(viewer, context)
        dealer = replace(screen.rows[-1], cards=self.round.dealer)
        return screen if viewer is PUBLIC else replace(screen, rows=(dealer,))


class ProvedByItsSeed(Holdem, frozen=True):
    hides_folded_cards = False


class DeclaresNothing(Casino, frozen=True):
    def hidden_cards(self, viewer):
        return ()


@pytest.mark.parametrize(
    "leaky",
    [
        ShowsTheHoleCard,
        HintsFromTheShoe,
        HintsTheNextCard,
        RefusesWithTheHoleCard,
        RefusesStrangersWithTheHoleCard,
    ],
)
def test_the_contract_catches_a_new_game_that_leaks(leaky):
    table = Table("casino", "TS 9H 6S 8D")
    check_nothing_leaks(table.game, HOST, table.context, random.Random(0))
    with pytest.raises(AssertionError):
        check_nothing_leaks(leaky(**asdict(table.game)), HOST, table.context, random.Random(0))


def test_the_contract_catches_a_new_game_that_does_not_declare_a_hidden_card():
    table = Table("casino", "TS 9H 6S 8D")
    game = DeclaresNothing(**asdict(table.game))
    with pytest.raises(AssertionError, match="8D"):
        check_every_card_is_shown_or_declared(game, table.context, set())


def test_the_contract_catches_a_new_game_whose_proof_gives_away_folded_cards(monkeypatch):
    monkeypatch.setitem(GAMES, "holdem", ProvedByItsSeed)
    monkeypatch.setattr(NextDeck, "private", NextDeck)
    table = Table("holdem").press("join", GUEST).press("start")
    table.press("fold", table.game.actor)
    with pytest.raises(AssertionError, match="a seed gives away"):
        check_a_proof_opens_no_hidden_card(table.game, table.game.results()[0])


def test_the_contract_catches_a_new_game_that_leaks_as_it_refuses_typed_text():
    table = Table("holdem").press("join", GUEST).press("start")
    actor, leaky = table.game.actor, RefusesARaiseWithTheCards(**asdict(table.game))
    check_nothing_leaks(table.game, actor, table.context, random.Random(0))
    with pytest.raises(AssertionError):
        check_nothing_leaks(leaky, actor, table.context, random.Random(0))


@pytest.mark.parametrize(
    ("leaky", "seats", "fault"),
    [(ShowsPlayersTheHoleCard, 2, "more than one"), (HidesNothingFromPlayers, 1, "not shown")],
)
def test_the_contract_catches_a_new_game_that_hides_a_card_only_from_the_public(
    leaky, seats, fault
):
    table = Table("casino", "TS 9H 6S 8D 7C 5C", seats=seats)
    if seats > 1:
        table.press("join", GUEST).press("start")
    check_a_hidden_card_has_at_most_one_holder(table.game, table.context, {})
    with pytest.raises(AssertionError, match=fault):
        check_a_hidden_card_has_at_most_one_holder(leaky(**asdict(table.game)), table.context, {})
