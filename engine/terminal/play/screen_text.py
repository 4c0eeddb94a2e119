"""A Screen as plain text."""

from collections.abc import Callable

from engine.cards.card import hand_text
from engine.games.screen import Row, Screen, with_names

Namer = Callable[[int], str]


def unmarked(text: str, name: Namer) -> str:
    return with_names(text, name).replace("**", "")


def screen_text(screen: Screen, name: Namer) -> str:
    labels = [unmarked(row.label, name) for row in screen.rows]
    width = max(map(len, labels), default=0)
    paragraphs = (
        [f"== {screen.title} ==", screen.rule],
        [
            _row_text(row, label.ljust(width))
            for row, label in zip(screen.rows, labels, strict=True)
        ],
        [*screen.story, screen.status],
        [f"{label}: {commitment}" for label, commitment in screen.commitments],
    )
    texts = ("\n".join(filter(None, lines)) for lines in paragraphs)
    return unmarked("\n\n".join(filter(None, texts)), name)


def _row_text(row: Row, label: str) -> str:
    parts = (label, hand_text(row.cards), row.note and f"({row.note})")
    return ("> " if row.active else "  ") + "  ".join(filter(None, parts))
