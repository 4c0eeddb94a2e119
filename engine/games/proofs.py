"""Which proof a player gets of a finished round."""

from engine.cards.card_proof import prove_cards
from engine.cards.deck import Deck
from engine.cards.proof import Proof
from engine.cards.seed_proof import prove_deck
from engine.games.game import Game
from engine.games.results import RoundView


def proof_of(game: type[Game], view: RoundView, deck: Deck) -> Proof | None:
    """None for a stacked deck, and for one that only a seed which must stay secret could prove."""
    return prove_cards(deck, view.seen_places()) if game.hides_folded_cards else prove_deck(deck)
