"""What a Hold'em table shows: to everyone, and to one player alone."""

from engine.games.common import (
    CLOSES,
    NEXT_DEAL,
    TABLE_CLOSED,
    THIS_DEAL,
    cut_story,
    seats_taken,
)
from engine.games.game import PUBLIC, Context
from engine.games.poker.betting import story
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.hand_names import describe, describe_hole
from engine.games.poker.holdem.deal import Deal, Owner, people
from engine.games.poker.holdem.seats import MOST_SEATS, Seat
from engine.games.poker.holdem.state import HoldemState
from engine.games.poker.holdem.view import BOARD, FOLDED, HoldemView, name_of
from engine.games.poker.ranking import best_five
from engine.games.results import TONES, outcome_of
from engine.games.screen import Row, Screen, Tone
from engine.text.messages import Number, Text, joined, msg, msg_for

_STORY_LINES = 6
_LEFT = msg_for("a seat", "left")
_BET = msg_for("a seat", "bet **{chips}**")
_LAST_MOVES = {
    "blind": msg_for("a seat", "blind **{chips}**"),
    "call": msg_for("a seat", "called **{chips}**"),
    "raise": msg_for("a seat", "raised to **{chips}**"),
}


def public_screen(table: HoldemState, context: Context) -> Screen:
    view = HoldemView.of(table.deal, PUBLIC) if table.deal else None
    if table.staked:
        stakes = msg("Buy-in {buyin}, blinds {small}/{big}.")
    else:
        stakes = msg("Practice, blinds {small}/{big}.")
    stakes = stakes.fill(buyin=table.buyin, small=table.big_blind // 2, big=table.big_blind)
    title = table.title
    return Screen(
        title=msg("{game} · hand {number}", game=title, number=view.number) if view else title,
        rule=joined(" ", stakes, table.rule),
        rows=_rows(table, view)
        if view
        else tuple(_waiting_row(seat, None) for seat in table.seats),
        story=_story(table, view),
        status=view.status() if view and table.running else _between_hands(table, view, context),
        tone=_tone(table, view),
        clock=_clock(table, view),
        commitment=next(reversed(_commitments(table)), None),
    )


def player_screen(deal: Deal, player: int) -> Screen:
    seat = deal.owners.index(player)
    cards = known_cards(deal.hand, seat)
    hole, board = cards[:2], cards[2:]
    rows = [Row(msg("Your cards"), hole)]
    if board:
        rows += [Row(BOARD, board), Row(msg("Best five"), best_five(cards))]
    if seat in deal.contenders:
        status = msg("You have **{hand}**.")
    else:
        status = msg("You folded, and would have **{hand}**.")
    return Screen(
        title=msg_for("poker", "Hand {number}", number=deal.number),
        rows=tuple(rows),
        status=status.fill(hand=describe(cards) if board else describe_hole(hole)),
    )


def _rows(table: HoldemState, view: HoldemView) -> tuple[Row, ...]:
    owners = [seat.owner for seat in table.seats]
    owners += [owner for owner in view.owners if owner not in owners]
    outcomes = view.outcomes() if view.hand.over else None
    return (view.board_row(), *(_row(table, view, owner, outcomes) for owner in owners))


def _row(
    table: HoldemState, view: HoldemView, owner: Owner, outcomes: list[list[Text]] | None
) -> Row:
    if owner not in view.owners:
        return _waiting_row(table.seats.seat(owner), msg_for("a seat", "in next hand"))
    hand, position = view.hand, view.owners.index(owner)
    if outcomes is None:
        notes = _notes_in_play(hand, position, table.seats.seat(owner))
    elif seat := table.seats.find(owner):
        notes = [Number(seat.stack), *outcomes[position], *_absence(seat)]
    else:
        notes = outcomes[position] if table.closed else [_LEFT, *outcomes[position]]
    return Row(
        view.seat_label(position),
        hand.players[position].hole if outcomes and position in hand.shown else (),
        joined(" · ", *notes) if notes else None,
        active=position == hand.actor,
    )


def _notes_in_play(hand: Hand, position: int, seat: Seat) -> list[Text]:
    player = hand.players[position]
    if seat.left or not player.stack:
        bet = [_BET.fill(chips=player.bet)] if player.bet else []
        if player.stack:
            return [_LEFT, *bet, FOLDED]
        return [msg_for("a seat", "**all-in**"), *bet, *[_LEFT] * seat.left]
    verbs = [m.verb for m in hand.moves if m.seat == position and m.street == len(hand.board)]
    if player.folded:
        last = [FOLDED]
    elif verbs and player.bet:
        last = [_LAST_MOVES.get(verbs[-1], _BET).fill(chips=player.bet)]
    else:
        last = [msg_for("a seat", "checked")] if verbs else []
    return [Number(player.stack), *last, *_absence(seat)]


def _waiting_row(seat: Seat, when_ready: Text | None) -> Row:
    notes = [when_ready] if seat.ready else _absence(seat)
    return Row(name_of(seat.owner), note=joined(" · ", Number(seat.stack), *notes))


def _absence(seat: Seat) -> list[Text]:
    if seat.sitting_out:
        return [msg_for("a seat", "sitting out")]
    if not seat.ready:
        return [msg_for("a seat", "out of chips")]
    return [msg_for("a seat", "missed a turn")] if seat.misses else []


def _story(table: HoldemState, view: HoldemView | None) -> tuple[Text, ...]:
    latest: list[Text] = []
    if view:
        streets = story.streets(view.hand, view.names, view.hand.moves[-_STORY_LINES:])
        _pre_flop_heading, *lines = story.flattened(streets)
        latest = lines[-_STORY_LINES:]
    return (*latest, *(() if table.closed else cut_story(table.next_deck)))


def _between_hands(table: HoldemState, view: HoldemView | None, context: Context) -> Text:
    lines = view.pot_verdicts() if view else []
    if table.closed:
        paid = msg("The table is closed, and every stack is back in its wallet.")
        lines.append(paid if table.staked else TABLE_CLOSED)
    elif table.staked and not context.settings.chips:
        lines.append(msg("Chips are now turned off in this server. Leave pays your stack back."))
    elif not view:
        if table.seats.can_deal:
            next_step = msg("Start deals the first hand.")
        else:
            next_step = msg("Waiting for another player.")
        lines.append(joined(" ", seats_taken(len(table.seats.seats), MOST_SEATS), next_step))
    elif not table.seats.can_deal:
        lines.append(msg("The next hand waits for someone to join, rebuy or sit in."))
    return joined("\n", *lines)


def _tone(table: HoldemState, view: HoldemView | None) -> Tone:
    if table.running:
        return Tone.PLAYING
    if not view:
        return Tone.NEUTRAL if table.closed else Tone.WAITING
    only, *others = people(view.owners)
    if others:
        return Tone.NEUTRAL
    return TONES[outcome_of(view.nets()[view.owners.index(only)])]


def _clock(table: HoldemState, view: HoldemView | None) -> Text | None:
    if view and view.hand.actor is not None:
        if view.hand.to_call(view.hand.actor):
            return msg_for("before a time", "Auto-fold")
        return msg_for("before a time", "Auto-check")
    return None if table.closed else CLOSES


def _commitments(table: HoldemState) -> tuple[tuple[Text, str], ...]:
    commitments: list[tuple[Text, str]] = []
    if table.deal and (commitment := table.deal.deck.commitment):
        commitments.append((THIS_DEAL, commitment))
    if not (table.running or table.closed or table.top):
        commitments.append((NEXT_DEAL, table.next_deck.commitment))
    return tuple(commitments)
