"""What a game played in rounds shows: its lobby, the round in play, or the result."""

from engine.games.common import CLOSES, TABLE_CLOSED, seats_taken
from engine.games.game import Context
from engine.games.results import TONES, RoundView
from engine.games.rounds.round import Round
from engine.games.rounds.seating import LobbyGame
from engine.games.screen import Row, Screen, Tone, who
from engine.text.messages import Text, Verbatim, joined, msg, msg_for

_LEAST_EVENTS = 4  # shown, even if fewer came with the latest move
_AUTO_STAND = msg_for("before a time", "Auto-stand")
_REMATCH = msg("**{guest}**, {host} invites you to a rematch. Do you accept?")
_CLOSURES = {
    "unanswered": msg("{name} did not answer in time."),
    "unstarted": msg("Nobody pressed Start in time."),
    "declined": msg("{name} declined."),
    "left": msg("{name} left."),
    "emptied": msg("Everyone left."),
}


def round_screen(
    game: LobbyGame, played: Round, view: RoundView, seen_events: int, context: Context
) -> Screen:
    commitment, story, playing = played.deck.commitment, view.story(), game.phase == "playing"
    if playing:
        status, tone = view.status(), Tone.PLAYING
    else:
        first, *others = played.people
        lines = (
            joined(" ", view.verdict(p), game.verdict_note(p, context)) for p in _judged(game, view)
        )
        status = joined("\n", *lines)
        tone = Tone.NEUTRAL if others else TONES[played.outcome(first)]
    is_solo_result = not playing and game.lobby.solo and not context.in_terminal
    return Screen(
        title=game.title,
        rule=game.rule,
        rows=view.rows(),
        story=story[max(0, min(seen_events, len(story) - _LEAST_EVENTS)) :],
        status=status,
        notes=(Row(game.suggestion),) if game.suggestion and is_solo_result else (),
        tone=tone,
        clock=_AUTO_STAND if playing else None,
        commitment=(game.commitment_labels[0], commitment) if commitment else None,
    )


def lobby_screen(game: LobbyGame, last_round: RoundView | None, context: Context) -> Screen:
    story: tuple[Text, ...] = ()
    if last_round:
        story = (msg("Last round:"), *map(last_round.verdict, _judged(game, last_round)))
    if game.closed:
        status = joined(" ", _why_closed(game), TABLE_CLOSED)
        return Screen(title=game.title, rule=game.rule, story=story, status=status)
    members = game.lobby.members if game.lobby.shared else ()
    return Screen(
        title=game.title,
        rule=game.rule,
        rows=tuple(Row(who(member), note=game.seat_note(member)) for member in members),
        story=story,
        status=_lobby_status(game, rematch=last_round is not None),
        notes=tuple(map(Row, game.terms(context))),
        tone=Tone.WAITING,
        clock=CLOSES,
        invites=None if last_round else game.lobby.invited,
    )


def _judged(game: LobbyGame, view: RoundView) -> tuple[int, ...]:
    """The players whose verdicts are shown. One verdict covers both sides of a duel."""
    return game.dealt_in[:1] if view.is_duel else game.dealt_in


def _why_closed(game: LobbyGame) -> Text | None:
    if game.closure is None:
        return Verbatim(game.english_closure) if game.english_closure else None
    reason, player = _CLOSURES[game.closure.reason], game.closure.player
    return reason if player is None else reason.fill(name=who(player))


def _lobby_status(game: LobbyGame, *, rematch: bool) -> Text:
    lobby = game.lobby
    if lobby.invited is not None and not lobby.shared:
        (host,) = lobby.seated
        invitation = _REMATCH if rematch else game.invitation
        return invitation.fill(guest=who(lobby.invited), host=who(host))
    if lobby.invited is not None:
        next_step = game.awaiting_guest.fill(guest=who(lobby.invited))
    elif lobby.full:
        next_step = msg("Press Start to deal.")
    elif lobby.ready:
        next_step = msg("Join, or press Start to deal.")
    else:
        next_step = msg("Join to play.")
    return joined(" ", seats_taken(len(lobby.players), lobby.capacity), next_step)
