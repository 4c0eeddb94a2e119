"""Made-up cash hands in PokerStars' text format, played at random by pokerkit."""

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


def random_hand(luck, number):
    """The text of a hand, and each player's net in cents before the rake.

    It may have a newcomer's post or no small blind. Only one player's cards are told when dealt,
    and losers muck.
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
    lines += ["*** SUMMARY ***", f"Total pot {_money(state.total_pushed_amount)} | Rake $0.01"]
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
