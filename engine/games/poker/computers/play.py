"""The computer players. Each decides from its own cards and the betting, and sees no other's."""

import hashlib
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from engine.games.poker.betting.hand import Hand
from engine.games.poker.computers.easy import STYLES, PlayStyle, play_by_style
from engine.games.poker.field import Field
from engine.games.poker.strategy.leaning import Leaning
from engine.text.messages import Text, msg_for

T = TypeVar("T")

Level = Literal["easy", "normal", "hard"]
LEVELS: Mapping[Level, Text] = {
    "easy": msg_for("computers' level", "Easy"),
    "normal": msg_for("computers' level", "Normal"),
    "hard": msg_for("computers' level", "Hard"),
}


class Computer(NamedTuple):
    style: PlayStyle  # at Easy, and at Normal too where there is no trained strategy
    leaning: Leaning  # at Normal


# Saved tables hold these names.
COMPUTERS = {
    "Owl": Computer(STYLES["solid"], Leaning(staying=-0.5, raising=-0.3, variety=1.6)),
    "Bull": Computer(STYLES["bold"], Leaning(staying=0.8, raising=1.2, scale=1.3, variety=1.6)),
    "Fox": Computer(STYLES["sly"], Leaning(staying=1.2, raising=-1.2, variety=1.6)),
    "Tortoise": Computer(STYLES["careful"], Leaning(staying=-1.5, raising=-1, variety=1.4)),
    "Lynx": Computer(STYLES["solid"], Leaning(raising=0.7, scale=0.7, variety=1.6)),
    "Shark": Computer(STYLES["bold"], Leaning(staying=-1.2, raising=1.3, variety=1.6)),
    "Otter": Computer(STYLES["sly"], Leaning(staying=2, raising=-0.5, scale=0.85, variety=1.6)),
}


def take_turn(hand: Hand, name: str, level: Level, secret: str, field: Field | None = None) -> Hand:
    """Play for the actor. `secret` seeds the random choices, which nobody may foresee."""
    noise = noise_for(hand, secret)
    if not hand.variant.has_strategy:
        from engine.games.poker.computers.by_equity import SKILLS, play_by_equity  # loads NumPy

        style = STYLES["solid"] if level == "hard" else COMPUTERS[name].style
        return play_by_equity(hand, SKILLS[level], style, noise)
    if level == "easy":
        return play_by_style(hand, COMPUTERS[name].style, noise[0] / 256, noise[1] / 256)
    from engine.games.poker.computers.levels import hard_mix, normal_mix  # loads NumPy

    leaning = COMPUTERS[name].leaning
    shares = hard_mix(hand, field) if level == "hard" else normal_mix(hand, field, leaning)
    return chosen(shares, noise).make(hand)


def noise_for(hand: Hand, secret: str) -> bytes:
    return hashlib.shake_128(f"computer:{secret}:{len(hand.moves)}".encode()).digest(4)


def chosen(shares: Mapping[T, int], noise: bytes) -> T:
    plays = [play for play, percent in shares.items() for _ in range(percent)]
    return plays[int.from_bytes(noise) % len(plays)]
