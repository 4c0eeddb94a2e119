import hashlib
from collections import Counter
from types import SimpleNamespace

import msgspec
import pytest

from engine.cards.card import PACK
from engine.cards.deck import Deck, NextDeck, pick
from engine.text.errors import Refused


def assert_uniform(counts, cells, freedom):
    """Pearson's statistic lies within five standard deviations of its mean."""
    expected = counts.total() / cells
    assert len(counts) == cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert abs(statistic - freedom) < 5 * (2 * freedom) ** 0.5


def test_the_published_vector_never_changes():
    deck = Deck.shuffled("croupier", ("lucky seven",))
    assert deck.commitment == hashlib.sha256(b"croupier").hexdigest()
    assert " ".join(deck.deal(52)[0]) == (
        "QC KH JH 8D 4H 7H TD 5D 3S KS 4C QS 8C 7S TS JS 9D QH AS TH 9S 5H 6C 2S KC KD "
        "3C 7D 8H 6D 6S 4S 3H AH TC 2D 7C JD 5S JC 5C 8S 4D 2H AC 9H QD 9C 6H 3D AD 2C"
    )
    assert deck.deal(4)[1].shuffle().deal(4)[0] == ("9C", "AS", "8H", "JC")


def test_every_card_is_as_likely_in_every_place():
    counts = Counter()
    for seed in range(1500):
        counts.update(enumerate(Deck.shuffled(str(seed)).deal(52)[0]))
    assert_uniform(counts, 52 * 52, freedom=51 * 52)


@pytest.mark.parametrize(
    "deck_for",
    [
        lambda text: Deck.shuffled(text, without=PACK[4:]),
        lambda text: Deck.shuffled("one seed", (text,), without=PACK[4:]),
        lambda text: Deck.shuffled(text, without=PACK[4:]).draw()[1].shuffle(),
    ],
    ids=["over seeds", "over phrases", "across a Shuffle"],
)
def test_every_order_of_four_cards_is_as_likely(deck_for):
    decks = (deck_for(str(number)) for number in range(4800))
    assert_uniform(Counter(deck.deal(deck.remaining)[1].dealt for deck in decks), 24, freedom=23)


@pytest.mark.parametrize("below", [3, 52, 312])
def test_a_pick_has_no_modulo_bias(below, monkeypatch):
    # The bias is too slight to sample, so the hash is made to give each possible word once.
    retries = []

    def sha256(text):
        word, attempt = map(int, text.split(b":"))
        if attempt:
            retries.append(word)
        return SimpleNamespace(digest=lambda: (0 if attempt else word).to_bytes(2))

    monkeypatch.setattr("engine.cards.deck.hashlib", SimpleNamespace(sha256=sha256))
    picks = [pick(str(word), below) for word in range(65536)]
    assert retries == list(range(65536 - 65536 % below, 65536))
    assert Counter(picks[: retries[0]]) == dict.fromkeys(range(below), 65536 // below)


@pytest.mark.parametrize("packs", [1, 6])
@pytest.mark.parametrize("without", [(), ("AS", "TH")])
def test_a_deck_deals_each_of_its_cards_once(packs, without):
    deck = Deck.shuffled("seed", packs=packs, without=without)
    cards, deck = deck.deal(deck.remaining)
    assert (sorted(cards + without), deck.remaining) == (sorted(PACK * packs), 0)


def test_shuffle_reorders_the_undealt_cards_and_leaves_the_dealt_ones_alone():
    hand, deck = Deck.shuffled("seed").deal(5)
    decks = [deck, deck.shuffle(), deck.shuffle().shuffle()]
    assert {(each.dealt, each.commitment) for each in decks} == {(hand, deck.commitment)}
    orders = {each.deal(47)[0] for each in decks}
    assert len(orders) == 3
    assert all(sorted(hand + order) == sorted(PACK) for order in orders)


def test_a_saved_deck_goes_on_with_the_same_cards():
    deck = Deck.shuffled("seed", ("cut",), packs=6).deal(9)[1].shuffle()
    assert msgspec.json.decode(msgspec.json.encode(deck), type=Deck).deal(20) == deck.deal(20)


def test_stacked_cards_come_first_and_leave_nothing_to_commit_to():
    deck = Deck.shuffled("seed").stack(("5D", "AS"))
    cards, _ = deck.deal(52)
    assert (cards[:2], sorted(cards), deck.commitment) == (("5D", "AS"), sorted(PACK), None)
    with pytest.raises(Refused, match="named 2 times, but the deck holds 1"):
        deck.stack(("KH", "KH"))


def test_a_cut_changes_the_deal_but_not_the_commitment():
    next_deck = NextDeck("seed")
    uncut, cut = (each.deck(announced=True) for each in (next_deck, next_deck.cut(0, "mine")))
    assert cut.commitment == uncut.commitment == next_deck.commitment
    assert cut.deal(10)[0] != uncut.deal(10)[0]


def test_a_second_cut_replaces_only_that_players_phrase():
    next_deck = NextDeck("seed").cut(0, "first").cut(1, "other").cut(0, "  on \n reflection ")
    assert sorted(next_deck.deck(announced=True).phrases) == ["on reflection", "other"]


@pytest.mark.parametrize("phrase", ["", " \n", "x" * 101, "\ud800"], ids=ascii)
def test_a_phrase_that_a_proof_could_not_hold_is_refused(phrase):
    with pytest.raises(Refused, match="phrase"):
        NextDeck("seed").cut(0, phrase)


def test_a_deck_takes_sixteen_cuts():
    next_deck = NextDeck("seed", tuple((player, "x") for player in range(16)))
    assert len(next_deck.cut(3, "again").cuts) == 16
    with pytest.raises(Refused, match="16 times"):
        next_deck.cut(16, "one more")


def test_a_log_line_cannot_show_a_seed():
    assert "secret" not in f"{Deck.shuffled('secret')} {NextDeck('secret')}"
