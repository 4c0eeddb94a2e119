"""The private answers that come with a file: proofs and hand histories."""

from cogs.interactions.reply import Reply
from cogs.render.markdown import LONGEST_CONTENT, length, plain
from engine.cards.proof import Proof, claims, meaning, mismatch, write_proof
from engine.games.game import Attachment
from engine.games.registry import GAMES
from engine.store.history import PastRound

_CLAIM = "-# "
_UNPROVABLE = "This round came from the fixed classroom deck, so there is nothing to prove."
_MORE = "The file holds more than fits here."


async def send_hand_history(reply: Reply, attachment: Attachment) -> None:
    await reply.privately(
        "Here is the hand as you saw it. `croupier replay` and pokerkit read this file.",
        [(attachment.filename, attachment.text.encode())],
    )


async def send_proof(reply: Reply, played: PastRound) -> None:
    lines = [f"**Round {played.id} · {GAMES[played.game].title}**"]
    decks = [_check(proof) for proof in played.proofs]
    if played.sealed:
        decks.append([f"🔒 {GAMES[played.game].why_withheld}"])
    match decks:
        case []:
            lines.append(_UNPROVABLE)
        case [only]:
            lines += only
        case [spent, following]:
            lines += ["**The deck that ran out**", *spent, "**The next deck**", *following]
    files = [
        (f"proof-{played.id}{f'-{n + 1}' if n else ''}.json", write_proof(proof))
        for n, proof in enumerate(played.proofs)
    ]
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
