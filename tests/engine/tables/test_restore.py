"""Any start may be from a restored copy, whose seeds and hands have since been seen."""

import random

import pytest
from msgspec.structs import replace

from engine.store import history
from engine.store.schema import DAY
from engine.tables import past_rounds, privacy, season_end
from engine.tables.play_move import play_move
from engine.tables.restore import QUICK_RESTART_SECONDS, load_safe
from engine.tables.table_state import state_of
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    LOSING,
    OTHER_CHANNEL,
    WINNING,
    click,
    screen_of,
)
from tests.support.random_tables import SETUPS, play, secrets_in


def loaded(backend, table):
    return backend.show(
        backend.do(lambda db, now: state_of(db, load_safe(db, table.table_id, now), now))
    )


def press_at_a_later_turn(backend, table, member, choice):
    later = replace(click(table, member, choice), turn=table.game.turn + 1)
    return backend.do(play_move, later)


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("steps", [0, 1, 2, 3, 5, 8, 13, 21])
@pytest.mark.parametrize(("game", "options"), SETUPS, ids=str)
def test_no_game_deals_a_new_round_from_a_seed_that_it_held(backend, game, options, steps):
    dice = random.Random(steps)
    table = play(backend, backend.open(ANN, game, **options), dice, steps)
    if table.closed:
        return
    held = secrets_in(backend, "live_tables", "snapshot")
    assert held
    backend.restart(after=DAY)
    after = loaded(backend, table)
    is_off = table.game.staked and table.game.in_round
    assert (after.notice == "called off") == is_off
    assert after.game.in_round == (table.game.in_round and not is_off)
    assert screen_of(after).status
    rounds = backend.count("history")
    while after.game.in_round and backend.count("history") == rounds:  # practice goes on
        after = play(backend, after, dice, 1)
    backend.sql("DELETE FROM history")
    play(backend, after, dice, 25)
    backend.run_out_the_clocks()
    rows = (row for m in (ANN, BOB, CAT) for row in backend.run(history.everywhere, m.user_id))
    decks = (deck for row in rows for deck in row.saved.result.decks if not deck.stacked)
    assert not held & {deck.seed for deck in decks}
    assert backend.count("damaged_tables") == 0


@pytest.mark.parametrize(
    ("gap", "chips"), [(QUICK_RESTART_SECONDS, 900), (QUICK_RESTART_SECONDS + 1, 1000)]
)
def test_a_staked_hand_goes_on_only_after_a_quick_restart(backend, gap, chips):
    table = backend.open(ANN, "casino", bet="100", top=LOSING)
    backend.restart(after=gap)
    backend.now += 300  # what counts is the start, and not the press
    backend.do(play_move, click(table, ANN, "stand"))
    assert backend.chips(ANN) == (chips, 0)


@pytest.mark.parametrize(
    "meet",
    [
        lambda backend, table: backend.sweep(),
        lambda backend, table: backend.do(play_move, click(table, ANN, "stand")),
        lambda backend, table: backend.do(play_move, click(table, CAT, "hit")),
        lambda backend, table: backend.open(ANN, "casino"),
        lambda backend, table: backend.do(privacy.exclude, ANN.user_id, 1),
        lambda backend, table: backend.do(season_end.wind_up_table, table.table_id),
    ],
    ids=["clock", "press", "stranger", "command", "break", "season"],
)
def test_nothing_settles_a_hand_that_may_have_been_seen(backend, meet):
    table = backend.press(backend.open(ANN, "casino", bet="100", top="TS AH KS 8H"), ANN, "insure")
    backend.restart(after=DAY)
    meet(backend, table)
    saved = backend.load(table)
    assert (backend.chips(ANN), saved.game.closed, saved.notice) == ((1000, 0), True, "called off")


def test_a_press_from_a_later_turn_shows_that_a_recent_hand_is_a_copy(backend):
    table = backend.holdem(ANN, BOB, buyin="200")
    backend.restart(after=60)
    assert loaded(backend, table).game.in_round
    after = press_at_a_later_turn(backend, table, ANN, "allin").table
    assert (after.notice, after.game.in_round) == ("called off", False)
    assert [backend.chips(member) for member in (ANN, BOB)] == [(800, 200)] * 2


@pytest.mark.parametrize("restarts", [False, True])
def test_such_a_press_cannot_cancel_a_hand_that_was_dealt_since_the_start(backend, restarts):
    table = backend.holdem(ANN, BOB, buyin="200")
    if restarts:
        backend.restart(after=60)
        table = backend.press(backend.press(table, backend.actor(table), "fold"), ANN, "next")
    result = press_at_a_later_turn(backend, table, ANN, "fold")
    assert (type(result.private), result.table.game.in_round) == (Refused, True)


def test_a_tournament_player_whose_last_table_was_further_on_calls_nothing_off(backend):
    table = backend.open(ANN, "tournament", buyin="50")
    table = backend.press(backend.press(table, BOB, "join"), ANN, "start")
    table = backend.press(backend.press(table, ANN, "pause"), ANN, "resume")
    backend.restart(after=60)
    assert table.turn_of(ANN.user_id) < table.game.turn
    stale = replace(click(table, ANN, "fold"), turn=table.game.turn)
    assert backend.do(play_move, stale).table.game.in_round


