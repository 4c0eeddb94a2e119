"""Read a PokerStars hand by playing its lines through our own rules."""

from collections import Counter

from engine.games.poker.betting.hand import Cards, Hand
from engine.games.poker.histories.cards import show, undealt
from engine.games.poker.histories.hand_history import HandHistory, idle_check
from engine.games.poker.histories.pokerstars_lines import Event, Transcript, at, parse
from engine.games.poker.histories.pokerstars_seats import POSTS, dealt_in, forced_bets
from engine.games.poker.histories.pokerstars_totals import checked_payout
from engine.games.poker.histories.units import Unit
from engine.structs import replace
from engine.text.errors import CommandError
from engine.text.quoting import shortened


def read_pokerstars(text: str, first_line: int = 1) -> HandHistory:
    """A hand that has its summary is refused unless it agrees with the site's totals."""
    transcript = parse(text, first_line)
    play = _Play(transcript)
    for event in transcript.events:
        with at(event.line):
            play.apply(event)
    if transcript.summary is None:
        return play.history()._replace(is_cut_short=True)
    play.finish(transcript.summary)
    history = play.history()
    payout = checked_payout(transcript, history, play.seats, play.unpaid, play.second_board)
    return history._replace(payout=payout, decision=play.last_decision())


class _Play:
    def __init__(self, transcript: Transcript) -> None:
        names = dealt_in(transcript)
        self.seats = {name: seat for seat, name in enumerate(names)}
        self._names = [shortened(name) for name in names]
        stacks = [transcript.seats[name].stack for name in names]
        events = *transcript.events, *(transcript.summary or ())
        total, cap = transcript.total.amount if transcript.total else 0, transcript.cap or 0
        blinds = transcript.small_blind, transcript.big_blind
        amounts = *blinds, transcript.rake, total, cap, *(e.amount for e in events)
        self._unit = unit = Unit.fitting([*stacks, *amounts])
        self._stacks: list[int | None] = list(map(unit.chips, stacks))
        in_play = [unit.chips(min(stack, cap or stack)) for stack in stacks]
        antes, self._blinds, matched = forced_bets(transcript, self.seats, in_play, unit)
        self._hand = Hand.open(
            in_play,
            [(None,) * transcript.variant.hole_cards] * len(names),
            self._blinds,
            min(max(self._blinds), unit.chips(transcript.big_blind)),
            antes=antes,
            matched_antes=matched,
            variant=transcript.variant,
            small_blind=unit.chips(transcript.small_blind),
            antes_count=True,
        )
        self._hero: int | None = None
        self._decision: Hand | None = None
        self._departure: str | None = None  # the first move that our own tables would not allow
        self._mucks: list[int] = []
        self._showed: set[int] = set()
        self.second_board: Cards = ()
        # By seat, what our rules take and then return, but the site never took.
        self.unpaid: Counter[int] = Counter()

    def history(self) -> HandHistory:
        return HandHistory(
            self._names,
            self._stacks,
            self._blinds,
            self._hand,
            self._unit,
            hero=self._hero,
            decision=self._departure,
        )

    def last_decision(self) -> Hand | str:
        if self._hero is None:
            return 'No player\'s cards are given by a "Dealt to" line.'
        return self._decision or self._departure or f"{self._names[self._hero]} had no decision."

    def apply(self, event: Event) -> None:
        if event.verb == "board":
            self._deal(event.cards)
        elif event.verb == "second board":
            self.second_board = event.cards
        elif event.verb not in (*POSTS, "away"):
            self._act(self.seats[event.name], event)

    def finish(self, summary: list[Event]) -> None:
        hand = self.history().finished()
        for event in summary:
            with at(event.line):
                if event.verb == "board" and event.cards != hand.board:
                    raise CommandError("That is not the board that was dealt.")
                if event.verb == "show" and (seat := self.seats.get(event.name)) is not None:
                    hand = show(hand, seat, event.cards, self._names[seat])
        for seat in self._mucks:
            # When it is run twice, a hand may be shown on one board and mucked on the other.
            if seat not in self._showed and seat in hand.shown:
                hand = hand.muck(seat)
        self._hand = hand

    def _deal(self, board: Cards) -> None:
        hand = idle_check(self._hand)
        if hand.actor is not None:
            raise CommandError(f"It is {self._names[hand.actor]}'s turn.")
        if board[: len(hand.board)] != hand.board:
            raise CommandError("That is not the board that was dealt.")
        self._hand = hand.deal(undealt(hand, board[len(hand.board) :]))

    def _act(self, seat: int, event: Event) -> None:
        if event.cards:
            self._hand = show(self._hand, seat, event.cards, self._names[seat])
        match event.verb:
            case "dealt" if self._hero is None or event.name == "Hero":
                self._hero = seat
            case "show":
                self._showed.add(seat)
            case "muck":
                self._mucks.append(seat)
            case "fold" if seat != self._hand.actor:
                self._fold_out_of_turn(seat, event)
            case "check" if self._hand.betting_done:
                pass
            case "fold" | "check" | "call" | "bet" | "raise":
                self._move(seat, event)

    def _fold_out_of_turn(self, seat: int, event: Event) -> None:
        """The site folds a player who has left, and one who is all-in but sitting out."""
        hand = self._hand
        if seat not in hand.live or len(hand.live) == 1:
            raise CommandError(f"{self._names[seat]} has no hand left to fold.")
        folded = replace(hand, actor=seat).fold()
        self._hand = folded if folded.actor is None else replace(folded, actor=hand.actor)
        self._depart(event)

    def _move(self, seat: int, event: Event) -> None:
        hand = self._hand if seat == self._hand.actor else idle_check(self._hand)
        if hand.actor != seat:
            who = "nobody" if hand.actor is None else self._names[hand.actor]
            raise CommandError(f"It is {who}'s turn.")
        if seat == self._hero:
            self._decision = None if self._departure else hand
        player, chips = hand.players[seat], self._unit.chips(event.amount)
        cost = chips - player.bet if event.verb == "raise" else chips
        if cost > player.stack or (event.all_in and cost < player.stack):
            raise CommandError(f"{self._names[seat]} has {self._unit.text(player.stack)}.")
        if event.verb == "fold":
            self._hand = hand.fold()
        elif event.verb in ("check", "call"):
            self._hand = self._call(hand, seat, cost)
        else:
            self._hand = self._raise(hand, seat, player.bet + cost, event)

    def _call(self, hand: Hand, seat: int, cost: int) -> Hand:
        owed = hand.to_call(seat)
        # After a short big blind, the site asks only for as much as a rival can match.
        if (
            not min(owed, hand.rival_reach(seat) - hand.players[seat].bet)
            <= cost
            <= max(owed, hand.price - hand.players[seat].bet)
        ):
            raise CommandError(f"A call here is {self._unit.text(owed)}.")
        self.unpaid[seat] += owed - cost
        return hand.call()

    def _raise(self, hand: Hand, seat: int, total: int, event: Event) -> Hand:
        if total in (allowed := hand.raises()):
            return hand.raise_to(total)
        if allowed and total > allowed[-1]:
            raise CommandError(f"A bet or raise here is to at most {self._unit.text(allowed[-1])}.")
        player = hand.players[seat]
        if total >= hand.rival_reach(seat) <= hand.price:  # nobody can call it, so it is a call
            self.unpaid[seat] += player.bet + hand.to_call(seat) - total
            return hand.call()
        if total <= hand.price or all(hand.players[other].stack for other in hand.live):
            least = self._unit.text(min(player.reach, hand.price + hand.full_raise))
            raise CommandError(f"A bet or raise here is to at least {least}.")
        # Rooms differ on what may follow a short all-in, and the site is the judge of its own.
        self._depart(event)
        return replace(hand, full_raise=0).raise_to(total)

    def _depart(self, event: Event) -> None:
        self._departure = self._departure or (
            f"The move on line {event.line.number} is outside the rules that the coach knows."
        )
