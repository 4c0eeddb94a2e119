"""The trainer's parts against the game's own. They run uncompiled, which saves a minute."""

import hashlib
import json
import os
from importlib.resources import files
from random import Random

os.environ["NUMBA_DISABLE_JIT"] = "1"

import numpy as np
import pytest

from engine.games.poker.strategy.from_hand import spot_of
from engine.games.poker.strategy.network import Weights, run_network, softmax
from engine.games.poker.strategy.spot import CALL, FOLD, raise_totals, spot_features
from scripts.train import betting, learning, self_play, training
from scripts.train.compiled_network import policy_of
from scripts.train.deals import HANDS, deals_on_one_board
from tests.support.random_hands import BIG_BLIND, random_opening, random_turns


@pytest.fixture(autouse=True)
def records_have_attributes(monkeypatch):
    """As they do once compiled."""
    empty = self_play.empty_tree

    def with_attributes():
        tree = empty()
        records = {
            name: getattr(tree, name).view(np.recarray) for name in ("nodes", "spots", "players")
        }
        return tree._replace(**records)

    monkeypatch.setattr(self_play, "empty_tree", with_attributes)
    monkeypatch.setattr(training, "empty_tree", with_attributes)


def test_training_shows_the_network_just_what_a_real_hand_does():
    luck, compared = Random(1), 0
    for _ in range(150):
        opening, board, blinds, antes = random_opening(luck)
        *turns, end = random_turns(luck, opening, board)
        spot = np.zeros(1, betting.SPOT).view(np.recarray)[0]
        players = np.zeros(len(blinds), betting.PLAYER).view(np.recarray)
        players.stack = [player.start / BIG_BLIND for player in opening.players]
        forced = np.array([blinds, antes]) / BIG_BLIND
        betting.open_hand(spot, players, *forced, blinds.index(BIG_BLIND))
        for hand in (turn for turn in turns if not turn.unopposed(turn.actor)):
            assert spot.actor == hand.actor
            for read in (spot_features, raise_totals):
                assert read(spot, players, 1) == pytest.approx(read(*spot_of(hand), 1))
            move, compared = end.moves[len(hand.moves)], compared + 1
            if move.verb in ("bet", "raise"):
                betting.raise_to(spot, players, move.amount / BIG_BLIND)
            else:
                (betting.fold if move.verb == "fold" else betting.call)(spot, players)
        assert spot.actor == betting.OVER
    assert compared > 500


def some_examples(luck, weights):
    examples = self_play.empty_examples(weights, 3)
    for part in (examples.spots, examples.holdings, examples.values, examples.weights):
        part[:] = luck.random(part.shape)
    examples.legal[:, :4], examples.size[0] = True, 3
    return examples


def policy(weights, examples):
    logits = run_network(weights, examples.spots, examples.holdings).logits
    return softmax(logits, examples.legal[:, None])


def test_self_play_uses_the_same_network_as_the_game():
    luck = np.random.default_rng(1)
    weights = learning.random_weights(luck)
    spots, holdings, legal, *_ = examples = some_examples(luck, weights)
    in_training = policy_of(weights, spots[0], holdings[0] @ weights.holding, legal[0])
    assert pytest.approx(policy(weights, examples)[0], abs=1e-5) == in_training.T


def test_without_its_two_adjustments_the_gradient_is_that_of_the_expected_value(monkeypatch):
    monkeypatch.setattr(learning, "_POWER", 1)
    monkeypatch.setattr(learning, "_LIFT", 0)
    luck = np.random.default_rng(2)
    weights = Weights(*(matrix.astype(float) for matrix in learning.random_weights(luck)))
    examples = some_examples(luck, weights)

    def value():
        return ((policy(weights, examples) * examples.values).sum(axis=2) * examples.weights).sum()

    for matrix, slope in zip(weights, learning.gradient(weights, examples, 0), strict=True):
        nudge, before = 1e-8 * luck.normal(size=matrix.shape), value()
        matrix += nudge
        assert value() - before == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_a_call_of_an_all_in_is_worth_the_side_pot_or_the_loss():
    luck = np.random.default_rng(3)
    deal = next(deal for deal in deals_on_one_board(luck, 20) if len(deal.stacks) == 2)
    # The rival has half a big blind left once it is posted, and holds the middle hand every time.
    deal = deal._replace(
        hero=1,
        stacks=np.array([0.75, 100]),
        blinds=np.array([1, 0.5]),
        antes=np.array([0, 0.25]),
        cards=np.zeros_like(deal.cards),
        scores=np.array([[1] * HANDS, [0, 1, 2] * (HANDS // 3)]),
    )
    weights = learning.random_weights(luck)
    examples = self_play.empty_examples(weights, 5)
    self_play.play(deal, weights, self_play.empty_tree(), examples, luck)
    loses, ties, wins = examples.values[0, :3, CALL]
    # It costs 0.25 to play for 1.75.
    assert [loses / wins, ties / wins] == pytest.approx([-0.25 / 1.5, 0.625 / 1.5])
    assert not examples.values[0, :, FOLD].any()


def test_a_seed_decides_the_weights(monkeypatch):
    monkeypatch.setattr(training, "BOARDS", 1)
    monkeypatch.setattr(training, "DEALS_A_BOARD", 1)
    monkeypatch.setattr(self_play, "_MOST_NODES", 20)
    one, again, other = (next(training.train(seed, 1)).first for seed in (1, 1, 2))
    assert (one == again).all()
    assert (one != other).any()


def test_the_record_of_how_the_weights_were_made_is_of_these_weights_and_a_finished_run():
    folder = files("engine.games.poker.strategy")
    record = json.loads(folder.joinpath("weights.json").read_text())
    assert (
        record["sha256"] == hashlib.sha256(folder.joinpath("weights.npz").read_bytes()).hexdigest()
    )
    assert record["command"].endswith(f"--steps {record['steps_done']}")
