"""Two tables that locked the same wallets in different orders could deadlock on PostgreSQL."""

import pytest

from engine.store import wallets
from tests.support.backend import ANN, BOB, CAT


@pytest.fixture
def locked(monkeypatch):
    """The user id of each wallet, as it is locked."""
    user_ids, lock = [], wallets.lock

    def noted(db, guild_id, member, now):
        user_ids.append(member.user_id)
        return lock(db, guild_id, member, now)

    monkeypatch.setattr(wallets, "lock", noted)
    return user_ids


@pytest.mark.parametrize("seated", [(BOB, CAT, ANN), (CAT, ANN, BOB)])
def test_a_move_locks_wallets_by_user_id_whatever_the_order_of_the_seats(backend, locked, seated):
    host, *guests = seated
    table = backend.open(host, "casino", bet="100", seats=4)
    for guest in guests:
        table = backend.press(table, guest, "join", "100")
    locked.clear()
    backend.press(table, host, "start")
    assert locked == [ANN.user_id, BOB.user_id, CAT.user_id]
