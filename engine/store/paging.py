"""Page through rows from the newest, by id. Nothing is counted or skipped, so no page is slow."""

from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import BigInteger, Select, bindparam

from engine.store.db.connection import Connection

T = TypeVar("T")

NEWEST = (1 << 63) - 1  # the start of the first page


class Page(NamedTuple, Generic[T]):
    rows: list[T]
    newer: int | None  # where the page before it starts, if there is one
    older: int | None


class Pager:
    def __init__(self, query: Select[*tuple[Any, ...]], size: int) -> None:
        """The first column of `query` is the id."""
        row_id, start, self._size = (
            query.selected_columns[0],
            bindparam("start", type_=BigInteger),
            size,
        )
        self._rows = query.where(row_id <= start).order_by(row_id.desc()).limit(size + 1)
        self._newer = query.where(row_id > start).order_by(row_id).limit(size)

    def page(self, db: Connection, start: int, **values: object) -> Page[Any]:
        rows = db.rows(self._rows, start=start, **values)
        newer = db.rows(self._newer, start=start, **values)
        older = rows[self._size][0] if len(rows) > self._size else None
        return Page(rows[: self._size], newer[-1][0] if newer else None, older)
