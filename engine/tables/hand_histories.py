"""A member's hands at one table, as the files that poker tools read."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from zlib import crc32
from zoneinfo import ZoneInfo

from engine.games.poker.betting.pots import awards
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.phh_reader import read_history
from engine.games.poker.histories.phh_writer import write_phh
from engine.games.poker.histories.pokerstars_writer import BETWEEN_HANDS, Setting, write_pokerstars
from engine.games.poker.table.view import HERO, HandView
from engine.games.results import Result
from engine.store import history
from engine.store.member_rows import Row


class NightFiles(NamedTuple):
    hands: int
    files: dict[str, bytes]  # by name


def hand_histories(rows: list[Row]) -> NightFiles:
    """From the history's rows for one table, the newest first."""
    rounds = reversed(history.from_rows(rows))
    return night_files((row.saved.result, _setting(row)) for row in rounds)


def night_files(rounds: Iterable[tuple[Result, Setting]]) -> NightFiles:
    hands = list(_hands(rounds))
    if not hands:
        return NightFiles(0, {})
    phhs = "\n".join(f"[{n}]\n{write_phh(hand)}" for n, (hand, _) in enumerate(hands, 1))
    text = BETWEEN_HANDS.join(write_pokerstars(*each) for each in hands)
    name = f"{hands[0][0].hand.variant_name}-night"
    return NightFiles(len(hands), {f"{name}.phhs": phhs.encode(), f"{name}.txt": text.encode()})


def _setting(row: history.HistoryRow) -> Setting:
    # Trackers go by the site's own zone, and a table's id is too long for their columns.
    utc, eastern = (
        f"{datetime.fromtimestamp(row.at, zone):%Y/%m/%d %H:%M:%S}"
        for zone in (UTC, ZoneInfo("America/New_York"))
    )
    return Setting(crc32(b"%d" % row.table_id) % 10**9, f"{utc} UTC [{eastern} ET]")


def _hands(rounds: Iterable[tuple[Result, Setting]]) -> Iterator[tuple[HandHistory, Setting]]:
    big_blinds = set()
    for result, setting in rounds:
        view = result.view
        if isinstance(view, HandView):
            # The suffix keeps a tracker from taking two nights' Player2 for one person.
            hand = view.history(result.player, suffix=f"_{setting.game_id % 10_000}")
            # History saves no level, so count the blinds that the member has played.
            big_blinds.add(max(hand.blinds))
            yield hand, setting if view.is_counted else setting._replace(level=len(big_blinds))
        elif saved := view.attachment(result.player):
            yield _from_format_1(saved.text), setting


def _from_format_1(phh: str) -> HandHistory:
    """History's first format saved only the PHH, which does not say who the rivals were."""
    read = read_history(phh)
    hand = read.finished()
    names = [name if name == HERO else f"Unknown{n}" for n, name in enumerate(read.names, 1)]
    hero = names.index(HERO) if HERO in names else None
    return read._replace(names=names, hand=hand, hero=hero, awarded=awards(hand))
