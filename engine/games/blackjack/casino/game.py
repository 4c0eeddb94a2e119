"""Casino blackjack's table: the bets, and the chips that move for them."""

from collections.abc import Mapping
from typing import Literal, Self

from engine.games.blackjack.casino.round import CASINO_PACKS, CasinoRound
from engine.games.blackjack.casino.shared_screen import shared_screen
from engine.games.blackjack.casino.view import CasinoView, bet_note
from engine.games.blackjack.moves import DOUBLE, INSURE, NO_INSURANCE, SPLIT
from engine.games.blackjack.terms import server_terms
from engine.games.common import JOIN, PRACTICE_CHIPS, START, practice_note, practice_title
from engine.games.game import HOST, Action, Answer, Context, Options, Step, Transfer
from engine.games.guild_settings import LARGEST_STAKE, LEAST_BET, OPENING_CHIPS
from engine.games.rounds.game import RoundGame
from engine.games.rounds.seating import AGAIN
from engine.games.screen import Choice, Prompt, Screen, who
from engine.games.stakes import BET_EXAMPLES, read_bet
from engine.structs import replace
from engine.text.errors import Refused
from engine.text.messages import Number, Text, joined, markup, msg, msg_for, plural

_PRACTICE_BET = 100
_BET_BOX = msg("Your bet"), BET_EXAMPLES
_JOIN_FORM = Prompt(msg("Join the table"), *_BET_BOX)
_CHANGE_BET = Choice(
    "rebet",
    msg_for("button", "Change bet"),
    prompt=Prompt(msg("Change bet"), *_BET_BOX),
    opens_round=True,
)
_CHANGE_SHARED_BET = replace(_CHANGE_BET, line=START.line)  # too wide beside Join on a phone
_AUTO_DECLINE = msg_for("before a time", "Auto-decline")
_SOFT_17 = {True: msg("The dealer hits soft 17."), False: msg("The dealer stands on soft 17.")}

_Charge = Literal["bet", "double", "split", "insurance"]
_CHARGES: dict[str, _Charge] = {
    DOUBLE.name: "double",
    SPLIT.name: "split",
    INSURE.name: "insurance",
}


