"""End a tournament whose players can no longer be shown it."""

from collections.abc import Iterator

from engine.games.game import Context, Step, Wait
from engine.games.poker.tournament.director import Director
from engine.games.poker.tournament.state import TournamentState
from engine.games.poker.tournament.waits import HOLD


def abandon(game: TournamentState, context: Context) -> Iterator[Step]:
    """All-ins are dealt out and other hands called off. Then places go by stacks."""
    director = Director(game, context)
    director.call_off_hands()
    for table in director.game.tables:
        director.put_table(table.run_out())
    yield (step := director.step())
    assert isinstance(step.game, TournamentState)
    if not step.game.closed:
        director = Director(step.game, context)
        director.hold("absent")
        director.time_out(Wait(0, key=HOLD))
        yield director.step()
