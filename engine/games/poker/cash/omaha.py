"""Pot-limit Omaha for cash: its variant, and its words."""

from engine.games.poker.cash.game import CashGame
from engine.games.poker.variant import OMAHA
from engine.text.messages import msg


class Omaha(CashGame, frozen=True, kw_only=True, tag="omaha"):
    name = "omaha"
    variant = OMAHA
    hand_title = msg("Omaha · hand {number} · blinds {small}/{big}")
    practice_title = msg("Omaha practice · hand {number} · {small}/{big}")
    title = msg("Pot-limit Omaha")
    short_title = OMAHA.short_title
    rule = msg("A hand is exactly two of your four cards, and three of the board.")
    summary = msg(
        "It is Hold'em with four private cards. Your hand is exactly two of them and exactly three "
        "of the five shared cards, so one spade of your own never makes a flush. The largest raise "
        "is a call, plus the pot after that call. Seats, buy-ins, computers and timeouts are as in "
        "Hold'em."
    )
