"""What a tournament posts as new messages: its start, final table, bubble and result."""

from collections.abc import Sequence

from engine.games.common import JOIN
from engine.games.game import PUBLIC, Context, News
from engine.games.menus import MY_CARDS
from engine.games.poker.table.seats import MOST_SEATS
from engine.games.poker.tournament import standings
from engine.games.poker.tournament.choices import WATCH
from engine.games.poker.tournament.result import result_chart, result_screen
from engine.games.poker.tournament.state import MOST_ENTRANTS, TournamentState
from engine.games.poker.tournament.waits import HOLD
from engine.games.screen import Screen, who
from engine.games.seated import Announcement
from engine.structs import replace
from engine.text.messages import Text, joined, msg, plural

_FINAL_TABLE, _BUBBLE, _RESULT = News("final table"), News("bubble"), News("result")


def due(game: TournamentState) -> tuple[News, ...]:
    """What has come about, and has not been announced."""
    if game.closed:
        others_wait = bool(game.league) or game.ending == "too few" or len(game.people) > 1
        found = [_RESULT] * (game.started or others_wait)
    else:
        found = [_FINAL_TABLE] * _is_at_final_table(game) + [_BUBBLE] * _is_at_bubble(game)
    return tuple(news for news in found if news not in game.announced)


def announcement(
    game: TournamentState, news: Sequence[News], context: Context
) -> Announcement | None:
    if game.closed:
        result = result_screen(game, PUBLIC, context, most_places=MOST_ENTRANTS)
        return Announcement(replace(result, chart=result_chart(game)), game.buttons(context))
    if not game.started:
        return _about_the_start(game, news)
    if News("all away") in news and game.hold and game.hold.kind == "absent" and game.seated:
        text = msg("{names}: everyone is away. Unless one of you sits in, the tournament ends:")
        names = joined(" ", *map(who, sorted(game.seated)))
        return Announcement(text.fill(names=names), (MY_CARDS,), context.deadlines.get(HOLD))
    if not {_FINAL_TABLE, _BUBBLE} & {*news}:
        return None
    final = msg("🏁 **Final table!**") if _FINAL_TABLE in news else None
    screen = Screen(
        title=game.variant.tournament_title,
        banner=joined("\n", final, _bubble_text(game) if _BUBBLE in news else None),
        given_name=game.given_name,
        rule=joined(" · ", standings.level_text(game), standings.left_text(game)),
        seats=standings.stack_rows(game),
        status=standings.prizes_text(game),
    )
    return Announcement(screen, (MY_CARDS, WATCH))


def _about_the_start(game: TournamentState, news: Sequence[News]) -> Announcement | None:
    if not game.people:
        return None
    if News("moved") in news:
        text = msg("{names}: the tournament's start has moved. You are still entered. It begins:")
    else:
        text = msg("{names}: your tournament starts soon:")
    names = joined(" ", *map(who, game.people))
    return Announcement(text.fill(names=names), (MY_CARDS, JOIN), game.starts_at)


def _is_at_final_table(game: TournamentState) -> bool:
    """A tournament that began at one table has none to announce."""
    return len(game.entrants) > MOST_SEATS and len(game.tables) == 1 and not game.entry_is_open


def _is_at_bubble(game: TournamentState) -> bool:
    if not game.staked or game.entry_is_open or game.unseen or game.busts:
        return False
    if len(game.tables) > 1 and len(game.stacks) <= MOST_SEATS:
        return False  # it is told with the final table, which is about to form
    return 1 < len(game.prizes) >= len(game.stacks) - 1


def _bubble_text(game: TournamentState) -> Text:
    paid = len(game.prizes)
    if len(game.stacks) <= paid:
        return msg("💰 **In the money!** Everyone who is left wins a prize.")
    return plural(
        "😬 **The bubble!** {count} place is paid, so the next one out wins nothing.",
        "😬 **The bubble!** {count} places are paid, so the next one out wins nothing.",
        paid,
    )
