"""The chart of a cash night or a tournament."""

from collections.abc import Sequence

from engine.games.poker.chip_history import ChipHistory
from engine.games.screen import Chart, Line
from engine.text.messages import Text, joined, msg


def stack_chart(
    named: Sequence[tuple[Text, ChipHistory]], others: Sequence[ChipHistory], caption: Text
) -> Chart | None:
    if not named:
        return None
    lines = [Line(history.points, name) for name, history in named]
    lines += [Line(history.points) for history in others]
    described = (
        msg(
            "{name}: low {low}, high {high}, end {end}.",
            name=name,
            low=min(history.chips),
            high=max(history.chips),
            end=history.chips[-1],
        )
        for name, history in named
    )
    grey = msg("The other players are grey.") if others else None
    return Chart(tuple(lines), joined(" ", caption, *described), joined(" ", caption, grey))
