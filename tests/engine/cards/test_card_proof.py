import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.cards import card_proof
from engine.cards.card import PACK
from engine.cards.card_proof import prove_cards
from engine.cards.deck import Deck, NextDeck, shuffle_key
from engine.cards.leaves import commit_leaves, leaf, slots
from engine.cards.proof import read_proof, write_proof
from engine.cards.seed_proof import prove_deck
from engine.text.errors import CommandError
from engine.text.languages import english
from tests.support.command import croupier
from tests.support.fairness_page import documented, run_checker
from tests.support.reference import FIXTURES

# Players hold files like this one, so it must verify for ever. Never write it again.
SAVED = FIXTURES / "proof-2.json"
PROOF = read_proof(SAVED.read_bytes())
FIRST, *REST = PROOF.cards


def two_aces_of_spades():
    """A deck that its host filled with one card, and in all else proved honestly."""
    leaves = (leaf("salt", "AS"),) * 52
    commitment = commit_leaves(leaves)
    return {
        "leaves": leaves,
        "commitment": commitment,
        "key": shuffle_key(commitment, PROOF.phrases),
        "cards": tuple(card_proof.OpenCard(place, "AS", "salt") for place in (1, 2)),
    }


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"commitment": "0" * 64}, "leaves"),
        ({"leaves": PROOF.leaves[::-1]}, "leaves"),
        ({"phrases": PROOF.phrases[:1]}, "phrases"),
        ({"phrases": (), "key": shuffle_key(PROOF.commitment, ())}, "Card 3 "),
        ({"cards": (replace(FIRST, card="2D"), *REST)}, "Card 3 "),
        ({"cards": (replace(FIRST, salt="0"), *REST)}, "Card 3 "),
        ({"cards": (replace(FIRST, place=1), *REST)}, "Card 1 "),
        ({"cards": (FIRST, FIRST, *REST)}, "twice"),
        (two_aces_of_spades(), "twice"),
        ({"cards": tuple(REST)}, "checksum"),
        ({"announced": False}, "checksum"),
    ],
)
def test_we_and_the_documented_script_both_name_a_change(change, named, tmp_path):
    changed = replace(PROOF, **change)
    assert named in english(changed.mismatch())
    theirs = run_checker(changed, tmp_path)
    assert (theirs.returncode, named in theirs.stderr) == (1, True)


def test_the_documented_script_accepts_real_proofs(tmp_path):
    whole = prove_cards(NextDeck.private("seed").deck(announced=False).deal(52)[1], range(1, 53))
    for proof in (PROOF, read_proof(documented("json", 2)), whole):
        assert proof.mismatch() is None
        assert run_checker(proof, tmp_path).stdout == "The proof holds.\n"


@settings(max_examples=40)
@given(seed=st.text(), places=st.sets(st.integers(1, 21)).map(sorted))
def test_a_proof_opens_the_cards_asked_for_and_holds_no_other_secret(seed, places):
    next_deck = NextDeck.private(f"secret {seed}").cut(0, "a phrase")
    dealt, deck = next_deck.deck(announced=True).deal(21)
    written = write_proof(prove_cards(deck, places)).decode()
    proof = read_proof(written)
    assert (proof.mismatch(), proof.commitment) == (None, next_deck.commitment)
    opened = [dealt[place - 1] for place in places]
    assert [each.card for each in proof.cards] == opened
    assert {card for salt, card in slots(deck.seed) if salt in written} == set(opened)
    assert [secret for secret in ("secret", "seed", deck.secret) if secret in written] == []


def test_a_deck_has_only_the_proof_that_it_was_committed_to():
    private = NextDeck.private("seed").deck(announced=True)
    assert prove_deck(private) is None
    assert prove_cards(Deck.shuffled("seed"), []) is None
    assert prove_cards(private.stack(("AS",)), []) is None


@pytest.mark.parametrize(
    "card",
    [
        lambda n: slots(str(n))[0][1],
        lambda n: NextDeck.private(str(n)).deck(announced=True).draw()[0],
        lambda n: NextDeck.private("one").cut(0, str(n)).deck(announced=True).draw()[0],
    ],
    ids=["in a slot", "by seed", "by phrase"],
)
def test_every_card_is_as_likely(card):
    counts = Counter(map(card, range(52 * 40)))
    # Chi-squared with 51 degrees of freedom passes 88 once in 1,000 tries.
    assert sum((counts[each] - 40) ** 2 / 40 for each in PACK) < 88


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("seed", "a", "unknown field `seed`"),
        ("leaves", PROOF.leaves[1:], r"\$\.leaves"),
        ("leaves", ["".join(PROOF.leaves[:2]), "", *PROOF.leaves[2:]], r"\$\.leaves\[0\]"),
        ("cards", [{"place": 0, "card": "AS", "salt": ""}], r"\$\.cards\[0\]\.place"),
        ("cards", [{"place": 53, "card": "AS", "salt": ""}], r"\$\.cards\[0\]\.place"),
        ("phrases", [""] * 10_001, "the limit is 10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_a_proof_is_refused_with_the_cause(field, value, cause):
    with pytest.raises(CommandError, match=cause):
        read_proof(json.dumps(json.loads(SAVED.read_bytes()) | {field: value}))


def test_the_command_shows_each_open_card_in_its_place():
    done = croupier("verify", SAVED)
    assert (done.returncode, done.stderr) == (0, "")
    shown = [PROOF.commitment, "tréfle ♣ 🍀", "🎴 🎴 10♥️ 4♠️ 🎴 🎴 A♠️ 6♣️ Q♦️ J♠️ J♥️\n", "secret"]
    assert [text for text in shown if text not in done.stdout] == []
