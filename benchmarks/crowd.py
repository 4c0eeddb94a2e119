"""Members who play against a bot process, and a tally of what they got back."""

import asyncio
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from discord import Permissions

from tests.support.loopback import Callback, Channel, Exchange, Json, Loopback, Message

Outcome = Literal["table", "private", "modal", "refused", "unanswered"]

PACE_SECONDS = 0.11  # just inside the bot's limit for one member
GAP_SECONDS = 0.25, 0.75  # between the clicks of a member who clicks twice a second
ASIDE_SHARE = 0.25
# Buttons that are not moves: they bring a private reply, a seat's menu or a modal.
ASIDES = ("Hint", "My cards", "More", "Cut", "Raise")
MOVES = ("Hit", "Stand", "No insurance", "Play again", "Check", "Call", "Fold", "Deal now")
GAMES: dict[str, tuple[str, dict[str, object]]] = {
    "Simple": ("blackjack", {}),
    "Casino": ("blackjack", {"bet": "10"}),
    "Hold'em": ("poker", {"computers": 3}),
}
_CHIPS = "100k"  # more than random play can lose
_TURNED_AWAY = re.compile(r"busy|slow down|too (fast|quick)", re.IGNORECASE)


@dataclass(frozen=True)
class Workload:
    games: tuple[str, ...] = ("Simple",)  # shared out among the members
    command_share: float = 0.05  # how often a member types the command instead of clicking
    plays_again: bool = True  # if False, every round is a new table


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    latencies: list[float] = field(default_factory=list)
    commands: int = 0
    deferred: int = 0
    refusal: str = ""  # the text of the latest

    def add(self, exchange: Exchange, outcome: Outcome) -> None:
        self.outcomes[outcome] += 1
        self.commands += exchange.source is None
        self.deferred += exchange.callback in (Callback.DEFER, Callback.THINKING)
        if exchange.callback:
            self.latencies.append(exchange.latency)
        if outcome == "refused":
            self.refusal = exchange.text

    @property
    def served(self) -> int:
        """A refusal is cheap, so counting it would flatter the bot."""
        return self.outcomes.total() - self.outcomes["refused"] - self.outcomes["unanswered"]

    def __str__(self) -> str:
        counts = ", ".join(f"{count:,} {name}" for name, count in self.outcomes.most_common())
        why = f"; last refusal: {self.refusal!r}" if self.refusal else ""
        return f"{counts}; {self.deferred:,} deferred{why}"


class Player:
    def __init__(
        self, discord: Loopback, channel: Channel, number: int, workload: Workload
    ) -> None:
        manager = Permissions(manage_guild=True).value
        self._member = discord.member(f"player{number}", permissions=manager)
        self._workload = workload
        self._channel = channel
        self._command, self._options = GAMES[workload.games[number % len(workload.games)]]
        self._random = random.Random(number)
        self.table: Message | None = None

    async def take_chips(self) -> None:
        member = self._member
        await member.slash(self._channel, "settings grant", member=member, amount=_CHIPS)

    async def play(self, tally: Tally, *, asides: bool = False) -> Exchange:
        if self._random.random() < self._workload.command_share:
            return await self.deal(tally)
        if asides and self._random.random() < ASIDE_SHARE and self.table and self._offered(ASIDES):
            label = self._random.choice(self._offered(ASIDES))
            return await self._settle(self._member.click(self.table, label), tally, aside=True)
        return await self.move(tally)

    async def deal(self, tally: Tally) -> Exchange:
        if self.table:
            self._channel.messages.pop(self.table.id, None)  # keeps the stand-in's memory flat
        command = self._member.slash(self._channel, self._command, **self._options)
        return await self._settle(command, tally)

    async def move(self, tally: Tally) -> Exchange:
        moves = self._offered(("Confirm",)) or self._offered(MOVES) or self._offered(("Rebuy",))
        if "Check" in moves:  # a seat would only ask to confirm a fold, which is no move
            moves = ["Check"]
        if not (self.table and moves) or (
            moves == ["Play again"] and not self._workload.plays_again
        ):
            return await self.deal(tally)
        return await self._settle(self._member.click(self.table, self._random.choice(moves)), tally)

    def _offered(self, names: tuple[str, ...]) -> list[str]:
        labels = self.table.buttons if self.table else {}
        return [label for label in labels if label.startswith(names)]

    async def _settle(self, exchange: Exchange, tally: Tally, *, aside: bool = False) -> Exchange:
        outcome: Outcome
        if not await exchange.answered():
            outcome, self.table = "unanswered", None
        elif exchange.modal:
            outcome = "modal"
        elif not exchange.ephemeral:
            outcome, self.table = "table", exchange.message
        elif _is_seat(exchange.message):
            self.table = exchange.message
            outcome = "private" if aside else "refused" if _changed_nothing(exchange) else "table"
        elif aside and not _TURNED_AWAY.search(exchange.text):
            outcome = "private"
        else:
            outcome, self.table = "refused", None
        tally.add(exchange, outcome)
        return exchange


