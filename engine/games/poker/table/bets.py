"""The buttons of a turn, and the move that each one makes."""

from engine.games.game import Action
from engine.games.poker.betting.hand import Hand
from engine.games.screen import Choice, Prompt, Style
from engine.games.stakes import bet_range
from engine.structs import replace
from engine.text.amounts import increase_in, read_amount, short_amount
from engine.text.languages import Language
from engine.text.messages import Number, Text, msg, msg_for, plural

_LONGEST_AMOUNT = 24
_LONG_SIZE = 1_000  # from which three sizes no longer fit a phone's row in full
_LONG_CALL = 100_000  # from which Call no longer fits its row in full
# The emoji makes Fold nearly as wide as Check/Fold, so a late tap on that cannot land on Call.
_FOLD = Choice("fold", msg_for("button", "Fold"), Style.NEGATIVE, emoji="🏳️")
_FOLD_FREELY = replace(_FOLD, confirm=msg("Fold? You can check for nothing."))
_CHECK = Choice("check", msg_for("button", "Check"), Style.POSITIVE)
# Translators: leave {chips} out if the row would not fit a phone. The seat gives the price too.
_CALL = msg_for("button, amount optional", "Call {chips}")
_SHORT_HALF = msg_for("button", "½ {chips}")
ALL_IN = Choice("allin", msg_for("button", "All-in"), line=1)
# By choice: the button's label, what is typed for the same total, and its share of the pot.
_SIZES = {
    "raise-min": (msg_for("button", "Min {chips}"), "min", 0),
    "raise-half": (msg_for("button", "½ pot {chips}"), "half pot", 0.5),
    "raise-pot": (msg_for("button", "Pot {chips}"), "pot", 1),
}
# As a seat draws them while they are not open.
FIRST_ROW = (_FOLD, _CHECK, Choice("raise", msg_for("button", "Raise…")))
SIZE_ROW = (
    Choice("raise-min", msg_for("button", "Min")),
    Choice("raise-half", msg_for("button", "½ pot")),
    Choice("raise-pot", msg_for("button", "Pot")),
)


def bet_choices(hand: Hand, seat: int) -> list[Choice]:
    owed, allowed = hand.to_call(seat), hand.raises()
    call = Choice("call", _CALL.fill(chips=owed), Style.POSITIVE)
    chips = hand.players[seat].stack
    all_in = msg("Go all-in, with {chips} more?", chips=chips)
    if owed == chips:
        call = replace(call, confirm=all_in)
    choices = [_FOLD, call] if owed else [_FOLD_FREELY, _CHECK]
    reach = hand.players[seat].reach
    if allowed and allowed[0] < reach:
        choices.append(_typed_raise(hand, allowed))
        for name, (label, _, share) in _SIZES.items():
            total = _sized(hand, allowed, share)
            # No button repeats Min or All-in.
            if not share or allowed[0] < total < reach:
                choices.append(Choice(name, label.fill(chips=total), Style.PRIMARY, line=1))
    if reach in allowed or owed == chips:
        choices.append(replace(ALL_IN, confirm=all_in))
    return choices


def short_call(hand: Hand, seat: int, call: Choice) -> Choice:
    if (owed := hand.to_call(seat)) < _LONG_CALL:
        return call
    return replace(call, label=_CALL.fill(chips=short_amount(owed)))


def short_sizes(hand: Hand, sizes: list[Choice]) -> list[Choice]:
    """`sizes`, with labels such as 1.2k if the whole amounts would wrap their row."""
    allowed, open_sizes = hand.raises(), [size.name for size in sizes if not size.disabled]
    totals = {name: _sized(hand, allowed, _SIZES[name][2]) for name in open_sizes}
    if max(totals.values(), default=0) < _LONG_SIZE:
        return sizes
    labels = {name: label for name, (label, *_) in _SIZES.items()} | {"raise-half": _SHORT_HALF}
    return [
        replace(size, label=labels[size.name].fill(chips=short_amount(totals[size.name])))
        if size.name in totals
        else size
        for size in sizes
    ]


def bet(hand: Hand, action: Action, language: Language) -> Hand:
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
            return hand.raise_to(_read_total(hand, allowed, action.text, language))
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
    example: Text = Number(low)
    if hand.price:
        example = msg("{total}, or +{more} to raise by that", total=low, more=low - hand.price)
    prompt = Prompt(title, asked, example, _LONGEST_AMOUNT)
    return Choice("raise", label, Style.PRIMARY, prompt=prompt)


def _read_total(hand: Hand, allowed: range, text: str, language: Language) -> int:
    assert hand.actor is not None
    low, high = allowed[0], allowed[-1]
    raise_range = plural(
        "The total of a raise can be {low} to {count} chip.",
        "The total of a raise can be {low} to {count} chips.",
        high,
        low=low,
    )
    # A bare "half" could be of the pot or of the stack, so it is not among these.
    named = {typed: _sized(hand, allowed, share) for _, typed, share in _SIZES.values()}
    named["all"] = reach = hand.players[hand.actor].reach
    if more := increase_in(text, language):
        price = hand.price
        by_range = msg("You can raise by {low} to {high}.", low=low - price, high=high - price)
        return price + read_amount(
            more,
            language,
            low=low - price,
            high=high - price,
            holding=None,
            allowed=by_range,
            named={word: total - price for word, total in named.items()},
            all_is_exact=True,
        )
    return read_amount(
        text,
        language,
        low=low,
        high=high,
        holding=reach,
        allowed=raise_range if hand.price else bet_range(low, high),
        named=named,
        all_is_exact=True,
    )
