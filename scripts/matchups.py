"""Write each starting hand's equity against each other: `python -m scripts.matchups`."""

from pathlib import Path
from random import Random

import numpy as np

from engine.cards.card import PACK
from engine.games.poker.analysis import push_fold
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.scores import bits, scores
from engine.games.poker.strategy.holdings import BITS, HOLDINGS, apart, in_class

_BATCHES, _BOARDS = 1_000, 200  # a batch's wins must fit in a byte
_UNBEATEN = np.iinfo(np.int16).max


def main() -> None:
    luck = Random(1)
    wins, deals = np.zeros(apart().shape), np.zeros(apart().shape)
    for _ in range(_BATCHES):
        boards = np.array([luck.sample(range(len(PACK)), FULL_BOARD) for _ in range(_BOARDS)]).T
        fits = (BITS[:, None] & bits(boards) == 0).T
        scored = scores(boards, HOLDINGS[:, :, None]).T.astype(np.int16)
        won = np.zeros(wins.shape, dtype=np.uint8)
        for ours, theirs in zip(
            np.where(fits, scored, -1), np.where(fits, scored, _UNBEATEN), strict=True
        ):
            won += np.greater.outer(ours.copy(), theirs.copy()).view(np.uint8)
        wins += won
        deals += fits.T.astype(np.float32) @ fits
    lead, count = (in_class().T @ (apart() * each) @ in_class() for each in (wins - wins.T, deals))
    target = Path(push_fold.__file__).with_name(push_fold.MATCHUPS)
    np.savez_compressed(target, equities=np.rint(10_000 * (1 + lead / count) / 2).astype(np.int16))


if __name__ == "__main__":
    main()