def _is_seat(message: Message) -> bool:
    return any(custom_id.startswith("s:") for custom_id in message.buttons.values())


def _changed_nothing(exchange: Exchange) -> bool:
    """A seat gives a refusal in place, and then offers the same button for the same turn."""
    if "Confirm" in exchange.message.buttons:
        return False
    pressed = exchange.payload["data"].get("custom_id")
    return pressed in exchange.message.buttons.values() or "moved on" in exchange.text


class Crowd:
    """Players in servers of ten."""

    def __init__(self, discord: Loopback, size: int, workload: Workload) -> None:
        channels = [discord.guild().channel() for _ in range(0, size, 10)]
        self.players = [Player(discord, channels[n // 10], n, workload) for n in range(size)]
        self.tally = Tally()
        self.clicks = self.click_requests = 0
        self._random = random.Random(size)

    @property
    def command_share(self) -> float:
        return self.tally.commands / self.tally.outcomes.total()

    async def play(self, interactions: int, *, asides: bool = False) -> int:
        """Each acts as fast as one member is allowed to. Returns how many were served."""
        before, turns = self.tally.served, iter(range(interactions))
        stagger = PACE_SECONDS / len(self.players)
        clicks = await asyncio.gather(
            *(self._keep_playing(p, n * stagger, turns, asides) for n, p in enumerate(self.players))
        )
        await asyncio.sleep(PACE_SECONDS)  # so that a request after the answer is counted too
        self.clicks += sum(map(len, clicks))
        self.click_requests += sum(
            click.request_count if count is None else count
            for each in clicks
            for click, count in each.items()
        )
        if self.tally.served == before:
            raise RuntimeError(f"the bot served nothing: {self.tally}")
        return self.tally.served - before

    async def play_at_leisure(self, seconds: float) -> list[float]:
        """Each clicks twice a second, at random moments. Returns how long each answer took."""
        began = time.monotonic()

        async def keep_clicking(player: Player) -> list[float]:
            latencies, due = [], began + self._random.uniform(0, sum(GAP_SECONDS) / 2)
            while due < began + seconds:
                await asyncio.sleep(due - time.monotonic())
                latencies.append((await player.move(self.tally)).latency)
                # From the last click, not its answer, or a slow bot would get fewer clicks.
                due += self._random.uniform(*GAP_SECONDS)
            return latencies

        by_player = await asyncio.gather(*map(keep_clicking, self.players))
        return [latency for each in by_player for latency in each]

    def tables(self) -> list[list[Json]]:
        """The components that the players are looking at."""
        return [player.table.components for player in self.players if player.table]

    async def _keep_playing(
        self, player: Player, delay: float, turns: Iterator[int], asides: bool
    ) -> dict[Exchange, int | None]:
        """Each click, with its count of requests if a command followed it, or else None."""
        clicks: dict[Exchange, int | None] = {}
        last: Exchange | None = None
        await asyncio.sleep(delay)
        for _ in turns:
            started, so_far = time.monotonic(), last.request_count if last else 0
            exchange = await player.play(self.tally, asides=asides)
            if exchange.source and not asides:
                clicks[exchange] = None
            elif last and last in clicks:
                # The command retires the earlier message, and borrows this click's token for it.
                clicks[last] = so_far
            last = exchange
            await asyncio.sleep(started + PACE_SECONDS - time.monotonic())
        return clicks
