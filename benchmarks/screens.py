"""Measure poker's screens at 360 px, in simcord's imitation of Discord.

The exit status is 1 if one is too tall, or a row of buttons wraps. scripts/phone.py says what it
needs.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import Figure, report
from engine.games.poker.variant import HOLDEM, VARIANTS
from scripts.phone import photograph, side_by_side
from tests.support.simulated import Message, Person, Server, simulated

NAMES = ("Alice", "Bob", "Carolina Maria", "Dave", "Evangeline", "Frank", "Gus", "Harriet")
MORE_NAMES = ("Ivy", "Jo", "Konstantin", "Lu")
SEAT, SHOWDOWN, CHART = 560, 700, 360  # the most pixels
_LONGEST_SHOWDOWN = 14


class Night:
    """Buttons are pressed by their choices' names, which are the same in every language."""

    def __init__(self, server: Server, folder: Path | None, game: str) -> None:
        self.server, self._folder, self.game = server, folder, game
        self.people: list[Person] = []
        self.all_met = True

    async def open(self, command: str, wallets: list[int], **options: object) -> Message:
        """The first member is the host, whose seat has a line more: the command's."""
        server = self.server
        server.channel, manager = server.new_channel(), server.member("Manager", manager=True)
        names = (*NAMES, *MORE_NAMES)[: len(wallets)]
        self.people = [server.member(name).at(server.channel) for name in names]
        for person, wallet in zip(self.people, wallets, strict=True):
            await manager.run("settings grant", member=person, amount=str(wallet - 1_000))
        self.host, *others = self.people
        table: Message = await self.host.open(command, game=self.game, **options)
        for other in others:
            await other.choose("join", on=table)
        return table

    def on_turn(self) -> Person | None:
        return next((person for person in self.people if person.seat.offers("fold")), None)

    async def play(self, moves: str) -> None:
        """Each by whoever is to act."""
        for move in moves.split():
            person = self.on_turn()
            assert person
            await person.choose(move)

    async def all_in(self, players: int) -> None:
        """The first so many to act bet the most that they may, until the betting is over."""
        staying: list[Person] = []
        while person := self.on_turn():
            if person not in staying and len(staying) < players:
                staying.append(person)
            await person.choose(_most(person) if person in staying else "fold")

    async def measure(
        self, name: str, most: int | None, message: Message | None = None, by: Person | None = None
    ) -> None:
        viewer = by or self.host
        shot = await photograph(message or viewer.seat, viewer)
        figures = [Figure(f"{name}, px", shot.dark.height, most)]
        if wrapped := shot.wrapped_rows:
            figures.append(Figure(f"{name}, rows that wrap", len(wrapped), 0, str(wrapped)))
        self.all_met &= report(figures)
        if self._folder:
            side_by_side([shot.dark, shot.light]).save(self._folder / f"{name}.png")


async def six_handed(night: Night) -> None:
    table = await night.open("poker", [2_000] * 6, buyin="2000")
    await night.measure("lobby", SEAT)
    await night.host.choose("start")
    await night.play("fold " * 5)
    await night.server.wait(5)
    await night.play("raise-pot")
    await night.measure("before your turn", SEAT)
    await night.play("call " * 5 + "check raise-half call call")
    await night.measure("your turn", SEAT)
    await night.measure("public", SEAT, table)
    for menu in ("more", "rankings", "guide"):
        await night.host.choose(menu)
        await night.measure(menu, None)
    await night.play("call " * 3 + "check " * 12)
    await night.measure("six-way showdown", SEAT)
    await night.server.wait(_LONGEST_SHOWDOWN)
    await night.all_in(2)
    await night.measure("all-in", SEAT)
    await night.server.run_out()
    await night.measure("showdown after it", SEAT)


async def eight_way(night: Night) -> None:
    table = await night.open("poker", [2_000 - 100 * seat for seat in range(8)], buyin="2000")
    latecomer = night.server.member("Zoe").at(night.server.channel)
    question = await latecomer.open("poker", game=night.game)
    await night.measure("Join or New table", SEAT, question, latecomer)
    await night.host.choose("start")
    await latecomer.choose("join", on=question)
    await night.measure("waiting list, at a table of eight", SHOWDOWN, question, latecomer)
    await night.all_in(8)
    await night.server.wait(2)
    await night.measure("eight all-in, on the flop", SHOWDOWN)
    await night.server.run_out()
    await night.measure("eight-way showdown, seven pots", SHOWDOWN)
    await night.host.choose("more", "host", "end")
    await night.measure("the closed table", SEAT, table)
    await night.measure("the night's result", SEAT + CHART, night.server.public[-1])


async def twelve_play(night: Night) -> None:
    server, seen = night.server, 0
    lobby = await night.open("tournament", [2_000] * 12, buyin="100", late=1, name="Friday night")
    await night.measure("tournament lobby", SEAT, lobby)
    await night.measure("tournament seat in the lobby", SEAT)
    await night.host.choose("start")
    await night.play("fold " * 10)
    await server.wait(5)
    await night.measure("tournament seat", SEAT, by=night.on_turn())
    await night.measure("standings", SEAT, lobby)
    watcher = server.member("Zoe").at(server.channel)
    await watcher.choose("watch", on=lobby)
    await night.measure("Watch", SEAT, by=watcher)
    await server.wait(16)
    await night.measure("reminder", SEAT, server.public[-1])
    while lobby.offers("cards"):
        seen = max(seen, server.public[-1].stored.id)
        await _shove_or_wait(night, lobby)
        for news in (m for m in server.public if m.stored.id > seen and not m.pinged):
            await night.measure(f"news {len(server.public)}", None, news)
    await night.measure("tournament seat at the end", None)


async def _shove_or_wait(night: Night, lobby: Message) -> None:
    """While entry is open nobody goes out. Then two at a time are all-in."""
    if not (person := night.on_turn()):
        await night.server.wait(_LONGEST_SHOWDOWN)
    elif lobby.offers("join") or person.seat.text.lower().count("all-in**") > 1:
        await person.choose("fold")
    else:
        await person.choose(_most(person))


def _most(person: Person) -> str:
    moves = "allin", "raise-pot", "call", "check"
    return next(move for move in moves if person.seat.offers(move))


async def run(folder: Path | None, locale: str, faces: bool, game: str) -> bool:
    with tempfile.TemporaryDirectory() as data:
        async with simulated(Path(data, "croupier.sqlite3"), card_emoji=faces) as server:
            server.speak(locale)
            night = Night(server, folder, game)
            for play in (six_handed, eight_way, twelve_play):
                await play(night)
            return night.all_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.screens", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="save each here, in both themes")
    parser.add_argument("--locale", default="en-US", help="Discord's name for it, such as de")
    parser.add_argument("--text-cards", action="store_true", help="as a bot with no card faces")
    parser.add_argument("--game", choices=VARIANTS, default=HOLDEM.name)
    arguments = parser.parse_args()
    if folder := arguments.folder:
        folder.mkdir(parents=True, exist_ok=True)
    measuring = run(folder, arguments.locale, not arguments.text_cards, arguments.game)
    return 0 if asyncio.run(measuring) else 1


if __name__ == "__main__":
    sys.exit(main())
