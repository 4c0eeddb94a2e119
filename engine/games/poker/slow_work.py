"""Let a caller have slow work, a computer's turn or all-in chances, done elsewhere, and retry."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

_answers: ContextVar[Mapping[Hashable, Any] | None] = ContextVar("answers", default=None)


class SlowTurn(Exception):
    """A step needs the answer to `work`, and may not stop to compute it."""

    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        super().__init__("Slow work is yet to be done.")
        self.key, self.work = key, work


def answer(key: Hashable, work: Callable[[], T]) -> T | None:
    """`work` must be a pure function of `key`. None if the caller had no time for it."""
    if (answers := _answers.get()) is None:
        return work()
    if key not in answers:
        raise SlowTurn(key, work)
    known: T | None = answers[key]
    return known


@contextmanager
def answered_from(answers: Mapping[Hashable, Any]) -> Iterator[None]:
    token = _answers.set(answers)
    try:
        yield
    finally:
        _answers.reset(token)
