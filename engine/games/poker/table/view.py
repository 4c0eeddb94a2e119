"""A hand as one viewer sees it: with their own hole cards, and any that were shown."""

from typing import Self

from engine.games.poker.betting import story
from engine.games.poker.betting.hand import usual_blinds
from engine.games.poker.betting.pots import known_cards, nets_after, pots
from engine.games.poker.betting.verdicts import verdicts
from engine.games.poker.hand_names import describe
from engine.games.poker.histories.hand_history import HandHistory
from engine.games.poker.histories.phh_writer import write_phh
from engine.games.poker.ranking import FULL_BOARD
from engine.games.poker.table.deal import Deal, HandFacts, Owner, people
from engine.games.poker.table.question import PokerReview
from engine.games.results import Attachment, Result, RoundView, outcome_of
from engine.games.screen import Row, who
from engine.structs import replace
from engine.text.messages import Number, Text, Verbatim, bold, joined, markup, msg, msg_for

HERO = "Hero"  # as hand histories call the player whose file it is
BOARD = msg_for("poker", "Board")
FOLDED = msg_for("a seat", "folded")
NO_PROOF = msg(
    "This hand has no proof. It was dealt by an earlier version of me, whose proofs would give "
    "away folded cards."
)


def name_of(owner: Owner) -> Text:
    return who(owner) if isinstance(owner, int) else Verbatim(f"🤖 {owner}")


def signed(net: int) -> Text:
    return markup("**+{}**" if net > 0 else "−{}", Number(abs(net))) if net else Number(0)


class HandView(HandFacts, RoundView, frozen=True, kw_only=True):
    @classmethod
    def of(cls, deal: Deal, viewer: int | None) -> Self:
        facts = {name: getattr(deal, name) for name in HandFacts.__struct_fields__}
        return replace(cls(**facts), hand=deal.hand.face_down(deal.hidden_seats(viewer)))

    @property
    def names(self) -> list[Text]:
        return [name_of(owner) for owner in self.owners]

    def rows(self) -> tuple[Row, ...]:
        seats = enumerate(zip(self.hand.players, self.outcomes(), strict=True))
        seen = (
            Row(self.seat_label(seat), player.hole, joined(" · ", *notes) if notes else None)
            for seat, (player, notes) in seats
            if any(player.hole)
        )
        return (self.board_row(), *seen)

    def story(self) -> tuple[Text, ...]:
        hand, names = self.hand, self.names
        moves = story.flattened(story.streets(hand, names, hand.moves))
        return (*moves, *story.showdown(hand, names))

    def status(self) -> Text:
        actor = self.hand.actor
        assert actor is not None
        name = name_of(self.owners[actor])
        if owed := self.hand.to_call(actor):
            return msg("**{name} to act**, {chips} to call.", name=name, chips=owed)
        return msg("**{name} to act**, nothing to call.", name=name)

    def verdict(self, player: int) -> Text:
        return joined(" ", *self.pot_verdicts())

    def seen_places(self) -> tuple[int, ...]:
        dealt = *(card for player in self.hand.players for card in player.hole), *self.hand.board
        return tuple(place for place, card in enumerate(dealt, 1) if card)

    def history(self, player: int, suffix: str = "") -> HandHistory:
        """Other people are named by their number in the game, and a `suffix`, never as members."""
        hand, hero = self.hand, self.owners.index(player)
        names = [
            f"Player{owner + 1}{suffix}" if isinstance(owner, int) else f"Bot {owner}"
            for owner in self.owners
        ]
        names[hero] = HERO
        return HandHistory(
            names=names,
            stacks=[each.start for each in hand.players],
            blinds=list(self.posted or usual_blinds(hand.min_bet, len(names))),
            hand=hand.face_down(set(range(len(names))) - {hero, *hand.shown}),
            number=self.number,
            hero=hero,
            awarded=self.awarded,
        )

    def attachment(self, player: int) -> Attachment:
        text = write_phh(self.history(player))
        return Attachment(f"{self.hand.variant_name}-hand-{self.number}.phh", text)

    def review(self, player: int) -> PokerReview:
        """Without even the cards of a showdown, which came after every decision."""
        seat = self.owners.index(player)
        hand = self.hand.seen_by(seat)
        return PokerReview(
            self.number, hand, seat, self.field, self.timeouts, self.free_calls, self.left_at
        )

    def pot_verdicts(self) -> list[Text]:
        return [bold(verdict) for verdict in verdicts(self.hand, self.awarded, self.names)]

    def board_row(self) -> Row:
        hand = self.hand
        if hand.over:
            return Row(BOARD if hand.board else msg("No flop"), hand.board, self._pot_note())
        to_come = (None,) * (FULL_BOARD - len(hand.board))
        return Row(story.STREETS[len(hand.board)], hand.board + to_come, self._pot_note())

    def seat_label(self, seat: int) -> Text:
        name = name_of(self.owners[seat])
        has_button = seat == len(self.owners) - 1
        return markup("{} 🔘", name) if has_button else name

    def nets(self) -> list[int]:
        """What each seat won or lost in the finished hand."""
        return nets_after(self.hand, self.awarded)

    def outcomes(self) -> list[list[Text]]:
        """What the finished hand did to each seat's stack, and why."""
        hand, shown, told = self.hand, self.hand.shown, []
        for seat, net in enumerate(self.nets()):
            notes: list[Text] = []
            if net:
                notes.append(signed(net))
            if seat in shown:
                notes.append(describe(known_cards(hand, seat)))
            elif not hand.players[seat].live:
                notes.append(FOLDED)
            told.append(notes)
        return told

    def pot_sizes(self) -> list[int]:
        """The main pot and the side pots, or nothing while no all-in has made any."""
        all_in = not all(player.stack for player in self.hand.players)
        return [pot.chips for pot in self.awarded or pots(self.hand)] if all_in else []

    def _pot_note(self) -> Text:
        hand, chips = self.hand, self.pot_sizes()
        if len(chips) < 2:
            return msg("pot **{pot}**", pot=hand.pot)
        if bets := hand.pot - sum(chips):
            message = msg("pot **{pot}** (main {main}, side {sides}, bets {bets})")
        else:
            message = msg("pot **{pot}** (main {main}, side {sides})")
        sides = joined(" + ", *map(Number, chips[1:]))
        return message.fill(pot=hand.pot, main=chips[0], sides=sides, bets=bets)


def hand_results(deal: Deal, view_type: type[HandView] = HandView) -> tuple[Result, ...]:
    """For the history and statistics of each person in a finished hand."""

    def seen_by(player: int) -> Result:
        view = view_type.of(deal, player)
        net = view.nets()[deal.owners.index(player)]
        outcome, won = outcome_of(net), net if view.is_counted else None
        return Result(player=player, outcome=outcome, view=view, net=won, decks=(deal.deck,))

    return tuple(map(seen_by, people(deal.owners)))
