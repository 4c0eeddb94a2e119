"""A Screen as plain text."""

from collections.abc import Callable

from engine.cards.card import hand_text
from engine.games.screen import Row, Screen, with_names
from engine.text.languages import english
from engine.text.messages import Argument

Namer = Callable[[int], str]


def unmarked(text: Argument | None, name: Namer) -> str:
    return with_names(english(text or ""), name).replace("*", "").replace("-# ", "")


def screen_text(screen: Screen, name: Namer) -> str:
    every_row = (*screen.rows, *screen.seats)
    labels = [unmarked(row.label, name) for row in every_row]
    width = max(map(len, labels), default=0)
    rows = zip(every_row, labels, strict=True)
    paragraphs = (
        [screen_text(screen.last_hand, name)] if screen.last_hand else [],
        [f"== {unmarked(screen.title, name)} ==", unmarked(screen.rule, name)],
        [_row_text(row, label.ljust(width), unmarked(row.note, name)) for row, label in rows],
        [unmarked(line, name) for line in (*screen.story, screen.banner, screen.status)],
        [f"{unmarked(row.label, name)} {hand_text(row.cards)}".rstrip() for row in screen.notes],
        [": ".join(map(english, screen.commitment or ()))],
    )
    texts = ("\n".join(filter(None, lines)) for lines in paragraphs)
    return "\n\n".join(filter(None, texts))


def _row_text(row: Row, label: str, note: str) -> str:
    parts = (label, hand_text(row.cards), note and f"({note})")
    return ("> " if row.active else "  ") + "  ".join(filter(None, parts))
