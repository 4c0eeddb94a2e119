"""What a Hold'em table shows. A player sees what everyone does, and their own cards."""

from collections import Counter

from msgspec.structs import replace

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
from engine.games.poker.betting.pots import awards, known_cards
from engine.games.poker.computers.play import LEVELS
from engine.games.poker.hand_names import describe, describe_hole
from engine.games.poker.holdem.choices import REMOVED, WILL_REBUY
from engine.games.poker.holdem.deal import Deal
from engine.games.poker.holdem.night_screen import night_rows, night_summary
from engine.games.poker.holdem.rotation import must_deal_everyone
from engine.games.poker.holdem.seat_rows import seat_rows
from engine.games.poker.holdem.seats import MOST_SEATS
from engine.games.poker.holdem.state import HoldemState
from engine.games.poker.holdem.view import BOARD, HoldemView, name_of
from engine.games.screen import Row, Screen
from engine.text.messages import Number, Text, joined, markup, msg, msg_for, plural

_STORY_LINES = 6
_YOUR_CARDS = msg("Your cards")
_START_AGAIN = msg("Start deals the next hand.")
_PAUSED = msg("⏸️ The host has paused the game.")


def table_screen(table: HoldemState, viewer: int | None, context: Context) -> Screen:
    view = HoldemView.of(table.deal, PUBLIC) if table.deal else None
    if table.closed:
        return _closed_screen(table, view, context)
    own = () if viewer is None else _own_rows(table, viewer)
    return Screen(
        title=_title(table),
        rule=None if view else joined(" ", _stakes(table), table.rule),
        rows=(_board_row(view), *own) if view else own,
        seats=seat_rows(table, view, viewer),
        story=_story(view) if view else (),
        status=_status(table, view, viewer, context),
        notes=_notes(table, viewer, context),
        clock=_clock(table, context),
        commitment=_commitment(table),
    )


def _closed_screen(table: HoldemState, view: HoldemView | None, context: Context) -> Screen:
    in_wallets = table.staked and not context.season_over
    paid = msg("The table is closed, and every stack is back in its wallet.")
    unseen = last_cards(table.deal) if table.deal and table.ending else []
    summary = night_summary(table) if table.night.hands else None
    return Screen(
        title=msg("The night's result") if summary else table.title,
        seats=night_rows(table),
        story=_story(view) if view else (),
        status=joined("\n", summary, paid if in_wallets else TABLE_CLOSED),
        notes=(Row(_last_hand(table.deal)), *unseen) if table.deal else (),
    )


def last_cards(deal: Deal) -> list[Row]:
    """For a hand that closes its table, whose board and showdown no other screen will show."""
    hand = deal.hand
    shown = (Row(name_of(deal.owners[seat]), hand.players[seat].hole) for seat in hand.shown)
    return [Row(BOARD, hand.board), *shown] if hand.board else []


def _title(table: HoldemState) -> Text:
    if not table.deal:
        return table.title
    small, big = table.deal.blinds or table.blinds
    if table.staked:
        title = msg("Hold'em · hand {number} · blinds {small}/{big}")
    else:
        title = msg("Practice · hand {number} · blinds {small}/{big}")
    return title.fill(number=table.deal.number, small=small, big=big)


def _stakes(table: HoldemState) -> Text:
    if table.staked:
        stakes = msg("Buy-in {buyin}, blinds {small}/{big}.")
    else:
        stakes = msg("Practice, blinds {small}/{big}.")
    return stakes.fill(buyin=table.buyin, small=table.blinds[0], big=table.blinds[1])


def _board_row(view: HoldemView) -> Row:
    row = Row(msg("Pot {pot}", pot=view.hand.pot), view.board_row().cards)
    main, *sides = view.pot_sizes() or [0]
    if view.hand.over or not sides:
        return row
    amounts = joined(" + ", *map(Number, sides))
    return replace(row, note=msg("main {main}, side {sides}", main=main, sides=amounts))


def _own_rows(table: HoldemState, player: int) -> tuple[Row, ...]:
    seat, deal = table.seats.find(player), table.deal
    if not (seat and deal) or seat.left:
        return ()
    if player in deal.owners:
        cards = known_cards(deal.hand, deal.owners.index(player))
        best = describe(cards) if deal.hand.board else describe_hole(cards)
        return (Row(_YOUR_CARDS, cards[:2], best, own=True),)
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


def _story(view: HoldemView) -> tuple[Text, ...]:
    streets = story.streets(view.hand, view.names, view.hand.moves[-_STORY_LINES:])
    _pre_flop_heading, *lines = story.flattened(streets)
    return (*lines[-_STORY_LINES:], *story.showdown(view.hand, view.names))


def _status(
    table: HoldemState, view: HoldemView | None, viewer: int | None, context: Context
) -> Text:
    paused = _PAUSED if table.stopped else None
    if view and table.running:
        return joined("\n", _turn(view, viewer), paused)
    waiting: Text | None = None
    if table.stakes_are_barred(context):
        off = msg("Chips are now turned off in this server, so no hand will be dealt.")
        waiting = context.why_no_stakes if context.season_over else off
    elif not view:
        can_start = table.seats.can_deal
        start = _START_AGAIN if table.night.hands else msg("Start deals the first hand.")
        step = start if can_start else msg("Waiting for another player.")
        waiting = joined(" ", seats_taken(len(table.seats.seats), MOST_SEATS), step)
    elif not (table.deals_by_itself or paused):
        waiting = msg("The next hand waits for someone to join, rebuy or sit in.")
    return joined("\n", *(_verdicts(view) if view else ()), waiting, paused)


