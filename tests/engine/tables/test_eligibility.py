"""Who may not play for chips: the barred, and accounts that are too new."""

import json

import pytest

from engine.store import absences, bars, leaderboard
from engine.store.members import Member
from engine.store.schema import DAY
from engine.tables import barring, privacy
from engine.tables.chips import collect_daily
from engine.tables.eligibility import TooNew
from engine.tables.export_data import export_data
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    LOSING,
    NOON,
    OTHER_CHANNEL,
    OTHER_SERVER,
    WINNING,
    change_settings,
    order,
)
from tests.support.stacked import first_to_act_wins

NEW = Member(int(NOON - 2 * DAY - 1_420_070_400) * 1000 << 22, "Newborn")


def bar(backend, member):
    backend.do(barring.bar, order(), member)


def refused():
    return pytest.raises(Refused, match="barred you")


def full_table(backend):
    table = backend.open(ANN, "holdem", buyin="200")
    for number in range(1, 8):
        table = backend.press(table, Member(number, f"Player {number}"), "join")
    return table


def test_a_bar_shuts_only_chips_and_only_in_its_server_until_it_is_lifted(backend):
    bar(backend, ANN)
    for game, stake in (("casino", "bet"), ("holdem", "buyin"), ("tournament", "buyin")):
        with refused():
            backend.open(ANN, game, **{stake: "200"})
    with refused():
        backend.do(collect_daily, GUILD, ANN)
    backend.casino_round(ANN, WINNING, bet=None)
    backend.casino_round(ANN, WINNING, place=OTHER_SERVER)
    backend.casino_round(BOB, WINNING)
    backend.do(barring.unbar, order(), ANN)
    backend.casino_round(ANN, WINNING)
    assert backend.chips(ANN) == (1100, 0)


def test_a_casino_hand_is_played_out_but_not_played_again(backend):
    table = backend.open(ANN, "casino", bet="100", top="6S TH 5S 8H KS")
    bar(backend, ANN)
    table = backend.press(table, ANN, "double")
    assert backend.chips(ANN) == (1200, 0)
    with refused():
        backend.press(table, ANN, "again")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("casino", {"bet": "200", "seats": 3}),
        ("holdem", {"buyin": "200"}),
        ("tournament", {"buyin": "200"}),
        ("tournament", {"buyin": "200", "starts": "2h"}),
    ],
)
def test_a_lobby_returns_their_stake_and_does_not_take_them_back(backend, game, options):
    typed = options.get("bet")
    table = backend.press(backend.open(ANN, game, **options), BOB, "join", typed)
    bar(backend, BOB)
    assert (backend.chips(ANN), backend.chips(BOB)) == ((800, 200), (1000, 0))
    with refused():
        backend.press(table, BOB, "join", typed)


def test_a_waiting_list_drops_them_and_does_not_take_them_back(backend):
    table = backend.press(full_table(backend), BOB, "join")
    assert len(table.game.waiting) == 1
    bar(backend, BOB)
    assert backend.load(table).game.waiting == ()
    with refused():
        backend.press(table, BOB, "join")


@first_to_act_wins()
def test_a_holdem_hand_can_still_be_won_and_then_they_are_cashed_out(backend):
    table = backend.holdem(ANN, BOB, buyin="400")
    bar(backend, ANN)
    backend.run_out(backend.press(backend.press(table, ANN, "allin"), BOB, "call"))
    assert backend.chips(ANN) == (1400, 0)


@first_to_act_wins()
def test_a_rebuy_that_was_waiting_neither_happens_nor_stops_the_hand(backend):
    table = backend.holdem(ANN, BOB, buyin="400")
    table = backend.press(backend.press(table, ANN, "allin"), BOB, "call")
    table = backend.press(table, BOB, "rebuy")
    bar(backend, BOB)
    backend.now += 5
    backend.run_out(table)
    assert (backend.chips(ANN), backend.chips(BOB)) == ((600, 800), (600, 0))


