"""The three levels, and the tables that have them."""

from collections import Counter
from random import Random

import msgspec
import pytest

from benchmarks.computers.best_response import winnings
from benchmarks.computers.matches import play_out, win_rate
from benchmarks.computers.players import NORMAL, QUICK, computer
from benchmarks.computers.recipes import MINDLESS, RECIPES
from engine.cards.card import PACK
from engine.games.poker.computers.play import COMPUTERS, LEVELS, take_turn
from engine.games.poker.strategy.mix import Play, mix
from engine.text.errors import Refused
from tests.support import game_json
from tests.support.holdem import Table
from tests.support.random_hands import some_turns


@pytest.mark.parametrize("level", LEVELS)
def test_a_decision_is_the_same_without_the_other_hands(level):
    for secret, hand in enumerate(some_turns(Random(1), 25)):
        blind = hand.seen_by(hand.actor)
        moves = [take_turn(h, "Fox", level, str(secret)).moves for h in (hand, blind)]
        assert moves[0] == moves[1]


def test_hard_plays_the_mix_in_its_shares_whatever_its_name():
    hand = next(h for h in some_turns(Random(2), 50) if max(mix(h).values()) < 60)
    names = list(COMPUTERS)
    made = Counter(take_turn(hand, names[n % 7], "hard", str(n)) for n in range(1_000))
    expected = {play.make(hand): 10 * percent for play, percent in mix(hand).items()}
    assert made == pytest.approx(expected, abs=50)


def test_at_normal_each_computer_leans_its_own_way():
    luck = Random(3)
    hands = (play_out(luck.sample(PACK, 52), [QUICK] * 3, luck) for _ in range(60))
    turns = [turn for hand in hands for turn in list(hand)[:-1]]

    def share(name, verb):
        mixes = (mix(turn, COMPUTERS[name].leaning) for turn in turns)
        return sum(n for shares in mixes for play, n in shares.items() if play.verb == verb)

    assert share("Tortoise", "fold") > 1.1 * share("Otter", "fold")
    assert share("Bull", "raise") > 1.3 * share("Fox", "raise")
    assert len({computer.leaning for computer in COMPUTERS.values()}) == len(COMPUTERS)


@pytest.mark.parametrize(
    ("hero", "rival"),
    [
        (computer("Owl", "easy"), MINDLESS["Always call"]),
        (NORMAL, RECIPES["Never looks"]),
        (QUICK, RECIPES["Never looks"]),
    ],
    ids=LEVELS,
)
def test_a_short_run_of_the_benchmark_already_shows_a_clear_win(hero, rival):
    mean, margin = win_rate(hero, [rival], 2, 500)
    assert mean > margin


def test_the_best_response_takes_exactly_the_blinds_from_a_player_who_always_folds():
    def folds(hand, holdings):
        return [Play("fold" if hand.to_call(hand.actor) else "call")], holdings[:, None] * 0 + 1.0

    mean, margin = winnings(folds, 200, from_street=0)
    assert abs(mean - 75) < margin < 20


def test_a_table_is_normal_unless_it_is_told_and_says_so_in_its_first_hand():
    assert Table(computers=2).game.table.deal.level == "normal"
    table = Table(computers=1, level="hard")
    assert "The computers' level is Hard." in [note.label for note in table.screen.notes]
    assert table.next_hand().game.table.deal.level == "hard"


def test_a_table_of_friends_can_name_the_level_of_the_computers_that_its_host_adds():
    table = Table(2, level="easy")
    table.press(0, "add-computer")
    table.press(0, "start")
    assert table.game.table.deal.level == "easy"


def test_a_table_saved_before_there_were_levels_keeps_its_easy_computers():
    saved = msgspec.json.decode(game_json.encode(Table(computers=1).game))
    del saved["table"]["level"], saved["table"]["deal"]["level"]
    table = Table(computers=1)
    table.game = game_json.decode(msgspec.json.encode(saved))
    assert (table.game.table.deal.level, table.next_hand().game.table.deal.level) == (
        "easy",
        "easy",
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "hard", "buyin": "500"}, "no buy-in"),
        ({"level": "x", "computers": 1}, "Easy, Normal or Hard"),
    ],
)
def test_a_level_that_cannot_be_had_is_refused(options, cause):
    with pytest.raises(Refused, match=cause):
        Table(**options)


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_is_a_pure_function_of_its_seed(level):
    def night(seed):
        table = Table(computers=5, level=level, seed=seed)
        return [table.next_hand().game.table.deal.hand for _ in range(5)]

    assert night("one") == night("one") != night("other")


def test_a_computer_that_loses_its_stack_plays_on_with_a_new_one():
    table = Table(computers=1, top="Kh Kd Ah Ad 2c 3d 8h 9s Jd").play("allin")
    assert table.stacks == {0: 2_000, "Owl": 0}
    table.press(0, "next")
    assert [player.start for player in table.game.table.deal.hand.players] == [2_000, 1_000]
