"""An entrant who never comes is refunded, and wins nothing."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from engine.games.poker.tournament.levels import SPEEDS
from engine.text.errors import Refused
from tests.support import game_json
from tests.support.saved_values import upgraded_game
from tests.support.tournament import MANAGER, WALLET, Event, ViewKeyCheck

LEVEL = SPEEDS["normal"].level_seconds
SAVED_BY_6C1867D = Path(__file__).parents[4] / "fixtures" / "snapshot-1-tournament-away.json"
CALM, WILD = ("check", "call"), ("allin", "call", "check")


def play(event, absent, moves, until=lambda game: False):
    """All but the `absent` make the first of `moves` that is open to them."""
    while not (event.game.closed or until(event.game)):
        if not event.game.hold and (present := event.awaited - set(absent)):
            offered = event.offered(min(present))
            event.press(min(present), next(move for move in moves if move in offered))
        else:
            event.time_out()
    return event


def is_away(player):
    return lambda game: game.table_of(player).seats.seat(player).timed_out


def nets(event, players):
    return [event.wallets[player] - WALLET for player in range(players)]


@pytest.mark.parametrize("absent", range(3))
def test_three_enter_and_one_never_presses_a_button(absent):
    event = play(Event(3, buyin="100"), [absent], WILD)
    assert (sorted(nets(event, 3)), nets(event, 3)[absent]) == ([-100, 0, 100], 0)
    assert {(f.place, f.players, f.prize) for f in event.finishes.values()} == {
        (1, 2, 200), (2, 2, 0)
    }  # fmt: skip
    assert absent not in event.finishes
    assert f"No-shows, refunded: {{{absent}}}" in event.text()
    assert "you were taken out.** Your buy-in was returned." in event.text(absent)


def test_they_go_with_their_chips_before_level_three_is_dealt_and_the_prizes_follow():
    event = play(Event(7, buyin="100"), [0, 6], CALM, lambda game: game.level == 2)
    assert "Prizes: 350 · 210 · 140" in event.text()
    assert "taken out by level 3" in event.text(6)
    play(event, [0, 6], CALM, lambda game: game.tables[0].deal.blinds == (20, 40))
    assert sorted(event.game.tables[0].deal.owners) == [1, 2, 3, 4, 5]
    assert nets(event, 7) == [0, -100, -100, -100, -100, -100, 0]
    assert all(part in event.text() for part in ("5 of 5 left", "Prizes: 325 · 175"))
    assert (event.game.host, event.game.seated) == (1, {1, 2, 3, 4, 5})


def test_one_who_comes_in_time_stays_and_is_never_refunded():
    event = play(Event(3, buyin="100"), [2], CALM, lambda game: game.level == 2)
    play(event.press(2, "sit-in"), [2], CALM, lambda game: game.level == 4)
    assert 2 in event.game.stacks
    assert sorted(nets(play(event, [2], WILD), 3)) == [-100, -100, 200]


def test_no_place_is_given_while_someone_may_be_a_no_show():
    event = play(Event(9, buyin="100"), [8], WILD, lambda game: game.out)
    assert (event.finishes, 8 in event.game.stacks) == ({}, True)
    assert "once any no-shows are taken out" in event.text(event.game.out[0][0])
    play(event, [8], WILD)
    assert {finish.players for finish in event.finishes.values()} == {8}
    assert sum(finish.prize for finish in event.finishes.values()) == 800


def test_no_shows_at_many_tables_leave_one_final_table():
    absent = range(4, 20)
    event = play(Event(20, buyin="100"), absent, CALM, lambda game: game.level == 4)
    assert (event.sizes, event.game.prizes, nets(event, 20)[4:]) == ([4], [400], [0] * 16)
    assert ", +13" in event.text()


@pytest.mark.parametrize("players", [2, 3, 9])
def test_if_only_one_comes_it_is_called_off(players):
    event = play(Event(players, buyin="100"), range(1, players), WILD)
    assert (nets(event, players), event.finishes) == ([0] * players, {})
    assert "Too few showed up" in event.text(0)


@pytest.mark.parametrize("comes", [False, True])
def test_the_last_who_has_not_left_wins_only_by_showing_up(comes):
    event = Event(3, buyin="100").press(0, "forfeit").press(1, "forfeit")
    play(event, [] if comes else [2], CALM)
    assert nets(event, 3)[2] == (200 if comes else 0)
    assert (2 in event.finishes) == comes


def test_a_no_show_can_enter_late_and_a_late_entry_is_no_no_show():
    event = Event(3, buyin="100", late=5).press(3, "join")
    play(event, [2, 3], CALM, lambda game: 2 not in game.stacks)
    assert nets(event, 4) == [-100, -100, 0, -100]
    event.press(2, "join")
    assert (event.game.stacks[2], "No-shows" in event.text()) == (2_000, False)
    play(event, [2, 3], WILD)
    assert {finish.paid for finish in event.finishes.values()} == {100}
    assert len(event.finishes) == 4


def test_re_entries_stay_in_the_pool():
    event = play(Event(3, buyin="100", late=1), [2], WILD, lambda game: game.out)
    play(event.press(event.game.out[0][0], "join"), [2], WILD)
    assert (nets(event, 3)[2], max(event.places.values(), key=lambda p: p[1])) == (0, (1, 300))


def test_one_who_is_blinded_out_is_refunded_too():
    event = play(Event(3, buyin="100"), [2], CALM, lambda game: not game.in_round)
    (table,) = event.game.tables
    event.game = replace(
        event.game, tables=(table.with_seat(replace(table.seats.seat(2), stack=1)),)
    )
    play(event, [2], CALM, lambda game: 2 not in game.stacks)
    assert (event.game.level, nets(event, 3), event.finishes) == (1, [-100, -100, 0], {})


def test_one_whom_a_manager_removed_wins_nothing_and_cannot_come_back():
    event = Event(3, buyin="100", late=5).press(MANAGER, "remove-playing-2")
    play(event, [2], CALM, lambda game: 2 not in game.stacks)
    assert nets(event, 3)[2] == 0
    with pytest.raises(Refused, match="removed"):
        event.press(2, "join")


def test_a_cancel_refunds_whoever_has_not_played_and_shares_the_rest():
    event = play(Event(4, buyin="100"), [3], CALM, is_away(3)).press(MANAGER, "cancel-playing")
    assert (nets(event, 4)[3], event.finishes.keys()) == (0, {0, 1, 2})
    assert sum(finish.prize for finish in event.finishes.values()) == 300


def test_a_cancel_before_two_have_played_refunds_everyone():
    event = Event(3, buyin="100").play("call").press(MANAGER, "cancel-playing")
    assert (nets(event, 3), event.finishes) == ([0, 0, 0], {})
    assert "No-shows" not in event.text()


def test_in_practice_a_no_show_has_no_result_and_a_computer_is_never_one():
    event = play(Event(2, computers=2), [1], CALM, lambda game: 1 not in game.stacks)
    assert "No-shows, taken out: {1}" in event.text()
    assert "buy-in" not in event.text(1)
    play(event, [1], WILD)
    assert {player: finish.players for player, finish in event.finishes.items()} == {0: 3}


def test_alone_against_computers_a_player_who_is_slow_to_begin_is_waited_for():
    event = play(Event(1, computers=1), [0], CALM, lambda game: game.hold)
    assert event.press(0, "sit-in").game.hold is None


def test_nobody_in_a_tournament_that_the_last_release_began_is_a_no_show():
    event = Event(3, buyin="100")
    event.put(upgraded_game(SAVED_BY_6C1867D))
    event.set_level(3)
    play(event.press(0, "sit-in"), [1, 2], WILD)
    assert (sorted(nets(event, 3)), len(event.finishes)) == ([-100, -100, 200], 3)


@pytest.mark.parametrize("seed", range(40))
def test_whoever_never_presses_keeps_their_wallet_and_the_others_share_their_own_pool(seed):
    luck = Random(seed)
    players = luck.choice((2, 3, 4, 5, 7, 9, 12, 18))
    absent = set(luck.sample(range(players), luck.randint(1, players)))
    event = Event(players, seed=str(seed), buyin="111", late=luck.choice((0, 1, 4)), speed="turbo")
    pressed, wildness, check = set(), luck.choice((0.02, 0.3)), ViewKeyCheck(None, 0, 1)
    while not event.game.closed:
        pressed |= _step_at_random(event, luck, set(range(players + 1)) - absent, wildness)
        game = event.game
        assert sum(game.stakes.values()) == game.unpaid or (game.closed and not event.finishes)
        assert game_json.decode(game_json.encode(game)) == game
        check(event)
    assert not game.stakes
    assert event.finishes.keys() in (set(), pressed)
    assert all(finish.players == len(pressed) for finish in event.finishes.values())
    for player, net in enumerate(nets(event, players + 1)):
        finish = event.finishes.get(player)
        assert net == (finish.prize - finish.paid if finish else 0)


def _step_at_random(event, luck, present, wildness):
    """Returns who pressed anything."""
    game, roll, player = event.game, luck.random(), luck.choice(sorted(present))
    event.now += 3 * luck.random()
    if event.run_levels().game.closed:
        return set()
    offered = event.offered(player)
    rare = [name for name in ("join", "sit-in") if name in offered and roll < 0.1]
    rare += ["forfeit"] * ("forfeit" in offered and roll > 0.995)
    if rare:
        event.press(player, rare[0])
        return {player}
    if 0.5 < roll < 0.502:
        event.press(MANAGER, "cancel-playing")
    elif 0.6 < roll < 0.603:
        event.dismiss(luck.choice(game.players))
    elif event.now >= event.deadline or not (awaited := event.awaited & present):
        event.time_out()
    else:
        offered = event.offered(player := luck.choice(sorted(awaited)))
        moves = WILD if luck.random() < wildness else CALM
        event.press(player, next(move for move in moves if move in offered))
        return {player}
    return set()
