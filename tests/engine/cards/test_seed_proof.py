import hashlib
import json
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.cards.card import PACK
from engine.cards.deck import Deck
from engine.cards.proof import read_proof, write_proof
from engine.cards.proof_text import claims
from engine.cards.seed_proof import prove_deck
from engine.tables.seeds import new_seed
from engine.text.errors import CommandError
from engine.text.languages import english
from tests.support.command import croupier
from tests.support.english import rendered
from tests.support.fairness_page import documented, run_checker
from tests.support.reference import ROOT

# Players hold files like this one, so it must verify for ever. Never write it again.
SAVED = ROOT / "tests" / "fixtures" / "proof-1.json"
PROOF = read_proof(SAVED.read_bytes())
CHANGES = [
    ({"seed": PROOF.seed[:-1] + "3"}, "seed"),
    ({"commitment": "0" * 64}, "commitment"),
    ({"phrases": ("lucky Seven", PROOF.phrases[1])}, "phrases"),
    ({"phrases": PROOF.phrases[::-1]}, "phrases"),
    ({"phrases": PROOF.phrases[:1]}, "phrases"),
    ({"phrases": ("".join(PROOF.phrases),)}, "phrases"),
    ({"key": "0" * 64}, "key"),
    ({"cards": (*PROOF.cards[:-1], "2D")}, "Card 20 "),
    ({"cards": PROOF.cards[1:]}, "Card 1 "),
    ({"shuffles": ()}, "Card 5 "),
    ({"shuffles": (4, 7)}, "Card 8 "),
    ({"packs": 5}, "Card 1 "),
    ({"held_out": ()}, "Card 1 "),
    ({"cards": PROOF.cards[:-1]}, "checksum"),
    ({"announced": not PROOF.announced}, "checksum"),
    ({"shuffles": (*PROOF.shuffles, len(PROOF.cards))}, "checksum"),
]


@pytest.fixture
def script(tmp_path):
    return partial(run_checker, folder=tmp_path)


@settings(max_examples=60)
@given(
    seed=st.text(),
    phrases=st.lists(st.text(), max_size=3).map(tuple),
    packs=st.sampled_from([1, 6]),
    without=st.lists(st.sampled_from(PACK), unique=True, max_size=10).map(tuple),
    runs=st.lists(st.integers(0, 8), max_size=5),
)
def test_whatever_a_deck_deals_is_proved(seed, phrases, packs, without, runs):
    deck = Deck.shuffled(seed, phrases, packs=packs, without=without)
    for run in runs:
        deck = deck.deal(run)[1].shuffle()
    written = write_proof(prove_deck(deck))
    assert written.isascii()
    assert (read_proof(written).mismatch(), read_proof(written).cards) == (None, deck.dealt)


def test_a_stacked_deck_has_no_proof():
    assert prove_deck(Deck.shuffled("seed").stack(("AS",))) is None


@pytest.mark.parametrize(("change", "named"), CHANGES)
def test_we_and_the_documented_script_both_name_a_change(change, named, script):
    changed = replace(PROOF, **change)
    assert named in english(changed.mismatch())
    theirs = script(changed)
    assert theirs.returncode == 1
    assert named in theirs.stderr


def test_any_card_changed_to_any_other_is_named():
    for place, dealt in enumerate(PROOF.cards):
        for card in {*PACK, "??"} - {dealt}:
            cards = (*PROOF.cards[:place], card, *PROOF.cards[place + 1 :])
            assert english(replace(PROOF, cards=cards).mismatch()) == (
                f"Card {place + 1} is '{card}' in the proof, but the shuffle deals '{dealt}'."
            )


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"held_out": ("AS",) * 7}, "held-out card 'AS'"),
        ({"held_out": ("S2",)}, "held-out card 'S2'"),
        ({"shuffles": (4, 7, 7, 21)}, "Shuffle"),
        ({"cards": PACK * 6}, "312 cards, but the deck held 309"),
    ],
)
def test_a_deal_that_could_not_happen_is_named(change, named):
    assert named in english(replace(PROOF, **change).mismatch())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a proof"),
        ("[]", "Expected `object`"),
        ('{"format": 1}', "missing required field `commitment`"),
        ('{"format": 3, "new": 1}', "has format 3"),
        ('{"seed": "changed",' + SAVED.read_text()[1:], 'gives "seed" 2 times'),
        ('{"x": ' + "[" * 100_000, "not a proof"),
        *(
            (json.dumps(json.loads(SAVED.read_bytes()) | {field: value}), cause)
            for field, value, cause in [
                ("seed", 7, r"\$\.seed"),
                ("seed", "\ud800", "not a proof"),
                ("packs", 10**9, r"\$\.packs"),
                ("shuffles", [-1], r"\$\.shuffles"),
                ("winner", "me", "unknown field `winner`"),
            ]
        ),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_a_proof_is_refused_with_the_cause(text, cause):
    with pytest.raises(CommandError, match=cause):
        read_proof(text)


def test_the_documented_script_accepts_real_proofs(script):
    # Whole shoes, so that some draws meet a word that has to be passed over.
    shoes = [Deck.shuffled(str(seed), packs=6).deal(312)[1] for seed in range(5)]
    for proof in [PROOF, read_proof(documented("json", 1)), *map(prove_deck, shoes)]:
        assert proof.mismatch() is None
        assert script(proof).stdout == "The proof holds.\n"


def test_a_phrase_is_shown_as_typed_but_for_control_codes():
    shown = dict(rendered(list(claims(replace(PROOF, phrases=("it's 👨\u200d👧\x1b",))))))
    assert shown["Cut with"] == '"it\'s 👨\u200d👧\\x1b"'


def test_a_seed_is_short_enough_that_its_commitment_cannot_stand_in_for_it():
    assert len(new_seed().encode()) <= hashlib.sha256().block_size


def test_a_log_line_cannot_show_a_proofs_seed():
    assert PROOF.seed not in repr(PROOF)


def test_the_command_accepts_the_saved_proof_and_shows_all_that_steered_the_deal():
    done = croupier("verify", SAVED)
    assert (done.returncode, done.stderr) == (0, "")
    shown = [PROOF.commitment, "tréfle ♣ 🍀", "A♠️ 10♥️ A♠️", "after card 4", "Q♥️ 8♥️ 10♣️"]
    assert [text for text in shown if text not in done.stdout] == []
    assert "you trust whoever typed the others" in done.stdout


def test_the_command_reads_a_proof_saved_by_notepad_and_says_how_little_an_uncut_one_shows(
    tmp_path,
):
    text = write_proof(prove_deck(Deck.shuffled("seed").deal(4)[1])).decode()
    (tmp_path / "proof.json").write_text(text, encoding="utf-16", newline="\r\n")
    done = croupier("verify", tmp_path / "proof.json")
    assert done.returncode == 0
    assert "may have come with the cards" in done.stdout
    assert "at most that the deck did not change during play" in done.stdout


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (write_proof(replace(PROOF, seed="other")), 1, "The seed does not match"),
        (b"\x89PNG\r\n\x1a\n", 2, "not a text file"),
        (b" " * 1_000_001, 2, "too large"),
        (None, 2, "Cannot read"),
    ],
    ids=["changed", "a picture", "huge", "absent"],
)
def test_the_command_fails_with_one_line(content, status, cause, tmp_path):
    if content:
        (tmp_path / "proof.json").write_bytes(content)
    done = croupier("verify", tmp_path / "proof.json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr
