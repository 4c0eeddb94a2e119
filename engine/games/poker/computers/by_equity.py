"""Every level, in a variant with no trained strategy: sampled equity against the price."""

from typing import NamedTuple

from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import pot_odds
from engine.games.poker.computers.easy import PlayStyle, raised_by
from engine.games.poker.sampled_equity import sampled_equity


class Skill(NamedTuple):
    hands: int  # sampled for a decision, over all the players in it
    reading: float  # how much stronger it takes a rival to be for a bet of the pot
    looseness: float  # added to its equity when it weighs a call
    sizing: float  # added to its style's usual bet


SKILLS = {
    "easy": Skill(hands=250, reading=0, looseness=0.06, sizing=-0.1),
    "normal": Skill(hands=600, reading=0.8, looseness=0.02, sizing=0.1),
    "hard": Skill(hands=1_500, reading=2, looseness=0, sizing=0.4),
}
_EXPECTED_CALLERS = 2  # before the flop, most who have not come in will fold
_CALL_READS_AS = 0.3  # of a bet


def play_by_equity(hand: Hand, skill: Skill, style: PlayStyle, noise: bytes) -> Hand:
    """Play for the actor."""
    seat, roll = hand.actor, noise[0] / 256
    assert seat is not None
    rivals = _rivals(hand, seat)
    strengths = [skill.reading * _shown_strength(hand, rival) for rival in rivals]
    deals = skill.hands // (len(rivals) + 1)
    equity = sampled_equity(hand, seat, strengths, deals, int.from_bytes(noise))
    behind = sum(player.due for player in hand.players) - 1
    raised = sum(m.verb in ("bet", "raise") and m.street == len(hand.board) for m in hand.moves)
    # From 0 for an equal share of the pot, to 1 for all of it.
    edge = (equity * (len(rivals) + 1) - 1) / len(rivals)
    owed = hand.to_call(seat)
    if hand.board:
        acts_last = not behind and len(hand.board) == 5
        is_strong = edge + style.aggression > (0.6 if raised else 0.3)
        bluffs = not raised and roll < style.bluffs / len(rivals) ** 2
        raises = bluffs or (is_strong and (acts_last or roll < 1 - style.traps))
    else:
        raises = edge + style.aggression / 2 > 0.05 + 0.01 * behind + 0.1 * raised
    if raises and hand.raises():
        return raised_by(hand, style.sizing + skill.sizing)
    needed = pot_odds(hand, seat, rivals) + 0.01 * behind
    stays = equity + skill.looseness + style.looseness > needed
    return hand.call() if stays or not owed else hand.fold()


def _rivals(hand: Hand, seat: int) -> list[int]:
    live = sorted((s for s in hand.live if s != seat), key=lambda s: -hand.players[s].bet)
    if hand.board:
        return live
    come_in = sum(hand.players[s].acted or not hand.players[s].stack for s in live)
    return live[: max(come_in, _EXPECTED_CALLERS)]


def _shown_strength(hand: Hand, rival: int) -> float:
    """Their bets and calls since the flop, each as a share of the pot that it met."""
    strength, pot = 0.0, 0
    bets: dict[tuple[int, int], int] = {}
    for move in hand.moves:
        before = bets.get((move.street, move.seat), 0)
        chips = move.amount - before if move.verb == "raise" else move.amount
        if move.verb == "return":
            chips = -chips
        elif move.street and move.seat == rival:
            strength += min(1, chips / pot) * (_CALL_READS_AS if move.verb == "call" else 1)
        bets[move.street, move.seat] = before + chips * (move.verb != "ante")
        pot += chips
    return strength
