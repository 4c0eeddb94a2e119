"""A tournament's parts in words: its levels, prizes, stacks and places."""

from collections import Counter
from collections.abc import Mapping

from engine.games.common import MEDALS
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.view import name_of
from engine.games.poker.tournament.levels import FIRST_ANTE_LEVEL, SPEEDS, Blinds, blinds_at
from engine.games.poker.tournament.state import TournamentState
from engine.games.screen import Row
from engine.structs import replace
from engine.text.messages import Number, Text, Verbatim, bold, joined, markup, msg, msg_for, plural

MOST_ROWS = 20

_LEVELS_LISTED = 10


def blinds_text(blinds: Blinds) -> Text:
    if blinds.ante:
        return msg("{small}/{big} + ante", small=blinds.small, big=blinds.big)
    return markup("{}/{}", Number(blinds.small), Number(blinds.big))


def level_text(game: TournamentState) -> Text:
    return msg("Level {level}: {blinds}", level=game.level, blinds=blinds_text(game.blinds))


def levels_text(game: TournamentState) -> Text:
    levels = (
        blinds_at(level, game.stack) for level in range(game.level, game.level + _LEVELS_LISTED)
    )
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
    leaders = sorted(stacks, key=lambda owner: -stacks[owner])
    rows = [Row(_ranked(game.rank_of(o), o), note=Number(stacks[o])) for o in leaders]
    return _at_most(MOST_ROWS, rows)


def place_rows(game: TournamentState, most: int) -> tuple[Row, ...]:
    placed = sorted((e for e in game.entrants if e.place), key=lambda e: e.place or 0)
    sharing = Counter(entrant.place for entrant in placed)
    medals = {n: MEDALS[n] for n in MEDALS if sharing[n] == 1 and game.champion is not None}
    rows = [
        Row(_ranked(e.place or 0, e.owner, medals), note=Number(e.prize) if e.prize else None)
        for e in placed
    ]
    return _at_most(most, rows)


def standings_lines(game: TournamentState) -> tuple[Text, ...]:
    """Those who are still in, and then those whose places are settled."""
    rows = stack_rows(game)
    if (room := MOST_ROWS - len(rows)) > 0:
        out = msg_for("a player, in the standings", "out")
        rows += tuple(replace(r, note=joined(" · ", out, r.note)) for r in place_rows(game, room))
    lines = (joined(" ", bold(row.label), row.note) for row in rows)
    return (*lines, prizes_text(game), levels_text(game))


def _at_most(most: int, rows: list[Row]) -> tuple[Row, ...]:
    if len(rows) <= most + 1:
        return tuple(rows)
    return (*rows[:most], Row(plural("{count} other", "{count} others", len(rows) - most)))


def _ranked(rank: int, owner: Owner, medals: Mapping[int, str] = {}) -> Text:
    mark = Verbatim(medals[rank]) if rank in medals else markup("#{}", Number(rank))
    return joined(" ", mark, name_of(owner))
