"""The lobby, the host's and a manager's powers, and deals."""

from statistics import fmean

import pytest

from benchmarks.tournaments.length import minutes
from engine.games.guild_settings import GuildSettings
from engine.text.errors import Refused
from tests.support.tournament import MANAGER, WALLET, Event, ViewKeyCheck

CARDS = "Ah Ad Kh Kd Qh Qd 7c 4d 7d 4h 7h 4s 7s 4c 2c 3d 8h 9s Jd"


def refusal(event, player, name):
    with pytest.raises(Refused) as refused:
        event.press(player, name)
    return str(refused.value)


def test_the_lobby_shows_the_levels_the_prizes_and_the_length():
    text = Event(8, buyin="100", start=False).text()
    for part in ("8 have entered", "400 · 240 · 160", "about 45 min", "10/20, 15/30", "level 5"):
        assert part in text


@pytest.mark.parametrize(("speed", "said"), [("turbo", 20), ("normal", 45), ("slow", 95)])
def test_eight_players_take_about_as_long_as_the_lobby_says(speed, said):
    assert f"about {said} min" in Event(8, speed=speed, start=False).text()
    assert fmean(minutes(speed, 8, seed) for seed in range(2)) == pytest.approx(said, rel=0.35)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"buyin": "100", "computers": 1}, "always practice"),
        ({"buyin": "5"}, "too little"),
        ({"buyin": "20k"}, "You have only"),
        ({"stack": "100"}, "A stack can be 500"),
        ({"speed": "fast"}, "Turbo, Normal or Slow"),
        ({"late": 11}, "up to 10 levels"),
        ({"starts": "31 days"}, "up to 30 days"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(Refused, match=cause):
        Event(1, **options)


def test_leaving_removal_and_cancelling_before_the_start_refund_in_full():
    event = Event(4, buyin="100", start=False).press(1, "leave").press(0, "remove-2")
    assert (event.wallets[1], event.wallets[2], event.wallets[3]) == (WALLET, WALLET, WALLET - 100)
    assert "removed" in refusal(event, 2, "join")
    assert "for the host" in refusal(event, 3, "cancel")
    event.press(0, "cancel")
    assert (set(event.wallets.values()), event.finishes) == ({WALLET}, {})
    assert "{0} cancelled" in event.text()


def test_the_sixty_fifth_is_turned_away():
    assert "full" in refusal(Event(64, start=False), 64, "join")


def test_a_scheduled_one_holds_no_seat_until_it_starts_and_then_calls_everyone_once():
    event = Event(3, starts="10m", start=False)
    assert (event.game.seated, event.deadline) == (frozenset(), event.now + 600)
    assert "by itself" in refusal(event, 0, "start")
    assert (event.time_out().step.summons, event.game.seated) == (True, {0, 1, 2})
    assert (event.time_out().step.summons, event.game.level) == (False, 1)
    assert event.awaited


def test_a_start_that_falls_in_downtime_comes_as_soon_as_the_bot_is_back():
    event = Event(2, starts="1h", start=False)
    event.now = event.online_since = event.now + 9_000
    assert event.time_out().game.started


@pytest.mark.parametrize(
    ("players", "chips", "why"), [(1, True, "Too few"), (2, False, "turned off")]
)
def test_a_scheduled_one_that_cannot_start_is_refunded(players, chips, why):
    event = Event(players, buyin="100", starts="10m", start=False)
    event.settings = GuildSettings(chips=chips)
    assert why in event.time_out().text()
    assert set(event.wallets.values()) == {WALLET}


def test_after_the_start_the_host_can_neither_remove_the_leader_nor_cancel():
    event = Event(3, buyin="100")
    game = event.game
    for name in ("remove-1", "remove-playing-1", "cancel-playing"):
        assert "Manage Server" in refusal(event, 0, name)
    for name in ("cancel", "leave", "start"):  # a lobby's buttons, pressed late
        refusal(event, 0, name)
    assert event.game == game


def test_a_manager_can_remove_a_player_whose_stack_is_then_blinded_away():
    event = Event(3, buyin="100").press(MANAGER, "remove-playing-1")
    assert "{99} removed {1}." in event.text()
    assert event.offered(1).keys().isdisjoint({"sit-in", "join", "fold"})
    while event.game.hands < 5:
        assert 1 not in event.awaited
        if not event.awaited:
            event.time_out()
        else:
            event.play("call" if "call" in event.offered(*event.awaited) else "check")
    assert event.game.stacks[1] < 2_000


def test_once_all_others_have_left_the_one_who_stayed_wins_whatever_the_stacks():
    event = Event(2, buyin="100")
    leader, other = event.rig([3_000, 1_000], "")
    event.press(leader, "forfeit")
    while not event.game.closed:
        event.play("call")
    assert (event.places, event.game.hands) == ({other: (1, 200), leader: (2, 0)}, 1)


def test_the_host_has_three_pauses_and_none_once_they_have_left():
    event = Event(4)
    for _ in range(3):
        event.press(0, "pause").press(0, "resume")
    assert "every pause" in refusal(event, 0, "pause")
    event.press(MANAGER, "pause").press(0, "forfeit")
    assert "for the host" in refusal(event, 0, "resume")


def test_a_player_who_is_taken_away_costs_the_next_none_of_their_turn():
    event = Event(3).play("call")
    event.now += 29
    assert event.dismiss(event.game.actor).deadline == event.now + 30


def three_left():
    """Of seven at 100, with stacks in the proportion 50/30/20."""
    event = Event(7, buyin="100")
    owners = event.rig([6_600, 100, 100, 100, 100, 4_200, 2_800], CARDS)
    event.play("call call call fold fold allin call call call call")
    return event, owners[0], *owners[5:]


def test_cancelling_shares_what_is_left_by_icm_and_a_hand_in_progress_does_not_count():
    event, *left = three_left()
    event.time_out().play("raise-pot").press(MANAGER, "cancel-playing")
    assert [event.places[player] for player in left] == [(1, 269), (2, 229), (3, 202)]


def test_a_deal_waits_for_the_hand_shows_the_shares_and_needs_everyone():
    event, one, two, three = three_left()
    event.press(three, "offer")
    assert all(share in event.text() for share in ("269", "229", "202"))
    agree = f"agree-{event.game.hands}"
    event.press(one, agree).press(two, agree).press(three, "decline")
    assert "once in each level" in refusal(event, three, "offer")
    event.time_out().press(one, "offer")
    assert not any(name.startswith("agree") for name in event.offered(two))
    event.play("fold fold")
    refusal(event, two, agree)
    for player in (one, two, three):
        assert not event.game.closed
        event.press(player, f"agree-{event.game.hands}")
    assert (event.game.ending, sum(prize for _, prize in event.places.values())) == ("deal", 700)


def test_a_pause_does_not_cancel_an_offer():
    event, one, *_ = three_left()
    event.time_out().press(one, "offer").press(MANAGER, "pause").press(MANAGER, "resume")
    assert event.play("fold fold").game.offer.shares


def test_an_offer_that_is_not_answered_lapses():
    event, one, *_ = three_left()
    assert event.press(one, "offer").time_out().time_out().awaited


def test_a_host_who_is_taken_away_passes_that_on():
    event = Event(3, buyin="100", start=False).dismiss(0)
    assert (event.game.host, event.wallets[0]) == (1, WALLET)


def test_each_step_of_a_deal_redraws_every_seat_that_shows_it():
    event = Event(3, buyin="100").all_show_up()
    event.after_step = ViewKeyCheck(None, 0, 1, 2)
    event.play("fold").press(0, "offer").press(1, "decline").press(1, "offer").play("fold")
    assert "offers a deal" in event.press(0, "agree-1").press(1, "agree-1").text(2)
