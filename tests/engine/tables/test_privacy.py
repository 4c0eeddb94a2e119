import json
import re
from functools import partial

import pytest

from engine.store import expiring_flags
from engine.store.db.connection import Connection
from engine.store.members import ERASED, Member, Place
from engine.store.schema import DAY
from engine.tables import past_rounds, privacy
from engine.tables.apply_step import Excluded
from engine.tables.chips import collect_daily
from engine.tables.export_data import export_data
from engine.tables.open_table import Opened, open_table
from engine.text.errors import Refused
from tests.support.backend import (
    ANN,
    BOB,
    CAT,
    GUILD,
    LOSING,
    NOON,
    OTHER_CHANNEL,
    OTHER_GUILD,
    OTHER_SERVER,
    WINNING,
    request,
)
from tests.support.together import together


def all_in(backend):
    table = backend.holdem(ANN, BOB, CAT, buyin="200")
    backend.press(table, backend.actor(table), "allin")


def shared_classroom(backend):
    table = backend.open(ANN, "classroom", guest=BOB, seats=2)
    backend.press(backend.press(backend.press(table, BOB, "accept"), CAT, "join"), ANN, "start")


def after_a_cut(backend):
    table = backend.press(backend.press(backend.shared_casino(), ANN, "stand"), BOB, "stand")
    backend.press(backend.press(table, ANN, "cut", ANN.name), BOB, "cut", BOB.name)


TABLES = {
    "simple": lambda backend: backend.open(ANN, "simple", top="2S 2H 3S 3H"),
    "classroom": lambda backend: backend.press(
        backend.open(ANN, "classroom", guest=BOB), BOB, "accept"
    ),
    "shared classroom": shared_classroom,
    "challenge": lambda backend: backend.open(ANN, "showdown", guest=BOB),
    "showdown": lambda backend: backend.press(
        backend.open(ANN, "showdown", guest=BOB), BOB, "accept"
    ),
    "casino": lambda backend: backend.open(ANN, "casino", bet="100", top=LOSING),
    "casino lobby": lambda backend: backend.press(
        backend.open(ANN, "casino", bet="100", seats=3), BOB, "join", "50"
    ),
    "shared casino": lambda backend: backend.shared_casino(),
    "casino after a cut": after_a_cut,
    "holdem lobby": lambda backend: backend.press(
        backend.open(ANN, "holdem", buyin="200"), BOB, "join"
    ),
    "holdem": lambda backend: backend.holdem(ANN, BOB, CAT, buyin="200"),
    "holdem all-in": all_in,
    "computers": lambda backend: backend.open(ANN, "holdem", computers=3),
}


def traces(member, stored):
    return re.findall(f"{member.user_id}|{member.name}", repr(stored))


@pytest.mark.parametrize("setup", TABLES)
@pytest.mark.parametrize("member", [ANN, BOB], ids=["host", "other"])
def test_deleting_while_seated_leaves_no_trace_and_harms_nobody(backend, setup, member):
    backend.casino_round(member, WINNING, place=OTHER_SERVER)
    TABLES[setup](backend)
    backend.do(privacy.erase, member.user_id)
    assert traces(member, backend.contents()) == []
    assert backend.differences() == ()
    assert traces(member, backend.sweep()) == []
    backend.run_out_the_clocks()
    assert traces(member, backend.contents()) == []
    assert backend.count("damaged_tables") == 0


def test_the_others_play_on_beside_a_former_player(backend):
    table = backend.shared_casino()
    backend.do(privacy.erase, BOB.user_id)
    assert ERASED in backend.press(table, ANN, "stand").members.values()
    assert backend.chips(ANN) == (1100, 0)