def test_holdem_keeps_its_seats_and_stacks_as_at_the_deal_and_repays_a_leaver(backend):
    table = backend.holdem(ANN, BOB, CAT, buyin="200")
    raiser = backend.actor(table)
    table = backend.press(table, raiser, "raise", "50")
    backend.press(table, raiser, "leave")
    backend.restart(after=DAY)
    after = loaded(backend, table)
    assert sorted(map(backend.chips, (ANN, BOB, CAT))) == [(800, 200), (800, 200), (1000, 0)]
    assert (backend.chips(raiser), after.notice) == ((1000, 0), "called off")
    stayer = next(member for member in (ANN, BOB) if member != raiser)
    assert backend.press(after, stayer, "start").notice is None


def test_play_again_deals_a_new_deck_and_neither_the_table_nor_the_proof_hides_that(backend):
    table = backend.press(backend.open(ANN, "showdown"), ANN, "cut", "my phrase")
    backend.restart(after=1)
    after = backend.press(table, ANN, "again")
    (proof,) = backend.run(past_rounds.everywhere, ANN.user_id)[0].proofs
    assert proof.commitment != table.game.next_deck.commitment
    assert (after.notice, proof.announced, proof.phrases) == ("restored", False, ())
    assert backend.press(after, ANN, "again").notice is None
    assert backend.run(past_rounds.everywhere, ANN.user_id)[0].proofs[0].announced


def test_the_cut_form_shows_the_new_deck_and_one_from_before_is_refused(backend):
    table = backend.open(ANN, "showdown")
    old_form = backend.do(play_move, click(table, ANN, "cut")).private
    backend.restart(after=1)
    form = backend.do(play_move, click(table, ANN, "cut")).private
    for opened, cuts in ((old_form, 0), (form, 1)):
        answer = replace(click(table, ANN, "cut", "my phrase"), subject=opened.subject)
        assert len(backend.do(play_move, answer).table.game.next_deck.cuts) == cuts
    backend.press(table, ANN, "again")
    (proof,) = backend.run(past_rounds.everywhere, ANN.user_id)[0].proofs
    assert (proof.announced, proof.commitment.startswith(form.subject)) == (True, True)


def test_a_deck_that_nobody_had_been_shown_is_replaced_without_a_word(backend):
    table = backend.open(ANN, "casino", bet="100", top=WINNING)
    backend.restart(after=1)
    after = backend.press(table, ANN, "stand")
    assert after.game.next_deck.seed != table.game.next_deck.seed
    assert (after.notice, after.game.next_deck.unannounced) == (None, False)


@pytest.mark.parametrize(("deck", "gap"), [("classroom", DAY), ("shuffled", 60)])
def test_the_teaching_order_keeps_its_place_and_so_does_any_deck_over_a_quick_restart(
    backend, deck, gap
):
    table = backend.open(ANN, "classroom", deck=deck)
    table = backend.press(backend.press(table, ANN, "stand"), ANN, "stand")
    backend.restart(after=gap)
    expected = table.game.round.deck.deal(4)[1]
    assert backend.press(table, ANN, "again").game.round.deck == expected


def test_a_damaged_table_does_not_stop_the_rest(backend):
    torn = backend.open(ANN, "casino", bet="100", top=LOSING)
    backend.open(ANN, "casino", OTHER_CHANNEL, bet="100", top=LOSING)
    backend.sql("UPDATE live_tables SET snapshot = :s WHERE id = :id", s=b"{", id=torn.table_id)
    backend.restart(after=DAY)
    assert (len(backend.sweep()), backend.chips(ANN)) == (2, (1000, 0))


@pytest.mark.parametrize("hands_before", [0, 1])
@pytest.mark.parametrize("game", ["holdem", "tournament"])
def test_the_blinds_of_a_hand_that_is_called_off_fall_on_the_same_seats_again(
    backend, game, hands_before
):
    def running(state):
        return (state.game.tables[0] if game == "tournament" else state.game.table).running

    table = backend.open(ANN, game, buyin="200")
    for member, move in ((BOB, "join"), (CAT, "join"), (ANN, "start")):
        table = backend.press(table, member, move)
    for _ in range(hands_before):
        for _ in range(2):
            backend.press(loaded(backend, table), backend.actor(table), "fold")
        table = backend.sweep(after=10)[0].table
    before = running(table)
    backend.restart(after=DAY)
    after = loaded(backend, table)
    if game == "holdem":
        after = backend.press(after, ANN, "start")
    while not running(after):
        after = backend.sweep(after=10)[0].table
    assert (running(after).owners, running(after).posted) == (before.owners, before.posted)


def test_a_join_that_is_the_first_press_after_a_restore_buys_in_from_the_wallet(backend):
    table = backend.holdem(ANN, BOB, buyin="200")
    backend.restart(after=1000)
    assert backend.press(table, CAT, "join").notice == "called off"
    assert backend.chips(CAT) == (800, 200)
