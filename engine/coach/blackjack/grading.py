"""Which moves count as right. Hints, reviews and /stats all go by this."""

from engine.coach.blackjack.values import move_values, shortfall
from engine.games.questions import BlackjackQuestion, Decision

# How far below the best a move may be and still be close: in Casino a share of the bet, and in
# Simple a chance of winning. Each lets the best play by totals, which is what a chart gives, pass.
_CLOSE = {"casino": 0.01, "simple": 0.02}


def right_moves(question: BlackjackQuestion) -> list[str]:
    """The best move, and any that are close to it."""
    values = move_values(question)
    return [move for move in values if shortfall(values, move) <= _CLOSE[question.rules]]


def cost(decision: Decision) -> float:
    """What a mistake lost against the best move, and 0 for any other decision."""
    if not decision.graded or decision.move in right_moves(decision.question):
        return 0
    return shortfall(move_values(decision.question), decision.move)
