"""Draw a Chart off the event loop, and put it in a message."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

from discord import ComponentType

from cogs.render.rendered import Component, Rendered
from engine.games.screen import Chart, Line
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim, joined, markup

# The key's emoji, and the colour that each stands for. The tests check them for colour blindness.
COLOURS = {
    "🟦": "#55acee",
    "🟧": "#f4900c",
    "⬜": "#ffffff",
    "🟥": "#ff4d6a",
    "🟪": "#b070f5",
    "🟨": "#ffe94d",
    "🟩": "#7fe0a8",
    "🟫": "#a8642a",
}
_FILENAME = "chart.png"
_LONGEST_ALT_TEXT = 1024

# One thread, since matplotlib is not thread-safe.
_thread = ThreadPoolExecutor(1, thread_name_prefix="charts")


def winnings_chart(points: Sequence[tuple[float, int]], zone: str, alt_text: Text) -> Chart | None:
    """Of (Unix time, chips won so far), the oldest first. None if they are too few for a line.

    They are evenly spaced, since on a calendar each evening would be one upright stroke.
    """
    if len(points) < 2:
        return None
    moments, chips = zip(*points, strict=True)
    first, last = (datetime.fromtimestamp(moments[at], ZoneInfo(zone)) for at in (0, -1))
    pattern = "%Y-%m-%d\n%H:%M" if first.date() == last.date() else "%Y-%m-%d"
    dates = first.strftime(pattern), last.strftime(pattern)
    return Chart((Line(tuple(enumerate(chips))),), alt_text, dates=dates)


async def draw_png(chart: Chart, language: Language) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_thread, _draw, chart, language)


def key_text(chart: Chart) -> Text:
    """The caption, and whose each numbered line is."""
    labels = [line.label for line in chart.lines if line.label]
    entries = [
        markup("{}\u00a0{}\u00a0{}", Verbatim(emoji), Verbatim(str(number)), label)
        for number, (emoji, label) in enumerate(zip(COLOURS, labels, strict=False), 1)
    ]
    caption = chart.caption and markup("-# {}", chart.caption)
    return joined("\n", joined("\u2003", *entries) if entries else None, caption)


def with_chart(message: Rendered, png: bytes, alt_text: str, key: str) -> Rendered:
    """The picture and its key go above the buttons, and inside the frame if there is one."""
    item = {
        "media": {"url": f"attachment://{_FILENAME}"},
        "description": alt_text[:_LONGEST_ALT_TEXT],
    }
    added: list[Component] = [{"type": ComponentType.media_gallery.value, "items": [item]}]
    if key:
        added.append({"type": ComponentType.text_display.value, "content": key})
    return message._replace(
        components=_inserted(message.components, added), files={**message.files, _FILENAME: png}
    )


def _inserted(components: Sequence[Component], added: list[Component]) -> list[Component]:
    for at, each in enumerate(components):
        if each["type"] == ComponentType.container.value:
            frame = each | {"components": _inserted(each["components"], added)}
            return [*components[:at], frame, *components[at + 1 :]]
        if each["type"] == ComponentType.action_row.value:
            return [*components[:at], *added, *components[at:]]
    return [*components, *added]


def _draw(chart: Chart, language: Language) -> bytes:
    from cogs.render.plot import plot  # matplotlib is slow to load, and large

    return plot(chart, list(COLOURS.values()), language)
