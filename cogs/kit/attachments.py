"""The private answers that come with a file: proofs and hand histories."""

from cogs.kit.reply import Reply
from cogs.kit.text import LONGEST_CONTENT, length, plain
from engine.game import Attachment
from engine.proof import Proof, claims, meaning, mismatch, write_proof
from engine.registry import GAMES
from engine.store.history import PastRound

_CLAIM = "-# "
_MORE = "The file holds more than fits here."


async def send_hand_history(reply: Reply, attachment: Attachment) -> None:
    await reply.privately(
        "Here is the hand as you saw it. `croupier replay` and pokerkit read this file.",
        [(attachment.filename, attachment.text.encode())],
    )


async def send_proof(reply: Reply, played: PastRound) -> None:
    lines = [f"**Round {played.id} · {GAMES[played.game].title}**"]
    files = []
    for number, proof in enumerate(played.proofs, 1):
        if len(played.proofs) + played.sealed > 1:
            lines.append("**The deck that ran out**" if number == 1 else "**The next deck**")
        lines += _check(proof)
        files.append((f"proof-{played.id}{f'-{number}' * (number > 1)}.json", write_proof(proof)))
    if played.sealed:
        lines += ["**The next deck**"] * len(played.proofs)
        lines.append(f"🔒 {GAMES[played.game].concealment}")
    elif not played.proofs:
        lines.append("This round came from the fixed classroom deck, so there is nothing to prove.")
    if files:
        lines.append(
            "To check it without trusting me, install Croupier, this bot's program, and run "
            f"`croupier verify {files[0][0]}`."
        )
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
    return [
        "✅ The seed matches the commitment, and deals every card as it came.",
        meaning(proof),
        *(f"{_CLAIM}**{label}** {plain(claim)}" for label, claim in claims(proof)),
        f"{_CLAIM}**Seed** {proof.seed}",
    ]
