"""Draw docs/table.png: two games of the real bot, in simcord's imitation of Discord.

Run `python -m scripts.draw_table` from the project's root. Besides the development requirements it
needs `simcord[screenshot]`, and either `chromium` on the PATH or `playwright install chromium`.
"""

import asyncio
import io
import shutil
import tempfile
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType

from tests.support.simulated import Message, Person, Server, simulated

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"
WIDTH = 440
MARGIN = 8


async def casino(server: Server, player: Person) -> Message:
    server.deal("8S 6D 8H KC 3C TD AH")
    table = await player.open("blackjack", bet="100")
    await player.play(table, "Split", "Double")
    return table


async def holdem(server: Server, first: Person, second: Person, third: Person) -> Message:
    server.deal("9C 9D AS KS QH JH KH TC 4S")
    table = await first.open("poker", buyin="1000")
    await second.play(table, "Join")
    await third.play(table, "Join")
    await first.play(table, "Start", "Min")
    await second.play(table, "Call")
    await third.play(table, "Call")
    await second.play(table, "Check")
    await third.play(table, "½ pot")
    return table


async def photograph(folder: Path) -> list[Image.Image]:
    async with simulated(folder / "croupier.sqlite3", card_emoji=True) as server:
        you, *others = map(server.member, ("Alice", "Bob", "Carol", "Dave"))
        tables = [await casino(server, you), await holdem(server, *others)]
        return [Image.open(io.BytesIO(await server.picture(t, you, WIDTH))) for t in tables]


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width = sum(picture.width for picture in pictures) + MARGIN
    height = max(picture.height for picture in pictures) + 2 * MARGIN
    sheet = Image.new("RGB", (width, height), pictures[0].getpixel((0, pictures[0].height // 2)))
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, MARGIN))
        left += picture.width
    return sheet


def main() -> None:
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as folder, patch.object(BrowserType, "launch", launch):
        sheet = side_by_side(asyncio.run(photograph(Path(folder))))
    palette = sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
