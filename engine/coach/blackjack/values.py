"""What each blackjack move is worth, and which count as right, for hints, reviews and /stats."""

from functools import lru_cache

from engine.coach.blackjack.position import PIPS, TEN, Position, position
from engine.games.blackjack.casino.seat import INSURANCE_PAYS, net_return
from engine.games.blackjack.points import LIMIT
from engine.games.questions import BlackjackQuestion, Decision

# Of moves that are worth the same, the earlier is advised.
_MOVES = ("stand", "hit", "double", "split", "surrender", "decline", "insure")
_SURRENDER = net_return("surrender")
_INSURANCE_STAKE = 0.5
_ROUNDING_ERROR = 1e-12
_REMEMBERED = 1024  # under 1 kB each
# How far below the best a move may be and still be close: in Casino a share of the bet, and in
# Simple a chance of winning. Each lets the best play by totals, which is what a chart gives, pass.
_CLOSE = {"casino": 0.01, "simple": 0.02}


def move_values(question: BlackjackQuestion) -> dict[str, float]:
    """Each legal move's chance of winning (Simple) or expected net return per unit bet (Casino).

    Classroom has none, because a person plays its dealer.
    """
    if question.rules == "classroom":
        return {}
    if "insure" in question.moves or "decline" in question.moves:
        ten = ten_chance(question)
        values = {"decline": 0.0, "insure": _INSURANCE_STAKE * (INSURANCE_PAYS * ten - (1 - ten))}
    else:
        values = _solve(position(question), split="split" in question.moves)
    return {move: values[move] for move in _MOVES if move in question.moves}


def best_move(values: dict[str, float]) -> str:
    return next(move for move in values if not shortfall(values, move))


def shortfall(values: dict[str, float], move: str) -> float:
    """How much less a move is worth than the best: exactly 0 for a tie."""
    gap = max(values.values()) - values[move]
    return gap if gap > _ROUNDING_ERROR else 0


def right_moves(question: BlackjackQuestion) -> list[str]:
    """The best move, and any that are close to it."""
    values = move_values(question)
    return [move for move in values if shortfall(values, move) <= _CLOSE[question.rules]]


def cost(decision: Decision) -> float:
    """What a mistake lost against the best move, and 0 for any other decision."""
    if not decision.graded or decision.move in right_moves(decision.question):
        return 0
    return shortfall(move_values(decision.question), decision.move)


def ten_chance(question: BlackjackQuestion) -> float:
    """The chance that an unseen card counts ten."""
    shoe = position(question).shoe
    return shoe[PIPS.index(TEN)] / sum(shoe)


def busting_cards(question: BlackjackQuestion) -> tuple[int, int]:
    """How many unseen cards would bust a Classroom or Casino hand, and how many are unseen."""
    hand, shoe, *_ = position(question)
    return sum(shoe[LIMIT - sum(hand) :]), sum(shoe)


@lru_cache(_REMEMBERED)
def _solve(position: Position, *, split: bool) -> dict[str, float]:
    # Imported here so that a bot whose members never ask for a hint never loads NumPy.
    from engine.coach.blackjack import solver

    if position.dealer.fixed_ace:
        return solver.simple_values(position)
    values = solver.casino_values(position) | {"surrender": _SURRENDER}
    if split:
        values["split"] = solver.split_value(position)
    return values
