import json
import re
from functools import partial

import pytest

from engine.errors import Refused
from engine.store import history, markers, opening, privacy, wallets
from engine.store.members import ERASED, Place
from engine.store.transaction import Transaction
from engine.store.wallets import DAY
from tests.store.hall import (
    ABROAD,
    ANN,
    BOB,
    CAT,
    GUILD,
    LOSING,
    NEXT_DOOR,
    NOON,
    OTHER_GUILD,
    WINNING,
    request,
)
from tests.store.together import together


def all_in(hall):
    view = hall.holdem(ANN, BOB, CAT, buyin="200")
    hall.press(view, hall.actor(view), "allin")


def shared_classroom(hall):
    view = hall.open(ANN, "classroom", guest=BOB, seats=2)
    hall.press(hall.press(hall.press(view, BOB, "accept"), CAT, "join"), ANN, "start")


def after_a_cut(hall):
    view = hall.press(hall.press(hall.shared_casino(), ANN, "stand"), BOB, "stand")
    hall.press(hall.press(view, ANN, "cut", ANN.name), BOB, "cut", BOB.name)


TABLES = {
    "simple": lambda hall: hall.open(ANN, "simple", top="2S 2H 3S 3H"),
    "classroom": lambda hall: hall.press(hall.open(ANN, "classroom", guest=BOB), BOB, "accept"),
    "shared classroom": shared_classroom,
    "challenge": lambda hall: hall.open(ANN, "showdown", guest=BOB),
    "showdown": lambda hall: hall.press(hall.open(ANN, "showdown", guest=BOB), BOB, "accept"),
    "casino": lambda hall: hall.open(ANN, "casino", bet="100", top=LOSING),
    "casino lobby": lambda hall: hall.press(
        hall.open(ANN, "casino", bet="100", seats=3), BOB, "join", "50"
    ),
    "shared casino": lambda hall: hall.shared_casino(),
    "casino after a cut": after_a_cut,
    "holdem lobby": lambda hall: hall.press(hall.open(ANN, "holdem", buyin="200"), BOB, "join"),
    "holdem": lambda hall: hall.holdem(ANN, BOB, CAT, buyin="200"),
    "holdem all-in": all_in,
    "computers": lambda hall: hall.open(ANN, "holdem", computers=3),
}


def traces(member, stored):
    return re.findall(f"{member.user_id}|{member.name}", repr(stored))


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("member", [ANN, BOB], ids=["host", "other"])
def test_deleting_while_seated_leaves_no_trace_and_harms_nobody(hall, table, member):
    hall.casino_round(member, WINNING, place=ABROAD)
    TABLES[table](hall)
    hall.do(privacy.erase, member.user_id)
    assert traces(member, hall.contents()) == []
    assert hall.differences() == ()
    assert traces(member, hall.sweep()) == []
    hall.run_out_the_clocks()
    assert traces(member, hall.contents()) == []
    assert hall.count("damaged_tables") == 0


def test_the_others_play_on_beside_a_former_player(hall):
    view = hall.shared_casino()
    hall.do(privacy.erase, BOB.user_id)
    assert ERASED in hall.press(view, ANN, "stand").members.values()
    assert hall.chips(ANN) == (1100, 0)


def test_deleting_reaches_the_snapshot_of_a_damaged_table(hall):
    hall.shared_casino()
    hall.sql("UPDATE live_tables SET snapshot = substr(snapshot, 2)")
    hall.do(privacy.erase, ANN.user_id)
    assert traces(ANN, hall.contents()) == []
    assert hall.chips(BOB) == (1000, 0)


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_deleted_data_lingers_in_neither_free_pages_nor_the_log(hall):
    def on_disk():
        return b"".join(file.read_bytes() for file in hall.database.path.parent.iterdir())

    for _ in range(30):
        hall.casino_round(ANN, WINNING)
    hall.shared_casino()
    marks = [ANN.name.encode(), b"%d" % ANN.user_id, ANN.user_id.to_bytes(8)]
    assert all(mark in on_disk() for mark in marks)
    hall.do(privacy.erase, ANN.user_id)
    assert [mark for mark in marks if mark in on_disk()] == []


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_a_reader_only_postpones_emptying_the_log(hall):
    hall.grant(ANN, 5)
    reader, log = Transaction(hall.database), hall.database.path.with_suffix(".sqlite3-wal")
    read = partial(markers.expiry, kind="daily", user_id=1, now=NOON)
    reader.run(lambda tx: (read(tx), hall.do(privacy.erase, ANN.user_id)), write=False)
    assert ANN.name.encode() in log.read_bytes()
    hall.grant(BOB, 5)
    assert log.read_bytes() == b""
    reader.close()


def test_deleting_while_betting_elsewhere_keeps_the_books(hall):
    for channel in range(1, 9):
        bet = request(ANN, "casino", Place(channel << 22, channel), bet="100", top=LOSING)
        jobs = [
            partial(opening.open_table, request=bet, now=NOON),
            partial(privacy.erase, user_id=ANN.user_id, now=NOON),
        ]
        assert [type(o) for o in together(hall.database, jobs)] == [opening.Opened, type(None)]
        assert hall.differences() == ()


