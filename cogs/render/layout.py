"""Lay a Screen out as a Discord message: one column, so that it reads well on a phone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from discord import ui

from cogs.interactions import custom_ids
from cogs.render.components import Button, panel
from cogs.render.markdown import LONGEST_NAME, CardText, length, named, relative, with_faces
from engine.cards.card import card_text
from engine.games.screen import Row, Screen, who
from engine.store.members import ERASED, Member
from engine.tables.table_state import View

_LONGEST_TEXT = 4000
_SHORT_NAME = 10
_MOST_LARGE_HANDS = 3
_MOST_SPACED_HANDS = 6  # each takes two of a message's 40 components


def table_layout(view: View, card: CardText) -> ui.LayoutView:
    prefix = custom_ids.join(custom_ids.TABLE, view.table_id, view.turn)
    buttons = [Button(c.label, f"{prefix}:{c.name}", c.style, c.line) for c in view.buttons]
    return screen_layout(view.screen, view.members, card, buttons, view.deadline)


def screen_layout(
    screen: Screen,
    members: Mapping[int, Member],
    card: CardText,
    buttons: Sequence[Button] = (),
    deadline: float = 0,
) -> ui.LayoutView:
    # Outside the table's frame, so that neither crowds the game.
    clock = [f"⏳ {screen.clock} {relative(deadline)}"] if screen.clock else []
    footer = _small([*clock, *(f"🔒 {label}: {seal}" for label, seal in screen.commitments)])
    for blocks in _drafts(screen, members, card):
        if length("".join(chain(*blocks, [footer]))) <= _LONGEST_TEXT:
            break
    return panel(*blocks, buttons=buttons, footer=footer, tone=screen.tone)


def _drafts(
    screen: Screen, members: Mapping[int, Member], card: CardText
) -> Iterator[list[list[str]]]:
    """The screen's text, ever shorter: without card faces, with short names, with less story."""

    def draft(card: CardText, longest_name: int, story: Sequence[str]) -> list[list[str]]:
        blocks = (
            [f"### {screen.title}" + (f"\n-# {screen.rule}" if screen.rule else "")],
            _hands(screen.rows, card),
            [with_faces(_small(story), card), _status(screen, members)],
        )
        return [[named(text, members, longest_name) for text in block] for block in blocks]

    story = screen.story
    yield draft(card, LONGEST_NAME, story)
    yield draft(card_text, LONGEST_NAME, story)
    yield draft(card_text, _SHORT_NAME, story)
    for dropped in range(1, len(story) + 1):
        yield draft(card_text, _SHORT_NAME, ["…", *story[dropped:]])


def _small(lines: Sequence[str]) -> str:
    return "\n".join(f"-# {line}" for line in lines)


def _hands(rows: Sequence[Row], card: CardText) -> list[str]:
    """A paragraph ends with each hand, so that cards are not taken for the next row's."""
    hands = sum(bool(row.cards) for row in rows)
    heading = "##" if hands <= _MOST_LARGE_HANDS else "###"
    paragraphs = [""]
    for row in rows:
        paragraphs[-1] += f"{'👉 ' * row.active}**{row.label}**{row.note and f' · {row.note}'}\n"
        if row.cards:
            paragraphs[-1] += f"{heading} {' '.join(map(card, row.cards))}\n"
            if hands <= _MOST_SPACED_HANDS:
                paragraphs.append("")
    return [paragraph.rstrip() for paragraph in paragraphs]


def _status(screen: Screen, members: Mapping[int, Member]) -> str:
    if screen.invites is None or members[screen.invites] == ERASED:
        return screen.status
    mark, mention = who(screen.invites), f"<@{members[screen.invites].user_id}>"
    if mark in screen.status:
        return screen.status.replace(mark, mention, 1)
    return f"{mention} {screen.status}"
