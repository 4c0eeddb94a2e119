"""Casino blackjack: six decks, bets, and the usual moves."""

__all__: list[str] = []
