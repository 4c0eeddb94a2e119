"""Commitments, Cut, /history and /verify."""

import json
import logging
import re

import pytest

from engine.cards.proof import read_proof
from engine.store import schema
from tests.support.command import croupier


def commitment_on(message):
    """The only one on show, which has a line to itself."""
    (digits,) = re.findall("[0-9a-f]{16,}", message.text)
    assert (len(digits), f"-# {digits}" in message.text.splitlines()) == (32, True)
    return digits


def proof_in(answer):
    (data,) = answer.files.values()
    proof = read_proof(data)
    assert proof.mismatch() is None
    return proof


async def test_a_first_round_is_proved_against_the_commitment_that_came_with_it(alice):
    table = await alice.open("blackjack")
    shown = commitment_on(table)
    assert "This deal" in table.text
    await alice.play(table, "Stand")
    answer = await alice.run("verify")
    proof = proof_in(answer)
    assert "may have come with the cards" in answer.refusal
    assert proof.commitment.startswith(shown)
    assert f"-# {shown}\n-# **Commitment** {proof.commitment}\n" in answer.refusal
    assert " ".join(proof.cards) == " ".join(table.cards)


async def test_a_cut_goes_into_the_promised_deal_and_the_real_verifier_agrees(alice, bob, tmp_path):
    table = await alice.open("poker")
    form = (await alice.press(table, "Cut")).result.modal
    (promised,) = re.findall("[0-9a-f]{64}", json.dumps(form))
    assert (promised[:32], "Next deal" in table.text) == (commitment_on(table), True)
    assert "not in this game" in (await bob.press(table, "Cut")).refusal
    assert "1 to 100" in (await alice.fill(table, "Cut", "   ")).refusal
    await alice.fill(table, "Cut", "my lucky ♣ phrase")
    assert "cut by Alice" in table.text
    assert "lucky" not in table.text
    await alice.play(table, "Play again")
    answer = await alice.run("verify")
    proof = proof_in(answer)
    assert (proof.commitment, proof.phrases) == (promised, ("my lucky ♣ phrase",))
    assert " ".join(proof.cards) == " ".join(table.cards)
    (tmp_path / "proof.json").write_bytes(*answer.files.values())
    assert croupier("verify", str(tmp_path / "proof.json")).returncode == 0


async def test_a_clock_gives_the_time_of_day_as_well_as_the_time_left(alice):
    table = await alice.open("blackjack")
    lines = r"\n-# ⏳ Auto-stand <t:(\d+):R>\n-# at <t:\1:T> · 🔒 This deal\n-# \w+$"
    assert re.search(lines, table.text)


@pytest.mark.parametrize("card_emoji", [True])
async def test_the_check_draws_the_cards_as_faces_and_leaves_a_phrase_as_typed(alice):
    table = await alice.open("poker")
    await alice.fill(table, "Cut", "A♠️")
    await alice.play(table, "Play again")
    answer = await alice.run("verify")
    assert tuple(re.findall(r"<:card_(\w\w):", answer.refusal)) == proof_in(answer).cards
    assert '"A♠️"' in answer.refusal


@pytest.mark.parametrize("card_emoji", [True])
async def test_a_deck_with_too_many_faces_for_a_message_is_given_whole_as_text(server, alice):
    table = await alice.open("blackjack", deck="shuffled")
    for _ in range(11):
        await alice.play(table, "Stand", "Stand", "Play again")
    await alice.play(table, "Stand", "Stand")
    await server.wait(15 * 60 + 2)
    answer = await alice.run("verify")
    assert len(re.findall("[♠♥♦♣]", answer.refusal)) == len(proof_in(answer).cards) == 48
    assert "more than fits" not in answer.refusal


async def test_a_shuffle_mid_hand_is_in_the_proof(alice):
    table = await alice.open("blackjack")
    assert "no finished rounds" in (await alice.run("verify")).refusal
    await alice.play(table, "Shuffle", "Stand")
    assert proof_in(await alice.run("verify")).shuffles == (2,)


async def test_no_seed_is_given_away_while_its_deck_is_in_play(server, carol):
    classroom = await carol.open("blackjack", rules="classroom", deck="shuffled")
    shown = commitment_on(classroom)
    await carol.play(classroom, "Stand", "Stand")
    page = await carol.open("history")
    for answer in (await carol.run("verify"), await carol.press(page, "Verify")):
        assert ("🔒" in answer.refusal, answer.files) == (True, {})
    sent = json.dumps([request.json for request in server.requests])
    assert [secret for secret in server.secrets if secret in sent] == []
    await server.wait(15 * 60 + 2)
    assert proof_in(await carol.run("verify")).commitment.startswith(shown)


