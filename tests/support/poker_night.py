"""Hold'em tables in the simulated server, with cards that the tests know."""

from engine.cards.card import card_text

# Heads-up, Alice has the button: Bob is dealt first, and she acts first.
BOB, ALICE, BOARD = "KS KH", "AS AH", "2C 7D 9C 3S JD"
# Three-handed she has it too, and acts first. Bob is the small blind, and Carol the big.
CAROL = "QS QH"


async def start(host, *others, **options):
    """Deal the first hand, and return the public message."""
    table = await host.open("poker", **options or {"game": "holdem"})
    for member in others:
        await member.press(table, "Join")
    await host.act("Start")
    return table


def on_turn(members):
    """The member whose seat offers Fold, if anyone's does."""
    return next((member for member in members if "Fold" in member.seat.buttons), None)


def cards_in(text, cards):
    return [card for card in cards.split() if card_text(card) in text]


def with_choice(custom_id, choice):
    """A button that is not on show, at the same table and turn."""
    return f"{custom_id.rpartition(':')[0]}:{choice}"
