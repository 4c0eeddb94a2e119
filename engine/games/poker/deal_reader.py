"""Read the two hands that Compare judges, from arguments or from a line of a file."""

import re

from engine.cards.card import Card, card_text
from engine.cards.reader import (
    GAP,
    LONGEST_LINE,
    is_blank,
    read_cards,
    read_spaced_cards,
    resembles_cards,
    tidy_line,
)
from engine.games.poker.ranking import HAND_SIZE
from engine.text.errors import Malformed
from engine.text.messages import msg, msg_for, typed

_Cards = tuple[Card, ...]

SIDE_NAMES = {"Black": msg_for("side", "Black"), "White": msg_for("side", "White")}

_LABEL = re.compile(rf"(?a:(black|white)){GAP}*:?(?!card_)", re.IGNORECASE)
_DIVIDER = re.compile(r"""[-–—,;|/&+.'"()\[\]\t]|and|vs""")
_COLUMN_BREAK = re.compile(r"[,;|\t]")
_SIDES = {"black", "white"}
HEADING_WORDS = _SIDES | {"s", "hand", "hands", "card", "cards", "player", "poker"}
_INPUT = re.compile(rf"\A{GAP}*(?a:input){GAP}*:", re.IGNORECASE)
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*(?:[A-Za-z][a-z-]*)?\s*")
_OUTPUT = re.compile(rf"(?:(?:expected|sample){GAP}+)?output{GAP}*:", re.IGNORECASE)
_ONLY_RESULT = re.compile(rf"{GAP}*(?:(?:black|white){GAP}+wins|tie)\b", re.IGNORECASE)


def without_output(line: str) -> str:
    """A line of pasted examples, less what is no deal: a code fence, or the expected output."""
    if len(line) > LONGEST_LINE:
        return line
    if _FENCE.fullmatch(line) and not resembles_cards(line):
        return ""
    output = _OUTPUT.search(line)
    start = output.start() if output else len(line)
    if not output and _ONLY_RESULT.match(line) and not resembles_cards(line):
        start = 0  # under an "Output:" that stands alone
    # A deal that has run on after an output is never dropped in silence.
    if "input" in line[start:].lower() or _has_both_labels(line[start:]):
        return line
    return "" if is_blank(_INPUT.sub("", line[:start])) else line[:start]


def read_hand(text: str, side: str) -> _Cards:
    """One side's five cards, with or without its label in front."""
    try:
        text = tidy_line(text)
        label = _LABEL.search(text)
        if label and label[1].title() == side and not read_cards(text[: label.start()]):
            text = text[label.end() :]
        cards = read_cards(text)
    except Malformed as fault:
        raise Malformed(msg("{side}: {fault}", side=SIDE_NAMES[side], fault=fault.text)) from None
    return _checked(cards, side)


def read_hands(black: str, white: str) -> tuple[_Cards, _Cards]:
    """Two hands given apart. Where both have labels, those decide whose is whose."""
    black = _INPUT.sub("", black)
    if _LABEL.search(black) and _LABEL.search(white):
        return read_deal(f"{black} {white}")
    return read_hand(black, "Black"), read_hand(white, "White")


def read_deal(text: str, *, white_first: bool = False) -> tuple[_Cards, _Cards]:
    """Black's and White's hands from one line: labelled, in either order, or as ten cards."""
    before, *labelled = _LABEL.split(_INPUT.sub("", tidy_line(text)))
    cards, gaps = read_spaced_cards(before)
    if not labelled:
        first, second = _halves(cards, gaps)
        black, white = (second, first) if white_first else (first, second)
        return _checked(black, "Black"), _checked(white, "White")
    sides = [side.title() for side in labelled[::2]]
    if cards or sorted(sides) != ["Black", "White"]:
        raise Malformed(
            msg(
                'Label each hand once, as in "{example}", or label neither.',
                example=typed("Black: ... White: ..."),
            )
        )
    hands = dict(zip(sides, labelled[1::2], strict=True))
    return read_hand(hands["Black"], "Black"), read_hand(hands["White"], "White")


def resembles_deal(text: str) -> bool:
    """Whether a line is an attempt at a deal, however mistyped, as opposed to a title."""
    if len(text) > LONGEST_LINE:
        return True  # so that it is refused as too long, and not skipped as a title
    text = tidy_line(text)
    rest = _LABEL.sub(" ", text)
    return (_has_both_labels(text) and not is_blank(rest)) or resembles_cards(rest)


def first_heading(title: str) -> str | None:
    """Whose hand a row of column headings puts first: "Black" or "White". None for other titles."""
    columns = [re.findall(r"[^\W\d_]+", column) for column in _COLUMN_BREAK.split(title.lower())]
    # A column that names neither side, such as "Notes", may say anything.
    words: list[str] = [
        word for column in columns if _SIDES.intersection(column) for word in column
    ]
    if not _SIDES <= set(words) <= HEADING_WORDS:
        return None
    return next(word.title() for word in words if word in _SIDES)


def _has_both_labels(text: str) -> bool:
    return sum(label[0].endswith(":") for label in _LABEL.finditer(text)) >= 2


def _halves(cards: _Cards, gaps: list[str]) -> tuple[_Cards, _Cards]:
    if len(cards) != 2 * HAND_SIZE:
        raise Malformed(
            msg("A deal needs 10 cards, five for each hand, not {given}.", given=len(cards))
        )
    marks = [frozenset(_DIVIDER.findall(gap.lower())) for gap in gaps[:-1]]
    # A lone divider one card off the middle marks hands of four and six, not a list of ten.
    for size in (HAND_SIZE - 1, HAND_SIZE + 1):
        usual, *unusual = {*marks[: size - 1], *marks[size:]}
        if "vs" in marks[size - 1] or (not unusual and marks[size - 1] != usual):
            return cards[:size], cards[size:]
    return cards[:HAND_SIZE], cards[HAND_SIZE:]


def _checked(cards: _Cards, side: str) -> _Cards:
    if len(cards) != HAND_SIZE:
        raise Malformed(
            msg("{side} needs 5 cards, not {given}.", side=SIDE_NAMES[side], given=len(cards))
        )
    for card in cards:
        if cards.count(card) > 1:
            raise Malformed(
                msg(
                    "{side} has {card} ({code}) more than once.",
                    side=SIDE_NAMES[side],
                    card=card_text(card),
                    code=card,
                )
            )
    return cards
