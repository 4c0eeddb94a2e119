"""A tournament's tables, clock and places."""

import pytest
from msgspec.structs import replace

from engine.cards.reader import read_cards
from engine.games.game import Action
from engine.games.poker.betting.hand import Hand
from engine.games.poker.computers.play import take_turn
from engine.games.poker.histories.phh_reader import read_history
from engine.games.poker.tournament.balancing import next_big_blind
from engine.games.poker.tournament.levels import SPEEDS, blinds_at
from engine.games.poker.tournament.waits import LEVEL as LEVEL_WAIT
from engine.text.errors import Refused
from tests.support.tournament import WALLET, Event, ViewKeyCheck, play_at_random

BOARD = "2c 3d 8h 9s Jd"
LEVEL = SPEEDS["normal"].level_seconds


@pytest.mark.parametrize(("seed", "players"), list(enumerate((2, 3, 8, 9, 9, 17, 30, 47, 64))))
def test_random_tournaments_conserve_chips_stay_balanced_and_give_each_place_once(seed, players):
    assert play_at_random(seed, players).game.ending in ("won", "stacks")


@pytest.mark.parametrize(
    ("players", "sizes"), [(8, [8]), (9, [4, 5]), (17, [5, 6, 6]), (64, [8] * 8)]
)
def test_seats_are_drawn_as_evenly_as_possible(players, sizes):
    assert sorted(Event(players).sizes) == sizes


def test_the_draw_is_random():
    assert len({Event(6, seed=str(seed)).game.tables[0].deal.owners for seed in range(9)}) > 6


def test_a_new_level_applies_from_the_next_hand_and_later_ones_have_a_big_blind_ante():
    event = Event(3)
    event.set_level(4)
    event.now += LEVEL + 1
    event.play("fold")
    assert (event.game.level, event.game.tables[0].deal.blinds) == (5, (10, 20))
    hand = event.play("fold").time_out().game.tables[0].deal.hand
    assert [(m.seat, m.verb, m.amount) for m in hand.moves] == [
        (1, "ante", 80), (0, "blind", 40), (1, "blind", 80)
    ]  # fmt: skip
    view = event.play("fold fold").game.results()[0].view
    history = read_history(view.attachment(view.owners[0]).text)
    assert history.finished().moves == view.hand.moves


def test_a_short_big_blind_pays_its_blind_before_its_ante():
    event = Event(3)
    event.set_level(5)
    event.rig([2950, 100, 2950], "")
    posted = [(m.verb, m.amount) for m in event.game.tables[0].deal.hand.moves if m.seat == 1]
    assert posted == [("ante", 20), ("blind", 80)]


@pytest.mark.parametrize("stack", [500, 777, 2_000, 1_000_000])
def test_any_stack_starts_at_least_a_hundred_big_blinds_deep_and_blinds_only_rise(stack):
    bigs = [blinds_at(level, stack).big for level in range(1, 40)]
    assert 100 <= stack / bigs[0] < 150
    assert bigs == sorted(set(bigs))


def level_left(event):
    return event.context().deadlines[LEVEL_WAIT] - event.now


def test_pauses_and_downtime_do_not_count_and_each_turn_starts_afresh():
    event = Event(3)
    event.now += 10
    event.press(0, "pause")
    event.now += 1_000
    event.press(0, "resume")
    assert (level_left(event), event.deadline) == (LEVEL - 10, event.now + 30)
    turn, event.online_since = event.game.turns[1], event.now + 5_000
    event.now += 5_001
    event.time_out()
    assert (level_left(event), event.game.turns[1]) == (LEVEL - 11, turn)
    assert event.deadline == event.now + 30


def test_tables_play_in_parallel_each_with_its_own_clock_and_turn():
    event = Event(16)
    slow = event.game.tables[1]
    for _ in range(3):
        event.play("fold " * 7).time_out()
    assert event.game.hands == 5
    assert event.game.tables[1] == slow
    assert event.game.turn_of(slow.actor) == event.game.turns[2] != event.game.turns[1]


