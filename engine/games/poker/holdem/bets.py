"""The buttons of a turn, and the move that each one makes."""

from engine.games.game import Action
from engine.games.poker.betting.hand import Hand
from engine.games.screen import Choice, Prompt, Style
from engine.text.amounts import read_amount

_LONGEST_AMOUNT = 24
_SIZE_LABELS = {"raise-min": "Min", "raise-half": "½ pot", "raise-pot": "Pot"}


def bet_choices(hand: Hand, seat: int) -> list[Choice]:
    owed, stack, allowed = hand.to_call(seat), hand.players[seat].stack, hand.raises()
    choices = [
        Choice("fold", "Fold", Style.NEGATIVE),
        Choice("call", f"Call {owed:,}", Style.POSITIVE)
        if owed
        else Choice("check", "Check", Style.POSITIVE),
    ]
    if len(allowed) > 1:
        verb = "Raise" if hand.price else "Bet"
        label = f"{'Raise to' if hand.price else 'Bet'} ({allowed[0]:,} to {allowed[-1]:,})"
        prompt = Prompt(verb, label, f"{allowed[0]:,}", _LONGEST_AMOUNT)
        choices.append(Choice("raise", f"{verb}…", Style.PRIMARY, prompt=prompt))
    for name, total in _sizes(hand, allowed).items():
        choices.append(Choice(name, f"{_SIZE_LABELS[name]} {total:,}", Style.PRIMARY, line=1))
    if allowed or owed == stack:
        choices.append(Choice("allin", "All-in", line=1))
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
            what = "The total of a raise" if hand.price else "A bet"
            low, high = allowed[0], allowed[-1]
            # A bare "half" could be of the pot or of the stack, so it is not among these.
            named = {
                "min": low,
                "half pot": max(low, hand.pot_raise(0.5)),
                "pot": max(low, hand.pot_raise(1)),
                "all": high,
            }
            total = read_amount(
                action.text, what=what, low=low, high=high, holding=high, named=named
            )
            return hand.raise_to(total)
        case _:
            return hand.raise_to(_sizes(hand, allowed)[action.name])


def _sizes(hand: Hand, allowed: range) -> dict[str, int]:
    """The ready-made totals, without any that repeats the minimum or All-in."""
    if len(allowed) < 2:
        return {}
    by_pot = {"raise-half": hand.pot_raise(0.5), "raise-pot": hand.pot_raise(1)}
    return {"raise-min": allowed[0]} | {
        name: total for name, total in by_pot.items() if allowed[0] < total < allowed[-1]
    }
