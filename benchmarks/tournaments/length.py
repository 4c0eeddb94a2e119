"""How long tournaments last, beside what their lobbies say.

    python -m benchmarks.tournaments.length [RUNS]

People play as the Normal computers do, and are taken to need 2 to 8 seconds for each move.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from benchmarks.intervals import Estimate
from engine.games.poker.computers.play import COMPUTERS, take_turn
from engine.games.poker.tournament.game import Tournament
from engine.games.poker.tournament.levels import SPEEDS, SpeedName, expected_minutes
from tests.support.tournament import Event

_NAMES = list(COMPUTERS)


def minutes(speed: SpeedName, players: int, seed: int) -> float:
    luck, event = Random(seed), Event(players, seed=str(seed), speed=speed, paced=True)
    began = event.now
    moves_at: dict[int, float] = {}  # by player
    while not (game := _game_of(event)).closed:
        moves_at = {
            p: moves_at.get(p) or event.now + luck.uniform(2, 8) for p in sorted(event.awaited)
        }
        player = min(moves_at, key=moves_at.__getitem__, default=None)
        if player is None or moves_at[player] > event.deadline:
            event.time_out()
            continue
        table = game.table_of(player)
        assert table
        assert table.deal
        event.now, hand = moves_at.pop(player), table.deal.hand
        played = take_turn(hand, _NAMES[player % len(_NAMES)], "normal", str(luck.random()))
        move = played.moves[len(hand.moves)]
        if move.verb in ("bet", "raise"):
            event.press(player, "allin" if move.all_in else "raise", str(move.amount))
        else:
            event.press(player, move.verb)
    return float(event.now - began) / 60


def _game_of(event: Event) -> Tournament:
    assert isinstance(event.game, Tournament)
    return event.game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=40, help="of each, with eight players")
    runs = parser.parse_args().runs
    print("| Speed | Players | Mean minutes | Shortest to longest | The lobby says |")
    with ProcessPoolExecutor() as pool:
        for name, speed in SPEEDS.items():
            for players, count in ((2, runs), (8, runs), (32, max(2, runs // 10))):
                taken = list(pool.map(partial(minutes, name, players), range(count)))
                mean, margin = Estimate.of(taken)
                print(
                    f"| {name} | {players} | {mean:.0f} ± {margin:.0f} | "
                    f"{min(taken):.0f}-{max(taken):.0f} | {expected_minutes(speed, players)} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
