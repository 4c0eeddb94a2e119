"""Which choice a typed line means."""

from collections.abc import Sequence

from engine.cards.reader import tidy_line
from engine.games.common import CUT
from engine.games.rounds.seating import AGAIN
from engine.games.screen import Choice
from engine.text.errors import CommandError
from engine.text.languages import english
from engine.text.messages import one_of

_WRAPPING = "\"'“”‘’[]()….,!"
_SYNONYMS = {
    **{name: name for name in ("again", "allin", "raise", "cards", "decline", "insure")},
    "bet": "raise",
    "half pot": "raise-half",
    "double down": "double",
}
# The answers to "Insurance?", "Hit or stand?" and "Play again?", of which one is asked at a time.
_YES = {"insure", "hit", "again"}
_NO = {"stand"}
_ANSWERS = {"y": _YES, "yes": _YES, "n": _NO, "no": _NO}


def ends_play(line: str, choices: Sequence[Choice]) -> bool:
    """Whether `line` says to quit, or says no to Play again."""
    typed = _folded(line)
    if _ANSWERS.get(typed) is _NO:
        return any(choice.name == AGAIN.name for choice in choices)
    return typed in {"q", "quit", "exit"}


def read_choice(line: str, choices: Sequence[Choice]) -> tuple[Choice, str]:
    """The choice that `line` names by its label or a prefix, and any text for its prompt."""
    tidy_line(line)
    words = line.split()
    for length in range(len(words), 0, -1):
        text = " ".join(words[length:])
        fitting = [choice for choice in choices if choice.prompt or not text]
        match _matches(_folded(" ".join(words[:length])), fitting):
            case [choice]:
                return choice, text
            case [_, *_] as several:
                raise CommandError(f"That could be {_listed(several)}. Type more of it.")
    raise CommandError(f"Type {_listed(choices)}, or quit.")


def _matches(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    if not typed:
        return []
    whole = [choice for choice in choices if _folded(english(choice.label)) == typed]
    # "Raise to 4" is an amount of its own, not the beginning of "Raise to 40".
    start = f"{typed} " if typed[-1].isdigit() else typed
    begun = [choice for choice in choices if _folded(english(choice.label)).startswith(start)]
    # So that "h" is Hit, although Hint is on offer too.
    moves = [choice for choice in begun if not choice.private and choice.name != CUT.name]
    # And so that "r" is Raise, although Rebuy is too.
    moves = [choice for choice in moves if not choice.anytime] or moves
    said = [choice for choice in choices if choice.name == _SYNONYMS.get(typed)]
    answered = [choice for choice in choices if choice.name in _ANSWERS.get(typed, ())]
    return whole or moves or begun or said or answered


def _folded(text: str) -> str:
    spaced = tidy_line(text).casefold().replace("-", " ").replace(",", "").replace("½", "1/2")
    return " ".join(word.strip(_WRAPPING) for word in spaced.split()).strip()


def _listed(choices: Sequence[Choice]) -> str:
    return english(one_of(choice.label for choice in choices))
