import re

import pytest

from engine.coach.advice import advise
from engine.games.game import Action
from engine.games.poker.betting.decisions import decisions
from engine.games.poker.field import Field
from engine.games.poker.table.question import PokerReview, without_leavers
from engine.text.languages import ENGLISH
from tests.support.holdem import Table, dealt, hand_of
from tests.support.tournament import Event

BOARD = "Ks Qd 9c 8c 2s"


def review(seat, moves, holes, stacks=(1000, 1000), field=None):
    hand = hand_of(stacks, moves, holes=holes, board=BOARD).seen_by(seat)
    return advise(PokerReview(7, hand, seat, field), ENGLISH).split("\n\n")


def cost_in(entry):
    return float(re.search(r"cost about \*\*([\d.]+)", entry)[1])


def test_mistakes_come_first_with_their_costs_the_costliest_leading():
    heading, *entries, closing = review(1, "25 c c c 50 c 300 c", ["Ah Ad", "5h 4h"])
    assert heading == "**Hand 7, with 5♥️ 4♥️: 2 mistakes**"
    assert [entry.split("**")[1] for entry in entries] == ["River", "Turn", "Pre-flop", "Flop"]
    assert entries[0].split("\n") == [
        "**River** K♠️ Q♦️ 9♣️ 8♣️ 2♠️, pot 450, 300 to call",
        "⚠️ You: **Call**. Better: **Fold**. That cost about **29.2 big blinds**. "
        "You needed to win 40% of the time, and would win about 1%.",
    ]
    assert 1 < cost_in(entries[1]) < 6
    assert "✓ You: Raise to 25" in entries[2]
    assert "not by how the hand turned out" in closing


def test_the_pot_is_what_a_short_stack_could_win():
    _, entry, _ = review(0, "5000 c", ["7h 2d", "Ah Ad"], stacks=(300, 5000))
    assert entry.startswith("**Pre-flop**, pot 310, 290 to call")


def test_a_hand_that_was_played_well_and_lost_is_called_well_played():
    heading, entry, _ = review(0, "1000 c", ["Qh Qs", "Ah Ad"])
    assert (heading, entry.split("\n")[1]) == ("**Hand 7, with Q♥️ Q♠️: well played**", "✓ You: Call")


def test_a_move_that_costs_next_to_nothing_is_no_mistake():
    heading, entry, _ = review(1, "40 1000 f", ["Ah Ad", "Jh 9h"])[:3]
    assert heading.endswith("no clear mistake**")
    assert "≈ You: Raise to 40. I would choose Raise to 20" in entry


def test_folding_top_set_on_the_flop_is_a_mistake():
    assert review(1, "25 c 30 f", ["Ah 2d", "Kh Kc"])[0].endswith("1 mistake**")


def test_a_review_is_the_same_whatever_the_showdown_revealed():
    reviews = [review(1, "c c c c c c c c", [theirs, "5h 4h"]) for theirs in ("Ah Ad", "3h 2d")]
    assert reviews[0] == reviews[1]


def test_a_size_that_the_solver_lacks_is_priced_too():
    entry = review(1, "25 c c c c c c 700 c", ["Ah Ad", "9h 3h"])[1]
    assert entry.split("\n")[1].startswith("⚠️ You: **Bet 700**. Better: ")


@pytest.mark.parametrize(
    ("field", "words"),
    [
        (Field((500, 300, 200)), r"\*\*3\d\.\d chips of prize money"),
        (Field((50, 30, 20), in_percent=True), r"\*\*3\.\d% of the prizes"),
    ],
)
def test_in_a_tournament_a_cost_is_in_prizes(field, words):
    holes = ["2h 3d", "As Jh", "2d 3h", "7h 7d"]
    heading, entry, _ = review(1, "f 300 f c", holes, (120, 150, 30, 300), field)
    assert (heading.endswith("1 mistake**"), bool(re.search(words, entry))) == (True, True)


def test_a_move_that_a_timeout_made_is_named_and_not_graded():
    def review_after(fold):
        table = dealt(2, buyin=None, top="7h 2d Ah Ad")
        fold(table)
        return advise(table.game.ask(Action(0, "review"), table.context), ENGLISH).split("\n\n")

    heading, entry, _ = review_after(Table.time_out)
    assert heading == "**Hand 1, with A♥️ A♦️: no move of your own**"
    assert "⏳ Fold was played for you" in entry
    assert review_after(lambda table: table.play("fold"))[0].endswith("1 mistake**")


def test_a_table_tells_the_coach_of_prizes_only_in_a_tournament():
    assert Table(computers=1).game.table.deal.field is None
    (first, second) = Event(9, buyin="100").game.tables
    assert first.deal.field == Field((450, 270, 180), (2_000,) * len(second.deal.owners))
    (practice,) = Event(7).game.tables
    assert practice.deal.field == Field((50, 30, 20), in_percent=True)


def test_a_walk_has_nothing_to_review():
    assert "nothing to review" in review(0, "f", ["Ah Ad", "5h 4h"])[0]


def test_a_very_long_hand_is_bounded_work_and_fits_a_message():
    moves = " ".join(map(str, range(20, 1000, 10))) + " f"
    parts = review(1, moves, ["Ah Ad", "5h 4h"], stacks=(5000, 5000))
    assert len("\n\n".join(parts)) < 2_000
    assert parts[-2].endswith(" more.")


@pytest.mark.parametrize(
    ("seat", "moves", "hole", "stacks", "field"),
    [
        (0, "f f 300 f", "7h 2d", (300, 150, 30, 120), Field((50, 30, 20))),
        (3, "30 110 f f f f", "Ah Ad", (1000, 1000, 30, 1000, 1000, 1000), None),
        (1, "30 c c 40 c c c c 10 f", "7h 6h", (1000, 1000), None),
    ],
    ids=["a push on the bubble", "aces over a short all-in", "a bluff left out"],
)
def test_what_a_good_player_would_do_is_no_mistake(seat, moves, hole, stacks, field):
    holes = [hole if each == seat else "3s 3d" for each in range(len(stacks))]
    assert "⚠️" not in "".join(review(seat, moves, holes, stacks, field))


def test_folding_ace_king_first_in_is_a_mistake_at_a_full_table():
    holes = ["Ah Kd" if seat == 2 else "3s 3d" for seat in range(8)]
    assert review(2, "f", holes, [1000] * 8)[0].endswith("1 mistake**")


def test_hint_and_review_agree_after_a_rival_has_left():
    table = dealt(3, buyin=None, top="Ah Qd 4c 4d 9h 8h 2c 7d 9s 3h Jc")
    table.play("call call check" + " check" * 7 + " 30")
    asker, leaver = table.actor, table.game.table.deal.owners[0]
    table.press(leaver, "leave")
    asked = table.game.ask(Action(asker, "hint"), table.context)
    assert len(asked.hand.live) == 2
    table.press(asker, "call" if advise(asked, ENGLISH).startswith("**Call") else "fold")
    reviewed = table.game.ask(Action(asker, "review"), table.context)
    *_, (then, _) = ((h, m) for h, m in decisions(reviewed.hand) if m.seat == reviewed.seat)
    assert without_leavers(then, reviewed.left_at) == asked.hand
