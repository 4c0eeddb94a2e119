"""The waiting list of a full table: a seat that comes free is held for the next in line."""

from collections.abc import Iterator, Sequence

from engine.games.common import JOIN
from engine.games.game import Context, News, Wait
from engine.games.poker.cash.state import CashState
from engine.games.screen import Choice, who
from engine.games.seated import Announcement
from engine.text.messages import Text, joined, msg, msg_for

HELD_MINUTES = 2
MOST_WAITING = 16
STOP_WAITING = Choice("stop-waiting", msg_for("button", "Leave the list"), anytime=True)


def held_seats(game: CashState) -> Iterator[Wait]:
    """The table's own wait has key 0. These keep their time, or each move would restart them."""
    return (Wait(HELD_MINUTES * 60, key=1 + player, keeps_time=True) for player in game.called)


def held_for(wait: Wait) -> int | None:
    return wait.key - 1 if wait.key else None


def call_to_seat(game: CashState, news: Sequence[News], context: Context) -> Announcement | None:
    if not (players := [player for player in game.called if News("free seat", player) in news]):
        return None
    text = msg("{names}: a seat is free. It is held for you until:")
    until = context.deadlines.get(1 + players[0])
    return Announcement(text.fill(names=joined(" ", *map(who, players))), (JOIN,), until)


def place_in_line(game: CashState, player: int | None) -> Text | None:
    if player in game.called:
        return msg("🟢 **A seat is free for you.** Press Join.")
    if player in game.waiting:
        place = msg(
            "**You are #{place} on the waiting list.** I will mention you when a seat is free."
        )
        return place.fill(place=game.waiting.index(player) + 1)
    return None


def waiting_note(game: CashState) -> Text | None:
    if not game.waiting:
        return None
    return msg("Waiting list: {names}", names=joined(", ", *map(who, game.waiting)))