class Casino(RoundGame[CasinoRound], frozen=True, kw_only=True, tag="casino"):
    name = "casino"
    family = "blackjack"
    title = msg("Casino blackjack")
    short_title = msg_for("game", "Casino")
    rule = msg("An ace is 1 or 11, and blackjack pays 3:2.")
    summary = msg(
        "One to five seats against the dealer, with six decks shuffled every round. An ace is 1 or "
        "11, blackjack pays 3:2 and ties push. Double on any two cards, split equal values into up "
        "to four hands (aces get one card each), surrender for half the bet, or insure against an "
        "ace. The dealer peeks for blackjack, and stands on soft 17 unless the server says "
        "otherwise. With no bet it is practice."
    )
    view_type = CasinoView
    accepts = frozenset({"bet", "seats"})
    packs = CASINO_PACKS

    bets: Mapping[int, int]  # each player's latest bet, which Play again repeats

    @classmethod
    def start(cls, options: Options, seed: str, context: Context) -> Step:
        staked = options.bet is not None and context.balances is not None
        game = cls._table(options, seed, staked=staked, bets={})
        bet = _PRACTICE_BET if options.bet is None else game._read_bet(HOST, options.bet, context)
        step = replace(game, bets={HOST: bet})._deal_if_ready(context, announced=False)
        return game._charged(step, HOST, bet, "bet")

    @property
    def stakes(self) -> Mapping[int, int]:
        if not self.staked or self.closed or self.phase == "finished":
            return {}
        if self.phase == "lobby":
            return {player: self.bets[player] for player in self.lobby.players}
        return {seat.player: seat.stake for seat in self.current.seats}

    @property
    def _offers_insurance(self) -> bool:
        return self.in_round and self.current.stage == "insurance"

    def view(self, viewer: int | None) -> CasinoView:
        played = self.current
        over = played.stage == "over"
        return CasinoView(
            seats=tuple(replace(seat, decisions=()) for seat in played.seats),
            dealer=played.dealer if over else played.dealer[:1],
            payouts=tuple([seat.payout(played.dealer) for seat in played.seats]) if over else (),
            events=played.events,
            turn=None if over else (played.seat_at, played.hand_at),
            insuring=played.stage == "insurance",
            undecided=played.undecided,
        )

    def choices(self, player: int, context: Context) -> tuple[Choice, ...]:
        choices = RoundGame.choices(self._asking(player), player, context)
        return tuple(
            self._join_with_bet(context) if c is JOIN and self.staked else c for c in choices
        )

    def screen(self, viewer: int | None, context: Context) -> Screen:
        screen = super().screen(viewer, context)
        hits = context.settings.hits_soft_17 if self.phase == "lobby" else self.current.hits_soft_17
        rule = joined(" ", self.rule, _SOFT_17[hits])
        if self.phase != "lobby" and len(self.dealt_in) > 1 and not context.in_terminal:
            screen = shared_screen(screen, self.view(viewer), self._wallets_note(context))
        if self._offers_insurance:
            screen = replace(screen, clock=_AUTO_DECLINE)
        if not self.staked:
            return replace(screen, title=practice_title(self.title), rule=rule)
        status, undecided = screen.status, self.round.undecided if self.round else ()
        if len(undecided) == 1 and INSURE not in self._moves(context):
            status = joined(" ", status, msg("You have too few chips for it."))
        return replace(screen, rule=rule, status=status)

    def terms(self, context: Context) -> tuple[Text, ...]:
        low, high = context.settings.min_bet, context.settings.max_bet
        bets = msg("Bets: **{low} to {high}**", low=low, high=high)
        decks = msg("Six decks, shuffled every round")
        return (bets if self.staked else PRACTICE_CHIPS, decks, *server_terms(context))

    def seat_note(self, player: int) -> Text:
        return bet_note(self.bets[player])

    def verdict_note(self, player: int, context: Context) -> Text | None:
        if not self.staked:
            return None if context.in_terminal else practice_note(self.current.net(player))
        balance = self._balances(context).get(player)
        return None if balance is None else msg("Balance: {chips}.", chips=balance)

    def _wallets_note(self, context: Context) -> Text | None:
        """As `verdict_note`, for a whole table at once."""
        if not self.staked:
            return PRACTICE_CHIPS
        each = [markup("{} {}", who(p), Number(n)) for p, n in self._balances(context).items()]
        return msg("Balances: {balances}", balances=joined(" · ", *each)) if each else None

    def _balances(self, context: Context) -> dict[int, int]:
        """Of those who were dealt in, unless their season's end has reset the wallets."""
        known = {} if context.season_over else context.balances or {}
        return {player: known[player] for player in self.dealt_in if player in known}

    def _join_with_bet(self, context: Context) -> Choice:
        """Its form gives the terms, since a Join on a result pays before the lobby is shown."""
        note = joined("\n", *self.terms(context), _SOFT_17[context.settings.hits_soft_17])
        return replace(JOIN, prompt=replace(_JOIN_FORM, note=note))

    def _seating_choices(self, player: int) -> tuple[Choice, ...]:
        choices = list(super()._seating_choices(player))
        if AGAIN in choices or self._has_bet_down(player):
            choices.append(_CHANGE_SHARED_BET if self.lobby.shared else _CHANGE_BET)
        return tuple(choices)

    def _has_bet_down(self, player: int) -> bool:
        return self.phase == "lobby" and player in self.seated

    def _sit(self, action: Action, context: Context) -> Step:
        player = action.player
        if self._has_bet_down(player):
            return self._change_bet(player, action.text, context)
        if action.name == _CHANGE_BET.name or (action.name == JOIN.name and self.staked):
            bet = self._read_bet(player, action.text, context)
        elif self.staked:
            bet = self._same_bet(player, context)
        else:
            bet = self.bets.get(player) or next(iter(self.bets.values()))
        betting = replace(self, bets={**self.bets, player: bet})
        return self._charged(RoundGame._sit(betting, action, context), player, bet, "bet")

    def _change_bet(self, player: int, text: str, context: Context) -> Step:
        """The old bet is returned, so that the new one is checked and booked like any other."""
        bet = self._read_bet(player, text, context, returned=self.bets[player])
        if bet == self.bets[player]:
            return Step(self)
        step = self._charged(
            Step(replace(self, bets={**self.bets, player: bet})), player, bet, "bet"
        )
        return replace(step, transfers=self._refunds(player) + step.transfers)

    def _new_round(self, context: Context, *, announced: bool) -> Self:
        deck, game = self._take_deck(context, announced=announced)
        bets = {player: self.bets[player] for player in self.lobby.players}
        dealt = CasinoRound.deal(deck, bets, hits_soft_17=context.settings.hits_soft_17)
        return replace(game, round=dealt, bets=bets)

    def _moves(self, context: Context) -> tuple[Choice, ...]:
        played = self.current
        if not self.staked:
            return played.moves()
        balance = context.balance(played.seat.player)
        return tuple(move for move in played.moves() if played.cost(move.name) <= balance)

    def _asking(self, player: int) -> Self:
        """This table as if it were the player's turn, if they have yet to answer Insurance."""
        if self.round and player in self.round.undecided:
            return replace(self, round=self.round.asking(player))
        return self

    def _move(self, action: Action, context: Context) -> Step:
        game, move = self._asking(action.player), action.name
        played = game.current.with_decision(move, game._moves(context)).play(move)
        # `turn` stays the same until all have answered Insurance, so simultaneous presses count.
        step = Step(replace(self, round=played)) if played.undecided else self._advance(played)
        if move in _CHARGES:
            return self._charged(step, action.player, game.current.cost(move), _CHARGES[move])
        return step

    def _answer(self, action: Action, context: Context) -> Answer:
        return RoundGame._answer(self._asking(action.player), action, context)

    def _timed_out(self) -> CasinoRound:
        if not self._offers_insurance:
            return super()._timed_out()
        played, decline = self.current, NO_INSURANCE.name
        while played.undecided:
            played = played.with_decision(decline, played.moves(), "timeout").play(decline)
        return played

    def _payouts(self) -> tuple[Transfer, ...]:
        dealer, seats = self.current.dealer, self.current.seats if self.staked else ()
        return tuple(
            Transfer(s.player, s.payout(dealer).returned, -s.stake, "payout") for s in seats
        )

    def _why_not(self, action: Action, context: Context) -> Text:
        played = self._asking(action.player).round
        moves = played.moves() if played and action.player == played.actor else ()
        if played and action.name in {move.name for move in moves}:
            cost, balance = played.cost(action.name), context.balance(action.player)
            return plural(
                "That takes {count} more chip, and you have {balance}.",
                "That takes {count} more chips, and you have {balance}.",
                cost,
                balance=balance,
            )
        return super()._why_not(action, context)

    def _charged(self, step: Step, player: int, chips: int, reason: _Charge) -> Step:
        """`step`, with chips moved from the wallet to the table before anything is paid."""
        if not self.staked:
            return step
        return replace(step, transfers=(Transfer(player, -chips, chips, reason), *step.transfers))

    def _read_bet(self, player: int, text: str, context: Context, returned: int = 0) -> int:
        if not self.staked:
            return read_bet(text, context, low=LEAST_BET, high=LARGEST_STAKE, holding=OPENING_CHIPS)
        settings, balance = context.settings, context.balance(player) + returned
        if why_not := context.why_no_stakes:
            raise Refused(why_not)
        high = min(settings.max_bet, balance)
        return read_bet(text, context, low=settings.min_bet, high=high, holding=balance)

    def _same_bet(self, player: int, context: Context) -> int:
        bet = self.bets[player]
        try:
            return self._read_bet(player, str(bet), context)
        except Refused as refusal:
            again = msg("You cannot bet {chips} again.", chips=bet)
            raise Refused(joined(" ", again, refusal.text)) from None
