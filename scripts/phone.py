"""Look at the bot's messages as a phone would show them, in simcord's imitation of Discord.

Besides the development requirements this needs `simcord[screenshot]`, and either `chromium` on the
PATH or `playwright install chromium`.
"""

import io
import shutil
from collections.abc import Sequence
from functools import partialmethod
from typing import Any, NamedTuple
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType, Page

from tests.support.simulated import Message, Person

WIDTH = 360
_MARGIN = 8
# simcord has only a dark theme, so this puts Discord's light colours over it.
_LIGHT = """
:root { --discord-bg: #fff; --discord-text: #313338; --discord-subtle: #5c5e66;
    --discord-muted: #5c5e66; --component-surface: #f6f6f7; --component-border: #dcdde0;
    --button-alt: #e3e5e8; --discord-control: #e3e5e8; background: #fff; color: #313338; }
.message-content, .markdown-paragraph { color: #313338; }
code { background: #e3e5e8 !important; color: #313338 !important; }
.button-style-2 { color: #313338 !important; background: #e3e5e8 !important; }
"""
_ADD_STYLE = """css => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [sheet];
}"""
_WRAPPED_ROWS = """() => [...document.querySelectorAll(".component-row")]
    .filter(row => new Set([...row.children].map(button => button.offsetTop)).size > 1)
    .map(row => row.innerText.replaceAll("\\n", " | "))"""


class Photograph(NamedTuple):
    dark: Image.Image
    light: Image.Image
    wrapped_rows: list[str]  # of buttons


async def photograph(message: Message, viewer: Person, width: int = WIDTH) -> Photograph:
    screenshot, seen = Page.screenshot, dict[str, Any]()

    async def in_both_themes(page: Page, **options: Any) -> bytes:
        dark: bytes = await screenshot(page, **options)
        seen["wrapped"] = await page.evaluate(_WRAPPED_ROWS)
        await page.evaluate(_ADD_STYLE, _LIGHT)
        seen["light"] = await screenshot(page, **{**options, "path": None})
        return dark

    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with (
        patch.object(BrowserType, "launch", launch),
        patch.object(Page, "screenshot", in_both_themes),
    ):
        dark_png = await message.server.picture(message, viewer, width)
    dark, light = (Image.open(io.BytesIO(png)) for png in (dark_png, seen["light"]))
    return Photograph(dark, light, seen["wrapped"])


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    width = sum(picture.width for picture in pictures) + _MARGIN
    height = max(picture.height for picture in pictures) + 2 * _MARGIN
    sheet = Image.new("RGB", (width, height), pictures[0].getpixel((0, pictures[0].height // 2)))
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, _MARGIN))
        left += picture.width
    return sheet
