"""Nothing that a member can take away gives a card that they were not shown."""

import json
import random

import pytest

from engine.cards.leaves import slots
from engine.cards.proof import write_proof
from engine.games.registry import GAMES
from engine.store import history
from engine.tables import past_rounds
from engine.tables.export_data import export_data
from tests.support.backend import ANN, BOB, CAT
from tests.support.hidden_cards import cards_in
from tests.support.random_tables import SETUPS, play, secrets_in


def check_what_leaves(backend, member, undealt):
    """Returns how many cards were kept from them."""
    download = json.loads(backend.do(export_data, member.user_id))["history"]
    rounds = backend.run(past_rounds.everywhere, member.user_id)
    stored, kept = backend.run(history.everywhere, member.user_id), 0
    for row, played, downloaded in zip(stored, rounds, download, strict=True):
        result = row.saved.result
        file = result.view.attachment(result.player)
        proofs = b"".join(map(write_proof, played.proofs)).decode()
        sent = json.dumps(downloaded) + proofs + (file.text if file else "")
        assert [seed for seed in undealt if seed in sent] == []
        for deck in result.decks if GAMES[played.game].hides_folded_cards else ():
            unseen = set(deck.dealt) - cards_in(result.view)
            secrets = [deck.seed, deck.secret, *(f'"{card}"' for card in unseen)]
            secrets += [
                salt for salt, card in slots(deck.seed) if card not in cards_in(result.view)
            ]
            assert [secret for secret in secrets if secret in sent] == []
            assert [c for c in unseen if c[0] + c[1].lower() in file.text] == []
            assert [proof.mismatch() for proof in played.proofs] == [None]
            kept += len(unseen)
    return kept


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("game", "options"), SETUPS, ids=str)
def test_no_proof_history_or_download_gives_a_hidden_card(backend, game, options):
    kept = 0
    for number in range(3):
        table = play(backend, backend.open(ANN, game, **options), random.Random(number), 40)
        live = secrets_in(backend, "live_tables", "snapshot")
        undealt = live - secrets_in(backend, "history", "round")
        assert undealt or table.closed
        for member in (ANN, BOB, CAT):
            check_what_leaves(backend, member, undealt)
        backend.run_out_the_clocks()
        kept += sum(check_what_leaves(backend, member, undealt=()) for member in (ANN, BOB, CAT))
    assert backend.count("history")
    assert bool(kept) == GAMES[game].hides_folded_cards
