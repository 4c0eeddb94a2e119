"""What a tournament announces, and what its screens tell a regular."""

import pytest
from msgspec.structs import replace

from engine.games.game import PUBLIC, News
from engine.games.poker.tournament.news import due
from tests.support.english import rendered
from tests.support.tournament import MANAGER, Event, play_at_random


def announced(event, *kinds):
    return rendered(event.game.announcement([*map(News, kinds)], event.context()).body)


@pytest.mark.parametrize("seed", range(6))
def test_twelve_make_one_final_table_one_bubble_at_most_and_the_result_last(seed):
    event = play_at_random(seed, 12)
    assert event.news[-1] == "result"
    assert len(event.news) == len(set(event.news))
    assert ("final table" in event.news) == (len(event.game.entrants) > 8)
    result = announced(event, "result")
    assert len(result.seats) == len(event.game.entrants)
    (winner,) = (player for player, (place, _) in event.places.items() if place == 1)
    assert [row.label for row in result.seats if "🥇" in row.label] == [f"🥇 {{{winner}}}"]
    assert result.banner == f"🥇 **{{{winner}}} is the champion!**"
    assert event.text(winner).startswith("🥇 **You won the tournament!**")


def test_the_bubble_is_told_one_place_from_the_money():
    event = Event(5, buyin="100").all_show_up()
    while event.game.in_round:
        event.play("fold")
    event.rig([100, 100, 900, 900, 900], "2c 7d 3c 8d Ah Ad 4c 4d 5c 5d As Kd 9h Jh Qc")
    event.play("allin fold fold call call")
    assert event.news == ["bubble"]
    assert "2 places are paid" in announced(event, "bubble").banner


def test_a_bubble_waits_for_a_final_table_that_is_about_to_form():
    """Of 28, six are paid, and seven are left."""
    game = Event(28, buyin="10").all_show_up().game

    def with_tables(*sizes):
        tables = (
            replace(table, seats=replace(table.seats, seats=table.seats.seats[:size]))
            for table, size in zip(game.tables, sizes, strict=False)
        )
        return replace(game, tables=tuple(tables))

    assert due(with_tables(4, 3)) == ()
    assert due(with_tables(7)) == (News("final table"), News("bubble"))


def test_a_cancelled_tournament_has_no_champion():
    event = Event(3, buyin="100").all_show_up().play("fold fold")
    event.press(MANAGER, "cancel-playing")
    assert not any("🥇" in event.text(viewer) for viewer in (PUBLIC, 0, 1, 2))


def test_a_lobby_that_nobody_joined_closes_without_a_post():
    assert Event(1, start=False).time_out().news == []
    assert Event(1, start=False, starts="10m").time_out().news == ["result"]


def test_the_standings_list_all_twelve():
    event = Event(12)
    assert len(event.game.screen(PUBLIC, event.context()).seats) == 12


def test_a_seat_has_the_next_blinds_and_the_close_of_entry():
    event = Event(3, late=10, speed="turbo")
    event.set_level(9)
    moments = rendered(event.game.screen(0, event.context())).moments
    assert [(label, at - event.now) for label, at in moments] == [
        ("⏫ Blinds 200/400 + ante", 105),
        ("🚪 Entry closes", 210),
    ]


def test_the_lobby_and_late_entry_give_the_clock():
    event = Event(2, late=1, speed="turbo", start=False)
    assert "20 seconds a turn." in event.text()
    assert "20 seconds a turn." in event.press(0, "start").text()


def test_one_who_sits_out_finishes_their_hand_and_is_then_folded_until_they_sit_in():
    event = Event(2)
    first, other = event.game.tables[0].actor, 1 - event.game.tables[0].actor
    event.press(other, "sit-out").play("call")
    assert event.awaited == {other}
    assert "You sit out from the next hand." in event.text(other)
    event.play("check fold").time_out()
    assert event.game.tables[0].deal.hand.over  # they had the small blind, and lost it at once
    assert "You are away" in event.text(other)
    event.press(other, "sit-in").time_out()
    assert event.awaited == {first}
    assert event.play("call").awaited == {other}
