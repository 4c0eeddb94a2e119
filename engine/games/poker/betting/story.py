"""A hand in words. Nothing here names a hole card that was not shown."""

from collections.abc import Iterable, Sequence

from engine.cards.card import hand_text
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.pots import Pot, awards, known_cards, pots
from engine.games.poker.hand_names import describe, named_part
from engine.text.messages import Message, Text, all_of, msg, msg_for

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
# For one winner, and for several.
_UNSHOWN = msg("{names} wins {pot}."), msg("{names} split {pot}.")
_SHOWN = msg("{names} wins {pot} with {hand}."), msg("{names} split {pot} with {hand}.")
_ON_THE_KICKER = (
    msg("{names} wins {pot} with {hand}, on the kicker."),
    msg("{names} split {pot} with {hand}, on the kicker."),
)
_POTS = (
    msg("the main pot of {chips}"),
    msg("the 1st side pot of {chips}"),
    msg("the 2nd side pot of {chips}"),
    msg("the 3rd side pot of {chips}"),
)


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
            cards=hand_text(cards[:2]),
            hand=describe(cards),
        )
        if (cards := known_cards(hand, seat))
        else msg("{name} does not show.", name=names[seat])
        for seat in hand.shown
    ]


def verdicts(hand: Hand, names: Sequence[Text]) -> list[Text]:
    """Who won each pot, and with what."""
    shares = awards(hand)
    return [
        _verdict(hand, pot, list(share), names, _pot_name(number, len(shares), pot.chips))
        for number, (pot, share) in enumerate(zip(pots(hand), shares, strict=True))
    ]


def _move(move: Move, name: Text) -> Text:
    return (_ALL_IN_MOVES if move.all_in else _MOVES)[move.verb].fill(name=name, chips=move.amount)


def _verdict(hand: Hand, pot: Pot, winners: list[int], names: Sequence[Text], prize: Text) -> Text:
    named, split = all_of(names[seat] for seat in winners), len(winners) > 1
    cards = known_cards(hand, winners[0]) if winners[0] in hand.shown else ()
    if not cards:
        return _UNSHOWN[split].fill(names=named, pot=prize)
    beaten = (known_cards(hand, s) for s in hand.shown if s in pot.seats and s not in winners)
    by_kicker = named_part(cards) in map(named_part, filter(None, beaten))
    message = (_ON_THE_KICKER if by_kicker else _SHOWN)[split]
    return message.fill(names=named, pot=prize, hand=describe(cards))


def _pot_name(number: int, count: int, chips: int) -> Message:
    if count == 1:
        return msg("the pot of {chips}", chips=chips)
    if (number, count) == (1, 2):
        return msg("the side pot of {chips}", chips=chips)
    if number < len(_POTS):
        return _POTS[number].fill(chips=chips)
    return msg("the {number}th side pot of {chips}", number=number, chips=chips)
