"""What everyone sees of a Hold'em table."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.games.game import TONES, Context
from engine.games.poker.betting import story
from engine.games.poker.betting.hand import FULL_BOARD, Hand
from engine.games.poker.betting.pots import finishing_stacks, known_cards, pots
from engine.games.poker.holdem.deal import Deal, Owner, name_of, people
from engine.games.poker.holdem.seats import MOST_SEATS, Seat
from engine.games.poker.ranking import describe
from engine.games.rounds.round import outcome_of
from engine.games.screen import Row, Screen, Tone

if TYPE_CHECKING:
    from engine.games.poker.holdem.game import Holdem

_BUTTON = "🔘"
_STORY_LINES = 6


def table_screen(table: "Holdem", context: Context) -> Screen:
    deal = table.deal
    stakes = f"Buy-in {table.buyin:,}" if table.staked else "Practice"
    return Screen(
        title=f"{table.title} · hand {deal.number:,}" if deal else table.title,
        rule=f"{stakes}, blinds {table.big_blind // 2:,}/{table.big_blind:,}. {table.rule}",
        rows=_rows(table),
        story=_story(table),
        status=_status(table, context),
        tone=_tone(table),
        clock=_clock(table),
        commitments=_seals(table),
    )


def board_row(hand: Hand) -> Row:
    # Only an all-in makes a side pot.
    chips = [] if all(spot.stack for spot in hand.players) else [pot.chips for pot in pots(hand)]
    note = f"pot **{hand.pot:,}**"
    if len(chips) > 1:
        parts = [f"main {chips[0]:,}", f"side {' + '.join(f'{side:,}' for side in chips[1:])}"]
        if in_bets := hand.pot - sum(chips):
            parts.append(f"bets {in_bets:,}")
        note += f" ({', '.join(parts)})"
    if hand.over:
        return Row("Board" if hand.board else "No flop", hand.board, note)
    to_come = (None,) * (FULL_BOARD - len(hand.board))
    return Row(story.STREETS[len(hand.board)], hand.board + to_come, note)


def seat_label(deal: Deal, seat: int) -> str:
    name = name_of(deal.owners[seat])
    return f"{name} {_BUTTON}" if seat == len(deal.owners) - 1 else name


def outcomes(hand: Hand) -> list[list[str]]:
    """What a finished hand did to each seat's stack, and why."""
    shown, told = hand.shown, []
    for seat, (spot, stack) in enumerate(zip(hand.players, finishing_stacks(hand), strict=True)):
        net = stack - spot.start
        notes = [f"**+{net:,}**" if net > 0 else f"−{-net:,}"] if net else []
        if seat in shown:
            notes.append(describe(known_cards(hand, seat)))
        elif not spot.live:
            notes.append("folded")
        told.append(notes)
    return told


def _rows(table: "Holdem") -> tuple[Row, ...]:
    deal = table.deal
    owners = [seat.owner for seat in table.seats]
    if not deal:
        return tuple(_onlooker_row(seat, "") for seat in table.seats)
    owners += [owner for owner in deal.owners if owner not in owners]
    ended = outcomes(deal.hand) if deal.hand.over else None
    return (board_row(deal.hand), *(_row(table, deal, owner, ended) for owner in owners))


def _row(table: "Holdem", deal: Deal, owner: Owner, ended: list[list[str]] | None) -> Row:
    chair, hand = table.seats.find(owner), deal.hand
    if owner not in deal.owners:
        return _onlooker_row(table.seats.seat(owner), "in next hand")
    seat = deal.owners.index(owner)
    if ended is None:
        notes = _in_play(hand, seat, table.seats.seat(owner))
    elif chair:
        notes = [f"{chair.stack:,}", *ended[seat], *_absence(chair)]
    else:
        notes = ended[seat] if table.closed else ["left", *ended[seat]]
    cards = hand.players[seat].hole if ended and seat in hand.shown else ()
    return Row(seat_label(deal, seat), cards, " · ".join(notes), active=seat == hand.actor)


