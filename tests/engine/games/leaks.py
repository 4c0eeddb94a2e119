"""The checks that a game shows no hidden card, and declares each one that it hides."""

from msgspec.structs import replace

from engine.cards.seed_proof import SeedProof
from engine.games.game import NEWCOMER, PUBLIC, Action
from engine.games.seated import SeatedGame
from engine.tables.past_rounds import proof_of
from engine.text.errors import Refused
from tests.support.hidden_cards import card_at, cards_in, lookalikes

STRAY_MOVES = {"hit", "double", "start", "again", "join", "accept", "leave", "cut", "fold", "?"}
# Those that a game may refuse with a reason of their own, though no button offers them.
STRAY_MOVES |= {"hint", "review", "cards", "phh", "split", "insure", "rebet", "rebuy", "next"}


def every_row(screen):
    last_hand = every_row(screen.last_hand) if screen.last_hand else ()
    return (*screen.rows, *screen.seats, *screen.notes, *last_hand)


def check_nothing_leaks(game, viewer, context, dice, *, just_finished=False):
    seen = all_that_is_seen(game, viewer, context, just_finished)
    for other in lookalikes(game, viewer, dice):
        assert other != game
        assert all_that_is_seen(other, viewer, context, just_finished) == seen


def all_that_is_seen(game, viewer, context, just_finished):
    seen = [game.screen(PUBLIC, context), game.buttons(context), game.waits()]
    seen += refusals(game, NEWCOMER, context)
    if viewer is not PUBLIC:
        choices = game.choices(viewer, context)
        seen += [game.screen(viewer, context), choices, *refusals(game, viewer, context)]
        seen += [game.seat_buttons(viewer, context)] if isinstance(game, SeatedGame) else []
        seen += [game.ask(Action(viewer, c.name), context) for c in choices if c.private]
        results = game.results() if just_finished else ()
        seen += [replace(result, decks=()) for result in results if result.player == viewer]
    return seen


def check_a_proof_opens_no_hidden_card(game, result):
    """A seed opens its whole deck, so only a round that hides nothing may be proved by one."""
    shown = cards_in(result.view)
    for deck in result.decks:
        proof = proof_of(type(game), result.view, deck)
        if isinstance(proof, SeedProof):
            assert not game.hidden_cards(result.player), "a seed gives away a hidden card"
        elif proof:
            assert sorted(each.card for each in proof.cards) == sorted(shown)


def refusals(game, player, context):
    """Why each move that is not offered is refused, and each unreadable answer to a prompt."""
    offered = {choice.name: choice for choice in game.choices(player, context)}
    for name in sorted(
        STRAY_MOVES | set(offered) | {choice.name for choice in game.buttons(context)}
    ):
        if name not in offered or offered[name].prompt:
            try:
                game.apply(Action(player, name, ""), context)
            except Refused as refusal:
                yield name, refusal.text


def check_a_hidden_card_has_at_most_one_holder(game, context, own):
    """The leak test trusts `hidden_cards`, so a game must not excuse itself by declaring less.

    `own` gathers what each player has seen.
    """
    hidden = {player: set(game.hidden_cards(player)) for player in (*game.players, NEWCOMER)}
    for path in game.hidden_cards(PUBLIC):
        holders = [player for player in hidden if path not in hidden[player]]
        assert len(holders) <= 1, f"{path} is visible to more than one player"
        for holder in holders:
            own.setdefault(holder, set()).update(cards_in(every_row(game.screen(holder, context))))
            has_gone = isinstance(game, SeatedGame) and holder not in game.seated
            assert has_gone or card_at(game, path) in own[holder], (
                f"{path} is visible, but is not shown"
            )


def check_every_card_is_shown_or_declared(game, context, shown):
    """`shown` gathers what the public has seen, since a card need not stay on the screen."""
    shown |= cards_in(every_row(game.screen(PUBLIC, context)))
    hidden = {card_at(game, path) for path in game.hidden_cards(PUBLIC)}
    assert cards_in(game) - shown - hidden == set()
