"""Members who bet at random and at full speed, and remember what they were shown."""

import asyncio
import re
from contextlib import asynccontextmanager

from engine.cards.card import PACK, card_text
from tests.process.running_bot import choices, press, table_id, turn
from tests.support.backend import buttons_of, screen_of

GAMES = {
    "solo": ("blackjack", {"bet": "10"}, 1),
    "shared": ("blackjack", {"bet": "10", "seats": 2}, 2),
    "holdem": ("poker", {"buyin": "200"}, 2),
}
_NOT_MOVES = {"hint", "review", "cards", "phh", "cut", "rebet", "raise", "leave"}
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


async def seat_players(running, chance, tables_a_game=2):
    crowd = [RandomPlayers(running, game, chance) for game in GAMES for _ in range(tables_a_game)]
    await asyncio.gather(*(players.sit_down() for players in crowd))
    return crowd


@asynccontextmanager
async def playing(crowd):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(players.play()) for players in crowd]
        yield
        for task in tasks:
            task.cancel()