def _in_play(hand: Hand, seat: int, chair: Seat) -> list[str]:
    spot = hand.players[seat]
    bet = [f"bet **{spot.bet:,}**"] if spot.bet else []
    if not spot.stack:
        return ["**all-in**", *bet, *(["left"] if chair.left else [])]
    if chair.left:
        return ["left", *bet, "folded"]
    verbs = [m.verb for m in hand.moves if m.seat == seat and m.street == len(hand.board)]
    if spot.folded:
        last = ["folded"]
    elif verbs:
        done = {"blind": "blind", "call": "called", "raise": "raised to"}.get(verbs[-1], "bet")
        last = [f"{done} **{spot.bet:,}**" if spot.bet else "checked"]
    else:
        last = []
    return [f"{spot.stack:,}", *last, *_absence(chair)]


def _onlooker_row(chair: Seat, when_ready: str) -> Row:
    notes = [f"{chair.stack:,}", *([when_ready] if chair.ready else _absence(chair))]
    return Row(name_of(chair.owner), note=" · ".join(filter(None, notes)))


def _absence(chair: Seat) -> list[str]:
    if chair.sitting_out:
        return ["sitting out"]
    if not chair.ready:
        return ["out of chips"]
    return ["missed a turn"] if chair.misses else []


def _story(table: "Holdem") -> tuple[str, ...]:
    lines: list[str] = []
    if deal := table.deal:
        recent = replace(deal.hand, moves=deal.hand.moves[-_STORY_LINES:])
        for heading, moves in story.streets(recent, deal.names):
            lines += [heading, *moves]
    latest = tuple(lines[1:][-_STORY_LINES:])
    return latest if table.closed else latest + table.next_deck.story


def _status(table: "Holdem", context: Context) -> str:
    deal = table.deal
    if deal and deal.hand.actor is not None:
        owed = deal.hand.to_call(deal.hand.actor)
        price = f"{owed:,} to call" if owed else "nothing to call"
        return f"**{deal.names[deal.hand.actor]} to act**, {price}."
    lines = [f"**{line}**" for line in story.verdicts(deal.hand, deal.names)] if deal else []
    if table.closed:
        paid = ", and every stack is back in its wallet" if table.staked else ""
        lines.append(f"The table is closed{paid}.")
    elif table.staked and not context.settings.chips:
        lines.append("Chips are now turned off in this server. Leave pays your stack back.")
    elif not deal:
        step = (
            "Start deals the first hand" if table.seats.can_deal else "Waiting for another player"
        )
        lines.append(f"{len(table.seats.seats)} of {MOST_SEATS} seats taken. {step}.")
    elif not table.seats.can_deal:
        lines.append("The next hand waits for someone to join, rebuy or sit in.")
    return "\n".join(lines)


def _tone(table: "Holdem") -> Tone:
    deal = table.deal
    if table.running:
        return Tone.PLAYING
    if not deal:
        return Tone.NEUTRAL if table.closed else Tone.WAITING
    if not deal.solo:
        return Tone.NEUTRAL
    seat = deal.owners.index(people(deal.owners)[0])
    net = finishing_stacks(deal.hand)[seat] - deal.hand.players[seat].start
    return TONES[outcome_of(net)]


def _clock(table: "Holdem") -> str:
    if table.deal and (actor := table.deal.hand.actor) is not None:
        return "Auto-fold" if table.deal.hand.to_call(actor) else "Auto-check"
    return "" if table.closed else "Closes"


def _seals(table: "Holdem") -> tuple[tuple[str, str], ...]:
    commitments = []
    if table.deal and (commitment := table.deal.deck.commitment):
        commitments.append(("This deal", commitment))
    if not (table.running or table.closed or table.top):
        commitments.append(("Next deal", table.next_deck.commitment))
    return tuple(commitments)
