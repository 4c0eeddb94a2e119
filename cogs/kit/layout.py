"""Lay a Screen out as a Discord message: one column, so that it reads well on a phone.

Every view is stopped before it is sent. discord.py would otherwise keep it in memory, and all
clicks come to one listener in any case.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from discord import ButtonStyle, ui

from cogs.kit import custom_ids
from cogs.kit.text import LONGEST_NAME, length, named, relative
from engine.cards import Card, card_text
from engine.screen import Prompt, Row, Screen, Style, Tone, who
from engine.store.members import ERASED, Member
from engine.store.views import View

CardText = Callable[[Card | None], str]

_LONGEST_TEXT = 4000
_SHORT_NAME = 10
_BUTTONS_A_ROW = 5
_MOST_LARGE_HANDS = 3

_COLOURS = {
    Tone.WAITING: 0xF0B232,
    Tone.PLAYING: 0x5865F2,
    Tone.WIN: 0x23A55A,
    Tone.LOSE: 0xDA373C,
    Tone.NEUTRAL: 0x80848E,
}
_STYLES = {
    Style.PRIMARY: ButtonStyle.primary,
    Style.PLAIN: ButtonStyle.secondary,
    Style.POSITIVE: ButtonStyle.success,
    Style.NEGATIVE: ButtonStyle.danger,
}


class Button(NamedTuple):
    label: str
    custom_id: str
    style: Style = Style.PLAIN
    line: int = 0
    disabled: bool = False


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
    seals = "\n".join(f"-# 🔒 {label}: `{seal}`" for label, seal in screen.seals)
    for blocks in _drafts(screen, members, card, deadline):
        if length("".join(blocks)) + length(seals) <= _LONGEST_TEXT:
            break
    return panel(*blocks, buttons=buttons, footer=seals, tone=screen.tone)


def panel(
    *blocks: str, buttons: Sequence[Button] = (), footer: str = "", tone: Tone = Tone.NEUTRAL
) -> ui.LayoutView:
    """Blocks of markdown with a rule between them, then the buttons, then small print."""
    items: list[ui.Item[Any]] = []
    for block in filter(None, blocks):
        items += [ui.Separator(), ui.TextDisplay(block)] if items else [ui.TextDisplay(block)]
    for _, line in groupby(buttons, key=lambda button: button.line):
        row = [_button(button) for button in line]
        for start in range(0, len(row), _BUTTONS_A_ROW):
            items.append(ui.ActionRow(*row[start : start + _BUTTONS_A_ROW]))
    if footer:
        items.append(ui.TextDisplay(footer))
    layout = ui.LayoutView(timeout=None)
    layout.add_item(ui.Container(*items, accent_colour=_COLOURS[tone]))
    layout.stop()
    return layout


def modal(prompt: Prompt, custom_id: str) -> ui.Modal:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="text", placeholder=prompt.example or None, max_length=prompt.longest
    )
    form = ui.Modal(title=prompt.title, custom_id=custom_id, timeout=None)
    form.add_item(ui.Label(text=prompt.label, component=box))
    form.stop()
    return form


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(
        label=button.label,
        custom_id=button.custom_id,
        style=_STYLES[button.style],
        disabled=button.disabled,
    )


def _drafts(
    screen: Screen, members: Mapping[int, Member], card: CardText, deadline: float
) -> Iterator[list[str]]:
    """The screen's text, ever shorter: without card faces, with short names, with less story."""

    def draft(card: CardText, longest_name: int, story: Sequence[str]) -> list[str]:
        blocks = (
            f"### {screen.title}" + (f"\n-# {screen.rule}" if screen.rule else ""),
            _hands(screen.rows, card),
            "\n".join(filter(None, (*story, _status(screen, members), clock))),
        )
        return [named(block, members, longest_name) for block in blocks]

    clock = screen.clock and f"-# ⏳ {screen.clock} {relative(deadline)}"
    story = [f"> {line}" for line in screen.story]
    yield draft(card, LONGEST_NAME, story)
    yield draft(card_text, LONGEST_NAME, story)
    yield draft(card_text, _SHORT_NAME, story)
    for dropped in range(1, len(story) + 1):
        yield draft(card_text, _SHORT_NAME, ["> …", *story[dropped:]])


def _hands(rows: Sequence[Row], card: CardText) -> str:
    heading = "##" if sum(bool(row.cards) for row in rows) <= _MOST_LARGE_HANDS else "###"
    lines = []
    for row in rows:
        lines.append(f"{'👉 ' * row.active}**{row.label}**{row.note and f' · {row.note}'}")
        if row.cards:
            lines.append(f"{heading} {' '.join(map(card, row.cards))}")
    return "\n".join(lines)


def _status(screen: Screen, members: Mapping[int, Member]) -> str:
    if screen.invites is None or members[screen.invites] == ERASED:
        return screen.status
    mark, mention = who(screen.invites), f"<@{members[screen.invites].user_id}>"
    if mark in screen.status:
        return screen.status.replace(mark, mention, 1)
    return f"{mention} {screen.status}"
