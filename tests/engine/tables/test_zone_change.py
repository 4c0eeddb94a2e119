"""The day, the week and the month in a server's zone, and what a change of zone does to them."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from engine.store import expiring_flags, guild_settings, leaderboard, seasons
from engine.store.schema import DAY
from engine.structs import replace
from engine.tables import privacy
from engine.tables.chips import collect_daily
from engine.tables.zone_change import follow_zone
from tests.support.backend import ANN, BOB, GUILD, WINNING

BERLIN, NEW_YORK, TOKYO = "Europe/Berlin", "America/New_York", "Asia/Tokyo"


def at(moment):
    return datetime.fromisoformat(f"2027-{moment}Z").timestamp()


def move(backend, zone, moment=None):
    def job(db, now):
        new = replace(guild_settings.load(db, GUILD), timezone=zone)
        guild_settings.save(db, GUILD, follow_zone(db, GUILD, new, now))

    backend.now = at(moment) if moment else backend.now
    backend.do(job)


def collect(backend, moment=None, member=ANN):
    backend.now = at(moment) if moment else backend.now
    daily = backend.do(collect_daily, GUILD, member)
    return daily.paid, daily.next_at


def week(backend, moment):
    backend.now = at(moment)
    return [each.score for each in backend.do(leaderboard.page, GUILD, "week", 1, 0).standings]


def season_end(backend):
    return backend.run(seasons.load, GUILD, backend.run(seasons.current, GUILD)).due_at


def test_the_daily_turns_at_the_servers_midnight_across_a_change_of_the_clocks(backend):
    move(backend, BERLIN, "03-27T12:00")
    assert collect(backend) == (True, at("03-27T23:00"))
    assert collect(backend, "03-27T22:59") == (False, at("03-27T23:00"))
    assert collect(backend, "03-27T23:00") == (True, at("03-28T22:00"))
    assert backend.run(expiring_flags.all_but_daily, backend.now) == []


def test_a_move_east_brings_no_daily_forward(backend):
    collect(backend, "03-01T20:00")
    move(backend, TOKYO)
    assert collect(backend) == (False, at("03-02T00:00"))
    assert collect(backend, "03-02T00:00") == (True, at("03-02T15:00"))


@pytest.mark.parametrize("deletes", [False, True])
def test_a_move_west_pays_no_date_again_and_holds_up_no_newcomer(backend, deletes):
    collect(backend, "03-01T20:00")
    if deletes:
        backend.do(privacy.erase, ANN.user_id)
    move(backend, NEW_YORK, "03-02T01:00")  # where it is still the 1st
    assert collect(backend) == (True, at("03-03T05:00"))
    assert collect(backend, member=BOB) == (True, at("03-02T05:00"))


def test_chasing_midnight_round_the_world_pays_once_a_date(backend):
    backend.now, paid = at("03-01T00:00"), 0
    for _ in range(5 * 24):
        hours = (23 - int(backend.now // 3600) + 11) % 24 - 11  # it is 23:00 there
        move(backend, f"Etc/GMT{-hours:+}")
        paid += collect(backend)[0]
        backend.now += 3600
    assert paid == 6  # 28 February to 5 March


def test_no_run_of_changes_pays_a_date_twice(backend):
    rng, backend.now, dates = random.Random(1), at("03-01T12:00"), []
    for _ in range(300):
        zone = f"Etc/GMT{rng.randint(-14, 12):+}"
        move(backend, zone)
        paid, next_at = collect(backend)
        dates += [datetime.fromtimestamp(next_at - 1, ZoneInfo(zone)).date()] if paid else []
        backend.now += rng.randrange(4 * 3600)
    assert len(dates) > 15
    assert dates == sorted(set(dates))


@pytest.mark.parametrize(
    ("zones", "last_minute", "monday"),
    [
        ([BERLIN], "03-28T21:59", "03-28T22:00"),
        ([NEW_YORK], "03-29T03:59", "03-29T04:00"),
        ([TOKYO], "03-28T23:59", "03-29T00:00"),  # where it is Monday already
        ([BERLIN, TOKYO, "Pacific/Auckland"], "03-28T21:59", "03-28T22:00"),
        ([TOKYO, NEW_YORK], "03-29T03:59", "03-29T04:00"),
    ],
)
def test_a_week_outlasts_a_change_of_zone_and_ends_at_a_midnight(
    backend, zones, last_minute, monday
):
    backend.now = at("03-28T20:00")
    backend.casino_round(ANN, WINNING)
    for zone in zones:
        move(backend, zone)
    backend.now = at(last_minute)
    backend.casino_round(BOB, WINNING, bet="10")
    assert (week(backend, last_minute), week(backend, monday)) == ([100, 10], [])


def test_a_week_that_has_begun_goes_on_where_it_is_still_sunday(backend):
    backend.now = at("03-29T01:00")
    backend.casino_round(ANN, WINNING)
    move(backend, NEW_YORK)
    backend.casino_round(BOB, WINNING, bet="10")
    for moment in ("03-29T01:00", "04-05T03:59"):
        assert week(backend, moment) == [100, 10]
    assert week(backend, "04-05T04:00") == []


def test_a_scheduled_season_follows_the_zone_unless_its_end_would_be_past(backend):
    backend.now = at("03-10T12:00")
    backend.set_seasons("monthly")
    for zone, moment, end in [
        (BERLIN, "03-10T12:00", "03-31T22:00"),
        (NEW_YORK, "03-31T21:00", "04-01T04:00"),
        (TOKYO, "03-31T21:00", "04-01T04:00"),
        (BERLIN, "03-31T21:00", "03-31T22:00"),
    ]:
        move(backend, zone, moment)
        assert season_end(backend) == at(end)
    assert backend.settle_seasons(after=3600) == [1]
    assert season_end(backend) == at("04-30T22:00")


@pytest.mark.parametrize("ended_first", [False, True])
def test_a_move_back_into_the_old_month_does_not_end_it_again(backend, ended_first):
    backend.now = at("03-10T12:00")
    backend.set_seasons("monthly")
    backend.now = at("04-01T00:00")
    ended = backend.settle_seasons() if ended_first else []
    move(backend, NEW_YORK)
    assert ended + backend.settle_seasons() == [1]
    assert backend.settle_seasons(after=DAY) == []
    assert season_end(backend) == at("05-01T04:00")
