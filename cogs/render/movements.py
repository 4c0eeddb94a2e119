"""One row of the ledger, in words."""

from cogs.render.markdown import relative
from engine.store.wallets import Movement
from engine.text.messages import Number, Text, Verbatim, bold, joined, msg, msg_for

_REASONS = {
    "opening": msg_for("ledger", "Wallet opened"),
    "daily": msg_for("ledger", "Daily chips"),
    "grant": msg_for("ledger", "Granted by a manager"),
    "reset": msg_for("ledger", "Reset by a manager"),
    "take": msg_for("ledger", "Taken by a moderator"),
    "bet": msg_for("ledger", "Bet"),
    "double": msg_for("ledger", "Double"),
    "split": msg_for("ledger", "Split"),
    "insurance": msg_for("ledger", "Insurance"),
    "payout": msg_for("ledger", "Payout"),
    "refund": msg_for("ledger", "Refund"),
    "buy-in": msg_for("ledger", "Buy-in"),
    "rebuy": msg_for("ledger", "Rebuy"),
    "hand": msg_for("ledger", "Poker hand"),
    "cash-out": msg_for("ledger", "Cash-out"),
    "season": msg_for("ledger", "New season"),
    "last season": msg_for("ledger", "Counted for the last season"),
    "prize": msg_for("ledger", "Tournament prize"),
}


def movement_text(movement: Movement) -> Text:
    reason = _REASONS.get(movement.reason) or Verbatim(movement.reason)
    change: Text = Number(movement.wallet, "+,")
    if movement.reason == "hand":
        change = msg("{change} at the table", change=Number(movement.stake, "+,"))
    elif movement.reason == "pool":
        reason, change = msg("Buy-in of {chips} went to prizes", chips=-movement.stake), Number(0)
    elif movement.reason == "payout" and not movement.wallet:
        reason, change = msg("Stake of {chips} lost", chips=-movement.stake), Number(0)
    return joined(" · ", bold(change), reason, Verbatim(relative(movement.at)))
