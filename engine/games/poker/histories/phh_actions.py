"""Play the actions of a PHH hand through our own rules."""

import re
from functools import lru_cache

from engine.cards.card import Card
from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.phh_reader import MOST_PLAYERS, action_words
from engine.games.poker.histories.phh_writer import cards_text
from engine.games.poker.histories.units import Unit, read_written_amount
from engine.text.errors import CommandError
from engine.text.quoting import quote

_CARD = re.compile(r"(10|[2-9TJQKA?])([SHDC?])")
_CARDS = re.compile(f"(?:{_CARD.pattern}){{1,52}}")
_SEATS = {f"p{seat + 1}": seat for seat in range(MOST_PLAYERS)}


def play_history(history: HandHistory) -> Hand:
    """The finished hand. A refusal names the first action that cannot be played."""
    hand, shows = _play_actions(history)
    hand = _idle_check(hand)
    if hand.actor is not None:
        raise CommandError(f"The actions end before the hand does: p{hand.actor + 1} is to act.")
    if not hand.over:
        raise CommandError("The actions end before the hand does: the board is not complete.")
    if not shows and any(None in hand.players[seat].hole for seat in hand.shown):
        raise CommandError("The actions end before the showdown, and some hole cards are unknown.")
    return _muck_unshown(hand, shows)


def play_to_decision(history: HandHistory) -> Hand:
    """A hand that stops at the turn of a player whose cards are known."""
    hand, _ = _play_actions(history)
    if hand.over:
        raise CommandError("The hand is over. Cut its actions off where a player must act.")
    if hand.betting_done:
        raise CommandError("The betting is over, so nobody has a decision left.")
    if hand.actor is None:
        raise CommandError("Nobody is to act until the next board cards are dealt.")
    if None in hand.players[hand.actor].hole:
        raise CommandError(f"p{hand.actor + 1} is to act, but their cards are unknown.")
    if None in hand.board:
        raise CommandError("A card of the board is unknown.")
    return hand


def _play_actions(history: HandHistory) -> tuple[Hand, dict[int, str]]:
    """The hand, and each seat's latest show as it was written."""
    hand = history.opening
    shows: dict[int, str] = {}
    for number, action in enumerate(history.actions, 1):
        words = action_words(action)
        try:
            hand = _act(hand, words, history.unit)
        except CommandError as fault:
            raise CommandError(f"Action {number}, {quote(action)}: {fault}") from None
        if words[1:2] == ["sm"]:
            shows[_seat(hand, words[0])] = "".join(words[2:])
    _require_holes(hand)
    return hand, shows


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
            return _deal_hole(hand, _seat(hand, player), _read_cards(*cards))
    _require_holes(hand)
    match words:
        case ["d", "db", *cards] if cards:
            return _idle_check(hand).deal(_fresh(hand, _read_cards(*cards)))
        case [player, "f"]:
            return _in_turn(hand, player).fold()
        case [player, "cc"]:
            return _in_turn(hand, player).call()
        case [player, "cbr", amount]:
            return _raise_to(_in_turn(hand, player), unit.chips(read_written_amount(amount)), unit)
        case [player, "sm", *cards]:
            return _show_or_muck(_idle_check(hand), _seat(hand, player), cards)
    raise CommandError("That is not an action of no-limit Hold'em.")


def _raise_to(hand: Hand, total: int, unit: Unit) -> Hand:
    # The rules would refuse it too, but in chips and not in the file's units.
    if hand.actor is not None and (allowed := hand.raises()) and total not in allowed:
        least, most = unit.text(allowed[0]), unit.text(allowed[-1])
        if hand.players[hand.actor].start == unit.bottomless:
            raise CommandError(f"A bet or raise here is to at least {least}.")
        raise CommandError(f"A bet or raise here is to between {least} and {most}.")
    return hand.raise_to(total)


def _idle_check(hand: Hand) -> Hand:
    """Histories may leave out the check of a player against whom nobody can bet."""
    return hand.call() if hand.actor is not None and hand.unopposed(hand.actor) else hand


def _require_holes(hand: Hand) -> None:
    for seat, in_hand in enumerate(hand.players):
        if len(in_hand.hole) < 2:
            raise CommandError(f"p{seat + 1} has not been dealt two cards.")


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
    if len(hole) > 2:
        raise CommandError("A player gets two hole cards.")
    _fresh(hand, cards)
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
    shown = _read_cards(*words)
    if len(shown) > 2:
        raise CommandError("A player has two hole cards.")
    held = [card for card in in_hand.hole if card]
    new = _fresh(hand.reveal(seat, ()), shown)
    known = [*held, *(card for card in new if card and card not in held)]
    if len(known) > 2:
        raise CommandError(f"Those are not the cards that p{seat + 1} was dealt.")
    return hand.reveal(seat, (*known, None, None)[:2])


@lru_cache(maxsize=256)  # most hole cards in a file are "????"
def _read_cards(*words: str) -> Cards:
    if not _CARDS.fullmatch(text := "".join(words).upper()):
        raise CommandError("Cards are written like AsTd, with ?? for an unknown one.")
    cards = (rank.replace("10", "T") + suit for rank, suit in _CARD.findall(text))
    return tuple(None if "?" in card else Card(card) for card in cards)


def _fresh(hand: Hand, cards: Cards) -> Cards:
    """These cards, if none of them is in the hand already."""
    if not any(cards):
        return cards
    dealt = {*hand.board, *(card for in_hand in hand.players for card in in_hand.hole)}
    for card in cards:
        if card and card in dealt:
            raise CommandError(f"{cards_text((card,))} has been dealt already.")
        dealt.add(card)
    return cards