def test_heads_up_an_absent_player_is_folded_without_a_wait_until_they_sit_in():
    event = Event(2)
    away = event.game.actor
    while "sit-in" not in event.offered(away) or "You are away" not in event.text(away):
        waited_for = event.game.actor
        event.press(waited_for, "raise-min") if waited_for == 1 - away else event.time_out()
    stack = event.game.stacks[away]
    for _ in range(8):
        assert away not in event.awaited
        event.play("call") if event.awaited else event.time_out()
    assert event.game.stacks[away] < stack
    event.press(away, "sit-in")
    while away not in event.awaited:
        event.play("call") if event.awaited else event.time_out()
    assert "fold" in event.offered(away)


@pytest.mark.parametrize(
    ("short", "places"), [((900, 400), [(3, 200), (4, 0)]), ((400, 400), [(3, 100), (3, 100)])]
)
def test_of_two_out_in_one_hand_the_larger_stack_finishes_higher_and_equals_share(short, places):
    event = Event(8, buyin="125")
    owners = event.rig(
        [5000, *short, 10, 10, 10, 10, 9000],
        f"Ah Ad Kh Kd Qh Qd 7c 4d 7d 4h 7h 4s 7s 4c 5c 5d {BOARD}",
    )
    event.play("call call call call call fold allin call call")
    assert [event.places[owner] for owner in owners[1:3]] == places
    assert {event.places[owner] for owner in owners[3:7]} == {(5, 0)}
    assert event.wallets[owners[1]] == WALLET - 125 + places[0][1]


def test_a_winner_who_leaves_at_once_has_first_place_and_the_pool_once():
    event = Event(4, buyin="100")
    winner, *_ = event.rig([2000] * 4, f"Ah Ad Kh Kd Qh Qd 7c 4d {BOARD}")
    event.play("allin call call call")
    for name in ("leave", "forfeit"):
        with pytest.raises(Refused):
            event.press(winner, name)
    assert (event.places[winner], event.wallets[winner]) == ((1, 400), WALLET + 300)


def test_a_table_breaks_as_soon_as_the_other_has_room():
    event = Event(9)
    small = event.sizes.index(4)
    event.rig([2000] * 4, f"Ah Ad Kh Kd Qh Qd 7c 4d {BOARD}", small)
    event.play("fold fold allin call", small).time_out()
    assert event.sizes == [8]
    assert "Final table" in event.text()


def test_the_player_due_the_big_blind_moves_to_the_seat_that_pays_it_soonest():
    event = Event(16)
    event.rig([2000] * 8, f"Ah Ad Kh Kd Qh Qd 7c 4d 7d 4h 7h 4s 7s 4c 5c 5d {BOARD}")
    event.play("allin fold fold fold fold fold call call")
    due = next_big_blind(event.play("fold " * 7, 1).game.tables[1]).owner
    assert event.time_out().sizes == [7, 7]
    deal = event.time_out().game.tables[0].deal
    assert deal.big_blind_owner == due


def on_the_bubble():
    """Ten are left of 46, at two tables, and nine are paid."""
    event = Event(10, buyin="100").all_show_up()
    game = event.game
    gone = [replace(game.entrants[0], owner=n, stake=100, place=n + 1) for n in range(10, 46)]
    event.staked.update(dict.fromkeys(range(10, 46), 100))
    event.wallets.subtract(dict.fromkeys(range(10, 46), 100))
    out = tuple((n,) for n in range(45, 9, -1))
    event.put(replace(game, entrants=(*game.entrants, *gone), out=out))
    return event


