"""What a first game of Hold'em needs: the hand rankings, and how a hand goes."""

from engine.cards.card import hand_text
from engine.cards.reader import read_cards
from engine.games.poker.hand_names import CATEGORY_NAMES
from engine.text.messages import Text, Verbatim, bold, joined, markup, msg, msg_for

RANKINGS_LABEL = msg_for("button", "Hand rankings")
GUIDE_LABEL = msg_for("button", "How to play")

# Only the cards that make each hand, so that its shape shows.
_EXAMPLES = {
    "royal flush": "AH KH QH JH TH",
    "straight flush": "9S 8S 7S 6S 5S",
    "four of a kind": "QS QH QD QC",
    "full house": "8S 8H 8D 4C 4H",
    "flush": "KD JD 8D 5D 2D",
    "straight": "TC 9H 8S 7D 6C",
    "three of a kind": "7S 7H 7C",
    "two pairs": "JS JD 5H 5C",
    "pair": "AS AD",
    "high card": "KC",
}


def _example(category: str, cards: str) -> Text:
    return joined(" ", Verbatim(hand_text(read_cards(cards))), CATEGORY_NAMES[category])


HAND_RANKINGS = joined(
    "\n",
    bold(msg("Hand rankings, the best first")),
    *(_example(category, cards) for category, cards in _EXAMPLES.items()),
    markup(
        "-# {}",
        msg(
            "Between equal hands the higher cards win, and then the highest of the rest of the "
            "five: the kicker. Suits never rank. An ace can also start A-2-3-4-5."
        ),
    ),
)
HOLDEM_GUIDE = joined(
    "\n",
    bold(msg("A hand of Hold'em")),
    msg("1. The two players after the button 🔘 must bet: the **blinds**."),
    msg("2. You get two cards that only you see. Everyone bets in turn."),
    msg(
        "3. Five shared cards come: three (**flop**), one (**turn**) and one (**river**), with "
        "betting after each."
    ),
    msg(
        "4. The best five of your seven cards win the **pot**. So does the last player not to fold."
    ),
    Verbatim(""),  # or Discord would indent what follows, as part of the list
    msg("**Check** passes, if nobody has bet."),
    msg("**Call** matches the bet."),
    msg("**Raise** bets more, which the others must match."),
    msg("**Fold** gives up the hand."),
    msg("**All-in** bets all your chips. You can win that much from each player."),
)
