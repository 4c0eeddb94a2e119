"""Set up Hold'em hands and tables in a line, and keep the books as the store would."""

from collections import Counter
from itertools import groupby

from msgspec.structs import replace

from engine.cards.reader import read_cards
from engine.games.game import PUBLIC, Action, Context, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.betting.pots import awards
from engine.games.poker.cash.holdem import Holdem
from engine.store.history_formats import in_english
from engine.text.languages import english
from tests.support import game_json
from tests.support.english import rendered


def hand_of(stacks, moves="", *, holes=None, board="", big_blind=10):
    """Play `moves` (f, c, or a total to raise to), dealing from `board` for as long as it lasts."""
    cards = [read_cards(hole) for hole in holes] if holes else [(None, None)] * len(stacks)
    hand = Hand.open(stacks, cards, usual_blinds(big_blind, len(stacks)), big_blind)
    board = read_cards(board)
    for move in moves.split():
        hand = (
            hand.fold() if move == "f" else hand.call() if move == "c" else hand.raise_to(int(move))
        )
        while hand.cards_due and len(hand.board) < len(board):
            hand = hand.deal(board[len(hand.board) :][: hand.cards_due])
    return hand


def shares(hand):
    """For each pot, the chips that each winning seat takes."""
    return [pot.shares for pot in awards(hand)]


# Player 0 has the first button, so three are dealt in the order 1, 2, 0.
QUEENS_JACKS_ACES = "Qh Qd Jh Jd Ah Ad 2c 3d 8h 9s Kd"


def dealt(players=3, **options):
    table = Table(players, **{"buyin": "1000", **options})
    table.press(0, "start")
    return table


def stacked(*stacks, top=QUEENS_JACKS_ACES):
    table = Table(3, top=top)
    for player, stack in enumerate(stacks):
        table.change_seat(player, stack=stack)
    table.press(0, "start")
    return table


class Table:
    """A table with wallets. Every step is saved, read back and checked against the stakes.

    Unless it is `paced`, a run-out is dealt at once.
    """

    def __init__(
        self, players=1, *, seed="seed", top="", wallet=5_000, settings=None, paced=False, **options
    ):
        self.settings, self.seed, self.steps = settings or GuildSettings(), seed, 0
        self.now, self.manager, self.paced = 0, None, paced
        self.wallets = dict.fromkeys(range(12), wallet)
        self.news = []
        self.total, self.staked, self.results = 12 * wallet, Counter(), []
        self._take(Holdem.start(Options(top=read_cards(top), **options), seed, self.context))
        for player in range(1, players):
            self.press(player, "join")

    @property
    def context(self):
        return Context(
            entropy=f"{self.seed}{self.steps}",
            settings=self.settings,
            balances=self.wallets,
            now=self.now,
            others_present=True,
            manager=self.manager,
        )

    @property
    def actor(self):
        return self.game.actor

    @property
    def screen(self):
        return rendered(self.game.screen(PUBLIC, self.context))

    @property
    def stacks(self):
        return {seat.owner: seat.stack for seat in self.game.table.seats}

    def labels(self, player):
        return {c.name: english(c.label) for c in self.game.choices(player, self.context)}

    def own(self, player):
        """The row of a player's screen that is theirs alone."""
        return rendered(self.game.screen(player, self.context)).rows[-1]

    def seat_labels(self, player):
        """By row. A disabled button is None."""
        rows = groupby(self.game.seat_buttons(player, self.context), key=lambda c: c.line)
        return [[None if c.disabled else english(c.label) for c in row] for _, row in rows]

    def seat_button(self, player, label):
        buttons = self.game.seat_buttons(player, self.context)
        return next(c for c in buttons if english(c.label) == label and not c.disabled)

    def change_seat(self, player, **fields):
        table = self.game.table
        seat = replace(table.seats.seat(player), **fields)
        self.game = replace(self.game, table=table.with_seat(seat))

    def give(self, player, chips):
        self.wallets[player] += chips
        self.total += chips

    def fold_out(self):
        while self.game.table.running:
            self.play("fold")
        return self

    def next_hand(self):
        self.fold_out().time_out()
        return self

    def press(self, player, name, text=""):
        return self._take(self.game.apply(Action(player, name, text), self.context))

    def play(self, moves):
        """Each move is the actor's: a choice's name, or a total to raise to."""
        for move in moves.split():
            self.press(self.actor, *(("raise", move) if move.isdigit() else (move,)))
        return self

    def ask(self, player, name):
        return rendered(self.game.ask(Action(player, name), self.context))

    def time_out(self, wait=None):
        self._take(self.game.timeout(wait or self.game.waits()[0], self.context))
        return self

    def dismiss(self, player):
        return self._take(self.game.dismiss(player, self.context))

    def _take(self, step):
        self.steps += 1
        self.game = game_json.decode(game_json.encode(step.game))
        assert self.game == step.game
        for transfer in step.transfers:
            self.wallets[transfer.player] += transfer.wallet
            self.staked[transfer.player] += transfer.stake
        assert {p: chips for p, chips in self.staked.items() if chips} == self.game.stakes
        assert sum(self.wallets.values()) + self.staked.total() == self.total
        assert min(*self.wallets.values(), *self.staked.values()) >= 0
        if step.finished:
            self.results.append(tuple(map(in_english, self.game.results())))
        self.news += step.news
        if self.game.table.is_running_out and not self.paced:
            self.time_out()
        return step
