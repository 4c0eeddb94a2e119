"""A replayed hand in words, street by street, in its file's units."""

import gettext
from collections.abc import Iterator, Sequence

from engine.cards.card import hand_text
from engine.games.poker.betting import story
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import awards
from engine.games.poker.betting.verdicts import verdicts
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.settlement import Settlement
from engine.games.poker.histories.units import Unit
from engine.text.languages import Language
from engine.text.messages import Argument, Message, Verbatim

_UNKNOWN = "unknown"
_UNJUDGED = "The showdown cannot be judged, because its cards are unknown."


class _InUnits(Language):
    """English, with the `chips` of each message written as the file would."""

    def __init__(self, unit: Unit) -> None:
        super().__init__(gettext.NullTranslations())
        self._unit = unit

    def render(self, text: Argument) -> str:
        if isinstance(text, Message) and isinstance(chips := text.arguments.get("chips"), int):
            text = text.fill(**{**text.arguments, "chips": self._unit.text(chips)})
        return super().render(text)


def tell(history: HandHistory, hand: Hand, settlement: Settlement) -> Iterator[str]:
    names = list(map(Verbatim, history.names))
    sections: list[tuple[Argument, Sequence[Argument]]] = [
        ("Seats", list(_seats(history, hand))),
        *story.streets(hand, names, hand.moves),
        ("Result", [*story.showdown(hand, names), *_winners(history, hand, settlement)]),
        ("Stacks", list(_stacks(history, settlement))),
    ]
    render = _InUnits(history.unit).render
    for heading, lines in sections:
        yield render(heading)
        yield from (f"  {render(line)}" for line in lines)


def _winners(history: HandHistory, hand: Hand, settlement: Settlement) -> Iterator[Argument]:
    payout, text = history.payout, history.unit.text
    if None in settlement.nets:
        yield _UNJUDGED
    elif payout and payout.second_board:
        yield f"It is run twice, and the second board is {hand_text(payout.second_board)}."
        winners = zip(history.names, payout.won, strict=True)
        yield from (f"{name} collects {text(won)}." for name, won in winners if won)
    else:
        yield from verdicts(hand, awards(hand), list(map(Verbatim, history.names)))
    if payout:
        for seat in sorted(payout.cashed_out):
            yield f"{history.names[seat]} cashes out for {text(payout.won[seat])}, and gets no pot."
        if payout.rake:
            yield f"The rake is {text(payout.rake)}."


def _seats(history: HandHistory, hand: Hand) -> Iterator[str]:
    for seat, player in enumerate(hand.players):
        stack = _UNKNOWN if (start := history.stacks[seat]) is None else history.unit.text(start)
        yield f"{history.names[seat]}: {stack}, {hand_text(player.hole)}"


def _stacks(history: HandHistory, settlement: Settlement) -> Iterator[str]:
    for name, stack, net in zip(history.names, *settlement, strict=True):
        change = "" if net is None else f" ({history.unit.amount(net):+,f})"
        yield f"{name}: {_UNKNOWN if stack is None else history.unit.text(stack)}{change}"
