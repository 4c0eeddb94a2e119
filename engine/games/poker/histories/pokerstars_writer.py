"""Write a finished hand as PokerStars does, which is the format that trackers read."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.games.poker.betting.hand import Cards, Hand, Move
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.hand_names import describe
from engine.games.poker.histories.cards import cards_text
from engine.games.poker.histories.hand_history import HandHistory
from engine.text.languages import english

BETWEEN_HANDS = "\n\n\n"

_HANDS_A_GAME = 1_000_000  # a tracker drops a hand whose number it has seen before
_STREETS = {3: "Flop", 4: "Turn", 5: "River"}
_NUMERALS = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


class Setting(NamedTuple):
    """Where and when a hand was played."""

    game_id: int  # of up to nine digits
    time: str  # such as "2020/01/02 03:04:05 ET"
    level: int | None = None  # in a tournament


def write_pokerstars(history: HandHistory, setting: Setting) -> str:
    hand, names, count = history.hand, history.names, len(history.names)
    # Counted from the hero's, so that the seats stay put while the button moves.
    seats = [((history.hero or 0) + step) % count for step in range(count)]
    button = seats.index(count - 1) + 1
    table = f"{setting.game_id} 1" if setting.level else f"Croupier {setting.game_id}"
    money = "" if setting.level else " (Play Money)"
    lines = [
        _header(history, setting),
        f"Table '{table}' 8-max{money} Seat #{button} is the button",
        *(
            f"Seat {chair}: {names[seat]} ({hand.players[seat].start} in chips)"
            for chair, seat in enumerate(seats, 1)
        ),
        *_posts(history),
        "*** HOLE CARDS ***",
    ]
    if history.hero is not None:
        lines.append(f"Dealt to {names[history.hero]} {_cards(hand.players[history.hero].hole)}")
    lines += [*_betting(history), *_showdown(history), "*** SUMMARY ***", _total(history)]
    if hand.board:
        lines.append(f"Board {_cards(hand.board)}")
    for chair, seat in enumerate(seats, 1):
        lines.append(f"Seat {chair}: {names[seat]}{_roles(history, seat)} {_fate(history, seat)}")
    return "\n".join(lines) + "\n"


def _header(history: HandHistory, setting: Setting) -> str:
    big, game = max(history.blinds), history.hand.variant.pokerstars_name
    small = next(
        (blind for blind in history.blinds if 0 < blind < big),
        history.hand.missing_blind or big // 2,
    )
    if setting.level:
        game = f"Tournament #{setting.game_id}, Freeroll  {game} - Level {_roman(setting.level)}"
    else:
        game = f" {game}"
    number = setting.game_id * _HANDS_A_GAME + history.number
    return f"PokerStars Hand #{number}: {game} ({small}/{big}) - {setting.time}"


def _roman(number: int) -> str:
    text = ""
    for value, numeral in _NUMERALS.items():
        times, number = divmod(number, value)
        text += numeral * times
    return text


def _posts(history: HandHistory) -> Iterator[str]:
    blinds, moves = history.blinds, history.hand.moves
    for move in moves:
        if move.verb == "ante":
            yield _line(history, move, f"posts the ante {move.amount}")
    # A newcomer's post comes after the two blinds.
    for move in sorted(moves, key=lambda move: blinds[move.seat] < 0):
        if move.verb == "blind":
            size = "small" if 0 < blinds[move.seat] < max(blinds) else "big"
            yield _line(history, move, f"posts {size} blind {move.amount}")


def _betting(history: HandHistory) -> Iterator[str]:
    hand = history.hand
    for dealt, street in ((0, 0), (0, 3), (3, 4), (4, 5)):
        if dealt < street <= len(hand.board):
            before = f" {_cards(hand.board[:dealt])}" if dealt else ""
            yield f"*** {_STREETS[street].upper()} ***{before} {_cards(hand.board[dealt:street])}"
        price = 0
        for move in (move for move in hand.moves if move.street == street):
            match move.verb:
                case "fold" | "check":
                    yield _line(history, move, f"{move.verb}s")
                case "call" | "bet":
                    yield _line(history, move, f"{move.verb}s {move.amount}")
                case "raise":
                    yield _line(history, move, f"raises {move.amount - price} to {move.amount}")
                case "return":
                    yield f"Uncalled bet ({move.amount}) returned to {history.names[move.seat]}"
            if move.verb in ("blind", "bet", "raise"):
                price = max(price, move.amount)


def _line(history: HandHistory, move: Move, words: str) -> str:
    return f"{history.names[move.seat]}: {words}" + " and is all-in" * move.all_in


def _showdown(history: HandHistory) -> Iterator[str]:
    hand, names, pots = history.hand, history.names, history.awarded
    mucks = [move.seat for move in hand.moves if move.verb == "muck"]
    if hand.shown or mucks:
        yield "*** SHOW DOWN ***"
    for seat in hand.shown:
        yield f"{names[seat]}: shows {_cards(hand.players[seat].hole)} ({_made(hand, seat)})"
    for seat in mucks:
        yield f"{names[seat]}: mucks hand"
    for number, pot in reversed(list(enumerate(pots))):
        for seat, chips in pot.shares.items():
            yield f"{names[seat]} collected {chips} from {_pot_name(number, len(pots))}"
    if not pots:
        yield f"{names[hand.live[0]]} collected 0 from pot"


def _pot_name(number: int, count: int) -> str:
    if not number:
        return "main pot" if count > 1 else "pot"
    return f"side pot-{number}" if count > 2 else "side pot"


def _total(history: HandHistory) -> str:
    count = len(history.awarded)
    parts = (
        f" {_pot_name(number, count).capitalize()} {pot.chips}."
        for number, pot in enumerate(history.awarded)
    )
    return f"Total pot {history.hand.pot}{''.join(parts) if count > 1 else ''} | Rake 0"


def _roles(history: HandHistory, seat: int) -> str:
    blind, big = history.blinds[seat], max(history.blinds)
    button = " (button)" if seat == len(history.names) - 1 else ""
    return button + (" (big blind)" if blind == big else " (small blind)" if blind > 0 else "")


def _fate(history: HandHistory, seat: int) -> str:
    hand, player = history.hand, history.hand.players[seat]
    won = sum(pot.shares.get(seat, 0) for pot in history.awarded)
    if seat in hand.shown:
        result = f"won ({won})" if won else "lost"
        return f"showed {_cards(player.hole)} and {result} with {_made(hand, seat)}"
    if not player.folded:
        return f"collected ({won})" if won or player.live else "mucked"
    street = next(m.street for m in hand.moves if (m.seat, m.verb) == (seat, "fold"))
    if street:
        return f"folded on the {_STREETS[street]}"
    return "folded before Flop" + ("" if player.paid else " (didn't bet)")


def _made(hand: Hand, seat: int) -> str:
    return english(describe(known_cards(hand, seat)))


def _cards(cards: Cards) -> str:
    return f"[{cards_text(cards, ' ')}]"
