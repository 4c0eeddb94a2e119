"""Taking chips, the ledger's pages, and the log."""

import json

import pytest

from engine.store import leaderboard, ledger_pages, member_rows, moderation_log
from engine.store.members import ERASED
from engine.store.paging import NEWEST
from engine.store.schema import DAY
from engine.structs import replace
from engine.tables import barring, privacy
from engine.tables.export_data import export_data
from engine.tables.moderation import Taken, adjust_wallet, take
from engine.tables.server_settings import change_settings
from engine.text.errors import Refused
from engine.text.languages import ENGLISH
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    LOSING,
    MODERATOR,
    OTHER_GUILD,
    WINNING,
    order,
)
from tests.support.stacked import first_to_act_wins


def scores(backend, measure):
    page = backend.do(leaderboard.page, GUILD, measure, 1, ANN.user_id)
    return {each.name: each.score for each in page.standings}


def logged(backend, guild_id=GUILD):
    return backend.run(moderation_log.page, guild_id, NEWEST).rows


def lines(backend, member):
    page = backend.run(ledger_pages.page, GUILD, member.user_id, NEWEST)
    return [(line.movement.reason, line.others) for line in page.rows]


def test_a_repeated_order_changes_nothing_even_after_later_ones(backend):
    orders = [
        (adjust_wallet, order(), ANN, 250),
        (take, order(), ANN, "half", ENGLISH),
        (barring.bar, order(), ANN),
        (change_settings, order(), lambda old: replace(old, min_bet=old.min_bet + 1)),
        (adjust_wallet, order(), ANN, None),
        (barring.unbar, order(), ANN),
    ]
    for each in orders:
        backend.do(*each)
    before = backend.contents()
    for each in orders:
        backend.do(*each)
        assert backend.contents() == before
    assert [(entry.action, entry.number) for entry in logged(backend)] == [
        *(("unbar", 0), ("reset", 375), ("settings", 0)),
        *(("bar", 0), ("take", -625), ("grant", 250)),
    ]


def test_a_take_leaves_what_is_at_a_table_and_says_so(backend):
    backend.open(ANN, "casino", bet="300", top=WINNING)
    with pytest.raises(Refused, match=r"wallet holds 700 chips.*300 chips at a table"):
        backend.do(take, order(), ANN, "701", ENGLISH)
    assert backend.do(take, order(), ANN, "all", ENGLISH) == Taken(700, 0, 300)
    with pytest.raises(Refused, match=r"^Their wallet holds 0 chips"):
        backend.do(take, order(), ANN, "all", ENGLISH)
    with pytest.raises(Refused, match="no wallet"):
        backend.do(take, order(), BOB, "5", ENGLISH)


def test_a_take_comes_off_net_winnings_but_makes_no_loss(backend):
    backend.casino_round(ANN, WINNING, "300")
    backend.casino_round(BOB, LOSING)
    for amount, left in (("100", 200), ("500", 0)):
        backend.do(take, order(), ANN, amount, ENGLISH)
        backend.do(take, order(), BOB, "10", ENGLISH)
        for measure in ("week", "season"):
            assert scores(backend, measure) == {ANN.name: left, BOB.name: -100}


def test_a_reset_takes_the_week_off_the_board(backend):
    for member in (ANN, BOB):
        backend.casino_round(member, WINNING)
    backend.grant(ANN, None)
    assert scores(backend, "week") == {BOB.name: 100}
    assert scores(backend, "season") == {BOB.name: 100, ANN.name: 0}


def test_each_hand_names_who_won_and_lost_in_it_and_not_in_the_next(backend):
    table = backend.holdem(ANN, BOB, CAT, buyin="1000")
    for _ in range(2):
        table = backend.press(table, backend.actor(table), "fold")
    backend.now += 5
    table = backend.press(table, ANN, "next")
    for move in ("call", "fold", "fold"):
        table = backend.press(table, backend.actor(table), move)
    assert lines(backend, CAT)[:3] == [
        ("hand", ((BOB, 15), (ANN, -10))),
        ("hand", ((BOB, -5),)),
        ("buy-in", ()),
    ]
    backend.do(privacy.erase, BOB.user_id)
    assert lines(backend, CAT)[0] == ("hand", ((ERASED, 15), (ANN, -10)))


@first_to_act_wins()
def test_an_all_in_has_no_result_until_its_river(backend):
    table = backend.holdem(ANN, BOB, buyin="1000")
    table = backend.press(backend.press(table, ANN, "allin"), BOB, "call")
    assert lines(backend, BOB) == [("buy-in", ()), ("opening", ())]
    backend.run_out(table)
    assert lines(backend, BOB)[0] == ("hand", ((ANN, 1000),))


@first_to_act_wins()
def test_a_tournament_shows_whose_prize_a_buy_in_became(backend):
    table = backend.open(ANN, "tournament", buyin="200")
    table = backend.press(backend.press(table, BOB, "join"), ANN, "start")
    winner = backend.actor(table)
    loser = BOB if winner == ANN else ANN
    backend.run_out(backend.press(backend.press(table, winner, "allin"), loser, "call"))
    assert lines(backend, loser)[0] == ("pool", ((winner, 400),))
    assert lines(backend, winner)[0] == ("prize", ((loser, -200),))


def test_pages_turn_both_ways_and_miss_nothing(backend):
    for chips in range(1, 18):
        backend.grant(ANN, chips)
        backend.grant(ANN, 99, OTHER_GUILD)

    def page(start):
        found = backend.run(ledger_pages.page, GUILD, ANN.user_id, start)
        return found._replace(rows=[line.movement.wallet for line in found.rows])

    first = page(NEWEST)
    second = page(first.older)
    third = page(second.older)
    assert first.rows + second.rows + third.rows == [*range(17, 0, -1), 1000]
    assert (first.newer, third.older) == (None, None)
    assert (page(third.newer), page(second.newer)) == (second, first)


def test_only_the_settings_that_changed_are_logged_whichever_they_are(backend):
    changes = {"timezone": "Europe/Berlin", "channels": (5, 6), "hints": True, "chips": False}
    for _ in range(2):
        backend.do(change_settings, order(), lambda old: replace(old, **changes))
    (entry,) = logged(backend)
    assert entry.settings == {"chips": False, "timezone": "Europe/Berlin", "channels": [5, 6]}
    assert (entry.by, entry.at, logged(backend, OTHER_GUILD)) == (MODERATOR, backend.now, [])


@pytest.mark.parametrize(("gone", "other"), [(ANN, MODERATOR), (MODERATOR, ANN)])
def test_each_side_downloads_an_entry_without_the_other_and_deletes_only_their_name(
    backend, gone, other
):
    backend.grant(ANN, 250)
    assert gone.user_id in backend.run(member_rows.everyone)  # or a restore would bring them back
    (own,) = json.loads(backend.do(export_data, gone.user_id))["moderation_log"]
    assert (own["action"], own["number"], own["guild_id"]) == ("grant", 250, str(GUILD))
    assert gone.name in own.values()
    assert not {other.name, other.user_id, str(other.user_id)} & set(map(str, own.values()))
    backend.do(privacy.erase, gone.user_id)
    (entry,) = logged(backend)
    assert ({entry.by, entry.member}, entry.number) == ({ERASED, other}, 250)
    assert not any(
        each in repr(backend.contents()) for each in (str(gone.user_id), f"'{gone.name}'")
    )


def test_an_entry_is_kept_for_a_year(backend):
    backend.grant(ANN, 250)
    for days, left in ((364, 1), (2, 0)):
        backend.now += days * DAY
        backend.do(moderation_log.purge)
        assert len(logged(backend)) == left