def test_deleting_reaches_the_snapshot_of_a_damaged_table(backend):
    backend.shared_casino()
    backend.sql("UPDATE live_tables SET snapshot = substr(snapshot, 2)")
    backend.do(privacy.erase, ANN.user_id)
    assert traces(ANN, backend.contents()) == []
    assert backend.chips(BOB) == (1000, 0)


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_deleted_data_lingers_in_neither_free_pages_nor_the_log(backend):
    def on_disk():
        return b"".join(file.read_bytes() for file in backend.database.path.parent.iterdir())

    for _ in range(30):
        backend.casino_round(ANN, WINNING)
    backend.shared_casino()
    marks = [ANN.name.encode(), b"%d" % ANN.user_id, ANN.user_id.to_bytes(8)]
    assert all(mark in on_disk() for mark in marks)
    backend.do(privacy.erase, ANN.user_id)
    assert [mark for mark in marks if mark in on_disk()] == []


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_a_reader_only_postpones_emptying_the_log(backend):
    backend.grant(ANN, 5)
    reader, log = Connection(backend.database), backend.database.path.with_suffix(".sqlite3-wal")
    read = partial(expiring_flags.expiry, kind="daily", user_id=1, now=NOON)
    reader.run(lambda db: (read(db), backend.do(privacy.erase, ANN.user_id)), write=False)
    assert ANN.name.encode() in log.read_bytes()
    backend.grant(BOB, 5)
    assert log.read_bytes() == b""
    reader.close()


def test_deleting_while_betting_elsewhere_keeps_the_books(backend):
    for channel in range(1, 9):
        bet = request(ANN, "casino", Place(channel << 22, channel), bet="100", top=LOSING)
        jobs = [
            partial(open_table, request=bet, now=NOON),
            partial(privacy.erase, user_id=ANN.user_id, now=NOON),
        ]
        assert [type(o) for o in together(backend.database, jobs)] == [
            Opened,
            type(None),
        ]
        assert backend.differences() == ()


def test_deleting_gives_neither_fresh_chips_nor_a_second_daily(backend):
    backend.do(collect_daily, GUILD, ANN)
    for _ in range(2):
        backend.do(privacy.erase, ANN.user_id)
        daily = backend.do(collect_daily, GUILD, ANN)
        assert (daily.paid, daily.balance) == (False, 0)
    assert backend.chips(ANN, OTHER_GUILD) == (1000, 0)


def test_flags_expire_and_are_then_deleted(backend):
    backend.do(collect_daily, GUILD, ANN)
    backend.do(privacy.erase, ANN.user_id)
    backend.now += privacy.DELETED_WALLET_DAYS * DAY - 1
    assert backend.chips(ANN) == (0, 0)
    backend.now += 1
    assert backend.chips(ANN) == (1000, 0)
    backend.do(expiring_flags.purge)
    assert backend.count("markers") == 1
    backend.now = NOON + privacy.DELETION_SECONDS
    backend.do(expiring_flags.purge)
    assert backend.count("markers") == 0


def test_nothing_ends_an_exclusion_early(backend):
    until = backend.do(privacy.exclude, ANN.user_id, 30)
    assert backend.do(privacy.exclude, ANN.user_id, 1) == until == NOON + 30 * DAY
    backend.do(privacy.erase, ANN.user_id)
    backend.grant(ANN, None)
    backend.now = until - 1
    holdem, casino = (
        backend.open(BOB, "holdem", buyin="200"),
        backend.open(CAT, "casino", bet="10", seats=2),
    )
    for bet in (
        lambda: backend.open(ANN, "casino", OTHER_SERVER, bet="10"),
        lambda: backend.open(ANN, "holdem", buyin="200"),
        lambda: backend.press(holdem, ANN, "join"),
        lambda: backend.press(casino, ANN, "join", "10"),
    ):
        with pytest.raises(Excluded):
            bet()
    backend.now = until
    backend.press(holdem, ANN, "join")
    assert backend.chips(ANN) == (800, 200)


def test_an_exclusion_settles_staked_games_and_leaves_practice_alone(backend):
    staked = backend.open(ANN, "casino", bet="100", top=LOSING)
    practice = backend.open(ANN, "casino", OTHER_CHANNEL, top=LOSING)
    backend.do(privacy.exclude, ANN.user_id, 1)
    assert backend.chips(ANN) == (900, 0)
    with pytest.raises(Refused):
        backend.press(staked, ANN, "again")
    assert backend.press(practice, ANN, "stand").game.turn > practice.game.turn


