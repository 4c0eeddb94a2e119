"""Check a round's deal, and send the verdict with its proof."""

from cogs.interactions.reply import Reply
from cogs.render.components import TextMessage
from cogs.render.markdown import LONGEST_CONTENT, CardText, length, plain, with_faces
from engine.cards.card import card_text
from engine.cards.proof import Proof, write_proof
from engine.cards.proof_text import CARDS, HELD_OUT, claims, meaning, short_commitment
from engine.cards.seed_proof import SeedProof
from engine.games.registry import GAMES
from engine.tables.past_rounds import PastRound
from engine.text.languages import Language
from engine.text.messages import Text, Verbatim, bold, markup, msg, msg_for

# A line of the answer, and whether it may be left out for want of room.
_Line = tuple[Text, bool]

_SEED_HOLDS = msg("✅ The seed matches the commitment, and deals every card as it came.")
_CARDS_HOLD = msg("✅ Every card that you saw matches the commitment, in its place in the deal.")
_AT_THE_TABLE = msg("Commitment as tables show it")
_MORE = msg("The file holds more than fits here.")


def round_title(played: PastRound) -> Text:
    # A number that is typed back into /verify takes no separators.
    return msg("Round {number} · {game}", number=str(played.id), game=GAMES[played.game].title)


async def send_proof(reply: Reply, played: PastRound, card: CardText) -> None:
    files = {
        f"proof-{played.id}{f'-{n + 1}' if n else ''}.json": write_proof(proof)
        for n, proof in enumerate(played.proofs)
    }
    language, name = reply.language, next(iter(files), None)
    lines = _report(played, name, card, language)
    # A card's emoji takes about 30 characters. If they do not all fit, cards are written as text.
    if length("\n".join(language.render(text) for text, _ in lines)) > LONGEST_CONTENT:
        lines = _report(played, name, card_text, language)
    await reply.privately(TextMessage(_fitted(lines, language), files))


def _report(played: PastRound, file: str | None, card: CardText, language: Language) -> list[_Line]:
    lines: list[_Line] = [(bold(round_title(played)), False)]
    decks = [_check(proof, card, language) for proof in played.proofs]
    if played.withheld:
        decks.append([(markup("🔒 {}", played.why_withheld), False)])
    match decks:
        case []:
            lines.append((played.why_no_proof, False))
        case [only]:
            lines += only
        case [spent, following]:
            lines += [(msg("**The deck that ran out**"), False), *spent]
            lines += [(msg("**The next deck**"), False), *following]
    if file:
        how = msg(
            "To check it without trusting me, install Croupier, this bot's program, and run "
            "`croupier verify {file}`.",
            file=file,
        )
        lines.append((how, False))
    return lines


def _fitted(lines: list[_Line], language: Language) -> Text:
    """Many long phrases can outgrow a message. The file holds them all."""
    kept = [(language.render(text), optional) for text, optional in lines]
    ending: list[str] = []
    while length(text := "\n".join([*(line for line, _ in kept), *ending])) > LONGEST_CONTENT:
        kept.remove(max((line for line in kept if line[1]), key=lambda line: len(line[0])))
        ending = [language.render(_MORE)]
    return Verbatim(text)


def _check(proof: Proof, card: CardText, language: Language) -> list[_Line]:
    if fault := proof.mismatch():
        return [(markup("❌ {}", fault), False)]
    holds, details = _CARDS_HOLD, list(claims(proof))
    if isinstance(proof, SeedProof):
        holds, details = _SEED_HOLDS, [*details, (msg_for("proof", "Seed"), Verbatim(proof.seed))]
    shown = Verbatim(short_commitment(proof.commitment))
    return [
        (holds, False),
        (meaning(proof), False),
        (markup("-# 🔒 **{}**\n-# {}", _AT_THE_TABLE, shown), False),
        *((_detail(label, language.render(claim), card), True) for label, claim in details),
    ]


def _detail(label: Text, claim: str, card: CardText) -> Text:
    if label in (CARDS, HELD_OUT):  # only these get emoji: a Cut phrase stays as it was typed
        return markup("**{}** {}", label, Verbatim(with_faces(claim, card)))
    return markup("-# **{}** {}", label, Verbatim(plain(claim)))
