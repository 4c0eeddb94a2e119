"""Play the actions of a PHH hand through our own rules."""

from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.histories.cards import read_cards, show, undealt
from engine.games.poker.histories.hand_history import MOST_PLAYERS, idle_check
from engine.games.poker.histories.units import Unit, read_written_amount
from engine.text.errors import CommandError
from engine.text.quoting import quote

_SEATS = {f"p{seat + 1}": seat for seat in range(MOST_PLAYERS)}


def play_actions(hand: Hand, actions: list[str], unit: Unit) -> tuple[Hand, bool]:
    """The hand, and whether anyone showed or mucked. A refusal names the action at fault."""
    shows: dict[int, str] = {}  # each seat's latest, as it was written
    for number, action in enumerate(actions, 1):
        words = action_words(action)
        try:
            hand = _act(hand, words, unit)
        except CommandError as fault:
            raise CommandError(f"Action {number}, {quote(action)}: {fault}") from None
        if words[1:2] == ["sm"]:
            shows[_seat(hand, words[0])] = "".join(words[2:])
    _require_holes(hand)
    return _muck_unshown(hand, shows), bool(shows)


def action_words(action: str) -> list[str]:
    return action.partition("#")[0].lower().split()


def _muck_unshown(hand: Hand, shows: dict[int, str]) -> Hand:
    """A site's "mucks hand" becomes `sm ????`, even for the player whose cards were recorded."""
    hidden = [seat for seat in hand.shown if set(shows.get(seat, "")) == {"?"}]
    shown = [seat for seat in hand.shown if seat in shows and "?" not in shows[seat]]
    for seat in hidden:
        # They lost every pot only if a rival who showed had put in at least as much.
        if known_cards(hand, seat) and any(
            known_cards(hand, rival) and hand.players[rival].paid >= hand.players[seat].paid
            for rival in shown
        ):
            hand = hand.muck(seat)
    return hand


def _act(hand: Hand, words: list[str], unit: Unit) -> Hand:
    match words:
        case []:
            return hand
        case ["d", "dh", player, *cards] if cards:
            return _deal_hole(hand, _seat(hand, player), read_cards(*cards))
    _require_holes(hand)
    match words:
        case ["d", "db", *cards] if cards:
            return idle_check(hand).deal(undealt(hand, read_cards(*cards)))
        case [player, "f"]:
            return _in_turn(hand, player).fold()
        case [player, "cc"]:
            return _in_turn(hand, player).call()
        case [player, "cbr", amount]:
            return _raise_to(_in_turn(hand, player), unit.chips(read_written_amount(amount)), unit)
        case [player, "sm", *cards]:
            return _show_or_muck(idle_check(hand), _seat(hand, player), cards)
    raise CommandError(f"That is not an action of {hand.variant.pokerstars_name}.")


def _raise_to(hand: Hand, total: int, unit: Unit) -> Hand:
    # The rules would refuse it too, but in chips and not in the file's units.
    if hand.actor is not None and (allowed := hand.raises()) and total not in allowed:
        least, most = unit.text(allowed[0]), unit.text(allowed[-1])
        player = hand.players[hand.actor]
        if player.start == unit.bottomless and player.reach in allowed:
            raise CommandError(f"A bet or raise here is to at least {least}.")
        raise CommandError(f"A bet or raise here is to between {least} and {most}.")
    return hand.raise_to(total)


def _require_holes(hand: Hand) -> None:
    for seat, in_hand in enumerate(hand.players):
        if len(in_hand.hole) < hand.variant.hole_cards:
            raise CommandError(f"p{seat + 1} has not been dealt {hand.variant.hole_cards} cards.")


def _seat(hand: Hand, player: str) -> int:
    count = len(hand.players)
    if (seat := _SEATS.get(player, count)) >= count:
        raise CommandError(f"The players are p1 to p{count}.")
    return seat


def _in_turn(hand: Hand, player: str) -> Hand:
    if _seat(hand, player) != hand.actor and hand.actor is not None:
        raise CommandError(f"It is p{hand.actor + 1}'s turn.")
    return hand


def _deal_hole(hand: Hand, seat: int, cards: Cards) -> Hand:
    hole = hand.players[seat].hole + cards
    if len(hole) > hand.variant.hole_cards:
        raise CommandError(f"A player gets {hand.variant.hole_cards} hole cards.")
    undealt(hand, cards)
    return hand.reveal(seat, hole)


def _show_or_muck(hand: Hand, seat: int, words: list[str]) -> Hand:
    in_hand = hand.players[seat]
    if not hand.betting_done:
        raise CommandError("The betting is not finished.")
    if not words:
        if not in_hand.live:
            raise CommandError(f"p{seat + 1} has no hand left to muck.")
        # The last player left has won, and need not show.
        return hand.muck(seat) if len(hand.live) > 1 else hand
    if words == ["-"]:
        return hand
    return show(hand, seat, read_cards(*words), f"p{seat + 1}")
