"""What drills and puzzles count and keep."""

import json
from collections import Counter
from functools import partial

import pytest

from engine.coach.drills import library
from engine.store import drills, member_rows, puzzles
from engine.store.drills import ALL
from engine.store.schema import DAY
from engine.tables import daily_puzzle, privacy, training
from engine.tables.export_data import export_data
from tests.support.backend import ANN, BOB, CAT, GUILD, OTHER_GUILD, change_settings
from tests.support.study import add_rows, drill, move_for, solve
from tests.support.together import together

A, B, C = ANN.user_id, BOB.user_id, CAT.user_id
HOUR = 60 * 60
TABLES = ("poker_stats", "dealt_drills", "drill_stats", "puzzle_answers", "puzzle_stats")


def counts(record):
    return record.answered, record.correct, record.streak, record.best_streak


def test_each_kind_has_its_own_streak_and_accuracy(backend):
    for kind, right in [("river", True), ("river", True), ("push", False), ("river", True)]:
        drill(backend, A, kind, right=right)
    assert {kind: counts(each) for kind, each in backend.run(drills.records, A).items()} == {
        "river": (3, 3, 3, 3),
        "push": (1, 0, 0, 0),
        ALL: (4, 3, 1, 2),
    }


def test_a_kind_that_is_missed_comes_back_until_it_is_learnt(backend):
    missing = Counter()
    for _ in range(60):
        dealt = backend.do(training.deal, A, ALL, 10_000 + missing.total())
        move = move_for(dealt.spot, right=dealt.kind != "bubble")
        missing[backend.do(training.answer, A, dealt.dealt.deal_id, move).kind] += 1
    learnt = Counter(drill(backend, A).kind for _ in range(60))
    assert missing["bubble"] > 30
    assert learnt["bubble"] < 25
    assert set(learnt) == set(library.KINDS)


def test_no_spot_comes_twice_before_all_of_its_kind_have(backend):
    ids = library.spot_ids("opening")
    assert sorted(drill(backend, A, "opening").dealt.spot for _ in ids) == sorted(ids)


def test_asking_again_skips_no_spot(backend):
    first = backend.do(training.deal, A, ALL, 1)
    assert backend.do(training.deal, A, ALL, 2) == first
    assert backend.do(training.deal, A, first.kind, 3) == first


def test_a_spot_that_an_upgrade_took_away_is_replaced(backend):
    backend.do(training.deal, A, "push", 1)
    backend.sql("UPDATE dealt_drills SET spot = 'push-gone'")
    assert backend.do(training.answer, A, 1, "fold") is None
    assert backend.do(training.deal, A, "push", 2).dealt.deal_id == 2


def test_answers_at_the_same_moment_count_once(backend):
    spot = backend.do(training.deal, A, "push", 1).spot
    press = partial(training.answer, user_id=A, deal_id=1, now=backend.now)
    found = together(backend.database, [partial(press, move=move) for move in [*spot.costs] * 2])
    assert len({each.dealt for each in found}) == 1
    assert backend.run(drills.records, A)[ALL].answered == 1


def test_one_try_at_the_puzzle_in_all_servers_at_once(backend):
    today = backend.do(daily_puzzle.today, GUILD, A)
    press = partial(daily_puzzle.answer, user_id=A, day=today.day, now=backend.now)
    jobs = [
        partial(press, guild_id=g, move=m) for g in (GUILD, OTHER_GUILD) for m in today.spot.costs
    ]
    assert len({each.answer for each in together(backend.database, jobs)}) == 1
    assert backend.run(puzzles.totals, A).answered == backend.count("puzzle_answers") == 1


def test_a_server_sees_only_its_own_answers_and_only_after_a_try(backend):
    solve(backend, GUILD, A)
    solve(backend, OTHER_GUILD, C)
    assert backend.do(daily_puzzle.today, GUILD, B).tally == {}
    today = solve(backend, GUILD, B, right=False)
    assert today.tally == {today.spot.answer: 1, today.answer.move: 1}


def test_an_answer_is_tallied_only_where_it_was_given(backend):
    solve(backend, OTHER_GUILD, A)
    wrong = solve(backend, GUILD, B, right=False).answer.move
    assert backend.do(daily_puzzle.today, GUILD, A).tally == {wrong: 1}


def test_a_miss_or_a_day_off_ends_a_streak(backend):
    streaks = []
    for right in (True, True, False, True, None, True):
        backend.now += DAY
        if right is not None:
            streaks.append(solve(backend, GUILD, A, right=right).answer.streak)
    assert streaks == [1, 2, 0, 1, 1]
    assert backend.run(puzzles.totals, A) == puzzles.Totals(answered=5, correct=4, best_streak=2)


def test_the_puzzle_turns_at_the_servers_midnight(backend):
    backend.run(change_settings, GUILD, timezone="Asia/Tokyo")
    first = backend.do(daily_puzzle.today, GUILD, A)
    assert first.ends_at == backend.now + 3 * HOUR
    backend.now = first.ends_at
    late = backend.do(daily_puzzle.answer, GUILD, A, first.day, "call")
    assert (late.day, late.answer) == (first.day + 1, None)
    assert late.spot != first.spot == backend.do(daily_puzzle.today, OTHER_GUILD, B).spot


def test_days_that_are_solved_out_of_order_make_one_streak(backend):
    backend.run(change_settings, GUILD, timezone="Asia/Tokyo")
    solve(backend, OTHER_GUILD, A)
    backend.now += DAY + 4 * HOUR
    assert solve(backend, GUILD, A).answer.streak == 1
    assert solve(backend, OTHER_GUILD, A).answer.streak == 2
    tomorrow = backend.do(daily_puzzle.today, GUILD, A)
    assert (tomorrow.answer.streak, tomorrow.totals.best_streak) == (3, 3)


def test_a_streak_outlasts_the_purge_of_its_first_days(backend):
    for _ in range(12):
        backend.now += DAY
        backend.do(puzzles.purge)
        today = solve(backend, GUILD, A)
    assert (today.answer.streak, backend.count("puzzle_answers")) == (12, 8)


def test_download_and_delete_cover_every_table(backend):
    add_rows(backend, GUILD, A)
    add_rows(backend, GUILD, B)
    data = json.loads(backend.do(export_data, A))
    assert [len(data[table]) for table in TABLES] == [1, 1, 2, 1, 1]
    assert data["puzzle_answers"][0]["day"] == "2027-01-15"
    backend.do(privacy.erase, A)
    for table in TABLES:
        assert backend.sql(f"SELECT DISTINCT user_id FROM {table}") == [(B,)]


@pytest.mark.parametrize("table", TABLES)
def test_a_restore_finds_a_member_who_has_only_studied(backend, table):
    add_rows(backend, GUILD, A)
    for other in set(TABLES) - {table}:
        backend.sql(f"DELETE FROM {other}")
    assert backend.run(member_rows.everyone) == [A]
