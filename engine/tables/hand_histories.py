"""A member's hands at one table, as files."""

from engine.store import history
from engine.store.member_rows import Row


def hand_histories(rows: list[Row]) -> tuple[int, str]:
    """How many of these rounds have a hand history, and a .phhs file of them, the oldest first."""
    results = (row.saved.result for row in reversed(history.from_rows(rows)))
    hands = list(filter(None, (result.view.attachment(result.player) for result in results)))
    return len(hands), "\n".join(f"[{n}]\n{hand.text}" for n, hand in enumerate(hands, 1))
