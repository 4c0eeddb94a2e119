"""The end of a season, with chips in wallets, on tables and in tournaments."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from engine.store import leaderboard, season_records, seasons
from engine.store.db.connection import Connection
from engine.store.db.errors import Locked
from engine.store.members import Member
from engine.store.schema import DAY
from engine.store.season_records import SeasonRecord
from engine.tables import privacy, season_end
from engine.tables.chips import collect_daily
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    HERE,
    LOSING,
    OTHER_CHANNEL,
    OTHER_GUILD,
    OTHER_SERVER,
    TIED,
    WINNING,
    change_settings,
)


@pytest.fixture(autouse=True)
def _manual(backend):
    backend.set_seasons("manual")


def record(backend, member, season=1):
    return backend.run(season_records.load, GUILD, member.user_id, season)


def board(backend, measure):
    page = backend.do(leaderboard.page, GUILD, measure, 1, ANN.user_id)
    return [(each.name, each.score) for each in page.standings]


def test_players_are_ranked_and_every_wallet_goes_back_through_the_ledger(backend):
    backend.casino_round(ANN, WINNING, bet="300")
    backend.casino_round(BOB, LOSING)
    backend.grant(CAT, 300)
    backend.casino_round(ANN, WINNING, place=OTHER_SERVER)
    backend.run(change_settings, GUILD, opening_chips=2_000)
    backend.end_season()
    assert backend.chips(BOB) == (2_000, 0)  # before anything has touched that wallet
    backend.run(change_settings, GUILD, opening_chips=7)
    assert backend.settle_seasons() == [1]
    assert [record(backend, member) for member in (ANN, BOB, CAT)] == [
        SeasonRecord(rank=1, chips=1_300, net=300, won=1),
        SeasonRecord(rank=2, chips=900, net=-100, lost=1),
        SeasonRecord(chips=1_300),
    ]
    moved = backend.sql("SELECT wallet FROM ledger WHERE reason = 'season' ORDER BY user_id")
    assert moved == [(700,), (1_100,), (700,)]
    assert backend.chips(ANN, OTHER_GUILD) == (1_100, 0)
    assert backend.settle_seasons(after=DAY) == []


def test_a_second_season_counts_only_its_own_rounds(backend):
    backend.casino_round(ANN, WINNING)
    backend.end_season()
    backend.casino_round(ANN, LOSING, bet="50")  # before the wallets have been gone through
    backend.settle_seasons()
    assert board(backend, "season") == [(ANN.name, -50)]
    backend.end_season()
    backend.settle_seasons()
    assert record(backend, ANN) == SeasonRecord(rank=1, chips=1_100, net=100, won=1)
    assert record(backend, ANN, 2) == SeasonRecord(rank=1, chips=950, net=-50, lost=1)
    pages = [backend.run(leaderboard.past_season, GUILD, n, ANN.user_id) for n in (1, 2, 9)]
    assert [(page.season.number, page.pages) for page in pages] == [(2, 2), (1, 2), (1, 2)]


def test_a_round_in_play_is_finished_with_the_old_seasons_chips(backend):
    backend.grant(ANN, 9_000)
    table = backend.open(ANN, "casino", bet="5000", top="6S TH 5S 8H KC")
    backend.end_season()
    assert backend.settle_seasons() == []
    table = backend.press(table, ANN, "double")  # which the new wallet could not pay for
    assert backend.chips(ANN) == (1_000, 0)
    assert backend.settle_seasons() == [1]
    assert record(backend, ANN) == SeasonRecord(rank=1, chips=20_000, net=10_000, won=1)
    with pytest.raises(Refused, match="only 1,000"):
        backend.press(table, ANN, "again")
    backend.press(table, ANN, "rebet", "10")
    assert sum(backend.chips(ANN)) in (1_000, 1_015, 990)
    assert record(backend, ANN).chips == 20_000


def test_a_holdem_table_plays_its_hand_out_takes_nobody_new_and_closes(backend):
    table = backend.holdem(ANN, BOB, buyin="1000")
    backend.end_season()
    with pytest.raises(Refused, match="season has ended"):
        backend.press(table, CAT, "join")
    table = backend.press(table, ANN, "fold")
    for choice in ("rebuy", "next"):
        with pytest.raises(Refused, match="season has ended"):
            backend.press(table, ANN, choice)
    assert backend.settle_seasons() == [1]
    assert backend.load(table).game.closed
    assert [backend.chips(member) for member in (ANN, BOB)] == [(1_000, 0)] * 2
    assert [record(backend, member).chips for member in (ANN, BOB)] == [995, 1_005]


def test_a_host_cannot_play_on_past_the_end_of_a_season(backend):
    table = backend.holdem(ANN, BOB, buyin="1000")
    backend.end_season()
    assert backend.settle_seasons() == []
    with pytest.raises(Refused):
        backend.press(table, ANN, "go-on")
    assert backend.press(table, ANN, "fold").closed


def test_bets_and_entries_that_are_not_yet_in_play_go_back_to_the_old_season(backend):
    backend.open(ANN, "casino", bet="400", seats=3)
    backend.open(BOB, "holdem", buyin="1000")
    backend.open(CAT, "tournament", buyin="700", starts="6d")
    practice = backend.open(ANN, "holdem", OTHER_CHANNEL, computers=1)
    backend.end_season()
    assert backend.settle_seasons() == [1]
    for member in (ANN, BOB, CAT):
        assert (backend.chips(member), record(backend, member).chips) == ((1_000, 0), 1_000)
    assert not backend.load(practice).game.closed


def test_a_tournament_plays_on_and_its_prizes_count_for_the_old_season(backend):
    table = backend.open(ANN, "tournament", buyin="1000", late=3)
    table = backend.press(backend.press(table, BOB, "join"), ANN, "start")
    backend.end_season()
    with pytest.raises(Refused, match="season has ended"):
        backend.press(table, CAT, "join")
    assert backend.settle_seasons() == []
    assert not backend.load(table).game.entry_is_open
    with pytest.raises(Refused, match="Season 1 is still being counted"):
        backend.end_season()
    for move in ("call", "check"):
        table = backend.press(table, backend.actor(table), move)
    backend.run_out_the_clocks()
    assert backend.settle_seasons() == [1]
    assert [backend.chips(member) for member in (ANN, BOB)] == [(1_000, 0)] * 2
    assert sorted(record(backend, member).chips for member in (ANN, BOB)) == [0, 2_000]
    assert board(backend, "season") == []


def test_a_damaged_tables_refund_carries_nothing_over(backend):
    backend.open(ANN, "casino", bet="600", top=LOSING)
    backend.end_season()
    backend.sql("UPDATE live_tables SET snapshot = :junk", junk=b"junk")
    assert backend.settle_seasons() == [1]
    assert (backend.chips(ANN), record(backend, ANN).chips) == ((1_000, 0), 1_000)


def test_two_confirmations_end_one_season(backend):
    backend.end_season()
    backend.settle_seasons()
    for number in (1, 3):
        with pytest.raises(Refused, match="already ended"):
            backend.do(season_end.end_now, HERE, number)
    assert backend.run(seasons.current, GUILD) == 2


def test_ranks_carry_from_one_job_to_the_next_and_outlast_a_deletion(backend, monkeypatch):
    monkeypatch.setattr(season_end, "_WALLETS_A_JOB", 2)
    monkeypatch.setattr(season_end, "_RANKS_A_JOB", 2)
    members = [Member(number + 1, f"m{number}") for number in range(6)]
    for member, chips in zip(members, (5, 9, 5, 1, 5, 5), strict=True):
        backend.grant(member, chips)
        backend.casino_round(member, TIED)
    backend.end_season()
    backend.settle_seasons()
    backend.do(privacy.erase, members[1].user_id)
    assert [record(backend, member).rank for member in members] == [2, 0, 2, 6, 2, 2]


@pytest.mark.parametrize(
    ("day", "first"), [((2027, 1, 31), (2027, 2, 1)), ((2027, 12, 1), (2028, 1, 1))]
)
def test_a_monthly_season_ends_on_the_first_and_once_after_any_downtime(backend, day, first):
    backend.now = datetime(*day, tzinfo=UTC).timestamp()
    backend.set_seasons("monthly")
    backend.now = datetime(*first, tzinfo=UTC).timestamp() - 1
    assert backend.settle_seasons(after=0) == []
    assert backend.settle_seasons(after=1) == [1]
    assert backend.settle_seasons(after=100 * DAY) == [2]
    backend.set_seasons("off")
    assert backend.settle_seasons(after=100 * DAY) == []


def test_net_winnings_leave_out_gifts_and_stakes_and_a_week_starts_on_monday(backend):
    backend.now = datetime(2027, 1, 17, 23, 59, tzinfo=UTC).timestamp()  # a Sunday
    backend.casino_round(ANN, WINNING)
    backend.casino_round(BOB, LOSING, bet="30")
    backend.grant(BOB, 5_000)
    backend.open(CAT, "holdem", buyin="500")
    assert board(backend, "week") == [(ANN.name, 100), (BOB.name, -30)]
    backend.now += 60
    backend.casino_round(BOB, WINNING, bet="10", place=OTHER_CHANNEL)
    assert board(backend, "week") == [(BOB.name, 10)]
    assert board(backend, "season") == [(ANN.name, 100), (BOB.name, -20)]


@pytest.mark.parametrize(
    ("opening", "daily", "days"), [(1_000, 500, 7), (50_000, 1_000, 51), (100, 0, 3_650)]
)
def test_a_deleted_wallet_reopens_empty_until_daily_chips_would_have_brought_more(
    backend, opening, daily, days
):
    backend.run(change_settings, GUILD, opening_chips=opening, daily_chips=daily)
    assert backend.do(collect_daily, GUILD, ANN).balance == opening + daily
    backend.do(privacy.erase, ANN.user_id)
    backend.now += days * DAY - 1
    assert backend.chips(ANN) == (0, 0)
    backend.now += 1
    assert backend.chips(ANN) == (opening, 0)


def test_the_end_of_a_season_gives_a_deleted_wallet_what_it_gives_the_rest(backend):
    for _ in range(2):
        backend.grant(ANN, 1)
        backend.do(privacy.erase, ANN.user_id)
        assert backend.chips(ANN) == (0, 0)
        backend.end_season()
        backend.settle_seasons()
        backend.run(change_settings, GUILD, opening_chips=100_000)
        assert backend.chips(ANN) == (1_000, 0)
        assert backend.chips(CAT) == (100_000, 0)
        backend.run(change_settings, GUILD, opening_chips=1_000)


def test_a_tournament_cannot_be_started_with_an_ended_seasons_entries(backend):
    table = backend.press(backend.open(ANN, "tournament", buyin="700"), BOB, "join")
    backend.end_season()
    assert backend.press(table, ANN, "start").closed
    assert backend.settle_seasons() == [1]
    assert (backend.chips(BOB), record(backend, BOB).chips) == ((1_000, 0), 1_000)


def test_naming_another_channel_does_not_put_off_an_end_that_is_due(backend):
    backend.set_seasons("monthly")
    backend.now += 32 * DAY
    backend.set_seasons("monthly", OTHER_CHANNEL)
    assert backend.settle_seasons() == [1]


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_a_season_cannot_end_while_a_job_on_another_connection_depends_on_it(backend):
    def job(db):
        before = seasons.current(db, GUILD)
        with closing(Connection(backend.database)) as other, pytest.raises(Locked):
            other.run(lambda db: season_end.end_now(db, HERE, 1, backend.now))
        return before, seasons.current(db, GUILD)

    assert backend.run(job) == (1, 1)


def test_a_tournament_does_not_wait_for_a_re_entry_that_the_season_has_ruled_out(backend):
    table = backend.open(ANN, "tournament", buyin="1000", late=3)
    table = backend.press(backend.press(table, BOB, "join"), ANN, "start")
    table = backend.press(table, backend.actor(table), "fold")
    assert backend.press(table, BOB, "forfeit").game.hold.kind == "re-entry"
    backend.end_season()
    assert backend.settle_seasons() == [1]
    assert [record(backend, member).chips for member in (ANN, BOB)] == [2_000, 0]
