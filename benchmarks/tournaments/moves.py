"""What a move costs the real process in a full tournament, with every member's seat open."""

import asyncio
import random
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from benchmarks.figures import Figure
from benchmarks.rig import stand_in
from benchmarks.seats import confirmation, random_move, register
from tests.process.running_bot import choices, press
from tests.support.loopback import BotProcess, Json, Loopback, Member, Message

ENTRANTS = 64
_WEIGHTS = {"check": 8, "call": 4, "fold": 4, "raise-min": 0.5}  # small pots, so nobody goes out
_WARM_UP_MOVES = 40
_QUIET_SECONDS = 0.05
_DEAL_SECONDS = 10  # longer than the wait between hands
_PATIENCE_SECONDS = 30


class Moves:
    """Members move one at a time, each once the edits for the last move have stopped."""

    def __init__(
        self, discord: Loopback, process: BotProcess, seats: dict[Member, Message]
    ) -> None:
        self.discord, self.process = discord, process
        self.seats_moved_from: list[list[Json]] = []  # for the floor to show
        self._seats = seats
        self._to_move: deque[Member] = deque()
        self._chance = random.Random(17)
        self._refused = 0

    async def cpu_per_move(self, moves: int) -> float:
        """The bot's seconds. Redrawing other seats and dealing the next hands are included."""
        before = self.process.cpu_seconds
        for _ in range(moves):
            await self._move(await self._next_member())
            await self._edits_stop()
        return (self.process.cpu_seconds - before) / moves

    def faults(self) -> Iterator[Figure]:
        closed = sum(not seat.buttons for seat in self._seats.values())
        yield Figure("Seats that closed", closed, 0)
        yield Figure("Moves refused", self._refused, 0)
        yield Figure("Errors in the log", self.process.log.count("Traceback"), 0)

    async def _next_member(self) -> Member:
        """The tables take turns. When all their hands are over, it skips to the next deal."""
        began = time.monotonic()
        while time.monotonic() < began + _PATIENCE_SECONDS:
            while self._to_move:
                if self._has_turn(member := self._to_move.popleft()):
                    return member
            self._to_move.extend(filter(self._has_turn, self._seats))
            if not self._to_move:
                self.discord.skip(_DEAL_SECONDS)
                await asyncio.sleep(1.5)  # the bot looks for due deadlines once a second
                await self._edits_stop()
        raise RuntimeError(f"No seat offers a move:\n{self.process.log[-3000:]}")

    def _has_turn(self, member: Member) -> bool:
        return "fold" in choices(self._seats[member])

    async def _move(self, member: Member) -> None:
        seat = self._seats[member]
        self.seats_moved_from.append(seat.components)
        move = random_move(seat, _WEIGHTS, self._chance)
        pressed = choices(seat)[move]
        await press(member, seat, move)
        if confirm := confirmation(seat):
            await press(member, seat, confirm)
        self._refused += pressed in seat.buttons.values() or "moved on" in seat.text

    async def _edits_stop(self) -> None:
        seen = None
        while seen != (seen := len(self.discord.rest.requests)):
            await asyncio.sleep(_QUIET_SECONDS)


@asynccontextmanager
async def full_tournament() -> AsyncIterator[Moves]:
    """Started and warmed up, on a process of its own."""
    async with stand_in(record=True) as (discord, folder):
        process = await discord.launch(folder)
        members = [discord.member(f"Member {n}") for n in range(ENTRANTS)]
        _, seats, _ = await register(discord.guild().channel(), members, speed="slow")
        moves = Moves(discord, process, seats)
        await moves.cpu_per_move(_WARM_UP_MOVES)
        yield moves
