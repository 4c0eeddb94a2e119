"""A hand's moves in words. Nothing here names a hole card that was not shown."""

from collections.abc import Iterable, Sequence

from engine.cards.card import hand_text
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.hand_names import describe
from engine.text.messages import Text, msg, msg_for

STREETS = {
    0: msg_for("street", "Pre-flop"),
    3: msg_for("street", "Flop"),
    4: msg_for("street", "Turn"),
    5: msg_for("street", "River"),
}

_MOVES = {
    "ante": msg("{name} antes {chips}."),
    "blind": msg("{name} posts {chips}."),
    "fold": msg("{name} folds."),
    "check": msg("{name} checks."),
    "call": msg("{name} calls {chips}."),
    "bet": msg("{name} bets {chips}."),
    "raise": msg("{name} raises to {chips}."),
    "return": msg("{name} takes back {chips} uncalled."),
    "muck": msg("{name} mucks."),
}
_ALL_IN_MOVES = {
    "ante": msg("{name} antes {chips}, all-in."),
    "blind": msg("{name} posts {chips}, all-in."),
    "call": msg("{name} calls {chips}, all-in."),
    "bet": msg("{name} bets {chips}, all-in."),
    "raise": msg("{name} raises to {chips}, all-in."),
}


def streets(
    hand: Hand, names: Sequence[Text], moves: Sequence[Move]
) -> list[tuple[Text, list[Text]]]:
    """Each street so far: a heading with its cards, and those of `moves` that were made on it."""
    told: list[tuple[Text, list[Text]]] = []
    seen = 0
    for size, street in STREETS.items():
        if size <= len(hand.board):
            cards = hand_text(hand.board[seen:size])
            heading = msg("{street}: {cards}", street=street, cards=cards) if size else street
            told.append((heading, [_move(m, names[m.seat]) for m in moves if m.street == size]))
            seen = size
    return told


def flattened(told: Iterable[tuple[Text, list[Text]]]) -> list[Text]:
    return [line for heading, moves in told for line in (heading, *moves)]


def showdown(hand: Hand, names: Sequence[Text]) -> list[Text]:
    return [
        msg(
            "{name} shows {cards}: {hand}.",
            name=names[seat],
            cards=hand_text(hand.players[seat].hole),
            hand=describe(cards),
        )
        if (cards := known_cards(hand, seat))
        else msg("{name} does not show.", name=names[seat])
        for seat in hand.shown
    ]


def _move(move: Move, name: Text) -> Text:
    return (_ALL_IN_MOVES if move.all_in else _MOVES)[move.verb].fill(name=name, chips=move.amount)
