"""A seat's buttons keep their places."""

import pytest

from tests.support.holdem import Table, dealt, stacked


def test_the_places_on_and_off_a_turn():
    table = dealt().play("30")
    assert table.seat_labels(1)[:3] == [
        ["Fold", "Call 25", "Raise…"],
        ["Min 50", "½ pot 65", "Pot 100"],
        ["All-in", "+30 s", "More"],
    ]
    assert table.seat_labels(2)[:3] == [
        ["Check/Fold", None, "Call any"],
        [None, None, None],
        [None, "Call 20", "More"],
    ]


def test_all_in_stays_put_when_no_smaller_bet_is_left():
    table = stacked(1_000, 500, 1_000).play("400 call fold")
    assert table.seat_labels(1)[:3] == [
        ["Fold", "Check", "Bet…"],
        ["Min 10", None, None],
        ["All-in", "+30 s", "More"],
    ]


def test_long_amounts_are_shortened_where_they_would_wrap_the_row():
    table = dealt(buyin="5000").play("1250")
    assert table.seat_labels(1)[:2] == [
        ["Fold", "Call 1,225", "Raise…"],
        ["Min 2.4k", "½ 2.5k", "Pot 3.8k"],
    ]
    assert table.seat_labels(2)[2][1] == "Call 1,200"


def test_another_players_rebuy_moves_no_button():
    table = dealt().play("call call 50 fold fold")

    def buttons():
        return table.seat_labels(0), table.ask(0, "more").buttons

    before = buttons()
    table.press(1, "rebuy")
    assert buttons() == before


def test_all_in_a_free_fold_and_leaving_a_hand_ask_first():
    def asking(table, player):
        game, context = table.game, table.context
        return {c.name for c in game.choices(player, context) if c.confirm} & {
            *["fold", "allin", "leave", "call"]
        }

    table = dealt()
    assert asking(table, 0) == {"allin", "leave"}
    assert asking(table.play("call call"), 2) == {"allin", "leave", "fold"}
    assert asking(table.fold_out(), 2) == set()
    assert asking(dealt().play("allin"), 1) == {"allin", "leave", "call"}


@pytest.mark.parametrize(
    ("table", "label"),
    [
        (lambda: Table(2), "Start"),
        (lambda: Table(computers=1).play("fold"), "Deal now"),
        (lambda: dealt().fold_out(), None),
        (
            lambda: stacked(100, 1_000, 1_000, top="Ah Ad Jh Jd 7c 2d Kc Ks 8h 9s 3d").play(
                "allin call fold"
            ),
            "Rebuy",
        ),
    ],
)
def test_what_the_table_waits_for_is_offered_without_opening_more(table, label):
    assert table().seat_labels(0)[2] == [None, label, "More"]
