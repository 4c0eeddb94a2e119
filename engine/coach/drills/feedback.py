"""What is said once a spot is answered: whether that was right, why, and what it cost."""

from collections.abc import Iterator

from engine.coach.blackjack.reasons import best_move_and_why
from engine.coach.blackjack.wording import MOVE_NAMES, hand_total
from engine.coach.drills.screens import move_name
from engine.coach.drills.spot import BlackjackSpot, HoldemSpot, Spot
from engine.coach.figures import amount, chance, percent
from engine.games.blackjack.points import DEALER_STANDS
from engine.games.poker.betting.pots import pot_odds
from engine.games.poker.hand_names import describe_hole
from engine.text.messages import Text, bold, joined, msg, plural

_NOTICEABLE = 0.02  # between the pot odds and what the prizes make a call need
_NEVER = 0.005  # a share that rounds to 0%


def verdict(spot: Spot, move: str) -> Text:
    """With the cost of a wrong move or, after the right one, of the next best."""
    best = move_name(spot, spot.answer)
    if move != spot.answer:
        return joined("\n", msg("❌ **The answer is {move}.**", move=best), _cost(spot, move))
    second = sorted(spot.costs, key=spot.costs.__getitem__)[1]
    return joined("\n", msg("✅ **Right: {move}.**", move=best), _cost(spot, second))


def why(spot: Spot) -> Text:
    if isinstance(spot, BlackjackSpot):
        return joined("\n", *_in_blackjack(spot))
    if spot.kind == "river":
        return joined("\n", joined(" ", *_on_the_river(spot)), *_rivals_hands(spot))
    return joined(" ", *(_facing_an_all_in(spot) if spot.pushed else _first_in(spot)))


def _cost(spot: Spot, move: str) -> Text:
    cost, name = spot.costs[move], move_name(spot, move)
    if isinstance(spot, BlackjackSpot):
        lost = msg("{move} costs **{number}% of your bet** on average.")
        return lost.fill(move=name, number=amount(100 * cost))
    if spot.prizes:
        lost = msg("{move} costs about **{number}% of the prizes**.")
    else:
        lost = msg("{move} costs about **{number} big blinds**.")
    return lost.fill(move=name, number=amount(cost))


def _in_blackjack(spot: BlackjackSpot) -> Iterator[Text]:
    yield best_move_and_why(spot.question, spot.values)
    if spot.answer in ("hit", "stand") and hand_total(spot.question)[0] < DEALER_STANDS:
        busts = (spot.values["stand"] + 1) / 2  # standing on so little wins only then
        yield msg("With this card, the dealer busts {share} of the time.", share=chance(busts, 0))
    yield msg("Your hand against each card:")
    for move, upcards in spot.chart.items():
        yield msg("• {move}: {value}", move=MOVE_NAMES[move], value=upcards)


def _first_in(spot: HoldemSpot) -> Iterator[Text]:
    share = chance(spot.played, 0)
    if spot.kind == "opening":
        yield plural(
            "With {count} player still to act, a strong player raises about {share} of hands.",
            "With {count} players still to act, a strong player raises about {share} of hands.",
            len(spot.hand.live) - 1,
            share=share,
        )
        yield from _own_hand(spot)
        return
    if spot.steals < _NEVER:
        yield msg("An all-in here will be called.")
    else:
        unopposed = msg("An all-in takes the blinds unopposed about {often} of the time.")
        yield unopposed.fill(often=chance(spot.steals, 0))
    if spot.played == 1:
        yield msg("It pays with any two cards.")
    else:
        yield msg("It pays with {share} of hands.", share=share)
        yield from _own_hand(spot)
    if spot.prizes:
        yield from _pressure(spot)


def _own_hand(spot: HoldemSpot) -> Iterator[Text]:
    yield msg("Yours is one of them.") if spot.answer == "raise" else msg("Yours is too weak.")
    if spot.weakest:
        weakest = bold(describe_hole(spot.weakest))
        yield msg("Of hands like it, the weakest to play is {hand}.", hand=weakest)


def _pressure(spot: HoldemSpot) -> Iterator[Text]:
    """How the stacks on the bubble speak for the answer, if they do."""
    hand = spot.hand
    assert hand.actor is not None
    own = spot.stacks[hand.actor]
    is_shortest, covers = own == min(spot.stacks), all(spot.stacks[s] <= own for s in hand.live)
    if spot.answer == "fold":
        if not (is_shortest or covers):
            yield msg("A larger stack can put you out, while a shorter one might have gone first.")
    elif covers:
        yield msg("Whoever calls you risks going out with nothing.")
    elif is_shortest:
        yield msg("As the shortest stack, you cannot wait for someone else to go out.")


def _facing_an_all_in(spot: HoldemSpot) -> Iterator[Text]:
    hand = spot.hand
    assert hand.actor is not None
    if spot.pushed == 1:
        against = msg(
            "A strong player makes this all-in with any two cards, and against those you win "
            "about **{equity}**."
        )
    else:
        against = msg(
            "A strong player makes this all-in with about {share} of hands, and against those you "
            "win about **{equity}**."
        )
    yield against.fill(share=chance(spot.pushed, 0), equity=chance(spot.equity, 0))
    for_chips = pot_odds(hand, hand.actor)
    if spot.needed - for_chips < _NOTICEABLE:
        yield _needed(spot)
    else:
        yield msg(
            "For chips a call would need {odds}, but with a prize at risk it needs **{needed}**.",
            odds=chance(for_chips, 0),
            needed=chance(spot.needed, 0),
        )


def _needed(spot: HoldemSpot) -> Text:
    return msg("At this price, a call needs **{needed}**.", needed=chance(spot.needed, 0))


def _on_the_river(spot: HoldemSpot) -> Iterator[Text]:
    yield msg(
        "You win about **{equity}** against the hands that play like this.",
        equity=chance(spot.equity, 0),
    )
    if "fold" in spot.costs:
        yield _needed(spot)
    if spot.is_bluff:
        yield msg(
            "So bluff: your rival folds about **{often}** of the time, and this bet needs only "
            "{needed} to do better than a showdown.",
            often=chance(spot.steals, 0),
            needed=chance(spot.steals_needed, 0),
        )
    elif spot.answer == "raise":
        yield msg("Enough worse hands will pay, so make the pot bigger.")
    elif spot.answer == "call" and "raise" in spot.costs:
        yield msg("A bigger pot would drive out worse hands, and keep the better ones in.")


def _rivals_hands(spot: HoldemSpot) -> Iterator[Text]:
    """In whole percents, which add up to 100 and to the equity that is shown."""
    tied = round(100 * spot.ties)
    worse = round(100 * spot.equity - tied / 2)
    yield msg("Of your rival's hands:")
    for line, points in (
        (msg("• {share} beat yours"), 100 - tied - worse),
        (msg("• {share} tie (half a win)"), tied),
        (msg("• {share} lose to yours"), worse),
    ):
        if points:
            yield line.fill(share=percent(points / 100, 0))