def _turn(view: HoldemView, viewer: int | None) -> Text:
    """A player who is waiting is told their own price."""
    hand, actor = view.hand, view.hand.actor
    if viewer in view.owners and actor is not None and view.owners[actor] != viewer:
        seat = view.owners.index(viewer)
        if hand.players[seat].live and (owed := hand.to_call(seat)):
            return msg("**{name} to act**. You owe {chips}.", name=view.names[actor], chips=owed)
    return view.status()


def _verdicts(view: HoldemView) -> list[Text]:
    """Many side pots are summed by winner, or the screen would not fit a phone."""
    verdicts = view.pot_verdicts()
    if len(verdicts) < 3:
        return verdicts
    won = sum((Counter(pot.shares) for pot in view.awarded[1:]), Counter[int]())
    shares = (markup("{} {}", view.names[seat], Number(chips)) for seat, chips in won.items())
    return [verdicts[0], msg("Side pots: {shares}.", shares=joined(", ", *shares))]


def last_hand_notes(table: HoldemState) -> list[Row]:
    notes: list[Row] = []
    if last := table.previous:
        notes.append(Row(_last_hand(last)))
        notes += [
            Row(msg("{name} showed", name=name_of(last.owners[at])), last.hand.players[at].hole)
            for at in last.revealed
        ]
    return notes


def _notes(table: HoldemState, viewer: int | None, context: Context) -> tuple[Row, ...]:
    texts = [*cut_story(table.next_deck)]
    if new_blinds := _new_blinds_note(table):
        texts.append(new_blinds)
    now = (table.running or table).hints_give_moves
    if context.settings.hints and (hints := hints_note(now=now, later=table.hints_give_moves)):
        texts.append(hints)
    if table.running and table.running.number == 1 and (level := level_note(table)):
        texts.append(level)
    if table.ending:
        texts.append(msg("This is the night's last hand."))
    if table.paused and not table.stopped:
        texts.append(msg("The game pauses after this hand."))
    if viewer is not None:
        texts += _own_notes(table, viewer)
    if table.locked and viewer not in table.seated:
        texts.append(msg("The table is locked."))
    elif table.staked and table.deal and viewer not in table.seated:
        texts.append(
            plural("The buy-in is {count} chip.", "The buy-in is {count} chips.", table.buyin)
        )
    return (*last_hand_notes(table), *map(Row, texts))


def _new_blinds_note(table: HoldemState) -> Text | None:
    small, big = chosen = table.chosen_blinds
    if hands := table.hands_before_change:
        note = msg("Next orbit, from hand {number}: blinds {small}/{big}.")
        return note.fill(number=table.next_number + hands, small=small, big=big)
    if table.deal and table.deal.blinds not in (None, chosen):
        return msg("Next hand: blinds {small}/{big}.", small=small, big=big)
    return None


def level_note(table: HoldemState) -> Text | None:
    if any(isinstance(seat.owner, str) for seat in table.seats):
        return msg("The computers' level is {level}.", level=LEVELS[table.level])
    return None


def hints_note(*, now: bool, later: bool) -> Text | None:
    if now and later:
        return msg("Hints give moves at this table.")
    if now:
        return msg("Hints give moves until this hand ends.")
    return msg("Hints give moves from the next hand.") if later else None


def _own_notes(table: HoldemState, player: int) -> list[Text]:
    seat, account, deal = table.seats.find(player), table.night.of(player), table.deal
    if account.removed:
        return [REMOVED]
    if seat is None or seat.left:
        left = msg("You have left the table with {chips}.", chips=account.left_with)
        return [left] if account.played or seat else []
    notes: list[Text] = [WILL_REBUY] if seat.rebuying else []
    if account.owes:
        owes = msg("You sat out a higher big blind, so your next hand costs an ante of {chips}.")
        notes.append(owes.fill(chips=account.owes))
    if seat.timed_out:
        notes.append(msg("You missed two turns, so you sit out until you press Sit in."))
    elif seat.resting and deal and player in deal.owners:
        notes.append(msg("You sit out from the next hand."))
    return notes


def _last_hand(deal: Deal) -> Text:
    """One line, on the main pot's winners."""
    awarded = deal.awarded or awards(deal.hand)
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


def _clock(table: HoldemState, context: Context) -> Text:
    deal = table.running
    if table.stopped:
        return msg_for("before a time", "Resumes")
    if deal and deal.hand.actor is not None:
        if deal.hand.to_call(deal.hand.actor):
            return msg_for("before a time", "Auto-fold")
        return msg_for("before a time", "Auto-check")
    deals = table.deals_by_itself and not table.stakes_are_barred(context)
    return msg_for("before a time", "Next hand") if deals else CLOSES


def _commitment(table: HoldemState) -> tuple[Text, str] | None:
    if deal := table.running:
        return (THIS_DEAL, deal.deck.commitment) if deal.deck.commitment else None
    return None if table.top else (NEXT_DEAL, table.next_deck.commitment)
