"""Lay a Screen out as a Discord message: one column, so that it reads well on a phone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from msgspec import Struct

from cogs.render.components import Button, frame
from cogs.render.markdown import (
    CardText,
    date_and_time,
    length,
    mention,
    relative,
    time_of_day,
    with_faces,
)
from cogs.render.names import LONGEST_NAME, fill_names
from cogs.render.namesakes import SHORT_NAME
from cogs.render.rendered import Rendered
from engine.cards.card import card_text
from engine.cards.proof_text import short_commitment
from engine.games.screen import Row, Screen, who
from engine.store.members import ERASED, Member
from engine.text.languages import Language
from engine.text.messages import msg_for

_LONGEST_TEXT = 4000
_MOST_LARGE_HANDS = 3
_MOST_SPACED_HANDS = 6  # a spaced hand takes two of a message's 40 components
_AT = msg_for("a clock's time of day", "at {time}")


class ScreenLayout(Struct, frozen=True):
    screen: Screen
    members: Mapping[int, Member]
    card: CardText
    buttons: Sequence[Button] = ()
    deadline: float = 0

    def draw(self, language: Language) -> Rendered:
        small_print = footer(self.screen, self.deadline, language)
        for blocks in self._drafts(language):
            if length("".join(chain(*blocks, [small_print]))) <= _LONGEST_TEXT:
                break
        return frame(blocks, self.buttons, language, small_print, self.screen.tone)

    def _drafts(self, language: Language) -> Iterator[list[list[str]]]:
        """Ever shorter versions of the text: without card faces, with short names, less story."""
        screen, members, say = self.screen, self.members, language.render
        heading = f"### {say(screen.title)}" + (f"\n-# {say(screen.rule)}" if screen.rule else "")
        story = [] if screen.seats else list(map(say, screen.story))
        notes = _small([say(row.label) for row in screen.notes])
        status = "\n".join(filter(None, [self._status(language), notes]))

        def draft(card: CardText, longest_name: int, story: Sequence[str]) -> list[list[str]]:
            blocks = (
                _hands(screen.rows, card, language),
                _seats(screen.seats, card, language),
                [with_faces(_small(story), card), status],
            )
            named = ([fill_names(t, members, language, longest_name) for t in b] for b in blocks)
            return [[heading], *named]

        yield draft(self.card, LONGEST_NAME, story)
        yield draft(card_text, LONGEST_NAME, story)
        yield draft(card_text, SHORT_NAME, story)
        for dropped in range(1, len(story) + 1):
            yield draft(card_text, SHORT_NAME, ["…", *story[dropped:]])

    def _status(self, language: Language) -> str:
        status, invited = language.render(self.screen.status or ""), self.screen.invites
        if invited is None or self.members[invited] == ERASED:
            return status
        mark, ping = language.render(who(invited)), mention(self.members[invited].user_id)
        return status.replace(mark, ping, 1) if mark in status else f"{ping} {status}"


def footer(screen: Screen, deadline: float, language: Language) -> str:
    """The clock and the commitment. They go outside the table's frame, where a line is longest."""
    say, notes = language.render, []
    lines = [f"{say(label)} {relative(moment)}" for label, moment in screen.moments]
    # The clock's time of day and the commitment's label share a line, so none wraps on a phone.
    if screen.clock:
        deadline = deadline if screen.deadline is None else screen.deadline
        lines.append(f"⏳ {say(screen.clock)} {relative(deadline)}")
        exact = (
            date_and_time(deadline) if screen.dated else say(_AT.fill(time=time_of_day(deadline)))
        )
        notes += [] if screen.brief else [exact]
    if screen.commitment:
        notes.append(f"🔒 {say(screen.commitment[0])}")
    if notes:
        lines.append(" · ".join(notes))
    if screen.commitment:
        lines.append(short_commitment(screen.commitment[1]))
    return _small(lines)


def _small(lines: Sequence[str]) -> str:
    return "\n".join([f"-# {line}" for line in lines])


def _hands(rows: Sequence[Row], card: CardText, language: Language) -> list[str]:
    """A paragraph ends with each hand, so that cards are not taken for the next row's."""
    hands = sum(bool(row.cards) for row in rows)
    heading = "##" if hands <= _MOST_LARGE_HANDS else "###"
    paragraphs = [""]
    for row in rows:
        note = f" · {language.render(row.note)}" if row.note else ""
        paragraphs[-1] += f"{'👉 ' * row.active}**{language.render(row.label)}**{note}\n"
        if row.cards:
            paragraphs[-1] += f"{heading} {' '.join(map(card, row.cards))}\n"
            if hands <= _MOST_SPACED_HANDS:
                paragraphs.append("")
    return [paragraph.rstrip() for paragraph in paragraphs]


def _seats(rows: Sequence[Row], card: CardText, language: Language) -> list[str]:
    """A row without cards names a player, and begins the paragraph that holds their hands."""
    paragraphs: list[list[str]] = [[]]
    for row in rows:
        label, note = language.render(row.label), language.render(row.note or "")
        if row.cards:
            hand = " · ".join(filter(None, [" ".join(map(card, row.cards)), label, note]))
            paragraphs[-1].append(hand + " 👈" * row.active)
        else:
            name = f"{'👉 ' * row.active}**{label}**"
            paragraphs.append([" · ".join(filter(None, [name, note]))])
    return ["\n".join(lines) for lines in paragraphs]
