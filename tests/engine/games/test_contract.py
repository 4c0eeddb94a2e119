"""What every registered game promises, checked at each step of seeded random play."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from engine.cards.card import PACK
from engine.cards.proof import mismatch, prove
from engine.games.game import GUEST, Action
from engine.games.guild_settings import GuildSettings
from engine.games.registry import GAMES, decode, encode
from engine.games.screen import with_names
from engine.text.errors import Refused
from tests.support.table import Table

PEOPLE = range(6)
TABLES, STEPS = 6, 70
TEXTS = ("10", "25", "60", "half", "all", "a phrase", "")
STRAY_MOVES = {"hit", "double", "start", "again", "join", "accept", "leave", "cut", "fold", "?"}

SETUPS = [
    ("simple", {}),
    ("classroom", {}),
    ("classroom", {"deck": "shuffled"}),
    ("classroom", {"deck": "shuffled", "dealer": GUEST}),
    ("classroom", {"seats": 5}),
    ("classroom", {"deck": "shuffled", "seats": 2, "dealer": GUEST}),
    ("casino", {}),
    ("casino", {"bet": "25"}),
    ("casino", {"bet": "25", "chips": None}),
    ("casino", {"seats": 2}),
    ("casino", {"bet": "all", "seats": 3}),
    (
        "casino",
        {"bet": "15", "seats": 5, "settings": GuildSettings(hits_soft_17=True, hints=False)},
    ),
    ("showdown", {}),
    ("showdown", {"ranking": "standard", "opponent": GUEST}),
    ("showdown", {"ranking": "interview"}),
    ("holdem", {}),
    ("holdem", {"buyin": "300"}),
    ("holdem", {"computers": 2}),
]


def test_every_game_and_option_is_played_here():
    for name, game in GAMES.items():
        options = {option for played, given in SETUPS if played == name for option in given}
        assert (name, {}) in SETUPS
        assert options - {"chips", "settings"} == game.accepts
        assert game.__struct_config__.tag == name
        assert game.title
        assert game.rule
        assert game.summary


@pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
def test_random_play_keeps_the_contract(name, options):
    rounds = 0
    for number in range(TABLES):
        dice = random.Random(f"{name} {sorted(options)} {number}")
        table = Table(name, seed=f"table {number}", **options)
        for _ in range(STEPS):
            check_state(table, dice)
            if table.game.closed:
                break
            take_a_step(table, dice)
        check_the_end(table)
        rounds += len(table.finished)
    assert rounds >= TABLES


def take_a_step(table, dice):
    before, context = table.game, table.context
    roll = dice.random()
    if roll < 0.015:
        player = dice.choice(PEOPLE)
        table.dismiss(player)
        assert player not in table.game.seated
        assert table.game.closed or table.game.wait().on != player
    elif roll < 0.1 and before.wait().on in before.seated:
        table.time_out()
    else:
        moves = [(p, c) for p in PEOPLE for c in before.choices(p, context) if not c.private]
        weights = [0.05 if c.name in {"leave", "decline", "cut"} else 1 for _, c in moves]
        ((player, choice),) = dice.choices(moves, weights)
        action = Action(player, choice.name, dice.choice(TEXTS) if choice.prompt else "")
        try:
            step = before.apply(action, context)
        except Refused:
            # Only typed text, or a bet that can no longer be repeated, may sink an offered choice.
            assert choice.prompt or (before.staked and choice.name == "again")
            return
        assert step == before.apply(action, context)
        assert step.game.seated <= before.seated | {player}
        if step.finished:
            assert step.game.turn > before.turn
        table.take(step)
    assert table.game.turn >= before.turn


def check_state(table, dice):
    game, context = table.game, table.context
    assert decode(encode(game)) == game
    assert game.seated | set(game.stakes) <= set(game.players)
    assert game.staked or not table.ledger
    check_screen(game, context)
    check_refusals(game, context, dice.choice(PEOPLE))
    if not game.closed:
        check_hidden_cards(game, context, dice)


def check_screen(game, context):
    screen, buttons = game.screen(context), game.buttons(context)
    assert screen.status
    words = [screen.status, *screen.story, *(row.label + row.note for row in screen.rows)]
    assert named(words) <= set(game.players)
    assert len({choice.name for choice in buttons}) == len(buttons)
    assert max(Counter(choice.line for choice in buttons).values(), default=0) <= 5
    assert bool(buttons) != game.closed
    assert game.next_deck.seed not in repr(game)


def check_refusals(game, context, player):
    offered = {choice.name for choice in game.choices(player, context)}
    drawn = {choice.name for choice in game.buttons(context)}
    assert offered <= drawn
    for name in (drawn | STRAY_MOVES) - offered:
        for attempt in (game.apply, game.ask):
            with pytest.raises(Refused) as refusal:
                attempt(Action(player, name, "50"), context)
            assert named([str(refusal.value)]) <= set(game.players)


def check_hidden_cards(game, context, dice):
    viewer = dice.choice(game.players)
    seen = view(game, viewer, context)
    for other in with_hidden_cards_changed(game, viewer, dice):
        assert other != game
        assert view(other, viewer, context) == seen


def view(game, player, context):
    choices = game.choices(player, context)
    answers = [game.ask(Action(player, c.name), context) for c in choices if c.private]
    return game.screen(context), game.buttons(context), game.wait(), choices, answers


def with_hidden_cards_changed(game, viewer, dice):
    """Tables that `viewer` must be unable to tell from this one."""
    played = game.deal if game.name == "holdem" else game.round
    if played is None:
        return
    saved, deck = encode(game), played.deck
    yield decode(saved.replace(deck.key.encode(), b"another order of the undealt cards"))
    if game.name == "casino" and game.phase == "playing":
        upcard, hole = played.dealer
        other = dice.choice([card for card in PACK if card != hole])
        dealt = list(deck.dealt)
        dealt[2 * len(played.seats) + 1] = other
        changed = replace(deck, dealt=tuple(dealt), undealt=deck.undealt.replace(other, hole, 1))
        yield replace(game, round=replace(played, dealer=(upcard, other), deck=changed))
    if game.name == "holdem":
        for seat, spot in enumerate(played.hand.players):
            if played.owners[seat] != viewer and seat not in played.hand.shown:
                card = dice.choice(spot.hole)
                other = dice.choice([card for card in PACK if card not in deck.dealt])
                yield decode(saved.replace(f'"{card}"'.encode(), f'"{other}"'.encode()))


def check_the_end(table):
    for _ in range(200):
        if table.game.closed:
            break
        table.time_out()
    game = table.game
    assert game.closed
    assert not game.seated
    assert not game.stakes
    check_screen(game, table.context)

    won = Counter()
    for results in table.finished:
        assert len({result.player for result in results}) == len(results) > 0
        for result in results:
            check_result(result, game)
            won[result.player] += result.net if game.staked else 0
    for player, chips in (table.wallets or {}).items():
        assert chips == 1_000 + won[player]


def check_result(result, closed_game):
    assert result.verdict
    dealt = Counter(card for deck in result.decks for card in deck.dealt)
    assert Counter(card for row in result.rows for card in row.cards if card) <= dealt
    for deck in result.decks:
        undealt = [deck.undealt[at : at + 2] for at in range(0, len(deck.undealt), 2)]
        assert sorted([*deck.dealt, *deck.without, *undealt]) == sorted(PACK * deck.packs)
        assert deck.stacked or mismatch(prove(deck)) is None
        assert not closed_game.withholds_proof(deck)


def named(texts):
    players = set()
    with_names(" ".join(texts), lambda player: players.add(player) or "")
    return players
