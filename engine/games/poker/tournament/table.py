"""One table of a tournament: Hold'em, without anything by which chips or players come and go."""

from typing import Self

from msgspec.structs import replace

from engine.games.game import Action, Context, Game, Wait
from engine.games.poker.field import Field
from engine.games.poker.holdem.change import Change
from engine.games.poker.holdem.deal import Deal, Owner
from engine.games.poker.holdem.game import DEAL_SECONDS, Holdem
from engine.games.poker.holdem.night import Night
from engine.games.poker.holdem.rotation import next_lineup
from engine.games.poker.holdem.seats import MOST_SEATS, Seat, Seats
from engine.games.poker.tournament.levels import Blinds
from engine.games.screen import Choice
from engine.text.messages import Text

# Hold'em's choices that a tournament keeps, by how their names begin.
_KEPT = (
    *("fold", "check", "call", "raise", "allin", "early-", "undo", "time", "sit-in"),
    *("hint", "review", "phh", "show-", "cut"),
)


class _TableChange(Change):
    """Nobody loses a seat here, however long they are away."""

    def _after_hand(self, deal: Deal) -> None:
        pass

    def _free_idle_seats(self) -> None:
        pass


class TournamentTable(Holdem, frozen=True, kw_only=True, tag="tournament table"):
    change_type = _TableChange

    number: int
    for_chips: bool = False
    began: float = 0  # the present wait, by the tournament's clock
    restarts: int = 0  # of this turn's clock, because its player had not been shown it

    @classmethod
    def empty(cls, number: int, seed: str, turn_seconds: int, *, for_chips: bool) -> Self:
        return cls(
            number=number,
            next_deck=cls.new_deck(seed),
            buyin=0,
            seats=Seats(()),
            saved_night=Night(),
            clock=turn_seconds,
            level="normal",
            for_chips=for_chips,
        )

    @property
    def host(self) -> None:
        return None

    @property
    def deals_by_itself(self) -> bool:
        return True

    @property
    def is_for_chips(self) -> bool:
        return self.for_chips

    @property
    def stacks(self) -> dict[Owner, int]:
        """As at the deal, during a hand. Those who have just gone out still sit, to see why."""
        return {seat.owner: seat.stack for seat in self.seats if seat.stack}

    @property
    def due(self) -> float:
        return self.began + self.wait().seconds

    @property
    def free_places(self) -> list[int]:
        return sorted(set(range(MOST_SEATS)) - {seat.place for seat in self.seats if seat.stack})

    @property
    def next_big_blind(self) -> Seat:
        last = self.seats.positions.big if self.seats.positions else -1
        return next(seat for seat in self.seats.after(last) if seat.stack)

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        offered = super().choices(player, replace(context, manager=None))
        return tuple([choice for choice in offered if choice.name.startswith(_KEPT)])

    def check(self, action: Action, context: Context) -> Choice:
        return Game.check(self, action, context)

    def why_not(self, action: Action, context: Context) -> Text:
        return self._why_not(action, context)

    def wait(self) -> Wait:
        return super().wait() if self.deal else Wait(DEAL_SECONDS)

    def without(self, owner: Owner | None = None) -> Self:
        """Without this player, and without any who are out."""
        staying = tuple(seat for seat in self.seats if seat.stack and seat.owner != owner)
        return replace(self, seats=replace(self.seats, seats=staying))

    def with_seat(self, seat: Seat) -> Self:
        return replace(self, seats=self.without().seats.add(seat))

    def dealt(self, number: int, blinds: Blinds, seed: str, field: Field) -> Self:
        """With a new hand, in which nobody has moved yet. `seed` is for the one after.

        `field` has the other tables' stacks.
        """
        table, last = self.without(), self.deal
        # Everyone is dealt in, present or not. Only an arrival waits, and only for the button.
        present = tuple(
            Seat(s.owner, s.stack, place=s.place, owes_blind=s.arriving, posts=s.arriving)
            for s in table.seats
        )
        lineup, posted = next_lineup(
            replace(table.seats, seats=present),
            blinds.small,
            blinds.big,
            last.big_blind_owner if last else None,
        )
        seats = tuple(
            replace(
                seat,
                arriving=seat.owner not in posted,
                had_more_time=seat.had_more_time and posted.get(seat.owner) != blinds.big,
            )
            for seat in table.seats
        )
        waiting = (stack for owner, stack in table.stacks.items() if owner not in posted)
        assert self.clock
        deal = Deal.open(
            number,
            {owner: table.stacks[owner] for owner in posted},
            tuple(max(0, blind) for blind in posted.values()),
            self.next_deck.deck(announced=last is not None).stack(self.top),
            self.clock,
            {owner: blinds.ante for owner, chips in posted.items() if chips == blinds.big},
        )
        deal = replace(
            deal,
            blinds=blinds[:2],
            level=self.level,
            hints_give_moves=self.hints_give_moves,
            folds_absent=True,
            field=replace(field, others=(*field.others, *waiting)),
            last_positions=self.seats.positions,
        )
        return replace(
            self,
            seats=replace(lineup, seats=seats),
            deal=deal,
            previous=last,
            named_blinds=blinds[:2],
            next_deck=self.new_deck(seed),
            top=(),
            turn=self.turn + 1,
        )
