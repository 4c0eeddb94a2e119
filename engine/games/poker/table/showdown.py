"""How a hand ends on a screen: who leads a run-out, and then who won what, and with which cards."""

from itertools import groupby

from engine.cards.card import hand_text
from engine.games.poker.betting.pots import AwardedPot, known_cards
from engine.games.poker.hand_names import describe
from engine.games.poker.ranking import best_five, best_rank
from engine.games.poker.table.deal import Deal
from engine.games.poker.table.view import HandView, name_of
from engine.text.messages import (
    Number,
    Text,
    Verbatim,
    all_of,
    joined,
    markup,
    msg,
    msg_for,
    plural,
)

TROPHY = "🏆"

_SMALL_TABLE = 4  # with more seats, a phone has room to tell only the main pot in full


def percent(chance: float) -> int:
    """It is 0 or 100 only if that is certain."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


def chance_text(chance: float) -> Text:
    return msg_for("a hand's chance", "**{percent}%**", percent=percent(chance))


def run_out_status(deal: Deal) -> Text:
    percents = [percent(chance) for chance in deal.chances]
    if percents.count(max(percents)) > 1:
        return msg("🔥 **All-in!** It is even.")
    leader = deal.owners[deal.contenders[percents.index(max(percents))]]
    return msg("🔥 **All-in!** {name} is ahead.", name=name_of(leader))


def showdown_lines(view: HandView) -> list[Text]:
    """Pots that go to the same winners are told together, with their five cards once."""
    verdicts = view.pot_verdicts()
    if not view.hand.shown:
        return verdicts
    in_full = 2 if len(view.owners) <= _SMALL_TABLE else 1
    by_winners = groupby(enumerate(view.awarded), lambda item: tuple(item[1].shares))
    lines: list[Text | None] = []
    for at, (_, group) in enumerate(by_winners):
        pots = dict(group)
        first = min(pots)
        five = _five_cards(view, pots[first])
        if at >= in_full:
            lines.append(_small(joined(" ", _side_pots(view, pots), five)))
            continue
        lines += [markup(TROPHY + " {}", verdicts[first]), five, _beaten(view, pots.pop(first))]
        lines.append(_small(_side_pots(view, pots)) if pots else None)
    return list(filter(None, lines))


def _five_cards(view: HandView, pot: AwardedPot) -> Text | None:
    """None if all who played for this pot left, and so mucked."""
    cards = known_cards(view.hand, next(iter(pot.shares)))
    return Verbatim(hand_text(best_five(cards))) if cards else None


def _beaten(view: HandView, pot: AwardedPot) -> Text | None:
    losers = (seat for seat in view.hand.shown if seat in pot.seats and seat not in pot.shares)
    if not (hands := {seat: known_cards(view.hand, seat) for seat in losers}):
        return None
    best = max(hands, key=lambda seat: best_rank(hands[seat]))
    return _small(msg("Beats {name}: {hand}", name=view.names[best], hand=describe(hands[best])))


def _side_pots(view: HandView, pots: dict[int, AwardedPot]) -> Text:
    first, last = min(pots), max(pots)
    return plural(
        "Side pot {numbers}: {names} {chips}",
        "Side pots {numbers}: {names} {chips}",
        len(pots),
        numbers=joined("–", *map(Number, sorted({first, last}))),
        names=all_of(view.names[seat] for seat in pots[first].shares),
        chips=sum(pot.chips for pot in pots.values()),
    )


def _small(text: Text) -> Text:
    return markup("-# {}", text)
