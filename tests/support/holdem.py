"""Set up Hold'em hands and tables in a line, and keep the books as the store would."""

from collections import Counter

from engine.cards.reader import read_cards
from engine.games import registry
from engine.games.game import PUBLIC, Action, Context, Options
from engine.games.guild_settings import GuildSettings
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import awards
from engine.games.poker.holdem.deal import blinds
from engine.games.poker.holdem.game import Holdem
from engine.store.history_formats import in_english
from engine.text.languages import english
from tests.support.english import rendered


def hand_of(stacks, moves="", *, holes=None, board="", big_blind=10):
    """Play `moves` (f, c, or a total to raise to), dealing from `board` for as long as it lasts."""
    cards = [read_cards(hole) for hole in holes] if holes else [(None, None)] * len(stacks)
    hand = Hand.open(stacks, cards, blinds(big_blind, len(stacks)), big_blind)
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


class Table:
    """A table with wallets. Every step is saved, read back and checked against the stakes."""

    def __init__(self, players=1, *, seed="seed", top="", wallet=5_000, settings=None, **options):
        self.settings, self.seed, self.steps = settings or GuildSettings(), seed, 0
        self.wallets = dict.fromkeys(range(12), wallet)
        self.total, self.staked, self.results = 12 * wallet, Counter(), []
        self._take(Holdem.start(Options(top=read_cards(top), **options), seed, self.context))
        for player in range(1, players):
            self.press(player, "join")

    @property
    def context(self):
        return Context(
            entropy=f"{self.seed}{self.steps}", settings=self.settings, balances=self.wallets
        )

    @property
    def actor(self):
        return self.game.wait().on

    @property
    def screen(self):
        return rendered(self.game.screen(PUBLIC, self.context))

    @property
    def stacks(self):
        return {seat.owner: seat.stack for seat in self.game.seats}

    def labels(self, player):
        return {c.name: english(c.label) for c in self.game.choices(player, self.context)}

    def press(self, player, name, text=""):
        return self._take(self.game.apply(Action(player, name, text), self.context))

    def play(self, moves):
        """Each move is the actor's: a choice's name, or a total to raise to."""
        for move in moves.split():
            self.press(self.actor, *(("raise", move) if move.isdigit() else (move,)))
        return self

    def ask(self, player, name):
        return rendered(self.game.ask(Action(player, name), self.context))

    def time_out(self):
        return self._take(self.game.timeout(self.context))

    def dismiss(self, player):
        return self._take(self.game.dismiss(player, self.context))

    def _take(self, step):
        self.steps += 1
        self.game = registry.decode(registry.encode(step.game))
        assert self.game == step.game
        for transfer in step.transfers:
            self.wallets[transfer.player] += transfer.wallet
            self.staked[transfer.player] += transfer.stake
        assert {p: chips for p, chips in self.staked.items() if chips} == self.game.stakes
        assert sum(self.wallets.values()) + self.staked.total() == self.total
        assert min(*self.wallets.values(), *self.staked.values()) >= 0
        if step.finished:
            self.results.append(tuple(map(in_english, self.game.results())))
        return step
