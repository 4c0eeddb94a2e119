"""A tournament's parts in words: its levels, prizes, stacks and places."""

from engine.cards.card import hand_text
from engine.games.common import MEDALS
from engine.games.game import PUBLIC
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.seat_rows import seat_rows
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import HandView, name_of
from engine.games.poker.tournament.levels import FIRST_ANTE_LEVEL, SPEEDS, Blinds, blinds_at
from engine.games.poker.tournament.state import TournamentState
from engine.games.screen import Row
from engine.text.messages import Number, Text, Verbatim, bold, joined, markup, msg, plural

MOST_ROWS = 10

_LEVELS_LISTED = 10


def blinds_text(blinds: Blinds) -> Text:
    if blinds.ante:
        return msg("{small}/{big} + ante", small=blinds.small, big=blinds.big)
    return markup("{}/{}", Number(blinds.small), Number(blinds.big))


def levels_text(game: TournamentState) -> Text:
    levels = (blinds_at(level, game.stack) for level in range(1, _LEVELS_LISTED + 1))
    return msg(
        "Blinds rise every {minutes} min: {levels}… From level {first}, the big blind also antes "
        "as much again.",
        minutes=Number(SPEEDS[game.speed].level_seconds / 60, "g"),
        levels=joined(", ", *(blinds_text(blinds._replace(ante=0)) for blinds in levels)),
        first=FIRST_ANTE_LEVEL,
    )


def prizes_text(game: TournamentState) -> Text:
    if not game.staked:
        return msg("Practice, with no prizes.")
    prizes = joined(" · ", *map(Number, game.prizes))
    message = msg("Prizes so far: {prizes}") if game.entry_is_open else msg("Prizes: {prizes}")
    return message.fill(prizes=prizes)


def left_text(game: TournamentState) -> Text:
    return plural(
        "{count} of {players} left",
        "{count} of {players} left",
        len(game.stacks),
        players=len(game.entrants),
    )


def stack_rows(game: TournamentState) -> tuple[Row, ...]:
    stacks = game.stacks
    leaders = sorted(stacks, key=lambda owner: -stacks[owner])[:MOST_ROWS]
    return tuple(Row(_ranked(game.rank_of(o), o), note=Number(stacks[o])) for o in leaders)


def place_rows(game: TournamentState) -> tuple[Row, ...]:
    """The top ten, and anyone else with a prize."""
    placed = sorted((e for e in game.entrants if e.place), key=lambda e: e.place or 0)
    return tuple(
        Row(_ranked(e.place or 0, e.owner, medals=True), note=Number(e.prize) if e.prize else None)
        for at, e in enumerate(placed)
        if at < MOST_ROWS or e.prize
    )


def standings_lines(game: TournamentState) -> tuple[Text, ...]:
    return (*map(_line, stack_rows(game)), prizes_text(game), levels_text(game))


def table_lines(table: PokerTable) -> tuple[Text, ...]:
    """A table as anyone may watch it."""
    title = bold(msg("Table {number}", number=table.number))
    if not table.deal:
        return title, *(_line(Row(name_of(o), note=Number(n))) for o, n in table.stacks.items())
    view = HandView.of(table.deal, PUBLIC)
    board = Verbatim(hand_text(view.hand.board))
    status = [view.status()] if table.running else view.pot_verdicts()[:1]
    heading = joined(" ", title, board, msg("Pot {pot}", pot=view.hand.pot))
    return heading, *map(_line, seat_rows(table, view)), *status


def _ranked(rank: int, owner: Owner, *, medals: bool = False) -> Text:
    mark = Verbatim(MEDALS[rank]) if medals and rank in MEDALS else markup("#{}", Number(rank))
    return joined(" ", mark, name_of(owner))


def _line(row: Row) -> Text:
    cards = Verbatim(hand_text(row.cards)) if row.cards else None
    return joined(" ", bold(row.label), cards, row.note)
