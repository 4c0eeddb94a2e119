"""What any poker table shows. A player sees what everyone does, and their own cards."""

from engine.games.common import NEXT_DEAL, THIS_DEAL
from engine.games.game import PUBLIC, Context
from engine.games.poker.betting import story
from engine.games.poker.betting.pots import known_cards
from engine.games.poker.hand_names import describe
from engine.games.poker.table.deal import Deal
from engine.games.poker.table.rotation import must_deal_everyone
from engine.games.poker.table.seat_rows import fills_a_line, seat_rows, shown_row
from engine.games.poker.table.showdown import run_out_status, showdown_lines
from engine.games.poker.table.state import PokerTable
from engine.games.poker.table.view import HandView, name_of
from engine.games.screen import Row, Screen
from engine.structs import replace
from engine.text.messages import Number, Text, joined, msg, msg_for, plural

LAST_HAND = msg("The last hand")

_STORY_LINES = 6
_YOUR_CARDS = msg("Your cards")
_YOUR_TURN = msg("🟢 **Your turn**")
_TO_CALL = msg("🟢 **Your turn**, {chips} to call.")


def table_screen(table: PokerTable, title: Text, host: int | None = None) -> Screen:
    """The cards, the seats and the turn, to which the table's holder adds its own notes."""
    deal = table.deal
    view = HandView.of(deal, PUBLIC) if deal else None
    screen = Screen(
        title=title,
        seats=seat_rows(table, view, host),
        notes=_last_hand_notes(table),
        clock=_clock(table),
        commitment=_commitment(table),
    )
    if not (deal and view):
        return screen
    if deal.hand.over:
        status: Text = joined("\n", *showdown_lines(view))
    else:
        status = run_out_status(deal) if deal.is_running_out else view.status()
    return replace(
        screen, rows=(_board_row(view),), story=_story(view), status=status, brief=deal.hand.over
    )


def seen_by(viewer: int | None, public: Screen, table: PokerTable) -> Screen:
    """`table_screen`, with the viewer's cards and price, and their seat marked."""
    if viewer is None:
        return public
    screen = replace(
        public,
        rows=(*public.rows, *_own_rows(table, viewer)),
        seats=tuple([replace(r, own=True) if r.player == viewer else r for r in public.seats]),
    )
    if not (table.deal and viewer == table.actor):
        return replace(screen, status=_own_price(table, viewer) or public.status)
    # The line moves to the top, so that the buttons stay at the same height.
    owed = table.deal.hand.to_call(table.deal.owners.index(viewer))
    return replace(screen, banner=_TO_CALL.fill(chips=owed) if owed else _YOUR_TURN, status=None)


def last_hand_screen(deal: Deal) -> Screen:
    """For a hand that closes its table, whose board and showdown no other screen will show."""
    view = HandView.of(deal, PUBLIC)
    return Screen(
        title=LAST_HAND,
        rows=(_board_row(view),),
        seats=tuple(shown_row(view, at) for at in view.hand.shown),
        story=_story(view),
        status=joined("\n", *showdown_lines(view)),
    )


def _board_row(view: HandView) -> Row:
    row = Row(msg("Pot {pot}", pot=view.hand.pot), view.board_row().cards)
    main, *sides = view.pot_sizes() or [0]
    if view.hand.over or not sides:
        return row
    amounts = joined(" + ", *map(Number, sides))
    return replace(row, note=msg("main {main}, side {sides}", main=main, sides=amounts))


def _own_rows(table: PokerTable, player: int) -> tuple[Row, ...]:
    seat, deal = table.seats.find(player), table.deal
    if not (seat and deal):
        return ()
    if player in deal.owners:
        hand, at = deal.hand, deal.owners.index(player)
        hole = tuple(filter(None, hand.players[at].hole))
        best = describe(known_cards(hand, at)) if hand.board else hand.variant.describe_hole(hole)
        is_on_their_line = fills_a_line(hole) and at not in deal.hidden_seats(PUBLIC)
        return (Row(_YOUR_CARDS, () if is_on_their_line else hole, best, own=True),)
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


def _last_hand_notes(table: PokerTable) -> tuple[Row, ...]:
    if not (last := table.previous):
        return ()
    shown = (
        Row(msg("{name} showed", name=name_of(last.owners[at])), last.hand.players[at].hole)
        for at in last.revealed
    )
    return Row(last_hand_line(last)), *shown


def clock_text(seconds: int, context: Context) -> Text | None:
    if context.in_terminal:
        return None
    return plural("{count} second a turn.", "{count} seconds a turn.", seconds)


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


def _clock(table: PokerTable) -> Text | None:
    deal = table.running
    if not deal:
        return msg_for("before a time", "Next hand")
    if deal.hand.actor is None:
        return None
    if deal.hand.to_call(deal.hand.actor):
        return msg_for("before a time", "Auto-fold")
    return msg_for("before a time", "Auto-check")


def _commitment(table: PokerTable) -> tuple[Text, str] | None:
    if deal := table.running:
        return (THIS_DEAL, deal.deck.commitment) if deal.deck.commitment else None
    return None if table.top else (NEXT_DEAL, table.next_deck.commitment)
