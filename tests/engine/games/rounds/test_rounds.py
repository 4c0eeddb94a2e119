"""The table around a round: lobbies, invitations, Play again, cuts and closing."""

import pytest

from engine.cards.deck import commit
from engine.games.common import LINGER_SECONDS, LOBBY_SECONDS
from engine.games.game import GUEST, Wait
from engine.games.guild_settings import GuildSettings
from engine.text.errors import Refused
from tests.support.table import Table

STRANGER = 7


def finished_by_two():
    table = Table("classroom", seats=2).press("join", 1).press("start")
    return table.press("stand").press("stand", 1).press("stand")


def test_another_members_hit_is_refused():
    assert "You are not in this game" in Table("simple", "2S 3S").refusal("hit", STRANGER)


@pytest.mark.parametrize("name", ["simple", "classroom", "casino"])
def test_the_same_hand_goes_on_after_a_restart(name):
    steady, restarted = (Table(name, "2S 3S 4S 5S") for _ in range(2))
    assert restarted.restart().press("hit").game == steady.press("hit").game


def test_a_hand_that_ends_on_the_deal_locks_nobody_out():
    table = Table("simple", "AS KS")
    assert table.game.seated == set()
    assert table.game.waits()[0] == Wait(LINGER_SECONDS, closes_silently=True)
    assert table.moves() == ["again"]
    assert table.moves(STRANGER) == []


def test_a_button_of_a_closed_table_is_explained():
    assert "has closed" in Table("simple", "AS KS").time_out().refusal("again")


@pytest.mark.parametrize("seats", [0, 6, -1])
def test_a_table_has_one_to_five_seats(seats):
    with pytest.raises(Refused, match="1 to 5 seats"):
        Table("classroom", seats=seats)


def test_a_lobby_fills_and_waits_for_start():
    table = Table("classroom", seats=2)
    assert table.refusal("start", 1) == "Press Join to take a seat first."
    assert table.press("join", 1).game.seated == {0, 1}
    assert table.refusal("join", 1) == "You already have a seat."
    assert table.refusal("join", 2) == "No seat is free."
    assert (table.game.turn, table.game.waits()[0]) == (0, Wait(LOBBY_SECONDS, serial=2))
    assert "Join when it ends" in table.press("start", 1).refusal("join", 2)


def test_a_lobby_closes_when_it_lapses_or_empties():
    assert "Nobody pressed Start" in Table("casino", seats=2).time_out().screen.status
    emptied = Table("casino", seats=2).press("leave")
    assert emptied.game.closed
    assert "Everyone left" in emptied.screen.status


def test_clicks_that_cross_after_a_shared_round_all_count_once():
    table = finished_by_two()
    turn, verdict = table.game.turn, table.result.verdict
    table.press("again", 1)
    assert table.refusal("again", 1) == "You already have a seat."
    assert table.game.seated == {1}
    assert verdict in table.screen.story
    assert table.press("join", STRANGER).game.turn == turn
    assert table.refusal("again") == "No seat is free."
    assert table.press("start", STRANGER).game.current.people == (1, STRANGER)
    assert 0 not in table.game.players


def test_an_invitation_names_the_invitee_and_seats_only_the_host():
    table = Table("showdown", opponent=GUEST)
    assert (table.screen.invites, table.game.seated) == (GUEST, {0})
    assert table.game.waits()[0] == Wait(LOBBY_SECONDS, GUEST, serial=1)
    assert table.refusal("accept") == "The table is waiting for {1}."
    assert "not in this game" in table.refusal("accept", STRANGER)


@pytest.mark.parametrize(
    ("end", "why"),
    [
        (lambda table: table.press("decline", GUEST), "{1} declined."),
        (lambda table: table.time_out(), "{1} did not answer in time."),
        (lambda table: table.press("leave"), "{0} left."),
    ],
)
def test_an_invitation_that_comes_to_nothing_says_why(end, why):
    table = end(Table("showdown", opponent=GUEST))
    assert table.game.closed
    assert table.screen.status.startswith(why)
    assert not table.finished