def test_one_from_the_money_tables_play_hand_for_hand_and_are_ranked_together():
    event, cards = on_the_bubble(), f"Ah Ad Kh Kd Qh Qd 7c 4d 7d 4h {BOARD}"
    first = event.rig([3000, 900, 2000, 2000, 2000], cards, 0)[1]
    second = event.rig([3000, 400, 2000, 2000, 2000], cards, 1)[1]
    event.play("fold fold fold allin call", 0)
    assert "hand for hand" in event.text()
    assert (event.places, [wait.key for wait in event.game.waits()]) == ({}, [2, LEVEL_WAIT])
    event.play("fold fold fold allin call", 1)
    assert event.places == {first: (9, 161), second: (10, 0)}


def test_late_entry_and_re_entry_bring_a_full_stack_and_grow_the_pool():
    event = Event(8, buyin="100", late=1)
    _, *losers = event.rig([2000] * 8, f"Ah Ad Kh Kd Qh Qd 7c 4d 7d 4h 7h 4s 7s 4c 5c 5d {BOARD}")
    event.press(8, "join").press(9, "join")
    event.play("allin fold fold fold fold fold call call")
    assert (event.places, event.offered(losers[0])["join"]) == ({}, "Re-enter")
    event.press(losers[0], "join").press(losers[1], "join")
    assert sum(event.game.prizes) == 1_200
    assert {event.game.stacks[player] for player in (8, 9, *losers[:2])} == {2_000}
    event.set_level(2)
    with pytest.raises(Refused, match="Entry has closed"):
        event.press(10, "join")


def test_a_tournament_that_everyone_abandons_ends_by_itself_and_pays_by_stacks():
    event = Event(5, buyin="100").play("raise-pot call call call call")
    while not event.game.closed:
        event.time_out()
    leaders = sorted(event.game.stacks, key=event.game.stacks.get, reverse=True)
    assert (event.game.ending, event.places[leaders[0]]) == ("stacks", (1, 325))


def test_one_in_which_nobody_ever_moves_is_refunded():
    event = Event(9, buyin="100")
    while not event.game.closed:
        event.time_out()
    assert (event.game.ending, set(event.wallets.values())) == ("unplayed", {WALLET})


def test_a_restore_voids_the_hands_in_progress_and_every_seed():
    event = Event(9).play("raise-pot call")
    seeds = {table.next_deck.seed for table in event.game.tables}
    event.call_off()
    assert set(event.game.stacks.values()) == {2_000}
    assert not seeds & {table.deal.deck.seed for table in event.time_out().game.tables}


def test_no_two_tables_share_a_deck_and_a_hint_for_chips_gives_no_move():
    event = Event(24, buyin="10")
    assert len({d.seed for t in event.game.tables for d in (t.deal.deck, t.next_deck)}) == 6
    assert not event.game.ask(Action(0, "hint"), event.context()).with_moves


def test_when_the_last_person_is_out_the_computers_are_ranked_by_their_stacks():
    event = Event(1, computers=7)
    while not event.game.closed:
        event.play(
            "allin" if "allin" in event.offered(0) else "call"
        ) if event.awaited else event.time_out()
    assert sorted(entrant.place for entrant in event.game.entrants)[0] == 1
    assert list(event.finishes) == [0]


@pytest.mark.parametrize(("seed", "players"), [(0, 10), (5, 12), (6, 18)])
def test_a_message_changes_only_when_its_key_does(seed, players):
    play_at_random(seed, players, ViewKeyCheck(None, 0, 1, players - 1, 98))


@pytest.mark.parametrize(("cards", "verb"), [("Ah 9d", "raise"), ("7h 2d", "fold")])
def test_a_computer_with_five_big_blinds_and_an_ante_in_the_pot_shoves_or_folds(cards, verb):
    holes = [read_cards(hole) for hole in ("Kc Ks", "Qc Qs", cards, "Jc Js", "Tc Ts", "8c 8s")]
    hand = Hand.open([900, 900, 400, 900, 900, 900], holes, [40, 80, 0, 0, 0, 0], 80, antes=[0, 80])
    moves = [take_turn(hand, "Owl", "normal", str(n)).moves[-1] for n in range(50)]
    assert sum(move.verb == verb and move.all_in == (verb == "raise") for move in moves) > 25
