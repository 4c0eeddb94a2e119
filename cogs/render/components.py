"""The pieces of a Discord message: a framed panel with buttons, and a one-box modal."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from discord import ButtonStyle, ComponentType, ui, utils

from cogs.render.rendered import Component, Rendered
from engine.games.screen import Prompt, Style, Tone
from engine.text.languages import Language
from engine.text.messages import Text

_BUTTONS_A_ROW = 5
_CONTAINER = ComponentType.container.value
_SEPARATOR = ComponentType.separator.value
_TEXT = ComponentType.text_display.value
_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value

LONGEST_WITH_EMOJI = 6  # an emoji widens a short label, and beside a longer one would wrap its row
_COLOURS = {
    Tone.WAITING: 0xF0B232,
    Tone.PLAYING: 0x5865F2,
    Tone.WIN: 0x23A55A,
    Tone.LOSE: 0xDA373C,
    Tone.NEUTRAL: 0x80848E,
}
_STYLES = {
    Style.PRIMARY: ButtonStyle.primary.value,
    Style.PLAIN: ButtonStyle.secondary.value,
    Style.POSITIVE: ButtonStyle.success.value,
    Style.NEGATIVE: ButtonStyle.danger.value,
}


class Button(NamedTuple):
    label: Text
    custom_id: str
    style: Style = Style.PLAIN
    line: int = 0
    disabled: bool = False
    emoji: str = ""


class Layout(Protocol):
    """A message that is not yet in any language."""

    def draw(self, language: Language) -> Rendered: ...


class _Panel(NamedTuple):
    blocks: list[list[Text]]
    buttons: Sequence[Button]
    footer: Text | None

    def draw(self, language: Language) -> Rendered:
        blocks = [list(map(language.render, block)) for block in self.blocks]
        return frame(blocks, self.buttons, language, language.render(self.footer or ""))


class TextMessage(NamedTuple):
    """An ordinary message, with no components."""

    text: Text
    files: Mapping[str, bytes] = {}

    def draw(self, language: Language) -> Rendered:
        return Rendered(content=language.render(self.text), files=self.files)


def panel(
    *blocks: Text | list[Text] | None, buttons: Sequence[Button] = (), footer: Text | None = None
) -> Layout:
    """A block that is a list has a gap between its paragraphs."""
    listed = [block if isinstance(block, list) else [block] for block in blocks if block]
    return _Panel(listed, buttons, footer)


def frame(
    blocks: Sequence[Sequence[str]],
    buttons: Sequence[Button],
    language: Language,
    footer: str,
    tone: Tone = Tone.NEUTRAL,
) -> Rendered:
    """Blocks of markdown with a rule between them, then buttons; small print goes below."""
    items: list[Component] = []
    for block in blocks:
        for at, paragraph in enumerate(filter(None, block)):
            if items:
                items.append({"type": _SEPARATOR, "divider": at == 0})
            items.append({"type": _TEXT, "content": paragraph})
    items += _rows(buttons, language)
    container = {"type": _CONTAINER, "accent_color": _COLOURS[tone], "components": items}
    return Rendered([container, {"type": _TEXT, "content": footer}] if footer else [container])


def unframed(language: Language, *parts: str | Sequence[Button]) -> Rendered:
    """Markdown and buttons, in order, with a rule between two texts. An empty part is left out."""
    items: list[Component] = []
    for part in filter(None, parts):
        if isinstance(part, str):
            if items and items[-1]["type"] == _TEXT:
                items.append({"type": _SEPARATOR, "divider": True})
            items.append({"type": _TEXT, "content": part})
        else:
            items += _rows(part, language)
    return Rendered(items)


def ping(
    text: str, users: Collection[int], buttons: Sequence[Button], language: Language
) -> Rendered:
    """An ordinary message, since a mention inside components notifies with no text."""
    return Rendered(_rows(buttons, language), content=text, notifies=users)


def modal(prompt: Prompt, custom_id: str, language: Language) -> ui.Modal:
    example = language.render(prompt.example) if prompt.example else None
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="text", placeholder=example, max_length=prompt.longest
    )
    form = ui.Modal(title=language.render(prompt.title), custom_id=custom_id, timeout=None)
    form.add_item(ui.Label(text=language.render(prompt.label), component=box))
    if prompt.note:  # the box must come first, since the answer is read from there
        form.add_item(ui.TextDisplay(language.render(prompt.note)))
    form.stop()  # or discord.py would keep it, though its answer goes to our own listener
    return form


def _rows(buttons: Sequence[Button], language: Language) -> list[Component]:
    rows = []
    for _, line in groupby(buttons, key=lambda button: button.line):
        for row in utils.as_chunks([_button(button, language) for button in line], _BUTTONS_A_ROW):
            rows.append({"type": _ROW, "components": row})
    return rows


def _button(button: Button, language: Language) -> Component:
    label = language.render(button.label)
    drawn = {
        "type": _BUTTON,
        "label": label,
        "custom_id": button.custom_id,
        "style": _STYLES[button.style],
        "disabled": button.disabled,
    }
    if button.emoji and len(label) <= LONGEST_WITH_EMOJI:
        return drawn | {"emoji": {"name": button.emoji}}
    return drawn