def test_deleting_gives_neither_fresh_chips_nor_a_second_daily(hall):
    hall.do(wallets.collect_daily, GUILD, ANN)
    for _ in range(2):
        hall.do(privacy.erase, ANN.user_id)
        daily = hall.do(wallets.collect_daily, GUILD, ANN)
        assert (daily.paid, daily.balance) == (False, 0)
    assert hall.chips(ANN, OTHER_GUILD) == (1000, 0)


def test_markers_expire_and_are_then_deleted(hall):
    hall.do(wallets.collect_daily, GUILD, ANN)
    hall.do(privacy.erase, ANN.user_id)
    hall.now += privacy.DELETED_WALLET_DAYS * DAY - 1
    assert hall.chips(ANN) == (0, 0)
    hall.now += 1
    assert hall.chips(ANN) == (1000, 0)
    hall.do(markers.purge)
    assert hall.count("markers") == 0


def test_nothing_ends_an_exclusion_early(hall):
    until = hall.do(privacy.exclude, ANN.user_id, 30)
    assert hall.do(privacy.exclude, ANN.user_id, 1) == until == NOON + 30 * DAY
    hall.do(privacy.erase, ANN.user_id)
    hall.grant(ANN, None)
    hall.now = until - 1
    holdem, casino = (
        hall.open(BOB, "holdem", buyin="200"),
        hall.open(CAT, "casino", bet="10", seats=2),
    )
    for bet in (
        lambda: hall.open(ANN, "casino", ABROAD, bet="10"),
        lambda: hall.open(ANN, "holdem", buyin="200"),
        lambda: hall.press(holdem, ANN, "join"),
        lambda: hall.press(casino, ANN, "join", "10"),
    ):
        with pytest.raises(wallets.Excluded):
            bet()
    hall.now = until
    hall.press(holdem, ANN, "join")
    assert hall.chips(ANN) == (800, 200)


def test_an_exclusion_settles_staked_games_and_leaves_practice_alone(hall):
    staked = hall.open(ANN, "casino", bet="100", top=LOSING)
    practice = hall.open(ANN, "casino", NEXT_DOOR, top=LOSING)
    hall.do(privacy.exclude, ANN.user_id, 1)
    assert hall.chips(ANN) == (900, 0)
    with pytest.raises(Refused):
        hall.press(staked, ANN, "again")
    assert hall.press(practice, ANN, "stand").turn > practice.turn


def test_an_export_holds_every_server_and_nothing_of_other_members(hall):
    hall.casino_round(ANN, WINNING, place=ABROAD)
    hall.press(hall.press(hall.shared_casino(), ANN, "stand"), BOB, "stand")
    data = json.loads(hall.do(privacy.export, ANN.user_id))
    held = [(wallet["guild_id"], wallet["balance"]) for wallet in data["wallets"]]
    assert held == [(str(GUILD), 1100), (str(OTHER_GUILD), 1100)]
    assert [len(data[part]) for part in ("ledger", "stats", "seats", "history")] == [6, 2, 2, 2]
    assert traces(BOB, data) == []


def fold_a_hand(hall):
    view = hall.holdem(ANN, BOB, buyin="200", place=NEXT_DOOR)
    return hall.press(view, hall.actor(view), "fold")


def test_an_export_holds_no_secret_of_a_deck_in_play(hall):
    classroom = hall.open(ANN, "classroom", deck="shuffled")
    while hall.table(classroom).game.phase == "playing":
        classroom = hall.press(classroom, ANN, "stand")
    casino = hall.open(ANN, "casino", ABROAD, bet="10", seats=2)
    casino = hall.press(casino, ANN, "start")
    holdem = fold_a_hand(hall)
    deal = hall.table(holdem).game.deal
    hall.press(holdem, ANN, "next")
    assert hall.table(casino).game.phase == "playing"

    export = hall.do(privacy.export, ANN.user_id).decode()
    assert [played["sealed"] for played in json.loads(export)["history"]] == [True, True]
    assert re.findall("[0-9a-f]{64}", export) == []
    for owner, spot in zip(deal.owners, deal.hand.spots, strict=True):
        in_phh = "".join(card[0] + card[1].lower() for card in spot.hole)
        newest = json.dumps(json.loads(export)["history"][0])
        told = [in_phh in newest, *(f'"{card}"' in newest for card in spot.hole)]
        assert told == [owner == 0] * 3


def test_a_holdem_proof_waits_for_the_table_to_close_even_for_one_who_has_left(hall):
    view = fold_a_hand(hall)
    for member, proofs in ((ANN, 0), (BOB, 1)):
        hall.press(view, member, "leave")
        (played,) = hall.run(history.everywhere, ANN.user_id)
        assert (len(played.proofs), played.sealed, played.result.decks) == (proofs, not proofs, ())
    assert hall.run(history.find, CAT.user_id, played.id) is None
