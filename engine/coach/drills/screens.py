"""A spot as a Screen, and its buttons. Nothing here reads the answer."""

from engine.coach.blackjack.wording import MOVE_NAMES, hand_total
from engine.coach.drills.spot import BlackjackSpot, HoldemSpot, Kind, Spot
from engine.coach.figures import amount, percent
from engine.coach.poker.wording import move_text
from engine.games.poker.betting.hand import Hand, Move
from engine.games.poker.betting.story import streets
from engine.games.poker.hand_names import describe, describe_hole
from engine.games.poker.table.view import FOLDED
from engine.games.screen import Choice, Row, Screen
from engine.text.messages import Number, Text, bold, joined, markup, msg, msg_for

KIND_NAMES: dict[Kind, Text] = {
    "blackjack": msg_for("a kind of drill", "Blackjack"),
    "opening": msg_for("a kind of drill", "Opening"),
    "push": msg_for("a kind of drill", "Push or fold"),
    "bubble": msg_for("a kind of drill", "Bubble"),
    "river": msg_for("a kind of drill", "River"),
}

_BLINDS = (msg_for("a position", "Small blind"), msg_for("a position", "Big blind"))
_FROM_THE_BUTTON = (
    msg_for("a position", "Button"),
    msg_for("a position", "Cutoff"),
    msg_for("a position", "Hijack"),
    msg_for("a position", "Under the gun"),
)
_OWN_MOVES = {
    "check": msg("You check."),
    "call": msg("You call {chips}."),
    "bet": msg("You bet {chips}."),
    "raise": msg("You raise to {chips}."),
}
_FIRST = msg("You are first to act.")
_YOUR_CARDS = msg("Your cards")


def choices(spot: Spot) -> list[Choice]:
    """Two to a row, all of one colour, in an order that the answer has no part in."""
    return [Choice(move, move_name(spot, move), line=at // 2) for at, move in enumerate(spot.costs)]


def move_name(spot: Spot, move: str) -> Text:
    if isinstance(spot, BlackjackSpot):
        return MOVE_NAMES[move]
    hand = spot.hand
    return move_text(spot.after(hand, move).moves[len(hand.moves)])


def spot_screen(spot: Spot, title: Text) -> Screen:
    if isinstance(spot, BlackjackSpot):
        return _blackjack(spot, title)
    return _river(spot, title) if spot.kind == "river" else _preflop(spot, title)


def _blackjack(spot: BlackjackSpot, title: Text) -> Screen:
    total, soft = hand_total(spot.question)
    worth = msg("soft {total}", total=total) if soft else Number(total)
    return Screen(
        title=title,
        rule=joined(
            " ",
            msg("Casino rules. The dealer has no blackjack."),
            msg("The dealer stands on soft 17."),
        ),
        rows=(
            Row(msg_for("blackjack", "Dealer"), (spot.upcard, None)),
            Row(_YOUR_CARDS, spot.hand, worth),
        ),
    )


def _preflop(spot: HoldemSpot, title: Text) -> Screen:
    hand = spot.hand
    assert hand.actor is not None
    seats, own = len(hand.players), hand.players[hand.actor]
    at_stake = amount(min(own.reach, hand.rival_reach(hand.actor)) / spot.big_blind)
    if hand.to_call(hand.actor) and hand.price > spot.big_blind:
        facts = _price(hand, hand.actor)
    elif spot.kind == "opening":
        facts = msg("Nobody has come in yet.")
    else:
        facts = msg("Nobody has come in, and you can lose {number} big blinds.", number=at_stake)
    prizes = joined(" / ", *(percent(prize / 100, 0) for prize in spot.prizes))
    bubble = (msg("Prizes: {prizes}", prizes=prizes), msg("The next one out wins nothing."))
    in_turn = (_seat(hand, seat % seats) for seat in range(2, seats + 2))
    return Screen(
        title=title,
        rule=joined(" · ", _blinds(spot), msg("stacks before the blinds")),
        rows=(Row(_YOUR_CARDS, spot.hole, describe_hole(spot.hole)), *in_turn),
        story=bubble if spot.prizes else (),
        status=facts,
    )


def _seat(hand: Hand, seat: int) -> Row:
    player, is_own = hand.players[seat], seat == hand.actor
    if player.folded:
        state: Text | None = FOLDED
    elif not player.stack:
        state = msg_for("a seat", "**all-in**")
    else:
        state = msg_for("a seat", "you") if is_own else None
    return Row(
        _position(hand, seat), note=joined(" · ", Number(player.start), state), active=is_own
    )


def _river(spot: HoldemSpot, title: Text) -> Screen:
    hand = spot.hand
    assert hand.actor is not None
    *earlier, (_, latest) = _betting(hand)
    own = msg(
        "Your seat: {position}, with {chips} left",
        position=_position(hand, hand.actor),
        chips=hand.players[hand.actor].stack,
    )
    return Screen(
        title=title,
        rule=_blinds(spot),
        rows=(
            Row(msg_for("poker", "Board"), spot.board, msg("Pot {pot}", pot=hand.pot)),
            Row(_YOUR_CARDS, spot.hole, describe((*spot.hole, *spot.board))),
        ),
        story=(own, *(joined(" · ", bold(street), moves) for street, moves in earlier)),
        status=joined(
            "\n",
            markup("**{}** · {}", msg_for("street", "River"), latest),
            _price(hand, hand.actor) if hand.to_call(hand.actor) else None,
        ),
    )


def _betting(hand: Hand) -> list[tuple[Text, Text]]:
    """Each street, with what was done on it. Folds are left out."""
    names = [_position(hand, seat) for seat in range(len(hand.players))]
    made = [move for move in hand.moves if move.verb in _OWN_MOVES]
    in_turn = iter(made)

    def told(move: Move, line: Text) -> Text:
        return _OWN_MOVES[move.verb].fill(chips=move.amount) if move.seat == hand.actor else line

    return [
        (street, joined(" ", *[told(next(in_turn), line) for line in lines] or [_FIRST]))
        for street, lines in streets(hand, names, made)
    ]


def _position(hand: Hand, seat: int) -> Text:
    return _BLINDS[seat] if seat < len(_BLINDS) else _FROM_THE_BUTTON[len(hand.players) - 1 - seat]


def _price(hand: Hand, seat: int) -> Text:
    call, pot = hand.to_call(seat), hand.winnable(seat)
    return msg("You would call {call} to win {pot}.", call=call, pot=pot)


def _blinds(spot: HoldemSpot) -> Text:
    return msg("Hold'em, blinds {small}/{big}", small=spot.big_blind // 2, big=spot.big_blind)
