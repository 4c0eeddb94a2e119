"""A board has those who finished a staked round in its period, unless they have left."""

import pytest

from engine.store import absences, leaderboard, wallets
from engine.store.members import Member
from engine.store.schema import DAY
from engine.tables import privacy
from engine.tables.chips import collect_daily
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    LOSING,
    OTHER_CHANNEL,
    OTHER_GUILD,
    OTHER_SERVER,
    TIED,
    WINNING,
)

ROUND_BOARDS = ("chips", "wins", "week", "season")


def board(backend, measure):
    page = backend.do(leaderboard.page, GUILD, measure, 1, ANN.user_id)
    return {each.name: each.score for each in page.standings}


def test_gifts_practice_and_a_bet_in_play_rank_nobody(backend):
    backend.set_seasons("manual")
    for member in (ANN, BOB):
        backend.do(collect_daily, GUILD, member)
    backend.casino_round(ANN, WINNING, bet=None)
    backend.open(BOB, "casino", bet="10", seats=2)
    backend.casino_round(CAT, LOSING)
    scores = [board(backend, measure) for measure in ROUND_BOARDS]
    assert scores == [{CAT.name: score} for score in (900, 0, -100, -100)]
    assert board(backend, "tournaments") == {}
    backend.end_season()
    backend.settle_seasons()
    past = backend.run(leaderboard.past_season, GUILD, 1, ANN.user_id)
    assert ([each.name for each in past.standings], past.members, past.own) == ([CAT.name], 1, None)


def test_a_push_counts_as_playing_but_only_in_its_own_period(backend):
    backend.set_seasons("manual")
    backend.casino_round(ANN, TIED)
    assert all(ANN.name in board(backend, measure) for measure in ROUND_BOARDS)
    backend.now += 7 * DAY
    assert [ANN.name in board(backend, measure) for measure in ROUND_BOARDS] == [1, 1, 0, 1]
    backend.end_season()
    assert [ANN.name in board(backend, measure) for measure in ROUND_BOARDS] == [0, 1, 0, 0]


def test_a_round_of_an_ended_season_does_not_rank_its_player_in_the_new_one(backend):
    backend.set_seasons("manual")
    tables = [backend.open(member, "casino", bet="10", top=LOSING) for member in (ANN, BOB)]
    backend.end_season()
    backend.casino_round(BOB, WINNING, place=OTHER_CHANNEL)
    for table, member in zip(tables, (ANN, BOB), strict=True):
        backend.press(table, member, "stand")
    backend.settle_seasons()
    assert board(backend, "chips") == {BOB.name: 1_100}
    assert len(backend.run(leaderboard.top_ten, GUILD, 1)) == 2


def test_ranks_close_up_on_every_page_when_members_leave(backend):
    members = [Member(number, f"m{number}") for number in range(1, 14)]
    for member in members:
        backend.casino_round(member, LOSING, bet=str(10 * member.user_id))
    backend.casino_round(members[1], WINNING, place=OTHER_SERVER)
    for user_id in (1, 5):
        backend.do(absences.note, GUILD, user_id)
    backend.do(absences.note, OTHER_GUILD, 2)
    for measure in ("chips", "week", "season"):
        first, second = (backend.do(leaderboard.page, GUILD, measure, n, 13) for n in (1, 2))
        standings = [*first.standings, *second.standings]
        assert [each.user_id for each in standings] == [2, 3, 4, *range(6, 14)]
        assert [each.rank for each in standings] == [*range(1, 12)]
        assert first.own == second.own == standings[-1]
    backend.do(absences.note, GUILD, 13)
    page = backend.do(leaderboard.page, GUILD, "chips", 2, 13)
    assert (page.pages, page.own) == (1, None)


def test_equal_scores_are_each_shown_once_around_those_who_left(backend):
    for number in range(1, 31):
        backend.casino_round(Member(number, f"m{number}"), TIED)
    left = {30, 22, 21, 20, 19, 9, 1}
    for user_id in left:
        backend.do(absences.note, GUILD, user_id)
    pages = [backend.do(leaderboard.page, GUILD, "chips", number, 2) for number in (1, 2, 3)]
    shown = [(each.rank, each.user_id) for page in pages for each in page.standings]
    assert shown == [(1, user_id) for user_id in range(30, 0, -1) if user_id not in left]


@pytest.mark.parametrize("sign", ["daily", "bet"])
def test_someone_who_takes_or_stakes_chips_is_back_with_all_that_they_had(backend, sign):
    backend.casino_round(ANN, WINNING)
    backend.do(absences.note, GUILD, ANN.user_id)
    assert board(backend, "season") == {}
    if sign == "daily":
        backend.do(collect_daily, GUILD, ANN)
    else:
        backend.casino_round(ANN, TIED)
    assert board(backend, "season") == {ANN.name: 100}


def test_an_answer_that_comes_after_a_deletion_stores_nothing(backend):
    backend.casino_round(ANN, WINNING)
    backend.do(absences.note, GUILD, ANN.user_id)
    backend.do(privacy.erase, ANN.user_id)
    backend.do(absences.note, GUILD, ANN.user_id)
    assert str(ANN.user_id) not in str(backend.contents())


def test_tournament_winnings_are_net_of_every_buy_in_that_was_not_refunded(backend):
    table = backend.open(ANN, "tournament", buyin="100", late=1)
    for member, choice in ((CAT, "join"), (CAT, "leave"), (BOB, "join"), (ANN, "start")):
        table = backend.press(table, member, choice)
    for choice in ("allin", "call"):
        table = backend.press(table, backend.actor(table), choice)
    table = backend.run_out(table)
    ((out,),) = table.game.out
    loser = table.members[out]
    winner = ANN if loser == BOB else BOB
    table = backend.press(table, loser, "join")
    assert board(backend, "tournaments") == board(backend, "chips") == {}
    backend.press(table, loser, "forfeit")
    backend.run_out_the_clocks()
    assert board(backend, "tournaments") == {winner.name: 200, loser.name: -200}
    assert backend.run(wallets.prizes, GUILD, winner.user_id) == 300


def test_a_no_show_is_on_no_board(backend):
    table = backend.open(ANN, "tournament", buyin="100")
    for member, choice in ((BOB, "join"), (CAT, "join"), (ANN, "start")):
        table = backend.press(table, member, choice)
    for member in (ANN, BOB):
        backend.press(table, member, "cut-1", "here")
    backend.run_out_the_clocks()
    assert backend.chips(CAT) == (1_000, 0)
    assert sorted(board(backend, "tournaments").values()) == [-100, 100]
    assert not any(CAT.name in board(backend, measure) for measure in ROUND_BOARDS)
