"""The night's result: what each player brought and took away, which adds up to zero."""

from engine.games.poker.cash.state import CashState
from engine.games.poker.stack_chart import stack_chart
from engine.games.poker.table.view import name_of, signed
from engine.games.screen import MOST_LABELS, Chart, Row
from engine.text.messages import Text, joined, markup, msg, plural

_MOST_ROWS = 16


def night_rows(game: CashState) -> tuple[Row, ...]:
    """The biggest winner first. A stack that is still on the table counts as taken out."""
    if not game.night.is_whole:  # Results was opened during a move; the next one loads them all
        return ()
    stacks = game.table.stacks
    played = (each for each in game.night.accounts if each.played)
    lines = [(name_of(a.owner), a.bought, a.cashed + stacks.get(a.owner, 0)) for a in played]
    lines.sort(key=lambda line: line[1] - line[2])
    if len(lines) > _MOST_ROWS:
        half = _MOST_ROWS // 2
        _, brought, taken = zip(*(middle := lines[half : 1 - half]), strict=True)
        others = plural("{count} other", "{count} others", len(middle))
        lines[half : 1 - half] = [(others, sum(brought), sum(taken))]
    return tuple(
        Row(
            name,
            note=joined(
                " · ", signed(out - bought), msg("in {bought}, out {out}", bought=bought, out=out)
            ),
        )
        for name, bought, out in lines
    )


def night_chart(game: CashState) -> Chart | None:
    """Of winnings, since a stack also grows by a rebuy. The biggest wins and losses are named."""
    lines = [(name_of(a.owner), a.winnings) for a in game.night.accounts if a.winnings]
    lines.sort(key=lambda line: -line[1].chips[-1])
    middle = slice(MOST_LABELS // 2, -MOST_LABELS // 2)
    others = [winnings for _, winnings in lines[middle]]
    del lines[middle]
    return stack_chart(lines, others, msg("Chips won or lost, hand by hand."))


def night_summary(game: CashState) -> Text:
    if not (night := game.night).hands:
        return msg("No hand has been finished yet.")
    return plural(
        "{count} hand, with a pot of {pot}.",
        "{count} hands. The biggest pot was {pot}.",
        night.hands,
        pot=night.biggest_pot,
    )


def night_lines(game: CashState) -> tuple[Text, ...]:
    rows = (markup("**{}** {}", row.label, row.note) for row in night_rows(game) if row.note)
    return (*rows, night_summary(game))
