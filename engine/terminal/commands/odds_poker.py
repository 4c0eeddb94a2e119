"""`croupier odds poker`."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from engine.cards.card import PACK, Card, value
from engine.cards.names import suit_name, value_name
from engine.cards.reader import read_cards
from engine.coach.figures import chance
from engine.games.poker.variant import VARIANTS
from engine.terminal.progress import Progress
from engine.text.errors import CommandError
from engine.text.languages import english

_BOARD_SIZES = (0, 3, 4, 5)
_BY_HOLE_CARDS = {variant.hole_cards: variant for variant in VARIANTS.values()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands",
        nargs="+",
        metavar="HAND",
        help="two cards each, as in AhKh QsQc, or four for Omaha",
    )
    parser.add_argument("--board", default="", help="three to five shared cards, such as 2h7hTd")


def report(arguments: argparse.Namespace) -> str:
    hands, board = [read_cards(hand) for hand in arguments.hands], read_cards(arguments.board)
    _check(hands, board)
    from engine.games.poker.equity import tally  # loads NumPy

    with closing(Progress()) as progress:
        boards, wins, ties, equities = tally(
            hands,
            board,
            lambda done, of: progress.show(f"{done:,} of {of:,} boards ({done / of:.0%})"),
            scoring=_BY_HOLE_CARDS[len(hands[0])].scoring(),
        )
    if arguments.json:
        return json.dumps({"boards": boards, "wins": wins, "ties": ties})

    width = 3 * len(hands[0])

    def row(label: str, count: int) -> str:
        return f"{label:<{width}}{count:>11,}{english(chance(count / boards, 2)):>9}"

    title = f"{boards:,} board{'s' * (boards > 1)}" + f" from {' '.join(board)}" * bool(board)
    lines = [title, "", f"{'Hand':<{width}}{'Wins':>11}{'Chance':>9}{'Equity':>9}"]
    for hand, won, equity in zip(hands, wins, equities, strict=True):
        lines.append(f"{row(' '.join(hand), won)}{english(chance(equity, 2)):>9}")
    return "\n".join([*lines, row("Ties", ties)])


def _check(hands: Sequence[Sequence[Card]], board: Sequence[Card]) -> None:
    for number, hand in enumerate(hands, 1):
        if len(hand) not in _BY_HOLE_CARDS:
            raise CommandError(
                f"A hand is two cards, or four in Omaha, and hand {number} has {len(hand)}. "
                'Write each hand, and the board, as one word or in quotes: AhKh "Qs Qc".'
            )
        if len(hand) != len(hands[0]):
            raise CommandError(
                f"Hand 1 has {len(hands[0])} cards and hand {number} has {len(hand)}. "
                "Give every hand two, or every hand four."
            )
    most = (len(PACK) - max(_BOARD_SIZES)) // len(hands[0])
    if not 2 <= len(hands) <= most:
        raise CommandError(f"Give 2 to {most} hands, not {len(hands)}.")
    if len(board) not in _BOARD_SIZES:
        raise CommandError(f"A board is three, four or five cards, not {len(board)}.")
    ((card, count),) = Counter(card for cards in (*hands, board) for card in cards).most_common(1)
    if count > 1:
        name = f"{english(value_name(value(card)))} of {english(suit_name(card))}"
        raise CommandError(f"The {name} is there {count} times, and the deck has 1.")
