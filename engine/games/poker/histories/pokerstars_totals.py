"""Check a replayed PokerStars hand against the site's own totals, so that none is misread."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.betting.pots import awards
from engine.games.poker.histories.cards import undealt
from engine.games.poker.histories.hand_history import HandHistory, Payout
from engine.games.poker.histories.pokerstars_lines import Event, Transcript, at
from engine.structs import replace
from engine.text.errors import CommandError

_ODD_CENTS = 5  # the site once split cash pots to the nickel


def checked_payout(
    transcript: Transcript,
    history: HandHistory,
    seats: Mapping[str, int],
    unpaid: Counter[int],
    second_board: Cards,
) -> Payout:
    """`unpaid` is what our rules took from each seat and returned, beyond what the site did."""
    hand, names, unit, total = history.hand, history.names, history.unit, transcript.total
    if total is None:
        raise CommandError('The summary has no line such as "Total pot $10 | Rake $0.50".')

    def by_seat(verb: str, events: Iterable[Event]) -> Counter[int]:
        chips: Counter[int] = Counter()
        for event in events:
            if event.verb == verb:
                chips[seats[event.name]] += unit.chips(event.amount)
        return chips

    returned: Counter[int] = Counter()
    for move in hand.moves:
        if move.verb == "return":
            returned[move.seat] += move.amount
    returned.subtract(unpaid)
    pot, rake = unit.chips(total.amount), unit.chips(transcript.rake)
    told = by_seat("return", transcript.events)
    for event in transcript.events:
        # Converters differ on how much of a lone winner's own bet is pot, which changes no result.
        if event.verb == "return" and hand.live != [seat := seats[event.name]]:
            with at(event.line):
                if told[seat] != returned[seat]:
                    raise CommandError(f"By the bets, {unit.text(returned[seat])} is uncalled.")
    if not told and pot == hand.pot:  # before 2008 no line said so
        told = returned

    won, cashed = by_seat("collect", transcript.events), by_seat("cash out", transcript.events)
    for seat, chips in by_seat("win", transcript.summary or ()).items():
        if seat in cashed:
            won[seat] = chips  # the site keeps it
        elif chips != won[seat]:
            raise CommandError(
                f"{names[seat]} collects {unit.text(won[seat])}, "
                f"but the summary says {unit.text(chips)}."
            )

    with at(total.line):
        if (paid := sum(won.values()) + rake) != pot:
            raise CommandError(f"The winnings and the rake come to {unit.text(paid)}.")
        if pot != (bets := hand.pot + returned.total() - told.total()):
            raise CommandError(f"The bets come to {unit.text(bets)}.")
    won.update(told)
    won.subtract(returned)

    runs = [hand, _run_again(hand, second_board)] if second_board else [hand]
    _check_winners(history, runs, won, rake)
    paid_out = [cashed.get(seat, won[seat]) for seat in range(len(names))]
    return Payout(paid_out, rake, frozenset(cashed), second_board)


def _run_again(hand: Hand, board: Cards) -> Hand:
    if len(board) != len(hand.board):
        raise CommandError("The second board is not complete.")
    undealt(replace(hand, board=()), board)
    return replace(hand, board=board)


def _check_winners(
    history: HandHistory, runs: list[Hand], won: Mapping[int, int], rake: int
) -> None:
    """Each got what their cards win, but for the rake and odd chips."""
    pots, unit = [pot for run in runs for pot in awards(run)], history.unit
    odd_chip = _ODD_CENTS if unit.places else 1
    for seat, name in enumerate(history.names):
        theirs = [pot for pot in pots if seat in pot.shares]
        due = Fraction(sum(pot.shares[seat] for pot in theirs), len(runs))
        slack = odd_chip * sum(len(pot.shares) * len(runs) - 1 for pot in theirs)
        if won[seat] < 0 or not due - rake - slack <= won[seat] <= due + slack:
            raise CommandError(
                f"{name} collects {unit.text(won[seat])}, "
                f"but by the cards they win {unit.text(int(due))}."
            )
