"""What every registered game promises, checked during seeded random play."""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import chain, product

import pytest

from engine.cards.card import PACK
from engine.games.game import GUEST, PUBLIC, Action
from engine.games.guild_settings import GuildSettings
from engine.games.menus import Menu
from engine.games.poker.computers.play import COMPUTERS
from engine.games.registry import GAMES
from engine.games.rounds.game import RoundGame
from engine.games.screen import with_names
from engine.games.seated import SeatedGame
from engine.store import history_formats
from engine.store.history_formats import in_english
from engine.tables.past_rounds import proof_of
from engine.text.errors import Refused
from engine.text.languages import language_for
from tests.engine.games.leaks import (
    STRAY_MOVES,
    check_a_hidden_card_has_at_most_one_holder,
    check_a_proof_opens_no_hidden_card,
    check_every_card_is_shown_or_declared,
    check_nothing_leaks,
    every_row,
)
from tests.support.english import rendered
from tests.support.game_json import decode, encode
from tests.support.pseudo_language import installed, latin_words
from tests.support.table import Table
from tests.support.thorough import THOROUGH

PEOPLE = range(6)
STEPS = 70
TEXTS = ("10", "25", "60", "half", "all", "a phrase", "")

SAMPLES = {
    "deck": ["shuffled"],
    "dealer": [GUEST],
    "opponent": [GUEST],
    "seats": [2, 5],
    "ranking": ["standard", "interview"],
    "bet": ["25", "all"],
    "buyin": ["300"],
    "computers": [2],
    "blinds": ["2/5"],
    "clock": [20],
    "level": ["hard"],
    "speed": ["turbo"],
    "stack": ["500"],
    "starts": ["2h"],
    "late": [2],
    "name": ["Friday"],
    "game": ["omaha"],
}
# These change little, so they are given all together or not at all.
TOGETHER = {"speed", "stack", "name", "late", "starts", "game"}
# A poker step is slow to check, so only CI checks every one, for each mix of options and place.
FEW_MIXES = {
    "holdem": [set(), {"computers"}, {"computers", "level", "clock"}, {"buyin", "blinds", "clock"}],
    "omaha": [set(), {"computers", "level"}, {"buyin", "blinds", "clock"}],
    "tournament": [set(), {"buyin"}, {"computers"}, {"buyin", *TOGETHER}],
}
# One table is played in each: an ordinary server, a direct message, and so on.
PLACES = [{}, {"chips": None}, {"settings": GuildSettings(hits_soft_17=True, hints=False)}, {}]


def setups():
    """Every registered game, with each mix of its options that it does not refuse."""
    for name, game in GAMES.items():
        accepted = sorted(game.accepts)
        for values in product(*([None, *SAMPLES[option]] for option in accepted)):
            options = {option: v for option, v in zip(accepted, values, strict=True) if v}
            if len(options.keys() & TOGETHER) not in (0, len(game.accepts & TOGETHER)):
                continue
            if not THOROUGH and name in FEW_MIXES and set(options) not in FEW_MIXES[name]:
                continue
            with suppress(Refused):
                Table(name, **options)
                yield name, options


@pytest.mark.parametrize(("name", "game"), GAMES.items())
def test_every_game_describes_itself_and_is_played_here_with_each_option(name, game):
    played = [options for played, options in setups() if played == name]
    assert {} in played
    assert set().union(*played) == game.accepts
    assert game.__struct_config__.tag == name
    assert all(rendered([game.title, game.short_title, game.rule, game.summary]))


@pytest.mark.parametrize(("name", "options"), list(setups()), ids=str)
def test_random_play_keeps_the_contract(name, options):
    rounds, places = 0, PLACES[:2] if name in FEW_MIXES and not THOROUGH else PLACES
    for number, place in enumerate(places):
        dice = random.Random(f"{name} {sorted(options)} {number}")
        table, shown = Table(name, seed=f"table {number}", **options, **place), set()
        own = {}
        for step in range(STEPS):
            if THOROUGH or step % 3 == 0 or table.just_finished:
                check_state(table, dice)
            check_every_card_is_shown_or_declared(table.game, table.context, shown)
            check_a_hidden_card_has_at_most_one_holder(table.game, table.context, own)
            if table.game.closed:
                break
            take_a_step(table, dice)
        check_the_end(table)
        rounds += len(table.finished)
    assert rounds >= len(places)


@pytest.mark.parametrize(("name", "options"), list(setups()), ids=str)
def test_every_word_of_a_game_comes_from_the_catalog(name, options, tmp_path):
    dice, table, said = random.Random(name), Table(name, **options), []
    for _ in range(STEPS):
        game, context = table.game, table.context
        said += [game.buttons(context), *(game.screen(v, context) for v in (PUBLIC, *game.players))]
        for player, move in product(PEOPLE, STRAY_MOVES):
            try:
                game.check(Action(player, move), context)
            except Refused as refusal:
                said.append(refusal.text)
        if not game.closed:
            take_a_step(table, dice)
    for result in chain(*table.finished):
        said += [result.view.rows(), result.view.story(), result.view.verdict(result.player)]
    with installed(tmp_path, "de"):
        lines = set()
        rendered(said, lambda text: lines.add(language_for("de").render(text)))
    words = latin_words(" ".join(lines).replace("game:Hold'em", ""))  # as it is typed
    assert words <= {game.family, "rules", "computers", *COMPUTERS}


