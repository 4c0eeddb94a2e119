"""Measure Hold'em's screens at 360 px, in simcord's imitation of Discord.

The exit status is 1 if one is too tall, or a row of buttons wraps. scripts/phone.py says what it
needs.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import Figure, report
from scripts.phone import photograph, side_by_side
from tests.support.poker_night import on_turn
from tests.support.simulated import Message, Person, Server, simulated

NAMES = ("Alice", "Bob", "Carolina Maria", "Dave", "Evangeline", "Frank", "Gus", "Harriet")
SEAT, SHOWDOWN = 560, 700  # the most pixels


class Night:
    def __init__(self, server: Server, folder: Path | None, prefix: str) -> None:
        self._server, self._folder, self._prefix = server, folder, prefix
        self._people: list[Person] = []
        self.all_met = True

    async def open(self, wallets: list[int]) -> Message:
        """The first member is the host, whose seat has a line more: the command's."""
        server = self._server
        server.channel, manager = server.new_channel(), server.member("Manager", manager=True)
        people = [server.member(name).at(server.channel) for name in NAMES[: len(wallets)]]
        for person, wallet in zip(people, wallets, strict=True):
            await manager.run("settings grant", member=person, amount=str(wallet - 1_000))
        self._people = people
        self.host, *others = people
        table: Message = await self.host.open("poker", buyin=str(wallets[0]))
        for other in others:
            await other.press(table, "Join")
        return table

    async def play(self, *labels: str) -> None:
        """Each by whoever is to act."""
        for label in labels:
            await on_turn(self._people).act(label)

    async def measure(self, name: str, most: int | None, message: Message | None = None) -> None:
        shot = await photograph(message or self.host.seat, self.host)
        name = f"{self._prefix}: {name}"
        figures = [Figure(f"{name}, px", shot.dark.height, most)]
        if wrapped := shot.wrapped_rows:
            figures.append(Figure(f"{name}, rows that wrap", len(wrapped), 0, str(wrapped)))
        self.all_met &= report(figures)
        if self._folder:
            side_by_side([shot.dark, shot.light]).save(self._folder / f"{name}.png")


async def six_handed(server: Server, night: Night) -> None:
    table = await night.open([2_000] * 6)
    await night.measure("lobby", SEAT)
    await night.host.tap("Start")
    await night.play(*["Fold"] * 5)
    await server.wait(5)
    await night.play("Pot")
    await night.measure("before your turn", SEAT)
    await night.play(*["Call"] * 5, "Check", "½ pot", "Call", "Call")
    await night.measure("your turn", SEAT)
    await night.measure("public", SEAT, table)
    await night.host.tap("More")
    await night.measure("More", None)
    await night.host.tap("Host")
    await night.measure("Host", None)
    await night.play("Call", "Call", "Call", *["Check"] * 12)
    await night.measure("six-way showdown", SEAT)


async def eight_way(night: Night) -> None:
    table = await night.open([2_000 - 100 * seat for seat in range(8)])
    await night.host.tap("Start")
    await night.play(*["All-in"] * 8)
    await night.measure("eight-way showdown, seven pots", SHOWDOWN)
    await night.host.tap("More", "Host", "End the night", "Confirm")
    await night.measure("the night's result", SEAT, table)


async def run(folder: Path | None) -> bool:
    all_met = True
    for prefix, faces in (("Faces", True), ("Text cards", False)):
        with tempfile.TemporaryDirectory() as data:
            async with simulated(Path(data, "croupier.sqlite3"), card_emoji=faces) as server:
                night = Night(server, folder, prefix)
                await six_handed(server, night)
                await eight_way(night)
                all_met &= night.all_met
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.screens", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="save each here, in both themes")
    if folder := parser.parse_args().folder:
        folder.mkdir(parents=True, exist_ok=True)
    return 0 if asyncio.run(run(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
