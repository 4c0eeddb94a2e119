"""The private answers that come with a file: proofs and hand histories."""

from cogs.kit.reply import Reply
from cogs.kit.text import LONGEST_CONTENT, length, plain
from engine.game import Attachment
from engine.proof import Proof, claims, mismatch, write_proof
from engine.registry import GAMES
from engine.store.history import Round

_CLAIM = "-# "
_MORE = "The file holds more than fits here."


async def send_hand_history(reply: Reply, attachment: Attachment) -> None:
    await reply.privately(
        "Here is the hand as you saw it. `croupier replay` and pokerkit read this file.",
        [(attachment.filename, attachment.text.encode())],
    )


async def send_proof(reply: Reply, played: Round) -> None:
    lines = [f"**Round {played.id} · {GAMES[played.game].title}**"]
    for proof in played.proofs:
        lines += _check(proof)
    if played.sealed:
        lines.append(
            "🔒 The seed of this deal would give away cards that must stay unseen for now. Ask "
            "again once its table has closed or, in Classroom, moved on to another deck."
        )
    elif not played.proofs:
        lines.append("This round came from the fixed classroom deck, so there is nothing to prove.")
    if played.proofs:
        lines.append("Check it without trusting me: `croupier verify FILE`")
    files = [
        (f"proof-{played.id}{f'-{n + 1}' if n else ''}.json", write_proof(proof))
        for n, proof in enumerate(played.proofs)
    ]
    await reply.privately(_fitted(lines), files)


def _fitted(lines: list[str]) -> str:
    """Many long phrases can outgrow a message. The file holds them all."""
    while length(text := "\n".join(lines)) > LONGEST_CONTENT:
        longest = max((line for line in lines if line.startswith(_CLAIM)), key=len)
        lines = [line for line in lines if line != longest and line != _MORE] + [_MORE]
    return text


def _check(proof: Proof) -> list[str]:
    if fault := mismatch(proof):
        return [f"❌ {fault}"]
    if not proof.announced:
        limit = (
            "This was a first round, dealt at once, so its commitment came with the cards. "
            "That proves only that the deck did not change during play."
        )
    elif proof.phrases:
        limit = (
            "The commitment was shown first, and the deck was then cut. If a phrase in the proof "
            "is yours, the host cannot have chosen this deal."
        )
    else:
        limit = (
            "The commitment was shown before the deal, but nobody pressed Cut. "
            "That proves only that the deck did not change during play."
        )
    return [
        f"✅ The seed matches the commitment, and deals all {len(proof.cards)} cards as they came.",
        limit,
        *(f"{_CLAIM}**{label}** {plain(claim)}" for label, claim in claims(proof)),
        f"{_CLAIM}**Seed** {proof.seed}",
    ]
