"""Check every wallet and stake against the ledger."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from msgspec import Struct
from sqlalchemy import func, select

from engine.games.poker.tournament.game import Tournament
from engine.store import live_tables, schema, seats
from engine.store.db.connection import Connection
from engine.store.db.errors import Unavailable
from engine.store.schema import ledger, wallets

_Sums = Mapping[tuple[int, int], float]

_BALANCES = select(*wallets.c["user_id", "guild_id", "balance"])
_STAKES = select(*schema.seats.c["user_id", "table_id", "stake"]).where(schema.seats.c.stake != 0)
_LEDGER_BALANCES = select(*ledger.c["user_id", "guild_id"], func.sum(ledger.c.wallet)).group_by(
    ledger.c.user_id, ledger.c.guild_id
)
_LEDGER_STAKES = (
    select(*ledger.c["user_id", "cause_id"], func.sum(ledger.c.stake))
    .group_by(ledger.c.user_id, ledger.c.cause_id)
    .having(func.sum(ledger.c.stake) != 0)
)
_LEDGER_TOTALS = select(func.count(), func.sum(ledger.c.wallet + ledger.c.stake))


class Audit(Struct, frozen=True, kw_only=True):
    wallets: int
    in_wallets: int
    at_stake: int
    ledger_rows: int
    ledger_total: int
    differences: tuple[str, ...]
    damaged_tables: int
    pools: tuple[int, ...]  # what each live tournament for chips has yet to pay


def audit(db: Connection) -> Audit:
    balances, stakes = _sums(db.rows(_BALANCES)), _sums(db.rows(_STAKES))
    ledger_rows, ledger_total = db.row(_LEDGER_TOTALS)
    in_games, damaged, tournaments = _stakes_in_games(db, stakes)
    wallet, stake = "User {}'s wallet in server {}", "User {}'s stake at table {}"
    differences = (
        *_compare(wallet, balances, "the ledger", _sums(db.rows(_LEDGER_BALANCES))),
        *_compare(stake, stakes, "the ledger", _sums(db.rows(_LEDGER_STAKES))),
        *_compare(stake, stakes, "the saved game", in_games),
        *(
            f"Tournament {table_id} has {held:,} at stake, but {due:,} to pay in prizes."
            for table_id, game in tournaments.items()
            if (held := sum(game.stakes.values())) != (due := game.unpaid)
        ),
    )
    return Audit(
        wallets=len(balances),
        in_wallets=int(sum(balances.values())),
        at_stake=int(sum(stakes.values())),
        ledger_rows=ledger_rows,
        ledger_total=int(ledger_total or 0),
        differences=differences,
        damaged_tables=damaged,
        pools=tuple(game.unpaid for game in tournaments.values()),
    )


def _sums(rows: list[tuple[int, int, object]]) -> _Sums:
    return {(user_id, place): _chips(chips) for user_id, place, chips in rows}


def _chips(value: object) -> float:
    # PostgreSQL sums to a Decimal. SQLite lets an edited column hold a fraction, or text.
    if isinstance(value, Decimal):
        return int(value)
    return value if isinstance(value, int | float) else 0


def _compare(subject: str, held: _Sums, source: str, expected: _Sums) -> Iterator[str]:
    for key in held.keys() | expected.keys():
        if (chips := held.get(key, 0)) != (due := expected.get(key, 0)):
            yield f"{subject.format(*key)} holds {chips:,}, but {source} says {due:,}."


def _stakes_in_games(db: Connection, stakes: _Sums) -> tuple[_Sums, int, dict[int, Tournament]]:
    """The stakes in the saved games, the number of damaged games, and the tournaments."""
    found: dict[tuple[int, int], float] = {}
    damaged, tournaments = 0, {}
    for table_id in live_tables.all_ids(db):
        try:
            table = live_tables.load(db, table_id, lock=False)
            seating = seats.seating(table) if table else {}
        except Unavailable:
            raise
        except Exception:
            # It is damaged. Its stakes will be refunded from the seats, as the ledger has them.
            found |= {key: chips for key, chips in stakes.items() if key[1] == table_id}
            damaged += 1
            continue
        if table and isinstance(table.game, Tournament) and table.game.stakes:
            tournaments[table_id] = table.game
        for user_id, (_, stake) in seating.items():
            if stake:
                found[user_id, table_id] = stake
    return found, damaged, tournaments