async def test_a_holdem_proof_comes_at_once_and_never_opens_a_folded_hand(
    server, alice, bob, tmp_path
):
    table = await alice.open("poker", game="holdem")
    await bob.press(table, "Join")
    shown = commitment_on(table)
    await bob.submit(await bob.ask("Cut"), "my phrase")
    await alice.act("Start", "Fold")
    at_once = [await member.run("verify") for member in (alice, bob)]
    for member in (alice, bob):
        await member.act("Leave")
    for member, first in zip((alice, bob), at_once, strict=True):
        answer, page = await member.run("verify"), await member.open("history")
        proof = proof_in(answer)
        assert (proof, proof.commitment[:32]) == (proof_in(first), shown)
        assert (proof.format, proof.announced, proof.phrases) == (2, True, ("my phrase",))
        assert [" ".join(each.card for each in proof.cards)] == list(filter(None, page.cards))
        download = await member.press(await member.open("privacy"), "Download")
        sent = b"".join([*answer.files.values(), *download.files.values()]).decode()
        assert [secret for secret in server.secrets if secret in sent + answer.refusal] == []
    (tmp_path / "proof.json").write_bytes(*answer.files.values())
    assert croupier("verify", str(tmp_path / "proof.json")).returncode == 0


async def test_the_fixed_classroom_deck_has_no_proof(alice):
    await alice.play(await alice.open("blackjack", rules="classroom"), "Hit", "Hit")
    answer = await alice.run("verify")
    assert "nothing to prove" in answer.refusal
    assert answer.files == {}


async def test_history_pages_through_rounds_and_only_their_player_can_verify_them(
    server, alice, bob
):
    assert "no finished rounds" in (await alice.run("history")).refusal
    showdown = await alice.open("poker")
    server.deal("TS 2H 7D KC 8C")
    await alice.play(await alice.open("blackjack"), "Hit", "Stand")
    answer = await alice.run("history")
    for words in ("1 of 2", "30 days", "draws the 7 of Diamonds", "**Alice wins**"):
        assert words in answer.refusal
    page = answer.message
    assert page.cards == ["TS 2H 7D", "KC 8C"]
    assert page.buttons == ["Older", "Verify", "Review", "1", "Biggest pots"]
    await alice.press(page, "Older")
    assert (page.cards, page.buttons) == (showdown.cards, ["Newer", "Verify", "Biggest pots"])
    number = int(re.search(r"Round (\d+)", page.text)[1])
    proof = proof_in(await alice.run("verify", round=number))
    assert " ".join(proof.cards) == " ".join(showdown.cards)
    assert "no round" in (await bob.run("verify", round=number)).refusal
    assert "no round" in (await alice.run("verify", round=2**53 - 1)).refusal


async def test_history_pages_past_a_damaged_round(server, alice, caplog):
    caplog.set_level(logging.CRITICAL, "engine.store.history")
    first = await alice.open("poker")
    await alice.open("poker")
    damage = schema.history.update().filter_by(id=2).values(round=b"{")
    await server.bot.store.write(0, lambda db: db.change(damage))
    assert "damaged" in (await alice.run("verify")).refusal
    page = await alice.open("history")
    assert ("damaged" in page.text, page.buttons) == (True, ["Older", "1", "Biggest pots"])
    await alice.press(page, "Older")
    assert page.cards == first.cards


async def test_history_is_kept_for_the_stated_time(server, alice):
    await alice.run("poker")
    await server.wait(29 * 24 * 60 * 60)
    page = await alice.open("history")
    assert page.cards
    await server.wait(26 * 60 * 60)
    assert "no finished rounds" in (await alice.run("history")).refusal
    assert "no round" in (await alice.press(page, "Verify")).refusal


async def test_the_longest_phrases_still_fit_in_the_check(server):
    host, *others = members = [server.member(f"M{number}") for number in range(8)]
    table = await host.open("poker", game="holdem")
    for member in others:
        await member.press(table, "Join")
    for member in members:
        await member.submit(await member.ask("Cut"), "\\" * 100)
    await host.play(table, "Start")
    for member in members:
        await member.act("Leave")
    answer = await host.run("verify")
    assert "✅" in answer.refusal
    assert len(proof_in(answer).phrases) == 8


async def test_a_cut_typed_across_a_restart_is_not_mixed_into_a_deck_that_it_never_saw(
    server, alice
):
    table = await alice.open("poker")
    form = await alice.press(table, "Cut")
    await server.restart(down_for=5)
    assert "moved on" in (await alice.submit(form, "my phrase")).private
    assert ("has a new deck" in table.text, "cut by" in table.text) == (True, False)
    await alice.fill(table, "Cut", "my phrase")
    assert "cut by Alice" in table.text
