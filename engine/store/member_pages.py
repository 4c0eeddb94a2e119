"""Read a member's long ledger or history in order, in many short jobs."""

from bisect import bisect_right
from collections.abc import AsyncIterator
from functools import partial

from sqlalchemy import Table

from engine.store import member_rows
from engine.store.db.workers import Store
from engine.store.member_rows import PAGE_ROWS, Row, Span
from engine.store.schema import history
from engine.structs import replace

_PAGES_HELD = 10  # in memory at once, however many servers the rows are from


class RowsDeleted(Exception):
    """Some rows went between one job and the next, so what was read is not whole."""


async def pages(
    store: Store, table: Table, user_id: int, spans: list[Span]
) -> AsyncIterator[list[Row]]:
    """The ledger from its oldest row, or the history from its newest.

    The index keeps each server's rows apart, so they are read by server and merged here.
    """
    size, direction = PAGE_ROWS[table], -1 if table is history else 1
    most = max(1, min(size, _PAGES_HELD * size // (len(spans) or 1)))

    def place(row: Row) -> int:
        return direction * int(row["id"])

    def next_place(span: Span) -> int:
        return span.first_id if direction > 0 else -span.last_id

    unread = set(spans)
    held: list[Row] = []
    while unread:
        unread.remove(span := min(unread, key=next_place))
        job = partial(member_rows.page, table=table, user_id=user_id, span=span, most=most)
        rows = await store.read(job)
        if len(rows) != min(most, span.rows):
            raise RowsDeleted
        if left := span.rows - len(rows):
            rest, at = replace(span, rows=left), rows[-1]["id"] + direction
            unread.add(replace(rest, first_id=at) if direction > 0 else replace(rest, last_id=at))
        held = sorted(held + rows, key=place)
        # A row is ready once no server can have an earlier one.
        ready = bisect_right(held, min(map(next_place, unread)), key=place) if unread else len(held)
        while ready >= size or (held and not unread):
            yield held[:size]
            del held[:size]
            ready -= size
