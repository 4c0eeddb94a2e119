"""What a table of `RoundGame` shows: its lobby, the round in play, or the result."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from engine.games.game import TONES
from engine.games.screen import Row, Screen, Tone, who

if TYPE_CHECKING:
    from engine.games.rounds.game import RoundGame

_LEAST_MOVES = 4


def draw(game: "RoundGame[Any]") -> Screen:
    blank = Screen(title=game.title, rule=game.rule)
    screen = _lobby(game, blank) if game.phase == "lobby" else _round(game, blank)
    if game.closed or game.phase == "playing" or not game.cuttable:
        return screen
    story = screen.story + game.cut_story()
    seal = (f"Next {game.unit}", game.next_deck.commitment)
    return replace(screen, story=story, commitments=(*screen.commitments, seal))


def _round(game: "RoundGame[Any]", blank: Screen) -> Screen:
    played = game.current
    commitment, story = played.deck.commitment, played.story()
    screen = replace(
        blank,
        rows=played.rows(),
        story=story[max(0, min(game.told, len(story) - _LEAST_MOVES)) :],
        commitments=((f"This {game.unit}", commitment),) if commitment else (),
    )
    if game.phase == "playing":
        return replace(screen, status=played.status(), tone=Tone.PLAYING, clock="Auto-stand")
    first, *others = played.people
    tone = Tone.NEUTRAL if others else TONES[played.outcome(first)]
    return replace(screen, status="\n".join(played.verdicts()), tone=tone)


def _lobby(game: "RoundGame[Any]", blank: Screen) -> Screen:
    story = ("Last round:", *game.round.verdicts()) if game.round else ()
    if game.closed:
        return replace(blank, story=story, status=f"{game.ending} The table is closed.")
    members = game.lobby.members if game.lobby.shared else ()
    return replace(
        blank,
        rows=tuple(Row(who(member), note=game.seat_note(member)) for member in members),
        story=story,
        status=_wanted(game),
        tone=Tone.WAITING,
        clock="Closes",
        invites=None if game.round else game.lobby.awaited,
    )


def _wanted(game: "RoundGame[Any]") -> str:
    lobby = game.lobby
    seats = f"{len(lobby.players)} of {lobby.capacity} seats taken."
    if lobby.awaited is None:
        if lobby.full:
            return f"{seats} Press Start to deal."
        return f"{seats} Join, or press Start to deal." if lobby.ready else f"{seats} Join to play."
    if lobby.shared:
        return f"{seats} Waiting for **{who(lobby.awaited)}** to agree to {game.offer}."
    (asker,) = lobby.seated
    offer = "a rematch" if game.round else game.offer
    return f"**{who(lobby.awaited)}**, {who(asker)} invites you to {offer}. Do you accept?"
