"""Parse the lines of one PokerStars hand. Whether they make sense is for pokerstars_reader."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from engine.games.poker.betting.hand import Cards
from engine.games.poker.histories.cards import read_cards
from engine.games.poker.histories.hand_history import LARGEST_HAND, MOST_ACTIONS, MOST_PLAYERS
from engine.games.poker.histories.sites import POKERSTARS, refuse_other_site
from engine.games.poker.histories.units import Amount, checked_amount
from engine.games.poker.variant import VARIANTS, Variant
from engine.text.errors import CommandError
from engine.text.quoting import quote, shortened

_LONGEST_LINE = 1_000

_CURRENCY = r"(?:[A-Z]{0,2}[^\w\s()\[\].,:/+\-−] ?|Rs\.? ?)?"
_NUMBER = r"(?:\d{1,3}(?:,\d\d)*(?:,\d{3})+|\d+)(?:\.\d\d?)?(?![.,]?\d)"
_MONEY = rf"{_CURRENCY}(?P<amount>{_NUMBER})"
_CARDS = r"\[(?P<cards>[^]]*)\]"
_ALL_IN = r"(?:(?P<all_in> and is all[- ]in)| and has reached the .*cap)?"
_NOT_ANOTHER_GAME = r"(?<!6\+ )(?<!Split )(?<!Card )"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_BLINDS = _pattern(rf"(?P<small>{_NUMBER})/{_MONEY}(?=[ )/])")
_CAP = _pattern(rf" - {_MONEY} Cap\b")
_BUTTON = _pattern(r"Table .*Seat #(\d{1,2}) is the button")
_SEAT = _pattern(rf"Seat (?P<seat>\d\d?): (?P<name>.+) \({_MONEY} in chips[^)]*\)(?P<note>.*)")
_SECTION = _pattern(r"\*\*\* ?(?P<run>FIRST |SECOND )?(?P<name>[A-Z][A-Z ]*?) ?\*\*\*(?P<cards>.*)")
_DEALT = _pattern(rf"Dealt to (?P<name>.+?) {_CARDS}")
_UNCALLED = _pattern(rf"Uncalled bet \({_MONEY}\) returned to (?P<name>.+)")
_TOTAL = _pattern(rf"Total pot {_MONEY}[^|]*\| Rake {_CURRENCY}(?P<rake>{_NUMBER}).*")
_BOARD = _pattern(rf"(?:FIRST )?Board {_CARDS}")
_SUMMARY_SEAT = _pattern(r"Seat (\d\d?): (.*)")
_SUMMARY_WIN = _pattern(rf"\b(?:won|collected) \({_MONEY}\)")
_SUMMARY_CARDS = _pattern(rf"\b(?:showed|mucked) {_CARDS}")

# What may follow a player's name. Anything else, such as chat, moves no chips.
_VERBS = {
    "fold": rf": folds(?: {_CARDS})?(?: \(.*\))?",
    "check": ": checks",
    "call": f": calls {_MONEY}{_ALL_IN}",
    "bet": f": bets {_MONEY}{_ALL_IN}",
    "raise": f": raises (?:{_CURRENCY}{_NUMBER} )?to {_MONEY}{_ALL_IN}",
    "ante": f": posts (?:the )?ante {_MONEY}{_ALL_IN}",
    "small": f": posts small blind {_MONEY}{_ALL_IN}",
    "big": f": posts (?:big blind|straddle) {_MONEY}{_ALL_IN}",
    "both": f": posts small & big blinds {_MONEY}{_ALL_IN}",
    "show": f": shows {_CARDS}.*",
    "muck": ": mucks hand",
    "collect": rf" collected {_MONEY} from (?:the )?(?:main |side )?pot(?:[- ]\d+)?",
    "cash out": rf" cashed out the hand for {_MONEY}(?: \|.*)?",
    "away": ": sits out|:? is sitting out| will be allowed to play after the button",
}
_ACTIONS = {verb: _pattern(f" ?(?:{text})") for verb, text in _VERBS.items()}
_MEANT_AS_ACTION = _pattern(r" ?: (?:folds|checks|calls|bets|raises|posts|shows)\b| collected ")


class Line(NamedTuple):
    number: int
    text: str


class Event(NamedTuple):
    line: Line
    verb: str
    name: str = ""
    amount: Amount = 0
    cards: Cards = ()
    all_in: bool = False


class Seat(NamedTuple):
    number: int
    stack: Amount
    note: str  # such as "is sitting out"


@dataclass
class Transcript:
    variant: Variant
    small_blind: Amount
    big_blind: Amount
    cap: Amount | None
    is_tournament: bool
    button: int | None = None
    seats: dict[str, Seat] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    # From the summary, which a hand that was cut short lacks:
    summary: list[Event] | None = None
    total: Event | None = None
    rake: Amount = 0


@contextmanager
def at(line: Line) -> Iterator[None]:
    """Name the line in any refusal."""
    try:
        yield
    except CommandError as fault:
        raise CommandError(f"Line {line.number}, {quote(line.text, 60)}: {fault}") from None


def parse(text: str, first_line: int) -> Transcript:
    header, *lines = _lines(text, first_line)
    found = _header(header.text)
    for line in lines:
        with at(line):
            if found.summary is None:
                _read_play(found, line)
            else:
                found.summary += _read_summary(found, line)
    return found


def _lines(text: str, first_line: int) -> Iterator[Line]:
    if len(text) > LARGEST_HAND:
        raise CommandError(f"The hand is too large: the limit is {LARGEST_HAND:,} characters.")
    if text.rstrip().count("\n") > MOST_ACTIONS:
        raise CommandError(f"The hand has too many lines: the limit is {MOST_ACTIONS:,}.")
    for number, line in enumerate(text.split("\n"), first_line):
        if len(tidy := " ".join(line.replace("\ufeff", "").split())) > _LONGEST_LINE:
            raise CommandError(
                f"Line {number} is too long: the limit is {_LONGEST_LINE:,} characters."
            )
        if tidy:
            yield Line(number, tidy)


def _header(text: str) -> Transcript:
    if not (start := POKERSTARS.match(text)):
        refuse_other_site(text)
        raise CommandError('The hand lacks its first line, which begins "PokerStars Hand #".')
    # A home game's club is named in braces.
    game = text[start.end() :].rpartition("}")[2].replace("’", "'")
    for variant in VARIANTS.values():
        if named := re.search(_NOT_ANOTHER_GAME + variant.pokerstars_name, game, re.IGNORECASE):
            break
    else:
        games = " and ".join(variant.pokerstars_name for variant in VARIANTS.values())
        other = re.split(r" \(| - ", game.strip())[0]
        raise CommandError(f"The game is {quote(other, 80)}. Only {games} can be replayed.")
    blinds = _BLINDS.search(re.split(r" - \d{4}/", game)[0], named.end())
    if not blinds or not (big_blind := _amount(blinds["amount"])):
        raise CommandError("The first line does not give the blinds, as in ($0.50/$1.00).")
    cap = _CAP.search(game)
    return Transcript(
        variant, _amount(blinds["small"]), big_blind, cap and _amount(cap["amount"]), "#" in game
    )


def _read_play(found: Transcript, line: Line) -> None:
    text = line.text
    # The longest first, since one name may begin with another.
    names = sorted(filter(text.startswith, found.seats), key=len, reverse=True)
    for name in names:
        for verb, pattern in _ACTIONS.items():
            if match := pattern.fullmatch(text, len(name)):
                found.events.append(_event(line, verb, name, match))
                return
    if match := _SECTION.fullmatch(text):
        _read_section(found, line, match)
    elif match := _UNCALLED.fullmatch(text):
        found.events.append(_event(line, "return", _seated(found, match["name"]), match))
    elif ' said, "' in text:
        return
    elif match := _DEALT.fullmatch(text):
        found.events.append(_event(line, "dealt", _seated(found, match["name"]), match))
    elif match := _SEAT.fullmatch(text):
        _add_seat(found, match)
    elif match := _BUTTON.match(text):
        found.button = int(match[1])
    elif text.lower() == "hand cancelled":
        raise CommandError("The site cancelled the hand.")
    elif any(_MEANT_AS_ACTION.match(text, len(name)) for name in names) or " in chips" in text:
        raise CommandError("That cannot be read. Amounts are written like $1,234.50.")
    elif action := _MEANT_AS_ACTION.search(text):
        _seated(found, text[: action.start()])


def _read_section(found: Transcript, line: Line, match: re.Match[str]) -> None:
    name = match["name"].upper()
    if name == "SUMMARY":
        found.summary = []
    elif name in ("FLOP", "TURN", "RIVER"):
        verb = "second board" if (match["run"] or "").upper() == "SECOND " else "board"
        cards = _cards(match["cards"].replace("[", " ").replace("]", " "))
        found.events.append(Event(line, verb, cards=cards))


def _add_seat(found: Transcript, match: re.Match[str]) -> None:
    name, number = match["name"], int(match["seat"])
    if name in found.seats or any(seat.number == number for seat in found.seats.values()):
        raise CommandError("That seat or player is listed twice.")
    if len(found.seats) == MOST_PLAYERS:
        raise CommandError(f"A hand has 2 to {MOST_PLAYERS} players.")
    found.seats[name] = Seat(number, _amount(match["amount"]), match["note"].lower())


def _read_summary(found: Transcript, line: Line) -> Iterator[Event]:
    if match := _TOTAL.fullmatch(line.text):
        found.total, found.rake = _event(line, "total", "", match), _amount(match["rake"])
    elif match := _BOARD.fullmatch(line.text):
        yield _event(line, "board", "", match)
    elif match := _SUMMARY_SEAT.fullmatch(line.text):
        for name, seat in found.seats.items():
            if seat.number == int(match[1]) and match[2].startswith(name):
                rest = match[2][len(name) :]
                if " folded " in rest:
                    yield Event(line, "fold", name)
                if shown := _SUMMARY_CARDS.search(rest):
                    yield _event(line, "show", name, shown)
                yield from (_event(line, "win", name, won) for won in _SUMMARY_WIN.finditer(rest))


def _seated(found: Transcript, name: str) -> str:
    if name not in found.seats:
        raise CommandError(f"{shortened(name)} has no seat.")
    return name


def _event(line: Line, verb: str, name: str, match: re.Match[str]) -> Event:
    parts = match.groupdict()
    amount = _amount(parts["amount"]) if "amount" in parts else 0
    cards = _cards(parts["cards"]) if parts.get("cards") else ()
    return Event(line, verb, name, amount, cards, bool(parts.get("all_in")))


def _amount(text: str) -> Amount:
    return checked_amount(Decimal(text.replace(",", "")), "An amount")


def _cards(text: str) -> Cards:
    return read_cards(*text.upper().replace("XX", "??").split())