def test_a_tournament_hand_is_played_out_and_then_they_are_gone(backend):
    table = backend.open(ANN, "tournament", buyin="200")
    for member, choice in ((BOB, "join"), (CAT, "join"), (ANN, "start")):
        table = backend.press(table, member, choice)
    first = backend.actor(table)
    bar(backend, first)
    table = backend.press(table, first, "raise-min")
    assert not table.game.gone
    for _ in range(2):
        table = backend.press(table, backend.actor(table), "fold")
    player = table.player_of(first.user_id)
    assert set(table.game.gone) == {player}
    assert table.game.stacks[player] > table.game.stack


@first_to_act_wins()
def test_they_cannot_re_enter(backend):
    table = backend.open(ANN, "tournament", buyin="200", late=2)
    table = backend.press(backend.press(table, BOB, "join"), ANN, "start")
    winner = backend.actor(table)
    loser = BOB if winner == ANN else ANN
    bar(backend, loser)
    table = backend.press(backend.press(table, winner, "allin"), loser, "call")
    with refused():
        backend.press(backend.run_out(table), loser, "join")


def test_they_leave_every_board_and_top_ten_until_the_bar_is_lifted(backend):
    def ranked(measure):
        page = backend.do(leaderboard.page, GUILD, measure, 1, CAT.user_id)
        return [(each.rank, each.name) for each in page.standings], page.own.rank

    def top_ten():
        return [each.name for each in backend.run(leaderboard.top_ten, GUILD, 1)]

    backend.set_seasons("manual")
    for member, bet in ((ANN, "300"), (BOB, "200"), (CAT, "100")):
        backend.casino_round(member, WINNING, bet)
    bar(backend, ANN)
    bar(backend, BOB)
    backend.do(absences.note, GUILD, BOB.user_id)  # left out for two reasons, but only once
    for measure in ("chips", "wins", "week", "season"):
        assert ranked(measure) == ([(1, CAT.name)], 1)
    backend.end_season()
    backend.settle_seasons()
    assert top_ten() == [CAT.name]
    backend.do(barring.unbar, order(), ANN)
    assert top_ten() == [ANN.name, CAT.name]


def test_a_deletion_leaves_the_bar_as_a_hash_that_can_still_be_lifted(backend):
    def barred_in(*asked_in):
        return json.loads(backend.run(export_data, ANN.user_id, NOON, *asked_in))["barred_in"]

    bar(backend, ANN)
    assert barred_in() == [str(GUILD)]
    backend.do(privacy.erase, ANN.user_id)
    assert str(ANN.user_id) not in repr(backend.contents())
    assert (barred_in(), barred_in(GUILD)) == ([], [str(GUILD)])
    with refused():
        backend.open(ANN, "casino", bet="10")
    backend.do(barring.unbar, order(), ANN)
    assert not backend.run(bars.is_barred, GUILD, ANN.user_id)


def test_a_new_account_gets_no_wallet_by_any_way_until_its_day(backend):
    backend.run(change_settings, GUILD, min_account_days=7)
    table = full_table(backend)
    for attempt in (
        lambda: backend.do(collect_daily, GUILD, NEW),
        lambda: backend.open(NEW, "casino", OTHER_CHANNEL, bet="10"),
        lambda: backend.press(table, NEW, "join"),
    ):
        with pytest.raises(TooNew) as refusal:
            attempt()
        assert refusal.value.until == NOON + 5 * DAY
    with pytest.raises(Refused, match="too new"):
        backend.grant(NEW, 5)
    backend.casino_round(NEW, LOSING, bet=None, place=OTHER_CHANNEL)
    assert str(NEW.user_id) not in repr(backend.contents()["wallets"])
    backend.now += 5 * DAY
    assert backend.do(collect_daily, GUILD, NEW).balance == 1500


def test_a_new_account_keeps_what_it_had_at_stake_and_adds_no_more(backend):
    table = backend.holdem(NEW, BOB, buyin="400")
    for move in ("fold", "next", "rebuy"):
        table = backend.press(table, NEW, move)
    backend.run(change_settings, GUILD, min_account_days=7)
    table = backend.press(backend.press(table, BOB, "raise-min"), NEW, "fold")
    assert backend.chips(NEW) == (594, 400)  # the rebuy that was already asked for
    table = backend.press(backend.press(table, NEW, "next"), NEW, "fold")
    table = backend.press(table, NEW, "next")
    with pytest.raises(TooNew):
        backend.press(table, NEW, "rebuy")
