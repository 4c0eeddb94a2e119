"""Players who run out of time, or leave."""

import pytest

from engine.games.common import SOLO_SECONDS
from engine.games.guild_settings import GuildSettings
from tests.support.casino import casino, shared


def test_leaving_out_of_turn_shows_on_the_table():
    table = casino("6S 7S 9H 5S 4S 9D", bet="100", seats=2).press("join", 1, "100").press("start")
    table.press("leave", 1)
    assert table.screen.seats[2].note.endswith("away")
    assert "You have left" in table.refusal("hit", 1)


def test_a_bad_hand_that_is_walked_away_from_stands_and_is_settled():
    table = casino("TS TH 6S 9D")
    assert table.game.waits()[0].seconds == SOLO_SECONDS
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
    assert (table.game.actor, table.game.stakes) == (0, {0: 100, 1: 45})
    assert table.press("hit").screen.seats[1].cards == ("6S", "5D", "9C")


def test_one_timeout_declines_insurance_for_all_who_have_not_answered():
    table = shared("6S 9S AH 5D 7S 7D 9C", "100", "30").time_out()
    assert (table.game.current.stage, table.game.actor) == ("hands", 0)


@pytest.mark.parametrize(("hole", "timeouts", "wallet"), [("7D", 3, 1_100), ("KD", 2, 900)])
def test_timeouts_alone_settle_a_round_with_insurance_and_close_its_table(hole, timeouts, wallet):
    table = casino(f"TS AH TD {hole}")
    for _ in range(timeouts):
        assert not table.game.closed
        table.time_out()
    assert (table.game.closed, table.wallets[0]) == (True, wallet)


def test_a_member_who_leaves_mid_round_stands_and_is_settled():
    table = shared("TS 9S 8H TD 7S TH", "100", "30")
    turn = table.game.turn
    table.press("leave", 1)
    assert (table.game.turn, table.game.seated) == (turn, {0})
    assert table.press("stand").wallets[1] == 970


def test_an_idler_at_a_shared_table_stands_on_all_their_hands_at_once():
    table = shared("8S 9S 8H 8D 7S TH 2C 3C", "100", "30", settings=GuildSettings(turn_seconds=25))
    table.settings = GuildSettings()
    assert table.press("split").game.waits()[0].seconds == 25
    assert table.time_out().game.actor == 1
    assert [row.cards for row in table.screen.seats[1:3]] == [("8S", "2C"), ("8D", "3C")]


def test_insurance_is_not_asked_of_someone_who_has_left():
    table = shared("2S 3S 4S AH 5S 6S 7S 9H", "10", "10", "10").press("leave", 1)
    assert table.press("insure").game.actor == 2
    assert table.press("decline", 2).moves() == ["hit", "stand", "double", "surrender", "leave"]
