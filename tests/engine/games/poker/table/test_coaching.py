"""When Hint gives moves, and what Review is about."""

import pytest

from engine.games.game import Action
from engine.games.guild_settings import GuildSettings
from engine.text.errors import Refused
from tests.support.holdem import dealt, stacked


def ask(table, player, name):
    return table.game.ask(Action(player, name), table.context)


def notes(table):
    return [note.label for note in table.screen.notes if "Hints" in note.label]


def test_in_practice_a_hint_gives_moves_and_the_host_has_no_switch():
    table = stacked()
    assert ask(table, 0, "hint").with_moves
    assert "full-hints" not in table.labels(0)


def test_for_chips_moves_wait_for_the_host_and_the_next_hand_and_the_table_says_so():
    table = dealt()
    assert (ask(table, 0, "hint").with_moves, notes(table)) == (False, [])
    with pytest.raises(Refused):
        table.press(1, "full-hints")
    table.press(0, "full-hints")
    assert not ask(table, 0, "hint").with_moves
    assert notes(table) == ["Hints give moves from the next hand."]
    table.next_hand()
    assert all(ask(table, player, "hint").with_moves for player in range(3))
    assert notes(table) == ["Hints give moves at this table."]
    table.press(0, "odds-only")  # having had a look, the host cannot deny the others theirs
    assert ask(table, 1, "hint").with_moves
    assert notes(table) == ["Hints give moves until this hand ends."]
    assert not ask(table.next_hand(), 1, "hint").with_moves


def test_review_is_of_the_last_finished_hand_with_no_other_cards_even_after_a_showdown():
    table = stacked()
    with pytest.raises(Refused, match="not finished a hand"):
        ask(table, 2, "review")
    table.play("call call check" + " check" * 9).time_out()
    hand = ask(table, 2, "review").hand
    assert hand.over
    assert [player.hole for player in hand.players] == [(None, None), ("JH", "JD"), (None, None)]
    table.settings = GuildSettings(hints=False)
    with pytest.raises(Refused, match="turned off"):
        ask(table, 2, "review")
