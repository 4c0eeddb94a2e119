"""The all-in: hands turned up, a street at a time, and then the showdown."""

import pytest
from msgspec.structs import replace

from engine.games.game import PUBLIC, Action, News
from engine.text.errors import Refused
from tests.support.holdem import Table, stacked
from tests.support.tournament import MANAGER, Event, play_at_random

# Kings flop a set, and aces find theirs on the river.
KINGS_ACES = "Ks Kh As Ah Kc 7d 2c 3s Ad"


def all_in():
    table = Table(2, top=KINGS_ACES, paced=True)
    table.press(0, "start")
    return table.play("allin call")


def test_the_board_comes_a_street_at_a_time_with_each_hands_chance():
    table, seen = all_in(), []
    assert [row.cards for row in table.screen.seats] == [("AS", "AH"), ("KS", "KH")]
    while table.game.in_round:
        board, screen = table.game.table.deal.hand.board, table.screen
        seen.append((len(board), *(row.note for row in screen.seats), screen.status))
        assert (table.results, table.stacks) == ([], {0: 1_000, 1: 1_000})
        table.time_out()
    assert seen == [
        (0, "**83%**", "**17%**", "🔥 **All-in!** {0} is ahead."),
        (3, "**9%**", "**91%**", "🔥 **All-in!** {1} is ahead."),
        (4, "**5%**", "**95%**", "🔥 **All-in!** {1} is ahead."),
    ]
    assert table.stacks == {0: 2_000, 1: 0}


def test_a_folded_hand_stays_hidden_and_does_not_change_the_chances():
    def notes(folded):
        table = Table(3, top=f"{folded} Ks Kh As Ah", paced=True)
        table.press(0, "start")
        return [(row.cards, row.note) for row in table.play("allin fold call").screen.seats]

    assert notes("Kd Kc") == notes("2d 7c")
    assert notes("Kd Kc")[1] == ((), "995 · folded")


def test_one_who_leaves_with_chips_behind_keeps_their_hand():
    table = Table(2, top=KINGS_ACES, paced=True)
    table.change_seat(1, stack=300)
    table.press(0, "start")
    table.play("call allin call").press(0, "leave")
    while table.game.in_round:
        table.time_out()
    assert table.game.night.of(0).left_with == 1_300


def test_a_pause_does_not_hold_it_up_and_a_hint_has_nothing_to_say():
    table = all_in()
    table.press(0, "pause")
    with pytest.raises(Refused, match="nothing to decide"):
        table.ask(0, "hint")
    for _ in range(3):
        table.time_out()
    assert (table.stacks[0], table.game.stopped) == (2_000, True)


def test_it_can_be_skipped_only_alone_against_computers():
    assert not any(name.startswith("skip") for name in all_in().labels(0))
    table = Table(top="As Ah Ks Kh", computers=1, level="easy", paced=True).play("allin")
    table.press(0, table.seat_button(0, "Skip").name)
    assert len(table.game.table.deal.hand.board) == 5


def test_a_showdown_tells_each_pot_with_its_five_cards_and_what_they_beat():
    table = stacked(50, 200, 200).play("allin allin allin")
    assert table.screen.status.splitlines() == [
        "🏆 **{0} wins the main pot of 150 with a pair of Aces.**",
        "A♥️ A♦️ K♦️ 9♠️ 8♥️",
        "-# Beats {1}: a pair of Queens",
        "🏆 **{1} wins the side pot of 300 with a pair of Queens.**",
        "Q♥️ Q♦️ K♦️ 9♠️ 8♥️",
        "-# Beats {2}: a pair of Jacks",
    ]
    assert [row.label for row in table.screen.seats] == ["🏆 {0} 🔘", "🏆 {1}", "{2}"]
    assert (table.screen.seats[2].cards, table.screen.seats[2].note) == (("JH", "JD"), "0 · −200")
    assert table.game.waits()[0].seconds == 10


def short_stack_has_aces():
    table = Table(5, top="Qh Qd Kh Kd 4c 5c 6c 6d Ah Ad As Ac Qs 9s 2d", paced=True)
    table.change_seat(0, stack=50)
    table.press(0, "start")
    return table.play("fold fold allin allin call").time_out()


def test_those_who_play_for_a_side_pot_have_its_chances_too():
    screen = short_stack_has_aces().screen
    assert [row.note for row in screen.seats[:3]] == [
        "**100%**",
        "**0%** · side **91%**",
        "**0%** · side **9%**",  # a king, without the last queen, on 81 boards of 903
    ]
    assert screen.status == "🔥 **All-in!** {0} and {1} are ahead."


def test_a_larger_table_tells_its_largest_pot_in_full_and_any_other_in_a_line():
    assert short_stack_has_aces().time_out().time_out().screen.status.splitlines() == [
        "-# Main pot: {0} 150 A♥️ A♦️ A♠️ A♣️ Q♠️",
        "🏆 **{1} wins the side pot of 1,900 with a full house, Queens over Aces.**",
        "Q♥️ Q♦️ Q♠️ A♠️ A♣️",
        "-# Beats {2}: two pairs, Aces and Kings",
    ]


def all_in_event():
    event = Event(2, buyin="100", paced=True).play("fold")
    _, aces = event.rig([2_000, 2_000], KINGS_ACES)
    return event.play("allin call"), aces


def test_a_paused_tournament_finishes_its_run_out():
    event, aces = all_in_event()
    event.press(0, "pause")
    for _ in range(3):
        event.time_out()
    assert event.places[aces] == (1, 200)


def test_cancelling_cannot_undo_an_all_in():
    event, aces = all_in_event()
    assert event.press(MANAGER, "cancel-playing").places[aces] == (1, 200)
    assert event.game.champion == aces


@pytest.mark.parametrize("seed", range(3))
def test_at_any_of_its_tables_nothing_on_show_depends_on_the_cards_to_come(seed):
    def shown(game, context):
        menus = (c.name for c in game.choices(0, context) if c.name.startswith(("watch", "stand")))
        return [
            *(game.screen(viewer, context) for viewer in (PUBLIC, *game.players)),
            *(game.ask(Action(0, name), context) for name in menus),
            game.announcement([News("bubble")], context),
        ]

    def check(event):
        game, context = event.game, event.context()
        for at, table in enumerate(game.tables):
            if table.is_running_out:
                deal = replace(table.deal, deck=replace(table.deal.deck, key="another order"))
                other = replace(table, deal=replace(deal, chances=()).play_on(away=()))
                tables = (*game.tables[:at], other, *game.tables[at + 1 :])
                assert shown(replace(game, tables=tables), context) == shown(game, context)
                boards.append((table.run_out().deal.hand.board, other.run_out().deal.hand.board))

    boards = []
    play_at_random(seed, 12, check)
    assert any(board != other for board, other in boards)
