"""Four members play a night of Hold'em on the real process, through a kill and a token's life.

    python -m benchmarks.night [--hands N]

Discord's rate limits are on, and the time that people think for is skipped, not waited.
It exits with 1 on a missed target.
"""

import argparse
import asyncio
import random
import re
import sys
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress

from benchmarks.figures import Figure, report
from benchmarks.scratch import scratch_folder
from benchmarks.seats import confirmation, faults, random_move
from cogs.delivery.routes import TOKEN_SECONDS
from engine.cards.card import card_text
from engine.games.poker.cash.holdem import Holdem
from engine.games.poker.table.deal import Deal
from engine.games.poker.table.state import STREET_SECONDS
from tests.process.running_bot import RunningBot, choices, seat_from, turn
from tests.support.loopback import Channel, Exchange, Json, Loopback, Member, Message, until

NAMES = ("Ann", "Bob", "Cat", "Dan")
_EARLY_SHARE = 0.1  # how often a waiting member chooses a move early
_WEIGHTS = {"check": 8, "call": 7, "fold": 2, "raise-min": 1, "raise-half": 1}
_PAST_A_TOKEN = 16 * 60
_CARD = re.compile("(?:10|[2-9JQKA])[♠♥♦♣]\ufe0f")
_HAND = re.compile(r"· hand (\d+) ·")


