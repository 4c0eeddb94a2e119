"""Draw docs/table.png: two games of the real bot, in simcord's imitation of Discord.

Run `python -m scripts.draw_table` from the project's root. scripts/phone.py says what it needs.
"""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from scripts.phone import photograph, side_by_side
from tests.support.poker_night import on_turn, start
from tests.support.simulated import Message, Person, Server, simulated

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"


async def casino(server: Server, player: Person) -> Message:
    server.deal("8S 6D 8H KC 3C TD AH")
    table: Message = await player.open("blackjack", bet="100")
    await player.play(table, "Split", "Double")
    return table


async def holdem(server: Server, you: Person, *others: Person) -> Message:
    """Your seat, on your turn in the second hand."""
    await start(you, *others, buyin="1000")
    seat: Message = you.seat

    async def play(*labels: str) -> None:
        for label in labels:
            await on_turn((you, *others)).act(label)

    await play("Fold", "Fold", "Fold")
    server.deal("9C 9D 7S 6S AS KS QH JH KH TC 4S")
    await server.wait(5)
    await play("Min", "Call", "Call", "Fold", "½ pot")
    return seat


async def pictures(folder: Path) -> list[Image.Image]:
    async with simulated(folder / "croupier.sqlite3", card_emoji=True) as server:
        you, *others = map(server.member, ("Alice", "Bob", "Carol", "Dave"))
        seat = await photograph(await holdem(server, you, *others), you)
        player = server.member("Erin")
        return [seat.dark, (await photograph(await casino(server, player), player)).dark]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet = side_by_side(asyncio.run(pictures(Path(folder))))
    palette = sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
