"""Casino blackjack: six decks, bets, and the usual moves."""
