"""Who won each pot of a hand, and with what, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import AwardedPot, known_cards
from engine.games.poker.hand_names import describe, named_part
from engine.text.messages import Message, Text, all_of, msg


class _Sentences(NamedTuple):
    unshown: Message
    shown: Message
    by_kicker: Message


# Each kind of pot has its sentences for one winner, and for several.
_ONLY_POT = (
    _Sentences(
        msg("{names} wins the pot of {chips}."),
        msg("{names} wins the pot of {chips} with {hand}."),
        msg("{names} wins the pot of {chips} with {hand}, on the kicker."),
    ),
    _Sentences(
        msg("{names} split the pot of {chips}."),
        msg("{names} split the pot of {chips} with {hand}."),
        msg("{names} split the pot of {chips} with {hand}, on the kicker."),
    ),
)
_MAIN_POT = (
    _Sentences(
        msg("{names} wins the main pot of {chips}."),
        msg("{names} wins the main pot of {chips} with {hand}."),
        msg("{names} wins the main pot of {chips} with {hand}, on the kicker."),
    ),
    _Sentences(
        msg("{names} split the main pot of {chips}."),
        msg("{names} split the main pot of {chips} with {hand}."),
        msg("{names} split the main pot of {chips} with {hand}, on the kicker."),
    ),
)
_ONLY_SIDE_POT = (
    _Sentences(
        msg("{names} wins the side pot of {chips}."),
        msg("{names} wins the side pot of {chips} with {hand}."),
        msg("{names} wins the side pot of {chips} with {hand}, on the kicker."),
    ),
    _Sentences(
        msg("{names} split the side pot of {chips}."),
        msg("{names} split the side pot of {chips} with {hand}."),
        msg("{names} split the side pot of {chips} with {hand}, on the kicker."),
    ),
)
_NUMBERED_SIDE_POT = (
    _Sentences(
        msg("{names} wins {chips} from side pot {number}."),
        msg("{names} wins {chips} from side pot {number} with {hand}."),
        msg("{names} wins {chips} from side pot {number} with {hand}, on the kicker."),
    ),
    _Sentences(
        msg("{names} split {chips} from side pot {number}."),
        msg("{names} split {chips} from side pot {number} with {hand}."),
        msg("{names} split {chips} from side pot {number} with {hand}, on the kicker."),
    ),
)


def verdicts(hand: Hand, awarded: Sequence[AwardedPot], names: Sequence[Text]) -> list[Text]:
    if not awarded:  # there was no small blind, and nobody called the big one
        return [msg("Everyone folds to {name}, who keeps the blind.", name=names[hand.live[0]])]
    return [
        _verdict(hand, pot, _sentences(number, awarded), number, names)
        for number, pot in enumerate(awarded)
    ]


def _sentences(number: int, awarded: Sequence[AwardedPot]) -> _Sentences:
    if number == 0:
        one, several = _ONLY_POT if len(awarded) == 1 else _MAIN_POT
    else:
        one, several = _ONLY_SIDE_POT if len(awarded) == 2 else _NUMBERED_SIDE_POT
    return one if len(awarded[number].shares) == 1 else several


def _verdict(
    hand: Hand, pot: AwardedPot, sentences: _Sentences, number: int, names: Sequence[Text]
) -> Text:
    winners, shown = list(pot.shares), hand.shown
    named = all_of(names[seat] for seat in winners)
    cards = known_cards(hand, winners[0]) if winners[0] in shown else ()
    if not cards:
        return sentences.unshown.fill(names=named, chips=pot.chips, number=number)
    beaten = (known_cards(hand, s) for s in shown if s in pot.seats and s not in winners)
    by_kicker = named_part(cards) in map(named_part, filter(None, beaten))
    message = sentences.by_kicker if by_kicker else sentences.shown
    return message.fill(names=named, chips=pot.chips, number=number, hand=describe(cards))
