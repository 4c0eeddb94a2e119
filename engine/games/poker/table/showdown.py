"""How a hand ends on a screen: who leads a run-out, and then who won what, and with which cards."""

from heapq import nlargest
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

_SMALL_TABLE = 4  # with more seats, a phone has room to tell only one pot in full


def percent(chance: float) -> int:
    """It is 0 or 100 only if that is certain."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))


def chances_text(deal: Deal, seat: int) -> Text:
    """For the main pot, and for the largest side pot that this seat plays for."""
    main, *sides = deal.chances
    text = msg_for("a hand's chance", "**{percent}%**", percent=percent(main.shares[seat]))
    if side := max((p for p in sides if seat in p.shares), key=lambda p: p.chips, default=None):
        chance = msg_for(
            "a hand's chance", "side **{percent}%**", percent=percent(side.shares[seat])
        )
        return joined(" · ", text, chance)
    return text


def run_out_status(deal: Deal) -> Text:
    """It names the leaders of the main pot, and of the largest."""
    leaders: dict[int, Text] = {}
    for pot in deal.chances[0], max(deal.chances, key=lambda pot: pot.chips):
        best = max(map(percent, pot.shares.values()))
        ahead = (seat for seat, chance in pot.shares.items() if percent(chance) == best)
        leaders |= {seat: name_of(deal.owners[seat]) for seat in ahead}
    if len(leaders) == len(deal.contenders):
        return msg("🔥 **All-in!** It is even.")
    return plural(
        "🔥 **All-in!** {names} is ahead.",
        "🔥 **All-in!** {names} are ahead.",
        len(leaders),
        names=all_of(leaders.values()),
    )


def showdown_lines(view: HandView) -> list[Text]:
    """Pots that go to the same winners are told together, and the most chips are told in full."""
    verdicts = view.pot_verdicts()
    if not view.hand.shown:
        return verdicts
    by_winners = groupby(enumerate(view.awarded), lambda item: tuple(item[1].shares))
    groups = [dict(pots) for _, pots in by_winners]
    in_full = nlargest(2 if len(view.owners) <= _SMALL_TABLE else 1, groups, key=_chips)
    lines: list[Text | None] = []
    for pots in groups:
        first = min(pots)
        five, others = _five_cards(view, pots[first]), {n: pots[n] for n in pots if n != first}
        if pots in in_full:
            lines += [markup(TROPHY + " {}", verdicts[first]), five, _beaten(view, pots[first])]
        elif first == 0:
            main = msg("Main pot: {names} {chips}", names=_winners(view, pots), chips=pots[0].chips)
            lines.append(_small(joined(" ", main, five)))
        else:
            lines.append(_small(joined(" ", _side_pots(view, pots), five)))
            continue
        lines.append(_small(_side_pots(view, others)) if others else None)
    return list(filter(None, lines))


def _chips(pots: dict[int, AwardedPot]) -> int:
    return sum(pot.chips for pot in pots.values())


def _winners(view: HandView, pots: dict[int, AwardedPot]) -> Text:
    return all_of(view.names[seat] for seat in pots[min(pots)].shares)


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
        names=_winners(view, pots),
        chips=_chips(pots),
    )


def _small(text: Text) -> Text:
    return markup("-# {}", text)
