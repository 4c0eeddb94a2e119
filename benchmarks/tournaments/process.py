"""Members play a tournament to its winner on the real process, which is killed again and again.

    python -m benchmarks.tournaments.process [--members N] [--kills N] [EMPTY_DATABASE_URL]

Discord's rate limits are on. Members see only their messages, and think in real time. The waits
between hands are skipped when nobody has a turn. It exits with 1 on a missed target.
A click that a kill cut off is not timed. Nor is the first turn of a hand, which follows no press.
"""

import argparse
import asyncio
import random
import re
import statistics
import sys
import time
from collections.abc import Coroutine, Iterator
from pathlib import Path
from typing import Any

from benchmarks.figures import Figure, report
from benchmarks.scratch import empty_database, scratch_folder
from benchmarks.seats import BUYIN, confirmation, faults, random_move, register
from tests.process.running_bot import RunningBot, choices, seat_from, turn
from tests.support.loopback import Exchange, Loopback, Member

_WEIGHTS = {"check": 4, "call": 2, "fold": 4, "raise-pot": 1, "allin": 1.5}
_POLL_SECONDS, _IDLE_SECONDS = 0.02, 1.0
_LEFT = re.compile(r"(\d+) of \d+ left")


class Tournament:
    def __init__(self, running: RunningBot, members: int, kills: int, think: float) -> None:
        self.running = running
        self.discord: Loopback = running.discord
        self.channel = self.discord.guild().channel()
        self.members = [self.discord.member(f"Member {n}") for n in range(members)]
        self.exchanges: list[Exchange] = []
        self.lost_to_kills: set[Exchange] = set()
        self.kills, self._kills_due, self._think = 0, kills, think
        self._chance = random.Random(13)
        self._busy: dict[Member, asyncio.Task[None]] = {}
        self._pressed_at: dict[int, float] = {}  # by the turn that the press led to
        self._shown_at: dict[int, float] = {}  # by turn, on its player's seat
        self._read: set[int] = set()  # the channel's messages

    async def play(self) -> None:
        await self._register()
        active_at = time.monotonic()
        while "Join" in self.lobby.buttons or "My cards" in self.lobby.buttons:
            await asyncio.sleep(_POLL_SECONDS)
            self._notice()
            if self._busy:
                active_at = time.monotonic()
            elif time.monotonic() > active_at + _IDLE_SECONDS * self._think:
                self.discord.skip(4)
                active_at = time.monotonic()
            if self._kill_is_due():
                await self._kill()
        await asyncio.gather(*self._busy.values())

    def figures(self) -> Iterator[Figure]:
        running, count = self.running, len(self.members)
        asked = [each for each in self.exchanges if each not in self.lost_to_kills]
        slowest = max(each.latency for each in asked)
        yield Figure("Slowest answer, seconds", slowest, 3, f"of {len(asked):,} clicks")
        delays = [
            at - self._pressed_at[n] for n, at in self._shown_at.items() if n in self._pressed_at
        ]
        detail = (
            f"of {len(delays):,}; median {statistics.median(delays):.2f}, slowest {max(delays):.2f}"
        )
        slow = statistics.quantiles(delays, n=100, method="inclusive")[-1]
        yield Figure("Next player's seat, 99th percentile", slow, 1, detail)
        yield Figure("Kills not made", self._kills_due - self.kills, 0, f"of {self._kills_due}")
        ((prizes,),) = running.sql("SELECT sum(prizes) FROM wallets")
        yield Figure("Chips of the pool not paid once", abs(int(prizes) - count * BUYIN), 0)
        ((finishes,),) = running.sql("SELECT sum(won + lost + pushed) FROM stats")
        yield Figure("Places not recorded once", abs(int(finishes) - count), 0)
        requests = self.discord.requests()
        limited = sum(each.error == 429 for each in requests)
        yield Figure("Requests that met a rate limit", limited, None, f"of {len(requests):,}")
        yield from faults(running)

    async def _register(self) -> None:
        self.lobby, self.running.seats, self.exchanges = await register(
            self.channel, self.members, "turbo"
        )
        self._read = set(self.channel.messages)

    def _notice(self) -> None:
        """Each member acts on a mention, or on a turn that their seat shows."""
        calls = [m for n, m in self.channel.messages.items() if n not in self._read]
        self._read |= {message.id for message in calls}
        for member in self.members:
            if any(f"<@{member.id}>" in call.text and "To play on" in call.text for call in calls):
                if earlier := self._busy.get(member):
                    earlier.cancel()
                self._start(member, self._reopen(member))
            elif member not in self._busy:
                seat = self.running.seats[member]
                if "fold" in (offered := choices(seat)):
                    self._shown_at.setdefault(turn(seat), time.monotonic())
                    self._start(member, self._move(member))
                elif "sit-in" in offered:
                    self._start(member, self._press(member, "sit-in"))

    def _start(self, member: Member, work: Coroutine[Any, Any, None]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            if self._busy.get(member) is task:
                del self._busy[member]
            if not task.cancelled():
                task.result()

        self._busy[member] = asyncio.create_task(work)
        self._busy[member].add_done_callback(done)

    async def _reopen(self, member: Member) -> None:
        await asyncio.sleep(self._chance.uniform(0, 2 * self._think))
        if "My cards" in self.lobby.buttons:
            exchange = self._sent(member.click(self.lobby, "My cards"))
            self.running.seats[member] = await seat_from(exchange)

    async def _move(self, member: Member) -> None:
        await asyncio.sleep(self._chance.uniform(0.5, 1.5) * self._think)
        if move := random_move(self.running.seats[member], _WEIGHTS, self._chance):
            await self._press(member, move)

    async def _press(self, member: Member, choice: str) -> None:
        seat, began = self.running.seats[member], time.monotonic()
        if choice not in choices(seat):
            return
        before = turn(seat)
        await self._sent(member.click(seat, custom_id=choices(seat)[choice]))
        if confirm := confirmation(seat):
            await self._press(member, confirm)
        elif seat.buttons and turn(seat) != before and "moved on" not in seat.text:
            self._pressed_at.setdefault(turn(seat), began)

    def _sent(self, exchange: Exchange) -> Exchange:
        self.exchanges.append(exchange)
        return exchange

    def _kill_is_due(self) -> bool:
        """At a random moment of play, each time that another share of the players has gone out."""
        left = _LEFT.search(self.lobby.text)
        if not (left and self._busy) or self.kills == self._kills_due:
            return False
        gone = 1 - int(left[1]) / len(self.members)
        return gone >= 0.8 * self.kills / self._kills_due and self._chance.random() < 0.02

    async def _kill(self) -> None:
        self.kills += 1
        for task in self._busy.values():
            task.cancel()
        self.lost_to_kills |= {each for each in self.exchanges if not each.callback}
        self._pressed_at = {n: at for n, at in self._pressed_at.items() if n in self._shown_at}
        await self.running.bot.restart()


async def _run(arguments: argparse.Namespace, folder: Path) -> bool:
    settings = {"DATABASE_URL": empty_database(arguments.database, folder)}
    async with Loopback() as discord:
        running = RunningBot(discord, await discord.launch(folder, settings))
        tournament = Tournament(running, arguments.members, arguments.kills, think=0.6)
        await tournament.play()
        await running.bot.terminate()
        print(tournament.lobby.text)
        return report(tournament.figures())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("database", nargs="?", metavar="EMPTY_DATABASE_URL")
    parser.add_argument("--members", type=int, default=64)
    parser.add_argument("--kills", type=int, default=20)
    with scratch_folder() as folder:
        return 0 if asyncio.run(_run(parser.parse_args(), folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
