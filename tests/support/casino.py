"""Casino tables for tests.

With one seat, `top` reads: the player's card, the upcard, the player's, the hole card, draws.
"""

from tests.support.table import Table


def casino(top="", bet="100", **options):
    return Table("casino", top, bet=bet, **options)


def shared(top, *bets, **options):
    table = casino(top, bets[0], seats=max(2, len(bets)), **options)
    for player, bet in enumerate(bets[1:], 1):
        table.press("join", player, bet)
    return table.press("start")
