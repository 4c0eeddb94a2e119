"""The waits, choices and messages that more than one game has."""

from engine.cards.deck import LONGEST_PHRASE, NextDeck
from engine.games.screen import Choice, Prompt, Style, who
from engine.structs import replace
from engine.text.messages import Text, Verbatim, joined, msg, msg_for, plural

SOLO_SECONDS = 10 * 60
LOBBY_SECONDS = 30 * 60
LINGER_SECONDS = 15 * 60

JOIN = Choice("join", msg_for("button", "Join"), Style.POSITIVE, anytime=True, opens_round=True)
START = Choice("start", msg_for("button", "Start"), Style.PRIMARY, line=1, opens_round=True)
LEAVE = Choice("leave", msg_for("button", "Leave"), line=8, anytime=True)
HINT = Choice("hint", msg_for("button", "Hint"), line=8, private=True)
_CUT_FORM = Prompt(
    msg("Cut the next deck"), msg("Any phrase; it will be in the proof"), longest=LONGEST_PHRASE
)
CUT = Choice("cut", msg_for("button", "Cut"), line=8, prompt=_CUT_FORM)  # offer `cut_choice`

ALREADY_SEATED = msg("You already have a seat.")
NO_FREE_SEAT = msg("No seat is free.")
JOIN_FIRST = msg("Press Join to take a seat first.")
NOT_OPEN = msg("That is not open to you just now.")
REVIEWS_OFF = msg("Hints and reviews are turned off in this server.")
SEASON_OVER = msg("The season has ended, so this table takes no more chips.")
CHIPS_OFF = msg(
    "Chips are turned off in this server. Every game is open for practice, with no stake."
)
PRACTICE_CHIPS = msg("These are practice chips: no wallet gains or loses any.")
COMPUTER = msg("Computer")
TABLE_CLOSED = msg("The table is closed.")
CLOSES = msg_for("before a time", "Closes")
THIS_DEAL = msg_for("commitment", "This deal")
NEXT_DEAL = msg_for("commitment", "Next deal")
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def seats_taken(taken: int, capacity: int) -> Text:
    return plural(
        "{taken} of {count} seat taken.", "{taken} of {count} seats taken.", capacity, taken=taken
    )


def cut_choice(next_deck: NextDeck) -> Choice:
    """Cut, with the whole of the commitment that the phrase is to follow."""
    note = msg("The next deck's commitment is {digits}.", digits=Verbatim(next_deck.commitment))
    return replace(CUT, prompt=replace(_CUT_FORM, note=note, subject=next_deck.commitment[:16]))


def cut_story(next_deck: NextDeck) -> tuple[Text, ...]:
    if not next_deck.cuts:
        return ()
    names = joined(", ", *map(who, next_deck.cutters))
    return (msg("The next deck is cut by {names}.", names=names),)


def practice_title(title: Text) -> Text:
    return msg("{game} (practice)", game=title)


def practice_note(net: int) -> Text:
    """Follows a practice result, whose amounts could be taken for the wallet's."""
    if net > 0:
        return msg("These are practice chips: your wallet gained nothing.")
    if net < 0:
        return msg("These are practice chips: your wallet lost nothing.")
    return PRACTICE_CHIPS
