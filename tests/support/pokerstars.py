"""Made-up hands in PokerStars' text format: two small ones, and any that pokerkit plays."""

from decimal import Decimal

import pokerkit
from pokerkit import Automation

from engine.cards.card import PACK

_AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)
_NAMES = ["ace 1", "O'Kay", "x[2]", "Ünal", "a.b.c", "#one", 'say"hi"', "two=2", "last_"]
_CARDS = [card[0] + card[1].lower() for card in PACK]

WALK = """\
PokerStars Hand #11: Tournament #5, $1+$0.10 USD Hold'em No Limit - Level II (50/100) - 2020/01/02
Table '5 1' 9-max Seat #4 is the button
Seat 1: small (1000 in chips)
Seat 2: big (2000 in chips)
Seat 4: button (3000 in chips)
small: posts the ante 10
big: posts the ante 10
button: posts the ante 10
small: posts small blind 50
big: posts big blind 100
*** HOLE CARDS ***
Dealt to button [7c 2d]
button: folds
small: folds
Uncalled bet (50) returned to big
big collected 130 from pot
*** SUMMARY ***
Total pot 130 | Rake 0
Seat 2: big (big blind) collected (130)
"""
SHOWDOWN = """\
PokerStars Hand #12:  Hold'em No Limit ($5/$10 USD) - 2020/01/02 3:04:05 ET
Table 'Test II' 6-max Seat #4 is the button
Seat 1: red ($1200 in chips)
Seat 2: blue ($2000 in chips)
Seat 4: green ($300.50 in chips)
red: posts small blind $5
blue: posts big blind $10
*** HOLE CARDS ***
Dealt to blue [Kh Kd]
green: folds
red: raises $20 to $30
blue: calls $20
*** FLOP *** [2c 3d 8h]
red: checks
blue: bets $1500
red: calls $1170 and is all-in
Uncalled bet ($330) returned to blue
*** TURN *** [2c 3d 8h] [9s]
*** RIVER *** [2c 3d 8h 9s] [Jd]
*** SHOW DOWN ***
red: shows [Ah Ad] (a pair of Aces)
blue: shows [Kh Kd] (a pair of Kings)
red collected $2397 from pot
*** SUMMARY ***
Total pot $2400 | Rake $3
Board [2c 3d 8h 9s Jd]
Seat 1: red (small blind) showed [Ah Ad] and won ($2397) with a pair of Aces
"""


def random_hand(luck, number, *, totals=False):
    """The text of a hand, and each player's net in cents before the rake.

    It may have a newcomer's post or no small blind. Only one player's cards are told when dealt,
    and losers muck. With `totals` it says who collects what, and has no rake.
    """
    count = luck.choice([2, 2, 3, 4, 6, 9])
    names, cards = luck.sample(_NAMES, count), luck.sample(_CARDS, 2 * count + 5)
    holes, board = [cards[5 + 2 * seat :][:2] for seat in range(count)], cards[:5]
    stacks = [luck.randint(51, luck.choice([200, 1000, 5000])) for _ in range(count)]
    blinds = [10, 25] + [0] * (count - 2)
    if count > 3 and luck.random() < 0.2:
        blinds[luck.randrange(2, count)] = -25
    elif count > 2 and luck.random() < 0.1:
        blinds[:2] = 25, 0
    state = pokerkit.NoLimitTexasHoldem.create_state(
        _AUTOMATIONS, True, 0, blinds, 25, stacks, count, mode=pokerkit.Mode.CASH_GAME
    )
    first_seat, hero = luck.randrange(count), luck.randrange(count)
    chairs = [(first_seat + seat) % count + 1 for seat in range(count)]
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.10/$0.25 USD) - 2020/01/02 3:04:05 ET",
        f"Table 'Test II' 9-max Seat #{chairs[-1]} is the button",
        *sorted(
            f"Seat {chair}: {name} ({_money(stack)} in chips)"
            for chair, name, stack in zip(chairs, names, stacks, strict=True)
        ),
    ]
    for seat in (1, 0) if count == 2 else range(count):
        if bet := state.bets[seat]:
            lines.append(
                f"{names[seat]}: posts {'big' if bet == 25 else 'small'} blind {_money(bet)}"
            )
    lines += ["*** HOLE CARDS ***", f"Dealt to {names[hero]} [{' '.join(holes[hero])}]"]
    for seat, hole in enumerate(holes):
        state.deal_hole("".join(hole), seat)
    live = set(range(count))
    while state.status:
        if (seat := state.actor_index) is not None:
            bets = list(state.bets)
            lines.append(f"{names[seat]}: {(move := _move(state, luck))}")
            live -= {seat} if move == "folds" else set()
        elif state.can_burn_card():
            lines.append(_street(state, board))
        else:
            state.show_or_muck_hole_cards(True)
    if len(live) > 1:
        lines.append("*** SHOW DOWN ***")
        pushes = [op for op in state.operations if isinstance(op, pokerkit.ChipsPushing)]
        for seat in sorted(live):
            shows = luck.random() < 0.5 or any(push.amounts[seat] for push in pushes)
            shown = f"shows [{' '.join(holes[seat])}] (a hand)" if shows else "mucks hand"
            lines.append(f"{names[seat]}: {shown}")
    elif totals and bets[winner := min(live)]:  # pokerkit leaves all of it out of the pot
        lines.append(f"Uncalled bet ({_money(bets[winner])}) returned to {names[winner]}")
    for push in state.operations if totals else ():
        if isinstance(push, pokerkit.ChipsPushing):
            won = zip(names, push.amounts, strict=True)
            lines += [f"{name} collected {_money(cents)} from pot" for name, cents in won if cents]
    pot, rake = _money(state.total_pushed_amount), _money(0 if totals else 1)
    lines += ["*** SUMMARY ***", f"Total pot {pot} | Rake {rake}"]
    return "\n".join(lines) + "\n", list(state.payoffs)


def _move(state, luck):
    owed, price, whim = state.checking_or_calling_amount, max(state.bets), luck.random()
    # Unlike pokerkit, the site does not let a short all-in reopen the betting.
    short = 0 < state.completion_betting_or_raising_amount < 25
    if whim < 0.25 and not short and state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        total = luck.choice([least, most, luck.randint(least, min(most, 3 * least))])
        state.complete_bet_or_raise_to(total)
        if not price:
            return f"bets {_money(total)}"
        return f"raises {_money(total - price)} to {_money(total)}"
    if owed and whim > 0.6:
        state.fold()
        return "folds"
    state.check_or_call()
    return f"calls {_money(owed)}" if owed else "checks"


def _street(state, board):
    dealt = len(state.board_cards)
    new = board[dealt : dealt + 1 if dealt else 3]
    state.burn_card("??")
    state.deal_board("".join(new))
    so_far = f"[{' '.join(board[:dealt])}] " if dealt else ""
    name = {0: "FLOP", 3: "TURN", 4: "RIVER"}[dealt]
    return f"*** {name} *** {so_far}[{' '.join(new)}]"


def _money(cents):
    return f"${Decimal(cents) / 100:.2f}".removesuffix(".00")
