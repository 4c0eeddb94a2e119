"""Find the cards in any game's state, and change those that a viewer may not see."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.cards.card import PACK
from engine.cards.deck import Deck


def cards_in(value):
    """Every card that `value` holds, but for a deck's own and those chosen to go on top of one."""
    return {part for _, part in _parts(value) if isinstance(part, str) and part in PACK}


def card_at(value, path):
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def lookalikes(game, viewer, dice):
    """Tables that `viewer` must be unable to tell from this one."""
    decks = {path: part for path, part in _parts(game) if isinstance(part, Deck)}
    for path, deck in decks.items():
        yield _with(game, path, replace(deck, key="another order of the undealt cards"))
    for path in game.hidden_cards(viewer):
        card, dealt = card_at(game, path), {card for deck in decks.values() for card in deck.dealt}
        other = dice.choice([card for card in PACK if card not in dealt])
        changed = _with(game, path, other)
        for deck_path, deck in decks.items():
            if deck.dealt.count(card) == 1:  # of two in a shoe, either could be the hidden one
                changed = _with(changed, deck_path, _dealing(deck, other, instead_of=card))
        yield changed


def _dealing(deck, other, instead_of):
    dealt = tuple(other if card == instead_of else card for card in deck.dealt)
    return replace(deck, dealt=dealt, undealt=deck.undealt.replace(other, instead_of, 1))


def _parts(value, path=()):
    yield path, value
    if isinstance(value, Struct) and not isinstance(value, Deck):
        children = ((name, child) for name, child in asdict(value).items() if name != "top")
    else:
        children = enumerate(value) if isinstance(value, tuple | list) else ()
    for step, child in children:
        yield from _parts(child, (*path, step))


def _with(value, path, new):
    if not path:
        return new
    step, *rest = path
    if isinstance(step, int):
        return (*value[:step], _with(value[step], rest, new), *value[step + 1 :])
    return replace(value, **{step: _with(getattr(value, step), rest, new)})
