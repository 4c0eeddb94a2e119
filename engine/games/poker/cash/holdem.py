"""No-limit Hold'em for cash: its variant, and its words."""

from engine.games.poker.cash.game import CashGame
from engine.games.poker.variant import HOLDEM
from engine.text.messages import msg


class Holdem(CashGame, frozen=True, kw_only=True, tag="holdem"):
    name = "holdem"
    variant = HOLDEM
    hand_title = msg("Hold'em · hand {number} · blinds {small}/{big}")
    practice_title = msg("Practice · hand {number} · blinds {small}/{big}")
    title = msg("No-limit Hold'em")
    short_title = HOLDEM.short_title
    rule = msg("A typed raise is the total that you raise to.")
    summary = msg(
        "Two to eight players each get two private cards and share five, with a round of betting "
        "before the flop and after the flop, turn and river. The best five cards win, or the last "
        "player not to fold. Buy in with chips, or practise for nothing, against computers if you "
        "like. You play from a private seat, which My cards reopens, and hands are dealt by "
        "themselves. A timeout checks or folds, and two in a row sit you out. Leave, under More, "
        "pays your stack back. No other player sees the cards that you fold, even in a proof."
    )