def take_a_step(table, dice):
    before, context = table.game, table.context
    roll = dice.random()
    if roll < 0.015:
        player = dice.choice(PEOPLE)
        table.dismiss(player)
        assert player not in table.game.seated
        assert player not in [wait.on for wait in table.game.waits()]
    elif roll < 0.1 and before.actor in before.seated:
        table.time_out()
    else:
        moves = [(p, c) for p in PEOPLE for c in before.choices(p, context) if not c.private]
        is_scheduled = before.waits()[0].at is not None
        in_lobby = not is_scheduled and any(c.name == "leave" for _, c in moves)
        runs_by_itself = before.waits()[0].on_seats and not in_lobby
        if not moves or (runs_by_itself and roll < (0.15 if before.in_round else 0.6)):
            table.time_out()
            return
        rare = {"leave", "decline", "cut", "end", "forfeit", "cancel", "remove"}
        weights = [
            0.02 if c.name.split("-")[0] in rare else 0.1 if c.discord_only else 1 for _, c in moves
        ]
        ((player, choice),) = dice.choices(moves, weights)
        action = Action(player, choice.name, dice.choice(TEXTS) if choice.prompt else "")
        try:
            step = before.apply(action, context)
        except Refused:
            # Only typed text, or a bet that can no longer be repeated, may sink an offered choice.
            assert choice.prompt or (before.staked and choice.name == "again")
            return
        assert step == before.apply(action, context)
        assert step.game.seated <= before.seated | {player} or is_scheduled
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
    viewer = dice.choice([PUBLIC, *game.players])
    check_nothing_leaks(game, viewer, context, dice, just_finished=table.just_finished)
    for result in game.results() if table.just_finished else ():
        check_a_proof_opens_no_hidden_card(game, result)


def check_screen(game, context):
    buttons = game.buttons(context)
    for viewer in (PUBLIC, *game.players):
        screen = rendered(game.screen(viewer, context))
        assert screen.status or screen.banner
        rows = (f"{row.label} {row.note}" for row in every_row(screen))
        assert named([screen.status or "", screen.banner or "", *screen.story, *rows]) <= set(
            game.players
        )
    assert len({choice.name for choice in buttons}) == len(buttons)
    assert max(Counter(choice.line for choice in buttons).values(), default=0) <= 5
    assert any(not choice.private for choice in buttons) != game.closed or game.name == "tournament"
    assert bool(game.waits()) != game.closed
    assert len({wait.key for wait in game.waits()}) == len(game.waits())
    assert not any(
        seed in repr(game) for seed in re.findall(r'"seed":"(.+?)"', encode(game).decode())
    )


def check_refusals(game, context, player):
    offered = {choice.name for choice in game.choices(player, context)}
    drawn = {choice.name for choice in game.buttons(context)}
    if isinstance(game, SeatedGame):
        check_seat(game, context, player, offered)
    else:
        assert offered <= drawn
    for name in (drawn | STRAY_MOVES) - offered:
        for attempt in (game.apply, game.ask):
            with pytest.raises(Refused) as refusal:
                attempt(Action(player, name, "50"), context)
            assert named([str(refusal.value)]) <= set(game.players)


def check_seat(game, context, player, offered):
    """Its buttons, and those of each menu, are enabled exactly when they are offered."""
    buttons = game.seat_buttons(player, context)
    answers = (
        game.ask(Action(player, c.name), context)
        for c in game.choices(player, context)
        if c.private
    )
    for menu in (Menu(), *(answer for answer in answers if isinstance(answer, Menu))):
        for drawn in (buttons, menu.buttons):
            assert len({choice.name for choice in drawn}) == len(drawn)
        if "more" in offered:
            assert all(c.disabled != (c.name in offered) for c in (*buttons, *menu.buttons))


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
        assert len({(r.player, type(r.view)) for r in results}) == len(results) > 0
        for result in results:
            check_result(result, game)
            won[result.player] += (result.net or 0) if game.staked else 0
    for player, chips in (table.wallets or {}).items():
        assert chips == 1_000 + won[player]


def check_result(result, closed_game):
    words = in_english(result)
    assert words.verdict
    saved = history_formats.decode(history_formats.encode(closed_game.name, True, result))
    assert saved.result == result
    dealt = Counter(card for deck in result.decks for card in deck.dealt)
    assert Counter(card for row in words.rows for card in row.cards if card) <= dealt
    for deck in result.decks:
        undealt = [deck.undealt[at : at + 2] for at in range(0, len(deck.undealt), 2)]
        assert sorted([*deck.dealt, *deck.without, *undealt]) == sorted(PACK * deck.packs)
        assert deck.stacked or proof_of(type(closed_game), result.view, deck).mismatch() is None
        assert not (isinstance(closed_game, RoundGame) and closed_game.withholds_proof(deck))


def named(texts):
    players = set()
    with_names(" ".join(texts), lambda player: players.add(player) or "")
    return players
