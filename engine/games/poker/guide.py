"""What a first game needs: the hand rankings, and how a hand goes."""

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


def _guide(title: Text, dealt: Text, showdown: Text, largest_bet: Text) -> Text:
    return joined(
        "\n",
        bold(title),
        msg("1. The two players after the button 🔘 must bet: the **blinds**."),
        dealt,
        msg(
            "3. Five shared cards come: three (**flop**), one (**turn**) and one (**river**), with "
            "betting after each."
        ),
        showdown,
        Verbatim(""),  # or Discord would indent what follows, as part of the list
        msg("**Check** passes, if nobody has bet."),
        msg("**Call** matches the bet."),
        msg("**Raise** bets more, which the others must match."),
        msg("**Fold** gives up the hand."),
        largest_bet,
    )


_ALL_IN = msg("**All-in** bets all your chips. You can win that much from each player.")
HOLDEM_GUIDE = _guide(
    msg("A hand of Hold'em"),
    msg("2. You get two cards that only you see. Everyone bets in turn."),
    msg(
        "4. The best five of your seven cards win the **pot**. So does the last player not to fold."
    ),
    _ALL_IN,
)
OMAHA_GUIDE = _guide(
    msg("A hand of Omaha"),
    msg("2. You get four cards that only you see. Everyone bets in turn."),
    msg(
        "4. The best hand of **exactly two** own cards and three shared ones wins the **pot**. So "
        "does the last player not to fold."
    ),
    joined("\n", _ALL_IN, msg("**Pot** is the most that you may bet, even to go all-in.")),
)
