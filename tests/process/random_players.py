"""Members who bet at random and at full speed, and remember what they were shown."""

import asyncio
import re
from contextlib import asynccontextmanager

from engine.cards.card import PACK, card_text
from tests.process.running_bot import choices, press, seat_from, table_id, turn
from tests.support.backend import buttons_of, screen_of

GAMES = {
    "solo": ("blackjack", {"bet": "10"}, 1),
    "shared": ("blackjack", {"bet": "10", "seats": 2}, 2),
    "holdem": ("poker", {"buyin": "200"}, 2),
}
_NOT_MOVES = {"hint", "review", "cards", "phh", "cut", "rebet", "raise", "leave"}
_SEAT_MOVES = re.compile(r"fold|check|call|raise-\w+|allin|\+!\w+|start|rebuy|sit-in")
_CARD = re.compile("|".join(re.escape(card_text(card)) for card in PACK))
_MOST_REFUSALS = 12  # in a row: by then someone is out of chips


class RandomPlayers:
    """The players at one table."""

    def __init__(self, running, game, chance):
        self.running, self.game, self.chance = running, game, chance
        self.answers = 0
        self.message = None

    async def sit_down(self):
        command, options, count = GAMES[self.game]
        members = [self.running.discord.member(f"player{n}") for n in range(count)]
        channel = self.running.discord.guild().channel()
        message = (await members[0].slash(channel, command, **options)).message
        if not message.buttons:  # the bot is shutting down
            return
        self.members, self.message, self.id = members, message, table_id(message)
        self.changes = self.refusals = 0
        self.unseen = False  # a click may have been saved and not shown

    async def play(self):
        while True:
            if self.refusals > _MOST_REFUSALS:
                await self.sit_down()
            await self.move()

    async def move(self):
        member, before = self.members[0], self.message.copy()
        choice = self.chance.choice([name for name in choices(before) if name not in _NOT_MOVES])
        was_unseen, self.unseen = self.unseen, True
        reply = await press(member, before, choice)
        if reply.modal:
            reply = await member.submit(reply, "10")
        self.answers += 1
        if reply.ephemeral:
            assert "went wrong" not in reply.text
            self.members.append(self.members.pop(0))  # somebody else's turn, most likely
            self.unseen, self.refusals = was_unseen, self.refusals + 1
        else:
            self.unseen, self.refusals = False, 0
            self.changes += self.message.components != before.components

    def check_nothing_seen_is_lost(self):
        """Returns whether the saved table is ahead of its message."""
        saved, seen = self.running.saved_state(self.id), self.message
        assert saved.version > self.changes
        assert saved.game.turn >= turn(seen)
        if not self.unseen:
            assert saved.game.turn == turn(seen)
            assert [button.name for button in buttons_of(saved)] == list(choices(seen))
        if saved.game.turn == turn(seen) and not (self.unseen and self.game == "shared"):
            cards = {card_text(card) for row in screen_of(saved).rows for card in row.cards if card}
            assert cards <= set(_CARD.findall(seen.text))
        return saved.game.turn > turn(seen)


class SeatedPlayers(RandomPlayers):
    """Two at Hold'em. After a kill, each seat is stale until its member presses it."""

    async def sit_down(self):
        command, options, count = GAMES[self.game]
        host, guest = members = [self.running.discord.member(f"player{n}") for n in range(count)]
        opening = await host.slash(self.running.discord.guild().channel(), command, **options)
        if not opening.message.buttons:  # the bot is shutting down
            return
        seats = {host: await seat_from(opening)}
        seats[guest] = await seat_from(press(guest, opening.message, "join"))
        if not seats[guest].buttons:
            return
        self.members, self.seats, self.message = members, seats, opening.message
        self.id, self.answered = table_id(self.message), guest
        self.changes = self.refusals = self.turn = 0
        self.unseen = False

    async def move(self):
        member = self.members[0]
        seat = self.seats[member]
        # With no move to make, any press brings a stale seat up to date.
        choice = self.chance.choice(_moves(seat) or ["less"])
        was_unseen, self.unseen = self.unseen, True
        reply = await member.click(seat, custom_id=f"s:{self.id}:{turn(seat)}:{choice}")
        self.answers += 1
        self.refusals += 1
        assert "went wrong" not in reply.text
        if reply.message is not seat:
            self.unseen = was_unseen
            return
        self.unseen, self.answered = False, member
        if turn(seat) > self.turn:
            self.turn, self.changes, self.refusals = turn(seat), self.changes + 1, 0
        if choice in ("less", "next") or not _moves(seat):
            self.members.reverse()

    def check_nothing_seen_is_lost(self):
        saved = self.running.saved_state(self.id)
        game, newest = saved.game, max(map(turn, (self.message, *self.seats.values())))
        assert saved.version > self.changes
        assert game.turn >= newest
        if not self.unseen:
            assert game.turn == newest
        for member, seat in self.seats.items():
            if turn(seat) != game.turn:
                continue
            player = saved.player_of(member.id)
            rows = game.screen(player, saved.context).rows
            cards = {card_text(card) for row in rows for card in row.cards if card}
            assert cards <= set(_CARD.findall(seat.text))
            if member is self.answered and not self.unseen:
                # The last is More, or Less while something is open below it.
                *buttons, _ = (
                    b for b in game.seat_buttons(player, saved.context) if not b.disabled
                )
                assert [button.name for button in buttons] == list(choices(seat))[: len(buttons)]
        return game.turn > newest


def _moves(seat):
    moves = [name for name in choices(seat) if _SEAT_MOVES.fullmatch(name)]
    # No button offers this among friends, but it saves waiting for the deal.
    return [*moves, "next"] if "Next hand" in seat.text else moves


async def seat_players(running, chance, tables_a_game=2):
    crowd = [
        (SeatedPlayers if game == "holdem" else RandomPlayers)(running, game, chance)
        for game in GAMES
        for _ in range(tables_a_game)
    ]
    await asyncio.gather(*(players.sit_down() for players in crowd))
    return crowd


@asynccontextmanager
async def playing(crowd):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(players.play()) for players in crowd]
        yield
        for task in tasks:
            task.cancel()
