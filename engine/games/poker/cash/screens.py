"""What a cash game shows: its table, with the stakes, the pauses and the night's result."""

from engine.games.common import CLOSES, TABLE_CLOSED, cut_story, seats_taken
from engine.games.game import Context
from engine.games.poker.cash.choices import REMOVED, WILL_REBUY
from engine.games.poker.cash.night_screen import night_rows, night_summary
from engine.games.poker.cash.state import CashState
from engine.games.poker.cash.waiting_list import place_in_line, waiting_note
from engine.games.poker.computers.play import LEVELS
from engine.games.poker.table.screens import (
    clock_text,
    hints_note,
    last_hand_line,
    last_hand_screen,
    seen_by,
    table_screen,
)
from engine.games.poker.table.seats import MOST_SEATS
from engine.games.poker.table.view import name_of
from engine.games.screen import Row, Screen
from engine.structs import replace
from engine.text.messages import Text, joined, markup, msg, msg_for, plural

_START_AGAIN = msg("Start deals the next hand.")
_PAUSED = msg("⏸️ The host has paused the game.")


def cash_screen(game: CashState, viewer: int | None, context: Context) -> Screen:
    if game.closed:
        return result_screen(game, context)
    screen = seen_by(viewer, table_screen(game.table, _title(game), game.host), game.table)
    paused, clock = _PAUSED if game.stopped else None, _clock(game, context)
    return replace(
        screen,
        rule=None if game.table.deal else joined(" ", _terms(game, context), game.rule),
        banner=screen.banner or place_in_line(game, viewer),
        status=joined("\n", screen.status, _waiting(game, context), paused),
        notes=(*screen.notes, *map(Row, _notes(game, viewer, context))),
        clock=clock or screen.clock,
        brief=screen.brief and not clock,
    )


def result_screen(game: CashState, context: Context) -> Screen:
    deal, in_wallets = game.table.deal, game.staked and not context.season_over
    paid = msg("The table is closed, and every stack is back in its wallet.")
    played = night_summary(game) if game.night.hands else None
    unseen = deal if deal and game.closed_by_hand and deal.hand.board else None
    return Screen(
        title=msg("The night's result") if played else game.title,
        last_hand=last_hand_screen(unseen) if unseen else None,
        seats=night_rows(game),
        status=joined("\n", played, paid if in_wallets else TABLE_CLOSED),
        notes=(Row(last_hand_line(deal)),) if deal and not unseen else (),
    )


def summary(game: CashState, context: Context) -> Text:
    seats = game.table.seats.seats
    names = joined(", ", *(name_of(seat.owner) for seat in seats))
    full = msg("Join puts you on the waiting list.") if game.is_full else None
    facts = _terms(game, context), seats_taken(len(seats), MOST_SEATS), full
    return markup("{}\n-# {}", names, joined(" ", *facts))


def _title(game: CashState) -> Text:
    if not game.table.deal:
        return game.title
    small, big = game.table.deal.blinds
    title = game.hand_title if game.staked else game.practice_title
    return title.fill(number=game.table.deal.number, small=small, big=big)


def _terms(game: CashState, context: Context) -> Text:
    if game.staked:
        stakes = msg("Buy-in {buyin}, blinds {small}/{big}.")
    else:
        stakes = msg("Practice, blinds {small}/{big}.")
    stakes = stakes.fill(buyin=game.buyin, small=game.blinds[0], big=game.blinds[1])
    return joined(" ", stakes, clock_text(game.turn_seconds(context), context))


def _waiting(game: CashState, context: Context) -> Text | None:
    """What keeps the next hand from being dealt."""
    seats = game.table.seats
    if game.in_round:
        return None
    if game.stakes_are_barred(context):
        off = msg("Chips are now turned off in this server, so no hand will be dealt.")
        return context.why_no_stakes if context.season_over else off
    if not game.table.deal:
        start = _START_AGAIN if game.night.hands else msg("Start deals the first hand.")
        step = start if seats.can_deal else msg("Waiting for another player.")
        return joined(" ", seats_taken(len(seats.seats), MOST_SEATS), step)
    if game.deals_by_itself or game.stopped:
        return None
    return msg("The next hand waits for someone to join, rebuy or sit in.")


def _notes(game: CashState, viewer: int | None, context: Context) -> list[Text]:
    texts = [*cut_story(game.table.next_deck)]
    if new_blinds := _new_blinds_note(game):
        texts.append(new_blinds)
    now = (game.table.running or game).hints_give_moves
    if context.settings.hints and (hints := hints_note(now=now, later=game.hints_give_moves)):
        texts.append(hints)
    deal = game.table.deal
    if (not deal or (deal.number == 1 and game.in_round)) and (level := level_note(game)):
        texts.append(level)
    is_new = viewer is None or not game.night.of(viewer).played
    if game.table.is_betting and is_new and game.variant.reminder:
        texts.append(game.variant.reminder)
    if game.ending:
        texts.append(msg("This is the night's last hand."))
    if game.paused and not game.stopped:
        texts.append(msg("The game pauses after this hand."))
    if viewer is not None:
        texts += _own_notes(game, viewer)
    if game.locked and viewer not in game.seated:
        texts.append(msg("The table is locked."))
    elif deal and viewer not in game.seated and not context.in_terminal:
        buyin = plural("The buy-in is {count} chip.", "The buy-in is {count} chips.", game.buyin)
        clock = clock_text(game.turn_seconds(context), context)
        texts.append(joined(" ", buyin if game.staked else None, clock))
    if viewer not in game.seated and (waiting := waiting_note(game)):
        texts.append(waiting)
    return texts


def _new_blinds_note(game: CashState) -> Text | None:
    small, big = chosen = game.chosen_blinds
    if hands := game.hands_before_change:
        note = msg("Next orbit, from hand {number}: blinds {small}/{big}.")
        return note.fill(number=game.next_number + hands, small=small, big=big)
    if game.table.deal and game.table.deal.blinds != chosen:
        return msg("Next hand: blinds {small}/{big}.", small=small, big=big)
    return None


def level_note(game: CashState) -> Text | None:
    if any(isinstance(seat.owner, str) for seat in game.table.seats):
        return msg("The computers' level is {level}.", level=LEVELS[game.table.level])
    return None


def _own_notes(game: CashState, player: int) -> list[Text]:
    seat, account, deal = game.table.seats.find(player), game.night.of(player), game.table.deal
    if account.removed:
        return [REMOVED]
    if seat and deal and seat.left and deal.owners.index(player) in deal.contenders:
        return [msg("You have left, but your hand plays on. You are paid what it wins.")]
    if player in game.waiting:
        return []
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
    elif seat.rests_at_big_blind:
        notes.append(msg("You sit out when your big blind comes."))
    return notes


def _clock(game: CashState, context: Context) -> Text | None:
    """What the deadline brings, where that is not a move or a deal."""
    if game.stopped:
        return msg_for("before a time", "Resumes")
    deals = game.deals_by_itself and not game.stakes_are_barred(context)
    return None if game.in_round or deals else CLOSES
