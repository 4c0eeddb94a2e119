"""`croupier odds blackjack`."""

import argparse
import json
import re
import sys
from collections import Counter
from contextlib import suppress

from engine.cards.card import PACK, SUITS, Card, rank_label, value
from engine.cards.names import suit_name, value_name
from engine.cards.reader import GAP, LONGEST_QUOTE, read_cards, tidy_line
from engine.coach.blackjack.position import PACKS
from engine.coach.blackjack.values import best_move, move_values
from engine.coach.blackjack.wording import MOVE_NAMES, hand_total
from engine.coach.figures import chance
from engine.games.blackjack.casino.seat import CasinoHand, net_return
from engine.games.blackjack.moves import STAND
from engine.games.blackjack.points import LIMIT
from engine.games.blackjack.simple.round import legal_moves
from engine.games.questions import BlackjackQuestion
from engine.structs import replace
from engine.text.errors import CommandError, Malformed
from engine.text.languages import english

_BETWEEN_RANKS = re.compile(f"(?:{GAP}|[+/-])+")
_RANK = re.compile("10|[2-9tjqka]", re.IGNORECASE | re.ASCII)
_NATURAL = {"casino": net_return("blackjack"), "simple": 1.0}
_HEADINGS = {"casino": "Return per chip bet", "simple": "Chance of winning"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hand", nargs="+", help='your cards, such as "8 8" or A,7')
    parser.add_argument("--dealer", metavar="CARD", help="the dealer's upcard, such as 10")
    parser.add_argument(
        "--rules",
        type=lambda name: name.strip().lower(),
        choices=sorted(PACKS),
        default="casino",
        metavar="RULES",
        help="casino (the default) or simple",
    )


def report(arguments: argparse.Namespace) -> str:
    question = _question(arguments.rules, " ".join(arguments.hand), arguments.dealer)
    points, soft = hand_total(question)
    natural = points == LIMIT and len(question.hand) == 2
    values = {"stand": _NATURAL[question.rules]} if natural else move_values(question)
    best = best_move(values)
    if arguments.json:
        return json.dumps({"best": best, "ev": values})
    title = f"{' '.join(map(rank_label, question.hand))} ({'soft ' * soft}{points})"
    if question.upcard:
        title += f" against {rank_label(question.upcard)}"
    heading = _HEADINGS[question.rules]
    lines = [f"{title}, {question.rules.capitalize()} rules", "", f"{'Move':<11}{heading}"]
    for move, worth in values.items():
        figure = english(chance(worth, 4)) if question.rules == "simple" else f"{worth:+.6f}"
        name = english(MOVE_NAMES[move])
        lines.append(f"{name:<11}{figure:>{len(heading)}}{'  best' * (move == best)}")
    return "\n".join(lines)


def _question(rules: str, typed_hand: str, typed_upcard: str | None) -> BlackjackQuestion:
    if rules == "classroom":
        raise CommandError(
            "A person plays Classroom's dealer, so no move has a value. Choose casino or simple."
        )
    hand = _read(typed_hand)
    if len(hand) < 2:
        raise CommandError('A hand has at least two cards. Give each one, such as "10 6".')
    cards = _cards(hand + _upcard(rules, typed_upcard), rules)
    if rules == "simple":
        question = BlackjackQuestion(rules="simple", hand=cards, moves=())
    else:
        question = BlackjackQuestion(rules="casino", hand=cards[:-1], upcard=cards[-1], moves=())
    return replace(question, moves=_legal_moves(question))


def _upcard(rules: str, typed: str | None) -> list[str]:
    cards = _read(typed or "")
    if rules == "simple":
        if cards:
            print(
                "croupier: --dealer is ignored: under Simple rules the computer has no card "
                "until you stand.",
                file=sys.stderr,
            )
        return []
    if len(cards) != 1:
        raise CommandError("Give the dealer's one upcard, such as --dealer 10.")
    return cards


def _legal_moves(question: BlackjackQuestion) -> tuple[str, ...]:
    points, _ = hand_total(question)
    if points > LIMIT:
        aces = question.rules == "simple" and "A" in map(rank_label, question.hand)
        why = " Under Simple rules an ace is always 11." if aces else ""
        raise CommandError(f"That hand is bust at {points}, so it has no move.{why}")
    if question.rules == "simple":
        moves = legal_moves(question.hand)
    else:
        moves = CasinoHand(question.hand, stake=1).moves()
    # A hand of 21 has no choice, and stands by itself.
    return tuple(move.name for move in moves or (STAND,))


def _cards(written: list[str], rules: str) -> tuple[Card, ...]:
    """Real cards for what was written, if the deck can supply them. A bare rank is a spade."""
    packs = PACKS[rules]
    supply = "the deck has" if packs == 1 else f"the {packs} decks have"
    for card, count in Counter(Card(card) for card in written if card in PACK).items():
        if count > packs:
            name = f"{english(value_name(value(card)))} of {english(suit_name(card))}"
            raise CommandError(f"The {name} is there {count} times, and {supply} {packs}.")
    cards = tuple(Card(card if card in PACK else card + "S") for card in written)
    for rank, count in Counter(map(rank_label, cards)).items():
        if count > (most := packs * len(SUITS)):
            raise CommandError(f"That is {count} cards of rank {rank}, and {supply} {most}.")
    return cards


def _read(text: str) -> list[str]:
    """Cards, or bare ranks such as "T" where the suit was left out."""
    with suppress(Malformed):
        return list(read_cards(text))
    return [card for word in _BETWEEN_RANKS.split(tidy_line(text)) for card in _read_word(word)]


def _read_word(word: str) -> list[str]:
    with suppress(Malformed):
        return list(read_cards(word))
    run = _RANK.findall(word)  # as in "A7"
    with suppress(Malformed):
        ranks = run if "".join(run) == word else [word]
        return [card[0] for rank in ranks for card in read_cards(f"{rank} of spades")]
    raise CommandError(
        f"{word[:LONGEST_QUOTE]!r} is not a card. Write 2-10, J, Q, K or A for each, not a total."
    )
