from random import Random

from msgspec.structs import replace

from engine.games.poker.betting.decisions import decisions
from tests.support.random_hands import random_opening, random_turns


def test_going_back_over_a_hand_finds_each_turn_as_it_stood():
    luck = Random(1)
    for _ in range(600):
        *turns, end = random_turns(luck, *random_opening(luck)[:2])
        found = list(decisions(end))
        # Blinds may be listed in another order.
        assert [replace(hand, moves=()) for hand, _ in found] == [
            replace(t, moves=()) for t in turns
        ]
        assert [move for _, move in found] == [end.moves[len(turn.moves)] for turn in turns]
