"""What is said of a league: its terms, its standings, and its notices."""

from collections.abc import Sequence

from cogs.interactions import custom_ids
from cogs.render.components import Button, Layout, panel
from cogs.render.league_standings import standings_text
from cogs.render.markdown import channel_list, date_and_time, heading, plain, relative, small
from cogs.render.names import member_name
from engine.games.common import JOIN
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.poker.variant import VARIANTS
from engine.games.screen import Style
from engine.store.league_standings import LeagueStanding
from engine.store.leagues import League, LeaguePost
from engine.text.messages import Text, Verbatim, all_of, joined, msg, msg_for, plural

MOST_SHOWN = 25

NO_EVENTS = msg("I lack **Create Events** in this server, so the league goes on without Events.")


def terms_panel(league: League, next_at: float | None, *notes: Text | None) -> Layout:
    terms = league.terms
    late = plural(
        "Entry and re-entry are open for the first level.",
        "Entry and re-entry are open for the first {count} levels.",
        terms.late,
    )
    stakes = msg("Buy-in {chips}", chips=terms.buyin) if terms.buyin else msg("Practice")
    stack = msg("stack {chips}", chips=terms.stack)
    computers = plural("{count} computer", "{count} computers", terms.computers)
    role = f"<@&{league.role_id}>"
    where = msg("Each lobby opens a day ahead, in {channel}.")
    lines = (
        joined(
            " · ",
            VARIANTS[terms.variant_name].short_title,
            stakes,
            stack,
            SPEEDS[terms.speed].title,
            computers if terms.computers else None,
        ),
        late if terms.late else None,
        where.fill(channel=channel_list((league.channel_id,))),
        msg("The champion gets {role}.", role=role) if league.role_id else None,
        msg("Each evening is put in the server's Events.") if league.in_events else None,
    )
    return panel(_heading(league, next_at), joined("\n", *lines), joined("\n", *notes))


def standings_panel(
    league: League,
    standings: Sequence[LeagueStanding],
    next_at: float | None,
    reader_id: int,
    *,
    may_join: bool,
) -> Layout:
    """Join is here too, since the lobby may have scrolled away or been deleted."""
    join = Button(
        JOIN.label,
        custom_ids.join(custom_ids.NOTICE, league.table_id, 0, JOIN.name),
        JOIN.style,
        line=1,
    )
    champion = _champion(standings) if league.stage == "ended" else None
    table = joined("\n", champion, standings_text(standings, MOST_SHOWN, reader_id))
    return panel(
        _heading(league, next_at),
        table,
        buttons=[*_download(league, standings), *[join] * may_join],
    )


def ask_to_end(league: League) -> Layout:
    question = msg(
        "End this league, and name its champion? An evening that is being played still counts, "
        "and an open lobby is refunded. **This cannot be undone.**"
    )
    end = custom_ids.join(custom_ids.LEAGUE, "end", league.id)
    button = Button(msg_for("button", "End the league"), end, Style.NEGATIVE)
    return panel(joined("\n", _title(league), question), buttons=[button])


def champion_panel(
    league: League, standings: Sequence[LeagueStanding], note: Text | None
) -> Layout:
    return panel(
        joined("\n", _title(league), msg("The league has ended."), _champion(standings)),
        standings_text(standings, MOST_SHOWN),
        note,
        buttons=_download(league, standings),
    )


def notice_panel(league: League, notice: LeaguePost, next_at: float | None) -> Layout:
    text: Text = NO_EVENTS
    evening = date_and_time(notice.evening)
    if notice.kind == "skipped":
        text = msg("The evening of {evening} is skipped.", evening=evening)
    elif notice.kind == "event refused":
        text = msg(
            "Discord would not take this evening for the server's Events, which may be full."
        )
    elif notice.kind == "wrong channel":
        text = msg(
            "This server no longer lets games start here, so the evening of {evening} is skipped. "
            "/league change can move the league.",
            evening=evening,
        )
    elif notice.kind == "missed":
        text = plural(
            "I was offline, so the evening of {evening} was skipped.",
            "I was offline, so {count} evenings were skipped, up to {evening}.",
            notice.count,
            evening=evening,
        )
    return panel(_heading(league, next_at), text)


def _title(league: League) -> Text:
    return heading(Verbatim(plain(league.name)))


def _heading(league: League, next_at: float | None) -> Text:
    if next_at is None:
        return _title(league)
    coming = msg("Next: {evening} ({when})", evening=date_and_time(next_at), when=relative(next_at))
    return joined("\n", _title(league), small(league.when.text), small(coming))


def _champion(standings: Sequence[LeagueStanding]) -> Text | None:
    if not (names := [member_name(each.member) for each in standings if each.rank == 1]):
        return None
    return plural(
        "🥇 **{names} is the league's champion!**",
        "🥇 **{names} share the league's title!**",
        len(names),
        names=all_of(names[:MOST_SHOWN]),
    )


def _download(league: League, standings: Sequence[LeagueStanding]) -> list[Button]:
    custom_id = custom_ids.join(custom_ids.LEAGUE, "csv", league.id)
    return [Button(msg_for("button", "Download CSV"), custom_id)] if standings else []
