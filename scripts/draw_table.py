"""Draw docs/table.png: a night of the real bot, in simcord's imitation of Discord.

Run `python -m scripts.draw_table` from the project's root. scripts/phone.py says what it needs.
"""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from scripts.phone import photograph, side_by_side
from tests.support.poker_night import on_turn, start
from tests.support.simulated import Person, Server, simulated

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"


async def play(people: list[Person], *labels: str) -> None:
    for label in labels:
        await on_turn(people).act(label)


async def early_hands(server: Server, people: list[Person]) -> None:
    """Enough of them to give the chart its lines."""
    for _ in range(12):
        await play(people, "Min", "Call", "Call", "Call", "½ pot", "Call", "Fold", "Fold")
        await play(people, *["Check"] * 4)
        await server.wait(14)


async def pictures(folder: Path) -> list[Image.Image]:
    """Your turn, the all-in that follows, and the night's result."""
    async with simulated(folder / "croupier.sqlite3", card_emoji=True) as server:
        people = [server.member(name) for name in ("Alice", "Bob", "Carol", "Dave")]
        you = people[0]
        await start(*people, buyin="1000")
        await early_hands(server, people)
        await play(people, "Fold", "Fold", "Fold")
        server.deal("QH JH 7S 6S AS KS 9C 9D KH TH 4S 2C 7D")
        await server.wait(5)
        await play(people, "Min", "Call", "Call", "Fold", "½ pot")
        shots = [await photograph(you.seat, you)]
        await play(people, "Pot", "Fold", "All-in", "Call")
        shots.append(await photograph(you.seat, you))
        await server.run_out()
        await you.choose("more", "host", "end")
        await server.wait(2)
        shots.append(await photograph(server.public[-1], you))
        return [shot.dark for shot in shots]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet = side_by_side(asyncio.run(pictures(Path(folder))))
    palette = sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
