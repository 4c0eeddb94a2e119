"""The parts of /stats."""

from cogs.render.charts import winnings_chart
from cogs.render.markdown import date, small
from cogs.render.records import net_chips, round_counts, score
from engine.coach.blackjack.review import grade
from engine.coach.figures import percent
from engine.games.poker.table.tally import Tallies, Tally
from engine.games.poker.tournament.game import Tournament
from engine.games.questions import Review
from engine.games.registry import GAMES
from engine.games.screen import Chart
from engine.store.stats import Record
from engine.structs import replace
from engine.text.messages import Number, Text, Verbatim, bold, joined, msg, plural

# By then VPIP and PFR are good to about 3 points. A win rate's error is 90 / √(hands / 100) big
# blinds in 100, so it needs far more.
_ENOUGH_FOR_HABITS, _ENOUGH_FOR_A_WIN_RATE = 200, 10_000


def record_text(record: Record, prizes: int) -> Text:
    title = joined(
        " · ", bold(GAMES[record.game].title), net_chips(record.net) if record.net else None
    )
    if record.game == Tournament.name:
        finishes = (
            plural("{count} played", "{count} played", record.won + record.pushed + record.lost),
            plural("{count} first place", "{count} first places", record.won),
            plural("{count} in the money", "{count} in the money", record.won + record.pushed),
        )
        total = plural("{count} chip in prizes", "{count} chips in prizes", prizes)
        return joined("\n", title, joined(" · ", *finishes), small(total))
    return joined(
        "\n",
        title,
        round_counts(record),
        small(msg("Best streak {rounds}", rounds=record.best_streak)),
    )


def best_moves_text(reviews: list[Review]) -> Text | None:
    best, graded = map(sum, zip(*map(grade, reviews), strict=True))
    if not graded:
        return None
    decisions = plural(
        "{best} of {count} decision", "{best} of {count} decisions", graded, best=best
    )
    rounds = plural("last graded round", "last {count} graded rounds", len(reviews))
    share = msg("**Best moves: {share}**", share=percent(best / graded, 0))
    return joined("\n", share, small(joined(" · ", decisions, rounds)))


def tally_text(variant: str, tallies: Tallies) -> Text:
    tally = tallies.total
    hands = tally.hands
    count = plural("{count} hand", "{count} hands", hands)
    showdowns = plural(
        "**{won} of {count} showdown won**",
        "**{won} of {count} showdowns won**",
        tally.showdowns,
        won=tally.showdowns_won,
    )
    return joined(
        "\n",
        joined(" · ", bold(msg("Playing style: {game}", game=GAMES[variant].short_title)), count),
        _win_rate(tallies.cash, msg("big blinds won in 100 cash hands")),
        _win_rate(tallies.tournament, msg("big blinds won in 100 tournament hands")),
        _explained(
            msg("**VPIP {share}**", share=percent(tally.entered / hands, 0)),
            msg("chose to pay before the flop"),
        ),
        _explained(
            msg("**PFR {share}**", share=percent(tally.raised / hands, 0)),
            msg("raised before the flop"),
        ),
        _explained(showdowns, msg("when the cards were turned up")),
        _warning(hands, min(each.hands for each in tallies if each)),
    )


def _win_rate(tally: Tally | None, meaning: Text) -> Text | None:
    if tally is None:
        return None
    rate = round(100 * tally.big_blinds / tally.hands, 1)
    figure = msg("**{rate} bb/100**", rate=Number(rate, "+,.1f") if rate else Number(0))
    return _explained(figure, meaning)


def _explained(figure: Text, meaning: Text) -> Text:
    return joined("\n", figure, small(meaning))


def _warning(hands: int, fewest_in_a_rate: int) -> Text | None:
    if hands < _ENOUGH_FOR_HABITS:
        return msg("⚠️ Too few hands to mean much yet.")
    if fewest_in_a_rate < _ENOUGH_FOR_A_WIN_RATE:
        return msg("⚠️ Too few hands for bb/100 to mean much: it is still mostly luck.")
    return None


def winnings(points: list[tuple[float, int]], zone: str) -> Chart | None:
    totals = [total for _, total in points]
    if not totals:
        return None
    now, low, high = (score(n, signed=True) for n in (totals[-1], min(totals), max(totals)))
    alt_text = msg(
        "A line chart of chips won, result by result. It ends at {now}. Its lowest point is "
        "{low}, and its highest {high}."
    ).fill(now=now, low=low, high=high)
    caption = msg("Chips won since {date}: {now}", date=Verbatim(date(points[0][0])), now=now)
    chart = winnings_chart(points, zone, alt_text)
    return chart and replace(chart, caption=caption)