def test_an_export_holds_every_server_and_nothing_of_other_members(backend):
    backend.casino_round(ANN, WINNING, place=OTHER_SERVER)
    backend.press(backend.press(backend.shared_casino(), ANN, "stand"), BOB, "stand")
    data = json.loads(backend.do(export_data, ANN.user_id))
    held = [(wallet["guild_id"], wallet["balance"]) for wallet in data["wallets"]]
    assert held == [(str(GUILD), 1100), (str(OTHER_GUILD), 1100)]
    assert [len(data[part]) for part in ("ledger", "stats", "seats", "history")] == [6, 2, 2, 2]
    assert traces(BOB, data) == []


def fold_a_hand(backend):
    table = backend.holdem(ANN, BOB, buyin="200", place=OTHER_CHANNEL)
    return backend.press(table, backend.actor(table), "fold")


def test_an_export_holds_no_secret_of_a_deck_in_play(backend):
    classroom = backend.open(ANN, "classroom", deck="shuffled")
    while backend.load(classroom).game.phase == "playing":
        classroom = backend.press(classroom, ANN, "stand")
    casino = backend.open(ANN, "casino", OTHER_SERVER, bet="10", seats=2)
    casino = backend.press(casino, ANN, "start")
    holdem = fold_a_hand(backend)
    deal = backend.load(holdem).game.table.deal
    backend.press(holdem, ANN, "next")
    assert backend.load(casino).game.phase == "playing"

    export = backend.do(export_data, ANN.user_id).decode()
    assert [played["sealed"] for played in json.loads(export)["history"]] == [False, True]
    assert ('"seed"' in export, deal.deck.seed in export) == (False, False)
    for owner, player in zip(deal.owners, deal.hand.players, strict=True):
        in_phh = "".join(card[0] + card[1].lower() for card in player.hole)
        newest = json.dumps(json.loads(export)["history"][0])
        told = [in_phh in newest, *(f'"{card}"' in newest for card in player.hole)]
        assert told == [owner == 0] * 3


def test_a_round_is_looked_up_without_its_deck_and_only_by_its_player(backend):
    fold_a_hand(backend)
    (played,) = backend.run(past_rounds.everywhere, ANN.user_id)
    assert (len(played.proofs), played.withheld, played.result.decks) == (1, False, ())
    assert backend.run(past_rounds.find, CAT.user_id, played.id) is None


@pytest.mark.parametrize(
    ("game", "options", "moves", "why"),
    [
        ("holdem", {}, ["remove-1"], "removed you"),
        ("holdem", {"buyin": "200"}, ["start", "remove-1"], "removed you"),
        ("tournament", {}, ["remove-1"], "been removed"),
        ("tournament", {"late": 2}, ["start"], "have left"),
    ],
)
def test_deleting_their_data_does_not_let_a_barred_player_back(backend, game, options, moves, why):
    table = backend.open(ANN, game, **options)
    for member, move in [(BOB, "join"), (CAT, "join"), *((ANN, move) for move in moves)]:
        table = backend.press(table, member, move)
    backend.do(privacy.erase, BOB.user_id)
    assert traces(BOB, backend.contents()) == []
    backend.grant(BOB, 1000)
    with pytest.raises(Refused, match=why):
        backend.press(table, BOB, "join")
    other = backend.open(Member(5, "Other"), game, OTHER_CHANNEL, **options)
    assert backend.press(other, BOB, "join").player_of(BOB.user_id) == 1


def test_a_player_who_only_deleted_their_data_may_join_again(backend):
    table = backend.press(backend.open(ANN, "holdem"), BOB, "join")
    backend.do(privacy.erase, BOB.user_id)
    assert backend.load(table).barred == {}
    assert len(backend.press(table, BOB, "join").game.seated) == 2
