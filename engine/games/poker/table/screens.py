"""What any poker table shows. A player sees what everyone does, and their own cards."""

from collections import Counter

from engine.games.common import NEXT_DEAL, THIS_DEAL
from engine.games.game import PUBLIC
from engine.games.poker.betting import story
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.hand_names import describe
from engine.games.poker.table.deal import Deal
from engine.games.poker.table.rotation import must_deal_everyone
from engine.games.poker.table.seat_rows import listed_owners, seat_rows
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import BOARD, HandView, name_of
from engine.games.screen import Row, Screen
from engine.structs import replace
from engine.text.messages import Number, Text, joined, markup, msg, msg_for, plural

_STORY_LINES = 6
_YOUR_CARDS = msg("Your cards")


def table_screen(table: PokerTable, title: Text, host: int | None = None) -> Screen:
    """The cards, the seats and the turn, to which the table's holder adds its own notes."""
    view = HandView.of(table.deal, PUBLIC) if table.deal else None
    screen = Screen(
        title=title,
        seats=seat_rows(table, view, host),
        notes=_last_hand_notes(table),
        clock=_clock(table),
        commitment=_commitment(table),
    )
    if view is None:
        return screen
    status = view.status() if table.running else joined("\n", *_verdicts(view))
    return replace(screen, rows=(_board_row(view),), story=_story(view), status=status)


def seen_by(viewer: int | None, public: Screen, table: PokerTable) -> Screen:
    """`table_screen`, with the viewer's cards and price, and their seat marked."""
    if viewer is None:
        return public
    owners = zip(public.seats, listed_owners(table), strict=True)
    return replace(
        public,
        rows=(*public.rows, *_own_rows(table, viewer)),
        seats=tuple([replace(row, own=True) if owner == viewer else row for row, owner in owners]),
        status=_own_price(table, viewer) or public.status,
    )


def last_cards(deal: Deal) -> list[Row]:
    """For a hand that closes its table, whose board and showdown no other screen will show."""
    hand = deal.hand
    shown = (Row(name_of(deal.owners[seat]), hand.players[seat].hole) for seat in hand.shown)
    return [Row(BOARD, hand.board), *shown] if hand.board else []


def _board_row(view: HandView) -> Row:
    row = Row(msg("Pot {pot}", pot=view.hand.pot), view.board_row().cards)
    main, *sides = view.pot_sizes() or [0]
    if view.hand.over or not sides:
        return row
    amounts = joined(" + ", *map(Number, sides))
    return replace(row, note=msg("main {main}, side {sides}", main=main, sides=amounts))


def _own_rows(table: PokerTable, player: int) -> tuple[Row, ...]:
    seat, deal = table.seats.find(player), table.deal
    if not (seat and deal) or seat.left:
        return ()
    if player in deal.owners:
        hand, at = deal.hand, deal.owners.index(player)
        hole = tuple(filter(None, hand.players[at].hole))
        best = describe(known_cards(hand, at)) if hand.board else hand.variant.describe_hole(hole)
        return (Row(_YOUR_CARDS, hole, best, own=True),)
    if not seat.stack:
        state = msg("You are out of chips.")
    elif seat.sitting_out:
        state = msg("You are sitting out.")
    elif not seat.owes_blind or must_deal_everyone(table.seats):
        state = msg("You are in the next hand.")
    elif seat.posts:
        state = msg("You will post a big blind.")
    else:
        state = msg("You wait for the big blind.")
    return (Row(_YOUR_CARDS, note=state, own=True),)


def _story(view: HandView) -> tuple[Text, ...]:
    streets = story.streets(view.hand, view.names, view.hand.moves[-_STORY_LINES:])
    _pre_flop_heading, *lines = story.flattened(streets)
    return (*lines[-_STORY_LINES:], *story.showdown(view.hand, view.names))


def _own_price(table: PokerTable, player: int) -> Text | None:
    deal = table.running
    if deal and (actor := deal.actor) is not None and actor != player and player in deal.owners:
        seat = deal.owners.index(player)
        if deal.hand.players[seat].live and (owed := deal.hand.to_call(seat)):
            return msg("**{name} to act**. You owe {chips}.", name=name_of(actor), chips=owed)
    return None


def _verdicts(view: HandView) -> list[Text]:
    """Many side pots are summed by winner, or the screen would not fit a phone."""
    verdicts = view.pot_verdicts()
    if len(verdicts) < 3:
        return verdicts
    won = sum((Counter(pot.shares) for pot in view.awarded[1:]), Counter[int]())
    shares = (markup("{} {}", view.names[seat], Number(chips)) for seat, chips in won.items())
    return [verdicts[0], msg("Side pots: {shares}.", shares=joined(", ", *shares))]


def _last_hand_notes(table: PokerTable) -> tuple[Row, ...]:
    if not (last := table.previous):
        return ()
    shown = (
        Row(msg("{name} showed", name=name_of(last.owners[at])), last.hand.players[at].hole)
        for at in last.revealed
    )
    return Row(last_hand_line(last)), *shown


def hints_note(*, now: bool, later: bool) -> Text | None:
    if now and later:
        return msg("Hints give moves at this table.")
    if now:
        return msg("Hints give moves until this hand ends.")
    return msg("Hints give moves from the next hand.") if later else None


def last_hand_line(deal: Deal) -> Text:
    """One line, on the main pot's winners."""
    awarded = deal.awarded
    if not awarded:
        return msg("Last hand: all folded to {name}.", name=name_of(deal.owners[deal.hand.live[0]]))
    winners = [name_of(deal.owners[seat]) for seat in awarded[0].shares]
    chips = sum(pot.shares.get(seat, 0) for pot in awarded for seat in awarded[0].shares)
    if len(winners) == 1:
        return msg("Last hand: {name} won {chips}.", name=winners[0], chips=chips)
    if len(winners) == 2:
        return msg("Last hand: {one} and {other} split it.", one=winners[0], other=winners[1])
    return plural(
        "Last hand: {count} player split {chips}.",
        "Last hand: {count} players split {chips}.",
        len(winners),
        chips=chips,
    )


def _clock(table: PokerTable) -> Text:
    deal = table.running
    if not deal or deal.hand.actor is None:
        return msg_for("before a time", "Next hand")
    if deal.hand.to_call(deal.hand.actor):
        return msg_for("before a time", "Auto-fold")
    return msg_for("before a time", "Auto-check")


def _commitment(table: PokerTable) -> tuple[Text, str] | None:
    if deal := table.running:
        return (THIS_DEAL, deal.deck.commitment) if deal.deck.commitment else None
    return None if table.top else (NEXT_DEAL, table.next_deck.commitment)
