"""Drills and puzzles, answered rightly or wrongly."""

from itertools import count

from engine.coach.advice import advise
from engine.coach.drills.screens import move_name
from engine.coach.drills.spot import BlackjackSpot
from engine.games.poker.table.question import PokerQuestion
from engine.store.drills import ALL
from engine.tables import daily_puzzle, training
from engine.text.languages import ENGLISH, english

_deal_ids = count(1)


def move_for(spot, *, right):
    return next(move for move in spot.costs if (move == spot.answer) == right)


def agrees_with_hint(spot):
    """Whether the coach, asked now, gives the spot's answer and does not call it close."""
    answer = english(move_name(spot, spot.answer))
    if isinstance(spot, BlackjackSpot):
        hint, opening = advise(spot.question, ENGLISH), f"**Best move: {answer}**"
    else:
        question = PokerQuestion(hand=spot.hand, seat=spot.hand.actor, field=spot.field)
        reason = " as a bluff" if spot.is_bluff else ""
        hint, opening = advise(question, ENGLISH), f"**{answer}{reason}:"
    return hint.startswith(opening) and "is close" not in hint


def drill(backend, user_id, kind=ALL, *, right=True):
    dealt = backend.do(training.deal, user_id, kind, next(_deal_ids))
    move = move_for(dealt.spot, right=right)
    return backend.do(training.answer, user_id, dealt.dealt.deal_id, move)


def solve(backend, guild_id, user_id, *, right=True):
    today = backend.do(daily_puzzle.today, guild_id, user_id)
    move = move_for(today.spot, right=right)
    return backend.do(daily_puzzle.answer, guild_id, user_id, today.day, move)


def add_rows(backend, guild_id, user_id):
    """One or more in each table that schema 6 added."""
    owner = {"guild": guild_id, "user": user_id}
    backend.sql("DELETE FROM poker_stats WHERE user_id = :user AND guild_id = :guild", **owner)
    backend.sql(
        "INSERT INTO poker_stats VALUES (:user, :guild, 'holdem', 9, 4, 2, 3, 1, -7.5)", **owner
    )
    drill(backend, user_id)
    solve(backend, guild_id, user_id)