@pytest.mark.parametrize(("asker", "other"), [(0, GUEST), (GUEST, 0)])
def test_a_rematch_needs_a_fresh_accept_from_the_other(asker, other):
    table = Table("showdown", opponent=GUEST).press("accept", GUEST).press("again", asker)
    assert (len(table.finished), table.game.seated) == (1, {asker})
    assert table.game.waits()[0] == Wait(LOBBY_SECONDS, other, remind=True, serial=1)
    assert "Press Accept" in table.refusal("again", other)
    assert len(table.press("accept", other).finished) == 2


def test_a_shared_table_waits_for_its_dealer_or_deals_without_one_who_declines():
    table = Table("classroom", seats=2, dealer=GUEST)
    assert table.refusal("start") == "The table is waiting for {1}."
    assert table.press("decline", GUEST).press("start").game.current.people == (0,)


def test_a_named_dealer_may_reopen_a_shared_table_but_not_deal_to_nobody():
    table = Table("classroom", seats=2, dealer=GUEST).press("accept", GUEST).press("start")
    table.press("stand").press("stand", GUEST).press("again", GUEST)
    assert (table.game.seated, table.moves(GUEST)) == ({GUEST}, ["leave"])
    assert table.press("again").press("start", GUEST).game.current.people == (0, GUEST)


def test_dismissing_a_solo_player_settles_and_closes_in_one_step():
    table = Table("casino", "TS 9H TD 9D", bet="100").dismiss(0)
    assert (table.game.closed, table.result.net, table.wallets[0]) == (True, 100, 1_100)


def test_a_dismissed_dealer_stands_and_the_player_finishes():
    table = Table("classroom", dealer=GUEST).press("accept", GUEST).dismiss(GUEST)
    assert table.press("hit stand").outcomes == {0: "win", GUEST: "lose"}
    assert table.game.closed


def test_a_first_deal_is_unannounced_and_the_next_is_promised_beforehand():
    table = Table("classroom", deck="shuffled", seed="first")
    assert table.screen.commitment == ("This deck", commit("first"))
    table = Table("showdown", seed="first")
    label, promised = table.screen.commitment
    assert (label, table.result.decks[0].announced) == ("Next deal", False)
    (deck,) = table.press("again").result.decks
    assert (deck.commitment, deck.announced) == (promised, True)


def test_a_lobby_promises_its_first_deal():
    table = Table("casino", seats=2)
    _, promised = table.screen.commitment
    deck = table.press("start").game.current.deck
    assert (deck.commitment, deck.announced) == (promised, True)


def test_a_cut_changes_the_next_deal_only_and_buys_no_time():
    plain, cut = Table("showdown"), Table("showdown").press("cut", text="my  phrase")
    assert (cut.game.turn, cut.game.waits()[0]) == (plain.game.turn, plain.game.waits()[0])
    assert cut.screen.commitment == plain.screen.commitment
    assert cut.screen.notes[-1].label == "The next deck is cut by {0}."
    assert cut.press("again").hands != plain.press("again").hands
    assert cut.result.decks[0].phrases == ("my phrase",)
    assert cut.press("again").result.decks[0].phrases == ()


def test_a_members_phrase_leaves_with_them():
    table = Table("casino", seats=2).press("join", 1).press("cut", 1, "mine").dismiss(1)
    assert (table.game.next_deck.cuts, table.game.players) == ((), (0,))


def test_hints_and_reviews_follow_the_servers_settings_at_once():
    table = Table("simple", "2S 3S")
    assert "hint" in table.offered()
    table.settings = GuildSettings(hints=False)
    assert "turned off" in table.refusal("hint")
    assert "turned off" in table.press("stand").refusal("review")


def test_the_last_move_is_told_however_many_cards_follow_it():
    table = Table("simple", "KS 8S 2H 3H 2D 4C 9C").time_out()
    assert table.screen.story[0] == "{0} is away and stands on 18."
