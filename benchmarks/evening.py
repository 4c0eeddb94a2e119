"""A cash night of six and a tournament of twelve, on the real process, while others chat.

    python -m benchmarks.evening [--minutes N] [--think SECONDS]

It runs in real time, with Discord's rate limits on, and is killed once in the middle of a run-out.
Once play has begun nobody scrolls back to the table: they use their seats, and new messages.
It exits with 1 on a missed target.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections.abc import Iterator
from itertools import pairwise

from benchmarks.figures import Figure, report
from benchmarks.scratch import scratch_folder
from benchmarks.seats import confirmation, faults, random_move, register
from tests.process.running_bot import RunningBot, choices, press, seat_from
from tests.support.loopback import Channel, Loopback, Member, Message, until

_WEIGHTS = {"check": 6, "call": 3, "fold": 5, "raise-min": 1, "raise-pot": 1, "allin": 0.3}
_CHAT, _CHAT_SECONDS = "chat", 15
_POLL_SECONDS = 0.05
_FACE_DOWN = "🎴"


class Group:
    """Those who play in one channel."""

    def __init__(self, running: RunningBot, name: str, size: int, think: float) -> None:
        self.running, self.name, self._think = running, name, think
        self.channel: Channel = running.discord.guild().channel()
        self.channel.texts_shown = []
        self.members = [running.discord.member(f"{name} {n}") for n in range(size)]
        self.seats: dict[Member, Message] = {}
        self.moves, self.seconds = 0, 0.0
        self.streets: list[tuple[float, int]] = []  # of run-outs: when, and the cards to come
        self._chance = random.Random(size)

    @property
    def is_running_out(self) -> bool:
        return any("🔥" in seat.text for seat in self.seats.values())

    @property
    def posts(self) -> list[Message]:
        """The bot's public messages, with those that it has deleted."""
        shown = dict.fromkeys(message for message, _ in self.channel.texts_shown or ())
        return [message for message in shown if not message.ephemeral and message.text != _CHAT]

    async def play(self) -> None:
        """Until the result is posted."""
        began = time.monotonic()
        async with asyncio.TaskGroup() as group:
            work = (self._chat(), self._time_streets(), *map(self._play_as, self.members))
            tasks = list(map(group.create_task, work))
            while not any("All my hands" in post.buttons for post in self.posts[1:]):
                await asyncio.sleep(1)
            for task in tasks:
                task.cancel()
        self.seconds = time.monotonic() - began

    def figures(self) -> Iterator[Figure]:
        name, hours = self.name, self.seconds / 3600
        kept = [post for post in self.posts if not post.deleted]
        played = f"{self.moves} moves in {self.seconds / 60:.0f} minutes"
        yield Figure(f"{name}: public messages that stay", len(kept), None, played)
        yield Figure(f"{name}: the same, an hour", len(kept) / hours, None)
        yield Figure(
            f"{name}: deleted reminders, an hour", (len(self.posts) - len(kept)) / hours, None
        )
        yield Figure(f"{name}: messages after the result", self._after_result(), 0)
        yield Figure(f"{name}: messages written, a move", self._writes() / self.moves, None)
        gaps = [b - a for (a, due), (b, left) in pairwise(self.streets) if left < due and b - a < 5]
        detail = f"of {len(gaps)}, from {min(gaps):.1f} to {max(gaps):.1f}" if gaps else ""
        yield Figure(
            f"{name}: seconds between streets", statistics.median(gaps or [0]), 2.5, detail
        )

    def _after_result(self) -> int:
        return [*("All my hands" in post.buttons for post in reversed(self.posts))].index(True)

    def _writes(self) -> int:
        """Each is one request: an answer, a post or an edit."""
        return sum(text != _CHAT for _, text in self.channel.texts_shown or ())

    async def _chat(self) -> None:
        while True:
            await asyncio.sleep(self._chance.expovariate(1 / _CHAT_SECONDS))
            Message(self.channel, content=_CHAT).post()

    async def _time_streets(self) -> None:
        seat = self.members[0]
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            text = self.seats[seat].text
            to_come = text.count(_FACE_DOWN)
            is_new = not self.streets or self.streets[-1][1] != to_come
            if is_new and ("🔥" in text or ("🏆" in text and self.streets)):
                self.streets.append((time.monotonic(), to_come))

    async def _play_as(self, member: Member) -> None:
        read: set[Message] = set(self.posts)
        while True:
            await asyncio.sleep(_POLL_SECONDS * 4)
            new = [post for post in self.posts if post not in read]
            read.update(new)
            calls = (p for p in new if f"<@{member.id}>" in p.text and "My cards" in p.text)
            try:
                async with asyncio.timeout(60):
                    if (call := next(calls, None)) and not call.deleted:
                        self.seats[member] = await seat_from(press(member, call, "cards"))
                    await self._act(member)
            except (TimeoutError, AssertionError):  # the press was lost in the kill
                continue

    async def _act(self, member: Member) -> None:
        seat = self.seats[member]
        if "fold" in choices(seat):
            await asyncio.sleep(self._chance.expovariate(1 / self._think))
            move = random_move(seat, _WEIGHTS, self._chance)
            self.moves += move is not None
        else:
            move = next((name for name in ("rebuy", "sit-in") if name in choices(seat)), None)
        if move:
            await press(member, seat, move)
            if confirm := confirmation(seat):
                await press(member, seat, confirm)


async def _cash_night(group: Group, minutes: float) -> None:
    host, *guests = group.members
    group.seats[host] = await seat_from(host.slash(group.channel, "poker", game="holdem"))
    for guest in guests:  # as latecomers, who are offered the table
        group.seats[guest] = (await guest.slash(group.channel, "poker", game="holdem")).message
        await guest.click(group.seats[guest], "Join")
    await until(lambda: "start" in choices(group.seats[host]))
    await press(host, group.seats[host], "start")
    playing = asyncio.create_task(group.play())
    await asyncio.sleep(minutes * 60)
    end = choices(group.seats[host])["more"].replace(":more", ":!end")
    await host.click(group.seats[host], custom_id=end)
    await playing


async def _tournament(group: Group) -> None:
    _, group.seats, _ = await register(group.channel, group.members, "turbo")
    await group.play()


async def _kill_in_a_run_out(group: Group) -> None:
    await until(lambda: group.is_running_out, timeout=3600)
    await group.running.bot.restart()


async def _run(minutes: float, think: float) -> bool:
    with scratch_folder() as folder:
        async with Loopback() as discord:
            running = RunningBot(discord, await discord.launch(folder))
            cash, event = Group(running, "Cash", 6, think), Group(running, "Tournament", 12, think)
            await asyncio.gather(
                _cash_night(cash, minutes), _tournament(event), _kill_in_a_run_out(event)
            )
            await asyncio.sleep(10)
            await running.bot.terminate()
            requests = discord.requests()
            limited = sum(each.error == 429 for each in requests)
            both = [
                Figure("Requests a move", len(requests) / (cash.moves + event.moves), None),
                Figure("Requests that met a rate limit", limited, None, f"of {len(requests):,}"),
            ]
            print(*(group.posts[-1].text for group in (cash, event)), sep="\n\n")
            return report([*cash.figures(), *event.figures(), *both, *faults(running)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--minutes", type=float, default=20, help="of the cash night")
    parser.add_argument("--think", type=float, default=4, help="seconds for a move, on average")
    arguments = parser.parse_args()
    return 0 if asyncio.run(_run(arguments.minutes, arguments.think)) else 1


if __name__ == "__main__":
    sys.exit(main())