class Night:
    """Members press only what their seats show. The database tells the driver whom to wait for."""

    def __init__(
        self, running: RunningBot, channel: Channel, think: tuple[float, float], players: int = 4
    ) -> None:
        self.running, self.channel = running, channel
        self.discord: Loopback = running.discord
        self.members = [self.discord.member(name) for name in NAMES[:players]]
        self.exchanges: list[tuple[Member, Exchange]] = []
        self.deals: dict[int, Deal] = {}
        self.seats_moved_from: list[list[Json]] = []  # for the floor to show
        self.early_moves = self.lost_moves = 0
        self.before_kill: Counter[Member] | None = None  # private messages, by member
        self._think, self._chance = think, random.Random(11)
        self._pressed_at: dict[Member, float] = {}  # each one's last press since the bot started
        self._began = self._up_since = self.discord.clock.now()
        channel.texts_shown = []

    async def play(self, hands: int, *, kill_in_hand: int | None = None) -> None:
        """Play at least `hands`, and until the process has outlived an interaction token."""
        await self._sit_down()
        await self._play_hand(kill_in_hand)
        while len(self.deals) < hands or self._since(self._up_since) <= _PAST_A_TOKEN:
            await self._next_hand()
            await self._play_hand(kill_in_hand)

    async def cpu_per_move(self, hands: int) -> float:
        """The bot's seconds, over that many more hands. Deals and early choices are in them."""
        seconds, moves = self.running.bot.cpu_seconds, self.moves
        for _ in range(hands):
            await self._next_hand()
            await self._play_hand()
        return float(self.running.bot.cpu_seconds - seconds) / (self.moves - moves)

    @property
    def moves(self) -> int:
        """In the hands so far, whether pressed in turn or chosen early."""
        verbs = ("fold", "check", "call", "bet", "raise")
        return sum(move.verb in verbs for deal in self.deals.values() for move in deal.hand.moves)

    def private_messages(self) -> Counter[Member]:
        return Counter(self._owners().values())

    def leaks(self) -> list[str]:
        """The text of each message or edit that showed a card which its viewer may not know."""
        self._game()
        owners = self._owners()
        assert self.channel.texts_shown
        return [
            text
            for message, text in self.channel.texts_shown
            if set(_CARD.findall(text)) - self._known(owners.get(message), text)
        ]

    def figures(self) -> Iterator[Figure]:
        leaks, total = self.leaks(), self.private_messages()
        before = total if self.before_kill is None else self.before_kill
        for name, counts in (("before", before), ("after", total - before)):
            each = ", ".join(f"{member.name} {counts[member]}" for member in self.members)
            most = max(counts.values(), default=0)
            yield Figure(f"Private messages a member, {name} the kill", most, 1, each)
        sent = f"of {len(self.channel.texts_shown or ()):,}"
        yield Figure("Messages with a hidden card", len(leaks), 0, "\n".join([sent, *leaks]))
        yield Figure("Moves refused", self.lost_moves, 0)
        yield from faults(self.running)

    def presses(self) -> str:
        hands = sum(deal.hand.over for deal in self.deals.values())
        presses = sum(exchange.source is not None for _, exchange in self.exchanges)
        return (
            f"{hands} hands and {self.moves} moves in {self._since(self._began) / 60:.0f} minutes\n"
            f"Presses a hand: {presses / hands:.1f}, or "
            f"{presses / hands / len(self.members):.1f} a member; "
            f"{presses / self.moves:.2f} a move; "
            f"{self.early_moves} of {presses} chose a move early"
        )

    async def _sit_down(self) -> None:
        host, *guests = self.members
        opening = host.slash(self.channel, "poker", buyin="200")
        await self._take_seat(host, opening)
        self.public: Message = opening.message
        for guest in guests:
            self.discord.skip(self._chance.uniform(*self._think))
            await self._take_seat(guest, guest.click(self.public, "Join"))
        seated = self.running.saved(self.public).members
        self._players = {p: m for p in seated for m in self.members if m.id == seated[p].user_id}
        await self.running.offers(host, "start")
        await self._press(host, "start")

    async def _take_seat(self, member: Member, exchange: Exchange) -> None:
        self.exchanges.append((member, exchange))
        self.running.seats[member] = await seat_from(exchange)
        self._pressed_at[member] = exchange.created_at

    async def _press(self, member: Member, choice: str) -> None:
        seat = self.running.seats[member]
        exchange = member.click(seat, custom_id=choices(seat)[choice])
        self.exchanges.append((member, exchange))
        self._pressed_at[member] = exchange.created_at
        await exchange
        if confirm := confirmation(seat):
            await self._press(member, confirm)

    async def _play_hand(self, kill_in_hand: int | None = None) -> None:
        while deal := (game := await self._settled()).table.running:
            if deal.number == kill_in_hand and self.before_kill is None:
                await self._kill()
            elif deal.is_running_out:
                self.discord.skip(STREET_SECONDS)
                await self._passes(game.turn)
            else:
                await self._take_turn(game, deal)

    async def _passes(self, turn: int) -> None:
        await until(lambda: self._game().turn > turn, timeout=30)

    async def _take_turn(self, game: Holdem, deal: Deal) -> None:
        assert isinstance(deal.actor, int)
        actor = self._players[deal.actor]
        for member in self.members:
            early = [name for name in self._offered(member, game) if name.startswith("early-")]
            if early and self._chance.random() < _EARLY_SHARE:
                self.early_moves += 1
                await self._press(member, self._chance.choice(early))
        self.discord.skip(self._chance.uniform(*self._think))
        if not self._offered(actor, game):
            await self._take_seat(actor, actor.click(self.public, "My cards"))
        move = random_move(self.running.seats[actor], _WEIGHTS, self._chance)
        assert move
        self.seats_moved_from.append(self.running.seats[actor].components)
        await self._press(actor, move)
        self.lost_moves += turn(self.running.seats[actor]) == game.turn

    async def _next_hand(self) -> None:
        if (game := await self._settled()).table.running:
            return
        for member in self.members:
            if "rebuy" in self._offered(member, game):
                await self._press(member, "rebuy")
        dealt = len(self.deals)
        self.discord.skip(game.waits()[0].seconds)
        await until(lambda: self._game() and len(self.deals) > dealt, timeout=30)

    async def _kill(self) -> None:
        self.before_kill = self.private_messages()
        await self.running.bot.restart()
        self._pressed_at.clear()
        self._up_since = self.discord.clock.now()

    async def _settled(self) -> Holdem:
        """Waits for every message that the bot can still reach. One that stays behind is stale."""
        fresh = [m for m, at in self._pressed_at.items() if self._since(at) < TOKEN_SECONDS]
        messages = [self.running.seats[member] for member in fresh]
        if self.channel.permits.view_channel:
            messages.append(self.public)
        with suppress(TimeoutError):
            await until(lambda: set(map(turn, messages)) <= {self._game().turn})
        return self._game()

    def _offered(self, member: Member, game: Holdem) -> list[str]:
        """Nothing, if their seat has gone stale."""
        seat = self.running.seats[member]
        return list(choices(seat)) if turn(seat) == game.turn else []

    def _game(self) -> Holdem:
        game: Holdem = self.running.saved(self.public).game
        self.deals |= {deal.number: deal for deal in (game.table.previous, game.table.deal) if deal}
        return game

    def _since(self, time: float) -> float:
        return self.discord.clock.now() - time

    def _owners(self) -> dict[Message, Member]:
        return {
            message: member
            for member, exchange in self.exchanges
            for message in (exchange.original, *exchange.followups)
            if message and message.ephemeral
        }

    def _known(self, viewer: Member | None, text: str) -> set[str]:
        if not (number := _HAND.search(text)):
            return set()
        deal = self.deals[int(number[1])]
        cards, is_over = list(deal.hand.board), "👉" not in text
        for at, owner in enumerate(deal.owners):
            if self._players[owner] is viewer or (is_over and at not in deal.hidden_seats(None)):
                cards += deal.hand.players[at].hole
        return set(map(card_text, cards))


@asynccontextmanager
async def new_night() -> AsyncIterator[Night]:
    """On a process of its own, with nobody seated yet."""
    with scratch_folder() as folder:
        async with Loopback(deadline=30, haste=10) as discord:
            running = RunningBot(discord, await discord.launch(folder))
            yield Night(running, discord.guild().channel(), think=(1, 10))


async def _run(hands: int) -> bool:
    async with new_night() as night:
        await night.play(hands, kill_in_hand=max(1, hands // 5))
        await night.running.bot.terminate()
        print(night.presses())
        return report(night.figures())


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.night", description=__doc__.partition("\n")[0]
    )
    parser.add_argument("--hands", type=int, default=30, help="play at least this many")
    return 0 if asyncio.run(_run(parser.parse_args().hands)) else 1


if __name__ == "__main__":
    sys.exit(main())
