"""Bets, and the chips that each move needs."""

import pytest

from engine.games.game import Transfer
from engine.games.guild_settings import GuildSettings
from engine.text.errors import Refused
from tests.support.casino import casino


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
