"""The buttons of a turn, and the move that each one makes."""

from engine.games.game import Action
from engine.games.poker.betting.hand import Hand
from engine.games.screen import Choice, Prompt, Style
from engine.games.stakes import bet_range
from engine.text.amounts import read_amount
from engine.text.messages import Number, msg, msg_for, plural

_LONGEST_AMOUNT = 24
_FOLD = Choice("fold", msg_for("button", "Fold"), Style.NEGATIVE)
_CHECK = Choice("check", msg_for("button", "Check"), Style.POSITIVE)
_ALL_IN = Choice("allin", msg_for("button", "All-in"), line=1)
# By choice: the button's label, what is typed for the same total, and its share of the pot.
_SIZES = {
    "raise-min": (msg_for("button", "Min {chips}"), "min", 0),
    "raise-half": (msg_for("button", "½ pot {chips}"), "half pot", 0.5),
    "raise-pot": (msg_for("button", "Pot {chips}"), "pot", 1),
}


def bet_choices(hand: Hand, seat: int) -> list[Choice]:
    owed, allowed = hand.to_call(seat), hand.raises()
    call = Choice("call", msg_for("button", "Call {chips}", chips=owed), Style.POSITIVE)
    choices = [_FOLD, call if owed else _CHECK]
    if len(allowed) > 1:
        choices.append(_typed_raise(hand, allowed))
        for name, (label, _, share) in _SIZES.items():
            total = _sized(hand, allowed, share)
            # No button repeats Min or All-in.
            if not share or allowed[0] < total < allowed[-1]:
                choices.append(Choice(name, label.fill(chips=total), Style.PRIMARY, line=1))
    if allowed or owed == hand.players[seat].stack:
        choices.append(_ALL_IN)
    return choices


def bet(hand: Hand, action: Action) -> Hand:
    """Make the move for one of `bet_choices`."""
    allowed = hand.raises()
    match action.name:
        case "fold":
            return hand.fold()
        case "check" | "call":
            return hand.call()
        case "allin":
            return hand.raise_to(allowed[-1]) if allowed else hand.call()
        case "raise":
            return hand.raise_to(_read_total(hand, allowed, action.text))
    *_, share = _SIZES[action.name]
    return hand.raise_to(_sized(hand, allowed, share))


def _sized(hand: Hand, allowed: range, share: float) -> int:
    return max(allowed[0], hand.pot_raise(share)) if share else allowed[0]


def _typed_raise(hand: Hand, allowed: range) -> Choice:
    low, high = allowed[0], allowed[-1]
    if hand.price:
        label, title = msg_for("button", "Raise…"), msg_for("form", "Raise")
        asked = msg("Raise to ({low} to {high})", low=low, high=high)
    else:
        label, title = msg_for("button", "Bet…"), msg_for("form", "Bet")
        asked = msg("Bet ({low} to {high})", low=low, high=high)
    prompt = Prompt(title, asked, Number(low), _LONGEST_AMOUNT)
    return Choice("raise", label, Style.PRIMARY, prompt=prompt)


def _read_total(hand: Hand, allowed: range, text: str) -> int:
    low, high = allowed[0], allowed[-1]
    raise_range = plural(
        "The total of a raise can be {low} to {count} chip.",
        "The total of a raise can be {low} to {count} chips.",
        high,
        low=low,
    )
    # A bare "half" could be of the pot or of the stack, so it is not among these.
    named = {typed: _sized(hand, allowed, share) for _, typed, share in _SIZES.values()}
    return read_amount(
        text,
        low=low,
        high=high,
        holding=high,
        allowed=raise_range if hand.price else bet_range(low, high),
        named=named | {"all": high},
    )
