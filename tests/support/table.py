"""A game with wallets around it, played by choice names."""

from collections import Counter
from itertools import count

import pytest

from engine.cards.reader import read_cards
from engine.games.game import HOST, PUBLIC, Action, Context, Options
from engine.games.guild_settings import GuildSettings
from engine.games.registry import GAMES
from engine.store.history_formats import in_english
from engine.text.errors import Refused
from tests.support.english import rendered
from tests.support.game_json import decode, encode


class Table:
    """`chips` is every player's opening balance; None means that there are no wallets."""

    def __init__(self, name, /, top="", *, chips=1_000, settings=None, seed="seed", **options):
        self.settings = settings or GuildSettings()
        self.wallets = None if chips is None else dict.fromkeys(range(8), chips)
        self.escrow = Counter()
        self.ledger = []
        self.finished = []
        self._entropy = (f"{seed}:{number}" for number in count())
        options = Options(top=read_cards(top), **options)
        self.take(GAMES[name].start(options, seed, self.context))

    @property
    def context(self):
        return Context(entropy=next(self._entropy), settings=self.settings, balances=self.wallets)

    @property
    def screen(self):
        return rendered(self.game.screen(PUBLIC, self.context))

    @property
    def result(self):
        """The first seat's result in the latest round, with its words."""
        return in_english(self.finished[-1][0])

    @property
    def outcomes(self):
        return {result.player: result.outcome for result in self.finished[-1]}

    @property
    def hands(self):
        return [" ".join(card or "??" for card in row.cards) for row in self.screen.rows]

    def take(self, step):
        self.game, self.just_finished = step.game, step.finished
        self.ledger += step.transfers
        for transfer in step.transfers:
            self.wallets[transfer.player] += transfer.wallet
            self.escrow[transfer.player] += transfer.stake
            assert self.wallets[transfer.player] >= 0
        assert {player: chips for player, chips in self.escrow.items() if chips} == self.game.stakes
        if step.finished:
            self.finished.append(self.game.results())
        return self

    def press(self, names, player=HOST, text=""):
        for name in names.split():
            self.take(self.game.apply(Action(player, name, text), self.context))
        return self

    def ask(self, name, player=HOST):
        return rendered(self.game.ask(Action(player, name), self.context))

    def refusal(self, name, player=HOST, text=""):
        with pytest.raises(Refused) as refused:
            self.game.apply(Action(player, name, text), self.context)
        return str(refused.value)

    def offered(self, player=HOST):
        return [choice.name for choice in self.game.choices(player, self.context)]

    def moves(self, player=HOST):
        return [name for name in self.offered(player) if name not in {"hint", "review", "cut"}]

    def time_out(self):
        return self.take(self.game.timeout(self.game.waits()[0], self.context))

    def dismiss(self, player):
        return self.take(self.game.dismiss(player, self.context))

    def restart(self):
        self.game = decode(encode(self.game))
        return self
