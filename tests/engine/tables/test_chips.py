from functools import partial

import pytest
from msgspec.structs import replace

from engine.store import expiring_flags, wallets
from engine.store.db.connection import Conflict
from engine.store.members import Place
from engine.store.schema import DAY
from engine.tables.chips import Daily, collect_daily
from engine.tables.open_table import Opened, open_table
from engine.tables.play_move import play_move
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    DM,
    GUILD,
    LOSING,
    NOON,
    OTHER_CHANNEL,
    OTHER_GUILD,
    TIED,
    WINNING,
    change_settings,
    click,
    request,
    screen_of,
)
from tests.support.together import together


def movements(backend):
    newest_first = backend.do(wallets.statement, GUILD, ANN.user_id).movements
    return [(each.reason, each.wallet, each.stake) for each in reversed(newest_first)]


@pytest.mark.parametrize(
    ("top", "moves", "net"),
    [
        (TIED, ["stand"], 0),
        ("AS TH KS QH", [], 150),
        ("8S TH 8D 8H 6C KC TC", ["split", "hit", "stand"], -100),
        (LOSING, ["surrender"], -50),
        ("TS AH 9S KH", ["insure"], 0),
    ],
)
def test_a_casino_round_is_paid_into_the_wallet(backend, top, moves, net):
    table = backend.open(ANN, "casino", bet="100", top=top)
    for move in moves:
        table = backend.press(table, ANN, move)
    assert backend.chips(ANN) == (1000 + net, 0)
    assert f"Balance: {1000 + net:,}" in screen_of(table).status


def test_split_from_an_old_screen_charges_nothing(backend):
    table = backend.open(ANN, "casino", bet="100", top="7S TH 7D 8H 2C")
    backend.press(table, ANN, "hit")
    with pytest.raises(Refused):
        backend.press(table, ANN, "split")
    assert backend.chips(ANN) == (900, 100)


def test_a_double_that_arrives_twice_is_charged_and_settled_once(backend):
    table = backend.open(ANN, "casino", bet="100", top="5S TH 6D 8H KC")
    together(
        backend.database, [partial(play_move, click=click(table, ANN, "double"), now=NOON)] * 2
    )
    assert movements(backend) == [
        ("opening", 1000, 0),
        ("bet", -100, 100),
        ("double", -100, 100),
        ("payout", 400, -200),
    ]


@pytest.mark.parametrize("bet", ["0", "-5", "1001", "9" * 30])
def test_an_impossible_bet_is_refused_with_the_range_and_leaves_no_trace(backend, bet):
    before = backend.contents()
    with pytest.raises(Refused, match="10 to 1,000 chips"):
        backend.open(ANN, "casino", bet=bet)
    assert backend.contents() == before


def test_losing_everything_after_the_daily_leaves_the_daily(backend):
    backend.grant(ANN, -500)
    table = backend.open(ANN, "casino", bet="500", top=LOSING)
    backend.do(collect_daily, GUILD, ANN)
    backend.press(table, ANN, "stand")
    assert backend.chips(ANN) == (500, 0)


def test_play_again_takes_the_same_bet_or_says_that_it_cannot(backend):
    backend.press(backend.casino_round(ANN, LOSING), ANN, "again")
    assert movements(backend).count(("bet", -100, 100)) == 2
    with pytest.raises(Refused, match="cannot bet 600 again"):
        backend.press(backend.casino_round(BOB, LOSING, bet="600"), BOB, "again")
    assert backend.chips(BOB) == (400, 0)


def test_practice_and_dms_touch_no_wallet(backend):
    backend.casino_round(ANN, WINNING, bet=None)
    backend.casino_round(ANN, WINNING, place=DM)
    backend.open(ANN, "holdem", computers=2)
    backend.run_out_the_clocks()
    assert (backend.count("wallets"), backend.count("ledger")) == (0, 0)


@pytest.mark.parametrize("choice", ["cards", "host", "lock", "end"])
def test_a_manager_who_does_not_sit_down_gets_no_wallet(backend, choice):
    table = backend.open(ANN, "holdem", buyin="500")
    pressed = backend.do(play_move, replace(click(table, BOB, choice), is_manager=True))
    assert not isinstance(pressed.private, Refused)
    assert backend.sql("SELECT user_id FROM wallets") == [(ANN.user_id,)]


def test_an_onlooker_is_offered_join_and_only_then_held_to_their_wallet(backend):
    table = backend.open(ANN, "holdem", buyin="500")
    backend.run(change_settings, GUILD, opening_chips=5)
    with pytest.raises(Refused, match="Press Join"):
        backend.press(table, BOB, "cards")
    with pytest.raises(Refused, match="you have 5"):
        backend.press(table, BOB, "join")


@pytest.mark.parametrize("wallet_is_open", [False, True])
def test_the_same_chip_is_never_bet_in_two_channels_at_once(backend, wallet_is_open):
    if wallet_is_open:
        backend.grant(ANN, None)
    bets = [request(ANN, "casino", Place(GUILD, n), bet="400", top=LOSING) for n in range(1, 7)]
    jobs = [partial(open_table, request=bet, now=NOON) for bet in bets]
    kinds = [type(outcome) for outcome in together(backend.database, jobs)]
    assert (kinds.count(Opened), kinds.count(Refused)) == (2, 4)
    assert backend.chips(ANN) == (200, 800)


def test_a_double_is_refused_once_its_chips_are_bet_elsewhere(backend):
    table = backend.open(ANN, "casino", bet="400", top=LOSING)
    backend.open(ANN, "holdem", OTHER_CHANNEL, buyin="300")
    with pytest.raises(Refused, match="takes 400 more chips, and you have 300"):
        backend.press(table, ANN, "double")


def test_the_database_itself_refuses_a_negative_balance(backend):
    backend.grant(ANN, None)
    with pytest.raises(Conflict):
        backend.run(wallets.move, GUILD, ANN, wallets.Movement(NOON, -1001, 0, "bet"))


def test_the_daily_is_paid_once_a_utc_day_in_each_server(backend):
    midnight = NOON + DAY / 2
    collect = partial(backend.run, collect_daily)
    assert collect(GUILD, ANN, NOON) == Daily(True, 1500, midnight, 500)
    backend.run(expiring_flags.purge, midnight - 1)
    assert collect(GUILD, ANN, midnight - 1) == Daily(False, 1500, midnight, 500)
    assert collect(OTHER_GUILD, ANN, NOON).paid
    assert collect(GUILD, ANN, midnight) == Daily(True, 2000, midnight + DAY, 500)


def test_the_daily_asked_for_at_the_same_moment_is_paid_once(backend):
    collect = partial(collect_daily, guild_id=GUILD, member=ANN, now=NOON)
    assert sum(daily.paid for daily in together(backend.database, [collect] * 4)) == 1


def test_there_is_no_daily_or_bet_where_chips_are_off(backend):
    backend.run(change_settings, GUILD, chips=False)
    with pytest.raises(Refused, match="turned off"):
        backend.do(collect_daily, GUILD, ANN)
    with pytest.raises(Refused, match="turned off"):
        backend.open(ANN, "casino", bet="100")


def test_grants_and_resets_go_through_the_ledger(backend):
    assert (backend.grant(ANN, 250), backend.grant(ANN, None)) == (1250, 1000)
    assert movements(backend) == [("opening", 1000, 0), ("grant", 250, 0), ("reset", -250, 0)]
