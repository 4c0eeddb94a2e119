"""The blackjack buttons."""

from engine.games.screen import Choice, Style
from engine.text.messages import msg_for

HIT = Choice("hit", msg_for("button", "Hit"), Style.PRIMARY)
STAND = Choice("stand", msg_for("button", "Stand"), Style.POSITIVE)
SHUFFLE = Choice("shuffle", msg_for("button", "Shuffle"), keeps_clock=True)
DOUBLE = Choice("double", msg_for("button", "Double"))
SPLIT = Choice("split", msg_for("button", "Split"), line=1)
SURRENDER = Choice("surrender", msg_for("button", "Surrender"), Style.NEGATIVE, line=1)
INSURE = Choice("insure", msg_for("button", "Insurance"))
NO_INSURANCE = Choice("decline", msg_for("button", "No insurance"), Style.PRIMARY)
