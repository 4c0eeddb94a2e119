"""Members with the same name can be told apart."""

import pytest

from cogs.render.names import fill_names
from engine.store.members import ERASED, Member
from engine.text.languages import ENGLISH


def shown(*names, ids=(9101, 9202, 9303), **how):
    members = dict(enumerate(map(Member, ids, names)))
    return [fill_names(f"{{{player}}}", members, ENGLISH, **how) for player in members]


@pytest.mark.parametrize(
    "twin",
    ["Alex", "aLEX", "Al\u200bex", "Alex\u3164", "A\ufe0flex\u2800", "Al ex", "\uff21lex"],
)
def test_only_those_whose_names_look_alike_are_marked(twin):
    assert shown("Alex", twin, "Alexa") == ["Alex#101", f"{twin}#202", "Alexa"]


def test_names_that_differ_in_what_is_cut_off_have_the_same_mark_at_every_length():
    names = "Christopher A", "Christopher B", "Christina Long"
    assert shown(*names, longest=10) == ["Chris…#101", "Chris…#202", "Christina…"]
    assert shown(*names) == ["Christopher A#101", "Christopher B#202", "Christina Long"]
    assert shown("Christina", "Christine", longest=8) == ["Chr…#101", "Chr…#202"]


@pytest.mark.parametrize("name", ["Computer", "dealer", "🤖 Owl", "🤖Bob", "Fox", ERASED.name])
def test_a_member_who_is_named_like_no_person_is_marked(name):
    assert shown(name, "Ann") == [f"{name}#101", "Ann"]


def test_a_name_that_cannot_be_seen_is_given_one():
    assert shown("\u3164") == ["Player"]
    assert shown("\u3164", "", "player") == ["Player#101", "Player#202", "player#303"]


def test_a_mark_cannot_be_copied_into_a_name():
    assert shown("Alex", "Alex", "Alex#101", escaped=False)[::2] == ["Alex#101", "Alex#101#303"]


def test_ids_that_end_alike_still_give_different_marks():
    assert shown("Al", "Al", "Al", ids=(1007, 2007, 3007)) == ["Al#007", "Al#007-2", "Al#007-3"]


def test_a_label_is_not_escaped():
    assert shown("a_b", "A_B") == ["a\\_b#101", "A\\_B#202"]
    assert shown("a_b", "A_B", "@c*", escaped=False) == ["a_b#101", "A_B#202", "@c*"]


async def test_a_mark_outlasts_leaving_and_a_restart_and_is_in_refusals(server):
    first, second = server.member("Alex"), server.member("alex")
    host, guest = f"Alex#{first.id % 1000:03}", f"alex#{second.id % 1000:03}"
    server.deal("TS 9S 8H 7D 7S TH")
    table = await first.open("blackjack", rules="casino", seats=2)
    await second.play(table, "Join")
    lobby = table.text.partition("2 of 2")[0]
    assert (host in lobby, guest in lobby) == (True, True)
    await second.play(table, "Leave")
    await server.restart()
    await second.play(table, "Join")
    assert table.text.startswith(lobby)
    await first.play(table, "Start")
    assert f"waiting for {host}." in (await second.press(table, "Hit")).refusal
